//! Things to gather.

use serde::{Deserialize, Serialize};
use warpweft::math::{dvec2, sin};
use warpweft::prelude::*;
use warpweft::render3d::Marked;
use warpweft::transform::Transform3d;

use super::footing::{self, Grounded};
use super::looks;
use super::reach::Usable;
use crate::events::Item::{Duskberry, Pearl, Sunpetal};
use crate::events::{Gathered, Item, Used};

/// Saves know each by its index, so a new one goes at the end.
const PLACES: [(Item, f64, f64); 18] = [
    (Sunpetal, 0.0, -20.0),
    (Sunpetal, -5.0, -30.0),
    (Sunpetal, 7.5, -35.0),
    (Sunpetal, 14.0, -44.5),
    (Sunpetal, 5.5, 9.0),
    (Sunpetal, -24.0, -39.0),
    (Duskberry, -33.0, -44.0),
    (Duskberry, -35.0, -51.0),
    (Duskberry, 32.0, -47.0),
    (Duskberry, 0.5, -54.0),
    (Duskberry, -6.0, -88.0),
    (Duskberry, -6.5, -112.0),
    (Pearl, 3.0, -166.0),
    (Pearl, 18.0, -167.0),
    (Pearl, -14.0, -166.0),
    (Pearl, 33.5, -197.5),
    (Sunpetal, 49_972.0, 4.0),
    (Sunpetal, 49_974.0, -5.0),
];

/// Something that lies waiting.
#[derive(Component, Clone, Copy, Debug)]
pub struct Pickup(usize);

/// Which have been gathered, for good.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Taken(Vec<usize>);

/// Marks what is seen of a pickup, with its place in the dance.
#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
struct Bobbing(f32);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let looks = looks::items(setup.services().get_mut()?)?;
    let world = setup.world();
    world.insert_resource(Taken::default());
    for (index, (item, x, z)) in PLACES.into_iter().enumerate() {
        let usable = Usable { verb: "Gather", name: item.name() };
        let pickup =
            world.spawn((Pickup(index), usable, footing::at(world, dvec2(x, z))?, Grounded));
        let look = looks[item as usize].clone();
        world.spawn((look, Marked, Bobbing(index as f32), Transform3d::default(), ChildOf(pickup)));
    }
    setup
        .add_system(When::Fixed, gather)
        .add_system(When::Fixed, clear)
        .add_system(When::Update, bob);
    Ok(())
}

fn gather(
    (mut used, mut gathered): (EventReader<Used>, EventWriter<Gathered>),
    pickups: Query<&Pickup>,
    mut taken: ResMut<Taken>,
) {
    for &Pickup(index) in used.read().filter_map(|used| pickups.get(used.0).ok()) {
        taken.0.push(index);
        gathered.send(Gathered(PLACES[index].0));
    }
}

/// Takes away those that were gathered, in this run or an earlier one.
fn clear(pickups: Query<(Entity, &Pickup)>, taken: Res<Taken>, mut commands: Commands) {
    for (pickup, _) in pickups.iter().filter(|(_, it)| taken.0.contains(&it.0)) {
        commands.despawn(pickup);
    }
}

/// They float clear of the grass.
fn bob(mut looks: Query<(&mut Bobbing, &mut Transform3d)>, time: Res<DeltaTime>) {
    looks.for_each(|(Bobbing(angle), place)| {
        *angle = (*angle + time.seconds()) % std::f32::consts::TAU;
        place.position.y = f64::from(0.85 + 0.07 * sin(2.0 * *angle));
        place.rotation = Quat::from_rotation_y(*angle);
    });
}
