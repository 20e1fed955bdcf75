//! A slot whose latest file is the input, and whose backup is good.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::{MemoryStorage, Storage};
use warpweft_ecs::{Codecs, World};
use warpweft_save::{SaveError, SaveFormat, SavedWorld, Slots};

const LATEST: &str = "games-latest-a";

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Summary {
    place: String,
    minutes: u64,
}

/// Reads `input` as a save, and again with its length and checksum put right, so that damage reaches
/// the body.
pub fn saves(input: &[u8]) -> bool {
    let mut sealed = input.to_vec();
    if let Some((header, _)) = sealed.split_first_chunk_mut::<16>() {
        header[8..].copy_from_slice(&(input.len() as u64).to_le_bytes());
        let checksum = crc32fast::hash(&sealed[8..]);
        sealed[4..8].copy_from_slice(&checksum.to_le_bytes());
    }
    let (is_accepted, is_accepted_sealed) = (check(input), check(&sealed));
    assert!(!is_accepted || is_accepted_sealed);
    is_accepted
}

fn check(file: &[u8]) -> bool {
    let (storage, codecs) =
        (MemoryStorage::new(), Codecs::new().with_skipping(true).with_limit(1 << 16));
    let format = SaveFormat::new("games", 2)
        .with_migration(1, |summary: Summary, world: SavedWorld| Ok((summary, world)));
    let slots = Slots::new(format, Arc::new(storage.clone())).unwrap();
    let good = SavedWorld::capture(&codecs, &World::new()).unwrap();
    (0..2).for_each(|_| slots.save("a", &Summary::default(), &good).unwrap());
    storage.save(LATEST, file).unwrap();

    let save = slots.load("a").expect("the backup is good");
    let listed = slots.list().unwrap().remove(0).save.unwrap();
    assert_eq!((&listed.summary, &listed.fault), (&save.summary, &save.fault));
    let restored = save.data.restore(&codecs, &mut World::new());
    assert!(save.fault.is_none() || save.data == good && restored.is_ok());

    let saved = slots.save("a", &save.summary, &save.data);
    if let Some(SaveError::TooNew { .. }) = save.fault {
        assert!(saved.is_err() && storage.load(LATEST).unwrap().unwrap() == file);
    } else {
        let again = saved.and_then(|()| slots.load("a")).unwrap();
        assert_eq!((again.summary, again.data, again.fault), (save.summary, save.data, None));
    }
    save.fault.is_none()
}
