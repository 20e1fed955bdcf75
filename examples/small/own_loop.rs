//! A host that owns the loop: it steps an engine by hand, gives it events of its own, and reads the
//! world between frames.

use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

actions! {
    enum Action { Jump }
}

#[derive(Resource, Clone, Default)]
struct Frog {
    height: f32,
    speed: f32,
}

fn pond(setup: &mut Setup) -> SystemResult {
    setup.add(InputModule::default().bind(Action::Jump, Key::Space))?;
    setup.world().insert_resource(Frog::default());
    setup.add_system(When::Fixed, hop);
    Ok(())
}

fn hop(mut frog: ResMut<Frog>, actions: Actions<Action>, dt: Res<DeltaTime>) {
    if actions.pressed(Action::Jump) {
        frog.speed = 5.0;
    }
    frog.speed -= 9.8 * dt.seconds();
    frog.height = (frog.height + frog.speed * dt.seconds()).max(0.0);
}

fn main() -> SystemResult {
    let mut engine =
        Engine::builder("own-loop").with_scene(pond).start(Headless::new().devices())?;
    // The host runs at 15 frames a second, and the game still takes 60 steps in each.
    for frame in 0..20 {
        let tap = [PlatformEvent::key_down(Key::Space), PlatformEvent::key_up(Key::Space)];
        engine.frame_with(1.0 / 15.0, if frame == 2 { &tap } else { &[] });
        let indent = (engine.world()?.resource::<Frog>()?.height * 30.0) as usize;
        println!("|{:indent$}o", "");
    }
    Ok(())
}
