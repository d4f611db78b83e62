//! Where each of a camera's rays can touch the land.
//!
//! The slice holds up, so all the rays of one compass bearing pass over the same ground. Each wedge of
//! bearings is cut into bins by distance, and each bin gets a height that no ground in it exceeds. A
//! ray can touch only the bins that rise above its slope. Lakes mirror a ray without changing its
//! bearing, so the same bins serve the mirrored eye.

use four_math::glam::{DVec2, DVec3, DVec4, UVec2, Vec4Swizzles};

use super::{Heightfield, LandError, LandHit, LandView};
use table::{BEARINGS, BINS, MIRROR_ROWS, ROWS, SLOPE_KNEE};

/// The table's layout, which the shader shares.
pub(crate) mod table {
    pub const BEARINGS: usize = 256;
    /// Rows for slopes from straight down to straight up, by `m / (SLOPE_KNEE + |m|)`.
    pub const ROWS: usize = 256;
    /// The upper half again, for the mirrored eye.
    pub const MIRROR_ROWS: usize = ROWS / 2;
    pub const SLOPE_KNEE: f64 = 0.35;
    pub const BINS: usize = 128;
}

/// A camera's survey of the land, which lets its rays skip all but a few cells.
#[derive(Clone, Debug, Default)]
pub struct Horizon {
    view: Option<LandView>,
    /// The table spans the [`bearing`]s from minus this to this.
    pub(crate) widest: f64,
    /// Per bearing and row, two spans of bins as four bytes: start, end, start, end.
    pub(crate) spans: Vec<[u8; 4]>,
}

/// Grows with the angle from forward to (right, forward): 1 at the right, and ±2 behind.
fn bearing(level: DVec2) -> f64 {
    let share = level.x / level.abs().element_sum().max(1e-30);
    if level.y >= 0.0 { share } else { 2f64.copysign(level.x) - share }
}

fn from_bearing(bearing: f64) -> DVec2 {
    DVec2::new((1.0 - (1.0 - bearing.abs()).abs()).copysign(bearing), 1.0 - bearing.abs()).normalize()
}

/// The row, with its fraction, of the slope `rise / run`.
#[inline]
fn row(rise: f32, run: f32) -> f32 {
    (rise / (SLOPE_KNEE as f32 * run + rise.abs() + 1e-20) + 1.0) * (ROWS / 2) as f32
}

/// The first run of set bits, bridging gaps too short to be worth a fresh start, and then all the rest.
#[inline]
fn spans(bins: u128) -> [u8; 4] {
    let (start, last) = (bins.trailing_zeros(), bins.bit_width());
    let pairs = bins | bins >> 1;
    let end = start + ((pairs | pairs >> 2) >> start).trailing_ones();
    let next = end + bins.unbounded_shr(end).trailing_zeros().min(last - end);
    [start, end, next, last].map(|bin| bin as u8)
}

/// Fills rows from `lowest` up, for an eye that is `rises` below the bins' tops.
#[inline]
fn fill(rows: &mut [[u8; 4]], lowest: usize, rises: [f32; BINS], bin_length: f32) {
    let tops: [i32; BINS] = std::array::from_fn(|bin| {
        let run = (bin as i32 + i32::from(rises[bin] <= 0.0)) as f32 * bin_length;
        // The margin covers the shader's rounding. A bin with nothing in it rises to −∞, and so to row 0.
        (row(rises[bin], run) + 1.01) as i32
    });
    let mut reaching = [0u128; ROWS + 1];
    for (bin, top) in tops.into_iter().enumerate() {
        reaching[(top as usize).min(ROWS)] |= 1 << bin;
    }
    let (mut bins, mut entry) = (0, [BINS as u8; 4]);
    for (index, slot) in rows.iter_mut().enumerate().rev() {
        if reaching[lowest + index + 1] != 0 {
            bins |= reaching[lowest + index + 1];
            entry = spans(bins);
        }
        *slot = entry;
    }
}

impl Horizon {
    /// Surveys the land for a view. It takes well under a millisecond, whatever the picture's size.
    ///
    /// # Errors
    /// If the view is out of range.
    pub fn survey(&mut self, land: &Heightfield, view: &LandView) -> Result<(), LandError> {
        self.view = None;
        view.check()?;
        let (tan_half, (sin, cos)) = (view.lens.tan_half(), view.pitch.sin_cos());
        let least_forward = cos - tan_half.y * sin.abs();
        self.widest = if least_forward > 0.0 { bearing(tan_half.with_y(least_forward)) + 1e-4 } else { 2.0 };
        self.spans.resize(BEARINGS * (ROWS + MIRROR_ROWS), [0; 4]);

        let (right, forward, widest) =
            (view.heading.right().xzw(), view.heading.forward().xzw(), self.widest);
        let side = |index: usize| {
            let level = from_bearing(widest * (2.0 * index as f64 / BEARINGS as f64 - 1.0));
            right * level.x + forward * level.y
        };
        let (water, bin_length) = (f32::from(land.water()), (view.distance / BINS as f64) as f32);
        let (eye, overhang) = (view.eye.y as f32, view.grain.overhang() as f32);
        // Ground that a lake hides is left out.
        let above = |eye: f32, lowest: f32| {
            move |top: u8| {
                let top = f32::from(top) + overhang;
                if top < lowest { f32::NEG_INFINITY } else { top + 0.01 - eye }
            }
        };
        for (index, column) in self.spans.as_chunks_mut::<{ ROWS + MIRROR_ROWS }>().0.iter_mut().enumerate() {
            let (tops, (direct, mirrored)) =
                (wedge_tops(land, view, side(index), side(index + 1)), column.split_at_mut(ROWS));
            fill(direct, 0, tops.map(above(eye, if eye >= water { water } else { 0.0 })), bin_length);
            fill(mirrored, ROWS - MIRROR_ROWS, tops.map(above(2.0 * water - eye, water)), bin_length);
        }
        self.view = Some(*view);
        Ok(())
    }

