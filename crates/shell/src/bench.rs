//! Times an app's frames against a baseline's, in one run.

use std::time::Instant;

use eframe::wgpu;
use four_math::glam::UVec2;

use crate::{Failure, Gpu, cli};

/// The options of a frame benchmark.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "frames")]
pub struct BenchArgs {
    /// Only the scenes whose names hold this
    pub filter: Option<String>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = cli::size)]
    pub size: UVec2,
    /// Views of each scene
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    pub views: u32,
    /// Save each scene's first view, ours and the baseline's, in this folder
    #[arg(long, value_name = "DIR")]
    pub pictures: Option<std::path::PathBuf>,
    /// See twice as far, which the baselines cannot: they are left out
    #[arg(long)]
    pub far: bool,
    /// In place of the scenes, time the frames of a long flight or walk
    #[arg(long)]
    pub endure: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    pub bench: bool,
}

/// Draws the scene as it is at a time in seconds.
pub type Draw<'a> =
    &'a mut dyn FnMut(&mut wgpu::CommandEncoder, &wgpu::TextureView, f64) -> Result<(), Failure>;

/// The milliseconds of a whole frame, and of its part before the GPU's.
fn time_frame(gpu: &Gpu, target: &wgpu::TextureView, draw: Draw, seconds: f64) -> Result<[f64; 2], Failure> {
    let (start, mut on_cpu) = (Instant::now(), 0.0);
    gpu.submit(|encoder| draw(encoder, target, seconds).map(|()| on_cpu = start.elapsed().as_secs_f64()))?;
    gpu.wait()?;
    Ok([start.elapsed().as_secs_f64(), on_cpu].map(|seconds| seconds * 1000.0))
}

impl BenchArgs {
    /// Prints the table's head on stderr.
    pub fn begin(&self, gpu: &Gpu) {
        let info = gpu.device.adapter_info();
        eprintln!(
            "{} on {}, {}×{}; mean of {} views",
            info.name, info.backend, self.size.x, self.size.y, self.views
        );
        eprintln!("{:<22}{:>9}{:>9}{:>13}{:>8}", "scene", "ms", "CPU ms", "baseline ms", "ratio");
    }

    /// Plays `seconds` at 10 frames a second, and prints how the frames' times spread and how memory grew.
    ///
    /// # Errors
    /// If drawing fails.
    pub fn endure(&self, gpu: &Gpu, seconds: f64, draw: Draw) -> Result<(), Failure> {
        let resident = || {
            let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim().to_owned()
        };
        let (target, mut times, mut early) =
            (gpu.picture(self.size), [Vec::new(), Vec::new()], String::new());
        for frame in 0..(seconds * 10.0) as u32 {
            let pair = time_frame(gpu, &target, draw, f64::from(frame) / 10.0)?;
            // The first frames compile the shaders.
            if frame == 100 {
                early = resident();
            } else if frame > 10 {
                times.iter_mut().zip(pair).for_each(|(times, time)| times.push(time));
            }
        }
        for (name, mut times) in ["frame", "CPU"].into_iter().zip(times) {
            times.sort_by(f64::total_cmp);
            let at = |share: f64| {
                times.get(((times.len().max(1) - 1) as f64 * share) as usize).copied().unwrap_or(f64::NAN)
            };
            cli::say(format!(
                "{name:<6} median {:.2} ms, 99% {:.2} ms, worst {:.2} ms",
                at(0.5),
                at(0.99),
                at(1.0)
            ))?;
        }
        cli::say(format!("memory {early} after 10 s, {} after {seconds:.0} s", resident()))
    }

    /// Times one scene: a row on stderr, and a line of JSON on stdout.
    ///
    /// The two take turns, view by view, so that both meet the same machine. At each view the time is the
    /// median of three frames, 1/60 s apart, each with the wait for the GPU.
    ///
    /// # Errors
    /// If drawing or saving fails.
    pub fn compare<'a>(
        &self,
        gpu: &Gpu,
        scene: &str,
        ours: Draw<'a>,
        baseline: Draw<'a>,
    ) -> Result<(), Failure> {
        if self.filter.as_ref().is_some_and(|filter| !scene.contains(filter)) {
            return Ok(());
        }
        let (target, mut contenders) =
            (gpu.picture(self.size), [(ours, "", [0.0; 2]), (baseline, "-baseline", [0.0; 2])]);
        let count = if self.far { 1 } else { 2 };
        for (draw, suffix, _) in &mut contenders[..count] {
            // The first frame also compiles the shaders.
            let picture = gpu.photograph(self.size, |encoder, target| draw(encoder, target, 0.0))?;
            if let Some(folder) = &self.pictures {
                crate::capture::save_png(&folder.join(format!("{scene}{suffix}.png")), &picture)?;
            }
        }
        for view in 0..self.views {
            for (draw, _, totals) in &mut contenders[..count] {
                let mut frame =
                    |frame: f64| time_frame(gpu, &target, *draw, f64::from(view) * 0.5 + frame / 60.0);
                let frames = [frame(1.0)?, frame(2.0)?, frame(3.0)?];
                for (index, total) in totals.iter_mut().enumerate() {
                    let mut times = frames.map(|pair| pair[index]);
                    times.sort_by(f64::total_cmp);
                    *total += times[1] / f64::from(self.views);
                }
            }
        }
        let [[ms, cpu_ms], [baseline_ms, _]] = contenders.map(|(_, _, totals)| totals);
        if self.far {
            eprintln!("{scene:<22}{ms:>9.2}{cpu_ms:>9.2}");
            return cli::say(serde_json::json!({ "scene": scene, "ms": ms }));
        }
        eprintln!("{scene:<22}{ms:>9.2}{cpu_ms:>9.2}{baseline_ms:>13.1}{:>7.1}×", baseline_ms / ms);
        cli::say(serde_json::json!({ "scene": scene, "ms": ms, "baseline_ms": baseline_ms }))
    }
}
