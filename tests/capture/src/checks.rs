//! What every backend must sound like. Each takes one that plays into the [recording](crate::RECORDING).

use std::thread;
use std::time::{Duration, Instant};

use warpweft_audio::{Cue, SoundEmitter};
use warpweft_backend_api::Audio;
use warpweft_backend_api::conformance::check_audio;
use warpweft_runtime::math::{Vec2, vec2};
use warpweft_transform::Transform2d;

use crate::game::{FRAME, Game, RANGE};
use crate::measure::{largest_jump, level, pitch, sine};

/// A take in which the whole machine stood still for this long is made again, whatever it holds.
const STALL: Duration = Duration::from_millis(100);

#[track_caller]
fn assert_close(found: f32, wanted: f32, share: f32) {
    assert!((found / wanted - 1.0).abs() <= share, "{found} is not within {share} of {wanted}");
}

/// The suite of `warpweft-backend-api`.
pub fn it_conforms<A: Audio>(open: impl Fn() -> A) {
    let take = |_| {
        let mut has_stalled = false;
        let report = check_audio(&mut open(), |time| {
            let start = Instant::now();
            thread::sleep(time);
            has_stalled |= start.elapsed() > time + STALL;
        });
        (!has_stalled).then_some(report)
    };
    (0..10).find_map(take).expect("the machine can play the suite with no stall").assert_passed();
}

/// 440 Hz comes out as that, from files of any rate, and as 660 Hz at a pitch of 1.5.
pub fn a_tone_keeps_its_pitch(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    for (rate, speed) in [(44_100, 1.0), (48_000, 1.0), (8000, 1.0), (44_100, 1.5)] {
        game.add("tone", rate, 1, sine(440.0, rate, rate as usize * 3 / 5));
        game.record(0.1);
        game.world().send(Cue::new("tone").with_pitch(speed));
        for side in game.record_sound(0.8) {
            let middle = &side[1000..16_000];
            assert_close(
                pitch(middle, game.rate) as f32,
                440.0 * speed,
                0.0002 + (speed - 1.0) / 200.0,
            );
            assert_close(level(middle), 0.5, 0.005);
            assert!(largest_jump(middle, 440.0 * f64::from(speed), game.rate) < 1e-4);
        }
        game.sounds().remove("tone");
    }
}

/// The gain is `(1 - distance / range) ^ 1.5`, and a pan of 0.7 leaves the far ear 0.42 of it.
pub fn pan_and_distance_set_the_levels(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    game.add("tone", 44_100, 1, sine(440.0, 44_100, 13_230));
    let places = [
        (Vec2::ZERO, [1.0, 1.0]),
        (vec2(0.0, 0.36), [0.512, 0.512]),
        (vec2(0.36, 0.0), [0.512 * 0.42, 0.512]),
        (vec2(-0.75, 0.0), [0.125, 0.125 * 0.42]),
    ];
    for (place, gains) in places {
        game.world().send(Cue::new("tone").at(place * RANGE));
        for (side, gain) in game.record_sound(0.4).iter().zip(gains) {
            assert_close(level(&side[500..12_500]), 0.5 * gain, 0.01);
        }
    }

    // A loop follows its entity from one side to the other.
    let hum = game.world().spawn((SoundEmitter::new("tone"), Transform2d::at(0.36 * RANGE, 0.0)));
    game.record_sound(0.3);
    game.world().get_mut::<Transform2d>(hum).unwrap().position.x *= -1.0;
    game.record(0.8);
    for (side, gain) in game.record(0.3).iter().zip([0.512, 0.512 * 0.42]) {
        assert_close(level(side), 0.5 * gain, 0.01);
    }
}

/// It never starts loud, and at nine tenths of the range 8 kHz is two octaves past the cut-off.
pub fn a_far_sound_is_quiet_from_its_first_sample_and_muffled(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    game.add("bang", 44_100, 1, vec![1.0; 2000]);
    game.add("hiss", 44_100, 1, sine(8000.0, 44_100, 8820));
    let (far, gain) = (vec2(0.0, 0.9 * RANGE), 0.1_f32.powf(1.5));
    game.world().send(Cue::new("bang").at(far));
    assert_close(game.record_sound(0.1)[0].iter().fold(0.0, |a, &b| b.max(a)), gain, 0.06);
    // The first may take a variant that was ready.
    let mut share = 1.0;
    for _ in 0..2 {
        game.world().send(Cue::new("hiss").at(far));
        share = level(&game.record_sound(0.4)[0][500..8000]) / (0.5 * gain);
    }
    assert_close(share, 0.066, 0.1);
}

