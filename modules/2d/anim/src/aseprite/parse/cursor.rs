//! Little-endian fields, and errors that say where.

use std::fmt::Display;

use glam::IVec2;
use warpweft_assets::LoadError;

use crate::{Name, PixelRect};

/// What is left of a part of the file.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// From the start of the file.
    offset: usize,
    /// What the part is, such as "a cel".
    part: &'static str,
    frame: Option<usize>,
}

macro_rules! numbers {
    ($($number:ident),*) => {$(
        pub(super) fn $number(&mut self) -> Result<$number, LoadError> {
            self.array().map($number::from_le_bytes)
        }
    )*};
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, offset: 0, part: "the header", frame: None }
    }

    pub(super) fn begin_frame(&mut self, frame: usize) {
        (self.part, self.frame) = ("the data", Some(frame));
    }

    pub(super) fn called(self, part: &'static str) -> Self {
        Self { part, ..self }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.bytes
    }

    /// The place, and then what is wrong with the part there.
    fn describe(&self, fault: impl Display) -> String {
        let Self { offset, part, .. } = self;
        match self.frame {
            Some(frame) => format!("byte {offset}: {part} of frame {frame} {fault}"),
            None => format!("byte {offset}: {part} {fault}"),
        }
    }

    pub(super) fn error(&self, fault: impl Display) -> LoadError {
        LoadError::Invalid(self.describe(fault))
    }

    /// Notes something from a newer editor, which is passed over.
    pub(super) fn warn_of_unknown(&self, what: &str, number: u16) {
        log::warn!("{}", self.describe(format_args!("has an unknown {what}, {number:#x}")));
    }

    /// Parts the next bytes from the rest.
    pub(super) fn take(&mut self, count: usize) -> Result<Self, LoadError> {
        let Some((taken, rest)) = self.bytes.split_at_checked(count) else {
            let left = self.bytes.len();
            return Err(self.error(format_args!("is cut short: {left} bytes are left of {count}")));
        };
        let part = Self { bytes: taken, ..*self };
        (self.bytes, self.offset) = (rest, self.offset + count);
        Ok(part)
    }

    /// Parts from the rest what starts with its own length.
    pub(super) fn sized(&mut self) -> Result<Self, LoadError> {
        match (self.u32()? as usize).checked_sub(4) {
            Some(count) => self.take(count),
            None => Err(self.error("states a length that is too short")),
        }
    }

    pub(super) fn skip(&mut self, count: usize) -> Result<&mut Self, LoadError> {
        self.take(count)?;
        Ok(self)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], LoadError> {
        let bytes = self.take(N)?.bytes;
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    numbers!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);

    /// Old files have names in the artist's code page, which should not stop their pixels loading.
    pub(super) fn string(&mut self) -> Result<String, LoadError> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?.bytes).into_owned())
    }

    pub(super) fn name(&mut self) -> Result<Name, LoadError> {
        self.string().map(Name::from)
    }

    pub(super) fn point(&mut self) -> Result<IVec2, LoadError> {
        Ok(IVec2::new(self.i32()?, self.i32()?))
    }

    pub(super) fn area(&mut self) -> Result<PixelRect, LoadError> {
        let (corner, size) = (self.point()?, self.point()?.max(IVec2::ZERO).as_uvec2());
        Ok(PixelRect::new(corner.x, corner.y, size.x, size.y))
    }
}
