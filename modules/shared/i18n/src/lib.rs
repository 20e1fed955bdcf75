//! Translations from gettext catalogues, with CLDR plurals.

#![forbid(unsafe_code)]
