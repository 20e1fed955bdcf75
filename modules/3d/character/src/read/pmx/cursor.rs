//! The numbers, texts and lists that a PMX file is made of.

use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use glam::{Vec3, Vec4, vec3};
use warpweft_assets::LoadError;

use crate::read::Limit;

const METERS_A_UNIT: f32 = 0.08;
/// PMX is left-handed, so z is negated. That leaves a model facing +z, and it is given a half turn.
const AXES: Vec3 = vec3(-1.0, 1.0, 1.0);

/// The lists that an index may refer to, in the order in which the header gives their widths.
#[derive(Clone, Copy)]
pub(super) enum List {
    Vertices,
    Textures,
    Materials,
    Bones,
    Morphs,
    Bodies,
}

/// What is being read, for errors: a kind of thing, and which one.
#[derive(Clone, Copy)]
struct Place(&'static str, Option<usize>);

impl Place {
    fn fault(self, offset: usize, cause: impl Display) -> LoadError {
        LoadError::invalid(match self {
            Self(kind, Some(index)) => format!("byte {offset}, in {kind} {index}: {cause}"),
            Self(kind, None) => format!("byte {offset}, in the {kind}: {cause}"),
        })
    }
}

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    offset: usize,
    /// Where the last value started.
    last: usize,
    place: Place,
    encoding: &'static Encoding,
    widths: [u8; 6],
    /// The highest index into each list, and where it was. Some come before the list does.
    highest: [Option<(usize, usize, Place)>; 6],
    /// How many `vec4`s each vertex has beyond the usual.
    pub(super) extra_uvs: usize,
    pub(super) version: f32,
}

