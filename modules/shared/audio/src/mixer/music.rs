//! A channel of music: one loop, or segments in a row.

use std::collections::VecDeque;
use std::time::Duration;

use warpweft_backend_api::{AudioError, Play, VoiceId, VoiceParams};
use warpweft_runtime::Name;

use super::Output;
use super::buses::MUSIC;
use crate::Sound;
use crate::bank::Bank;
use crate::error::GAIN;

/// A segment is handed to the backend this long before it is due, so a slow frame does not delay it.
const AHEAD: Duration = Duration::from_millis(500);
/// The first of a row starts this much later than it could, so that its start is known exactly.
const LEAD: Duration = Duration::from_millis(100);

#[derive(Clone, PartialEq)]
pub(crate) struct Track {
    pub(crate) name: Name,
    pub(crate) level: f32,
}

#[derive(Default)]
pub(crate) struct Channel {
    wanted: Option<Track>,
    looping: Option<(Track, VoiceId)>,
    queue: VecDeque<Track>,
    /// The segments that the backend has.
    booked: Vec<VoiceId>,
    /// Those of a row that has been given up, to be faded out.
    dropped: Vec<VoiceId>,
    /// When the last booked segment ends, on the backend's clock.
    end: Duration,
}

impl Channel {
    pub(crate) fn track(&self) -> Option<&Name> {
        self.wanted.as_ref().map(|track| &track.name)
    }

    pub(crate) fn queued(&self) -> usize {
        self.queue.len()
    }

    pub(crate) fn play(&mut self, track: Option<Track>) {
        self.queue.clear();
        self.dropped.append(&mut self.booked);
        (self.wanted, self.end) = (track, Duration::ZERO);
    }

    pub(crate) fn enqueue(&mut self, track: Track) {
        self.wanted = None;
        self.queue.push_back(track);
    }

    /// Forgets its queue, and returns whether it would have made a sound.
    pub(crate) fn discard(&mut self) -> bool {
        self.queue.drain(..).len() > 0 || self.wanted.is_some()
    }

    pub(crate) fn update(
        &mut self,
        bank: &mut Bank,
        output: &mut Output<'_>,
    ) -> Result<(), AudioError> {
        self.booked.retain(|&voice| output.list.is_playing(voice));
        if self.booked.is_empty() {
            // A segment that is removed or reloaded ends early.
            self.end = Duration::ZERO;
        }
        // A reload stops a loop, which then starts again.
        self.looping.take_if(|(_, voice)| !output.list.is_playing(*voice));
        let next = self.wanted.as_ref().or(self.queue.front());
        if next.is_some_and(|track| track.is_on_its_way(bank)) {
            return Ok(());
        }

        let crossfade = output.mixing.crossfade_time();
        let old = self
            .looping
            .take_if(|(track, _)| self.wanted.as_ref().is_none_or(|it| it.name != track.name));
        let replaces = old.is_some() || !self.dropped.is_empty();
        for voice in self.dropped.drain(..).chain(old.map(|(_, voice)| voice)) {
            output.list.stop(voice, crossfade);
        }
        self.keep_looping(bank, output)?;
        self.book(if replaces { crossfade } else { Duration::ZERO }, bank, output)
    }

    fn keep_looping(&mut self, bank: &mut Bank, output: &mut Output<'_>) -> Result<(), AudioError> {
        let Some(wanted) = &self.wanted else { return Ok(()) };
        let crossfade = output.mixing.crossfade_time();
        match &mut self.looping {
            Some((track, _)) if track == wanted => {}
            Some((track, voice)) => {
                track.level = wanted.level;
                if let Some(entry) = bank.get_mut(&track.name.clone().into()) {
                    output.list.change(*voice, track.params(&entry.sound), crossfade)?;
                }
            }
            None => {
                let play = Play::default().with_looping(true).with_fade_in(crossfade);
                let started = wanted.start(play, bank, output)?;
                self.looping = started.map(|(voice, _)| (wanted.clone(), voice));
            }
        }
        Ok(())
    }

    fn book(
        &mut self,
        mut fade: Duration,
        bank: &mut Bank,
        output: &mut Output<'_>,
    ) -> Result<(), AudioError> {
        let now = output.list.now();
        while self.end <= now + AHEAD
            && let Some(track) = self.queue.pop_front_if(|track| !track.is_on_its_way(bank))
        {
            let start = if self.end > now { self.end } else { now + LEAD };
            let play = Play::default().with_start_at(start).with_fade_in(std::mem::take(&mut fade));
            if let Some((voice, seconds)) = track.start(play, bank, output)? {
                self.booked.push(voice);
                self.end = start + Duration::from_secs_f64(seconds);
            }
        }
        Ok(())
    }
}

impl Track {
    fn is_on_its_way(&self, bank: &mut Bank) -> bool {
        bank.get_mut(&self.name.clone().into()).is_some_and(|entry| entry.is_preparing)
    }

    fn params(&self, sound: &Sound) -> VoiceParams {
        VoiceParams::default().with_gain((self.level * sound.gain).min(*GAIN.end()))
    }

    /// Gives the voice and its length in seconds, unless the sound failed to load or has been removed.
    fn start(
        &self,
        play: Play,
        bank: &mut Bank,
        output: &mut Output<'_>,
    ) -> Result<Option<(VoiceId, f64)>, AudioError> {
        let Some(entry) = bank.get_mut(&self.name.clone().into()) else { return Ok(None) };
        let Some(take) = entry.next() else { return Ok(None) };
        let play = play.with_params(self.params(&entry.sound));
        Ok(Some((output.play(take.id, &entry.sound, MUSIC, play)?, take.seconds)))
    }
}
