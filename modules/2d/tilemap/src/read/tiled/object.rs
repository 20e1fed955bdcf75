//! Objects, and the templates that they are made from.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, vec2};
use warpweft_assets::LoadError;

use super::{Reader, class_or_type};
use crate::read::document::{Node, Scalar};
use crate::read::{FileKind, Record};
use crate::{Map, MapObject, ObjectShape, ObjectText, Orientation, Tile, Tileset};

#[derive(Default)]
pub(super) struct Template {
    /// Its tile counts from the template's own first id.
    object: MapObject,
    tileset: Option<(u32, Arc<Tileset>)>,
}

impl Reader<'_> {
    /// The objects of a layer of `map`, which gains any tileset that only a template names.
    pub(super) fn objects(
        &mut self,
        group: &Record,
        map: &mut Map,
    ) -> Result<Vec<MapObject>, LoadError> {
        let (nodes, color) = (group.list("objects", "object")?, group.opt("color")?);
        self.session.budget.memory(nodes.len() * size_of::<MapObject>())?;
        let each = nodes.iter().map(|node| {
            let record = node.record()?;
            let base = match record.text("template")?.as_str() {
                "" => MapObject::default(),
                named => self.instance(record.resolve(named), map)?,
            };
            let mut object = MapObject { color, ..self.object(&record, base)? };
            self.place(&mut object, map)?;
            Ok(object)
        });
        each.collect()
    }

    /// A copy of a template's object, with its tile as `map` numbers it.
    fn instance(&mut self, name: String, map: &mut Map) -> Result<MapObject, LoadError> {
        if !self.templates.contains_key(&name) {
            let template = self.linked(&name, FileKind::TiledTemplate, Self::template)?;
            self.templates.insert(name.clone(), Rc::new(template.unwrap_or_default()));
        }
        let Template { object, tileset } = &*self.templates[&name];
        // Looking through the map's tilesets costs as much as copying them would.
        self.session.budget.memory(object.weight() + map.tilesets.len())?;
        let mut object = object.clone();
        if let Some((shown, (own_first, tileset))) = object.tile.as_mut().zip(tileset.as_ref()) {
            let listed = map.tilesets.iter().find(|(_, other)| Arc::ptr_eq(other, tileset));
            let first = listed.map(|&(first, _)| first);
            let first = first.unwrap_or_else(|| map.add_tileset(tileset.clone()).gid());
            let id = shown.tile.gid().saturating_sub(*own_first);
            shown.tile = shown.tile.with_gid(first.saturating_add(id));
        }
        Ok(object)
    }

    fn template(&mut self, root: &Record) -> Result<Template, LoadError> {
        let tileset = root.child("tileset")?.map(|entry| self.tileset_entry(&entry)).transpose()?;
        let object = self.object(&root.node("object")?.record()?, MapObject::default())?;
        Ok(Template { object, tileset })
    }

    /// What a record states, over `base`, in the file's own coordinates.
    fn object(&self, record: &Record, base: MapObject) -> Result<MapObject, LoadError> {
        let mut properties = self.properties(record)?;
        properties.inherit(&base.properties);
        let tile = record.opt("gid")?.map(Tile::new).filter(|tile| !tile.is_empty());
        // Tiled takes an empty name or size for the template's.
        let name = record.opt::<String>("name")?.filter(|name| !name.is_empty());
        let size = record.vec2(["width", "height"], base.size)?;
        let inherits_size = size.min_element() <= 0.0 && base.size != Vec2::ZERO;
        Ok(MapObject {
            id: record.text("id")?,
            name: name.unwrap_or(base.name),
            class: class_or_type(record)?.unwrap_or(base.class),
            position: record.vec2(["x", "y"], Vec2::ZERO)?,
            size: if inherits_size { base.size } else { size },
            rotation: record.opt("rotation")?.map_or(base.rotation, f32::to_radians),
            shape: self.shape(record)?.unwrap_or(base.shape),
            tile: tile.map(Into::into).or(base.tile),
            visible: record.or("visible", base.visible)?,
            opacity: record.or("opacity", base.opacity)?.clamp(0.0, 1.0),
            properties,
            ..MapObject::default()
        })
    }

    fn shape(&self, record: &Record) -> Result<Option<ObjectShape>, LoadError> {
        let flags = [
            ("ellipse", ObjectShape::Ellipse),
            ("capsule", ObjectShape::Capsule),
            ("point", ObjectShape::Point),
        ];
        for (name, shape) in flags {
            if record.get(name).is_some_and(|node| node.is_element()) || record.or(name, false)? {
                return Ok(Some(shape));
            }
        }
        let lines =
            [("polygon", ObjectShape::Polygon as fn(_) -> _), ("polyline", ObjectShape::Polyline)];
        for (name, shape) in lines {
            if let Some(points) = record.get(name).map(points).transpose()? {
                self.session.budget.memory(size_of_val(&*points))?;
                return Ok(Some(shape(points)));
            }
        }
        record.child("text")?.map(|record| Ok(ObjectShape::Text(text(&record)?.into()))).transpose()
    }

    /// Moves an object to its layer's pixels, and gives it what it inherits from its tile.
    fn place(&self, object: &mut MapObject, map: &Map) -> Result<(), LoadError> {
        let projection = map.layout.projection();
        object.position = projection.transform_point2(object.position);
        let Some(shown) = object.tile else {
            if !matches!(object.shape, ObjectShape::Text(_)) {
                object.slant = projection.matrix2;
            }
            return Ok(());
        };
        let is_isometric = map.layout.orientation == Orientation::Isometric;
        object.pivot = vec2(if is_isometric { 0.5 } else { 0.0 }, 1.0);
        let Some(found) = map.tile(shown.tile) else { return Ok(()) };
        object.pivot = found.tileset.object_pivot.unwrap_or(object.pivot);
        let own_size = match found.tileset.art(found.id) {
            Some((_, [.., width, height])) => vec2(width as f32, height as f32),
            None => found.tileset.tile_size.as_vec2(),
        };
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own_size, object.size);
        if let Some(info) = found.info {
            self.session.budget.memory(info.class.len() + info.properties.weight())?;
            object.properties.inherit(&info.properties);
            if object.class.is_empty() {
                object.class.clone_from(&info.class);
            }
        }
        Ok(())
    }
}

