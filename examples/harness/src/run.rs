//! Choosing where a game runs, and telling how it went.

use std::cell::Cell;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use warpweft::assets::Image;
use warpweft::backend::{App, BackendError, Devices, Next, Pixels, Severity};
use warpweft::prelude::{Headless, QuadSnd, Settings};
use warpweft::runtime;

use crate::player::Player;
use crate::rehearsal::Rehearsal;
use crate::report::Report;
use crate::skipper::Skipper;
use crate::watch::watch;
use crate::{CountingAllocator, Flags, Game, IS_IN_BROWSER};

const SCREEN: [u32; 2] = [1280, 720];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs a game as `flags` say: in a window for a person, or by its demo script, with a report.
/// `allocator` must be the global one. The result is a failure if the game could not run, or if a
/// scripted run reported an error.
pub fn run<G: Game>(game: G, flags: Flags, allocator: &'static CountingAllocator) -> ExitCode {
    match (Run { game, flags, allocator }).anywhere() {
        Ok(()) => ExitCode::SUCCESS,
        // The page shows a panic's message.
        Err(error) if IS_IN_BROWSER => panic!("{error}"),
        Err(error) => {
            say(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

#[derive(Clone)]
struct Run<G> {
    game: G,
    flags: Flags,
    allocator: &'static CountingAllocator,
}

impl<G: Game> Run<G> {
    fn anywhere(&self) -> Outcome {
        if IS_IN_BROWSER {
            return self.in_window();
        }
        if self.flags.screenshot.is_some() {
            let devices = (self.flags.backend.doors()?.offscreen)(SCREEN)?;
            return self.play(devices, self.flags.backend.name());
        }
        if !self.flags.headless {
            match self.in_window() {
                Err(error) if is_of_backend(&*error) => {
                    say(format_args!(
                        "{}: {error}\nThere is no window, so this is a headless demo.",
                        G::NAME
                    ));
                }
                outcome => return outcome,
            }
        }
        self.play(Headless::new().with_size(SCREEN).devices(), "headless")
    }

    fn in_window(&self) -> Outcome {
        let backend = (self.flags.backend.doors()?.window)()?;
        if self.flags.is_interactive() {
            let game = self.flags.apply(self.game.build_for_a_person())?;
            let game = game.with_audio_or_silence(QuadSnd::open());
            if self.flags.watch {
                return Ok(backend.run(&game.window().clone(), watch(self.game.clone(), game))?);
            }
            return Ok(game.run(backend)?);
        }
        let outcome = Rc::new(Cell::new(Ok(())));
        let (run, slot) = (self.clone(), outcome.clone());
        let start = move |devices| -> App {
            let end = move |outcome: Outcome| match outcome {
                // The caller has long returned, and the page shows a panic's message.
                Err(error) if IS_IN_BROWSER => panic!("{error}"),
                outcome => slot.set(outcome),
            };
            let mut player = run.player(devices).map_err(|error| end(Err(error))).ok();
            Box::new(move || {
                let Some(player) = &mut player else { return Next::Quit };
                match player.play_frame() {
                    Ok(true) => return Next::Frame { not_before: Duration::ZERO },
                    Ok(false) => end(run.finish(player, run.flags.backend.name())),
                    Err(error) => end(Err(error.into())),
                }
                Next::Quit
            })
        };
        let window = self.game.build().window().clone().with_vsync(false);
        backend.run(&window, Box::new(start))?;
        outcome.replace(Ok(()))
    }

    /// Devices with no window know nothing of the game, and so are given its assets here.
    fn play(&self, devices: Devices, backend: &str) -> Outcome {
        #[cfg(not(target_arch = "wasm32"))]
        let devices = devices.with_storage(warpweft::backend::FolderStorage::for_game(
            &self.game.build().window().id,
        )?);
        let mut player = self.player(devices)?;
        while player.play_frame()? {}
        self.finish(&mut player, backend)
    }

    fn player(&self, mut devices: Devices) -> Outcome<Player<G>> {
        // A run repeats, whatever the platform prefers. Its sounds are made, and go unheard.
        devices.audio = Headless::new().devices().audio;
        devices.storage = Arc::new(Rehearsal::new(devices.storage));
        let frames_left = self.flags.draw_from.min(self.flags.frames() - 1);
        devices.gpu = Box::new(Skipper { gpu: devices.gpu, frames_left });
        let game = self.game.build().with_settings(Settings::default());
        let engine = self.flags.apply(game)?.start(devices)?;
        Ok(Player::new(self.game.clone(), engine, &self.flags, self.allocator))
    }

    fn finish(&self, player: &mut Player<G>, backend: &str) -> Outcome {
        if !player.engine.is_running() {
            return Err("the game ended before its script did".into());
        }
        if let Some(path) = &self.flags.screenshot {
            save_png(path, &player.engine.screenshot()?)
                .map_err(|error| format!("could not write {}: {error}", path.display()))?;
        }
        let report = player.report(self.flags.seed, backend)?;
        if IS_IN_BROWSER {
            let platform = &mut player.engine.services_mut().get_mut::<Devices>()?.platform;
            platform.log(Severity::Note, &report.to_json().to_string());
        }
        self.tell(&report).map_err(|error| format!("could not write the report: {error}"))?;
        match report.errors {
            0 => Ok(()),
            count => Err(format!("failures in the game: {count}").into()),
        }
    }

    fn tell(&self, report: &Report) -> io::Result<()> {
        if !self.flags.json {
            say(report);
            return Ok(());
        }
        match writeln!(io::stdout(), "{}", report.to_json()) {
            // A reader that has closed the pipe wants no more, which is no error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other,
        }
    }
}

fn is_of_backend(error: &(dyn Error + 'static)) -> bool {
    error.is::<BackendError>() || matches!(error.downcast_ref(), Some(runtime::Error::Backend(_)))
}

/// Writes a screenshot.
pub fn save_png(
    path: &Path,
    Pixels { size: [width, height], rgba, .. }: &Pixels,
) -> Result<(), Box<dyn Error>> {
    Ok(std::fs::write(path, Image::from_bytes(*width, *height, rgba.clone())?.to_png()?)?)
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}
