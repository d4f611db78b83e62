use std::array::from_fn;

use lattice4::{Side, Tile};

use super::Dice;
use crate::lists::Lists;
use crate::{CellGraph, Generator};

/// How many spanning trees of the hypercube a maze draws. Each is used in all 2ᴰ mirror images.
const TREES: usize = 512;

/// A spanning tree of a tile's children: for each child, the axis toward the root, or D or more at the root.
type Tree = [u8; 16];

/// A connected maze without end on the integer grid, in `D` dimensions from 2 to 4.
///
/// A [`Tile`] of scale 2 joins its 2ᴰ children: by a tree up to [`TREE_HEIGHT`](Self::TREE_HEIGHT), and
/// across every border between them above that, which makes loops. Each join is one opening, at a hashed
/// place on the border. An answer depends only on the seed and the cell, and asking changes nothing.
///
/// The maze fills a block that holds every cell within ±2⁶⁰. Beyond that all is wall.
///
/// ```
/// # use maze4::{Endless, Side};
/// let maze = Endless::<4>::new(7);
/// let cell = [1 << 40, 0, -5, 2];
/// let door = maze.doors(cell).next().unwrap();
/// assert!(maze.is_open(door.of(cell).unwrap(), door.opposite()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endless<const D: usize> {
    dice: Dice,
    trees: Vec<Tree>,
}

/// A child's place as one bit an axis.
#[inline]
fn corner<const D: usize>(child: Tile<D, 2>) -> usize {
    child.place().into_iter().rev().fold(0, |bits, place| bits << 1 | place as usize)
}

impl<const D: usize> Endless<D> {
    /// The greatest height at which a tile is a perfect maze: 4 in 2D, and 2 in 3D and 4D.
    pub const TREE_HEIGHT: u32 = 8 / D as u32;

    /// The maze of a seed. It holds 8 KiB, however much is asked of it.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        let dice = Dice::new(seed);
        let flips = |corner: u32| (0..D).map(move |axis| corner ^ 1 << axis);
        let hypercube = CellGraph((0..1 << D).map(flips).collect::<Lists>());
        let tree = |parents: Vec<u32>| -> Tree {
            from_fn(|at| parents.get(at).map_or(0, |parent| (parent ^ at as u32).trailing_zeros() as u8))
        };
        let attempts = (0..).map(|n| Generator::Wilson.carve(&hypercube, dice.draws(0, D + 1, [n])));
        Self { dice, trees: attempts.flatten().take(TREES).map(tree).collect() }
    }

    /// Whether one can pass through this side of a cell. The cell beyond gives the same answer.
    ///
    /// It takes one or two hashes wherever the cell is, so it needs no cache.
    #[must_use]
    #[inline]
    pub fn is_open(&self, cell: impl Into<[i64; D]>, side: Side) -> bool {
        let cell = cell.into();
        let Some(owner) = Tile::cell(cell).and_then(|tile| tile.border_owner(side)) else { return false };
        let ends = [corner(owner), corner(owner) ^ 1 << side.axis];
        (owner.height() == 0 || self.opening(owner, side) == cell)
            && self.tree_round(owner).is_none_or(|toward_root| ends.map(toward_root).contains(&side.axis))
    }

    /// A cell's open sides, in the order of [`Side::all`]. Every cell in range has at least one.
    pub fn doors(&self, cell: impl Into<[i64; D]>) -> impl Iterator<Item = Side> {
        let cell = cell.into();
        Side::all(D).filter(move |&side| self.is_open(cell, side))
    }

    /// The cell of a tile in which a join across one of its sides opens.
    #[inline]
    fn opening(&self, tile: Tile<D, 2>, side: Side) -> [i64; D] {
        let (mut draws, low, last) = (self.dice.border(tile, side), tile.low(), tile.side() - 1);
        from_fn(|axis| {
            let (anywhere, wall) = (draws.bits() as i64 & last, last * i64::from(side.positive));
            low[axis] + if axis == side.axis { wall } else { anywhere }
        })
    }

    /// The tree that joins a tile to its siblings, as each one's axis toward the root. `None` if they are
    /// all joined.
    #[inline]
    fn tree_round(&self, child: Tile<D, 2>) -> Option<impl Fn(usize) -> usize> {
        let parent = child.parent().filter(|parent| parent.height() <= Self::TREE_HEIGHT)?;
        let pick = self.dice.tile(parent).index(TREES << D);
        let (tree, mirror) = (&self.trees[pick >> D], pick % (1 << D));
        Some(move |corner: usize| usize::from(tree[corner ^ mirror]))
    }

    /// The axis of the first join on the way from one tile to a sibling.
    fn first_join(&self, from: Tile<D, 2>, to: Tile<D, 2>) -> usize {
        let (here, mut there) = (corner(from), corner(to));
        let Some(toward_root) = self.tree_round(from) else {
            return (here ^ there).trailing_zeros() as usize;
        };
        // The way leads down the tree if the goal hangs below here, and up it if not.
        while let axis = toward_root(there)
            && axis < D
        {
            there ^= 1 << axis;
            if there == here {
                return axis;
            }
        }
        toward_root(here)
    }

    /// The side to leave a cell by, on a way to another that stays within the lowest tile round both.
    /// `None` if they are the same.
    ///
    /// The way crosses from child to child of that tile, so the next opening is a nearer goal.
    pub(super) fn heading(&self, from: Tile<D, 2>, mut to: Tile<D, 2>) -> Option<Side> {
        loop {
            let (here, there) = from.ancestors().zip(to.ancestors()).take_while(|(a, b)| a != b).last()?;
            let axis = self.first_join(here, there);
            let side = Side { axis, positive: here.place()[axis] == 0 };
            to = Tile::cell(self.opening(here, side))?;
            if to == from {
                return Some(side);
            }
        }
    }
}
