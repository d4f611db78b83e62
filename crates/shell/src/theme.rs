//! The apps' type and colours, and the few widgets that carry them.

use std::sync::Arc;

use eframe::egui::{
    self, Align2, Color32, FontData, FontFamily, FontId, Pos2, RichText, Stroke, TextStyle, vec2,
};

/// Text.
pub const INK: Color32 = Color32::from_rgb(236, 241, 250);
/// Text that matters less.
pub const MUTED: Color32 = Color32::from_rgb(158, 171, 196);
/// What is chosen, and the main button.
pub const ACCENT: Color32 = Color32::from_rgb(255, 200, 112);
/// Danger.
pub const ALARM: Color32 = Color32::from_rgb(255, 112, 88);
/// The ana side of the slice.
pub const ANA: Color32 = Color32::from_rgb(255, 150, 190);
/// The kata side.
pub const KATA: Color32 = Color32::from_rgb(104, 214, 255);
/// Panels.
pub const NIGHT: Color32 = Color32::from_rgb(12, 16, 28);

/// Behind a figure on a panel.
pub const WELL: Color32 = Color32::from_rgb(22, 28, 46);

/// The bold face.
#[must_use]
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// Sets the fonts and colours.
pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let fallback = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, bytes) in [
        ("medium", FontFamily::Proportional, &include_bytes!("../fonts/Inter-Medium.otf")[..]),
        ("bold", bold(1.0).family, &include_bytes!("../fonts/Inter-Bold.otf")[..]),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [&[name.to_owned()][..], &fallback].concat());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Heading, bold(20.0));
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.weak_text_color) = (NIGHT, NIGHT, Some(MUTED));
        visuals.selection.bg_fill = Color32::from_rgb(92, 72, 44);
        visuals.selection.stroke = Stroke::new(1.0, ACCENT);
        let widgets = &mut visuals.widgets;
        let states =
            [&mut widgets.noninteractive, &mut widgets.inactive, &mut widgets.hovered, &mut widgets.active];
        for (widget, lift) in states.into_iter().zip([10, 22, 40, 56]) {
            let fill = Color32::from_rgb(NIGHT.r() + lift, NIGHT.g() + lift + 4, NIGHT.b() + lift + 14);
            (widget.bg_fill, widget.weak_bg_fill) = (fill.lerp_to_gamma(MUTED, 0.25), fill);
            (widget.fg_stroke.color, widget.corner_radius) = (INK, 6.into());
        }
    });
}

/// A dark rounded panel over the scene.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(NIGHT.gamma_multiply(0.9)).corner_radius(14).inner_margin(22)
}

/// The one button that a screen most expects.
pub fn main_button(ui: &mut egui::Ui, text: &str) -> egui::Response {
    let button = egui::Button::new(RichText::new(text).font(bold(17.0)).color(NIGHT)).fill(ACCENT);
    ui.add_sized([ui.available_width(), 42.0], button)
}

/// Small, muted text.
pub fn note(ui: &mut egui::Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(MUTED));
}

/// Buttons that fill a row, each with its text, whether it is chosen, and its value. Gives the value of
/// the one clicked.
pub fn row<T: Copy>(ui: &mut egui::Ui, height: f32, buttons: &[(&str, bool, T)]) -> Option<T> {
    // Each is as wide as its text, and they share out the rest.
    let font = TextStyle::Button.resolve(ui.style());
    let widths: Vec<_> = buttons
        .iter()
        .map(|button| ui.painter().layout_no_wrap(button.0.into(), font.clone(), INK).size().x)
        .collect();
    let gap = ui.spacing().item_spacing.x;
    let spare = (ui.available_width() + gap - widths.iter().sum::<f32>()) / buttons.len() as f32 - gap;
    let button = |ui: &mut egui::Ui, (&(text, chosen, value), width): (&(&str, bool, T), f32)| {
        let button = egui::Button::new(text).selected(chosen).truncate();
        ui.add_sized([(width + spare).max(0.0).floor(), height], button).clicked().then_some(value)
    };
    ui.horizontal(|ui| buttons.iter().zip(widths).fold(None, |clicked, each| button(ui, each).or(clicked)))
        .inner
}

/// Text straight on the scene, outlined so that it reads on any colour. Gives the room it took.
pub fn overlay(
    painter: &egui::Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> egui::Rect {
    let galley = painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER);
    let (rect, shadow) = (anchor.anchor_size(at, galley.size()), Color32::from_black_alpha(colour.a() / 2));
    for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0), vec2(0.0, 2.0)] {
        painter.galley(rect.min + offset, galley.clone(), shadow);
    }
    painter.galley(rect.min, galley, colour);
    rect
}

/// A table of controls and what they do.
pub fn controls(ui: &mut egui::Ui, rows: &[(&str, &str)]) {
    egui::Grid::new("controls").spacing([16.0, 3.0]).min_row_height(0.0).show(ui, |ui| {
        for (control, effect) in rows {
            ui.label(RichText::new(*control).font(bold(12.0)));
            ui.label(RichText::new(*effect).small().color(MUTED));
            ui.end_row();
        }
    });
}
