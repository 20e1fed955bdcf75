//! Checks of a [`Platform`] that need no user.

use std::time::Duration;

use super::{Outcome, Report, checks, ensure, needs};
use crate::{PadId, Platform, PlatformEvent, Rumble};

const CHECKS: &[(&str, fn(&mut dyn Platform) -> Outcome)] = checks![
    the_clock_never_goes_back,
    the_pixel_ratio_is_positive,
    polling_appends_sound_events,
    the_clipboard_keeps_text,
    harmless_requests_are_answered,
];

/// Checks a platform. This takes its waiting events, and for a moment uses the clipboard.
pub fn check_platform(platform: &mut dyn Platform) -> Report {
    let mut report = Report::default();
    CHECKS.iter().for_each(|(name, check)| report.record(name, check(platform)));
    report
}

fn the_clock_never_goes_back(platform: &mut dyn Platform) -> Outcome {
    let times: Vec<_> = (0..1000).map(|_| platform.now()).collect();
    ensure!(times.is_sorted(), "`now` went back");
    Ok(())
}

fn the_pixel_ratio_is_positive(platform: &mut dyn Platform) -> Outcome {
    let ratio = platform.pixel_ratio();
    ensure!(ratio.is_finite() && ratio > 0.0, "it is {ratio}");
    Ok(())
}

fn polling_appends_sound_events(platform: &mut dyn Platform) -> Outcome {
    let earlier = PlatformEvent::Text('✓');
    let mut events = vec![earlier];
    platform.poll(&mut events);
    ensure!(events.first() == Some(&earlier), "`poll` removed an event that the caller had");
    let mut announced = platform.size();
    for event in events {
        ensure!(
            !matches!(event, PlatformEvent::Text(typed) if typed.is_control()),
            "it sent {event:?}"
        );
        ensure!(
            !matches!(event, PlatformEvent::Key { pressed: false, repeat: true, .. }),
            "it sent {event:?}"
        );
        if let PlatformEvent::Resized { size, .. } = event {
            announced = size;
        }
    }
    ensure!(
        platform.size() == announced,
        "it announced the size {announced:?} and has {:?}",
        platform.size()
    );
    Ok(())
}

fn the_clipboard_keeps_text(platform: &mut dyn Platform) -> Outcome {
    const TEXT: &str = "größer 織 <b>&%s";
    let before = platform.clipboard();
    needs(before.is_ok())?;
    platform.set_clipboard(TEXT)?;
    let read = platform.clipboard()?;
    platform.set_clipboard(&before?.unwrap_or_default())?;
    ensure!(read.as_deref() == Some(TEXT), "{TEXT:?} came back as {read:?}");
    Ok(())
}

/// Either answer is right, but it must not depend on how often it is asked.
fn harmless_requests_are_answered(platform: &mut dyn Platform) -> Outcome {
    let mut ask = || {
        [
            platform.lock_pointer(false),
            platform.lock_orientation(None),
            platform.vibrate(Duration::ZERO),
            platform.rumble(PadId(u32::MAX), Rumble::default()),
            platform.prefers_reduced_motion().map(drop),
            platform.host().map(drop),
        ]
    };
    let (first, second) = (ask(), ask());
    ensure!(first == second, "it answered {first:?}, then {second:?}");
    Ok(())
}
