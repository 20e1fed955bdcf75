//! XML and JSON behind one face, so that one reader serves both of Tiled's forms.
//!
//! No tree is built. A [`Node`] is a stretch of the text, which is split into a [`Record`] when it is
//! needed. So memory does not grow with what a reader passes over, and each value knows its place.

mod json;
mod scalar;
mod xml;

use std::borrow::Cow;
use std::fmt::Display;

use glam::{UVec2, Vec2};
use warpweft_assets::{AssetFile, LoadError, decode_text};

use super::budget::MOST_ITEMS;
pub(super) use scalar::Scalar;

/// A file's text.
pub(super) struct Source<'a> {
    /// What the loader's own file calls it, which for that file is nothing.
    name: String,
    /// The path for errors, unless it is the loader's own file.
    path: Option<String>,
    text: Cow<'a, str>,
}

impl<'a> Source<'a> {
    pub(super) fn new(
        name: String,
        path: Option<String>,
        bytes: &'a [u8],
    ) -> Result<Self, LoadError> {
        let empty = Self { name, path, text: "".into() };
        Ok(Self { text: decode_text(bytes).map_err(|cause| empty.blame(cause))?, ..empty })
    }

    pub(super) fn root(&self) -> Result<Record<'_>, LoadError> {
        let raw = self.text.trim_start();
        let syntax = match raw.as_bytes().first() {
            Some(b'<') => Syntax::Element,
            Some(b'{') => Syntax::Json,
            Some(_) => return Err(self.error(raw, "this is neither XML nor a JSON object")),
            None => return Err(self.error(raw, "the file is empty")),
        };
        Node { source: self, raw, syntax }.record()
    }

    /// An error at the start of `part`, which is a slice of the text.
    fn error(&self, part: &str, message: impl Display) -> LoadError {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.blame(LoadError::at(&self.text, offset, message))
    }

    fn blame(&self, cause: LoadError) -> LoadError {
        match self.path.clone() {
            Some(path) => LoadError::Needs { path, cause: cause.into() },
            None => cause,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Json,
    Attribute,
    Element,
}

/// A JSON value, an XML element, or the value of an attribute.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    source: &'a Source<'a>,
    raw: &'a str,
    syntax: Syntax,
}

impl<'a> Node<'a> {
    pub(super) fn error(&self, message: impl Display) -> LoadError {
        self.source.error(self.raw, message)
    }

    /// An error some bytes into its [text](Self::text).
    pub(super) fn error_at(&self, offset: usize, message: impl Display) -> LoadError {
        let start = if self.syntax == Syntax::Element { xml::inner(self.raw) } else { self.raw };
        self.source.error(&start[start.floor_char_boundary(offset)..], message)
    }

    pub(super) fn is_null(&self) -> bool {
        self.syntax == Syntax::Json && self.raw == "null"
    }

    pub(super) fn is_array(&self) -> bool {
        self.syntax == Syntax::Json && self.raw.starts_with('[')
    }

    pub(super) fn is_object(&self) -> bool {
        self.syntax == Syntax::Json && self.raw.starts_with('{')
    }

    pub(super) fn is_string(&self) -> bool {
        self.syntax == Syntax::Json && self.raw.starts_with('"')
    }

    pub(super) fn is_element(&self) -> bool {
        self.syntax == Syntax::Element
    }

    /// What it says, with no quotes and no escapes. Other JSON is given as it is written.
    pub(super) fn text(&self) -> Result<Cow<'a, str>, LoadError> {
        match self.syntax {
            Syntax::Json if self.is_string() => json::string(self),
            Syntax::Json => Ok(self.raw.into()),
            Syntax::Attribute => xml::attribute(self),
            Syntax::Element => xml::text(self),
        }
    }

    pub(super) fn parse<T: Scalar>(&self) -> Result<T, LoadError> {
        self.parse_as("this")
    }

    fn parse_as<T: Scalar>(&self, subject: impl Display) -> Result<T, LoadError> {
        let text = self.text()?;
        T::from_text(&text).filter(|_| !self.is_array() && !self.is_object()).ok_or_else(|| {
            let shown = &text[..text.floor_char_boundary(40)];
            self.error(format_args!("{subject} must be {}, and is `{shown}`", T::EXPECTED))
        })
    }

    pub(super) fn record(&self) -> Result<Record<'a>, LoadError> {
        let (tag, fields, children) = Default::default();
        let mut record = Record { node: *self, tag, fields, children };
        match self.syntax {
            Syntax::Element => xml::split(&mut record)?,
            _ if self.is_object() => json::split(&mut record)?,
            _ => return Err(self.error("there must be an object here")),
        }
        Ok(record)
    }

    /// The items of a JSON array.
    pub(super) fn items(&self) -> Result<Vec<Self>, LoadError> {
        if self.is_array() {
            json::items(self)
        } else {
            Err(self.error("there must be a list here"))
        }
    }

    /// The first items of a JSON array.
    pub(super) fn array<T: Scalar + Default + Copy, const N: usize>(
        &self,
    ) -> Result<[T; N], LoadError> {
        let (items, mut values) = (self.items()?, [T::default(); N]);
        if items.len() < N {
            return Err(self.error(format_args!("this list must have {N} items")));
        }
        for (value, item) in values.iter_mut().zip(items) {
            *value = item.parse()?;
        }
        Ok(values)
    }

    fn part(&self, raw: &'a str, syntax: Syntax) -> Self {
        Self { source: self.source, raw, syntax }
    }
}

