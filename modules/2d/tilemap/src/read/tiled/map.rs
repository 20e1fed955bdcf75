//! A map's own attributes, and its list of tilesets.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use warpweft_assets::LoadError;

use super::Reader;
use crate::read::Record;
use crate::{Editor, Layout, Map, Orientation, RenderOrder, Stagger};

impl Reader<'_> {
    pub(super) fn map(&mut self, root: &Record) -> Result<Map, LoadError> {
        let mut map = Map {
            editor: Some(Editor::Tiled),
            class: root.text("class")?,
            infinite: root.or("infinite", false)?,
            background: root.opt("backgroundcolor")?,
            parallax_origin: root.vec2(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
            properties: self.properties(root)?,
            ..Map::new(layout(root)?)
        };
        let mut tilesets = Vec::new();
        for node in root.list("tilesets", "tileset")? {
            tilesets.push(self.tileset_entry(&node.record()?)?);
        }
        tilesets.sort_by_key(|&(first, _)| first);
        map.tilesets = Arc::new(tilesets);
        self.layers(root, None, &mut map)?;
        Ok(map)
    }
}

fn layout(root: &Record) -> Result<Layout, LoadError> {
    let size = UVec2::new(root.need("width")?, root.need("height")?);
    let cell_size = UVec2::new(root.need("tilewidth")?, root.need("tileheight")?);
    if cell_size.min_element() == 0 {
        return Err(root.error("`tilewidth` and `tileheight` must be at least 1"));
    }
    let staggers =
        [[Stagger::OddRows, Stagger::EvenRows], [Stagger::OddColumns, Stagger::EvenColumns]];
    let axis = root.choice("staggeraxis", &[("y", 0), ("x", 1)])?;
    let stagger = staggers[axis][root.choice("staggerindex", &[("odd", 0), ("even", 1)])?];
    let side = root.or("hexsidelength", 0)?.max(0_i32).cast_unsigned();
    let orientations = [
        Orientation::Orthogonal,
        Orientation::Isometric,
        Orientation::Staggered(stagger),
        Orientation::Hexagonal { stagger, side },
        Orientation::Oblique { skew: IVec2::new(root.or("skewx", 0)?, root.or("skewy", 0)?) },
    ];
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
    ];
    Ok(Layout::new(size, cell_size)
        .with_orientation(root.choice("orientation", &orientations.map(|it| (it.name(), it)))?)
        .with_order(root.choice("renderorder", &orders)?))
}
