//! Turns slowly through a 4D foam in a bare winit and wgpu window.

use std::{error::Error, sync::Arc, time::Instant};

use four_math::{Bivector, Frame, Slice, glam::DVec4};
use lattice4::{Cell, Lattice};
use march4::Lens;
use march4::gpu::{Canvas, CellLook, FoamRenderer, FoamView, Shading};
use voronoi4::{Foam, Slicer};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};
use winit::{application::ApplicationHandler, event::WindowEvent};

struct Scene {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: FoamRenderer,
    slicer: Slicer<Cell>,
    start: Instant,
}

impl Scene {
    async fn new(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("march4"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let limits = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&limits).await?;
        let config =
            surface.get_default_config(&adapter, 0, 0).ok_or("the GPU cannot draw to this window")?;
        let shading =
            Shading { wgsl: include_str!("shading.wgsl"), layout: None, target_format: config.format };
        let renderer = FoamRenderer::new(&device, &shading);
        Ok(Self {
            window,
            surface,
            config,
            device,
            queue,
            renderer,
            slicer: Slicer::new(),
            start: Instant::now(),
        })
    }

    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        self.window.request_redraw();
        let size = (self.window.inner_size().width.max(1), self.window.inner_size().height.max(1));
        if size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.device, &self.config);
        }
        let wgpu::CurrentSurfaceTexture::Success(output) = self.surface.get_current_texture() else {
            self.config.width = 0;
            return Ok(());
        };

        let foam = Foam::new(Lattice::A4Star, 4242).with_jitter(0.2);
        let turn = (Bivector::XZ * 0.1 + Bivector::YW * 0.04) * self.start.elapsed().as_secs_f64();
        let view = FoamView::new(Lens { size: size.into(), tan_half_height: 0.6 }, 5.0, 0.03);
        let slice = Slice::through(DVec4::ZERO, Frame::IDENTITY.turned(turn));
        let section = self.slicer.slice(&foam, &slice, view.region())?;

        let (device, queue) = (&self.device, &self.queue);
        let mut encoder = device.create_command_encoder(&Default::default());
        let target = &output.texture.create_view(&Default::default());
        let canvas = Canvas {
            device,
            queue,
            encoder: &mut encoder,
            target,
            bind_group: None,
            constants: Default::default(),
        };
        self.renderer.draw(canvas, &view, section, |cell| {
            let hash = foam.hash(cell.site());
            CellLook { solid: hash.unit(4) < 0.05, data: hash.unit4().as_vec4().into() }
        })?;
        queue.submit([encoder.finish()]);
        queue.present(output);
        Ok(())
    }
}

/// The scene once there is a window, or why there is none any more.
struct App(Result<Option<Scene>, Box<dyn Error>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = pollster::block_on(Scene::new(event_loop)).map(Some);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Ok(Some(scene))) => {
                if let Err(error) = scene.draw() {
                    self.0 = Err(error);
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.0.is_err() {
            event_loop.exit();
        }
    }
}

fn main() -> Result<(), String> {
    let mut app = App(Ok(None));
    let event_loop = EventLoop::new().map_err(|_| "this example needs a display")?;
    event_loop.run_app(&mut app).map_err(|error| error.to_string())?;
    app.0.map(drop).map_err(|error| error.to_string())
}
