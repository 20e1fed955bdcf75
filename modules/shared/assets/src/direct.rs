//! Running a loader at once, with no engine, store or jobs.

use std::path::Path;
use std::{fs, io};

use crate::file::Asked;
use crate::load::{MOST_BYTES, MOST_FILES};
use crate::{AssetError, AssetFile, LoadError, path};

/// Runs a loader on the file at `path`, as a plain function. `fetch` gives the bytes of that file
/// and of those that the loader reads, by their paths from the same root.
///
/// Nothing is fetched for the handles in the result. They load when [`Assets`](crate::Assets)
/// first looks them up.
///
/// # Errors
/// The loader's or `fetch`'s, with the path.
pub fn read_with<T>(
    loader: impl Fn(&AssetFile) -> Result<T, LoadError>,
    path: &str,
    mut fetch: impl FnMut(&str) -> Result<Vec<u8>, LoadError>,
) -> Result<T, AssetError> {
    let path = path::tidy(path);
    let mut run = || {
        let mut file = AssetFile::new(&path, fetch(path::split(&path).0)?.into());
        loop {
            file.check_size(MOST_BYTES)?;
            let made = loader(&file);
            let Asked { files, .. } = file.end_run();
            if files.is_empty() {
                return made;
            }
            let count = file.others.len() + files.len();
            LoadError::check(count as u64, MOST_FILES, "other files to read")?;
            for other in files {
                let bytes = fetch(&other).map(Into::into);
                file.others.insert(other, bytes);
                file.check_size(MOST_BYTES)?;
            }
        }
    };
    run().map_err(|cause| AssetError { path: path.to_string(), cause })
}

/// As [`read_with`], from a folder on disk. A name in the wrong letter case is found too, and a
/// path may lead out of the folder.
///
/// # Errors
/// The loader's or the disk's, with the path.
pub fn read_from_folder<T>(
    loader: impl Fn(&AssetFile) -> Result<T, LoadError>,
    folder: impl AsRef<Path>,
    path: &str,
) -> Result<T, AssetError> {
    read_with(loader, path, |path| fetch_from(folder.as_ref(), path))
}

fn fetch_from(folder: &Path, path: &str) -> Result<Vec<u8>, LoadError> {
    let list = |inner: &str| {
        let entries = fs::read_dir(folder.join(".").join(inner)).ok()?;
        Some(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    };
    let exact = Some(folder.join(path)).filter(|file| file.exists());
    let file = exact.or_else(|| Some(folder.join(path::search(path, list)?)));
    let file = file.ok_or_else(|| LoadError::NotFound(format!("`{}`", folder.display())))?;

    let unreadable = |error: io::Error| LoadError::Unreadable(error.to_string());
    let about = fs::metadata(&file).map_err(unreadable)?;
    if !about.is_file() {
        return Err(LoadError::Unreadable("it is not a file".into()));
    }
    LoadError::check(about.len(), MOST_BYTES, "bytes")?;
    fs::read(&file).map_err(unreadable)
}
