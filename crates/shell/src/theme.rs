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
/// The ana side of the slice. It differs from kata along blue and yellow, which red-green colour blindness spares.
pub const ANA: Color32 = Color32::from_rgb(255, 150, 96);
/// The kata side.
pub const KATA: Color32 = Color32::from_rgb(96, 184, 255);
/// Panels.
pub const NIGHT: Color32 = Color32::from_rgb(12, 16, 28);

/// Behind a figure on a panel.
pub const WELL: Color32 = Color32::from_rgb(22, 28, 46);

/// The least height of a target for a finger, in points.
pub const THUMB: f32 = 44.0;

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
    fonts.families.insert(FontFamily::Monospace, [&["medium".to_owned()][..], &fallback].concat());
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
        (visuals.extreme_bg_color, visuals.faint_bg_color, visuals.hyperlink_color) = (WELL, WELL, ACCENT);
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
        // This is also how a widget shows that the keyboard has reached it.
        widgets.active.bg_stroke = Stroke::new(2.0, INK);
        widgets.noninteractive.bg_stroke.color = MUTED.gamma_multiply(0.25);
    });
}

/// A dark rounded panel over the scene.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(NIGHT.gamma_multiply(0.95)).corner_radius(14).inner_margin(22)
}

/// Fills a scrolling area that follows the keyboard's focus, and takes Page Up and Page Down.
fn scrolled_by_keys<T>(ui: &mut egui::Ui, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let shown = contents(ui);
    let (focused, id) = (ui.memory(egui::Memory::focused), ui.make_persistent_id("followed"));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), focused)) != focused
        && let Some(widget) = focused.and_then(|focused| ui.read_response(focused))
        && widget.layer_id == ui.layer_id()
    {
        ui.scroll_to_rect(widget.rect.expand(24.0), None);
    }
    let [up, down] = [egui::Key::PageUp, egui::Key::PageDown]
        .map(|key| f32::from(ui.input(|input| input.key_pressed(key))));
    if up != down {
        ui.scroll_with_delta(vec2(0.0, (up - down) * 0.8 * ui.clip_rect().height()));
    }
    shown
}

/// A [`card`] over the scene, `width` wide if there is room, that scrolls if it must.
pub fn sheet<T>(
    ui: &egui::Ui,
    name: &str,
    anchor: Align2,
    width: f32,
    contents: impl FnOnce(&mut egui::Ui) -> T,
) -> T {
    // A gamepad has no Tab, so down finds the first button.
    if ui.input(|input| input.key_pressed(egui::Key::ArrowDown))
        && ui.memory(|memory| memory.focused().is_none())
    {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
    }
    let room = ui.content_rect().size();
    let margin = if room.min_elem() < 480.0 { 14 } else { 22 };
    let (edges, width) =
        (2.0 * f32::from(margin), width.min(room.x - 2.0 * f32::from(margin) - 16.0).max(1.0));
    let inset =
        vec2(((room.x - width - edges) / 2.0).clamp(0.0, if room.x < 600.0 { 8.0 } else { 76.0 }), 8.0)
            * -anchor.to_sign();
    let height = (room.y - edges - 16.0).max(1.0);
    let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let area = egui::Area::new(egui::Id::unique(name)).anchor(anchor, inset);
    let card = |ui: &mut egui::Ui| {
        ui.set_width(width);
        scroll.show(ui, |ui| scrolled_by_keys(ui, contents)).inner
    };
    area.show(ui.ctx(), |ui| self::card().inner_margin(margin).show(ui, card).inner).inner
}

/// A [`sheet`] in two parts: one above the other, or side by side where the screen is low and wide.
pub fn two_part_sheet(
    ui: &egui::Ui,
    name: &str,
    anchor: Align2,
    width: f32,
    mut part: impl FnMut(&mut egui::Ui, usize),
) {
    let room = ui.content_rect().size();
    if room.y < 560.0 && room.x > 600.0 {
        sheet(ui, name, anchor, 2.0 * width, |ui| {
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.columns_const(|halves: &mut [_; 2]| {
                (0..2).for_each(|index| _ = halves[index].vertical(|ui| part(ui, index)));
            });
        });
    } else {
        sheet(ui, name, anchor, width, |ui| (0..2).for_each(|index| part(ui, index)));
    }
}

/// The part of a [`side_panel`] that is to be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page(pub Option<usize>);

impl Page {
    /// Whether what belongs on this page shows: it is the one chosen, or there are no pages.
    #[must_use]
    pub fn shows(self, page: usize) -> bool {
        self.0.is_none_or(|own| own == page)
    }
}

