//! The desktop window.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui::{self, ViewportCommand};
use eframe::wgpu;
use web_time::{Duration, Instant};

use super::Host;
use crate::cli::WindowArgs;
use crate::{Error, Failure, Gpu, Store, Toy};

const PROBE_SIZE: wgpu::BufferSize = wgpu::BufferSize::new(4).unwrap();

struct Window<'a, T> {
    host: &'a mut Host<T>,
    gpu: Gpu,
    probe: wgpu::Buffer,
    /// The display's refresh rate, and when it was asked: asking is slow on X11.
    refresh: Option<(f64, Instant)>,
    /// The driver has refused something since the last frame.
    refused: Arc<std::sync::Mutex<Option<String>>>,
    /// The window closed for want of a GPU, and not by the player's wish.
    reopen: &'a AtomicBool,
    viewport: &'a mut egui::ViewportBuilder,
}

impl<T: Toy> eframe::App for Window<'_, T> {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        self.host.add_input(context, input);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let Some(window) = frame.winit_window().filter(|_| !self.host.is_lost()) else { return };
        let (size, limit) = (window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        let refusal = self.refused.lock().ok().and_then(|mut refusal| refusal.take());
        if size.width.max(size.height) > limit {
            // No surface can be that large, so nothing is drawn until the window has shrunk.
            _ = window.request_inner_size(winit::dpi::PhysicalSize::new(
                size.width.min(limit),
                size.height.min(limit),
            ));
            self.host.frames = 0;
            self.host.save();
            return ui.request_repaint_after_secs(0.1);
        }
        if let Some(refusal) = refusal.filter(|_| self.host.frames > 2) {
            self.host.failure = Some(Error::Gpu(refusal).into());
        }
        self.viewport.inner_size =
            Some(egui::vec2(size.width as f32, size.height as f32) / window.scale_factor() as f32);

        self.refresh.take_if(|(_, asked)| asked.elapsed() > Duration::from_secs(2));
        let (hertz, _) = *self.refresh.get_or_insert_with(|| {
            let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            (
                millihertz.filter(|&rate| rate > 0).map_or(60.0, |rate| f64::from(rate) / 1000.0),
                Instant::now(),
            )
        });
        // wgpu panics if it is while being polled that a device turns out to be lost.
        let (title, fullscreen) = match catch_unwind(AssertUnwindSafe(|| self.host.frame(ui, hertz))) {
            Err(_) if self.host.is_lost() => return,
            result => result.unwrap_or_else(|panic| resume_unwind(panic)),
        };
        let close = self.host.failure.as_ref().map(|_| ViewportCommand::Close);
        let commands =
            [title.map(ViewportCommand::Title), fullscreen.map(ViewportCommand::Fullscreen), close];
        commands.into_iter().flatten().for_each(|command| ui.send_viewport_cmd(command));
        let Some((shell, toy)) = &mut self.host.running else { return };
        shell.mouse.apply(window);
        if std::mem::take(&mut shell.copying) {
            let words = toy
                .link()
                .into_iter()
                .map(|(name, value)| format!(" --{name} {value}").trim_end().to_owned());
            let command = self.host.name.to_owned() + &words.collect::<String>();
            shell.tell(format!("Copied: {command}"));
            ui.copy_text(command);
        }
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        self.host.ink(context, output);
        // egui's renderer panics if this fails for it, which it can before the device is reported lost.
        if self.gpu.queue.write_buffer_with(&self.probe, 0, PROBE_SIZE).is_none() {
            self.host.lost.store(true, Relaxed);
        }
        if self.host.is_lost() {
            output.shapes.clear();
            self.reopen.store(true, Relaxed);
            output.viewport_output.values_mut().for_each(|viewport| {
                viewport.commands.push(ViewportCommand::Close);
                viewport.repaint_delay = Duration::ZERO;
            });
        }
    }
}

/// winit panics where a keyboard library is missing, so look first.
#[cfg(target_os = "linux")]
fn check_display() -> Result<(), Error> {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let wayland = set("WAYLAND_DISPLAY") || set("WAYLAND_SOCKET");
    if !wayland && !set("DISPLAY") {
        return Err(Error::NoDisplay);
    }
    let found = xkbcommon_dl::xkbcommon_option().is_some()
        && (wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some());
    found.ok_or(Error::Window("libxkbcommon is missing".into()))
}

/// Opens a window and runs the toy that `make` gives, until it is closed. The preferences are kept in `store`.
///
/// # Errors
/// If there is no display or no driver, or the toy fails.
pub fn run<T: Toy>(
    name: &'static str,
    store: Store,
    args: WindowArgs,
    make: impl FnOnce(&Gpu) -> Result<T, Failure> + 'static,
) -> Result<(), Failure> {
    #[cfg(target_os = "linux")]
    check_display()?;
    let mut host = Host::new(name, store, args, Box::new(make));
    let mut viewport = egui::ViewportBuilder::default()
        .with_app_id(name)
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([360.0, 320.0]);
    loop {
        let (mut options, reopen) = (
            eframe::NativeOptions { viewport: viewport.clone(), dithering: false, ..Default::default() },
            AtomicBool::new(false),
        );
        options.wgpu_options.wgpu_setup = super::setup();
        let (host_now, viewport, reopen_now) = (&mut host, &mut viewport, &reopen);
        let open: eframe::AppCreator = Box::new(move |context| {
            let (gpu, refused) = (host_now.attach(context)?, Arc::new(std::sync::Mutex::new(None)));
            let note = refused.clone();
            gpu.device.on_uncaptured_error(Arc::new(move |error| {
                let words = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
                _ = note.lock().map(|mut note| note.get_or_insert(words).len());
            }));
            let probe = gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: PROBE_SIZE.get(),
                usage: wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            Ok(Box::new(Window {
                host: host_now,
                gpu,
                probe,
                refresh: None,
                refused,
                reopen: reopen_now,
                viewport,
            }))
        });
        // The device can still go in the moment between our last look and egui's drawing.
        let result = catch_unwind(AssertUnwindSafe(|| eframe::run_native(name, options, open)));
        host.save();
        return match result {
            Ok(Ok(())) if reopen.load(Relaxed) => {
                host.failure = None;
                continue;
            }
            Ok(Ok(())) => host.failure.map_or(Ok(()), Err),
            Ok(Err(eframe::Error::AppCreation(failure))) => Err(failure),
            Ok(Err(eframe::Error::Wgpu(_))) => Err(Error::NoGpu.into()),
            // winit puts its own source file and line before the cause.
            Ok(Err(error)) => {
                Err(Error::Window(error.to_string().rsplit(": ").next().unwrap_or_default().into()).into())
            }
            Err(_) if host.is_lost() => {
                Err(Error::Gpu("the device was lost; what you did is saved".into()).into())
            }
            Err(panic) => resume_unwind(panic),
        };
    }
}
