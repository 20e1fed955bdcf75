//! Paints the village's sprites and letters and lays out its maps, as the files that editors make.

#![forbid(unsafe_code)]

mod files;
mod ground;
mod letters;
mod maps;
pub mod palette;
mod props;
mod sketch;
mod walkers;

use files::aseprite::{self, Slice, Tag};
use files::{ldtk, tiled, truetype};

/// The game's `assets`, in its package.
pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");

/// The name and the contents of each file.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let (ground, props) = (ground::sheet(), props::Sheet::new());
    let sheets = [
        ("ground.png", files::png(&ground)),
        ("ground.tsx", tiled::ground_tileset(&ground).into()),
        (
            "props.aseprite",
            aseprite::file(&[Tag::new("sheet", 100, [props.sketch.clone()])], &props.slices),
        ),
        ("props.png", files::png(&props.sketch)),
        ("props.tsx", tiled::prop_tileset(&props).into()),
        ("letters.ttf", truetype::file("VillagePixels", &letters::all())),
        ("village.tmx", tiled::map(&maps::outdoors::village(), &props).into()),
        ("indoors.ldtk", ldtk::project(&maps::indoors::levels(), &ground, &props).into()),
    ];
    let mut hero = walkers::HERO.tags();
    hero.extend(walkers::HERO.swings());
    let villagers = walkers::VILLAGERS.map(|(name, look)| (name, look.tags()));
    let walkers = [("hero", hero), ("hen", walkers::hen()), ("jelly", walkers::jelly())];
    let walkers = walkers.into_iter().chain(villagers).map(|(name, tags)| {
        let [x, y] = walkers::FEET;
        let feet = Slice { name: "feet".into(), area: [x - 5, y - 6, 10, 6], pivot: [5, 6] };
        (format!("{name}.aseprite"), aseprite::file(&tags, &[feet]))
    });
    sheets.map(|(name, bytes)| (name.into(), bytes)).into_iter().chain(walkers).collect()
}

#[cfg(test)]
mod tests;
