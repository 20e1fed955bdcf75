//! The enemies, which hop about their homes and at whoever comes near.

use std::f32::consts::{PI, TAU};

use warpweft::math::{DVec2, cos, dvec2, dvec3, sin};
use warpweft::motion::{Body, Intent};
use warpweft::prelude::*;
use warpweft::render3d::{Marked, MeshInstance, srgb};
use warpweft::transform::Transform3d;

use super::Stats;
use crate::events::Species::{self, Dew, Ember, Plum};
use crate::events::{Defeated, Hit, TalkBegun, TalkClosed};
use crate::game::{footing, looks, steering};
use crate::hero::Hero;

const HOMES: [(Species, f64, f64); 8] = [
    (Dew, 3.0, -61.0),
    (Dew, 5.5, -63.5),
    (Dew, -10.0, -96.0),
    (Plum, -14.0, -101.0),
    (Plum, -44.0, -62.0),
    (Dew, -47.0, -58.0),
    (Plum, -52.0, -112.0),
    (Ember, -57.0, -108.0),
];
/// Seconds of a hop and the rest after it, and the share of that which is in the air.
const HOP: f32 = 1.0;
const AIRBORNE: f32 = 0.45;
/// They chase a hero who is this near to their home, and bump one who is this near to them.
const TERRITORY: f64 = 9.0;
const BUMP: f64 = 1.5;
/// Seconds that a blow stuns for. One that is beaten melts in that time.
const STUN: f32 = 0.4;

/// An enemy.
#[derive(Component, Clone, Copy, Debug)]
pub struct Slime {
    /// Its kind.
    pub species: Species,
    /// At 0 it is melting, and will soon be gone.
    pub health: u32,
    home: DVec2,
    /// How many it has made, with the share of the present one.
    hops: f32,
    stun: f32,
}

impl Slime {
    pub(super) fn wound(&mut self, damage: u32) {
        (self.health, self.stun, self.hops) =
            (self.health.saturating_sub(damage), STUN, self.hops.floor() + AIRBORNE);
    }
}

/// Marks what is seen of a slime.
#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
struct Jelly(Entity);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let look = looks::slime(setup.services().get_mut()?)?;
    let world = setup.world();
    for (index, (species, x, z)) in HOMES.into_iter().enumerate() {
        let (home, health) = (dvec2(x, z), world.resource::<Stats>()?.of(species).health);
        let slime = Slime { species, health, home, hops: index as f32 * 1.37, stun: 0.0 };
        let slime = world.spawn((slime, Body::default(), footing::at(world, home)?));
        world.spawn((Jelly(slime), look.clone(), Marked, Transform3d::default(), ChildOf(slime)));
    }
    setup
        .add_system(When::Fixed, hop)
        .add_system(When::Fixed, melt)
        .add_system(When::Update, wobble);
    Ok(())
}

fn hop(
    mut slimes: Query<(&mut Slime, &Transform3d, &mut Body, &mut Intent)>,
    heroes: Query<&Transform3d, With<Hero>>,
    (stats, time): (Res<Stats>, Res<DeltaTime>),
    (mut begun, mut closed, mut is_talking): (
        EventReader<TalkBegun>,
        EventReader<TalkClosed>,
        Local<bool>,
    ),
    mut hits: EventWriter<Hit>,
) {
    *is_talking = (closed.read().count() == 0 && *is_talking) | (begun.read().count() > 0);
    let hero = heroes.single().ok().filter(|_| !*is_talking).map(|hero| hero.position);
    for (slime, &Transform3d { position: here, .. }, body, intent) in &mut slimes {
        intent.steer(Vec3::ZERO);
        if slime.stun > 0.0 {
            slime.stun -= time.seconds();
            continue;
        }
        let was_airborne = slime.hops.fract() < AIRBORNE;
        slime.hops = (slime.hops + time.seconds() / HOP) % 12.0;
        let (home, angle) =
            (dvec3(slime.home.x, here.y, slime.home.y), TAU * slime.hops.floor() / 6.0);
        let prey = hero.filter(|hero| hero.distance(home) < TERRITORY);
        let way = prey.unwrap_or(home + vec3(cos(angle), 0.0, sin(angle)).as_dvec3()) - here;
        if slime.hops.fract() < AIRBORNE {
            steering::walk(intent, way, if prey.is_some() { 1.1 } else { 0.3 });
        } else if let Some(at) = prey {
            steering::turn(body, way, 0.15);
            if was_airborne && way.length() < BUMP {
                hits.send(Hit { at, damage: stats.of(slime.species).attack, is_on_hero: true });
            }
        }
    }
}

fn melt(
    slimes: Query<(Entity, &Slime)>,
    mut defeated: EventWriter<Defeated>,
    mut commands: Commands,
) {
    for (entity, slime) in slimes.iter().filter(|(_, it)| it.health == 0 && it.stun <= 0.0) {
        defeated.send(Defeated(slime.species));
        commands.despawn(entity);
    }
}

/// It stretches in the air, squashes on the ground, and keeps its volume.
fn wobble(
    mut jellies: Query<(&Jelly, &mut Transform3d, &mut MeshInstance)>,
    (slimes, stats): (Query<&Slime>, Res<Stats>),
) -> SystemResult {
    for (jelly, place, look) in &mut jellies {
        let slime = slimes.get(jelly.0)?;
        let (kind, share, shock) =
            (stats.of(slime.species), slime.hops.fract(), (slime.stun / STUN).max(0.0));
        let lift = sin(PI * (share / AIRBORNE).min(1.0));
        let rest = ((share - AIRBORNE) / (1.0 - AIRBORNE)).max(0.0);
        let tall = 1.0 + 0.22 * lift
            - 0.26 * sin(3.0 * PI * rest) * (1.0 - 0.5 * rest)
            - 0.35 * shock * cos(14.0 * shock);
        let (wide, melted) = (tall.sqrt().recip(), if slime.health == 0 { shock } else { 1.0 });
        place.position.y = f64::from(0.7 * lift * kind.size);
        place.scale = vec3(wide, tall * melted.max(0.05), wide) * kind.size;
        let [r, g, b] = kind.color;
        look.tint = srgb(u32::from_be_bytes([0, r, g, b]))
            .lerp(Vec3::splat(1.6), shock * shock)
            .extend(1.0);
    }
    Ok(())
}
