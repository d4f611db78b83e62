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
    /// Per bearing, one more than the highest row that has a span.
    skyline: Vec<usize>,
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
    let (start, last) = (bins.trailing_zeros(), BINS as u32 - bins.leading_zeros());
    let pairs = bins | bins >> 1;
    let end = start + ((pairs | pairs >> 2) >> start).trailing_ones();
    let next = end + bins.unbounded_shr(end).trailing_zeros().min(last - end);
    [start, end, next, last].map(|bin| bin as u8)
}

/// Fills rows from `lowest` up, for an eye that is `rises` below the bins' tops. Gives the skyline.
#[inline]
fn fill(rows: &mut [[u8; 4]], lowest: usize, rises: [f32; BINS], bin_length: f32) -> usize {
    let tops: [i32; BINS] = std::array::from_fn(|bin| {
        let run = (bin as i32 + i32::from(rises[bin] <= 0.0)) as f32 * bin_length;
        // The margin covers the shader's rounding. A bin with nothing in it rises to −∞, and so to row 0.
        (row(rises[bin], run) + 1.01) as i32
    });
    let mut reaching = [0u128; ROWS + 1];
    for (bin, top) in tops.into_iter().enumerate() {
        reaching[(top as usize).min(ROWS)] |= 1 << bin;
    }
    let (mut bins, mut entry, mut skyline) = (0, [0; 4], 0);
    for (index, slot) in rows.iter_mut().enumerate().rev() {
        if reaching[lowest + index + 1] != 0 {
            bins |= reaching[lowest + index + 1];
            (entry, skyline) = (spans(bins), skyline.max(index + 1));
        }
        *slot = entry;
    }
    skyline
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
        self.skyline.clear();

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
        for (index, column) in self.spans.chunks_exact_mut(ROWS + MIRROR_ROWS).enumerate() {
            let (tops, (direct, mirrored)) =
                (wedge_tops(land, view, side(index), side(index + 1)), column.split_at_mut(ROWS));
            self.skyline.push(fill(
                direct,
                0,
                tops.map(above(eye, if eye >= water { water } else { 0.0 })),
                bin_length,
            ));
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

    /// For each of `N` equal columns of the picture, the share of its height, from the top, that shows no ground.
    #[must_use]
    pub fn clear_sky<const N: usize>(&self) -> [f32; N] {
        const STRIPS: usize = 64;
        let Some(view) = &self.view else { return [0.0; N] };
        let (tan_half, (sin, cos)) = (view.lens.tan_half(), view.pitch.sin_cos());
        std::array::from_fn(|column| {
            let sides = [column, column + 1].map(|edge| tan_half.x * (2.0 * edge as f64 / N as f64 - 1.0));
            let shows_ground = |strip: &usize| {
                let levels =
                    [*strip, strip + 1].map(|edge| tan_half.y * (1.0 - 2.0 * edge as f64 / STRIPS as f64));
                let (forwards, rise) = (levels.map(|y| cos - y * sin), sin + levels[1] * cos);
                if rise <= 0.0 || forwards[0].min(forwards[1]) <= 0.0 {
                    // The strip is below level, or straddles the zenith, where all bearings meet.
                    let run =
                        sides[0].abs().max(sides[1].abs()).hypot(forwards[0].abs().max(forwards[1].abs()));
                    return rise <= 0.0
                        || self.skyline.iter().any(|&top| top as f32 > row(rise as f32, run as f32));
                }
                let corners = [0, 1, 2, 3].map(|corner| DVec2::new(sides[corner % 2], forwards[corner / 2]));
                let (wedges, run) = (
                    corners.map(|corner| self.wedge(corner)),
                    corners.map(DVec2::length).into_iter().fold(0.0, f64::max),
                );
                let range =
                    wedges.into_iter().fold(BEARINGS, usize::min)..=wedges.into_iter().fold(0, usize::max);
                self.skyline[range].iter().any(|&top| top as f32 > row(rise as f32, run as f32))
            };
            (0..STRIPS).find(shows_ground).unwrap_or(STRIPS) as f32 / STRIPS as f32
        })
    }
}

/// For each bin between two level directions, a height that no column which bears on it exceeds.
fn wedge_tops(land: &Heightfield, view: &LandView, left: DVec3, right: DVec3) -> [u8; BINS] {
    let (middle, size, bin_length) =
        (left.midpoint(right), land.size().as_dvec3(), view.distance / BINS as f64);
    // A bin's half-extent along each axis: half its length, and half its width and its arc's bulge.
    let fixed = middle.abs() * bin_length / 2.0 + view.grain.overhang() + 0.01;
    let growth = ((right - left).abs() / 2.0 + (1.0 - middle.length())) * bin_length;

    // Positions have 16 bits of fraction, and stay wrapped.
    let fix = |v: DVec3| (v.rem_euclid(size) * 65536.0).as_uvec3();
    let (period, step) = (land.size() << 16_u32, fix(middle * bin_length));
    let mut position = fix(DVec4::xzw(view.eye) - middle * bin_length / 2.0) % period;
    let (mut tops, mut bin) = ([land.highest(); BINS], 0);
    while let Some((ceiling, reach)) =
        land.ceiling((fixed + growth * (bin + 1) as f64).max_element()).filter(|_| bin < BINS)
    {
        let end = (((reach - fixed) / growth).min_element() as usize).clamp(bin + 1, BINS);
        for top in &mut tops[bin..end] {
            position += step;
            position = position.min(position.wrapping_sub(period));
            *top = ceiling.wrapped(position >> 16_u32);
        }
        bin = end;
    }
    tops
}
