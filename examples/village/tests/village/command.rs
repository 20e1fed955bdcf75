use std::process::{Command, Output};

use serde_json::Value;

fn run(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_village"));
    command.args(arguments.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap()
}

fn report(arguments: &str) -> Value {
    let output = run(&format!("--json {arguments}"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_checksum_depends_on_the_hour_and_not_on_the_threads() {
    let checksum = |flags| report(&format!("--headless --frames 120 {flags}"))["checksum"].take();
    let alone = checksum("--threads 1");
    assert_eq!(alone, checksum("--threads 3"));
    assert_ne!(alone, checksum("--threads 1 --hour 24"));
}

#[test]
fn a_run_that_exits_midway_and_continues_ends_as_one_that_does_not() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("midway");
    _ = std::fs::remove_dir_all(folder);
    let state = |frames| {
        let report = report(&format!("--headless --threads 1 --saves midway --frames {frames}"));
        ["quest", "coins", "items", "chests"].map(|key| report[key].as_u64().unwrap())
    };
    let [quest, .., chests] = state(2400);
    assert!((1..5).contains(&quest) && chests == 1, "{quest}, {chests}");
    // As in `the_script_plays_the_quest_to_its_end`: a pearl and five lots of goo.
    assert_eq!(state(4200), [5, 0, 6, 2]);
}

#[test]
fn an_hour_that_no_day_has_is_refused() {
    for hour in ["25", "-1", "NaN", "noon"] {
        let output = run(&format!("--headless --hour {hour}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("a number from 0 to 24"));
    }
}

#[test]
#[ignore = "needs EGL"]
fn twenty_seconds_take_forty_draws_at_most_and_allocate_nothing() {
    let report = report("--frames 1200 --threads 1 --screenshot village.png");
    assert!(report["errors"] == 0 && report["journeys"] == 2, "{report}");
    assert!(report["draw_calls"].as_u64() <= Some(40) && report["allocations"] == 0, "{report}");
    assert!(report["allocating_frames"].as_f64() < Some(0.02), "{report}");
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "needs EGL and Vulkan"]
fn wgpu_draws_what_miniquad_draws() {
    crate::same_picture::assert_backends_agree(&[]);
}
