//! The typed properties in a chunk of user data.

use warpweft_assets::LoadError;

use super::{Cursor, MOST_DEPTH, Parser};
use crate::{Properties, Property, UserData};

/// Why no more of a chunk's properties can be read.
enum Stop {
    Fault(LoadError),
    /// Its length is not known, and so neither is where the next one starts.
    UnknownType(u16),
}

impl From<LoadError> for Stop {
    fn from(fault: LoadError) -> Self {
        Self::Fault(fault)
    }
}

impl Parser<'_> {
    /// Reads the user's own map, and one for each extension.
    pub(super) fn property_maps(
        &mut self,
        mut chunk: Cursor<'_>,
        data: &mut UserData,
    ) -> Result<(), LoadError> {
        let count = chunk.skip(4)?.u32()?;
        self.count(count)?;
        for _ in 0..count {
            let map = match chunk.u32()? {
                0 => &mut data.properties,
                key => {
                    let id = self.extensions.get(&key).cloned();
                    data.extensions.entry(id.unwrap_or_else(|| key.to_string().into())).or_default()
                }
            };
            match self.properties(&mut chunk, 0, map) {
                Ok(()) => {}
                Err(Stop::Fault(fault)) => return Err(fault),
                Err(Stop::UnknownType(kind)) => {
                    chunk.warn_of_unknown("type of property", kind);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Each is in `into` as soon as it has been read.
    fn properties(
        &mut self,
        chunk: &mut Cursor<'_>,
        depth: u64,
        into: &mut Properties,
    ) -> Result<(), Stop> {
        let count = chunk.u32()?;
        self.count(count)?;
        for _ in 0..count {
            let (name, kind) = (chunk.string()?, chunk.u16()?);
            into.insert(name, self.property(chunk, kind, depth + 1)?);
        }
        Ok(())
    }

    fn property(
        &mut self,
        chunk: &mut Cursor<'_>,
        kind: u16,
        depth: u64,
    ) -> Result<Property, Stop> {
        LoadError::check(depth, MOST_DEPTH, "properties within each other")?;
        Ok(match kind {
            0 => Property::Null,
            1 => Property::Bool(chunk.u8()? != 0),
            2 => Property::Integer(chunk.i8()?.into()),
            3 => Property::Integer(chunk.u8()?.into()),
            4 => Property::Integer(chunk.i16()?.into()),
            5 => Property::Integer(chunk.u16()?.into()),
            6 => Property::Integer(chunk.i32()?.into()),
            7 => Property::Integer(chunk.u32()?.into()),
            8 => Property::Integer(chunk.i64()?),
            9 => chunk.u64()?.into(),
            10 => Property::Number(f64::from(chunk.i32()?) / 65_536.0),
            11 => Property::Number(chunk.f32()?.into()),
            12 => Property::Number(chunk.f64()?),
            13 => Property::Text(chunk.string()?),
            14 => Property::Point(chunk.point()?),
            15 => Property::Size(chunk.point()?),
            16 => Property::Area(chunk.area()?),
            17 => {
                let (count, common) = (chunk.u32()?, chunk.u16()?);
                self.count(count)?;
                let item = |_| {
                    let kind = if common == 0 { chunk.u16()? } else { common };
                    self.property(chunk, kind, depth + 1)
                };
                Property::List((0..count).map(item).collect::<Result<_, Stop>>()?)
            }
            18 => {
                let mut inner = Properties::new();
                self.properties(chunk, depth, &mut inner)?;
                Property::Map(inner)
            }
            19 => Property::Uuid(chunk.array()?),
            _ => return Err(Stop::UnknownType(kind)),
        })
    }
}
