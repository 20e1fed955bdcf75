//! From sprites to instances.

use glam::{Affine2, Vec2};
use warpweft_ecs::prelude::*;
use warpweft_transform::WorldTransform2d;

use super::painter::Painter;
use super::queue::{Queue, Style};
use super::{Instance, Key, Look, patches};
use crate::gpu::Spot;
use crate::{
    Accent, BitmapText, Blend, Depth, Effect, Filter, Group, Layer, NineSlice, Pickable, Rect,
    Region, Shape, Sorting, Sprite, Text, Tiling,
};

/// Sprites whose place in the world layer follows from their own row alone, and which are all that
/// their entities draw, so that nothing comes between two neighbours.
pub(super) type Plain = (
    (Without<ChildOf>, Without<Children>, Without<Group>, Without<Layer>, Without<Pickable>),
    (Without<Blend>, Without<Effect>, Without<NineSlice>, Without<Tiling>, Without<Accent>),
    (Without<Shape>, Without<Text>, Without<BitmapText>),
);

/// The others.
pub(super) type Fancy = Or<(
    Or<(With<ChildOf>, With<Children>, With<Group>, With<Layer>, With<Pickable>)>,
    Or<(With<Blend>, With<Effect>, With<NineSlice>, With<Tiling>, With<Accent>)>,
    Or<(With<Shape>, With<Text>, With<BitmapText>)>,
)>;

pub(super) type PlainSprites<'w> =
    Query<'w, (Entity, &'static Sprite, &'static WorldTransform2d, Option<&'static Depth>), Plain>;

/// The rows that are compared before they are drawn, and so are still in the nearest cache.
const STRETCH: usize = 128;

impl Sprite {
    /// Its look and its mirrored size, given where its image is, unless it shows none of that.
    #[inline]
    fn form(&self, spot: Option<Spot>, filter: Filter) -> Option<(Look, Vec2)> {
        let (look, natural) = match spot {
            Some(spot) => {
                let region = spot.region.part(self.region)?;
                (Look::image(region, self.filter.unwrap_or(filter)), self.size_of(region))
            }
            None => (Look::SOLID, Vec2::ONE),
        };
        Some((look, self.size.unwrap_or(natural) * self.mirror()))
    }

    #[inline(always)]
    fn has_form_of(&self, other: &Self) -> bool {
        self.region == other.region
            && self.image == other.image
            && self.size == other.size
            && (self.flip_x, self.flip_y, self.turned) == (other.flip_x, other.flip_y, other.turned)
            && self.filter == other.filter
    }
}

impl Painter<'_> {
    /// Walks columns in stretches of sprites that have one form and follow each other in the order.
    pub(super) fn plain_sprites(&mut self, sprites: &mut PlainSprites<'_>, queue: &mut Queue) {
        let by_y = self.sorting == Sorting::Y;
        queue.begin(Key::default(), Style::default());
        queue.instances.reserve(sprites.count());
        sprites.for_each_slice(|(entities, sprites, places, depths)| {
            let rank = |row| {
                let index = entities.get(row).map_or(0, |entity| entity.index());
                (index, depths.map_or(0.0, |depths| depths[row].0))
            };
            let mut end = 0;
            while let Some(first) = sprites.get(end) {
                let (start, (index, depth)) = (end, rank(end));
                let limit = sprites.len().min(start + if by_y { 1 } else { STRETCH });
                let breaks = |&row: &usize| {
                    rank(row) != (index.wrapping_add((row - start) as u32), depth)
                        || !sprites[row].has_form_of(first)
                };
                end = (start + 1..limit).find(breaks).unwrap_or(limit);

                let spot = first.image.as_ref().and_then(|image| self.spot(image));
                let is_ready = spot.is_some() || first.image.is_none();
                let form = first.form(spot, self.filter).filter(|_| is_ready);
                let Some((look, size)) = form else { continue };
                let y = if by_y { places[start].position().y } else { 0.0 };
                queue.begin_like_last(Key::new(depth, y, index), spot.map(|spot| spot.sheet));
                let rows = sprites[start..end].iter().zip(&places[start..end]);
                let instances = rows.map(|(sprite, place)| {
                    Instance::about(&place.affine(), sprite.pivot, size, look, sprite.color)
                });
                match first.turned {
                    false => queue.extend(instances),
                    true => queue.extend(instances.map(Instance::turned_back)),
                }
            }
        });
    }

    /// Draws one sprite into the open run, and gives its whole rectangle.
    pub(super) fn sprite(
        &mut self,
        sprite: &Sprite,
        cuts: (Option<&NineSlice>, Option<&Tiling>),
        (affine, opacity): (&Affine2, f32),
        queue: &mut Queue,
    ) -> Option<Instance> {
        let spot = match &sprite.image {
            Some(image) => Some(self.spot(image)?),
            None => None,
        };
        let color = sprite.color.faded(opacity);
        let filter = sprite.filter.unwrap_or(self.filter_in(queue));
        let (look, size) = sprite.form(spot, filter)?;
        let whole = Instance::about(affine, sprite.pivot, size, look, color);
        let whole = if sprite.turned { whole.turned_back() } else { whole };
        spot.inspect(|spot| queue.use_sheet(spot.sheet));
        match whole.region().filter(|_| cuts.0.is_some() || cuts.1.is_some()) {
            None => queue.push(whole),
            Some(region) if queue.sight.sees(&whole) => {
                let size = sprite.size.unwrap_or(sprite.size_of(region));
                let mirror = Affine2::from_scale(sprite.mirror() * size.signum());
                let inner =
                    *affine * mirror * Affine2::from_translation(-sprite.pivot * size.abs());
                let piece = |rect: Rect, part| {
                    let look = Look::image(part, filter);
                    Instance::within(&inner, rect.min, rect.size(), look, color)
                };
                let seen = (&inner, queue.sight.rect());
                if sprite.turned {
                    let upright = Region::new(0, 0, region.height, region.width);
                    patches::cut((upright, size.abs()), cuts, seen, |rect, part| {
                        queue.push(piece(rect, region.turned_part(part)).turned_back());
                    });
                } else {
                    patches::cut((region, size.abs()), cuts, seen, |rect, part| {
                        queue.push(piece(rect, part));
                    });
                }
            }
            Some(_) => {}
        }
        Some(whole)
    }
}
