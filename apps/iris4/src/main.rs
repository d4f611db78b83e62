//! The `iris4` command.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand, ValueEnum};
use four_math::glam::UVec2;
use four_shell::cli::{self, FilmArgs, ShotArgs};
use four_shell::{Failure, Gpu, Store, capture};
use iris4::look::Painter;
use iris4::toy::{GrainName, Iris, Settings};
use iris4::world::{Control, DEFAULT_SEED, Scene, Walker, grow_land};

/// Walk a 4D landscape after rain, and shape the rainbow by how you are turned.
#[derive(Parser)]
#[command(name = "iris4", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: View,
    /// Keep settings and pictures in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

fn degrees(control: Control) -> impl Fn(&str) -> Result<f64, String> + Clone {
    let range = match control {
        Control::Turn | Control::Twist | Control::Look | Control::SunBearing => -360.0..=360.0,
        _ => control.range(),
    };
    cli::between((range.start() * 100.0).ceil() / 100.0, (range.end() * 100.0).floor() / 100.0)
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

#[derive(Clone, Copy, ValueEnum)]
enum Sweep {
    Twist,
    Look,
    Turn,
    SunLean,
}

#[derive(Subcommand)]
enum Command {
    /// Draw the view to a PNG
    Shot(ShotArgs),
    /// Film one angle swinging 60° each way, in a loop
    Film {
        #[command(flatten)]
        film: FilmArgs,
        /// The angle that swings
        #[arg(long, default_value = "turn")]
        sweep: Sweep,
    },
    /// Say what conic the bow makes
    Bow {
        /// Print {"antisolar":[F,R,U,N],"theta","exists","eccentricity","kind"}
        #[arg(long)]
        json: bool,
    },
}

impl View {
    /// `scene` with whatever was given in place of its own.
    fn over(&self, mut scene: Scene) -> Scene {
        use Control::{Look, Pitch, SunBearing, SunHeight, SunLean, Turn, Twist};
        let given =
            [self.turn, self.twist, self.look, self.pitch, self.sun_height, self.sun_bearing, self.sun_lean];
        for (control, degrees) in
            [Turn, Twist, Look, Pitch, SunHeight, SunBearing, SunLean].into_iter().zip(given)
        {
            degrees.inspect(|&degrees| control.set(&mut scene, degrees));
        }
        let (grain, drop_radius) =
            (self.grain.map_or(scene.grain, Into::into), self.drops.unwrap_or(scene.drop_radius));
        Scene { grain, drop_radius, conic: scene.conic && !self.no_conic, ..scene }
    }

    /// Photographs scenes from the starting spot.
    fn camera(
        &self,
        size: UVec2,
    ) -> Result<impl FnMut(Scene) -> Result<capture::RgbaImage, Failure>, Failure> {
        let (gpu, land) = (Gpu::headless()?, Arc::new(grow_land(self.seed)?));
        let eye = Walker::starting(&land, self.over(Scene::default()).grain).eye();
        let mut painter = Painter::new(&gpu, land);
        Ok(move |scene| painter.photograph(&Scene { eye, ..scene }, size))
    }
}

fn bow(scene: &Scene, json: bool) -> Result<(), Failure> {
    let cone = scene.cone().ok_or("an angle is not finite")?;
    let (a, e, kind) = (
        (cone.axis() * 1e12).round() / 1e12 + 0.0,
        cone.on_screen().eccentricity(),
        cone.on_screen().kind(1e-4),
    );
    if json {
        let (theta, exists) = (cone.half_angle().to_degrees(), cone.meets_slice());
        cli::say(
            serde_json::json!({ "antisolar": [a.z, a.x, a.y, a.w], "theta": theta, "exists": exists, "eccentricity": e, "kind": kind }),
        )
    } else {
        let name = iris4::toy::conic_name(kind);
        cli::say(format!(
            "{name}: e = {e:.3}; the antisolar point is {:.3} forward, {:.3} right, {:.3} up and {:.3} ana.",
            a.z, a.x, a.y, a.w
        ))
    }
}

fn main() -> ExitCode {
    cli::main(|Cli { command, view, data_dir }| {
        let scene = view.over(Scene::default());
        match command {
            None => {
                let store = Store::new("iris4", data_dir);
                let settings = store.open::<Settings>();
                let scene = view.over(settings.scene());
                four_shell::run("iris4", UVec2::new(1280, 720), |gpu| {
                    Iris::new(gpu, store, settings, view.seed, scene)
                })
            }
            Some(Command::Shot(shot)) => Ok(capture::save_png(&shot.out, &view.camera(shot.size)?(scene)?)?),
            Some(Command::Film { film, sweep }) => {
                let (mut photograph, control) = (
                    view.camera(film.size)?,
                    [Control::Twist, Control::Look, Control::Turn, Control::SunLean][sweep as usize],
                );
                capture::save_film(&film.out, film.frames, film.fps, |frame| {
                    let mut scene = Scene { seconds: f64::from(frame) / f64::from(film.fps), ..scene };
                    *control.of(&mut scene) += 60f64.to_radians()
                        * (std::f64::consts::TAU * f64::from(frame) / f64::from(film.frames)).sin();
                    photograph(scene)
                })
            }
            Some(Command::Bow { json }) => bow(&scene, json),
        }
    })
}
