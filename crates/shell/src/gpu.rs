use std::marker::PhantomData;

use eframe::wgpu;
use four_math::glam::UVec2;

/// The format that scenes are drawn in. It holds display (sRGB) values.
pub const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The device, held to WebGL2's limits except in the size of a picture.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// What to ask of an adapter. Asking every back end for no more than WebGL2 keeps one renderer.
    #[must_use]
    pub fn requirements(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let max_texture_dimension_2d = adapter.limits().max_texture_dimension_2d;
        wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits {
                max_texture_dimension_2d,
                ..wgpu::Limits::downlevel_webgl2_defaults()
            },
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    /// A texture to draw a scene to, show and read back.
    #[must_use]
    pub fn picture(&self, size: UVec2) -> wgpu::TextureView {
        self.texture(size, PICTURE_FORMAT)
    }

    /// A 2D texture for any use.
    #[must_use]
    pub fn texture(&self, size: UVec2, format: wgpu::TextureFormat) -> wgpu::TextureView {
        use wgpu::TextureUsages as Usage;
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// Fills a whole 2D texture, row by row.
    pub fn write<T: bytemuck::Pod>(&self, view: &wgpu::TextureView, texels: &[T]) {
        let (texture, bytes) = (view.texture(), bytemuck::cast_slice(texels));
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / texture.height()),
            ..Default::default()
        };
        self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
    }

    /// Records commands and submits them, unless recording fails.
    ///
    /// # Errors
    /// Those of `record`.
    pub fn submit<E>(
        &self,
        record: impl FnOnce(&mut wgpu::CommandEncoder) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder)?;
        self.queue.submit([encoder.finish()]);
        Ok(())
    }
}

/// A bind group: a `T` as a uniform at binding 0, then any 2D textures, and
/// after them one linear sampler.
#[derive(Clone, Debug)]
pub struct Uniform<T> {
    /// For the pipeline.
    pub layout: wgpu::BindGroupLayout,
    /// For the pass.
    pub bind_group: wgpu::BindGroup,
    buffer: wgpu::Buffer,
    value: PhantomData<T>,
}

impl<T: bytemuck::Pod> Uniform<T> {
    /// Starts as zeros.
    #[must_use]
    pub fn new(gpu: &Gpu, textures: &[&wgpu::TextureView]) -> Self {
        use wgpu::{BindingResource, BindingType};
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<T>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let linear = wgpu::FilterMode::Linear;
        let sampler =
            wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let sampler = gpu.device.create_sampler(&sampler);
        let uniform =
            BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
        let texture = |view: &wgpu::TextureView| BindingType::Texture {
            sample_type: view.texture().format().sample_type(None, None).unwrap_or_default(),
            view_dimension: Default::default(),
            multisampled: false,
        };
        let mut slots = vec![(uniform, buffer.as_entire_binding())];
        slots.extend(textures.iter().map(|view| (texture(view), BindingResource::TextureView(view))));
        slots.push((
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            BindingResource::Sampler(&sampler),
        ));

        let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let entry = |((ty, resource), binding)| {
            (
                wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
                wgpu::BindGroupEntry { binding, resource },
            )
        };
        let (types, entries): (Vec<_>, Vec<_>) = slots.into_iter().zip(0..).map(entry).unzip();
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &types });
        let bind_group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        Self { layout, bind_group, buffer, value: PhantomData }
    }

    /// Sets the value for the next submission.
    pub fn set(&self, gpu: &Gpu, value: &T) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(value));
    }
}
