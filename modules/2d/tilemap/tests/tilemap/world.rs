//! Maps in a world with no engine: paint, spawning, rollback and saves.

use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::DrawList;
use warpweft_ecs::{Codecs, SyncTest, prelude::*};
use warpweft_runtime::{Services, Setup, When};
use warpweft_transform::Transform2d;

use crate::*;

const GROUND: usize = 1;

#[derive(Component, Clone, Debug, PartialEq)]
struct Coins(i64);

#[derive(Component, Clone)]
struct Watches(Option<Entity>);

struct Bare {
    world: World,
    schedule: Schedule,
    services: Services,
    meadow: Handle<Map>,
}

impl Bare {
    fn new(module: TilemapModule, add: impl FnOnce(&mut Setup<'_>)) -> Self {
        let (mut world, mut schedule, mut services) =
            (World::new(), Schedule::new(), Services::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        schedule.add_phase("step").add_phase(Phase::new("show").presentation());
        let phases = |when: When| if when.is_fixed() { "step" } else { "show" };
        add(Setup::new(&mut world, &mut schedule, &mut services, phases).add(module).unwrap());
        schedule.prepare(&mut world).unwrap();
        let meadow =
            services.get_mut::<Assets>().unwrap().add("meadow", Files::new().map("meadow.tmx"));
        Self { world, schedule, services, meadow }
    }

    fn run(&mut self, kind: PhaseKind) -> Result<(), warpweft_ecs::Error> {
        let Self { world, schedule, services, .. } = self;
        services.with_context(|context| schedule.run_kind_with(kind, world, context))
    }

    fn step(&mut self) {
        self.run(PhaseKind::Simulation).unwrap();
    }

    fn spawned(&mut self) -> usize {
        self.world.query::<&FromMap>().iter().count()
    }
}

fn module() -> TilemapModule {
    TilemapModule::default().with_spawner("Chest", |spawn, commands| {
        let coins = spawn.object.properties.int("coins").ok_or("it has no `coins`")?;
        commands.insert(spawn.entity, Coins(coins));
        Ok(())
    })
}

fn endless_meadow() -> Map {
    let mut map = Files::new().map("meadow.tmx");
    map.infinite = true;
    map
}

#[test]
fn paint_covers_a_cell_until_it_is_restored() {
    let (map, blank) = (endless_meadow(), Tilemap::new(Handle::new("meadow")));
    let (mut tilemap, far) = (blank.clone(), ivec2(-70, 900));
    tilemap.paint(&map, GROUND, IVec2::ZERO, TileBrush::Tile(Tile::EMPTY)).unwrap();
    tilemap.paint(&map, GROUND, far, TileBrush::Value(-3)).unwrap();
    assert_eq!([0, 1].map(|x| tilemap.tile(&map, GROUND, ivec2(x, 0)).gid()), [0, 2]);
    assert_eq!((tilemap.value(&map, GROUND, far), tilemap.painted(&map, GROUND).count()), (-3, 2));
    assert_eq!(cells(&tilemap.bake(&map), "Ground"), cells(&map, "Ground")[1..]);
    for cell in [IVec2::ZERO, far] {
        tilemap.paint(&map, GROUND, cell, TileBrush::Restore).unwrap();
    }
    assert_eq!(tilemap, blank);
}

#[test]
fn an_object_is_spawned_once_at_its_place_in_the_world() {
    let mut bare = Bare::new(module(), |_| {});
    let ship = bare.world.spawn(Transform2d::at(1000.0, 0.0).with_scale(Vec2::splat(2.0)));
    let tilemap = bare.world.spawn((
        Tilemap::new(bare.meadow.clone()),
        Transform2d::at(0.0, 5.0),
        ChildOf(ship),
    ));
    (0..3).for_each(|_| bare.step());
    let chests = bare.world.query::<(&Coins, &Transform2d, &FromMap)>();
    let (coins, place, from) = chests.single().unwrap();
    assert_eq!((coins, place.position, from.tilemap()), (&Coins(50), vec2(1040.0, 90.0), tilemap));
    assert_eq!(from.object(&Files::new().map("meadow.tmx")).unwrap().id, "9");
}

#[test]
fn a_spawner_can_name_the_entity_of_a_later_object() {
    let module = module().with_fallback_spawner(|spawn, commands| {
        commands.insert(spawn.entity, Watches(spawn.entity_of("9")));
        Ok(())
    });
    let mut bare = Bare::new(module, |_| {});
    bare.world.spawn(Tilemap::new(bare.meadow.clone()));
    bare.step();
    let watched = Vec::from_iter(bare.world.query::<&Watches>().iter().map(|it| it.0.unwrap()));
    assert!(watched.len() == 8 && watched.iter().all(|&chest| bare.world.has::<Coins>(chest)));
}

#[test]
fn spawned_entities_go_when_their_map_goes_or_is_replaced() {
    let mut bare = Bare::new(module(), |_| {});
    let [first, second] = [(); 2].map(|()| bare.world.spawn(Tilemap::new(bare.meadow.clone())));
    bare.step();
    bare.world.insert(first, Tilemap::new(bare.meadow.clone())).unwrap();
    bare.step();
    assert_eq!(bare.spawned(), 2);
    bare.world.despawn(second).unwrap();
    bare.world.insert(first, Tilemap::new(Handle::new("still loading"))).unwrap();
    bare.step();
    assert_eq!(bare.spawned(), 0);
}

#[test]
fn a_spawner_that_fails_names_its_object_and_spares_the_rest() {
    let mut bare = Bare::new(module().with_spawner("Door", |_, _| Err("no key".into())), |_| {});
    bare.world.spawn(Tilemap::new(bare.meadow.clone()));
    let error = bare.run(PhaseKind::Simulation).unwrap_err().to_string();
    assert!(error.contains("object 1 of class `Door`: no key"), "{error}");
    assert_eq!(bare.world.query::<&Coins>().iter().count(), 1);
}

/// It digs a cell in each step, and now and then starts over.
fn digging() -> Bare {
    let map = endless_meadow();
    let dig = move |mut tilemaps: Query<&mut Tilemap>| {
        tilemaps.for_each(|tilemap| {
            let dug = tilemap.painted(&map, GROUND).count() as i32;
            tilemap
                .paint(&map, GROUND, ivec2(dug * 9 - 20, dug), TileBrush::Tile(Tile::new(3)))
                .unwrap();
            if dug == 12 {
                *tilemap = Tilemap::new(tilemap.map().clone());
            }
        });
    };
    let mut bare =
        Bare::new(TilemapModule::default().with_fallback_spawner(|_, _| Ok(())), |setup| {
            setup.add_system(When::Fixed, dig);
        });
    bare.world.spawn(Tilemap::new(bare.meadow.clone()));
    bare
}

#[test]
fn painting_and_spawning_pass_the_sync_test_in_a_bare_world() {
    let (mut bare, mut test) = (digging(), SyncTest::new(4));
    for _ in 0..30 {
        let Bare { world, schedule, services, .. } = &mut bare;
        let step = |world: &mut World| {
            services.with_context(|it| schedule.run_kind_with(PhaseKind::Simulation, world, it))
        };
        test.advance(world, step).unwrap();
        bare.services.begin_frame(0.02, &[]);
        bare.run(PhaseKind::Presentation).unwrap();
        bare.services.get_mut::<DrawList>().unwrap().discard();
    }
    assert!(bare.spawned() == 9 && bare.world.unhashed().is_empty());
}

#[test]
fn a_saved_world_keeps_its_paint_and_does_not_spawn_again() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let [mut host, mut loaded] = [digging(), digging()];
    (0..7).for_each(|_| host.step());
    let save = codecs.save(&host.world).unwrap().to_bytes().unwrap();
    loaded.world.load(codecs.read(&save).unwrap()).unwrap();
    for _ in 0..10 {
        host.step();
        loaded.step();
        assert_eq!((loaded.world.checksum(), loaded.spawned()), (host.world.checksum(), 9));
    }
}

#[test]
fn a_warm_checkpoint_of_a_painted_map_allocates_nothing() {
    let (mut bare, mut checkpoint) = (digging(), Checkpoint::scoped());
    (0..7).for_each(|_| bare.step());
    let mut cycle = || {
        bare.world.checkpoint_into(&mut checkpoint).unwrap();
        bare.world.restore(&checkpoint).unwrap();
    };
    cycle();
    assert_eq!(allocation_counter::measure(cycle).count_total, 0);
}
