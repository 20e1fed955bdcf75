//! The syntax of gettext's `.po` files.

mod charset;
mod reader;

use warpweft_assets::LoadError;

pub(crate) use charset::decode;
use reader::Reader;

use crate::message::Key;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(crate) struct Entry {
    /// Where it starts in the text.
    pub(crate) offset: usize,
    pub(crate) key: Key,
    pub(crate) plural: Option<String>,
    pub(crate) forms: Vec<String>,
    pub(crate) is_fuzzy: bool,
}

impl Entry {
    /// The value of a field, if this is the header and has it.
    pub(crate) fn header_field(&self, name: &str) -> Option<&str> {
        let header = self.forms.first().filter(|_| self.key == Key::default())?;
        let mut fields = header.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(other, _)| other.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

/// Every entry that is not obsolete. There is at least one.
pub(crate) fn entries(text: &str) -> Result<Vec<Entry>, LoadError> {
    let mut reader = Reader::new(text);
    let mut entries = Vec::new();
    while !reader.is_at_end() {
        entries.push(entry(&mut reader)?);
    }
    match entries.is_empty() {
        true => Err(LoadError::invalid("it is empty, with neither a header nor a message")),
        false => Ok(entries),
    }
}

fn entry(reader: &mut Reader<'_>) -> Result<Entry, LoadError> {
    let (offset, is_fuzzy) = (reader.offset(), reader.is_fuzzy());
    let context = reader.field("msgctxt")?.map(Into::into);
    let key = Key { context, source: reader.required("msgid")?.into() };
    let plural = reader.field("msgid_plural")?;
    let mut forms = vec![reader.required(if plural.is_some() { "msgstr[0]" } else { "msgstr" })?];
    while plural.is_some()
        && let Some(form) = reader.field(&format!("msgstr[{}]", forms.len()))?
    {
        forms.push(form);
    }
    Ok(Entry { offset, key, plural, forms, is_fuzzy })
}
