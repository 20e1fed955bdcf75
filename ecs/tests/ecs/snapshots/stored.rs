//! Components with codecs, whose storage is that of the module that loads this file.

pub(super) use crate::snapshots::kit::*;

components! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub(super) struct A(pub(super) u32);

    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub(super) struct B(pub(super) u32);

    /// A handle that is no link.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub(super) struct Aim(pub(super) Entity);

    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[component(link)]
    pub(super) struct Hunts(pub(super) Entity);
}

pub(super) fn codecs() -> Codecs {
    let mut codecs = basic_codecs();
    codecs.component::<A>("a", 1).unwrap();
    codecs.component::<B>("b", 1).unwrap();
    codecs.component::<Aim>("aim", 1).unwrap();
    codecs.component::<Hunts>("hunts", 1).unwrap();
    codecs
}

/// Makes changes whose outcome depends on the world's ids and order.
pub(super) fn churn(world: &mut World, seed: u64, changes: u32) {
    let mut dice = Dice(seed);
    for n in 0..changes {
        let all = matching::<EvenDisabled>(world);
        if all.len() < 3 || dice.below(3) == 0 {
            world.spawn(A(n));
            continue;
        }
        let [one, other] = [(); 2].map(|()| all[dice.below(all.len())]);
        // Some are refused, as they would make a cycle.
        _ = match dice.below(9) {
            0 => world.despawn(one),
            1 => world.insert(one, (B(n), Aim(other))),
            2 => world.insert(one, Name(n.to_string())),
            3 => world.insert(one, Level(n)),
            4 => world.insert(one, ChildOf(other)),
            5 => world.insert(one, Hunts(other)),
            6 => world.insert(one, Disabled),
            7 => world.discard::<(A, Level, Disabled)>(one),
            _ => world.discard::<(Name, Hunts)>(one),
        };
    }
}

/// A world with many tables, links, and slots that have been used again.
pub(super) fn busy_world(seed: u64) -> World {
    let mut world = strict_world();
    churn(&mut world, seed, 300);
    world
}

pub(super) fn hunters(world: &World, prey: Entity) -> Vec<Entity> {
    world.get::<Linked<Hunts>>(prey).map_or(Vec::new(), |hunters| hunters.to_vec())
}

/// Checks ids, values and order, by walking both.
#[track_caller]
pub(super) fn assert_alike(left: &World, right: &World) {
    let walks = |world: &World| {
        let values = (all::<A>(world), all::<B>(world), all::<Aim>(world), all::<Hunts>(world));
        let others = (all::<Name>(world), all::<Level>(world), all::<ChildOf>(world));
        let levels: Vec<_> = world.query::<&Level>().iter().copied().collect();
        let back = (levels, all::<Children>(world), all::<Linked<Hunts>>(world));
        format!(
            "{:?}",
            (matching::<EvenDisabled>(world), matching::<()>(world), values, others, back)
        )
    };
    assert_eq!(walks(left), walks(right));
    assert_eq!(left.checksum(), right.checksum());
}
