//! Images as they load, fail and change.

use super::*;

const PLACEHOLDER: &str = "warpweft/missing tile";

fn load(game: &mut Game, path: &str) -> Vec<Instance> {
    let handle = game.assets().load(path);
    game.world()
        .spawn((Tilemap::new(handle.clone()), MapView::still().with_objects(ShownObjects::Hidden)));
    for _ in 0..50 {
        let assets = &*game.assets();
        if assets.get(&handle).is_some_and(|map| map.is_ready(assets)) {
            return game.draw_after(0.01);
        }
        game.engine.frame(0.01);
    }
    panic!("{path} is not ready: {:?}", game.failures());
}

#[test]
fn a_missing_image_is_named_and_has_a_placeholder_until_it_comes() {
    let body = r#"<tileset source="props.tsj"/><layer><data encoding="csv">0,0,0,1</data></layer>"#;
    let mut game = Game::with(TilemapModule::default(), &tmx("", body));
    let drawn = load(&mut game, "maps/test.tmx");
    assert!(game.failures().iter().any(|failure| failure.contains("`maps/art/tree.png`")));
    assert_eq!(bounds(&drawn[0]), area(16.0, -16.0, 32.0, 48.0));
    assert_eq!(game.region(&drawn[0], PLACEHOLDER), [0, 0, 16, 16]);

    game.image("maps/art/tree.png", 20, 30);
    let drawn = game.draw_after(0.01);
    assert_eq!(bounds(&drawn[0]), area(16.0, 2.0, 20.0, 30.0));
    assert_eq!(game.region(&drawn[0], "maps/art/tree.png"), [0, 0, 20, 30]);
}

#[test]
fn a_tile_that_no_tileset_has_shows_the_placeholder() {
    let mut game = Game::new();
    let map = game.map(squares(), [16, 16], &[(0, 0, FIRST.plus(4))]);
    game.show(map, ());
    let drawn = game.draw();
    assert_eq!(game.region(&drawn[0], PLACEHOLDER), [0, 0, 16, 16]);
}

#[test]
fn a_colour_key_is_cut_from_a_copy_of_the_image() {
    let (mut game, key) = (Game::new(), [255, 0, 255, 255]);
    let image = Image::from_fn(2, 1, |x, _| [key, [255; 4]][x as usize]).unwrap();
    let mut sheet = Picture::new(game.assets().add("sheet", image.clone()), uvec2(2, 1));
    sheet.color_key = Some([255, 0, 255]);
    game.show(
        with_tileset(squares(), Tileset::new("keyed", sheet, uvec2(2, 1)), &[(0, 0, FIRST)]),
        (),
    );
    let (drawn, copy) = (game.draw(), "sheet?without=ff00ff");
    assert_eq!(game.region(&drawn[0], copy), [0, 0, 2, 1]);
    assert_eq!(
        game.assets().get(&Handle::<Image>::new(copy)).unwrap().pixels(),
        [[0; 4], [255; 4]]
    );
    assert_eq!(game.assets().get(&Handle::new("sheet")), Some(&image));
}

#[test]
fn an_image_inside_the_maps_own_file_is_drawn() {
    let mut game = Game::new();
    game.look_at(vec2(240.0, 0.0));
    let drawn = load(&mut game, "maps/endless.tmx");
    let assets = &*game.assets();
    let map = assets.get(&Handle::<Map>::new("maps/endless.tmx")).unwrap();
    let image = map.pictures().next().unwrap().image.clone();
    assert_eq!(assets.get(&image).unwrap().pixel(1, 0), Some([0, 0, 255, 255]));
    assert_eq!((game.region(&drawn[0], image.path()), game.failures().len()), ([1, 0, 1, 1], 0));
}

#[test]
fn a_stamp_whose_tileset_is_gone_shows_the_placeholder_and_not_another_tileset() {
    let project = r#"{"jsonVersion": "1.5.3",
        "defs": {"tilesets": [{"uid": 1, "relPath": "sheet", "pxWid": 8, "pxHei": 8, "tileGridSize": 8}]},
        "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": [
            {"__identifier": "a", "__type": "Tiles", "__cWid": 1, "__cHei": 1, "__gridSize": 8,
             "gridTiles": [{"px": [0, 0], "src": [0, 0]}]}]}]}"#;
    let mut game = Game::new();
    game.image("maps/sheet", 8, 8);
    game.show(Files::new().with("a.ldtk", project).map("a.ldtk"), ());
    let drawn = game.draw();
    assert_eq!(game.region(&drawn[0], PLACEHOLDER), [0, 0, 16, 16]);
}

#[test]
fn an_object_has_the_size_of_its_image_where_the_map_states_neither() {
    let body = r#"<tileset><tile id="0"><image source="tree.png"/></tile></tileset>
        <objectgroup><object gid="1" x="4" y="50"/></objectgroup>"#;
    let mut game = Game::new();
    game.image("maps/tree.png", 20, 30);
    game.show(tmx("", body).map("test.tmx"), ());
    assert_eq!(game.areas(), [area(4.0, 20.0, 20.0, 30.0)]);
}
