//! A k-d tree with a tight box at every node.
//!
//! The layout is the same on every platform: ties go by a site's `rank`, and so does the order in a leaf.

use std::cmp::Ordering;

use four_math::glam::DVec4;

const LEAF: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub position: DVec4,
    /// Its place in the list that the tree was built from.
    pub rank: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    min: DVec4,
    max: DVec4,
    start: u32,
    end: u32,
    /// The first node after this one's descendants. A node's first child follows it directly.
    skip: u32,
}

impl Node {
    #[inline]
    fn distance_squared(&self, point: DVec4) -> f64 {
        let larger = |a: DVec4, b: DVec4| DVec4::select(a.cmpgt(b), a, b);
        larger(larger(self.min - point, point - self.max), DVec4::ZERO).length_squared()
    }

    fn is_leaf(&self) -> bool {
        (self.end - self.start) as usize <= LEAF
    }
}

fn node_count(sites: usize) -> usize {
    (2 * sites.div_ceil(LEAF)).saturating_sub(1)
}

/// A subtree being built: its sites and nodes, and where they start in the whole tree.
struct Branch<'a> {
    sites: &'a mut [Site],
    nodes: &'a mut [Node],
    start: usize,
    index: usize,
}

impl Branch<'_> {
    fn split(&mut self) {
        let Self { sites, nodes, start, index } = self;
        let (mut min, mut max) = (DVec4::INFINITY, DVec4::NEG_INFINITY);
        for Site { position, .. } in sites.iter() {
            min = DVec4::select(position.cmplt(min), *position, min);
            max = DVec4::select(position.cmpgt(max), *position, max);
        }
        let (count, skip) = (sites.len(), (*index + nodes.len()) as u32);
        nodes[0] = Node { min, max, start: *start as u32, end: (*start + count) as u32, skip };
        if count <= LEAF {
            return sites.sort_unstable_by_key(|site| site.rank);
        }
        // A power of two goes first, so that any aligned run of that many sites is one compact subtree.
        let (axis, half) = ((max - min).max_position(), count.next_power_of_two() / 2);
        sites.select_nth_unstable_by(half, |a, b| {
            let (p, q) = (a.position[axis], b.position[axis]);
            if (p < q) | ((p == q) & (a.rank < b.rank)) {
                Ordering::Less
            } else {
                (a.rank != b.rank).cmp(&false)
            }
        });
        let ((low, high), (low_nodes, high_nodes)) =
            (sites.split_at_mut(half), nodes[1..].split_at_mut(node_count(half)));
        let mut halves = [
            Branch { sites: low, nodes: low_nodes, start: *start, index: *index + 1 },
            Branch {
                sites: high,
                nodes: high_nodes,
                start: *start + half,
                index: *index + 1 + node_count(half),
            },
        ];
        if count > 4096 {
            _ = crate::threads::try_each(&mut halves, |half| {
                half.split();
                Ok(())
            });
        } else {
            halves.iter_mut().for_each(Branch::split);
        }
    }
}

/// A site found by a query.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub distance_squared: f64,
    pub site: u32,
    pub rank: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub sites: Vec<Site>,
    nodes: Vec<Node>,
    /// Each leaf's x, y, z and w again, laid out for vector instructions and padded with NaN.
    leaves: Vec<[[f64; LEAF]; 4]>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.sites.clear();
        self.nodes.clear();
    }

    pub fn push(&mut self, position: DVec4) {
        self.sites.push(Site { position, rank: self.sites.len() as u32 });
    }

    /// Indexes what was pushed, which reorders `sites`.
    pub fn build(&mut self) {
        let blank = Node { min: DVec4::ZERO, max: DVec4::ZERO, start: 0, end: 0, skip: 0 };
        self.nodes.resize(node_count(self.sites.len()), blank);
        if !self.sites.is_empty() {
            Branch { sites: &mut self.sites, nodes: &mut self.nodes, start: 0, index: 0 }.split();
        }
        self.leaves.clear();
        self.leaves.extend(self.sites.chunks(LEAF).map(|sites| {
            std::array::from_fn(|axis| {
                std::array::from_fn(|i| sites.get(i).map_or(f64::NAN, |site| site.position[axis]))
            })
        }));
    }

    /// The diagonal of the box round all the sites.
    pub fn extent(&self) -> f64 {
        self.nodes.first().map_or(0.0, |root| root.min.distance(root.max))
    }

    /// Writes the `wanted` sites within `radius` to `found`, and counts all that are within it. It gives up
    /// with `None` once those are more than `most`.
    #[inline(always)]
    pub fn within(
        &self,
        centre: DVec4,
        radius: f64,
        most: usize,
        wanted: impl Fn(u32) -> bool,
        found: &mut Vec<u32>,
    ) -> Option<usize> {
        found.clear();
        let (limit, mut count, mut kept, mut index) = (radius * radius, 0, 0, 0);
        while let Some(node) = self.nodes.get(index) {
            if node.distance_squared(centre) > limit {
                index = node.skip as usize;
                continue;
            }
            if node.is_leaf() {
                let [x, y, z, w] = &self.leaves[node.start as usize / LEAF];
                let near: [bool; LEAF] = std::array::from_fn(|i| {
                    DVec4::new(x[i], y[i], z[i], w[i]).distance_squared(centre) <= limit
                });
                found.resize(count + LEAF, 0);
                let slots = &mut found[count..count + LEAF];
                let mut filled = 0;
                for (near, site) in near.into_iter().zip(node.start..) {
                    slots[filled % LEAF] = site;
                    filled += usize::from(near);
                }
                count += filled;
                if count > most {
                    return None;
                }
            }
            index += 1;
        }
        for index in 0..count {
            found[kept] = found[index];
            kept += usize::from(wanted(found[index]));
        }
        found.truncate(kept);
        Some(count)
    }

    /// Puts sites in order of distance, to six digits.
    pub fn sort(&self, centre: DVec4, sites: &mut [u32], scratch: &mut Vec<u64>) {
        let distance = |site: u32| self.sites[site as usize].position.distance_squared(centre);
        scratch.clear();
        scratch.extend(sites.iter().map(|&site| distance(site).to_bits() >> 32 << 32 | u64::from(site)));
        scratch.sort_unstable();
        sites.iter_mut().zip(scratch).for_each(|(site, sorted)| *site = *sorted as u32);
    }

    /// The nearest site within `radius` that is `wanted`.
    pub fn nearest(&self, point: DVec4, radius: f64, wanted: impl Fn(u32) -> bool) -> Option<Found> {
        let mut best = Found { distance_squared: radius * radius, site: u32::MAX, rank: u32::MAX };
        if !self.nodes.is_empty() {
            self.search(0, point, &wanted, &mut best);
        }
        (best.site != u32::MAX).then_some(best)
    }

    fn search(&self, index: usize, point: DVec4, wanted: &impl Fn(u32) -> bool, best: &mut Found) {
        let node = &self.nodes[index];
        if node.is_leaf() {
            for (site, at) in self.sites[node.start as usize..node.end as usize].iter().zip(node.start..) {
                let distance_squared = site.position.distance_squared(point);
                if (distance_squared, site.rank) < (best.distance_squared, best.rank) && wanted(at) {
                    *best = Found { distance_squared, site: at, rank: site.rank };
                }
            }
            return;
        }
        let [a, b] = [index + 1, self.nodes[index + 1].skip as usize]
            .map(|child| (self.nodes[child].distance_squared(point), child));
        for (distance_squared, child) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if distance_squared <= best.distance_squared {
                self.search(child, point, wanted, best);
            }
        }
    }
}
