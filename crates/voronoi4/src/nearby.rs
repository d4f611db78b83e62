//! Clearance in general position, straight from the few sites that are near enough to matter.
//!
//! Site k's *lead* at a point x of the slice is `normal · x − offset`: half of how much nearer it is
//! than the origin's own site, in squared distance. The site that leads most owns x. So a site matters
//! within a distance d only if its wall with the own site comes that near, and an edge is the stretch of
//! three sites' common line where no other leads more. Anything near a tie is left to the clipper.

use four_math::glam::{DVec3, DVec4};

/// The most sites for which trying every three is quicker than the clipper.
const MOST: usize = 40;
/// Leads that differ by less than this share of their size are a tie.
const TIE: f64 = 1e-9;

/// The answer needs the clipper.
pub(crate) struct Tie;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rival<Id> {
    pub site: Id,
    normal: DVec3,
    offset: f64,
    /// From the origin to its wall with the own site.
    gap_squared: f64,
}

/// The own site, and then the others by their gaps.
#[derive(Debug)]
pub(crate) struct Nearby<Id> {
    pub rivals: Vec<Rival<Id>>,
    /// The squared size of a step between sites.
    scale: f64,
}

impl<Id> Default for Nearby<Id> {
    fn default() -> Self {
        Self { rivals: Vec::new(), scale: 0.0 }
    }
}

impl<Id: Copy> Nearby<Id> {
    /// Takes sites in slice coordinates, among them all that own a point within `limit`.
    pub fn set(&mut self, sites: &[(Id, DVec4)], limit: f64) -> Result<(), Tie> {
        let nearest =
            |a: &&(Id, DVec4), b: &&(Id, DVec4)| a.1.length_squared().total_cmp(&b.1.length_squared());
        let &(_, own) = sites.iter().min_by(nearest).ok_or(Tie)?;
        self.scale = (own.length() + limit) * (own.length() + limit);
        self.rivals.clear();
        for &(site, position) in sites {
            let (normal, offset) = ((position - own).truncate(), (position - own).dot(position + own) / 2.0);
            if offset * offset
                <= limit * limit * normal.length_squared() + (TIE * self.scale) * (TIE * self.scale)
            {
                let gap_squared =
                    if position == own { -1.0 } else { offset * offset / normal.length_squared() };
                self.rivals.push(Rival { site, normal, offset, gap_squared });
            }
        }
        self.rivals.sort_by(|a, b| a.gap_squared.total_cmp(&b.gap_squared));
        let distinct = self
            .rivals
            .get(1..)
            .ok_or(Tie)?
            .iter()
            .all(|rival| rival.gap_squared >= 0.0 && rival.normal.length_squared() > 1e-8 * self.scale);
        if distinct && self.rivals.len() <= MOST { Ok(()) } else { Err(Tie) }
    }

    /// The nearest point of the edge between three rivals, if it is nearer than √`best`.
    #[inline]
    fn on_edge(&self, [a, b, c]: [usize; 3], best: f64) -> Result<Option<DVec3>, Tie> {
        let Rival { normal, offset, .. } = self.rivals[a];
        let (u, v) = (self.rivals[b].normal - normal, self.rivals[c].normal - normal);
        let (along, aside) =
            (u.cross(v), v * (self.rivals[b].offset - offset) - u * (self.rivals[c].offset - offset));
        let (length_squared, scale_squared) = (along.length_squared(), self.scale * self.scale);
        if aside.length_squared() > best * length_squared + TIE * TIE * scale_squared * self.scale {
            return Ok(None);
        }
        if length_squared < 1e-7 * scale_squared {
            return Err(Tie);
        }
        let (foot, mut span) = (aside.cross(along) / length_squared, (f64::NEG_INFINITY, f64::INFINITY));
        for (index, other) in
            self.rivals.iter().enumerate().take_while(|(_, other)| other.gap_squared <= best)
        {
            if index != a && index != b && index != c {
                let (slope, room) = (
                    (other.normal - normal).dot(along),
                    other.offset - offset - (other.normal - normal).dot(foot),
                );
                if room.abs() < TIE * self.scale {
                    return Err(Tie);
                }
                let bound = room / slope;
                span.0 = if slope.is_sign_negative() & (bound > span.0) { bound } else { span.0 };
                span.1 = if slope.is_sign_positive() & (bound < span.1) { bound } else { span.1 };
            }
        }
        let point = foot + along * span.0.max(0.0).min(span.1);
        Ok((span.0 <= span.1 && point.length_squared() <= best).then_some(point))
    }

    /// The nearest point of any edge within `limit`, and a rival that it bounds.
    pub fn edge(&self, limit: f64) -> Result<Option<(DVec3, Id)>, Tie> {
        let (mut best, mut found) = (limit * limit, None);
        for c in 2..self.rivals.len() {
            if self.rivals[c].gap_squared > best {
                break;
            }
            for (a, b) in (0..c).flat_map(|a| (a + 1..c).map(move |b| (a, b))) {
                if let Some(point) = self.on_edge([a, b, c], best)? {
                    (best, found) = (point.length_squared(), Some((point, self.rivals[a].site)));
                }
            }
        }
        Ok(found)
    }

    /// The nearest point of a rival's cell within `limit`.
    pub fn cell(&self, cell: usize, limit: f64) -> Result<Option<DVec3>, Tie> {
        if cell == 0 {
            return Ok(Some(DVec3::ZERO));
        }
        let (rival, mut best, mut found) = (self.rivals[cell], limit * limit, None);
        let count = self.rivals.partition_point(|other| other.gap_squared <= best);
        if cell >= count {
            return Ok(None);
        }
        let others = || (0..count).filter(|&other| other != cell);
        // The cell's wall toward another, as `normal · x ≤ offset`.
        let wall = |other: usize| {
            (self.rivals[other].normal - rival.normal, self.rivals[other].offset - rival.offset)
        };

        // It lies beyond every wall that has the origin outside, so no nearer than the farthest of them.
        let mut foot = DVec3::ZERO;
        for (normal, offset) in others().map(wall) {
            if normal.length_squared() < 1e-8 * self.scale && offset.abs() < 1e-4 * self.scale {
                return Err(Tie);
            }
            if offset < 0.0 && offset * offset > foot.length_squared() * normal.length_squared() {
                foot = normal * (offset / normal.length_squared());
            }
        }
        if foot.length_squared() > best {
            return Ok(None);
        }
        // The foot is on one wall. If it is inside the rest it is the answer; if not, the answer is on an edge.
        let rooms = || others().map(wall).map(|(normal, offset)| offset - normal.dot(foot));
        if rooms().filter(|room| room.abs() < TIE * self.scale).count() != 1 {
            return Err(Tie);
        }
        if rooms().all(|room| room > -TIE * self.scale) {
            return Ok(Some(foot));
        }
        for (b, c) in others().filter(|&b| wall(b).1 < 0.0).flat_map(|b| others().map(move |c| (b, c))) {
            if (c > b || wall(c).1 >= 0.0)
                && let Some(point) = self.on_edge([cell, b, c], best)?
            {
                (best, found) = (point.length_squared(), Some(point));
            }
        }
        Ok(found)
    }
}
