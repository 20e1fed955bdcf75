//! A tree that nothing observes is despawned in one pass, with the result of the general way.

use super::stored::*;

/// Everything that the order of a despawn bears on.
#[derive(Debug, PartialEq)]
struct Aftermath {
    panicked: bool,
    contents: Vec<(Entity, [Option<u32>; 3])>,
    /// Each parent in walk order, with its children.
    families: Vec<(Entity, Vec<Entity>)>,
    changed_children: Vec<Entity>,
    changed_values: Vec<Entity>,
    live_tokens: usize,
    checksum: u64,
    next_ids: [Entity; 12],
}

/// Grows a forest over several tables, and despawns one of its members.
fn fell(seed: u64, with_bomb: bool, observed: bool) -> Aftermath {
    let (mut world, mut dice, ledger) = (strict_world(), Dice(seed), Ledger::default());
    if observed {
        world.on(|_: &OnRemove<ChildOf>, _| {});
    }
    let (mut all, bomb) = (spawn_numbered(&mut world, 2), dice.below(30));
    for n in 0..30 {
        let entity = world.spawn((Id(n as u32), ChildOf(all[dice.below(all.len())])));
        let token = if with_bomb && n == bomb { ledger.bomb() } else { ledger.token() };
        world.insert(entity, Owned(token)).unwrap();
        match dice.below(4) {
            0 => world.insert(entity, (A(n as u32), Red)).unwrap(),
            1 => world.insert(entity, (B(n as u32), Flag)).unwrap(),
            2 => world.insert(entity, (A(n as u32), Disabled)).unwrap(),
            _ => world.reorder::<ChildOf>(entity, 0).unwrap(),
        }
        all.push(entity);
    }
    let mut lists =
        CachedQuery::<Entity, (Changed<Children>, EvenDisabled)>::new(&mut world).unwrap();
    let mut values = CachedQuery::<Entity, (Changed<A>, EvenDisabled)>::new(&mut world).unwrap();
    lists.query(&world).unwrap();
    values.query(&world).unwrap();

    let root = all[dice.below(5)];
    let panicked = panics(|| world.despawn(root).unwrap());
    assert!(panicked || !world.contains(root));
    let parents = matching::<(With<Children>, EvenDisabled)>(&world);
    let aftermath = Aftermath {
        panicked,
        contents: contents(&world),
        families: parents.into_iter().map(|parent| (parent, children(&world, parent))).collect(),
        changed_children: lists.query(&world).unwrap().iter().collect(),
        changed_values: values.query(&world).unwrap().iter().collect(),
        live_tokens: ledger.live(),
        checksum: world.checksum(),
        next_ids: next_ids(&mut world),
    };
    // The bomb may be among the survivors.
    panics(|| drop(world));
    assert_eq!(ledger.live(), 0);
    aftermath
}

const SEEDS: u64 = if cfg!(miri) { 6 } else { 200 };

#[test]
fn an_unobserved_tree_leaves_the_ids_rows_and_ticks_that_an_observed_one_does() {
    for seed in 0..SEEDS {
        assert_eq!(fell(seed, false, false), fell(seed, false, true), "seed {seed}");
    }
}

#[test]
fn a_destructor_that_panics_stops_an_unobserved_tree_where_it_stops_an_observed_one() {
    let stopped = (0..SEEDS).filter(|&seed| {
        let aftermath = fell(seed, true, false);
        assert_eq!(aftermath, fell(seed, true, true), "seed {seed}");
        aftermath.panicked
    });
    assert!(stopped.count() as u64 >= SEEDS / 10);
}
