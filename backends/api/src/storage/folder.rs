//! A storage on disk.

use std::fs::{self, File};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::mpsc::{self, SendError, Sender};
use std::time::{Duration, UNIX_EPOCH};
use std::{env, thread};

use super::{
    MAX_SAVE_SIZE, PendingRead, ReadSender, Storage, StorageError, check_save_name, check_size,
    normalize_asset_path,
};

const SAVE_SUFFIX: &str = ".dat";
const DRAFT_SUFFIX: &str = ".tmp";
/// A draft this old was left by a process that ended while it was saving.
const ABANDONED: Duration = Duration::from_secs(600);

/// Assets in one folder and saved files in another. Assets are read on a thread of their own.
#[derive(Debug)]
pub struct FolderStorage {
    assets: PathBuf,
    saves: PathBuf,
    /// Started by the first read. The thread ends when this is dropped.
    reader: OnceLock<Sender<Request>>,
}

#[derive(Debug)]
struct Request {
    path: String,
    max_bytes: u64,
    reply: ReadSender,
}

impl Request {
    fn serve(self, folder: &Path) {
        if !self.reply.is_cancelled() {
            self.reply.finish(read(folder, self.path, self.max_bytes));
        }
    }
}

impl FolderStorage {
    /// A storage on these folders. The second is created by the first save.
    pub fn new(assets: impl Into<PathBuf>, saves: impl Into<PathBuf>) -> Self {
        Self { assets: assets.into(), saves: saves.into(), reader: OnceLock::new() }
    }

    /// The usual folders, whatever the working folder is.
    ///
    /// Assets are in `assets` beside the executable; under `cargo run`, where there is no such folder, in
    /// the package's. Saved files are in a folder named for `id` in the user's data folder:
    /// `$XDG_DATA_HOME` or `~/.local/share`, `~/Library/Application Support`, or `%APPDATA%`.
    /// An id obeys [`check_save_name`].
    pub fn for_game(id: &str) -> Result<Self, StorageError> {
        check_save_name(id)?;
        let executable = env::current_exe().unwrap_or_default();
        let beside = executable.parent().unwrap_or(Path::new(""));
        let assets = match folder_in_env("CARGO_MANIFEST_DIR") {
            Some(package) if !beside.join("assets").is_dir() => package.join("assets"),
            _ => beside.join("assets"),
        };
        let data = user_data_folder().unwrap_or_else(|| beside.join("saves"));
        Ok(Self::new(assets, data.join(escape(id))))
    }

    /// Where assets are read from.
    pub fn assets_folder(&self) -> &Path {
        &self.assets
    }

    /// Where saved files are kept.
    pub fn saves_folder(&self) -> &Path {
        &self.saves
    }

    fn start_reader(&self) -> Sender<Request> {
        let (sender, requests) = mpsc::channel::<Request>();
        let folder = self.assets.clone();
        // Without the thread the channel is closed, and `read_asset` does the work itself.
        let _ = thread::Builder::new().name("warpweft-storage".into()).spawn(move || {
            requests.iter().for_each(|request| request.serve(&folder));
        });
        sender
    }
}

impl Storage for FolderStorage {
    fn read_asset(&self, path: &str, max_bytes: u64) -> PendingRead {
        let path = match normalize_asset_path(path) {
            Ok(path) => path,
            Err(error) => return PendingRead::ready(Err(error)),
        };
        let (reply, pending) = PendingRead::channel(&path);
        let reader = self.reader.get_or_init(|| self.start_reader());
        if let Err(SendError(request)) = reader.send(Request { path, max_bytes, reply }) {
            request.serve(&self.assets);
        }
        pending
    }

    fn asset_stamp(&self, path: &str) -> Option<u64> {
        let metadata = fs::metadata(self.assets.join(normalize_asset_path(path).ok()?)).ok()?;
        let mut hasher = DefaultHasher::new();
        (metadata.modified().ok()?, metadata.len()).hash(&mut hasher);
        Some(hasher.finish())
    }

    fn list_assets(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        let folder = if folder.is_empty() { String::new() } else { normalize_asset_path(folder)? };
        names_in(&self.assets.join(folder), |file| Some(file.into()))
    }

    fn save(&self, name: &str, bytes: &[u8]) -> Result<(), StorageError> {
        let file = self.saves.join(save_file(name)?);
        check_size(name, bytes.len() as u64, MAX_SAVE_SIZE)?;
        sweep_drafts(&self.saves);
        replace(&self.saves, &file, bytes).map_err(|error| failed(&file, &error))
    }