impl<'a> Cursor<'a> {
    /// Reads the header.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let (place, highest) = (Place("header", None), [None; 6]);
        let mut file = Self {
            bytes,
            offset: 0,
            last: 0,
            place,
            encoding: UTF_8,
            widths: [0; 6],
            highest,
            extra_uvs: 0,
            version: 0.0,
        };
        file.take(4)?;
        let version = file.float()?;
        if !(2.0..3.0).contains(&version) {
            return Err(
                file.fault(format_args!("its version is {version}; save it as PMX 2.0 or 2.1"))
            );
        }
        file.version = version;
        let settings = file.byte()?;
        let Some(unknown) = settings.checked_sub(8) else {
            return Err(file.fault(format_args!("it has {settings} settings, and needs 8")));
        };
        file.encoding = [UTF_16LE, UTF_8][file.choice(2, "text encoding")?];
        file.extra_uvs = file.choice(5, "count of extra texture coordinates")?;
        for list in 0..6 {
            file.widths[list] = match file.byte()? {
                width @ (1 | 2 | 4) => width,
                width => {
                    return Err(
                        file.fault(format_args!("an index has 1, 2 or 4 bytes, and not {width}"))
                    );
                }
            };
        }
        file.take(unknown.into())?;
        Ok(file)
    }

    /// An error about the last value.
    pub(super) fn fault(&self, cause: impl Display) -> LoadError {
        self.place.fault(self.last, cause)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], LoadError> {
        self.last = self.offset;
        let rest = &self.bytes[self.offset..];
        let cause = format_args!(
            "it needs {count} bytes and has {}; the file is cut short or damaged",
            rest.len()
        );
        let taken = rest.get(..count).ok_or_else(|| self.fault(cause))?;
        self.offset += count;
        Ok(taken)
    }

    fn unsigned(&mut self, width: u8) -> Result<u32, LoadError> {
        Ok(self.take(width.into())?.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte)))
    }

    pub(super) fn byte(&mut self) -> Result<u8, LoadError> {
        Ok(self.unsigned(1)? as u8)
    }

    pub(super) fn flags(&mut self) -> Result<u16, LoadError> {
        Ok(self.unsigned(2)? as u16)
    }

    pub(super) fn count(&mut self) -> Result<usize, LoadError> {
        Ok(self.unsigned(4)? as usize)
    }

    /// A byte that is less than `options`.
    pub(super) fn choice(&mut self, options: u8, what: &str) -> Result<usize, LoadError> {
        match self.byte()? {
            choice if choice < options => Ok(choice.into()),
            choice => Err(self
                .fault(format_args!("its {what} is {choice}, and PMX has 0 to {}", options - 1))),
        }
    }

    /// Editors leave NaN in normals and in what is unused, so a number that is not finite is 0.
    pub(super) fn float(&mut self) -> Result<f32, LoadError> {
        let number = f32::from_bits(self.unsigned(4)?);
        Ok(if number.is_finite() { number } else { 0.0 })
    }

    pub(super) fn floats<const N: usize>(&mut self) -> Result<[f32; N], LoadError> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.float()?;
        }
        Ok(numbers)
    }

    pub(super) fn color(&mut self) -> Result<Vec4, LoadError> {
        self.floats().map(Vec4::from)
    }

    pub(super) fn size(&mut self) -> Result<Vec3, LoadError> {
        Ok(Vec3::from(self.floats()?) * METERS_A_UNIT)
    }

    pub(super) fn position(&mut self) -> Result<Vec3, LoadError> {
        Ok(self.size()? * AXES)
    }

    pub(super) fn direction(&mut self) -> Result<Vec3, LoadError> {
        Ok(Vec3::from(self.floats()?) * AXES)
    }

    /// A mirror reverses the sense of a turn.
    pub(super) fn turn(&mut self) -> Result<Vec3, LoadError> {
        Ok(-self.direction()?)
    }

    /// Its length is in bytes, in either encoding.
    pub(super) fn text(&mut self) -> Result<String, LoadError> {
        let length = self.count()?;
        Ok(self.encoding.decode_without_bom_handling(self.take(length)?).0.into_owned())
    }

    /// Most things have a local name and an English one, which serves where there is no other.
    pub(super) fn name(&mut self) -> Result<String, LoadError> {
        let (local, english) = (self.text()?, self.text()?);
        Ok(if local.is_empty() { english } else { local })
    }

    /// A narrow index of a vertex has no sign, unlike any other.
    pub(super) fn vertex(&mut self) -> Result<u32, LoadError> {
        let index = self.unsigned(self.widths[List::Vertices as usize])?;
        self.note(List::Vertices, index as usize);
        Ok(index)
    }

    /// A negative one stands for none. It may be past its list until that is [closed](Self::close).
    pub(super) fn index(&mut self, list: List) -> Result<Option<usize>, LoadError> {
        let index = self.unchecked_index(list)?;
        Ok(index.inspect(|&index| self.note(list, index)))
    }

    pub(super) fn unchecked_index(&mut self, list: List) -> Result<Option<usize>, LoadError> {
        let width = self.widths[list as usize];
        let bits = self.unsigned(width)?;
        Ok((bits >> (8 * width - 1) == 0).then_some(bits as usize))
    }

    fn note(&mut self, list: List, index: usize) {
        let highest = &mut self.highest[list as usize];
        if highest.is_none_or(|(known, ..)| index > known) {
            *highest = Some((index, self.last, self.place));
        }
    }

    /// Checks every index so far into a list.
    pub(super) fn close(&self, list: List, kind: &str, count: usize) -> Result<(), LoadError> {
        match self.highest[list as usize] {
            Some((index, offset, place)) if index >= count => {
                Err(place
                    .fault(offset, format_args!("it names {kind} {index}, and there are {count}")))
            }
            _ => Ok(()),
        }
    }

    /// The count that starts a section.
    pub(super) fn heading(&mut self, limit: Limit) -> Result<usize, LoadError> {
        self.place = Place(limit.1, None);
        self.count()
    }

    /// A section: a count, and so many items.
    pub(super) fn section<T>(
        &mut self,
        kind: &'static str,
        limit: Limit,
        read: impl FnMut(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Vec<T>, LoadError> {
        let count = self.heading(limit)?;
        self.items(kind, count, limit, read)
    }

    /// Room is made as they are read, so a false count takes no memory.
    pub(super) fn items<T>(
        &mut self,
        kind: &'static str,
        count: usize,
        limit: Limit,
        mut read: impl FnMut(&mut Self) -> Result<T, LoadError>,
    ) -> Result<Vec<T>, LoadError> {
        limit.check(count).map_err(|cause| self.fault(cause))?;
        let item = |index| {
            self.place = Place(kind, Some(index));
            read(self)
        };
        (0..count).map(item).collect()
    }
}
