//! gettext's `.po` files.

use std::cell::Cell;

use warpweft_i18n::{Catalog, Languages, Message, tr};

/// It would be a placeholder, if an argument were ever read for those.
const ARGUMENT: &str = "{0}{item}";

/// Reads `input` as a catalogue, and writes the sample files' messages and its own with it.
pub fn catalogues(input: &[u8]) -> bool {
    let Ok(catalog) = Catalog::from_po(input) else { return false };
    let mut languages = Languages::default();
    languages.add("pl", catalog).unwrap();
    languages.switch_to("pl").unwrap();

    for count in [0, 1, 2, 5, 11, 22, 100, -1, i64::MAX] {
        let coins = tr!("{count} coin" | "{count} coins", count = count);
        assert!(!languages.text(&coins).is_empty());
    }
    for message in [tr!("You find {item}", item = ARGUMENT), tr!("{} beats {}", ARGUMENT, ARGUMENT)]
    {
        let is_shown = Cell::new(false);
        languages.write(&message, &mut String::new(), |piece, _| {
            assert_eq!(piece, ARGUMENT);
            is_shown.set(true);
        });
        assert!(is_shown.get());
    }
    for quoted in String::from_utf8_lossy(input).split('"').take(256) {
        let message = Message::new(quoted.to_owned()).with(quoted);
        languages.text(&message);
        languages.text(&message.with_plural("{count}", quoted.len()));
    }
    true
}
