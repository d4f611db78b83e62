//! The land, the walker, and the ways to shape the bow.
#![cfg(test)]

use std::f64::consts::PI;

use fastrand::Rng;
use four_math::glam::{DVec2, DVec4, UVec3};
use four_math::{ConicKind, Frame, Ray};
use iris4::world::{
    DEFAULT_SEED, EYE_HEIGHT, Gaze, LAND_SIZE, STEP_HEIGHT, Scene, Shape, Sun, WATER, Walker, grow_land,
};
use march4::{Grain, Heightfield, Surface};

fn angle(rng: &mut Rng, most: f64) -> f64 {
    (rng.f64() * 2.0 - 1.0) * most
}

fn scenes() -> impl Iterator<Item = Scene> {
    let mut rng = Rng::with_seed(1);
    (0..500).map(move |_| {
        let [turn, twist, look, bearing] = [(); 4].map(|()| angle(&mut rng, PI));
        let sun = Sun { height: 1.5 * rng.f64(), bearing, lean: angle(&mut rng, 1.5) };
        Scene { gaze: Gaze { turn, twist, look, pitch: angle(&mut rng, 1.3) }, sun, ..Scene::default() }
    })
}

fn eccentricity(scene: &Scene) -> f64 {
    scene.cone().unwrap().on_screen().eccentricity()
}

#[test]
fn the_land_is_seeded_within_its_heights_and_as_smooth_across_its_seams_as_anywhere() {
    let (land, other) = (grow_land(1).unwrap(), grow_land(2).unwrap());
    assert!(land.heights() == grow_land(1).unwrap().heights() && land.heights() != other.heights());
    for land in [land, other] {
        let share = |test: fn(u8) -> bool| {
            land.heights().iter().filter(|&&height| test(height)).count() as f64 / land.heights().len() as f64
        };
        assert_eq!(share(|height| (4..=56).contains(&height)), 1.0);
        assert!((0.1..0.5).contains(&share(|height| height < WATER)) && share(|height| height >= 44) > 0.0);
        let rng = &mut Rng::with_seed(0);
        for axis in [DVec4::X, DVec4::Z, DVec4::W] {
            let mut steepest = |at: f64| {
                let points = (0..3000).map(|_| {
                    DVec4::new(rng.f64(), 0.0, rng.f64(), rng.f64()) * 192.0 * (1.0 - axis) + axis * at
                });
                points
                    .map(|point| land.height_at(point).abs_diff(land.height_at(point - axis)))
                    .max()
                    .unwrap()
            };
            assert!(steepest(0.5) <= steepest(10.5).min(2));
        }
    }
}

