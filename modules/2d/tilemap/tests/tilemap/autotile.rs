use glam::{IVec2, UVec2, ivec2, uvec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpweft_assets::Handle;
use warpweft_tilemap::*;

/// A digit is a value.
fn layer(rows: &[&str]) -> TileLayer {
    let size = uvec2(rows[0].len() as u32, rows.len() as u32);
    let mut layer = TileLayer::new(Layout::new(size, UVec2::splat(8)));
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            layer.set_value(ivec2(x, y), mark.to_digit(10).unwrap_or(0) as i32);
        }
    }
    layer
}

/// Each tile's id is its mask plus 1,000.
fn telling(masks: Masks) -> TerrainTiles {
    let tile = |mask| Tile::new(1000 + u32::from(mask));
    masks
        .all()
        .fold(TerrainTiles::new(masks), |terrain, mask| terrain.with_tile(mask, tile(mask), 1.0))
}

fn open(terrain: TerrainTiles) -> Autotiler {
    Autotiler::default().with_edges(Edges::Open).with_terrain(1, terrain)
}

fn gid_at(autotiler: &Autotiler, rows: &[&str], cell: IVec2) -> u32 {
    let mut layer = layer(rows);
    autotiler.fill(&mut layer);
    layer.tiles().get(cell).gid()
}

#[test]
fn there_are_16_side_masks_and_47_blob_masks_and_a_strip_of_tiles_follows_their_order() {
    assert_eq!([Masks::Sides, Masks::Blob].map(|masks| masks.all().count()), [16, 47]);
    let strip = |masks| open(TerrainTiles::in_order(masks, Tile::new(1)));
    assert_eq!(gid_at(&strip(Masks::Sides), &["11", "1."], IVec2::ZERO), 1 + 2 + 4);
    assert_eq!(gid_at(&strip(Masks::Blob), &["111"; 3], IVec2::ONE), 47);
    assert_eq!(gid_at(&strip(Masks::Blob), &["1"], IVec2::ZERO), 1);
}

#[test]
fn a_corner_counts_only_with_both_its_sides() {
    let mask = |masks, rows: &[&str]| gid_at(&open(telling(masks)), rows, IVec2::ONE) - 1000;
    assert_eq!(mask(Masks::Blob, &[".11", ".11", "..."]), 1 + 2 + 4);
    assert_eq!(mask(Masks::Blob, &[".1.", ".11", "..."]), 1 + 4);
    assert_eq!(mask(Masks::Blob, &["111", ".1.", "1.1"]), 1);
    assert_eq!(mask(Masks::Blob, &["11.", "11.", "..."]), 1 + 64 + 128);
    assert_eq!(mask(Masks::Sides, &["111"; 3]), 1 + 4 + 16 + 64);
}

#[test]
fn a_join_goes_one_way() {
    let autotiler = open(telling(Masks::Sides).with_join(2)).with_terrain(2, telling(Masks::Sides));
    assert_eq!([0, 1].map(|x| gid_at(&autotiler, &["12"], ivec2(x, 0))), [1004, 1000]);
}

#[test]
fn the_edge_policy_says_what_is_beyond_the_layer() {
    let mask = |edges| {
        let autotiler = open(telling(Masks::Sides)).with_edges(edges);
        gid_at(&autotiler, &["1.1", "...", "..."], IVec2::ZERO) - 1000
    };
    assert_eq!([Edges::Open, Edges::Join, Edges::Wrap].map(mask), [0, 1 + 64, 64]);
}

#[test]
fn a_missing_mask_takes_the_fallback_or_else_the_nearest_mask() {
    let few = TerrainTiles::new(Masks::Blob).with_tile(1 + 4, Tile::new(5), 1.0).with_tile(
        1 + 2 + 4 + 16,
        Tile::new(6),
        1.0,
    );
    let gid = |terrain| gid_at(&open(terrain), &[".11", ".11"], IVec2::ONE);
    assert_eq!(gid(few.clone()), 5);
    assert_eq!(gid(few.with_fallback(Tile::new(9))), 9);
    assert_eq!(gid(TerrainTiles::new(Masks::Blob)), 0);
}

