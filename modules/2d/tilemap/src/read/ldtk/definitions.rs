//! What the levels of a project share: tilesets, and the definitions of layers and entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use warpweft_assets::LoadError;

use crate::read::{Record, Session};
use crate::{Fit, Layout, Map, ObjectShape, ObjectTile, Tile, TileInfo, Tileset, Value, ValueInfo};

pub(super) struct Definitions {
    /// An empty level, with all the tilesets.
    pub(super) blank: Map,
    /// The index of each tileset there, by its `uid`.
    tilesets: BTreeMap<i64, usize>,
    pub(super) layers: BTreeMap<i64, LayerDefinition>,
    pub(super) entities: BTreeMap<i64, EntityDefinition>,
    /// The project's file, as the loader's own names it. Levels name files as the project would.
    pub(super) file: String,
}

#[derive(Clone, Default)]
pub(super) struct LayerDefinition {
    pub(super) legend: Arc<[ValueInfo]>,
    /// 0 is none, as the editor has it.
    pub(super) parallax: Vec2,
    pub(super) scales: bool,
    /// The point of a cell that a tile of another size shares with it.
    pub(super) tile_pivot: Vec2,
}

#[derive(Clone)]
pub(super) struct EntityDefinition {
    pub(super) shape: ObjectShape,
    pub(super) color: Option<[u8; 4]>,
    pub(super) fit: Fit,
    pub(super) tile_opacity: f32,
    pub(super) tags: Vec<String>,
}

impl Default for EntityDefinition {
    fn default() -> Self {
        let (shape, color, tags) = Default::default();
        Self { shape, color, fit: Fit::Stretch, tile_opacity: 1.0, tags }
    }
}

impl Definitions {
    pub(super) fn read(project: &Record, session: &Session) -> Result<Self, LoadError> {
        let cell_size = UVec2::splat(project.or("defaultGridSize", 16_u32)?.max(1));
        let (tilesets, layers, entities) = Default::default();
        let (blank, file) = (Map::new(Layout::new(UVec2::ZERO, cell_size)), project.file().into());
        let mut all = Self { blank, tilesets, layers, entities, file };

        let defs = project.node("defs")?.record()?;
        for node in defs.items("tilesets")? {
            let record = node.record()?;
            all.tilesets.insert(record.need("uid")?, all.blank.tilesets.len());
            if all.blank.add_tileset(tileset(&record, session)?).gid() == Tile::MAX_GID {
                return Err(
                    record.error("the tilesets before this one have over 268 million tiles")
                );
            }
        }
        for node in defs.items("layers")? {
            let record = node.record()?;
            all.layers.insert(record.need("uid")?, all.layer(&record, session)?);
        }
        for node in defs.items("entities")? {
            let record = node.record()?;
            all.entities.insert(record.need("uid")?, entity(&record, session)?);
        }
        Ok(all)
    }

    /// The tileset whose `uid` a record has under `key`, after its tile of id 0.
    pub(super) fn tileset(
        &self,
        record: &Record,
        key: &str,
    ) -> Result<Option<(Tile, &Tileset)>, LoadError> {
        let Some(uid) = record.opt::<i64>(key)? else { return Ok(None) };
        let index = self.tilesets.get(&uid).ok_or_else(|| {
            record.error(format_args!("`{key}` is {uid}, and the project has no such tileset"))
        })?;
        let (first, tileset) = &self.blank.tilesets[*index];
        Ok(Some((Tile::new(*first), tileset)))
    }

    /// A rectangle of a tileset, and the tile at its top left. LDtk keeps one whose tileset has been
    /// deleted, and shows nothing for it.
    pub(super) fn rectangle(&self, record: &Record) -> Result<Option<(Tile, [u32; 4])>, LoadError> {
        let Ok(Some((first, tileset))) = self.tileset(record, "tilesetUid") else {
            return Ok(None);
        };
        let region = match record.get("srcRect") {
            Some(before_1_0) => on_sheet(before_1_0.array()?),
            None => {
                let [x, y, w, h] = ["x", "y", "w", "h"].map(|name| record.opt(name));
                on_sheet([x?, y?, w?, h?])
            }
        };
        Ok(region.map(|it @ [x, y, ..]| (first.plus(tileset.id_at(UVec2::new(x, y))), it)))
    }

    /// The picture that a record has under `key`.
    pub(super) fn picture(
        &self,
        record: &Record,
        key: &str,
        fit: Fit,
    ) -> Result<Option<ObjectTile>, LoadError> {
        let found = record.child(key)?.map(|it| self.rectangle(&it)).transpose()?.flatten();
        Ok(found.map(|(tile, region)| ObjectTile { tile, region: Some(region), fit }))
    }

