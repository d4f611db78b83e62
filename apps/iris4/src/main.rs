//! The `iris4` command. In a browser its arguments come from the page's address.

#[cfg(not(target_arch = "wasm32"))]
mod commands;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};
use four_math::glam::DVec4;
use four_shell::Store;
use four_shell::cli::{self, WindowArgs};
use iris4::toy::{GrainName, Iris, Settings};
use iris4::world::{Control, DEFAULT_SEED, PER_METRE, Scene};

/// Walk a 4D landscape after rain, and shape the rainbow by how you are turned.
#[derive(Parser)]
#[command(name = "iris4", version)]
struct Cli {
    #[cfg(not(target_arch = "wasm32"))]
    #[command(subcommand)]
    command: Option<commands::Command>,
    /// Keep settings and pictures in this folder
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, global = true, value_name = "DIR"))]
    #[cfg_attr(target_arch = "wasm32", arg(skip))]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    window: WindowArgs,
}

fn degrees(control: Control) -> impl Fn(&str) -> Result<f64, String> + Clone {
    let range = match control {
        Control::Turn | Control::Twist | Control::Look | Control::SunBearing => -360.0..=360.0,
        _ => control.range(),
    };
    cli::between((range.start() * 100.0).ceil() / 100.0, (range.end() * 100.0).floor() / 100.0)
}

fn place(text: &str) -> Result<DVec4, String> {
    let metres: Result<Vec<_>, _> =
        text.split(',').map(|part| cli::between(-1e6, 1e6)(part.trim())).collect();
    match metres.as_deref() {
        Ok(&[x, z, w]) => Ok(DVec4::new(x, 0.0, z, w) * PER_METRE),
        _ => Err("give three numbers of metres, such as 12,30.5,8, each within a million".into()),
    }
}

#[derive(Args)]
#[command(next_help_heading = "View (angles in degrees)")]
struct View {
    /// What the land is made of [default: the last one chosen; for commands, tesseract]
    #[arg(long, global = true, ignore_case = true)]
    grain: Option<GrainName>,
    /// Which land
    #[arg(long, global = true, value_name = "N", default_value_t = DEFAULT_SEED, allow_negative_numbers = true, value_parser = cli::seed::<u32>)]
    seed: u32,
    /// Where you stand, in metres [default: a spot with an open view]
    #[arg(long, global = true, value_name = "X,Z,W", allow_hyphen_values = true, value_parser = place)]
    at: Option<DVec4>,
    /// Turn right, from facing +z [default: 0]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::Turn))]
    turn: Option<f64>,
    /// Then twist your right toward w [default: 0]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::Twist))]
    twist: Option<f64>,
    /// Then look toward w [default: 0]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::Look))]
    look: Option<f64>,
    /// Then look up [default: 4.58]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::Pitch))]
    pitch: Option<f64>,
    /// The sun above level [default: 22]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::SunHeight))]
    sun_height: Option<f64>,
    /// The sun from +z toward +x [default: 180]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::SunBearing))]
    sun_bearing: Option<f64>,
    /// The sun toward w [default: 0]
    #[arg(long, global = true, allow_negative_numbers = true, value_parser = degrees(Control::SunLean))]
    sun_lean: Option<f64>,
    /// The raindrops' radius: 0.02 gives a fogbow, 0.15 supernumeraries [default: 0.4]
    #[arg(long, global = true, value_name = "MM", value_parser = cli::between(*Scene::DROP_RADII.start(), *Scene::DROP_RADII.end()))]
    drops: Option<f64>,
    /// Leave out the dashed gold conic
    #[arg(long, global = true)]
    no_conic: bool,
}

impl View {
    /// `scene` with whatever was given in place of its own.
    fn over(&self, mut scene: Scene) -> Scene {
        let given =
            [self.turn, self.pitch, self.twist, self.look, self.sun_height, self.sun_bearing, self.sun_lean];
        for (control, degrees) in Control::ALL.into_iter().zip(given) {
            degrees.inspect(|&degrees| control.set(&mut scene, degrees));
        }
        let (grain, drop_radius) =
            (self.grain.map_or(scene.grain, Into::into), self.drops.unwrap_or(scene.drop_radius));
        Scene { grain, drop_radius, conic: scene.conic && !self.no_conic, ..scene }
    }
}

fn main() -> ExitCode {
    cli::main(|args: Cli| {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(command) = args.command {
            return command.run(&args.view);
        }
        let (store, view) = (Store::new("iris4", args.data_dir), args.view);
        let settings = store.open::<Settings>();
        let scene = view.over(settings.scene());
        four_shell::run("iris4", store, args.window, move |gpu| {
            Iris::new(gpu, settings, view.seed, scene, view.at)
        })
    })
}
