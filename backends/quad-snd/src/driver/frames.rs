//! A deck that is driven from the frame, for a browser.

use std::cmp::Reverse;
use std::time::Duration;

use warpweft_backend_api::VoiceId;

use super::Driver;
use crate::deck::{Deck, Order};
use crate::device::Speakers;
use crate::variant::Dough;

/// A frame stops baking once it has baked this many samples.
const BATCH: usize = 1 << 17;

/// A device that a page may keep asleep: before the player's first gesture, and while it is hidden.
pub(crate) trait Page: Speakers {
    /// How long it has played. This stands still while it sleeps, as its playbacks do.
    fn now(&self) -> Duration;
    fn is_awake(&self) -> bool;
    /// Called once a frame.
    fn tidy(&mut self);
}

pub(crate) struct Frames<P: Page>(pub(crate) Deck<P>);

impl<P: Page<Sound: Send, Playback: Send> + Send> Driver for Frames<P> {
    fn now(&self) -> Duration {
        self.0.speakers.now()
    }

    fn send(&mut self, order: Order) {
        let (now, Self(deck)) = (self.now(), self);
        deck.pass_time(now);
        match order {
            // Music waits for the waking. Effects would all come at once, long after their causes.
            Order::Play(voice, sound, play)
                if !(deck.speakers.is_awake()
                    || play.looping
                    || play.start_at > now
                    || deck.is_long(sound)) =>
            {
                deck.ended.push(voice);
            }
            order => deck.obey(order),
        }
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        let (now, Self(deck)) = (self.now(), self);
        deck.pass_time(now);
        // The shortest go first, so that an effect does not wait for music.
        deck.doughs.sort_by_key(|Dough(_, source)| Reverse(source.samples.len()));
        let mut baked = 0;
        while let Some(dough) = deck.doughs.pop_if(|_| baked < BATCH) {
            baked += dough.1.samples.len();
            deck.receive(dough.bake_lightly());
        }
        deck.update();
        deck.speakers.tidy();
        ended.append(&mut deck.ended);
    }
}

#[cfg(test)]
mod tests {
    use warpweft_backend_api::{PcmFormat, Play, SoundId, SoundList, VoiceParams};

    use super::*;
    use crate::RATE;
    use crate::variant::Source;

    /// It knows a sound by the rate and the frames of its file.
    #[derive(Default)]
    struct Browser {
        now: Duration,
        is_awake: bool,
        is_decoding: bool,
        loaded: Vec<[u32; 2]>,
        started: Vec<[u32; 2]>,
    }

    impl Speakers for Browser {
        type Sound = [u32; 2];
        type Playback = ();

        fn load(&mut self, file: &[u8]) -> [u32; 2] {
            let sound = [u32::from_le_bytes(file.as_chunks().0[6]), (file.len() as u32 - 44) / 8];
            self.loaded.push(sound);
            sound
        }

        fn can_play(&self, _: &[u32; 2]) -> bool {
            self.is_awake && !self.is_decoding
        }

        fn play(&mut self, sound: &[u32; 2], _: f32, _: bool) {
            self.started.push(*sound);
        }

        fn delete(&mut self, _: [u32; 2]) {}
        fn set_volume(&mut self, (): &(), _: f32) {}
        fn stop(&mut self, (): ()) {}
    }

    impl Page for Browser {
        fn now(&self) -> Duration {
            self.now
        }

        fn is_awake(&self) -> bool {
            self.is_awake
        }

        fn tidy(&mut self) {}
    }

    struct Rig(Frames<Browser>, SoundList);

    impl Rig {
        fn new(is_awake: bool) -> Self {
            Self(
                Frames(Deck::new(Browser { is_awake, ..Browser::default() })),
                SoundList::default(),
            )
        }

        fn browser(&mut self) -> &mut Browser {
            &mut self.0.0.speakers
        }

        fn load(&mut self, frames: u32) -> SoundId {
            let format = PcmFormat { rate: RATE, channels: 1 };
            let sound = self.1.load(format, [0.0]).unwrap();
            let samples = vec![0.5; frames as usize].into();
            self.0.send(Order::Load(sound, Source { format, samples }));
            sound
        }

        fn play(&mut self, frames: u32, play: Play) -> VoiceId {
            let sound = self.load(frames);
            let voice = self.1.play(sound, play).unwrap();
            self.0.send(Order::Play(voice, sound, play));
            voice
        }

        fn frame(&mut self, milliseconds: u64) -> Vec<VoiceId> {
            let mut ended = Vec::new();
            self.browser().now += Duration::from_millis(milliseconds);
            self.0.poll(&mut ended);
            ended
        }
    }

    #[test]
    fn before_a_gesture_effects_end_unheard_and_music_waits() {
        let (mut rig, once) = (Rig::new(false), Play::default());
        let effect = rig.play(100, once);
        rig.play(200, once.with_looping(true));
        rig.play(11 * RATE, once);
        rig.play(300, once.with_start_at(Duration::from_millis(50)));
        assert_eq!([0; 3].map(|_| rig.frame(0)), [vec![effect], vec![], vec![]]);
        assert!(rig.browser().started.is_empty());

        rig.browser().is_awake = true;
        rig.frame(50);
        let lengths = rig.browser().started.iter().step_by(2).map(|[_, frames]| *frames);
        assert_eq!(Vec::from_iter(lengths), [200, 11 * RATE, 300]);
    }

    #[test]
    fn a_voice_waits_for_the_decoder_and_its_length_counts_from_then() {
        let mut rig = Rig::new(true);
        rig.browser().is_decoding = true;
        let voice = rig.play(RATE / 10, Play::default());
        assert_eq!((rig.frame(0), rig.frame(500)), (vec![], vec![]));
        rig.browser().is_decoding = false;
        assert_eq!([0, 99, 1].map(|time| rig.frame(time)), [vec![], vec![], vec![voice]]);
        assert_eq!(rig.browser().started, [[RATE, RATE / 10]; 2]);
    }

    #[test]
    fn a_frame_bakes_the_shortest_and_leaves_the_rest() {
        let mut rig = Rig::new(true);
        [5 * RATE, 100, 4 * RATE].into_iter().for_each(|frames| _ = rig.load(frames));
        for wanted in [&[100, 4 * RATE][..], &[5 * RATE], &[]] {
            rig.frame(16);
            let lengths = rig.browser().loaded.drain(..).step_by(2).map(|[_, frames]| frames);
            assert_eq!(Vec::from_iter(lengths), wanted);
        }
    }

    #[test]
    fn pitch_is_a_file_s_rate_within_what_every_browser_decodes() {
        for (pitch, file) in [(2.0, [88_200, 4410]), (4.0, [96_000, 2400]), (0.125, [8000, 6400])] {
            let mut rig = Rig::new(true);
            rig.play(4410, Play::default().with_params(VoiceParams::default().with_pitch(pitch)));
            rig.frame(0);
            assert_eq!(rig.browser().started, [file; 2]);
        }
    }
}
