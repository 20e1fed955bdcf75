//! What the hero can walk up to and use: people, chests, shells and signs.

use warpweft::i18n::{Message, tr};
use warpweft::prelude::*;
use warpweft::tilemap::MapObject;

use super::progress::Landmark;
use super::talk::{Talk, Topic};
use crate::files::Kit;
use crate::place::Journey;
use crate::{Foe, Hero, Item, Person, Place, Progress, Quest, Walker};

/// It is less than the distance at which a villager stops to greet.
const REACH: f32 = 22.0;
const SAVINGS: u32 = 4;

/// Marks what can be used.
#[derive(Component, Clone, Debug, PartialEq)]
pub enum Interest {
    /// One to talk to.
    Person(Person),
    /// One that is still shut.
    Chest,
    /// The tide brings it back while the hero is indoors, so nobody is ever left without coins.
    Shell,
    /// It has this text.
    Sign(String),
}

impl Interest {
    pub(crate) fn of(prop: &MapObject) -> Option<Self> {
        match &prop.class[..] {
            "chest" => Some(Self::Chest),
            "shell" => Some(Self::Shell),
            _ => Some(Self::Sign(prop.properties.text("text")?.into())),
        }
    }

    pub(crate) fn verb(&self) -> Message {
        match self {
            Self::Person(_) => tr!("Talk"),
            Self::Chest => tr!("Open"),
            Self::Shell => tr!("Take"),
            Self::Sign(_) => tr!("Read"),
        }
    }
}

/// The nearest thing that is within the hero's reach.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct AtHand(pub Option<Entity>);

/// The player wants to use what is at hand.
#[derive(Event, Clone, Copy)]
pub(crate) struct Used;

/// The latest thing that the player should be told.
#[derive(Resource, Clone, Default)]
pub(crate) struct News {
    pub(crate) message: Option<Message>,
    /// It rises with each, so that the same news can be told twice.
    pub(crate) issue: u32,
}

impl News {
    pub(crate) fn tell(&mut self, message: Message) {
        *self = Self { message: Some(message), issue: self.issue.wrapping_add(1) };
    }
}

pub(crate) fn notice(
    hero: Query<&Transform2d, With<Hero>>,
    things: Query<(Entity, &Transform2d), With<Interest>>,
    (mut at_hand, journey): (ResMut<AtHand>, Res<Journey>),
) -> SystemResult {
    let hero = hero.single()?.position;
    let all = things.iter().map(|(thing, at)| (thing, at.position.distance(hero)));
    let near = all.filter(|&(_, far)| far < REACH && !journey.is_on());
    at_hand.0 = near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(thing, _)| thing);
    Ok(())
}

pub(crate) fn use_it(
    (mut used, at_hand, place): (EventReader<Used>, Res<AtHand>, Res<Place>),
    (things, foes): (Query<(&Interest, &Transform2d)>, Query<&Foe>),
    mut hero: Query<(&mut Walker, &Transform2d), With<Hero>>,
    (mut progress, mut talk, mut news): (ResMut<Progress>, ResMut<Talk>, ResMut<News>),
    (mut cues, mut commands): (EventWriter<Cue>, Commands),
) -> SystemResult {
    let Some(thing) = used.read().last().and(at_hand.0) else { return Ok(()) };
    // It may have gone since the last step.
    let Ok((interest, at)) = things.get(thing) else { return Ok(()) };
    let (walker, feet) = hero.single_mut()?;
    walker.look(at.position - feet.position);
    let spot = (*place, Landmark::at(at.position));
    let found = match interest {
        Interest::Person(person) => {
            talk.raise(Some(person.greeting(&progress)), &mut progress);
            return Ok(());
        }
        Interest::Sign(text) => {
            talk.raise(Some(Topic::Sign(text.clone())), &mut progress);
            return Ok(());
        }
        Interest::Shell => {
            commands.despawn(thing);
            Ok(find(Item::Shell, &mut progress))
        }
        // Its lid is lifted in the next step, and a second press can come before that.
        Interest::Chest if progress.opened.contains(&spot) => return Ok(()),
        Interest::Chest if foes.count() > 0 => Err(tr!(
            "{count} jelly is still about." | "{count} jellies are still about.",
            count = foes.count()
        )),
        Interest::Chest => open(spot, &mut progress),
    };
    cues.send(Cue::new(if found.is_ok() { "find" } else { "refuse" }));
    news.tell(found.unwrap_or_else(|why_not| why_not));
    Ok(())
}

/// Gives what was in it, or why it stays shut.
fn open(chest: (Place, Landmark), progress: &mut Progress) -> Result<Message, Message> {
    let found = if chest.0 != Place::Cave {
        progress.earn(SAVINGS);
        tr!("You find {count} coin." | "You find {count} coins.", count = SAVINGS)
    } else if progress.bag.take(Item::Key) {
        progress.quest = Quest::ReturnTheBell;
        find(Item::Bell, progress)
    } else {
        return Err(tr!("It is locked."));
    };
    progress.opened.push(chest);
    Ok(found)
}

pub(crate) fn find(item: Item, progress: &mut Progress) -> Message {
    progress.bag.add(item);
    tr!("Found: [color=accent]{item}[/color]", item = item.name())
}

/// A chest that was opened stays so, now and whenever its map comes back.
pub(crate) fn lift_lids(
    mut chests: Query<(Entity, &Interest, &Transform2d, &mut Sprite), Without<Walker>>,
    (progress, place, kit): (Res<Progress>, Res<Place>, Res<Kit>),
    mut commands: Commands,
) -> SystemResult {
    for (chest, interest, at, sprite) in &mut chests {
        if *interest == Interest::Chest
            && progress.opened.contains(&(*place, Landmark::at(at.position)))
        {
            *sprite = kit.sprite("chest/open")?;
            commands.remove::<Interest>(chest);
        }
    }
    Ok(())
}
