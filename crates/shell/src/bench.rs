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
    /// Cargo passes this
    #[arg(long, hide = true)]
    pub bench: bool,
}

/// Draws the scene as it is at a time in seconds.
pub type Draw<'a> =
    &'a mut dyn FnMut(&mut wgpu::CommandEncoder, &wgpu::TextureView, f64) -> Result<(), Failure>;

impl BenchArgs {
    /// Prints the table's head on stderr.
    pub fn begin(&self, gpu: &Gpu) {
        let info = gpu.device.adapter_info();
        eprintln!(
            "{} on {}, {}×{}; mean of {} views",
            info.name, info.backend, self.size.x, self.size.y, self.views
        );
        eprintln!("{:<20}{:>9}{:>9}{:>13}{:>8}", "scene", "ms", "CPU ms", "baseline ms", "ratio");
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
        for (draw, suffix, _) in &mut contenders {
            // The first frame also compiles the shaders.
            let picture = gpu.photograph(self.size, |encoder, target| draw(encoder, target, 0.0))?;
            if let Some(folder) = &self.pictures {
                crate::capture::save_png(&folder.join(format!("{scene}{suffix}.png")), &picture)?;
            }
        }
        for view in 0..self.views {
            for (draw, _, totals) in &mut contenders {
                let mut times = [[0.0; 3]; 2];
                let [wholes, on_cpu] = &mut times;
                for ((whole, cpu), frame) in wholes.iter_mut().zip(on_cpu).zip(1..) {
                    let start = Instant::now();
                    gpu.submit(|encoder| {
                        draw(encoder, &target, f64::from(view) * 0.5 + f64::from(frame) / 60.0)?;
                        *cpu = start.elapsed().as_secs_f64();
                        Ok::<_, Failure>(())
                    })?;
                    gpu.wait()?;
                    *whole = start.elapsed().as_secs_f64();
                }
                for (total, mut times) in totals.iter_mut().zip(times) {
                    times.sort_by(f64::total_cmp);
                    *total += times[1] * 1000.0 / f64::from(self.views);
                }
            }
        }
        let [[ms, cpu_ms], [baseline_ms, _]] = contenders.map(|(_, _, totals)| totals);
        eprintln!("{scene:<20}{ms:>9.2}{cpu_ms:>9.2}{baseline_ms:>13.1}{:>7.1}×", baseline_ms / ms);
        cli::say(serde_json::json!({ "scene": scene, "ms": ms, "baseline_ms": baseline_ms }))
    }
}
