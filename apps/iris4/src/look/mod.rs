//! How the land, the sky and the bows look.

mod conic;

use std::num::NonZeroU8;
use std::sync::Arc;

use four_math::glam::{DMat4, DVec3, DVec4, UVec2, Vec4, Vec4Swizzles};
use four_shell::{Failure, Gpu, PICTURE_FORMAT, Uniform, wgpu};
use march4::gpu::{Canvas, LandLook, LandRenderer, Shading};
use march4::{Grain, Heightfield, LandView, Lens};

use crate::optics::{TABLE_LENGTH, bow_colours};
use crate::world::{PER_METRE, Scene};

/// How far you see.
pub const VIEW_DISTANCE: f64 = 47.5 * PER_METRE;
/// The tangent of half the vertical field of view.
pub const TAN_HALF_HEIGHT: f64 = 0.85;
/// The sky is shaded at no fewer rows than this, and at most every fifth: it has no finer detail.
const AIR_ROWS: u32 = 144;
/// The bow's table holds `(light + BOW_FLOOR) / BOW_RANGE`, since pure colours have a negative part.
const BOW_FLOOR: f64 = 0.2;
const BOW_RANGE: f64 = 1.275;

/// Draws scenes.
pub struct Painter {
    gpu: Gpu,
    period: DVec4,
    /// A number that differs from land to land.
    weather: f64,
    renderer: LandRenderer,
    textures: Uniform<Vec4>,
    bow: wgpu::TextureView,
    /// The drop radius and second bow that the table is for.
    tabled: Option<(f64, bool)>,
    conic: conic::Dashes,
}

/// The sun's colour: the lower it stands, the more blue the air takes out. The eye makes up for
/// most of the dimming.
fn sunlight(height: f64) -> DVec3 {
    let air = 1.0 / (height.sin() + 0.09);
    (DVec3::new(-0.02, 0.055, 0.19) * -air).exp() * 0.9
}

impl Painter {
    /// Uploads the land and compiles the shaders.
    #[must_use]
    pub fn new(gpu: &Gpu, land: Arc<Heightfield>) -> Self {
        let bow = gpu.texture(UVec2::new(TABLE_LENGTH as u32, 1), PICTURE_FORMAT);
        let (textures, period) = (Uniform::new(gpu, &[&bow]), land.size().as_dvec3().extend(1.0).xwyz());
        let sources =
            concat!(include_str!("sky.wgsl"), include_str!("ground.wgsl"), include_str!("water.wgsl"));
        let wgsl = &format!(
            "{sources}const BOW_FLOOR = {BOW_FLOOR}; const BOW_RANGE = {BOW_RANGE}; const WATER = {}.0;",
            land.water()
        );
        let shading = Shading { wgsl, layout: Some(&textures.layout), target_format: PICTURE_FORMAT };
        let weather =
            (land.heights().iter().step_by(997).map(|&height| u32::from(height)).sum::<u32>() % 256).into();
        let renderer = LandRenderer::new(&gpu.device, &gpu.queue, land, &shading);
        Self {
            gpu: gpu.clone(),
            period,
            weather,
            renderer,
            textures,
            bow,
            tabled: None,
            conic: conic::Dashes::new(gpu),
        }
    }

    /// The toy's view for a picture of this size.
    #[must_use]
    pub fn view(scene: &Scene, size: UVec2) -> (LandView, LandLook) {
        let (lens, Scene { eye, gaze, grain, .. }) =
            (Lens { size, tan_half_height: TAN_HALF_HEIGHT }, *scene);
        let air_stride = NonZeroU8::new((size.y / AIR_ROWS).min(5) as u8).unwrap_or(NonZeroU8::MIN);
        (
            LandView {
                lens,
                eye,
                heading: gaze.heading(),
                pitch: gaze.pitch,
                distance: VIEW_DISTANCE * if scene.far_view { 2.0 } else { 1.0 },
                grain,
            },
            LandLook {
                sun: scene.sun.direction(),
                air_stride,
                half_size_lakes: size.y >= 400,
                antialias: true,
            },
        )
    }

    /// Draws a scene and reads it back.
    ///
    /// # Errors
    /// As [`draw`](Self::draw), or if the driver fails.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn photograph(
        &mut self,
        scene: &Scene,
        size: UVec2,
    ) -> Result<four_shell::capture::RgbaImage, Failure> {
        self.gpu
            .clone()
            .photograph(size, |encoder, target| self.draw(encoder, target, scene, Self::view(scene, size)))
    }

    /// Records a scene's picture.
    ///
    /// # Errors
    /// If the picture is too large for the GPU, or the view is out of range.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        scene: &Scene,
        (view, land_look): (LandView, LandLook),
    ) -> Result<(), Failure> {
        let rain = (scene.drop_radius, scene.second_bow);
        if self.tabled.replace(rain) != Some(rain) {
            let bytes = |light: DVec3| {
                ((light + BOW_FLOOR) / BOW_RANGE * 255.0).extend(0.0).to_array().map(|x| (x + 0.5) as u8)
            };
            self.gpu
                .write(&self.bow, &bow_colours(rain.0, rain.1).into_iter().map(bytes).collect::<Vec<_>>());
        }
        // `look` in sky.wgsl.
        let constants = DMat4::from_cols(
            land_look.sun,
            sunlight(scene.sun.height).extend(self.weather),
            scene.eye.rem_euclid(self.period).with_y(scene.seconds % 3600.0),
            DVec4::new(
                view.distance.recip(),
                view.lens.pixel_size(),
                scene.fae_colours.into(),
                (scene.grain != Grain::Voxel).into(),
            ),
        )
        .as_mat4();
        let (device, queue, bind_group) =
            (&self.gpu.device, &self.gpu.queue, Some(&self.textures.bind_group));
        self.renderer.draw(
            Canvas { device, queue, encoder, target, bind_group, constants },
            &view,
            &land_look,
        )?;
        if let Some(cone) = scene.cone().filter(|_| scene.conic) {
            self.conic.draw(encoder, target, &cone.on_screen(), &view.lens);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_every_bow_without_clipping() {
        for radius in [0.01, 0.1, 0.4, 1.0] {
            let fits = |light: &DVec3| {
                light.min_element() > -BOW_FLOOR && light.max_element() < BOW_RANGE - BOW_FLOOR
            };
            assert!(bow_colours(radius, true).iter().all(fits), "{radius} mm");
        }
    }
}
