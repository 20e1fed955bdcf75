//! The game's folders. A browser has none, and there its storage fetches assets and keeps saves.

use std::path::Path;
use std::sync::Arc;

use example_harness::Game;
use warpweft::backend::{Devices, FolderStorage, MemoryStorage, Storage};
use warpweft::prelude::*;

use crate::Village;
use crate::files::{FILES, Outcome};

pub(crate) fn install(setup: &mut Setup, saves: Option<&Path>) -> SystemResult {
    if let Some(folder) = saves {
        setup.services().get_mut::<Devices>()?.storage =
            Arc::new(FolderStorage::new(folder, folder));
    }
    // Read at once, so that the game begins on the same frame however slow the disk is.
    let (disk, files) = (assets()?, MemoryStorage::new());
    for name in FILES {
        files.insert_asset(name, disk.read_asset(name, u64::MAX).wait()?)?;
    }
    setup.add(AssetsModule::default().with_storage(Arc::new(files)))?;
    Ok(())
}

/// A packed game has them beside it. One that is started by hand from `target` has the package's.
fn assets() -> Outcome<FolderStorage> {
    let (usual, source) = (FolderStorage::for_game(Village::NAME)?, Path::new(village_art::FOLDER));
    let is_unpacked = !usual.assets_folder().is_dir() && source.is_dir();
    Ok(if is_unpacked { FolderStorage::new(source, usual.saves_folder()) } else { usual })
}
