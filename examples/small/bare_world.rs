//! One module inside a world and a schedule of your own, with no engine and no backend.

use std::f32::consts::FRAC_PI_2;

use warpweft::prelude::*;

#[derive(Component)]
struct Turret;

fn aim(mut turrets: Query<&mut Transform2d, With<Turret>>) {
    turrets.for_each(|turret| turret.rotation += FRAC_PI_2);
}

fn main() -> SystemResult {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("think").add_phase("settle").add_system("think", aim);
    // Every part of the module goes into one phase of ours, in its usual order.
    Setup::new(&mut world, &mut schedule, &mut services, |_| "settle")
        .require::<TransformModule>()?;

    world.set_strict(true);
    let turret = world.spawn((Turret, Transform2d::at(100.0, 100.0)));
    let muzzle = world.spawn((Transform2d::at(10.0, 0.0), ChildOf(turret)));
    for _ in 0..4 {
        services.with_context(|context| schedule.run_with(&mut world, context))?;
        println!("the muzzle is at {}", world.get::<WorldTransform2d>(muzzle)?.position().round());
    }
    Ok(())
}
