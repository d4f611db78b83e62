use std::num::NonZeroU8;

use fastrand::Rng;
use four_math::glam::{DVec3, DVec4, UVec2, UVec3};
use four_math::{Bivector, Frame, Ray};
use four_shell::capture::RgbaImage;
use four_shell::{Gpu, PICTURE_FORMAT, Uniform, wgpu};
use march4::gpu::{Canvas, LandLook, LandRenderer, Shading};
use march4::{Grain, Heightfield, Horizon, LandError, LandHit, LandView, Lens, Shadows, Surface};

use crate::rays::{Brute, Expected, WATER, land, rays};
use crate::{fraction, point};

const LENS: Lens = Lens { size: UVec2::new(65, 45), tan_half_height: 0.85 };
const LIMIT: f64 = 100.0;
const PLACES: [DVec4; 2] =
    [DVec4::new(0.3, 0.0, -0.2, 0.41), DVec4::new(1e9 + 0.3, 0.0, -2e9 - 0.2, 3e9 + 0.41)];

fn pixels() -> impl Iterator<Item = UVec2> {
    (0..LENS.size.element_product()).map(|n| UVec2::new(n % LENS.size.x, n / LENS.size.x))
}

/// Squared up, where the middle row and column have zero components; twisted; and nearly straight down and up.
fn views(rng: &mut Rng, land: &Heightfield, grain: Grain) -> Vec<LandView> {
    let view = |(index, pitch): (usize, f64)| {
        let (turn, place) = (point(rng, 3.0) * f64::from(index > 1), PLACES[index % 2] + point(rng, 20.0));
        let heading =
            Frame::IDENTITY.turned(Bivector::XZ * turn.x + Bivector::XW * turn.y + Bivector::ZW * turn.z);
        let eye = place.with_y(land.ground_under(grain, place).unwrap() + 2.1 + 5.0 * rng.f64());
        LandView { lens: LENS, eye, heading, pitch, distance: LIMIT, grain }
    };
    [0.0, 0.0, 0.08, -0.4, -1.3, 0.75].into_iter().enumerate().map(view).collect()
}

fn check(found: Option<LandHit>, expected: Option<Expected>, ray: &Ray) {
    let agrees = match (found, expected) {
        (Some(found), Some(expected)) => {
            let surface = match (found.surface, expected.ground) {
                (Surface::Ground { cell, seam }, Some(ground)) => {
                    cell == ground.0 && (seam - ground.1).abs() < 1e-6
                }
                (surface, ground) => surface == Surface::Water && ground.is_none(),
            };
            let outside =
                found.normal.abs_diff_eq(expected.normal, 1e-12) && found.normal.dot(ray.direction) < 0.0;
            (found.distance - expected.distance).abs() < 1e-8
                && outside
                && (surface || expected.distance == 0.0)
        }
        (found, expected) => found.is_none() && expected.is_none(),
    };
    assert!(agrees, "{ray:?}\n{found:?}\n{expected:?}");
}

#[test]
fn any_ray_on_the_cpu_agrees_with_brute_force() {
    let (rng, land) = (&mut Rng::with_seed(1), land());
    for grain in Grain::ALL {
        let brute = Brute::new(&land, grain);
        for ray in PLACES.into_iter().flat_map(|place| rays(rng, place, 3000)) {
            check(land.cast(grain, &ray, LIMIT), brute.cast(&ray, LIMIT, DVec4::ZERO), &ray);
            let down = brute
                .cast(&Ray { origin: ray.origin.with_y(40.0), direction: DVec4::NEG_Y }, LIMIT, DVec4::ZERO)
                .unwrap();
            let ground = land.ground_under(grain, ray.origin).unwrap();
            assert!((ground - (40.0 - down.distance)).abs() < 1e-8);
            assert!(grain != Grain::Voxel || ground == f64::from(land.height_at(ray.origin).max(WATER)));
        }
    }
}

#[test]
fn a_cameras_rays_on_the_cpu_agree_with_brute_force() {
    let (rng, land, mut horizon) = (&mut Rng::with_seed(2), land(), Horizon::default());
    for grain in Grain::ALL {
        let brute = Brute::new(&land, grain);
        // The far and wide views need the looser ceilings, and past those the highest ground.
        let reaches = [(LIMIT, 0.85), (190.0, 0.85), (1024.0, 3.0)];
        for (view, (distance, tan_half_height)) in
            views(rng, &land, grain).into_iter().flat_map(|view| reaches.map(|reach| (view, reach)))
        {
            let view = LandView { distance, lens: Lens { tan_half_height, ..LENS }, ..view };
            horizon.survey(&land, &view).unwrap();
            let strips = horizon.strips_with_ground::<13>(&land);
            for pixel in pixels() {
                let ray = view.slice().ray(view.lens.direction(pixel)).unwrap();
                let expected = brute.cast(&ray, distance, view.heading.ana());
                check(horizon.cast(&land, pixel), expected, &ray);
                let strip = strips[pixel.x as usize / 5] >> ((2 * pixel.y + 1) * 32 / LENS.size.y) & 1;
                assert!(strip == 1 || expected.is_none_or(|hit| hit.ground.is_none()));
            }
        }
    }
}

