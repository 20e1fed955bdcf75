//! Making a recording.

use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, FrameStarted, Module, SceneChanged, Services, Setup, Window};

use super::{ENTRY_BYTES, Entry, MOST_BYTES, MOST_EVENTS_A_FRAME, Recording};

/// Kept for the header, and for the scenes that settle as the last frame ends.
const SPARE_BYTES: usize = 1024;

/// Records a game into the [`Recording`] service. Give it to the engine's builder, since a playback
/// starts from the first frame.
///
/// At the limit of a recording's size it stops, and reports that. What it has still plays.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RecorderModule;

/// The service that says that the recording has ended.
struct Full;

impl Module for RecorderModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let window = setup.services().get::<Window>()?;
        let start = Entry::Window(window.size(), window.pixel_ratio());
        setup.services().provide(|services| {
            services.on(record_frame);
            services.on(record_scene);
            let mut recording = Recording::default();
            recording.push(start);
            recording
        });
        Ok(())
    }
}

fn record_frame(_: &FrameStarted, services: &mut Services) -> SystemResult {
    if services.has::<Full>() {
        return Ok(());
    }
    services.lend(|recording: &mut Recording, rest| {
        let events = rest.get::<Window>()?.events();
        let max_bytes = recording.body.len() + (events.len() + 1) * ENTRY_BYTES + SPARE_BYTES;
        if events.len() > MOST_EVENTS_A_FRAME || max_bytes > MOST_BYTES {
            rest.insert(Full);
            rest.report("input", "the recording has reached its limit, and has stopped");
            return Ok(());
        }
        events.iter().for_each(|&event| recording.push(Entry::Event(event)));
        recording.push(Entry::Frame(rest.get::<Clock>()?.uncapped_delta()));
        recording.frames += 1;
        Ok(())
    })?
}

fn record_scene(change: &SceneChanged, services: &mut Services) -> SystemResult {
    if super::settles(change) && !services.has::<Full>() {
        services.get_mut::<Recording>()?.push(Entry::SceneSettled);
    }
    Ok(())
}
