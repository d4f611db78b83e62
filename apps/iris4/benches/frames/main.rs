//! Whole frames of the toy against the original's marches, on the same device and scenes.

mod baseline;

use std::hint::black_box;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use four_math::glam::DVec2;
use four_shell::bench::BenchArgs;
use four_shell::{Gpu, cli};
use iris4::look::Painter;
use iris4::world::{Gaze, Scene, Sun, Walker, grow_land};
use march4::Grain;

fn main() -> ExitCode {
    cli::main(|args: BenchArgs| {
        let (gpu, land) = (Gpu::headless()?, Arc::new(grow_land(iris4::world::DEFAULT_SEED)?));
        let mut painter = Painter::new(&gpu, land.clone());
        if args.endure {
            let (grain, far_view) = (Grain::Kelvin, args.far);
            let mut walker = Walker::starting(&land, grain);
            return args.endure(&gpu, 600.0, &mut |encoder, target, seconds| {
                let gaze = Gaze {
                    turn: 2.0 * (0.07 * seconds).sin(),
                    twist: 0.05 * seconds,
                    look: (0.11 * seconds).sin(),
                    pitch: 0.08,
                };
                walker.walk(&land, grain, gaze.heading(), DVec2::Y, 0.1);
                let scene = Scene { eye: walker.eye(), gaze, grain, seconds, far_view, ..Scene::default() };
                painter.draw(encoder, target, &scene, Painter::view(&scene, args.size))
            });
        }
        let start = Instant::now();
        black_box(grow_land(black_box(1))?);
        cli::say(format!("growing a land: {:.1?}", start.elapsed()))?;
        args.begin(&gpu);
        for (grain, name) in Grain::ALL.into_iter().zip(["tesseract", "kelvin", "cell24"]) {
            let (baseline, eye) =
                (baseline::Baseline::new(&gpu, &land, grain), Walker::starting(&land, grain).eye());
            for (pose, into_w, sun_speed) in
                [("square", 0.0, 0.0), ("twisted", 1.0, 0.0), ("sun-dragged", 0.0, 0.2)]
            {
                if sun_speed > 0.0 && args.filter.as_deref() != Some("sun") {
                    continue;
                }
                // Squared up, the view turns on the spot; twisted, it swings through w as well.
                let scene = |seconds: f64| {
                    let gaze = Gaze {
                        turn: 0.4 * seconds,
                        twist: into_w * (0.5 + 0.2 * seconds),
                        look: into_w * (0.3 - 0.1 * seconds),
                        pitch: 0.08,
                    };
                    let sun = Sun { lean: sun_speed * seconds, ..Sun::default() };
                    Scene { eye, gaze, sun, grain, seconds, far_view: args.far, ..Scene::default() }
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
