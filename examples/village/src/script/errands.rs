//! What the script does out in the world. It goes by what has been achieved, so it can take up any save.

use warpweft::prelude::*;

use super::{Hands, Memory};
use crate::place::{Door, Journey};
use crate::{Action, AtHand, Foe, Hero, Interest, Item, Person, Place, Progress, Quest, Tally};

/// Beside a crate, which is pushed east from here.
const SHOVE: Vec2 = vec2(370.0, 204.0);
/// It looks round the village until this frame, before it takes up the quest.
const HOLIDAY: u32 = 1260;
/// Where it strolls then and once the quest is over, for five seconds each.
const SIGHTS: [[f32; 2]; 5] =
    [[304.0, 204.0], [516.0, 180.0], [148.0, 252.0], [352.0, 292.0], [228.0, 196.0]];

struct Player<'a> {
    world: &'a World,
    memory: &'a mut Memory,
    frame: u32,
    feet: Vec2,
}

pub(super) fn run(frame: u32, world: &World, memory: &mut Memory) -> Option<Hands> {
    let feet = world.query_filtered::<&Transform2d, With<Hero>>().single().ok()?.position;
    let (progress, tally) = (world.resource::<Progress>().ok()?, world.resource::<Tally>().ok()?);
    if world.resource::<Journey>().ok()?.is_on() {
        return None;
    }
    let mut player = Player { world, memory, frame, feet };
    let (has_bread, shells) =
        (progress.bag.count(Item::Bread) > 0, progress.bag.count(Item::Shell));
    let means = progress.coins + shells * Item::Shell.worth()?;
    let talk = |person| (Place::Village, Interest::Person(person));
    let (place, interest) = match progress.quest {
        Quest::Unasked if frame < HOLIDAY && tally.pushes < 25 => return player.push(),
        Quest::Unasked if !progress.has_opened(Place::House) => (Place::House, Interest::Chest),
        Quest::Unasked if frame < HOLIDAY => return player.stroll(),
        Quest::Unasked | Quest::ReturnTheBell => talk(Person::Elder),
        Quest::AskTheFisher => talk(Person::Fisher),
        Quest::BringBread if has_bread => talk(Person::Fisher),
        Quest::BringBread if means < Item::Bread.price()? => (Place::Village, Interest::Shell),
        Quest::BringBread => talk(Person::Baker),
        Quest::OpenTheChest if !player.memory.has_seen_the_bag => {
            return Some(Hands::act(Action::Bag));
        }
        Quest::OpenTheChest if !player.memory.has_saved => return Some(Hands::act(Action::Menu)),
        Quest::OpenTheChest => (Place::Cave, Interest::Chest),
        Quest::Done => return player.stroll(),
    };
    player.travel(place).or_else(|| player.fight()).or_else(|| player.use_nearest(&interest))
}

impl Player<'_> {
    fn walk(&mut self, to: Vec2) -> Option<Hands> {
        let land = self.world.resource().ok()?;
        Some(Hands::Walk(self.memory.route.toward(to, self.feet, land, self.frame), None))
    }

    fn stroll(&mut self) -> Option<Hands> {
        let sight = SIGHTS[self.frame as usize / 300 % SIGHTS.len()].into();
        self.travel(Place::Village).or_else(|| self.walk(sight))
    }

    fn push(&mut self) -> Option<Hands> {
        if *self.world.resource::<Place>().ok()? != Place::Village {
            return self.travel(Place::Village);
        }
        match self.feet - SHOVE {
            past if past.y.abs() < 1.5 && past.x > -2.0 => Some(Hands::Walk(Vec2::X * 2.0, None)),
            _ => self.walk(SHOVE),
        }
    }

    /// Gives nothing once the hero is there. Every way leads through the village.
    fn travel(&mut self, to: Place) -> Option<Hands> {
        let here = *self.world.resource::<Place>().ok().filter(|&&here| here != to)?;
        let (next, inward) =
            if here == Place::Village { (to, -1.0) } else { (Place::Village, 1.0) };
        let doors = self.world.query::<(&Door, &Transform2d)>();
        let way = doors.iter().find(|(door, _)| door.0 == next)?.1.position - self.feet;
        if way.x.abs() < 6.0 && way.y.abs() < 24.0 {
            return Some(Hands::Walk(Vec2::Y * 2.0 * inward, None));
        }
        self.walk(self.feet + way - Vec2::Y * 18.0 * inward)
    }

    /// Closes with the nearest foe, and strikes.
    fn fight(&mut self) -> Option<Hands> {
        let foes = self.world.query_filtered::<&Transform2d, With<Foe>>();
        let way =
            foes.iter().map(|foe| foe.position - self.feet).min_by_key(|it| it.length() as u32)?;
        match way.length() {
            40.0.. => self.walk(self.feet + way),
            far => Some(Hands::Walk(
                way,
                (far < 26.0 && self.frame.is_multiple_of(6)).then_some(Action::Strike),
            )),
        }
    }

    fn use_nearest(&mut self, wanted: &Interest) -> Option<Hands> {
        let things = self.world.query::<(Entity, &Interest, &Transform2d)>();
        let things = things.iter().filter(|thing| thing.1 == wanted);
        let (thing, _, at) =
            things.min_by_key(|thing| thing.2.position.distance(self.feet) as u32)?;
        if self.world.resource::<AtHand>().ok()?.0 != Some(thing) {
            return self.walk(at.position);
        }
        self.frame.is_multiple_of(20).then_some(Hands::act(Action::Use))
    }
}
