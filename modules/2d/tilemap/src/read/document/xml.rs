//! Splitting XML, one level at a time.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use warpweft_assets::LoadError;

use super::{Node, Record, Syntax, check_items};

struct Tokens<'a> {
    node: Node<'a>,
    reader: Reader<&'a [u8]>,
}

impl<'a> Tokens<'a> {
    fn new(node: Node<'a>) -> Self {
        Self { node, reader: Reader::from_str(node.raw) }
    }

    fn next(&mut self) -> Result<Event<'a>, LoadError> {
        match self.reader.read_event() {
            Ok(Event::Eof) => Err(self.error_at(self.position(), "the file is cut short")),
            event => event.map_err(|error| self.fault(&error)),
        }
    }

    /// Passes over the rest of the element that `start` has opened.
    fn skip(&mut self, start: &BytesStart) -> Result<(), LoadError> {
        self.reader.read_to_end(start.name()).map(drop).map_err(|error| self.fault(&error))
    }

    /// Where the tag that has just been read starts, and what is between its brackets.
    fn tag(&self, start: &BytesStart, is_empty: bool) -> (usize, &'a str) {
        let end = self.position().saturating_sub(1 + usize::from(is_empty));
        let from = end.saturating_sub(start.len());
        (from.saturating_sub(1), self.node.raw.get(from..end).unwrap_or_default())
    }

    fn position(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    fn fault(&self, error: &quick_xml::Error) -> LoadError {
        let offset = Some(self.reader.error_position() as usize).filter(|&offset| offset > 0);
        self.error_at(offset.unwrap_or(self.position()), error)
    }

    fn error_at(&self, offset: usize, message: impl std::fmt::Display) -> LoadError {
        let raw = self.node.raw;
        self.node.source.error(&raw[raw.floor_char_boundary(offset)..], message)
    }
}

pub(super) fn split(record: &mut Record) -> Result<(), LoadError> {
    let mut tokens = Tokens::new(record.node);
    let ((start, tag), is_empty) = loop {
        match tokens.next()? {
            Event::Start(start) => break (tokens.tag(&start, false), false),
            Event::Empty(start) => break (tokens.tag(&start, true), true),
            _ => {}
        }
    };
    let whole = record.node;
    record.node.raw = whole.raw.get(start..).unwrap_or(whole.raw);
    record.tag = name_of(tag);
    // The check for repeated names takes quadratic time.
    for attribute in Attributes::new(tag, record.tag.len()).with_checks(false) {
        let attribute = attribute.map_err(|error| record.error(error))?;
        if let Cow::Borrowed(value) = attribute.value {
            record.fields.push((attribute.key.0.into(), whole.part(value, Syntax::Attribute)));
        }
        check_items(record.fields.len())?;
    }
    if is_empty {
        return Ok(());
    }
    loop {
        let (start, tag) = match tokens.next()? {
            Event::Empty(child) => tokens.tag(&child, true),
            Event::Start(child) => {
                let found = tokens.tag(&child, false);
                tokens.skip(&child)?;
                found
            }
            Event::End(_) => return Ok(()),
            _ => continue,
        };
        let raw = whole.raw.get(start..tokens.position()).unwrap_or_default();
        record.children.push((name_of(tag), whole.part(raw, Syntax::Element)));
        check_items(record.children.len())?;
    }
}

fn name_of(tag: &str) -> &str {
    tag.split(|letter: char| letter.is_ascii_whitespace()).next().unwrap_or(tag)
}

pub(super) fn attribute<'a>(node: &Node<'a>) -> Result<Cow<'a, str>, LoadError> {
    unescape(node.raw).map_err(|error| node.error(error))
}

/// An element from the end of its start tag.
pub(super) fn inner(element: &str) -> &str {
    let mut reader = Reader::from_str(element);
    _ = reader.read_event();
    element.get(reader.buffer_position() as usize..).unwrap_or(element)
}

/// An element's own text. It is copied only if it has escapes or carriage returns.
pub(super) fn text<'a>(node: &Node<'a>) -> Result<Cow<'a, str>, LoadError> {
    let (mut tokens, mut text) = (Tokens::new(*node), Cow::Borrowed(""));
    if !matches!(tokens.next()?, Event::Start(_)) {
        return Ok(text);
    }
    loop {
        match tokens.next()? {
            Event::Text(part) if text.is_empty() => text = part.xml10_content(),
            Event::Text(part) => text.to_mut().push_str(&part.xml10_content()),
            Event::CData(part) => text.to_mut().push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                let escape = format!("&{};", name.xml10_content());
                text.to_mut().push_str(&unescape(&escape).map_err(|error| node.error(error))?);
            }
            Event::Start(child) => tokens.skip(&child)?,
            Event::End(_) => return Ok(text),
            _ => {}
        }
    }
}
