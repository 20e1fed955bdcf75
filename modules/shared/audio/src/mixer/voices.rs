//! Sharing out the voices among cues and emitters.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::time::Duration;

use warpweft_backend_api::{AudioError, Play, VoiceId, VoiceParams};
use warpweft_procgen::Random;
use warpweft_runtime::Name;

use super::buses::EFFECTS;
use super::{Output, Wish};
use crate::Priority;
use crate::bank::Bank;
use crate::space::Space;

/// The time over which a voice follows a move: about two frames.
const GLIDE: Duration = Duration::from_millis(30);
/// An emitter takes a voice only if it is nearer by this share of the range, or two that are about
/// as far would swap in every frame.
const LOOP_MARGIN: f32 = 0.1;

pub(crate) struct Voices {
    /// Oldest first.
    playing: Vec<Voice>,
    /// This frame's, each with its place in the order of asking. An emitter asks in every frame.
    wishes: Vec<(u64, Wish)>,
    asked: u64,
    jitter: Random,
}

struct Voice {
    id: VoiceId,
    wish: Wish,
    given: VoiceParams,
    /// In real seconds.
    started: f64,
    /// How many still want it: its emitter in this frame, or the events that it stands for.
    claims: u32,
    /// The steps of those events.
    steps: Option<RangeInclusive<u64>>,
}

impl Default for Voices {
    fn default() -> Self {
        Self {
            playing: Vec::with_capacity(16),
            wishes: Vec::with_capacity(32),
            asked: 0,
            jitter: Random::new(0),
        }
    }
}

impl Voices {
    pub(crate) fn len(&self) -> usize {
        self.playing.len()
    }

    pub(crate) fn ask(&mut self, wish: Wish) {
        self.wishes.push((self.asked, wish));
        self.asked += 1;
    }

    /// Forgets this frame's wishes, and returns whether there were any.
    pub(crate) fn discard(&mut self) -> bool {
        self.wishes.drain(..).len() > 0
    }

    /// Withdraws an event that a replay has not made again. If the replay made the sound in another
    /// step instead, the voice plays on for that one.
    pub(crate) fn cancel(&mut self, world: u64, step: u64, name: &Name) {
        let is_like = |wish: &Wish| wish.world == Some(world) && wish.key.name == *name;
        let voices = self.playing.iter_mut().filter(|it| it.stands_for(step) && is_like(&it.wish));
        let Some(voice) = voices.min_by_key(|it| it.wish.step() != Some(step)) else { return };
        voice.claims -= 1;
        let is_heir = |(_, wish): &(_, Wish)| wish.step().is_some() && is_like(wish);
        if let Some(heir) = self.wishes.iter().position(is_heir).filter(|_| voice.claims == 0) {
            voice.wish.origin = self.wishes.remove(heir).1.origin;
            (voice.claims, voice.steps) = (1, voice.wish.step().map(|step| step..=step));
        }
    }

    /// Works out where a world's sounds are. If `takes_calls`, those that have no world become its own.
    pub(crate) fn place(&mut self, world: u64, takes_calls: bool, space: &Space<'_>) {
        let wishes = self.wishes.iter_mut().map(|(_, wish)| wish);
        for wish in wishes.chain(self.playing.iter_mut().map(|voice| &mut voice.wish)) {
            wish.world = wish.world.or(takes_calls.then_some(world));
            if wish.world == Some(world) {
                wish.place(space);
            }
        }
    }

    pub(crate) fn update(
        &mut self,
        bank: &mut Bank,
        output: &mut Output<'_>,
    ) -> Result<(), AudioError> {
        let mut wishes = std::mem::take(&mut self.wishes);
        self.playing.retain(|voice| output.list.is_playing(voice.id));
        wishes.retain(|(_, wish)| wish.is_audible() || wish.step().is_some());
        for voice in self.playing.iter_mut().filter(|voice| voice.wish.is_loop()) {
            let renewal = wishes.iter().position(|(_, wish)| wish.is_twin_of(&voice.wish));
            voice.claims = renewal.map_or(0, |renewal| {
                voice.wish = wishes.swap_remove(renewal).1;
                1
            });
        }
        for voice in self.playing.extract_if(.., |voice| voice.claims == 0) {
            output.list.stop(voice.id, output.mixing.fade_time());
            // A start that was a mistake must not make the true one too soon.
            let entry = bank.get_mut(&voice.wish.key).filter(|_| !voice.wish.is_loop());
            if let Some(entry) = entry.filter(|entry| entry.last_started == voice.started) {
                entry.last_started = f64::NEG_INFINITY;
            }
        }
        self.playing.iter_mut().try_for_each(|voice| voice.follow(output))?;

        wishes.sort_unstable_by_key(|(order, it)| (!it.is_audible(), Reverse(it.rank()), *order));
        let mut outcome = Ok(());
        for (_, wish) in wishes.extract_if(.., |(_, wish)| !wish.waits_for_a_world()) {
            outcome = outcome.and(self.start(wish, bank, output));
        }
        self.wishes = wishes;
        outcome
    }

