//! `pack`, on games of a few lines.

mod village;
mod web;

use std::collections::BTreeMap;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::thread;

use zip::ZipArchive;

use super::{Folder, assert_refused, text};

/// Prints the asset `motto.txt` from beside itself, and how it was built.
const GAME: &str = r#"fn main() {
    let motto = std::env::current_exe().unwrap().with_file_name("assets").join("motto.txt");
    let motto = std::fs::read_to_string(motto).unwrap_or_default();
    let flags = [cfg!(feature = "usual"), cfg!(feature = "extra"), cfg!(debug_assertions)];
    print!("{} {motto} {flags:?}", env!("CARGO_CRATE_NAME"));
}"#;

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2024'\n{rest}\n")
}

/// A package called `game`, with this at the end of its manifest.
fn project(name: &str, rest: &str) -> Folder {
    let folder = Folder::new(&format!("pack {name}"));
    let features = "[features]\ndefault = ['usual']\nusual = []\nextra = []";
    folder.file("Cargo.toml", manifest("game", &format!("{rest}\n[workspace]\n{features}")));
    folder.file("src/main.rs", GAME);
    folder
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warpweft"));
    command.arg("pack").args(arguments.split(' ')).current_dir(&folder.0);
    command.env("CARGO_TARGET_DIR", folder.0.join("target")).env("CARGO_TERM_COLOR", "never");
    command
}

fn pack(folder: &Folder, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// The zip whose path was printed.
#[track_caller]
fn packed(folder: &Folder, output: Output) -> PathBuf {
    folder.0.join(text(output).trim_end())
}

fn open(zip: &Path) -> ZipArchive<File> {
    ZipArchive::new(File::open(zip).unwrap()).unwrap()
}

fn contents(zip: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut zip = open(zip);
    let count = zip.len();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().into()).unwrap(), bytes)
    };
    (0..count).map(read).collect()
}

/// The names of a desktop game's assets.
fn assets(zip: &Path) -> Vec<String> {
    contents(zip)
        .keys()
        .filter_map(|name| Some(name.strip_prefix("game/assets/")?.into()))
        .collect()
}

/// Runs a program that this process has just written. A child that another test started meanwhile
/// has it open for writing too, until that child's `exec`, and Linux runs no such file.
fn run_unzipped(program: &mut Command) -> Output {
    loop {
        match program.output() {
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => thread::yield_now(),
            outcome => return outcome.unwrap(),
        }
    }
}

/// What the packed program prints.
#[track_caller]
fn play(folder: &Folder, output: Output, name: &str) -> String {
    let home = folder.0.join("unzipped");
    open(&packed(folder, output)).extract(&home).unwrap();
    text(run_unzipped(&mut Command::new(home.join(format!("{name}/{name}{EXE_SUFFIX}")))))
}

#[test]
fn a_desktop_game_is_a_folder_with_the_program_and_its_assets() {
    let folder = project("desktop", "");
    folder.file("assets/motto.txt", "onward");
    let output = pack(&folder, "desktop");
    let progress = said(&output);
    for step in
        ["Building game", "Compiling game", "Packing the assets", "assets: 1, of 6 B", "Packed"]
    {
        assert!(progress.contains(step), "{progress}");
    }
    let zip = folder.0.join(format!("target/pack/game-{ARCH}-{OS}.zip"));
    let mode = |name: &str| open(&zip).by_name(name).unwrap().unix_mode().unwrap() & 0o777;
    assert_eq!(
        [&format!("game/game{EXE_SUFFIX}"), "game/assets/motto.txt"].map(mode),
        [0o755, 0o644]
    );
    assert_eq!(contents(&zip).len(), 2);
    assert_eq!(play(&folder, output, "game"), "game onward [true, false, false]");
}

#[test]
fn cargos_options_choose_what_is_built() {
    let folder = project("options", "default-run = 'game'\n[dependencies]\nside.path = 'side'");
    folder.file("side/Cargo.toml", manifest("side", ""));
    folder.file("side/src/lib.rs", "");
    for program in ["side/src/main.rs", "src/bin/editor.rs", "examples/demo.rs"] {
        folder.file(program, GAME);
    }
    folder.file("art/motto.txt", "art");
    folder.file("side/assets/motto.txt", "aside");
    let cases = [
        ("--features extra --no-default-features --assets art", "game art [false, true, true]"),
        ("--bin editor", "editor  [true, false, true]"),
        ("--example demo -- --features extra", "demo  [true, true, true]"),
        ("-p side", "side aside [false, false, true]"),
        ("--manifest-path side/Cargo.toml --out new/side.zip", "side aside [false, false, true]"),
    ];
    for (options, expected) in cases {
        let output = pack(&folder, &format!("desktop --profile dev {options}"));
        assert_eq!(play(&folder, output, expected.split(' ').next().unwrap()), expected);
    }
    assert!(folder.0.join("new/side.zip").is_file());
}

