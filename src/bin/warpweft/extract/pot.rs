//! Writing a gettext template.

use std::collections::HashMap;
use std::fmt::{self, Write};

use crate::Outcome;

/// It has no date, so that a template changes only when its sources do.
const HEADER: &str = r#"#, fuzzy
msgid ""
msgstr ""
"Project-Id-Version: PACKAGE VERSION\n"
"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\n"
"Last-Translator: FULL NAME <EMAIL@ADDRESS>\n"
"Language-Team: LANGUAGE <LL@li.org>\n"
"Language: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n""#;

pub(super) struct Message {
    pub(super) context: Option<String>,
    pub(super) source: String,
    pub(super) plural: Option<String>,
}

impl Message {
    pub(super) fn new(source: &str) -> Self {
        Self { context: None, source: source.into(), plural: None }
    }
}

/// Each message once, in the order in which they came, with the places that use it.
#[derive(Default)]
pub(super) struct Template {
    entries: Vec<(Message, Vec<String>)>,
    indices: HashMap<(Option<String>, String), usize>,
}

impl Template {
    pub(super) fn add(&mut self, message: Message, place: String) -> Outcome {
        // In gettext the empty text is the header's.
        if message.source.is_empty() {
            return Ok(());
        }
        let key = (message.context.clone(), message.source.clone());
        let index = *self.indices.entry(key).or_insert(self.entries.len());
        let Some((known, places)) = self.entries.get_mut(index) else {
            self.entries.push((message, vec![place]));
            return Ok(());
        };
        if known.plural != message.plural {
            let (source, earlier) = (message.source, &places[0]);
            let fault = format!("the plural of {source:?} differs between {earlier} and {place}");
            return Err(format!("{fault}; make them agree, or give one a context").into());
        }
        if places.last() != Some(&place) {
            places.push(place);
        }
        Ok(())
    }
}

/// With no line ending after the last line.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HEADER)?;
        for (Message { context, source, plural }, places) in &self.entries {
            writeln!(f)?;
            places.iter().try_for_each(|place| write!(f, "\n#: {place}"))?;
            // Python's placeholders are ours, so Poedit and `msgfmt --check` compare them.
            if plural.as_ref().unwrap_or(source).contains('{') {
                f.write_str("\n#, python-brace-format")?;
            }
            context.iter().try_for_each(|context| field(f, "msgctxt", context))?;
            field(f, "msgid", source)?;
            match plural {
                Some(plural) => {
                    field(f, "msgid_plural", plural)?;
                    field(f, "msgstr[0]", "")?;
                    field(f, "msgstr[1]", "")?;
                }
                None => field(f, "msgstr", "")?,
            }
        }
        Ok(())
    }
}

fn field(f: &mut fmt::Formatter<'_>, keyword: &str, text: &str) -> fmt::Result {
    write!(f, "\n{keyword} \"")?;
    for (index, letter) in text.char_indices() {
        match letter {
            '\n' if index + 1 < text.len() => f.write_str("\\n\"\n\"")?,
            '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", letter.escape_default())?,
            _ if letter.is_ascii_control() => write!(f, "\\{:03o}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    f.write_char('"')
}
