//! What a checksum sees, and finding where two worlds differ.

use std::collections::{BTreeMap, HashMap, HashSet};

use warpweft_ecs::{Checksum, Difference};

use crate::fixtures::*;

fn hash(value: impl Inspect) -> u64 {
    let mut sum = Checksum::default();
    value.checksum(&mut sum);
    sum.finish()
}

fn of(bundle: impl Bundle) -> u64 {
    let mut world = World::new();
    world.spawn(bundle);
    world.checksum()
}

/// A run on another platform must give this value too. A change of the hash may replace it.
#[test]
fn a_fixed_world_has_a_pinned_checksum() {
    #[derive(Component)]
    struct Mixed(usize, i8, f32, String, Option<Entity>, Vec<u128>);

    let mut world = World::new();
    let parent = world.spawn((Id(1), Loose(2), Red));
    world.spawn((
        Mixed(3, -4, 0.5, "warp and weft".into(), Some(parent), vec![1 << 70]),
        ChildOf(parent),
    ));
    world.insert_resource(Score(6));
    assert_eq!(world.checksum(), 0xc594_e47c_6b92_f3b8);
}

#[test]
fn usize_hashes_as_64_bits_and_bytes_as_little_endian_words() {
    assert_eq!([hash(7usize), hash(-7isize)], [hash(7u64), hash(-7i64)]);
    assert_eq!(hash("\x01\x02"), hash((2u64, 0x0201u64)));
}

#[test]
fn every_nan_is_one_value_and_other_floats_hash_by_their_bits() {
    assert_eq!([hash(-f32::NAN), hash(f32::from_bits(0x7f80_0001))], [hash(f32::NAN); 2]);
    assert_eq!(hash(f64::from_bits(0xfff0_0000_0000_0007)), hash(f64::NAN));
    let others = [f32::NAN, f32::INFINITY, 0.0, -0.0, f32::MIN_POSITIVE];
    assert_eq!(HashSet::from(others.map(hash)).len(), 5);
}

#[test]
fn padding_is_not_hashed() {
    #[derive(Component, Clone, Copy)]
    #[repr(C)]
    struct Gappy(u8, u64);

    let filled_with = |byte: u8| {
        let mut world = World::new();
        let entity = world.spawn(Gappy(0, 0));
        let value = world.get_mut::<Gappy>(entity).unwrap();
        // SAFETY: any bytes make a `Gappy`.
        unsafe { std::ptr::from_mut(value).write_bytes(byte, 1) };
        (value.0, value.1) = (1, 2);
        world.checksum()
    };
    assert_eq!(filled_with(0), filled_with(0xff));
}

#[test]
fn hash_maps_and_sets_hash_alike_in_any_order() {
    let pairs = || (0..100u32).map(|n| (n, n * 2));
    assert_eq!(
        hash(HashMap::<_, _>::from_iter(pairs())),
        hash(HashMap::<_, _>::from_iter(pairs().rev()))
    );
    assert_eq!(
        hash(HashSet::<_>::from_iter(pairs())),
        hash(HashSet::<_>::from_iter(pairs().rev()))
    );
    assert_ne!(hash(HashMap::from([(1, 2), (3, 4)])), hash(HashMap::from([(1, 4), (3, 2)])));
}

#[test]
fn containers_hash_their_shape_as_well_as_their_items() {
    assert_ne!(hash((vec![1], vec![2, 3])), hash((vec![1, 2], vec![3])));
    assert_ne!(hash(("a", "bc")), hash(("ab", "c")));
    assert_ne!(hash("a"), hash("a\0"));
    assert_ne!(hash([None, Some(0)]), hash([Some(0), None]));
    assert_ne!(hash(Ok::<u8, u8>(1)), hash(Err::<u8, u8>(1)));
    assert_ne!(hash([1, 2]), hash([2, 1]));
    assert_ne!(hash(BTreeMap::from([(1, 2)])), hash(BTreeMap::from([(2, 1)])));
}

#[cfg(feature = "glam")]
#[test]
fn glam_types_hash_as_their_numbers_without_the_spare_lane() {
    use glam::{Mat2, Quat, Vec2, Vec3A, Vec4};

    #[derive(Component)]
    struct Pose(Vec2, Quat);

    assert_eq!(hash(Vec3A::from_vec4(Vec4::new(1.0, 2.0, 3.0, 9.0))), hash([1f32, 2.0, 3.0]));
    assert_eq!(hash(Mat2::IDENTITY), hash([1f32, 0.0, 0.0, 1.0]));
    assert_ne!(of(Pose(Vec2::X, Quat::IDENTITY)), of(Pose(Vec2::Y, Quat::IDENTITY)));
}

