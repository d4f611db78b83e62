//! The desktop window.

use std::sync::Arc;

use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
use four_math::glam::UVec2;
use web_time::{Duration, Instant};

use crate::{Error, Failure, Gpu, Shell, Toy};

struct Window<'a, T> {
    shell: Shell,
    toy: T,
    /// The display's refresh rate, and when it was asked: asking is slow on X11.
    refresh: Option<(f64, Instant)>,
    failure: &'a mut Option<Failure>,
}

impl<T: Toy> eframe::App for Window<'_, T> {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let Some(window) = frame.winit_window() else { return };
        self.refresh.take_if(|(_, asked)| asked.elapsed() > Duration::from_secs(2));
        let (hertz, _) = *self.refresh.get_or_insert_with(|| {
            let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
            (
                millihertz.filter(|&rate| rate > 0).map_or(60.0, |rate| f64::from(rate) / 1000.0),
                Instant::now(),
            )
        });
        if let Err(failure) = self.shell.run_frame(ui, &mut self.toy, hertz) {
            self.failure.get_or_insert(failure);
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
        self.shell.mouse.apply(window);
    }

    fn on_exit(&mut self) {
        self.toy.close();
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
    found.then_some(()).ok_or(Error::Window("libxkbcommon is missing".into()))
}

/// Opens a window of `size` points and runs the toy that `make` gives, until it is closed.
///
/// # Errors
/// If there is no display or no driver, or the toy fails.
pub fn run<T: Toy>(
    name: &str,
    size: UVec2,
    make: impl FnOnce(&Gpu) -> Result<T, Failure>,
) -> Result<(), Failure> {
    #[cfg(target_os = "linux")]
    check_display()?;
    let mut options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_app_id(name)
            .with_inner_size(size.as_vec2().to_array())
            .with_min_inner_size([640.0, 400.0]),
        dithering: false,
        ..Default::default()
    };
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::requirements),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(setup);

    let mut failure = None;
    let result = eframe::run_native(
        name,
        options,
        Box::new(|context| {
            let shell = Shell::new(&context.egui_ctx, context.wgpu_render_state.clone().ok_or(Error::NoGpu)?);
            Ok(Box::new(Window { toy: make(&shell.gpu)?, shell, refresh: None, failure: &mut failure }))
        }),
    );
    match result {
        Ok(()) => failure.map_or(Ok(()), Err),
        Err(eframe::Error::AppCreation(failure)) => Err(failure),
        Err(eframe::Error::Wgpu(_)) => Err(Error::NoGpu.into()),
        // winit puts its own source file and line before the cause.
        Err(error) => {
            Err(Error::Window(error.to_string().rsplit(": ").next().unwrap_or_default().into()).into())
        }
    }
}
