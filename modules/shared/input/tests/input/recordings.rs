use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpweft_runtime::{EngineBuilder, Error, Failures, Scene, Scenes, Window};

use super::in_a_game::{hunt, jumps, script};
use super::*;

/// The sum of what frame systems have been given, which depends on each frame's length.
#[derive(Resource, Clone, Default)]
struct Drift(Vec2);

fn drift(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Drift::default());
    setup.add_system(
        When::Update,
        |mut drift: ResMut<Drift>, input: Actions<Do>, dt: Res<DeltaTime>| {
            drift.0 += input.movement() * dt.seconds() * dt.seconds();
        },
    );
    Ok(())
}

/// A level that takes so many frames to load.
struct Level(u32);

impl Scene for Level {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let mut frames = 0..self.0;
        setup.wait_until(move |_| frames.next().is_none());
        Ok(())
    }
}

fn game(frames_to_load: u32) -> EngineBuilder {
    Engine::builder("test")
        .with(bindings())
        .with(hunt)
        .with(drift)
        .with_scene(Level(frames_to_load))
}

/// Plays the script in uneven frames, one of them a stall. It returns the file and the checksum.
fn record(frames_to_load: u32) -> (Vec<u8>, u64) {
    let headless = Headless::new().with_size([800, 600]);
    let probe = headless.probe();
    let game = game(frames_to_load).with(RecorderModule::default());
    let mut engine = game.start(headless.devices()).unwrap();
    for (index, events) in script().into_iter().enumerate() {
        events.into_iter().for_each(|event| probe.send(event));
        [0.003, 0.0171 * index as f32, 0.011].into_iter().for_each(|it| engine.frame(it));
        engine.frame(if index == 3 { 2.71 } else { 0.02 });
    }
    assert_eq!(jumps(&engine), 3);
    let recording = engine.services().get::<Recording>().unwrap();
    assert_eq!(recording.frames(), 32);
    (recording.to_bytes(), engine.world().unwrap().checksum())
}

fn play(file: &[u8], frames_to_load: u32, headless: Headless) -> Engine {
    let module = PlaybackModule::new(Recording::from_bytes(file).unwrap());
    let mut engine = game(frames_to_load).with(module).start(headless.devices()).unwrap();
    while Playback::frame(&mut engine).unwrap() {}
    engine
}

/// A file with this body and a true header.
fn file(body: &[u8]) -> Vec<u8> {
    [b"WWIR\x01\0\0\0", &crc32fast::hash(body).to_le_bytes()[..], body].concat()
}

#[test]
fn a_recording_plays_back_exactly_in_another_window_whatever_the_viewer_presses() {
    let (file, checksum) = record(0);
    let headless = Headless::new().with_size([1920, 1080]).with_script([(3, down(Key::W))]);
    let engine = play(&file, 0, headless);
    assert_eq!(engine.world().unwrap().checksum(), checksum);
    assert_eq!(engine.services().get::<Playback>().unwrap().frames_played(), 32);
}

#[test]
fn it_plays_back_exactly_when_loading_is_faster_or_slower() {
    let (file, checksum) = record(3);
    assert_ne!(checksum, record(0).1);
    for frames_to_load in [0, 3, 40] {
        assert_eq!(
            play(&file, frames_to_load, Headless::new()).world().unwrap().checksum(),
            checksum
        );
    }
}

#[test]
fn the_game_can_go_on_from_the_end() {
    let mut engine = play(&record(0).0, 0, Headless::new());
    engine.services_mut().get_mut::<Scenes>().unwrap().push(Level(0));
    engine.frame(STEP);
    assert_eq!(engine.services().get::<Scenes>().unwrap().names().len(), 2);
}

#[test]
fn a_playback_ends_with_its_game() {
    let module = PlaybackModule::new(Recording::from_bytes(&record(0).0).unwrap());
    let mut engine = game(0).with(module).start(Headless::new().devices()).unwrap();
    engine.services_mut().get_mut::<Window>().unwrap().quit();
    assert_eq!([(); 2].map(|()| Playback::frame(&mut engine).unwrap()), [true, false]);
}

#[test]
fn playing_with_no_module_is_an_error() {
    assert!(matches!(Playback::frame(&mut Game::new().engine), Err(Error::MissingService { .. })));
}

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    // A scene has entered. Space goes down, and a frame takes a sixteenth of a second.
    let file = file(&[3, 1, 0, 52, 1, 0, 2, 0, 0, 0x80, 0x3d]);
    let engine = play(&file, 0, Headless::new());
    assert_eq!((jumps(&engine), engine.world().unwrap().step()), (1, 3));
}

#[test]
fn every_cut_and_every_damaged_byte_is_an_error() {
    let (file, _) = record(0);
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 0x10;
        assert!(Recording::from_bytes(&damaged).is_err(), "byte {place}");
        assert!(matches!(Recording::from_bytes(&file[..place]), Err(InputError::Corrupt { .. })));
    }
}

#[test]
fn a_later_version_and_a_file_past_a_limit_are_refused() {
    let too_new = InputError::TooNew { what: "recording", found: 2, known: 1 };
    assert_eq!(Recording::from_bytes(b"WWIR\x02\0\0\0 any shape"), Err(too_new));
    let huge = vec![0; (64 << 20) + 1];
    assert!(matches!(Recording::from_bytes(&huge), Err(InputError::TooLarge { .. })));
    let crowded = Recording::from_bytes(&file(&[1, 0, 0, 0, 0].repeat(65_537))).unwrap_err();
    assert!(crowded.to_string().contains("in frame 0, there are too many events"), "{crowded}");
}

#[test]
fn the_recorder_stops_at_a_frame_that_a_file_could_not_hold() {
    let game = game(0).with(RecorderModule::default());
    let mut engine = game.start(Headless::new().devices()).unwrap();
    for events in [1, 65_537, 1] {
        engine.frame_with(STEP, &vec![up(Key::A); events]);
    }
    let file = engine.services().get::<Recording>().unwrap().to_bytes();
    assert_eq!(Recording::from_bytes(&file).unwrap().frames(), 1);
    assert_eq!(engine.services().get::<Failures>().unwrap().total(), 1);
}

#[test]
fn the_recorder_stops_before_its_file_passes_64_mib() {
    let game = Engine::builder("test").with(RecorderModule::default());
    let mut engine = game.start(Headless::new().devices()).unwrap();
    // The longest event takes 21 bytes, so the limit comes in the 49th of these frames.
    let crowd = vec![finger(u64::MAX, TouchPhase::Moved, [0.0; 2]); 65_536];
    (0..50).for_each(|_| engine.frame_with(STEP, &crowd));
    engine.frame(STEP);

    let recording = engine.services().get::<Recording>().unwrap();
    let bytes = recording.to_bytes().len();
    assert!((62 << 20..=64 << 20).contains(&bytes), "{bytes} bytes");
    assert_eq!(recording.frames(), 48);
    let failures = engine.services().get::<Failures>().unwrap();
    assert_eq!(failures.total(), 1);
    assert!(failures.iter().all(|failure| failure.message().contains("reached its limit")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn an_edited_file_with_a_true_crc_is_refused_or_plays_with_no_failure(
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut body = record(0).0.split_off(12);
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut body) = byte);
        if Recording::from_bytes(&file(&body)).is_ok() {
            let engine = play(&file(&body), 0, Headless::new());
            prop_assert_eq!(engine.services().get::<Failures>().unwrap().total(), 0);
        }
    }
}
