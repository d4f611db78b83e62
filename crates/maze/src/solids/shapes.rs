//! The 18 solids. The order of their faces and corners is part of the format of a stored path.

use std::collections::BTreeMap;
use std::f64::consts::{SQRT_2, TAU};

use lattice4::four_math::glam::{DVec3, IVec3};

use super::SolidKind;
use super::mesh::Mesh;

/// A solid's surface, cut into its cells.
pub(super) fn cells(kind: SolidKind, n: u32) -> Mesh {
    let cube = || cubes(IVec3::ONE, |_| true);
    let globe = || icosahedron().cut(n).mapped(DVec3::normalize);
    let coarse = match kind {
        SolidKind::Sphere => return globe().dual(),
        SolidKind::Heart => return globe().mapped(heart),
        SolidKind::Torus => return torus(n),
        SolidKind::Star => {
            return star().cut_in_rows(n, |face| if face < 10 { n } else { star_wall_height(n) });
        }
        SolidKind::Cube => cube(),
        SolidKind::Tetrahedron => tetrahedron(),
        SolidKind::Octahedron => bipyramid(4, 1.0),
        SolidKind::Icosahedron => icosahedron(),
        SolidKind::Prism => prism(),
        SolidKind::Trapezohedron => trapezohedron(),
        SolidKind::Dodecahedron => icosahedron().dual().kites(),
        SolidKind::RhombicDodecahedron => cube().rhombi(),
        SolidKind::Bipyramid => bipyramid(8, 1.2),
        SolidKind::Icositetrahedron => cube().kites().mapped(deltoidal),
        SolidKind::Triacontahedron => icosahedron().rhombi(),
        SolidKind::Box => cubes(IVec3::new(3, 2, 1), |_| true),
        SolidKind::Cross => cubes(IVec3::splat(3), |cube| (cube - 1).length_squared() <= 1),
        SolidKind::Ring => cubes(IVec3::new(3, 3, 1), |cube| cube != IVec3::new(1, 1, 0)),
    };
    coarse.cut(n)
}

/// 0.6n, rounded.
pub(super) fn star_wall_height(n: u32) -> u32 {
    (6 * n + 5) / 10
}

/// Point `k` of `count` round the y axis, counter-clockwise from above.
fn around(k: u32, count: u32, radius: f64, y: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(TAU * f64::from(k) / f64::from(count));
    DVec3::new(radius * sin, y, radius * cos)
}

/// A ring of points that lie `zigzag` above and below y = 0 in turn, then the top and bottom points.
fn spindle(count: u32, zigzag: f64, height: f64) -> Vec<DVec3> {
    let ring = (0..count).map(|k| around(k, count, 1.0, if k % 2 == 0 { zigzag } else { -zigzag }));
    ring.chain([DVec3::Y * height, DVec3::Y * -height]).collect()
}

fn tetrahedron() -> Mesh {
    let base = (0..3).map(|k| around(k, 3, 8f64.sqrt(), -1.0));
    Mesh {
        points: base.chain([DVec3::Y * 3.0]).collect(),
        faces: [[0, 1, 3], [1, 2, 3], [2, 0, 3], [0, 2, 1]].into_iter().collect(),
    }
}

fn bipyramid(count: u32, height: f64) -> Mesh {
    let pair = |k| [[k, (k + 1) % count, count], [(k + 1) % count, k, count + 1]];
    Mesh { points: spindle(count, 0.0, height), faces: (0..count).flat_map(pair).collect() }
}

/// The four points of a ring of ten from each upper point on.
fn fifths() -> impl Iterator<Item = [u32; 4]> {
    (0..5).map(|k| [0, 1, 2, 3].map(|step| (2 * k + step) % 10))
}

fn icosahedron() -> Mesh {
    let faces = fifths().flat_map(|[a, b, c, d]| [[a, c, 10], [a, b, c], [b, d, c], [d, b, 11]]);
    Mesh { points: spindle(10, 0.5, 5f64.sqrt() / 2.0), faces: faces.collect() }
}

fn trapezohedron() -> Mesh {
    // A kite is flat when zigzag / height = (1 − cos 36°) / (1 + cos 36°) = 1 − 2 / √5.
    let (height, faces) = (1.15, fifths().flat_map(|[a, b, c, d]| [[10, a, b, c], [11, d, c, b]]));
    Mesh { points: spindle(10, height * (1.0 - 2.0 / 5f64.sqrt()), height), faces: faces.collect() }
}

