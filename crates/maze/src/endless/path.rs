use lattice4::{Side, Tile};

use super::tours::{self, SIDES, Tour};
use super::{Dice, border_index};
use crate::MazeError;

type Square = Tile<2, 5>;

/// One unbranching path that visits every cell of the plane.
///
/// A [`Tile`] of scale 5 is crossed by a tour of its 25 children, which fixes the sides by which each is
/// entered and left. An origin tile picks a tour that fits its middle child, and any other tile one that
/// fits its parent's. An answer depends only on the seed and the cell, and takes one step a height.
///
/// The path fills a square that holds every cell within ±2⁵⁹.
///
/// ```
/// let path = maze4::EndlessPath::new(7);
/// let here = path.visit([1 << 40, -3])?;
/// let next = path.visit(here.exit.of([1 << 40, -3]).unwrap())?;
/// assert_eq!((next.entry, next.position), (here.exit.opposite(), here.position + 1));
/// # Ok::<(), maze4::MazeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct EndlessPath {
    dice: Dice,
    /// How the path passes the origin tile of each height, and above height 0 that tile's tour.
    origins: Vec<(Visit, Option<&'static Tour>)>,
}

/// How an [`EndlessPath`] passes a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visit {
    /// The side toward the cell before.
    pub entry: Side,
    /// The side toward the cell after.
    pub exit: Side,
    /// How many steps after the origin the cell comes, or before it if negative.
    pub position: i128,
}

/// The 12 ways to enter by one side and leave by another.
fn passes() -> impl Iterator<Item = [Side; 2]> {
    SIDES.into_iter().flat_map(|entry| SIDES.map(|exit| [entry, exit])).filter(|[entry, exit]| entry != exit)
}

fn area(tile: Square) -> i128 {
    i128::from(tile.side()).pow(2)
}

impl Visit {
    /// How the path passes a child, given how it passes the parent and the parent's tour.
    fn within(self, tour: &Tour, child: Square) -> Self {
        let stop = tour[tours::number(child.place())];
        let [entry, exit] = stop.sides.map(|side| side.map(|side| SIDES[usize::from(side)]));
        Self {
            entry: entry.unwrap_or(self.entry),
            exit: exit.unwrap_or(self.exit),
            position: self.position + i128::from(stop.rank) * area(child),
        }
    }
}

impl EndlessPath {
    /// The path of a seed. It settles the origin tiles, from the origin cell up, and keeps nothing else.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        let mut path = Self { dice: Dice::new(seed), origins: Vec::new() };
        let mut middle: Option<(Square, Visit)> = None;
        for tile in Square::cell([0, 0]).into_iter().flat_map(Tile::ancestors) {
            let mut choices = Vec::new();
            for [entry, exit] in passes() {
                let visit = Visit { entry, exit, position: 0 };
                let Some((child, wanted)) = middle else {
                    choices.push((visit, None));
                    continue;
                };
                choices.extend(path.tours(tile, visit).iter().filter_map(|tour| {
                    let got = visit.within(tour, child);
                    let fits = (got.entry, got.exit) == (wanted.entry, wanted.exit);
                    fits.then_some((Visit { position: wanted.position - got.position, ..visit }, Some(tour)))
                }));
            }
            let choice = choices[path.dice.tile(tile).index(choices.len())];
            middle = Some((tile, choice.0));
            path.origins.push(choice);
        }
        path
    }

    /// How the path passes a cell.
    ///
    /// # Errors
    /// If the cell is out of range.
    pub fn visit(&self, cell: impl Into<[i64; 2]>) -> Result<Visit, MazeError> {
        Square::cell(cell.into()).and_then(|cell| self.pass(cell)).ok_or(MazeError::OutOfRange)
    }

    /// How the path passes a tile; the position is that of its first cell.
    fn pass(&self, tile: Square) -> Option<Visit> {
        if tile.is_origin() {
            return Some(self.origins[tile.height() as usize].0);
        }
        let parent = tile.parent()?;
        let visit = self.pass(parent)?;
        let tour = if parent.is_origin() {
            self.origins[parent.height() as usize].1?
        } else {
            let tours = self.tours(parent, visit);
            &tours[self.dice.tile(parent).index(tours.len())]
        };
        Some(visit.within(tour, tile))
    }

    /// The tours that fit the sides by which a tile is entered and left.
    fn tours(&self, tile: Square, visit: Visit) -> &'static [Tour] {
        tours::between(self.gate(tile, visit.entry), self.gate(tile, visit.exit))
    }

    /// The child through which the path would cross a side. The tile beyond picks the child that faces it.
    ///
    /// It is the middle one or one at an end. Colour the corners of all tiles as a chessboard: borders
    /// across x use only their black end, and those across y their white one. So no two sides of a tile
    /// ever pick the same child.
    fn gate(&self, tile: Square, side: Side) -> usize {
        let [x, y] = border_index(tile, side);
        let end = 4 * ((x + y + side.axis as i64) & 1);
        let along = if self.dice.border(tile, side).below(2) == 0 { 2 } else { end };
        let across = 4 * i64::from(side.positive);
        tours::number(if side.axis == 0 { [across, along] } else { [along, across] })
    }
}
