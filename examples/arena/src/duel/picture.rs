//! The ring, as it is seen. The rigs and the sparks draw themselves.

use std::ops::Range;

use warpweft::anim::{Humanoid, PosePlayer};
use warpweft::math::Affine2;
use warpweft::prelude::*;
use warpweft::stage::{Blend, Flash, Pen, Quad, Shake};

use super::blows::{Hit, Impact};
use super::ring::{CRATE_SIDE, Crate, HALF_WIDTH, LEDGE_SIZE, LEDGES};
use crate::look::palette::{GOLD, GROUND, INK, MIST, SLATE, STEEL};
use crate::look::{Team, sparks};

/// In the screen layer's units.
pub(super) const SCREEN: Vec2 = vec2(1280.0, 720.0);
const ZOOM: f32 = 3.0;
const WOOD: Color = Color::hex(0x6b5646);
/// Beyond the view, however it shakes.
const EDGE: f32 = 240.0;

pub(super) fn install(setup: &mut Setup) -> SystemResult {
    let mut camera = Camera::fit(SCREEN.x, SCREEN.y).with_background(INK);
    (camera.position, camera.zoom, camera.scales_screen) = (vec2(0.0, -84.0), ZOOM, true);
    setup.add(StageModule::default().with_camera(camera))?;
    sparks::install(setup, 0.8)?;
    setup.add_system(When::Update, jolt);
    setup.add_system(When::Draw, draw_hall).add_system(When::Draw, draw_things);
    Ok(())
}

fn jolt(mut hits: EventReader<Hit>, mut camera: ResMut<Camera>) {
    for hit in hits.read() {
        match hit.impact {
            Impact::Crate | Impact::Blocked => {}
            Impact::Clean => camera.shake(Shake::new(1.5, 0.15)),
            Impact::Knockout => {
                camera.shake(Shake::new(4.0, 0.5));
                camera.flash(Flash::new(Team::ALL[hit.by].light().faded(0.3), 0.3));
            }
        }
    }
}

fn draw_hall(spot: Res<sparks::Spot>, mut canvas: OutsideMut<Canvas>) {
    let mut pen = canvas.pen(Layer::World).with_depth(-3.0);
    pen.circle(vec2(0.0, -92.0), 62.0, INK.lerp(SLATE, 0.55));
    pen.ring(vec2(0.0, -92.0), 70.0, 1.0, SLATE);
    skyline(&mut pen, 1, 60.0..135.0, INK.lerp(GROUND, 0.6));
    skyline(&mut pen, 2, 22.0..72.0, GROUND);

    let mut pen = canvas.pen(Layer::World).with_depth(-2.0).with_blend(Blend::Add);
    let lamp = |(team, ledge): (Team, Vec2)| {
        Quad::new(vec2(1.2 * ledge.x, -30.0), vec2(460.0, 380.0))
            .with_color(team.color().faded(0.3))
    };
    pen.quads(Some(&spot.0)).extend(Team::ALL.into_iter().zip(LEDGES).map(lamp));

    let mut pen = canvas.pen(Layer::World).with_depth(-1.0);
    pen.rect(Rect::new(-EDGE, 0.0, 2.0 * EDGE, 60.0), GROUND);
    pen.rect(Rect::new(-EDGE, 0.0, 2.0 * EDGE, 7.0), SLATE);
    for seam in -8..=8 {
        pen.rect(Rect::new(seam as f32 * 25.0 - 0.3, 0.0, 0.6, 7.0), GROUND);
    }
    pen.rect(Rect::new(-EDGE, 0.0, 2.0 * EDGE, 1.2), STEEL);
    for (team, ledge) in Team::ALL.into_iter().zip(LEDGES) {
        let side = ledge.x.signum();
        let slab = Rect::around(ledge + vec2(0.0, LEDGE_SIZE.y / 2.0), LEDGE_SIZE);
        pen.line(ledge + vec2(0.0, 4.0), vec2(side * HALF_WIDTH, ledge.y + 26.0), 2.5, SLATE);
        pen.rect(slab, SLATE);
        pen.rect(Rect::around(ledge + vec2(0.0, 0.6), vec2(LEDGE_SIZE.x, 1.2)), MIST);
        pen.rect(Rect::around(vec2(side * (HALF_WIDTH + 20.0), -110.0), vec2(40.0, 220.0)), SLATE);
        pen.rect(
            Rect::around(vec2(side * (HALF_WIDTH + 4.0), -76.0), vec2(2.0, 136.0)),
            team.color(),
        );
        pen.rect(
            Rect::around(vec2(side * HALF_WIDTH / 2.0, 7.5), vec2(HALF_WIDTH - 8.0, 1.0)),
            team.dark(),
        );
    }
}

fn skyline(pen: &mut Pen, seed: u64, heights: Range<f32>, color: Color) {
    let (mut random, mut left) = (Random::new(seed), -EDGE);
    while left < EDGE {
        let width: f32 = random.within(18.0..36.0);
        // Lower towards the middle, where the fighters are.
        let height = random.within(heights.clone()) * (0.55 + 0.45 * left.abs() / EDGE);
        pen.rect(Rect::new(left, -height, width, height), color);
        for row in 1..(height / 7.0) as u32 {
            for column in 1..(width / 5.0) as u32 {
                let at = vec2(left + 5.0 * column as f32, 7.0 * row as f32 - height);
                if random.chance(0.13) {
                    pen.rect(Rect::around(at, vec2(1.6, 2.4)), color.lerp(GOLD, 0.22));
                }
            }
        }
        left += width + 1.0;
    }
}

fn draw_things(
    crates: Query<&WorldTransform2d, With<Crate>>,
    fighters: Query<(&WorldTransform2d, &PosePlayer)>,
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(Layer::World);
    // Until the first step a rig has no pose, and is not drawn.
    for (place, _) in fighters.iter().filter(|(_, rig)| rig.joint(Humanoid::HIPS).is_some()) {
        let feet = place.affine().translation;
        let width = 20.0 / (1.0 - feet.y / 90.0);
        let shadow = Shape::rounded(2.0 * width, 3.6, 1.8).with_fill(INK.faded(0.7));
        pen.shape(&shadow, Affine2::from_translation(vec2(feet.x, 3.0)));
    }
    let (inner, dark) = (CRATE_SIDE - 7.0, WOOD.lerp(INK, 0.45));
    let brace = Vec2::splat(inner / 2.0 - 0.5);
    let parts = [
        Shape::rounded(CRATE_SIDE, CRATE_SIDE, 1.5).with_fill(WOOD).with_outline(INK, 1.0),
        Shape::rect(inner, inner).with_fill(dark),
        Shape::line(-brace, brace, 2.6).with_fill(WOOD),
        Shape::line(-brace.perp(), brace.perp(), 2.6).with_fill(WOOD),
    ];
    for place in &crates {
        parts.iter().for_each(|part| pen.shape(part, place.affine()));
    }
}