fn points(node: Node) -> Result<Vec<Vec2>, LoadError> {
    if !node.is_element() {
        return node.items()?.iter().map(|it| it.record()?.vec2(["x", "y"], Vec2::ZERO)).collect();
    }
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(vec2(f32::from_text(x)?, f32::from_text(y)?))
    };
    let pairs = node.record()?.text("points")?;
    let all = pairs.split_ascii_whitespace().map(point).collect::<Option<_>>();
    all.ok_or_else(|| node.error("`points` must be pairs of numbers, as in `0,0 16,8`"))
}

fn text(record: &Record) -> Result<ObjectText, LoadError> {
    let across = [("left", 0.0), ("center", 0.5), ("right", 1.0), ("justify", 0.0)];
    let down = [("top", 0.0), ("center", 0.5), ("bottom", 1.0)];
    Ok(ObjectText {
        text: if record.is_json() { record.text("text")? } else { record.node.text()?.into() },
        family: record.or("fontfamily", "sans-serif".into())?,
        size: record.or("pixelsize", 16.0)?,
        color: record.or("color", [0, 0, 0, 255])?,
        wraps: record.or("wrap", false)?,
        align: vec2(record.choice("halign", &across)?, record.choice("valign", &down)?),
        bold: record.or("bold", false)?,
        italic: record.or("italic", false)?,
        underline: record.or("underline", false)?,
        strikeout: record.or("strikeout", false)?,
    })
}
