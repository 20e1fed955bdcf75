//! What the screens ask of the story.

use warpweft::effects::{Transition, Transitions};
use warpweft::prelude::*;

use super::interest::Used;
use super::saves::Saved;
use super::talk::{Talk, Topic};
use crate::place::{Arrival, Journey};
use crate::{Health, Hero, Item, Progress};

#[derive(Event, Clone)]
pub(crate) enum Request {
    /// Leaves this game for another, or for the title's.
    Begin(Saved),
    /// Goes on to a topic, or ends the talk.
    Raise(Option<Topic>),
    /// Uses what is at hand.
    Use,
    Buy(Item),
    Sell(Item),
    Eat(Item),
    /// Exchanges two pockets.
    Swap(usize, usize),
}

/// A service, since the screens are in another world.
#[derive(Default)]
pub(crate) struct Requests(pub(crate) Vec<Request>);

pub(crate) fn grant(
    mut hero: Query<&mut Health, With<Hero>>,
    (mut progress, mut talk, mut journey): (ResMut<Progress>, ResMut<Talk>, ResMut<Journey>),
    (mut requests, mut transitions): (OutsideMut<Requests>, OutsideMut<Transitions>),
    (mut cues, mut used): (EventWriter<Cue>, EventWriter<Used>),
) -> SystemResult {
    let mut tell = |done: Option<()>, sound| cues.send(Cue::new(done.map_or("refuse", |()| sound)));
    for request in requests.0.drain(..) {
        match request {
            Request::Begin(saved) => {
                let (to, arrival) = (saved.place, Arrival::Resumed(Box::new(saved)));
                journey.start(to, arrival, Transition::fade(), &mut transitions);
            }
            Request::Raise(topic) => {
                if topic == Some(Topic::Ending) {
                    tell(Some(()), "bell");
                }
                talk.raise(topic, &mut progress);
            }
            Request::Use => used.send(Used),
            Request::Buy(item) => tell(progress.buy(item), "coin"),
            Request::Sell(item) => tell(progress.sell(item), "coin"),
            Request::Eat(item) => tell(eat(item, &mut progress, hero.single_mut()?), "eat"),
            Request::Swap(one, other) => progress.bag.0.swap(one, other),
        }
    }
    Ok(())
}

fn eat(item: Item, progress: &mut Progress, health: &mut Health) -> Option<()> {
    (item.helps(health) && progress.bag.take(item))
        .then(|| health.left = (health.left + item.heals()).min(health.full))
}