#[cfg(feature = "glam")]
#[test]
fn each_family_of_glam_types_hashes_as_its_numbers() {
    use glam::*;

    assert_eq!(hash(DVec3::new(1.0, f64::NAN, 3.0)), hash([1.0, -f64::NAN, 3.0]));
    assert_eq!(hash(DQuat::IDENTITY), hash([0f64, 0.0, 0.0, 1.0]));
    assert_eq!(hash((I8Vec2::NEG_X, U16Vec3::Y)), hash(([-1i8, 0], [0u16, 1, 0])));
    assert_eq!(hash((IVec4::W, U64Vec2::MAX)), hash(([0, 0, 0, 1], [u64::MAX; 2])));
    assert_eq!(hash(Mat3A::from(Mat3::from_angle(0.5))), hash(Mat3::from_angle(0.5)));
    let shift = Vec3::new(1.0, 2.0, 3.0);
    assert_eq!(hash(Affine3A::from_translation(shift)), hash((Mat3::IDENTITY, shift)));
    assert_ne!(hash(BVec3::new(true, false, false)), hash(BVec3::new(false, true, false)));
}

#[cfg(feature = "glam")]
#[test]
fn a_component_of_glam_fields_is_hashed_in_full_and_restored() {
    #[derive(Component, Clone, Copy)]
    struct Body(glam::Vec3A, glam::Mat4);

    let mut world = World::new();
    let body = world.spawn(Body(glam::Vec3A::ONE, glam::Mat4::IDENTITY));
    let (before, checksum) = (world.checkpoint().unwrap(), world.checksum());
    world.get_mut::<Body>(body).unwrap().1.w_axis.z = 2.0;
    assert_ne!(world.checksum(), checksum);
    world.restore(&before).unwrap();
    assert_eq!((world.checksum(), world.unhashed()), (checksum, vec![]));
}

#[test]
fn equal_state_gives_an_equal_value_whatever_order_it_was_built_in() {
    let [mut one, mut other] = [World::new(), World::new()];
    one.spawn((Id(0), Loose(0), Red));
    one.spawn((Id(1), Loose(1), Red));
    one.insert_resource(Score(1));
    one.insert_resource(Dice(2));

    other.insert_resource(Dice(2));
    other.insert_resource(Score(1));
    let all = [(); 2].map(|()| other.spawn((Blue, Flag)));
    for n in [1, 0] {
        other.insert(all[n as usize], (Red, Loose(n), Id(n))).unwrap();
        other.discard::<(Blue, Flag)>(all[n as usize]).unwrap();
    }
    assert_ne!(ids::<()>(&one), ids::<()>(&other));
    assert_eq!(one.checksum(), other.checksum());
    assert_eq!(one.digest().difference(&other.digest()), None);
}

#[test]
fn a_types_path_and_storage_are_not_hashed() {
    mod moved {
        #[derive(warpweft_ecs::Component)]
        #[component(sparse)]
        pub(super) struct Id(pub(super) u32);
    }
    assert_eq!(of(moved::Id(1)), of(Id(1)));
}

#[test]
fn a_digest_tells_apart_types_that_differ_only_in_a_parameter() {
    #[derive(Component)]
    struct Team<const N: u8>;

    let [mut one, mut other] = [World::new(), World::new()];
    one.spawn(Team::<1>);
    other.spawn(Team::<2>);
    assert_says(&one.digest().difference(&other.digest()).unwrap(), &["Team<1>` of entity 0v1"]);
}

#[test]
fn each_change_of_covered_state_changes_the_checksum() {
    let edits: [fn(&mut World, [Entity; 2]); 10] = [
        |_, _| {},
        |world, _| _ = world.spawn(()),
        |world, [a, _]| world.insert(a, Id(5)).unwrap(),
        |world, [a, _]| world.insert(a, Loose(5)).unwrap(),
        |world, [a, _]| world.insert(a, Red).unwrap(),
        |world, [a, _]| world.insert(a, Blue).unwrap(),
        |world, [a, _]| world.insert(a, (Id(1), Loose(0))).unwrap(),
        |world, [a, b]| _ = [(a, 2), (b, 0)].map(|(entity, n)| world.insert(entity, Id(n))),
        |world, [_, b]| _ = world.despawn(b).map(|()| world.spawn(Id(2))),
        |world, _| _ = world.insert_resource(Score(0)),
    ];
    let checksums = edits.map(|edit| {
        let mut world = World::new();
        let all = [world.spawn((Id(0), Loose(1))), world.spawn(Id(2))];
        edit(&mut world, all);
        world.checksum()
    });
    assert_eq!(HashSet::from(checksums).len(), 10);
}

