//! The 4OFF reader, on files as people write them and on mangled ones.
#![cfg(test)]

use four_math::glam::{DVec2, DVec4};
use four_math::{Polytope, PolytopeError, Regular, Slice};

const BODY: &str = "0 0 0 0\n1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n\
    3 0 1 2\n3 0 1 3\n3 0 1 4\n3 0 2 3\n3 0 2 4\n3 0 3 4\n3 1 2 3\n3 1 2 4\n3 1 3 4\n3 2 3 4\n\
    4 0 1 3 6\n4 0 2 4 7\n4 1 2 5 8\n4 3 4 5 9\n4 6 7 8 9";

fn off(polytope: &Polytope) -> String {
    let mut text = Vec::new();
    polytope.write_off(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The product of two pentagrams: its cells are pentagrammic prisms.
fn star() -> Polytope {
    let tip = |i: usize| DVec2::from_angle(i as f64 * 0.8 * std::f64::consts::PI);
    let at = |i: usize, j: usize| i % 5 * 5 + j % 5;
    let vertices = (0..25).map(|n| DVec4::from((tip(n / 5), tip(n % 5))));
    let squares =
        (0..25).map(|n| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| at(n / 5 + i, n % 5 + j)).to_vec());
    let both = |ring: &dyn Fn(usize, usize, bool) -> usize, k: usize| {
        (0..5).map(|m| ring(k % 5, m, k >= 5)).collect::<Vec<_>>()
    };
    let ring = |k: usize| both(&|k, m, second| if second { at(m, k) } else { at(k, m) }, k);
    let cells = (0..10).map(|k| [ring(k), vec![25 + k, 25 + k / 5 * 5 + (k + 1) % 5]].concat());
    Polytope::new(vertices.collect(), squares.chain((0..10).map(ring)).collect(), cells.collect()).unwrap()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = Polytope::from_off(&format!("4OFF\n5 10 10 5\n{BODY}")).unwrap();
    assert!((clean.section(&Slice::at_w(0.5)).unwrap().volume() - 0.125 / 6.0).abs() < 1e-15);
    let coloured: Vec<_> = BODY
        .lines()
        .enumerate()
        .map(|(i, line)| format!("{line} {}# note\n", if i < 5 { "" } else { "255 0.5 0 " }))
        .collect();
    for text in [
        format!("# made by hand\n\n4OFF # header\n# counts\n5 10 999 5\n{}", coloured.join("\n")),
        format!("\u{feff}4off5 10 0 5\n{BODY}\n\n").replace('\n', "\r\n"),
        format!("4OFF 5 10 10 5\n{BODY}").replace('\n', "\r").replace(' ', "\t"),
        format!("4OFF\n5 10 10 5\n{BODY}").replace(' ', ", "),
    ] {
        assert_eq!(Polytope::from_off(&text).unwrap(), clean);
    }
    for shape in Regular::ALL.map(Polytope::regular) {
        assert_eq!(Polytope::from_off(&off(&shape)).unwrap(), shape);
    }
}

#[test]
fn a_star_loads_and_says_that_its_section_needs_convex_cells() {
    let star = Polytope::from_off(&off(&star())).unwrap();
    assert_eq!(star.edges().len(), 50);
    assert_eq!(
        (star.section(&Slice::at_w(0.1)), star.triangulated()),
        (Err(PolytopeError::CellNotConvex(0)), Err(PolytopeError::FaceNotConvex(25)))
    );
}

#[test]
fn an_error_gives_its_line_and_cause() {
    let with = |counts: &str, from: &str, to: &str| format!("4OFF\n{counts}\n{}", BODY.replacen(from, to, 1));
    for (text, start) in [
        (String::new(), "line 1: the file ends before its header"),
        ("OFF\n4 4 6".into(), "line 1: this OFF file is not 4D"),
        ("C4OFF\n4 4 6".into(), "line 1: C4OFF is a kind of Geomview's"),
        (with("5 10 10", "", ""), "line 2: three counts and no cells is Geomview's"),
        (with("5 18446744073709551615 10 5", "", ""), "line 2: a file of"),
        (with("5 10 10 6", "", ""), "line 22: the file ends before its last cell"),
        (with("5 10 10 4", "", ""), "line 22: there is more here"),
        (with("5 10 10 5", "0 1 0 0", "0 1,5 0 0"), "line 5: \"1,5\" is not a number: part numbers"),
        (with("5 10 10 5", "0 1 0 0", "0 nan 0 0"), "line 5: vertex 2 is not finite"),
        (with("5 10 10 5", "3 0 1 3", "99999999999 0 1 3"), "line 9: it promises"),
        (with("5 10 10 5", "3 0 1 3", "3 0 1 5"), "line 9: face 1 must list"),
        (with("5 10 10 5", "4 6 7 8 9", "4 6 7 8 10"), "line 22: cell 4 must list"),
    ] {
        let message = Polytope::from_off(&text).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

/// `FUZZ_ROUNDS` sets how many files are tried.
#[test]
fn a_mangled_file_gives_an_error_or_a_mesh_that_can_be_used() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let seeds = [format!("4OFF5 10 10 5\n{BODY}"), off(&Polytope::regular(Regular::Tesseract)), off(&star())];
    let scraps = [
        "0",
        "1",
        "7",
        "-",
        ".",
        "e99",
        "e-200",
        " ",
        "\n",
        "\r",
        "#",
        ",",
        "nan",
        "é",
        "18446744073709551615",
        "4OFF",
    ];
    let (rng, mut loaded) = (&mut fastrand::Rng::with_seed(1), 0);
    for _ in 0..rounds {
        let mut bytes = rng.choice(&seeds).unwrap().clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + [0, 1, 1, 30][rng.usize(..4)]);
            bytes.splice(start..end, rng.choice(scraps).unwrap().bytes());
        }
        let text = String::from_utf8_lossy(&bytes);
        match Polytope::from_off(&text) {
            Ok(polytope) => {
                assert_eq!(Polytope::from_off(&off(&polytope)).unwrap(), polytope);
                let section = polytope.section(&Slice::at_w(0.25));
                assert!(section.is_err() || section.is_ok_and(|solid| solid.volume().is_finite()), "{text}");
                loaded += usize::from(polytope.triangulated().is_ok());
            }
            Err(error) => assert!((1..=text.split(['\n', '\r']).count()).contains(&error.line)),
        }
    }
    assert!(loaded > rounds / 200, "{loaded}");
}
