//! The game in a window: a stack of screens, over what they share.

mod boards;
mod choice;
mod controls;
mod explore;
mod flight;
mod ghosts;
mod hangar;
mod help;
mod hover;
mod hud;
mod labyrinth;
mod school;
mod settings;
mod sign_in;
mod start;
mod watch;
mod wreck;

pub use choice::{Choice, now};
use four_shell::egui::{self, Ui};
use four_shell::{Binding, Failure, Gpu, Shell, Store, Toy};
use hangar::Hangar;
pub use settings::Settings;

use crate::look::{Painter, TAN_HALF_HEIGHT};
use crate::replay::Playback;
use crate::sim::Mode;

type Link = Vec<(&'static str, String)>;

/// Where a screen goes from here.
enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// In place of this screen.
    Replace(Box<dyn Screen>),
    Back,
}

trait Screen {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell, hangar: &mut Hangar) -> Result<Next, Failure>;

    /// The crystal, and what is going on.
    fn title(&self, hangar: &Hangar) -> (Mode, String);

    fn link(&self, hangar: &Hangar) -> Link {
        hangar.link(hangar.mode, hangar.choice)
    }

    fn bindings(&self) -> &'static [Binding] {
        controls::ALL
    }

    /// What the help says of this screen.
    fn help(&self) -> &'static str {
        help::FLIGHT
    }

    /// The screen is closing, or the game may be.
    fn save(&mut self, _hangar: &mut Hangar) {}
}

/// A way into the foam, besides the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Way {
    /// The flight school
    School,
    /// Hovering, with the panel
    Explore,
    /// The Labyrinth
    Maze,
}

impl Way {
    fn screen(self, hangar: &Hangar) -> Box<dyn Screen> {
        let course = hangar.choice.course(hangar.mode);
        match self {
            Self::School => Box::<school::Lessons>::default(),
            Self::Explore => Box::new(explore::Explore::new(course)),
            Self::Maze => Box::new(labyrinth::Maze::new(course)),
        }
    }
}

/// What the game opens on.
#[derive(Debug)]
pub enum Opening {
    /// The start screen.
    Start,
    /// One of the other ways in.
    Way(Way),
    /// A replay.
    Watch(Box<Playback>),
}

/// The whole game.
pub struct Game {
    hangar: Hangar,
    start: start::Start,
    /// What has been opened over the start screen.
    screens: Vec<Box<dyn Screen>>,
}

impl Game {
    /// What is not given comes from the saved settings.
    #[must_use]
    pub fn new(
        gpu: &Gpu,
        store: &Store,
        mode: Option<Mode>,
        choice: Option<Choice>,
        opening: Opening,
    ) -> Self {
        let hangar = Hangar::new(gpu, store, mode, choice);
        let screen: Option<Box<dyn Screen>> = match opening {
            #[cfg(target_arch = "wasm32")]
            _ if four_shell::page::sign_in_answer().is_some() => {
                Some(Box::new(boards::Boards::after_sign_in(&hangar)))
            }
            Opening::Start => None,
            Opening::Way(way) => Some(way.screen(&hangar)),
            Opening::Watch(playback) => Some(Box::new(watch::Watch::new(*playback, None))),
        };
        Self { hangar, start: start::Start::default(), screens: screen.into_iter().collect() }
    }

    fn screen(&self) -> &dyn Screen {
        self.screens.last().map_or(&self.start, |screen| &**screen)
    }
}

impl Toy for Game {
    const TAN_HALF_HEIGHT: f64 = TAN_HALF_HEIGHT;

    fn frame(&mut self, ui: &mut egui::Ui, shell: &mut Shell) -> Result<(), Failure> {
        self.hangar.hear_news(shell);
        if self
            .screen()
            .bindings()
            .iter()
            .any(|binding| binding.name == controls::GHOSTS.name && shell.pressed(binding))
        {
            let on = !self.hangar.settings.ghosts;
            self.hangar.settings.change(move |settings| settings.ghosts = on);
        }
        let screen: &mut dyn Screen = self.screens.last_mut().map_or(&mut self.start, |screen| &mut **screen);
        let mut next = screen.frame(ui, shell, &mut self.hangar)?;
        if let Some(file) = shell.take_file(ui, crate::replay::MOST_BYTES) {
            next = watch::open(file, None, shell);
        }
        if matches!(next, Next::Stay) {
            return Ok(());
        }
        screen.save(&mut self.hangar);
        if !matches!(next, Next::Open(_)) {
            self.screens.pop();
            shell.hush();
        }
        if let Next::Open(opened) | Next::Replace(opened) = next {
            self.screens.push(opened);
        }
        shell.mouse.capture(false);
        shell.stage.refresh();
        ui.request_repaint();
        Ok(())
    }

    fn title(&self) -> String {
        let (mode, state) = self.screen().title(&self.hangar);
        format!("PLATEAU - {} - {state}", mode.name())
    }

    fn link(&self) -> Link {
        self.screen().link(&self.hangar)
    }

    fn bindings(&self) -> &'static [Binding] {
        self.screen().bindings()
    }

    fn help(&self, ui: &mut Ui, _: &Shell) {
        help::show(ui, self.screen().help());
    }

    fn settings(&mut self, ui: &mut Ui) {
        let settings = &mut self.hangar.settings;
        settings.checkbox(ui, "Invert pitch", |settings| &mut settings.invert_pitch);
        settings.checkbox(ui, "See twice as far", |settings| &mut settings.far_view);
        settings.checkbox(ui, "Ghosts of the edges ana and kata", |settings| &mut settings.ghosts);
    }

    fn reload(&mut self, gpu: &Gpu) -> Result<(), Failure> {
        self.hangar.painter = Painter::new(gpu);
        Ok(())
    }

    fn close(&mut self) {
        self.screens.iter_mut().for_each(|screen| screen.save(&mut self.hangar));
        self.hangar.shelf.flush();
    }
}
