use crate::*;

fn under(game: &mut Game, x: f32, y: f32) -> Vec<Entity> {
    game.draw();
    game.world().resource::<Picking>().unwrap().all_at(vec2(x, y)).collect()
}

#[test]
fn entities_are_found_from_the_top_down_through_the_camera() {
    let mut game = Game::new();
    game.camera().zoom = 2.0;
    let button = game.put(120.0, 50.0, (BitmapText::new("Go"), Layer::Screen, Pickable));
    let high =
        game.put(110.0, 50.0, (Shape::circle(5.0).with_outline(RED, 2.0), Depth(1.0), Pickable));
    let low = game.put(110.0, 50.0, (mark(1), Pickable));
    game.put(110.0, 50.0, (mark(2), Depth(5.0)));
    game.put(110.0, 50.0, (mark(3), Pickable, Group::default().with_visible(false)));
    assert_eq!(under(&mut game, 122.0, 52.0), [button, high, low]);
    assert_eq!(under(&mut game, 111.0, 41.0), [low]);
    assert_eq!(under(&mut game, 109.0, 50.0), []);
    assert_eq!(under(&mut game, f32::NAN, 50.0), []);
    assert_eq!(game.world().resource::<Picking>().unwrap().at(vec2(118.0, 48.0)), Some(high));
}

#[test]
fn turns_corners_notches_and_clips_count() {
    let mut game = Game::new();
    let diamond =
        game.world().spawn((mark(1), Pickable, Transform2d::at(20.0, 20.0).with_rotation(0.785)));
    let pill = game.put(60.0, 20.0, (Shape::rounded(40.0, 20.0, 10.0), Pickable));
    let notched =
        Polygon::new([vec2(0.0, 0.0), vec2(10.0, 15.0), vec2(20.0, 0.0), vec2(10.0, 30.0)])
            .unwrap();
    let arrow = game.put(100.0, 10.0, (Shape::polygon(notched), Pickable));
    let cut = game.put(
        150.0,
        20.0,
        (mark(2), Pickable, Group::default().with_clip(Rect::new(0.0, -9.0, 9.0, 18.0))),
    );
    for (entity, inside, outside) in [
        (diamond, [26.0, 20.0], [24.5, 24.5]),
        (pill, [50.0, 11.0], [41.0, 11.0]),
        (arrow, [109.0, 30.0], [110.0, 15.0]),
        (cut, [152.0, 20.0], [148.0, 20.0]),
    ] {
        assert_eq!(under(&mut game, inside[0], inside[1]), [entity]);
        assert_eq!(under(&mut game, outside[0], outside[1]), []);
    }
}

#[test]
fn a_glow_is_found_at_the_depth_of_its_layer() {
    let [low, high] = [Layer::additive("low"), Layer::additive("high")];
    let mut game = Game::with(module().with_layer_depth(low, 1.0), |_| {});
    let all = [(high, 0.0), (Layer::World, 2.0), (low, 9.0), (Layer::World, 1.0)]
        .map(|(layer, depth)| game.put(5.0, 5.0, (mark(1), layer, Depth(depth), Pickable)));
    assert_eq!(under(&mut game, 5.0, 5.0), all);
}
