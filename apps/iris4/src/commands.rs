//! The commands that a terminal has and a browser has not.

use std::sync::Arc;

use clap::{Subcommand, ValueEnum};
use four_math::glam::UVec2;
use four_shell::cli::{self, FilmArgs, ShotArgs};
use four_shell::{Failure, Gpu, capture};
use iris4::look::Painter;
use iris4::world::{Control, Scene, Walker, grow_land};

use crate::View;

#[derive(Clone, Copy, ValueEnum)]
pub enum Sweep {
    Twist,
    Look,
    Turn,
    SunLean,
}

#[derive(Subcommand)]
pub enum Command {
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
    /// Photographs scenes from the place given, or the starting spot.
    fn camera(
        &self,
        size: UVec2,
    ) -> Result<impl FnMut(Scene) -> Result<capture::RgbaImage, Failure>, Failure> {
        let (gpu, land) = (Gpu::headless()?, Arc::new(grow_land(self.seed)?));
        let eye = Walker::placed(&land, self.over(Scene::default()).grain, self.at).eye();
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

impl Command {
    pub fn run(self, view: &View) -> Result<(), Failure> {
        let scene = view.over(Scene::default());
        match self {
            Self::Shot(shot) => Ok(capture::save_png(&shot.out, &view.camera(shot.size)?(scene)?)?),
            Self::Film { film, sweep } => {
                let (mut photograph, control) = (
                    view.camera(film.size)?,
                    [Control::Twist, Control::Look, Control::Turn, Control::SunLean][sweep as usize],
                );
                capture::save_film(&film.out, film.frames(), film.fps, |frame| {
                    let mut scene = Scene { seconds: f64::from(frame) / f64::from(film.fps), ..scene };
                    *control.of(&mut scene) += 60f64.to_radians()
                        * (std::f64::consts::TAU * f64::from(frame) / f64::from(film.frames())).sin();
                    photograph(scene)
                })
            }
            Self::Bow { json } => bow(&scene, json),
        }
    }
}
