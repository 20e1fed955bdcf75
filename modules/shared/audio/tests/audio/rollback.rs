use std::sync::Mutex;

use warpweft_ecs::{Codecs, SyncTest};
use warpweft_runtime::{Driver, Scene, Services, StepInputs, Steps};

use crate::*;

/// For each step, the name and the place of each cue.
type Script = Arc<Mutex<Vec<(u64, &'static str, f32)>>>;

/// Replays the last three steps in every frame, by the script as it now is.
struct Replaying(Script);

impl Scene for Replaying {
    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        let script = self.0.clone();
        setup.add_system(
            When::Fixed,
            move |step: Res<StepInputs<u64>>, mut cues: EventWriter<Cue>| {
                for &(_, name, x) in script.lock().unwrap().iter().filter(|cue| cue.0 == step[0]) {
                    cues.send(Cue::new(name).at(vec2(x, 0.0)));
                }
            },
        );
        Ok(())
    }

    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        let mut ring = [(); 4].map(|()| Checkpoint::scoped());
        Some(Box::new(move |steps: &mut Steps<'_>| {
            let now = steps.world().step();
            if now >= 3 {
                steps.world().restore(&ring[(now - 3) as usize % 4])?;
            }
            for step in steps.world().step()..=now {
                steps.world().checkpoint_into(&mut ring[step as usize % 4])?;
                steps.run(&[step])?;
            }
            Ok(())
        }))
    }
}

/// Plays the step after the first with `predicted`, and then corrects that. Steps count from the first.
fn correct(predicted: &[(u64, &'static str, f32)], corrected: &[(u64, &'static str, f32)]) -> Game {
    let script = Script::default();
    let builder = Engine::builder("test").with(AudioModule::default());
    let mut game = Game::with(Headless::new(), builder.with_scene(Replaying(script.clone())));
    game.add_steady("hit", 0.1);
    game.add_steady("miss", 0.2);
    game.run(5);
    let first = game.world().step();
    for (cues, frames) in [(predicted, 2), (corrected, 20)] {
        *script.lock().unwrap() =
            cues.iter().map(|&(step, name, x)| (first + step, name, x)).collect();
        game.run(frames);
    }
    assert_eq!(game.failures(), [""; 0]);
    game
}

fn started_and_playing(game: &Game) -> [Vec<f32>; 2] {
    [game.values(game.probe.sounds()), game.playing()]
}

#[test]
fn a_sound_first_made_in_a_replayed_step_plays_once() {
    assert_eq!(started_and_playing(&correct(&[], &[(1, "hit", 0.0)])), [[0.1], [0.1]]);
}

#[test]
fn a_sound_that_a_replay_makes_again_elsewhere_or_a_step_off_plays_on() {
    for corrected in [(1, "hit", 0.0), (1, "hit", 50.0), (0, "hit", 0.0), (2, "hit", 0.0)] {
        let game = correct(&[(1, "hit", 0.0)], &[corrected]);
        assert_eq!(started_and_playing(&game), [[0.1], [0.1]], "{corrected:?}");
    }
}

#[test]
fn a_sound_that_a_replay_no_longer_makes_fades_out() {
    let game = correct(&[(1, "hit", 0.0)], &[(1, "miss", 0.0)]);
    assert_eq!(started_and_playing(&game), [vec![0.1, 0.2], vec![0.2]]);
    assert_eq!(game.stop_milliseconds(), [80.0]);
}

#[test]
fn a_voice_that_stood_for_two_cues_plays_while_either_stands() {
    let both = [(1, "hit", 0.0), (1, "hit", 9.0)];
    assert_eq!(correct(&both, &both[1..]).playing(), [0.1]);
    assert_eq!(correct(&both, &[]).playing(), [0.0; 0]);
}

#[test]
fn a_voice_plays_on_for_a_cue_that_came_too_soon_after_it() {
    let both = [(0, "hit", 0.0), (1, "hit", 0.0)];
    assert_eq!(started_and_playing(&correct(&both, &both[1..])), [[0.1], [0.1]]);
    assert_eq!(started_and_playing(&correct(&both, &both[..1])), [[0.1], [0.1]]);
    assert_eq!(correct(&both, &[]).playing(), [0.0; 0]);
}

#[test]
fn cancelling_a_cue_that_was_out_of_range_spares_the_one_that_was_heard() {
    let both = [(1, "hit", 2.0 * RANGE), (1, "hit", 0.0)];
    assert_eq!(correct(&both, &both[1..]).playing(), [0.1]);
    assert_eq!(correct(&both, &[]).playing(), [0.0; 0]);
}

#[test]
fn a_cancelled_sound_does_not_make_the_true_one_too_soon() {
    let game = correct(&[(1, "hit", 0.0)], &[(3, "hit", 0.0)]);
    assert_eq!(started_and_playing(&game), [vec![0.1; 2], vec![0.1]]);
}

#[test]
fn in_a_bare_world_it_passes_the_sync_test_and_sounds_each_step_once() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("step").add_phase(Phase::new("show").presentation());
    let phases = |when: When| if when.is_fixed() { "step" } else { "show" };
    let stroll = |mut walkers: Query<&mut Transform2d, With<Footsteps>>| {
        walkers.for_each(|walker| walker.position.x += 1.0);
    };
    Setup::new(&mut world, &mut schedule, &mut services, phases)
        .with_rollback(true)
        .add(AudioModule::default())
        .unwrap()
        .add_system(When::Fixed, stroll);
    let headless = Headless::new();
    let (probe, mut audio) = (headless.probe(), headless.devices().audio.unwrap());
    services.insert(SoundList::new(audio.capabilities()));
    services.get_mut::<Sounds>().unwrap().add("step", beep()).unwrap();
    world.insert_resource(DeltaTime::new(FRAME).unwrap());
    world.spawn((Listener::new(RANGE), Footsteps::new("step", 16.0), Transform2d::IDENTITY));

    let mut test = SyncTest::new(6);
    for _ in 0..64 {
        services.get::<Jobs>().unwrap().wait();
        services.begin_frame(FRAME, &[]);
        test.advance(&mut world, |world| schedule.run_kind(PhaseKind::Simulation, world)).unwrap();
        services.with_context(|it| schedule.run_phase_with("show", &mut world, it)).unwrap();
        services.end_frame();
        services.get_mut::<SoundList>().unwrap().submit(&mut audio).unwrap();
    }
    assert_eq!((probe.sounds().len(), world.unhashed().len()), (4, 0));
}

#[test]
fn its_components_are_saved() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let parts =
        (Listener::new(9.0), SoundEmitter::new("hum").with_gain(0.5), Footsteps::new("step", 2.0));
    let (mut world, mut other) = (World::new(), World::new());
    let place = warpweft_transform::Transform2d::at(5.0, 6.0);
    let entity = world.spawn(parts.clone());
    world.insert(entity, place).unwrap();
    other.load(codecs.read(&codecs.save(&world).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(
        other.query::<(&Listener, &SoundEmitter, &Footsteps)>().get(entity).unwrap(),
        (&parts.0, &parts.1, &parts.2)
    );
    assert_eq!(other.query::<&warpweft_transform::Transform2d>().get(entity).unwrap(), &place);
}
