use std::f64::consts::{PI, TAU};

/// Water at 20 °C, by the Sellmeier fit of Daimon and Masumura (2007).
#[must_use]
pub fn refractive_index(nanometres: f64) -> f64 {
    const TERMS: [(f64, f64); 4] = [
        (0.568_402_756_5, 0.005_101_829_712),
        (0.172_617_739_1, 0.018_211_539_36),
        (0.020_861_895_78, 0.026_207_222_93),
        (0.113_074_868_8, 10.697_927_21),
    ];
    let squared = (nanometres / 1000.0).powi(2);
    TERMS.iter().fold(1.0, |sum, (b, c)| sum + b * squared / (squared - c)).sqrt()
}

/// Which bow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// One reflection inside the drop. Its lit side is the inside.
    Primary,
    /// Two. Its lit side is the outside.
    Secondary,
}

/// One bow in light of one wavelength.
#[derive(Clone, Copy, Debug)]
pub struct Bow {
    order: Order,
    nanometres: f64,
    incidence: f64,
    refraction: f64,
}

impl Bow {
    /// The ray that is turned least has cos² i = (n² − 1) / (k (k + 2)), for k reflections.
    #[must_use]
    pub fn new(order: Order, nanometres: f64) -> Self {
        let (n, k) = (refractive_index(nanometres), f64::from(order as u8 + 1));
        let incidence = ((n * n - 1.0) / (k * (k + 2.0))).sqrt().acos();
        Self { order, nanometres, incidence, refraction: (incidence.sin() / n).asin() }
    }

    /// The angle of the geometric bow.
    #[must_use]
    pub fn angle(&self) -> f64 {
        match self.order {
            Order::Primary => 4.0 * self.refraction - 2.0 * self.incidence,
            Order::Secondary => PI + 2.0 * self.incidence - 6.0 * self.refraction,
        }
    }

    /// Half the second derivative of the ray's angle by how far from the drop's middle it enters.
    fn curvature(&self) -> f64 {
        [3.0 / 4.0, 8.0 / 9.0][self.order as usize] * self.incidence.sin() / self.incidence.cos().powi(3)
    }

    /// Airy's w, signed: the brightness at the angle ψ goes as Ai²((ψ − angle) / w).
    #[must_use]
    pub fn fringe(&self, drop_radius: f64) -> f64 {
        let size = TAU * drop_radius * 1e6 / self.nanometres;
        (self.curvature() / (size * size)).cbrt() * [1.0, -1.0][self.order as usize]
    }

    /// The factor before Ai², which makes its mean on the lit side the brightness that rays give.
    #[must_use]
    pub fn strength(&self, drop_radius: f64) -> f64 {
        let (apart, together) = (self.incidence - self.refraction, self.incidence + self.refraction);
        let fresnel = [apart.sin() / together.sin(), apart.tan() / together.tan()]
            .map(|amplitude| amplitude * amplitude);
        let passed: f64 =
            fresnel.iter().map(|r| (1.0 - r).powi(2) * r.powi(self.order as i32 + 1) / 2.0).sum();
        TAU * passed * self.incidence.sin()
            / self.angle().sin()
            / (self.curvature() * self.fringe(drop_radius).abs()).sqrt()
    }
}
