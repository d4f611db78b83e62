//! Explore's counts, the Labyrinth and the flight school.
#![cfg(test)]

use fastrand::Rng;
use four_math::glam::DVec4;
use four_math::{Bivector, Frame};
use lattice4::Lattice;
use plateau::roam::{Labyrinth, Lesson, Motion, Rooms, School, count};
use plateau::sim::{Course, Field, Mode, Probe, STEP, Snapshot, Stick};
use voronoi4::{Census, Foam, Region};

const FRAME: f64 = 1.0 / 30.0;

fn counted(foam: Foam, frames: u32, motion: Motion) -> Census<lattice4::Cell> {
    let (mut census, mut probe) = (Census::default(), Probe::new());
    let mut world = Snapshot::still(foam, DVec4::ZERO, Frame::IDENTITY, Field::at(Mode::Tesseract, 0.0));
    for _ in 0..=frames {
        count(&mut census, &world, &mut probe).unwrap();
        motion.apply(&mut world);
    }
    census
}

#[test]
fn sliding_through_a_layer_of_cubes_swaps_the_27_nearest_and_moving_in_the_slice_changes_none() {
    let slide = Motion { travel: DVec4::W * 0.03, turn: Bivector::ZERO };
    let cubes = counted(Foam::new(Lattice::Z4, 1), 30, slide);
    assert_eq!((cubes.population(), cubes.births, cubes.deaths, cubes.flips), (27, 27, 27, 0));

    let melted = Foam::new(Lattice::Z4, 1).with_jitter(0.5);
    let within = counted(
        melted,
        100,
        Motion { travel: DVec4::new(0.03, 0.02, 0.05, 0.0), turn: Bivector::XY * 0.02 + Bivector::YZ * 0.03 },
    );
    assert_eq!((within.births, within.deaths, within.flips), (0, 0, 0));
    let through = counted(melted, 100, slide);
    assert!(through.births > 40 && through.deaths > 40 && through.flips > through.births);
}

#[test]
fn following_the_hint_reaches_three_beacons_and_the_third_needs_a_turn_into_w() {
    for (seed, mode) in (0..18).zip(Mode::ALL.into_iter().cycle()) {
        let mut maze = Labyrinth::new(Course::new(mode, seed));
        let first_ana = maze.world().frame.ana();
        for beacon in 0..3 {
            assert_eq!(maze.route().len() as u32, 3 + 2 * beacon);
            let (began, mut strayed) = (maze.world().seconds, 0f64);
            while maze.reached() == beacon {
                // Half of the pilots hold the hint and forward together.
                let (room, aimed) = (maze.room(), seed >= 9 || maze.hint(f64::INFINITY).length() < 0.2);
                maze.advance(
                    Motion { travel: DVec4::Z * f64::from(aimed) * 1.3 * FRAME, turn: maze.hint(FRAME) },
                    FRAME,
                );
                assert!(room == maze.room() || maze.rooms.is_open(room, maze.room()));
                assert!(maze.world().seconds - began < 20.0, "{mode:?} {seed}: stuck before beacon {beacon}");
                strayed = strayed.max(maze.world().frame.forward().dot(first_ana).abs());
            }
            assert!(
                if beacon < 2 { strayed < 1e-6 } else { strayed > 0.5 },
                "{mode:?} {seed} {beacon}: {strayed}"
            );
        }
    }
}

#[test]
fn blundering_about_never_passes_a_wall_or_comes_near_one() {
    let mut probe = Probe::new();
    for (seed, mode) in (0..6).zip(Mode::ALL.into_iter().cycle()) {
        let (mut maze, mut rng, mut doors) =
            (Labyrinth::new(Course::new(mode, seed)), Rng::with_seed(seed), 0);
        let mut turn = Bivector::ZERO;
        for frame in 0..3000 {
            if frame % 20 == 0 {
                turn = Bivector::from_array([(); 6].map(|()| (rng.f64() - 0.5) * 0.08));
            }
            let room = maze.room();
            // Now and then it heads for a door, or it would seldom find one.
            maze.advance(
                Motion {
                    travel: DVec4::Z * 0.06,
                    turn: if frame % 100 < 30 { maze.hint(FRAME) } else { turn },
                },
                FRAME,
            );
            assert!(room == maze.room() || maze.rooms.is_open(room, maze.room()));
            doors += u32::from(room != maze.room());

            // The slicer knows nothing of the maze's collisions.
            let section = probe.slice(&maze.world().foam, &maze.world().slice(), Region::ball(0.2)).unwrap();
            for edge in section.edges() {
                let [a, b] = edge.ends;
                let nearest = a.lerp(b, (-a.dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0));
                assert!(nearest.length() > Rooms::CLEARANCE - 1e-6, "{mode:?} {seed} {frame}");
            }
        }
        assert!(doors > 5, "{mode:?} {seed}: {doors}");
    }
}

#[test]
fn the_school_waits_for_each_idea_and_takes_about_a_minute() {
    let (mut school, mut probe) = (School::default(), Probe::new());
    for lesson in Lesson::ALL {
        assert_eq!(school.lesson(), Some(lesson));
        let (mut idle, place) = (school.clone(), school.world().displacement());
        (0..(20.0 / STEP) as u32).for_each(|_| idle.step(Stick::default(), &mut probe).unwrap());
        assert_eq!(idle.lesson(), Some(lesson));
        while school.lesson() == Some(lesson) {
            let weave = if school.world().seconds % 3.0 < 1.0 { Stick::FULL } else { 0 };
            school.step(Stick { pitch: 0, yaw: weave, roll: 0 }, &mut probe).unwrap();
            assert!(school.world().seconds < 75.0);
        }
        assert_eq!(school.world().frame.ana().w > 1.0 - 1e-9, lesson == Lesson::Plain);
        assert_eq!(school.world().displacement() == place, lesson == Lesson::Turning);
    }
    assert!(school.lesson().is_none() && school.world().seconds > 45.0);
}
