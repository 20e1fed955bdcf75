//! Why a language was refused.

use warpweft_assets::LoadError;
use warpweft_runtime::Name;

/// Why a language could not be added or chosen. The others are as they were.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LanguageError {
    /// No language has this code.
    #[error("there is no language `{0}`; choose one from `Languages::codes`")]
    Unknown(Name),
    /// This is not the code of a language.
    #[error("`{0}` is not the code of a language; write one such as `pl` or `pt-BR`")]
    InvalidCode(Name),
    /// An embedded catalogue cannot be read.
    #[error("the catalogue of `{code}` cannot be read: {cause}")]
    Unreadable {
        /// Its language.
        code: Name,
        /// What is wrong with it.
        cause: LoadError,
    },
}
