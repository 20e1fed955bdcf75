//! What is near enough to use.

use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use crate::Action;
use crate::events::Used;
use crate::hero::Hero;

const REACH: f64 = 2.5;

/// Something that the hero can use, and what its prompt says.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usable {
    pub(crate) verb: &'static str,
    pub(crate) name: &'static str,
}

/// The nearest thing in reach.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct AtHand(pub(crate) Option<(Entity, Usable)>);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(AtHand::default());
    setup.add_system(When::FixedStart, reach);
    Ok(())
}

fn reach(
    heroes: Query<&Transform3d, With<Hero>>,
    things: Query<(Entity, &Usable, &Transform3d)>,
    (actions, mut at_hand): (Actions<Action>, ResMut<AtHand>),
    mut used: EventWriter<Used>,
) {
    let Ok(hero) = heroes.single() else { return };
    at_hand.0 = things
        .iter()
        .map(|(thing, &usable, place)| (place.position.distance(hero.position), (thing, usable)))
        .filter(|&(gap, _)| gap < REACH)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, nearest)| nearest);
    if let Some((thing, _)) = at_hand.0.filter(|_| actions.pressed(Action::Use)) {
        used.send(Used(thing));
    }
}
