use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use warpweft_assets::Handle;
use warpweft_ecs::prelude::*;
use warpweft_nav::{NavGrid, PathFinder, PathOutcome, PathRules, line_of_sight};
use warpweft_tilemap::*;

const CELL: UVec2 = UVec2::splat(16);
const PLAIN: Tile = Tile::new(1);
const ROCK: Tile = Tile::new(2);
const PLANK: Tile = Tile::new(3);
const RAMP: Tile = Tile::new(4);
const CRATE: Tile = Tile::new(5);
const SHELF: Tile = Tile::new(6);
const TREE: Tile = Tile::new(17);

fn rectangle(x: f32, y: f32, width: f32, height: f32) -> MapObject {
    MapObject::new("", vec2(x, y), vec2(width, height))
}

fn shaped(shape: ObjectShape) -> MapObject {
    let mut object = MapObject::default();
    object.shape = shape;
    object
}

/// Four cells by three, with no layers.
fn map() -> Map {
    let sheet = |size| Picture::new(Handle::new("sheet.png"), size);
    let mut small = Tileset::new("small", sheet(CELL * 4), CELL);
    small.tile_mut(1).properties.set("solid", true);
    small.tile_mut(2).class = "plank".into();
    let ramp = ObjectShape::Polygon(vec![vec2(0.0, 16.0), vec2(16.0, 4.0), vec2(16.0, 16.0)]);
    small.tile_mut(3).shapes.push(shaped(ramp));
    small.tile_mut(4).shapes.push(rectangle(0.0, 0.0, 16.0, 16.0));
    small.tile_mut(5).shapes.push(MapObject::new("one_way", vec2(0.0, 8.0), vec2(16.0, 2.0)));
    let mut tall = Tileset::new("tall", sheet(uvec2(16, 32)), uvec2(16, 32));
    tall.tile_mut(0).shapes.push(rectangle(4.0, 8.0, 8.0, 24.0));

    let mut map = Map::new(Layout::new(uvec2(4, 3), CELL));
    assert_eq!([map.add_tileset(small), map.add_tileset(tall)], [PLAIN, TREE]);
    map
}

fn add<'a>(map: &'a mut Map, name: &str, tiles: &[(i32, i32, Tile)]) -> &'a mut MapLayer {
    let mut layer = TileLayer::new(map.layout);
    tiles.iter().for_each(|&(x, y, tile)| layer.set_tile(ivec2(x, y), tile));
    let index = map.add_layer(MapLayer::new(name, layer));
    &mut map.layers[index]
}

fn walls() -> CollisionRules {
    CollisionRules::default().with_layer("walls", Fill::Solid)
}

fn drawn(grid: &CollisionGrid) -> Vec<String> {
    let mark = |x, y| match grid.cell(grid.origin() + uvec2(x, y).as_ivec2()) {
        CollisionCell::Empty => '.',
        CollisionCell::OneWay => '-',
        CollisionCell::Shaped => '/',
        _ => '#',
    };
    (0..grid.size().y).map(|y| (0..grid.size().x).map(|x| mark(x, y)).collect()).collect()
}

#[track_caller]
fn assert_corners(shape: &CollisionShape, expected: &[(f32, f32)]) {
    let is_near = |(a, &b): (&Vec2, _)| a.abs_diff_eq(Vec2::from(b), 1e-3);
    let agrees =
        shape.points.len() == expected.len() && shape.points.iter().zip(expected).all(is_near);
    assert!(agrees, "{:?}", shape.points);
}

#[test]
fn a_named_layer_collides_though_hidden_and_a_group_stands_for_its_members() {
    let mut map = map();
    add(&mut map, "floor", &[(0, 0, ROCK)]);
    add(&mut map, "walls", &[(1, 0, PLAIN)]).visible = false;
    let group = map.add_layer(MapLayer::new("walls", LayerKind::Group));
    add(&mut map, "fence", &[(3, 2, PLAIN)]).parent = Some(group);
    assert_eq!(drawn(&CollisionGrid::from_map(&map, &walls()).unwrap()), [".#..", "....", "...#"]);
}

