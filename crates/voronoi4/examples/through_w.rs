//! Moves a slice through w, counts the births, deaths and flips of its cells, and draws it as it goes.

use std::error::Error;
use std::fmt::Write;

use voronoi4::four_math::glam::{DQuat, DVec3};
use voronoi4::four_math::{Slice, Solid};
use voronoi4::lattice4::{Cell, Lattice};
use voronoi4::{Census, Foam, Region, Section, Slicer};

const STEPS: u32 = 600;
const PICTURES: u32 = 6;
const HALF: f64 = 2.0;

/// The three walls of the box that face the viewer, with a colour for each site.
fn draw(svg: &mut String, foam: &Foam, section: &Section<Cell>) -> std::fmt::Result {
    let turn = DQuat::from_rotation_x(0.5) * DQuat::from_rotation_y(-0.65);
    for cell in section.cells() {
        for face in cell.faces().filter(|face| face.neighbour().is_none() && (turn * face.plane().0).z > 0.0)
        {
            let points: String = face
                .corners()
                .map(|corner| turn * corner * 42.0)
                .map(|p| format!("{:.1},{:.1} ", p.x, -p.y))
                .collect();
            let (hue, light) = (
                360.0 * foam.hash(cell.site()).unit(4),
                55.0 + 14.0 * face.plane().0.dot(DVec3::new(-0.8, 1.0, 0.1)),
            );
            writeln!(
                svg,
                r##"<polygon points="{points}" fill="hsl({hue:.0},55%,{light:.0}%)" stroke="#0c101c"/>"##
            )?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (foam, mut slicer) = (Foam::new(Lattice::A4Star, 4242).with_jitter(0.2), Slicer::new());
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 640" font-family="sans-serif" font-size="13" text-anchor="middle"><rect width="900" height="640" fill="#0c101c"/>"##,
    );
    let mut census = Census::default();
    for step in 0..=STEPS {
        let w = f64::from(step) / f64::from(STEPS);
        let section = slicer.slice(&foam, &Slice::at_w(w), Region::cube(HALF))?;
        census.look(section, f64::INFINITY);
        let Census { births, deaths, flips, .. } = census;
        if step % (STEPS / (PICTURES - 1)) == 0 {
            let (picture, caption) = (
                step / (STEPS / (PICTURES - 1)),
                format!("w = {w:.1}: {births} births, {deaths} deaths, {flips} flips"),
            );
            println!("{caption}");
            write!(
                svg,
                r#"<g transform="translate({},{})">"#,
                150 + 300 * (picture % 3),
                150 + 320 * (picture / 3)
            )?;
            draw(&mut svg, &foam, section)?;
            write!(svg, r##"<text stroke="none" y="156" fill="#ecf1fa">{caption}</text></g>"##)?;
        }
        if step == STEPS {
            Solid::write_obj(
                section.cells().map(|cell| cell.to_solid()),
                std::fs::File::create("through_w.obj")?,
            )?;
        }
    }
    std::fs::write("through_w.svg", svg + "</svg>")?;
    println!("Wrote through_w.svg, and the last slice as through_w.obj");
    Ok(())
}
