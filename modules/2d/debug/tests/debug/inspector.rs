use std::alloc::Layout;

use warpweft_ecs::RuntimeComponent;
use warpweft_stage::{Camera, Color, Layer, Pickable, Sprite};

use super::*;

fn inspecting(debug: DebugModule) -> Game {
    let mut game = Game::new(debug, nothing).open();
    game.click("Entities");
    game
}

/// The inspector on an entity that has a `Hero`.
fn with_hero() -> (Game, Entity) {
    let mut game = inspecting(module());
    let entity = game.world().spawn((hero(), Seed(1), Transform2d::at(5.0, 6.0)));
    game.wait(A_READING);
    game.click("0v1");
    (game, entity)
}

impl Game {
    fn edit(&mut self, name: &str, text: &str) {
        self.click_at(self.place(name).center() + vec2(220.0, 0.0));
        self.type_in(text);
        self.tap(Key::Enter);
    }

    fn pick(&mut self, point: Vec2) -> &str {
        self.click("Pick");
        self.click_at(point);
        self.value("ENTITY")
    }
}

#[test]
fn it_lists_entities_by_their_components_and_scrolls_to_the_last_of_many() {
    let mut game = inspecting(module());
    game.world().spawn((Transform2d::default(), hero(), Disabled));
    game.world().spawn_batch((1..5000).map(Seed)).unwrap();
    game.wait(A_READING);
    assert!(game.value("0v1").starts_with("Hero Disabled Transform2d"), "{}", game.value("0v1"));
    assert!(game.value("Filter by component") == "5,000" && game.words().len() < 150);

    let (row, wheel) = (game.place("1v1").center(), |y| PlatformEvent::Wheel { delta: [0.0, y] });
    game.send([moved(row), wheel(-1.0)]);
    assert!(game.shows("3v1") && !game.shows("2v1"));
    game.send([wheel(f32::NAN)]);
    assert!(game.shows("3v1"));
    game.send([mouse(true, row.with_x(1254.0)), moved(vec2(1254.0, 700.0))]);
    assert_eq!(game.value("4999v1"), "Seed");
}

#[test]
fn the_filter_finds_components_by_any_part_of_their_names() {
    let mut game = inspecting(module());
    let heat = RuntimeComponent::new("Heat", Layout::new::<u8>());
    let heat = game.world().define_component(&heat).unwrap();
    game.world().spawn(Seed(0));
    game.world().spawn((hero(), Seed(1)));
    game.world().spawn_bytes(&[(&heat, &[9])]).unwrap();
    game.click("Filter by component");
    game.type_in("hE");
    assert_eq!(["0v1", "1v1", "2v1"].map(|entity| game.shows(entity)), [false, true, true]);
    game.type_in("?");
    assert!(!game.shows("1v1"));
}

#[test]
fn it_shows_values_as_they_change_and_says_which_components_have_no_codec() {
    let (mut game, entity) = with_hero();
    let values = ["name", "health", "speed", "luck", "stance", "home", "position", "Seed"];
    assert_eq!(
        values.map(|name| game.value(name)),
        ["Ada", "77", "0.1", "0.30000000000000004", "Bold", "[3.0, 4.5]", "[5.0, 6.0]", "no codec"]
    );
    game.world().get_mut::<Hero>(entity).unwrap().health = 3;
    game.wait(A_READING);
    assert_eq!(game.value("health"), "3");
    game.world().despawn(entity).unwrap();
    game.wait(A_READING);
    assert!(game.shows("is gone") && !game.shows("health"));
}

#[test]
fn an_edit_sets_one_value_and_leaves_the_rest_exactly_as_they_are_by_then() {
    let (mut game, entity) = with_hero();
    let name = "Zoë \"{}\" 12";
    for (value, text) in [("name", name), ("stance", "Wary"), ("home", "[1, -2.5]")] {
        game.edit(value, text);
    }
    game.edit("position", "[40, 50]");
    game.click("77");
    game.type_in("200");
    game.world().get_mut::<Hero>(entity).unwrap().speed = 9.0;
    game.tap(Key::Enter);

    let (name, stance, home) = (name.into(), Stance::Wary, [1.0, -2.5]);
    let edited = Hero { name, health: 200, speed: 9.0, stance, home, ..hero() };
    assert_eq!(game.world().get::<Hero>(entity).unwrap(), &edited);
    assert_eq!(game.world().get::<Transform2d>(entity).unwrap().position, vec2(40.0, 50.0));
    assert_eq!(game.value("health"), "200");
}