/// A JSON object, or an XML element with its attributes and its children.
pub(super) struct Record<'a> {
    pub(super) node: Node<'a>,
    tag: &'a str,
    pub(super) fields: Vec<(Cow<'a, str>, Node<'a>)>,
    pub(super) children: Vec<(&'a str, Node<'a>)>,
}

impl<'a> Record<'a> {
    pub(super) fn error(&self, message: impl Display) -> LoadError {
        self.node.error(message)
    }

    pub(super) fn is_json(&self) -> bool {
        self.node.syntax == Syntax::Json
    }

    /// An element's name.
    pub(super) fn tag(&self) -> &'a str {
        self.tag
    }

    /// What the loader's own file calls this document.
    pub(super) fn file(&self) -> &'a str {
        &self.node.source.name
    }

    /// What the loader's own file would call the file that this document calls `named`.
    pub(super) fn resolve(&self, named: &str) -> String {
        AssetFile::named_in(self.file(), named)
    }

    /// A member that is not null, an attribute, or else the first child of this name.
    pub(super) fn get(&self, name: &str) -> Option<Node<'a>> {
        let field = self.fields.iter().find(|(key, _)| key == name).map(|&(_, node)| node);
        field.or_else(|| self.children_named(name).next()).filter(|node| !node.is_null())
    }

    pub(super) fn node(&self, name: &str) -> Result<Node<'a>, LoadError> {
        self.get(name).ok_or_else(|| self.missing(name))
    }

    pub(super) fn child(&self, name: &str) -> Result<Option<Self>, LoadError> {
        self.get(name).map(|node| node.record()).transpose()
    }

    /// A value. One that is left empty counts as absent, unless it is text.
    pub(super) fn opt<T: Scalar>(&self, name: &str) -> Result<Option<T>, LoadError> {
        let is_blank = |node: &Node| matches!(node.raw, "" | "\"\"") && T::from_text("").is_none();
        let node = self.get(name).filter(|node| !is_blank(node));
        node.map(|node| node.parse_as(format_args!("`{name}`"))).transpose()
    }

    pub(super) fn need<T: Scalar>(&self, name: &str) -> Result<T, LoadError> {
        self.opt(name)?.ok_or_else(|| self.missing(name))
    }

    pub(super) fn or<T: Scalar>(&self, name: &str, default: T) -> Result<T, LoadError> {
        Ok(self.opt(name)?.unwrap_or(default))
    }

    /// Text, which is empty if it is absent.
    pub(super) fn text(&self, name: &str) -> Result<String, LoadError> {
        self.or(name, String::new())
    }

    pub(super) fn vec2(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2, LoadError> {
        Ok(Vec2::new(self.or(x, default.x)?, self.or(y, default.y)?))
    }

    pub(super) fn uvec2(&self, [x, y]: [&str; 2], default: UVec2) -> Result<UVec2, LoadError> {
        Ok(UVec2::new(self.or(x, default.x)?, self.or(y, default.y)?))
    }

    /// What a word stands for. Without the word, that is the first of `choices`.
    pub(super) fn choice<T: Copy>(
        &self,
        name: &str,
        choices: &[(&str, T)],
    ) -> Result<T, LoadError> {
        let word = self.text(name)?;
        let found =
            choices.iter().find(|(it, _)| word.is_empty() || it.eq_ignore_ascii_case(&word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let known = Vec::from_iter(choices.iter().map(|(word, _)| *word)).join(", ");
            let message = format_args!("`{name}` is `{word}`, and must be one of: {known}");
            self.get(name).unwrap_or(self.node).error(message)
        })
    }

    /// The items of the JSON array `key`, which is empty if it is absent.
    pub(super) fn items(&self, key: &str) -> Result<Vec<Node<'a>>, LoadError> {
        self.get(key).map_or(Ok(Vec::new()), |array| array.items())
    }

    /// The JSON array `key`. In XML, the elements called `tag`, which may be inside one called `key`.
    pub(super) fn list(&self, key: &str, tag: &str) -> Result<Vec<Node<'a>>, LoadError> {
        if self.is_json() {
            return self.items(key);
        }
        let wrapper = self.children_named(key).next().map(|node| node.record()).transpose()?;
        Ok(wrapper.as_ref().unwrap_or(self).children_named(tag).collect())
    }

    fn children_named(&self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.children.iter().filter(move |(tag, _)| *tag == name).map(|&(_, node)| node)
    }

    fn missing(&self, name: &str) -> LoadError {
        self.error(format_args!("`{name}` is missing here"))
    }
}

fn check_items(count: usize) -> Result<(), LoadError> {
    LoadError::check(count as u64, MOST_ITEMS, "or more items in one list")
}
