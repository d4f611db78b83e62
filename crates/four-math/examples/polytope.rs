//! Counts a 4OFF file's elements, slices it, and draws it.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use four_math::glam::{DQuat, DVec3, DVec4};
use four_math::{Polytope, Projection, Slice, Solid};

const MOST_BYTES: u64 = 1 << 29;

/// Slices a 4D polytope at a constant w.
#[derive(Parser)]
#[command(name = "polytope")]
struct Args {
    /// A 4OFF file, as Stella4D and Miratope write them
    file: PathBuf,
    /// Where to slice
    #[arg(long, default_value_t = 0.0, allow_hyphen_values = true)]
    w: f64,
    /// Draw the polytope in perspective, with its section inside
    #[arg(long, value_name = "F")]
    svg: Option<PathBuf>,
    /// Write the section for Blender or a 3D printer
    #[arg(long, value_name = "F")]
    obj: Option<PathBuf>,
    /// Print the counts and `section_volume` as JSON; the volume is null unless the cells are convex
    #[arg(long)]
    json: bool,
}

fn svg(polytope: &Polytope, section: &Solid, w: f64) -> String {
    let vertices = polytope.vertices();
    let middle = vertices.iter().sum::<DVec4>() / vertices.len() as f64;
    let radius = vertices.iter().map(|vertex| vertex.distance(middle)).fold(f64::MIN_POSITIVE, f64::max);
    let turn = DQuat::from_rotation_x(0.35) * DQuat::from_rotation_y(0.5);
    let seen = |point: DVec4| {
        turn * Projection::Perspective { eye: 2.4 }.apply((point - middle) / radius).unwrap_or_default()
    };
    let place = |point: DVec4| format!("{:.1},{:.1} ", 270.0 * seen(point).x, -270.0 * seen(point).y);

    let edges = polytope.edges().iter().map(|edge| {
        let [a, b] = edge.map(|end| vertices[end]);
        let colour = if a.midpoint(b).w > w { "#ff96be" } else { "#68d6ff" };
        format!(r#"<polyline points="{}{}" stroke="{colour}"/>"#, place(a), place(b))
    });
    let mut faces = Vec::new();
    for face in &section.faces {
        let (normal, corners) = (
            turn * section.area_vector(face).normalize_or_zero(),
            face.iter().map(|&i| section.vertices[i].extend(w)),
        );
        let (points, depth) = (
            corners.clone().map(place).collect::<String>(),
            corners.map(|corner| seen(corner).z).sum::<f64>(),
        );
        let light = 52.0 + 20.0 * normal.dot(DVec3::new(-0.4, 0.7, 0.6));
        let polygon = format!(
            r##"<polygon points="{points}" fill="hsl(38,90%,{light:.0}%)" stroke="#402808" opacity=".72"/>"##
        );
        faces.extend((normal.z > 0.0).then_some((depth / face.len() as f64, polygon)));
    }
    faces.sort_by(|a, b| a.0.total_cmp(&b.0));
    let body: Vec<_> = edges.chain(faces.into_iter().map(|face| face.1)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-320 -320 640 640" stroke-linejoin="round"><rect x="-320" y="-320" width="640" height="640" fill="#0c101c"/>{}</svg>"##,
        body.join("\n")
    )
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let about = |path: &PathBuf, error: &dyn Error| format!("{}: {error}", path.display());
    if !args.w.is_finite() || fs::metadata(&args.file).is_ok_and(|file| file.len() > MOST_BYTES) {
        return Err("--w must be finite, and the file at most 512 MiB".into());
    }
    let bytes = fs::read(&args.file).map_err(|error| about(&args.file, &error))?;
    let polytope =
        Polytope::from_off(&String::from_utf8_lossy(&bytes)).map_err(|error| about(&args.file, &error))?;
    let section = polytope.section(&Slice::at_w(args.w));
    if let Some(path) = &args.obj {
        let solid = section.as_ref().map_err(|&error| error)?;
        File::create(path)
            .and_then(|file| Solid::write_obj([solid], file))
            .map_err(|error| about(path, &error))?;
    }
    let section = section.inspect_err(|error| eprintln!("polytope: no section: {error}")).ok();
    if let Some(path) = &args.svg {
        fs::write(path, svg(&polytope, section.as_ref().unwrap_or(&Solid::default()), args.w))
            .map_err(|error| about(path, &error))?;
    }
    let [vertices, edges, faces, cells] =
        [polytope.vertices().len(), polytope.edges().len(), polytope.faces().len(), polytope.cells().len()];
    let volume = section.map(|section| section.volume());
    let line = if args.json {
        serde_json::json!({ "vertices": vertices, "edges": edges, "faces": faces, "cells": cells, "section_volume": volume }).to_string()
    } else {
        let volume = volume.map_or(String::new(), |volume| format!("; the section's volume is {volume}"));
        format!("{vertices} vertices, {edges} edges, {faces} faces and {cells} cells{volume}")
    };
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

fn main() -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => run(&args),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let words = text.split("\n\n").take(1).flat_map(str::split_whitespace).skip(1);
            Err(words.collect::<Vec<_>>().join(" ").into())
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("polytope: {error}");
            ExitCode::FAILURE
        }
    }
}
