//! What the shell writes over the app.

use eframe::egui::{self, Align2, FontId, vec2};
use web_time::Instant;

use crate::Shell;
use crate::theme::{self, INK};

/// How long a message stays, in seconds.
const MESSAGE_SECONDS: f64 = 7.0;

impl Shell {
    /// Shows a message for a few seconds.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.messages.truncate(4);
        self.messages.insert(0, (text.into(), None));
        #[cfg(target_arch = "wasm32")]
        crate::page::say(&self.messages[0].0);
    }

    /// Takes down the messages.
    pub fn hush(&mut self) {
        self.messages.clear();
    }

    /// Draws the messages, and the frame rate if it is on.
    pub(super) fn captions(&mut self, ui: &egui::Ui) {
        let (painter, rect) = (
            ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("captions"))),
            ui.content_rect(),
        );
        if self.args.hud || self.preferences.figures {
            let scene = self.stage.rect.unwrap_or(rect);
            let font = FontId::proportional(if scene.width() < 480.0 { 10.0 } else { 13.0 });
            theme::overlay(
                &painter,
                scene.center_top() + vec2(0.0, 2.0),
                Align2::CENTER_TOP,
                &self.stage.figures(),
                font,
                INK,
            );
        }
        self.messages.retain_mut(|(_, since)| {
            since.get_or_insert_with(Instant::now).elapsed().as_secs_f64() < MESSAGE_SECONDS
        });
        let under_compass = if self.touch.in_use() && rect.width() < 600.0 { 184.0 } else { 136.0 };
        let high = rect.center_top()
            + vec2(0.0, if rect.width() < 900.0 { (0.24 * rect.height()).max(under_compass) } else { 32.0 });
        let low = rect.center_bottom() - vec2(0.0, 24.0);
        // They go down from the top, or up from the bottom if only that is clear of cards.
        let on_card = |at| ui.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        let (mut at, anchor) = if on_card(high) && !on_card(low) {
            (low, Align2::CENTER_BOTTOM)
        } else {
            (high, Align2::CENTER_TOP)
        };
        for (text, _) in &self.messages {
            let galley = painter.layout(
                text.clone(),
                FontId::proportional(14.0),
                INK,
                (rect.width() - 48.0).clamp(1.0, if self.touch.in_use() { 380.0 } else { 560.0 }),
            );
            let place = anchor.anchor_size(at, galley.size());
            painter.rect(
                place.expand(9.0),
                10.0,
                theme::WELL,
                egui::Stroke::new(1.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
            painter.galley(place.min, galley, INK);
            at.y -= anchor.y().to_sign() * (place.height() + 24.0);
            ui.request_repaint_after_secs(0.5);
        }
    }
}
