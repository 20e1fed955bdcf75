//! Why an asset did not load.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// An asset that did not load: its file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot load `{path}`: {cause}{}", self.hint())]
#[non_exhaustive]
pub struct AssetError {
    /// The asset's path.
    pub path: String,
    /// What went wrong.
    pub cause: LoadError,
}

impl AssetError {
    fn hint(&self) -> &'static str {
        if matches!(self.cause, LoadError::NotFound(_)) && self.path.starts_with("assets/") {
            ", which starts inside the assets folder: drop `assets/`"
        } else {
            ""
        }
    }
}

/// What is wrong with a file. A loader returns one, and the store adds the path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is neither embedded nor in the place that this names.
    #[error("there is no such file in {0}; check the path")]
    NotFound(String),
    /// The path climbs above the assets folder.
    #[error("it is outside the assets folder; move it inside")]
    Outside,
    /// The storage could not read it, and said this.
    #[error("{0}")]
    Unreadable(String),
    /// No loader makes this type from a file with that extension.
    #[error("no loader makes a `{0}` from such a file; add one with `Assets::add_loader`")]
    NoLoader(String),
    /// It is past a stated limit.
    #[error("it has {found} {unit}, and the limit is {limit}; make it smaller")]
    TooLarge {
        /// How many it has.
        found: u64,
        /// How many it may have.
        limit: u64,
        /// What was counted.
        unit: String,
    },
    /// Its contents are not what the loader reads.
    #[error("{0}")]
    Invalid(String),
    /// Its text is wrong at a known place.
    #[error("line {line}, column {column}: {cause}")]
    Syntax {
        /// From 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
    /// The fault is in another file, which this one names.
    #[error("it needs `{path}`: {cause}")]
    Needs {
        /// That file's path.
        path: String,
        /// What is wrong with it.
        cause: Box<LoadError>,
    },
    /// The loader panicked, or its job was lost.
    #[error("its loader failed: {0}")]
    Crashed(String),
    /// A file that the loader [asked for](crate::AssetFile::read) is on its way, and the loader
    /// will run again. No load ends with this.
    #[error("a file that it names has not arrived yet")]
    NotYet,
}

impl LoadError {
    /// [`Invalid`](Self::Invalid), from a message or another library's error.
    pub fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// [`Syntax`](Self::Syntax), at a byte offset in `text`.
    pub fn at(text: &str, offset: usize, cause: impl Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        let line = before.matches('\n').count() + 1;
        Self::Syntax { line, column, cause: cause.to_string() }
    }

    /// Checks a count against its limit. Call it before allocating for the count.
    ///
    /// # Errors
    /// [`TooLarge`](Self::TooLarge) if `found` is over `limit`.
    pub fn check(found: u64, limit: u64, unit: &str) -> Result<(), Self> {
        if found > limit { Err(Self::TooLarge { found, limit, unit: unit.into() }) } else { Ok(()) }
    }
}