    fn load(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        match read(&self.saves, save_file(name)?, MAX_SAVE_SIZE) {
            Err(StorageError::NotFound { .. }) => Ok(None),
            other => other.map(Some),
        }
    }

    fn remove(&self, name: &str) -> Result<(), StorageError> {
        let file = self.saves.join(save_file(name)?);
        unless_missing(&file, fs::remove_file(&file).and_then(|()| sync_folder(&self.saves)))
            .map(drop)
    }

    fn list(&self) -> Result<Vec<String>, StorageError> {
        names_in(&self.saves, |file| unescape(file.strip_suffix(SAVE_SUFFIX)?))
    }

    fn date(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

fn save_file(name: &str) -> Result<String, StorageError> {
    check_save_name(name)?;
    Ok(escape(name) + SAVE_SUFFIX)
}

fn names_in(
    folder: &Path,
    name: impl Fn(&str) -> Option<String>,
) -> Result<Vec<String>, StorageError> {
    let mut names = Vec::new();
    for entry in unless_missing(folder, fs::read_dir(folder))?.into_iter().flatten() {
        names.extend(
            entry.map_err(|error| failed(folder, &error))?.file_name().to_str().and_then(&name),
        );
    }
    names.sort();
    Ok(names)
}

fn read(folder: &Path, path: String, max_bytes: u64) -> Result<Vec<u8>, StorageError> {
    let file = folder.join(&path);
    let Some(metadata) = unless_missing(&file, fs::metadata(&file))? else {
        return Err(StorageError::NotFound { path, place: folder.display().to_string() });
    };
    // A pipe or a device may never end, and every other asset would wait behind it.
    if !metadata.is_file() {
        return Err(failed(&file, &io::Error::other("it is not an ordinary file; name one")));
    }
    check_size(&path, metadata.len(), max_bytes)?;

    // The file may be growing, so the limit is checked again.
    let mut bytes = Vec::new();
    let mut fill = || {
        bytes.try_reserve_exact(metadata.len() as usize)?;
        File::open(&file)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes)
    };
    let length = fill().map_err(|error| failed(&file, &error))?;
    check_size(&path, length as u64, max_bytes).map(|()| bytes)
}

/// Writes beside `file` and renames over it, so that nobody ever sees half of it.
fn replace(folder: &Path, file: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    // Other threads and other processes may be saving too.
    let draft = folder.join(draft_name(RandomState::new().hash_one(std::process::id())));
    let mut output = File::create_new(&draft)?;
    let written = output.write_all(bytes).and_then(|()| output.sync_all());
    drop(output);
    written
        .and_then(|()| fs::rename(&draft, file))
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder(folder)
}

fn draft_name(number: u64) -> String {
    format!("{number:016x}{DRAFT_SUFFIX}")
}

/// A draft that cannot be removed does no harm, so errors are dropped.
fn sweep_drafts(folder: &Path) {
    let draft = |file: &str| {
        let number = u64::from_str_radix(file.strip_suffix(DRAFT_SUFFIX)?, 16).ok()?;
        let age = fs::metadata(folder.join(file)).ok()?.modified().ok()?.elapsed().ok()?;
        Some(draft_name(number)).filter(|name| name == file && age > ABANDONED)
    };
    for name in names_in(folder, draft).into_iter().flatten() {
        _ = fs::remove_file(folder.join(name));
    }
}

/// On Unix a rename is durable only once its folder has been synced.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder)?.sync_all() {
        // Some network file systems cannot sync a folder.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

fn unless_missing<T>(file: &Path, result: io::Result<T>) -> Result<Option<T>, StorageError> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(failed(file, &error)),
    }
}

fn failed(file: &Path, error: &io::Error) -> StorageError {
    StorageError::Failed { name: file.display().to_string(), cause: error.to_string() }
}

fn folder_in_env(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute())
}

fn user_data_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        folder_in_env("APPDATA")
    } else if cfg!(target_os = "macos") {
        Some(env::home_dir()?.join("Library/Application Support"))
    } else {
        folder_in_env("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))
    }
}

/// Spells any text as a file name that is its own on every system. Capitals are escaped because many
/// file systems ignore case, and so is the first letter of what Windows takes for a device.
fn escape(name: &str) -> String {
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    let mut file = String::new();
    for (index, byte) in name.bytes().enumerate() {
        if matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_') && !(is_device && index == 0) {
            file.push(byte.into());
        } else {
            file += &format!("%{byte:02X}");
        }
    }
    file
}

/// `None` for a file that [`escape`] did not name.
fn unescape(file: &str) -> Option<String> {
    let mut pieces = file.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (code, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(code, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes)
        .ok()
        .filter(|name| check_save_name(name).is_ok() && escape(name) == file)
}
