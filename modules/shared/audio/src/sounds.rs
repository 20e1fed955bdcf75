//! The service through which a game makes sound.

use std::collections::BTreeMap;
use std::fmt;

use warpweft_backend_api::SoundList;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Clock, Name, NoAudio, Services, Settings};

use crate::bank::{Bank, Key};
use crate::error::{Checked, GAIN, check};
use crate::mixer::{Buses, Channel, Origin, Output, Track, Voices, Wish};
use crate::{Cue, Mixing, Sound, SoundError};

const NO_BACKEND: &str = "there is no sound backend; build with the `sound` feature, and pass \
    `QuadSnd::open()` to `with_audio_or_silence`";

/// An engine's sounds, voices and music. Systems take it as `OutsideMut<Sounds>`. It outlives scenes,
/// and does not roll back. Requests are carried out as the frame ends.
#[derive(Default)]
pub struct Sounds {
    pub(crate) bank: Bank,
    pub(crate) voices: Voices,
    pub(crate) mixing: Mixing,
    /// Those that have no caller to go to.
    pub(crate) faults: Vec<SoundError>,
    /// How many worlds have had the module.
    pub(crate) worlds: u64,
    channels: BTreeMap<Name, Channel>,
    buses: Buses,
    has_warned: bool,
}

impl Sounds {
    /// Registers a sound, in place of any other of that name. An equal one is left as it is, so each
    /// scene may add what it needs.
    ///
    /// Its samples are made on jobs, and a loading scene waits for them. Until they are ready a cue is
    /// dropped, and music and emitters wait.
    ///
    /// # Errors
    /// If it has nothing to play, or a number is out of range. A bad file is reported when it loads.
    pub fn add(&mut self, name: impl Into<Name>, sound: Sound) -> Checked {
        self.bank.add(name.into().into(), sound)
    }

    /// Registers the form that a sound has on one surface. The plain sound is the fallback.
    ///
    /// # Errors
    /// Those of [`add`](Self::add).
    pub fn add_for_surface(
        &mut self,
        name: impl Into<Name>,
        surface: impl Into<Name>,
        sound: Sound,
    ) -> Checked {
        self.bank.add(Key { name: name.into(), surface: surface.into() }, sound)
    }

    /// Stops a sound at once and frees it, with its forms for surfaces.
    pub fn remove(&mut self, name: &str) {
        self.bank.remove(name);
    }

    /// Whether every sound has been made, or has failed.
    pub fn is_ready(&self) -> bool {
        !self.bank.is_preparing
    }

    /// Plays a cue, for code that is never replayed. A place is in the top scene's world. A cue with
    /// a place that comes after that world's `When::Sound` starts a frame later.
    ///
    /// # Errors
    /// If there is no such sound, or a number is out of range.
    pub fn play(&mut self, cue: Cue) -> Checked {
        Wish::new(cue, Origin::Call, None, &self.bank).map(|wish| self.voices.ask(wish))
    }

    /// How many voices cues and emitters had as the last frame ended.
    pub fn voices(&self) -> usize {
        self.voices.len()
    }

    /// Loops a sound in a channel, crossfading from what the channel was playing. If that is the same
    /// sound, only its level changes, so this can be called in every frame.
    ///
    /// # Errors
    /// If there is no such sound, or the level is outside 0 to 16.
    pub fn play_music(
        &mut self,
        channel: impl Into<Name>,
        sound: impl Into<Name>,
        level: f32,
    ) -> Checked {
        let track = self.track(sound.into(), level)?;
        self.channels.entry(channel.into()).or_default().play(Some(track));
        Ok(())
    }

    /// Plays a sound once in a channel, as those that were queued before it end. It is scheduled on the
    /// backend's clock. A loop that the channel was playing fades out.
    ///
    /// # Errors
    /// Those of [`play_music`](Self::play_music).
    pub fn queue_music(
        &mut self,
        channel: impl Into<Name>,
        sound: impl Into<Name>,
        level: f32,
    ) -> Checked {
        let track = self.track(sound.into(), level)?;
        self.channels.entry(channel.into()).or_default().enqueue(track);
        Ok(())
    }

    /// Fades a channel out, and empties its queue.
    pub fn stop_music(&mut self, channel: &str) {
        self.channels.get_mut(channel).into_iter().for_each(|channel| channel.play(None));
    }

    /// The sound that a channel was asked to loop.
    pub fn music(&self, channel: &str) -> Option<&Name> {
        self.channels.get(channel)?.track()
    }

    /// How many sounds wait in a channel's queue. Each leaves it half a second before it starts, so
    /// queueing one whenever this is 0 never leaves a gap.
    pub fn queued_music(&self, channel: &str) -> usize {
        self.channels.get(channel).map_or(0, Channel::queued)
    }

    /// Sets a bus's volume, which starts at 1. The player's [`Volumes`](warpweft_runtime::Volumes)
    /// multiply it: `music` for the bus of that name, `effects` for every other, and `master` for all.
    ///
    /// # Errors
    /// If it is outside 0 to 16.
    pub fn set_volume(&mut self, bus: impl Into<Name>, volume: f32) -> Checked {
        check("volume", volume, GAIN).map(|()| self.buses.set_volume(bus.into(), volume))
    }

    /// A bus's own volume.
    pub fn volume(&self, bus: &str) -> f32 {
        self.buses.volume(bus)
    }

    fn track(&self, name: Name, level: f32) -> Checked<Track> {
        check("level", level, GAIN).map_err(|cause| cause.of(&name))?;
        Ok(Track { name: self.bank.find(name.into())?.0.name, level })
    }

    /// Carries out the frame's requests.
    pub(crate) fn update(&mut self, services: &mut Services) -> SystemResult {
        let outcome = match services.has::<SoundList>() {
            true => services.lend(|list, rest| self.sound(list, rest))?,
            false => self.keep_silent(services),
        };
        self.faults.drain(..).for_each(|fault| services.report("audio", fault));
        outcome
    }

    fn sound(&mut self, list: &mut SoundList, services: &Services) -> SystemResult {
        let Self { bank, voices, channels, buses, faults, .. } = self;
        let prepared = bank.update(services.get()?, services.get()?, Some(list), faults);
        let (volumes, now) =
            (services.get::<Settings>()?.volumes, services.get::<Clock>()?.real_elapsed());
        buses.update(list, volumes)?;
        let mut output = Output { list, buses, volumes, mixing: self.mixing, now };
        voices.update(bank, &mut output)?;
        channels.values_mut().try_for_each(|channel| channel.update(bank, &mut output))?;
        prepared
    }

    fn keep_silent(&mut self, services: &mut Services) -> SystemResult {
        let channels = self.channels.values_mut();
        let would_sound =
            channels.fold(self.voices.discard(), |any, channel| channel.discard() | any);
        if would_sound && !std::mem::replace(&mut self.has_warned, true) {
            let reason =
                services.get().map_or(NO_BACKEND.into(), |NoAudio(cause)| cause.to_string());
            services.warn("audio", reason);
        }
        self.bank.update(services.get()?, services.get()?, None, &mut self.faults)
    }
}

impl fmt::Debug for Sounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sounds").field("voices", &self.voices()).finish_non_exhaustive()
    }
}
