//! Tile objects, entities, texts and outlines.

use super::*;

fn thing(class: &str, position: Vec2, size: Vec2) -> MapObject {
    let mut object = MapObject::new(class, position, size);
    (object.tile, object.pivot) = (Some(FIRST.into()), vec2(0.0, 1.0));
    object
}

fn show(game: &mut Game, objects: Vec<MapObject>, more: impl Bundle) -> Entity {
    let (mut map, mut layer) =
        (game.map(squares(), [16, 16], &[]), MapLayer::new("things", objects));
    let LayerKind::Objects(objects) = &mut layer.kind else { unreachable!() };
    objects.sorts_by_y = true;
    map.add_layer(layer);
    game.show(map, more)
}

#[test]
fn tile_objects_are_stretched_turned_about_their_pivots_and_drawn_from_the_top_down() {
    let mut game = Game::new();
    let mut turned = thing("", vec2(50.0, 20.0), vec2(32.0, 8.0));
    turned.rotation = std::f32::consts::FRAC_PI_2;
    let mut hidden = turned.clone();
    hidden.visible = false;
    let huge = thing("", vec2(-9000.0, 30.0), vec2(9100.0, 9000.0));
    show(&mut game, vec![thing("", vec2(-4.0, 40.0), vec2(20.0, 10.0)), turned, hidden, huge], ());
    let areas = game.areas();
    assert_near(areas[0].min, 50.0, 20.0);
    assert_near(areas[0].size(), 8.0, 32.0);
    assert_eq!(areas[1..], [area(-9000.0, -8970.0, 9100.0, 9000.0), area(-4.0, 30.0, 20.0, 10.0)]);
}

#[test]
fn only_the_objects_near_the_view_are_built() {
    let mut game = Game::new();
    let far = (0..200).map(|at| thing("", vec2(at as f32 * 3000.0, 20.0), Vec2::splat(16.0)));
    show(&mut game, far.collect(), ());
    assert_eq!((game.draw().len(), game.stats()), (1, (1, 1)));
}

#[test]
fn an_entitys_picture_fits_in_each_of_ldtks_ways() {
    let whole = [0, 0, 16, 16];
    for (fit, count, last, region) in [
        (Fit::Stretch, 1, area(0.0, 38.0, 40.0, 12.0), whole),
        (Fit::Inside, 1, area(0.0, 38.0, 12.0, 12.0), whole),
        (Fit::Cover, 1, area(0.0, 38.0, 40.0, 12.0), [0, 11, 16, 5]),
        (Fit::Repeat, 3, area(32.0, 38.0, 8.0, 12.0), [0, 0, 8, 12]),
        (Fit::Cropped, 1, area(0.0, 38.0, 16.0, 12.0), [0, 0, 16, 12]),
        (Fit::Uncropped, 1, area(0.0, 34.0, 16.0, 16.0), whole),
        (Fit::NineSlice([4, 1, 2, 3]), 18, area(38.0, 47.0, 2.0, 3.0), [14, 13, 2, 3]),
    ] {
        let (mut game, mut object) = (Game::new(), thing("", vec2(0.0, 50.0), vec2(40.0, 12.0)));
        object.tile.as_mut().unwrap().fit = fit;
        show(&mut game, vec![object], ());
        let drawn = game.draw();
        let end = drawn.last().unwrap();
        assert_eq!(
            (drawn.len(), bounds(end), game.region(end, "sheet")),
            (count, last, region),
            "{fit:?}"
        );
    }
}

#[test]
fn a_view_draws_no_objects_or_their_pictures_or_outlines_too() {
    let (mut game, mut sign) =
        (Game::new(), MapObject::new("", vec2(100.0, 0.0), vec2(80.0, 40.0)));
    let mut words = ObjectText::default();
    (words.text, words.size, words.color, words.align) = ("Hi".into(), 12.0, [255; 4], Vec2::ONE);
    sign.shape = ObjectShape::Text(words.into());
    let zone = MapObject::new("", vec2(10.0, 60.0), vec2(30.0, 20.0));
    let objects = vec![sign, thing("", vec2(0.0, 20.0), Vec2::splat(16.0)), zone];
    let entity = show(&mut game, objects, MapView::default());
    let [hidden, pictures, all] = [ShownObjects::Hidden, ShownObjects::Pictures, ShownObjects::All]
        .map(|shown| {
            game.world().get_mut::<MapView>(entity).unwrap().objects = shown;
            game.areas()
        });
    assert_eq!((hidden.len(), pictures.len()), (0, 3));
    assert!(pictures[1].max.abs_diff_eq(vec2(180.0, 40.0), 5.0), "the text is at the bottom right");
    assert!(all[..3] == pictures && all[3..].contains(&area(10.0, 60.0, 30.0, 20.0)));
}

#[test]
fn a_spawned_objects_tile_follows_its_entity_or_is_not_drawn() {
    let module = TilemapModule::default().with_spawner("hero", |_, _| Ok(())).with_spawner(
        "coin",
        |spawn, commands| {
            commands.insert(spawn.entity, ObjectView);
            Ok(())
        },
    );
    let mut game = Game::with(module, &Files::new());
    let objects = ["hero", "coin"].map(|class| thing(class, vec2(8.0, 20.0), Vec2::splat(16.0)));
    show(&mut game, objects.into(), Transform2d::at(100.0, 0.0));
    game.draw();
    assert_eq!(game.areas(), [area(108.0, 4.0, 16.0, 16.0)]);
    let coin = game.world().query::<(Entity, &ObjectView)>().single().unwrap().0;
    game.world().get_mut::<Transform2d>(coin).unwrap().position.y += 30.0;
    assert_eq!(game.areas(), [area(108.0, 34.0, 16.0, 16.0)]);
    game.world().despawn(coin).unwrap();
    assert_eq!(game.areas(), []);
}
