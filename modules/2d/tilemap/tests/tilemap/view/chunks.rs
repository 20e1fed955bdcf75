//! What is built, when, and at what cost.

use proptest::prelude::*;

use super::*;
use crate::damage::{ROOTS, config, damaged};

fn field(half: i32) -> (Game, Entity) {
    let mut game = Game::new();
    let mut map = game.map(squares(), [16, 16], &block(half));
    map.infinite = true;
    let entity = game.show(map, ());
    game.look_at(Vec2::ZERO);
    (game, entity)
}

#[test]
fn a_large_map_builds_no_more_chunks_than_a_small_one_and_only_once() {
    for half in [32, 256] {
        let (mut game, _) = field(half);
        assert_eq!((game.draw().len(), game.stats()), (14 * 8, (4, 4)));
        assert_eq!((game.draw().len(), game.stats()), (14 * 8, (4, 0)));
    }
}

#[test]
fn paint_rebuilds_one_chunk_and_so_does_rolling_it_back() {
    let (mut game, entity) = field(32);
    let (before, checkpoint) = (game.areas(), game.world().checkpoint().unwrap());
    game.paint(entity, 0, ivec2(-1, 0), TileBrush::Tile(Tile::EMPTY));
    assert_eq!((game.draw().len(), game.stats()), (before.len() - 1, (4, 1)));
    game.world().restore(&checkpoint).unwrap();
    assert_eq!((game.areas(), game.stats()), (before, (4, 1)));
}

#[test]
fn paint_shows_where_the_map_has_no_chunk() {
    let (mut game, entity) = field(1);
    game.paint(entity, 0, ivec2(1000, -1000), TileBrush::Tile(FIRST));
    game.look_at(vec2(16_000.0, -16_000.0));
    assert_eq!(game.areas(), [area(16_000.0, -16_000.0, 16.0, 16.0)]);
}

#[test]
fn a_view_of_everything_visits_only_the_chunks_that_there_are() {
    let (mut game, _) = field(1);
    game.world().resource_mut::<Camera>().unwrap().zoom = 1e-6;
    assert_eq!((game.draw().len(), game.stats()), (4, (4, 4)));
}

#[test]
fn a_changed_map_is_drawn_afresh() {
    let (mut game, _) = field(1);
    game.draw();
    let map = game.assets().get_mut(&Handle::<Map>::new("map")).unwrap();
    map.layers[0].as_tiles_mut().unwrap().set_tile(ivec2(2, 2), FIRST);
    assert_eq!(game.draw().len(), 5);
}

#[test]
fn scrolling_and_painting_allocate_nothing_once_warm() {
    let (mut game, entity) = field(160);
    let (mut built, lap) = (0, |frame: u32| vec2((frame % 100) as f32 * 40.0 - 2000.0, 0.0));
    let mut play = |frame: u32| {
        game.look_at(lap(frame));
        game.paint(entity, 0, IVec2::ZERO, TileBrush::Tile(FIRST.plus(frame % 4)));
        game.engine.frame(1.0 / 60.0);
        built += game.stats().1;
    };
    (0..110).for_each(&mut play);
    assert_eq!(allocation_counter::measure(|| (110..200).for_each(play)).count_total, 0);
    assert!(built > 32, "chunks came and went");
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_map_that_loads_can_be_drawn(files in damaged()) {
        let mut game = Game::new();
        for name in ["ground", "tree", "things", "sky", "stone", "wall"] {
            game.image(&format!("maps/art/{name}.png"), 72, 36);
        }
        let projects = ROOTS.iter().filter_map(|name| files.read(Project::read, name).ok());
        for level in projects.flat_map(|project| project.levels) {
            let tilemap = Tilemap::new(level.into_handle(game.assets()));
            game.world().spawn((tilemap, MapView::default().with_objects(ShownObjects::All)));
        }
        prop_assert!(!game.draw_after(0.1).is_empty());
        prop_assert!(game.failures().iter().all(|it| it.contains("cannot load")), "{:?}", game.failures());
    }
}
