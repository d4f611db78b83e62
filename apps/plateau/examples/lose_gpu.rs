//! The game, with a key that destroys its GPU device as a sleep can: F9. It takes `--data-dir DIR`.

use four_shell::egui::{Key, Ui};
use four_shell::{Failure, Gpu, Shell, Store, Toy};
use plateau::game::{Choice, Game, Opening};

struct Fragile(Game);

impl Toy for Fragile {
    fn frame(&mut self, ui: &mut Ui, shell: &mut Shell) -> Result<(), Failure> {
        if shell.keys.pressed(&[Key::F9]) {
            shell.stage.gpu().device.destroy();
        }
        self.0.frame(ui, shell)
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn reload(&mut self, gpu: &Gpu) -> Result<(), Failure> {
        self.0.reload(gpu)
    }

    fn close(&mut self) {
        self.0.close();
    }
}

fn main() -> Result<(), Failure> {
    let store = Store::new("plateau", Some(std::env::args().nth(2).ok_or("give --data-dir DIR")?.into()));
    four_shell::run("plateau", store.clone(), Default::default(), move |gpu| {
        Ok(Fragile(Game::new(gpu, &store, None, Some(Choice::Seed(4242)), Opening::Start)))
    })
}