fn prism() -> Mesh {
    let edge = 3f64.sqrt();
    let points = (0..9).map(|k| around(k % 3, 3, 1.0, edge * (f64::from(k / 3) - 1.0))).collect();
    let walls = (0..6).map(|k| (k, k / 3 * 3 + (k + 1) % 3)).map(|(a, b)| vec![a, b, b + 3, a + 3]);
    Mesh { points, faces: [vec![6, 7, 8], vec![0, 2, 1]].into_iter().chain(walls).collect() }
}

/// Moves the points of a unit cube's kites to the poles of the rhombicuboctahedron's faces.
fn deltoidal(point: DVec3) -> DVec3 {
    let is_corner = point.abs().min_element() > 0.25;
    if is_corner { point * 2.0 * (1.0 + SQRT_2) / (3.0 + SQRT_2) } else { point.normalize() }
}

/// The skin of the unit cubes in a block that `keep` picks.
fn cubes(size: IVec3, keep: impl Fn(IVec3) -> bool) -> Mesh {
    let is_filled = |cube: IVec3| cube.cmpge(IVec3::ZERO).all() && cube.cmplt(size).all() && keep(cube);
    let block = (0..size.element_product()).map(|n| n / IVec3::new(1, size.x, size.x * size.y) % size);
    let (mut mesh, mut numbers) = (Mesh::default(), BTreeMap::new());
    for cube in block.filter(|&cube| is_filled(cube)) {
        for axis in 0..3 {
            let [out, u, v] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
            for (beyond, low, u, v) in [(cube - out, cube, v, u), (cube + out, cube + out, u, v)] {
                if !is_filled(beyond) {
                    let corners = [low, low + u, low + u + v, low + v].map(|corner| {
                        let point = corner.as_dvec3() - size.as_dvec3() / 2.0;
                        *numbers.entry(corner.to_array()).or_insert_with(|| mesh.add_point(point))
                    });
                    mesh.faces.push(corners);
                }
            }
        }
    }
    mesh
}

fn torus(n: u32) -> Mesh {
    let grid = || (0..3 * n).flat_map(|i| (0..n).map(move |j| (i, j)));
    let tube: Vec<_> = (0..n).map(|j| around(j, n, 0.4, 0.0)).collect();
    let spokes = (0..3 * n).map(|i| around(i, 3 * n, 1.0, 0.0));
    let points = spokes.flat_map(|spoke| tube.iter().map(move |p| spoke * (1.0 + p.z) + DVec3::Y * p.x));
    let next = |k: u32, count: u32| if k + 1 == count { 0 } else { k + 1 };
    let cell = |(i, j)| {
        let (near, far, up) = (i * n, next(i, 3 * n) * n, next(j, n));
        [near + j, far + j, far + up, near + up]
    };
    Mesh { points: points.collect(), faces: grid().map(cell).collect() }
}

/// Ten kites and then ten walls. It faces +z with a tip up.
fn star() -> Mesh {
    let outline = |y| (0..10).map(move |k| around(k, 10, if k % 2 == 0 { 1.0 } else { 0.48 }, y));
    let points = outline(0.2).chain(outline(-0.2)).chain([DVec3::Y * 0.2, DVec3::Y * -0.2]).collect();
    let kites = fifths().flat_map(|[_, a, tip, b]| [[20, a, tip, b], [21, b + 10, tip + 10, a + 10]]);
    let walls = (0..10).map(|k| (k, (k + 1) % 10)).map(|(a, b)| [a + 10, b + 10, b, a]);
    Mesh { points, faces: kites.chain(walls).collect() }.mapped(|p| DVec3::new(-p.x, p.z, p.y))
}

/// Flattens the unit sphere, more toward its tip, and lifts its two sides into lobes.
fn heart(point: DVec3) -> DVec3 {
    let aside = (point.x * point.x + 0.002).sqrt();
    let lift = 0.85 * aside * (1.35 - aside).sqrt();
    DVec3::new(point.x, 0.8 * point.y + lift - 0.17, point.z * (0.48 + 0.1 * point.y))
}