/// Eleven laps of a loop whose length suits no block.
pub fn a_loop_has_no_gap_and_ends_with_its_entity(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    game.add("hum", 48_000, 1, sine(440.0, 48_000, 8400));
    let hum = game.world().spawn(SoundEmitter::new("hum"));
    game.record_sound(0.4);
    for side in game.record(2.0) {
        assert_close(pitch(&side, game.rate) as f32, 440.0, 0.0012);
        assert_close(level(&side), 0.5, 0.002);
        let jump = largest_jump(&side, 440.0, game.rate);
        assert!(jump < 1e-4, "it jumps by {jump}");
    }
    game.world().despawn(hum).unwrap();
    game.record(1.0);
    assert_eq!(level(&game.record(0.2)[0]), 0.0);
}

/// One track is on the left and the other on the right, so each can be watched alone.
pub fn a_crossfade_has_no_click(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    let tracks = [("left", 440.0), ("right", 660.0)];
    for (side, (name, hertz)) in tracks.into_iter().enumerate() {
        let frames = sine(hertz, 44_100, 8820).into_iter().map(|it| [[it, 0.0], [0.0, it]][side]);
        game.add(name, 44_100, 2, frames.flatten().collect());
        // So that it has been baked, where a backend does that.
        game.sounds().play_music("main", name, 0.01).unwrap();
        assert!((0..20).any(|_| level(&game.record(0.5)[side]) > 0.0), "the {name} starts");
    }
    let take = |_| {
        game.longest_frame = Duration::ZERO;
        let [_, sides] = tracks.map(|(name, _)| {
            game.sounds().play_music("main", name, 1.0).unwrap();
            game.record(2.2)
        });
        (game.longest_frame < STALL).then_some(sides)
    };
    let sides = (0..10).find_map(take).expect("the machine can play five seconds with no stall");

    let window = game.rate as usize / 20;
    for ((side, (name, hertz)), ends) in sides.iter().zip(tracks).zip([[1.0, 0.0], [0.0, 1.0]]) {
        let gains = Vec::from_iter(side.chunks_exact(window).map(|part| level(part) / 0.5));
        assert_eq!([gains[0], gains[gains.len() - 1]].map(|it| (it * 100.0).round() / 100.0), ends);
        let fading = gains.iter().filter(|gain| (0.1..0.9).contains(*gain)).count() as f32 / 20.0;
        assert_close(fading, 0.8 * 1.2, 0.25);
        let jump = largest_jump(side, hertz, game.rate) / 0.5;
        println!("the largest jump on the {name} is {jump} of the amplitude");
        assert!(jump < 0.002, "the {name} jumps by {jump}");
    }
}

/// Nine loops move in every frame, and the tenth voice starts anew several times a second.
pub fn a_steady_frame_with_ten_voices_allocates_nothing(audio: impl Audio + 'static) {
    let mut game = Game::new(Ok(audio));
    game.add("hum", 44_100, 1, sine(440.0, 44_100, 4410));
    game.add("tick", 44_100, 1, sine(440.0, 44_100, 2205));
    let hums =
        [(); 9].map(|()| game.world().spawn((SoundEmitter::new("hum"), Transform2d::IDENTITY)));
    let mut play = |frames: std::ops::Range<u16>| {
        let frame = |frame| {
            for hum in hums {
                game.world().get_mut::<Transform2d>(hum).unwrap().position.x = f32::from(frame);
            }
            game.world().send(Cue::new("tick"));
            game.frame();
            thread::sleep(FRAME);
            game.sounds().voices()
        };
        frames.map(frame).max()
    };
    play(0..80);
    let heap = allocation_counter::measure(|| assert_eq!(play(80..200), Some(10)));
    assert_eq!(heap.count_total, 0);
}
