//! Where the catalogue and the regions' files are.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use warpweft::assets::read_from_folder;
use warpweft::backend::Storage;
use warpweft::landscape::streaming::Catalog;
use warpweft::prelude::*;

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const REGIONS: [(&str, &[u8]); 3] = [
    ("regions/lookout.json", include_bytes!("../data/regions/lookout.json")),
    ("regions/halfway.json", include_bytes!("../data/regions/halfway.json")),
    ("regions/far_light.json", include_bytes!("../data/regions/far_light.json")),
];

/// Where the game's data is.
#[derive(Clone, Debug)]
pub enum Data {
    /// In the program.
    Embedded,
    /// In a folder that is laid out as this package's `data` is.
    Folder(PathBuf),
}

impl Data {
    pub(crate) fn assets(&self) -> Outcome<AssetsModule> {
        let assets = AssetsModule::default();
        Ok(match self {
            Self::Embedded => REGIONS
                .iter()
                .fold(assets, |assets, (path, bytes)| assets.with_embedded(path, bytes)),
            Self::Folder(folder) => assets.with_storage(storage_in(folder)?),
        })
    }

    pub(crate) fn catalog(&self) -> Outcome<Catalog> {
        Ok(match self {
            Self::Embedded => Catalog::from_json(include_bytes!("../data/catalogue.json"))?,
            Self::Folder(folder) => {
                read_from_folder(|file| Catalog::from_json(file.bytes()), folder, "catalogue.json")?
            }
        })
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn storage_in(folder: &Path) -> Outcome<Arc<dyn Storage>> {
    Ok(Arc::new(warpweft::backend::FolderStorage::new(folder, folder)))
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn storage_in(folder: &Path) -> Outcome<Arc<dyn Storage>> {
    Err(format!("a browser has no folder `{}`; leave it out", folder.display()).into())
}
