use std::io::{self, Write};

use glam::DVec3;

/// The normal of a polygon whose corners run counter-clockwise, as long as its area.
#[must_use]
#[inline]
pub fn area_vector(mut corners: impl Iterator<Item = DVec3>) -> DVec3 {
    let first = corners.next().unwrap_or_default();
    let (mut sum, mut last) = (DVec3::ZERO, corners.next().unwrap_or_default() - first);
    for corner in corners {
        sum += last.cross(corner - first);
        last = corner - first;
    }
    sum / 2.0
}

/// A closed 3D mesh of convex polygons, such as a polytope's cross-section.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solid {
    /// The vertices.
    pub vertices: Vec<DVec3>,
    /// Each face's vertices, counter-clockwise from outside.
    pub faces: Vec<Vec<usize>>,
}

impl Solid {
    fn corners<'a>(&'a self, face: &'a [usize]) -> impl Iterator<Item = DVec3> + Clone {
        face.iter().map(|&vertex| self.vertices.get(vertex).copied().unwrap_or(DVec3::NAN))
    }

    /// A face's outward normal, as long as its area.
    #[must_use]
    pub fn area_vector(&self, face: &[usize]) -> DVec3 {
        area_vector(self.corners(face))
    }

    /// The volume inside it.
    #[must_use]
    pub fn volume(&self) -> f64 {
        let apex = self.vertices.first().copied().unwrap_or_default();
        let cone = |face: &Vec<usize>| {
            self.area_vector(face).dot(self.corners(face).next().unwrap_or(apex) - apex) / 3.0
        };
        self.faces.iter().map(cone).fold(0.0, |sum, cone| sum + cone)
    }

    /// Writes solids as one Wavefront OBJ file, each as an object of its own, for Blender or a 3D printer.
    ///
    /// ```
    /// # use four_math::{Polytope, Regular, Slice, Solid};
    /// let mut obj = Vec::new();
    /// Solid::write_obj([Polytope::regular(Regular::Cell24).section(&Slice::at_w(0.0))?], &mut obj)?;
    /// assert!(obj.starts_with(b"o solid_0\nv "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_obj(
        solids: impl IntoIterator<Item: std::borrow::Borrow<Self>>,
        out: impl Write,
    ) -> io::Result<()> {
        use std::borrow::Borrow;
        let (mut out, mut first) = (io::BufWriter::new(out), 1usize);
        for (number, solid) in solids.into_iter().enumerate() {
            let solid = solid.borrow();
            writeln!(out, "o solid_{number}")?;
            solid.vertices.iter().try_for_each(|v| writeln!(out, "v {} {} {}", v.x, v.y, v.z))?;
            for face in &solid.faces {
                write!(out, "f")?;
                face.iter().try_for_each(|&vertex| write!(out, " {}", first.saturating_add(vertex)))?;
                writeln!(out)?;
            }
            first += solid.vertices.len();
        }
        out.flush()
    }
}
