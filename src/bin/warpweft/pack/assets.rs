//! The files that go with a game.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::archive::Archive;
use super::{size, step};
use crate::{Outcome, about};

pub(super) struct Assets {
    /// A package's own need not exist.
    folder: PathBuf,
}

impl Assets {
    pub(super) fn find(chosen: Option<&Path>, package: &Path) -> Outcome<Self> {
        match chosen {
            Some(folder) if !folder.is_dir() => Err(about(
                folder,
                "there is no such folder; correct --assets, or leave it out to pack the package's `assets`",
            )),
            Some(folder) => Ok(Self { folder: folder.into() }),
            None => Ok(Self { folder: package.join("assets") }),
        }
    }

    pub(super) fn hold(&self, real_path: &Path) -> bool {
        self.folder.canonicalize().is_ok_and(|folder| real_path.starts_with(folder))
    }

    /// Adds them under `prefix`, and returns each one's size by its path.
    pub(super) fn add_to(&self, zip: &mut Archive, prefix: &str) -> Outcome<BTreeMap<String, u64>> {
        let (mut sizes, folder) = (BTreeMap::new(), self.folder.display());
        if self.folder.symlink_metadata().is_err() {
            step(
                "Packing",
                format_args!("no assets, as there is no {folder}; --assets names another folder"),
            );
            return Ok(sizes);
        }
        step("Packing", format_args!("the assets in {folder}"));
        for (name, file) in self.files()? {
            let bytes = zip.add_file(&format!("{prefix}/{name}"), &file)?;
            sizes.insert(name, bytes);
        }
        step(
            "Measured",
            format_args!("assets: {}, of {}", sizes.len(), size(sizes.values().sum())),
        );
        Ok(sizes)
    }

    /// Sorted by name, so that the disk's order does not show in the zip.
    fn files(&self) -> Outcome<BTreeMap<String, PathBuf>> {
        if !self.folder.is_dir() {
            return Err(about(&self.folder, "it is not a folder; name one with --assets"));
        }
        let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
        let mut files = BTreeMap::new();
        for entry in
            WalkDir::new(&self.folder).follow_links(true).into_iter().filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => {
                    files.insert(self.name_of(entry.path())?, entry.into_path());
                }
                Ok(entry) => {
                    return Err(about(entry.path(), "it is not an ordinary file; move it"));
                }
                Err(error) => match (error.path().unwrap_or(&self.folder), error.io_error()) {
                    // A link is followed before it is filtered, and editors lock files with broken ones.
                    (path, _) if error.depth() > 0 && is_hidden(path) => {}
                    (path, Some(cause)) => {
                        return Err(about(path, format_args!("{cause}; mend it or remove it")));
                    }
                    (link, None) => {
                        step(
                            "Skipping",
                            format_args!("{}, a link to a folder above it", link.display()),
                        );
                    }
                },
            }
        }
        Ok(files)
    }

    /// As a game asks for it, which is with either slash between folders.
    fn name_of(&self, file: &Path) -> Outcome<String> {
        let parts = file.strip_prefix(&self.folder)?.iter();
        let parts = parts.map(|part| part.to_str().filter(|part| !part.contains('\\')));
        match parts.collect::<Option<Vec<_>>>() {
            Some(parts) => Ok(parts.join("/")),
            None => Err(about(file, "an asset's name is Unicode with no backslash; rename it")),
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
