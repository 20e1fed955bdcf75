//! A game of turns on the ECS and this crate, with no runtime.

use serde::{Deserialize, Serialize};
use warpweft_ecs::{Checkpoint, Codecs, Component, World};
use warpweft_nav::glam::IVec2;
use warpweft_nav::{Distances, FieldOfView, Moves, PathRules};

use crate::Drawn;

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Monster {
    at: IVec2,
    is_timid: bool,
}

/// Each monster that the hero can see comes a step nearer, or runs.
fn take_turn(world: &mut World, cave: &Drawn) {
    let (hero, rules) = (cave.at('@'), PathRules::default().with_moves(Moves::Four));
    let (mut sight, mut chase, mut flee) = (FieldOfView::new(), Distances::new(), Distances::new());
    sight.look(cave, hero, 9.0);
    assert!(chase.fill(cave, rules, [hero], 20.0) && flee.fill_away_from(cave, rules, &chase));
    world.query_mut::<&mut Monster>().unwrap().for_each(|monster| {
        let way = if monster.is_timid { &flee } else { &chase };
        let next = way.toward_source(monster.at).filter(|&it| it != hero && sight.sees(monster.at));
        monster.at = next.unwrap_or(monster.at);
    });
}

#[test]
fn monsters_chase_and_flee_and_their_turns_are_hashed_undone_and_saved() {
    let cave = Drawn::new(&["@W..wr...R", ".#########", "..s......."]);
    let mut world = World::new();
    for (mark, is_timid) in [('w', false), ('r', true), ('s', false)] {
        world.spawn(Monster { at: cave.at(mark), is_timid });
    }
    let places = |world: &World| Vec::from_iter(world.query::<&Monster>().iter().map(|it| it.at));
    let (mut start, before) = (Checkpoint::default(), world.checksum());
    world.checkpoint_into(&mut start).unwrap();

    (0..6).for_each(|_| take_turn(&mut world, &cave));
    assert_eq!(places(&world), ['W', 'R', 's'].map(|mark| cave.at(mark)));
    assert!(world.checksum() != before && world.unhashed().is_empty());

    let (mut codecs, mut loaded) = (Codecs::new(), World::new());
    codecs.component::<Monster>("rogue.monster", 1).unwrap();
    loaded.load(codecs.read(&codecs.save(&world).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(places(&loaded), places(&world));

    world.restore(&start).unwrap();
    assert_eq!(world.checksum(), before);
}
