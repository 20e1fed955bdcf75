use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use warpweft_landscape::streaming::{CacheLimits, CacheLists};
use warpweft_landscape::terrain::*;

use super::{edge_height, meetings, seeded};

fn eye_at(at: DVec2, clearance: f64) -> Viewpoint {
    Viewpoint::default().with_at(at).with_clearance(clearance)
}

fn select(
    tree: Quadtree,
    eye: Viewpoint,
    is_cached: impl Fn(TileKey) -> bool,
) -> CacheLists<TileKey> {
    let mut lists = CacheLists::default();
    tree.select(&eye, is_cached, &mut lists);
    lists
}

fn lineage(key: TileKey, tree: Quadtree) -> impl Iterator<Item = TileKey> {
    (0..tree.levels - key.level).map(move |up| TileKey {
        level: key.level + up,
        x: key.x >> up,
        z: key.z >> up,
    })
}

fn eyes() -> impl Strategy<Value = Viewpoint> {
    let clearance = prop_oneof![Just(0.0), 0.0..40.0, 0.0..3000.0];
    ([-6e4..6e4, -6e4..6e4], clearance).prop_map(|(at, clearance)| eye_at(at.into(), clearance))
}

fn trees(most_levels: u8) -> impl Strategy<Value = Quadtree> {
    (1..=most_levels, prop_oneof![Just(64.0), Just(45.3), 45.3..80.0]).prop_map(
        |(levels, range)| {
            Quadtree::default().with_levels(levels).with_tile_size(16.0).with_range(range)
        },
    )
}

#[test]
fn the_default_has_about_400_tiles_from_16_m_out_to_2_km() {
    let (tree, eye) = (Quadtree::default(), eye_at(dvec2(5.0, 9.0), 2.0));
    let CacheLists { drawn, wanted, nearby, .. } = select(tree, eye, |_| true);
    assert!((350..450).contains(&drawn.len()), "{}", drawn.len());
    assert_eq!(
        tree.area(TileKey { level: 0, x: -1, z: 2 }),
        Area::of([dvec2(-16.0, 32.0), dvec2(0.0, 48.0)])
    );
    assert_eq!((tree.morph_span(0)[1], tree.reach()), (64.0, 2048.0));
    assert!(!nearby.is_empty() && nearby.iter().all(|key| !wanted.contains(key)));
}

#[test]
fn a_tile_splits_within_half_its_range() {
    // It is wanted once its parent, of level 2, has split.
    let child = TileKey { level: 1, x: 0, z: 0 };
    let splits = |x: f64, clearance| {
        select(Quadtree::default(), eye_at(dvec2(x, 9.0), clearance), |_| true)
            .wanted
            .contains(&child)
    };
    assert!(splits(-127.0, 0.0) && splits(9.0, 127.0) && splits(-90.0, 90.0));
    assert!(!splits(-129.0, 0.0) && !splits(9.0, 129.0) && !splits(-91.0, 91.0));
}

#[test]
fn clearance_is_to_a_cliff_if_that_is_nearer_than_the_ground() {
    let ground = Ground::from_fn(|at| if at.x > 5.0 { 900.0 } else { 0.0 });
    let clearance = |x| Viewpoint::new([x, 500.0, 0.0].into(), &ground).clearance;
    assert_eq!([clearance(0.0), clearance(-1000.0)], [8.0, 500.0]);
}

