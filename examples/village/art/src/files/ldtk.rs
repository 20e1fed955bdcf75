//! An LDtk project. Each ground is a value of one IntGrid, with a rule for each mask, so that the editor
//! tiles whatever is painted.

use serde_json::{Value, json};

use crate::ground::{self, COLUMNS, TILE};
use crate::maps::{MARKERS, Plan, Thing};
use crate::props::Sheet;
use crate::sketch::Sketch;

// Every definition has a number of its own.
const GROUND_SHEET: i32 = 1;
const PROP_SHEET: i32 = 2;
const GROUND: i32 = 3;
const THINGS: i32 = 4;
const LEVELS: usize = 10;
const GROUPS: i32 = 20;
const ENTITIES: usize = 100;
const FIELDS: usize = 300;
const RULES: i32 = 1000;
const NEXT_UID: i32 = 5000;

fn iid(kind: usize, index: usize) -> String {
    format!("00000000-0000-4000-8000-{kind:06x}{index:06x}")
}

/// The levels share their layers, and no two of those share a letter.
pub(crate) fn project(levels: &[(&str, Plan)], ground: &Sketch, props: &Sheet) -> String {
    let grounds = levels[0].1.layers;
    let values = grounds.iter().zip(1..).map(|((name, _), value)| {
        json!({ "value": value, "identifier": name, "color": "#7d7997", "tile": null, "groupUid": 0 })
    });
    let groups = grounds.iter().zip(1..).map(|((name, _), value)| rules(name, value));
    let mut grid = layer_definition("ground", "IntGrid", GROUND);
    grid["intGridValues"] = values.collect();
    grid["autoRuleGroups"] = groups.collect();
    grid["tilesetDefUid"] = GROUND_SHEET.into();
    let classes = MARKERS.into_iter().chain(props.placeable().iter().map(|it| &it.name[..]));
    let project = json!({
        "__header__": {
            "fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3",
            "schema": "https://ldtk.io/files/JSON_SCHEMA.json"
        },
        "iid": iid(0, 0), "dummyWorldIid": iid(0, 1), "jsonVersion": "1.5.3", "appBuildId": 473_702,
        "nextUid": NEXT_UID, "identifierStyle": "Free", "worldLayout": "Free", "worldGridWidth": 256,
        "worldGridHeight": 256, "defaultLevelWidth": 320, "defaultLevelHeight": 192, "defaultGridSize": TILE,
        "defaultPivotX": 0.5, "defaultPivotY": 1, "defaultEntityWidth": TILE, "defaultEntityHeight": TILE,
        "bgColor": "#3a2a4d", "defaultLevelBgColor": "#1f1629", "minifyJson": false, "externalLevels": false,
        "exportTiled": false, "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
        "backupOnSave": false, "backupLimit": 10, "levelNamePattern": "Level_%idx", "customCommands": [],
        "flags": [], "toc": [], "worlds": [],
        "defs": {
            "layers": [layer_definition("things", "Entities", THINGS), grid],
            "entities": Value::from_iter(classes.map(|class| entity_definition(class, props))),
            "tilesets": [tileset("ground", GROUND_SHEET, ground), tileset("props", PROP_SHEET, &props.sketch)],
            "enums": [], "externalEnums": [], "levelFields": []
        },
        "levels": Value::from_iter(levels.iter().enumerate().map(|(index, (name, plan))| level(index, name, plan, props)))
    });
    format!("{project}\n")
}

fn tileset(name: &str, uid: i32, &Sketch { width, height, .. }: &Sketch) -> Value {
    json!({
        "identifier": name, "uid": uid, "relPath": format!("{name}.png"), "pxWid": width, "pxHei": height,
        "__cWid": width / TILE, "__cHei": (height + TILE - 1) / TILE, "tileGridSize": TILE, "spacing": 0,
        "padding": 0, "tags": [], "enumTags": [], "customData": [], "savedSelections": []
    })
}

fn layer_definition(name: &str, kind: &str, uid: i32) -> Value {
    json!({
        "__type": kind, "type": kind, "identifier": name, "uid": uid, "gridSize": TILE, "guideGridWid": 0,
        "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false,
        "hideFieldsWhenInactive": true, "canSelectWhenInactive": true, "renderInWorldView": true,
        "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true,
        "requiredTags": [], "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "intGridValues": [],
        "intGridValuesGroups": [], "autoRuleGroups": [], "tilePivotX": 0, "tilePivotY": 0
    })
}

/// The rule that gives a tile is numbered for the earliest tile with its mask.
fn rule_of(tile: i32) -> i32 {
    RULES + tile / COLUMNS * COLUMNS + (tile % COLUMNS).min(46)
}

fn rules(name: &str, value: i32) -> Value {
    let tiles = || ground::masks().zip(ground::find(name).1..);
    let rules = tiles().take(47).map(|(mask, first)| {
        // A corner counts only between two sides that join. The bits go clockwise from the top.
        let wants = |bit: u32| match mask.rotate_right((bit + 7) % 8) & 7 {
            around if bit % 2 == 1 && around & 5 != 5 => 0,
            around => if around & 2 == 2 { value } else { -value },
        };
        let pattern = [wants(7), wants(0), wants(1), wants(6), value, wants(2), wants(5), wants(4), wants(3)];
        json!({
            "uid": rule_of(first), "active": true, "size": 3, "pattern": pattern, "outOfBoundsValue": value,
            "tileRectsIds": Value::from_iter(tiles().filter(|it| it.0 == mask).map(|(_, id)| [id])),
            "alpha": 1, "chance": 1, "breakOnMatch": true, "flipX": false, "flipY": false, "xModulo": 1,
            "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0,
            "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None", "tileMode": "Single",
            "pivotX": 0, "pivotY": 0, "invalidated": false, "perlinActive": false, "perlinSeed": 0,
            "perlinScale": 0.2, "perlinOctaves": 2
        })
    });
    json!({
        "uid": GROUPS + value, "name": name, "active": true, "isOptional": false, "usesWizard": false,
        "requiredBiomeValues": [], "biomeRequirementMode": 0, "rules": Value::from_iter(rules)
    })
}