/// A scrolling panel beside the scene, or under it on a tall or narrow screen. Says whether it stays open.
///
/// A finger cannot scroll over figures and sliders without working them. So with `touch` the panel has these
/// `pages`, which should each fit, and a button that closes it.
pub fn side_panel(
    ui: &mut egui::Ui,
    touch: bool,
    pages: &[&str],
    contents: impl FnOnce(&mut egui::Ui, Page),
) -> bool {
    let (frame, room) =
        (egui::Frame::new().fill(NIGHT).inner_margin(egui::Margin::symmetric(14, 10)), ui.max_rect().size());
    let panel = if room.x < 620.0 || room.x < room.y {
        egui::Panel::bottom("low panel").exact_size(0.55 * room.y)
    } else {
        egui::Panel::right("panel").exact_size(352.0)
    };
    let all = |ui: &mut egui::Ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(6.0, 5.0), vec2(2.0, 1.0));
        ui.style_mut().text_styles.insert(TextStyle::Button, FontId::proportional(13.0));
        let id = egui::Id::unique("page");
        let (page, mut closed) = (ui.data(|data| data.get_temp(id)).unwrap_or(0), false);
        if touch {
            let tabs = pages.iter().zip(0..).map(|(name, own)| (*name, own == page, Some(own)));
            match row(ui, 0.0, &[("Back", false, None)].into_iter().chain(tabs).collect::<Vec<_>>()) {
                Some(Some(chosen)) => ui.data_mut(|data| _ = data.insert_temp::<usize>(id, chosen)),
                other => closed = other.is_some(),
            }
        }
        egui::ScrollArea::vertical().id_salt(page).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(460.0));
            scrolled_by_keys(ui, |ui| contents(ui, Page(touch.then_some(page))));
        });
        !closed
    };
    panel.resizable(false).frame(frame).show(ui, all).inner
}

/// A finite number as typed into a slider's box, with or without its unit.
#[must_use]
pub fn number(text: &str) -> Option<f64> {
    text.trim()
        .trim_end_matches(['°', '%', '×'])
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
}

/// Makes every widget large enough for a thumb, or not.
pub(crate) fn size_for(context: &egui::Context, touch: bool) {
    let (height, icon) = if touch { (THUMB, 22.0) } else { (18.0, 14.0) };
    if context.global_style().spacing.interact_size.y != height {
        context.all_styles_mut(|style| {
            (style.spacing.interact_size.y, style.spacing.icon_width) = (height, icon);
        });
    }
}

/// Something that went wrong.
pub fn trouble(ui: &mut egui::Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(ALARM));
}

/// The one button that a screen most expects.
pub fn main_button(ui: &mut egui::Ui, text: &str) -> egui::Response {
    let button = egui::Button::new(RichText::new(text).font(bold(17.0)).color(NIGHT)).fill(ACCENT);
    ui.add_sized([ui.available_width(), THUMB], button)
}

/// Small, muted text.
pub fn note(ui: &mut egui::Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(MUTED));
}

/// Buttons that fill a row, each with its text, whether it is chosen, and its value. Gives the value of
/// the one clicked.
pub fn row<T: Clone>(ui: &mut egui::Ui, height: f32, buttons: &[(&str, bool, T)]) -> Option<T> {
    // Each is as wide as its text, and they share out the rest.
    let font = TextStyle::Button.resolve(ui.style());
    let widths: Vec<_> = buttons
        .iter()
        .map(|button| ui.painter().layout_no_wrap(button.0.into(), font.clone(), INK).size().x)
        .collect();
    let (gap, height) = (ui.spacing().item_spacing.x, height.max(ui.spacing().interact_size.y));
    let spare = (ui.available_width() + gap - widths.iter().sum::<f32>()) / buttons.len() as f32 - gap;
    let button = |ui: &mut egui::Ui, ((text, chosen, value), width): (&(&str, bool, T), f32)| {
        let button = egui::Button::new(*text).selected(*chosen).truncate();
        ui.add_sized([(width + spare).max(0.0).floor(), height], button).clicked().then(|| value.clone())
    };
    let all = |ui: &mut egui::Ui| {
        ui.spacing_mut().button_padding.x = 0.0;
        buttons.iter().zip(widths).fold(None, |clicked, each| button(ui, each).or(clicked))
    };
    ui.horizontal(all).inner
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

/// Text on a dark plate, hanging from `at`, for where the scene may have the text's own colour.
pub fn plate(painter: &egui::Painter, at: Pos2, text: &str, font: FontId, colour: Color32) {
    let label = painter.layout_no_wrap(text.into(), font, colour);
    let place = Align2::CENTER_TOP.anchor_size(at, label.size());
    painter.rect_filled(place.expand2(vec2(0.36, 0.14) * place.height()), 6.0, NIGHT.gamma_multiply(0.75));
    painter.galley(place.min, label, colour);
}

/// A table of controls and what they do.
pub fn controls(ui: &mut egui::Ui, rows: &[(impl AsRef<str>, &str)]) {
    egui::Grid::new(("controls", rows.first().map(|row| row.1)))
        .num_columns(2)
        .spacing([16.0, 3.0])
        .min_row_height(0.0)
        .show(ui, |ui| {
            for (control, effect) in rows {
                ui.label(RichText::new(control.as_ref()).font(bold(12.0)));
                ui.add(egui::Label::new(RichText::new(*effect).small().color(MUTED)).wrap());
                ui.end_row();
            }
        });
}
