//! Feeds bytes to the small readers of the input and assets modules, and uses what they accept.

mod grid;
mod keymap;
mod recording;

use arbitrary::Arbitrary;

use crate::snapshots::Wound;

/// The bytes for one reader.
#[derive(Debug, Arbitrary)]
pub struct Input {
    /// Which reader.
    pub format: Format,
    source: Source,
}

/// What a reader reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Arbitrary)]
pub enum Format {
    /// The body of a recording.
    Recording,
    /// A keymap's JSON.
    Keymap,
    /// The name of a binding.
    Binding,
    /// What follows the `?` in the path of a sheet.
    Grid,
}

#[derive(Debug, Arbitrary)]
enum Source {
    Raw(Vec<u8>),
    Damaged(Vec<Wound>),
}

impl Input {
    /// Returns whether the reader accepted the bytes.
    ///
    /// # Panics
    /// If the reader does, refuses an undamaged file, or accepts one that cannot be used.
    pub fn check(&self) -> bool {
        let (valid, check): (fn() -> Vec<u8>, fn(&[u8]) -> bool) = match self.format {
            Format::Recording => (recording::valid, recording::check),
            Format::Keymap => (keymap::valid, keymap::check),
            Format::Binding => (|| "ShiftRight+Pad.South+Touch.7".into(), keymap::check_binding),
            Format::Grid => (|| "16x8+1+2".into(), grid::check),
        };
        match &self.source {
            Source::Raw(bytes) => check(bytes),
            Source::Damaged(wounds) => {
                let mut bytes = valid();
                wounds.iter().for_each(|wound| wound.inflict(&mut bytes));
                let is_accepted = check(&bytes);
                assert!(is_accepted || !wounds.is_empty(), "an undamaged file was refused");
                is_accepted
            }
        }
    }
}
