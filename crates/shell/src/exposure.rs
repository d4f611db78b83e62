//! Reading a picture back from the GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::wgpu;
use four_math::glam::UVec2;
use image::RgbaImage;
use image::buffer::ConvertBuffer;

use crate::{Error, Failure, Gpu};

/// A picture on its way back from the GPU.
pub(crate) struct Exposure {
    buffer: wgpu::Buffer,
    size: UVec2,
    ready: Arc<AtomicBool>,
}

impl Exposure {
    /// Draws a picture and asks for it. It fails if that is too large, or `draw` does.
    pub fn new(
        gpu: &Gpu,
        size: UVec2,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<(), Failure>,
    ) -> Result<Self, Failure> {
        let limit = gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            return Err(Error::TooLarge(limit).into());
        }
        let (picture, stride) =
            (gpu.picture(size), (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("photograph"),
            size: u64::from(stride) * u64::from(size.y),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        gpu.submit(|encoder| {
            draw(encoder, &picture)?;
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            let (texture, buffer) =
                (picture.texture(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
            encoder.copy_texture_to_buffer(texture.as_image_copy(), buffer, texture.size());
            Ok::<_, Failure>(())
        })?;
        let ready = Arc::new(AtomicBool::new(false));
        let told = ready.clone();
        // A failure to map shows in `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., move |_| told.store(true, Ordering::Release));
        Ok(Self { buffer, size, ready })
    }

    /// Whether the GPU is done with it, as of the device's last poll.
    pub fn is_ready(&self) -> bool {
        self.ready.load(Ordering::Acquire)
    }

    pub fn develop(self) -> Result<RgbaImage, Failure> {
        let rows = self.buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?;
        let (mut image, stride) =
            (RgbaImage::new(self.size.x, self.size.y), rows.len() / self.size.y as usize);
        for (to, from) in image.chunks_exact_mut(self.size.x as usize * 4).zip(rows.chunks_exact(stride)) {
            to.copy_from_slice(&from[..to.len()]);
        }
        Ok(image)
    }
}

/// A picture as a PNG file.
pub(crate) fn png(picture: &RgbaImage) -> Result<Vec<u8>, Failure> {
    let (opaque, mut file): (image::RgbImage, _) = (picture.convert(), Vec::new());
    opaque.write_with_encoder(image::codecs::png::PngEncoder::new(&mut file))?;
    Ok(file)
}
