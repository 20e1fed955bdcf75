//! Tweens, timelines and timers, through their public API.

mod eases;
mod in_a_game;
mod timelines;
mod timers;
mod tweens;

use warpweft_ecs::prelude::*;
use warpweft_runtime::{Services, Setup};
use warpweft_tween::{PlayingTween, Tween, TweenId, TweenModule, Tweens};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Resource, Clone, Default)]
struct Log(Vec<&'static str>);

/// A bare world with the frame's module and one point.
struct Bench {
    world: World,
    schedule: Schedule,
    point: Entity,
}

impl Bench {
    fn new() -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        schedule.add_phase("all");
        Setup::new(&mut world, &mut schedule, &mut Services::new(), |_| "all")
            .add(TweenModule::default())
            .unwrap();
        world.insert_resource(Log::default());
        world.set_error_handler(|_| {});
        let point = world.spawn(Point::default());
        Self { world, schedule, point }
    }

    fn x_to(&self, x: f32, seconds: f32) -> Tween {
        Tween::to(self.point, |point: &mut Point| &mut point.x, x, seconds)
    }

    fn y_to(&self, y: f32, seconds: f32) -> Tween {
        Tween::to(self.point, |point: &mut Point| &mut point.y, y, seconds)
    }

    fn tweens(&mut self) -> &mut Tweens {
        self.world.resource_mut().unwrap()
    }

    fn play(&mut self, tween: Tween) -> TweenId {
        self.tweens().play(tween).id()
    }

    fn playback(&mut self, id: TweenId) -> &mut PlayingTween {
        self.tweens().get_mut(id).unwrap()
    }

    fn advance(&mut self, seconds: f32) -> Point {
        self.world.insert_resource(DeltaTime::new(seconds).unwrap());
        self.schedule.run(&mut self.world).unwrap();
        self.world.get(self.point).copied().unwrap_or_default()
    }

    fn xs<const N: usize>(&mut self, seconds: f32) -> [f32; N] {
        [(); N].map(|()| self.advance(seconds).x)
    }

    fn take_log(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.world.resource_mut::<Log>().unwrap().0)
    }
}

fn log(word: &'static str) -> impl Fn(&mut World) + Send + Sync + 'static {
    move |world| world.resource_mut::<Log>().unwrap().0.push(word)
}

fn say(word: &'static str) -> Tween {
    Tween::call(log(word))
}
