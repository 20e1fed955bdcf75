use warpweft_backend_api::PlatformEvent;
use warpweft_diagnostics::{FrameSummary, FrameTimes};

use super::*;

fn summary(mut times: FrameTimes, frames: impl IntoIterator<Item = u64>) -> FrameSummary {
    frames.into_iter().for_each(|frame| times.push(ms(frame)));
    times.summary()
}

#[test]
fn the_figures_are_fps_low_median_p95_worst_and_hitches() {
    let frames = [[100, 60].as_slice(), &[10; 180], &[20; 17], &[50]].concat();
    let FrameSummary { frames, fps, low_fps, median, p95, worst, hitches, .. } =
        summary(FrameTimes::default(), frames);
    assert_eq!((frames, median, p95, worst), (200, ms(10), ms(20), ms(100)));
    assert_eq!((fps, low_fps, hitches), (200.0 / 2.35, 12.5, 2));
}

#[test]
fn no_frames_give_zeros_and_one_gives_itself() {
    assert_eq!(summary(FrameTimes::default(), [0]), FrameSummary::default());
    let one = summary(FrameTimes::default(), [20]);
    assert_eq!((one.fps, one.low_fps, one.median, one.p95), (50.0, 50.0, ms(20), ms(20)));
}

#[test]
fn the_latest_600_frames_count_unless_told_otherwise() {
    let worst =
        |after| summary(FrameTimes::default(), [90].into_iter().chain(vec![10; after])).worst;
    assert_eq!([worst(599), worst(600)], [ms(90), ms(10)]);

    let few = summary(FrameTimes::default().with_hitch(ms(4)).with_frames(3), [9, 5, 5, 1, 5, 2]);
    assert_eq!((few.frames, few.median, few.worst, few.hitches), (3, ms(2), ms(5), 1));
}

#[test]
fn frames_that_are_hidden_or_have_no_area_are_left_out_and_so_is_the_time_away() {
    let mut game = Game::new();
    game.frame(16);
    game.probe.send(PlatformEvent::Hidden);
    [700, 1000].into_iter().for_each(|time| game.frame(time));
    game.probe.send(PlatformEvent::Resumed { away: ms(9000) });
    [9000, 17].into_iter().for_each(|time| game.frame(time));

    // A browser runs no frame while its tab is hidden.
    game.probe.send(PlatformEvent::Hidden);
    game.probe.send(PlatformEvent::Resumed { away: ms(9000) });
    [9000, 18].into_iter().for_each(|time| game.frame(time));

    game.probe.resize([0, 0]);
    game.frame(500);
    game.probe.resize([64, 64]);
    [500, 900].into_iter().for_each(|time| game.frame(time));
    assert_eq!(Vec::from_iter(game.diagnostics().frames.iter()), [16, 17, 18, 900].map(ms));

    game.diagnostics().frames.clear();
    assert_eq!(game.diagnostics().frames.summary().frames, 0);
}

#[test]
fn frames_that_a_debugger_has_frozen_are_left_out() {
    let mut game = Game::new();
    for (is_frozen, time) in [(false, 16), (true, 1), (true, 2), (false, 3), (false, 17)] {
        game.service::<warpweft_runtime::Clock>().set_frozen(is_frozen);
        game.frame(time);
    }
    assert_eq!(Vec::from_iter(game.diagnostics().frames.iter()), [16, 17].map(ms));
}

#[test]
fn sampling_and_summing_up_allocate_nothing() {
    let mut game = Game::new();
    (0..3).for_each(|_| game.frame(16));
    let counted = allocation_counter::measure(|| {
        (0..700).for_each(|frame| game.frame(10 + frame % 13));
        assert_eq!(game.diagnostics().frames.summary().frames, 600);
    });
    assert_eq!(counted.count_total, 0);
}
