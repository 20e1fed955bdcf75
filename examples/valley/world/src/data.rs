//! Where the catalogue and the regions' files are.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use warpweft::assets::read_from_folder;
use warpweft::backend::FolderStorage;
use warpweft::landscape::streaming::Catalogue;
use warpweft::prelude::*;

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
    pub(crate) fn assets(&self) -> AssetsModule {
        let assets = AssetsModule::default();
        match self {
            Self::Embedded => REGIONS
                .iter()
                .fold(assets, |assets, (path, bytes)| assets.with_embedded(path, bytes)),
            Self::Folder(folder) => {
                assets.with_storage(Arc::new(FolderStorage::new(folder, folder)))
            }
        }
    }

    pub(crate) fn catalogue(&self) -> Result<Catalogue, Box<dyn Error + Send + Sync>> {
        Ok(match self {
            Self::Embedded => Catalogue::from_json(include_bytes!("../data/catalogue.json"))?,
            Self::Folder(folder) => read_from_folder(
                |file| Catalogue::from_json(file.bytes()),
                folder,
                "catalogue.json",
            )?,
        })
    }
}
