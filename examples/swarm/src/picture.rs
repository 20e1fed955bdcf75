//! Drawing: presentation systems, which read the simulation and can change nothing in it.
//!
//! A boid has no sprite. One walk turns each row into a quad, and they all take one draw.

use warpweft::prelude::*;
use warpweft::stage::{BitmapTextStyle, Quad};

use crate::pointer::{Click, KILL_RADIUS, Pointer, SCATTER_RADIUS};
use crate::rewind::Rewind;
use crate::{Census, Position, Predator, Tint, Velocity};

pub(crate) const NIGHT: Color = Color::hex(0x05060f);
const LIGHT: Layer = Layer::additive("light");
const BLOOD: Color = Color::hex(0xff2a4a);
/// In pixels, with its glow.
const PREDATOR_LENGTH: f32 = 64.0;
const RIPPLE_SECONDS: f32 = 0.6;

#[derive(Resource)]
#[resource(left_out)]
struct Art {
    dart: Handle<Image>,
}

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    let dart = setup.services().get_mut::<Assets>()?.add("dart", paint_dart()?);
    setup.world().insert_resource(Art { dart });
    setup
        .add_system(When::Draw, draw_boids)
        .add_system(When::Draw, draw_predators)
        .add_system(When::Draw, draw_pointer)
        .add_system(When::Draw, draw_hint);
    Ok(())
}

/// A notched arrowhead that points right, in a soft glow. It is twice as long as it is wide.
fn paint_dart() -> Result<Image, warpweft::assets::LoadError> {
    Image::from_fn(48, 24, |x, y| {
        let at = (vec2(x as f32, y as f32) + 0.5 - vec2(24.0, 12.0)).abs().with_x(x as f32 - 23.5);
        let (flank, notch) = (at.y - (17.0 - at.x) * 0.21, (-7.0 - at.x) - at.y * 1.1);
        let body = (0.5 - flank.max(notch) / 2.0).clamp(0.0, 1.0);
        let glow = (1.0 - (at / vec2(24.0, 12.0)).length()).max(0.0);
        [255, 255, 255, (body.max(glow * glow * 0.8) * 255.0) as u8]
    })
}

/// How far the picture is behind the last step, in seconds. Drawing things back along their velocity
/// by that much keeps them smooth at any frame rate.
fn lag(clock: &Clock, rewind: &Rewind) -> f32 {
    if rewind.is_held { 0.0 } else { (1.0 - clock.alpha()) * clock.step_seconds() }
}

fn dart(position: &Position, velocity: &Velocity, lag: f32, length: f32) -> Quad {
    Quad::new(position.0 - velocity.0 * lag, vec2(length, length / 2.0)).with_direction(velocity.0)
}

fn draw_boids(
    mut boids: Query<(&Position, &Velocity, &Tint)>,
    (art, census): (Res<Art>, Res<Census>),
    (clock, rewind, mut canvas): (Outside<Clock>, Outside<Rewind>, OutsideMut<Canvas>),
) {
    // Light adds up, so the more boids there are, the smaller and fainter each is.
    let room = (100_000.0 / census.usual_total() as f32).sqrt();
    let length = (9.0 * room.sqrt()).clamp(3.0, 26.0);
    let opacity = (110.0 * room).clamp(8.0, 255.0) as u8;

    let (lag, mut pen) = (lag(&clock, &rewind), canvas.pen(LIGHT));
    let mut quads = pen.quads(Some(&art.dart));
    boids.for_each(|(position, velocity, &Tint([r, g, b]))| {
        quads.push(dart(position, velocity, lag, length).with_color(Color::rgba(r, g, b, opacity)));
    });
}

fn draw_predators(
    mut predators: Query<(&Position, &Velocity), With<Predator>>,
    art: Res<Art>,
    (clock, rewind, mut canvas): (Outside<Clock>, Outside<Rewind>, OutsideMut<Canvas>),
) {
    let (lag, mut pen) = (lag(&clock, &rewind), canvas.pen(LIGHT));
    let mut quads = pen.quads(Some(&art.dart));
    predators.for_each(|(position, velocity)| {
        quads.push(dart(position, velocity, lag, PREDATOR_LENGTH).with_color(BLOOD));
        quads.push(dart(position, velocity, lag, PREDATOR_LENGTH * 0.45));
    });
}

/// A replayed step sends its click again, and this reader is not given it twice.
fn draw_pointer(
    (players, mut clicks): (Option<Res<StepInputs<Pointer>>>, EventReader<Click>),
    mut ripple: Local<Option<(Vec2, Timer)>>,
    dt: Res<DeltaTime>,
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(LIGHT);
    if let Some(point) = players.and_then(|players| players[0].position) {
        pen.ring(point, KILL_RADIUS, 1.5, Color::WHITE.faded(0.6));
    }
    if let Some(&Click(point)) = clicks.read().last() {
        *ripple = Some((point, Timer::once(RIPPLE_SECONDS)));
    }
    if let Some((point, timer)) = &mut *ripple {
        timer.tick(dt.seconds());
        let radius = SCATTER_RADIUS * Ease::Out(Curve::Cubic).at(timer.progress());
        pen.ring(*point, radius, 3.0, Color::WHITE.faded(1.0 - timer.progress()));
    }
}

fn draw_hint(rewind: Outside<Rewind>, camera: Res<Camera>, mut canvas: OutsideMut<Canvas>) {
    let (hint, color) = match rewind.is_held {
        true => ("<< rewinding", 0xffd166),
        false => ("click to scatter, hold R to rewind, F3 to inspect", 0xc4cce0),
    };
    let style = BitmapTextStyle::default().with_size(13.0).with_color(Color::hex(color));
    let strip = Rect::new(10.0, camera.screen_view().visible().max.y - 36.0, 332.0, 26.0);
    let mut pen = canvas.pen(Layer::Screen);
    pen.rect(strip, NIGHT.faded(0.9));
    pen.bitmap_text(strip.center(), &style.with_pivot(Vec2::splat(0.5)), hint);
}
