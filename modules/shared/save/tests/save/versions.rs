use serde::{Deserialize, Serialize};
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, SnapshotError};

use crate::*;

fn through(storage: &MemoryStorage, format: SaveFormat<String, u32>) -> Slots<String, u32> {
    Slots::new(format, Arc::new(storage.clone())).unwrap()
}

fn third() -> SaveFormat<String, u32> {
    SaveFormat::new("games", 3).with_migration(2, |summary: String, [tens, ones]: [u32; 2]| {
        Ok((summary + "!", tens + ones))
    })
}

#[test]
fn migrations_chain_in_order_reach_the_list_and_leave_the_file() {
    let (storage, _) = saved(&[4]);
    let before = bytes_of(&storage, LATEST);
    let format =
        third().with_migration(1, |summary: String, n: u32| Ok((summary + "?", [n * 10, 2])));
    let slots = through(&storage, format);
    assert_eq!(loaded(&slots), Ok((42, None)));
    let listed = slots.list().unwrap().remove(0).save.unwrap();
    assert_eq!((listed.version, &*listed.summary), (1, "at 4?!"));
    assert_eq!(bytes_of(&storage, LATEST), before);
}

#[test]
fn a_gap_a_failed_migration_and_a_changed_type_each_have_their_error() {
    let (storage, _) = saved(&[4]);
    assert_eq!(loaded(&through(&storage, third())), Err(SaveError::NoMigration { from: 1 }));

    let refusing = third().with_migration(1, |_: String, _: u32| Err::<((), ()), _>("no".into()));
    let failure = SaveError::MigrationFailed { from: 1, cause: "no".into() };
    assert_eq!(loaded(&through(&storage, refusing)), Err(failure));

    let misfit = through(&storage, third().with_migration(1, |it: String, n: u32| Ok((it, n))));
    assert!(matches!(loaded(&misfit), Err(SaveError::MigrationFailed { from: 2, .. })));

    let changed =
        Slots::<String, bool>::new(SaveFormat::new("games", 1), Arc::new(storage)).unwrap();
    assert!(matches!(changed.load("a"), Err(SaveError::Mismatch(_))));
}

#[test]
fn a_too_new_save_has_its_error_lets_the_last_good_one_load_and_is_not_destroyed() {
    let (storage, old) = saved(&[1]);
    let second = SaveFormat::new("games", 2).with_migration(1, |it: String, n: u32| Ok((it, n)));
    let new = through(&storage, second);
    let too_new = SaveError::TooNew { what: "version", found: 2, known: 1 };
    new.save("a", &String::new(), &2).unwrap();
    assert_eq!(loaded(&old), Ok((1, Some(too_new.clone()))));
    assert_eq!(old.save("a", &String::new(), &9), Err(too_new.clone()));
    assert_eq!(loaded(&new), Ok((2, None)));

    new.save("a", &String::new(), &3).unwrap();
    assert_eq!(loaded(&old), Err(too_new.clone()));
    storage.remove(LATEST).unwrap();
    assert_eq!(old.save("a", &String::new(), &9), Err(too_new));
    assert_eq!(loaded(&new), Ok((2, Some(SaveError::Missing))));

    old.remove("a").unwrap();
    assert_eq!(old.save("a", &String::new(), &9), Ok(()));
}

#[test]
fn a_whole_save_that_does_not_load_is_set_aside_and_outlives_later_saves() {
    for (newest, number) in [(LATEST, 2), (BACKUP, 1)] {
        let (storage, mended) = saved(&[1, 2]);
        if newest == BACKUP {
            storage.save(LATEST, b"rubbish").unwrap();
        }
        let forgetful = through(&storage, third());
        (7..10).for_each(|number| forgetful.save("a", &String::new(), &number).unwrap());
        assert_eq!((loaded(&forgetful), forgetful.list().unwrap().len()), (Ok((9, None)), 1));

        storage.save(LATEST, &bytes_of(&storage, UNREAD)).unwrap();
        assert_eq!(loaded(&mended), Ok((number, None)));
        mended.remove("a").unwrap();
        assert_eq!(storage.list(), Ok(vec![]));
    }
}

#[test]
fn a_save_that_does_not_load_never_replaces_a_backup_that_does() {
    let (storage, slots) = saved(&[1]);
    let wider = Slots::new(SaveFormat::new("games", 1), Arc::new(storage.clone())).unwrap();
    wider.save("a", &String::new(), &u64::MAX).unwrap();
    assert!(matches!(loaded(&slots), Ok((1, Some(SaveError::Mismatch(_))))));
    slots.save("a", &String::new(), &3).unwrap();
    storage.remove(LATEST).unwrap();
    assert_eq!(loaded(&slots), Ok((1, Some(SaveError::Missing))));
}

#[test]
fn a_later_file_format_is_too_new_too() {
    let (storage, slots) = saved(&[1]);
    let mut bytes = bytes_of(&storage, LATEST);
    bytes[16] = 2;
    let checksum = crc32fast::hash(&bytes[8..]);
    bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
    storage.save(LATEST, &bytes).unwrap();
    assert_eq!(loaded(&slots), Err(SaveError::TooNew { what: "file format", found: 2, known: 1 }));
}

#[derive(Component, Serialize, Deserialize, PartialEq, Debug)]
struct Chest {
    is_open: bool,
}

/// Never write this file again: players have others like it.
#[test]
fn a_file_of_format_1_opens_with_its_world_and_with_fields_added_and_taken_away() {
    /// It was saved with a `place` and `minutes`.
    #[derive(Serialize, Deserialize)]
    struct Summary {
        place: String,
        #[serde(default)]
        deaths: u32,
    }

    let storage = MemoryStorage::new();
    storage.save(LATEST, include_bytes!("../files/format-1.dat")).unwrap();
    let slots = Slots::<Summary, SavedWorld>::new(SaveFormat::new("games", 1), Arc::new(storage));
    let Save { time, summary, data, .. } = slots.unwrap().load("a").unwrap();
    assert_eq!((time.as_secs(), &*summary.place, summary.deaths), (3, "Łódź", 0));

    let (mut world, mut codecs) = (World::new(), Codecs::new());
    let bystander = world.spawn(());
    let refusal = data.restore(&codecs, &mut world);
    assert!(matches!(refusal, Err(SnapshotError::UnknownName { .. })) && world.contains(bystander));
    codecs.component::<Chest>("chest", 1).unwrap();
    data.restore(&codecs, &mut world).unwrap();
    assert!(world.query::<&Chest>().iter().map(|chest| chest.is_open).eq([true, false]));
}
