use warpweft_physics::glam::{UVec2, ivec2};
use warpweft_tilemap::{CollisionGrid, CollisionRules, Fill, Layout, Map, MapLayer, TileLayer};

use crate::*;

#[test]
fn a_maps_cells_platforms_and_slopes_are_where_the_map_has_them() {
    let mut map = Map::new(Layout::new(UVec2::new(6, 2), UVec2::splat(16)));
    let mut ground = TileLayer::new(map.layout);
    for (x, value) in [(0, 1), (1, 1), (2, 2), (3, 3)] {
        ground.set_value(ivec2(x, 1), value);
    }
    map.add_layer(MapLayer::new("Ground", ground));
    let rules = CollisionRules::default()
        .with_layer("Ground", Fill::Solid)
        .with_value("Ground", 2, Fill::OneWay)
        .with_value("Ground", 3, Fill::Slope { left: 0.0, right: 1.0 });
    let grid = CollisionGrid::from_map(&map, &rules).unwrap().moved_by(vec2(100.0, 200.0));

    let mut bare = Bare::new();
    bare.world.spawn(Collider::new(Solids::new().with_map(&grid).unwrap().into_shape()));
    bare.run(1);
    assert!(bare.physics().outlines().map(|it| it.one_way).eq([false, true, false]));
    for (x, top) in
        [(110.0, Some(216.0)), (140.0, Some(216.0)), (152.0, Some(228.0)), (170.0, None)]
    {
        let hit =
            bare.physics().cast_ray(vec2(x, 0.0), vec2(x, 300.0), ColliderFilter::SOLID).unwrap();
        assert_eq!(hit.map(|hit| hit.point.y.round()), top);
    }
}