#[test]
fn a_layer_that_the_map_lacks_is_an_error_that_lists_those_it_has() {
    let mut map = map();
    add(&mut map, "Walls", &[]);
    let error = CollisionGrid::from_map(&map, &walls()).unwrap_err().to_string();
    assert_eq!(error, r#"the map has no layer `walls` to collide with; its layers are ["Walls"]"#);
}

#[test]
fn a_later_rule_overrides_an_earlier_and_the_layer_that_stops_most_wins() {
    let mut map = map();
    add(&mut map, "floor", &[(0, 0, ROCK), (1, 0, PLAIN), (2, 0, ROCK)]);
    add(&mut map, "walls", &[(2, 0, PLANK), (3, 0, PLANK), (0, 1, PLAIN)]);
    let rules = walls().with_property("solid", Fill::Solid);
    let with = |fill| CollisionGrid::from_map(&map, &rules.clone().with_property("plank", fill));
    assert_eq!(drawn(&with(Fill::OneWay).unwrap()), ["#.#-", "#...", "...."]);
    assert_eq!(drawn(&with(Fill::Empty).unwrap()), ["#.#.", "#...", "...."]);
}

#[test]
fn an_int_grid_collides_by_its_values_at_its_own_cell_size() {
    let (mut map, mut values) = (map(), TileLayer::new(Layout::new(uvec2(5, 1), CELL / 2)));
    (1..5).for_each(|x| values.set_value(ivec2(x, 0), x));
    values.set_tile(IVec2::ZERO, PLAIN);
    map.add_layer(MapLayer::new("walls", values));
    let rules = walls()
        .with_value("walls", 2, Fill::OneWay)
        .with_value("walls", 3, Fill::Empty)
        .with_value("walls", 4, Fill::Slope { left: 0.5, right: 1.0 });
    let grid = CollisionGrid::from_map(&map, &rules).unwrap();
    assert_eq!((drawn(&grid), grid.cell_size()), (vec![".#-./".into()], Vec2::splat(8.0)));
    assert_corners(&grid.shapes()[0], &[(32.0, 4.0), (40.0, 0.0), (40.0, 8.0), (32.0, 8.0)]);
}

#[test]
fn a_tile_is_its_shapes_and_a_whole_square_is_a_plain_cell() {
    let mut map = map();
    add(
        &mut map,
        "props",
        &[(0, 2, RAMP), (1, 2, CRATE), (2, 2, SHELF), (3, 2, TREE), (0, 0, ROCK)],
    );
    let grid =
        CollisionGrid::from_map(&map, &CollisionRules::default().with_tile_shapes(Fill::Solid))
            .unwrap();
    assert_eq!(drawn(&grid), ["....", ".../", "/#//"]);
    let [ramp, shelf, tree] = grid.shapes() else { panic!("{:?}", grid.shapes()) };
    assert_corners(ramp, &[(0.0, 48.0), (16.0, 36.0), (16.0, 48.0)]);
    assert_corners(tree, &[(52.0, 24.0), (60.0, 24.0), (60.0, 48.0), (52.0, 48.0)]);
    assert_eq!((ramp.one_way, shelf.one_way, tree.cell), (false, true, Some(ivec2(3, 2))));
}

#[test]
fn shapes_and_slopes_are_flipped_with_their_tiles() {
    let corners = |tile: Tile, rules: &CollisionRules| {
        let mut map = map();
        add(&mut map, "walls", &[(0, 0, tile)]);
        CollisionGrid::from_map(&map, rules).unwrap().shapes()[0].clone()
    };
    let quarter_turn = RAMP.with_diagonal_flip(true).with_flip_x(true);
    assert_corners(
        &corners(RAMP.with_flip_x(true), &walls()),
        &[(16.0, 16.0), (0.0, 4.0), (0.0, 16.0)],
    );
    assert_corners(
        &corners(RAMP.with_flip_y(true), &walls()),
        &[(0.0, 0.0), (16.0, 12.0), (16.0, 0.0)],
    );
    assert_corners(&corners(quarter_turn, &walls()), &[(0.0, 0.0), (12.0, 16.0), (0.0, 16.0)]);
    let rising = walls().with_property("plank", Fill::Slope { left: 0.0, right: 1.0 });
    assert_corners(
        &corners(PLANK.with_flip_x(true), &rising),
        &[(0.0, 0.0), (0.0, 16.0), (16.0, 16.0)],
    );
}

#[test]
fn objects_are_shapes_that_claim_the_cells_they_reach_into() {
    let claimed = |object: MapObject| {
        let mut map = map();
        map.add_layer(MapLayer::new("walls", vec![object]));
        drawn(&CollisionGrid::from_map(&map, &walls()).unwrap())
    };
    assert_eq!(claimed(rectangle(15.8, 16.0, 32.4, 16.0)), ["....", ".//.", "...."]);
    assert_eq!(claimed(rectangle(-1e9, -1e9, 2e9, 2e9)), ["////"; 3]);
    assert_eq!(claimed(rectangle(20.0, 20.0, 1.0, 1.0)), ["....", "./..", "...."]);
    let bend = vec![vec2(0.0, 0.0), vec2(48.0, 48.0), vec2(0.0, 48.0)];
    assert_eq!(claimed(shaped(ObjectShape::Polygon(bend.clone()))), ["/...", "//..", "///."]);
    assert_eq!(claimed(shaped(ObjectShape::Polyline(bend))), ["/...", "./..", "../."]);
    assert_eq!(claimed(shaped(ObjectShape::Point)), ["...."; 3]);
}

#[test]
fn a_tile_object_has_the_shapes_of_its_tile_at_its_own_size() {
    let (mut map, mut tree) = (map(), rectangle(0.0, 64.0, 32.0, 64.0));
    (tree.tile, tree.pivot) = (Some(TREE.into()), Vec2::Y);
    map.add_layer(MapLayer::new("props", vec![tree, rectangle(0.0, 0.0, 9.0, 9.0)]));
    let grid =
        CollisionGrid::from_map(&map, &CollisionRules::default().with_tile_shapes(Fill::Solid))
            .unwrap();
    assert_eq!(grid.shapes().len(), 1);
    assert_corners(&grid.shapes()[0], &[(8.0, 16.0), (24.0, 16.0), (24.0, 64.0), (8.0, 64.0)]);
}

#[test]
fn a_layer_that_is_off_the_grid_becomes_shapes() {
    let mut map = map();
    add(&mut map, "walls", &[(0, 0, PLAIN)]).offset = vec2(100.0, 0.0);
    add(&mut map, "walls", &[(0, 1, PLAIN)]).offset = vec2(108.0, 0.0);
    let grid = CollisionGrid::from_map(&map, &walls()).unwrap().moved_by(vec2(0.0, 5.0));
    assert_eq!(drawn(&grid), ["#...", "//..", "...."]);
    assert_eq!((grid.offset(), grid.shapes()[0].points[0]), (vec2(100.0, 5.0), vec2(108.0, 21.0)));
}

#[test]
fn an_infinite_map_has_the_cells_around_all_its_tiles_up_to_a_limit() {
    let mut map = map();
    map.infinite = true;
    add(&mut map, "floor", &[(-17, -1, PLAIN)]);
    add(&mut map, "walls", &[(-15, 0, PLAIN)]);
    let grid = CollisionGrid::from_map(&map, &walls()).unwrap();
    assert_eq!((grid.origin(), drawn(&grid)), (ivec2(-17, -1), vec!["...".into(), "..#".into()]));
    add(&mut map, "far", &[(i32::MAX, i32::MIN, PLAIN)]);
    let error = CollisionGrid::from_map(&map, &walls()).unwrap_err().to_string();
    assert_eq!(error, "a collision grid has at most 67108864 cells; split the map");
    assert_eq!(CollisionGrid::new(UVec2::ONE, Vec2::ZERO), Err(MapError::BadCells));
}

#[test]
fn paths_go_round_solid_and_shaped_cells_and_sight_crosses_the_shaped() {
    let mut map = map();
    add(&mut map, "walls", &[(1, 0, PLAIN), (1, 1, RAMP)]);
    let (mut grid, mut search) =
        (CollisionGrid::from_map(&map, &walls()).unwrap(), PathFinder::new());
    let (start, goal) = (grid.tile_at(vec2(3.0, 3.0)), grid.tile_at(vec2(40.0, 3.0)));
    assert_eq!(search.find(&grid, PathRules::default(), start, goal), PathOutcome::Reached);
    assert_eq!(search.cost(), 6.0);
    assert!(
        !line_of_sight(&grid, start, goal)
            && line_of_sight(&grid, start + IVec2::Y, goal + IVec2::Y)
    );

    grid.set(ivec2(1, 1), CollisionCell::OneWay).unwrap();
    assert_eq!(search.find(&grid, PathRules::default(), start, goal), PathOutcome::Reached);
    assert_eq!((search.cost(), grid.shapes()), (4.0, &[][..]));
    assert_eq!(grid.set(IVec2::NEG_X, CollisionCell::Solid), Err(MapError::Outside(IVec2::NEG_X)));
}

#[test]
fn a_grid_rolls_back_counts_in_checksums_and_refuses_to_load_with_cells_missing() {
    let mut world = World::new();
    world.insert_resource(CollisionGrid::new(uvec2(2, 1), Vec2::ONE).unwrap());
    let (before, sum) = (world.checkpoint().unwrap(), world.checksum());
    world.resource_mut::<CollisionGrid>().unwrap().set(IVec2::X, CollisionCell::Solid).unwrap();
    let text = serde_json::to_string(world.resource::<CollisionGrid>().unwrap()).unwrap();
    assert!(world.checksum() != sum && world.unhashed().is_empty());
    world.restore(&before).unwrap();
    assert_eq!(world.checksum(), sum);

    assert_eq!(drawn(&serde_json::from_str(&text).unwrap()), [".#"]);
    let short = serde_json::from_str::<CollisionGrid>(&text.replace("\"Empty\",", ""));
    assert!(short.unwrap_err().to_string().contains("a cell for each place"));
}
