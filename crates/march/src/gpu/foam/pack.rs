//! Lays a section out in the table that the foam's shaders read.
//!
//! | record | texels |
//! |---|---|
//! | cell | the caller's data; then per exit, (normal / offset, link to the next cell) |
//! | tube | (one end, length); (unit axis, 0); both ends again, in [`brief`] |
//! | wall triangle | (normal, offset); (gradient of the inset, inset at the eye); the cell's data; three corners |
//!
//! A link is a cell's first texel above [`COUNT_BITS`] bits that count its exits; 0 ends the march.
//! All rays start at the eye, so a cell's exits are just the faces that have the eye on their inner
//! side. A ray reaches an exit at 1 / (direction · normal / offset).

use four_math::glam::DVec3;
use voronoi4::{Face, Section, SliceCell};

use super::CellLook;
use crate::gpu::DrawError;
use crate::gpu::table::{Texel, texel};

pub(super) const COUNT_BITS: u32 = 10;
pub(super) const TUBE_TEXELS: u32 = 3;
pub(super) const WALL_TEXELS: u32 = 6;

/// Where each kind of record starts, and how many there are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Contents {
    pub first_link: u32,
    pub tubes: (u32, u32),
    pub walls: (u32, u32),
}

#[derive(Debug, Default)]
pub(super) struct Packer {
    looks: Vec<CellLook>,
    links: Vec<u32>,
}

/// Both ends of a tube in one texel, because shading reads it for every pixel: 16 bits a coordinate, and
/// their unit. The error is a fiftieth of a pixel.
fn brief(a: DVec3, b: DVec3) -> Texel {
    let unit = a.abs().max(b.abs()).max_element() / f64::from(i16::MAX);
    let [a, b] = [a, b].map(|end| (end / unit + 32768.5).as_ivec3() - 32768);
    ((a << 16_i32) | (b & 0xffff)).as_uvec3().extend((unit as f32).to_bits()).into()
}

impl Packer {
    pub fn pack<Id: Copy + PartialEq>(
        &mut self,
        section: &Section<Id>,
        look: impl FnMut(SliceCell<Id>) -> CellLook,
        wall: impl FnMut(SliceCell<Id>, Face<Id>) -> Option<[f32; 4]>,
        texels: &mut Vec<Texel>,
    ) -> Result<Contents, DrawError> {
        self.looks.clear();
        self.looks.extend(section.cells().map(look));
        texels.clear();
        // Where link 0 leads: data of zeros, and no exits.
        texels.push([0; 4]);
        let first_link = self.cells(section, texels)?;

        let first_tube = texels.len() as u32;
        for [a, b] in section.edges().map(|edge| edge.ends) {
            let (axis, length) = (b - a).normalize_and_length();
            texels.extend([texel(a, (length as f32).to_bits()), texel(axis, 0), brief(a, b)]);
        }
        let first_wall = texels.len() as u32;
        self.walls(section, wall, texels);
        Ok(Contents {
            first_link,
            tubes: (first_tube, (first_wall - first_tube) / TUBE_TEXELS),
            walls: (first_wall, (texels.len() as u32 - first_wall) / WALL_TEXELS),
        })
    }

    fn cells<Id: Copy + PartialEq>(
        &mut self,
        section: &Section<Id>,
        texels: &mut Vec<Texel>,
    ) -> Result<u32, DrawError> {
        let Some(first) = section.cell_at(DVec3::ZERO) else { return Ok(0) };
        // An eye exactly on a wall or an edge would leave no side to choose; move it a hair inside.
        let eye = first.middle() * 1e-9;
        self.links.clear();
        for (cell, look) in section.cells().zip(&self.looks) {
            let start = texels.len();
            texels.push(look.data.map(f32::to_bits));
            for face in cell.faces() {
                let (normal, offset) = face.plane();
                let offset = offset - normal.dot(eye);
                if offset > 0.0 {
                    let next = face.neighbour_cell().map_or(u32::MAX, |next| next.index() as u32);
                    texels.push(texel(normal / offset, next));
                }
            }
            let exits = texels.len() - start - 1;
            if exits >> COUNT_BITS != 0 || start >> (32 - COUNT_BITS) != 0 {
                return Err(DrawError::TooMuchGeometry);
            }
            self.links.push((start << COUNT_BITS | exits) as u32);
        }
        for link in &self.links {
            let (start, exits) = ((link >> COUNT_BITS) as usize, (link % (1 << COUNT_BITS)) as usize);
            for exit in &mut texels[start + 1..=start + exits] {
                exit[3] = self.links.get(exit[3] as usize).copied().unwrap_or(0);
            }
        }
        Ok(self.links[first.index()])
    }

    /// Fans out the faces that are turned to the eye, of solid cells and of those that `wall` picks.
    fn walls<Id: Copy + PartialEq>(
        &self,
        section: &Section<Id>,
        mut wall: impl FnMut(SliceCell<Id>, Face<Id>) -> Option<[f32; 4]>,
        texels: &mut Vec<Texel>,
    ) {
        for (cell, look) in section.cells().zip(&self.looks) {
            for face in cell.faces() {
                let Some(data) = look.solid.then_some(look.data).or_else(|| wall(cell, face)) else {
                    continue;
                };
                if face.neighbour().is_none() || face.plane().1 >= 0.0 {
                    continue;
                }
                let ((normal, offset), middle) = (face.plane(), face.middle());
                for (a, b) in face.corners().zip(face.corners().cycle().skip(1)) {
                    let inward = normal.cross(b - a);
                    let gradient = inward / inward.dot(middle - a).max(f64::MIN_POSITIVE);
                    texels.extend([
                        texel(normal, (offset as f32).to_bits()),
                        texel(gradient, (-gradient.dot(a) as f32).to_bits()),
                    ]);
                    texels.extend([data.map(f32::to_bits), texel(a, 0), texel(b, 0), texel(middle, 0)]);
                }
            }
        }
    }
}
