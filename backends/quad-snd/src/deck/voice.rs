//! One sound that plays, as a playback and a volume for each of its copies.

use std::time::Duration;

use warpweft_backend_api::dsp::Glide;
use warpweft_backend_api::{BusId, Play, VoiceId, VoiceParams};

use crate::cache::Cache;
use crate::device::Speakers;
use crate::strands::Strands;
use crate::variant::Variant;

/// How long a voice waits for its own variant before it takes a near one.
const PATIENCE: Duration = Duration::from_millis(20);
/// quad-snd does not say how far a sound has played, so that is told from its age. Clocks that differ by
/// 100 parts in a million stay within a block for this long.
const RECKONING: Duration = Duration::from_secs(600);

pub(super) struct Voice<P> {
    /// It has none once it has been stopped or has ended.
    pub(super) id: Option<VoiceId>,
    pub(super) variant: Variant,
    pub(super) bus: Option<BusId>,
    /// Known once it has started, unless it loops.
    pub(super) end: Option<Duration>,
    start: Duration,
    gain: Level,
    fade: Level,
    pan: Glide,
    is_stopping: bool,
    strands: Option<Strands>,
    /// One for each copy once it has started, with the volume that it was last given.
    playbacks: Vec<(P, f32)>,
}

impl<P> Voice<P> {
    pub(super) fn new(id: VoiceId, variant: Variant, play: &Play, now: Duration) -> Self {
        let mut fade = Level::new(0.0);
        fade.go_to(1.0, play.fade_in);
        Self {
            id: Some(id),
            variant,
            bus: play.bus,
            end: None,
            start: play.start_at.max(now),
            gain: Level::new(play.params.gain),
            fade,
            pan: Glide::new(play.params.pan),
            is_stopping: false,
            strands: None,
            playbacks: Vec::with_capacity(4),
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.gain.glide.advance(seconds);
        self.pan.advance(seconds);
        self.fade.glide.advance(if self.playbacks.is_empty() { 0.0 } else { seconds });
    }

    pub(super) fn change(&mut self, params: VoiceParams, fade: Duration) {
        self.gain.go_to(params.gain, fade);
        self.pan.go_to(params.pan, fade);
    }

    pub(super) fn fade_out(&mut self, fade: Duration) {
        self.fade.go_to(0.0, if self.playbacks.is_empty() { Duration::ZERO } else { fade });
        (self.id, self.is_stopping) = (None, true);
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.is_stopping && self.fade.glide.is_at_rest() && self.fade.held == [0.0; 2]
    }

    /// Its age no longer tells how far it has played, so its fades go by plain steps.
    pub(super) fn lose_track(&mut self) {
        self.strands = None;
    }

    /// Starts it if it is due and baked, and sends the volumes that have changed.
    pub(super) fn update<S: Speakers<Playback = P>>(
        &mut self,
        bus: f32,
        cache: &mut Cache<S::Sound>,
        speakers: &mut S,
        now: Duration,
    ) {
        let age = now.saturating_sub(self.start);
        let strands = self.strands.filter(|_| age < RECKONING);
        let before = self.fade.held;
        for level in [&mut self.gain, &mut self.fade] {
            level.hand_on(strands, age);
        }
        if self.is_stopping {
            // The strands lag behind a fade-in, and must not catch up with it now.
            self.fade.held = [0, 1].map(|strand| self.fade.held[strand].min(before[strand]));
        }
        if self.playbacks.is_empty() && self.end.is_none() && !self.is_stopping && self.start <= now
        {
            self.try_to_start(bus, cache, speakers, now);
        }
        let volumes = self.volumes(bus);
        for ((playback, given), volume) in self.playbacks.iter_mut().zip(volumes) {
            if std::mem::replace(given, volume) != volume {
                speakers.set_volume(playback, volume);
            }
        }
    }

    pub(super) fn stop<S: Speakers<Playback = P>>(&mut self, speakers: &mut S) {
        self.playbacks.drain(..).for_each(|(playback, _)| speakers.stop(playback));
    }

    /// In the order of the copies: each ear of one strand, and then of the other.
    fn volumes(&self, bus: f32) -> [f32; 4] {
        let (ears, pan) = if self.variant.pan.is_some() { (1, 0.0) } else { (2, self.pan.value()) };
        let sides = VoiceParams::sides(pan);
        std::array::from_fn(|copy| {
            let strand = copy / ears % 2;
            sides[copy % ears] * self.gain.held[strand] * self.fade.held[strand] * bus
        })
    }

    fn try_to_start<S: Speakers<Playback = P>>(
        &mut self,
        bus: f32,
        cache: &mut Cache<S::Sound>,
        speakers: &mut S,
        now: Duration,
    ) {
        if now >= self.start + PATIENCE {
            self.variant = cache.nearest(&self.variant).unwrap_or(self.variant);
        }
        let Some(loaded) = cache.ready.get_mut(&self.variant) else { return };
        if !loaded.copies.iter().all(|copy| speakers.can_play(copy)) {
            return;
        }
        // The copies are started back to back, so that one block takes in all of them.
        for (copy, volume) in loaded.copies.iter().zip(self.volumes(bus)) {
            self.playbacks.push((speakers.play(copy, volume, self.variant.is_loop), volume));
        }
        (loaded.last_used, self.start, self.strands) = (now, now, loaded.strands);
        self.end = (!self.variant.is_loop || loaded.copies.is_empty()).then(|| now + loaded.length);
    }
}

/// A factor of the volume, and the value of it that each strand has.
struct Level {
    glide: Glide,
    is_slow: bool,
    held: [f32; 2],
}

impl Level {
    fn new(value: f32) -> Self {
        Self { glide: Glide::new(value), is_slow: false, held: [value; 2] }
    }

    fn go_to(&mut self, value: f32, fade: Duration) {
        self.glide.go_to(value, fade);
        self.is_slow = Strands::suit(fade);
    }

    fn hand_on(&mut self, strands: Option<Strands>, age: Duration) {
        let Some(strands) = strands.filter(|_| self.is_slow) else {
            self.held = [self.glide.value(); 2];
            return;
        };
        if let Some(strand) = strands.silent(age) {
            self.held[strand] = self.glide.value();
        }
    }
}
