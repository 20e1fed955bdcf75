use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{env, fs, process, thread};

use warpweft_backend_api::*;

/// A folder that is removed at the end of the test.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("storage-{name}-{}", process::id()));
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    fn storage(&self) -> FolderStorage {
        FolderStorage::new(self.0.join("assets"), self.0.join("data/saves"))
    }

    fn put(&self, path: &str, bytes: &[u8]) {
        let file = self.0.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

#[test]
fn both_storages_pass_the_whole_suite() {
    let (memory, scratch) = (MemoryStorage::new(), Scratch::new("suite"));
    for report in [
        conformance::check_storage(&memory, |path, bytes| {
            memory.insert_asset(path, bytes).unwrap()
        }),
        conformance::check_storage(&scratch.storage(), |path, bytes| {
            scratch.put(&format!("assets/{path}"), bytes)
        }),
    ] {
        report.assert_passed();
        assert!(report.skipped.is_empty());
    }
}

#[test]
fn saved_files_stay_in_their_folder_under_portable_names() {
    let scratch = Scratch::new("names");
    let storage = scratch.storage();
    ["../up", "Slot 1", "com1"].into_iter().for_each(|name| storage.save(name, b".").unwrap());
    let mut files: Vec<_> = fs::read_dir(storage.saves_folder())
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    files.sort();
    assert_eq!(files, ["%2E%2E%2Fup.dat", "%53lot%201.dat", "%63om1.dat"]);

    for stranger in ["notes.txt", "0123.tmp", "Upper.dat", "%zz.dat", "%.dat", ".dat"] {
        scratch.put(&format!("data/saves/{stranger}"), b".");
    }
    assert_eq!(scratch.storage().list().unwrap(), ["../up", "Slot 1", "com1"]);
}

#[test]
fn a_reader_never_sees_half_a_save() {
    let scratch = Scratch::new("atomic");
    let storage = &scratch.storage();
    storage.save("slot", &[0; 50_000]).unwrap();
    thread::scope(|scope| {
        let writers = [1, 2].map(|byte| {
            scope
                .spawn(move || (0..10).for_each(|_| storage.save("slot", &[byte; 50_000]).unwrap()))
        });
        while !writers.iter().all(|writer| writer.is_finished()) {
            let bytes = storage.load("slot").unwrap().unwrap();
            assert!(bytes == [bytes[0]; 50_000]);
        }
    });
}

#[test]
fn a_save_that_fails_says_where_and_leaves_nothing_behind() {
    let scratch = Scratch::new("failing");
    scratch.put("data/saves/slot.dat/in the way", b".");
    let error = scratch.storage().save("slot", b".").unwrap_err();
    assert!(
        matches!(error, StorageError::Failed { .. }) && error.to_string().contains("slot.dat"),
        "{error}"
    );
    assert_eq!(fs::read_dir(scratch.storage().saves_folder()).unwrap().count(), 1);
}

#[test]
fn a_save_clears_away_old_drafts_and_nothing_else() {
    let scratch = Scratch::new("drafts");
    let files = [("0123456789abcdef.tmp", 601), ("00000000000000aa.tmp", 5), ("cafe.tmp", 601)];
    let [old, busy, stranger] = files.map(|(name, seconds)| {
        scratch.put(&format!("data/saves/{name}"), b".");
        let path = scratch.storage().saves_folder().join(name);
        let file = fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(seconds)).unwrap();
        path
    });
    scratch.storage().save("slot", b".").unwrap();
    assert_eq!([old.exists(), busy.exists(), stranger.exists()], [false, true, true]);
}

#[test]
fn a_saved_file_of_over_256_mib_is_neither_written_nor_read() {
    let (scratch, bytes) = (Scratch::new("large"), vec![0; (256 << 20) + 1]);
    for storage in [&scratch.storage() as &dyn Storage, &MemoryStorage::new()] {
        assert!(matches!(storage.save("slot", &bytes), Err(StorageError::TooLarge { .. })));
    }
    scratch.put("data/saves/slot.dat", b"");
    let file = fs::File::create(scratch.0.join("data/saves/slot.dat")).unwrap();
    file.set_len(bytes.len() as u64).unwrap();
    assert!(matches!(scratch.storage().load("slot"), Err(StorageError::TooLarge { .. })));
}

#[test]
fn a_folder_has_the_real_date_and_memory_counts_its_saves() {
    let (scratch, memory) = (Scratch::new("date"), MemoryStorage::new());
    assert!(scratch.storage().date().abs_diff(UNIX_EPOCH.elapsed().unwrap()).as_secs() < 3600);
    (0..3).for_each(|_| memory.save("slot", b".").unwrap());
    assert_eq!(memory.date(), Duration::from_secs(3));
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_no_memory_could_hold_and_a_pipe_are_refused_and_spare_the_rest() {
    let scratch = Scratch::new("endless");
    scratch.put("assets/small", b".");
    // It is sparse, and takes no room on the disk.
    fs::File::create(scratch.0.join("assets/huge")).unwrap().set_len(1 << 40).unwrap();
    assert!(Command::new("mkfifo").arg(scratch.0.join("assets/pipe")).status().unwrap().success());

    let storage = scratch.storage();
    let [huge, pipe, small] =
        ["huge", "pipe", "small"].map(|path| storage.read_asset(path, 1 << 30));
    let too_large = StorageError::TooLarge { path: "huge".into(), found: 1 << 40, limit: 1 << 30 };
    assert_eq!(huge.wait(), Err(too_large));
    assert!(pipe.wait().unwrap_err().to_string().contains("not an ordinary file"));
    assert_eq!(small.wait().unwrap(), b".");
}

#[test]
fn a_read_is_delivered_once_or_cancelled_or_given_up() {
    let (sender, mut read) = PendingRead::channel("a");
    assert_eq!(read.poll(), None);
    sender.finish(Ok(vec![1]));
    assert_eq!([read.poll(), read.poll()], [Some(Ok(vec![1])), None]);

    let (sender, read) = PendingRead::channel("b");
    assert!(!sender.is_cancelled());
    drop(read);
    assert!(sender.is_cancelled());

    let read = PendingRead::channel("c").1;
    assert!(matches!(read.wait(), Err(StorageError::Failed { name, .. }) if name == "c"));
}

/// Runs a link to this program from a folder of its own, as a player or `cargo run` would.
#[test]
#[cfg(target_os = "linux")]
fn a_game_finds_its_folders_whatever_the_working_folder() {
    const INSIDE: &str = "WARPWEFT_TEST_INSIDE";
    if env::var_os(INSIDE).is_some() {
        let storage = FolderStorage::for_game("my/game").unwrap();
        return storage.save("found", &storage.read_asset("where", 100).wait().unwrap()).unwrap();
    }
    let scratch = Scratch::new("game");
    scratch.put("package/assets/where", b"package");
    scratch.put("elsewhere/assets/where", b"working folder");
    let game = scratch.0.join("game");
    fs::hard_link(env::current_exe().unwrap(), &game).unwrap();
    let found = || {
        let mut command = Command::new(&game);
        command
            .args(["--exact", thread::current().name().unwrap()])
            .current_dir(scratch.0.join("elsewhere"));
        command.env(INSIDE, "1").env("CARGO_MANIFEST_DIR", scratch.0.join("package"));
        assert!(
            command.env("XDG_DATA_HOME", scratch.0.join("data")).output().unwrap().status.success()
        );
        fs::read_to_string(scratch.0.join("data/my%2Fgame/found.dat")).unwrap()
    };
    assert_eq!(found(), "package");
    scratch.put("assets/where", b"beside");
    assert_eq!(found(), "beside");
}
