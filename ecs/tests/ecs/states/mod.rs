//! States, their enter and exit systems, and the entities that end with them.

mod changes;
mod owned;
mod rollback;

use warpweft_ecs::States;

use crate::fixtures::*;
use Screen::{Game, Menu, Over};

#[derive(Clone, Copy, Debug, PartialEq, Inspect)]
enum Screen {
    Menu,
    Game,
    Over,
}

/// A world that is yet to enter the `Menu`, and that logs each enter and exit.
fn logged(mut world: World) -> (World, Log<&'static str>) {
    let log = Log::of(&mut world);
    world.insert_resource(State::new(Menu));
    for (screen, enter, exit) in
        [(Menu, "+menu", "-menu"), (Game, "+game", "-game"), (Over, "+over", "-over")]
    {
        world.on_enter(screen, log.system(enter)).on_exit(screen, log.system(exit));
    }
    (world, log)
}

/// The same, once it has entered the `Menu`.
fn in_menu(world: World) -> (World, Log<&'static str>) {
    let (mut world, log) = logged(world);
    step(&mut world);
    log.take();
    (world, log)
}

fn set<S: States>(world: &mut World, next: S) {
    world.resource_mut::<State<S>>().unwrap().set(next);
}

/// A system that asks for a state.
fn setter(next: Screen) -> impl Fn(ResMut<State<Screen>>) {
    move |mut state| state.set(next)
}

fn screen(world: &World) -> Screen {
    *world.resource::<State<Screen>>().unwrap().get()
}
