//! The paths and names that every storage accepts.

use super::StorageError;

/// The most bytes of UTF-8 in the name of a saved file.
pub const MAX_SAVE_NAME: usize = 80;

const MAX_ASSET_PATH: usize = 1024;

/// The one spelling of an asset's path: `/` between folders, and no `.` or `..`.
///
/// Backslashes count as `/`. A path that is empty, absolute, over 1,024 bytes long or that climbs out of
/// the assets' folder is refused.
///
/// ```
/// use warpweft_backend_api::normalize_asset_path;
///
/// assert_eq!(normalize_asset_path("maps/../art\\hero.png").unwrap(), "art/hero.png");
/// assert!(normalize_asset_path("../notes.txt").is_err());
/// ```
pub fn normalize_asset_path(path: &str) -> Result<String, StorageError> {
    if path.len() > MAX_ASSET_PATH {
        return Err(invalid(path, format!("an asset's path has at most {MAX_ASSET_PATH} bytes")));
    }
    if path.starts_with(['/', '\\']) || path.contains([':', '\0']) {
        return Err(invalid(
            path,
            "an asset's path is relative to the assets' folder, with no ':' or NUL",
        ));
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop().ok_or_else(|| {
                    invalid(path, "it leaves the assets' folder; move the file in")
                })?;
            }
            part => parts.push(part),
        }
    }
    if parts.is_empty() {
        return Err(invalid(path, "it names no file"));
    }
    Ok(parts.join("/"))
}

/// Refuses a name that is empty or longer than [`MAX_SAVE_NAME`]. Any other text is a valid name.
pub fn check_save_name(name: &str) -> Result<(), StorageError> {
    if name.is_empty() || name.len() > MAX_SAVE_NAME {
        return Err(invalid(name, format!("a name has 1 to {MAX_SAVE_NAME} bytes")));
    }
    Ok(())
}

fn invalid(name: &str, reason: impl Into<String>) -> StorageError {
    StorageError::InvalidName { name: name.chars().take(200).collect(), cause: reason.into() }
}
