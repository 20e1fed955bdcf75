//! What a layer's settings, and the view's, do to it.

use warpweft_stage::{Blend, Depth, Group, Rect};

use super::*;

/// Three layers of one tile, which are known by their reds of 1, 2 and 3. The second is in a group.
fn stack(game: &mut Game) -> Map {
    let mut map = game.map(squares(), [16, 16], &[(1, 1, FIRST)]);
    let layer = map.layers.remove(0);
    for (name, red) in [("low", 1), ("group", 0), ("middle", 2), ("high", 3)] {
        let mut layer = if red == 0 { MapLayer::new("", LayerKind::Group) } else { layer.clone() };
        (layer.name, layer.tint[0], layer.parent) = (name.into(), red, (red == 2).then_some(1));
        map.add_layer(layer);
    }
    map
}

fn reds(game: &mut Game) -> Vec<u8> {
    game.draw().iter().map(|instance| instance.color().r).collect()
}

fn mark(game: &mut Game, y: f32) -> Entity {
    game.world().spawn((Sprite::colored(Color::rgb(9, 0, 0), 4.0, 4.0), Transform2d::at(20.0, y)))
}

#[test]
fn a_map_is_under_sprites_but_for_the_layers_that_are_raised() {
    for (view, depth, expected) in [
        (MapView::default(), 0.0, [1, 2, 3, 9]),
        (MapView::default().with_depth_from("group", 5.0), 0.0, [1, 9, 2, 3]),
        (MapView::default(), 2.0, [9, 1, 2, 3]),
    ] {
        let mut game = Game::new();
        let map = stack(&mut game);
        mark(&mut game, 10.0);
        game.show(map, (view, Depth(depth)));
        assert_eq!(reds(&mut game), expected);
    }
}

#[test]
fn a_sprite_can_walk_behind_a_row_of_a_layer_that_is_sorted_by_y() {
    for (y, expected) in [(31.0, [1, 9, 2, 3]), (33.0, [1, 2, 9, 3])] {
        let mut game = Game::new();
        let map = stack(&mut game);
        mark(&mut game, y);
        game.show(map, MapView::default().with_depth_from("middle", 0.0).with_sorted_by_y("group"));
        assert_eq!(reds(&mut game), expected);
    }
}

#[test]
fn a_view_shows_and_hides_layers_and_groups_whatever_the_editor_does() {
    let mut game = Game::new();
    let mut map = stack(&mut game);
    map.layers[0].visible = false;
    let entity = game.show(map, MapView::default());
    assert_eq!(reds(&mut game), [2, 3]);
    let view = game.world().get_mut::<MapView>(entity).unwrap();
    view.set_visible("low", true);
    view.set_visible("group", false);
    assert_eq!(reds(&mut game), [1, 3]);
}

#[test]
fn a_layer_has_its_offset_opacity_tint_and_blend_within_its_entitys_place_and_group() {
    let mut game = Game::new();
    let mut map = game.map(squares(), [16, 16], &[(1, 0, FIRST)]);
    let layer = &mut map.layers[0];
    (layer.offset, layer.opacity, layer.tint) = (vec2(3.0, 4.0), 0.5, [10, 20, 30, 200]);
    layer.blend = BlendMode::Add;
    let place = Transform2d::at(10.0, 0.0).with_scale(vec2(2.0, 3.0));
    let parent = game.world().spawn((place, Group::default().with_opacity(0.5)));
    game.show(map, ChildOf(parent));
    let drawn = game.draw()[0];
    assert_eq!(
        (bounds(&drawn), drawn.color()),
        (area(48.0, 12.0, 32.0, 48.0), Color::rgba(10, 20, 30, 50))
    );
    assert_eq!(game.stage().batches().next().unwrap().blend, Blend::Add);
}

#[test]
fn parallax_moves_a_layer_by_the_cameras_distance_from_the_origin() {
    for (view, scale, expected) in [
        (MapView::default(), 1.0, area(56.0, 16.0, 16.0, 16.0)),
        (MapView::default(), 0.5, area(58.0, 13.0, 8.0, 8.0)),
        (MapView::still(), 0.5, area(16.0, 16.0, 16.0, 16.0)),
    ] {
        let mut game = Game::new();
        let mut map = game.map(squares(), [16, 16], &[(1, 1, FIRST)]);
        map.parallax_origin = vec2(20.0, 10.0);
        (map.layers[0].parallax, map.layers[0].parallax_scale) = (vec2(0.5, 1.0), scale);
        game.show(map, view);
        assert_eq!(game.areas(), [expected]);
    }
}

#[test]
fn an_image_layer_repeats_across_the_view() {
    let mut game = Game::new();
    let (mut map, mut layer) =
        (Map::new(squares()), MapLayer::new("sky", game.image("sky", 90, 20)));
    let LayerKind::Image(image) = &mut layer.kind else { unreachable!() };
    (image.repeat.x, layer.offset) = (true, vec2(30.0, 5.0));
    map.add_layer(layer);
    game.show(map, ());
    assert_eq!(game.areas(), [-60.0, 30.0, 120.0].map(|x| area(x, 5.0, 90.0, 20.0)));
}

#[test]
fn an_ldtk_level_has_its_colour_and_its_cropped_image_behind_it() {
    let mut game = Game::new();
    game.image("maps/art/stone.png", 36, 22);
    game.image("maps/art/wall.png", 24, 8);
    game.show(Files::new().map("keep.ldtk"), ());
    let drawn = game.draw();
    assert_eq!(
        (bounds(&drawn[0]), drawn[0].color()),
        (area(0.0, 0.0, 36.0, 16.0), Color::hex(0x101820))
    );
    assert_eq!(bounds(&drawn[1]), area(-6.0, 0.0, 48.0, 16.0));
    assert_eq!(game.stage().batches().nth(1).unwrap().clip, Some(Rect::new(0.0, 0.0, 36.0, 16.0)));
}

#[test]
fn a_view_survives_a_save() {
    let (mut game, mut codecs) = (Game::new(), warpweft_ecs::Codecs::new());
    add_codecs(&mut codecs).unwrap();
    let view = MapView::still().with_depth_from("roofs", 4.0).with_visible("notes", false);
    let entity = game.world().spawn(view.clone());
    let save = codecs.save_entities(game.world(), [entity]).unwrap().to_bytes().unwrap();
    let copy = game.world().merge(codecs.read(&save).unwrap()).unwrap()[&entity];
    assert_eq!(*game.world().get::<MapView>(copy).unwrap(), view);
}