/// A class's place among the definitions, its size, and its picture if it is a prop.
fn look_up(class: &str, props: &Sheet) -> (usize, [i32; 2], Value) {
    if let Some(index) = MARKERS.iter().position(|&marker| marker == class) {
        return (index, [TILE; 2], Value::Null);
    }
    let (index, slice) = props.find(class);
    let [x, y, w, h] = slice.area;
    (
        MARKERS.len() + index,
        [w, h],
        json!({ "tilesetUid": PROP_SHEET, "x": x, "y": y, "w": w, "h": h }),
    )
}

fn entity_definition(class: &str, props: &Sheet) -> Value {
    let (index, [width, height], tile) = look_up(class, props);
    let is_marker = tile.is_null();
    let name = json!({
        "identifier": "name", "__type": "String", "type": "F_String", "uid": FIELDS + index, "isArray": false,
        "canBeNull": false, "editorDisplayMode": "ValueOnly", "editorDisplayScale": 1, "editorDisplayPos": "Above",
        "editorLinkStyle": "StraightArrow", "editorAlwaysShow": false, "editorShowInWorld": true,
        "editorCutLongValues": true, "useForSmartColor": false, "exportToToc": false, "searchable": false,
        "symmetricalRef": false, "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "OnlySame",
        "allowedRefTags": []
    });
    json!({
        "identifier": class, "uid": ENTITIES + index, "tags": [], "width": width, "height": height,
        "pivotX": 0.5, "pivotY": 1, "color": "#ffdd6b", "tilesetId": tile["tilesetUid"], "tileRect": tile,
        "renderMode": if is_marker { "Ellipse" } else { "Tile" }, "showName": is_marker,
        "tileRenderMode": "FitInside", "tileOpacity": 1, "fillOpacity": 0.1, "lineOpacity": 0, "hollow": false,
        "resizableX": false, "resizableY": false, "keepAspectRatio": false, "exportToToc": false,
        "allowOutOfBounds": false, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "fieldDefs": Value::from_iter(is_marker.then_some(name))
    })
}

fn level(index: usize, name: &str, plan: &Plan, props: &Sheet) -> Value {
    let ([columns, rows], uid) = (plan.size(), LEVELS + index);
    let layer = |name: &str, kind: &str, definition: i32| {
        json!({
            "__identifier": name, "__type": kind, "__cWid": columns, "__cHei": rows, "__gridSize": TILE,
            "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "iid": iid(definition as usize, index),
            "levelId": uid, "layerDefUid": definition, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "seed": 1,
            "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": []
        })
    };
    let mut things = layer("things", "Entities", THINGS);
    things["entityInstances"] =
        plan.things.iter().enumerate().map(|(at, it)| entity(it, iid(uid, at), props)).collect();

    let (mut values, mut tiles) = (vec![0; (columns * rows) as usize], Vec::new());
    for (&(name, letters), value) in plan.layers.iter().zip(1..) {
        for (tile, cell) in
            plan.tiles(name, letters).zip(0..).filter_map(|(tile, cell)| Some((tile?, cell)))
        {
            values[cell as usize] = value;
            let [px, src] = [(cell, columns), (tile, COLUMNS)]
                .map(|(at, row)| [at % row * TILE, at / row * TILE]);
            tiles.push(json!({ "px": px, "src": src, "f": 0, "t": tile, "d": [rule_of(tile), cell], "a": 1 }));
        }
    }
    let mut grid = layer("ground", "IntGrid", GROUND);
    (grid["intGridCsv"], grid["autoLayerTiles"]) = (values.into(), tiles.into());
    (grid["__tilesetDefUid"], grid["__tilesetRelPath"]) =
        (GROUND_SHEET.into(), "ground.png".into());
    json!({
        "identifier": name, "iid": iid(1, index), "uid": uid, "worldX": index * 640, "worldY": 0, "worldDepth": 0,
        "pxWid": columns * TILE, "pxHei": rows * TILE, "__bgColor": "#1f1629", "__smartColor": "#aba9bd",
        "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": false, "fieldInstances": [], "__neighbours": [],
        "layerInstances": [things, grid]
    })
}

fn entity(&Thing { class, at, detail, .. }: &Thing, iid: String, props: &Sheet) -> Value {
    let (index, [width, height], tile) = look_up(class, props);
    let field = detail.map(|name| {
        json!({
            "__identifier": "name", "__type": "String", "__value": name, "defUid": FIELDS + index,
            "realEditorValues": [{ "id": "V_String", "params": [name] }]
        })
    });
    json!({
        "__identifier": class, "__grid": at.map(|it| it / TILE), "__pivot": [0.5, 1], "__tags": [], "__tile": tile,
        "__smartColor": "#ffdd6b", "iid": iid, "width": width, "height": height, "defUid": ENTITIES + index,
        "px": at, "fieldInstances": Value::from_iter(field)
    })
}
