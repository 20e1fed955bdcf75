//! Unicode's plural rules.

use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};

use super::size_of;

#[derive(Debug)]
pub(crate) struct Cldr {
    rules: PluralRules,
    /// The categories that gettext has forms for. It has none for fractions or for millions.
    everyday: Vec<PluralCategory>,
}

impl Cldr {
    /// Takes Unicode's spelling of a language, `pt-BR`, or gettext's, `pt_BR` or `sr@latin`.
    pub(crate) fn of(code: &str) -> Option<Self> {
        let code = code.split('@').next()?.replace('_', "-");
        let language = LanguageIdentifier::try_from_str(&code).ok()?;
        let rules = PluralRules::try_new_cardinal((&language).into()).ok()?;
        let is_reached = |&it: &_| (0..=200_u32).any(|count| rules.category_for(count) == it);
        let everyday = rules.categories().filter(is_reached).collect();
        Some(Self { rules, everyday })
    }

    pub(crate) fn is_singular(&self, count: i128) -> bool {
        self.rules.category_for(size_of(count)) == PluralCategory::One
    }

    /// An index into `forms` translations, which are one for each category or for each everyday one.
    pub(crate) fn form(&self, count: i128, forms: usize) -> usize {
        let category = self.rules.category_for(size_of(count));
        let index = match forms == self.rules.categories().count() {
            true => self.rules.categories().position(|other| other == category),
            false => self.everyday.iter().position(|&other| other == category),
        };
        index.unwrap_or(self.everyday.len() - 1)
    }
}
