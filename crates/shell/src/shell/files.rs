//! Files that the player gives and is given.

use eframe::{egui, wgpu};
use four_math::glam::UVec2;

use crate::exposure::{Exposure, png};
use crate::{Failure, Shell};

/// The least height of a saved picture, in pixels.
const PICTURE_ROWS: f32 = 900.0;

impl Shell {
    /// The bytes of a file that the player has dropped on the window or chosen, up to `limit`.
    #[must_use]
    pub fn take_file(&self, ui: &egui::Ui, limit: usize) -> Option<Result<Vec<u8>, Failure>> {
        #[cfg(target_arch = "wasm32")]
        return {
            _ = (ui, limit);
            crate::page::take_file().map(Ok)
        };
        #[cfg(not(target_arch = "wasm32"))]
        ui.input(|input| crate::read(input.raw.dropped_files.first()?.path(), limit).transpose())
    }

    /// Hands the player a file, and says so: a download in a browser, and elsewhere a new file in the app's
    /// `exports` folder.
    pub fn export(&mut self, stem: &str, extension: &str, bytes: &[u8]) {
        #[cfg(target_arch = "wasm32")]
        crate::host::page::download(&format!("{stem}.{extension}"), bytes);
        #[cfg(not(target_arch = "wasm32"))]
        {
            let name = self.store.free_name(|number| format!("exports/{stem}-{number:03}.{extension}"));
            self.tell(match self.store.write(&name, bytes) {
                Ok(()) => format!("Saved {}", self.store.path(&name).display()),
                Err(error) => format!("Nothing was saved: {error}."),
            });
        }
    }

    /// [Exports](Self::export) the scene in `rect` as a PNG at least 900 pixels high, once the GPU has drawn it.
    pub fn export_picture(
        &mut self,
        stem: &'static str,
        (ui, rect): (&egui::Ui, egui::Rect),
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView, UVec2) -> Result<(), Failure>,
    ) {
        let (gpu, room) = (self.stage.gpu(), rect.size().max(egui::Vec2::splat(1.0)));
        let limit = gpu.device.limits().max_texture_dimension_2d.min(8192) as f32;
        let size = room * ui.pixels_per_point().max(PICTURE_ROWS / room.y).min(limit / room.max_elem());
        let size = UVec2::new(size.x.round() as u32, size.y.round() as u32).max(UVec2::ONE);
        match Exposure::new(&gpu, size, |encoder, target| draw(encoder, target, size)) {
            Ok(exposure) => self.exposures.push((stem, exposure)),
            Err(error) => self.tell(format!("No picture was saved: {error}.")),
        }
    }

    /// Exports the pictures that have come back.
    pub(super) fn develop(&mut self, ui: &egui::Ui) {
        if self.exposures.is_empty() {
            return;
        }
        // A failure here is a lost device, which each picture reports.
        _ = self.stage.gpu().device.poll(wgpu::PollType::Poll);
        ui.request_repaint();
        let ready: Vec<_> = self.exposures.extract_if(.., |(_, exposure)| exposure.is_ready()).collect();
        for (stem, exposure) in ready {
            match exposure.develop().and_then(|picture| png(&picture)) {
                Ok(file) => self.export(stem, "png", &file),
                Err(error) => self.tell(format!("No picture was saved: {error}.")),
            }
        }
    }
}
