//! The `draw/` suite, whose contenders are copies of the `compare` program.

use std::process::{Command, Output};

fn compare(change: impl FnOnce(&mut Command) -> &mut Command) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_compare"));
    change(command.args(["draw/", "--json", "--rounds", "1"])).output().unwrap()
}

#[test]
fn with_no_x_server_the_suite_is_skipped_with_the_reason() {
    let output = compare(|command| command.env("PATH", env!("CARGO_MANIFEST_DIR")));
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs Xvfb"));
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn each_library_in_the_build_draws_the_same_picture() {
    let output = compare(|command| command);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let line: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(line["ours"].is_number());
    assert_eq!(line["ratio"].is_number(), cfg!(feature = "peers"));
}
