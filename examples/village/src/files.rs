//! The game's files, and the pictures that it cuts from the sheet of props.

use std::error::Error;

use warpweft::anim::{SliceKey, SpriteAtlas};
use warpweft::pixel::frame_from_corner;
use warpweft::prelude::*;
use warpweft::stage::{BitmapFont, BitmapGlyph, Font, NineSlice, Region};
use warpweft::tilemap::Map;

use crate::{Item, Place};

pub(crate) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const PROPS: &str = "props.aseprite";
const FONT: &str = "letters.ttf";

pub(crate) const FILES: &[&str] = &[
    "letters.ttf",
    "village.tmx",
    "indoors.ldtk",
    "ground.tsx",
    "ground.png",
    "props.tsx",
    "props.png",
    "props.aseprite",
    "hero.aseprite",
    "baker.aseprite",
    "elder.aseprite",
    "fisher.aseprite",
    "hen.aseprite",
    "jelly.aseprite",
];

/// Holds everything, so that a change of place waits for nothing.
#[derive(Resource)]
#[resource(left_out)]
pub(crate) struct Loaded {
    pub(crate) maps: [Handle<Map>; 3],
    _sprites: Vec<Handle<SpriteAtlas>>,
    _sheet: Handle<Image>,
    _font: Handle<Font>,
}

pub(crate) fn load(setup: &mut Setup) -> SystemResult {
    let assets = setup.services().get_mut::<Assets>()?;
    let sprites = FILES.iter().filter(|name| name.ends_with(".aseprite"));
    let loaded = Loaded {
        maps: Place::ALL.map(|place| assets.load(place.map())),
        _sprites: sprites.map(|name| assets.load(name)).collect(),
        _sheet: assets.load(PROPS),
        _font: assets.load(FONT),
    };
    setup.world().insert_resource(loaded);
    Ok(())
}

/// The slices of the sheet of props, and what is made of them.
#[derive(Resource, Clone)]
#[resource(left_out)]
pub(crate) struct Kit {
    slices: Vec<(String, SliceKey)>,
    sheet: Handle<Image>,
    items: Vec<Sprite>,
    pub(crate) font: Handle<Font>,
    pub(crate) digits: Handle<BitmapFont>,
    pub(crate) frame: (Sprite, NineSlice),
}

impl Kit {
    pub(crate) fn new(assets: &mut Assets) -> Outcome<Self> {
        let (sheet, atlas) = (assets.load::<Image>(PROPS), assets.load::<SpriteAtlas>(PROPS));
        let (image, atlas) =
            assets.get(&sheet).zip(assets.get(&atlas)).ok_or("the props did not load")?;
        let keys = atlas.slices().iter().filter_map(|it| Some((it.name.to_string(), *it.at(0)?)));
        let slices = Vec::from_iter(keys);

        let corner = find(&slices, "corner")?.area;
        let pixel =
            |x, y| image.pixel(corner.x as u32 + x, corner.y as u32 + y).unwrap_or_default();
        let (frame, borders) =
            frame_from_corner(&Image::from_fn(corner.width, corner.height, pixel)?)?;

        // Neighbouring digits share the outline between them.
        let row = region(find(&slices, "digits")?);
        let mut digits = BitmapFont::new(sheet.clone(), row.height.into());
        for (digit, x) in "0123456789:!".chars().zip((row.x..).step_by(5)) {
            digits.insert(digit, BitmapGlyph::new(Region { x, width: 5, ..row }, 4.0));
        }
        let frame = (Sprite::new(assets.add("frame", frame)), borders);
        let (digits, font) = (assets.add("digits", digits), assets.load(FONT));
        let mut kit = Self { items: Vec::new(), font, digits, frame, slices, sheet };
        let items = Item::ALL.map(|item| kit.sprite(&format!("item {item:?}").to_lowercase()));
        kit.items = items.into_iter().collect::<Outcome<_>>()?;
        Ok(kit)
    }

    pub(crate) fn item(&self, item: Item) -> Sprite {
        self.items[item as usize].clone()
    }

    pub(crate) fn slice(&self, name: &str) -> Outcome<&SliceKey> {
        find(&self.slices, name)
    }

    /// The slices that are named `prop/part`.
    pub(crate) fn parts(&self, prop: &str) -> impl Iterator<Item = (&str, &SliceKey)> {
        self.slices
            .iter()
            .filter_map(move |(name, key)| Some((name.strip_prefix(prop)?.strip_prefix('/')?, key)))
    }

    pub(crate) fn cut(&self, key: &SliceKey) -> Sprite {
        let pivot = key.pivot.unwrap_or_default().as_vec2() / key.area.size().as_vec2();
        Sprite::new(self.sheet.clone()).with_region(region(key)).with_pivot(pivot)
    }

    pub(crate) fn sprite(&self, name: &str) -> Outcome<Sprite> {
        Ok(self.cut(self.slice(name)?))
    }
}

fn find<'a>(slices: &'a [(String, SliceKey)], name: &str) -> Outcome<&'a SliceKey> {
    let slice = slices.iter().find(|slice| slice.0 == name);
    Ok(&slice.ok_or_else(|| format!("{PROPS} has no slice called `{name}`"))?.1)
}

fn region(SliceKey { area, .. }: &SliceKey) -> Region {
    Region::new(area.x as u16, area.y as u16, area.width as u16, area.height as u16)
}
