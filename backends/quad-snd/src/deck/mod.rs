//! Voices, buses and fades, made of playbacks and their volumes. It is told the time, and has no thread
//! of its own.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use warpweft_backend_api::dsp::Glide;
use warpweft_backend_api::{BusId, Play, SoundId, VoiceId, VoiceParams};

use crate::cache::{Cache, Loaded};
use crate::device::Speakers;
use crate::variant::{Baked, Dough, Source, Variant};

const BUDGET: usize = 64 << 20;
/// How long a voice waits for its own variant before it takes a near one.
const PATIENCE: Duration = Duration::from_millis(20);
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
    speakers: S,
    /// Each with the variant that is baked as it loads, and kept.
    sounds: BTreeMap<SoundId, (Source, Variant)>,
    cache: Cache<S::Sound>,
    baking: BTreeSet<Variant>,
    buses: BTreeMap<BusId, Glide>,
    voices: Vec<Voice<S::Playback>>,
    now: Duration,
}

struct Voice<P> {
    /// It has none once it has been stopped or has ended.
    id: Option<VoiceId>,
    variant: Variant,
    bus: Option<BusId>,
    gain: Glide,
    pan: Glide,
    fade: Glide,
    is_stopping: bool,
    start: Duration,
    /// Known once it has started, unless it loops.
    end: Option<Duration>,
    /// One for each copy once it has started, with the volume that it was last given.
    playbacks: Vec<(P, f32)>,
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

    pub(crate) fn pass_time(&mut self, now: Duration) {
        let seconds = (now - std::mem::replace(&mut self.now, now)).as_secs_f64();
        self.buses.values_mut().for_each(|bus| bus.advance(seconds));
        for Voice { gain, pan, fade, playbacks, .. } in &mut self.voices {
            gain.advance(seconds);
            pan.advance(seconds);
            fade.advance(if playbacks.is_empty() { 0.0 } else { seconds });
        }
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
                    voice.gain.go_to(params.gain, fade);
                    voice.pan.go_to(params.pan, fade);
                }
            }
            Order::Stop(id, fade) => {
                for voice in self.voices.iter_mut().filter(|voice| voice.id == Some(id)) {
                    voice
                        .fade
                        .go_to(0.0, if voice.playbacks.is_empty() { Duration::ZERO } else { fade });
                    (voice.id, voice.is_stopping) = (None, true);
                }
            }
        }
    }

    fn order(&mut self, variant: Variant) {
        if !self.cache.ready.contains_key(&variant) && self.baking.insert(variant) {
            self.doughs.push(Dough(variant, self.sounds[&variant.sound].0.clone()));
        }
    }

    pub(crate) fn receive(&mut self, Baked { variant, files, length }: Baked) {
        self.baking.remove(&variant);
        if self.sounds.contains_key(&variant.sound) {
            let copies = files.iter().map(|file| self.speakers.load(file)).collect();
            let bytes = files.iter().map(Vec::len).sum();
            self.cache.ready.insert(variant, Loaded { copies, length, bytes, last_used: self.now });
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
            let is_over = voice.is_stopping && voice.fade.is_at_rest()
                || voice.end.is_some_and(|end| end + LAG <= *now);
            let volumes = voice.volumes(voice.bus.map_or(1.0, |bus| buses[&bus].value()));
            if is_over {
                voice.playbacks.drain(..).for_each(|(playback, _)| speakers.stop(playback));
            } else if voice.playbacks.is_empty() && voice.end.is_none() && voice.start <= *now {
                voice.try_to_start(volumes, cache, speakers, *now);
            }
            for ((playback, given), volume) in voice.playbacks.iter_mut().zip(volumes) {
                if std::mem::replace(given, volume) != volume {
                    speakers.set_volume(playback, volume);
                }
            }
            !is_over
        });
    }
}

impl<S: Speakers> Drop for Deck<S> {
    fn drop(&mut self) {
        let copies = std::mem::take(&mut self.cache.ready).into_values().flat_map(|it| it.copies);
        copies.for_each(|copy| self.speakers.delete(copy));
    }
}

impl<P> Voice<P> {
    fn new(id: VoiceId, variant: Variant, play: &Play, now: Duration) -> Self {
        let mut fade = Glide::new(0.0);
        fade.go_to(1.0, play.fade_in);
        Self {
            id: Some(id),
            variant,
            bus: play.bus,
            gain: Glide::new(play.params.gain),
            pan: Glide::new(play.params.pan),
            fade,
            is_stopping: false,
            start: play.start_at.max(now),
            end: None,
            playbacks: Vec::with_capacity(2),
        }
    }

    fn volumes(&self, bus: f32) -> [f32; 2] {
        let sides =
            VoiceParams::sides(if self.variant.pan.is_some() { 0.0 } else { self.pan.value() });
        sides.map(|side| side * self.gain.value() * self.fade.value() * bus)
    }

    fn try_to_start<S: Speakers<Playback = P>>(
        &mut self,
        volumes: [f32; 2],
        cache: &mut Cache<S::Sound>,
        speakers: &mut S,
        now: Duration,
    ) {
        if now >= self.start + PATIENCE {
            self.variant = cache.nearest(&self.variant).unwrap_or(self.variant);
        }
        let Some(loaded) = cache.ready.get_mut(&self.variant) else { return };
        // The copies are started back to back, so that one block takes in both.
        for (copy, volume) in loaded.copies.iter().zip(volumes) {
            self.playbacks.push((speakers.play(copy, volume, self.variant.is_loop), volume));
        }
        loaded.last_used = now;
        self.end = (!self.variant.is_loop || loaded.copies.is_empty()).then(|| now + loaded.length);
    }
}
