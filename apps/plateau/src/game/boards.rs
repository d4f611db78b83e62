//! The boards' screen.

use std::sync::Arc;

use four_shell::egui::{self, Align2, Key, RichText, Ui};
use four_shell::theme::{self, ACCENT, INK, MUTED, bold, note};
use four_shell::{Failure, Menu, Shell};

use super::sign_in::SignIn;
use super::{Choice, Hangar, Next, Screen, watch};
use crate::boards::{Board, NO_RUNS, ROWS, Verdict, World, metres};
use crate::sim::Mode;

#[derive(Clone)]
enum Action {
    Mode(Mode),
    Daily(bool),
    World(bool),
    WatchOwn(String),
    WatchOther(Arc<[u8]>, String),
    Post,
    Delete,
    #[cfg(target_arch = "wasm32")]
    OpenFile,
    Back,
}

pub(super) struct Boards {
    mode: Mode,
    daily: bool,
    world: bool,
    /// The run that has just been flown.
    latest: Option<String>,
    /// The world board that was last asked for, and whether a post was then under way.
    asked: Option<(Board, bool)>,
    sign_in: SignIn,
}

/// One row of a board. Says whether its button was pressed.
fn line(ui: &mut Ui, rank: Option<usize>, score: u64, about: &str, own: bool) -> bool {
    let colour = if rank.is_none() {
        MUTED
    } else if own {
        ACCENT
    } else {
        INK
    };
    let cell = |ui: &mut Ui, width: f32, text: RichText| {
        let layout = egui::Layout::right_to_left(egui::Align::Center);
        ui.allocate_ui_with_layout([width, ui.available_height()].into(), layout, |ui| {
            ui.label(text.color(colour))
        });
    };
    let left = |ui: &mut Ui| {
        cell(ui, 20.0, RichText::new(rank.map_or("–".into(), |rank| rank.to_string())));
        cell(ui, 76.0, RichText::new(metres(score)).font(bold(15.0)));
        ui.add(
            egui::Label::new(RichText::new(about).small().color(if own { ACCENT } else { MUTED })).truncate(),
        );
    };
    let height = ui.spacing().interact_size.y.max(26.0);
    let right = |ui: &mut Ui| {
        rank.is_some() && ui.add(egui::Button::new("Watch").min_size([0.0, height].into())).clicked()
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().button_padding.y = 2.0;
    egui::Sides::new().height(height).shrink_left().show(ui, left, right).1
}

impl Boards {
    pub fn new(hangar: &mut Hangar, daily: bool, latest: Option<String>) -> Self {
        hangar.shelf.refresh();
        Self { mode: hangar.mode, daily, world: false, latest, asked: None, sign_in: SignIn::default() }
    }

    /// The page was opened by the player's server, at the end of signing in.
    #[cfg(target_arch = "wasm32")]
    pub fn after_sign_in(hangar: &Hangar) -> Self {
        let sign_in = SignIn::answered(four_shell::page::sign_in_answer());
        Self {
            mode: hangar.mode,
            daily: hangar.choice == Choice::Daily,
            world: true,
            latest: None,
            asked: None,
            sign_in,
        }
    }

    fn board(&self) -> Board {
        Board::of(if self.daily { Choice::Daily } else { Choice::Seed(0) }.course(self.mode))
    }

    /// Posts a run on the shelf, after signing in if need be.
    pub fn post(&mut self, name: Option<&str>, ui: &Ui, shell: &mut Shell, hangar: &mut Hangar) {
        self.world = true;
        // Signing in may leave the page, which should come back to this crystal.
        hangar.set_mode(self.mode);
        if let (Some(name), Some((world, shelf))) = (name, hangar.world(ui, shell)) {
            match world.post(shelf, name) {
                Ok(()) => self.sign_in.invite(),
                Err(error) => shell.tell(format!("Not posted: {error}.")),
            }
        }
    }

    fn own_rows(&self, ui: &mut Ui, menu: &mut Menu<Action>, hangar: &mut Hangar) {
        if !hangar.shelf.check(self.board(), ROWS) {
            ui.request_repaint();
        }
        for (rank, entry) in hangar.shelf.rows(self.board(), ROWS) {
            let about = match &entry.verdict {
                Verdict::Refused(why) => why.clone(),
                Verdict::Unchecked => "flying it again…".into(),
                _ => entry.time.strftime("%Y-%m-%d %H:%M UTC").to_string(),
            };
            let watch = line(ui, rank, entry.metres, &about, self.latest.as_ref() == Some(&entry.name));
            menu.choose(watch.then(|| Action::WatchOwn(entry.name.clone())));
        }
        match hangar.shelf.best(self.board()) {
            Some(best) => menu.key(Key::V, Action::WatchOwn(best.name.clone())),
            None => _ = ui.label(NO_RUNS),
        }
    }

    fn world_rows(&mut self, ui: &mut Ui, menu: &mut Menu<Action>, world: &mut World) {
        // The board is read again when a post or a deletion is through.
        let wanted = (self.board(), world.is_busy());
        match self.asked.replace(wanted) {
            Some(asked) if asked == wanted || asked.0 == wanted.0 && wanted.1 => {}
            asked => {
                world.client.read(&wanted.0.to_string(), ROWS);
                if asked.is_none() {
                    world.retry();
                }
            }
        }
        let (standings, player) = (world.client.standings(), world.player());
        for (index, row) in standings.rows.iter().enumerate() {
            let name = row.handle.as_ref().unwrap_or(&row.did);
            let watch = line(ui, Some(index + 1), row.value, name, player.as_ref() == Some(&row.did));
            menu.choose(watch.then(|| Action::WatchOther(row.replay.clone(), name.clone())));
            if index == 0 {
                menu.key(Key::V, Action::WatchOther(row.replay.clone(), name.clone()));
            }
        }
        ui.add_space(4.0);
        match &standings.error {
            Some(error) => theme::trouble(ui, format!("The board cannot be read: {error}.")),
            None => note(ui, World::summary(&standings)),
        }
        if !standings.done {
            ui.request_repaint_after_secs(0.2);
        }
    }

    fn choices_part(&self, ui: &mut Ui, menu: &mut Menu<Action>) {
        let keys = if menu.shell.touch.in_use() {
            ""
        } else {
            "← → crystal · T today · N world · V watch the best"
        };
        egui::Sides::new().shrink_right().truncate().show(ui, |ui| ui.heading("Boards"), |ui| note(ui, keys));
        Hangar::crystals(ui, menu, self.mode, Action::Mode);
        menu.tabs(
            ui,
            &[("Any foam", false), ("Today’s foam", true)]
                .map(|(name, daily)| (name, daily == self.daily, Action::Daily(daily))),
        );
        menu.tabs(
            ui,
            &[("This device", false), ("The world", true)]
                .map(|(name, world)| (name, world == self.world, Action::World(world))),
        );
        menu.key(Key::T, Action::Daily(!self.daily));
        menu.key(Key::N, Action::World(!self.world));
    }

    fn ways_part(&mut self, ui: &mut Ui, menu: &mut Menu<Action>, hangar: &mut Hangar) {
        if self.world && self.sign_in.show(ui, menu.shell, hangar) {
            self.asked = None;
        }
        let mut buttons = Vec::new();
        buttons.extend(
            hangar
                .shelf
                .best(self.board())
                .filter(|_| World::can_sign_in())
                .map(|_| ("Post my best", Key::O, Action::Post)),
        );
        if self.world && hangar.world.as_ref().and_then(World::player).is_some() {
            buttons.push(("Delete mine", Key::Delete, Action::Delete));
        }
        #[cfg(target_arch = "wasm32")]
        buttons.extend((!self.world).then_some(("Open file", Key::F, Action::OpenFile)));
        buttons.push(("Back", Key::Escape, Action::Back));
        menu.row(ui, &buttons);
        hangar.notices(ui);
    }
}

impl Screen for Boards {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure> {
        hangar.show_backdrop(ui, shell)?;
        let mut menu = Menu::new(shell);
        theme::sheet(ui, "boards", Align2::CENTER_TOP, 440.0, |ui| {
            self.choices_part(ui, &mut menu);
            // In a scope, rows that arrive do not renumber what follows, which would take the keyboard from it.
            ui.scope(|ui| match hangar.world.as_mut() {
                _ if !self.world => self.own_rows(ui, &mut menu, hangar),
                Some(world) => self.world_rows(ui, &mut menu, world),
                None => {}
            });
            self.ways_part(ui, &mut menu, hangar);
        });
        let Some(action) = menu.chosen else { return Ok(Next::Stay) };
        ui.request_repaint();
        match action {
            Action::Mode(mode) => self.mode = mode,
            Action::Daily(daily) => self.daily = daily,
            Action::World(world) => (self.world, self.asked) = (world, None),
            Action::WatchOwn(name) => return Ok(watch::open(hangar.shelf.file(&name), None, shell)),
            Action::WatchOther(file, player) => {
                return Ok(watch::open(Ok(file.to_vec()), Some(player), shell));
            }
            Action::Post => {
                let best = hangar.shelf.best(self.board()).map(|best| best.name.clone());
                self.post(best.as_deref(), ui, shell, hangar);
            }
            Action::Delete => hangar.world.iter_mut().for_each(|world| world.delete(self.board())),
            #[cfg(target_arch = "wasm32")]
            Action::OpenFile => four_shell::page::choose_file(),
            Action::Back => return Ok(Next::Back),
        }
        Ok(Next::Stay)
    }

    fn title(&self, hangar: &Hangar) -> (Mode, String) {
        let foam = if self.daily { "Today's" } else { "Open" };
        let state = match hangar.world.as_ref().filter(|_| self.world).map(|world| world.client.standings()) {
            Some(standings) if standings.done => format!("world board, {} ranked", standings.rows.len()),
            Some(_) => "world board".into(),
            None => format!(
                "board, {} ranked",
                hangar.shelf.rows(self.board(), ROWS).filter(|row| row.1.verdict == Verdict::Flown).count()
            ),
        };
        (self.mode, format!("{foam} {state}"))
    }
}
