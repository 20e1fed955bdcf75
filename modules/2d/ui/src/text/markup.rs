//! The tags of rich text.
//!
//! | Markup | Gives |
//! |---|---|
//! | `[b]..[/b]`, `[i]..[/i]` | bold, italic |
//! | `[color=#ff8040]..[/color]` | a colour, with or without alpha, or one that the theme names |
//! | `[size=24]..[/size]` | a size, from 1 to 512 |
//! | `[icon=name]` | an icon that the theme has |
//! | `[[` | one `[` |
//!
//! Tags nest 16 deep, and one that is left open lasts to the end. Any other tag prints as typed.

use std::iter::from_fn;

pub(super) const DEEPEST: usize = 16;
const LONGEST_TAG: usize = 64;
/// Unicode's isolates, which go around an argument. They print as nothing, and no tag can hold them.
const FENCES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Markup that prints as this text.
pub fn escape(text: &str) -> String {
    let mut markup = String::new();
    escape_into(text, &mut markup);
    markup
}

/// The text of some markup, without its tags. Any name counts as a colour or an icon.
pub fn strip(markup: &str) -> String {
    let texts = tokens(markup, |_| true).filter_map(|token| match token {
        Token::Text(text) => Some(text),
        _ => None,
    });
    texts.collect()
}

pub(super) fn escape_into(text: &str, out: &mut String) {
    for part in text.split_inclusive('[') {
        out.push_str(part);
        out.extend(part.ends_with('[').then_some('['));
    }
}

/// The fences keep an argument from completing a tag, as `b` would in `Press [{key}]`, and its
/// direction from turning the words around it. Pieces that follow each other share a pair.
pub(super) fn escape_argument(text: &str, out: &mut String) {
    let [open, close] = FENCES;
    match out.strip_suffix(close) {
        Some(before) => out.truncate(before.len()),
        None => out.push(open),
    }
    text.split(|letter| ('\u{2066}'..=close).contains(&letter)).for_each(|it| escape_into(it, out));
    out.push(close);
}

#[derive(Clone, Copy)]
pub(super) enum Tag<'a> {
    Bold,
    Italic,
    Rgba(u32),
    Color(&'a str),
    Size(f32),
    Icon(&'a str),
}

pub(super) enum Token<'a> {
    Text(&'a str),
    /// Every tag but an icon lasts until its `Close`.
    Tag(Tag<'a>),
    Close,
    Fence(char),
}

/// `knows` says whether a tag names something that exists.
pub(super) fn tokens<'a>(
    mut rest: &'a str,
    knows: impl Fn(Tag<'a>) -> bool,
) -> impl Iterator<Item = Token<'a>> {
    let (mut open, mut depth) = ([""; DEEPEST], 0);
    let mut read = move |inside: &'a str| {
        if let Some(name) = inside.strip_prefix('/') {
            depth -= open[..depth].last().filter(|&&last| last == name).map(|_| 1)?;
            return Some(Token::Close);
        }
        let (name, value) = inside.split_once('=').map_or((inside, None), |it| (it.0, Some(it.1)));
        let tag = tag(name, value).filter(|&tag| knows(tag))?;
        if !matches!(tag, Tag::Icon(_)) {
            *open.get_mut(depth)? = name;
            depth += 1;
        }
        Some(Token::Tag(tag))
    };
    from_fn(move || {
        let first = rest.chars().next()?;
        let (token, taken) = match rest.as_bytes() {
            _ if FENCES.contains(&first) => (Token::Fence(first), first.len_utf8()),
            [b'[', b'[', ..] => (Token::Text("["), 2),
            [b'[', after @ ..] => (after.iter().take(LONGEST_TAG).position(|&byte| byte == b']'))
                .and_then(|end| Some((read(&rest[1..=end])?, end + 2)))
                .unwrap_or((Token::Text("["), 1)),
            _ => {
                let end = rest.find(['[', FENCES[0], FENCES[1]]).unwrap_or(rest.len());
                (Token::Text(&rest[..end]), end)
            }
        };
        rest = &rest[taken..];
        Some(token)
    })
}

fn tag<'a>(name: &str, value: Option<&'a str>) -> Option<Tag<'a>> {
    let is_name = |text: &str| {
        !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
    };
    match (name, value) {
        ("b", None) => Some(Tag::Bold),
        ("i", None) => Some(Tag::Italic),
        ("icon", Some(name)) if is_name(name) => Some(Tag::Icon(name)),
        ("color", Some(name)) if is_name(name) => Some(Tag::Color(name)),
        ("color", Some(value)) => {
            let digits = value.strip_prefix('#').filter(|digits| is_name(digits))?;
            let number = u32::from_str_radix(digits, 16).ok()?;
            match digits.len() {
                6 => Some(Tag::Rgba(number << 8 | 0xff)),
                8 => Some(Tag::Rgba(number)),
                _ => None,
            }
        }
        ("size", Some(size)) => {
            size.parse().ok().filter(|size| (1.0..=512.0).contains(size)).map(Tag::Size)
        }
        _ => None,
    }
}
