//! One site's whole 4D cell.

use std::collections::HashSet;

use four_math::glam::DVec4;
use four_math::{Polytope, PolytopeError, Slice, Solid};

use crate::{Error, Sites};

const FIRST_TRIED: usize = 48;

/// A site's Voronoi cell in 4D.
#[derive(Clone, Debug, PartialEq)]
pub struct WholeCell<Id> {
    /// Where the site lies.
    pub position: DVec4,
    /// Its shape, with the site at the origin, so that a cell far out keeps all its digits.
    pub polytope: Polytope,
    /// Per cell of the polytope, the site beyond it, or `None` where the box cuts it off.
    pub neighbours: Vec<Option<Id>>,
}

impl<Id> WholeCell<Id> {
    /// Its cross-section by a slice of the world, in slice coordinates.
    ///
    /// # Errors
    /// If the slice is not finite.
    pub fn section(&self, slice: &Slice) -> Result<Solid, PolytopeError> {
        self.polytope.section(&slice.shifted(-self.position))
    }
}

/// `normal · x ≤ offset` for x from the site, with a unit normal.
struct Wall<Id> {
    normal: DVec4,
    offset: f64,
    beyond: Option<Id>,
}

/// A point well inside the walls. The site itself may be a hair from one, so this moves to the middle of
/// the chord across the nearest wall, a few times.
fn deep_point<Id>(walls: &[Wall<Id>]) -> DVec4 {
    (0..12).fold(DVec4::ZERO, |point, _| {
        let room = |wall: &Wall<Id>| wall.offset - wall.normal.dot(point);
        let Some(nearest) = walls.iter().min_by(|a, b| room(a).total_cmp(&room(b))) else { return point };
        let behind = walls.iter().filter(|wall| wall.normal.dot(nearest.normal) < 0.0);
        let back =
            behind.map(|wall| room(wall) / -wall.normal.dot(nearest.normal)).fold(f64::INFINITY, f64::min);
        point - nearest.normal * (back - room(nearest)) / 2.0
    })
}

pub(crate) fn whole_cell<S: Sites + ?Sized>(
    sites: &S,
    site: S::Id,
    half: f64,
) -> Result<WholeCell<S::Id>, Error> {
    let own = sites.position(site).ok_or(Error::NoSuchSite)?;
    if !(1e-50..=1e50).contains(&half) {
        return Err(Error::BadRegion);
    }
    let mut walls: Vec<_> = DVec4::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .map(|normal| Wall { normal, offset: half, beyond: None })
        .collect();
    let mut known = HashSet::from([site]);
    let mut add = |walls: &mut Vec<Wall<S::Id>>, other: S::Id| {
        let step = sites.position(other).filter(|_| known.insert(other)).map(|position| position - own);
        walls.extend(step.map(|step| Wall {
            normal: (step / step.abs().max_element()).normalize(),
            offset: step.length() / 2.0,
            beyond: Some(other),
        }));
    };
    // The nearest few dozen first. Then any site that is nearer to a vertex than this one is, until none is.
    let mut radius = 1e-16 * own.length().max(1e-30).min(half);
    let mut near = Vec::new();
    while near.len() < FIRST_TRIED && radius < 4.0 * half {
        radius *= 1.3;
        near.clear();
        sites.within(own, radius, &mut |other| {
            near.extend(sites.position(other).map(|at| (at.distance(own), other)));
        });
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().take(FIRST_TRIED).for_each(|(_, other)| add(&mut walls, other));
    loop {
        let (centre, count) = (deep_point(&walls), walls.len());
        let poles: Vec<_> =
            walls.iter().map(|wall| wall.normal / (wall.offset - wall.normal.dot(centre))).collect();
        let too_thin = |error| match error {
            PolytopeError::Flat | PolytopeError::Unbounded | PolytopeError::BadVertex(_) => {
                Error::ThinCell(own)
            }
            error => Error::Polytope(error),
        };
        let (polytope, sources) = Polytope::from_poles(&poles).map_err(too_thin)?;
        for vertex in polytope.vertices().iter().map(|&vertex| centre + vertex) {
            let nearest = sites.nearest(own + vertex).ok_or(Error::SliceOutOfRange)?;
            if nearest.distance < vertex.length() * (1.0 - 1e-9) {
                add(&mut walls, nearest.site);
            }
        }
        if walls.len() == count {
            let polytope = polytope.mapped(|vertex| centre + vertex).map_err(Error::Polytope)?;
            return Ok(WholeCell {
                position: own,
                polytope,
                neighbours: sources.into_iter().map(|wall| walls[wall].beyond).collect(),
            });
        }
    }
}
