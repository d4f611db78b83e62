//! A canvas in a page.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use eframe::{egui, egui_wgpu::WgpuSetup, wgpu::Backends};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_time::{Duration, Instant};

use super::{Host, page};
use crate::cli::WindowArgs;
use crate::{Failure, Gpu, Store, Toy};

/// Browsers limit how often the address may change.
const ADDRESS_INTERVAL: Duration = Duration::from_millis(500);
/// How often to look whether the GPU is still there, in milliseconds.
const WATCH_INTERVAL: u32 = 200;
const NO_GPU: &str = "This needs WebGPU or WebGL2, and this browser offers neither. Try turning on hardware \
                      acceleration, or a current Chrome, Firefox or Safari.";

thread_local! {
    static OPENING_MESSAGES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn tell_at_start(messages: Vec<String>) {
    OPENING_MESSAGES.set(messages);
}

struct Page<T> {
    host: Rc<RefCell<Host<T>>>,
    link: (Vec<String>, Instant),
}

impl<T: Toy> eframe::App for Page<T> {
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        self.host.borrow_mut().add_input(context, input);
        if let [x, y] = page::take_motion()[..]
            && (x, y) != (0.0, 0.0)
        {
            input.events.push(egui::Event::MouseMoved(egui::vec2(x, y)));
        }
    }

    fn output_hook(&mut self, context: &egui::Context, output: &mut egui::FullOutput) {
        self.host.borrow_mut().ink(context, output);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let mut host = self.host.borrow_mut();
        if host.is_lost() {
            return;
        }
        let (title, fullscreen) = host.frame(ui, page::refresh_rate());
        title.inspect(|title| page::set_title(title));
        fullscreen.inspect(|&on| page::set_fullscreen(on));
        let Some((shell, toy)) = &mut host.running else { return };
        if shell.mouse.apply() {
            shell.interrupted = true;
            ui.request_repaint();
        }
        let link: Vec<_> = toy.link().into_iter().flat_map(|(name, value)| [name.into(), value]).collect();
        if std::mem::take(&mut shell.copying) {
            ui.copy_text(page::set_parameters(link));
            shell.tell("The link is copied.");
            ui.request_repaint();
        } else if link != self.link.0 && self.link.1.elapsed() < ADDRESS_INTERVAL {
            ui.request_repaint_after(ADDRESS_INTERVAL);
        } else if link != self.link.0 {
            page::set_parameters(link.clone());
            self.link = (link, Instant::now());
        }
    }
}

/// Runs the toy on one GPU until that is lost or the toy fails. `false` if there was no GPU to start on.
async fn run_on<T: Toy>(host: &Rc<RefCell<Host<T>>>, backends: Backends) -> bool {
    let context = Rc::new(RefCell::new(egui::Context::default()));
    let (listener, woken) = (host.clone(), context.clone());
    let on = Closure::<dyn Fn(String)>::new(move |what: String| {
        match (what.as_str(), listener.try_borrow_mut()) {
            ("lost", Ok(host)) => host.lost.store(true, Relaxed),
            ("hidden", Ok(mut host)) => host.save(),
            ("mouse", Ok(mut host)) => {
                host.running.iter_mut().for_each(|(shell, _)| shell.touch.in_use = false);
            }
            ("windowed", Ok(mut host)) => {
                host.running
                    .iter_mut()
                    .for_each(|(shell, _)| shell.preferences.change(|all| all.fullscreen = false));
            }
            _ => {}
        }
        woken.borrow().request_repaint();
    });
    let mut options = eframe::WebOptions { dithering: false, ..Default::default() };
    options.wgpu_options.wgpu_setup = super::setup();
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.instance_descriptor.backends = backends;
    }
    let attached = host.clone();
    let open: eframe::AppCreator = Box::new(move |creation| {
        context.replace(creation.egui_ctx.clone());
        let mut host = attached.borrow_mut();
        match host.attach(creation) {
            Ok(gpu) => page::started(gpu.device.limits().max_texture_dimension_2d),
            Err(failure) => host.failure = Some(failure),
        }
        if let Some((shell, _)) = &mut host.running {
            shell.touch.in_use = page::is_touch_screen();
            OPENING_MESSAGES.take().into_iter().for_each(|message| shell.tell(message));
        }
        Ok(Box::new(Page { host: attached.clone(), link: (Vec::new(), Instant::now()) }))
    });
    let runner = eframe::WebRunner::new();
    if runner.start(page::fresh_canvas(on.into_js_value().unchecked_ref()), options, open).await.is_err() {
        return false;
    }
    while !runner.has_panicked() && !host.borrow().is_lost() && host.borrow().failure.is_none() {
        _ = JsFuture::from(page::pause(WATCH_INTERVAL)).await;
    }
    if let Some(panic) = runner.panic_summary() {
        page::fail(&format!("Something went wrong: {}. Load the page again.", panic.message()));
        std::future::pending::<()>().await;
    }
    runner.destroy();
    true
}

/// Runs the toy that `make` gives in the page's element `stage`, and returns at once. The preferences are kept in
/// `store`. Any failure is shown in the element `status`.
///
/// # Errors
/// None here: the signature is the desktop's.
pub fn run<T: Toy>(
    name: &'static str,
    store: Store,
    args: WindowArgs,
    make: impl FnOnce(&Gpu) -> Result<T, Failure> + 'static,
) -> Result<(), Failure> {
    let host = Rc::new(RefCell::new(Host::new(name, store, args, Box::new(make))));
    wasm_bindgen_futures::spawn_local(async move {
        // After sleep a GPU may take a few seconds to come back.
        let mut patience = 0;
        loop {
            if run_on(&host, Backends::BROWSER_WEBGPU | Backends::GL).await
                || run_on(&host, Backends::GL).await
            {
                patience = 10;
            } else if patience == 0 {
                return page::fail(NO_GPU);
            } else {
                patience -= 1;
                _ = JsFuture::from(page::pause(1000)).await;
            }
            let mut host = host.borrow_mut();
            host.save();
            if let Some(failure) =
                host.failure.take().filter(|_| !host.is_lost() || host.attempts > super::ATTEMPTS)
            {
                return page::fail(&format!("{} stopped: {failure}.", host.name));
            }
        }
    });
    Ok(())
}
