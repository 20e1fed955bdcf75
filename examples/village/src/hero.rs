//! The player's own walker, with a sword and a torch.

use village_art::palette::{AQUA, CREAM, FOAM, SEA, SKY};
use warpweft::audio::Footsteps;
use warpweft::effects::{self, Transition, Transitions};
use warpweft::input::TargetLock;
use warpweft::pixel::{Hole, PaintLayer, PaintLayers, Ramp};
use warpweft::prelude::*;
use warpweft::stage::Follow;

use crate::controls::Action;
use crate::fight::{ABOVE_DARKNESS, Blow, CHEST};
use crate::files::Kit;
use crate::place::{Arrival, Journey, START};
use crate::props::FIRELIGHT;
use crate::walker::Clips;
use crate::{Foe, Health, Place, Tally, Walker};

pub(crate) const HEARTS: u8 = 5;
const SPEED: f32 = 72.0;
const SWING: Clips = ["swing down", "swing up", "swing side"];
/// In seconds from the press: when the blade lands, and when the hero is free.
const LANDING: f32 = 0.11;
const RECOVERY: f32 = 0.3;
/// How far the blade reaches, and the cosine of half the angle that it sweeps.
const REACH: f32 = 29.0;
const SWEEP: f32 = 0.25;
const CRITICAL_CHANCE: f32 = 0.2;

/// Marks the player.
#[derive(Component, Clone, Debug, Default)]
pub struct Hero {
    /// The seconds since a swing began.
    swing: Option<f32>,
}

#[derive(Component, Clone, Copy)]
pub(crate) struct Torch;

pub(crate) fn spawn(world: &mut World, kit: &Kit) -> SystemResult {
    let lock = TargetLock::default().with_range(64.0).with_hold_range(90.0);
    let (health, senses) =
        (Health::new(HEARTS, 0.9), (Listener::new(260.0), Footsteps::new("step", 17.0)));
    let hero = world.spawn((
        Hero::default(),
        Walker::drawn_from("hero"),
        health,
        lock,
        senses,
        Hole::new(0.0),
    ));
    let flame = effects::ParticleEmitter::new("torch", 0.0);
    world.spawn((Torch, ChildOf(hero), kit.sprite("torch")?.with_pivot(vec2(0.5, 0.0)), flame));
    // With no lag, the hero and the view round to the same pixels, and neither shivers.
    let follow = Follow::new(hero).with_offset(vec2(0.0, -14.0)).with_dead_zone(vec2(24.0, 12.0));
    world.resource_mut::<Camera>()?.follow = Some(follow.with_half_life(0.0));
    Ok(())
}

/// Where the hero is on the map. It allocates, as any new query does.
pub(crate) fn stand(world: &World) -> Vec2 {
    let heroes = world.query::<(&Hero, &Transform2d)>();
    heroes.iter().next().map_or(Vec2::ZERO, |(_, place)| place.position)
}

/// Takes the foe that is most nearly ahead, and keeps it until asked for another.
pub(crate) fn lock_on(
    mut hero: Query<(&mut TargetLock, &Walker, &Transform2d)>,
    foes: Query<(Entity, &Transform2d, &Health), With<Foe>>,
    actions: Actions<Action>,
) -> SystemResult {
    let (lock, walker, at) = hero.single_mut()?;
    let candidates =
        || foes.iter().filter(|it| it.2.left > 0).map(|(foe, at, _)| (foe, at.position));
    if let Some(present) = lock.target().filter(|_| actions.pressed(Action::NextTarget)) {
        let others = candidates().filter(|&(foe, _)| foe != present);
        lock.set_target(
            others.min_by_key(|(_, it)| it.distance(at.position) as u32).map(|(foe, _)| foe),
        );
    }
    lock.update(at.position, walker.heading, candidates());
    Ok(())
}