struct Rig {
    gpu: Gpu,
    renderer: LandRenderer,
    probe: Uniform<[u32; 4]>,
    rays: wgpu::TextureView,
}

impl Rig {
    fn new(gpu: Gpu) -> Self {
        let rays = gpu.texture(LENS.size * UVec2::new(2, 1), wgpu::TextureFormat::Rgba32Uint);
        let probe = Uniform::new(&gpu, &[&rays]);
        let shading = Shading {
            wgsl: include_str!("land.wgsl"),
            layout: Some(&probe.layout),
            target_format: PICTURE_FORMAT,
        };
        Self { renderer: LandRenderer::new(&gpu.device, &gpu.queue, land(), &shading), gpu, probe, rays }
    }

    fn shoot(&mut self, view: &LandView, probe: [u32; 4]) -> RgbaImage {
        self.probe.set(&self.gpu, &probe);
        let look = LandLook {
            sun: DVec4::ONE,
            air_stride: NonZeroU8::MAX,
            half_size_lakes: false,
            antialias: false,
        };
        let (device, queue, bind_group) = (&self.gpu.device, &self.gpu.queue, Some(&self.probe.bind_group));
        let draw = |encoder: &mut _, target: &_| {
            Ok(self.renderer.draw(
                Canvas { device, queue, encoder, target, bind_group, constants: Default::default() },
                view,
                &look,
            )?)
        };
        self.gpu.photograph(LENS.size, draw).unwrap()
    }

    /// Holds every pixel against brute force, and counts the hits. In `f32` a ray that all but touches a
    /// rim may pass on its other side, so a pixel may agree with a ray a ten-thousandth away instead.
    fn check(
        &mut self,
        view: &LandView,
        mode: [u32; 2],
        brute: &Brute,
        expect: impl Fn(usize, DVec4) -> Option<Expected>,
    ) -> usize {
        let shots = [0, 1, 2, 3].map(|what| self.shoot(view, [what, mode[0], mode[1], 0]));
        let (rng, mut hits, mut nudged) = (&mut Rng::with_seed(0), 0, 0);
        for (index, pixel) in pixels().enumerate() {
            let [distance, seam, seed, normal] = shots.each_ref().map(|shot| shot[(pixel.x, pixel.y)].0);
            let near = |bytes: [u8; 4], value: DVec3| {
                (DVec3::from_slice(&bytes.map(f64::from)) - value * 255.0).abs().max_element() < 1.0
            };
            let agrees = |expected: Option<Expected>| {
                let Some(expected) = expected.filter(|hit| hit.distance > 0.0) else {
                    return fraction(distance) == 0.0;
                };
                let surface = expected.ground.map_or(fraction(seam) > 0.999, |(cell, rim)| {
                    let folded =
                        (((brute.grain.seed(cell) - view.eye).truncate() / 8.0).fract_gl() * 2.0 - 1.0).abs();
                    near(seed, folded) && (fraction(seam) * 2.0 - rim).abs() < 5e-3
                });
                surface
                    && near(normal, 0.5 + 0.5 * expected.normal.truncate())
                    && (fraction(distance) * 128.0 - expected.distance).abs() < 5e-3
            };
            let expected = expect(index, DVec4::ZERO);
            hits += usize::from(expected.is_some());
            if !agrees(expected) {
                nudged += 1;
                let found = (fraction(distance) * 128.0, fraction(seam) * 2.0);
                assert!(
                    (0..200).any(|_| agrees(expect(index, point(rng, 1e-4)))),
                    "{:?}, mode {mode:?}: {pixel} shows {found:?} for {expected:?} in {view:?}",
                    self.gpu.device.adapter_info().backend
                );
            }
        }
        assert!(nudged < 10, "{nudged} pixels of {view:?} lie on rims");
        hits
    }
}

