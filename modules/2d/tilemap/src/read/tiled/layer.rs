//! Layers of each kind, and the groups that they are in.

use glam::{BVec2, Vec2};
use warpweft_assets::LoadError;

use super::{Reader, data};
use crate::read::Record;
use crate::{BlendMode, ImageLayer, LayerKind, Map, MapLayer, ObjectLayer, TileLayer};

impl Reader<'_> {
    /// Adds the layers of a map or a group.
    pub(super) fn layers(
        &mut self,
        owner: &Record,
        parent: Option<usize>,
        map: &mut Map,
    ) -> Result<(), LoadError> {
        let is_layer = |tag| matches!(tag, "layer" | "objectgroup" | "imagelayer" | "group");
        let elements = owner.children.iter().filter(|(tag, _)| is_layer(tag));
        for node in owner.items("layers")?.into_iter().chain(elements.map(|&(_, node)| node)) {
            let record = node.record()?;
            let Some(kind) = self.contents(&record, map)? else { continue };
            let is_group = matches!(kind, LayerKind::Group);
            let mut layer = self.layer(&record, kind)?;
            if let Some(index) = parent {
                join(&mut layer, index, &map.layers[index]);
            }
            let index = map.add_layer(layer);
            if is_group {
                self.session.budget.nested(|| self.layers(&record, Some(index), map))?;
            }
        }
        Ok(())
    }

    fn contents(&mut self, record: &Record, map: &mut Map) -> Result<Option<LayerKind>, LoadError> {
        let kind = if record.is_json() { record.need("type")? } else { record.tag().to_owned() };
        Ok(Some(match kind.as_str() {
            "layer" | "tilelayer" => {
                let mut layer = TileLayer::new(map.layout);
                if !self.session.is_waiting() {
                    data::read(record, map.layout.size, &mut layer.tiles, &self.session.budget)?;
                }
                layer.into()
            }
            "objectgroup" => LayerKind::Objects(ObjectLayer {
                objects: self.objects(record, map)?,
                sorts_by_y: record.choice("draworder", &[("topdown", true), ("index", false)])?,
            }),
            "imagelayer" => LayerKind::Image(ImageLayer {
                picture: self.picture(record)?,
                repeat: BVec2::new(record.or("repeatx", false)?, record.or("repeaty", false)?),
                ..ImageLayer::default()
            }),
            "group" => LayerKind::Group,
            _ => {
                self.session.warn(format_args!("a layer of the unknown type `{kind}` is left out"));
                return Ok(None);
            }
        }))
    }

    fn layer(&self, record: &Record, kind: LayerKind) -> Result<MapLayer, LoadError> {
        self.session.budget.memory(size_of::<MapLayer>())?;
        // Until 0.15, an image layer's offset was its position.
        let old_offset = match kind {
            LayerKind::Image(_) => record.vec2(["x", "y"], Vec2::ZERO)?,
            _ => Vec2::ZERO,
        };
        // Tiled shows no tint for a colour that lacks its `#`.
        let is_tinted = record.text("tintcolor")?.starts_with('#');
        Ok(MapLayer {
            id: record.text("id")?,
            class: record.text("class")?,
            visible: record.or("visible", true)?,
            opacity: record.or("opacity", 1.0_f32)?.clamp(0.0, 1.0),
            tint: if is_tinted { record.need("tintcolor")? } else { [255; 4] },
            blend: self.blend(&record.text("mode")?),
            offset: record.vec2(["offsetx", "offsety"], old_offset)?,
            parallax: record.vec2(["parallaxx", "parallaxy"], Vec2::ONE)?,
            properties: self.properties(record)?,
            ..MapLayer::new(record.text("name")?, kind)
        })
    }

    fn blend(&self, mode: &str) -> BlendMode {
        match mode {
            "add" => BlendMode::Add,
            "multiply" => BlendMode::Multiply,
            "screen" => BlendMode::Screen,
            "" | "normal" => BlendMode::Normal,
            _ => {
                self.session
                    .warn(format_args!("a layer in the blend mode `{mode}` is drawn as normal"));
                BlendMode::Normal
            }
        }
    }
}

/// Puts a layer in a group, whose settings it takes in.
fn join(layer: &mut MapLayer, index: usize, group: &MapLayer) {
    layer.parent = Some(index);
    layer.visible &= group.visible;
    layer.opacity *= group.opacity;
    layer.offset += group.offset;
    layer.parallax = (layer.parallax * group.parallax).clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
    for (own, outer) in layer.tint.iter_mut().zip(group.tint) {
        *own = ((u16::from(*own) * u16::from(outer) + 127) / 255) as u8;
    }
}
