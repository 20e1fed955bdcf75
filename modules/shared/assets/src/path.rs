//! The one spelling of a path that handles, errors and storage all use.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Splits a path into the file and what follows its `?`. Windows allows no `?` in a file's name,
/// whereas `#` is common in the names of sounds.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.split_once('?').unwrap_or((path, ""))
}

/// Forward slashes, no empty or `.` part, and `..` only at the start.
pub(crate) fn tidy(path: &str) -> Cow<'_, str> {
    let file = split(path).0;
    if !file.contains('\\') && file.split('/').all(|part| !matches!(part, "" | "." | "..")) {
        return path.into();
    }
    let mut parts = Vec::new();
    for part in file.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    (parts.join("/") + &path[file.len()..]).into()
}

/// The path of the file that `document` calls `named`.
pub(crate) fn resolve(document: &str, named: &str) -> String {
    let folder = document.rsplit_once('/').map_or("", |(folder, _)| folder);
    let file = split(named).0;
    // An absolute path is true only on the artist's machine.
    let start = if is_absolute(file) { file.rfind(['/', '\\']).map_or(0, |at| at + 1) } else { 0 };
    tidy(&format!("{folder}/{}", &named[start..])).into_owned()
}

fn is_absolute(file: &str) -> bool {
    matches!(file.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..])
        || file.starts_with("file:/")
}

/// Whether a tidy path leads out of the assets.
pub(crate) fn escapes(file: &str) -> bool {
    file.split('/').next() == Some("..")
}

/// Whether the file's name ends in a dot and `extension`, in any letter case.
pub(crate) fn has_extension(file: &str, extension: &str) -> bool {
    let Some(dot) = file.len().checked_sub(extension.len() + 1) else { return false };
    let tail = &file.as_bytes()[dot..];
    tail[0] == b'.' && tail[1..].eq_ignore_ascii_case(extension.as_bytes())
}

/// The one of `names` that Windows or macOS would open for `wanted`: itself, or else the least of
/// those that differ only in letter case or in how accents are composed.
pub(crate) fn closest<'a>(
    wanted: &str,
    names: impl IntoIterator<Item = &'a String>,
) -> Option<&'a str> {
    let folded = |name: &str| name.nfd().flat_map(char::to_lowercase).collect::<String>();
    let target = folded(wanted);
    let names = names.into_iter().map(String::as_str);
    names.filter(|name| folded(name) == target).min_by_key(|&name| (name != wanted, name))
}

/// Follows a path folder by folder, as a system that ignores letter case would. `list` gives the
/// names in a folder.
pub(crate) fn search(wanted: &str, list: impl Fn(&str) -> Option<Vec<String>>) -> Option<String> {
    let found = wanted.split('/').try_fold(String::new(), |folder, part| {
        let names = list(&folder)?;
        let name = if part == ".." { part } else { closest(part, &names)? };
        Some(if folder.is_empty() { name.into() } else { format!("{folder}/{name}") })
    })?;
    log::warn!("`{wanted}` was found as `{found}`; spell it so, which saves a search");
    Some(found)
}
