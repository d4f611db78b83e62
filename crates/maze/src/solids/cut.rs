use std::collections::BTreeMap;

use super::mesh::Mesh;

/// A mesh being cut finer, and the points along each of the coarse edges that one face has used.
struct Cutter {
    fine: Mesh,
    edges: BTreeMap<[u32; 2], Vec<u32>>,
}

impl Cutter {
    /// The points from `a` to `b`, with new ones between them.
    fn line(&mut self, a: u32, b: u32, pieces: u32) -> Vec<u32> {
        let (start, first) = (self.fine.point(a), self.fine.points.len() as u32);
        let step = (self.fine.point(b) - start) / f64::from(pieces);
        self.fine.points.extend((1..pieces).map(|k| start + step * f64::from(k)));
        [a].into_iter().chain(first..first + pieces - 1).chain([b]).collect()
    }

    /// The points along a coarse edge, which its two faces share.
    fn edge(&mut self, a: u32, b: u32, pieces: u32) -> Vec<u32> {
        let ends = [a.min(b), a.max(b)];
        let mut points = self.edges.remove(&ends).unwrap_or_else(|| {
            let points = self.line(ends[0], ends[1], pieces);
            self.edges.insert(ends, points.clone());
            points
        });
        if a > b {
            points.reverse();
        }
        points
    }

    fn triangle(&mut self, [a, b, c]: [u32; 3], n: u32) {
        let (mut low, left, right) = (self.edge(a, b, n), self.edge(a, c, n), self.edge(b, c, n));
        for row in 1..=n as usize {
            let high =
                if left[row] == c { vec![c] } else { self.line(left[row], right[row], n - row as u32) };
            for (i, &above) in high.iter().enumerate() {
                self.fine.faces.push([low[i], low[i + 1], above]);
                if let Some(&next) = high.get(i + 1) {
                    self.fine.faces.push([low[i + 1], next, above]);
                }
            }
            low = high;
        }
    }

    fn quadrilateral(&mut self, [a, b, c, d]: [u32; 4], width: u32, height: u32) {
        let (mut low, left, right) =
            (self.edge(a, b, width), self.edge(a, d, height), self.edge(b, c, height));
        for (&left, &right) in left.iter().zip(&right).skip(1) {
            let high = if left == d { self.edge(d, c, width) } else { self.line(left, right, width) };
            for (low, high) in low.windows(2).zip(high.windows(2)) {
                self.fine.faces.push([low[0], low[1], high[1], high[0]]);
            }
            low = high;
        }
    }
}

impl Mesh {
    /// Cuts each triangle into n² triangles, and each quadrilateral into n × n.
    pub fn cut(&self, n: u32) -> Self {
        self.cut_in_rows(n, |_| n)
    }

    /// The same, but a quadrilateral has `rows(face)` rows of n. Cells come face by face, in rows along
    /// the face's first side.
    pub fn cut_in_rows(&self, n: u32, rows: impl Fn(u32) -> u32) -> Self {
        let mut fine = Self { points: self.points.clone(), ..Self::default() };
        let cells = self.faces.len() * (n * n) as usize;
        fine.points.reserve(cells);
        fine.faces.starts.reserve(cells);
        fine.faces.items.reserve(self.faces.items.len() * (n * n) as usize);
        let mut cutter = Cutter { fine, edges: BTreeMap::new() };
        for (face, corners) in self.faces.iter() {
            let [a, b, c] = [0, 1, 2].map(|corner| corners[corner]);
            match corners.get(3) {
                None => cutter.triangle([a, b, c], n),
                Some(&d) => cutter.quadrilateral([a, b, c, d], n, rows(face)),
            }
        }
        cutter.fine
    }
}