    fn wedge(&self, level: DVec2) -> usize {
        (((bearing(level) / self.widest + 1.0) * (BEARINGS / 2) as f64) as usize).min(BEARINGS - 1)
    }

    /// What a pixel of the surveyed view shows. `land` must be the land that was surveyed.
    #[must_use]
    pub fn cast(&self, land: &Heightfield, pixel: UVec2) -> Option<LandHit> {
        let view = self.view.as_ref().filter(|view| pixel.cmplt(view.lens.size).all())?;
        let ray = view.slice().ray(view.lens.direction(pixel))?;
        let local = view.heading.rotor().inverse() * ray.direction;
        let run = local.xz().length().max(1e-12);
        let row = (row(local.y as f32, run as f32) as usize).min(ROWS - 1);
        let [a, b, c, d] = self.spans[self.wedge(local.xz()) * (ROWS + MIRROR_ROWS) + row]
            .map(|bin| f64::from(bin) * view.distance / BINS as f64 / run);
        land.ground_or_water(&ray, view.distance, |limit| {
            let spans = [a..b.min(limit), c..d.min(limit)].into_iter().filter(|span| !span.is_empty());
            spans.into_iter().find_map(|span| land.walk(view.grain, &ray, span, view.heading.ana()))
        })
    }

    /// For each of `N` equal columns of the picture, a bit for each of 64 strips from the top, which is
    /// clear if the strip shows only sky and water.
    #[must_use]
    pub fn strips_with_ground<const N: usize>(&self, land: &Heightfield) -> [u64; N] {
        let Some(view) = &self.view else { return [0; N] };
        let (tan_half, (sin, cos)) = (view.lens.tan_half(), view.pitch.sin_cos());
        let above_water = (view.eye.y - f64::from(land.water())) * BINS as f64 / view.distance;
        // Along an edge of a column, for each strip's border: the wedge, the rise, and the level direction.
        let edge = |index: usize| -> [_; 65] {
            std::array::from_fn(|border| {
                let on_screen =
                    tan_half * DVec2::new(2.0 * index as f64 / N as f64 - 1.0, 1.0 - border as f64 / 32.0);
                let level = on_screen.with_y(cos - on_screen.y * sin);
                (self.wedge(level), sin + on_screen.y * cos, level.y, level.length())
            })
        };
        let mut right = edge(0);
        std::array::from_fn(|column| {
            let left = std::mem::replace(&mut right, edge(column + 1));
            let shows_ground = |strip: usize| {
                let [a, b, c, d] = [left[strip], right[strip], left[strip + 1], right[strip + 1]];
                if a.2.min(c.2) <= 0.0 {
                    // It reaches past straight up or straight down, where all bearings meet.
                    return true;
                }
                let (longest, middle) = (a.3.max(b.3).max(c.3.max(d.3)), 2 * column + 1 == N);
                let shortest = if middle { a.2.min(c.2) } else { a.3.min(b.3).min(c.3.min(d.3)) };
                let lowest = (row(c.1 as f32, if c.1 > 0.0 { longest } else { shortest } as f32) as usize)
                    .min(ROWS - 1);
                let to_water = if a.1 < 0.0 && above_water >= 0.0 {
                    above_water * longest / -a.1
                } else {
                    f64::INFINITY
                };
                let bins = (to_water + 1.01).min(BINS as f64) as u8;
                (a.0.min(c.0)..=b.0.max(d.0))
                    .any(|wedge| self.spans[wedge * (ROWS + MIRROR_ROWS) + lowest][0] < bins)
            };
            (0..64).fold(0, |bits, strip| bits | u64::from(shows_ground(strip)) << strip)
        })
    }
}

/// For each bin between two level directions, a height that no column which bears on it exceeds.
fn wedge_tops(land: &Heightfield, view: &LandView, left: DVec3, right: DVec3) -> [u8; BINS] {
    /// Lookups in each bin. With two, each covers little enough to use a tight ceiling.
    const SAMPLES: usize = 2 * BINS;
    let (middle, size, length) =
        (left.midpoint(right), land.size().as_dvec3(), view.distance / SAMPLES as f64);
    // A sample's half-extent along each axis: half its length, and half its width and its arc's bulge.
    let fixed = middle.abs() * length / 2.0 + view.grain.overhang() + 0.01;
    let growth = ((right - left).abs() / 2.0 + (1.0 - middle.length())) * length;

    // Positions have 16 bits of fraction, and stay wrapped.
    let fix = |v: DVec3| (v.rem_euclid(size) * 65536.0).as_uvec3();
    let (period, step) = (land.size() << 16_u32, fix(middle * length));
    let mut position = fix(DVec4::xzw(view.eye) - middle * length / 2.0) % period;
    let (mut tops, mut done) = ([land.highest(); SAMPLES], 0);
    while let Some((ceiling, reach)) =
        land.ceiling((fixed + growth * (done + 1) as f64).max_element()).filter(|_| done < SAMPLES)
    {
        let end = (((reach - fixed) / growth).min_element() as usize).clamp(done + 1, SAMPLES);
        for top in &mut tops[done..end] {
            position += step;
            position = position.min(position.wrapping_sub(period));
            *top = ceiling.wrapped(position >> 16_u32);
        }
        done = end;
    }
    std::array::from_fn(|bin| tops[2 * bin].max(tops[2 * bin + 1]))
}
