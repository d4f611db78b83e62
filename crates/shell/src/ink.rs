//! Draws the interface's meshes in egui's place.
//!
//! egui's shader has a branch that filters textures by hand. It is never taken, but a software driver runs both
//! sides of a branch, and then a panel costs more than the scene beside it.

use std::ops::Range;

use eframe::egui::epaint::{ClippedPrimitive, ClippedShape, Primitive, Vertex};
use eframe::egui::{self, Mesh, Shape, TextureId};
use eframe::{egui_wgpu, wgpu};

use crate::{Gpu, ScreenPass};

const VERTEX: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
};

#[derive(Clone)]
pub(crate) struct Ink {
    /// The fonts' texture, which also has the white that plain shapes are drawn with.
    atlas: wgpu::Texture,
    pass: ScreenPass<[f32; 4]>,
    /// The vertices and the indices.
    buffers: [wgpu::Buffer; 2],
}

/// The indices that share one clip.
struct Batch(Ink, Range<u32>);

impl egui_wgpu::CallbackTrait for Batch {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        screen: &egui_wgpu::ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        _: &mut egui_wgpu::CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if self.1.start == 0 {
            let [x, y] = screen.size_in_pixels.map(|pixels| 2.0 * screen.pixels_per_point / pixels as f32);
            self.0.pass.set(&[x, y, 0.0, 0.0]);
        }
        Vec::new()
    }

    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        let (Self(ink, indices), [width, height]) = (self, info.screen_size_px);
        pass.set_viewport(0.0, 0.0, width as f32, height as f32, 0.0, 1.0);
        ink.pass.bind(pass);
        pass.set_vertex_buffer(0, ink.buffers[0].slice(..));
        pass.set_index_buffer(ink.buffers[1].slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices.clone(), 0, 0..1);
    }
}

fn buffer(gpu: &Gpu, least: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("ink"),
        size: least.next_power_of_two() as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl Ink {
    /// Ink for the frame in `output`, made from `last` if that still serves. `None` leaves the frame to egui.
    pub fn for_frame(
        last: Option<&Self>,
        gpu: &Gpu,
        egui: &egui_wgpu::RenderState,
        output: &egui::FullOutput,
    ) -> Option<Self> {
        // A new atlas is made only after this.
        let changes = output.textures_delta.set.get(&TextureId::default());
        if egui.target_format.is_srgb() || changes.into_iter().flatten().any(|change| change.is_whole()) {
            return None;
        }
        let atlas = egui.renderer.read().texture(&TextureId::default())?.texture.clone()?;
        let view = || atlas.create_view(&Default::default());
        let pass = match last {
            Some(last) if last.atlas == atlas => return Some(last.clone()),
            Some(last) => last.pass.clone().reading(&[&view()]),
            None => {
                let (wgsl, entries) = (include_str!("ink.wgsl"), ["corner", "ink"]);
                ScreenPass::build(gpu, wgsl, entries, &[&view()], egui.target_format, Some(0), Some(VERTEX))
            }
        };
        let buffers =
            [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX].map(|usage| buffer(gpu, 4, usage));
        Some(Self { atlas, pass, buffers })
    }

    /// Turns the frame's shapes into calls to draw them.
    pub fn take_over(&mut self, gpu: &Gpu, context: &egui::Context, output: &mut egui::FullOutput) {
        let primitives = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        let (mut all, mut ranges) = (Mesh::default(), Vec::new());
        for ClippedPrimitive { primitive, .. } in &primitives {
            let start = all.indices.len() as u32;
            if let Primitive::Mesh(mesh) = primitive
                && mesh.texture_id == all.texture_id
            {
                all.append_ref(mesh);
            }
            ranges.push(start..all.indices.len() as u32);
        }
        let contents: [&[u8]; 2] = [bytemuck::cast_slice(&all.vertices), bytemuck::cast_slice(&all.indices)];
        for (own, bytes) in self.buffers.iter_mut().zip(contents) {
            if own.size() < bytes.len() as u64 {
                *own = buffer(gpu, bytes.len(), own.usage());
            }
            gpu.queue.write_buffer(own, 0, bytes);
        }
        for (ClippedPrimitive { clip_rect, primitive }, range) in primitives.into_iter().zip(ranges) {
            let shape = match primitive {
                _ if !range.is_empty() => {
                    egui_wgpu::Callback::new_paint_callback(clip_rect, Batch(self.clone(), range)).into()
                }
                Primitive::Mesh(mesh) => Shape::mesh(mesh),
                Primitive::Callback(callback) => callback.into(),
                // Only a view embedded in the window asks for this.
                Primitive::Clear(_) => Shape::Noop,
            };
            output.shapes.push(ClippedShape {
                clip_rect,
                shape,
                transform_after_tessellation: Default::default(),
            });
        }
    }
}
