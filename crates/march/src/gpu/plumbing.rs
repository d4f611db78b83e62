//! The few shapes of wgpu object that the renderers use.

use four_math::glam::UVec2;
use wgpu::{BindGroup, BindGroupLayout, Device, RenderPipeline, TextureFormat, TextureView};

use super::DrawError;

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub(super) fn check_size(device: &Device, size: UVec2) -> Result<(), DrawError> {
    let limit = device.limits().max_texture_dimension_2d;
    let fits = size.min_element() > 0 && size.max_element() <= limit;
    fits.then_some(()).ok_or(DrawError::BadSize { width: size.x, height: size.y, limit })
}

/// A 2D texture that shaders read, and that is otherwise used as `usage` says.
pub(super) fn texture(
    device: &Device,
    size: UVec2,
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("march4"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub(super) fn attachment(device: &Device, size: UVec2, format: TextureFormat) -> TextureView {
    texture(device, size, format, wgpu::TextureUsages::RENDER_ATTACHMENT)
}

pub(super) fn uniform_buffer<T>(device: &Device) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("march4"),
        size: size_of::<T>() as u64,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A uniform buffer at binding 0, a linear sampler at 1, and then textures of these formats.
pub(super) fn layout(device: &Device, formats: &[TextureFormat]) -> BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = |format: &TextureFormat| wgpu::BindingType::Texture {
        sample_type: format.sample_type(None, None).unwrap_or_default(),
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let types = [uniform, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]
        .into_iter()
        .chain(formats.iter().map(texture));
    let entries: Vec<_> = types
        .zip(0..)
        .map(|(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("march4"),
        entries: &entries,
    })
}

pub(super) fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    uniform: &wgpu::Buffer,
    textures: &[&TextureView],
) -> BindGroup {
    let views = textures.iter().map(|view| wgpu::BindingResource::TextureView(view));
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    let resources =
        [uniform.as_entire_binding(), wgpu::BindingResource::Sampler(&sampler)].into_iter().chain(views);
    let entries: Vec<_> =
        resources.zip(0..).map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("march4"), layout, entries: &entries })
}

/// One shader module, and the caller's bind group layout.
pub(super) struct Program<'a> {
    device: &'a Device,
    module: wgpu::ShaderModule,
    callers: Option<&'a BindGroupLayout>,
}

impl<'a> Program<'a> {
    pub fn new(device: &'a Device, shading: &super::Shading<'a>, parts: &[&str]) -> Self {
        // The caller's text goes first, so that line numbers in errors are theirs.
        let source = [shading.wgsl, include_str!("screen.wgsl"), &parts.join("\n")].join("\n");
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("march4"), source });
        Self { device, module, callers: shading.layout }
    }

    /// A pipeline that runs `fragment` on every pixel.
    pub fn screen(
        &self,
        layout: &BindGroupLayout,
        fragment: &str,
        formats: &[TextureFormat],
    ) -> RenderPipeline {
        self.pipeline(layout, ["march_screen", fragment], formats, None)
    }

    /// A pipeline that writes to a target with a depth buffer, where greater is nearer.
    pub fn deep(
        &self,
        layout: &BindGroupLayout,
        entries: [&str; 2],
        format: TextureFormat,
        test: wgpu::CompareFunction,
    ) -> RenderPipeline {
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(test == wgpu::CompareFunction::Greater),
            depth_compare: Some(test),
            stencil: Default::default(),
            bias: Default::default(),
        };
        self.pipeline(layout, entries, &[format], Some(depth))
    }

    fn pipeline(
        &self,
        layout: &BindGroupLayout,
        [vertex, fragment]: [&str; 2],
        formats: &[TextureFormat],
        depth_stencil: Option<wgpu::DepthStencilState>,
    ) -> RenderPipeline {
        let (label, module) = (Some(fragment), &self.module);
        let bind_group_layouts = &[Some(layout), self.callers];
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, immediate_size: 0 };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &formats.iter().map(|&format| Some(format.into())).collect::<Vec<_>>(),
            }),
            primitive: Default::default(),
            depth_stencil,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl super::Canvas<'_> {
    /// Starts a pass that clears its colour targets, with both bind groups set.
    pub(super) fn pass<const N: usize>(
        &mut self,
        views: [&TextureView; N],
        depth: Option<(&TextureView, wgpu::Operations<f32>)>,
        group: &BindGroup,
    ) -> wgpu::RenderPass<'_> {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            store: wgpu::StoreOp::Store,
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &views.map(|view| {
                Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
            }),
            depth_stencil_attachment: depth.map(|(view, ops)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(ops),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, group, &[]);
        pass.set_bind_group(1, self.bind_group, &[]);
        pass
    }

    /// Runs a [`Program::screen`] pipeline.
    pub(super) fn fill<const N: usize>(
        &mut self,
        views: [&TextureView; N],
        pipeline: &RenderPipeline,
        group: &BindGroup,
    ) {
        let mut pass = self.pass(views, None, group);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
    }
}
