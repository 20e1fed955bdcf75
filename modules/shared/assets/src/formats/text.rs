//! Text and JSON.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::LoadError;

/// Bytes as text: UTF-8, or what a byte-order mark says. Line endings stay as they are.
///
/// # Errors
/// [`LoadError::Syntax`], at the first character that cannot be decoded.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, LoadError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let message = format!("this is not {} text; save the file as UTF-8", encoding.name());
            Err(LoadError::at(&text, offset, message))
        }
    }
}

/// Bytes as JSON, by way of [`decode_text`]. Values can nest 127 deep.
///
/// # Errors
/// [`LoadError::Syntax`], where the text is not JSON or does not fit `T`.
pub fn decode_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LoadError> {
    let text = decode_text(bytes)?;
    serde_json::from_str(&text).map_err(|error| {
        // serde_json counts columns in bytes, where editors count characters.
        let earlier = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = earlier.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        let message = error.to_string();
        let message = message.strip_suffix(&place).unwrap_or(&message);
        let hint = match text.as_bytes().get(offset).filter(|_| error.is_syntax()) {
            Some(b'/' | b'#') => "; JSON has no comments",
            Some(b'N' | b'I') => "; JSON has no NaN or Infinity, and its text goes in quotes",
            _ => "",
        };
        LoadError::at(&text, offset, format_args!("{message}{hint}"))
    })
}
