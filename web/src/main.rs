//! Puts the static site together, and serves it. `scripts/web` runs this.

mod build;
mod serve;

use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Parser)]
#[command(name = "scripts/web")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The folder to write the site in
    #[arg(long, global = true, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The HTTPS address of the folder that the site will be in. Posting scores from there needs it
    #[arg(long, global = true, value_name = "URL")]
    site: Option<String>,
    /// The folder that holds plateau.wasm and iris4.wasm. Without it, the site is taken as it is
    #[arg(long, hide = true)]
    wasm: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Build the site, then serve it on this machine alone
    Serve {
        /// 0 takes any free one
        #[arg(long, default_value_t = 8404)]
        port: u16,
        /// Serve it under this path, as a host might
        #[arg(long, value_name = "PATH", default_value = "")]
        under: String,
    },
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

fn run(args: Cli) -> Result<(), Failure> {
    let out = args.out.unwrap_or_else(|| concat!(env!("CARGO_MANIFEST_DIR"), "/dist").into());
    args.wasm.iter().try_for_each(|wasm| build::site(wasm, &out, args.site.as_deref()))?;
    args.command.map_or(Ok(()), |Command::Serve { port, under }| serve::folder(&out, port, &under))
}

fn main() -> ExitCode {
    run(clap::Parser::parse())
        .inspect_err(|error| eprintln!("scripts/web: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