#[test]
fn ticks_cursors_events_locals_and_cosmetic_and_left_out_data_are_not_hashed() {
    let mut world = strict_world();
    let entity = world.spawn(Id(0));
    let before = world.checksum();
    world.insert(entity, (Tint(1), Sprite(2))).unwrap();
    Log::<u32>::of(&mut world);
    world.on(|_: &Ping, _| {});
    world.add_system(
        |mut all: Query<&mut Id, Changed<Id>>,
         mut pings: EventWriter<Ping>,
         mut runs: Local<u32>| {
            all.for_each(|_| *runs += 1);
            pings.send(Ping(*runs));
        },
    );
    let _behind = EventCursor::<Ping>::new(&mut world);
    world.set_step(4);
    step(&mut world);
    world.send(Ping(0));
    assert_eq!(world.checksum(), before);
}

#[test]
fn covered_types_that_cannot_be_hashed_are_listed_with_their_fields() {
    #[derive(Clone)]
    struct Opaque(#[expect(dead_code, reason = "it gives the type a size")] u8);
    #[derive(Component)]
    struct Body {
        mass: f32,
        shape: Opaque,
        #[inspect(skip)]
        _cache: Opaque,
    }
    #[derive(Resource, Event)]
    enum Brain {
        Busy(u8, Opaque),
    }
    #[derive(Component, Clone)]
    #[component(cosmetic)]
    struct Mesh(Opaque);
    #[derive(Event)]
    struct Keyed(#[event(key)] u8, Opaque);
    struct ByHand(#[expect(dead_code, reason = "it gives the type a size")] u8);
    impl Resource for ByHand {}

    let mut world = World::new();
    world.spawn((Id(0), Red, Disabled, Mesh(Opaque(0))));
    world.send(Keyed(0, Opaque(0)));
    assert_eq!(world.unhashed(), []);
    world.spawn(Body { mass: 0.0, shape: Opaque(0), _cache: Opaque(0) });
    world.insert_resource(ByHand(0));
    world.insert_resource(Brain::Busy(0, Opaque(0)));
    world.send(Brain::Busy(0, Opaque(0)));
    let [body, brain, by_hand] = &world.unhashed()[..] else { panic!("{:?}", world.unhashed()) };
    assert_eq!(
        [&body.fields[..], &brain.fields, &by_hand.fields],
        [&["shape"][..], &["Busy.1"], &[]]
    );
    assert_says(body, &["Body` in `shape`", "derive `Inspect`"]);
    assert_says(by_hand, &["ByHand`", "`Handling`"]);
}

#[test]
fn two_digests_name_the_first_entity_and_component_that_differ() {
    let build = || {
        let mut world = World::new();
        let all = [0, 1].map(|n| world.spawn((Loose(n), Id(n))));
        world.insert_resource(Score(0));
        (world, all)
    };
    let ((ours, _), (mut theirs, [a, b])) = (build(), build());
    let mut after = |edit: &dyn Fn(&mut World)| {
        edit(&mut theirs);
        let found = ours.digest().difference(&theirs.digest()).unwrap();
        let Difference { present: [first, second], .. } = found;
        assert_eq!(theirs.digest().difference(&ours.digest()).unwrap().present, [second, first]);
        found.to_string().replace("ecs::fixtures::", "")
    };
    assert_eq!(after(&|it| _ = it.insert_resource(Score(1))), "the resource `Score` differs");
    assert_eq!(after(&|it| _ = it.spawn(Red)), "entity 2v1 is missing from the first");
    assert_eq!(after(&|it| _ = it.insert(b, Loose(9))), "the `Loose` of entity 1v1 differs");
    assert_eq!(after(&|it| _ = it.insert(b, Id(9))), "the `Id` of entity 1v1 differs");
    assert_eq!(
        after(&|it| _ = it.discard::<Loose>(a)),
        "the `Loose` of entity 0v1 is missing from the second"
    );
    assert_eq!(after(&|it| _ = it.despawn(a)), "entity 0v1 is missing from the second");
}
