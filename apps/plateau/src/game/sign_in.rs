//! The part of the boards' screen that is about the player's account and the servers.

use four_board::Account;
use four_shell::Shell;
use four_shell::egui::{self, Key, Ui};
use four_shell::theme::{self, note, row};

use super::Hangar;
use crate::boards::{Servers, World};

#[derive(Default)]
pub(super) struct SignIn {
    handle: String,
    /// The handle's box should take the keyboard.
    invited: bool,
    /// The address that the browser was last sent to.
    opened: Option<String>,
    /// What the player's server sent this page back with.
    answer: Option<String>,
    /// The servers as they are being typed: relay, directory and others.
    editing: Option<[String; 3]>,
    /// The client has been asked for under these servers.
    tried: bool,
}

fn text_box(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    let edit =
        egui::TextEdit::singleline(text).hint_text(hint).char_limit(512).align(egui::Align2::LEFT_CENTER);
    ui.add_sized([ui.available_width(), ui.spacing().interact_size.y.max(30.0)], edit)
}

impl SignIn {
    #[cfg(target_arch = "wasm32")]
    pub fn answered(answer: Option<String>) -> Self {
        Self { answer, ..Self::default() }
    }

    /// The player wants to post, so typing should go to the handle's box.
    pub fn invite(&mut self) {
        self.invited = true;
    }

    /// Says whether the servers have changed.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> bool {
        if !std::mem::replace(&mut self.tried, true) {
            hangar.world(ui, shell);
            ui.request_repaint();
        }
        let mut asks_servers = hangar.world.is_none() && self.editing.is_none();
        if let Some(world) = &mut hangar.world {
            self.answer.take().inspect(|answer| world.client.finish_sign_in(answer));
            asks_servers = self.account(ui, world);
            Self::outbox(ui, world);
        }
        if asks_servers {
            let Servers { relay, directory, allowed } = shell.store.open::<Servers>().clone();
            self.editing = self.editing.is_none().then(|| [relay, directory, allowed.join(" ")]);
        }
        self.servers(ui, shell, hangar)
    }

    /// Says whether the button for the servers was pressed.
    fn account(&mut self, ui: &mut Ui, world: &mut World) -> bool {
        let (account, mut entered) = (world.client.account(), false);
        let button = match &account {
            Account::SignedOut if !World::can_sign_in() => {
                note(
                    ui,
                    "This site is not set up for signing in, so scores can be read here but not posted.",
                );
                None
            }
            Account::SignedOut => {
                note(ui, "Scores are public records in your own AT Protocol account, such as a Bluesky one.");
                let handle = text_box(ui, &mut self.handle, "Your handle, such as name.bsky.social");
                if std::mem::take(&mut self.invited) {
                    handle.request_focus();
                }
                entered = handle.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                Some("Sign in")
            }
            Account::Starting => {
                note(ui, "Asking your server…");
                Some("Cancel")
            }
            Account::Waiting { url } => {
                if self.opened.replace(url.clone()).as_ref() != Some(url) {
                    #[cfg(target_arch = "wasm32")]
                    four_shell::page::leave_to_sign_in(url);
                    #[cfg(not(target_arch = "wasm32"))]
                    ui.open_url(egui::OpenUrl::new_tab(url));
                }
                note(ui, "Finish signing in with your browser.");
                if ui.link("If none opened, copy the address").clicked() {
                    ui.copy_text(url.clone());
                }
                Some("Cancel")
            }
            Account::SignedIn { did, handle } => {
                note(ui, format!("Signed in as {}.", handle.as_ref().unwrap_or(did)));
                Some("Sign out")
            }
        };
        let buttons: Vec<_> = button
            .map(|text| (text, false, true))
            .into_iter()
            .chain([("Servers", self.editing.is_some(), false)])
            .collect();
        let pressed = row(ui, 32.0, &buttons).or(entered.then_some(true));
        match (pressed, account) {
            (Some(true), Account::SignedOut) if self.handle.trim().is_empty() => self.invite(),
            (Some(true), Account::SignedOut) => world.client.sign_in(self.handle.trim()),
            (Some(true), Account::SignedIn { .. }) => world.sign_out(),
            (Some(true), _) => world.client.cancel_sign_in(),
            _ => {}
        }
        pressed == Some(false)
    }

    fn outbox(ui: &mut Ui, world: &mut World) {
        match world.waiting() {
            0 => {}
            _ if world.is_busy() => note(ui, "Posting…"),
            _ if world.player().is_none() => {
                note(ui, "Your run will be posted once you have signed in.");
                row(ui, 32.0, &[("Do not post it", false, ())]).inspect(|()| world.discard());
            }
            count => {
                theme::trouble(ui, format!("Not posted yet: {count}."));
                match row(ui, 32.0, &[("Try again", false, true), ("Give up", false, false)]) {
                    Some(true) => world.retry(),
                    Some(false) => world.discard(),
                    None => {}
                }
            }
        }
    }

    fn servers(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> bool {
        let Some(texts) = &mut self.editing else { return false };
        let names = [
            "The relay, which lists the players",
            "The directory, which finds their servers",
            "Other servers to trust that are not public HTTPS",
        ];
        for (text, name) in texts.iter_mut().zip(names) {
            note(ui, name);
            text_box(ui, text, "");
        }
        let [relay, directory, allowed] = texts.each_ref().map(|text| text.trim().to_owned());
        let typed =
            Servers { relay, directory, allowed: allowed.split_whitespace().map(String::from).collect() };
        let Some(servers) =
            row(ui, 32.0, &[("Use these", false, typed), ("Use the usual ones", false, Servers::default())])
        else {
            return false;
        };
        let mut saved = shell.store.open::<Servers>();
        saved.change(move |own| own.clone_from(&servers));
        if let Some(notice) = saved.notice() {
            shell.tell(notice);
        }
        (hangar.world, self.editing, self.tried) = (None, None, false);
        true
    }
}
