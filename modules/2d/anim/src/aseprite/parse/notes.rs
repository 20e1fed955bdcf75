//! The chunks of tags, slices and user data.

use std::sync::Arc;

use warpweft_assets::LoadError;

use super::{Cursor, Owner, Parser};
use crate::{Direction, Slice, SliceKey, Tag, UserData};

impl Parser<'_> {
    pub(super) fn tags(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        self.count(count.into())?;
        self.owner = Owner::Tag(self.sprite.tags.len());
        for _ in 0..count {
            let (from, to) = (chunk.u16()?.into(), chunk.u16()?.into());
            let direction = match chunk.u8()? {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            let repeat = chunk.u16()?.into();
            let [red, green, blue, _] = chunk.skip(6)?.array()?;
            let user_data =
                UserData { color: Some([red, green, blue, 255]), ..UserData::default() };
            let name = chunk.name()?;
            self.sprite.tags.push(Tag { name, from, to, direction, repeat, user_data });
        }
        Ok(())
    }

    /// Some betas kept every slice in one chunk.
    pub(super) fn slices(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let count = chunk.u32()?;
        chunk.skip(8)?;
        self.count(count)?;
        (0..count).try_for_each(|_| self.slice(&mut chunk))
    }

    pub(super) fn slice(&mut self, chunk: &mut Cursor<'_>) -> Result<(), LoadError> {
        let (count, flags, name) = (chunk.u32()?, chunk.u32()?, chunk.skip(4)?.name()?);
        self.count(count)?;
        let key = |_| {
            Ok(SliceKey {
                frame: chunk.u32()? as usize,
                area: chunk.area()?,
                // A key with no centre has an empty one, if any of the others has a centre.
                center: ((flags & 1 != 0).then(|| chunk.area()).transpose()?)
                    .filter(|center| center.pixels() > 0),
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?,
            })
        };
        let keys = (0..count).map(key).collect::<Result<_, LoadError>>()?;
        self.sprite.slices.push(Slice::new(name, keys, UserData::default()));
        self.owner = Owner::Slice;
        Ok(())
    }

    /// The list also holds the ids of the extensions that have left properties.
    pub(super) fn external_files(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let count = chunk.u32()?;
        chunk.skip(8)?;
        self.count(count)?;
        for _ in 0..count {
            self.extensions.insert(chunk.u32()?, chunk.skip(8)?.name()?);
        }
        Ok(())
    }

    pub(super) fn user_data(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let (flags, mut data) = (chunk.u32()?, UserData::default());
        if flags & 1 != 0 {
            data.text = chunk.name()?;
        }
        if flags & 2 != 0 {
            data.color = Some(chunk.array()?);
        }
        if flags & 4 != 0 {
            self.property_maps(chunk, &mut data)?;
        }
        self.owner = self.attach(data).unwrap_or(Owner::Nothing);
        Ok(())
    }

    /// Gives user data to its owner, and says whose is next. That of tags and tiles comes in a row.
    fn attach(&mut self, data: UserData) -> Option<Owner> {
        let sprite = &mut self.sprite;
        match self.owner {
            Owner::Sprite => sprite.user_data = data,
            Owner::Layer => sprite.layers.last_mut()?.user_data = data,
            Owner::Cel => self.frame.cels.last_mut()?.user_data = Some(Arc::new(data)),
            Owner::Slice => sprite.slices.last_mut()?.user_data = data,
            Owner::Tag(index) => {
                let old = &mut sprite.tags.get_mut(index)?.user_data;
                *old = UserData { color: data.color.or(old.color), ..data };
                return Some(Owner::Tag(index + 1));
            }
            Owner::Tileset => {
                sprite.tilesets.last_mut()?.user_data = data;
                return Some(Owner::Tile);
            }
            Owner::Tile => {
                sprite.tilesets.last_mut()?.tile_data.push(data);
                return Some(Owner::Tile);
            }
            Owner::Nothing => {}
        }
        None
    }
}
