//! What is drawn over the world itself.

use warpweft_ecs::World;
use warpweft_stage::{Camera, Pen, View};

use crate::ui::Ui;

/// Draws on the overlay, onto which the view maps the world.
type Draw = fn(&World, &mut Pen<'_>, &View);

/// A picture of something unseen, which a button turns on.
#[derive(Clone, Copy)]
pub(crate) struct Gizmo {
    pub(crate) name: &'static str,
    pub(crate) is_on: bool,
    draw: Draw,
}

pub(crate) const BUILT_IN: &[Gizmo] = &[
    #[cfg(feature = "physics")]
    Gizmo::new("Colliders", colliders),
];

impl Gizmo {
    #[cfg(any(feature = "nav", feature = "physics"))]
    pub(crate) const fn new(name: &'static str, draw: Draw) -> Self {
        Self { name, is_on: false, draw }
    }

    pub(crate) fn draw(&self, ui: &mut Ui<'_>, world: &World) {
        if let (true, Ok(camera)) = (self.is_on, world.resource::<Camera>()) {
            let view = ui.onto(camera.view());
            (self.draw)(world, &mut ui.under_panels(), &view);
        }
    }
}

#[cfg(feature = "physics")]
fn colliders(world: &World, pen: &mut Pen<'_>, view: &View) {
    use warpweft_physics::{BodyKind, Physics};
    use warpweft_runtime::math::Affine2;
    use warpweft_stage::Shape;

    use crate::ui::theme::{ACCENT, DIM, GOOD, VIOLET, WARM};

    for outline in world.resource().into_iter().flat_map(Physics::outlines) {
        let color = match outline.kind {
            _ if outline.sensor => VIOLET,
            _ if outline.asleep => DIM,
            BodyKind::Dynamic => WARM,
            BodyKind::Kinematic => ACCENT,
            BodyKind::Static => GOOD,
        };
        let (corners, radius) = (outline.corners(), outline.radius() * view.scale);
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut sides = ends.map(|(&from, &to)| (view.to_pixels(from), view.to_pixels(to)));
        if corners.len() > 2 || radius == 0.0 {
            sides.for_each(|(from, to)| pen.line(from, to, 1.5, color));
        } else if let Some((from, to)) = sides.next() {
            let capsule = Shape::line(from, to, radius * 2.0).with_fill(color.faded(0.0));
            pen.shape(&capsule.with_outline(color, 1.5), Affine2::IDENTITY);
        }
    }
}

#[cfg(feature = "nav")]
pub(crate) fn paths<G>(world: &World, pen: &mut Pen<'_>, view: &View)
where
    G: warpweft_nav::NavGrid + warpweft_ecs::Resource,
{
    use warpweft_nav::Agent;
    use warpweft_transform::Transform2d;

    use crate::ui::theme::ACCENT;

    let Ok(grid) = world.resource::<G>() else { return };
    for (agent, transform) in &world.query::<(&Agent, &Transform2d)>() {
        let stops = agent.path().iter().map(|&tile| view.to_pixels(agent.position_at(grid, tile)));
        stops.fold(view.to_pixels(transform.position), |from, to| {
            pen.line(from, to, 1.5, ACCENT);
            pen.circle(to, 3.0, ACCENT);
            to
        });
    }
}
