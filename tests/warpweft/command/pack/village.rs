//! A real game, packed and moved.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{Folder, open, packed, run_unzipped, said, text};

#[test]
#[ignore = "builds the village"]
fn a_packed_village_runs_anywhere_from_the_assets_beside_it() {
    let folder = Folder::new("pack village");
    let mut pack = Command::new(env!("CARGO_BIN_EXE_warpweft"));
    pack.args(["pack", "desktop", "-p", "village", "--profile", "dev", "--out"]);
    // These give each crate the features that `cargo test --workspace` does, so that its work is reused.
    pack.arg(folder.0.join("village.zip")).args(["--", "--workspace", "--test", "village"]);
    // What cargo tells a test of its package would make some build scripts run again.
    for (name, _) in env::vars_os() {
        let is_of_package = |start| name.to_string_lossy().starts_with(start);
        if is_of_package("CARGO_PKG_") || is_of_package("CARGO_MANIFEST_") {
            pack.env_remove(name);
        }
    }
    let zip = packed(&folder, pack.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap());
    let (home, elsewhere) = (folder.0.join("moje gry/wioska é"), folder.0.join("elsewhere"));
    open(&zip).extract(&home).unwrap();
    // Assets in the working folder are not the game's.
    folder.file("elsewhere/assets/hero.aseprite", "");

    let play = || {
        let mut game = Command::new(home.join(format!("village/village{EXE_SUFFIX}")));
        game.env_remove("CARGO_MANIFEST_DIR").env("XDG_DATA_HOME", folder.0.join("data"));
        run_unzipped(game.args(["--headless", "--json", "--frames", "300"]).current_dir(&elsewhere))
    };
    let report: Value = serde_json::from_str(&text(play())).unwrap();
    assert!(report["frames"] == 300 && report["errors"] == 0, "{report}");
    assert!(report["entities"].as_u64() > Some(100), "{report}");

    fs::remove_file(home.join("village/assets/hero.aseprite")).unwrap();
    let output = play();
    let message = said(&output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(
        message.contains("no asset \"hero.aseprite\" in") && message.contains("wioska é"),
        "{message}"
    );
}
