//! A level's layers.

use glam::{BVec2, IVec2, UVec2, Vec2};
use warpweft_assets::LoadError;

use super::Reader;
use super::definitions::{LayerDefinition, on_sheet};
use crate::read::Record;
use crate::read::numbers::{Commas, read_cells};
use crate::{LayerKind, Layout, MapLayer, Stamp, Tile, TileLayer};

/// A tile that has outlived its tileset, and its source. No sheet has it, so it shows a placeholder.
const LOST: (Tile, [u32; 2]) = (Tile::new(Tile::MAX_GID), [u32::MAX; 2]);

impl Reader<'_> {
    pub(super) fn layer(&self, record: &Record) -> Result<MapLayer, LoadError> {
        self.session.budget.memory(size_of::<MapLayer>())?;
        let definition = self.definitions.layers.get(&record.or("layerDefUid", -1)?);
        let definition = definition.cloned().unwrap_or_default();
        // There were no `iid`s until 1.0.
        let old_id = format!("{}-{}", record.text("levelId")?, record.text("layerDefUid")?);
        let (id, class) = (record.or("iid", old_id)?, record.need::<String>("__type")?);
        let kind: LayerKind = match class.as_str() {
            "Entities" => self.entities(record, &id)?.into(),
            _ => self.grid(record, &definition)?.into(),
        };
        let parallax = 1.0 - definition.parallax;
        Ok(MapLayer {
            id,
            class,
            visible: record.or("visible", true)?,
            opacity: record.or("__opacity", 1.0_f32)?.clamp(0.0, 1.0),
            offset: record.vec2(["__pxTotalOffsetX", "__pxTotalOffsetY"], Vec2::ZERO)?,
            parallax,
            parallax_scale: if definition.scales { parallax.x.max(0.01) } else { 1.0 },
            ..MapLayer::new(record.text("__identifier")?, kind)
        })
    }

    fn grid(&self, record: &Record, definition: &LayerDefinition) -> Result<TileLayer, LoadError> {
        let size = UVec2::new(record.need("__cWid")?, record.need("__cHei")?);
        let side = record.need::<u32>("__gridSize")?.max(1);
        let mut layer = TileLayer::new(Layout::new(size, UVec2::splat(side)));
        // Until 1.0, layers of every type were defined with an IntGrid value.
        if record.text("__type")? == "IntGrid" {
            layer.legend = definition.legend.clone();
        }
        layer.shows_values = record.get("__tilesetDefUid").is_none();
        match record.get("intGridCsv") {
            Some(node) => {
                let (text, area) = (node.text()?, (IVec2::ZERO, size));
                let (values, budget) = (&mut Commas::new(node, &text), &self.session.budget);
                read_cells(&mut layer.values, area, (node, values), budget, u32::cast_signed)?;
            }
            None if record.items("intGrid")?.is_empty() => {}
            None => {
                return Err(record.error("this is from before LDtk 0.8; save it with a later one"));
            }
        }
        self.stamps(record, None, &mut layer)?;
        self.stamps(record, Some(definition.tile_pivot), &mut layer)?;
        Ok(layer)
    }

    /// Adds the tiles that rules have placed, or with a `pivot` those that a person has.
    fn stamps(
        &self,
        record: &Record,
        pivot: Option<Vec2>,
        layer: &mut TileLayer,
    ) -> Result<(), LoadError> {
        let nodes = record.items(if pivot.is_some() { "gridTiles" } else { "autoLayerTiles" })?;
        if nodes.is_empty() {
            return Ok(());
        }
        let tileset = self.definitions.tileset(record, "__tilesetDefUid")?;
        let cell_size = layer.layout().cell_size.as_vec2();
        let tile_size = tileset.map_or(cell_size, |(_, tileset)| tileset.tile_size.as_vec2());
        for node in nodes {
            let (stamp, before) = (node.record()?, layer.weight());
            let corner = Vec2::from_array(stamp.node("px")?.array()?);
            let source = on_sheet(stamp.node("src")?.array()?);
            let bits = stamp.or("f", 0_u8)?;
            let flips = BVec2::new(bits & 1 != 0, bits & 2 != 0);
            let (tile, source) = tileset.zip(source).map_or(LOST, |((first, tileset), source)| {
                (first.plus(tileset.id_at(source.into())), source)
            });
            // A flip mirrors a tile about its cell, which matters where their sizes differ.
            let anchor = pivot.unwrap_or_default();
            let anchor = Vec2::select(flips, 1.0 - anchor, anchor);
            layer.push(Stamp {
                tile: tile.with_flip_x(flips.x).with_flip_y(flips.y),
                position: corner + anchor * (cell_size - tile_size),
                source,
                cell: (corner / cell_size + 0.5).floor().as_ivec2(),
                opacity: stamp.or("a", 1.0_f32)?.clamp(0.0, 1.0),
                auto: pivot.is_none(),
            });
            self.session.budget.memory(layer.weight() - before)?;
        }
        Ok(())
    }
}
