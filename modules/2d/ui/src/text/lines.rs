//! Setting a block's pieces in lines.

use glam::{Vec2, vec2};
use unicode_bidi::BidiInfo;
use unicode_linebreak::BreakOpportunity;

use super::{Block, Piece};

/// A word of more ems than this may be broken sooner than widen its widget.
const LONGEST_UNBROKEN: f32 = 12.0;

impl Block {
    /// Wraps it to a width, and gives the size that it takes. `align` is the share of each line's
    /// spare room that goes before it.
    pub(crate) fn wrap(&mut self, width: f32, align: f32) -> Vec2 {
        if self.wrapping.replace((width, align)) == Some((width, align)) {
            return self.size;
        }
        let (mut rest, mut number) = (&mut self.pieces[..], 0);
        self.size = Vec2::ZERO;
        while !rest.is_empty() {
            let line;
            (line, rest) = rest.split_at_mut(first_line(rest, width));
            let size = set_line(line, number, self.size.y);
            self.size = vec2(self.size.x.max(size.x), self.size.y + size.y);
            number += 1;
        }
        let align = self.oriented(align);
        for line in self.pieces.chunk_by_mut(|one, next| one.line == next.line) {
            let indent = ((self.size.x - width_of(line)) * align).round();
            line.iter_mut().for_each(|piece| piece.at.x += indent);
        }
        self.size
    }

    /// A share of the way along a line, from the left. Text that runs from the right starts there.
    pub(crate) fn oriented(&self, share: f32) -> f32 {
        if self.starts_right { 1.0 - share } else { share }
    }

    /// The width of its longest word.
    pub(crate) fn least_width(&self) -> f32 {
        let words = self.pieces.split_inclusive(|piece| piece.ending.is_some());
        let widths = words.map(|word| width_of(word).min(word[0].look.size * LONGEST_UNBROKEN));
        widths.chain(self.pieces.iter().map(|piece| piece.size.x)).fold(0.0, f32::max).ceil()
    }
}

/// Blanks at the end take no room.
fn printed(pieces: &[Piece]) -> usize {
    pieces.iter().rposition(|piece| !piece.is_blank).map_or(0, |last| last + 1)
}

fn width_of(pieces: &[Piece]) -> f32 {
    pieces[..printed(pieces)].iter().map(|piece| piece.size.x).sum()
}

/// How many pieces go on the first line, which is at least one.
fn first_line(pieces: &[Piece], width: f32) -> usize {
    let (mut used, mut last_chance) = (0.0, None);
    for (index, piece) in pieces.iter().enumerate() {
        used += piece.size.x;
        if used > width && !piece.is_blank && index > 0 {
            return last_chance.unwrap_or(index);
        }
        match piece.ending {
            Some(BreakOpportunity::Mandatory) => return index + 1,
            Some(BreakOpportunity::Allowed) => last_chance = Some(index + 1),
            None => {}
        }
    }
    pieces.len()
}

/// Stands pieces on one baseline, in the order in which they are seen, and gives the line's size.
fn set_line(line: &mut [Piece], number: usize, top: f32) -> Vec2 {
    let most = |of: fn(&Piece) -> f32| line.iter().map(of).fold(0.0, f32::max);
    let (above, below) = (most(|it| it.baseline), most(|it| it.size.y - it.baseline));
    for piece in line.iter_mut() {
        (piece.at, piece.line) = (vec2(0.0, top + above - piece.baseline), number);
    }
    let count = printed(line);
    let line = &mut line[..count];
    let is_mixed = line.iter().any(|piece| piece.level.is_rtl());
    let levels = || Vec::from_iter(line.iter().map(|piece| piece.level));
    let order = if is_mixed { BidiInfo::reorder_visual(&levels()) } else { Vec::new() };
    let mut x = 0.0;
    for turn in 0..count {
        let piece = &mut line[order.get(turn).copied().unwrap_or(turn)];
        piece.at.x = x;
        x += piece.size.x;
    }
    vec2(x, above + below)
}
