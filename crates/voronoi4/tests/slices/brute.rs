//! A second way to a cell, which shares nothing with the crate's: each face is a big square in its own
//! plane, trimmed by every other site.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;

use four_math::Slice;
use four_math::glam::{DVec3, DVec4};
use voronoi4::Section;

pub struct BruteFace<Id> {
    pub neighbour: Option<Id>,
    pub corners: Vec<DVec3>,
    pub normal: DVec3,
    pub area: f64,
}

fn trim(polygon: &[DVec3], normal: DVec3, offset: f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (i, &a) in polygon.iter().enumerate() {
        let b = polygon[(i + 1) % polygon.len()];
        let (ha, hb) = (normal.dot(a) - offset, normal.dot(b) - offset);
        if ha <= 0.0 {
            kept.push(a);
        }
        if (ha <= 0.0) != (hb <= 0.0) {
            kept.push(a.lerp(b, ha / (ha - hb)));
        }
    }
    kept
}

/// The faces of one site's cell inside the cube of half-size `half`.
pub fn faces<Id: Copy + PartialEq>(
    sites: &[(Id, DVec4)],
    id: Id,
    slice: &Slice,
    half: f64,
) -> Vec<BruteFace<Id>> {
    let own = slice.to_local(sites.iter().find(|site| site.0 == id).unwrap().1);
    let mut others: Vec<_> = sites.iter().filter(|s| s.0 != id).map(|s| (s.0, slice.to_local(s.1))).collect();
    others.sort_by(|a, b| a.1.distance(own).total_cmp(&b.1.distance(own)));
    let walls = DVec3::AXES.into_iter().flat_map(|axis| [(None, axis, half), (None, -axis, half)]);
    let bisectors = others.iter().map(|&(other, p)| {
        let (normal, length) = (p - own).truncate().normalize_and_length();
        (Some(other), normal, (p.length_squared() - own.length_squared()) / (2.0 * length))
    });
    let planes: Vec<_> = walls.chain(bisectors).collect();
    let face = |(i, &(neighbour, normal, offset)): (usize, &(Option<Id>, DVec3, f64))| {
        let (u, v) = normal.any_orthonormal_pair();
        let mut corners = [u, v, -u, -v].map(|side| normal * offset + side * 4.0 * half).to_vec();
        for (_, &(_, n, d)) in planes.iter().enumerate().filter(|&(j, _)| j != i) {
            if corners.iter().any(|&corner| n.dot(corner) > d) {
                corners = trim(&corners, n, d);
                corners.first()?;
            }
        }
        let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        Some(BruteFace { neighbour, normal, area: fan.sum::<DVec3>().length() / 2.0, corners })
    };
    planes.iter().enumerate().filter_map(face).collect()
}

/// Checks every cell's neighbours, areas and volume.
pub fn check_cells<Id: Copy + Eq + Debug>(
    section: &Section<Id>,
    sites: &[(Id, DVec4)],
    slice: &Slice,
    half: f64,
) {
    for cell in section.cells() {
        let expected = faces(sites, cell.site(), slice, half);
        let volume: f64 =
            expected.iter().map(|face| face.area * face.normal.dot(face.corners[0]) / 3.0).sum();
        assert!((cell.volume() - volume).abs() < 1e-10 * half.powi(3), "{:?}", cell.site());
        assert_eq!(cell.faces().len(), expected.len(), "{:?}", cell.site());
        for face in cell.faces().filter(|face| face.neighbour().is_some()) {
            let twin = expected.iter().find(|twin| twin.neighbour == face.neighbour()).unwrap();
            assert!((face.area() - twin.area).abs() < 1e-9 * half * half);
        }
    }
}

/// Checks that the cells fill the cube, and that each face is the same from both sides.
pub fn check_tiling<Id: Copy + Eq + Hash + Debug>(section: &Section<Id>, half: f64) {
    check_tiling_within(section, half, 1e-9);
}

/// The same, where a face's two areas may differ by `slack` of the cube's scale.
pub fn check_tiling_within<Id: Copy + Eq + Hash + Debug>(section: &Section<Id>, half: f64, slack: f64) {
    let total: f64 = section.cells().map(|cell| cell.volume()).sum();
    assert!((total / (2.0 * half).powi(3) - 1.0).abs() < 1e-11, "the cells fill {total}");
    let mut areas = HashMap::new();
    for cell in section.cells() {
        for face in cell.faces() {
            let Some(other) = face.neighbour() else { continue };
            assert_eq!(face.neighbour_cell().map(|cell| cell.site()), Some(other));
            assert_eq!(areas.insert((cell.site(), other), (face.area(), face.plane().0)), None);
        }
    }
    for (&(a, b), &(area, normal)) in &areas {
        let (back_area, back_normal) = areas.get(&(b, a)).unwrap_or_else(|| panic!("{b:?} lacks {a:?}"));
        assert!((area - back_area).abs() < slack * half * half, "{a:?}, {b:?}: {area} and {back_area}");
        assert!(normal.abs_diff_eq(-*back_normal, 1e-9), "{a:?}, {b:?}: {normal} and {back_normal}");
    }
}

/// Checks that the edges are the sides of the faces, each once, apart from those in the cube's walls.
pub fn check_edges<Id: Copy + PartialEq>(section: &Section<Id>, half: f64) {
    let key = |a: DVec3, b: DVec3| (((a + b) / half + 0.123_456_789) * 1e7).round().as_i64vec3();
    let mut expected = HashMap::new();
    for face in section.cells().flat_map(|cell| cell.faces()) {
        for (a, b) in face.corners().zip(face.corners().cycle().skip(1)) {
            if a.midpoint(b).abs().max_element() < half * (1.0 - 1e-12) {
                expected.insert(key(a, b), 0);
            }
        }
    }
    for edge in section.edges() {
        *expected.get_mut(&key(edge.ends[0], edge.ends[1])).unwrap() += 1;
    }
    assert!(expected.values().all(|&count| count == 1), "{:?}", expected.values());
}