#[test]
fn the_shader_agrees_with_brute_force_for_a_camera_its_reflections_and_any_ray() {
    let land = land();
    for mut rig in Gpu::for_tests().unwrap().into_iter().map(Rig::new) {
        let rng = &mut Rng::with_seed(3);
        for grain in Grain::ALL {
            let (brute, mut hits) = (Brute::new(&land, grain), 0);
            for (number, view) in views(rng, &land, grain).into_iter().enumerate() {
                let (slice, ana, all) = (view.slice(), view.heading.ana(), pixels().collect::<Vec<_>>());
                let ray = |index: usize, nudge| Ray {
                    origin: view.eye + nudge,
                    ..slice.ray(LENS.direction(all[index])).unwrap()
                };
                hits += rig
                    .check(&view, [0, 0], &brute, |index, nudge| brute.cast(&ray(index, nudge), LIMIT, ana));
                rig.check(&view, [0, 1], &brute, |index, nudge| {
                    let (ray, first) = (ray(index, nudge), brute.cast(&ray(index, nudge), LIMIT, ana)?);
                    if first.ground.is_some() {
                        return Some(first);
                    }
                    // The shader starts a reflection 0.002 above the water.
                    let (direction, start) =
                        (ray.direction.with_y(-ray.direction.y), first.distance - 2e-3 / ray.direction.y);
                    let origin = ray.at(start).with_y(f64::from(WATER) + 2e-3);
                    let second = brute.cast(&Ray { origin, direction }, LIMIT - start, ana)?;
                    Some(Expected { distance: start + second.distance, ..second })
                });
                if number < 2 {
                    let rays = rays(rng, view.eye, all.len());
                    rig.gpu.write(
                        &rig.rays,
                        &rays
                            .iter()
                            .map(|ray| [ray.origin - view.eye, ray.direction].map(DVec4::as_vec4))
                            .collect::<Vec<_>>(),
                    );
                    let nudged =
                        |index: usize, nudge| Ray { origin: rays[index].origin + nudge, ..rays[index] };
                    hits += rig.check(&view, [1, 0], &brute, |index, nudge| {
                        brute.cast(&nudged(index, nudge), LIMIT, DVec4::ZERO)
                    });
                }
            }
            assert!(hits > 10_000, "{hits}");
        }
    }
}

#[test]
fn a_hill_off_in_w_shades_you_only_when_the_sun_leans_its_way() {
    // A plain 4 high, and a block 24 high that fills z from 20 to 30 and w from 20 to 30.
    let height = |n: u32| if (20..30).contains(&(n % 100)) && (20..30).contains(&(n / 100)) { 24 } else { 4 };
    let land = Heightfield::new(UVec3::new(1, 100, 100), (0..10_000).map(height).collect(), 0).unwrap();
    let shadow = |sun| Shadows::new(&land, sun).height_at(DVec4::splat(0.5));
    assert!(shadow(DVec4::new(0.0, 0.4, 1.0, 0.0)) < 4.0);
    assert!((shadow(DVec4::new(0.0, 0.4, 1.0, 1.0)) - (24.0 - 0.4 * 20.0)).abs() < 0.2);
    assert!(shadow(DVec4::Y) == 0.0 && shadow(DVec4::new(1.0, -0.1, 0.0, 0.0)) >= 24.0);
}

#[test]
fn shadows_agree_with_rays_to_the_sun_away_from_their_edges() {
    let hills = |n: u32| {
        let waves = (UVec3::new(n, n / 60, n / 3600) % 60)
            .as_dvec3()
            .map(|x| (x * std::f64::consts::TAU / 60.0).sin());
        (25.0 + 7.0 * waves.element_sum()) as u8
    };
    let land = Heightfield::new(UVec3::splat(60), (0..216_000).map(hills).collect(), 0).unwrap();
    let (rng, mut counts) = (&mut Rng::with_seed(4), [0; 4]);
    for _ in 0..20 {
        let direction = point(rng, 1.0).with_y(0.0).normalize().with_y(0.15 + 0.4 * rng.f64()).normalize();
        let shadows = Shadows::new(&land, direction);
        for origin in (0..300).map(|_| point(rng, 50.0).floor() + 0.5) {
            let edge = shadows.height_at(origin);
            for (slot, y) in [(0, edge + 2.0), (2, edge - 2.0)]
                .into_iter()
                .filter(|side| side.1 > land.height_at(origin).into())
            {
                counts[slot
                    + usize::from(
                        land.cast(Grain::Voxel, &Ray { origin: origin.with_y(y), direction }, 1e3).is_some(),
                    )] += 1;
            }
        }
    }
    let [lit, wrongly_lit, wrongly_dark, dark] = counts;
    assert!(wrongly_lit * 100 < lit && wrongly_dark * 100 < dark, "{counts:?}");
}

#[test]
fn bad_land_and_bad_views_are_errors() {
    assert_eq!(
        Heightfield::new(UVec3::new(257, 1, 1), vec![0; 257], 0).unwrap_err(),
        LandError::BadSize(UVec3::new(257, 1, 1))
    );
    assert_eq!(
        Heightfield::new(UVec3::splat(2), vec![0; 7], 0).unwrap_err(),
        LandError::WrongCount { needed: 8, given: 7 }
    );
    let (land, mut horizon) = (land(), Horizon::default());
    let view = views(&mut Rng::with_seed(5), &land, Grain::Kelvin)[0];
    let tipped = Frame::IDENTITY.turned(Bivector::XY);
    for bad in [
        LandView { eye: DVec4::NAN, ..view },
        LandView { distance: 1e4, ..view },
        LandView { heading: tipped, ..view },
    ] {
        assert_eq!(
            (horizon.survey(&land, &bad), horizon.cast(&land, UVec2::ZERO)),
            (Err(LandError::BadView), None)
        );
    }
    assert_eq!(land.cast(Grain::Cell24, &Ray { origin: DVec4::NAN, direction: DVec4::X }, 1.0), None);
    assert_eq!(
        land.cast(Grain::Cell24, &Ray { origin: DVec4::Y * 99.0, direction: DVec4::X }, f64::INFINITY),
        None
    );
}
