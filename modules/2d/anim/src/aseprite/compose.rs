//! Painting a frame's cels in the editor's order.

use glam::UVec2;
use warpweft_assets::LoadError;

use super::blend::{Pixel, times};
use super::parts::Tiles;
use crate::{Aseprite, AsepriteFrame, AsepriteLayer, Cel, ColorMode, PixelRect};

/// The pixels that one frame may paint, counting each time that one is painted over.
const MOST_PAINT: u64 = 1 << 27;
const CLEAR: Pixel = [0; 4];

/// The pixels of a part of the sprite.
pub(super) struct Canvas {
    area: PixelRect,
    pixels: Vec<Pixel>,
}

impl Canvas {
    pub(super) fn new(area: PixelRect) -> Self {
        Self { area, pixels: vec![CLEAR; area.pixels() as usize] }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks_exact(self.area.width as usize)
    }

    /// The rows of a part of this canvas.
    pub(super) fn rows_of(&mut self, part: PixelRect) -> impl Iterator<Item = &mut [Pixel]> {
        let start = (part.corner() - self.area.corner()).as_uvec2();
        let rows = self.pixels.chunks_exact_mut(self.area.width as usize);
        rows.skip(start.y as usize)
            .take(part.height as usize)
            .map(move |row| &mut row[start.x as usize..][..part.width as usize])
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.pixels.into_flattened()
    }
}

/// What a frame paints, from the bottom up. Making it reads no pixels.
pub(super) struct Plan<'a> {
    sprite: &'a Aseprite,
    frame: &'a AsepriteFrame,
    coats: Vec<Coat<'a>>,
}

struct Coat<'a> {
    layer: &'a AsepriteLayer,
    /// It is on the canvas, and is not empty.
    area: PixelRect,
    source: Source<'a>,
}

