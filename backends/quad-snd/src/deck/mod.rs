//! Voices, buses and fades, made of playbacks and their volumes. It is told the time, and has no thread
//! of its own.

#[cfg(test)]
mod tests;
mod voice;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use warpweft_backend_api::dsp::Glide;
use warpweft_backend_api::{BusId, Play, SoundId, VoiceId, VoiceParams};

use self::voice::Voice;
use crate::cache::{Cache, Loaded};
use crate::device::Speakers;
use crate::variant::{Baked, Dough, Source, Variant};

const BUDGET: usize = 64 << 20;
/// A device that has just been opened may take blocks early or late.
const WAKING: Duration = Duration::from_millis(500);
/// The most that quad-snd can be behind its commands.
const LAG: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(crate) enum Order {
    Load(SoundId, Source),
    Unload(SoundId),
    BusGain(BusId, f32, Duration),
    Play(VoiceId, SoundId, Play),
    Change(VoiceId, VoiceParams, Duration),
    Stop(VoiceId, Duration),
}

pub(crate) struct Deck<S: Speakers> {
    /// What is to be baked, for the caller to take.
    pub(crate) doughs: Vec<Dough>,
    /// The voices that have played to their ends, for the caller to take.
    pub(crate) ended: Vec<VoiceId>,
    pub(crate) speakers: S,
    /// Each with the variant that is baked as it loads, and kept.
    sounds: BTreeMap<SoundId, (Source, Variant)>,
    cache: Cache<S::Sound>,
    baking: BTreeSet<Variant>,
    buses: BTreeMap<BusId, Glide>,
    voices: Vec<Voice<S::Playback>>,
    now: Duration,
}

impl<S: Speakers> Deck<S> {
    pub(crate) fn new(speakers: S) -> Self {
        let (doughs, ended, sounds, baking, buses, voices, now) = Default::default();
        Self {
            doughs,
            ended,
            speakers,
            sounds,
            cache: Cache::new(BUDGET),
            baking,
            buses,
            voices,
            now,
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.voices.is_empty() && self.baking.is_empty() && self.ended.is_empty()
    }

    pub(crate) fn is_long(&self, sound: SoundId) -> bool {
        self.sounds[&sound].0.is_long()
    }

    pub(crate) fn pass_time(&mut self, now: Duration) {
        let seconds = (now - std::mem::replace(&mut self.now, now)).as_secs_f64();
        self.buses.values_mut().for_each(|bus| bus.advance(seconds));
        self.voices.iter_mut().for_each(|voice| voice.advance(seconds));
    }

    /// The device may not have kept pace with the clock.
    pub(crate) fn lose_track(&mut self) {
        self.voices.iter_mut().for_each(Voice::lose_track);
    }

    pub(crate) fn obey(&mut self, order: Order) {
        match order {
            Order::Load(sound, source) => {
                let play = Play::default().with_looping(source.is_long());
                let own = Variant::new(sound, &source, &play);
                self.sounds.insert(sound, (source, own));
                self.order(own);
            }
            Order::Unload(sound) => {
                self.sounds.remove(&sound);
                let gone = self.cache.ready.extract_if(.., |variant, _| variant.sound == sound);
                gone.flat_map(|(_, loaded)| loaded.copies).for_each(|it| self.speakers.delete(it));
            }
            Order::BusGain(bus, gain, fade) => {
                self.buses.entry(bus).or_insert(Glide::new(1.0)).go_to(gain, fade);
            }
            Order::Play(id, sound, play) => {
                let variant = Variant::new(sound, &self.sounds[&sound].0, &play);
                self.order(variant);
                self.voices.push(Voice::new(id, variant, &play, self.now));
            }
            Order::Change(id, params, fade) => {
                for voice in self.voices.iter_mut().filter(|voice| voice.id == Some(id)) {
                    voice.change(params, fade);
                }
            }
            Order::Stop(id, fade) => {
                for voice in self.voices.iter_mut().filter(|voice| voice.id == Some(id)) {
                    voice.fade_out(fade);
                }
            }
        }
    }

    fn order(&mut self, variant: Variant) {
        if !self.cache.ready.contains_key(&variant) && self.baking.insert(variant) {
            self.doughs.push(Dough(variant, self.sounds[&variant.sound].0.clone()));
        }
    }

    pub(crate) fn receive(&mut self, Baked { variant, files, length, strands }: Baked) {
        self.baking.remove(&variant);
        if self.sounds.contains_key(&variant.sound) {
            let copies = files.iter().map(|file| self.speakers.load(file)).collect();
            let bytes = files.iter().map(Vec::len).sum();
            let loaded = Loaded { copies, length, strands, bytes, last_used: self.now };
            self.cache.ready.insert(variant, loaded);
            self.trim();
        }
    }

    fn trim(&mut self) {
        let is_spare = |variant: &Variant| {
            self.sounds[&variant.sound].1 != *variant
                && self.voices.iter().all(|voice| voice.variant != *variant)
        };
        while let Some(Loaded { copies, .. }) = self.cache.evict(is_spare) {
            copies.into_iter().for_each(|copy| self.speakers.delete(copy));
        }
    }

    /// Starts, moves and ends the voices.
    pub(crate) fn update(&mut self) {
        let Self { speakers, cache, buses, ended, now, .. } = self;
        self.voices.retain_mut(|voice| {
            if voice.end.is_some_and(|end| end <= *now) {
                ended.extend(voice.id.take());
            }
            voice.update(voice.bus.map_or(1.0, |bus| buses[&bus].value()), cache, speakers, *now);
            let is_over = voice.has_faded_out() || voice.end.is_some_and(|end| end + LAG <= *now);
            if is_over {
                voice.stop(speakers);
            }
            !is_over
        });
        if self.now < WAKING {
            self.lose_track();
        }
    }
}

impl<S: Speakers> Drop for Deck<S> {
    fn drop(&mut self) {
        let copies = std::mem::take(&mut self.cache.ready).into_values().flat_map(|it| it.copies);
        copies.for_each(|copy| self.speakers.delete(copy));
    }
}
