//! Keywords, strings and comments.

use std::fmt::Display;

use warpweft_assets::LoadError;

use super::LINE_ENDS;

/// A place in a text, which is never at a space or a comment.
pub(super) struct Reader<'a> {
    text: &'a str,
    rest: &'a str,
    is_fuzzy: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut reader = Self { text, rest: text, is_fuzzy: false };
        reader.go_to(text);
        reader
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Whether the comments just before here flag what follows as fuzzy.
    pub(super) fn is_fuzzy(&self) -> bool {
        self.is_fuzzy
    }

    fn go_to(&mut self, rest: &'a str) {
        (self.rest, self.is_fuzzy) = (rest.trim_start(), false);
        while self.rest.starts_with('#') {
            let (comment, rest) = self.rest.split_once(LINE_ENDS).unwrap_or((self.rest, ""));
            // `#!` is gettext's older way to start flags, and `#=` its newer.
            if let Some(flags) = comment[1..].strip_prefix([',', '!', '=']) {
                self.is_fuzzy |= flags.split([',', ' ', '\t']).any(|flag| flag == "fuzzy");
            }
            // Flags before an obsolete entry are its own.
            self.is_fuzzy &= !comment.starts_with("#~");
            self.rest = rest.trim_start();
        }
    }

    fn error(&self, message: impl Display) -> LoadError {
        LoadError::at(self.text, self.offset(), message)
    }

    pub(super) fn required(&mut self, keyword: &str) -> Result<String, LoadError> {
        self.field(keyword)?.ok_or_else(|| match self.rest.split_whitespace().next() {
            Some(word) => {
                let word = String::from_iter(word.chars().take(20));
                self.error(format_args!("`{keyword}` should be here, in place of {word:?}"))
            }
            None => {
                self.error(format_args!("the file ends before `{keyword}`; it may be cut short"))
            }
        })
    }

    /// If the keyword is next, its strings, joined.
    pub(super) fn field(&mut self, keyword: &str) -> Result<Option<String>, LoadError> {
        let Some(rest) = after(keyword, self.rest) else { return Ok(None) };
        let (start, mut bytes) = (self.offset(), Vec::new());
        self.go_to(rest);
        if !self.rest.starts_with('"') {
            return Err(self.error(format_args!("`{keyword}` needs a text in straight quotes")));
        }
        while let Some(inside) = self.rest.strip_prefix('"') {
            let rest = unquote(inside, &mut bytes).map_err(|reason| self.error(reason))?;
            self.go_to(rest);
        }
        let text = String::from_utf8(bytes).map_err(|_| {
            LoadError::at(self.text, start, "these escapes are not UTF-8; type the letters instead")
        });
        text.map(Some)
    }
}

/// What follows a keyword that starts the text. There may be spaces around an index's brackets.
fn after<'a>(keyword: &str, text: &'a str) -> Option<&'a str> {
    let (word, index) = keyword.split_at(keyword.find('[').unwrap_or(keyword.len()));
    let take = |rest: &'a str, sign: char| rest.trim_start().strip_prefix(sign);
    let rest = index.chars().try_fold(text.strip_prefix(word)?, take)?;
    (!rest.trim_start().starts_with(['_', '['])).then_some(rest)
}

/// Appends a string up to its closing quote, and returns what follows.
fn unquote<'a>(mut rest: &'a str, bytes: &mut Vec<u8>) -> Result<&'a str, &'static str> {
    loop {
        let end = rest.find(['"', '\\', '\n', '\r']).unwrap_or(rest.len());
        bytes.extend(&rest.as_bytes()[..end]);
        rest = match rest[end..].split_at_checked(1) {
            Some(("\"", rest)) => return Ok(rest),
            // A backslash at the end of a line joins the next to it.
            Some(("\\", rest)) if rest.starts_with(LINE_ENDS) => {
                rest.strip_prefix("\r\n").unwrap_or(&rest[1..])
            }
            Some(("\\", rest)) => {
                let (byte, rest) =
                    unescape(rest).ok_or(r"this text has an unknown escape; write `\` as `\\`")?;
                bytes.push(byte);
                rest
            }
            _ => return Err("this text has no closing quote on its line"),
        };
    }
}

/// The byte that a C escape stands for, and what follows it.
fn unescape(text: &str) -> Option<(u8, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let (digits, radix, most) = match letter {
        "x" => (rest, 16, usize::MAX),
        "0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" => (text, 8, 3),
        _ => return Some((b"\x07\x08\x0c\n\r\t\x0b\\\"'?"[r#"abfnrtv\"'?"#.find(letter)?], rest)),
    };
    let length = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    Some((u8::from_str_radix(&digits[..length], radix).ok()?, &digits[length..]))
}
