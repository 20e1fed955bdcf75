//! A map's images as they load, fail and change, and the part of one that a tile shows.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use warpweft_assets::{AssetStatus, Assets, Handle, Image, Revision};
use warpweft_stage::Region;

use super::chunk::Source;
use crate::{LayerKind, Map, Picture, Tile, TileFrame, Tileset};

struct Slot {
    picture: Picture,
    /// The picture's image, or a copy with its colour key cut out.
    shown: Handle<Image>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Loading,
    Missing,
    /// An embedded image has no revision.
    Ready(UVec2, Option<Revision>),
}

/// A tile's picture.
#[derive(Clone, Copy)]
pub(super) struct Art<'a> {
    pub(super) source: Source,
    pub(super) region: Region,
    /// Its full size, of which the image's edge may cut the region short.
    pub(super) size: Vec2,
    pub(super) tileset: &'a Tileset,
}

impl Art<'_> {
    /// How much of its size the region covers.
    pub(super) fn share(&self) -> Vec2 {
        if self.source == Source::Missing { Vec2::ONE } else { self.region.size() / self.size }
    }
}

pub(super) struct Gallery {
    slots: Vec<Slot>,
    /// By the index of a tileset, and in a collection the id of a tile.
    of_tiles: BTreeMap<(usize, Option<u32>), u32>,
    of_layers: BTreeMap<usize, u32>,
    placeholder: Handle<Image>,
    /// For a tile that is in no tileset.
    unknown: Tileset,
    /// The assets' count of changes, when they were last looked at and none was loading.
    settled_at: Option<u64>,
    /// The most that a tile reaches out of its cell.
    pub(super) reach: f32,
}

impl Gallery {
    pub(super) fn new(map: &Map, placeholder: Handle<Image>) -> Self {
        let (mut slots, mut known) = (Vec::new(), BTreeMap::new());
        let mut slot_of = |picture: &Picture| {
            *known.entry((picture.image.clone(), picture.color_key)).or_insert_with(|| {
                let (shown, state) = (picture.image.clone(), State::Loading);
                slots.push(Slot { picture: picture.clone(), shown, state });
                slots.len() as u32 - 1
            })
        };
        let (mut of_tiles, mut of_layers) = (BTreeMap::new(), BTreeMap::new());
        for (index, (_, tileset)) in map.tilesets().enumerate() {
            let own = tileset.tiles.iter().map(|(&id, info)| (Some(id), &info.picture));
            for (id, picture) in own.chain([(None, &tileset.sheet)]) {
                of_tiles.extend(picture.as_ref().map(|picture| ((index, id), slot_of(picture))));
            }
        }
        for (index, layer) in map.layers.iter().enumerate() {
            if let LayerKind::Image(image) = &layer.kind {
                of_layers.extend(image.picture.as_ref().map(|picture| (index, slot_of(picture))));
            }
        }
        let unknown = Tileset { tile_size: map.layout.cell_size, ..Tileset::default() };
        Self { slots, of_tiles, of_layers, placeholder, unknown, settled_at: None, reach: 0.0 }
    }

    /// Catches up with the assets, and says whether any image has come, gone or changed.
    pub(super) fn refresh(&mut self, assets: &mut Assets) -> bool {
        if self.settled_at == Some(assets.changes()) {
            return false;
        }
        let changed =
            self.slots.iter_mut().map(|slot| slot.refresh(assets)).filter(|&it| it).count();
        let is_settled = self.slots.iter().all(|slot| slot.state != State::Loading);
        self.settled_at = is_settled.then(|| assets.changes());
        changed > 0
    }

    /// Works out the reach, which goes by the sizes of the images.
    pub(super) fn measure(&mut self, map: &Map) {
        let of_tileset = |(index, (first, tileset)): (usize, (Tile, &Tileset))| {
            let own = self.of_tiles.range((index, Some(0))..(index + 1, None));
            let sizes =
                own.filter_map(|(&(_, id), _)| Some(self.art(map, first.plus(id?), None)?.size));
            // A turned tile reaches as far as its diagonal.
            sizes.fold(tileset.tile_size.as_vec2(), Vec2::max).length() + tileset.offset.length()
        };
        let each = map.tilesets().enumerate().map(of_tileset);
        self.reach = each.fold(self.unknown.tile_size.as_vec2().length(), f32::max);
    }

