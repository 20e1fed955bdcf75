use std::f32::consts::FRAC_PI_2;

use warpweft_assets::{Sheet, SheetGrid};

use crate::*;

#[test]
fn a_coloured_sprite_needs_no_image_and_is_centered_on_its_entity() {
    let mut game = Game::new();
    game.put(50.0, 40.0, Sprite::colored(RED, 20.0, 10.0));
    let [drawn] = game.draw()[..] else { panic!("there should be one") };
    assert_eq!(
        (drawn.bounds(), drawn.color(), drawn.region()),
        (Rect::new(40.0, 35.0, 20.0, 10.0), RED, None)
    );
}

#[test]
fn pivot_flip_and_transform_place_a_sprite_alike_on_either_route() {
    let mut game = Game::new();
    let sprite = Sprite::new(game.image("a", 8, 4)).with_pivot(vec2(0.25, 1.0)).with_flip_x(true);
    let place = Transform2d::at(50.0, 40.0).with_rotation(FRAC_PI_2).with_scale(vec2(2.0, 1.0));
    game.world().spawn((sprite.clone(), place));
    game.world().spawn((sprite, place, Group::default()));
    let drawn = game.draw();
    assert_eq!(drawn[0], drawn[1]);
    assert_near(drawn[0].corner(), 54.0, 44.0);
    assert_near(drawn[0].axes()[0], 0.0, -16.0);
    assert_near(drawn[0].axes()[1], -4.0, 0.0);
}

#[test]
fn a_turned_region_is_stood_up_alike_on_either_route_and_by_a_pen() {
    let sprite = Sprite::new(Handle::new("a")).with_turned(true).with_pivot(Vec2::ZERO);
    let penned = sprite.clone();
    let mut game = Game::painting(move |canvas| {
        canvas.pen(Layer::World).sprite(&penned, Transform2d::at(50.0, 40.0).to_affine());
    });
    game.image("a", 8, 4);
    game.put(50.0, 40.0, sprite.clone());
    game.put(50.0, 40.0, (sprite, Group::default()));
    let drawn = game.draw();
    assert_eq!(drawn, [drawn[0]; 3]);
    assert_eq!(drawn[0].bounds(), Rect::new(50.0, 40.0, 4.0, 8.0));
    // A clockwise turn takes a picture's bottom left to the top left.
    assert_eq!(drawn[0].corner(), vec2(50.0, 48.0));
    assert_eq!(drawn[0].axes(), [vec2(0.0, -8.0), vec2(4.0, 0.0)]);
}

#[test]
fn a_turned_nine_slice_has_the_borders_of_the_upright_picture() {
    let mut game = Game::new();
    let sprite = Sprite::new(game.image("a", 12, 8)).with_turned(true).with_pivot(Vec2::ZERO);
    game.put(10.0, 10.0, (sprite.with_size(vec2(40.0, 30.0)), NineSlice::new([1, 2, 3, 4])));
    let drawn = game.draw();
    let (top_left, bottom_left) = (drawn[0].region().unwrap(), drawn[6].region().unwrap());
    assert_eq!((drawn.len(), drawn[0].bounds()), (9, Rect::new(10.0, 10.0, 1.0, 2.0)));
    assert_eq!(bottom_left.size(), vec2(4.0, 1.0));
    assert_eq!(top_left, Region::new(bottom_left.x + 10, bottom_left.y, 2, 1));
}

#[test]
fn a_region_is_cut_to_its_image_and_gives_the_size() {
    let mut game = Game::new();
    let (other, image) = (game.image("other", 9, 9), game.image("a", 32, 16));
    let cell = Sheet::new(image.clone(), [32, 16], SheetGrid::new(8, 8)).unwrap().cell(5).unwrap();
    game.put(50.0, 50.0, Sprite::new(other));
    for region in
        [cell.into(), Region::new(30, 0, 99, 99), Region::new(32, 0, 4, 4), Region::new(0, 0, 0, 4)]
    {
        game.put(50.0, 50.0, Sprite::new(image.clone()).with_region(region));
    }
    let drawn = game.draw();
    let services = game.engine.services();
    let (_, Region { x, y, .. }) =
        services.get::<Stage>().unwrap().locate(&image, services.get().unwrap()).unwrap();
    let regions = Vec::from_iter(drawn[1..].iter().filter_map(Instance::region));
    assert_eq!(regions, [Region::new(x + 8, y + 8, 8, 8), Region::new(x + 30, y, 2, 16)]);
    assert_eq!(drawn[2].bounds().size(), vec2(2.0, 16.0));
}

