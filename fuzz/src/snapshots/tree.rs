//! Damage to a snapshot's structure. It leaves data that parses, and so reaches the later checks.

use std::mem::discriminant;

use arbitrary::Arbitrary;
use serde_json::Value;

use super::input::Edge;

#[derive(Clone, Copy, Debug, Arbitrary)]
pub(super) struct Graft {
    /// Picks one of the nodes that the change suits.
    at: u16,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Arbitrary)]
enum Kind {
    /// Raises or lowers a number by one.
    Nudge(bool),
    /// The same, for a handle's generation.
    Age(bool),
    Number(Edge),
    /// Replaces a node with another of its sort, from anywhere.
    Copy(u16),
    /// Makes a list shorter, longer or out of order, at one of its items.
    Remove(u8),
    Repeat(u8),
    Swap(u8),
    /// Empties a list, or makes a record null.
    Clear,
    Toggle,
}

impl Graft {
    pub(super) fn apply(self, root: &mut Value) {
        let suits = |node: &Value| match self.kind {
            Kind::Nudge(_) | Kind::Number(_) => node.is_u64(),
            Kind::Age(_) => node.as_u64().is_some_and(|bits| bits >> 32 != 0),
            Kind::Copy(_) => true,
            Kind::Remove(_) | Kind::Repeat(_) | Kind::Swap(_) => node.get(0).is_some(),
            Kind::Clear => node.is_array() || node.is_object(),
            Kind::Toggle => node.is_boolean(),
        };
        let Some(place) = pick(root, self.at, &suits) else { return };
        let mut node = nth(root, &mut { place }).expect("it has just been counted").take();
        let add = |node: &Value, step: i64, up: bool| {
            node.as_u64().map(|it| it.wrapping_add_signed(if up { step } else { -step })).into()
        };
        match (self.kind, &mut node) {
            (Kind::Nudge(up), node) => *node = add(node, 1, up),
            (Kind::Age(up), node) => *node = add(node, 1 << 32, up),
            (Kind::Number(Edge(number)), node) => *node = number.into(),
            (Kind::Copy(from), node) => {
                let donor = pick(root, from, &|other| are_alike(node, other));
                let donor = donor.and_then(|mut donor| nth(root, &mut donor));
                donor.into_iter().for_each(|donor| node.clone_from(donor));
            }
            (Kind::Remove(at) | Kind::Repeat(at) | Kind::Swap(at), Value::Array(items)) => {
                let at = usize::from(at) % items.len();
                match self.kind {
                    Kind::Remove(_) => drop(items.remove(at)),
                    Kind::Repeat(_) => items.push(items[at].clone()),
                    _ => items.swap(at, at / 2),
                }
            }
            (Kind::Toggle, Value::Bool(flag)) => *flag = !*flag,
            (_, Value::Array(items)) => items.clear(),
            (_, node) => *node = Value::Null,
        }
        *nth(root, &mut { place }).expect("the nodes before it are as they were") = node;
    }
}

/// Handles go with handles, and lists with lists of the same sort.
fn are_alike(one: &Value, other: &Value) -> bool {
    let is_handle = |node: &Value| node.as_u64().is_some_and(|bits| bits >> 32 != 0);
    discriminant(one) == discriminant(other)
        && is_handle(one) == is_handle(other)
        && one.get(0).zip(other.get(0)).is_none_or(|(one, other)| are_alike(one, other))
}

/// The place of a node that `suits`, where each node comes before its children.
fn pick(root: &Value, choice: u16, suits: &dyn Fn(&Value) -> bool) -> Option<usize> {
    fn list<'a>(node: &'a Value, all: &mut Vec<&'a Value>) {
        all.push(node);
        match node {
            Value::Array(items) => items.iter().for_each(|item| list(item, all)),
            Value::Object(fields) => fields.values().for_each(|field| list(field, all)),
            _ => {}
        }
    }
    let mut all = Vec::new();
    list(root, &mut all);
    let places = Vec::from_iter((0..all.len()).filter(|&place| suits(all[place])));
    Some(places[usize::from(choice).checked_rem(places.len())?])
}

fn nth<'a>(node: &'a mut Value, place: &mut usize) -> Option<&'a mut Value> {
    let Some(rest) = place.checked_sub(1) else { return Some(node) };
    *place = rest;
    match node {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, place)),
        Value::Object(fields) => fields.values_mut().find_map(|field| nth(field, place)),
        _ => None,
    }
}
