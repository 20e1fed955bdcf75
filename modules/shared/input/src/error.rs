//! What can go wrong with keymaps, players and recordings.

use std::fmt::Display;

use crate::Button;

/// A refused change, or a keymap or a recording that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each field is")]
pub enum InputError {
    /// The game keeps this button for itself.
    #[error("`{button}` is reserved; choose another button")]
    Reserved { button: Button },
    /// There is no player of this number.
    #[error("there is no player {player} among {players}; see `InputModule::with_players`")]
    NoSuchPlayer { player: usize, players: usize },
    /// The data is damaged, or is some other file.
    #[error("the {what} cannot be read: {cause}; mend it, or save it again")]
    Corrupt { what: &'static str, cause: String },
    /// A later release wrote the data.
    #[error("the {what} has version {found}, and this game reads up to {known}; update the game")]
    TooNew { what: &'static str, found: u32, known: u32 },
    /// The data is past its limit.
    #[error(
        "the {what} has {found} bytes, and the limit is {limit}; check that it is the right file"
    )]
    TooLarge { what: &'static str, found: usize, limit: usize },
}

impl InputError {
    pub(crate) fn corrupt(what: &'static str, cause: impl Display) -> Self {
        Self::Corrupt { what, cause: cause.to_string() }
    }

    pub(crate) fn check_version(what: &'static str, version: u32, known: u32) -> Result<(), Self> {
        if version > known { Err(Self::TooNew { what, found: version, known }) } else { Ok(()) }
    }

    pub(crate) fn check_size(what: &'static str, bytes: usize, limit: usize) -> Result<(), Self> {
        if bytes > limit { Err(Self::TooLarge { what, found: bytes, limit }) } else { Ok(()) }
    }
}
