use crate::*;

#[test]
fn depth_orders_the_world_under_the_screen_layer() {
    let mut game = Game::new();
    game.put(5.0, 5.0, (mark(6), Layer::Screen, Depth(-9.0)));
    for (number, depth) in [(5, f32::INFINITY), (4, 0.5), (2, f32::NAN), (1, -3.0), (3, -0.0)] {
        game.put(5.0, 5.0, (mark(number), Depth(depth)));
    }
    assert_eq!(game.order(), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn equal_depths_keep_their_order_whatever_happens_to_tables_and_rows() {
    let mut game = Game::new();
    let all = [1, 2, 3, 4, 5, 6].map(|number| game.put(5.0, 5.0, mark(number)));
    game.world().despawn(all[0]).unwrap();
    game.world().insert(all[2], Pickable).unwrap();
    game.world().insert(all[3], Depth(0.0)).unwrap();
    assert_eq!(game.order(), [2, 3, 4, 5, 6]);
}

#[test]
fn sorting_by_y_puts_the_lower_in_front_within_a_depth() {
    let mut game = Game::with(module().with_sorting(Sorting::Y), |_| {});
    let walker = game.put(5.0, 30.0, mark(1));
    game.put(5.0, 20.0, mark(2));
    game.put(5.0, 90.0, (mark(3), Depth(-1.0)));
    game.put(5.0, 90.0, (mark(4), Layer::Screen));
    game.put(5.0, 10.0, (mark(5), Layer::Screen));
    assert_eq!(game.order(), [3, 2, 1, 4, 5]);
    game.world().insert(walker, Transform2d::at(5.0, 10.0)).unwrap();
    assert_eq!(game.order(), [3, 1, 2, 4, 5]);
}

#[test]
fn any_run_of_edits_draws_by_depth_and_then_by_index() {
    let (mut game, mut below, mut all) = (Game::new(), dice(), Vec::new());
    for number in 0..=255 {
        let (depth, x) = (below(3).saturating_sub(1), if below(9) == 0 { -50.0 } else { 5.0 });
        let entity = game.put(x, 5.0, mark(number));
        if depth > 0 {
            game.world().insert(entity, Depth(1.0)).unwrap();
        }
        if below(5) == 0 {
            game.world().insert(entity, Group::default()).unwrap();
        }
        all.push((depth, entity.index(), number, entity, x));
        if below(3) == 0 {
            game.world().despawn(all.swap_remove(below(all.len() as u32) as usize).3).unwrap();
        }
        all.sort_by_key(|&(depth, index, ..)| (depth, index));
        assert_eq!(
            game.order(),
            Vec::from_iter(all.iter().filter(|one| one.4 > 0.0).map(|one| one.2))
        );
    }
}

#[test]
fn children_are_drawn_over_their_parent_in_their_order_and_add_its_depth() {
    let mut game = Game::new();
    let parent = game.put(5.0, 5.0, (mark(1), Depth(2.0)));
    game.put(5.0, 5.0, (mark(5), Depth(2.0)));
    let [_, later] = [2, 3].map(|number| game.put(0.0, 0.0, (mark(number), ChildOf(parent))));
    game.put(0.0, 0.0, (mark(6), Depth(0.5), ChildOf(parent)));
    assert_eq!(game.order(), [1, 2, 3, 5, 6]);
    game.world().reorder::<ChildOf>(later, 0).unwrap();
    assert_eq!(game.order(), [1, 3, 2, 5, 6]);
}

#[test]
fn a_group_is_sorted_as_one_unless_it_is_loose() {
    let mut game = Game::with(module().with_sorting(Sorting::Y), |_| {});
    game.put(5.0, 40.0, mark(1));
    game.put(5.0, 60.0, mark(5));
    let knight = game.put(5.0, 50.0, (mark(3), Group::default()));
    game.put(0.0, -30.0, (mark(4), Depth(9.0), ChildOf(knight)));
    game.put(0.0, 30.0, (mark(2), Depth(-9.0), ChildOf(knight)));
    assert_eq!(game.order(), [1, 2, 3, 4, 5]);
    game.world().get_mut::<Group>(knight).unwrap().together = false;
    assert_eq!(game.order(), [2, 1, 3, 5, 4]);
}

#[test]
fn descendants_inherit_visibility_opacity_clip_and_layer() {
    let mut game = Game::new();
    let half = |clip| Group::default().with_opacity(0.5).with_clip(clip);
    let outer = game.put(10.0, 10.0, (half(Rect::new(0.0, 0.0, 30.0, 30.0)), Layer::Screen));
    let between = game.world().spawn(ChildOf(outer));
    let inner = game.put(20.0, 0.0, (half(Rect::new(0.0, 5.0, 50.0, 5.0)), ChildOf(between)));
    game.put(0.0, 5.0, (mark(1), ChildOf(inner)));
    assert_eq!(game.draw()[0].color().a, 64);
    let batch = game.batches()[0];
    assert_eq!((batch.layer, batch.clip), (Layer::Screen, Some(Rect::new(30.0, 15.0, 10.0, 5.0))));

    game.world().get_mut::<Group>(outer).unwrap().visible = false;
    assert_eq!(game.order(), [0_u8; 0]);
    game.world().remove::<ChildOf>(inner).unwrap();
    assert_eq!(game.draw()[0].color().a, 128);
}

#[test]
fn a_chain_of_twenty_thousand_needs_no_stack() {
    let mut game = Game::new();
    let root = game.put(5.0, 5.0, Group::default().with_opacity(0.5));
    let tip = (0..20_000).fold(root, |parent, _| game.put(0.0, 0.0, ChildOf(parent)));
    game.world().insert(tip, mark(1)).unwrap();
    assert_eq!(game.draw()[0].color().a, 128);
}

#[test]
fn an_additive_layer_is_one_batch_at_its_depth_however_its_glows_are_scattered() {
    let [low, high] = [Layer::additive("low"), Layer::additive("high")];
    let mut game = Game::with(module().with_layer_depth(low, 4.0), |_| {});
    for depth in 0..10_u8 {
        let lamp = game.put(5.0, 5.0, (mark(depth), Depth(depth.into())));
        [high, low]
            .into_iter()
            .for_each(|layer| _ = game.put(0.0, 0.0, (mark(99), layer, ChildOf(lamp))));
    }
    game.draw();
    let batches = Vec::from_iter(
        game.batches().iter().map(|batch| (batch.layer, batch.blend, batch.instances.len())),
    );
    let world = (Layer::World, Blend::Alpha, 5);
    assert_eq!(batches, [world, (low, Blend::Add, 10), world, (high, Blend::Add, 10)]);
}

#[test]
fn a_target_is_drawn_first_with_what_its_own_camera_sees_and_never_with_itself() {
    let mut game = Game::new();
    let [map, sheet] = ["map", "sheet"].map(|name| game.image(name, 32, 32));
    let far = Camera::default().with_position(vec2(900.0, 0.0));
    game.world().spawn(RenderTarget::new(map.clone(), Layer::World).with_camera(far));
    game.world().spawn(RenderTarget::new(sheet.clone(), Layer::offscreen("sheet")));
    game.put(900.0, 0.0, mark(1));
    game.put(5.0, 5.0, Sprite::new(map.clone()));
    game.put(5.0, 5.0, (mark(2), Layer::offscreen("sheet")));
    game.put(5.0, 5.0, (mark(3), Layer::offscreen("unseen")));
    assert_eq!(game.order(), [1, 2, 1, 255]);
    assert_eq!(
        Vec::from_iter(game.batches().iter().map(|batch| batch.target)),
        [Some(&map), Some(&sheet), None, None]
    );
    game.assert_warm_frames_allocate_nothing(|_, _| {});
}

#[test]
fn a_sprite_covers_the_shape_text_and_label_of_the_entity_before_it() {
    fn pile(face: impl Bundle + Clone) -> Vec<u8> {
        let mut game = Game::new();
        (1..=3).for_each(|number| _ = game.put(5.0, 5.0, (mark(number), face.clone())));
        game.order()
    }
    for order in [pile(Shape::circle(2.0)), pile(Text::new("A")), pile(BitmapText::new("A"))] {
        assert_eq!(order, [1, 255, 2, 255, 3, 255]);
    }
}

#[test]
fn a_groups_y_does_not_order_its_members_in_another_layer() {
    let mut game = Game::with(module().with_sorting(Sorting::Y), |_| {});
    let knight = game.put(5.0, 50.0, (mark(1), Group::default()));
    game.put(0.0, 0.0, (mark(2), Layer::Screen, ChildOf(knight)));
    game.put(5.0, 5.0, (mark(3), Layer::Screen));
    assert_eq!(game.order(), [1, 2, 3]);
}
