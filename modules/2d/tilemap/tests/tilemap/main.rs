//! The public API, a module a topic.

mod autotile;
mod collision;
mod damage;
mod editing;
mod layout;
mod ldtk;
mod limits;
mod saving;
mod tiled;
#[cfg(feature = "draw")]
mod view;
mod world;
mod worlds;

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use warpweft_assets::{AssetError, AssetFile, LoadError, read_with};
use warpweft_tilemap::*;

macro_rules! samples {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../files/", $name)))),*]
    };
}

const SAMPLES: [(&str, &str); 12] = samples! {
    "chest.tx" "endless.tmx" "fence.tj" "ground.tsx" "keep.ldtk" "land.world" "meadow.tmj"
    "meadow.tmx" "old.ldtk" "props.tsj" "tower.ldtk" "tower/Top.ldtkl"
};

/// The samples, in a folder called `maps`, and any files that a test adds there.
#[derive(Clone, Debug)]
struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn new() -> Self {
        SAMPLES.iter().fold(Self(BTreeMap::new()), |files, (name, text)| files.with(name, *text))
    }

    fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(format!("maps/{name}"), bytes.into());
        self
    }

    /// Replaces some text, which must be there.
    #[track_caller]
    fn edited(self, name: &str, from: &str, to: &str) -> Self {
        let text = String::from_utf8(self.0[&format!("maps/{name}")].clone()).unwrap();
        assert!(text.contains(from), "{name} lacks {from}");
        self.with(name, text.replace(from, to))
    }

    fn read<T>(
        &self,
        loader: fn(&AssetFile) -> Result<T, LoadError>,
        name: &str,
    ) -> Result<T, AssetError> {
        read_with(loader, &format!("maps/{name}"), |path| {
            self.0.get(path).cloned().ok_or(LoadError::NotFound("the samples".into()))
        })
    }

    #[track_caller]
    fn map(&self, name: &str) -> Map {
        self.read(Map::read, name).unwrap()
    }

    #[track_caller]
    fn project(&self, name: &str) -> Project {
        self.read(Project::read, name).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, name: &str, words: &str) {
        let message = self.read(Project::read, name).map(drop).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(words), "{message}");
    }
}

/// A map of 2 by 2 cells of 16 pixels, unless `attributes` say otherwise, as `test.tmx`.
fn tmx(attributes: &str, body: &str) -> Files {
    let plain = r#"width="2" height="2" tilewidth="16" tileheight="16""#;
    Files::new().with("test.tmx", format!("<map {attributes} {plain}>\n{body}</map>"))
}

/// The cells of a layer that have tiles, with their bits.
#[track_caller]
fn cells(map: &Map, layer: &str) -> Vec<(i32, i32, u32)> {
    let tiles = map.layer(layer).unwrap().as_tiles().unwrap().tiles();
    tiles.iter().map(|(cell, tile)| (cell.x, cell.y, tile.bits())).collect()
}

fn area(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::at(vec2(x, y), vec2(width, height))
}

fn sides(project: &Project, level: &str) -> Vec<(usize, Side)> {
    project.level(level).unwrap().neighbors.iter().map(|it| (it.level, it.side)).collect()
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(vec2(x, y), 1e-2), "{found} is not [{x}, {y}]");
}