#[test]
fn variants_follow_their_weights_and_depend_on_position_and_seed_alone() {
    let weights = [(1, 3.0), (2, 0.0), (3, 1.0)].into_iter();
    let grass = weights.fold(TerrainTiles::new(Masks::Sides), |terrain, (gid, weight)| {
        terrain.with_tile(255, Tile::new(gid), weight)
    });
    let field = |seed, side: usize| {
        let mut layer = layer(&vec![&*"1".repeat(side); side]);
        open(grass.clone()).with_seed(seed).fill(&mut layer);
        layer
    };
    let (large, small) = (field(0, 64), field(0, 8));
    let count = |gid| large.tiles().iter().filter(|it| it.1.gid() == gid).count();
    assert!(count(2) == 0 && count(3).abs_diff(1024) < 80, "{}", count(3));
    assert!(small.tiles().iter().all(|(cell, tile)| large.tiles().get(cell) == tile));
    assert_ne!(small, field(1, 8));
    let row: Vec<_> = (0..12).map(|x| large.tiles().get(ivec2(x, 0)).gid()).collect();
    assert_eq!(row, [1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1], "saved maps rely on these");
}

#[test]
fn painting_keeps_tiles_that_are_no_terrain_and_allocates_nothing() {
    let (autotiler, mut layer) = (open(telling(Masks::Sides)), layer(&["11.", "..."]));
    autotiler.fill(&mut layer);
    layer.set_tile(ivec2(2, 0), Tile::new(7));
    let allocations = allocation_counter::measure(|| {
        assert_eq!(*autotiler.paint(&mut layer, ivec2(1, 0), 0), [ivec2(0, 0), ivec2(1, 0)]);
        assert_eq!(*autotiler.paint(&mut layer, ivec2(2, 0), 0), []);
    });
    assert_eq!([0, 1, 2].map(|x| layer.tiles().get(ivec2(x, 0)).gid()), [1000, 0, 7]);
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_wang_set_gives_the_tiles_of_one_colour() {
    let mut set = WangSet::default();
    set.tiles.extend([(4, [0, 0, 2, 0, 0, 0, 0, 0]), (3, [0, 0, 2, 0, 0, 0, 1, 0])]);
    set.tiles.extend([(2, [0, 0, 2, 0, 0, 0, 0, 0]), (9, [0, 0, 0, 0, 0, 0, 2, 0])]);
    let mut tileset = Tileset::default();
    tileset.tile_mut(2).probability = 0.0;
    let road = open(TerrainTiles::from_wang_set(Tile::new(100), &tileset, &set, 2).unwrap());
    assert_eq!([0, 1].map(|x| gid_at(&road, &["11"], ivec2(x, 0))), [104, 109]);
    set.kind = WangKind::Corner;
    assert_eq!(TerrainTiles::from_wang_set(Tile::new(100), &tileset, &set, 2), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn strokes_give_what_a_fill_gives_and_list_just_the_cells_that_changed(
        (width, height) in (1..6, 1..6),
        edges in prop::sample::select(vec![Edges::Join, Edges::Open, Edges::Wrap]),
        strokes in prop::collection::vec((0..6, 0..6, 0..4), 0..40),
    ) {
        let sand = telling(Masks::Blob).with_join(2).with_tile(0, Tile::new(1), 1.0);
        let autotiler = open(sand).with_terrain(2, telling(Masks::Sides)).with_edges(edges);
        let blank = layer(&vec![&*".".repeat(width as usize); height as usize]);
        let (mut map, mut painted, mut filled) = (Map::new(*blank.layout()), blank.clone(), blank.clone());
        map.add_layer(MapLayer::new("ground", blank));
        let mut tilemap = Tilemap::new(Handle::new("ground.tmx"));
        for (x, y, value) in strokes {
            let (cell, before) = (ivec2(x % width, y % height), painted.clone());
            let mut listed = autotiler.paint(&mut painted, cell, value).to_vec();
            let over = autotiler.paint_over(&mut tilemap, &map, 0, cell, value).unwrap();
            prop_assert_eq!(&*over, &listed[..]);
            listed.sort_by_key(|cell| (cell.y, cell.x));
            let all = (0..36).map(|at| ivec2(at % 6, at / 6));
            let held = |layer: &TileLayer, cell| (layer.tiles().get(cell), layer.values().get(cell));
            let changed = all.filter(|&it| held(&before, it) != held(&painted, it));
            prop_assert_eq!(listed, changed.collect::<Vec<_>>());
            filled.set_value(cell, value);
        }
        autotiler.fill(&mut filled);
        prop_assert_eq!(&painted, &filled);
        let baked = tilemap.bake(&map);
        prop_assert_eq!(baked.layers[0].as_tiles(), Some(&filled));
    }
}
