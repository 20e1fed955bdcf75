//! A world's patterns, which place maps by two numbers in their files' names.
//!
//! Tiled matches a pattern against a folder's listing. A loader can only ask for files, so here the
//! pattern is used to spell names, outward from the origin.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, UVec2, ivec2};
use warpweft_assets::LoadError;

use super::world::Entry;
use crate::read::document::Node;
use crate::read::{Record, Session};

pub(super) const MOST_PATTERNS: u64 = 16;
/// Numbers are tried with zeros in front, up to this many digits.
const MOST_DIGITS: usize = 4;
const LONGEST: usize = 255;

pub(super) struct Pattern {
    /// The text before, between and after the numbers.
    parts: [String; 3],
    is_signed: bool,
    multiplier: IVec2,
    offset: IVec2,
    size: UVec2,
}

impl Pattern {
    pub(super) fn new(record: &Record) -> Result<Self, LoadError> {
        let regexp = record.need::<String>("regexp")?;
        let (parts, is_signed) = split(&regexp).ok_or_else(|| {
            record.error(
                "files cannot be listed, so a pattern must be plain text with two numbers, as in \
                 `map_(\\d+)_(\\d+)\\.tmx`; name the files under `maps` instead",
            )
        })?;
        let multiplier = ivec2(record.or("multiplierX", 1)?, record.or("multiplierY", 1)?);
        let offset = ivec2(record.or("offsetX", 0)?, record.or("offsetY", 0)?);
        let step = UVec2::from_array(multiplier.to_array().map(i32::unsigned_abs));
        let size = record.uvec2(["mapWidth", "mapHeight"], step)?;
        Ok(Self { parts, is_signed, multiplier, offset, size })
    }

    /// The maps with numbers from 0 to 2, and all that are joined to those by a side or a corner.
    pub(super) fn search(&self, node: Node, session: &Session) -> Result<Vec<Entry>, LoadError> {
        let around = |center: IVec2| (0..9).map(move |at| center + ivec2(at % 3, at / 3) - 1);
        let starts =
            (1..=MOST_DIGITS).flat_map(|digits| around(IVec2::ONE).map(move |it| (digits, it)));
        let (mut pending, mut tried) = (Vec::from_iter(starts), BTreeSet::new());
        let mut found = BTreeMap::new();
        while let Some((digits, place)) = pending.pop() {
            let file = self.spell(place, digits);
            let is_new = tried.insert((digits, place.to_array()));
            if is_new && (self.is_signed || place.min_element() >= 0) && is_there(&file, session)? {
                pending.extend(around(place).map(|next| (digits, next)));
                found.entry((place.y, place.x)).or_insert(file);
            }
        }
        if found.is_empty() {
            let example = self.spell(IVec2::ZERO, 1);
            return Err(node.error(format_args!(
                "files cannot be listed, and this pattern has none from `{example}` to number 2; \
                 name the files under `maps` instead"
            )));
        }
        let count = found.len();
        session
            .warn(format_args!("a pattern has {count} maps that adjoin; any others are left out"));
        let entry = |((y, x), file)| {
            let position = ivec2(x, y).saturating_mul(self.multiplier).saturating_add(self.offset);
            Entry { file, position, size: self.size }
        };
        Ok(found.into_iter().map(entry).collect())
    }

    fn spell(&self, place: IVec2, digits: usize) -> String {
        let [x, y] = place.to_array().map(|number| {
            format!("{}{:0digits$}", if number < 0 { "-" } else { "" }, number.unsigned_abs())
        });
        let [before, between, after] = &self.parts;
        format!("{before}{x}{between}{y}{after}")
    }
}

fn is_there(file: &str, session: &Session) -> Result<bool, LoadError> {
    match session.fetch(file) {
        Err(LoadError::Needs { cause, .. }) if matches!(*cause, LoadError::NotFound(_)) => {
            Ok(false)
        }
        outcome => Ok(outcome?.is_some()),
    }
}

/// The plain text around a regular expression's two groups, and whether those take a minus sign.
fn split(regexp: &str) -> Option<([String; 3], bool)> {
    let body = Some(regexp).filter(|regexp| regexp.len() <= LONGEST)?;
    let body = body.trim_start_matches('^').trim_end_matches('$').replace("0*(", "(");
    let (before, rest) = body.split_once('(')?;
    let (x, rest) = rest.split_once(')')?;
    let (between, rest) = rest.split_once('(')?;
    let (y, after) = rest.split_once(')')?;
    let is_number = |group: &str| group.contains("\\d") || group.contains("0-9");
    let is_signed = [x, y].iter().any(|group| group.replace("0-9", "").contains('-'));
    (is_number(x) && is_number(y)).then_some(())?;
    Some(([plain(before)?, plain(between)?, plain(after)?], is_signed))
}

/// The text that part of a regular expression matches, if there is just one. A dot stands for itself.
fn plain(part: &str) -> Option<String> {
    let (mut letters, mut text) = (part.chars(), String::new());
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '\\' => letters.next().filter(char::is_ascii_punctuation)?,
            '*' | '+' | '?' | '|' | '(' | ')' | '[' | '{' => return None,
            _ => letter,
        });
    }
    Some(text)
}
