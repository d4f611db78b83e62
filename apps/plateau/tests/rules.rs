//! The simulation against the rules' own numbers.
#![cfg(test)]

use fastrand::Rng;
use four_math::Frame;
use four_math::glam::DVec4;
use jiff::civil::date;
use lattice4::{Cell, CellHash};
use plateau::sim::{Course, Field, Mode, Obstacle, Phase, Pilot, Probe, Run, STEP, Steering, Stick};
use voronoi4::Sites;

const PITCH: Stick = Stick { pitch: Stick::FULL, yaw: 0, roll: 0 };
const YAW: Stick = Stick { pitch: 0, yaw: Stick::FULL, roll: 0 };
const ROLL: Stick = Stick { pitch: 0, yaw: 0, roll: Stick::FULL };

fn held(stick: Stick, steps: u32) -> Run {
    let mut run = Run::new(Course::new(Mode::Kelvin, 1));
    (0..steps).for_each(|_| run.advance(stick));
    run
}

fn random_stick(rng: &mut Rng) -> Stick {
    Stick { pitch: rng.i8(..), yaw: rng.i8(..), roll: rng.i8(..) }
}

#[test]
fn a_quarter_second_tap_tips_the_nose_ana_by_the_reference_amounts() {
    let start = held(Stick::default(), 0).now().frame;
    let [pitched, yawed, rolled] = [PITCH, YAW, ROLL].map(|stick| held(stick, 30).now().frame);
    assert!((pitched.forward().w - 0.206).abs() < 5e-4 && (yawed.forward().w - 0.206).abs() < 5e-4);
    assert!((rolled.forward().w - 0.0914).abs() < 5e-5);
    assert!(pitched.forward().dot(start.up()) > 0.3 && yawed.forward().dot(start.right()) > 0.3);
    assert!(rolled.right().dot(start.up()) < -0.1, "the right wing drops");
}

#[test]
fn each_control_is_a_double_rotation_coupled_by_a_half() {
    let steering = Steering::standard();
    for turn in [steering.pitch, steering.yaw, steering.roll] {
        let [first, second] = turn.planes();
        assert!((first.angle - 1.0).abs() < 1e-15 && (second.angle.abs() - 0.5).abs() < 1e-15);
    }
    for angle in [0.1, 1.0, 2.5] {
        let nose = Frame::IDENTITY.turned(steering.turn(0.0, 0.0, angle)).forward();
        assert!((nose.w - (0.5 * angle).sin()).abs() < 1e-15);
    }
}

#[test]
fn without_coupling_or_tilt_flight_never_leaves_the_slice() {
    let (rng, flat) = (&mut Rng::with_seed(1), Steering::new(0.0, 0.0));
    let frame =
        (0..5000).fold(Frame::IDENTITY, |frame, _| frame.turned(flat.turn(rng.f64(), rng.f64(), rng.f64())));
    assert!(frame.ana().abs_diff_eq(DVec4::W, 1e-12));
}

#[test]
fn flying_straight_never_moves_the_slice() {
    let mut run = held(PITCH, 60);
    let (from, frame) = (run.now().displacement(), run.now().frame);
    (0..600).for_each(|_| run.advance(Stick::default()));
    let travel = run.now().displacement() - from;
    assert!(travel.w > 3.0 && travel.dot(frame.ana()).abs() < 1e-12);
}

#[test]
fn no_input_turns_faster_than_three_times_full_stick() {
    let wild = held(Stick { pitch: i8::MIN, yaw: i8::MAX, roll: i8::MAX }, 50);
    assert_eq!(wild.now(), held(Stick { pitch: -120, yaw: 120, roll: 40 }, 50).now());
}

#[test]
fn the_field_meets_its_marks_and_is_continuous_and_monotone() {
    for (mode, opening, melted) in
        [(Mode::Tesseract, 0.08, 0.5), (Mode::Kelvin, 0.04, 0.2), (Mode::Cell24, 0.04, 0.25)]
    {
        let at = |distance| Field::at(mode, distance);
        let marks = [
            (at(120.0).jitter, opening),
            (at(300.0).jitter, melted),
            (at(320.0).solid_share, 0.0),
            (at(560.0).solid_share, 0.06),
            (at(1000.0).solid_share, 0.11),
            (at(560.0).scale, 1.0),
            (at(900.0).scale, 0.75),
            (at(0.0).speed, 2.0),
            (at(900.0).speed, 3.6),
            (at(2000.0).speed, 4.2),
        ];
        assert!(marks.iter().all(|(found, expected)| (found - expected).abs() < 1e-12), "{marks:?}");
        assert_eq!(at(2000.0), at(1e9));
        for (a, b) in (0..2500).map(|cell| (at(cell.into()), at(f64::from(cell) + 1.0))) {
            let changes =
                [b.jitter - a.jitter, b.solid_share - a.solid_share, a.scale - b.scale, b.speed - a.speed];
            assert!(changes.iter().all(|change| (0.0..0.003).contains(change)));
        }
    }
    assert_eq!([0.0, 120.0, 320.0, 560.0, 900.0].map(Phase::at), Phase::ALL);
    assert_eq!([119.9, 319.9, 559.9, 899.9, 1e9].map(Phase::at), Phase::ALL);
}

#[test]
fn a_run_starts_at_a_site_square_to_w_and_off_the_axes() {
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..30).map(move |seed| (mode, seed))) {
        let run = Run::new(Course::new(mode, seed));
        let now = run.now();
        assert!(
            now.foam.nearest(now.position).unwrap().distance < 1e-15
                && now.frame.ana().abs_diff_eq(DVec4::W, 1e-15)
        );
        assert!(now.frame.forward().truncate().abs().min_element() > 0.1);
    }
}

