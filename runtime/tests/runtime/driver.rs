use warpweft_ecs::{Codecs, prelude::*};
use warpweft_headless::Headless;
use warpweft_runtime::{Driver, Engine, FixedTime, Scene, Setup, StepInputs, Steps, When};

use crate::{FRAME, Log, failures, frame, game, note_in, start};

#[derive(Resource, Clone, Default)]
struct Scores([u32; 2]);

#[derive(Event, Clone)]
struct Scored(usize);

fn score(
    inputs: Res<StepInputs<bool>>,
    mut scores: ResMut<Scores>,
    mut events: EventWriter<Scored>,
) {
    for player in (0..inputs.len()).filter(|&player| inputs[player]) {
        scores.0[player] += 1;
        events.send(Scored(player));
    }
}

fn cheer(mut events: EventReader<Scored>, mut log: OutsideMut<Log>) {
    log.0.extend(
        events.cancelled().map(|(step, Scored(player))| format!("hush {player} of {step}")),
    );
    log.0.extend(events.read().map(|Scored(player)| format!("cheer {player}")));
}

struct Match(Option<Box<dyn Driver + Send + Sync>>);

impl Scene for Match {
    fn driver(&mut self) -> Option<Box<dyn Driver>> {
        self.0.take().map(|driver| driver as _)
    }

    fn load(&mut self, setup: &mut Setup<'_>) -> SystemResult {
        assert!(setup.rolls_back());
        setup.services().insert(Log::default());
        setup.world().insert_resource(Scores::default());
        setup.add_system(When::Fixed, score).add_system(When::Sound, cheer);
        Ok(())
    }
}

fn driven(drive: impl FnMut(&mut Steps<'_>) -> SystemResult + Send + Sync + 'static) -> Match {
    Match(Some(Box::new(drive)))
}

fn engine(drive: impl FnMut(&mut Steps<'_>) -> SystemResult + Send + Sync + 'static) -> Engine {
    start(game().with_scene(driven(drive))).0
}

#[test]
fn a_replay_with_corrected_input_neither_repeats_a_sound_nor_loses_one() {
    const PREDICTED: [[bool; 2]; 2] = [[true, false], [false, true]];
    const REAL: [[bool; 2]; 3] = [[true, true], [false, false], [false, false]];
    let mut first = Checkpoint::scoped();
    let wrong = &mut engine(move |steps| {
        match steps.world().step() as usize {
            0 => steps.world().checkpoint_into(&mut first)?,
            1 => {}
            _ => {
                steps.world().restore(&first)?;
                return Ok(REAL.iter().try_for_each(|inputs| steps.run(inputs))?);
            }
        }
        let step = steps.world().step() as usize;
        Ok(steps.run(&PREDICTED[step])?)
    });
    let heard = [(); 3].map(|()| frame(wrong, FRAME).join(", "));
    assert_eq!(heard, ["cheer 0", "cheer 1", "hush 1 of 1, cheer 1"]);

    let right = &mut engine(|steps| Ok(REAL.iter().try_for_each(|inputs| steps.run(inputs))?));
    right.frame(0.1);
    let [wrong, right] = [wrong, right].map(|engine| engine.world().unwrap());
    assert_eq!((wrong.checksum(), wrong.unhashed()), (right.checksum(), vec![]));
    assert_eq!((wrong.step(), wrong.resource::<FixedTime>().unwrap().steps()), (3, 3));
}

#[test]
fn a_driver_is_told_what_is_due_and_may_stall_while_the_frame_goes_on() {
    let stalling = driven(|steps| {
        let line = format!("due {}", steps.due());
        steps.services().get_mut::<Log>()?.0.push(line);
        Err("the peer is late".into())
    });
    let parts = |setup: &mut Setup<'_>| {
        [When::Fixed, When::Draw].into_iter().for_each(|when| note_in(setup, when, when.name()));
        Ok(())
    };
    let engine = &mut start(game().with(parts).with_scene(stalling)).0;
    assert_eq!(frame(engine, 3.0 * FRAME), ["due 3", "draw"]);
    assert_eq!(failures(engine), [("runtime::driver::Match: the peer is late".into(), 1)]);
}

#[test]
fn in_a_scene_that_rolls_back_a_frames_system_may_not_write_the_simulation() {
    for when in [When::Update, When::Named("after update")] {
        let cheat = move |setup: &mut Setup<'_>| {
            setup
                .add_phases(When::Update, &["after update"])?
                .add_system(when, |_: ResMut<Scores>| {});
            Ok(())
        };
        let outcome =
            game().with(cheat).with_scene(driven(|_| Ok(()))).start(Headless::new().devices());
        assert!(outcome.err().unwrap().to_string().contains("Scores"));
    }
}

#[test]
fn with_no_driver_every_step_is_confirmed_as_it_ends() {
    let engine = &mut start(game().with(|setup: &mut Setup<'_>| {
        setup.services().insert(Log::default());
        setup.add_system(When::Fixed, |mut events: EventWriter<Scored>| events.send(Scored(0)));
        setup.add_system(
            When::Sound,
            |mut events: EventReader<Scored>, mut log: OutsideMut<Log>| {
                log.0.extend(events.read_confirmed().map(|_| "sure".into()));
            },
        );
        Ok(())
    }))
    .0;
    assert_eq!(frame(engine, 2.0 * FRAME), ["sure"; 2]);
}

#[test]
fn fixed_time_is_saved_in_a_snapshot() {
    let (mut engine, mut codecs, mut loaded) = (start(game()).0, Codecs::new(), World::new());
    engine.frame(4.0 * FRAME);
    warpweft_runtime::add_codecs(&mut codecs).unwrap();
    let bytes = codecs.save(engine.world().unwrap()).unwrap().to_bytes().unwrap();
    loaded.load(codecs.read(&bytes).unwrap()).unwrap();
    assert_eq!(loaded.resource::<FixedTime>().unwrap().steps(), 4);
}
