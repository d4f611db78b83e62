//! What is kept between launches.

use four_shell::Stored;
use march4::Grain;
use serde::{Deserialize, Serialize};

use crate::world::Scene;

/// A grain as commands and files name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GrainName {
    /// Voxels
    Tesseract,
    /// Kelvin's foam
    Kelvin,
    /// The 24-cell foam
    Cell24,
}

impl From<GrainName> for Grain {
    fn from(name: GrainName) -> Self {
        Self::ALL[name as usize]
    }
}

impl From<Grain> for GrainName {
    fn from(grain: Grain) -> Self {
        [Self::Tesseract, Self::Kelvin, Self::Cell24][grain as usize]
    }
}

/// The panel's choices. You and the sun start afresh each time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    grain: GrainName,
    drop_radius: f64,
    fae_colours: bool,
    second_bow: bool,
    conic: bool,
    far_view: bool,
    /// The tour has been begun or turned down.
    pub(super) toured: bool,
}

impl Stored for Settings {
    const NAME: &'static str = "settings";
    const VERSION: u64 = 1;
}

impl Default for Settings {
    fn default() -> Self {
        Self::of(&Scene::default())
    }
}

impl Settings {
    pub(super) fn of(
        &Scene { grain, drop_radius, fae_colours, second_bow, conic, far_view, .. }: &Scene,
    ) -> Self {
        Self { grain: grain.into(), drop_radius, fae_colours, second_bow, conic, far_view, toured: false }
    }

    /// Takes over what differs between `before` and `after`, and nothing else.
    pub(super) fn follow(&mut self, before: Self, after: Self) {
        fn follow<T: PartialEq>(own: &mut T, before: T, after: T) {
            if before != after {
                *own = after;
            }
        }
        follow(&mut self.grain, before.grain, after.grain);
        follow(&mut self.drop_radius, before.drop_radius, after.drop_radius);
        follow(&mut self.fae_colours, before.fae_colours, after.fae_colours);
        follow(&mut self.second_bow, before.second_bow, after.second_bow);
        follow(&mut self.conic, before.conic, after.conic);
        follow(&mut self.far_view, before.far_view, after.far_view);
    }

    /// The opening scene with these choices.
    #[must_use]
    pub fn scene(&self) -> Scene {
        let Self { grain, drop_radius, fae_colours, second_bow, conic, far_view, .. } = *self;
        let drop_radius = drop_radius.clamp(*Scene::DROP_RADII.start(), *Scene::DROP_RADII.end());
        Scene {
            grain: grain.into(),
            drop_radius,
            fae_colours,
            second_bow,
            conic,
            far_view,
            ..Scene::default()
        }
    }
}
