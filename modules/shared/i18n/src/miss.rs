//! Messages that could not be written as they should have been.

use std::collections::HashSet;
use std::fmt;

use warpweft_runtime::Name;

use crate::message::Key;

/// Past this many, a miss is neither kept nor reported.
const KEPT: usize = 4096;

/// A message that could not be written as it should have been.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Miss {
    pub(crate) language: Name,
    pub(crate) key: Key,
    pub(crate) kind: MissKind,
}

/// What is wrong with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MissKind {
    /// Its translation is absent, empty or fuzzy. The source shows.
    Untranslated,
    /// Its translation has other placeholders than its source, which shows.
    WrongPlaceholder,
    /// One of its placeholders has no argument, and shows as typed.
    NoArgument,
}

impl Miss {
    /// The code of the language.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// The message's source text.
    pub fn source(&self) -> &str {
        &self.key.source
    }

    /// The message's context.
    pub fn context(&self) -> Option<&str> {
        self.key.context.as_deref()
    }

    /// What is wrong.
    pub fn kind(&self) -> MissKind {
        self.kind
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.source())?;
        if let Some(context) = self.context() {
            write!(f, " (context {context:?})")?;
        }
        let language = self.language();
        match self.kind {
            MissKind::Untranslated => write!(f, " has no translation in `{language}`"),
            MissKind::WrongPlaceholder => {
                write!(f, " has other placeholders in `{language}`; give it those of the source")
            }
            MissKind::NoArgument => {
                write!(f, " has a placeholder with no argument; give one, or double the braces")
            }
        }
    }
}

/// Each miss once, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Misses {
    pub(crate) all: Vec<Miss>,
    seen: HashSet<Miss>,
    reported: usize,
}

impl Misses {
    pub(crate) fn add(&mut self, miss: Miss) {
        if self.all.len() < KEPT && !self.seen.contains(&miss) {
            self.seen.insert(miss.clone());
            self.all.push(miss);
        }
    }

    pub(crate) fn take_unreported(&mut self) -> Vec<Miss> {
        self.all[std::mem::replace(&mut self.reported, self.all.len())..].to_vec()
    }
}
