//! The controls for fingers, in a strip under the view.

use four_math::glam::DVec2;
use four_shell::egui::{self, Rect, Ui, vec2};
use four_shell::theme::NIGHT;
use four_shell::{Sheet, Shell};

use super::Iris;

/// What the thumbs hold.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Thumbs {
    pub walk: DVec2,
    pub twist: f64,
    pub look: f64,
}

impl Iris {
    pub(super) fn thumbs(&mut self, ui: &mut Ui, shell: &mut Shell) -> Thumbs {
        const TEXTS: [&str; 8] =
            ["↺ twist", "twist ↻", "look kata", "look ana", "Square up", "Next grain", "Panel", "Help"];
        let height = (ui.max_rect().height() / 3.0).clamp(124.0, 300.0);
        let panel = egui::Panel::bottom("thumbs")
            .resizable(false)
            .exact_size(height)
            .frame(egui::Frame::new().fill(NIGHT));
        let rect = panel.show(ui, |_| ()).response.rect;
        let (stick, buttons) = rect.split_left_right_at_x(rect.left() + (0.42 * rect.width()).min(240.0));
        let (columns, buttons) = (if height < 208.0 { 4 } else { 2 }, buttons.shrink(6.0));
        let size =
            (buttons.size() / vec2(columns as f32, (TEXTS.len() / columns) as f32)).min(vec2(150.0, 80.0));
        let place = |index: usize| {
            let corner = buttons.right_top()
                + vec2((index % columns) as f32 - columns as f32, (index / columns) as f32) * size;
            Rect::from_min_size(corner, size).shrink(4.0)
        };
        let held: [f64; 8] =
            std::array::from_fn(|index| shell.touch.button(ui.painter(), place(index), TEXTS[index]).into());
        match (4..TEXTS.len()).find(|&index| shell.touch.tapped(place(index)) && shell.sheet.is_none()) {
            Some(4) => self.square_up(),
            Some(5) => self.next_grain(),
            Some(6) => self.show_panel = Some(true),
            Some(_) => shell.sheet = Some(Sheet::Help),
            None => {}
        }
        let walk = shell.touch.stick(ui.painter(), stick, stick.center());
        if shell.sheet.is_some() {
            Thumbs::default()
        } else {
            Thumbs { walk, twist: held[1] - held[0], look: held[3] - held[2] }
        }
    }
}
