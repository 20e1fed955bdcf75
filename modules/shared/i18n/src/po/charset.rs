//! From a catalogue's bytes to its text.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, Encoding, SHIFT_JIS, UTF_8, WINDOWS_874};
use warpweft_assets::LoadError;

use super::LINE_ENDS;

/// How a compiled catalogue starts.
const MO_MAGIC: [u8; 4] = 0x9504_12de_u32.to_le_bytes();

/// Decodes by the byte-order mark, or else by the header's charset, or else as UTF-8.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, LoadError> {
    if bytes.starts_with(&MO_MAGIC) {
        return Err(LoadError::invalid("this is a compiled `.mo` file; use its `.po` file"));
    }
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None => declared(&String::from_utf8_lossy(bytes))?,
    };
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let name = encoding.name();
            let message = format!("this is not {name} text; name its charset in `Content-Type`");
            Err(LoadError::at(&text, offset, message))
        }
    }
}

/// The header is ASCII in any charset that gettext takes.
fn declared(text: &str) -> Result<&'static Encoding, LoadError> {
    // A field may be wrapped anywhere.
    let lines = text.split(LINE_ENDS).map(str::trim).filter(|line| !line.starts_with('#'));
    let text = String::from_iter(lines.map(|line| line.trim_matches('"'))).to_ascii_uppercase();
    let label = text.split_once("CONTENT-TYPE:").and_then(|(_, field)| {
        let value = field.split(['\\', '"']).next()?.split_once("CHARSET=")?.1;
        Some(value.split(';').next()?.trim())
    });
    match label {
        // `CHARSET` is a template's, and ASCII is that of a file that had no accents when it was made.
        None | Some("" | "CHARSET" | "ASCII" | "US-ASCII" | "ANSI_X3.4-1968") => Ok(UTF_8),
        // gettext and the web call these by different names.
        Some("CP874") => Ok(WINDOWS_874),
        Some("CP932") => Ok(SHIFT_JIS),
        Some("CP949") => Ok(EUC_KR),
        Some("CP950") => Ok(BIG5),
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .map(Encoding::output_encoding)
            .ok_or_else(|| {
                let reason =
                    format!("its charset, {label:.40}, is unknown; save the file as UTF-8");
                LoadError::invalid(reason)
            }),
    }
}
