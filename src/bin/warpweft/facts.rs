//! What `inspect` prints. Scripts rely on the keys.

use serde_json::{Value, json};
use warpweft::anim::{Aseprite, Direction, SpriteAtlas};
use warpweft::character::{Model, ModelFormat};
use warpweft::tilemap::{Editor, Layout, Map, MapLayer, Project, TileLayer, Tileset};

use crate::document::{Contents, Document};

pub(crate) fn of(document: &Document) -> Value {
    match &document.contents {
        Contents::Map(map) => of_map(map),
        Contents::Levels(project) => of_project(project),
        Contents::Tileset(tileset) => of_tileset(tileset),
        Contents::Sprite(sprite) => of_sprite(sprite),
        Contents::Atlas(atlas) => of_atlas(atlas),
        Contents::Model(model) => of_model(model),
        Contents::Sound(sound) => json!({
            "format": "sound",
            "rate": sound.rate(),
            "channels": sound.channels(),
            "frames": sound.frames(),
            "seconds": sound.seconds(),
            "peak": sound.peak(),
            "rms": sound.rms(),
        }),
    }
}

/// A line for each key, and for each item of a list of lists or of records.
pub(crate) fn readable(facts: &Value) -> String {
    let line = |(key, value): (&String, &Value)| match value {
        Value::Array(items) if items.iter().any(|it| it.is_array() || it.is_object()) => {
            items.iter().fold(format!("{key}:"), |all, item| format!("{all}\n  {}", plain(item)))
        }
        _ => format!("{key}: {}", plain(value)),
    };
    facts.as_object().into_iter().flatten().map(line).collect::<Vec<_>>().join("\n")
}

fn plain(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::Array(items) if !items.is_empty() => items.iter().map(plain).collect(),
        Value::Object(fields) => {
            let (name, rest): (Vec<_>, _) = fields.iter().partition(|(key, _)| *key == "name");
            name.into_iter().chain(rest).map(|(key, value)| format!("{key} {value}")).collect()
        }
        Value::Null | Value::Array(_) => return "none".into(),
        Value::String(text) => return text.replace(char::is_control, " "),
        _ => return value.to_string(),
    };
    parts.join(", ")
}

fn of_map(map: &Map) -> Value {
    let layers = map.layers.iter().filter_map(|layer| {
        let cells = layer.as_tiles()?.tiles();
        let tiles = || cells.iter().map(|(_, tile)| tile);
        Some(json!({
            "name": layer.name,
            "tiles": tiles().count(),
            "flagged": tiles().filter(|tile| tile.is_flagged()).count(),
            "gid_sum": tiles().map(|tile| u64::from(tile.gid())).sum::<u64>(),
            "bounds": cells.bounds().map(|[min, max]| [min.x, min.y, max.x, max.y]),
        }))
    });
    let Layout { orientation, size, cell_size, .. } = map.layout;
    json!({
        "format": "tiled",
        "orientation": orientation.name(),
        "size": [size.x, size.y, cell_size.x, cell_size.y],
        "infinite": map.infinite,
        "objects": map.objects().count(),
        "tile_layers": layers.collect::<Vec<_>>(),
    })
}

fn of_project(project: &Project) -> Value {
    let maps = || project.levels.iter().map(|level| &level.map);
    let names: Vec<_> = project.levels.iter().map(|level| &level.name).collect();
    let objects = maps().flat_map(Map::objects).count();
    if project.editor == Editor::Tiled {
        let levels = names.len();
        return json!({ "format": "tiled_world", "levels": levels, "names": names, "objects": objects });
    }
    let grids = || maps().flat_map(|map| map.layers.iter().filter_map(MapLayer::as_tiles));
    let stamps = || grids().flat_map(TileLayer::stamps);
    json!({
        "format": "ldtk",
        "levels": names.len(),
        "names": names,
        "auto_tiles": stamps().filter(|stamp| stamp.auto).count(),
        "grid_tiles": stamps().filter(|stamp| !stamp.auto).count(),
        "entities": objects,
        "intgrid_nonzero": grids().flat_map(|grid| grid.values().iter()).count(),
    })
}

fn of_tileset(tileset: &Tileset) -> Value {
    let on_sheet = tileset.sheet.as_ref().map(|_| tileset.grid().as_u64vec2().element_product());
    json!({
        "format": "tiled_tileset",
        "name": tileset.name,
        "tile_size": tileset.tile_size.to_array(),
        "tiles": on_sheet.unwrap_or(tileset.tiles.len() as u64),
        "animated": tileset.tiles.values().filter(|tile| !tile.animation.is_empty()).count(),
        "wang_sets": tileset.wang_sets.len(),
    })
}

fn of_sprite(sprite: &Aseprite) -> Value {
    let tags = sprite.tags().iter().map(|tag| {
        let direction = match tag.direction {
            Direction::Reverse => "reverse",
            Direction::PingPong => "pingpong",
            Direction::PingPongReverse => "pingpong_reverse",
            _ => "forward",
        };
        json!([tag.name, tag.from, tag.to, direction, tag.repeat])
    });
    json!({
        "format": "aseprite",
        "size": sprite.size(),
        "frames": sprite.frames().len(),
        "total_ms": sprite.frames().iter().map(|frame| u64::from(frame.milliseconds)).sum::<u64>(),
        "layers": sprite.layers().len(),
        "tags": tags.collect::<Vec<_>>(),
    })
}

fn of_model(model: &Model) -> Value {
    let mut facts = match model.format() {
        ModelFormat::Pmx { rigid_bodies, joints, .. } => json!({
            "format": "pmx",
            "vertices": model.vertices().len(),
            "rigid_bodies": rigid_bodies.len(),
            "joints": joints.len(),
        }),
        ModelFormat::Gltf { stored_vertices, skins, .. } => json!({
            "format": "gltf",
            "vertices": stored_vertices,
            "joints": skins,
            "animation_count": model.clips().len(),
            "clips": Vec::from_iter(model.clips().iter().map(|it| json!({ "name": it.name(), "seconds": it.seconds() }))),
        }),
        _ => json!({ "format": "model" }),
    };
    facts["name"] = model.name().into();
    facts["triangles"] = model.triangles().len().into();
    facts["materials"] = model.materials().len().into();
    facts["bones"] = model.bones().len().into();
    facts["morphs"] = model.morphs().len().into();
    facts["bone_names"] = model.bones().iter().map(|bone| &*bone.name).collect();
    facts["morph_names"] = model.morphs().iter().map(|morph| &*morph.name).collect();
    facts
}

fn of_atlas(atlas: &SpriteAtlas) -> Value {
    let frames = atlas.frames();
    let mut facts = json!({
        "format": "atlas",
        "frames": frames.len(),
        "rotated": frames.iter().filter(|frame| frame.turned).count(),
        "trimmed": frames.iter().filter(|frame| frame.trimmed).count(),
        "first": frames.first().map(|frame| &frame.name),
        "last": frames.last().map(|frame| &frame.name),
        "clips": atlas.clips().iter().map(|clip| clip.name()).collect::<Vec<_>>(),
    });
    let times = frames.iter().filter_map(|frame| frame.milliseconds).map(u64::from);
    if let Some(total) = times.reduce(|all, one| all + one) {
        facts["total_ms"] = total.into();
    }
    facts
}
