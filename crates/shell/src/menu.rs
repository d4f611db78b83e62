use eframe::egui::{Key, Ui};

use crate::{Sheet, Shell, theme};

/// The buttons of one card, each declared once with its key. It gathers what the player chose.
pub struct Menu<'a, Action> {
    /// The shell.
    pub shell: &'a mut Shell,
    /// What was chosen in this frame.
    pub chosen: Option<Action>,
}

impl<'a, Action: Clone> Menu<'a, Action> {
    /// Nothing is chosen yet.
    pub fn new(shell: &'a mut Shell) -> Self {
        Self { shell, chosen: None }
    }

    /// Takes a choice that was made some other way.
    pub fn choose(&mut self, action: Option<Action>) {
        self.chosen = action.or(self.chosen.take());
    }

    /// A key with no button.
    pub fn key(&mut self, key: Key, action: Action) {
        self.choose(self.shell.keys.pressed(&[key]).then_some(action));
    }

    /// The button that the card most expects. Space and Enter press it.
    pub fn main(&mut self, ui: &mut Ui, text: &str, action: Action) {
        self.key(Key::Space, action.clone());
        self.key(Key::Enter, action.clone());
        self.choose(theme::main_button(ui, &self.shell.with_key(text, "Space")).clicked().then_some(action));
    }

    /// A row of buttons, each with its key.
    pub fn row(&mut self, ui: &mut Ui, buttons: &[(&str, Key, Action)]) {
        let texts: Vec<_> = buttons
            .iter()
            .map(|(text, key, _)| self.shell.with_key(text, self.shell.keys.label(*key)))
            .collect();
        let row: Vec<_> = buttons
            .iter()
            .zip(&texts)
            .map(|(button, text)| (text.as_str(), false, button.2.clone()))
            .collect();
        self.choose(theme::row(ui, 32.0, &row));
        buttons.iter().for_each(|(_, key, action)| self.key(*key, action.clone()));
    }

    /// A row of which some are chosen.
    pub fn tabs(&mut self, ui: &mut Ui, buttons: &[(&str, bool, Action)]) {
        self.choose(theme::row(ui, 32.0, buttons));
    }
}

impl Shell {
    /// Buttons for the help, the settings and the link.
    pub fn common_row(&mut self, ui: &mut Ui) {
        let (help, settings) = (self.with_key("Help", "F1"), self.with_key("Settings", "F2"));
        let copy = if cfg!(target_arch = "wasm32") { "Copy link" } else { "Copy command" };
        let buttons = [
            (help.as_str(), false, Some(Sheet::Help)),
            (&settings, false, Some(Sheet::Settings)),
            (copy, false, None),
        ];
        match theme::row(ui, 28.0, &buttons) {
            Some(None) => self.copying = true,
            Some(sheet) => self.sheet = sheet,
            None => {}
        }
    }
}
