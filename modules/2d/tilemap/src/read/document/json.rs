//! Splitting JSON, one level at a time.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use warpweft_assets::{LoadError, decode_json};

use super::{Node, Record, Syntax, check_items};

/// Text that is copied only if it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

pub(super) fn string<'a>(node: &Node<'a>) -> Result<Cow<'a, str>, LoadError> {
    serde_json::from_str(node.raw).map(|Text(text)| text).map_err(|error| explain(node, &error))
}

pub(super) fn split(record: &mut Record) -> Result<(), LoadError> {
    let (node, fields) = (record.node, &mut record.fields);
    walk(&node, |key, value| {
        fields.push((key, value));
        fields.len()
    })
}

pub(super) fn items<'a>(node: &Node<'a>) -> Result<Vec<Node<'a>>, LoadError> {
    let mut items = Vec::new();
    let walked = walk(node, |_, item| {
        items.push(item);
        items.len()
    });
    walked.map(|()| items)
}

/// `keep` takes each member of an object or an array, and says how many it has.
fn walk<'a>(
    node: &Node<'a>,
    keep: impl FnMut(Cow<'a, str>, Node<'a>) -> usize,
) -> Result<(), LoadError> {
    let mut reader = serde_json::Deserializer::from_str(node.raw);
    let walked = reader.deserialize_any(Walk { node, keep }).and_then(|()| reader.end());
    walked.map_err(|error| explain(node, &error))
}

struct Walk<'n, 'a, F> {
    node: &'n Node<'a>,
    keep: F,
}

impl<'a, F: FnMut(Cow<'a, str>, Node<'a>) -> usize> Walk<'_, 'a, F> {
    fn take<E: Error>(&mut self, key: Cow<'a, str>, value: &'a RawValue) -> Result<(), E> {
        check_items((self.keep)(key, self.node.part(value.get(), Syntax::Json))).map_err(E::custom)
    }
}

impl<'a, F: FnMut(Cow<'a, str>, Node<'a>) -> usize> Visitor<'a> for Walk<'_, 'a, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((Text(key), value)) = members.next_entry()? {
            self.take(key, value)?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.take("".into(), item)?;
        }
        Ok(())
    }
}

/// A fault of syntax is told as for any other JSON file, with its place in the whole text.
fn explain(node: &Node, error: &serde_json::Error) -> LoadError {
    match decode_json::<IgnoredAny>(node.source.text.as_bytes()) {
        Err(cause) => node.source.blame(cause),
        Ok(_) => node.error(error.to_string().split(" at line ").next().unwrap_or_default()),
    }
}
