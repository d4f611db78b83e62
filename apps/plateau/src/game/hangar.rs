use four_shell::egui::{Key, Rect, Ui};
use four_shell::{Failure, Gpu, Menu, Saved, Shell, Store, theme};
use march4::gpu::FoamView;

use super::{Choice, Link, Settings, ghosts};
use crate::boards::{Servers, Shelf, World};
use crate::look::Painter;
use crate::sim::{Mode, Pilot, Probe, Run, STEP, Snapshot};

/// What all the screens share.
pub(super) struct Hangar {
    pub painter: Painter,
    pub probe: Probe,
    pub settings: Saved<Settings>,
    pub shelf: Shelf,
    /// Made when the player first opens a world board or posts.
    pub world: Option<World>,
    pub mode: Mode,
    pub choice: Choice,
    /// The seed that the player named or last flew, to offer again.
    pub seed: Option<u64>,
    /// The autopilot behind the menus, and the steps that it has yet to fly.
    backdrop: Option<(Pilot, Run, f64)>,
}

impl Hangar {
    pub fn new(gpu: &Gpu, store: &Store, mode: Option<Mode>, choice: Option<Choice>) -> Self {
        let settings = store.open::<Settings>();
        let choice = choice.unwrap_or(if settings.daily { Choice::Daily } else { Choice::Any });
        Self {
            painter: Painter::new(gpu),
            probe: Probe::new(),
            mode: mode.unwrap_or(settings.mode),
            settings,
            shelf: Shelf::open(store),
            world: None,
            choice,
            seed: if let Choice::Seed(seed) = choice { Some(seed) } else { None },
            backdrop: None,
        }
    }

    pub fn link(&self, mode: Mode, choice: Choice) -> Link {
        let foam = match choice {
            Choice::Any => None,
            Choice::Daily => Some(("daily", String::new())),
            Choice::Seed(seed) => Some(("seed", seed.to_string())),
        };
        [("mode", mode.id().into())].into_iter().chain(foam).collect()
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.settings.change(move |settings| settings.mode = mode);
    }

    /// Fills `rect` with the scene that `draw` records for the player's view.
    pub fn stage(
        &mut self,
        (ui, rect): (&Ui, Rect),
        shell: &mut Shell,
        world: &Snapshot,
        moving: bool,
        draw: impl FnOnce(
            &mut Painter,
            &mut four_shell::wgpu::CommandEncoder,
            &four_shell::wgpu::TextureView,
            FoamView,
        ) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let tan_half_height = shell.tan_half_height(rect);
        shell.stage.show(ui, rect, moving, |encoder, target, size| {
            let mut view = Painter::view(world, size, self.settings.far_view);
            view.lens.tan_half_height = tan_half_height;
            draw(&mut self.painter, encoder, target, view)
        })
    }

    /// Fills the window with the world, and its ghosts if they are on.
    pub fn show(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        world: &Snapshot,
        moving: bool,
    ) -> Result<(), Failure> {
        self.show_in((ui, ui.max_rect()), shell, world, moving, self.settings.ghosts)
    }

    pub fn show_in(
        &mut self,
        (ui, rect): (&Ui, Rect),
        shell: &mut Shell,
        world: &Snapshot,
        moving: bool,
        ghosts: bool,
    ) -> Result<(), Failure> {
        self.stage((ui, rect), shell, world, moving, |painter, encoder, target, view| {
            painter.draw(encoder, target, world, &view)
        })?;
        if ghosts { ghosts::paint(&ui.painter_at(rect), shell, world, &mut self.probe) } else { Ok(()) }
    }

    /// Has the autopilot fly behind a menu.
    pub fn show_backdrop(&mut self, ui: &Ui, shell: &mut Shell) -> Result<(), Failure> {
        if self
            .backdrop
            .take_if(|(_, run, _)| run.crash().is_some() || run.course().mode != self.mode)
            .is_some()
        {
            shell.stage.refresh();
        }
        let (pilot, run, due) = self
            .backdrop
            .get_or_insert_with(|| (Pilot::default(), Run::new(Choice::Any.course(self.mode)), 0.0));
        *due += shell.seconds / STEP;
        for _ in 0..*due as u32 {
            pilot.fly(run)?;
        }
        *due = due.fract();
        let (world, moving) = (run.before(1.0 - *due), !shell.preferences.calm && shell.sheet.is_none());
        self.show_in((ui, ui.max_rect()), shell, &world, moving, false)
    }

    /// The world's boards, and the shelf. If they cannot be had, the player is told why.
    pub fn world(&mut self, ui: &Ui, shell: &mut Shell) -> Option<(&mut World, &Shelf)> {
        if self.world.is_none() {
            let context = ui.ctx().clone();
            let servers = shell.store.open::<Servers>();
            let world = servers
                .as_read()
                .and_then(|servers| World::new(&shell.store, servers, move || context.request_repaint()));
            self.world = world.map_err(|error| shell.tell(format!("No world boards: {error}."))).ok();
        }
        self.world.as_mut().map(|world| (world, &self.shelf))
    }

    pub fn hear_news(&mut self, shell: &mut Shell) {
        for news in self.world.iter_mut().flat_map(|world| world.news(&self.shelf)) {
            shell.tell(news.unwrap_or_else(|bad| bad));
        }
    }

    /// The three crystals to choose from, also by ← and →.
    pub fn crystals<Action: Clone>(
        ui: &mut Ui,
        menu: &mut Menu<Action>,
        chosen: Mode,
        action: fn(Mode) -> Action,
    ) {
        menu.tabs(ui, &Mode::ALL.map(|mode| (mode.name(), mode == chosen, action(mode))));
        menu.key(Key::ArrowRight, action(chosen.after(1)));
        menu.key(Key::ArrowLeft, action(chosen.after(2)));
    }

    /// Says what is not being saved.
    pub fn notices(&self, ui: &mut Ui) {
        [self.settings.notice(), self.shelf.notice()]
            .into_iter()
            .flatten()
            .for_each(|notice| theme::trouble(ui, notice));
    }
}
