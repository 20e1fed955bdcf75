use warpweft_transform::Transform3d;

use crate::*;

fn game() -> (Game, Entity) {
    let mut game = Game::new();
    let (plain, grass) = (game.file(0.1, 0.1), game.file(0.2, 0.1));
    game.sounds().add_for_surface("step", "grass", grass).unwrap();
    game.sounds().add_for_surface("step", "snow", Sound::file("lost.wav")).unwrap();
    game.add("step", plain);
    let walker = game.world().spawn((Footsteps::new("step", 16.0), Transform2d::IDENTITY));
    game.run(2);
    (game, walker)
}

/// Gives the sounds that it starts.
fn walk(game: &mut Game, mover: Entity, pace: f32, frames: usize) -> Vec<f32> {
    let before = game.probe.sounds().len();
    for _ in 0..frames {
        game.world().get_mut::<Transform2d>(mover).unwrap().position.x += pace;
        game.run(1);
    }
    game.values(game.probe.sounds().split_off(before))
}

#[test]
fn each_stride_sounds_as_its_surface_or_else_as_the_plain_sound() {
    let (mut game, walker) = game();
    for (surface, value) in [("", 0.1), ("grass", 0.2), ("lava", 0.1), ("snow", 0.1)] {
        game.world().get_mut::<Footsteps>(walker).unwrap().surface = surface.into();
        assert_eq!(walk(&mut game, walker, 2.0, 24), [value; 3], "{surface}");
    }
    assert!(game.probe.sounds().last().unwrap().params.pan > 0.4);
}

#[test]
fn standing_flying_jumping_elsewhere_and_being_carried_are_silent() {
    let (mut game, walker) = game();
    assert_eq!(walk(&mut game, walker, 0.0, 20), [0.0; 0]);
    assert_eq!(walk(&mut game, walker, 100.0, 3), [0.0; 0]);
    let raft = game.world().spawn(Transform2d::IDENTITY);
    game.world().insert(walker, ChildOf(raft)).unwrap();
    assert_eq!(walk(&mut game, raft, 2.0, 20), [0.0; 0]);
    game.world().get_mut::<Footsteps>(walker).unwrap().grounded = false;
    assert_eq!(walk(&mut game, walker, 2.0, 20), [0.0; 0]);
    game.world().get_mut::<Footsteps>(walker).unwrap().grounded = true;
    assert_eq!([3, 1].map(|frames| walk(&mut game, walker, 2.0, frames).len()), [0, 1]);
}

#[test]
fn a_walker_that_moves_only_in_some_steps_keeps_its_stride_until_it_stands() {
    let (mut game, walker) = game();
    let mut stutter = |pace, rest| {
        walk(&mut game, walker, pace, 1).len() + walk(&mut game, walker, 0.0, rest).len()
    };
    assert_eq!((0..24).map(|_| stutter(2.0, 2)).sum::<usize>(), 3);
    assert_eq!((0..4).map(|_| stutter(6.0, 30)).sum::<usize>(), 0);
}

#[test]
fn the_last_footfall_of_a_walker_that_is_despawned_keeps_its_distance() {
    let reap = |setup: &mut Setup<'_>| -> SystemResult {
        let reap = |walkers: Query<(Entity, &Transform2d), With<Footsteps>>, mut out: Commands| {
            for (walker, _) in walkers.iter().filter(|(_, at)| at.position.x >= 750.0) {
                out.despawn(walker);
            }
        };
        setup.add_system(When::Update, reap);
        Ok(())
    };
    let builder = Engine::builder("test").with(AudioModule::default()).with(reap);
    let mut game = Game::with(Headless::new(), builder);
    game.add("step", beep());
    let walker = game.world().spawn((Footsteps::new("step", 16.0), Transform2d::at(740.0, 0.0)));
    game.run(2);
    walk(&mut game, walker, 10.0, 1);
    assert_close(game.probe.sounds()[0].play.params.gain, 0.125, 1e-3);
}

#[test]
fn a_walker_in_3d_has_footsteps_too() {
    let (mut game, _) = game();
    let walker = game.world().spawn((Footsteps::new("step", 0.8), Transform3d::IDENTITY));
    for _ in 0..41 {
        game.world().get_mut::<Transform3d>(walker).unwrap().position.z += 0.1;
        game.run(1);
    }
    assert_eq!(game.probe.sounds().len(), 5);
}
