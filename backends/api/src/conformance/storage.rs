//! Checks of a [`Storage`].

use super::{Outcome, Report, checks, ensure, needs};
use crate::{MAX_SAVE_NAME, Storage, StorageError};

type PutAsset<'a> = &'a mut dyn FnMut(&str, &[u8]);

const CHECKS: &[(&str, fn(&dyn Storage, PutAsset<'_>) -> Outcome)] = checks![
    assets_are_read_by_any_spelling,
    a_missing_asset_is_named,
    an_asset_past_the_limit_is_refused,
    no_path_leaves_the_assets,
    a_stamp_changes_with_its_asset,
    a_folder_lists_what_is_directly_in_it,
    a_save_replaces_the_one_before,
    a_name_is_text,
    empty_and_overlong_names_are_refused,
];

/// Checks a storage that starts empty. `put_asset` adds or replaces an asset in it, as an artist would.
pub fn check_storage(storage: &dyn Storage, mut put_asset: impl FnMut(&str, &[u8])) -> Report {
    let mut report = Report::default();
    CHECKS.iter().for_each(|(name, check)| report.record(name, check(storage, &mut put_asset)));
    report
}

fn assets_are_read_by_any_spelling(storage: &dyn Storage, put: PutAsset<'_>) -> Outcome {
    let bytes: Vec<u8> = (0..=255).collect();
    put("art/all bytes é.bin", &bytes);
    put("empty", &[]);
    let paths = ["art/all bytes é.bin", "./art//all bytes é.bin", "maps\\..\\art\\all bytes é.bin"];
    drop(storage.read_asset("empty", u64::MAX));
    for (path, read) in
        paths.map(|path| (path, storage.read_asset(path, u64::MAX))).into_iter().rev()
    {
        ensure!(read.wait()? == bytes, "{path:?} gave other bytes");
    }
    ensure!(storage.read_asset("empty", u64::MAX).wait()?.is_empty(), "an empty asset gave bytes");
    Ok(())
}

fn a_missing_asset_is_named(storage: &dyn Storage, _: PutAsset<'_>) -> Outcome {
    let outcome = storage.read_asset("no/such.png", u64::MAX).wait();
    ensure!(
        matches!(&outcome, Err(StorageError::NotFound { path, .. }) if path == "no/such.png"),
        "it gave {outcome:?}"
    );
    ensure!(storage.asset_stamp("no/such.png").is_none(), "it has a stamp");
    Ok(())
}

fn an_asset_past_the_limit_is_refused(storage: &dyn Storage, put: PutAsset<'_>) -> Outcome {
    put("four", b"four");
    ensure!(storage.read_asset("four", 4).wait()? == b"four", "one at the limit gave other bytes");
    let outcome = storage.read_asset("four", 3).wait();
    let too_large = StorageError::TooLarge { path: "four".into(), found: 4, limit: 3 };
    ensure!(outcome == Err(too_large), "it gave {outcome:?}");
    Ok(())
}

fn no_path_leaves_the_assets(storage: &dyn Storage, _: PutAsset<'_>) -> Outcome {
    for path in ["", "..", "../beside", "art/../../beside", "..\\beside", "/top", "C:\\top", "a\0b"]
    {
        let outcome = storage.read_asset(path, u64::MAX).wait();
        ensure!(
            matches!(outcome, Err(StorageError::InvalidName { .. })),
            "{path:?} gave {outcome:?}"
        );
        ensure!(storage.asset_stamp(path).is_none(), "{path:?} has a stamp");
    }
    ensure!(storage.list_assets("..").is_err(), "the folder above the assets was listed");
    Ok(())
}

fn a_stamp_changes_with_its_asset(storage: &dyn Storage, put: PutAsset<'_>) -> Outcome {
    put("stamped", b"first");
    let first = storage.asset_stamp("stamped");
    needs(first.is_some())?;
    put("another", b"another");
    ensure!(storage.asset_stamp("stamped") == first, "the stamp changed and the asset did not");
    put("stamped", b"the second");
    ensure!(storage.asset_stamp("stamped") != first, "the asset changed and the stamp did not");
    ensure!(
        storage.read_asset("stamped", u64::MAX).wait()? == b"the second",
        "a changed asset gave its old bytes"
    );
    Ok(())
}

fn a_folder_lists_what_is_directly_in_it(storage: &dyn Storage, put: PutAsset<'_>) -> Outcome {
    ["listed/b", "listed/a/1", "listed/a/2", "listed too/c"]
        .into_iter()
        .for_each(|path| put(path, b"."));
    let names = storage.list_assets("listed");
    needs(!matches!(names, Err(StorageError::Unsupported(_))))?;
    ensure!(names.as_ref().is_ok_and(|names| names == &["a", "b"]), "it gave {names:?}");
    ensure!(storage.list_assets("")?.contains(&"listed".into()), "the top lacks a folder");
    ensure!(storage.list_assets("unlisted")?.is_empty(), "a missing folder has names");
    Ok(())
}

fn a_save_replaces_the_one_before(storage: &dyn Storage, _: PutAsset<'_>) -> Outcome {
    ensure!(
        storage.load("slot")?.is_none() && storage.list()?.is_empty(),
        "it did not start empty"
    );
    for bytes in [&[0xff; 5000][..], b"\0short\r\n", b""] {
        storage.save("slot", bytes)?;
        ensure!(
            storage.load("slot")?.as_deref() == Some(bytes),
            "{} bytes did not come back",
            bytes.len()
        );
    }
    storage.remove("slot")?;
    storage.remove("slot")?;
    ensure!(storage.load("slot")?.is_none(), "a removed file is still there");
    Ok(())
}

fn a_name_is_text(storage: &dyn Storage, _: PutAsset<'_>) -> Outcome {
    let longest = "/".repeat(MAX_SAVE_NAME);
    let mut names =
        ["a", "A", "%41", "a/b", "a\\b", "../up", "..", "con", "a. ", "a\0", "記録", &longest];
    names.sort();
    for name in names {
        storage.save(name, name.as_bytes())?;
    }
    ensure!(storage.list()? == names, "it lists {:?}, not {names:?}", storage.list());
    for name in names {
        ensure!(
            storage.load(name)?.as_deref() == Some(name.as_bytes()),
            "{name:?} shares its file"
        );
        storage.remove(name)?;
    }
    Ok(())
}

fn empty_and_overlong_names_are_refused(storage: &dyn Storage, _: PutAsset<'_>) -> Outcome {
    for name in [String::new(), "a".repeat(MAX_SAVE_NAME + 1)] {
        for outcome in
            [storage.save(&name, b"."), storage.load(&name).map(drop), storage.remove(&name)]
        {
            ensure!(
                matches!(outcome, Err(StorageError::InvalidName { .. })),
                "{name:?} gave {outcome:?}"
            );
        }
    }
    Ok(())
}
