//! People with a daily round, who stop for a talk.

mod lines;

use warpweft::climate::DayClock;
use warpweft::math::{DVec2, dvec2, dvec3};
use warpweft::motion::{Body, Intent};
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use super::reach::Usable;
use super::{footing, steering};
use crate::events::{Person, StepReached, TalkBegun, TalkClosed, Talked, Used};
use crate::figures::Figure;
use crate::hero::Hero;

/// They stop and turn to a hero who is this near.
const NOTICE: f64 = 3.5;
/// Minutes of the day that they linger at each stop.
const LINGER: f32 = 9.0;

/// From an hour on, stops that are visited in turn.
type Round = &'static [(f32, &'static [DVec2])];

const KEEPER: Round = &[
    (6.0, &[dvec2(6.0, -13.0), dvec2(7.6, -14.4), dvec2(4.6, -14.6)]),
    (20.0, &[dvec2(-8.0, -33.0)]),
];
const FISHER: Round = &[
    (5.0, &[dvec2(13.0, -47.0), dvec2(11.5, -50.0)]),
    (12.0, &[dvec2(8.0, -165.0), dvec2(12.0, -166.0)]),
    (19.0, &[dvec2(13.0, -47.0)]),
];

/// Someone who lives here.
#[derive(Component, Clone, Copy, Debug)]
pub struct Resident {
    /// Who.
    pub person: Person,
    is_talking: bool,
    /// Of the quest that is on their mind.
    step: usize,
}

/// Where someone should be now. The day's last entry lasts through the night.
fn stop(person: Person, clock: &DayClock) -> DVec2 {
    let round = match person {
        Person::Keeper => KEEPER,
        Person::Fisher => FISHER,
    };
    let begun = round.iter().rposition(|&(hour, _)| hour * 60.0 <= clock.minute());
    let (_, stops) = round[begun.unwrap_or(round.len() - 1)];
    stops[(clock.minute() / LINGER) as usize % stops.len()]
}

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let world = setup.world();
    for (person, figure, name) in [
        (Person::Keeper, Figure::Keeper, "the Keeper"),
        (Person::Fisher, Figure::Fisher, "the Fisher"),
    ] {
        let place = footing::at(world, stop(person, world.resource()?))?;
        let (resident, usable) =
            (Resident { person, is_talking: false, step: 0 }, Usable { verb: "Talk to", name });
        world.spawn((resident, usable, figure, Body::default(), place));
    }
    setup.add_system(When::Fixed, make_rounds).add_system(When::Fixed, talk);
    Ok(())
}

fn make_rounds(
    mut residents: Query<(&Resident, &Transform3d, &mut Body, &mut Intent)>,
    heroes: Query<&Transform3d, With<Hero>>,
    clock: Res<DayClock>,
) {
    let hero = heroes.single().ok().map(|hero| hero.position);
    for (resident, &Transform3d { position: here, .. }, body, intent) in &mut residents {
        let goal = stop(resident.person, &clock);
        match hero.filter(|hero| hero.distance(here) < NOTICE) {
            Some(hero) => {
                intent.steer(Vec3::ZERO);
                steering::turn(body, hero - here, 0.12);
            }
            None => steering::walk(intent, dvec3(goal.x, 0.0, goal.y) - here, 0.4),
        }
    }
}

fn talk(
    (mut used, mut closed): (EventReader<Used>, EventReader<TalkClosed>),
    mut reached: EventReader<StepReached>,
    mut residents: Query<&mut Resident>,
    (mut begun, mut talked): (EventWriter<TalkBegun>, EventWriter<Talked>),
) {
    for &StepReached(quest, step) in reached.read() {
        residents.iter_mut().filter(|it| it.person.quest() == quest).for_each(|it| it.step = step);
    }
    if closed.read().count() > 0 {
        for resident in residents.iter_mut().filter(|resident| resident.is_talking) {
            resident.is_talking = false;
            talked.send(Talked(resident.person));
        }
    }
    for &Used(thing) in used.read() {
        if let Ok(resident) = residents.get_mut(thing)
            && !std::mem::replace(&mut resident.is_talking, true)
        {
            begun.send(TalkBegun(resident.person, resident.person.lines(resident.step)));
        }
    }
}
