use four_math::glam::DVec3;
use voronoi4::{Section, SliceCell};

/// A ray passing from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing<Id> {
    /// How far along the ray.
    pub distance: f64,
    /// The membrane's unit normal, on the side that the ray comes from.
    pub normal: DVec3,
    /// The site of the cell that it leaves.
    pub from: Id,
    /// The site of the cell that it enters.
    pub to: Id,
}

/// The membranes that a ray crosses, in order, until it leaves the section.
///
/// A ray leaves a convex cell through the nearest of the faces that it heads toward.
#[derive(Clone, Debug)]
pub struct MembraneMarch<'a, Id> {
    cell: Option<SliceCell<'a, Id>>,
    origin: DVec3,
    direction: DVec3,
}

impl<'a, Id: Copy + PartialEq> MembraneMarch<'a, Id> {
    /// Starts at `origin`, in slice coordinates. A ray that starts outside the section, or has no
    /// direction, crosses nothing.
    #[must_use]
    pub fn new(section: &'a Section<Id>, origin: DVec3, direction: DVec3) -> Self {
        Self { cell: section.cell_at(origin), origin, direction: direction.normalize_or_zero() }
    }
}

impl<Id: Copy + PartialEq> Iterator for MembraneMarch<'_, Id> {
    type Item = Crossing<Id>;

    fn next(&mut self) -> Option<Crossing<Id>> {
        let cell = self.cell.take()?;
        let exits = cell.faces().filter_map(|face| {
            let (normal, offset) = face.plane();
            let closing = normal.dot(self.direction);
            // A ray that runs along a face, to within rounding, does not leave by it.
            (closing > 1e-13).then(|| ((offset - normal.dot(self.origin)) / closing, normal, face))
        });
        let (distance, normal, face) = exits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.cell = face.neighbour_cell();
        Some(Crossing {
            distance: distance.max(0.0),
            normal: -normal,
            from: cell.site(),
            to: face.neighbour()?,
        })
    }
}
