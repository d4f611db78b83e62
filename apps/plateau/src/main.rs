//! The `plateau` command. In a browser its arguments come from the page's address.

#[cfg(not(target_arch = "wasm32"))]
mod commands;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use four_shell::cli::{self, WindowArgs};
use four_shell::{Failure, Store};
use plateau::game::{Choice, Game, Opening, Way};
use plateau::sim::Mode;

/// Fly through the 3D slice of a 4D foam without touching its edges.
#[derive(Parser)]
#[command(name = "plateau", version)]
struct Cli {
    #[cfg(not(target_arch = "wasm32"))]
    #[command(subcommand)]
    command: Option<commands::Command>,
    /// Go straight there, past the start screen
    #[arg(long, value_name = "WAY", ignore_case = true)]
    open: Option<Way>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// The crystal [default: the last one flown; for commands, tesseract]
    #[arg(long, global = true, ignore_case = true)]
    mode: Option<Mode>,
    /// Fly this foam [default for commands: 4242]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = cli::seed::<u64>)]
    seed: Option<u64>,
    /// Fly today's foam, which is the same for everyone all UTC day
    #[arg(long, global = true, conflicts_with = "seed")]
    daily: bool,
    /// Keep settings and replays in this folder
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, global = true, value_name = "DIR"))]
    #[cfg_attr(target_arch = "wasm32", arg(skip))]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

impl Common {
    fn choice(&self) -> Option<Choice> {
        self.seed.map(Choice::Seed).or(self.daily.then_some(Choice::Daily))
    }

    fn store(&self) -> Store {
        Store::new("plateau", self.data_dir.clone())
    }

    fn play(&self, opening: Opening) -> Result<(), Failure> {
        let (store, mode, choice) = (self.store(), self.mode, self.choice());
        four_shell::run("plateau", self.store(), self.window.clone(), move |gpu| {
            Ok(Game::new(gpu, &store, mode, choice, opening))
        })
    }
}

fn main() -> ExitCode {
    cli::main(|args: Cli| {
        if args.common.daily && args.common.seed.is_some() {
            return Err("give --seed or --daily, not both".into());
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(command) = args.command {
            return command.run(&args.common);
        }
        args.common.play(args.open.map_or(Opening::Start, Opening::Way))
    })
}
