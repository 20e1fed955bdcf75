//! The tiles' heights and paint on the GPU.

use std::sync::{Arc, Weak};

use warpweft_backend_api::{
    DrawList, Filter, GpuError, TexelRect, TextureDesc, TextureFormat, TextureId,
};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{FrameStarted, Services};

use crate::streaming::Held;
use crate::terrain::{Tile, TileKey, Tiles};

const SIDE: u32 = Tile::CELLS as u32 + 1;
const HEIGHTS: [u32; 2] = [2 * SIDE, SIDE];
const PAINT: [u32; 2] = [2 * SIDE; 2];

/// Two textures, with a rectangle for each slot of the cache.
pub(super) struct Atlas {
    pub(super) heights: TextureId,
    pub(super) paint: TextureId,
    /// In slots.
    side: u32,
    _alive: Arc<()>,
}

/// Every scene's atlas. A world that is dropped cannot reach the draw list to delete its own.
#[derive(Default)]
pub(super) struct Atlases(Vec<(Weak<()>, [TextureId; 2])>);

impl Atlases {
    pub(super) fn install(services: &mut Services) {
        if !services.has::<Self>() {
            services.insert(Self::default());
            services.on(Self::sweep);
        }
    }

    fn sweep(_: &FrameStarted, services: &mut Services) -> SystemResult {
        services.lend(|Self(atlases): &mut Self, rest| {
            let list = rest.get_mut::<DrawList>()?;
            let orphans = atlases.extract_if(.., |(alive, _)| alive.strong_count() == 0);
            orphans.flat_map(|(_, textures)| textures).for_each(|it| _ = list.delete_texture(it));
            Ok(())
        })?
    }
}

impl Atlas {
    /// With all that is cached.
    pub(super) fn new(
        tiles: &Tiles,
        all: &mut Atlases,
        list: &mut DrawList,
    ) -> Result<Self, GpuError> {
        let side = f32::from(tiles.limits().capacity).sqrt().ceil() as u32;
        let desc = |label, size: [u32; 2]| TextureDesc::new(label, size.map(|it| it * side));
        // The larger comes first, so that a refusal leaves nothing behind.
        let paint = list.create_texture(desc("tile paint", PAINT).with_filter(Filter::Linear))?;
        let heights = desc("tile heights", HEIGHTS).with_format(TextureFormat::R32Float);
        let (heights, alive) = (list.create_texture(heights)?, Arc::new(()));
        all.0.push((Arc::downgrade(&alive), [heights, paint]));
        let atlas = Self { heights, paint, side, _alive: alive };
        tiles.cache().iter().try_for_each(|tile| atlas.write(&tile, list))?;
        Ok(atlas)
    }

    pub(super) fn write(
        &self,
        tile: &Held<'_, TileKey, Tile>,
        list: &mut DrawList,
    ) -> Result<(), GpuError> {
        let [column, row] = self.place(tile.slot);
        let rect = |size: [u32; 2]| TexelRect::new([column * size[0], row * size[1]], size);
        list.write_texture(self.heights, rect(HEIGHTS), tile.value.heights())?;
        list.write_texture(self.paint, rect(PAINT), tile.value.surface())
    }

    /// A slot's column and row.
    pub(super) fn place(&self, slot: u16) -> [u32; 2] {
        [u32::from(slot) % self.side, u32::from(slot) / self.side]
    }

    /// The side of the paint, in texels.
    pub(super) fn texels(&self) -> f32 {
        (self.side * PAINT[0]) as f32
    }
}
