//! Writes the village's files over those in its `assets` folder.

#![forbid(unsafe_code)]

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let folder = Path::new(village_art::FOLDER);
    fs::create_dir_all(folder)?;
    village_art::files()
        .into_iter()
        .try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
}
