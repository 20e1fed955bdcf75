//! The service that writes messages.

use std::fmt::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use warpweft_runtime::Name;

use crate::message::{Form, Value};
use crate::miss::Misses;
use crate::plural::Cldr;
use crate::{Catalog, LanguageError, Message, Miss, MissKind, template};

/// An engine's languages, and which is current. Systems take it as `Outside<Languages>`, or as
/// `OutsideMut<Languages>` to switch. The default has English source texts and no other language.
#[derive(Debug)]
pub struct Languages {
    /// That of the source texts is first.
    all: Vec<Language>,
    current: usize,
    revision: u64,
    misses: Mutex<Misses>,
}

#[derive(Debug)]
struct Language {
    code: Name,
    plurals: Cldr,
    catalog: Option<Catalog>,
}

impl Language {
    fn new(code: Name) -> Result<Self, LanguageError> {
        match Cldr::of(&code) {
            Some(plurals) => Ok(Self { code, plurals, catalog: None }),
            None => Err(LanguageError::InvalidCode(code)),
        }
    }
}

/// Takes each piece of a message.
type Sink<'a> = &'a mut dyn FnMut(&str, Origin);

#[derive(Clone, Copy)]
enum Origin {
    Template,
    Argument,
}

impl Default for Languages {
    fn default() -> Self {
        Self::new("en").expect("this is the code of a language")
    }
}

impl Languages {
    /// Starts with the language in which the source texts are written.
    ///
    /// # Errors
    /// [`LanguageError::InvalidCode`].
    pub fn new(source: impl Into<Name>) -> Result<Self, LanguageError> {
        let all = vec![Language::new(source.into())?];
        Ok(Self { all, current: 0, revision: 0, misses: Mutex::default() })
    }

    /// Adds a language, or replaces its catalogue.
    ///
    /// # Errors
    /// [`LanguageError::InvalidCode`].
    pub fn add(&mut self, code: impl Into<Name>, catalog: Catalog) -> Result<(), LanguageError> {
        let index = self.declare(code.into())?;
        self.all[index].catalog = Some(catalog);
        self.revision += u64::from(index == self.current);
        Ok(())
    }

    /// Adds a language whose catalogue is yet to come, unless it is there.
    pub(crate) fn declare(&mut self, code: Name) -> Result<usize, LanguageError> {
        self.index_of(&code).or_else(|_| {
            self.all.push(Language::new(code)?);
            Ok(self.all.len() - 1)
        })
    }

    pub(crate) fn set_source(&mut self, code: Name) -> Result<(), LanguageError> {
        if self.all[0].code != code {
            self.all[0] = Language::new(code)?;
            self.revision += 1;
        }
        Ok(())
    }

    fn index_of(&self, code: &str) -> Result<usize, LanguageError> {
        let index = self.codes().position(|other| other == code);
        index.ok_or_else(|| LanguageError::Unknown(Name::new(code)))
    }

    /// The code of each language: that of the source, and then the others as they were added.
    pub fn codes(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.all.iter().map(|language| language.code.as_str())
    }

    /// The code of the current language.
    pub fn current(&self) -> &str {
        &self.all[self.current].code
    }

    /// Makes a language current.
    ///
    /// # Errors
    /// [`LanguageError::Unknown`].
    pub fn switch_to(&mut self, code: &str) -> Result<(), LanguageError> {
        let index = self.index_of(code)?;
        self.revision += u64::from(index != self.current);
        self.current = index;
        Ok(())
    }

    /// A count that rises when the current language or its catalogue changes. While it stands still,
    /// equal messages give equal text.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A message as plain text.
    pub fn text(&self, message: &Message) -> String {
        let mut text = String::new();
        self.write(message, &mut text, |piece, text| text.push_str(piece));
        text
    }

    /// Appends a message to `out`, and allocates only if that must grow or a miss is new.
    ///
    /// All text from an argument goes through `escape`, which appends it in a form that the caller's
    /// markup shows as it is. One argument may come in several pieces.
    pub fn write(&self, message: &Message, out: &mut String, escape: impl Fn(&str, &mut String)) {
        self.emit(message, Origin::Template, &mut |piece, origin| match origin {
            Origin::Template => out.push_str(piece),
            Origin::Argument => escape(piece, out),
        });
    }

    fn emit(&self, message: &Message, origin: Origin, sink: Sink<'_>) {
        if message.form == Form::Verbatim || message.source().is_empty() {
            return sink(message.source(), Origin::Argument);
        }
        for (piece, placeholder) in template::pieces(self.template(message)) {
            match placeholder.map(|placeholder| message.argument(placeholder)) {
                None => sink(piece, origin),
                Some(Some(Value::Whole(whole))) => _ = write!(Digits(sink), "{whole}"),
                Some(Some(Value::Message(inner))) => self.emit(&inner, Origin::Argument, sink),
                Some(None) => {
                    self.miss(message, MissKind::NoArgument);
                    sink(piece, origin);
                }
            }
        }
    }

    fn template<'a>(&'a self, message: &'a Message) -> &'a str {
        let Language { catalog, plurals, .. } = &self.all[self.current];
        match catalog.as_ref().map(|catalog| catalog.translation(message, plurals)) {
            Some(Ok(translation)) => return translation,
            // A catalogue of the source's language holds only corrections.
            Some(Err(MissKind::Untranslated)) if self.current == 0 => {}
            Some(Err(kind)) => self.miss(message, kind),
            None => {}
        }
        match &message.form {
            Form::Plural(plural, count) if !self.all[0].plurals.is_singular(*count) => plural,
            _ => message.source(),
        }
    }

    fn miss(&self, message: &Message, kind: MissKind) {
        let language = self.all[self.current].code.clone();
        self.lock_misses().add(Miss { language, key: message.key.clone(), kind });
    }

    /// Each miss so far, oldest first, up to 4,096.
    pub fn misses(&self) -> Vec<Miss> {
        self.lock_misses().all.clone()
    }

    pub(crate) fn lock_misses(&self) -> MutexGuard<'_, Misses> {
        self.misses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Digits<'a>(Sink<'a>);

impl Write for Digits<'_> {
    fn write_str(&mut self, digits: &str) -> fmt::Result {
        (self.0)(digits, Origin::Argument);
        Ok(())
    }
}
