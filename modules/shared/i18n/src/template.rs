//! The placeholders in a text.

use std::iter;

/// The placeholder that a plural's number fills.
pub(crate) const COUNT: Placeholder<'static> = Placeholder::Name("count");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Placeholder<'a> {
    Position(usize),
    Name(&'a str),
}

/// The pieces of a text, each with its placeholder if it is one. A doubled brace comes out single,
/// and a brace that starts no placeholder stays.
pub(crate) fn pieces(mut rest: &str) -> impl Iterator<Item = (&str, Option<Placeholder<'_>>)> {
    let mut positions = 0..;
    iter::from_fn(move || {
        if rest.starts_with("{{") || rest.starts_with("}}") {
            let brace = &rest[..1];
            rest = &rest[2..];
            return Some((brace, None));
        }
        let first = rest.chars().next()?.len_utf8();
        let (length, placeholder) = match name_at(rest) {
            Some("") => (2, positions.next().map(Placeholder::Position)),
            Some(name) => {
                let found = name.parse().map_or(Placeholder::Name(name), Placeholder::Position);
                (name.len() + 2, Some(found))
            }
            None => (rest[first..].find(['{', '}']).map_or(rest.len(), |at| first + at), None),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((piece, placeholder))
    })
}

fn name_at(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let end = inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?;
    inside[end..].starts_with('}').then(|| &inside[..end])
}
