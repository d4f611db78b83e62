use std::f64::consts::TAU;
use std::sync::LazyLock;

/// Airy's function Ai, by its power series. Good to 10⁻⁶ from −10 to 7.
#[must_use]
pub fn airy(x: f64) -> f64 {
    // Ai(0) and Ai′(0); the rest follows from Ai″ = x Ai.
    let (mut even, mut odd, mut sum) = (0.355_028_053_887_817_2, -0.258_819_403_792_806_8 * x, 0.0);
    for n in (1..60).map(|k| f64::from(3 * k)) {
        sum += even + odd;
        even *= x * x * x / ((n - 1.0) * n);
        odd *= x * x * x / (n * (n + 1.0));
    }
    sum
}

/// The standard deviation of the logarithm of the drops' radii.
const SPREAD: f64 = 0.08;
const DARK: f64 = 6.0;
const WASHED_OUT: f64 = -9.0;
const PER_UNIT: f64 = 32.0;

/// The mean of Ai² over its ripples.
fn unrippled(x: f64) -> f64 {
    (TAU * (-x).sqrt()).recip()
}

/// Ai² averaged over drops of slightly different sizes, which washes out all but the first few
/// supernumeraries. A drop s times as large has fringes s^⅔ times as narrow and s^⅓ times as bright.
pub(super) fn spread_brightness(x: f64) -> f64 {
    static TABLE: LazyLock<Vec<f64>> = LazyLock::new(|| {
        let entry = |index: usize| {
            let x = WASHED_OUT + index as f64 / PER_UNIT;
            let drops = (-8..=8).map(|i| f64::from(i) / 4.0).map(|deviations| {
                let (weight, root) =
                    ((-deviations * deviations / 2.0).exp(), (SPREAD * deviations / 3.0).exp());
                (weight, weight * root * airy(x * root * root).powi(2))
            });
            let (weights, sum) = drops.fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
            let rippled = ((x - WASHED_OUT) / 2.0).min(1.0);
            if rippled < 1.0 {
                rippled * sum / weights + (1.0 - rippled) * unrippled(x)
            } else {
                sum / weights
            }
        };
        (0..=((DARK - WASHED_OUT) * PER_UNIT) as usize).map(entry).collect()
    });
    if x <= WASHED_OUT {
        return unrippled(x);
    }
    let place = (x - WASHED_OUT) * PER_UNIT;
    let share = place - f64::from(place as u32);
    match TABLE.get(place as usize..) {
        Some([low, high, ..]) => low + (high - low) * share,
        _ => 0.0,
    }
}