pub(crate) fn steer(
    mut hero: Query<(&mut Hero, &mut Walker, &Health, &TargetLock, &Transform2d)>,
    foes: Query<&Transform2d, With<Foe>>,
    (controls, camera, journey): (Actions<Action>, Res<Camera>, Res<Journey>),
) -> SystemResult {
    let (hero, walker, health, lock, at) = hero.single_mut()?;
    walker.velocity = Vec2::ZERO;
    if journey.is_on() || health.is_reeling() || hero.swing.is_some() {
        return Ok(());
    }
    walker.go(controls.movement() * SPEED);
    let aim = if controls.pressed(Action::StrikeAtPointer) {
        controls.pointer().map(|pointer| camera.screen_to_world(pointer) - CHEST)
    } else if controls.pressed(Action::Strike) {
        lock.target().and_then(|foe| foes.get(foe).ok()).map(|foe| foe.position)
    } else {
        return Ok(());
    };
    walker.look(aim.map_or(Vec2::ZERO, |aim| aim - at.position));
    hero.swing = Some(0.0);
    Ok(())
}

pub(crate) fn strike(
    mut hero: Query<(&mut Hero, &mut Walker, &Transform2d)>,
    foes: Query<(Entity, &Transform2d), With<Foe>>,
    (time, mut random, mut paint): (Res<DeltaTime>, ResMut<Random>, ResMut<PaintLayers>),
    (mut blows, mut cues): (EventWriter<Blow>, EventWriter<Cue>),
) -> SystemResult {
    let (hero, walker, at) = hero.single_mut()?;
    let Some(before) = hero.swing else { return Ok(()) };
    let now = before + time.seconds();
    hero.swing = (now < RECOVERY).then_some(now);
    walker.act = hero.swing.map(|_| SWING);
    if !(before..now).contains(&LANDING) {
        return Ok(());
    }
    cues.send(Cue::new("swing"));
    paint.start(arc(at.position + CHEST).with_direction(walker.heading));
    for (target, foe) in &foes {
        let way = foe.position - at.position;
        if way.length() < REACH && way.normalize_or(walker.heading).dot(walker.heading) > SWEEP {
            let is_critical = random.chance(CRITICAL_CHANCE);
            let damage = random.within(3..=5_u8) << u8::from(is_critical);
            blows.send(Blow { target, way, damage, is_critical });
        }
    }
    Ok(())
}

fn arc(center: Vec2) -> PaintLayer {
    let arc = PaintLayer::new(center, 0.25, |brush, now| {
        // The sword goes clockwise, but for when the hero is mirrored.
        let turn = if now.direction.x < -0.66 { -1.0 } else { 1.0 };
        let [tail, head] = [2.0 * now.progress - 1.3, now.progress + 0.9]
            .map(|it| now.direction.to_angle() + it * turn);
        brush.arc(Vec2::ZERO, 21.0, 7.0 - 4.0 * now.progress, tail..head, &now.ramp);
    });
    arc.with_ramp(Ramp([SEA, SKY, AQUA, FOAM, CREAM])).with_depth(ABOVE_DARKNESS)
}

/// A hero with no hearts wakes at home.
pub(crate) fn faint(
    hero: Query<&Health, With<Hero>>,
    (mut journey, mut tally): (ResMut<Journey>, ResMut<Tally>),
    mut transitions: OutsideMut<Transitions>,
) -> SystemResult {
    if hero.single()?.is_spent() && !journey.is_on() {
        journey.start(
            Place::House,
            Arrival::Marked(START),
            Transition::fade().with_cover_seconds(1.0),
            &mut transitions,
        );
        tally.faints += 1;
    }
    Ok(())
}

/// It is lit in the cave, and held in the hand that has no sword.
pub(crate) fn carry_torch(
    mut hero: Query<(&Walker, &mut Hole), With<Hero>>,
    mut torch: Query<(&mut Transform2d, &mut Sprite, &mut effects::ParticleEmitter), With<Torch>>,
    place: Res<Place>,
) -> SystemResult {
    let ((walker, light), (transform, sprite, flame)) = (hero.single_mut()?, torch.single_mut()?);
    let is_lit = *place == Place::Cave;
    transform.position = vec2([8.0, -8.0, -8.0 * walker.heading.x.signum()][walker.way()], -13.0);
    (sprite.color, flame.rate) =
        if is_lit { (Color::WHITE, 60.0) } else { (Color::TRANSPARENT, 0.0) };
    let torchlight = Hole::new(78.0).with_color(FIRELIGHT).with_flicker(0.05);
    // Elsewhere, just enough to be seen by.
    *light =
        if is_lit { torchlight } else { Hole::new(30.0).with_intensity(0.25) }.with_offset(CHEST);
    Ok(())
}
