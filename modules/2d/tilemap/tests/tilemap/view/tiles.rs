//! Where tiles land, which way round, and in what order.

use super::*;

#[test]
fn a_tall_tile_stands_on_its_cells_bottom_left_corner_moved_by_the_tilesets_offset() {
    let mut game = Game::new();
    let mut tileset = Tileset::new("tall", game.image("sheet", 96, 40), uvec2(24, 40));
    tileset.offset = vec2(-4.0, 2.0);
    game.show(with_tileset(squares(), tileset, &[(2, 3, FIRST.plus(1))]), ());
    let drawn = game.draw();
    assert_eq!(bounds(&drawn[0]), area(28.0, 26.0, 24.0, 40.0));
    assert_eq!(game.region(&drawn[0], "sheet"), [24, 0, 24, 40]);
}

#[test]
fn a_tileset_can_fit_its_tiles_to_the_cells() {
    for (keeps_aspect, expected) in
        [(false, area(0.0, 0.0, 16.0, 16.0)), (true, area(0.0, 4.0, 16.0, 8.0))]
    {
        let mut game = Game::new();
        let mut tileset = Tileset::new("wide", game.image("sheet", 64, 32), uvec2(64, 32));
        (tileset.fills_cell, tileset.keeps_aspect) = (true, keeps_aspect);
        game.show(with_tileset(squares(), tileset, &[(0, 0, FIRST)]), ());
        assert_eq!(game.areas(), [expected]);
    }
}

#[test]
fn flips_mirror_a_tile_and_a_diagonal_one_swaps_its_sides_first() {
    let turned = FIRST.with_diagonal_flip(true);
    for (tile, corner, axes) in [
        (FIRST.with_flip_x(true), [16.0, 24.0], [[-16.0, 0.0], [0.0, 24.0]]),
        (FIRST.with_flip_y(true), [0.0, 48.0], [[16.0, 0.0], [0.0, -24.0]]),
        (turned, [0.0, 32.0], [[0.0, 16.0], [24.0, 0.0]]),
        (turned.with_flip_x(true), [24.0, 32.0], [[0.0, 16.0], [-24.0, 0.0]]),
    ] {
        let mut game = Game::new();
        let map = game.map(squares(), [16, 24], &[(0, 2, tile)]);
        game.show(map, ());
        let drawn = game.draw()[0];
        assert_eq!(
            (drawn.corner(), drawn.axes()),
            (corner.into(), axes.map(Vec2::from)),
            "{tile:?}"
        );
    }
}

#[test]
fn a_hexagon_turns_by_sixty_and_a_hundred_and_twenty_degrees_about_its_middle() {
    let layout =
        squares().with_orientation(Orientation::Hexagonal { stagger: Stagger::OddRows, side: 8 });
    for sixths in 0..4 {
        let mut game = Game::new();
        let tile = FIRST.with_diagonal_flip(sixths % 2 == 1).with_hex_turn(sixths > 1);
        let map = game.map(layout, [16, 16], &[(0, 0, tile)]);
        game.show(map, ());
        let (drawn, along) =
            (game.draw()[0], Vec2::from_angle((sixths as f32 * 60.0).to_radians()));
        assert_near(drawn.axes()[0] / 16.0, along.x, along.y);
        assert_near(drawn.bounds().center(), 8.0, 8.0);
    }
}

#[test]
fn every_orientation_draws_just_the_tiles_in_view_from_the_top_down_across_chunks() {
    for orientation in crate::layout::orientations() {
        let (mut game, layout) = (Game::new(), squares().with_orientation(orientation));
        let (cells, middle) = (block(40), layout.cell_center(IVec2::ZERO).round() + 0.5);
        let map = game.map(layout, [40, 56], &cells);
        game.show(map, ());
        game.look_at(middle);
        let placed = cells.iter().map(|&(x, y, _)| {
            let cell = layout.cell_area(ivec2(x, y));
            area(cell.min.x, cell.max.y - 56.0, 40.0, 56.0)
        });
        let (min, max) = (middle - vec2(100.0, 50.0), middle + vec2(100.0, 50.0));
        let mut expected =
            Vec::from_iter(placed.filter(|it| (it.min.cmplt(max) & it.max.cmpgt(min)).all()));
        if !matches!(orientation, Orientation::Oblique { .. }) {
            expected.sort_by_key(|it| (it.min.y as i32, it.min.x as i32));
        }
        assert_eq!(game.areas(), expected, "{orientation:?}");
    }
}

