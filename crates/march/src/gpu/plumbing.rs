//! The few shapes of wgpu object that the renderers use.

use four_math::glam::{UVec2, UVec3};
use wgpu::{BindGroup, BindGroupLayout, Device, RenderPipeline, TextureFormat, TextureView};

use super::DrawError;

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// A pass's place among those that draw to one target with a depth buffer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Only,
    First,
    Last,
}

pub(super) fn check_size(device: &Device, size: UVec2) -> Result<(), DrawError> {
    let limit = device.limits().max_texture_dimension_2d;
    let fits = size.min_element() > 0 && size.max_element() <= limit;
    fits.ok_or(DrawError::BadSize { width: size.x, height: size.y, limit })
}

fn any_texture(
    device: &Device,
    size: UVec3,
    dimension: wgpu::TextureDimension,
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("march4"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

/// A 2D texture that shaders read, and that is otherwise used as `usage` says.
pub(super) fn texture(
    device: &Device,
    size: UVec2,
    format: TextureFormat,
    usage: wgpu::TextureUsages,
) -> TextureView {
    any_texture(device, size.extend(1), wgpu::TextureDimension::D2, format, usage)
}

pub(super) fn volume(device: &Device, size: UVec3, format: TextureFormat) -> TextureView {
    any_texture(device, size, wgpu::TextureDimension::D3, format, wgpu::TextureUsages::COPY_DST)
}

/// Fills a texture from its start with whole rows, or with all of it if it is 3D.
pub(super) fn write(queue: &wgpu::Queue, view: &TextureView, bytes: &[u8]) {
    let (texture, size) = (view.texture(), view.texture().size());
    let row = size.width * texture.format().block_copy_size(None).unwrap_or(1);
    let height = bytes.len() as u32 / row / size.depth_or_array_layers;
    let layout =
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: Some(height) };
    queue.write_texture(texture.as_image_copy(), bytes, layout, wgpu::Extent3d { height, ..size });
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

/// A uniform buffer at binding 0; two linear samplers, clamping and repeating, and a nearest one;
/// 2D textures; 3D textures.
pub(super) fn layout(device: &Device, flat: &[TextureFormat], deep: &[TextureFormat]) -> BindGroupLayout {
    let uniform = wgpu::BindingType::Buffer {
        ty: Default::default(),
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let texture = |view_dimension| {
        move |format: &TextureFormat| wgpu::BindingType::Texture {
            sample_type: format.sample_type(None, None).unwrap_or_default(),
            view_dimension,
            multisampled: false,
        }
    };
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let types = ([uniform, sampler, sampler, sampler].into_iter())
        .chain(flat.iter().map(texture(wgpu::TextureViewDimension::D2)))
        .chain(deep.iter().map(texture(wgpu::TextureViewDimension::D3)));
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
    use wgpu::AddressMode::{ClampToEdge, Repeat};
    use wgpu::FilterMode::{Linear, Nearest};
    let samplers = [(Linear, ClampToEdge), (Linear, Repeat), (Nearest, ClampToEdge)].map(|(filter, mode)| {
        device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: mode,
            address_mode_v: mode,
            address_mode_w: mode,
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        })
    });
    let samplers = samplers.iter().map(wgpu::BindingResource::Sampler);
    let resources = std::iter::once(uniform.as_entire_binding()).chain(samplers).chain(views);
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
        let target = format!("const march_SRGB_TARGET = {};", shading.target_format.is_srgb());
        let source = [shading.wgsl, &target, include_str!("screen.wgsl"), &parts.join("\n")].join("\n");
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("march4"), source });
        Self { device, module, callers: shading.layout }
    }

    /// A pipeline that runs `fragment` on every pixel, after the renderer's own `march_screen`.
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
    /// Starts a pass with both bind groups set. Only a last layer keeps what its targets held.
    pub(super) fn pass<const N: usize>(
        &mut self,
        views: [&TextureView; N],
        depth: Option<&TextureView>,
        layer: Layer,
        group: &BindGroup,
    ) -> wgpu::RenderPass<'_> {
        fn ops<V: Default>(keep: bool, store: bool) -> wgpu::Operations<V> {
            let load = if keep { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(V::default()) };
            wgpu::Operations {
                load,
                store: if store { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard },
            }
        }
        let keep = layer == Layer::Last;
        let colour = |view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: ops(keep, true),
        };
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &views.map(colour).map(Some),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(ops(keep, layer == Layer::First)),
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
        let mut pass = self.pass(views, None, Layer::Only, group);
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
    }

    /// Runs [`Program::deep`] pipelines, each for so many vertices.
    pub(super) fn layer(
        &mut self,
        view: &TextureView,
        depth: &TextureView,
        layer: Layer,
        group: &BindGroup,
        draws: &[(&RenderPipeline, u32)],
    ) {
        let mut pass = self.pass([view], Some(depth), layer, group);
        // A browser warns of a draw with no vertices.
        for &(pipeline, vertices) in draws.iter().filter(|draw| draw.1 > 0) {
            pass.set_pipeline(pipeline);
            pass.draw(0..vertices, 0..1);
        }
    }
}
