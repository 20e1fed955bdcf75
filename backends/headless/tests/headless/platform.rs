use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use warpweft_backend_api::PlatformEvent::{Focus, Resized, Text};
use warpweft_backend_api::*;
use warpweft_headless::Headless;

fn poll(devices: &mut Devices) -> Vec<PlatformEvent> {
    let mut events = Vec::new();
    devices.platform.poll(&mut events);
    events
}

/// The clock in each frame, in milliseconds, of a game that asks to wait this long between frames.
fn frame_times(headless: Headless, wait: u64) -> Vec<u128> {
    let times = Rc::new(RefCell::new(Vec::new()));
    let noted = times.clone();
    let start: Start = Box::new(move |mut devices| {
        Box::new(move || {
            poll(&mut devices);
            noted.borrow_mut().push(devices.platform.now().as_millis());
            Next::Frame { not_before: devices.platform.now() + Duration::from_millis(wait) }
        })
    });
    Box::new(headless).run(&WindowOptions::default(), start).unwrap();
    times.take()
}

#[test]
fn the_loop_the_platform_and_the_gpu_pass_the_suite() {
    let report = conformance::check_backend(Box::new(Headless::new()));
    report.assert_passed();
    assert_eq!(report.skipped, ["a_broken_shader_spares_the_other_draws"]);
}

#[test]
fn the_suite_fails_a_loop_that_ends_early() {
    let report = conformance::check_backend(Box::new(Headless::new().with_frames(3)));
    assert!(matches!(report.failed[..], [("the_loop_ends_when_the_game_quits", _)]), "{report}");
}

#[test]
fn the_loop_runs_its_frames_on_a_simulated_clock() {
    assert_eq!(frame_times(Headless::new().with_frames(3), 0), [16, 33, 50]);
    let quick = || Headless::new().with_frames(3).with_frame_time(Duration::from_millis(10));
    assert_eq!(frame_times(quick(), 5), [10, 20, 30]);
    assert_eq!(frame_times(quick(), 3_600_000), [10, 3_600_010, 7_200_010]);
    assert!(frame_times(Headless::new().with_frames(0), 0).is_empty());
}

#[test]
fn scripted_events_arrive_in_their_frames_in_the_order_given() {
    let script = [(2, Text('c')), (0, Text('a')), (2, Text('\u{1b}')), (2, Text('d'))];
    let headless = Headless::new().with_script(script);
    let (probe, mut devices) = (headless.probe(), headless.devices());
    assert_eq!(poll(&mut devices), [Text('a')]);
    probe.send(Focus(false));
    assert_eq!(poll(&mut devices), [Focus(false)]);
    assert_eq!(poll(&mut devices), [Text('c'), Text('d')]);
    assert_eq!((poll(&mut devices), probe.frame(), probe.now().as_millis()), (vec![], 4, 66));
}

#[test]
fn the_size_changes_with_its_event() {
    let headless = Headless::new().with_pixel_ratio(2.0);
    let (probe, mut devices) = (headless.probe(), headless.devices());
    probe.resize([0, 0]);
    assert_eq!(devices.platform.size(), [2560, 1440]);
    assert_eq!(poll(&mut devices), [Resized { size: [0, 0], pixel_ratio: 2.0 }]);
    assert_eq!(devices.platform.size(), [0, 0]);
    assert_eq!(Headless::new().with_pixel_ratio(f32::NAN).devices().platform.pixel_ratio(), 1.0);
}

#[test]
fn the_probe_sees_what_the_game_asked_for() {
    let headless = Headless::new().with_reduced_motion(true);
    let (probe, Devices { mut platform, .. }) = (headless.probe(), headless.devices());
    let rumble = Rumble::new(1.0, 0.5, Duration::from_millis(80));
    platform.rumble(PadId(3), rumble).unwrap();
    platform.set_fullscreen(true).and(platform.lock_pointer(true)).unwrap();
    platform.lock_orientation(Some(Orientation::Portrait)).unwrap();
    platform.log(Severity::Note, "a note is not kept");
    platform.log(Severity::Error, "a test of the log");
    (0..2000).for_each(|length| platform.vibrate(Duration::from_millis(length)).unwrap());

    assert_eq!(probe.rumbles(), [(PadId(3), rumble)]);
    assert!(
        probe.is_fullscreen()
            && probe.is_pointer_locked()
            && platform.prefers_reduced_motion().unwrap()
    );
    assert_eq!(
        (probe.orientation(), probe.problems()),
        (Some(Orientation::Portrait), vec!["a test of the log".into()])
    );
    assert_eq!(probe.vibrations(), (976..2000).map(Duration::from_millis).collect::<Vec<_>>());
}

#[test]
fn a_backend_and_devices_that_were_chosen_at_run_time_go_where_any_can() {
    let chosen: Box<dyn Backend> = Box::new(Headless::new());
    conformance::check_backend(Box::new(chosen)).assert_passed();

    let assets = MemoryStorage::new();
    let headless = Headless::new().with_pixel_ratio(2.0).with_storage(assets.clone());
    let Devices { platform, gpu, audio, storage, .. } = headless.devices();
    let mut mixed = Devices::new(platform, gpu).with_audio(audio.unwrap()).with_storage(storage);
    assert_eq!((mixed.platform.pixel_ratio(), mixed.platform.lock_pointer(true)), (2.0, Ok(())));
    assert!(mixed.gpu.capabilities().multisampling && mixed.audio.unwrap().capabilities().streams);
    let put = |path: &str, bytes: &[u8]| assets.insert_asset(path, bytes).unwrap();
    let report = conformance::check_storage(&*mixed.storage, put);
    report.assert_passed();
    assert!(report.skipped.is_empty());
}