#[test]
fn each_render_order_starts_from_its_own_corner() {
    for (order, expected) in [
        (RenderOrder::RightDown, [[-1, -1], [0, -1], [-1, 0], [0, 0]]),
        (RenderOrder::RightUp, [[-1, 0], [0, 0], [-1, -1], [0, -1]]),
        (RenderOrder::LeftDown, [[0, -1], [-1, -1], [0, 0], [-1, 0]]),
        (RenderOrder::LeftUp, [[0, 0], [-1, 0], [0, -1], [-1, -1]]),
    ] {
        let mut game = Game::new();
        let map = game.map(squares().with_order(order), [16, 16], &block(1));
        game.show(map, ());
        game.look_at(Vec2::ZERO);
        let cells =
            Vec::from_iter(game.areas().iter().map(|it| (it.min / 16.0).as_ivec2().to_array()));
        assert_eq!(cells, expected);
    }
}

#[test]
fn an_animated_tile_loops_with_no_rebuild_unless_the_view_is_still() {
    for (view, expected) in [(MapView::default(), [32, 48, 48, 32]), (MapView::still(), [32; 4])] {
        let mut game = Game::new();
        let mut tileset = Tileset::new("water", game.image("sheet", 64, 16), uvec2(16, 16));
        tileset.tile_mut(0).animation =
            vec![TileFrame { id: 2, milliseconds: 100 }, TileFrame { id: 3, milliseconds: 300 }];
        game.show(with_tileset(squares(), tileset, &[(0, 0, FIRST)]), view);
        let shown = [0.05, 0.1, 0.2, 0.1].map(|seconds| {
            let drawn = game.draw_after(seconds);
            game.region(&drawn[0], "sheet")[0]
        });
        assert_eq!((shown, game.stats().1), (expected, 0));
    }
}

#[test]
fn stamps_are_drawn_in_their_order_from_their_sources_until_they_are_painted_over() {
    let mut game = Game::new();
    game.image("maps/art/stone.png", 36, 22);
    game.image("maps/art/wall.png", 24, 8);
    let view =
        MapView::still().with_objects(ShownObjects::Hidden).with_visible("background", false);
    let entity = game.show(Files::new().map("keep.ldtk"), view);
    game.look_at(Vec2::ZERO);
    let drawn = game.draw();
    let regions = Vec::from_iter(drawn.iter().map(|it| game.region(it, "maps/art/stone.png")));
    assert_eq!(regions, [[1, 1, 8, 8], [11, 11, 8, 8], [21, 1, 8, 8], [31, 1, 5, 8]]);
    assert_eq!((drawn[1].color().a, bounds(&drawn[2])), (128, area(-6.0, 9.0, 8.0, 8.0)));
    assert_eq!(bounds(&drawn[3]), area(34.0, -1.0, 5.0, 8.0), "the sheet's edge cuts it short");

    game.paint(entity, 2, IVec2::ZERO, TileBrush::Tile(Tile::new(2)));
    let drawn = game.draw();
    assert_eq!((drawn.len(), game.region(&drawn[2], "maps/art/stone.png")), (3, [11, 1, 8, 8]));
}

#[test]
fn an_int_grid_with_no_tiles_shows_its_colours() {
    let mut game = Game::new();
    game.image("maps/art/stone.png", 36, 22);
    let entity = game.show(Files::new().map("keep.ldtk?Yard"), ());
    game.paint(entity, 0, ivec2(1, 0), TileBrush::Value(3));
    let colors = Vec::from_iter(game.draw().iter().map(Instance::color));
    assert_eq!(colors, [0x0000ff, 0x804020, 0x0000ff].map(Color::hex));
}
