//! A Tiled map, and its two tilesets. Each ground is a terrain, so Tiled's terrain brush paints it.

use crate::ground::{self, COLUMNS, GROUNDS, TILE};
use crate::maps::{Plan, Thing};
use crate::props::Sheet;
use crate::sketch::Sketch;

const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
/// The global id of the earliest prop, which is past all the ground.
const FIRST_PROP: usize = 2001;
const FRAME_MILLISECONDS: u32 = 380;

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

pub(crate) fn ground_tileset(&Sketch { width, height, .. }: &Sketch) -> String {
    let columns = |name| ground::masks().zip(ground::find(name).1..);
    let animated = GROUNDS.iter().filter(|it| it.frames > 1);
    let animations = lines(animated.flat_map(|ground| {
        columns(ground.name).map(|(_, id)| {
            let frame = |frame| {
                format!(
                    r#"<frame tileid="{}" duration="{FRAME_MILLISECONDS}"/>"#,
                    id + frame * COLUMNS
                )
            };
            let frames = String::from_iter((0..ground.frames).map(frame));
            format!(r#" <tile id="{id}"><animation>{frames}</animation></tile>"#)
        })
    }));
    let terrains = lines(GROUNDS.iter().map(|&ground::Ground { name, .. }| {
        let tiles = lines(columns(name).filter(|&(mask, _)| mask != 0).map(|(mask, id)| {
            let sides =
                std::array::from_fn::<_, 8, _>(|bit| (mask >> bit & 1).to_string()).join(",");
            format!(r#"   <wangtile tileid="{id}" wangid="{sides}"/>"#)
        }));
        format!(
            r##"  <wangset name="{name}" type="mixed" tile="-1">
   <wangcolor name="{name}" color="#ff0000" tile="-1" probability="1"/>
{tiles}
  </wangset>"##
        )
    }));
    let count = COLUMNS * height / TILE;
    format!(
        r#"{HEAD}
<tileset version="1.10" name="ground" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{COLUMNS}">
 <image source="ground.png" width="{width}" height="{height}"/>
{animations}
 <wangsets>
{terrains}
 </wangsets>
</tileset>
"#
    )
}

pub(crate) fn prop_tileset(props: &Sheet) -> String {
    let (Sketch { width: across, height: down, .. }, count) =
        (&props.sketch, props.placeable().len());
    let tiles = lines(props.placeable().iter().enumerate().map(|(id, slice)| {
        let (name, [x, y, width, height]) = (&slice.name, slice.area);
        format!(
            r#" <tile id="{id}" type="{name}" x="{x}" y="{y}" width="{width}" height="{height}"><image source="props.png" width="{across}" height="{down}"/></tile>"#
        )
    }));
    format!(
        r#"{HEAD}
<tileset version="1.10" name="props" tilewidth="88" tileheight="84" tilecount="{count}" columns="0" objectalignment="bottom">
{tiles}
</tileset>
"#
    )
}

pub(crate) fn map(plan: &Plan, props: &Sheet) -> String {
    let [columns, rows] = plan.size();
    let layers = lines(plan.layers.iter().zip(1..).map(|(&(name, letters), id)| {
        let gids = Vec::from_iter(
            plan.tiles(name, letters).map(|id| id.map_or(0, |id| id + 1).to_string()),
        );
        let data =
            Vec::from_iter(gids.chunks(columns as usize).map(|row| row.join(","))).join(",\n");
        format!(
            r#" <layer id="{id}" name="{name}" width="{columns}" height="{rows}">
  <data encoding="csv">
{data}
</data>
 </layer>"#
        )
    }));
    let objects = lines(plan.things.iter().zip(1..).map(|(thing, id)| object(thing, id, props)));
    let (group, next_object) = (plan.layers.len() + 1, plan.things.len() + 1);
    format!(
        r#"{HEAD}
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="{}" nextobjectid="{next_object}">
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="{FIRST_PROP}" source="props.tsx"/>
{layers}
 <objectgroup id="{group}" name="things">
{objects}
 </objectgroup>
</map>
"#,
        group + 1
    )
}

fn object(&Thing { class, at: [x, y], detail, text }: &Thing, id: u32, props: &Sheet) -> String {
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    if let Some(detail) = detail {
        let name = property("name", detail);
        return format!(
            r#"  <object id="{id}" type="{class}" x="{x}" y="{y}">{name}<point/></object>"#
        );
    }
    let (index, slice) = props.find(class);
    let (gid, [.., width, height]) = (FIRST_PROP + index, slice.area);
    let end = text.map_or("/>".into(), |text| format!(">{}</object>", property("text", text)));
    format!(
        r#"  <object id="{id}" gid="{gid}" x="{x}" y="{y}" width="{width}" height="{height}"{end}"#
    )
}