#[test]
fn what_is_out_of_view_or_disabled_is_left_out() {
    let mut game = Game::new();
    for (number, x) in [(1, -5.5), (2, -4.5), (3, 204.5), (4, 205.5)] {
        game.put(x, 50.0, mark(number));
    }
    game.put(50.0, 50.0, (mark(5), Disabled));
    assert_eq!(game.order(), [2, 3]);
}

#[test]
fn small_images_shapes_and_text_alternate_within_one_draw() {
    let mut game = Game::new();
    for number in 0..40 {
        let image = game.image(&number.to_string(), 10 + number, 16);
        game.put(50.0, 50.0, Sprite::new(image));
        game.put(50.0, 50.0, Shape::circle(4.0));
        game.put(50.0, 50.0, Text::new("a"));
    }
    assert_eq!((game.draw().len(), game.probe.stats().draws), (120, 1));
}

#[test]
fn images_spill_onto_more_pages_and_a_large_one_has_its_own() {
    let mut game = Game::with(module().with_page_side(64), |_| {});
    for (number, side) in (0..20).map(|number| (number, 16)).chain([(20, 17)]) {
        let image = game.image(&number.to_string(), side, side);
        game.put(50.0, 50.0, Sprite::new(image));
    }
    game.draw();
    assert_eq!(
        Vec::from_iter(game.batches().iter().map(|batch| batch.instances.len())),
        [16, 4, 1]
    );
}

#[test]
fn a_nine_slice_keeps_its_corners_and_shrinks_them_if_it_must() {
    let sizes = |size: Vec2| {
        let mut game = Game::new();
        let sprite = Sprite::new(game.image("frame", 10, 10)).with_size(size);
        game.put(100.0, 50.0, (sprite, NineSlice::new([1, 2, 3, 4]).with_scale(2.0)));
        let drawn = game.draw();
        assert_eq!(bounds_of(&drawn), Rect::around(vec2(100.0, 50.0), size));
        Vec::from_iter(
            drawn.iter().map(|piece| (piece.bounds().size(), piece.region().unwrap().size())),
        )
    };
    let roomy = sizes(vec2(100.0, 40.0));
    assert_eq!(roomy.len(), 9);
    assert_eq!(roomy[0], (vec2(2.0, 4.0), vec2(1.0, 2.0)));
    assert_eq!(roomy[4], (vec2(92.0, 28.0), vec2(6.0, 4.0)));
    assert_eq!(roomy[8], (vec2(6.0, 8.0), vec2(3.0, 4.0)));
    let narrow = sizes(vec2(4.0, 40.0));
    assert_eq!((narrow.len(), narrow[0].0, narrow[1].0), (6, vec2(1.0, 4.0), vec2(3.0, 4.0)));
}

#[test]
fn tiling_repeats_from_its_offset_and_cuts_the_tiles_at_the_ends() {
    let mut game = Game::new();
    let sprite =
        Sprite::new(game.image("tile", 8, 8)).with_size(vec2(40.0, 16.0)).with_pivot(Vec2::ZERO);
    game.put(
        10.0,
        10.0,
        (sprite, Tiling::default().with_scale(Vec2::splat(2.0)).with_offset(vec2(-12.0, 0.0))),
    );
    let describe =
        |tile: &Instance| (tile.corner().x, tile.region().unwrap().x, tile.region().unwrap().width);
    assert_eq!(
        Vec::from_iter(game.draw().iter().map(describe)),
        [(10.0, 6, 2), (14.0, 0, 8), (30.0, 0, 8), (46.0, 0, 2)]
    );
}

#[test]
fn a_vast_tiling_costs_only_what_is_in_view() {
    let mut game = Game::new();
    let sprite = Sprite::new(game.image("tile", 10, 10)).with_size(Vec2::splat(2e5));
    game.put(0.0, 0.0, (sprite, Tiling::default()));
    assert_eq!(game.draw().len(), 200);
}

