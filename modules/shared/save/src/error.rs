//! Why a save could not be loaded or kept.

use warpweft_backend_api::StorageError;

/// Why a save could not be loaded or kept. What was in its slot is still there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum SaveError {
    /// There is no file.
    #[error("there is no save in this slot")]
    Missing,
    /// The file ends early.
    #[error("the save is cut short, at {found} bytes of at least {expected}; use another copy")]
    CutShort { found: u64, expected: u64 },
    /// The file has been changed, or is not a save.
    #[error("the save is corrupt: {0}; use another copy")]
    Corrupt(&'static str),
    /// A later version of the game wrote it.
    #[error(
        "the save is too new: its {what} is {found}, and this game reads up to {known}; update the game"
    )]
    TooNew { what: &'static str, found: u32, known: u32 },
    /// The chain of migrations has a gap.
    #[error("no migration leads on from version {from}; add one with `SaveFormat::with_migration`")]
    NoMigration { from: u32 },
    /// A migration returned an error, or takes other types than were saved.
    #[error("the migration from version {from} failed: {cause}")]
    MigrationFailed { from: u32, cause: String },
    /// The file is whole, but does not fit the game's types.
    #[error("the save does not fit its types ({0}); raise the version and add a migration")]
    Mismatch(String),
    /// A value's `Serialize` failed, or what it wrote would not load.
    #[error("the save cannot be encoded so that it loads: {0}")]
    Unwritable(String),
    /// The name of a slot or of a group is not allowed.
    #[error("the name cannot be used: {0}")]
    InvalidName(&'static str),
    /// The disk or the browser refused, as when it is full.
    #[error(transparent)]
    Storage(#[from] StorageError),
}

/// Refuses a version that this program does not know.
pub(crate) fn check_known(what: &'static str, found: u32, known: u32) -> Result<(), SaveError> {
    if found > known { Err(SaveError::TooNew { what, found, known }) } else { Ok(()) }
}
