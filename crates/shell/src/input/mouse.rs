use eframe::egui::Event;
use four_math::glam::DVec2;

/// The mouse as a steering device: hidden, held in the window, and read as raw motion.
#[derive(Clone, Debug, Default)]
pub struct Mouse {
    wanted: bool,
    captured: bool,
    motion: DVec2,
}

impl Mouse {
    /// Captures the mouse or lets it go. Losing the focus lets it go too.
    pub fn capture(&mut self, wanted: bool) {
        self.wanted = wanted;
    }

    /// Whether it is captured.
    #[must_use]
    pub fn is_captured(&self) -> bool {
        self.captured
    }

    /// This frame's motion in the mouse's own counts times the player's sensitivity, right and down. Zero
    /// unless captured.
    #[must_use]
    pub fn motion(&self) -> DVec2 {
        self.motion
    }

    pub(crate) fn update(&mut self, events: &[Event], sensitivity: f64) {
        self.motion = DVec2::ZERO;
        for event in events {
            match event {
                Event::MouseMoved(by) if self.captured => {
                    self.motion += DVec2::new(by.x.into(), by.y.into()) * sensitivity;
                }
                Event::WindowFocused(false) => self.wanted = false,
                _ => {}
            }
        }
    }

    /// Says whether the browser has taken the mouse back, as it does on Esc.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn apply(&mut self) -> bool {
        let was = std::mem::replace(&mut self.captured, crate::host::page::is_locked());
        let taken = self.wanted && was && !self.captured;
        self.wanted &= !taken;
        crate::host::page::lock(self.wanted);
        taken
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn apply(&mut self, window: &winit::window::Window) {
        use winit::window::CursorGrabMode::{Confined, Locked, None};
        if self.wanted == self.captured {
            return;
        }
        // macOS can only lock and X11 can only confine; Wayland and Windows do both.
        let modes = if self.wanted { &[Locked, Confined][..] } else { &[None] };
        let done = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok());
        self.captured = self.wanted && done;
        window.set_cursor_visible(!self.captured);
    }
}
