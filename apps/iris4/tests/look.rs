//! The toy's own pictures, on each back end.
#![cfg(test)]

use std::num::NonZeroU8;
use std::sync::Arc;

use fastrand::Rng;
use four_math::Cone;
use four_math::glam::{DVec2, DVec3, DVec4, UVec2, UVec3};
use four_shell::Gpu;
use four_shell::capture::{RgbaImage, difference};
use iris4::look::Painter;
use iris4::optics::{Bow, Order};
use iris4::world::{DEFAULT_SEED, Gaze, Scene, Sun, Walker, grow_land};
use march4::gpu::LandLook;
use march4::{Grain, Heightfield, Lens};

const SIZE: UVec2 = UVec2::new(1280, 720);

fn plain(height: impl Fn(u32) -> u8) -> Arc<Heightfield> {
    Arc::new(Heightfield::new(UVec3::new(1, 128, 128), (0..128 * 128).map(height).collect(), 0).unwrap())
}

fn over_plain() -> Scene {
    Scene { eye: DVec4::new(0.5, 22.8, 0.5, 0.5), conic: false, ..Scene::default() }
}

fn lens() -> Lens {
    Painter::view(&Scene::default(), SIZE).0.lens
}

/// The colour at a point of the screen z = 1, blended between pixels, if that is in the picture.
fn colour(picture: &RgbaImage, point: DVec2) -> Option<DVec3> {
    let place = (point * DVec2::new(1.0, -1.0) + lens().tan_half()) / lens().pixel_size() - 0.5;
    let at = |x, y| {
        let pixel = picture
            .get_pixel_checked(place.x as u32 + x, place.y as u32 + y)
            .filter(|_| place.min_element() >= 0.0)?;
        Some(DVec3::from_slice(&pixel.0.map(f64::from)))
    };
    Some(
        at(0, 0)?
            .lerp(at(1, 0)?, place.x.fract())
            .lerp(at(0, 1)?.lerp(at(1, 1)?, place.x.fract()), place.y.fract()),
    )
}

#[test]
fn the_brightest_red_lies_on_the_conic_of_airys_peak_and_the_dashes_on_the_geometric_one() {
    for gpu in Gpu::for_tests().unwrap() {
        let (mut painter, rng, mut checked) = (Painter::new(&gpu, plain(|_| 16)), &mut Rng::with_seed(1), 0);
        for _ in 0..10 {
            let [turn, twist, look, pitch, lean] =
                [0.9, 3.0, 0.5, 0.4, 0.4].map(|most| (rng.f64() * 2.0 - 1.0) * most);
            let (gaze, sun) = (
                Gaze { turn, twist, look, pitch },
                Sun { height: 0.1 + 0.2 * rng.f64(), lean, ..Sun::default() },
            );
            let scene = Scene { gaze, sun, drop_radius: 0.25 + 0.25 * rng.f64(), ..over_plain() };
            let [bare, dashed] =
                [false, true].map(|conic| painter.photograph(&Scene { conic, ..scene }, SIZE).unwrap());

            let red = Bow::new(Order::Primary, 620.0);
            let peak =
                Cone::try_new(scene.antisolar(), red.angle() - 1.018_793 * red.fringe(scene.drop_radius))
                    .unwrap();
            let points: Vec<_> = peak.on_screen().polyline(1.2, 300).collect();
            for run in points
                .windows(3)
                .filter(|run| (gaze.camera().rotor() * run[1].extend(1.0).extend(0.0)).y > 0.03)
            {
                let across = (run[2] - run[0]).normalize().perp() * lens().pixel_size() / 4.0;
                let reds: Option<Vec<_>> =
                    (-60..=60).map(|i| Some((colour(&bare, run[1] + across * f64::from(i))?.x, i))).collect();
                let Some(reds) = reds else { continue };
                // Eight bits leave a flat top, so take its middle.
                let top = reds.iter().map(|red| red.0).fold(0.0, f64::max);
                let best: Vec<_> =
                    reds.iter().filter(|red| red.0 > top - 1.0).map(|red| f64::from(red.1) / 4.0).collect();
                let offset = best.iter().sum::<f64>() / best.len() as f64;
                assert!(offset.abs() <= 2.0, "{offset} pixels off at {} in {scene:?}", run[1]);
                checked += 1;
            }
            assert!(
                bare.pixels().all(|pixel| pixel.0[..3].iter().all(|&channel| channel < 250)),
                "the bow clips"
            );

            let gold = bare.enumerate_pixels().filter(|&(x, y, pixel)| dashed[(x, y)] != *pixel);
            let curve: Vec<_> = scene.cone().unwrap().on_screen().polyline(1.8, 4000).collect();
            for direction in gold.step_by(20).map(|(x, y, _)| lens().direction(UVec2::new(x, y))) {
                assert!(
                    curve.iter().any(|point| point.distance(direction.truncate() / direction.z)
                        < 3.5 * lens().pixel_size())
                );
            }
            assert_eq!(bare != dashed, curve.iter().any(|&point| colour(&bare, point).is_some()));
        }
        assert!(checked > 500, "{checked}");
    }
}

