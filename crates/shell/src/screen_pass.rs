use eframe::wgpu;

use crate::{Gpu, Uniform};

/// One small shader over a target, with a uniform `T`.
#[derive(Clone)]
pub struct ScreenPass<T> {
    gpu: Gpu,
    uniform: Uniform<T>,
    pipeline: wgpu::RenderPipeline,
    /// The vertices of an overlay, which keeps what is under it.
    overlay: Option<u32>,
}

impl<T: bytemuck::Pod> ScreenPass<T> {
    /// Compiles the function `entry`, whose `@group(0)` is a [`Uniform`] with these textures.
    /// Its `@location(0)` runs from (0, 0) at the top left to (1, 1).
    #[must_use]
    pub fn new(
        gpu: &Gpu,
        wgsl: &str,
        entry: &str,
        textures: &[&wgpu::TextureView],
        format: wgpu::TextureFormat,
    ) -> Self {
        let corners = "
            struct ScreenCorner { @builtin(position) position: vec4f, @location(0) place: vec2f }
            @vertex fn screen_corner(@builtin(vertex_index) i: u32) -> ScreenCorner {
                let place = vec2f(vec2u(i & 1u, i >> 1u)) * 2.0;
                return ScreenCorner(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), place);
            }";
        Self::build(gpu, &[wgsl, corners].concat(), ["screen_corner", entry], textures, format, None, None)
    }

    /// Compiles a vertex and a fragment function that lay premultiplied colour over the target.
    #[must_use]
    pub fn overlay(
        gpu: &Gpu,
        wgsl: &str,
        entries: [&str; 2],
        format: wgpu::TextureFormat,
        vertices: u32,
    ) -> Self {
        Self::build(gpu, wgsl, entries, &[], format, Some(vertices), None)
    }

    pub(crate) fn build(
        gpu: &Gpu,
        wgsl: &str,
        [vertex, entry]: [&str; 2],
        textures: &[&wgpu::TextureView],
        format: wgpu::TextureFormat,
        overlay: Option<u32>,
        buffer: Option<wgpu::VertexBufferLayout>,
    ) -> Self {
        let blend = overlay.map(|_| wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let (device, uniform) = (&gpu.device, Uniform::new(gpu, textures));
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(entry), source });
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&uniform.layout)],
            ..Default::default()
        };
        let (options, targets) = (
            wgpu::PipelineCompilationOptions::default,
            &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
        );
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: Some(&device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: &buffer.into_iter().map(Some).collect::<Vec<_>>(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: options(),
                targets,
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { gpu: gpu.clone(), uniform, pipeline, overlay }
    }

    /// Records the pass.
    pub fn run(&self, encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView, value: &T) {
        self.set(value);
        let load = self.overlay.map_or(wgpu::LoadOp::default(), |_| wgpu::LoadOp::Load);
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, ..Default::default() },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        });
        self.draw(&mut pass);
    }

    pub(crate) fn set(&self, value: &T) {
        self.uniform.set(&self.gpu, value);
    }

    pub(crate) fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.uniform.bind_group, &[]);
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.bind(pass);
        pass.draw(0..self.overlay.unwrap_or(3), 0..1);
    }

    /// The same pass over other textures of the same formats.
    pub(crate) fn reading(self, textures: &[&wgpu::TextureView]) -> Self {
        Self { uniform: Uniform::new(&self.gpu, textures), ..self }
    }
}