    fn start(
        &mut self,
        mut wish: Wish,
        bank: &mut Bank,
        output: &mut Output<'_>,
    ) -> Result<(), AudioError> {
        let Some(entry) = bank.get_mut(&wish.key).filter(|it| it.can_play()) else { return Ok(()) };
        let mixing = output.mixing;
        // A loop that began with the fallback would keep it.
        if wish.is_loop() && entry.is_preparing {
            return Ok(());
        }
        let is_too_soon = output.now - entry.last_started < f64::from(mixing.repeat_gap);
        if !wish.is_audible() || is_too_soon || !self.make_room(&wish, output) {
            self.share(&wish, (wish.is_audible() && is_too_soon).then_some(entry.last_started));
            return Ok(());
        }
        let Some(take) = entry.next() else { return Ok(()) };
        let mut play = Play::default();
        if wish.is_loop() {
            play = play.with_looping(true).with_fade_in(mixing.fade_time());
        } else {
            let jitter = entry.sound.jitter.unwrap_or(mixing.jitter);
            wish.pitch *= 1.0 + jitter * (self.jitter.fraction() * 2.0 - 1.0);
        }
        let given = params(&wish, output);
        let id = output.play(take.id, &entry.sound, EFFECTS, play.with_params(given))?;
        entry.last_started = output.now;
        let steps = wish.step().map(|step| step..=step);
        self.playing.push(Voice { id, wish, given, started: output.now, claims: 1, steps });
        Ok(())
    }

    /// Counts an event that has no voice among the claims on a like one: of its step, or else the one
    /// whose start made it too soon. A cancellation does not say which of a step's events it means.
    fn share(&mut self, wish: &Wish, too_soon_after: Option<f64>) {
        let Some(step) = wish.step() else { return };
        let stands_in = |voice: &&mut Voice| {
            (voice.wish.world, &voice.wish.key.name) == (wish.world, &wish.key.name)
                && (voice.stands_for(step) || Some(voice.started) == too_soon_after)
        };
        let voice = self.playing.iter_mut().rfind(stands_in);
        if let Some(Voice { claims, steps: Some(steps), .. }) = voice {
            *claims += 1;
            *steps = step.min(*steps.start())..=step.max(*steps.end());
        }
    }

    /// Returns whether there is a voice for `wish`, if need be by stopping the one that matters least.
    fn make_room(&mut self, wish: &Wish, output: &mut Output<'_>) -> bool {
        let (mixing, count) = (output.mixing, self.playing.len());
        if wish.priority == Priority::Minor {
            return count < mixing.max_minor_voices.min(mixing.max_voices).into();
        }
        if count < mixing.max_voices.into() {
            return true;
        }
        let margin = if wish.is_loop() { LOOP_MARGIN } else { 0.0 };
        let yields = |other: &Wish| match other.priority == wish.priority {
            true => other.far() > wish.far() + margin,
            false => other.priority < wish.priority,
        };
        let weakest = (0..count).min_by_key(|&index| self.playing[index].wish.rank());
        let Some(index) = weakest.filter(|&index| yields(&self.playing[index].wish)) else {
            return false;
        };
        output.list.stop(self.playing.remove(index).id, mixing.fade_time());
        true
    }
}

impl Voice {
    fn stands_for(&self, step: u64) -> bool {
        self.claims > 0 && self.steps.as_ref().is_some_and(|steps| steps.contains(&step))
    }

    fn follow(&mut self, output: &mut Output<'_>) -> Result<(), AudioError> {
        let wanted = params(&self.wish, output);
        if std::mem::replace(&mut self.given, wanted) == wanted {
            return Ok(());
        }
        output.list.change(self.id, wanted, GLIDE)
    }
}

fn params(wish: &Wish, output: &Output<'_>) -> VoiceParams {
    let (mut params, can) = (wish.params(&output.mixing), output.list.capabilities());
    // A loop comes into range far off to one side, and must not stay that way.
    if wish.is_loop() {
        params.pan = if can.live_pan { params.pan } else { 0.0 };
        params.low_pass = params.low_pass.filter(|_| can.live_low_pass);
    }
    params
}
