//! Files of format 1. They stand for users' saves, so they are never written again: a new format
//! adds files of its own.

use super::kit::*;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Body {
    at: [f32; 2],
    foe: Option<Entity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Inspect, Serialize, Deserialize)]
enum Screen {
    Menu,
    Game,
}

const WHOLE: (&[u8], &str) =
    (include_bytes!("golden/whole-1.bin"), include_str!("golden/whole-1.json"));
const PARTIAL: (&[u8], &str) =
    (include_bytes!("golden/partial-1.bin"), include_str!("golden/partial-1.json"));

fn codecs() -> Codecs {
    let mut codecs = basic_codecs();
    codecs.component::<Body>("body", 3).unwrap();
    codecs.component::<During<Screen>>("during", 1).unwrap();
    codecs.resource::<State<Screen>>("screen", 1).unwrap();
    codecs
}

/// The family, whose second child now comes first, and their foe in slot 3. Slot 4 is vacant.
fn saved_world() -> (World, [Entity; 4]) {
    let (mut world, [parent, first, second]) = family();
    let foe = world.spawn((name("Zoë"), Disabled, During(Screen::Game)));
    world.insert(parent, Body { at: [1.5, -2.0], foe: Some(foe) }).unwrap();
    world.reorder::<ChildOf>(second, 0).unwrap();
    let gone = world.spawn(());
    world.despawn(gone).unwrap();
    world.insert_resource(State::new(Screen::Game));
    world.set_step(300);
    (world, [parent, first, second, foe])
}

fn open((bytes, text): (&[u8], &str)) -> [World; 2] {
    [codecs().read(bytes), read_text(&codecs(), text)].map(|read| loaded(read.unwrap()))
}

fn handle(index: u64, generation: u64) -> Entity {
    Entity::from_bits(generation << 32 | index).unwrap()
}

#[track_caller]
fn assert_has_the_family(world: &World, foe: Entity) {
    let [parent, first, second] = [0, 1, 2].map(|index| handle(index, 1));
    let names = [parent, first, second].map(|entity| &*world.get::<Name>(entity).unwrap().0);
    assert_eq!(names, ["Ann", "Bo", "Cy"]);
    let levels = [parent, first, second].map(|entity| world.get(entity).ok().copied());
    assert_eq!(levels, [Some(Level(9)), Some(Level(2)), None]);
    assert_eq!(all::<Body>(world), [(parent, Body { at: [1.5, -2.0], foe: Some(foe) })]);
    assert_eq!(children(world, parent), [second, first]);
}

#[test]
fn a_whole_world_of_format_1_opens() {
    for mut world in open(WHOLE) {
        let foe = handle(3, 2);
        assert_has_the_family(&world, foe);
        assert_eq!(world.get::<Name>(foe).unwrap(), &name("Zoë"));
        assert_eq!(all::<During<Screen>>(&world), [(foe, During(Screen::Game))]);
        assert_eq!(matching::<()>(&world), [1, 2, 0].map(|index| handle(index, 1)));
        assert_eq!(world.resource::<Gold>().unwrap(), &Gold(250));
        assert_eq!(world.resource::<State<Screen>>().unwrap(), &State::new(Screen::Game));
        assert_eq!([(); 2].map(|()| world.spawn(())), [handle(4, 2), handle(5, 1)]);
        assert_eq!(world.step(), 300);
    }
}

#[test]
fn some_entities_of_format_1_open() {
    for world in open(PARTIAL) {
        assert_has_the_family(&world, Entity::DEAD);
        assert_eq!((world.len(), world.stats().resources), (3, 0));
    }
}

#[test]
fn the_writer_still_gives_the_same_files() {
    let (codecs, (world, [family @ .., _])) = (codecs(), saved_world());
    let savings = [codecs.save(&world).unwrap(), codecs.save_entities(&world, family).unwrap()];
    for (saving, (bytes, text)) in savings.iter().zip([WHOLE, PARTIAL]) {
        assert_eq!(saving.to_bytes().unwrap(), bytes);
        assert_eq!(serde_json::to_string(saving).unwrap(), text.trim_end());
    }
}
