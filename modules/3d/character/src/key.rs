//! Naming a clip, a bone or a morph before its model has loaded.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A name or an index. One made from a `&'static str` or a `usize` takes no memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModelKey {
    /// As the file spells it.
    Name(Cow<'static, str>),
    /// In the file's order, from 0.
    Index(usize),
}

impl ModelKey {
    /// The indices that it stands for, in a list of names.
    pub(crate) fn among<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = usize> {
        names.enumerate().filter_map(move |(index, name)| match self {
            Self::Name(own) => (own == name).then_some(index),
            Self::Index(own) => (*own == index).then_some(index),
        })
    }
}

impl From<&'static str> for ModelKey {
    fn from(name: &'static str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for ModelKey {
    fn from(name: String) -> Self {
        Self::Name(name.into())
    }
}

impl From<usize> for ModelKey {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for ModelKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(out, "`{name}`"),
            Self::Index(index) => index.fmt(out),
        }
    }
}

/// A [`Character`](crate::Character) names what its model does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{model}` has no {what} {found}; `warpweft inspect` lists those that it has")]
#[non_exhaustive]
pub struct PoseError {
    /// The model's path.
    pub model: String,
    /// `clip`, `bone` or `morph`.
    pub what: &'static str,
    /// What was asked for.
    pub found: ModelKey,
}
