use eframe::egui::{Event, Key, Modifiers};
use four_math::glam::DVec2;

/// How far a stick or a trigger may rest from its middle.
const DEAD_ZONE: f64 = 0.15;

/// A part of a gamepad that can work a [`Binding`](super::Binding).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "a stick and a direction, or a button's usual name")]
pub enum Pad {
    LeftStickLeft,
    LeftStickRight,
    LeftStickDown,
    LeftStickUp,
    RightStickLeft,
    RightStickRight,
    RightStickDown,
    RightStickUp,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    West,
    North,
}

impl Pad {
    /// Its name for players.
    #[must_use]
    pub fn name(self) -> &'static str {
        const NAMES: [&str; PARTS] = [
            "left stick ←",
            "left stick →",
            "left stick ↓",
            "left stick ↑",
            "right stick ←",
            "right stick →",
            "right stick ↓",
            "right stick ↑",
            "LB",
            "RB",
            "LT",
            "RT",
            "X",
            "Y",
        ];
        NAMES[self as usize]
    }
}

const PARTS: usize = Pad::North as usize + 1;
/// The keys that the other buttons stand for, so that they work every menu: the d-pad, A, B, Start and Select.
const MENU_KEYS: [Key; 8] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::Enter,
    Key::Escape,
    Key::Escape,
    Key::Tab,
];

/// One gamepad at one moment.
#[derive(Clone, Copy, Debug, Default)]
struct Reading {
    sticks: [DVec2; 2],
    /// From [`Pad::LeftBumper`] on.
    buttons: [f64; 6],
    menu: [bool; MENU_KEYS.len()],
}

/// All the gamepads as one.
#[derive(Default)]
pub(crate) struct Gamepad {
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    driver: Option<Option<gilrs::Gilrs>>,
    now: [f64; PARTS],
    before: [f64; PARTS],
    menu: [bool; MENU_KEYS.len()],
    pub connected: bool,
}

/// Nothing within the dead zone, and from there evenly up to 1.
fn live(push: f64) -> f64 {
    ((push - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

impl Gamepad {
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    fn read(&mut self) -> Vec<Reading> {
        use gilrs::Axis::{LeftStickX, LeftStickY, RightStickX, RightStickY};
        use gilrs::Button as B;
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        // gilrs's own dead zone would come on top of ours.
        let start =
            || gilrs::GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok();
        let Some(driver) = self.driver.get_or_insert_with(start) else { return Vec::new() };
        // A press that is over before the frame still counts.
        let mut tapped = Vec::new();
        while let Some(event) = driver.next_event().filter_ev(&axis_dpad_to_button, driver) {
            if let gilrs::EventType::ButtonPressed(button, _) = event.event {
                tapped.push(button);
            }
            driver.update(&event);
        }
        let reading = |(_, pad): (_, gilrs::Gamepad)| Reading {
            sticks: [[LeftStickX, LeftStickY], [RightStickX, RightStickY]]
                .map(|axes| axes.map(|axis| pad.value(axis).into()).into()),
            buttons: [B::LeftTrigger, B::RightTrigger, B::LeftTrigger2, B::RightTrigger2, B::West, B::North]
                .map(|button| pad.button_data(button).map_or(0.0, |data| data.value().into())),
            menu: [B::DPadLeft, B::DPadRight, B::DPadDown, B::DPadUp, B::South, B::East, B::Start, B::Select]
                .map(|button| pad.is_pressed(button) || tapped.contains(&button)),
        };
        driver.gamepads().map(reading).collect()
    }

    #[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
    fn read(&mut self) -> Vec<Reading> {
        Vec::new()
    }

    /// Reads the gamepads, and adds their menu buttons to `events` as keys.
    pub fn update(&mut self, events: &mut Vec<Event>, focused: bool) {
        let readings = self.read();
        self.connected = !readings.is_empty();
        self.take(if focused { &readings } else { &[] }, events);
    }

    fn take(&mut self, readings: &[Reading], events: &mut Vec<Event>) {
        self.before = std::mem::take(&mut self.now);
        for reading in readings {
            let sticks = reading.sticks.map(|stick| stick.normalize_or_zero() * live(stick.length()));
            let parts =
                sticks.into_iter().flat_map(|DVec2 { x, y }| [-x, x, -y, y]).chain(reading.buttons.map(live));
            self.now.iter_mut().zip(parts).for_each(|(most, part)| *most = most.max(part));
        }
        for (index, key) in MENU_KEYS.into_iter().enumerate() {
            let pressed = readings.iter().any(|reading| reading.menu[index]);
            if std::mem::replace(&mut self.menu[index], pressed) != pressed {
                events.push(Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                });
            }
        }
    }

    pub fn value(&self, part: Pad) -> f64 {
        self.now[part as usize]
    }

    pub fn pressed(&self, part: Pad) -> bool {
        self.now[part as usize] > 0.5 && self.before[part as usize] <= 0.5
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_is_dead_near_its_middle_then_rises_evenly_and_keeps_its_direction() {
        let mut pad = Gamepad::default();
        for (push, expected) in [(0.14, 0.0), (0.575, 0.5), (1.0, 1.0), (1.3, 1.0)] {
            let sticks = [DVec2::new(-0.6, 0.8) * push, DVec2::ZERO];
            pad.take(&[Reading { sticks, ..Reading::default() }, Reading::default()], &mut Vec::new());
            assert!((pad.value(Pad::LeftStickLeft) - 0.6 * expected).abs() < 1e-12);
            assert!((pad.value(Pad::LeftStickUp) - 0.8 * expected).abs() < 1e-12);
            assert_eq!(pad.value(Pad::LeftStickRight), 0.0);
        }
    }

    #[test]
    fn a_held_button_is_one_key_press_and_unplugging_lets_it_go() {
        let (mut pad, mut events, mut held) = (Gamepad::default(), Vec::new(), Reading::default());
        held.menu[4] = true;
        [&[held][..], &[held], &[]].into_iter().for_each(|readings| pad.take(readings, &mut events));
        std::assert_matches!(
            events[..],
            [
                Event::Key { key: Key::Enter, pressed: true, .. },
                Event::Key { key: Key::Enter, pressed: false, .. }
            ]
        );
    }
}