#[test]
fn the_press_scales_the_foam_about_the_craft() {
    let mut run = Run::starting_at(Course::new(Mode::Kelvin, 1), 560.0);
    while run.now().distance < 900.0 {
        let before = run.now().clone();
        run.advance(Stick::default());
        let through_foam = run.now().displacement().distance(before.displacement());
        assert!((through_foam * before.field.scale - before.field.speed * STEP).abs() < 1e-11);
    }
}

#[test]
fn a_run_ends_at_the_first_touch_after_its_grace() {
    let (rng, probe, mut ends) = (&mut Rng::with_seed(2), &mut Probe::new(), [0, 0]);
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..40).map(move |seed| (mode, seed))) {
        let (mut run, stick) =
            (Run::starting_at(Course::new(mode, seed), 2000.0), Stick { pitch: 5, ..random_stick(rng) });
        while run.crash().is_none() {
            run.step(stick, probe).unwrap();
            let now = run.now();
            let clear = probe.clearance(&now.foam, &now.slice(), 0.5, |cell| now.is_solid(cell)).unwrap();
            let touching = clear.edge.is_some_and(|edge| edge.distance * 0.75 < 0.05)
                || clear.solid.is_some_and(|solid| solid.distance * 0.75 < 0.07);
            assert_eq!(run.crash().is_some(), touching && now.seconds > 1.2001);
        }
        ends[usize::from(run.crash().unwrap().obstacle == Obstacle::Solid)] += 1;
        let ended = run.clone();
        run.step(stick, probe).unwrap();
        assert_eq!(run, ended);
    }
    assert!(ends[0] > 20 && ends[1] > 5, "{ends:?}");
}

/// Searches for runs in which the craft's own cell sets round it, after the grace.
#[test]
fn a_cell_clouds_for_a_second_before_it_sets_and_lets_the_craft_leave() {
    let (probe, mut found) = (&mut Probe::new(), 0);
    let mut path = Run::starting_at(Course::new(Mode::Tesseract, 0), 400.0);
    (0..150).for_each(|_| path.advance(Stick::default()));
    let share = path.now().field.solid_share;
    // Any cell about three steps ahead whose number is just over the share at step 150.
    let promising = |seed: &u64| {
        let ahead = (-2..=2).flat_map(|x| (-1..=1).map(move |y| Cell::new(x, y, 3, 0)));
        ahead.into_iter().any(|cell| (share..share + 1e-4).contains(&CellHash::new(*seed, cell).unit(4)))
    };
    for seed in (0..400_000).filter(promising) {
        let (mut run, mut history, mut set_round) =
            (Run::starting_at(Course::new(Mode::Tesseract, seed), 400.0), Vec::new(), None);
        while run.crash().is_none() && run.steps() < 300 {
            history.push(run.now().clone());
            run.step(Stick::default(), probe).unwrap();
            let (now, own) = (run.now(), run.now().foam.nearest(run.now().position).unwrap().site);
            if !run.in_grace() && now.cloudiness(own) == 1.0 && history.last().unwrap().cloudiness(own) < 1.0
            {
                let earlier = |steps: usize| history[history.len() - steps].cloudiness(own);
                assert!(earlier(125) == 0.0 && (earlier(60) - 0.5).abs() < 0.05);
                set_round = Some(own);
            }
            if set_round == Some(own) {
                assert!(!now.is_solid(own) && run.crash().is_none_or(|crash| crash.point.length() > 0.0));
            }
        }
        found += usize::from(set_round.is_some_and(|cell| run.now().is_solid(cell)));
    }
    assert!(found > 0, "no craft left a cell that set round it");
}

#[test]
fn the_autopilots_inputs_fly_the_same_run_again() {
    for (mode, distance) in Mode::ALL.into_iter().zip([0.0, 450.0, 1300.0]) {
        let start = Run::starting_at(Course::new(mode, 5), distance);
        let (mut run, mut again, mut pilot, probe) =
            (start.clone(), start, Pilot::default(), &mut Probe::new());
        for _ in 0..15 * 120 {
            let stick = pilot.fly(&mut run).unwrap();
            assert!(stick.pitch.abs().max(stick.yaw.abs()) <= Stick::FULL);
            again.step(stick, probe).unwrap();
        }
        assert!(run.crash().is_none() && run == again);
    }
}

/// Replays rest on these bits. They record the rules as they are: a change here is a change of rules.
#[test]
fn a_fixed_flight_ends_on_the_same_bits_everywhere() {
    let (probe, mut digest) = (&mut Probe::new(), 0);
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..20).map(move |seed| (mode, seed))) {
        let mut run = Run::starting_at(Course::new(mode, seed), 60.0 * seed as f64);
        while run.crash().is_none() {
            let [pitch, yaw, roll, ..] =
                CellHash::new(seed, Cell::splat((run.steps() / 20).into())).bits().to_le_bytes();
            run.step(Stick { pitch: pitch as i8, yaw: yaw as i8, roll: roll as i8 }, probe).unwrap();
        }
        let bits = run.now().position.to_array().map(|x| x.to_bits() as i64);
        digest = CellHash::new(digest ^ u64::from(run.steps()), Cell::from_array(bits)).bits();
    }
    assert_eq!(digest, 13_260_800_715_498_898_195);
}

#[test]
fn each_day_and_mode_has_its_own_foam() {
    let days = [date(2027, 1, 2), date(2027, 2, 1), date(2028, 1, 2)];
    let courses: Vec<_> =
        days.into_iter().flat_map(|day| Mode::ALL.map(|mode| Course::daily(mode, day))).collect();
    assert_eq!(courses.iter().map(|course| course.seed).collect::<std::collections::HashSet<_>>().len(), 9);
}
