//! Real failures. Each test runs this program again, as the game that they befall.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use warpweft_procgen::Random;

use crate::*;

/// Tells the child where to save.
const FOLDER: &str = "WARPWEFT_TEST_SAVES";

fn slots_at(folder: impl Into<PathBuf>) -> Slots<u32, String> {
    Slots::new(SaveFormat::new("games", 1), on_disk(folder)).unwrap()
}

/// Some 40 KB that differ throughout from one turn to the next.
fn data_of(turn: u32) -> String {
    format!("{turn:9} ").repeat(4000 + turn as usize % 7)
}

/// Runs the present test in a child, through a line of shell that is given its command as `$@`.
fn child(line: &str, folder: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line, "sh"]).arg(env::current_exe().unwrap()).env(FOLDER, folder);
    command.args([
        "--exact",
        "--include-ignored",
        "--nocapture",
        thread::current().name().unwrap(),
    ]);
    command
}

#[test]
fn a_game_that_is_killed_at_200_random_moments_always_has_a_whole_save() {
    if let Some(folder) = env::var_os(FOLDER) {
        let slots = slots_at(folder);
        // Printing fails once its parent has gone, and that ends it.
        for turn in slots.load("a").unwrap().summary + 1..u32::MAX {
            slots.save("a", &turn, &data_of(turn)).unwrap();
            println!("\nsaved {turn}");
        }
        return;
    }
    let (scratch, mut random) = (Scratch::new("killed"), Random::new(8));
    let slots = slots_at(&scratch.0);
    slots.save("a", &0, &data_of(0)).unwrap();
    for _ in 0..200 {
        let mut game = child(r#"exec "$@""#, &scratch.0).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut turns = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        // One save is the measure of the next, so the moments are spread over it on any disk.
        let start = turns.next().map(|_| Instant::now()).unwrap();
        let heard = turns.next().unwrap();
        thread::sleep(start.elapsed().mul_f32(random.fraction() * 1.5));
        game.kill().unwrap();
        assert!(!game.wait().unwrap().success());

        let (done, save) = (turns.last().unwrap_or(heard), slots.load("a").unwrap());
        assert!((done..=done + 1).contains(&save.summary), "{} after {done}", save.summary);
        assert!(save.fault.is_none() && save.data == data_of(save.summary));
    }
    assert!(fs::read_dir(&scratch.0).unwrap().count() > 2, "no kill came in the middle of a write");
    assert_eq!(slots.list().unwrap().len(), 1);
}

/// In a child whose files have little room, a large save fails with `cause`, and a small one works.
fn run_out_of_room(line: &str, cause: &str) {
    let Some(folder) = env::var_os(FOLDER) else {
        let scratch = Scratch::new(cause);
        let output = child(line, &scratch.0).output().unwrap();
        let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
        return assert!(passed, "{}", String::from_utf8_lossy(&output.stderr));
    };
    let slots = slots_at(&folder);
    slots.save("a", &1, &"old".into()).unwrap();
    let error = slots.save("a", &2, &data_of(2)).unwrap_err();
    assert!(matches!(error, SaveError::Storage(_)) && error.to_string().contains(cause), "{error}");
    let save = slots.load("a").unwrap();
    assert_eq!((&*save.data, save.fault), ("old", None));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the draft takes no room");
    slots.save("a", &3, &"new".into()).unwrap();
}

#[test]
fn a_write_that_the_system_cuts_off_leaves_the_old_save() {
    run_out_of_room(r#"trap '' XFSZ; ulimit -f 32; exec "$@""#, "File too large");
}

#[test]
#[ignore = "needs user namespaces, to mount a small disk that only its child sees"]
fn a_full_disk_leaves_the_old_save() {
    let mount = format!(r#"mount -t tmpfs -o size=32k small "${FOLDER}" && exec "$@""#);
    run_out_of_room(&format!(r#"exec unshare -rm sh -c '{mount}' sh "$@""#), "No space left");
}
