//! Terrains, in each of the three forms that Tiled has given them.

use warpweft_assets::LoadError;

use super::Reader;
use crate::read::Record;
use crate::read::document::{Node, Scalar};
use crate::{WangColor, WangKind, WangSet};

impl Reader<'_> {
    pub(super) fn wang_sets(&self, tileset: &Record) -> Result<Vec<WangSet>, LoadError> {
        let sets = tileset.list("wangsets", "wangset")?;
        self.session.budget.memory(sets.len() * size_of::<WangSet>())?;
        sets.iter().map(|set| self.wang_set(&set.record()?)).collect()
    }

    /// The terrains of a tileset from before 1.5, as a set that has no tiles yet.
    pub(super) fn terrains(&self, tileset: &Record) -> Result<Option<WangSet>, LoadError> {
        let key = if tileset.is_json() { "terrains" } else { "terraintypes" };
        let colors = self.colors(tileset, key, "terrain")?;
        let (name, kind) = ("Terrains".into(), WangKind::Corner);
        Ok((!colors.is_empty()).then(|| WangSet { name, kind, colors, ..WangSet::default() }))
    }

    fn wang_set(&self, record: &Record) -> Result<WangSet, LoadError> {
        // Until 1.5, sides and corners each had colours of their own. Here the sides' come first.
        let edges = self.colors(record, "edgecolors", "wangedgecolor")?;
        let corners = self.colors(record, "cornercolors", "wangcornercolor")?;
        let before_corners = u8::try_from(edges.len()).unwrap_or(u8::MAX);
        let implied = match (edges.is_empty(), corners.is_empty()) {
            (true, false) => WangKind::Corner,
            (false, true) => WangKind::Edge,
            _ => WangKind::Mixed,
        };
        let mut set = WangSet {
            name: record.text("name")?,
            class: record.text("class")?,
            kind: match record.text("type")?.as_str() {
                "corner" => WangKind::Corner,
                "edge" => WangKind::Edge,
                _ => implied,
            },
            colors: [edges, corners, self.colors(record, "colors", "wangcolor")?].concat(),
            properties: self.properties(record)?,
            ..WangSet::default()
        };
        for node in record.list("wangtiles", "wangtile")? {
            let tile = node.record()?;
            // Until 1.5, a tile was listed again for each way in which it could be flipped.
            if tile.or("hflip", false)? || tile.or("vflip", false)? || tile.or("dflip", false)? {
                continue;
            }
            let mut sides = wang_id(tile.node("wangid")?)?;
            for corner in sides.iter_mut().skip(1).step_by(2).filter(|corner| **corner > 0) {
                *corner = corner.saturating_add(before_corners);
            }
            set.tiles.insert(tile.need("tileid")?, sides);
        }
        Ok(set)
    }

    fn colors(&self, owner: &Record, key: &str, tag: &str) -> Result<Vec<WangColor>, LoadError> {
        let colors = owner.list(key, tag)?;
        self.session.budget.memory(colors.len() * size_of::<WangColor>())?;
        let each = colors.iter().map(|node| {
            let color = node.record()?;
            Ok(WangColor {
                name: color.text("name")?,
                class: color.text("class")?,
                color: color.or("color", [255; 4])?,
                probability: color.or("probability", 1.0)?,
                properties: self.properties(&color)?,
            })
        });
        each.collect()
    }
}

/// Eight numbers, or until 1.5 a hexadecimal digit for each, from the right.
fn wang_id(node: Node) -> Result<[u8; 8], LoadError> {
    let text = node.text()?;
    let sides = match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16)
            .ok()
            .map(|bits| std::array::from_fn(|side| (bits >> (4 * side) & 15) as u8)),
        None => numbers(&text, u8::from_text),
    };
    sides.ok_or_else(|| node.error("a `wangid` must be eight numbers from 0 to 255"))
}

/// A tile's `terrain`: its top left, top right, bottom left and bottom right, counting from 0.
pub(super) fn corners(node: Node) -> Result<[u8; 8], LoadError> {
    let color = |word: &str| match word {
        "" | "-1" => Some(0),
        _ => u8::from_text(word)?.checked_add(1),
    };
    let [a, b, c, d] = numbers(&node.text()?, color)
        .ok_or_else(|| node.error("a tile's `terrain` must be four numbers below 255"))?;
    Ok([0, b, 0, d, 0, c, 0, a])
}

/// Numbers between commas, as an attribute or as a JSON array.
fn numbers<const N: usize>(text: &str, parse: impl Fn(&str) -> Option<u8>) -> Option<[u8; N]> {
    let words = text.trim_matches(['[', ']']).split(',').take(N + 1);
    let each = words.map(|word| parse(word.trim().trim_matches('"')));
    each.collect::<Option<Vec<_>>>()?.try_into().ok()
}
