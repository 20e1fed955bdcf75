//! The chunks of cels.

use warpweft_assets::LoadError;

use super::{Cursor, Owner, Parser};
use crate::aseprite::parts::Tiles;
use crate::{Cel, LayerKind, PixelRect};

const RAW: u16 = 0;
const LINKED: u16 = 1;
const COMPRESSED: u16 = 2;
const TILEMAP: u16 = 3;

impl<'a> Parser<'a> {
    pub(super) fn cel(&mut self, mut chunk: Cursor<'a>) -> Result<(), LoadError> {
        let layer = usize::from(chunk.u16()?);
        let area = PixelRect::new(chunk.i16()?.into(), chunk.i16()?.into(), 0, 0);
        let (opacity, form, z_index) = (chunk.u8()?, chunk.u16()?, chunk.i16()?);
        chunk.skip(5)?;
        let (linked_to, user_data, block, tiles) = Default::default();
        let mut cel = Cel { layer, area, opacity, z_index, linked_to, user_data, block, tiles };

        self.owner = Owner::Nothing;
        let Some(kind) = self.sprite.layers.get(layer).map(|layer| layer.kind) else {
            return Err(chunk.error(format_args!("is on layer {layer}, which is missing")));
        };
        match (form, kind) {
            (_, LayerKind::Unknown) => return Ok(()),
            (LINKED, _) => self.link(&mut cel, chunk)?,
            (RAW | COMPRESSED, LayerKind::Image) => {
                let [width, height] = [chunk.u16()?, chunk.u16()?];
                let factors = [width.into(), height.into(), self.sprite.color_mode.bytes() as u64];
                (cel.area.width, cel.area.height) = (width.into(), height.into());
                cel.block = self.block(chunk, form == COMPRESSED, factors)?;
            }
            (TILEMAP, LayerKind::Tilemap(tileset)) => self.tiles(&mut cel, tileset, chunk)?,
            (RAW..=TILEMAP, _) => {
                let fault = format_args!("is of type {form}, which layer {layer} cannot hold");
                return Err(chunk.error(fault));
            }
            _ => {
                chunk.warn_of_unknown("type", form);
                return Ok(());
            }
        }
        self.frame.cels.push(cel);
        self.owner = Owner::Cel;
        Ok(())
    }

    /// A link has its own position, opacity and z-index.
    fn link(&self, cel: &mut Cel, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let frame = usize::from(chunk.u16()?);
        let Some(target) = self.sprite.frames.get(frame).and_then(|it| it.cel(cel.layer)) else {
            let fault = format_args!("is linked to frame {frame}, which has no earlier cel for it");
            return Err(chunk.error(fault));
        };
        (cel.area.width, cel.area.height) = (target.area.width, target.area.height);
        (cel.block, cel.tiles) = (target.block, target.tiles);
        (cel.linked_to, cel.user_data) = (Some(frame), target.user_data.clone());
        Ok(())
    }

    fn tiles(
        &mut self,
        cel: &mut Cel,
        tileset: usize,
        mut chunk: Cursor<'a>,
    ) -> Result<(), LoadError> {
        let [columns, rows, bits] = [chunk.u16()?, chunk.u16()?, chunk.u16()?];
        if !matches!(bits, 8 | 16 | 32) {
            return Err(chunk.error(format_args!("has {bits} bits a tile")));
        }
        let (id_mask, flip_masks) = (chunk.u32()?, [chunk.u32()?, chunk.u32()?, chunk.u32()?]);
        chunk.skip(10)?;
        cel.block = self.block(chunk, true, [columns, rows, bits / 8].map(u64::from))?;

        let size = self.sprite.tilesets[tileset].tile_size;
        (cel.area.width, cel.area.height) = (u32::from(columns) * size.x, u32::from(rows) * size.y);
        let (columns, bytes_each) = (columns.into(), (bits / 8).into());
        cel.tiles = Some(Tiles { tileset, columns, bytes_each, id_mask, flip_masks });
        Ok(())
    }
}
