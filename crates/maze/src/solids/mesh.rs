use std::collections::BTreeMap;

use lattice4::four_math::glam::DVec3;

use crate::lists::{Lists, NONE};

/// A closed surface. Each face lists its corners counter-clockwise from outside.
#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub points: Vec<DVec3>,
    pub faces: Lists,
}

/// The two ends of each side of a face.
fn sides(corners: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    (0..corners.len()).map(|side| (corners[side], *corners.get(side + 1).unwrap_or(&corners[0])))
}

/// A side whose other face has not come yet, in a chain of those that start at one point.
#[derive(Clone, Copy)]
struct Unmatched {
    end: u32,
    face: u32,
    /// Its place among the sides of all faces.
    slot: u32,
    next: u32,
}

impl Mesh {
    pub fn point(&self, index: u32) -> DVec3 {
        self.points[index as usize]
    }

    pub fn add_point(&mut self, point: DVec3) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    pub fn mapped(mut self, place: impl Fn(DVec3) -> DVec3) -> Self {
        self.points.iter_mut().for_each(|point| *point = place(*point));
        self
    }

    /// The face across each side of each face: the one that runs along that side the other way.
    ///
    /// One pass, in which only the rim of the faces so far is kept, so that it stays in the cache.
    pub fn neighbours(&self) -> Lists {
        let mut across = vec![0; self.faces.items.len()];
        let mut chains = vec![NONE; self.points.len()];
        let (mut rim, mut spare) = (Vec::<Unmatched>::new(), NONE);
        let mut slot = 0;
        for (face, corners) in self.faces.iter() {
            for (start, end) in sides(corners) {
                let (mut before, mut at) = (NONE, chains[end as usize]);
                while let Some(other) = rim.get(at as usize).filter(|other| other.end != start) {
                    (before, at) = (at, other.next);
                }
                if let Some(&twin) = rim.get(at as usize) {
                    (across[slot as usize], across[twin.slot as usize]) = (twin.face, face);
                    *rim.get_mut(before as usize).map_or(&mut chains[end as usize], |link| &mut link.next) =
                        twin.next;
                    (rim[at as usize].next, spare) = (spare, at);
                } else {
                    let side = Unmatched { end, face, slot, next: chains[start as usize] };
                    if let Some(free) = rim.get_mut(spare as usize) {
                        (chains[start as usize], spare, *free) = (spare, free.next, side);
                    } else {
                        chains[start as usize] = rim.len() as u32;
                        rim.push(side);
                    }
                }
                slot += 1;
            }
        }
        Lists { starts: self.faces.starts.clone(), items: across }
    }

    /// Each face's pole: the point p with p · x = 1 for every x of the face.
    fn poles(&self) -> impl Iterator<Item = DVec3> {
        self.faces.iter().map(|(_, corners)| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.point(corners[corner]));
            let normal = (b - a).cross(c - a);
            normal / normal.dot(a)
        })
    }

    /// The polar dual, whose faces are flat. Face `i` lies round point `i`, from its lowest face on.
    pub fn dual(&self) -> Self {
        let across = self.neighbours();
        let mut lowest = vec![NONE; self.points.len()];
        for (face, corners) in self.faces.iter() {
            corners.iter().for_each(|&point| lowest[point as usize] = lowest[point as usize].min(face));
        }
        let mut faces = Lists::default();
        faces.items.reserve(across.items.len());
        for (point, &first) in (0..).zip(&lowest) {
            let mut face = first;
            // Counter-clockwise round a point, the next face is across the side that ends there.
            loop {
                faces.items.push(face);
                let corners = self.faces.get(face);
                let side = corners[1..].iter().position(|&end| end == point).unwrap_or(corners.len() - 1);
                face = across.get(face)[side];
                if face == first {
                    break;
                }
            }
            faces.starts.push(faces.items.len() as u32);
        }
        Self { points: self.poles().collect(), faces }
    }

    /// A rhombus across each edge of a regular solid, whose other diagonal is the edge of the dual.
    pub fn rhombi(&self) -> Self {
        let first = self.faces.get(0);
        let midradius_squared = self.point(first[0]).midpoint(self.point(first[1])).length_squared();
        let mut mesh = Self { points: self.points.clone(), ..Self::default() };
        let apexes: Vec<_> = self.poles().map(|pole| mesh.add_point(pole * midradius_squared)).collect();
        for ((face, corners), (_, others)) in self.faces.iter().zip(self.neighbours().iter()) {
            for ((start, end), &other) in sides(corners).zip(others).filter(|&(_, &other)| face < other) {
                mesh.faces.push([start, apexes[other as usize], end, apexes[face as usize]]);
            }
        }
        mesh
    }

    /// A kite at each corner of each face, between the middles of the face and of its sides.
    pub fn kites(&self) -> Self {
        let mut mesh = Self { points: self.points.clone(), ..Self::default() };
        let mut middles = BTreeMap::new();
        for (_, corners) in self.faces.iter() {
            let sum: DVec3 = corners.iter().map(|&corner| self.point(corner)).sum();
            let centre = mesh.add_point(sum / corners.len() as f64);
            let middle = |(a, b): (u32, u32)| {
                let point = self.point(a).midpoint(self.point(b));
                *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| mesh.add_point(point))
            };
            let ring: Vec<_> = sides(corners).map(middle).collect();
            for ((before, after), (_, corner)) in sides(&ring).zip(sides(corners)) {
                mesh.faces.push([centre, before, corner, after]);
            }
        }
        mesh
    }
}
