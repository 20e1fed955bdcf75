//! Drawing skins. They go on the canvas, so that a figure is one entity however many parts it has.

use glam::Affine2;
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Clock, Setup, When};
use warpweft_stage::{Blend, Canvas, Depth, Effect, Group, Layer, Pen};
use warpweft_transform::{Interpolated2d, WorldTransform2d};

use super::skin::Look;
use crate::{PosePlayer, Skin};

#[derive(QueryData)]
struct Figure<'w> {
    entity: Entity,
    player: &'w PosePlayer,
    skin: &'w Skin,
    place: &'w WorldTransform2d,
    blend: Option<&'w Blend>,
    effect: Option<&'w Effect>,
    #[query(has = Interpolated2d)]
    is_interpolated: bool,
}

#[derive(QueryData)]
struct Node<'w> {
    parent: Option<&'w ChildOf>,
    place: Option<&'w WorldTransform2d>,
    layer: Option<&'w Layer>,
    depth: Option<&'w Depth>,
    group: Option<&'w Group>,
}

#[derive(SystemParam)]
struct Figures<'w> {
    all: Query<'w, Figure<'static>>,
    nodes: Query<'w, Node<'static>, EvenDisabled>,
}

/// What an entity and its ancestors decide between them.
struct Inherited {
    layer: Option<Layer>,
    depth: f32,
    y: f32,
    opacity: f32,
}

pub(super) fn install(setup: &mut Setup<'_>, poses_in_steps: bool) {
    let draw =
        move |figures: Figures, canvas: Option<OutsideMut<Canvas>>, clock: Outside<Clock>| {
            if let Some(mut canvas) = canvas {
                figures.draw(&mut canvas, if poses_in_steps { clock.alpha() } else { 1.0 });
            }
        };
    setup.add_system(When::Draw, draw.named("draw skins"));
}

impl Figures<'_> {
    fn draw(&self, canvas: &mut Canvas, alpha: f32) {
        for figure in &self.all {
            let Inherited { layer, depth, y, opacity } = self.inherit(&figure);
            if opacity > 0.0 {
                let pen = canvas.pen(layer.unwrap_or_default()).with_depth(depth).with_y(y);
                let mut pen = pen.with_blend(figure.blend.copied().unwrap_or_default());
                if let Some(effect) = figure.effect {
                    pen = pen.with_effect(effect.clone());
                }
                figure.draw(&mut pen, if figure.is_interpolated { alpha } else { 1.0 }, opacity);
            }
        }
    }

    fn inherit(&self, figure: &Figure<'_>) -> Inherited {
        let y = figure.place.position().y;
        let mut own = Inherited { layer: None, depth: 0.0, y, opacity: 1.0 };
        let parent_of = |node: &Node<'_>| self.nodes.get(node.parent?.0).ok();
        for node in std::iter::successors(self.nodes.get(figure.entity).ok(), parent_of) {
            if let Some(group) = node.group {
                own.opacity *= if group.visible { group.opacity.clamp(0.0, 1.0) } else { 0.0 };
                if group.together {
                    (own.depth, own.y) = (0.0, node.place.map_or(y, |place| place.position().y));
                }
            }
            own.depth += node.depth.map_or(0.0, |depth| depth.0);
            own.layer = own.layer.or(node.layer.copied());
        }
        own
    }
}

impl Figure<'_> {
    fn draw(&self, pen: &mut Pen<'_>, share: f32, opacity: f32) {
        let body = self.place.affine() * Affine2::from_scale(self.player.mirror());
        for part in self.skin.parts() {
            let Some(bone) = self.player.place(part.bone, share) else { continue };
            let place = body * bone * part.transform.to_affine();
            match &part.look {
                Look::Shape(shape) => {
                    let outline = shape.outline.faded(opacity);
                    let faded = shape.clone().with_fill(shape.fill.faded(opacity));
                    pen.shape(&faded.with_outline(outline, shape.outline_width), place);
                }
                Look::Sprite(sprite) => {
                    pen.sprite(&sprite.clone().with_color(sprite.color.faded(opacity)), place);
                }
            }
        }
    }
}