#[test]
fn a_bad_value_gives_an_error_and_changes_nothing() {
    let (mut game, entity) = with_hero();
    game.tap(Key::F6);
    let (checksum, deep) = (game.world().checksum(), "[".repeat(5000));
    for (value, text, error) in [
        ("health", "256", "expected u8"),
        ("health", "-1", "expected u8"),
        ("health", "1.5", "expected u8"),
        ("health", "lots", "type a value"),
        ("speed", "NaN", "type a value"),
        ("speed", "null", "expected f32"),
        ("speed", "1e39", "too large"),
        ("stance", "Sly", "`Bold` or `Wary`"),
        ("home", "[1]", "length"),
        ("home", "[1, 2, 3]", "length"),
        ("home", &deep, "type a value"),
    ] {
        game.edit(value, text);
        assert!(game.texts().join(" ").contains(error), "{text}: {:?}", game.texts());
        assert_eq!(game.world().get::<Hero>(entity).unwrap(), &hero());
        game.tap(Key::Escape);
        assert!(!game.texts().join(" ").contains(error));
    }
    assert_eq!(game.world().checksum(), checksum);
}

#[test]
fn a_field_has_a_caret_and_leaving_it_sets_nothing() {
    use Key::{Backspace, Delete, End, Home, Left, Right};
    let (mut game, entity) = with_hero();
    game.click("Ada");
    game.tap(End);
    game.type_in("ñé");
    [Left, Backspace, Home, Left, Backspace, Right, Delete].into_iter().for_each(|it| game.tap(it));
    game.type_in("v");
    [End, Right, Delete, Key::Enter].into_iter().for_each(|key| game.tap(key));

    game.click("Avaé");
    game.type_in("Bo");
    game.click("77");
    game.type_in("5");
    game.tap(Key::Enter);
    assert_eq!(
        game.world().get::<Hero>(entity).unwrap(),
        &Hero { name: "Avaé".into(), health: 5, ..hero() }
    );
}

#[test]
fn an_edit_in_the_past_is_kept_and_drops_the_future() {
    let (mut game, entity) = with_hero();
    (0..5).for_each(|_| game.tap(Key::F7));
    let step = game.world().step();
    game.edit("health", "1");
    let mut health_after = |key| {
        game.tap(key);
        game.wait(1);
        (game.world().step() + 1 - step, game.world().get::<Hero>(entity).unwrap().health)
    };
    assert_eq!([Key::F7, Key::F8, Key::F8].map(&mut health_after), [(0, 77), (1, 1), (2, 1)]);
}

#[test]
fn a_click_picks_a_pickable_by_its_picture_and_otherwise_the_nearest_within_48_pixels() {
    let mut game = inspecting(module().with_position(|hero: &Hero| hero.home.into()));
    let world = game.world();
    world.resource_mut::<Camera>().unwrap().zoom = 2.0;
    world.spawn((
        Sprite::colored(Color::WHITE, 100.0, 20.0),
        Pickable,
        Transform2d::at(0.0, 100.0),
    ));
    world.spawn(Transform2d::at(45.0, 100.0));
    world.spawn(Hero { home: [0.0, -100.0], ..hero() });
    world.spawn(Transform2d::at(20.0, -100.0));
    let bar = world.spawn((Transform2d::at(400.0, 10.0), Layer::Screen));
    world.spawn((Transform2d::at(0.0, 300.0), ChildOf(bar)));
    game.wait(1);

    assert_eq!(game.pick(vec2(730.0, 560.0)), "0v1");
    assert_eq!(game.pick(vec2(659.0, 160.0)), "2v1");
    assert_eq!(game.pick(vec2(661.0, 160.0)), "3v1");
    assert_eq!(game.pick(vec2(400.0, 359.0)), "3v1");
    assert_eq!(game.pick(vec2(400.0, 357.0)), "5v1");
    assert!(game.drawn().iter().any(|(ring, _)| ring.center() == vec2(400.0, 310.0)));

    // The click that picks is not the game's, and the next one is.
    game.click("Pick");
    for is_passed in [false, true] {
        game.send([true, false].map(|pressed| mouse(pressed, vec2(640.0, 160.0))));
        assert_eq!(game.service::<warpweft_runtime::Window>().events().is_empty(), !is_passed);
    }
}

#[test]
fn the_lowest_value_in_sight_keeps_its_field_when_it_is_refused() {
    #[derive(Component, Clone, Serialize, Deserialize)]
    struct Scores(Vec<u8>);
    let mut codecs = Codecs::new();
    codecs.component::<Scores>("scores", 1).unwrap();
    let mut game = inspecting(DebugModule::default().with_codecs(codecs));
    game.world().spawn(Scores(vec![200; 10_000]));
    game.wait(A_READING);
    game.click("0v1");
    let lowest = game.words().into_iter().rfind(|(text, _)| *text == "200").unwrap().1.center();
    game.click_at(lowest);
    game.type_in("300");
    game.tap(Key::Enter);
    game.wait(1);
    assert!(game.shows("300") && game.texts().join(" ").contains("expected u8"));

    game.send([PlatformEvent::Wheel { delta: [0.0, -10_000.0] }]);
    assert!(game.shows("63") && !game.shows("64"), "a component shows 64 values");
}