    /// What a tile shows, unless its image is still to come. `stated` takes the place of its own
    /// left, top, width and height.
    pub(super) fn art<'a>(
        &'a self,
        map: &'a Map,
        tile: Tile,
        stated: Option<[u32; 4]>,
    ) -> Option<Art<'a>> {
        let Some(index) = map.tileset_index(tile) else {
            return Some(missing(&self.unknown, stated));
        };
        let (first, tileset) = &map.tilesets[index];
        let id = tile.gid() - first;
        let mut art = self.still(index, tileset, id, stated)?;
        let is_animated = tileset.tiles.get(&id).is_some_and(|info| !info.animation.is_empty());
        if is_animated && art.source != Source::Missing {
            art.source = Source::Animated(tile.gid());
        }
        Some(art)
    }

    fn still<'a>(
        &self,
        index: usize,
        tileset: &'a Tileset,
        id: u32,
        stated: Option<[u32; 4]>,
    ) -> Option<Art<'a>> {
        let slot = self.of_tiles.get(&(index, tileset.sheet.is_none().then_some(id)));
        let found = match slot.map(|&slot| (slot, self.slots[slot as usize].state)) {
            Some((_, State::Loading)) => return None,
            Some((slot, State::Ready(image, _))) => {
                stated.or_else(|| tileset.region_on(id, image)).and_then(|[x, y, width, height]| {
                    let size = UVec2::new(width, height);
                    let inside = size.min(image.saturating_sub(UVec2::new(x, y)));
                    let (source, region) = (Source::Image(slot), [x, y, inside.x, inside.y].into());
                    let art = Art { source, region, size: size.as_vec2(), tileset };
                    (inside.min_element() > 0).then_some(art)
                })
            }
            _ => None,
        };
        found.or_else(|| Some(missing(tileset, stated.or_else(|| Some(tileset.art(id)?.1)))))
    }

    /// The image that a run is drawn with at a time, and for an animated tile the region too.
    pub(super) fn image(
        &self,
        map: &Map,
        source: Source,
        milliseconds: u64,
    ) -> Option<(Option<&Handle<Image>>, Option<Region>)> {
        Some(match source {
            Source::Image(slot) => (Some(&self.slots[slot as usize].shown), None),
            Source::Missing => (Some(&self.placeholder), Some(Region::ALL)),
            Source::Plain | Source::Mark(_) => (None, None),
            Source::Animated(gid) => {
                let (index, found) =
                    map.tileset_index(Tile::new(gid)).zip(map.tile(Tile::new(gid)))?;
                let id = frame_at(&found.info?.animation, milliseconds)?;
                let art = self.still(index, found.tileset, id, None)?;
                (self.image(map, art.source, 0)?.0, Some(art.region))
            }
        })
    }

    /// An image layer's image and its size, unless it is still to come. `fallback` is the size of a
    /// placeholder for one whose size is not stated.
    pub(super) fn of_layer(&self, layer: usize, fallback: Vec2) -> Option<(&Handle<Image>, Vec2)> {
        let Slot { picture, shown, state } = &self.slots[*self.of_layers.get(&layer)? as usize];
        match state {
            State::Loading => None,
            State::Ready(size, _) => Some((shown, size.as_vec2())),
            State::Missing if picture.size.min_element() == 0 => {
                Some((&self.placeholder, fallback))
            }
            State::Missing => Some((&self.placeholder, picture.size.as_vec2())),
        }
    }
}

impl Slot {
    fn refresh(&mut self, assets: &mut Assets) -> bool {
        let Picture { image: handle, color_key, embedded, .. } = &self.picture;
        let image = embedded.as_deref().or_else(|| assets.get(handle));
        let state = match image {
            Some(image) if embedded.is_some() => State::Ready(image.size().into(), None),
            Some(image) => State::Ready(image.size().into(), assets.revision(handle)),
            None if assets.status(handle) == AssetStatus::Loading => State::Loading,
            None => State::Missing,
        };
        if std::mem::replace(&mut self.state, state) == state {
            return false;
        }
        if let Some(mut copy) = image.filter(|_| embedded.is_some() || color_key.is_some()).cloned()
        {
            let mut name = handle.path().to_owned();
            if let Some(key @ [r, g, b]) = *color_key {
                let keyed = copy.pixels_mut().iter_mut().filter(|pixel| pixel[..3] == key);
                keyed.for_each(|pixel| *pixel = [0; 4]);
                name += &format!("?without={r:02x}{g:02x}{b:02x}");
            }
            self.shown = assets.add(&name, copy);
            assets.release(&self.shown);
        }
        true
    }
}

/// Adds the chequer that stands for an image that did not load, and for a tile that is not there.
pub(super) fn add_placeholder(assets: &mut Assets) -> Handle<Image> {
    let colors = [[255, 0, 255, 255], [40, 0, 40, 255]];
    let image = Image::from_fn(16, 16, |x, y| colors[((x / 8 + y / 8) % 2) as usize]);
    assets.add("warpweft/missing tile", image.expect("16 by 16 is within an image's limits"))
}

fn missing(tileset: &Tileset, region: Option<[u32; 4]>) -> Art<'_> {
    let stated = region.map(|[.., width, height]| UVec2::new(width, height));
    let known = stated.into_iter().chain([tileset.tile_size]).find(|size| size.min_element() > 0);
    let size = known.unwrap_or(UVec2::splat(16)).as_vec2();
    Art { source: Source::Missing, region: Region::ALL, size, tileset }
}

/// The id that an animation shows. As in Tiled, it stops at a frame that lasts no time.
fn frame_at(frames: &[TileFrame], milliseconds: u64) -> Option<u32> {
    let lengths = || frames.iter().map(|frame| u64::from(frame.milliseconds));
    let mut left = match lengths().all(|length| length > 0) {
        true => milliseconds.checked_rem(lengths().sum())?,
        false => milliseconds,
    };
    let mut is_over =
        |length| length > 0 && left.checked_sub(length).map(|rest| left = rest).is_some();
    Some(frames[lengths().position(|length| !is_over(length))?].id)
}
