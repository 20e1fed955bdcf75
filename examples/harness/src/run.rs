//! Choosing where a game runs, and telling how it went.

use std::cell::Cell;
use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use warpweft::backend::{App, Backend, BackendError, Devices, Next, Pixels};
use warpweft::prelude::{Headless, Miniquad, QuadSnd, Settings};
use warpweft::runtime;

use crate::player::Player;
use crate::report::Report;
use crate::skipper::Skipper;
use crate::{CountingAllocator, Flags, Game};

const SCREEN: [u32; 2] = [1280, 720];

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Runs a game as `flags` say: in a window for a person, or by its demo script, with a report.
/// `allocator` must be the global one. The result is a failure if the game could not run, or if a
/// scripted run reported an error.
pub fn run<G: Game>(game: G, flags: Flags, allocator: &'static CountingAllocator) -> ExitCode {
    match (Run { game, flags, allocator }).anywhere() {
        Ok(()) => ExitCode::SUCCESS,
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
        if self.flags.screenshot.is_some() {
            return self.play(Miniquad::offscreen(SCREEN)?, &self.flags.backend);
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
        let backend = Miniquad::window()?;
        if self.flags.is_interactive() {
            let game = self.flags.apply(self.game.build_for_a_person())?;
            return Ok(game.with_audio_or_silence(QuadSnd::open()).run(backend)?);
        }
        let outcome = Rc::new(Cell::new(Ok(())));
        let (run, slot) = (self.clone(), outcome.clone());
        let start = move |devices| -> App {
            let mut player = run.player(devices).map_err(|error| slot.set(Err(error))).ok();
            Box::new(move || {
                let Some(player) = &mut player else { return Next::Quit };
                match player.play_frame() {
                    Ok(true) => return Next::Frame { not_before: Duration::ZERO },
                    Ok(false) => slot.set(run.finish(player, &run.flags.backend)),
                    Err(error) => slot.set(Err(error.into())),
                }
                Next::Quit
            })
        };
        let window = self.game.build().window().clone().with_vsync(false);
        Box::new(backend).run(&window, Box::new(start))?;
        outcome.replace(Ok(()))
    }

    fn play(&self, devices: Devices, backend: &str) -> Outcome {
        let mut player = self.player(devices)?;
        while player.play_frame()? {}
        self.finish(&mut player, backend)
    }

    fn player(&self, mut devices: Devices) -> Outcome<Player<G>> {
        // A run repeats, whatever the platform prefers. Its sounds are made, and go unheard.
        let unreal = Headless::new().devices();
        // Nor does it meet the player's own saves.
        (devices.audio, devices.storage) = (unreal.audio, unreal.storage);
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
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, *width, *height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(std::fs::write(path, file)?)
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}
