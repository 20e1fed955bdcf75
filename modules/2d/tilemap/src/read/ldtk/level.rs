//! One level's map.

use glam::{BVec2, UVec2, Vec2, Vec4, Vec4Swizzles};
use warpweft_assets::{AssetFile, LoadError};
use warpweft_runtime::math::Rect;

use super::Reader;
use crate::read::Record;
use crate::{Editor, ImageLayer, LayerKind, Map, MapLayer};

impl Reader<'_> {
    pub(super) fn level(&self, level: &Record) -> Result<Map, LoadError> {
        let extent = UVec2::new(level.need("pxWid")?, level.need("pxHei")?);
        let mut map = Map {
            editor: Some(Editor::Ldtk),
            background: level.opt("__bgColor")?,
            parallax_origin: extent.as_vec2() / 2.0,
            properties: self.fields(level)?,
            extent: Some(extent),
            ..self.definitions.blank.clone()
        };
        map.layout.size = extent.map(|length| length.div_ceil(map.layout.cell_size.x));
        map.layers.extend(self.backdrop(level, extent.as_vec2())?);
        // The file has them from the top down.
        for node in level.node("layerInstances")?.items()?.iter().rev() {
            map.add_layer(self.layer(&node.record()?)?);
        }
        Ok(map)
    }

    /// What the loader's own file would call the file that a level calls `named`.
    pub(super) fn resolve(&self, named: &str) -> String {
        AssetFile::named_in(&self.definitions.file, named)
    }

    /// The level's background image, as a layer.
    fn backdrop(&self, level: &Record, extent: Vec2) -> Result<Option<MapLayer>, LoadError> {
        let Some(named) = level.opt::<String>("bgRelPath")?.filter(|it| !it.is_empty()) else {
            return Ok(None);
        };
        let picture = Some(self.session.picture(&self.resolve(&named), UVec2::ZERO)?);
        // The editor states no place for an image that it could not find.
        let (corner, scale, crop) = match level.child("__bgPos")? {
            Some(place) => (
                Vec2::from_array(place.node("topLeftPx")?.array()?),
                Vec2::from_array(place.node("scale")?.array()?),
                Vec4::from_array(place.node("cropRect")?.array()?),
            ),
            None => (Vec2::ZERO, Vec2::ONE, Vec4::ZERO),
        };
        let offset = corner - crop.xy() * scale;
        let repeat = BVec2::splat(level.text("bgPos")? == "Repeat");
        let image = ImageLayer { picture, scale, repeat, clip: Some(Rect::at(-offset, extent)) };
        Ok(Some(MapLayer { offset, ..MapLayer::new("background", LayerKind::Image(image)) }))
    }
}
