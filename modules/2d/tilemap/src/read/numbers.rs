//! A layer's cells: the numbers between commas, and the grid that they go into.

use glam::{IVec2, UVec2};
use warpweft_assets::LoadError;

use super::budget::Budget;
use super::document::{Node, Scalar};
use crate::Cells;

/// The cells of a layer, or of one of its chunks, row by row.
pub(super) trait Numbers {
    /// Fills as much of `row` as it can, and says how much that is.
    fn fill(&mut self, row: &mut [u32]) -> Result<usize, LoadError>;
}

/// A csv text, or a JSON array.
pub(super) struct Commas<'a> {
    node: Node<'a>,
    text: &'a str,
    at: usize,
}

impl<'a> Commas<'a> {
    /// `text` is the node's.
    pub(super) fn new(node: Node<'a>, text: &'a str) -> Self {
        match text.strip_suffix(']').filter(|_| node.is_array()) {
            Some(text) => Self { node, text, at: 1 },
            None => Self { node, text, at: 0 },
        }
    }

    /// Reads a number that is more than plain digits, and gives its end.
    #[cold]
    fn unusual(&self, start: usize) -> Result<(u32, usize), LoadError> {
        let word = self.text[start..].split([',', '\n']).next().unwrap_or_default();
        let number = u32::from_text(word.trim().trim_matches('"')).ok_or_else(|| {
            let shown = word[..word.floor_char_boundary(40)].trim();
            self.node
                .error_at(start, format_args!("a cell must be {}, and is `{shown}`", u32::EXPECTED))
        })?;
        Ok((number, start + word.len()))
    }
}

impl Numbers for Commas<'_> {
    fn fill(&mut self, row: &mut [u32]) -> Result<usize, LoadError> {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        for (count, cell) in row.iter_mut().enumerate() {
            while bytes.get(at).is_some_and(u8::is_ascii_whitespace) {
                at += 1;
            }
            if at >= bytes.len() {
                self.at = at;
                return Ok(count);
            }
            let (start, mut number) = (at, 0_u64);
            while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
                number = number.wrapping_mul(10).wrapping_add((digit - b'0').into());
                at += 1;
            }
            let is_plain = bytes.get(at) == Some(&b',') && (1..=10).contains(&(at - start));
            (*cell, at) = match u32::try_from(number) {
                Ok(number) if is_plain => (number, at),
                _ => self.unusual(start)?,
            };
            at += 1;
        }
        self.at = at;
        Ok(row.len())
    }
}

/// Puts a rectangle of `numbers` in `cells`. There must be just enough of them, or none at all.
pub(super) fn read_cells<T: Copy + Default + PartialEq>(
    cells: &mut Cells<T>,
    (origin, size): (IVec2, UVec2),
    (node, numbers): (Node, &mut dyn Numbers),
    budget: &Budget,
    convert: impl Fn(u32) -> T,
) -> Result<(), LoadError> {
    budget.cells(size)?;
    if origin.checked_add_unsigned(size).is_none() {
        return Err(node.error("these cells reach past the end of a 32-bit coordinate"));
    }
    let miscount = |found: std::fmt::Arguments| {
        node.error(format_args!("there must be {} by {} cells here, and {found}", size.x, size.y))
    };
    let (mut row, mut values) = (vec![0; size.x as usize], Vec::new());
    for y in (0..size.y).take_while(|_| size.x > 0) {
        match (y, numbers.fill(&mut row)?) {
            (_, count) if count == row.len() => {}
            (0, 0) => return Ok(()),
            (_, count) => {
                let found = y as usize * row.len() + count;
                return Err(miscount(format_args!("there are {found}")));
            }
        }
        values.clear();
        values.extend(row.iter().map(|&number| convert(number)));
        let before = cells.weight();
        cells.set_row(origin.with_y(origin.y + y as i32), &values);
        budget.memory(cells.weight() - before)?;
    }
    if numbers.fill(&mut [0])? > 0 { Err(miscount(format_args!("there are more"))) } else { Ok(()) }
}