#[test]
fn a_game_with_no_assets_is_packed_and_told_so() {
    let folder = project("bare", "");
    let output = pack(&folder, "desktop");
    assert!(said(&output).contains("no assets, as there is no"), "{output:?}");
    assert_eq!(contents(&packed(&folder, output)).len(), 1);
}

#[test]
fn mistakes_are_refused_with_a_remedy_before_anything_is_built() {
    let folder = project("mistakes", "");
    folder.file("src/bin/editor.rs", GAME);
    folder.file("assets/motto.txt", "onward");
    let cases: [(&str, &[&str]); 12] = [
        ("", &["--bin", "editor", "game"]),
        (" --bin gane", &["no program `gane`", "editor"]),
        (" --example demo", &["no example `demo`", "none"]),
        (" -p gane", &["no package `gane`", "game"]),
        (" --manifest-path gone/Cargo.toml", &["gone", "does not exist"]),
        (" --bin game --assets art", &["art: there is no such folder", "--assets"]),
        (" --bin game --assets Cargo.toml", &["no such folder"]),
        (" --bin game --out Cargo.toml", &["`.zip`"]),
        (" --bin game --out Cargo.toml/game.zip", &["its folder cannot be made"]),
        (" --bin game --out assets/game.zip", &["among its own assets"]),
        // Nobody ships a standard library for this one.
        (
            " --bin game --target m68k-unknown-linux-gnu",
            &["`rustup target add m68k-unknown-linux-gnu`"],
        ),
        (" --bin game --target windows", &["rustc cannot build for `windows`"]),
    ];
    for (options, parts) in cases {
        assert_refused(pack(&folder, &format!("desktop{options}")), parts);
    }
    let without_cargo = command(&folder, "desktop").env("CARGO", folder.0.join("gone")).output();
    assert_refused(without_cargo.unwrap(), &["cargo cannot be run", "install Rust"]);
    assert!(!folder.0.join("target/release").exists());
}

#[test]
fn any_name_is_kept_and_hidden_ones_are_left_out() {
    let folder = project("names", "");
    let names = ["100% a#b.txt", "empty", "mapy świata/żółw 1.tmx", "音/.keep/x", "音/鐘.wav"];
    for name in names.into_iter().chain([".DS_Store", ".git/config"]) {
        folder.file(&format!(".art/{name}"), if name == "empty" { "" } else { name });
    }
    let zip = packed(&folder, pack(&folder, "desktop --assets .art"));
    assert_eq!(assets(&zip), [names[0], names[1], names[2], names[4]]);
    assert_eq!(contents(&zip)["game/assets/音/鐘.wav"], "音/鐘.wav".as_bytes());
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let folder = project("links", "");
    folder.file("assets/deep/own.txt", "own");
    folder.file("common/font.ttf", "font");
    let link =
        |to, name| std::os::unix::fs::symlink(to, folder.0.join("assets").join(name)).unwrap();
    link("../common", "shared");
    link("../common/font.ttf", "title.ttf");
    link("..", "deep/up");
    link("gone", ".#lock");
    let output = pack(&folder, "desktop");
    assert!(said(&output).contains("deep/up, a link to a folder above it"), "{output:?}");
    let zip = packed(&folder, output);
    assert_eq!(assets(&zip), ["deep/own.txt", "shared/font.ttf", "title.ttf"]);
    assert_eq!(contents(&zip)["game/assets/title.ttf"], b"font");

    link("gone", "broken.png");
    assert_refused(pack(&folder, "desktop"), &["broken.png", "mend it or remove it"]);
}

#[test]
fn a_failure_leaves_the_older_zip_and_nothing_else() {
    let folder = project("failure", "");
    let older = folder.file("out/game.zip", "older");
    let assert_fails = |parts: &[&str]| {
        assert_refused(pack(&folder, "desktop --out out/game.zip"), parts);
        assert_eq!(fs::read(&older).unwrap(), b"older");
        assert_eq!(folder.0.join("out").read_dir().unwrap().count(), 1);
    };
    // This one is found with the executable already written.
    if cfg!(unix) {
        folder.file("assets/maps\\cave.tmx", "");
        assert_fails(&["Packing the executable", "cave.tmx", "rename it"]);
    }
    folder.file("src/main.rs", "fn main() { missing() }");
    assert_fails(&["cannot find function `missing`", "cargo could not build game"]);
}

#[test]
fn equal_input_gives_an_equal_zip() {
    let folder = project("equal", "");
    let zip = |names: [&str; 3], seconds| {
        _ = fs::remove_dir_all(folder.0.join("assets"));
        for name in names {
            let file = File::create(folder.file(&format!("assets/{name}"), "")).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds))
                .unwrap();
        }
        fs::read(packed(&folder, pack(&folder, "desktop"))).unwrap()
    };
    assert!(zip(["a", "b/c", "d"], 1_000_000_000) == zip(["d", "b/c", "a"], 1_500_000_000));
}