#[test]
fn the_bow_is_gone_out_of_the_slice_behind_you_and_on_near_ground() {
    let mut painter = Painter::new(&Gpu::headless().unwrap(), plain(|_| 16));
    // Only the bow depends on the drops.
    let mut bow_shows = |gaze| {
        let [a, b] = [0.1, 1.0].map(|drop_radius| {
            painter
                .photograph(
                    &Scene { gaze, drop_radius, second_bow: false, ..over_plain() },
                    UVec2::splat(200),
                )
                .unwrap()
        });
        difference(&a, &b, 6).1 > 0.0
    };
    let level = Gaze::default();
    assert!(bow_shows(level));
    for gaze in [Gaze { look: 1.0, ..level }, Gaze { turn: 3.1, ..level }] {
        assert!(!bow_shows(gaze), "{gaze:?}");
    }
    let underfoot = |drop_radius| Scene { gaze: Gaze { pitch: -1.12, ..level }, drop_radius, ..over_plain() };
    let [a, b] =
        [0.1, 1.0].map(|radius| colour(&painter.photograph(&underfoot(radius), SIZE).unwrap(), DVec2::ZERO));
    assert_eq!(a, b);
}

#[test]
fn the_suns_disc_shrinks_as_it_leans_out_and_leaves_a_glow() {
    let mut painter = Painter::new(&Gpu::headless().unwrap(), plain(|_| 16));
    let [whole, part, gone, far] = [0.0, 1.6, 4.0, 50.0].map(|lean: f64| {
        let sun = Sun { height: 0.2, bearing: 0.0, lean: lean.to_radians() };
        let picture = painter
            .photograph(&Scene { sun, gaze: Gaze { pitch: 0.2, ..Gaze::default() }, ..over_plain() }, SIZE)
            .unwrap();
        (
            picture.pixels().filter(|pixel| pixel.0 == [255; 4]).count() as f64,
            colour(&picture, DVec2::ZERO).unwrap().x,
        )
    });
    // A ball of radius ρ, cut β from its middle, leaves a disc of area π(ρ² − β²).
    let area = |lean: f64| {
        std::f64::consts::PI * (0.038f64.powi(2) - (lean.to_radians() * 0.2f64.cos()).powi(2))
            / lens().pixel_size().powi(2)
    };
    assert!(
        (whole.0 / area(0.0) - 1.0).abs() < 0.1 && (part.0 / area(1.6) - 1.0).abs() < 0.1,
        "{whole:?} {part:?}"
    );
    assert!(gone.0 == 0.0 && gone.1 > far.1 + 50.0);
}

#[test]
fn a_hill_that_you_cannot_see_shades_the_ground() {
    let hill = |n: u32| if (15..45).contains(&(n % 128)) && (15..45).contains(&(n / 128)) { 56 } else { 16 };
    for gpu in Gpu::for_tests().unwrap() {
        let [open, beside] = [plain(|_| 16), plain(hill)].map(|land| {
            let mut painter = Painter::new(&gpu, land);
            [0.0, 45.0].map(|lean: f64| {
                let sun = Sun { bearing: 0.0, lean: lean.to_radians(), ..Sun::default() };
                let picture = painter
                    .photograph(
                        &Scene { sun, gaze: Gaze { pitch: -1.3, ..Gaze::default() }, ..over_plain() },
                        SIZE,
                    )
                    .unwrap();
                colour(&picture, DVec2::splat(0.02)).unwrap().y
            })
        });
        assert!(beside[0] == open[0] && beside[1] < 0.75 * open[1], "{open:?} {beside:?}");
    }
}

#[test]
fn shading_the_sky_and_the_lakes_sparsely_hardly_changes_the_picture() {
    let land = Arc::new(grow_land(DEFAULT_SEED).unwrap());
    for gpu in Gpu::for_tests().unwrap() {
        let mut painter = Painter::new(&gpu, land.clone());
        for (grain, twist) in Grain::ALL.into_iter().zip([0.0, 0.3, 0.6]) {
            let scene = Scene {
                eye: Walker::starting(&land, grain).eye(),
                grain,
                gaze: Gaze { twist, ..Gaze::default() },
                ..Scene::default()
            };
            let (view, look) = Painter::view(&scene, SIZE);
            let [sparse, full] =
                [look, LandLook { air_stride: NonZeroU8::MIN, half_size_lakes: false, ..look }].map(|look| {
                    gpu.photograph(SIZE, |encoder, target| {
                        painter.draw(encoder, target, &scene, (view, look))
                    })
                    .unwrap()
                });
            let (mean, large) = difference(&sparse, &full, 16);
            assert!(mean < 1.0 && large < 0.01, "{grain:?}: {mean} levels, {large} of pixels");
        }
    }
}
