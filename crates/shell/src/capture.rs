//! Drawing without a window, to PNG and GIF files.

use std::io::{BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use eframe::wgpu;
use four_math::glam::UVec2;
pub use image::RgbaImage;
use image::codecs::gif::{GifEncoder, Repeat};

use crate::exposure::{Exposure, png};
use crate::{Error, Failure, Gpu};

impl Gpu {
    /// The best GPU, or the one that `WGPU_BACKEND` asks for.
    ///
    /// # Errors
    /// If there is no driver.
    pub fn headless() -> Result<Self, Error> {
        // Starting GL takes time and memory, so it waits until the others have failed.
        match wgpu::Backends::from_env() {
            Some(backends) => Self::headless_on(backends),
            None => {
                Self::headless_on(wgpu::Backends::PRIMARY).or_else(|_| Self::headless_on(wgpu::Backends::GL))
            }
        }
    }

    /// The best GPU of these back ends.
    ///
    /// # Errors
    /// If there is no driver.
    pub fn headless_on(backends: wgpu::Backends) -> Result<Self, Error> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| Error::NoGpu)?;
        let request = adapter.request_device(&Self::requirements(&adapter));
        let (device, queue) = pollster::block_on(request).map_err(|error| Error::Gpu(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// One GPU for each back end that the tests must pass on: the platform's own and, on Linux, GL.
    ///
    /// # Errors
    /// If any has no driver.
    pub fn for_tests() -> Result<Vec<Self>, Error> {
        let gl = cfg!(target_os = "linux").then_some(wgpu::Backends::GL);
        std::iter::once(wgpu::Backends::PRIMARY).chain(gl).map(Self::headless_on).collect()
    }

    /// Waits for all that was submitted.
    ///
    /// # Errors
    /// If the driver fails.
    pub fn wait(&self) -> Result<(), Error> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map(drop)
            .map_err(|error| Error::Gpu(error.to_string()))
    }

    /// Draws a picture and reads it back.
    ///
    /// # Errors
    /// If the picture is too large, the driver fails, or `draw` does.
    pub fn photograph(
        &self,
        size: UVec2,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView) -> Result<(), Failure>,
    ) -> Result<RgbaImage, Failure> {
        let exposure = Exposure::new(self, size, draw)?;
        self.wait()?;
        exposure.develop()
    }
}

/// Writes a file whole or not at all, and makes its folder.
///
/// # Errors
/// If the file cannot be written, or `write` fails.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut AtomicWriteFile>) -> Result<(), Failure>,
) -> Result<(), Error> {
    let attempt = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = AtomicWriteFile::open(path)?;
        let mut writer = BufWriter::new(&mut file);
        write(&mut writer)?;
        writer.flush()?;
        drop(writer);
        Ok(file.commit()?)
    };
    attempt().map_err(|source| Error::Write { path: path.into(), source })
}

/// Saves a picture as PNG.
///
/// # Errors
/// If the file cannot be written.
pub fn save_png(path: &Path, picture: &RgbaImage) -> Result<(), Error> {
    write_atomically(path, |file| Ok(file.write_all(&png(picture)?)?))
}

/// The mean difference of two pictures in levels out of 255, and the share of pixels that differ by more than `bound`.
#[must_use]
pub fn difference(a: &RgbaImage, b: &RgbaImage, bound: u8) -> (f64, f64) {
    let gaps = a.pixels().zip(b.pixels()).map(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i])).fold(0, u8::max));
    let (sum, large) =
        gaps.fold((0.0, 0.0), |(sum, large), gap| (sum + f64::from(gap), large + f64::from(gap > bound)));
    let count = f64::from(a.width() * a.height());
    (sum / count, large / count)
}

/// A progress bar on stderr, which shows only on a terminal.
#[must_use]
pub fn progress(total: u64) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(total).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Adds a fixed 4×4 pattern, which breaks up the bands of a GIF's 256 colours and does not flicker.
fn dithered(mut picture: RgbaImage) -> RgbaImage {
    const BAYER: [[i8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let nudge = BAYER[y as usize % 4][x as usize % 4] - 8;
        pixel.0[..3].iter_mut().for_each(|channel| *channel = channel.saturating_add_signed(nudge));
    }
    picture
}

/// Saves the pictures that `frame` gives: as a looping GIF if `out` ends in `.gif`, and otherwise as
/// `00000.png` and on in that folder.
///
/// # Errors
/// If a file cannot be written, the folder already holds frames, or `frame` fails.
pub fn save_film(
    out: &Path,
    frames: u32,
    fps: u32,
    mut frame: impl FnMut(u32) -> Result<RgbaImage, Failure>,
) -> Result<(), Failure> {
    let mut numbers = progress(frames.into()).wrap_iter(0..frames);
    if !crate::cli::has_extension(out, "gif") {
        let name = |number: u32| out.join(format!("{number:05}.png"));
        if name(0).exists() {
            return Err(
                format!("{} already holds a film: empty it, or name another folder", out.display()).into()
            );
        }
        return numbers.try_for_each(|number| Ok(save_png(&name(number), &frame(number)?)?));
    }
    if fps > 50 {
        return Err("a GIF plays at most 50 frames a second: lower --fps, or film to a folder".into());
    }
    // A GIF counts in hundredths of a second; rounding each frame's start keeps the whole in time.
    let start_ms = |number: u32| (number * 100 + fps / 2) / fps * 10;
    Ok(write_atomically(out, |file| {
        let mut gif = GifEncoder::new_with_speed(file, 10);
        gif.set_repeat(Repeat::Infinite)?;
        numbers.try_for_each(|number| {
            let delay = image::Delay::from_numer_denom_ms(start_ms(number + 1) - start_ms(number), 1);
            Ok(gif.encode_frame(image::Frame::from_parts(dithered(frame(number)?), 0, 0, delay))?)
        })
    })?)
}
