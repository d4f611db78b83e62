//! Whole frames of the game against the 80-seed baseline, on the same device and scenes.

mod baseline;

use std::process::ExitCode;

use four_shell::bench::BenchArgs;
use four_shell::{Gpu, cli};
use plateau::look::Painter;
use plateau::sim::{Course, Mode, Pilot, Probe, Run, STEP, Snapshot, Stick};

/// The world after `seconds` of a climbing, rolling turn, which keeps the slice swinging through w.
/// The craft stays at its starting site, so that no view is from inside a tube.
fn world(start: &Run, seconds: f64) -> Snapshot {
    let mut run = start.clone();
    (0..(seconds / STEP).round() as u32).for_each(|_| run.advance(Stick { pitch: 15, yaw: 25, roll: 20 }));
    let mut world = start.now().clone();
    world.frame = run.now().frame;
    world
}

fn main() -> ExitCode {
    cli::main(|args: BenchArgs| {
        let gpu = Gpu::headless()?;
        let mut painter = Painter::new(&gpu);
        if args.endure {
            // The autopilot's inputs are found first, so that only a player's frame is timed.
            let (mut run, mut pilot, mut probe) =
                (Run::new(Course::new(Mode::Kelvin, 4242)), Pilot::default(), Probe::new());
            let (mut flown, mut sticks) = (run.clone(), Vec::new());
            while flown.metres() < 20_000 && flown.crash().is_none() {
                sticks.push(pilot.fly(&mut flown)?);
            }
            cli::say(format!("{} m", flown.metres()))?;
            return args.endure(&gpu, flown.now().seconds, &mut |encoder, target, seconds| {
                while run.now().seconds < seconds {
                    run.step(sticks[run.steps() as usize], &mut probe)?;
                }
                painter.draw(encoder, target, run.now(), &Painter::view(run.now(), args.size, args.far))
            });
        }
        args.begin(&gpu);
        for mode in Mode::ALL {
            let mut baseline = baseline::Baseline::new(&gpu, mode.lattice());
            for distance in [40.0, 450.0, 1300.0] {
                let start = Run::starting_at(Course::new(mode, 4242), distance);
                baseline.fill(start.now());
                args.compare(
                    &gpu,
                    &format!("{mode:?}-{distance}").to_lowercase(),
                    &mut |encoder, target, seconds| {
                        let world = world(&start, seconds);
                        painter.draw(encoder, target, &world, &Painter::view(&world, args.size, args.far))
                    },
                    &mut |encoder, target, seconds| {
                        let world = world(&start, seconds);
                        baseline.draw(encoder, target, &world, &Painter::view(&world, args.size, args.far));
                        Ok(())
                    },
                )?;
            }
        }
        Ok(())
    })
}
