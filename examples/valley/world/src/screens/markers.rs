//! What follows a point of the world: damage, enemies' health and the quest's goal. They move in every
//! frame, so they go on the canvas and are never laid out.

use warpweft::math::{Affine2, DVec3};
use warpweft::prelude::*;
use warpweft::render3d::View3d;
use warpweft::transform::WorldTransform3d;

use super::tracker::Tracked;
use super::{CREAM, GOLD, INK, Screen, centered};
use crate::events::Hit;
use crate::game::combat::{Slime, Stats};

const SECONDS: f32 = 0.9;
const CORAL: Color = Color::hex(0xff6f5e);

/// The latest blows, each with its age.
#[derive(Resource, Clone, Default)]
#[resource(cosmetic)]
struct Numbers([Option<(Hit, f32)>; 8]);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Numbers::default());
    setup.add_system(When::Update, float).add_system(When::Draw, draw);
    Ok(())
}

fn float(mut hits: EventReader<Hit>, mut numbers: ResMut<Numbers>, time: Res<DeltaTime>) {
    for number in &mut numbers.0 {
        *number = number.map(|(hit, age)| (hit, age + time.seconds())).filter(|it| it.1 < SECONDS);
    }
    for &hit in hits.read() {
        numbers.0.rotate_right(1);
        numbers.0[0] = Some((hit, 0.0));
    }
}

fn draw(
    (numbers, tracked, stats): (Res<Numbers>, Res<Tracked>, Res<Stats>),
    (slimes, screens): (Query<(&Slime, &WorldTransform3d)>, Query<&Screen>),
    (view, camera, window): (Res<View3d>, Res<Camera>, Outside<Window>),
    mut canvas: OutsideMut<Canvas>,
) {
    if screens.count() > 0 {
        return;
    }
    let pixels = Vec2::from(window.size().map(|side| side as f32));
    let above = |place: DVec3, meters: f32| {
        let point = view.project(place + DVec3::Y * f64::from(meters))?;
        Some(camera.screen_view().to_layer(point * pixels))
    };
    let mut pen = canvas.pen(Layer::Screen);
    if let Some(at) = tracked.goal.and_then(|goal| above(goal, 2.1)) {
        let diamond =
            Shape::rounded(9.0, 9.0, 1.5).with_fill(GOLD).with_outline(INK.faded(0.6), 1.5);
        pen.shape(
            &diamond,
            Affine2::from_angle_translation(std::f32::consts::FRAC_PI_4, at - Vec2::Y * 8.0),
        );
    }
    for (slime, place) in &slimes {
        let (kind, place) = (stats.of(slime.species), place.position());
        let is_shown = slime.health < kind.health && place.distance(view.eye()) < 30.0;
        if let Some(at) = above(place, kind.size + 0.45).filter(|_| is_shown) {
            let share = slime.health as f32 / kind.health as f32;
            pen.rect(Rect::around(at, vec2(52.0, 7.0)), INK.faded(0.7));
            pen.rect(Rect::new(at.x - 25.0, at.y - 2.5, 50.0 * share, 5.0), CORAL);
        }
    }
    for &(hit, age) in numbers.0.iter().flatten() {
        let Some(at) = above(hit.at, 1.5 + age) else { continue };
        let color = if hit.is_on_hero { CORAL } else { CREAM };
        for (offset, color) in [(1.5, INK), (0.0, color)] {
            let color = color.faded((3.0 * (1.0 - age / SECONDS)).min(1.0));
            pen.text(at + offset, &centered(26.0, color), hit.damage);
        }
    }
}
