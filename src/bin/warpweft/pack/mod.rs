//! `pack`: from a game's package to a zip that is ready to upload.

mod archive;
mod assets;
mod cargo;
mod page;

use std::env::consts::{ARCH, OS};
use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use crate::{Outcome, about, print, tell};
use archive::Archive;
use assets::Assets;
use cargo::{Choice, Program};
use page::Page;

const WASM: &str = "wasm32-unknown-unknown";
/// The module from which wasm-bindgen's output imports, until its own tool has rewritten it.
const BINDGEN_IMPORTS: &[u8] = b"__wbindgen_placeholder__";
/// What gzip puts around the stream that a zip holds.
const GZIP_FRAME: u64 = 18;

#[derive(Subcommand)]
pub(crate) enum Platform {
    /// A page with the wasm, its loaders and the assets
    Web {
        #[command(flatten)]
        game: Game,
        /// The page's title [default: the program's name]
        #[arg(long, value_name = "TEXT")]
        title: Option<String>,
    },
    /// A folder with the executable and its assets
    Desktop {
        #[command(flatten)]
        game: Game,
        /// Build for this target, and not for this machine
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Game {
    #[command(flatten)]
    choice: Choice,
    /// The folder of assets [default: `assets` in the package, if there is one]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The zip to write [default: one in `target/pack`]
    #[arg(long, value_name = "FILE.zip")]
    out: Option<PathBuf>,
}

impl Platform {
    pub(crate) fn run(&self) -> Outcome {
        let zip = match self {
            Self::Web { game, title } => web(game, title.as_deref()),
            Self::Desktop { game, target } => desktop(game, target.as_deref()),
        }?;
        step("Packed", format_args!("{} ({})", zip.display(), size(fs::metadata(&zip)?.len())));
        print(&zip.to_string_lossy())
    }
}

impl Game {
    /// Finds every mistake that can be found before the build, and returns the zip's path too.
    fn prepare(&self, platform: &str) -> Outcome<(Program<'_>, Assets, PathBuf)> {
        let program = self.choice.program()?;
        let assets = Assets::find(self.assets.as_deref(), &program.folder())?;
        let usual =
            || program.target_folder().join(format!("pack/{}-{platform}.zip", program.name()));
        let out = self.out.clone().unwrap_or_else(usual);
        if assets.hold(&archive::make_way(&out)?) {
            return Err(about(&out, "the zip would be among its own assets; choose another --out"));
        }
        Ok((program, assets, out))
    }
}

fn web(game: &Game, title: Option<&str>) -> Outcome<PathBuf> {
    cargo::check_target(WASM)?;
    let (program, assets, out) = game.prepare("web")?;
    step("Building", format_args!("{} for the web", program.name()));
    let built = program.build_for_web()?;
    let wasm = fs::read(&built.executable).map_err(|error| about(&built.executable, error))?;
    if wasm.windows(BINDGEN_IMPORTS.len()).any(|bytes| bytes == BINDGEN_IMPORTS) {
        return Err(format!(
            "{} was built with wasm-bindgen, which the page cannot load; \
             `cargo tree --target {WASM} --invert wasm-bindgen` shows the crate or feature to leave out",
            program.name()
        )
        .into());
    }
    let page = Page::gather(&program.dependencies(WASM)?, &built.crates)?;

    step("Packing", "the page, its loaders and the wasm");
    let mut zip = Archive::begin(&out)?;
    zip.add_text("index.html", &page.html(title.unwrap_or(program.name())))?;
    zip.add_file("game.wasm", &built.executable)?;
    for (name, file) in page.loaders() {
        zip.add_file(name, file)?;
    }
    let sizes = assets.add_to(&mut zip, "assets")?;
    zip.add_text("assets.json", &serde_json::to_string(&sizes)?)?;
    let gzipped = zip.finish()?.by_name("game.wasm")?.compressed_size() + GZIP_FRAME;
    step(
        "Measured",
        format_args!("game.wasm: {}, gzipped {}", size(wasm.len() as u64), size(gzipped)),
    );
    Ok(out)
}

fn desktop(game: &Game, target: Option<&str>) -> Outcome<PathBuf> {
    target.map(cargo::check_target).transpose()?;
    let platform = target.map_or_else(|| format!("{ARCH}-{OS}"), str::to_owned);
    let (program, assets, out) = game.prepare(&platform)?;
    let folder = program.name();
    step("Building", format_args!("{folder} for {platform}"));
    let executable = program.build_for_desktop(target)?.executable;
    let name = format!("{folder}/{}", executable.file_name().unwrap_or_default().display());

    step("Packing", "the executable");
    let mut zip = Archive::begin(&out)?;
    let bytes = zip.add_executable(&name, &executable)?;
    assets.add_to(&mut zip, &format!("{folder}/assets"))?;
    zip.finish()?;
    step("Measured", format_args!("{name}: {}", size(bytes)));
    Ok(out)
}

/// Lines up with cargo's own progress.
fn step(verb: &str, what: impl Display) {
    tell(format_args!("{verb:>12} {what}"));
}

fn size(bytes: u64) -> String {
    match bytes {
        0..1000 => format!("{bytes} B"),
        1000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        _ => format!("{:.2} MB", bytes as f64 / 1e6),
    }
}