#[test]
fn blends_and_effects_each_get_their_batch() {
    let mut game = Game::new();
    let shader = game.service::<Assets>().add("plain", SpriteShader::default());
    let effect = Effect::new(shader).with_params([1.0, f32::NAN, 3.0, f32::INFINITY]);
    game.put(5.0, 5.0, (mark(1), Blend::Multiply));
    game.put(5.0, 5.0, (mark(2), effect.clone()));
    game.put(5.0, 5.0, (mark(3), effect));
    assert_eq!(game.order(), [1, 2, 3]);
    let styles = Vec::from_iter(game.batches().iter().map(|batch| (batch.blend, batch.params)));
    assert_eq!(styles, [(Blend::Multiply, None), (Blend::Alpha, Some([1.0, 0.0, 3.0, 0.0]))]);
}

#[test]
fn sprites_that_move_come_and_go_and_sort_allocate_nothing() {
    let mut game = Game::with(module().with_sorting(Sorting::Y), |_| {});
    let (image, mut below) = (game.image("a", 4, 4), dice());
    let group = game.put(0.0, 0.0, Group::default().with_clip(Rect::new(0.0, 0.0, 90.0, 90.0)));
    let mut all = Vec::from_iter((0..300).map(|_| game.put(9.0, 9.0, Sprite::new(image.clone()))));
    game.put(9.0, 9.0, (Shape::circle(3.0), ChildOf(group), Pickable));
    game.put(9.0, 9.0, (mark(1), Layer::additive("glow")));
    game.assert_warm_frames_allocate_nothing(|game, _| {
        let (at, y) = (below(300) as usize, below(100) as f32);
        game.world().despawn(all[at]).unwrap();
        all[at] = game.put(9.0, y, Sprite::new(image.clone()));
    });
}

#[test]
fn neighbors_that_differ_in_any_one_way_are_drawn_alike_on_either_route() {
    let [mut plain, mut grouped] = [Game::new(), Game::new()];
    for (game, is_grouped) in [(&mut plain, false), (&mut grouped, true)] {
        let usual = Sprite::new(game.image("a", 8, 8));
        for other in [
            Sprite::new(game.image("b", 8, 8)),
            usual.clone().with_region(Region::new(1, 1, 4, 4)),
            usual.clone().with_size(Vec2::ONE),
            usual.clone().with_pivot(Vec2::ONE),
            usual.clone().with_color(RED),
            usual.clone().with_flip_x(true),
            usual.clone().with_flip_y(true),
            usual.clone().with_filter(Filter::Nearest),
        ] {
            for sprite in std::iter::repeat_n(usual.clone(), 150).chain([other]) {
                let entity = game.put(50.0, 50.0, sprite);
                if is_grouped {
                    game.world().insert(entity, Group::default()).unwrap();
                }
            }
        }
    }
    assert!(plain.draw().len() == 8 * 151 && plain.draw() == grouped.draw());
}

#[test]
fn a_targets_camera_that_snaps_makes_the_nearest_filter_the_default_in_its_layer() {
    let (mut game, layer) = (Game::new(), Layer::offscreen("art"));
    let [image, target] = ["a", "target"].map(|name| game.image(name, 8, 8));
    game.world().spawn(RenderTarget::new(target, layer).with_camera(Camera::pixel_art(8.0, 8.0)));
    let sprite = Sprite::new(image.clone());
    game.put(4.0, 4.0, (sprite.clone().with_filter(Filter::Nearest), layer));
    game.put(4.0, 4.0, (sprite, layer));
    let quad = Quad::new(Vec2::splat(4.0), Vec2::splat(8.0));
    game.service::<Canvas>().pen(layer).quads(Some(&image)).push(quad);
    let drawn = game.draw();
    assert_eq!(drawn, [drawn[0]; 3]);
}

#[test]
fn an_accent_moves_and_paints_a_whole_tree_within_its_batch() {
    let mut game = Game::new();
    let (image, accent) = (game.image("hero", 8, 8), Accent::default().with_offset(vec2(3.0, 0.0)));
    let hero = game.put(20.0, 20.0, (Sprite::new(image), accent.with_color(BLUE)));
    game.put(10.0, 0.0, (mark(1), ChildOf(hero)));
    game.put(50.0, 20.0, mark(2));
    let drawn = game.draw();
    let found = Vec::from_iter(drawn.iter().map(|it| (it.bounds().center().x, it.color())));
    let [one, two] = [1, 2].map(|number| mark(number).color);
    assert_eq!(found, [(23.0, Color::WHITE), (23.0, BLUE), (33.0, one), (33.0, BLUE), (50.0, two)]);
    assert_eq!((drawn[0].region(), game.batches().len()), (drawn[1].region(), 1));
}
