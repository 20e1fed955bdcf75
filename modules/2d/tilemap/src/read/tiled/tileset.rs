//! Tilesets, in a map or in files of their own.

use std::sync::Arc;

use glam::{UVec2, Vec2, vec2};
use warpweft_assets::LoadError;

use super::{Reader, class_or_type};
use crate::read::document::{Node, Scalar};
use crate::read::{FileKind, Record, stem};
use crate::{Layout, Map, MapObject, Orientation, TileFrame, TileInfo, Tileset};

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

impl Reader<'_> {
    /// A tileset as a map or a template lists it, and the first global id that it has there.
    pub(super) fn tileset_entry(
        &mut self,
        entry: &Record,
    ) -> Result<(u32, Arc<Tileset>), LoadError> {
        let first = entry.or("firstgid", 1_u32)?.max(1);
        let named = entry.text("source")?;
        if named.is_empty() {
            return Ok((first, self.tileset(entry)?));
        }
        // Maps of automapping rules name a tileset that is inside the editor.
        if named.starts_with(":/") || named.starts_with("qrc:/") {
            self.session.budget.memory(size_of::<Tileset>())?;
            return Ok((first, Tileset { name: stem(&named).into(), ..Tileset::default() }.into()));
        }
        let name = entry.resolve(&named);
        if !self.tilesets.contains_key(&name) {
            let tileset = self.linked(&name, FileKind::TiledTileset, Self::tileset)?;
            self.tilesets.insert(name.clone(), tileset.unwrap_or_default());
        }
        let tileset = self.tilesets[&name].clone();
        // The view keeps a little for each tile of each entry.
        self.session.budget.memory(32 * (1 + tileset.tiles.len()))?;
        Ok((first, tileset))
    }

    pub(in crate::read) fn tileset(&mut self, root: &Record) -> Result<Arc<Tileset>, LoadError> {
        self.session.budget.memory(size_of::<Tileset>())?;
        let offset = root.child("tileoffset")?.map(|offset| offset.vec2(["x", "y"], Vec2::ZERO));
        let mut tileset = Tileset {
            name: root.text("name")?,
            class: root.text("class")?,
            sheet: self.picture(root)?,
            tile_size: root.uvec2(["tilewidth", "tileheight"], UVec2::ZERO)?,
            margin: root.or("margin", 0)?,
            spacing: root.or("spacing", 0)?,
            offset: offset.transpose()?.unwrap_or_default(),
            fills_cell: root.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: root
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            object_pivot: root.choice("objectalignment", &ALIGNMENTS)?,
            wang_sets: self.wang_sets(root)?,
            properties: self.properties(root)?,
            ..Tileset::default()
        };
        if tileset.sheet.is_some() && tileset.tile_size.min_element() == 0 {
            return Err(root.error("a tileset's `tilewidth` and `tileheight` must be at least 1"));
        }

        let (ground, mut terrains) = (ground(root)?, self.terrains(root)?);
        let tiles = match root.get("tiles").filter(Node::is_object) {
            Some(by_id) => by_number(by_id)?.map(|(id, node)| (Some(id), node)).collect(),
            None => Vec::from_iter(root.list("tiles", "tile")?.into_iter().map(|it| (None, it))),
        };
        for (id, node) in tiles {
            let record = node.record()?;
            let id = id.map_or_else(|| record.need("id"), Ok)?;
            let mut info = self.tile(&record)?;
            let own = info
                .region
                .map(|[.., height]| height)
                .or(info.picture.as_ref().map(|it| it.size.y));
            if let Some(group) = record.child("objectgroup")? {
                info.shapes = self.shapes(&group, ground, own.unwrap_or(tileset.tile_size.y))?;
                // Until 1.1 the group could be given properties, which Tiled now gives to the tile.
                info.properties.inherit(&self.properties(&group)?);
            }
            tileset.tiles.insert(id, info);
            if let Some((set, corners)) = terrains.as_mut().zip(record.get("terrain")) {
                set.tiles.insert(id, super::wang::corners(corners)?);
            }
        }
        tileset.wang_sets.extend(terrains);
        self.old_tile_properties(root, &mut tileset)?;
        Ok(Arc::new(tileset))
    }

    fn tile(&mut self, record: &Record) -> Result<TileInfo, LoadError> {
        let frames = record.list("animation", "frame")?;
        self.session.budget.memory(2 * size_of::<TileInfo>())?;
        let frame = |node: Node| {
            let frame = node.record()?;
            Ok(TileFrame { id: frame.need("tileid")?, milliseconds: frame.or("duration", 0)? })
        };
        let [corner, size] = [
            record.uvec2(["x", "y"], UVec2::ZERO)?,
            record.uvec2(["width", "height"], UVec2::ZERO)?,
        ];
        Ok(TileInfo {
            class: class_or_type(record)?.unwrap_or_default(),
            picture: self.picture(record)?,
            region: (size.min_element() > 0).then_some([corner.x, corner.y, size.x, size.y]),
            shapes: Vec::new(),
            animation: frames.into_iter().map(frame).collect::<Result<_, LoadError>>()?,
            probability: record.or("probability", 1.0)?,
            properties: self.properties(record)?,
        })
    }

    /// A tile's collision shapes. They are drawn on one cell of `ground`, at the foot of the picture.
    fn shapes(
        &mut self,
        group: &Record,
        ground: Layout,
        height: u32,
    ) -> Result<Vec<MapObject>, LoadError> {
        let mut shapes = self.objects(group, &mut Map::new(ground))?;
        if ground.orientation == Orientation::Isometric {
            let drop = height as f32 - ground.cell_size.y as f32;
            shapes.iter_mut().for_each(|shape| shape.position.y += drop);
        }
        Ok(shapes)
    }

    /// Until 1.2, JSON had the tiles' properties apart from the tiles.
    fn old_tile_properties(&self, root: &Record, tileset: &mut Tileset) -> Result<(), LoadError> {
        let by_id =
            |name| root.get(name).map(by_number).transpose().map(|it| it.into_iter().flatten());
        let types = std::collections::BTreeMap::from_iter(by_id("tilepropertytypes")?);
        for (id, values) in by_id("tileproperties")? {
            self.session.budget.memory(2 * size_of::<TileInfo>())?;
            let mut own = self.members(values, types.get(&id).copied())?;
            own.inherit(&tileset.tile_mut(id).properties);
            tileset.tile_mut(id).properties = own;
        }
        Ok(())
    }
}

fn ground(tileset: &Record) -> Result<Layout, LoadError> {
    let plain = Layout::new(UVec2::ONE, UVec2::ONE);
    let Some(grid) = tileset.child("grid")? else { return Ok(plain) };
    let cell_size = grid.uvec2(["width", "height"], UVec2::ONE)?;
    Ok(match grid.text("orientation")?.as_str() {
        "isometric" => Layout::new(UVec2::ONE, cell_size).with_orientation(Orientation::Isometric),
        _ => plain,
    })
}

/// The members of a JSON object whose names are tiles' ids.
fn by_number(object: Node<'_>) -> Result<std::vec::IntoIter<(u32, Node<'_>)>, LoadError> {
    let each = object.record()?.fields.into_iter().map(|(name, node)| {
        let id =
            u32::from_text(&name).ok_or_else(|| node.error("this must be named by a tile's id"))?;
        Ok((id, node))
    });
    each.collect::<Result<Vec<_>, _>>().map(Vec::into_iter)
}
