use warpweft_nav::glam::{IVec2, ivec2};
use warpweft_nav::{Agent, Footing, NavGrid, NavModule};
use warpweft_physics::{Body, Collider, PhysicsModule};
use warpweft_stage::Camera;

use super::*;

impl Game {
    /// What is drawn between the panels, in pixels from the window's middle.
    fn over_the_world(&mut self) -> Vec<Rect> {
        let (middle, drawn) = (vec2(640.0, 360.0), self.drawn().into_iter());
        let centered = drawn.map(|(at, _)| Rect { min: at.min - middle, max: at.max - middle });
        centered.filter(|at| at.center().abs().max_element() < 200.0).collect()
    }
}

fn has(drawn: &[Rect], center: Vec2, size: Vec2) -> bool {
    drawn.iter().any(|at| at.center().abs_diff_eq(center, 0.1) && at.size().abs_diff_eq(size, 2.0))
}

#[test]
fn colliders_are_outlined_through_the_camera_while_their_button_is_on() {
    let game = Game::new(module(), |setup| {
        let world = setup.add(PhysicsModule::default())?.world();
        world.resource_mut::<Camera>()?.zoom = 2.0;
        world.spawn((Collider::rect(40.0, 20.0), Transform2d::at(50.0, 0.0)));
        world.spawn((Collider::circle(10.0), Transform2d::at(-50.0, 0.0)));
        world.spawn((Collider::capsule(10.0, 30.0), Transform2d::at(0.0, 50.0)));
        Ok(())
    });
    let mut game = game.open();
    assert_eq!(game.over_the_world(), []);
    game.click("Colliders");
    let drawn = game.over_the_world();
    assert!(has(&drawn, vec2(100.0, -20.0), vec2(80.0, 0.0)), "{drawn:?}");
    assert!(has(&drawn, vec2(140.0, 0.0), vec2(0.0, 40.0)), "{drawn:?}");
    assert!(has(&drawn, vec2(-100.0, 0.0), vec2(40.0, 40.0)), "{drawn:?}");
    assert!(has(&drawn, vec2(0.0, 100.0), vec2(20.0, 60.0)) && drawn.len() == 6, "{drawn:?}");
    game.click("Colliders");
    assert_eq!(game.over_the_world(), []);
}

#[test]
fn bodies_fall_the_same_after_scrubbing_back() {
    let falling = || {
        Game::new(module(), |setup| {
            let world = setup.add(PhysicsModule::default())?.world();
            world.spawn((Collider::rect(400.0, 20.0), Transform2d::at(0.0, 40.0)));
            for x in [0.0, 3.0, -4.0] {
                world.spawn((Body::DYNAMIC, Collider::circle(6.0), Transform2d::at(x, x * 5.0)));
            }
            Ok(())
        })
    };
    let (mut straight, mut scrubbed) = (falling(), falling().open());
    straight.wait(50);
    scrubbed.wait(38);
    (0..30).for_each(|_| scrubbed.tap(Key::F7));
    scrubbed.tap(Key::F6);
    scrubbed.wait(40);
    assert_eq!(
        (scrubbed.world().step(), scrubbed.world().checksum()),
        (50, straight.world().checksum())
    );
}

#[test]
fn a_path_runs_from_its_agent_to_the_middle_of_each_tile() {
    #[derive(Resource, Clone)]
    struct Yard;
    impl NavGrid for Yard {
        fn footing(&self, tile: IVec2) -> Footing {
            (tile.abs().max_element() < 9).into()
        }

        fn tile_size(&self) -> Vec2 {
            Vec2::splat(16.0)
        }
    }
    let game = Game::new(module().with_paths::<Yard>(), |setup| {
        let (world, mut agent) =
            (setup.add(NavModule::<Yard>::default())?.world(), Agent::new(0.0));
        agent.go_to(ivec2(5, 0));
        world.insert_resource(Yard);
        world.spawn((agent, Transform2d::at(8.0, 8.0)));
        Ok(())
    });
    let mut game = game.open();
    game.click("Paths");
    let drawn = game.over_the_world();
    assert!(has(&drawn, vec2(48.0, 8.0), vec2(80.0, 0.0)), "{drawn:?}");
    assert!(has(&drawn, vec2(88.0, 8.0), vec2(6.0, 6.0)), "{drawn:?}");
}
