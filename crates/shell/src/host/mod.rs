//! What runs a toy: a desktop window, or a page. Both outlive their GPU.

#[cfg(target_arch = "wasm32")]
pub mod page;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
#[cfg(not(target_arch = "wasm32"))]
mod window;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use eframe::egui;
use eframe::egui_wgpu::{WgpuSetup, WgpuSetupCreateNew};
#[cfg(target_arch = "wasm32")]
pub use web::run;
#[cfg(not(target_arch = "wasm32"))]
pub use window::run;

use crate::cli::WindowArgs;
use crate::{Error, Failure, Gpu, Shell, Stage, Store, Toy};

/// How many times in a row a GPU may be lost before it has drawn for a while.
const ATTEMPTS: u32 = 5;
/// The frames that count as a while.
const SETTLED: u32 = 30;

type Make<T> = Box<dyn FnOnce(&Gpu) -> Result<T, Failure>>;

/// A toy and its shell, from before the first GPU to after the last.
struct Host<T> {
    name: &'static str,
    unborn: Option<(Store, WindowArgs, Make<T>)>,
    running: Option<(Shell, T)>,
    lost: Arc<AtomicBool>,
    attempts: u32,
    frames: u32,
    failure: Option<Failure>,
    /// Input held back for the next frame.
    waiting: Vec<egui::Event>,
    /// What the window was last told.
    title: String,
    fullscreen: bool,
}

fn setup() -> WgpuSetup {
    WgpuSetup::CreateNew(WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::requirements),
        ..WgpuSetupCreateNew::without_display_handle()
    })
}

impl<T: Toy> Host<T> {
    fn new(name: &'static str, store: Store, args: WindowArgs, make: Make<T>) -> Self {
        let (running, lost, attempts, frames, failure, title, fullscreen) = Default::default();
        Self {
            name,
            unborn: Some((store, args, make)),
            running,
            lost,
            attempts,
            frames,
            failure,
            waiting: Vec::new(),
            title,
            fullscreen,
        }
    }

    /// Starts the toy on eframe's GPU, or moves it there.
    fn attach(&mut self, context: &eframe::CreationContext) -> Result<Gpu, Failure> {
        self.attempts = if std::mem::take(&mut self.frames) > SETTLED { 1 } else { self.attempts + 1 };
        if self.attempts > ATTEMPTS {
            return Err(Error::Gpu("it keeps being lost".into()).into());
        }
        let renderer = context.wgpu_render_state.clone().ok_or(Error::NoGpu)?;
        (self.lost, self.title, self.fullscreen) = Default::default();
        let (lost, egui) = (self.lost.clone(), context.egui_ctx.clone());
        renderer.device.set_device_lost_callback(move |_, _| lost.store(true, Relaxed));
        crate::theme::apply(&egui);
        egui.options_mut(|options| options.zoom_with_keyboard = false);
        let stage = |args: &WindowArgs| Stage::new(renderer.clone(), args.res.unwrap_or(1.0));
        let gpu = Gpu { device: renderer.device.clone(), queue: renderer.queue.clone() };
        if let Some((shell, toy)) = &mut self.running {
            (shell.stage, shell.mouse, shell.interrupted) = (stage(&shell.args), Default::default(), true);
            shell.release();
            toy.reload(&gpu)?;
        } else if let Some((store, args, make)) = self.unborn.take() {
            self.running = Some((Shell::new(stage(&args), store, args), make(&gpu)?));
        }
        Ok(gpu)
    }

    fn is_lost(&self) -> bool {
        self.lost.load(Relaxed)
    }

    fn add_input(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        // A slider misses a click that is over within one frame, so its release waits for the next.
        input.events.splice(..0, self.waiting.drain(..));
        let button = |event: &egui::Event, down| matches!(event, egui::Event::PointerButton { pressed, .. } if *pressed == down);
        let pressed = input.events.iter().position(|event| button(event, true)).unwrap_or(usize::MAX);
        if let Some(released) =
            (pressed..input.events.len()).find(|&index| button(&input.events[index], false))
        {
            self.waiting = input.events.split_off(released);
            context.request_repaint();
        }
        if let Some((shell, _)) = &mut self.running {
            shell.gamepad.update(&mut input.events, input.focused);
        }
    }

    /// Runs a frame. Gives the title and whether to fill the screen, each only if it has changed.
    fn frame(&mut self, ui: &mut egui::Ui, hertz: f64) -> (Option<String>, Option<bool>) {
        let Some((shell, toy)) = self.running.as_mut().filter(|_| self.failure.is_none()) else {
            return (None, None);
        };
        self.frames = self.frames.saturating_add(1);
        self.failure = shell.run_frame(ui, toy, hertz).err();
        let (title, fullscreen) = (toy.title(), shell.preferences.fullscreen);
        (
            (std::mem::replace(&mut self.title, title.clone()) != title).then_some(title),
            (std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen).then_some(fullscreen),
        )
    }

    fn ink(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        if !self.is_lost()
            && let Some((shell, _)) = &mut self.running
        {
            shell.stage.ink(context, output);
        }
    }

    fn save(&mut self) {
        if let Some((shell, toy)) = &mut self.running {
            shell.interrupted = true;
            toy.close();
        }
    }
}
