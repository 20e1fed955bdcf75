use warpweft_backend_api::{PcmFormat, SoundList};

use super::*;

const MONO: PcmFormat = PcmFormat { rate: 44_100, channels: 1 };

/// The frames of each sound, and the sound and the volume of each playback, until they go.
#[derive(Default)]
struct Notes {
    sounds: Vec<Option<usize>>,
    playbacks: Vec<Option<(usize, f32)>>,
}

impl Speakers for Notes {
    type Sound = usize;
    type Playback = usize;

    fn load(&mut self, file: &[u8]) -> usize {
        self.sounds.push(Some((file.len() - 44) / 8));
        self.sounds.len() - 1
    }

    fn delete(&mut self, sound: usize) {
        self.sounds[sound].take().unwrap();
    }

    fn play(&mut self, sound: &usize, volume: f32, _: bool) -> usize {
        self.playbacks.push(Some((self.sounds[*sound].unwrap(), volume)));
        self.playbacks.len() - 1
    }

    fn set_volume(&mut self, playback: &usize, volume: f32) {
        self.playbacks[*playback].as_mut().unwrap().1 = volume;
    }

    fn stop(&mut self, playback: usize) {
        self.playbacks[playback].take().unwrap();
    }
}

struct Rig {
    deck: Deck<Notes>,
    /// The source of handles.
    list: SoundList,
    sound: SoundId,
}

impl Rig {
    fn new(format: PcmFormat, frames: usize) -> Self {
        let (mut list, mut deck) = (SoundList::default(), Deck::new(Notes::default()));
        let sound = list.load(MONO, [0.0]).unwrap();
        let samples = vec![0.5; frames * format.channels as usize].into();
        deck.obey(Order::Load(sound, Source { format, samples }));
        Self { deck, list, sound }
    }

    fn bake(&mut self) {
        std::mem::take(&mut self.deck.doughs)
            .into_iter()
            .for_each(|it| self.deck.receive(it.bake()));
    }

    fn play(&mut self, params: VoiceParams) -> VoiceId {
        let play = Play::default().with_params(params);
        let voice = self.list.play(self.sound, play).unwrap();
        self.deck.obey(Order::Play(voice, self.sound, play));
        voice
    }

    /// Gives the frames and the volume of each playback.
    fn wait(&mut self, milliseconds: u64) -> Vec<(usize, f32)> {
        self.deck.pass_time(self.deck.now + Duration::from_millis(milliseconds));
        self.deck.update();
        self.deck.speakers.playbacks.iter().flatten().copied().collect()
    }
}

fn pitched(semitones: f32) -> VoiceParams {
    VoiceParams::default().with_pitch((semitones / 12.0).exp2())
}

#[test]
fn a_voice_takes_the_nearest_variant_while_its_own_is_baking() {
    let mut rig = Rig::new(MONO, 1000);
    rig.play(pitched(1.0));
    rig.bake();
    assert_eq!(rig.wait(0), [(944, 1.0); 2]);
    assert_eq!(rig.wait(1000), []);

    rig.play(pitched(1.5).with_low_pass(5000.0));
    assert_eq!(rig.wait(19), []);
    assert_eq!(rig.wait(1), [(944, 1.0); 2]);
    rig.wait(1000);

    // Nothing is near an octave.
    rig.play(pitched(12.0));
    assert_eq!(rig.wait(500), []);
    rig.bake();
    assert_eq!(rig.wait(0), [(500, 1.0); 2]);
}

#[test]
fn variants_past_the_budget_go_oldest_first_but_not_while_they_play() {
    let mut rig = Rig::new(MONO, 100);
    rig.deck.cache = Cache::new(4000);
    for (semitones, rest) in [(-12.0, 1000), (12.0, 1000), (-24.0, 0), (24.0, 0)] {
        rig.play(pitched(semitones));
        rig.bake();
        rig.wait(0);
        rig.wait(rest);
    }
    let held =
        |rig: &Rig| Vec::from_iter(rig.deck.speakers.sounds.iter().flatten().step_by(2).copied());
    assert_eq!(held(&rig), [100, 50, 400, 25]);
    rig.deck.obey(Order::Unload(rig.sound));
    assert_eq!(held(&rig), []);
}

