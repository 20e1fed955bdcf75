//! One language's translations.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use warpweft_assets::LoadError;

use crate::message::{Form, Key};
use crate::plural::{Cldr, Formula};
use crate::template::{self, COUNT, Placeholder};
use crate::{Message, MissKind, po};

const MOST_BYTES: u64 = 32 << 20;

/// One language's translations. Clones share them.
#[derive(Clone, Debug)]
pub struct Catalog(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    formula: Option<Formula>,
    entries: HashMap<Key, Translations>,
}

#[derive(Debug)]
struct Translations {
    is_plural: bool,
    forms: Vec<Result<Box<str>, MissKind>>,
}

impl Catalog {
    /// Reads a gettext `.po` file of up to 32 MiB, in the charset that it declares.
    ///
    /// # Errors
    /// [`LoadError::Syntax`] with the line, or [`LoadError::TooLarge`].
    pub fn from_po(bytes: &[u8]) -> Result<Self, LoadError> {
        LoadError::check(bytes.len() as u64, MOST_BYTES, "bytes")?;
        let (text, mut contents) = (po::decode(bytes)?, Contents::default());
        for entry in po::entries(&text)? {
            let refuse = |reason: &str| LoadError::at(&text, entry.offset, reason);
            if let Some(field) = entry.header_field("Plural-Forms") {
                contents.formula = Formula::from_header(field).map_err(|reason| {
                    refuse(&format!("`Plural-Forms` {reason}; set the file's language again"))
                })?;
            }
            if contents.entries.insert(entry.key.clone(), Translations::of(&entry)).is_some() {
                return Err(refuse("this message is in the file twice; merge them with `msguniq`"));
            }
        }
        Ok(Self(contents.into()))
    }

    /// `plurals` chooses the form if the file does not say how to.
    pub(crate) fn translation(&self, message: &Message, plurals: &Cldr) -> Result<&str, MissKind> {
        let form =
            self.0.entries.get(&message.key).and_then(|Translations { is_plural, forms }| {
                forms.get(match (&message.form, &self.0.formula) {
                    (form, _) if matches!(form, Form::Plural(..)) != *is_plural => return None,
                    (&Form::Plural(_, count), Some(formula)) => formula.form(count)?,
                    (&Form::Plural(_, count), None) => plurals.form(count, forms.len()),
                    _ => 0,
                })
            });
        form.ok_or(MissKind::Untranslated)?.as_deref().map_err(|&kind| kind)
    }
}

impl Translations {
    /// A translation keeps each placeholder that every form of its source has, and adds none. It is
    /// free to spell a count out, or to show one that the source does not.
    fn of(entry: &po::Entry) -> Self {
        let is_plural = entry.plural.is_some();
        let singular = placeholders(&entry.key.source);
        let plural = entry.plural.as_deref().map_or_else(|| singular.clone(), placeholders);
        let (mut least, mut most) = (&singular & &plural, &singular | &plural);
        if is_plural {
            least.remove(&COUNT);
            most.insert(COUNT);
        }
        let check = |text: &String| {
            if text.is_empty() || entry.is_fuzzy {
                return Err(MissKind::Untranslated);
            }
            let found = placeholders(text);
            let fits = least.is_subset(&found) && found.is_subset(&most);
            fits.then(|| text.as_str().into()).ok_or(MissKind::WrongPlaceholder)
        };
        Self { is_plural, forms: entry.forms.iter().map(check).collect() }
    }
}

fn placeholders(text: &str) -> BTreeSet<Placeholder<'_>> {
    template::pieces(text).filter_map(|(_, placeholder)| placeholder).collect()
}
