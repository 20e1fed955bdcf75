//! A keymap as a file holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Binding, Keymap};
use crate::{Action, InputError};

const VERSION: u32 = 1;
const WHAT: &str = "keymap";
const MOST_BYTES: usize = 1 << 20;
const MOST_BINDINGS_AN_ACTION: usize = 64;

/// A keymap by names alone, for any serde format. It stays readable when a game adds, removes or
/// reorders its actions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedKeymap {
    version: u32,
    bindings: BTreeMap<String, Vec<String>>,
}

impl SavedKeymap {
    /// As JSON that a person can edit.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("names and lists of names are always JSON")
    }

    /// Reads JSON of up to 1 MiB, in UTF-8 or what a byte-order mark says.
    ///
    /// # Errors
    /// [`InputError::Corrupt`], [`InputError::TooNew`] or [`InputError::TooLarge`].
    pub fn from_json(bytes: &[u8]) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with a version and bindings")]
        struct Versioned {
            version: u32,
        }

        InputError::check_size(WHAT, bytes.len(), MOST_BYTES)?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let corrupt = |cause| InputError::corrupt(WHAT, cause);
        // A later version may have another shape, which must not be taken for damage.
        let Versioned { version } = serde_json::from_str(&text).map_err(corrupt)?;
        InputError::check_version(WHAT, version, VERSION)?;
        serde_json::from_str(&text).map_err(corrupt)
    }
}

impl<A: Action> Keymap<A> {
    /// The bindings, to be stored.
    pub fn save(&self) -> SavedKeymap {
        let names = |action| self.bindings(action).map(|binding| binding.to_string()).collect();
        let bindings = A::ALL.iter().map(|&action| (action.name().into(), names(action))).collect();
        SavedKeymap { version: VERSION, bindings }
    }

    /// Puts saved bindings in place of the present ones, and returns the names that it ignored:
    /// unknown actions and buttons, reserved buttons, and an action's bindings past the 64th.
    ///
    /// An action keeps what it has if the file does not mention it, or if all that the file gives
    /// it is ignored. It always keeps its reserved buttons.
    ///
    /// # Errors
    /// [`InputError::TooNew`], with nothing changed.
    pub fn load(&mut self, saved: &SavedKeymap) -> Result<Vec<String>, InputError> {
        InputError::check_version(WHAT, saved.version, VERSION)?;
        let mut ignored = Vec::new();
        for (name, names) in &saved.bindings {
            match A::ALL.iter().find(|action| action.name() == name) {
                Some(&action) => self.load_action(action, names, &mut ignored),
                None => ignored.push(name.clone()),
            }
        }
        Ok(ignored)
    }

    fn load_action(&mut self, action: A, names: &[String], ignored: &mut Vec<String>) {
        let fixed: Vec<_> =
            self.bindings(action).filter(|&binding| self.reserved_in(binding).is_some()).collect();
        let is_allowed = |it: &Binding| self.reserved_in(*it).is_none() || fixed.contains(it);
        let mut bindings = Vec::new();
        for name in names {
            match Binding::from_name(name).filter(is_allowed) {
                Some(binding) if bindings.len() < MOST_BINDINGS_AN_ACTION => bindings.push(binding),
                _ => ignored.push(name.clone()),
            }
        }
        if names.is_empty() || !bindings.is_empty() {
            self.entries.retain(|entry| entry.0 != action);
            bindings.into_iter().chain(fixed).for_each(|binding| self.bind(action, binding));
        }
    }
}
