//! The eccentricity against one control, with the others held.

use four_math::ConicKind;
use four_shell::egui::{self, Align2, FontId, Stroke, Ui, pos2, vec2};
use four_shell::theme::{ACCENT, INK, MUTED, NIGHT, WELL};

use crate::world::{Control, Gaze, Scene};

const SAMPLES: u32 = 120;
/// Just over the greatest eccentricity, 1 / cos θ.
const TOP: f64 = 1.45;

/// The control last touched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touched {
    pub control: Control,
    /// By mouse or keys, which turn you about your own axes. Once you are twisted, that is not what the
    /// slider of the same name does.
    pub own_axes: bool,
}

impl Touched {
    /// The scene with this control moved from where it stands to `degrees`.
    fn moved(self, scene: &Scene, degrees: f64) -> Scene {
        let mut moved = *scene;
        if self.own_axes {
            let mut by = Scene { gaze: Gaze::default(), ..moved };
            *self.control.of(&mut by) = degrees.to_radians() - *self.control.of(&mut moved);
            moved.gaze = scene.gaze.moved(by.gaze);
        } else {
            self.control.set(&mut moved, degrees);
        }
        moved
    }
}

pub(super) fn show(ui: &mut Ui, scene: &Scene, touched: Touched) {
    let control = touched.control;
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 92.0), egui::Sense::hover());
    let (rect, font, range) = (response.rect, FontId::proportional(11.0), control.range());
    let inner = egui::Rect::from_min_max(rect.min + vec2(20.0, 4.0), rect.max - vec2(8.0, 17.0));
    let at = |degrees: f64, e: f64| {
        inner.lerp_inside(vec2(
            egui::emath::remap(degrees, range.clone(), 0.0..=1.0) as f32,
            1.0 - (e / TOP) as f32,
        ))
    };
    // The point of the curve, and whether the bow can be seen there.
    let sample = |degrees: f64| {
        let conic = touched.moved(scene, degrees).cone()?.on_screen();
        Some((
            at(degrees, conic.eccentricity()),
            !matches!(conic.kind(0.0), ConicKind::None | ConicKind::Behind),
        ))
    };

    painter.rect_filled(rect, 6.0, WELL);
    for (e, colour) in [(0.0, MUTED), (1.0, ACCENT)] {
        let y = at(0.0, e).y;
        painter.hline(inner.x_range(), y, Stroke::new(1.0, colour.gamma_multiply(0.45)));
        painter.text(pos2(inner.left() - 6.0, y), Align2::RIGHT_CENTER, e, font.clone(), colour);
    }
    let labels = [
        (Align2::LEFT_TOP, format!("{:.0}°", range.start())),
        (Align2::CENTER_TOP, format!("e against {} (faint: no bow)", control.name())),
        (Align2::RIGHT_TOP, format!("{:.0}°", range.end())),
    ];
    for (anchor, text) in labels {
        painter.text(
            pos2(anchor.pos_in_rect(&inner.expand2(vec2(6.0, 0.0))).x, inner.bottom() + 2.0),
            anchor,
            text,
            font.clone(),
            MUTED,
        );
    }
    let curve: Vec<_> = (0..=SAMPLES)
        .filter_map(|i| sample(egui::lerp(range.clone(), f64::from(i) / f64::from(SAMPLES))))
        .collect();
    for pair in curve.windows(2) {
        painter.line_segment(
            [pair[0].0, pair[1].0],
            Stroke::new(1.5, INK.gamma_multiply(if pair[0].1 { 1.0 } else { 0.22 })),
        );
    }
    if let Some((point, _)) = sample(control.of(&mut { *scene }).to_degrees()) {
        painter.circle(point, 4.0, ACCENT, Stroke::new(1.5, NIGHT));
    }
}