#[test]
fn nothing_is_selected_for_an_eye_or_sizes_that_make_no_sense() {
    let (tree, eye) = (Quadtree::default(), Viewpoint::default());
    for at in [DVec2::NAN, DVec2::INFINITY, DVec2::splat(1e300)] {
        assert_eq!(select(tree, eye.with_at(at), |_| true), CacheLists::default());
    }
    for tree in
        [tree.with_levels(0), tree.with_levels(255), tree.with_tile_size(1e-9).with_range(1e9)]
    {
        assert_eq!(select(tree, eye, |_| true), CacheLists::default());
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_ground_is_covered_exactly_once_whatever_is_cached(
        tree in trees(8), eye in eyes(), salt: u64, percent in prop_oneof![0..=100_u64, 90..=100_u64], has_roots: bool,
    ) {
        let is_cached = |key: TileKey| {
            let mut hasher = DefaultHasher::new();
            (key, salt).hash(&mut hasher);
            hasher.finish() % 100 < percent || has_roots && key.level + 1 == tree.levels
        };
        let (ideal, mut lists) = (select(tree, eye, |_| true), select(tree, eye, is_cached));
        prop_assert_eq!(&lists.wanted, &ideal.wanted);
        prop_assert!(lists.drawn.iter().all(|&key| is_cached(key) && ideal.wanted.contains(&key)));

        // The ideal tiles fill their roots, and the roots hold all that is within reach.
        let size = |key: &TileKey| 1_u64 << (2 * key.level);
        let roots = ideal.wanted.iter().filter(|key| key.level + 1 == tree.levels);
        prop_assert_eq!(ideal.drawn.iter().map(size).sum::<u64>(), roots.clone().map(size).sum::<u64>());
        for turn in 0..24 {
            let edge = eye.at + DVec2::from_angle(turn.into()) * tree.reach() * 0.999;
            prop_assert!(roots.clone().any(|&root| tree.area(root).contains(edge)));
        }
        lists.drawn.sort();
        prop_assert!(lists.drawn.is_sorted_by(|a, b| a < b));
        for &leaf in &ideal.drawn {
            let covers = lineage(leaf, tree).filter(|key| lists.drawn.binary_search(key).is_ok());
            prop_assert_eq!(covers.count(), usize::from(lineage(leaf, tree).any(is_cached)));
        }
    }

    #[test]
    fn a_missing_tile_gives_way_to_its_nearest_cached_ancestor(eye in eyes(), pick: prop::sample::Index, gone in 1..3_usize) {
        let tree = Quadtree::default();
        let line: Vec<_> = lineage(*pick.get(&select(tree, eye, |_| true).drawn), tree).collect();
        let drawn = select(tree, eye, |key| !line.iter().take(gone).any(|&it| it == key)).drawn;
        prop_assert_eq!(line.iter().find(|key| drawn.contains(key)), line.get(gone));
    }

    #[test]
    fn a_cache_that_is_smaller_than_the_view_is_refused(tree in trees(9), eye in eyes(), snap in 0..14) {
        // The most are wanted from the ground, at a corner or the middle of a tile.
        let step = f64::from(1 << snap);
        let eye = eye_at((eye.at / step).round() * step, 0.0);
        let wanted = select(tree, eye, |_| true).wanted.len() as u16;
        prop_assert!(Tiles::new(tree, CacheLimits::default().with_capacity(wanted - 1)).is_err());
    }

    #[test]
    fn eight_levels_and_what_is_nearby_fit_in_the_default_cache(eye in eyes()) {
        let lists = select(Quadtree::default().with_levels(8), eye, |_| true);
        prop_assert!(lists.wanted.len() + lists.nearby.len() <= 1024);
    }

    #[test]
    fn a_tile_is_unmorphed_and_its_children_fully_morphed_as_it_splits(
        tree in trees(6), level in 1..6_u8, turn in 0.0..6.3, rise in 0.0..1.0_f64,
    ) {
        let area = tree.area(TileKey { level, x: 0, z: 0 });
        let (way, half_range) = (DVec2::from_angle(turn), tree.morph_span(level)[1] / 2.0);
        let corner = DVec2::select(way.cmpgt(DVec2::ZERO), area.max, area.min);
        let out = half_range * (1.0 - rise * rise).sqrt();
        let eye = eye_at(corner + way * out, half_range * rise);
        for vertex in [corner, area.min + area.max - corner, area.min.midpoint(area.max)] {
            prop_assert!(tree.morph(level, vertex, &eye) < 1e-9 && tree.morph(level - 1, vertex, &eye) > 1.0 - 1e-9);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn neighboring_edges_meet_at_every_morph(tree in trees(4), mut eye in eyes(), seed: u64) {
        eye.clearance %= 100.0;
        let ground = Ground::default().with_feature(GroundNoise::ridged(seed, 40.0, 300.0).with_octaves(2));
        let drawn = select(tree, eye, |_| true).drawn;
        let make = |&key| (key, Tile::new(&ground, &tree, key).unwrap());
        let tiles: BTreeMap<_, _> = drawn.iter().map(make).collect();
        let mut part_way = 0;
        for (pair, at) in meetings(tree, &drawn) {
            let [a, b] = pair.map(|key| edge_height(tree, key, &tiles[&key], at, &eye));
            prop_assert!((a - b).abs() < 1e-3, "{pair:?} are at {a} and {b}");
            prop_assert!(pair[0].level.abs_diff(pair[1].level) <= 1);
            part_way += u32::from((0.1..0.9).contains(&tree.morph(pair[0].level, at, &eye)));
        }
        prop_assert!(part_way > 0 || eye.clearance > tree.reach() / 2.0);
    }
}
