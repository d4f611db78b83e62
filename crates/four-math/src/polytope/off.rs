//! The 4OFF format of Stella4D and Miratope.

use std::io::{self, Write};

use glam::DVec4;

use super::{Polytope, PolytopeError};

/// Why a 4OFF file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct OffError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// The shortest line that can hold a vertex, a face or a cell, with its end.
const LEAST_BYTES: usize = 6;

const GEOMVIEW: &str = "Geomview's 4OFF; this needs Stella4D's or Miratope's, with cells";

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || c == ';')
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty())
}

fn parse<T: std::str::FromStr>(word: &str, kind: &str) -> Result<T, String> {
    let advice =
        if word.contains(',') { ": part numbers with spaces, and write decimals with a point" } else { "" };
    word.parse().map_err(|_| format!("{:?} is not {kind}{advice}", word.chars().take(40).collect::<String>()))
}

fn vertex(line: &str) -> Result<DVec4, String> {
    match words(line).map(|word| parse(word, "a number")).collect::<Result<Vec<f64>, _>>()?[..] {
        [x, y, z, w] => Ok(DVec4::new(x, y, z, w)),
        ref other => {
            Err(format!("a vertex has 4 coordinates, and this has {}; are the counts right?", other.len()))
        }
    }
}

/// A count and that many numbers. What follows is a colour.
fn list(line: &str) -> Result<Vec<usize>, String> {
    let mut numbers = words(line).map(|word| parse::<usize>(word, "a whole number"));
    let count = numbers.next().unwrap_or(Ok(0))?;
    let list = numbers.take(count).collect::<Result<Vec<_>, _>>()?;
    if list.len() == count {
        Ok(list)
    } else {
        Err(format!("it promises {count} numbers, and has {}", list.len()))
    }
}

fn counts(line: &str, bytes: usize) -> Result<[usize; 3], String> {
    match words(line).collect::<Vec<_>>()[..] {
        [vertices, faces, _, cells] => {
            let counts = [parse(vertices, "a count")?, parse(faces, "a count")?, parse(cells, "a count")?];
            if counts.into_iter().fold(0, usize::saturating_add) > bytes / LEAST_BYTES {
                return Err(format!(
                    "a file of {bytes} bytes cannot hold that many vertices, faces and cells"
                ));
            }
            Ok(counts)
        }
        [_, _, _] => Err(format!("three counts and no cells is {GEOMVIEW}, and its four counts on one line")),
        _ => Err("expected four counts: vertices, faces, edges and cells".into()),
    }
}

impl Polytope {
    /// Reads a 4OFF file: `4OFF`; the counts of vertices, faces, edges and cells; and then a line for each
    /// vertex, face and cell. Comments start with `#`. Colours and the count of edges are ignored.
    ///
    /// ```
    /// # use four_math::{Polytope, Regular};
    /// let (shape, mut file) = (Polytope::regular(Regular::Cell5), Vec::new());
    /// shape.write_off(&mut file)?;
    /// assert_eq!(Polytope::from_off(std::str::from_utf8(&file)?)?, shape);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not that, or the mesh is not closed.
    pub fn from_off(text: &str) -> Result<Self, OffError> {
        let numbered =
            || text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).zip(1..);
        let uncommented =
            numbered().map(|(line, number)| (line.split('#').next().unwrap_or_default().trim(), number));
        let mut lines = uncommented.filter(|(line, _)| words(line).next().is_some());
        let mut next = |what: &str| {
            lines.next().ok_or_else(|| OffError {
                line: numbered().count().max(1),
                cause: format!("the file ends before {what}"),
            })
        };
        let at = |line: usize| move |cause: String| OffError { line, cause };

        let (header, line) = next("its header, 4OFF")?;
        let Some((_, rest)) =
            header.split_at_checked(4).filter(|(magic, _)| magic.eq_ignore_ascii_case("4OFF"))
        else {
            let kind = words(header).next().unwrap_or_default().to_ascii_uppercase();
            return Err(at(line)(match kind.strip_suffix("OFF").filter(|prefix| prefix.len() < 6) {
                Some(prefix) if prefix.contains('4') => format!("{kind} is a kind of {GEOMVIEW}"),
                Some(_) => "this OFF file is not 4D".into(),
                None => "expected 4OFF; a title must start with #".into(),
            }));
        };
        let (rest, line) = if words(rest).next().is_none() { next("its counts")? } else { (rest, line) };
        let [vertex_count, face_count, cell_count] = counts(rest, text.len()).map_err(at(line))?;

        let mut places = Vec::new();
        let mut record = |what: &str| next(what).inspect(|&(_, line)| places.push(line));
        let vertices = (0..vertex_count)
            .map(|_| record("its last vertex").and_then(|(text, line)| vertex(text).map_err(at(line))));
        let vertices = vertices.collect::<Result<_, _>>()?;
        let mut lists = |count: usize, what: &str| -> Result<Vec<_>, _> {
            (0..count).map(|_| record(what).and_then(|(text, line)| list(text).map_err(at(line)))).collect()
        };
        let (faces, cells) = (lists(face_count, "its last face")?, lists(cell_count, "its last cell")?);
        if let Ok((_, line)) = next("") {
            return Err(at(line)("there is more here than the counts allow for".into()));
        }
        Self::new(vertices, faces, cells).map_err(|error| {
            let place = match error {
                PolytopeError::BadVertex(vertex) => places[vertex],
                PolytopeError::BadFace(face) | PolytopeError::OpenFace(face) => places[vertex_count + face],
                PolytopeError::BadCell(cell) | PolytopeError::OpenCell(cell) => {
                    places[vertex_count + face_count + cell]
                }
                _ => line,
            };
            at(place)(error.to_string())
        })
    }

    /// Writes a 4OFF file, with every digit that the coordinates need.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_off(&self, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        writeln!(out, "4OFF\n# Vertices, Faces, Edges, Cells")?;
        writeln!(
            out,
            "{} {} {} {}\n\n# Vertices",
            self.vertices.len(),
            self.faces.len(),
            self.edges.len(),
            self.cells.len()
        )?;
        self.vertices.iter().try_for_each(|v| writeln!(out, "{} {} {} {}", v.x, v.y, v.z, v.w))?;
        for (title, lists) in [("Faces", &self.faces), ("Cells", &self.cells)] {
            writeln!(out, "\n# {title}")?;
            for list in lists {
                write!(out, "{}", list.len())?;
                list.iter().try_for_each(|index| write!(out, " {index}"))?;
                writeln!(out)?;
            }
        }
        out.flush()
    }
}
