//! Health, and what a blow does.

use village_art::palette::{AMBER, CORAL, CREAM, GOLD, RED};
use warpweft::effects::{FloatingText, Hit, Hittable};
use warpweft::pixel::{Hole, PaintLayer, PaintLayers, PassingLights, Ramp};
use warpweft::prelude::*;
use warpweft::stage::Shake;

use crate::place::Journey;
use crate::{Hero, Tally, Walker};

/// From a walker's feet.
pub(crate) const CHEST: Vec2 = vec2(0.0, -8.0);
/// The depth of what shines by itself.
pub(crate) const ABOVE_DARKNESS: f32 = 1200.0;
/// A blow throws its target back for this many seconds, from this speed down to none.
const REELING: f32 = 0.2;
const KNOCKBACK: f32 = 150.0;

/// How much more an entity can take.
#[derive(Component, Clone, Debug)]
#[component(requires(Hittable))]
pub struct Health {
    /// What it has.
    pub left: u8,
    /// What it began with.
    pub full: u8,
    /// The seconds after a blow in which no other lands.
    grace: f32,
    since_blow: f32,
    thrown: Vec2,
}

impl Health {
    pub(crate) fn new(full: u8, grace: f32) -> Self {
        Self { left: full, full, grace, since_blow: f32::MAX, thrown: Vec2::ZERO }
    }

    pub(crate) fn is_reeling(&self) -> bool {
        self.since_blow < REELING
    }

    /// Whether it has none left, and has come to rest.
    pub(crate) fn is_spent(&self) -> bool {
        self.left == 0 && !self.is_reeling()
    }
}

#[derive(Event, Clone, Copy)]
pub(crate) struct Blow {
    pub(crate) target: Entity,
    pub(crate) way: Vec2,
    pub(crate) damage: u8,
    pub(crate) is_critical: bool,
}

/// All that makes a blow felt.
#[derive(SystemParam)]
pub(crate) struct Show<'w> {
    hits: EventWriter<'w, Hit>,
    numbers: EventWriter<'w, FloatingText>,
    cues: EventWriter<'w, Cue>,
    paint: ResMut<'w, PaintLayers>,
    lights: ResMut<'w, PassingLights>,
    camera: ResMut<'w, Camera>,
}

pub(crate) fn take_blows(
    mut blows: EventReader<Blow>,
    mut targets: Query<(&mut Health, &Transform2d, Has<Hero>)>,
    (mut show, mut tally, journey): (Show, ResMut<Tally>, Res<Journey>),
) {
    for &Blow { target, way, damage, is_critical } in blows.read() {
        let Ok((health, at, is_hero)) = targets.get_mut(target) else { continue };
        // A hero who is going through a door can neither dodge nor strike back.
        if health.since_blow < health.grace || health.left == 0 || is_hero && journey.is_on() {
            continue;
        }
        let way = way.normalize_or(Vec2::Y);
        (health.left, health.since_blow, health.thrown) =
            (health.left.saturating_sub(damage), 0.0, way);
        tally.blows += 1;

        let (share, chest) = (f32::from(damage) / f32::from(health.full), at.position + CHEST);
        let (color, sound, shake) = match (is_hero, is_critical) {
            (true, _) => (CORAL, "hurt", 3.0),
            (_, true) => (GOLD, "critical", 2.0),
            _ => (CREAM, "hit", 1.0),
        };
        let above = at.position + vec2(11.0 * way.x.signum(), -18.0);
        show.hits.send(Hit::new(target, way, share).with_critical(is_critical));
        show.numbers.send(FloatingText::number(above, damage).with_color(color));
        show.cues.send(Cue::new(sound).at(at.position));
        show.camera.shake(Shake::new(shake, 0.15).with_direction(way).with_real_time(true));
        show.lights.start(chest, 0.2, Hole::new(36.0));
        show.paint.start(sparks(chest));
    }
}

fn sparks(at: Vec2) -> PaintLayer {
    let sparks = PaintLayer::new(at, 0.34, |brush, now| {
        brush.sparks(Vec2::ZERO, 20.0, now.progress, &now.ramp, &mut now.random);
    });
    sparks.with_ramp(Ramp([RED, CORAL, AMBER, GOLD, CREAM])).with_depth(ABOVE_DARKNESS)
}

pub(crate) fn reel(mut all: Query<(&mut Health, &mut Walker)>, time: Res<DeltaTime>) {
    all.for_each(|(health, walker)| {
        if health.is_reeling() {
            walker.velocity = health.thrown * KNOCKBACK * (1.0 - health.since_blow / REELING);
        }
        health.since_blow += time.seconds();
    });
}
