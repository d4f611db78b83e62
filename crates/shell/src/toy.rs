use eframe::egui;

use crate::{Binding, Failure, Gpu, Shell};

/// An app.
pub trait Toy: 'static {
    /// The tangent of half its usual vertical field of view.
    const TAN_HALF_HEIGHT: f64 = 0.7;

    /// Reads the input, moves the world and draws, once.
    ///
    /// # Errors
    /// Any error closes the window and is shown to the player.
    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure>;

    /// The window's title just now.
    fn title(&self) -> String;

    /// The arguments that would open what is showing, without their dashes. A switch has an empty value.
    fn link(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The controls that work just now, for the help and for rebinding.
    fn bindings(&self) -> &'static [Binding] {
        &[]
    }

    /// What the help says above the table of keys.
    fn help(&self, _ui: &mut egui::Ui, _shell: &Shell) {}

    /// Its own settings, above those that all apps have.
    fn settings(&mut self, _ui: &mut egui::Ui) {}

    /// The GPU was lost. Make again on this one all that was made on that.
    ///
    /// # Errors
    /// As for [`frame`](Self::frame).
    fn reload(&mut self, _gpu: &Gpu) -> Result<(), Failure> {
        Ok(())
    }

    /// Save now: there may be no more frames.
    fn close(&mut self) {}
}
