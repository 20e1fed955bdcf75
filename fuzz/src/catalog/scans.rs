//! The runtime queries.

use warpweft_ecs::{Children, Disabled, RuntimeQuery, World};

use super::kinds::key_of;
use super::parts::{Flag, Piece, Word};
use super::runes::{GLYPH, RUNE, SIGIL, decode, encode};
use crate::model::{Row, Tick};
use crate::trace::{Seen, Values};
use Use::{Changed, Read, With, Without, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Read,
    Write,
    With,
    Without,
    Changed,
}

const SCANS: &[&[(Use, usize)]] = &[
    &[(Write, RUNE)],
    &[(Write, GLYPH), (Without, Flag::KIND)],
    &[(Read, RUNE), (Changed, RUNE)],
    &[(Changed, GLYPH), (Write, GLYPH), (Without, SIGIL)],
    &[(Read, SIGIL), (Write, RUNE), (Read, GLYPH)],
    &[(Changed, Word::KIND)],
    &[(Changed, Children::KIND), (With, Word::KIND)],
    &[(With, Disabled::KIND), (Without, GLYPH)],
];

/// A query's terms, each with its kind of component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scan(&'static [(Use, usize)]);

impl Scan {
    /// Those whose bits are set.
    pub(crate) fn among(bits: u8) -> impl Iterator<Item = Self> {
        (0..SCANS.len()).filter(move |at| bits >> at & 1 == 1).map(|at| Self(SCANS[at]))
    }

    fn kinds(self, wanted: Use) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |term| term.0 == wanted).map(|term| term.1)
    }

    pub(crate) fn matches(self, row: &Row, since: Tick) -> bool {
        let names_disabled = self.0.iter().any(|term| term.1 == Disabled::KIND);
        (names_disabled || !row.has(Disabled::KIND))
            && self.0.iter().all(|&(term, kind)| match term {
                Read | Write | With => row.has(kind),
                Without => !row.has(kind),
                Changed => row.changed_after(kind, since),
            })
    }

    /// Returns what the query lends of a row, and then writes `value` wherever it can.
    pub(crate) fn visit_row(self, row: &mut Row, value: u32, now: Tick) -> Values {
        let mut seen = Values::default();
        self.kinds(Read).chain(self.kinds(Write)).for_each(|kind| seen[kind] = row.get(kind));
        self.kinds(Write).for_each(|kind| row.set(kind, value, now));
        seen
    }

    pub(crate) fn query(self, world: &mut World) -> RuntimeQuery {
        self.0.iter().fold(RuntimeQuery::new(), |query, &(term, kind)| {
            let key = &key_of(world, kind);
            match term {
                Read => query.reading(key),
                Write => query.writing(key),
                With => query.with(key),
                Without => query.without(key),
                Changed => query.changed(key),
            }
        })
    }

    /// As `visit_row`, for each match in a real world.
    pub(crate) fn walk(self, query: &mut RuntimeQuery, world: &mut World, value: u32) -> Vec<Seen> {
        let mut rows = Vec::new();
        let walked = query.for_each(world, |entity, read, written| {
            let mut seen = Values::default();
            for (kind, bytes) in self.kinds(Read).zip(read) {
                seen[kind] = Some(decode(kind, bytes));
            }
            for (kind, bytes) in self.kinds(Write).zip(written) {
                seen[kind] = Some(decode(kind, bytes));
                bytes.copy_from_slice(&encode(kind, value));
            }
            rows.push(Seen::Row((entity, seen)));
        });
        walked.expect("the query lends nothing twice, and is used on its own world");
        rows
    }
}