#[test]
fn you_start_dry_and_sunlit_with_the_whole_bow_clear_of_near_ground() {
    for seed in [DEFAULT_SEED, 1, 2, 3] {
        let land = grow_land(seed).unwrap();
        for grain in Grain::ALL {
            let scene = Scene { eye: Walker::starting(&land, grain).eye(), ..Scene::default() };
            assert!(scene.eye.y > f64::from(WATER) + EYE_HEIGHT);
            assert!(
                land.cast(grain, &Ray { origin: scene.eye, direction: scene.sun.direction() }, 500.0)
                    .is_none()
            );
            let slice = four_math::Slice::through(scene.eye, scene.gaze.camera());
            let rays = scene
                .cone()
                .unwrap()
                .on_screen()
                .polyline(3.0, 200)
                .filter_map(|point| slice.ray(point.extend(1.0)));
            assert!(
                rays.filter(|ray| ray.direction.y > 0.05).all(|ray| land.cast(grain, &ray, 30.0).is_none()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn no_ground_breaks_the_surface_of_open_water() {
    let land = Heightfield::new(UVec3::ONE, vec![WATER - 1], WATER).unwrap();
    let rng = &mut Rng::with_seed(2);
    for (grain, _) in Grain::ALL.into_iter().flat_map(|grain| (0..500).map(move |n| (grain, n))) {
        let origin = (DVec4::new(rng.f64(), 0.0, rng.f64(), rng.f64()) * 50.0).with_y(20.0);
        assert_eq!(
            land.cast(grain, &Ray { origin, direction: DVec4::NEG_Y }, 50.0).unwrap().surface,
            Surface::Water
        );
    }
}

#[test]
fn walking_never_climbs_more_than_a_step_wraps_only_on_voxels_and_settles() {
    let (land, rng) = (grow_land(DEFAULT_SEED).unwrap(), &mut Rng::with_seed(3));
    for grain in Grain::ALL {
        let (mut walker, mut heading, mut climbed, mut strayed) =
            (Walker::starting(&land, grain), Frame::IDENTITY, 0.0, false);
        for step in 0..20_000 {
            if step % 400 == 0 {
                heading =
                    Gaze { turn: angle(rng, 1.0), twist: angle(rng, PI), look: angle(rng, 1.0), pitch: 0.0 }
                        .heading();
            }
            let before = walker.feet;
            walker.walk(&land, grain, heading, DVec2::Y, 1.0 / 120.0);
            let Walker { feet, .. } = walker;
            assert!(feet.y - before.y <= STEP_HEIGHT + 1e-9 && walker.eye().y > feet.y + 1.0);
            assert!((feet.y - land.ground_under(grain, feet).unwrap()).abs() < 1e-9);
            climbed += (feet.y - before.y).max(0.0);
            strayed |= !(0.0..=f64::from(LAND_SIZE.y)).contains(&feet.z);
            assert!(grain == Grain::Voxel || (feet - before).with_y(0.0).length() < 0.1401);
        }
        assert!(climbed > 50.0 && strayed == (grain != Grain::Voxel), "{grain:?} climbed {climbed}");
        walker.walk(&land, grain, heading, DVec2::ZERO, 2.0);
        assert_eq!(walker.eye().y, walker.feet.y + 1.7 / 0.25);
    }
}

#[test]
fn you_walk_at_4_2_metres_a_second_and_slide_along_a_cliff() {
    let land =
        Heightfield::new(UVec3::new(64, 1, 1), (0..64).map(|x| if x < 20 { 5 } else { 30 }).collect(), 0)
            .unwrap();
    let mut walker = Walker::at(&land, Grain::Kelvin, DVec4::new(10.0, 0.0, 0.0, 0.0));
    walker.walk(&land, Grain::Kelvin, Frame::IDENTITY, DVec2::ONE, 2.0);
    assert!(
        (17.0..20.5).contains(&walker.feet.x)
            && (walker.feet.z - 2.0 * 4.2 / 0.25 / 2f64.sqrt()).abs() < 1e-6,
        "{walker:?}"
    );
}

#[test]
fn turning_twisting_and_looking_apply_in_that_order_and_read_back() {
    let quarter = PI / 2.0;
    let heading = Gaze { turn: quarter, twist: quarter, look: quarter, pitch: 0.0 }.heading();
    // Forward goes to +x and right to −z; right to +w and ana to +z; forward to +z and ana to −x.
    assert!(heading.forward().abs_diff_eq(DVec4::Z, 1e-15) && heading.right().abs_diff_eq(DVec4::W, 1e-15));
    for gaze in
        scenes().map(|scene| scene.gaze).chain([Gaze { turn: 0.3, twist: quarter, look: 0.5, pitch: 0.0 }])
    {
        let read = gaze.with_heading(gaze.heading());
        assert!(
            (read.turn - gaze.turn).abs() + (read.twist - gaze.twist).abs() + (read.look - gaze.look).abs()
                < 1e-9
        );
        assert!(
            Gaze::default()
                .with_heading(gaze.heading())
                .heading()
                .to_mat4()
                .abs_diff_eq(gaze.heading().to_mat4(), 1e-12)
        );
        assert!(
            gaze.moved(Gaze { turn: 0.7, ..Gaze::default() })
                .heading()
                .ana()
                .abs_diff_eq(gaze.heading().ana(), 1e-12)
        );
        assert!(gaze.squared_up().heading().ana().abs_diff_eq(DVec4::W, 1e-15));
    }
}

#[test]
fn looking_into_w_keeps_the_shape_only_with_a_level_gaze() {
    let mut changed = 0;
    for scene in scenes() {
        let level = Scene { gaze: Gaze { pitch: 0.0, ..scene.gaze }, ..scene };
        let looked =
            |scene: Scene| Scene { gaze: scene.gaze.moved(Gaze { look: 0.6, ..Gaze::default() }), ..scene };
        assert!((eccentricity(&looked(level)) - eccentricity(&level)).abs() < 1e-12);
        changed += usize::from((eccentricity(&looked(scene)) - eccentricity(&scene)).abs() > 0.01);
    }
    assert!(changed > 300);
}

#[test]
fn every_shape_and_every_place_on_the_map_can_be_reached_from_anywhere() {
    let rng = &mut Rng::with_seed(4);
    let shapes = [Shape::Circle, Shape::Ellipse, Shape::Parabola, Shape::Hyperbola, Shape::Lost];
    let kinds =
        [ConicKind::Circle, ConicKind::Ellipse, ConicKind::Parabola, ConicKind::Hyperbola, ConicKind::None];
    for scene in scenes()
        .chain([Scene::default(), Scene { gaze: Gaze { turn: PI, ..Gaze::default() }, ..Scene::default() }])
    {
        let aimed = |(gaze, sun): (Gaze, Sun)| {
            assert!(gaze.pitch.abs() <= Gaze::MOST_PITCH + 1e-9 && sun.height <= scene.sun.height);
            Scene { gaze, sun, ..scene }
        };
        for (shape, kind) in shapes.into_iter().zip(kinds) {
            let there = aimed(scene.shaped(shape));
            assert_eq!(there.cone().unwrap().on_screen().kind(1e-6), kind);
            assert!(scene.sun.height > 0.6 || there.sun == scene.sun, "a low sun need not move");
        }
        let place = DVec2::from_angle(rng.f64() * PI / 2.0) * rng.f64().sqrt();
        assert!(aimed(scene.aimed_at(place)).place_on_map().abs_diff_eq(place, 1e-6));
    }
}
