//! A bare winit and wgpu window.

use std::{error::Error, sync::Arc, time::Instant};

use march4::gpu::Canvas;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};
use winit::{application::ApplicationHandler, event::WindowEvent};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;
/// Draws a picture of this size, at this many seconds from the start.
pub type Draw = Box<dyn FnMut(Canvas, (u32, u32), f64) -> Outcome>;
type Start = fn(&wgpu::Device, &wgpu::Queue, wgpu::TextureFormat) -> Outcome<Draw>;
type Redraw = Box<dyn FnMut() -> Outcome>;

async fn open(event_loop: &ActiveEventLoop, start: Start) -> Outcome<Redraw> {
    let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("march4"))?);
    let display = Box::new(event_loop.owned_display_handle());
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
    let surface = instance.create_surface(window.clone())?;
    let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await?;
    let limits = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = adapter.request_device(&limits).await?;
    let mut config =
        surface.get_default_config(&adapter, 0, 0).ok_or("the GPU cannot draw to this window")?;
    let (mut draw, began) = (start(&device, &queue, config.format)?, Instant::now());
    Ok(Box::new(move || {
        window.request_redraw();
        let size = (window.inner_size().width.max(1), window.inner_size().height.max(1));
        if size != (config.width, config.height) {
            (config.width, config.height) = size;
            surface.configure(&device, &config);
        }
        let wgpu::CurrentSurfaceTexture::Success(output) = surface.get_current_texture() else {
            config.width = 0;
            return Ok(());
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let target = output.texture.create_view(&Default::default());
        draw(Canvas::new(&device, &queue, &mut encoder, &target), size, began.elapsed().as_secs_f64())?;
        queue.submit([encoder.finish()]);
        queue.present(output);
        Ok(())
    }))
}

struct App(Start, Outcome<Option<Redraw>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.1 = pollster::block_on(open(event_loop, self.0)).map(Some);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.1) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Ok(Some(redraw))) => _ = redraw().map_err(|e| self.1 = Err(e)),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.1.is_err() {
            event_loop.exit();
        }
    }
}

pub fn run(start: Start) -> Result<(), String> {
    let (event_loop, mut app) = (EventLoop::new().map_err(|_| "this needs a display")?, App(start, Ok(None)));
    event_loop.run_app(&mut app).map_err(|error| error.to_string())?;
    app.1.map(drop).map_err(|error| error.to_string())
}
