//! What a widget says.

use std::fmt::{Display, Write};

use warpweft_i18n::{Languages, Message};

use super::markup;

/// What a widget says: plain text, [markup], or a [`Message`] to translate.
///
/// A `&str` or a `String` converts to plain text, which is never read as markup. A message's
/// translation may hold markup, and its arguments never do.
#[derive(Debug, Default, PartialEq)]
pub struct Words {
    /// Empty for a message. It keeps its memory.
    text: String,
    form: Form,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Form {
    #[default]
    Plain,
    Markup,
    Message(Message),
}

impl Words {
    /// Text whose [tags](markup) are obeyed.
    pub fn markup(markup: impl Into<String>) -> Self {
        Self { text: markup.into(), form: Form::Markup }
    }

    /// Becomes plain text, in the memory that it has. It takes `format_args!(..)`.
    pub fn set(&mut self, text: impl Display) {
        self.text.clear();
        self.form = Form::Plain;
        // If a `Display` gives up, what it wrote is shown.
        _ = write!(self.text, "{text}");
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && !matches!(self.form, Form::Message(_))
    }

    /// Appends the words as markup, in the present language.
    pub(crate) fn write(&self, languages: &Languages, out: &mut String) {
        match &self.form {
            Form::Plain => markup::escape_into(&self.text, out),
            Form::Markup => out.push_str(&self.text),
            Form::Message(message) => languages.write(message, out, markup::escape_argument),
        }
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        Self { text: self.text.clone(), form: self.form.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.text.clone_from(&source.text);
        self.form.clone_from(&source.form);
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text, form: Form::Plain }
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Message> for Words {
    fn from(message: Message) -> Self {
        Self { text: String::new(), form: Form::Message(message) }
    }
}
