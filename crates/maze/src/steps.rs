use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{CellGraph, MazeError};

/// A path stored as its first cell and the side crossed at each step.
///
/// Its text is `v1:START:STEPS`, the same on every platform. A side below 36 is one digit of `0-9a-z`, and
/// a higher one is a decimal number in brackets. Reading takes capitals too, and any side in brackets.
///
/// ```
/// # use maze4::{CellGraph, Steps};
/// let ring = CellGraph::new([[1, 3], [2, 0], [3, 1], [0, 2]])?;
/// assert_eq!(Steps::new(&ring, &[2, 3, 0, 3])?.to_string(), "v1:2:001");
/// assert_eq!("v1:2:001".parse::<Steps>()?.cells(&ring)?, [2, 3, 0, 3]);
/// let steps: Steps = "v1:7:0Z(40)".parse()?;
/// assert_eq!((steps.start(), steps.sides()), (7, &[0, 35, 40][..]));
/// # Ok::<(), maze4::MazeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Steps {
    start: u32,
    sides: Vec<u16>,
}

const RADIX: u32 = 36;

impl Steps {
    /// The version of the text, and of the order of cells and sides in solids, regions and polytopes.
    pub const VERSION: u32 = 1;
    /// The most steps in a path.
    pub const MOST_STEPS: usize = 1 << 25;

    /// Stores the path through these cells.
    ///
    /// # Errors
    /// If there is no cell, too many, or one that is not a neighbour of the one before.
    pub fn new(graph: &CellGraph, cells: &[u32]) -> Result<Self, MazeError> {
        let start = existing(graph, *cells.first().ok_or(MazeError::Empty)?)?;
        MazeError::check_count(cells.len() - 1, "steps", Self::MOST_STEPS)?;
        let sides = cells.windows(2).enumerate().map(|(step, pair)| {
            let side = graph.neighbours(pair[0]).iter().position(|&cell| cell == pair[1]);
            side.map(|side| side as u16).ok_or(MazeError::BadStep(step))
        });
        Ok(Self { start, sides: sides.collect::<Result<_, _>>()? })
    }

    /// The first cell.
    #[must_use]
    pub fn start(&self) -> u32 {
        self.start
    }

    /// For each step, the place of the next cell among the neighbours of the last.
    #[must_use]
    pub fn sides(&self) -> &[u16] {
        &self.sides
    }

    /// The cells of the path.
    ///
    /// # Errors
    /// If the graph lacks the first cell or a side.
    pub fn cells(&self, graph: &CellGraph) -> Result<Vec<u32>, MazeError> {
        let mut cells = vec![existing(graph, self.start)?];
        for (step, &side) in self.sides.iter().enumerate() {
            cells
                .push(*graph.neighbours(cells[step]).get(usize::from(side)).ok_or(MazeError::BadStep(step))?);
        }
        Ok(cells)
    }
}

fn existing(graph: &CellGraph, cell: u32) -> Result<u32, MazeError> {
    if cell < graph.cell_count() { Ok(cell) } else { Err(MazeError::NoSuchCell(cell)) }
}

impl fmt::Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "v{}:{}:", Self::VERSION, self.start)?;
        self.sides.iter().try_for_each(|&side| match side.into() {
            digit @ ..RADIX => out.write_char(char::from_digit(digit, RADIX).ok_or(fmt::Error)?),
            _ => write!(out, "({side})"),
        })
    }
}

/// Takes a decimal number, between two marks, off the front of `rest`.
fn take_number<T: FromStr>(rest: &mut &str, open: &str, close: char) -> Option<T> {
    let (digits, after) = rest.strip_prefix(open)?.split_once(close)?;
    let number = digits.parse().ok()?;
    *rest = after;
    Some(number)
}

impl FromStr for Steps {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let bad = |rest: &str| MazeError::BadText(text.len() - rest.len());
        let mut rest = text;
        let version = take_number(&mut rest, "v", ':').ok_or(bad(rest))?;
        if version != Self::VERSION {
            return Err(MazeError::UnknownVersion(version));
        }
        let start = take_number(&mut rest, "", ':').ok_or(bad(rest))?;
        let mut sides = Vec::new();
        while let Some(first) = rest.chars().next() {
            let digit = first.to_digit(RADIX).map(|digit| digit as u16).inspect(|_| rest = &rest[1..]);
            sides.push(digit.or_else(|| take_number(&mut rest, "(", ')')).ok_or(bad(rest))?);
            MazeError::check_count(sides.len(), "steps", Self::MOST_STEPS)?;
        }
        Ok(Self { start, sides })
    }
}