    fn layer(&self, record: &Record, session: &Session) -> Result<LayerDefinition, LoadError> {
        let mut groups = BTreeMap::<i64, String>::new();
        for node in record.items("intGridValuesGroups")? {
            let group = node.record()?;
            groups.insert(group.need("uid")?, group.text("identifier")?);
        }
        let legend = record.items("intGridValues")?.into_iter().zip(1..).map(|(node, number)| {
            let value = node.record()?;
            let group = groups.get(&value.or("groupUid", 0)?).map_or("", String::as_str);
            session.budget.memory(size_of::<ValueInfo>() + group.len())?;
            Ok(ValueInfo {
                value: value.or("value", number)?,
                name: value.text("identifier")?,
                group: group.into(),
                color: value.or("color", [0, 0, 0, 255])?,
                tile: self.picture(&value, "tile", Fit::Stretch)?,
            })
        });
        Ok(LayerDefinition {
            legend: legend.collect::<Result<_, LoadError>>()?,
            parallax: record.vec2(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?,
            scales: record.or("parallaxScaling", true)?,
            tile_pivot: record.vec2(["tilePivotX", "tilePivotY"], Vec2::ZERO)?,
        })
    }
}

/// Places or lengths on a sheet, unless they have the -1 or the null of a tile that LDtk cannot find.
pub(super) fn on_sheet<const N: usize>(numbers: [Option<i32>; N]) -> Option<[u32; N]> {
    let all = numbers.map(|number| number.unwrap_or(-1));
    all.iter().all(|&number| number >= 0).then(|| all.map(i32::cast_unsigned))
}

fn tileset(record: &Record, session: &Session) -> Result<Tileset, LoadError> {
    session.budget.memory(size_of::<Tileset>())?;
    let size = record.uvec2(["pxWid", "pxHei"], UVec2::ZERO)?;
    let side = record.need::<u32>("tileGridSize")?.max(1);
    let (margin, spacing) = (record.or("padding", 0_u32)?, record.or("spacing", 0)?);
    // Unlike Tiled, LDtk counts a tile that the image's edge cuts short.
    let inner = size.saturating_sub(UVec2::splat(margin.saturating_mul(2)));
    let grid = inner.map(|length| length.div_ceil(side.saturating_add(spacing)));
    let mut tileset = Tileset {
        name: record.text("identifier")?,
        sheet: match record.text("relPath")?.as_str() {
            "" => None,
            named => Some(session.picture(&record.resolve(named), size)?),
        },
        tile_size: UVec2::splat(side),
        margin,
        spacing,
        stated_grid: Some(record.uvec2(["__cWid", "__cHei"], grid)?),
        ..Tileset::default()
    };
    let mut mark = |id: u32, name: &str, value: Value| {
        let properties = &mut tileset.tile_mut(id).properties;
        session.budget.memory(size_of::<TileInfo>() + properties.weight_of_next(name))?;
        properties.set(name, value);
        Ok::<_, LoadError>(())
    };
    for node in record.items("enumTags")? {
        let tag = node.record()?;
        let name = tag.text("enumValueId")?;
        for id in tag.items("tileIds")?.iter().filter(|id| !id.is_null()) {
            mark(id.parse()?, &name, true.into())?;
        }
    }
    for node in record.items("customData")? {
        let entry = node.record()?;
        mark(entry.need("tileId")?, "data", entry.text("data")?.into())?;
    }
    // Data about a tile that is no longer on the sheet would take up the next tileset's ids.
    let count = tileset.grid().x.saturating_mul(tileset.grid().y);
    tileset.tiles.retain(|&id, _| id < count);
    Ok(tileset)
}

fn entity(record: &Record, session: &Session) -> Result<EntityDefinition, LoadError> {
    session.budget.memory(size_of::<EntityDefinition>())?;
    let borders = || record.get("nineSliceBorders").and_then(|node| node.array().ok());
    Ok(EntityDefinition {
        shape: match record.text("renderMode")?.as_str() {
            "Ellipse" => ObjectShape::Ellipse,
            _ => ObjectShape::Rect,
        },
        color: record.opt("color")?,
        fit: match record.text("tileRenderMode")?.as_str() {
            "FitInside" => Fit::Inside,
            "Cover" => Fit::Cover,
            "Repeat" => Fit::Repeat,
            "FullSizeCropped" | "Crop" => Fit::Cropped,
            "FullSizeUncropped" => Fit::Uncropped,
            "NineSlice" => {
                let [top, right, bottom, left] = borders().unwrap_or_default();
                Fit::NineSlice([left, top, right, bottom])
            }
            _ => Fit::Stretch,
        },
        tile_opacity: record.or("tileOpacity", 1.0_f32)?.clamp(0.0, 1.0),
        tags: record.items("tags")?.iter().map(|tag| tag.parse()).collect::<Result<_, _>>()?,
    })
}
