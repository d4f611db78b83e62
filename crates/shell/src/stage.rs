use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use eframe::{egui, egui_wgpu, wgpu};
use four_math::glam::{DVec2, UVec2};

use crate::governor::refreshes_missed;
use crate::meter::Meter;
use crate::{Failure, Governor, Gpu, ScreenPass};

/// The scene's picture: drawn at the size that the [`Governor`] allows, and stretched under the
/// interface, which stays sharp.
pub struct Stage {
    egui: egui_wgpu::RenderState,
    picture: Option<Picture>,
    governor: Governor,
    meter: Meter,
    /// Scenes submitted that the GPU has not finished.
    unfinished: Arc<AtomicU32>,
    /// Whether the last frame drew a moving scene, so that its timing means something.
    moving: bool,
    in_software: bool,
}

/// A scene's texture, and the pass that stretches it over the window. egui could do that, but its shader
/// takes several times as long where there is no GPU.
#[derive(Clone)]
struct Picture {
    view: wgpu::TextureView,
    pass: ScreenPass<[f32; 4]>,
}

impl egui_wgpu::CallbackTrait for Picture {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        self.pass.draw(pass);
    }
}

impl Stage {
    pub(crate) fn new(egui: egui_wgpu::RenderState) -> Self {
        let (governor, meter, unfinished) = Default::default();
        let in_software = egui.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self { egui, in_software, picture: None, governor, meter, unfinished, moving: false }
    }

    pub(crate) fn gpu(&self) -> Gpu {
        Gpu { device: self.egui.device.clone(), queue: self.egui.queue.clone() }
    }

    /// Judges the frame just shown, and says whether its scene was moving. `held` is how many refreshes
    /// presenting it took.
    pub(crate) fn judge(&mut self, seconds: f64, held: f64) -> bool {
        let moving = std::mem::take(&mut self.moving);
        if moving {
            // A failure here is a lost device, which the next submission reports.
            _ = self.egui.device.poll(wgpu::PollType::Poll);
            let missed = refreshes_missed(self.unfinished.load(Relaxed), held, self.in_software);
            self.governor.observe(missed, seconds);
            self.meter.observe(missed, seconds);
        }
        moving
    }

    /// The size of the picture last drawn.
    #[must_use]
    pub fn size(&self) -> UVec2 {
        self.picture.as_ref().map_or(UVec2::ZERO, |Picture { view, .. }| {
            (view.texture().width(), view.texture().height()).into()
        })
    }

    /// Fills `rect` with the scene. While it is `moving`, `draw` is called every frame. Otherwise it is
    /// called once, at full sharpness, and the window sleeps until something happens.
    ///
    /// # Errors
    /// Those of `draw`.
    pub fn show(
        &mut self,
        ui: &egui::Ui,
        rect: egui::Rect,
        moving: bool,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView, UVec2) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let gpu = self.gpu();
        let scale =
            f64::from(ui.pixels_per_point()) * if moving { self.governor.share().sqrt() } else { 1.0 };
        let limit = UVec2::splat(gpu.device.limits().max_texture_dimension_2d);
        let size = (DVec2::new(rect.width().into(), rect.height().into()) * scale)
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, limit);
        let resized = size != self.size();
        let picture = match self.picture.take() {
            Some(picture) if !resized => picture,
            Some(old) => {
                let view = gpu.picture(size);
                Picture { pass: old.pass.reading(&[&view]), view }
            }
            None => {
                let (view, format) = (gpu.picture(size), self.egui.target_format);
                let wgsl =
                    format!("const SRGB_TARGET = {};\n{}", format.is_srgb(), include_str!("stretch.wgsl"));
                Picture { pass: ScreenPass::new(&gpu, &wgsl, "stretch", &[&view], format), view }
            }
        };
        self.picture = Some(picture.clone());
        if moving || resized {
            gpu.submit(|encoder| draw(encoder, &picture.view, size))?;
            let unfinished = self.unfinished.clone();
            unfinished.fetch_add(1, Relaxed);
            gpu.queue.on_submitted_work_done(move || _ = unfinished.fetch_sub(1, Relaxed));
        }
        if moving {
            ui.request_repaint();
        }
        self.moving = moving;
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(rect, picture));
        Ok(())
    }

    /// Frames a second, resolution, lateness and pixels a frame, in one line.
    #[must_use]
    pub fn figures(&self) -> String {
        let (size, Meter { frames_per_second, late_share, .. }) = (self.size(), self.meter);
        format!(
            "{frames_per_second:.0} fps · {}×{} · {:.2} Mpx · {:.0}% resolution · {:.0}% of frames late",
            size.x,
            size.y,
            size.as_dvec2().element_product() / 1e6,
            if self.moving { self.governor.share() * 100.0 } else { 100.0 },
            late_share * 100.0,
        )
    }
}
