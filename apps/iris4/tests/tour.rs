//! Each goal of the tour is reached by doing what its hint says, and not by standing still.
#![cfg(test)]

use four_math::glam::DVec2;
use iris4::world::{Attempt, DEFAULT_SEED, Gaze, Goal, Scene, Walker, before_a_shadow, grow_land};
use march4::Grain;

fn opening(goal: Goal) -> Scene {
    let (gaze, sun) = goal.opening();
    Scene { gaze, sun, ..Scene::default() }
}

#[test]
fn the_four_turning_goals_hold_at_their_closed_forms() {
    let land = grow_land(DEFAULT_SEED).unwrap();
    let feet = Walker::starting(&land, Grain::Voxel).feet;
    let (sin, (dip, level)) = (Scene::theta().sin(), 22f64.to_radians().sin_cos());
    // e = 1 where a·forward = sin θ, and the bow is lost where a·ana = sin θ.
    let (parabola, lost) =
        (((sin + dip * 0.08f64.sin()) / (level * 0.08f64.cos())).acos(), (sin / level).asin());
    let (turn, look) = (|turn| Gaze { turn, ..Gaze::default() }, |look| Gaze { look, ..Gaze::default() });
    for (goal, moves, reached) in [
        (Goal::Parabola, &[turn(parabola)][..], true),
        (Goal::Parabola, &[turn(parabola - 0.1), turn(0.2)], false),
        (Goal::Lose, &[look(lost + 0.01)], true),
        (Goal::Lose, &[look(lost - 0.01)], false),
        (Goal::Shrink, &[look(0.6)], true),
        (Goal::Shrink, &[look(0.6 + 0.6)], false),
        (Goal::Shrink, &[Gaze { pitch: 0.3, ..look(0.6) }], false),
        (Goal::Sun, &[look(-35f64.to_radians()), turn(3.1)], true),
        (Goal::Sun, &[turn(3.1)], false),
    ] {
        let (mut scene, mut attempt) = (opening(goal), Attempt::new(goal));
        for &by in moves {
            attempt.watch(&land, &scene, feet, 1.0);
            assert!(!attempt.is_reached(), "{goal:?}");
            scene.gaze = scene.gaze.moved(by);
        }
        attempt.watch(&land, &scene, feet, 1.0);
        assert_eq!(attempt.is_reached(), reached, "{goal:?} {moves:?}");
    }
}

#[test]
fn a_short_walk_finds_the_shadow_of_an_unseen_hill_unless_the_sun_is_in_the_slice() {
    let land = grow_land(DEFAULT_SEED).unwrap();
    for grain in Grain::ALL {
        let start = before_a_shadow(&land, &Scene { grain, ..opening(Goal::Shadow) }).unwrap();
        let found = |scene: Scene, bearing: u32| {
            let (mut walker, mut attempt) = (start, Attempt::new(Goal::Shadow));
            (0..120).position(|_| {
                attempt.watch(&land, &Scene { grain, ..scene }, walker.feet, 0.1);
                walker.walk(
                    &land,
                    grain,
                    scene.gaze.heading(),
                    DVec2::from_angle(f64::from(bearing) * std::f64::consts::FRAC_PI_4),
                    0.1,
                );
                attempt.is_reached()
            })
        };
        // Straight ahead, not at once, and without having to stop.
        assert!(found(opening(Goal::Shadow), 2).is_some_and(|steps| (5..13).contains(&steps)), "{grain:?}");
        assert!((0..8).all(|bearing| found(Scene::default(), bearing).is_none()));
    }
}

#[test]
fn other_lands_have_such_a_shadow_too() {
    let has_one = |&seed: &u32| {
        let land = grow_land(seed).unwrap();
        Grain::ALL
            .into_iter()
            .all(|grain| before_a_shadow(&land, &Scene { grain, ..opening(Goal::Shadow) }).is_some())
    };
    assert_eq!((0..12).filter(|seed| !has_one(seed)).collect::<Vec<_>>(), [0; 0]);
}
