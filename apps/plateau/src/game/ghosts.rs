//! The edges that lie just outside the slice: those that a turn will swing in.

use four_math::glam::DVec3;
use four_shell::egui::{Painter, Stroke};
use four_shell::theme::{ANA, KATA};
use four_shell::{Failure, Shell};
use voronoi4::Region;

use super::hud::Screening;
use crate::sim::{Probe, Snapshot, TUBE_RADIUS};

/// How far ana and kata they lie, in cells: where a quarter-second tap takes what is a cell ahead.
const OFFSET: f64 = 0.2;
/// How far they show.
const REACH: f64 = 1.9;
/// Each is drawn in this many pieces, so that it thins and fades along its length.
const PIECES: u32 = 5;

fn nearest([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))
}

pub(super) fn paint(
    painter: &Painter,
    shell: &Shell,
    world: &Snapshot,
    probe: &mut Probe,
) -> Result<(), Failure> {
    let rect = painter.clip_rect();
    let (screening, tan) = (Screening::new(rect, shell), shell.tan_half_height(rect));
    let region = Region::frustum((tan * f64::from(rect.aspect_ratio()), tan).into(), REACH, 0.0);
    // A ghost shows only as far as it stands clear of the tubes that are there already.
    let real: Vec<_> = probe.slice(&world.foam, &world.slice(), region)?.edges().collect();
    let clear = |point| {
        let gap = real
            .iter()
            .map(|edge| nearest(edge.ends, point).distance_squared(point))
            .fold(f64::INFINITY, f64::min)
            .sqrt();
        (gap / TUBE_RADIUS - 0.8).clamp(0.0, 1.0)
    };
    for (side, colour) in [(OFFSET, ANA), (-OFFSET, KATA)] {
        for edge in
            probe.slice(&world.foam, &world.slice().shifted(world.frame.ana() * side), region)?.edges()
        {
            let along = |piece: u32| edge.ends[0].lerp(edge.ends[1], f64::from(piece) / f64::from(PIECES));
            for piece in (0..PIECES).map(|piece| [along(piece), along(piece + 1)]) {
                let (middle, distance) = (piece[0].midpoint(piece[1]), piece[0].midpoint(piece[1]).length());
                let strength = if distance < REACH {
                    ((1.6 * (1.0 - distance / REACH)).min(0.75) * clear(middle)) as f32
                } else {
                    0.0
                };
                if let Some(line) = screening.line(piece).filter(|_| strength > 0.0) {
                    let width = (screening.scale * 0.004 / distance as f32).clamp(1.0, 4.0);
                    painter.line_segment(line, Stroke::new(width, colour.gamma_multiply(strength)));
                }
            }
        }
    }
    Ok(())
}
