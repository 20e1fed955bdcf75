//! The `valley` command and its demo.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use warpweft::character::Model;

fn run(arguments: &str, more: &[&Path]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_valley"))
        .args(arguments.split(' '))
        .args(more)
        .output()
        .unwrap()
}

#[track_caller]
fn report(arguments: &str, more: &[&Path]) -> Value {
    let output = run(&format!("--json {arguments}"), more);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "plays twice, as far as the top of the tower"]
fn a_run_repeats_on_any_number_of_threads() {
    let [one, two] =
        [1, 2].map(|threads| report(&format!("--headless --frames 1800 --threads {threads}"), &[]));
    assert_eq!((&one["checksum"], &one["draw_calls"]), (&two["checksum"], &two["draw_calls"]));
    assert!(one["errors"] == 0 && one["climbing"].as_u64() > Some(0), "{one}");
}

#[test]
fn a_bad_flag_or_file_is_named() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("valley data");
    std::fs::create_dir_all(&folder).unwrap();
    let catalog = r#"{ "version": 1, "regions": [{ "file": "pit.json", "outline": [[0, 0]] }] }"#;
    std::fs::write(folder.join("catalogue.json"), catalog).unwrap();
    let pit = r#"{ "version": 1, "features": [{ "hill": { "at": [0, 0], "radius": -3, "height": 1 } }] }"#;
    std::fs::write(folder.join("pit.json"), pit).unwrap();
    let cases: [(&str, &[&Path], &[&str]); 5] = [
        ("--model", &[&folder.join("pit.json")], &["pit.json"]),
        ("--tier ultra", &[], &["low, medium, high"]),
        ("--fly moon", &[], &["ridge", "far-light"]),
        ("--data", &[&folder.join("none")], &["catalogue.json", "no such file"]),
        ("--data", &[&folder], &["pit.json", "features[0].hill.radius"]),
    ];
    for (arguments, more, words) in cases {
        let output = run(&format!("--headless --frames 12 {arguments}"), more);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && words.iter().all(|word| said.contains(word)), "{said}");
    }
}

#[track_caller]
fn assert_is_lean(report: &Value) {
    assert!(report["errors"] == 0 && report["draw_calls"].as_u64() <= Some(100), "{report}");
    assert!(
        report["allocations"] == 0 && report["allocating_frames"].as_f64() < Some(0.02),
        "{report}"
    );
}

#[test]
#[ignore = "takes most of a minute"]
fn the_demo_makes_every_move_in_lean_frames_and_its_deeds_are_there_after_a_load() {
    let saves = Path::new(env!("CARGO_TARGET_TMPDIR")).join("valley demo saves");
    _ = std::fs::remove_dir_all(&saves);
    let played = report("--headless --tier medium --threads 1 --frames 4000 --saves", &[&saves]);
    assert_is_lean(&played);
    for gait in [
        "walking",
        "sprinting",
        "dashing",
        "jumping",
        "climbing",
        "gliding",
        "plunging",
        "swimming",
    ] {
        assert!(played[gait].as_u64() > Some(10), "no {gait} in {played}");
    }
    let loaded = report("--headless --frames 5 --saves", &[&saves]);
    for (deed, count) in
        [("landmarks", 4), ("quests", 1), ("achievements", 2), ("items", 2), ("enemies_met", 1)]
    {
        assert!(played[deed] == count && loaded[deed] == count, "{deed}: {played} {loaded}");
    }
    assert!(
        played["steps_left"] == 0
            && played["east"].as_u64() > Some(49_000)
            && loaded["east"].as_u64() > Some(49_000)
    );
}

#[test]
fn the_hero_is_a_gltf_file_that_can_be_played_as() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("h\u{e9}ros.glb");
    assert!(run("--write-hero", &[&file]).status.success());
    let model = Model::from_bytes(&std::fs::read(&file).unwrap()).unwrap();
    for gait in "idle walk run dash sprint jump fall glide plunge climb climb_jump mantle swim swim_dash drown".split(' ') {
        assert!(model.clip(gait).is_some(), "{gait}");
    }
    assert_eq!(report("--headless --frames 60 --model", &[&file])["errors"], 0);
}

#[test]
#[ignore = "takes most of a minute"]
fn a_flight_goes_50_km_in_100_draws_with_no_allocation_and_flat_memory() {
    let report = report("--fly --headless --tier medium --threads 1 --frames 5600", &[]);
    assert!(report["areas"] == 6 && report["metres"].as_u64() > Some(50_000), "{report}");
    assert_is_lean(&report);
    // The caches fill in the first quarter. After that a region comes and goes, and its meshes with it.
    let heap: Vec<_> =
        report["heap_bytes"].as_array().unwrap().iter().flat_map(Value::as_f64).collect();
    assert!(heap[2].max(heap[3]) < heap[1] + 6e6 && heap[3] < heap[0], "{heap:?}");
}

#[test]
#[cfg(feature = "wgpu")]
#[ignore = "needs EGL and Vulkan"]
fn wgpu_draws_what_miniquad_draws() {
    crate::same_picture::assert_backends_agree(&["--draw-from", "27"]);
}
