//! The jellies of the cave. Each hops toward the hero, crouches as a warning, and leaps.

use village_art::palette::{CREAM, ORCHID, PINK};
use warpweft::pixel::{Evaporation, Evaporations, Hole};
use warpweft::prelude::*;
use warpweft::tilemap::Spawn;

use crate::fight::{ABOVE_DARKNESS, Blow, CHEST};
use crate::place::name_of;
use crate::story::interest::{News, find};
use crate::story::progress::Landmark;
use crate::{Health, Hero, Item, Place, Progress, Tally, Walker};

const HEALTH: u8 = 12;
/// How near the hero must be for it to give chase, to leap, and to land a blow.
const SIGHT: f32 = 90.0;
const LEAP: f32 = 36.0;
const TOUCH: f32 = 12.0;

/// One who fights the hero.
#[derive(Component, Clone, Debug)]
pub struct Foe {
    mood: Mood,
    /// How much longer that lasts, in seconds.
    left: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mood {
    Resting,
    Chasing,
    Crouching,
    Leaping,
}

pub(crate) fn spawn(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    let glow =
        Hole::new(20.0).with_color(ORCHID.faded(0.4)).with_intensity(0.75).with_offset(CHEST);
    let foe = Foe { mood: Mood::Resting, left: 0.0 };
    commands.insert(spawn.entity, Landmark::at(spawn.object.position));
    commands.insert(
        spawn.entity,
        (foe, Health::new(HEALTH, 0.0), glow, Walker::drawn_from(name_of(spawn.object)?)),
    );
    Ok(())
}

/// One that was slain does not come back with its map.
pub(crate) fn stay_slain(
    foes: Query<(Entity, &Landmark), Added<Foe>>,
    (progress, place): (Res<Progress>, Res<Place>),
    mut commands: Commands,
) {
    let slain = foes.iter().filter(|&(_, &home)| progress.slain.contains(&(*place, home)));
    slain.for_each(|(foe, _)| commands.despawn(foe));
}

pub(crate) fn hunt(
    mut foes: Query<(&mut Foe, &mut Walker, &Health, &Transform2d)>,
    hero: Query<(Entity, &Transform2d), With<Hero>>,
    (time, mut random): (Res<DeltaTime>, ResMut<Random>),
    (mut blows, mut cues): (EventWriter<Blow>, EventWriter<Cue>),
) -> SystemResult {
    let (target, hero) = hero.single()?;
    for (foe, walker, health, at) in &mut foes {
        let way = hero.position - at.position;
        foe.left -= time.seconds();
        (foe.mood, foe.left) = match foe.mood {
            _ if health.is_reeling() || health.left == 0 => (Mood::Resting, 0.25),
            Mood::Chasing if way.length() < LEAP => (Mood::Crouching, 0.45),
            _ if foe.left > 0.0 => (foe.mood, foe.left),
            Mood::Resting if way.length() < SIGHT => (Mood::Chasing, 1.5),
            Mood::Crouching => {
                cues.send(Cue::new("leap").at(at.position));
                (Mood::Leaping, 0.28)
            }
            _ => (Mood::Resting, random.within(0.3..0.9)),
        };
        let (speed, act) = match foe.mood {
            Mood::Resting => (0.0, None),
            Mood::Chasing => (30.0, None),
            Mood::Crouching => (0.0, Some(["crouch"; 3])),
            Mood::Leaping => (125.0, Some(["leap"; 3])),
        };
        // A leap cannot be steered, so it can be dodged.
        if foe.mood != Mood::Leaping {
            walker.look(way);
        } else if way.length() < TOUCH {
            blows.send(Blow { target, way, damage: 1, is_critical: false });
        }
        (walker.velocity, walker.act) = (walker.heading * speed, act);
    }
    Ok(())
}

pub(crate) fn evaporate(
    foes: Query<(Entity, &Health, &Sprite, &WorldTransform2d, &Landmark), With<Foe>>,
    (mut progress, mut news, place): (ResMut<Progress>, ResMut<News>, Res<Place>),
    (mut evaporations, mut tally, assets): (ResMut<Evaporations>, ResMut<Tally>, Outside<Assets>),
    (mut cues, mut commands): (EventWriter<Cue>, Commands),
) -> SystemResult {
    for (foe, _, sprite, at, &home) in foes.iter().filter(|(_, health, ..)| health.is_spent()) {
        commands.despawn(foe);
        tally.slain += 1;
        progress.slain.push((*place, home));
        news.tell(find(Item::Goo, &mut progress));
        cues.send(Cue::new("evaporate").at(at.position()));
        let look = Evaporation::default().with_pale([PINK, CREAM]).with_depth(ABOVE_DARKNESS);
        evaporations.start(sprite, at.affine(), look, &assets)?;
    }
    Ok(())
}
