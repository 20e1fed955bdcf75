use std::process::{Command, Output};

use serde_json::Value;

/// With no display, whatever the machine has.
pub(crate) fn swarm(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_swarm"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run(arguments: &str) -> Output {
    swarm(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// Parsing all of standard output shows that nothing else is on it.
pub(crate) fn report(arguments: &str) -> Value {
    let output = run(&format!("--json {arguments}"));
    assert!(output.status.success(), "{}", text(&output.stderr));
    assert_eq!(text(&output.stdout).lines().count(), 1);
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_json_line_has_every_key() {
    let report = report("--entities 1000 --frames 8 --threads 3");
    let fixed = [("frames", 8), ("threads", 3), ("errors", 0), ("replayed_steps", 0)];
    for (key, value) in fixed {
        assert_eq!(report[key], value, "{key}");
    }
    assert_eq!(report["backend"], "headless");
    assert_eq!(report["checksum"].as_str().unwrap().len(), 16);
    assert!(report["allocations"].is_u64());

    let number = |key: &str| report[key].as_f64().unwrap();
    assert_eq!(number("entities"), 1000.0 + number("born") - number("eaten") - number("blasted"));
    assert!((1.0..=10.0).contains(&number("draw_calls")));
    assert!((0.0..=1.0).contains(&number("allocating_frames")));
    assert!(0.0 < number("frame_ms_p50") && number("frame_ms_p50") <= number("frame_ms_p99"));
}

#[test]
fn the_checksum_depends_on_the_seed_and_not_on_the_threads() {
    let checksum = |flags| {
        report(&format!("--headless --entities 2000 --frames 45 {flags}"))["checksum"].take()
    };
    let alone = checksum("--threads 1");
    assert_eq!(alone, checksum("--threads 2"));
    assert_ne!(alone, checksum("--threads 1 --seed 2"));
}

#[test]
fn rolling_back_replays_steps_and_keeps_the_checksum() {
    let report = |flags| report(&format!("--headless --entities 1000 --frames 30 {flags}"));
    let straight = report("--rollback 0");
    for (flags, replayed) in [("--rollback 1", 30), ("--rollback 11 --threads 2", 55 + 20 * 11)] {
        let report = report(flags);
        assert_eq!(report["checksum"], straight["checksum"]);
        assert_eq!(report["replayed_steps"], replayed);
    }
}

#[test]
fn a_steady_frame_on_one_thread_allocates_nothing() {
    for (entities, frames, rollback) in
        [(1000, 200, 0), (5000, 60, 0), (1000, 200, 2), (300, 900, 0)]
    {
        let report = report(&format!(
            "--threads 1 --entities {entities} --frames {frames} --rollback {rollback}"
        ));
        assert_eq!(report["allocations"], 0, "{report}");
        assert!(report["allocating_frames"].as_f64().unwrap() < 0.02, "{report}");
    }
}

#[test]
fn allocations_are_counted() {
    // With no warm-up, the first frame is measured, and it fills the queries' caches.
    let report = report("--threads 1 --entities 1000 --frames 1");
    assert!(report["allocations"].as_u64().unwrap() > 0);
    assert_eq!(report["allocating_frames"], 1.0);
}

#[test]
fn without_json_all_goes_to_standard_error() {
    let output = run("--entities 100 --frames 2");
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(text(&output.stderr).contains("no window"));
    assert!(text(&output.stderr).contains("checksum"));
    assert!(!text(&run("--entities 100 --frames 2 --headless").stderr).contains("no window"));
}

#[test]
fn with_no_display_it_says_so_and_plays_a_headless_demo() {
    let output = run("--entities 10");
    let told = text(&output.stderr);
    assert!(output.status.success() && !told.contains("panicked"), "{told}");
    assert!(told.contains("no display") && told.contains("600, from seed 1"), "{told}");
}

#[test]
fn a_bad_value_is_refused_by_name() {
    let cases = [
        ("--threads", "0"),
        ("--threads", "257"),
        ("--frames", "0"),
        ("--frames", "10000001"),
        ("--entities", "0"),
        ("--entities", "10000001"),
        ("--entities", "99999999999999999999"),
        ("--seed", "many"),
        ("--rollback", "121"),
        ("--backend", "crayons"),
    ];
    for (flag, value) in cases {
        let output = run(&format!("--json {flag} {value}"));
        let message = text(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{message}");
        assert!(message.contains(flag) && message.contains(value), "{message}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn the_smallest_populations_survive() {
    for entities in [1, 2, 4] {
        let report = report(&format!("--entities {entities} --frames 45"));
        assert_eq!(report["entities"], entities);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for flags in ["--json", "", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = swarm(&format!("--entities 10 --frames 2 {flags}"));
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert!(status.success(), "{flags}: {status}");
    }
}

#[test]
fn help_lists_every_flag() {
    let help = run("--help").stdout;
    let flags =
        "--headless --frames --seed --threads --screenshot --backend --json --entities --rollback";
    for flag in flags.split(' ') {
        assert!(text(&help).contains(flag), "{flag}");
    }
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "needs EGL and Vulkan"]
fn wgpu_draws_what_miniquad_draws() {
    crate::same_picture::assert_backends_agree(&["--entities", "10000"]);
}
