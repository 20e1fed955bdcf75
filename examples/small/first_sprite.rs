//! A moving sprite, with no asset file.

use warpweft::prelude::*;

fn game(setup: &mut Setup) -> SystemResult {
    setup.world().spawn(Sprite::colored(Color::hex(0xffb454), 64.0, 64.0));
    setup.add_system(When::Update, orbit);
    Ok(())
}

fn orbit(mut sprites: Query<&mut Transform2d>, clock: Outside<Clock>) {
    let angle = clock.cycle(4.0) * std::f32::consts::TAU;
    sprites.for_each(|sprite| sprite.position = Vec2::from_angle(angle) * 200.0);
}

fn main() -> SystemResult {
    let engine = Engine::builder("first-sprite").with(StageModule::default()).with_scene(game);
    Ok(engine.run(Miniquad::window()?)?)
}