#[test]
fn pan_bus_and_fades_are_volumes() {
    let mut rig = Rig::new(MONO, 44_100);
    let (bus, second) = (rig.list.create_bus(), Duration::from_secs(1));
    let play = Play::default().with_bus(bus).with_fade_in(second / 5);
    let voice = rig.list.play(rig.sound, play).unwrap();
    rig.deck.obey(Order::BusGain(bus, 0.5, Duration::ZERO));
    rig.deck.obey(Order::Play(voice, rig.sound, play));
    // The fade waits for the sound.
    rig.wait(500);
    rig.bake();
    assert_eq!(rig.wait(0), [(44_100, 0.0); 2]);
    assert_eq!(rig.wait(100), [(44_100, 0.25); 2]);
    rig.deck.obey(Order::Change(voice, VoiceParams::default().with_pan(-1.0), second / 10));
    assert_eq!(rig.wait(100), [(44_100, 0.5), (44_100, 0.0)]);
    rig.deck.obey(Order::Stop(voice, second / 5));
    assert_eq!(rig.wait(100), [(44_100, 0.25), (44_100, 0.0)]);
    assert_eq!((rig.wait(100), rig.deck.ended.len()), (vec![], 0));
}

#[test]
fn long_stereo_has_one_copy_and_a_sound_that_would_be_too_long_ends() {
    let stereo = Rig::new(PcmFormat { rate: 1000, channels: 2 }, 30_001);
    assert_eq!(stereo.deck.doughs[0].0.pan, Some(0));

    let mut rig = Rig::new(PcmFormat { rate: 1000, channels: 1 }, 100_000);
    rig.deck.doughs.clear();
    let voice = rig.play(pitched(-48.0));
    rig.bake();
    assert_eq!((rig.wait(0), rig.wait(0), &rig.deck.ended[..]), (vec![], vec![], &[voice][..]));
}

/// Fades a loop out when it is so old, and gives how many volumes were ever changed at once.
fn most_changed_in_a_fade(opened: u64, stalls: bool, age: u64, fade: u64) -> usize {
    let mut rig = Rig::new(MONO, 6 * crate::BLOCK);
    let play = Play::default().with_looping(true);
    let voice = rig.list.play(rig.sound, play).unwrap();
    rig.wait(opened);
    rig.deck.obey(Order::Play(voice, rig.sound, play));
    rig.bake();
    let mut before = rig.wait(0);
    if stalls {
        rig.deck.lose_track();
    }
    rig.wait(age);
    rig.deck.obey(Order::Stop(voice, Duration::from_millis(fade)));
    let changes = (0..(fade + 600) / 4).map(|_| {
        let old = std::mem::replace(&mut before, rig.wait(4));
        old.iter().zip(&before).filter(|(old, new)| old != new).count()
    });
    let most = changes.max().unwrap();
    assert_eq!(before, []);
    most
}

#[test]
fn a_long_fade_changes_one_strand_at_a_time() {
    assert_eq!(most_changed_in_a_fade(1000, false, 590_000, 1200), 2);
}

#[test]
fn a_fade_goes_by_steps_if_it_is_short_or_the_place_in_the_sound_is_unsure() {
    assert_eq!(most_changed_in_a_fade(1000, false, 1000, 500), 4);
    assert_eq!(most_changed_in_a_fade(400, false, 1000, 1200), 4);
    assert_eq!(most_changed_in_a_fade(1000, true, 1000, 1200), 4);
    assert_eq!(most_changed_in_a_fade(1000, false, 600_000, 1200), 4);
}

#[test]
fn a_voice_that_is_stopped_as_it_fades_in_gets_no_louder_and_ends() {
    // It has a copy for each strand alone.
    let mut rig = Rig::new(PcmFormat { rate: 44_100, channels: 2 }, 324 * crate::BLOCK);
    let play = Play::default().with_looping(true).with_fade_in(Duration::from_millis(1200));
    rig.bake();
    rig.wait(1000);
    for fade in [80, 1200] {
        let voice = rig.list.play(rig.sound, play).unwrap();
        rig.deck.obey(Order::Play(voice, rig.sound, play));
        let mut before = (0..151).map(|_| rig.wait(4)).last().unwrap();
        // The strands took the fade's value after four blocks and after one.
        let volumes = before.iter().map(|(_, volume)| (volume * 10.0).round());
        assert_eq!(Vec::from_iter(volumes), [3.0, 1.0]);
        rig.deck.obey(Order::Stop(voice, Duration::from_millis(fade)));
        for _ in 0..(fade + 600) / 4 {
            let old = std::mem::replace(&mut before, rig.wait(4));
            assert!(old.iter().zip(&before).all(|(old, new)| new <= old), "{old:?}, {before:?}");
        }
        assert!(before.is_empty() && rig.deck.is_idle());
    }
}
