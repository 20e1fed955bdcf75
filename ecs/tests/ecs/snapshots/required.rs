//! Required components that a snapshot has, lacks, or knows nothing of.

use super::stored::*;

components! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[component(requires(A = A(7), Hull))]
    struct Ship;

    /// It never has a codec.
    #[derive(Clone, Default)]
    #[component(requires(B = B(8)))]
    struct Hull;
}

fn ship_codecs() -> Codecs {
    let mut codecs = codecs();
    codecs.component::<Ship>("ship", 1).unwrap();
    codecs
}

#[test]
fn one_with_no_codec_gets_its_default_and_a_saved_one_keeps_its_value() {
    let mut world = strict_world();
    let (ship, raft) = (world.spawn((Ship, A(1), B(2))), world.spawn(A(3)));
    for copy in copies(&ship_codecs(), &world) {
        assert_eq!(all::<A>(&copy), [(ship, A(1)), (raft, A(3))]);
        assert_eq!(all::<B>(&copy), [(ship, B(2))]);
        assert_eq!(matching::<With<Hull>>(&copy), [ship]);
    }
}

#[test]
fn those_that_came_later_are_supplied_on_a_load_and_on_a_merge() {
    #[derive(Component, Serialize, Deserialize)]
    struct OldShip;

    let (mut old, mut world) = (Codecs::new(), strict_world());
    old.component::<OldShip>("ship", 1).unwrap();
    let ships = [(); 2].map(|()| world.spawn(OldShip));
    world.spawn(());
    for mut copy in carried(&old, &world, &ship_codecs()) {
        let new = copy.merge(ship_codecs().read(&bytes_of(&old, &world)).unwrap()).unwrap();
        let ships = [ships, ships.map(|ship| new[&ship])].concat();
        assert_eq!(all::<A>(&copy), ships.iter().map(|&at| (at, A(7))).collect::<Vec<_>>());
        assert_eq!(all::<B>(&copy), ships.iter().map(|&at| (at, B(8))).collect::<Vec<_>>());
    }
}

#[test]
fn one_that_was_removed_before_the_save_stays_removed() {
    let (codecs, mut world) = (ship_codecs(), strict_world());
    let ship = world.spawn(Ship);
    world.remove::<(A, B)>(ship).unwrap();
    for saving in [codecs.save(&world).unwrap(), codecs.save_entities(&world, [ship]).unwrap()] {
        for copy in read_each_way(&codecs, &saving).map(|read| loaded(read.unwrap())) {
            assert!(copy.has::<Hull>(ship) && !copy.has::<A>(ship) && !copy.has::<B>(ship));
        }
    }
}

#[test]
fn the_requirements_of_a_type_that_the_world_has_only_met_leave_no_trace() {
    let mut world = strict_world();
    let before = bytes_of(&ship_codecs(), &world);
    world.component_key::<Ship>();
    assert_eq!(bytes_of(&ship_codecs(), &world), before);
}
