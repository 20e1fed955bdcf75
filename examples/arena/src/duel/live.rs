//! The demo script against another process. The harness plays a number of frames. This must wait
//! for the other to start, and stay until both have confirmed the last step.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread::sleep;
use std::time::{Duration, Instant};

use example_harness::{FRAME_SECONDS, Flags, Game, save_png};
use warpweft::backend::{Audio, AudioCapabilities, AudioCommand, AudioError, VoiceId};
use warpweft::net::rollback::{MatchStatus, SessionState};
use warpweft::prelude::*;
use warpweft::runtime::Failures;

use super::Outcome;
use super::game::{Duel, SCRIPT_PATIENCE};
use super::hud::Verdict;

const SCREEN: [u32; 2] = [1280, 720];
/// After a match has gone wrong, the peer may still have to learn why, or be asked what differs.
const LINGER_FRAMES: u32 = 180;

/// A sound backend that counts the voices that it is told to start.
struct Ear(Box<dyn Audio>, Arc<AtomicU64>);

impl Audio for Ear {
    fn capabilities(&self) -> AudioCapabilities {
        self.0.capabilities()
    }

    fn now(&self) -> Duration {
        self.0.now()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        self.1.fetch_add(matches!(command, AudioCommand::Play { .. }).into(), Relaxed);
        self.0.execute(command)
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        self.0.poll(ended);
    }
}

pub(super) fn play(duel: &Duel, flags: &Flags) -> Outcome {
    let (headless, sounds) = (Headless::new().with_size(SCREEN), Arc::new(AtomicU64::new(0)));
    let (probe, mut devices) = (headless.probe(), headless.devices());
    let ear = Ear(devices.audio.take().ok_or("there is no sound backend")?, sounds.clone());
    if flags.screenshot.is_some() {
        devices = Miniquad::offscreen(SCREEN)?;
    }
    let game = duel.build().with_settings(Settings::default()).with_audio(ear);
    let mut engine = game.start(devices)?;
    engine.services_mut().get_mut::<Window>()?.withhold_drawing(flags.screenshot.is_none());

    // A slow machine plays slowly, a step to a frame, and so has much the same match as a fast one.
    let (start, mut events, mut lingered) = (Instant::now(), Vec::new(), 0);
    while lingered < LINGER_FRAMES {
        let end = Instant::now() + Duration::from_secs_f32(FRAME_SECONDS);
        engine.services().get::<Jobs>()?.wait();
        probe.advance(Duration::from_secs_f32(FRAME_SECONDS));
        events.clear();
        duel.script(0, &engine, &mut events);
        engine.frame_with(FRAME_SECONDS, &events);
        sleep(end.saturating_duration_since(Instant::now()));

        let session = engine.world().ok().and_then(|world| world.resource::<SessionState>().ok());
        match session.map_or(&MatchStatus::Synchronizing, |session| &session.status) {
            MatchStatus::Synchronizing if start.elapsed() > SCRIPT_PATIENCE => {
                return Err("the peer did not answer; check --peer, and that it has started".into());
            }
            MatchStatus::Finished => break,
            status => lingered += u32::from(status.is_over()),
        }
    }

    if let Some(path) = &flags.screenshot {
        save_png(path, &engine.screenshot()?)
            .map_err(|error| format!("could not write {}: {error}", path.display()))?;
    }
    let errors = engine.services().get::<Failures>()?.total();
    let mut counts = duel.counts(&engine)?;
    counts.extend([("sounds", sounds.load(Relaxed)), ("errors", errors)]);
    report(engine.world()?.checksum(), &counts, flags.json)?;
    match &engine.world()?.resource::<SessionState>()?.status {
        MatchStatus::Finished if errors == 0 => Ok(()),
        MatchStatus::Finished => Err(format!("failures in the game: {errors}").into()),
        other => Err(Verdict(other).to_string().into()),
    }
}

fn report(checksum: u64, counts: &[(&str, u64)], as_json: bool) -> io::Result<()> {
    if as_json {
        let fields: String =
            counts.iter().map(|(key, count)| format!(r#","{key}":{count}"#)).collect();
        writeln!(io::stdout(), r#"{{"checksum":"{checksum:016x}"{fields}}}"#)
    } else {
        let rows: String =
            counts.iter().map(|(key, count)| format!("\n  {key:<15} {count}")).collect();
        writeln!(io::stderr(), "duel: ended with the checksum {checksum:016x}{rows}")
    }
}
