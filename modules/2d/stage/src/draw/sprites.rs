//! From sprites to instances.

use glam::{Affine2, Vec2};
use warpweft_ecs::prelude::*;
use warpweft_transform::WorldTransform2d;

use super::painter::Painter;
use super::queue::{Queue, Style};
use super::{Instance, Key, Look, patches};
use crate::gpu::Spot;
use crate::{
    Blend, Color, Depth, Effect, Filter, Group, Layer, NineSlice, Pickable, Sorting, Sprite, Tiling,
};

/// Sprites whose place in the world layer follows from their own row alone.
pub(super) type Plain = (
    (Without<ChildOf>, Without<Children>, Without<Group>, Without<Layer>, Without<Pickable>),
    (Without<Blend>, Without<Effect>, Without<NineSlice>, Without<Tiling>),
);

/// The others.
pub(super) type Fancy = Or<(
    Or<(With<ChildOf>, With<Children>, With<Group>, With<Layer>, With<Pickable>)>,
    Or<(With<Blend>, With<Effect>, With<NineSlice>, With<Tiling>)>,
)>;

pub(super) type PlainSprites<'w> =
    Query<'w, (Entity, &'static Sprite, &'static WorldTransform2d, Option<&'static Depth>), Plain>;

impl Sprite {
    /// Its one instance, given where its image is, unless it shows none of that.
    #[inline(always)]
    fn instance(
        &self,
        spot: Option<Spot>,
        affine: &Affine2,
        filter: Filter,
        color: Color,
    ) -> Option<Instance> {
        let (look, natural) = match spot {
            Some(spot) => {
                let region = spot.region.part(self.region)?;
                (Look::image(region, self.filter.unwrap_or(filter)), region.size())
            }
            None => (Look::SOLID, Vec2::ONE),
        };
        let size = self.size.unwrap_or(natural) * self.mirror();
        Some(Instance::about(affine, self.pivot, size, look, color))
    }
}

impl Painter<'_> {
    /// Walks columns, and starts a run only where the image, the order or the count of ids breaks.
    pub(super) fn plain_sprites(&mut self, sprites: &mut PlainSprites<'_>, queue: &mut Queue) {
        let (filter, by_y) = (self.filter, self.sorting == Sorting::Y);
        queue.begin(Key::default(), Style::default());
        queue.instances.reserve(sprites.count());
        sprites.for_each_slice(|(entities, sprites, places, depths)| {
            let (mut image, mut spot) = (&None, None);
            let mut run = None;
            for (row, ((entity, sprite), place)) in
                entities.iter().zip(sprites).zip(places).enumerate()
            {
                if sprite.image != *image {
                    (image, run) = (&sprite.image, None);
                    spot = image.as_ref().and_then(|image| self.spot(image));
                }
                if image.is_some() && spot.is_none() {
                    continue;
                }
                let (index, depth) = (entity.index(), depths.map_or(0.0, |depths| depths[row].0));
                if by_y || run != Some((index, depth)) {
                    let y = if by_y { place.position().y } else { 0.0 };
                    queue.begin_like_last(Key::new(depth, y, index), spot.map(|spot| spot.sheet));
                }
                run = Some((index.wrapping_add(1), depth));
                if let Some(instance) = sprite.instance(spot, &place.affine(), filter, sprite.color)
                {
                    queue.push(instance);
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
        let whole = sprite.instance(spot, affine, self.filter, color)?;
        spot.inspect(|spot| queue.use_sheet(spot.sheet));
        match whole.region().filter(|_| cuts.0.is_some() || cuts.1.is_some()) {
            None => queue.push(whole),
            Some(region) if queue.sight.sees(&whole) => {
                let size = sprite.size.unwrap_or(region.size());
                let mirror = Affine2::from_scale(sprite.mirror() * size.signum());
                let inner =
                    *affine * mirror * Affine2::from_translation(-sprite.pivot * size.abs());
                let filter = sprite.filter.unwrap_or(self.filter);
                patches::cut(
                    (region, size.abs()),
                    cuts,
                    (&inner, queue.sight.rect()),
                    |rect, part| {
                        queue.push(Instance::within(
                            &inner,
                            rect.min,
                            rect.size(),
                            Look::image(part, filter),
                            color,
                        ));
                    },
                );
            }
            Some(_) => {}
        }
        Some(whole)
    }
}
