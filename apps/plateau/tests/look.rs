//! The game's own pictures, on each back end.
#![cfg(test)]

use std::num::NonZeroU8;

use four_math::glam::UVec2;
use four_shell::Gpu;
use four_shell::capture::{RgbaImage, difference};
use march4::gpu::FoamView;
use plateau::look::Painter;
use plateau::sim::{Course, Mode, Run, Snapshot};

fn world(mode: Mode, distance: f64) -> Snapshot {
    Run::starting_at(Course::new(mode, 4242), distance).now().clone()
}

fn shoot(gpu: &Gpu, painter: &mut Painter, world: &Snapshot, view: FoamView) -> RgbaImage {
    gpu.photograph(view.lens.size, |encoder, target| painter.draw(encoder, target, world, &view)).unwrap()
}

#[test]
fn the_films_show_and_marching_them_sparsely_hardly_changes_the_picture() {
    for gpu in Gpu::for_tests().unwrap() {
        let painter = &mut Painter::new(&gpu);
        for (mode, distance) in Mode::ALL.into_iter().zip([40.0, 450.0, 1300.0]) {
            let world = world(mode, distance);
            let view = Painter::view(&world, UVec2::new(1280, 720), false);
            let [sparse, full, bare] = [
                view,
                FoamView { film_stride: NonZeroU8::MIN, ..view },
                FoamView { film_distance: 0.0, ..view },
            ]
            .map(|view| shoot(&gpu, painter, &world, view));
            let (mean, large) = difference(&sparse, &full, 16);
            assert!(mean < 0.6 && large < 0.004, "{mode:?}: {mean} levels, {large} of pixels");
            assert!(difference(&full, &bare, 16).0 > 5.0);
        }
    }
}

#[test]
fn antialiasing_takes_the_jumps_out_of_outlines() {
    let gpu = Gpu::headless().unwrap();
    let (painter, world) = (&mut Painter::new(&gpu), world(Mode::Kelvin, 40.0));
    // Widening the tubes by a twentieth of a pixel flips some hard pixels, and only tints smooth ones.
    let [smooth, hard] = [true, false].map(|antialias| {
        let view =
            FoamView { antialias, film_distance: 0.0, ..Painter::view(&world, UVec2::new(640, 360), false) };
        let wider = FoamView { tube_radius: view.tube_radius + 0.05 * view.lens.pixel_size(), ..view };
        difference(&shoot(&gpu, painter, &world, view), &shoot(&gpu, painter, &world, wider), 64).1
    });
    assert!(smooth < hard / 4.0, "{smooth} against {hard}");
}

#[test]
fn the_back_ends_agree_at_any_size() {
    let world = world(Mode::Cell24, 750.0);
    let pictures = |gpu: &Gpu| {
        let painter = &mut Painter::new(gpu);
        [(321, 201), (1, 1), (3, 900), (900, 30)]
            .map(|size| shoot(gpu, painter, &world, Painter::view(&world, size.into(), false)))
    };
    let all: Vec<_> = Gpu::for_tests().unwrap().iter().map(pictures).collect();
    for (first, last) in all[0].iter().zip(all.last().unwrap()) {
        assert!(
            difference(first, last, 16).0 < 1.0
                && first.pixels().all(|pixel| pixel[3] == 255 && pixel.0[..3] != [0; 3])
        );
    }
}
