//! The chunks of layers and tilesets.

use glam::UVec2;
use warpweft_assets::LoadError;

use super::{Cursor, MOST_DEPTH, Owner, Parser};
use crate::{AsepriteLayer, AsepriteTileset, BlendMode, LayerKind, UserData};

impl<'a> Parser<'a> {
    pub(super) fn layer(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let (flags, kind, depth) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        let (mode, opacity, name) = (chunk.skip(4)?.u16()?, chunk.u8()?, chunk.skip(3)?.name()?);
        let kind = match kind {
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => {
                let id = chunk.u32()?;
                let missing = || chunk.error(format_args!("uses tileset {id}, which is missing"));
                LayerKind::Tilemap(*self.tilesets.get(&id).ok_or_else(missing)?)
            }
            _ => {
                chunk.warn_of_unknown("type", kind);
                LayerKind::Unknown
            }
        };
        let has_uuid = self.has_layer_uuids && kind != LayerKind::Unknown;
        let uuid = has_uuid.then(|| chunk.array()).transpose()?;

        let background = flags & 8 != 0;
        let mixes = !background && (kind != LayerKind::Group || self.sprite.composes_groups);
        let blend_mode = BlendMode::numbered(if mixes { mode } else { 0 }).unwrap_or_else(|| {
            chunk.warn_of_unknown("blend mode", mode);
            BlendMode::Normal
        });

        LoadError::check(depth as u64, MOST_DEPTH, "groups within each other")?;
        let layers = &mut self.sprite.layers;
        let rank = self.branch.get(depth).map_or(0, |&below| layers[below].rank + 1);
        self.branch.truncate(depth);
        let parent = self.branch.last().copied();
        let group = parent.map(|parent| &layers[parent]);
        let holds_layers =
            |group: &AsepriteLayer| matches!(group.kind, LayerKind::Group | LayerKind::Unknown);
        if self.branch.len() < depth || !group.is_none_or(holds_layers) {
            return Err(chunk.error(format_args!("is at depth {depth}, but follows no such group")));
        }
        let is_in_hidden_group = group.is_some_and(|group| !group.is_shown());
        self.branch.push(layers.len());
        layers.push(AsepriteLayer {
            name,
            kind,
            parent,
            visible: flags & 1 != 0,
            background,
            reference: flags & 64 != 0,
            blend_mode,
            opacity: if mixes && self.has_layer_opacity { opacity } else { u8::MAX },
            uuid,
            user_data: UserData::default(),
            is_in_hidden_group,
            rank,
        });
        self.owner = Owner::Layer;
        Ok(())
    }

    pub(super) fn tileset(&mut self, mut chunk: Cursor<'a>) -> Result<(), LoadError> {
        let (id, flags, tile_count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = UVec2::new(chunk.u16()?.into(), chunk.u16()?.into());
        let name = chunk.skip(16)?.name()?;
        if tile_size.min_element() == 0 {
            return Err(chunk.error("has tiles with no pixels"));
        }
        if flags & 2 == 0 {
            return Err(chunk.error("keeps its tiles in another file; embed them"));
        }
        if flags & 1 != 0 {
            chunk.skip(8)?;
        }
        let length = if tile_count == 0 { 0 } else { chunk.u32()? };
        let depth = self.sprite.color_mode.bytes() as u64;
        let factors = [tile_size.element_product().into(), tile_count.into(), depth];
        let block = self.block(chunk.take(length as usize)?, true, factors)?;

        self.tilesets.insert(id, self.sprite.tilesets.len());
        self.sprite.tilesets.push(AsepriteTileset {
            name,
            tile_size,
            tile_count,
            user_data: UserData::default(),
            tile_data: Vec::new(),
            block,
            first_drawn: (flags & 4 != 0).into(),
        });
        self.owner = Owner::Tileset;
        Ok(())
    }
}
