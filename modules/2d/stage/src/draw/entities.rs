//! Drawing a world's entities.

use glam::Affine2;
use warpweft_ecs::prelude::*;
use warpweft_transform::WorldTransform2d;

use super::hierarchy::{Hierarchy, Node};
use super::painter::Painter;
use super::sprites::{Fancy, PlainSprites};
use super::{Frame, Instance, Queue, figures};
use crate::picking::Hit;
use crate::{
    BitmapText, Blend, Effect, Layer, Layers, NineSlice, Pickable, Picking, Shape, Sprite, Text,
    Tiling,
};

/// What everything that is drawn has.
#[derive(QueryData)]
struct Drawn<'w> {
    node: Node<'w>,
    place: &'w WorldTransform2d,
    blend: Option<&'w Blend>,
    effect: Option<&'w Effect>,
    #[query(has = Pickable)]
    is_pickable: bool,
}

type Cuts = (Option<&'static NineSlice>, Option<&'static Tiling>);

#[derive(SystemParam)]
pub(crate) struct Entities<'w> {
    hierarchy: Hierarchy<'w>,
    plain_sprites: PlainSprites<'w>,
    sprites: Query<'w, (Drawn<'static>, &'static Sprite, Cuts), Fancy>,
    shapes: Query<'w, (Drawn<'static>, &'static Shape)>,
    texts: Query<'w, (Drawn<'static>, &'static Text)>,
    labels: Query<'w, (Drawn<'static>, &'static BitmapText)>,
    picking: ResMut<'w, Picking>,
}

impl Entities<'_> {
    /// An entity that has several of the four is drawn as a sprite, a shape, a text and a bitmap text,
    /// from the bottom up.
    pub(super) fn draw(&mut self, painter: &mut Painter<'_>, frame: &mut Frame, layers: &Layers) {
        self.hierarchy.resolve(painter.sorting);
        self.picking.hits.clear();
        if let Some(queue) = frame.queue(Layer::World) {
            painter.plain_sprites(&mut self.plain_sprites, queue);
        }

        let mut each =
            Each { hierarchy: &self.hierarchy, hits: &mut self.picking.hits, painter, frame };
        self.sprites.for_each(|(drawn, sprite, cuts)| {
            each.draw(&drawn, true, |painter, place, queue, pick| {
                painter.sprite(sprite, cuts, place, queue).into_iter().for_each(pick);
            });
        });
        self.shapes.for_each(|(drawn, shape)| {
            each.draw(&drawn, true, |_, (affine, opacity), queue, pick| {
                figures::shape(shape, affine, |mut instance| {
                    pick(instance);
                    instance.color = instance.color.faded(opacity);
                    if instance.color.a > 0 {
                        queue.push(instance);
                    }
                });
            });
        });
        self.texts.for_each(|(drawn, Text { text, style })| {
            each.draw(&drawn, false, |painter, place, queue, pick| {
                painter.text(text, style, place, queue).into_iter().for_each(pick);
            });
        });
        self.labels.for_each(|(drawn, BitmapText { text, style })| {
            each.draw(&drawn, false, |painter, place, queue, pick| {
                let filter = painter.filter_in(queue);
                painter.bitmap_text(text, style, place, filter, queue).into_iter().for_each(pick);
            });
        });
        self.picking.sort(layers);
    }
}

struct Each<'a, 'h, 'p> {
    hierarchy: &'a Hierarchy<'h>,
    hits: &'a mut Vec<Hit>,
    painter: &'a mut Painter<'p>,
    frame: &'a mut Frame,
}

impl Each<'_, '_, '_> {
    /// Opens a run for an entity that is to be seen. `paint` gets its transform and opacity, the
    /// queue, and a function to give the areas by which it is picked.
    #[inline]
    fn draw(
        &mut self,
        drawn: &Drawn<'_>,
        takes_color: bool,
        paint: impl FnOnce(&mut Painter<'_>, (&Affine2, f32), &mut Queue, &mut dyn FnMut(Instance)),
    ) {
        let Some(placement) = self.hierarchy.place(&drawn.node, self.painter.sorting) else {
            return;
        };
        let (layer, key, clip) = (placement.layer, placement.key, placement.clip);
        let style =
            self.painter.style(drawn.blend.copied().unwrap_or_default(), drawn.effect, clip);
        let Some((style, queue)) = style.zip(self.frame.queue(layer)) else { return };
        queue.begin(key, style);

        let is_pickable = drawn.is_pickable && !matches!(layer, Layer::Offscreen(_));
        let (entity, view) = (drawn.node.entity, queue.view);
        let mut pick = |area| {
            self.hits.extend(is_pickable.then_some(Hit { entity, layer, key, clip, view, area }))
        };
        let (mut affine, accent) = (drawn.place.affine(), placement.accent);
        affine.translation += accent.offset;
        paint(self.painter, (&affine, placement.opacity), queue, &mut pick);
        if takes_color && accent.color.a > 0 {
            queue.paint_over(accent.color);
        }
    }
}
