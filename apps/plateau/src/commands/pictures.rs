//! `shot` and `film`.

use four_math::glam::UVec2;
use four_shell::cli::{FilmArgs, ShotArgs};
use four_shell::{Failure, Gpu, capture};
use plateau::look::Painter;
use plateau::replay::Playback;
use plateau::sim::{Pilot, Run, STEPS_PER_SECOND, Snapshot};

fn camera(size: UVec2) -> Result<impl FnMut(&Snapshot) -> Result<capture::RgbaImage, Failure>, Failure> {
    let gpu = Gpu::headless()?;
    let mut painter = Painter::new(&gpu);
    Ok(move |world: &Snapshot| {
        gpu.photograph(size, |encoder, target| {
            painter.draw(encoder, target, world, &Painter::view(world, size, false))
        })
    })
}

fn steps_at(frame: u32, film: &FilmArgs) -> f64 {
    f64::from(frame) * f64::from(STEPS_PER_SECOND) / f64::from(film.fps)
}

pub fn shot(run: &Run, shot: &ShotArgs) -> Result<(), Failure> {
    Ok(capture::save_png(&shot.out, &camera(shot.size)?(run.now())?)?)
}

pub fn film_pilot(start: &Run, film: &FilmArgs) -> Result<(), Failure> {
    let (mut photograph, mut pilot, mut run, mut began) =
        (camera(film.size)?, Pilot::default(), start.clone(), 0.0);
    capture::save_film(&film.out, film.frames(), film.fps, |frame| {
        let steps = steps_at(frame, film);
        while f64::from(run.steps()) < steps - began {
            pilot.fly(&mut run)?;
            if run.crash().is_some() {
                (pilot, run, began) = (Pilot::default(), start.clone(), steps);
            }
        }
        photograph(&run.before(f64::from(run.steps()) - (steps - began)))
    })
}

pub fn film_replay(mut playback: Playback, film: &FilmArgs) -> Result<(), Failure> {
    let whole = (f64::from(playback.steps()) / steps_at(1, film)).ceil() as u32 + 1;
    let mut photograph = camera(film.size)?;
    capture::save_film(&film.out, film.frames.unwrap_or(whole), film.fps, |frame| {
        photograph(&playback.at(steps_at(frame, film))?)
    })
}
