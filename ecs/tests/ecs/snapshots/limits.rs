//! The limit on a snapshot's size. The claims here would end the process if they were believed.

use super::kit::*;

const DEFAULT: u64 = 256 << 20;

#[track_caller]
fn assert_too_large<T: std::fmt::Debug>(outcome: Result<T, SnapshotError>, expected: u64) {
    let error = outcome.unwrap_err();
    assert_says(&error, &["too large", &expected.to_string(), "with_limit"]);
    assert_matches!(error, SnapshotError::TooLarge { found: size, limit } if limit == expected && size > limit);
}

fn compact(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

/// A snapshot of no entities, with a column for table 0 that claims `count` values and has none.
fn claiming(name: &str, version: u32, count: usize) -> Vec<u8> {
    let (outline, table) = ([0u8; 4], [0u8; 2]);
    sealed(&compact(&(1u32, outline, vec![(name, version, table, compact(&count))])))
}

#[test]
fn the_limit_bounds_the_bytes_to_the_byte_for_reading_and_writing() {
    let mut world = strict_world();
    world.spawn(name(&"n".repeat(1000)));
    let bytes = bytes_of(&basic_codecs(), &world);
    let len = bytes.len() as u64;
    let [enough, tight] = [len, len - 1].map(|limit| basic_codecs().with_limit(limit));
    assert_eq!(enough.read(&bytes_of(&enough, &world)).unwrap().entities().len(), 1);
    assert_too_large(tight.save(&world).unwrap().to_bytes(), len - 1);
    let error = refusal(&tight, &mut family().0, |world| world.load(tight.read(&bytes)?));
    assert_too_large::<()>(Err(error), len - 1);
}

#[test]
fn the_limit_bounds_the_memory_of_values_and_slots_and_to_bytes_refuses_what_read_would() {
    let mut world = strict_world();
    (0..100).for_each(|_| _ = world.spawn(name("")));
    let (codecs, needed) = (basic_codecs(), 100 * (size_of::<Name>() as u64 + 8));
    let saving = codecs.save(&world).unwrap();
    assert!((saving.to_bytes().unwrap().len() as u64) < needed / 4);

    let [enough, tight] = [needed, needed - 1].map(|limit| basic_codecs().with_limit(limit));
    assert_eq!(copies(&enough, &world).map(|copy| copy.len()), [100; 3]);
    read_each_way(&tight, &saving).into_iter().for_each(|read| assert_too_large(read, needed - 1));
    assert_too_large(tight.save(&world).unwrap().to_bytes(), needed - 1);
}

#[test]
fn a_header_that_states_more_than_256_mib_is_too_large_with_no_body_at_all() {
    let most = DEFAULT - HEADER as u64;
    assert_matches!(Codecs::new().read(&header(most, 0)), Err(SnapshotError::CutShort { .. }));
    for len in [most + 1, u64::MAX] {
        assert_too_large(Codecs::new().read(&header(len, 0)), DEFAULT);
    }
}

#[test]
fn a_huge_count_of_values_is_refused_before_any_is_read() {
    for count in [1 << 30, usize::MAX / 8, usize::MAX] {
        for (name, version) in [("name", 1), ("warpweft.disabled", 0)] {
            assert_too_large(basic_codecs().read(&claiming(name, version, count)), DEFAULT);
        }
    }
}

#[test]
fn with_no_limit_a_count_is_believed_only_as_far_as_there_are_bytes() {
    let codecs = basic_codecs().with_limit(u64::MAX);
    let error = codecs.read(&claiming("name", 1, usize::MAX >> 10)).unwrap_err();
    assert_matches!(error, SnapshotError::InvalidValue { .. });
    let error = codecs.read(&claiming("name", 1, usize::MAX)).unwrap_err();
    assert_matches!(error, SnapshotError::TooLarge { .. });
}

#[test]
fn a_huge_count_of_tables_entities_or_columns_is_corrupt() {
    let huge = usize::MAX / 2;
    let bodies =
        [compact(&(1u32, huge)), compact(&(1u32, 1u32, huge)), compact(&(1u32, [0u8; 4], huge))];
    for body in bodies {
        assert_matches!(Codecs::new().read(&sealed(&body)), Err(SnapshotError::Corrupt { .. }));
    }
}

#[test]
fn a_huge_count_of_slots_or_a_huge_index_is_too_large() {
    let codecs = basic_codecs();
    let mut document = json_of(&codecs, &family().0);
    document["outline"]["world"]["slots"] = json!(u32::MAX);
    assert_too_large(codecs.deserialize(&document), DEFAULT);
    document["outline"]["world"] = json!(null);
    document["outline"]["tables"][0][0] = json!(1u64 << 32 | 4_000_000_000);
    assert_too_large(codecs.deserialize(&document), DEFAULT);
}

#[test]
#[cfg_attr(miri, ignore = "it has a million entities")]
fn a_chain_of_parents_a_million_deep_is_saved_and_loaded() {
    let (codecs, mut world) = (Codecs::new(), strict_world());
    let root = world.spawn(());
    let tip = (0..1_000_000).fold(root, |parent, _| world.spawn(ChildOf(parent)));
    world.load(snapshot_of(&codecs, &world)).unwrap();
    assert_matches!(world.insert(root, ChildOf(tip)), Err(Error::OwnAncestor { .. }));
    world.despawn(root).unwrap();
    assert_eq!(world.stats().rows, 0);
}
