use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use eframe::{egui, egui_wgpu, wgpu};
use four_math::glam::{DVec2, UVec2};

use crate::governor::refreshes_missed;
use crate::ink::Ink;
use crate::meter::Meter;
use crate::{Failure, Governor, Gpu, ScreenPass};

/// Seconds after the last change for which a scene still counts as moving.
const SETTLING: f64 = 0.3;

/// The scene's picture: drawn at the size that the [`Governor`] allows, and stretched under the
/// interface, which stays sharp.
pub struct Stage {
    egui: egui_wgpu::RenderState,
    picture: Option<Picture>,
    ink: Option<Ink>,
    governor: Governor,
    meter: Meter,
    /// Scenes submitted that the GPU has not finished.
    unfinished: Arc<AtomicU32>,
    /// Whether the last frame drew a moving scene, so that its timing means something.
    moving: bool,
    /// The picture is out of date, though nothing moves.
    stale: bool,
    /// Seconds left before the scene counts as still.
    pub(crate) awake: f64,
    in_software: bool,
    /// The greatest share of the pixels that the scene may take.
    most: f64,
    /// Where the scene was last shown.
    pub(crate) rect: Option<egui::Rect>,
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
    pub(crate) fn new(egui: egui_wgpu::RenderState, most: f64) -> Self {
        let (governor, meter, unfinished) = Default::default();
        let in_software = egui.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            egui,
            in_software,
            most,
            rect: None,
            picture: None,
            ink: None,
            governor,
            meter,
            unfinished,
            moving: false,
            stale: false,
            awake: SETTLING,
        }
    }

    /// The GPU.
    #[must_use]
    pub fn gpu(&self) -> Gpu {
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

    /// Has the frame's interface drawn with [`Ink`].
    pub(crate) fn ink(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        let gpu = self.gpu();
        if let Some(ink) = Ink::for_frame(self.ink.as_ref(), &gpu, &self.egui, output) {
            self.ink.insert(ink).take_over(&gpu, context, output);
        }
    }

    fn share(&self, moving: bool) -> f64 {
        if moving { self.governor.share().min(self.most) } else { self.most }
    }

    /// For a scene that moves only when it is touched: it has been.
    pub fn wake(&mut self, ui: &egui::Ui) {
        self.awake = SETTLING;
        ui.request_repaint();
    }

    /// Whether it was [woken](Self::wake) so lately that it should be shown as moving.
    #[must_use]
    pub fn is_awake(&self) -> bool {
        self.awake > 0.0
    }

    /// Has a still scene drawn once more.
    pub fn refresh(&mut self) {
        self.stale = true;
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
        self.rect = Some(rect);
        let gpu = self.gpu();
        let scale = f64::from(ui.pixels_per_point()) * self.share(moving).sqrt();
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
        if std::mem::take(&mut self.stale) || moving || resized {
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
        let rate = if self.moving && frames_per_second > 0.0 {
            format!("{frames_per_second:.0} fps")
        } else {
            "still".into()
        };
        format!(
            "{rate} · {}×{} · {:.2} Mpx · {:.0}% resolution · {:.0}% of frames late",
            size.x,
            size.y,
            size.as_dvec2().element_product() / 1e6,
            self.share(self.moving) * 100.0,
            late_share * 100.0,
        )
    }
}
