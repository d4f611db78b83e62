//! Whole frames of the toy against the original's marches, on the same device and scenes.

mod baseline;

use std::process::ExitCode;
use std::sync::Arc;

use four_shell::bench::BenchArgs;
use four_shell::{Gpu, cli};
use iris4::look::Painter;
use iris4::world::{Gaze, Scene, Walker, grow_land};
use march4::Grain;

fn main() -> ExitCode {
    cli::main(|args: BenchArgs| {
        let (gpu, land) = (Gpu::headless()?, Arc::new(grow_land(iris4::world::DEFAULT_SEED)?));
        let mut painter = Painter::new(&gpu, land.clone());
        args.begin(&gpu);
        for (grain, name) in Grain::ALL.into_iter().zip(["tesseract", "kelvin", "cell24"]) {
            let (baseline, eye) =
                (baseline::Baseline::new(&gpu, &land, grain), Walker::starting(&land, grain).eye());
            for (pose, into_w) in [("square", 0.0), ("twisted", 1.0)] {
                // Squared up, the view turns on the spot; twisted, it swings through w as well.
                let scene = |seconds: f64| {
                    let gaze = Gaze {
                        turn: 0.4 * seconds,
                        twist: into_w * (0.5 + 0.2 * seconds),
                        look: into_w * (0.3 - 0.1 * seconds),
                        pitch: 0.08,
                    };
                    Scene { eye, gaze, grain, seconds, ..Scene::default() }
                };
                args.compare(
                    &gpu,
                    &format!("{name}-{pose}"),
                    &mut |encoder, target, seconds| {
                        painter.draw(
                            encoder,
                            target,
                            &scene(seconds),
                            Painter::view(&scene(seconds), args.size),
                        )
                    },
                    &mut |encoder, target, seconds| {
                        baseline.draw(encoder, target, Painter::view(&scene(seconds), args.size));
                        Ok(())
                    },
                )?;
            }
        }
        Ok(())
    })
}