enum Source<'a> {
    Cel(&'a Cel),
    Group(Vec<Coat<'a>>),
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        sprite: &'a Aseprite,
        index: usize,
        shows: &dyn Fn(&AsepriteLayer) -> bool,
    ) -> Result<Self, LoadError> {
        let frame = sprite.frames.get(index).ok_or_else(|| {
            let last = sprite.frames.len() - 1;
            LoadError::Invalid(format!("it has no frame {index}; its frames are 0 to {last}"))
        })?;
        let shown = frame.cels.iter().filter(|cel| shows(&sprite.layers[cel.layer]));
        let cels: Vec<_> =
            shown.filter_map(|cel| Some((cel, cel.area.within(sprite.size)?))).collect();
        let plan = Self { sprite, frame, coats: stack(sprite, None, &cels) };
        LoadError::check(plan.cost(), MOST_PAINT, "pixels to paint in one frame")?;
        Ok(plan)
    }

    /// The part of the canvas that it paints, if any.
    pub(super) fn area(&self) -> Option<PixelRect> {
        area_of(&self.coats)
    }

    /// How many pixels it paints.
    pub(super) fn cost(&self) -> u64 {
        cost_of(&self.coats)
    }

    /// The canvas must hold the plan's area.
    pub(super) fn paint(&self, canvas: &mut Canvas) {
        self.paint_coats(&self.coats, canvas);
    }

    fn paint_coats(&self, coats: &[Coat<'_>], canvas: &mut Canvas) {
        for &Coat { layer, area, ref source } in coats {
            let is_grey = self.sprite.color_mode == ColorMode::Grayscale;
            let mode = if is_grey { layer.blend_mode.for_greys() } else { layer.blend_mode };
            let lay = |under: &mut [Pixel], over: &[Pixel], opacity: u8| {
                let opacity = times(opacity.into(), layer.opacity.into()) as u8;
                mode.lay(under, over, opacity);
            };
            match source {
                Source::Cel(cel) => {
                    let start = (area.corner() - cel.area.corner()).as_uvec2();
                    let mut row = vec![CLEAR; area.width as usize];
                    for (under, y) in canvas.rows_of(area).zip(start.y..) {
                        self.read_row(cel, start.with_y(y), &mut row);
                        lay(under, &row, cel.opacity);
                    }
                }
                Source::Group(members) => {
                    let mut apart = Canvas::new(area);
                    self.paint_coats(members, &mut apart);
                    for (under, over) in canvas.rows_of(area).zip(apart.rows()) {
                        lay(under, over, u8::MAX);
                    }
                }
            }
        }
    }

    /// Fills `row` with a cel's colours, rightwards from `start`.
    fn read_row(&self, cel: &Cel, start: UVec2, row: &mut [Pixel]) {
        let Aseprite { blocks, layers, color_mode, transparent_index, .. } = self.sprite;
        let hole = (!layers[cel.layer].background).then_some(*transparent_index);
        let color = |bytes: &[u8]| match *color_mode {
            ColorMode::Rgba => [bytes[0], bytes[1], bytes[2], bytes[3]],
            ColorMode::Grayscale => [bytes[0], bytes[0], bytes[0], bytes[1]],
            ColorMode::Indexed if hole == Some(bytes[0]) => CLEAR,
            ColorMode::Indexed => *self.frame.palette.get(usize::from(bytes[0])).unwrap_or(&CLEAR),
        };
        let (block, depth) = (&blocks[cel.block], color_mode.bytes());
        match &cel.tiles {
            None => {
                let first = start.y as usize * cel.area.width as usize + start.x as usize;
                let pixels = block[first * depth..].chunks_exact(depth);
                row.iter_mut().zip(pixels).for_each(|(pixel, bytes)| *pixel = color(bytes));
            }
            Some(tiles) => {
                let pixels = &blocks[self.sprite.tilesets[tiles.tileset].block];
                let empty = color(&[*transparent_index, 0, 0, 0]);
                for (pixel, x) in row.iter_mut().zip(start.x..) {
                    let index = self.find_in_tileset(tiles, block, start.with_x(x));
                    *pixel = index.map_or(empty, |index| color(&pixels[index * depth..]));
                }
            }
        }
    }

    /// Which of the tileset's pixels a tilemap shows at a point.
    fn find_in_tileset(&self, tiles: &Tiles, map: &[u8], point: UVec2) -> Option<usize> {
        let tileset = &self.sprite.tilesets[tiles.tileset];
        let size = tileset.tile_size;
        let (cell, mut inner) = (point / size, point % size);
        let first = (cell.y as usize * tiles.columns + cell.x as usize) * tiles.bytes_each;
        let bytes = &map[first..][..tiles.bytes_each];
        let tile = bytes.iter().rfold(0, |tile: u32, &byte| tile << 8 | u32::from(byte));

        let [across, down, diagonal] = tiles.flip_masks.map(|mask| tile & mask != 0);
        if across {
            inner.x = size.x - 1 - inner.x;
        }
        if down {
            inner.y = size.y - 1 - inner.y;
        }
        if diagonal {
            inner = UVec2::new(inner.y, inner.x);
        }
        let id = (tile & tiles.id_mask).checked_shr(tiles.id_mask.trailing_zeros())?;
        ((tileset.first_drawn..tileset.tile_count).contains(&id) && inner.cmplt(size).all())
            .then(|| ((id * size.y + inner.y) * size.x + inner.x) as usize)
    }
}

/// Orders the cels that are within a group, or within the sprite. They come in their layers' order.
fn stack<'a>(
    sprite: &'a Aseprite,
    group: Option<usize>,
    cels: &[(&'a Cel, PixelRect)],
) -> Vec<Coat<'a>> {
    let layers = &sprite.layers;
    // The layer that stands for a cel here: its own, or the member of `group` that holds that.
    let member = |cel: &Cel| {
        let outwards = std::iter::successors(Some(cel.layer), |&layer| layers[layer].parent);
        let mut inside = outwards.take_while(|&layer| Some(layer) != group);
        if sprite.composes_groups { inside.last() } else { inside.next() }.unwrap_or(cel.layer)
    };
    let runs = cels.chunk_by(|a, b| member(a.0) == member(b.0)).map(|run| {
        let ((cel, area), index) = (run[0], member(run[0].0));
        let layer = &layers[index];
        let (area, source, z_index) = if index == cel.layer {
            (area, Source::Cel(cel), i64::from(cel.z_index))
        } else {
            let members = stack(sprite, Some(index), run);
            (area_of(&members).unwrap_or(area), Source::Group(members), 0)
        };
        let place = if sprite.composes_groups { layer.rank } else { index } as i64;
        ((!layer.background, place + z_index, z_index), Coat { layer, area, source })
    });
    let mut coats: Vec<_> = runs.collect();
    coats.sort_by_key(|&(order, _)| order);
    coats.into_iter().map(|(_, coat)| coat).collect()
}

fn area_of(coats: &[Coat<'_>]) -> Option<PixelRect> {
    coats.iter().map(|coat| coat.area).reduce(PixelRect::union)
}

fn cost_of(coats: &[Coat<'_>]) -> u64 {
    let cost = |coat: &Coat<'_>| match &coat.source {
        Source::Cel(_) => coat.area.pixels(),
        Source::Group(members) => coat.area.pixels() + cost_of(members),
    };
    coats.iter().map(cost).sum()
}
