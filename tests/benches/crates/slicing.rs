//! Slicing and clearance against Voro++, which needs `g++` and Debian's `voro++-dev`.

use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use four_math::glam::{DVec3, DVec4};
use four_math::{Bivector, Frame, Slice};
use lattice4::Lattice;
use rayon::prelude::*;
use voronoi4::{Foam, Points, Region, Slicer};
use whole_program::succeeds;

use crate::{best_of, report, wanted};

fn cube(rng: &mut Rng) -> DVec4 {
    DVec4::from_array([(); 4].map(|()| rng.f64() * 2.0 - 1.0))
}

/// About `count` sites within 1 of the slice w = 0, at one a unit of volume on average, and the box's half-size.
fn sites(kind: &str, count: usize) -> (Vec<DVec4>, f64) {
    let (half, rng) = ((count as f64 / 2.0).cbrt() / 2.0, &mut Rng::with_seed(1));
    let extent = DVec3::splat(half).extend(1.0);
    let inside = |site: &DVec4| site.abs().cmplt(extent).all();
    let of_foam = |foam: Foam| {
        let (mut sites, lattice) = (Vec::new(), foam.lattice());
        lattice.rows_within(DVec4::ZERO, extent.length() + 1.0, |row| {
            let near = row.cells().filter(|&cell| lattice.point(cell).w.abs() < 2.0);
            sites.extend(
                near.map(|cell| foam.position(cell) + DVec4::new(0.1, 0.2, 0.3, 0.25)).filter(inside),
            );
        });
        sites
    };
    let mut sites = match kind {
        "jittered" => of_foam(Foam::new(Lattice::Z4, 1).with_jitter(0.5)),
        "perfect Z4" => of_foam(Foam::new(Lattice::Z4, 1)),
        "perfect D4" => of_foam(Foam::new(Lattice::D4, 1)),
        "uniform" => (0..count).map(|_| cube(rng) * extent).collect(),
        _ => {
            // Bell-shaped heaps of 1,000, several times as dense as the average at their middles.
            let heaps: Vec<_> = (0..count / 1000).map(|_| cube(rng) * extent.with_w(0.0)).collect();
            let site = |index: usize| {
                heaps[index % heaps.len()]
                    + (cube(rng) + cube(rng) + cube(rng)) * DVec3::splat(1.2).extend(0.33)
            };
            (0..).map(site).filter(inside).take(count).collect()
        }
    };
    rng.shuffle(&mut sites);
    (sites, half)
}

/// Voro++'s seconds at its best block size, and its count of cells.
fn voro(folder: &Path, sites: &[DVec4], half: f64, rounds: u32) -> (f64, f64) {
    let (program, file) = (folder.join("voro"), folder.join("sites"));
    if !program.exists() {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/crates/voro.cc");
        succeeds(Command::new("g++").args(["-O3", source, "-l:libvoro++.a", "-o"]).arg(&program));
    }
    std::fs::write(
        &file,
        sites.iter().flat_map(DVec4::to_array).flat_map(f64::to_ne_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    let line = succeeds(Command::new(program).arg(file).args([half.to_string(), rounds.to_string()]));
    let figures: Vec<f64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!((figures[2] / (2.0 * half).powi(3) - 1.0).abs() < 1e-4, "Voro++'s cells do not fill the box");
    (figures[0], figures[1])
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    for (power, rounds) in [(4, 7), (6, 1)] {
        for kind in ["jittered", "uniform", "clustered", "perfect Z4", "perfect D4"] {
            let row = format!("slice 1e{power} {kind}");
            if !wanted(&row) {
                continue;
            }
            let (sites, half) = sites(kind, 10usize.pow(power));
            let (theirs, cells) = voro(folder.path(), &sites, half, rounds);
            // From the bare points to every cell's volume, with nothing kept from round to round.
            let on = |threads: usize| {
                let whole = || {
                    let (points, mut slicer) = (Points::new(sites.iter().copied()).unwrap(), Slicer::new());
                    let section = slicer.slice(&points, &Slice::at_w(0.0), Region::cube(half)).unwrap();
                    assert!((section.cells().len() as f64 / cells - 1.0).abs() < 1e-3);
                    (0..section.cells().len())
                        .into_par_iter()
                        .filter_map(|index| Some(section.cell(index)?.volume()))
                        .sum::<f64>()
                };
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| best_of(rounds.max(2), whole)) * 1e6 / cells
            };
            let (single, threads) = (on(1), rayon::current_num_threads());
            report(&row, "µs", single, &[("Voro++", theirs * 1e6 / cells)]);
            report(&format!("  on {threads} threads"), "µs", on(threads), &[("one thread", single)]);
        }
    }

    if wanted("clearance") {
        let ((sites, half), rng, mut slicer) =
            (sites("jittered", 10_000), &mut Rng::with_seed(2), Slicer::new());
        let (seconds, cells) = voro(folder.path(), &sites, half, 7);
        let frame = |rng: &mut Rng| Frame::IDENTITY.turned(Bivector::wedge(cube(rng), cube(rng)) * 3.0);
        let slices: Vec<_> = (0..2000).map(|_| Slice::through(cube(rng) * 100.0, frame(rng))).collect();
        for (lattice, jitter) in [(Lattice::Z4, 0.5), (Lattice::A4Star, 0.2), (Lattice::D4, 0.25)] {
            let foam = Foam::new(lattice, 1).with_jitter(jitter);
            let mut measure =
                |slice| slicer.clearance(&foam, slice, 0.5, |cell| foam.hash(cell).unit(4) < 0.11).unwrap();
            let ours =
                best_of(7, || slices.iter().map(&mut measure).filter(|clear| clear.edge.is_some()).count());
            report(
                &format!("clearance {lattice:?}"),
                "µs",
                ours * 1e6 / slices.len() as f64,
                &[("one Voro++ cell", seconds * 1e6 / cells)],
            );
        }
    }
}
