use eframe::egui::{Align2, Event, Key, Painter, Pos2, Rect, Stroke, StrokeKind, TouchId, TouchPhase, Vec2};
use four_math::glam::DVec2;

use crate::theme::{ACCENT, INK, NIGHT, bold};

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: TouchId,
    start: Pos2,
    at: Pos2,
    /// Where it was a frame ago, if it was down.
    before: Option<Pos2>,
    lifted: bool,
}

/// Fingers on the screen, and the controls that several of them can work at once. A finger belongs to the
/// control that it came down on.
#[derive(Clone, Debug, Default)]
pub struct Touch {
    fingers: Vec<Finger>,
    pub(crate) in_use: bool,
}

impl Touch {
    /// How far a thumb pushes a stick, in points.
    pub const REACH: f32 = 52.0;

    pub(crate) fn update(&mut self, events: &[Event]) {
        self.fingers.retain(|finger| !finger.lifted);
        self.fingers.iter_mut().for_each(|finger| finger.before = Some(finger.at));
        for event in events {
            match *event {
                Event::Touch { id, phase: TouchPhase::Start, pos, .. } => {
                    self.fingers.retain(|finger| finger.id != id);
                    self.fingers.push(Finger { id, start: pos, at: pos, before: None, lifted: false });
                    self.in_use = true;
                }
                Event::Touch { id, phase, pos, .. } => {
                    for finger in self.fingers.iter_mut().filter(|finger| finger.id == id) {
                        (finger.at, finger.lifted) = (pos, phase != TouchPhase::Move);
                    }
                }
                Event::WindowFocused(false) => self.fingers.clear(),
                Event::MouseMoved(_) | Event::Key { physical_key: Some(Key::Space), .. } => {
                    self.in_use = false;
                }
                _ => {}
            }
        }
    }

    /// Whether the player is using fingers, and so needs these controls.
    #[must_use]
    pub fn in_use(&self) -> bool {
        self.in_use
    }

    fn finger(&self, zone: Rect) -> Option<&Finger> {
        self.fingers.iter().find(|finger| zone.contains(finger.start))
    }

    /// A stick that rests at `home`, and comes to wherever in `zone` a thumb lands. Gives its push, right
    /// and up, to a length of 1.
    #[must_use]
    pub fn stick(&self, painter: &Painter, zone: Rect, home: Pos2) -> DVec2 {
        let (middle, push) =
            self.finger(zone).map_or((home, Vec2::ZERO), |finger| (finger.start, finger.at - finger.start));
        let push = push / push.length().max(Self::REACH);
        painter.circle(
            middle,
            Self::REACH + 8.0,
            NIGHT.gamma_multiply(0.4),
            Stroke::new(1.5, INK.gamma_multiply(0.4)),
        );
        let colour = if self.finger(zone).is_some() { ACCENT } else { INK.gamma_multiply(0.6) };
        painter.circle_filled(middle + push * Self::REACH, 24.0, colour);
        DVec2::new(push.x.into(), (-push.y).into())
    }

    /// A button that counts for as long as it is held.
    #[must_use]
    pub fn button(&self, painter: &Painter, rect: Rect, text: &str) -> bool {
        let held = self.finger(rect.expand(3.0)).is_some();
        let (fill, ink) = if held { (ACCENT, NIGHT) } else { (NIGHT.gamma_multiply(0.55), INK) };
        painter.rect(rect, 14.0, fill, Stroke::new(1.5, INK.gamma_multiply(0.4)), StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, text, bold(14.0), ink);
        held
    }

    /// Whether a finger came down in `zone` in this frame.
    #[must_use]
    pub fn tapped(&self, zone: Rect) -> bool {
        self.finger(zone).is_some_and(|finger| finger.before.is_none())
    }

    /// How far a finger that came down in `zone` moved in this frame, right and down, in points.
    #[must_use]
    pub fn drag(&self, zone: Rect) -> DVec2 {
        let by =
            self.finger(zone).map_or(Vec2::ZERO, |finger| finger.at - finger.before.unwrap_or(finger.start));
        DVec2::new(by.x.into(), by.y.into())
    }
}
