//! Ours: an entity a sprite, moved by a system, in a whole engine on the miniquad backend.

use std::error::Error;
use std::time::Duration;

use warpweft_assets::{Assets, Image};
use warpweft_backend_api::{Backend, Devices, DrawList, Next, Target, WindowOptions};
use warpweft_ecs::prelude::*;
use warpweft_miniquad::Miniquad;
use warpweft_runtime::math::Vec2;
use warpweft_runtime::{Engine, Failures, Setup, When};
use warpweft_stage::{Camera, Color, Filter, Sprite, StageModule};
use warpweft_transform::Transform2d;

use super::process::{Order, next_order, tell};
use super::scene::{self, Report, SIDE, WINDOW};

#[derive(Component, Clone, Copy)]
struct Velocity([f32; 2]);

fn bounce(mut movers: Query<(&mut Transform2d, &mut Velocity)>) {
    movers.for_each(|(transform, velocity)| {
        scene::advance(transform.position.as_mut(), &mut velocity.0)
    });
}

fn populate(setup: &mut Setup<'_>, sprites: usize) -> SystemResult {
    let image = Image::from_bytes(SIDE, SIDE, scene::image())?;
    let sprite = Sprite::new(setup.services().get_mut::<Assets>()?.add("sprite", image));
    let sprite = sprite.with_pivot(Vec2::ZERO).with_filter(Filter::Nearest);
    setup.world().spawn_batch(scene::movers(sprites).map(|mover| {
        let place = Transform2d::from(Vec2::from(mover.position));
        (sprite.clone().with_color(mover.tint.into()), place, Velocity(mover.velocity))
    }))?;
    setup.add_system(When::Update, bounce);
    Ok(())
}

pub(super) fn play(sprites: usize) -> SystemResult {
    let start = move |devices| {
        let camera = Camera::fit(WINDOW[0] as f32, WINDOW[1] as f32).with_background(Color::BLACK);
        let mut engine = Engine::builder("sprites")
            .with_threads(Threads::single())
            .with(StageModule::default().with_camera(camera))
            .with(move |setup: &mut Setup<'_>| populate(setup, sprites))
            .start(devices)
            .expect("the engine should start");
        Box::new(move || {
            let Some(order) = next_order() else { return Next::Quit };
            engine.frame(1.0 / 60.0);
            if order == Order::Report {
                tell(report(&mut engine, sprites).expect("the picture should be read back"));
            }
            Next::Frame { not_before: Duration::ZERO }
        }) as _
    };
    let window = WindowOptions::default().with_size(WINDOW).with_vsync(false);
    Ok(Box::new(Miniquad::window()?).run(&window, Box::new(start))?)
}

fn report(engine: &mut Engine, sprites: usize) -> Result<Report, Box<dyn Error>> {
    let picture = engine.services_mut().lend(|devices: &mut Devices, rest| {
        let list = rest.get::<DrawList>()?;
        assert_eq!(list.stats().instances, sprites as u64, "every sprite should be submitted");
        assert_eq!(rest.get::<Failures>()?.total(), 0, "nothing should fail");
        Ok::<_, Box<dyn Error>>(list.read_pixels(&mut *devices.gpu, Target::Screen)?)
    })??;
    let places = engine.world()?.query::<&Transform2d>();
    let positions = places.iter().map(|place| place.position.to_array());
    Ok(Report::new(positions, picture.rgba.chunks(WINDOW[0] as usize * 4)))
}
