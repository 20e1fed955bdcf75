use warpweft_ecs::{Codecs, SyncTest, prelude::*};
use warpweft_procgen::{Cells, Octaves, PositionHash, Random, Simplex};

/// Breeds entities that each have a stream, by the world's own.
fn game() -> World {
    let mut world = World::new();
    world.set_strict(true);
    world.insert_resource(Random::new(1));
    world.add_system(|mut random: ResMut<Random>, mut commands: Commands| {
        let number = random.bits();
        commands.spawn(random.stream(number));
    });
    world.add_system(|mut all: Query<(Entity, &mut Random)>, mut commands: Commands| {
        all.for_each(|(entity, own)| {
            if own.chance(0.1) {
                commands.despawn(entity);
            }
        });
    });
    world
}

#[test]
fn it_passes_the_sync_test_in_a_bare_world_and_checksums_see_each_draw() {
    let (mut world, mut test) = (game(), SyncTest::new(4));
    (0..40).for_each(|_| test.advance(&mut world, |world| world.update(0.1)).unwrap());
    assert!((1..40).contains(&world.len()) && world.unhashed().is_empty());
    let before = world.checksum();
    world.resource_mut::<Random>().unwrap().bits();
    assert_ne!(world.checksum(), before);
}

#[test]
fn a_loaded_world_goes_on_with_the_same_numbers() {
    let mut codecs = Codecs::new();
    warpweft_procgen::add_codecs(&mut codecs).unwrap();
    let (mut world, mut loaded) = (game(), game());
    (0..10).for_each(|_| world.update(0.1).unwrap());
    loaded.load(codecs.read(&codecs.save(&world).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    for _ in 0..10 {
        [&mut world, &mut loaded].into_iter().for_each(|world| world.update(0.1).unwrap());
        assert_eq!(world.checksum(), loaded.checksum());
    }
}

#[test]
fn checksums_see_a_noise_that_a_world_holds() {
    #[derive(Resource, Clone)]
    struct Land(Octaves<Simplex>, Cells, PositionHash);
    let [one, other] = [1, 2].map(|seed| {
        let (mut world, hills) = (World::new(), Octaves::new(Simplex::new(seed), 3));
        world.insert_resource(Land(hills, Cells::new(0), PositionHash::new(0)));
        assert_eq!(world.unhashed(), []);
        world.checksum()
    });
    assert_ne!(one, other);
}
