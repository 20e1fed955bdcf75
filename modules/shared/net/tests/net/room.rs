//! A room by itself, with no sockets.

use warpweft_ecs::prelude::*;
use warpweft_net::movement::*;
use warpweft_net::server::*;
use warpweft_net::*;

use crate::fixtures::*;

struct Table {
    room: Room<Field>,
    ticks: u32,
}

impl Table {
    /// Players 1 and 2, with the tokens 11 and 22.
    fn new() -> Self {
        let mut room = Room::new(Field::new(), RoomOptions::default().with_interest_radius(200.0));
        assert_eq!([room.join("one", 11), room.join("two", 22)], [Some(1), Some(2)]);
        (1..=2).for_each(|id| room.deliver(id, false, |_| {}));
        Self { room, ticks: 0 }
    }

    /// Returns what player 1 gets.
    fn run(&mut self, ticks: u32, is_congested: bool) -> Vec<Snapshot> {
        let mut snapshots = Vec::new();
        for _ in 0..ticks {
            self.ticks += 1;
            self.room.step(STEP * self.ticks).unwrap();
            self.room.deliver(1, is_congested, |it| snapshots.extend(Snapshot::from_bytes(it)));
        }
        snapshots
    }

    fn send(&mut self, message: &[u8]) {
        self.room.receive(1, message).unwrap();
    }

    /// How many steps player 1 has walked to the right.
    fn steps(&self) -> u32 {
        (self.room.players()[0].state.position[0] - START[0]) as u32
    }
}

#[test]
fn sixty_steps_give_twenty_snapshots_with_the_exact_state_and_the_last_input() {
    let mut table = Table::new();
    table.send(&inputs(1, 4, walk(1, -1)));
    let snapshots = table.run(60, false);
    assert_eq!(snapshots.len(), 20);
    let Snapshot { kind, tick, time, applied, .. } = snapshots[0];
    assert_eq!((kind, tick, time, applied), (0x82, 3, 50_000, 3));
    let last = &snapshots[19];
    assert_eq!((last.tick, last.applied, last.state), (60, 4, table.room.players()[0].state));
}

#[test]
fn bodies_arrive_and_depart_at_the_interest_radius_wherever_the_player_is() {
    let mut table = Table::new();
    let mut after = |text: &str, is_congested| {
        table.send(&order(text));
        let Some(snapshot) = table.run(3, is_congested).pop() else { return String::new() };
        let bodies = snapshot.bodies.iter().map(|it| NetBody::read(snapshot.origin, &mut &it[..]));
        let places = Vec::from_iter(bodies.map(|body| body.unwrap().position[0]));
        let arrivals = Vec::from_iter(snapshot.arrivals.iter().map(|it| (it.id, &it.label)));
        format!("{arrivals:?} {:?} {places:?}", snapshot.departures)
    };
    assert_eq!(after("shove 200", false), r#"[(1, "one"), (2, "two")] [] [300.0, 100.0]"#);
    assert_eq!(after("shove 0.125", false), "[] [2] [300.125]");
    assert_eq!(after("shove 9000", false), "[] [] [9300.125]");
    // What happens while snapshots are left out is in the next one.
    assert_eq!(after("drop", true), "");
    assert_eq!(after("shove 1", false), r#"[(-1, "")] [] [9300.125, 9301.125]"#);
    assert_eq!(after("shove -9200", false), r#"[(2, "two")] [-1] [101.125, 100.0]"#);
}

#[test]
fn a_crowd_of_things_does_not_hide_the_players() {
    let mut table = Table::new();
    (0..5000).for_each(|_| table.send(&order("drop")));
    let Snapshot { bodies, arrivals, .. } = table.run(3, false).remove(0);
    assert_eq!((bodies.len(), arrivals[0].id, arrivals[4095].id), (4096, -4094, 2));
}

#[test]
fn a_client_that_sends_too_many_inputs_still_takes_one_step_a_tick() {
    let mut table = Table::new();
    for tick in 0..300 {
        table.send(&inputs(1 + tick * 30, 30, walk(1, 0)));
        table.run(1, false);
        assert_eq!(table.steps(), tick + 1);
    }
    table.run(100, false);
    assert!((325..=329).contains(&table.steps()), "only 30 were queued: {}", table.steps());
}

#[test]
fn a_client_catches_up_after_a_stall_and_by_thirty_steps_at_most() {
    let mut table = Table::new();
    table.run(20, false);
    table.send(&inputs(1, 20, walk(1, 0)));
    for tick in 21..400 {
        table.send(&inputs(tick, 1, walk(1, 0)));
        table.run(1, false);
        let behind = tick - table.steps();
        assert!(
            behind
                <= if tick > 360 {
                    1
                } else if tick > 35 {
                    6
                } else {
                    20
                },
            "{tick}: {behind}"
        );
    }

    table.run(1000, false);
    let before = table.steps();
    for tick in 1..100 {
        table.send(&inputs(1000 * tick, 30, walk(1, 0)));
        table.run(1, false);
        assert_eq!(table.steps() - before, (2 * tick).min(tick + 29));
    }
}

#[test]
fn a_fast_clock_does_not_build_up_lag() {
    let (mut table, mut sent) = (Table::new(), 0);
    for tick in 0..6000 {
        let count = 1 + u8::from(tick % 100 == 0);
        table.send(&inputs(sent + 1, count, walk(0, 0)));
        sent += u32::from(count);
        assert!(table.run(1, false).iter().all(|snapshot| sent - snapshot.applied <= 8));
    }
}

#[test]
fn nothing_of_a_bad_message_is_used() {
    let mut table = Table::new();
    table.send(&inputs(5, 1, walk(0, 0)));
    let good = inputs(6, 2, walk(1, 0));
    let bad = [
        vec![],
        vec![9],
        good[..good.len() - 1].to_vec(),
        [&good[..], &[0]].concat(),
        inputs(5, 2, walk(1, 0)),
        inputs(6, 0, walk(1, 0)),
        inputs(6, 31, walk(1, 0)),
        inputs(u32::MAX, 2, walk(1, 0)),
        vec![4, 0],
    ];
    bad.iter().for_each(|message| assert!(table.room.receive(1, message).is_err(), "{message:?}"));
    table.send(&good);
    table.run(9, false);
    assert_eq!(table.steps(), 2);
}

#[test]
fn a_token_is_good_for_thirty_seconds_away() {
    let mut table = Table::new();
    table.run(10, false);
    (1..=2).for_each(|id| table.room.disconnect(id));
    assert!(table.run(30 * 60 - 1, false).is_empty());
    assert_eq!([0, 12, 11].map(|token| table.room.resume(token)), [None, None, Some(1)]);
    assert!(table.room.players()[0].is_welcomed() && table.room.players()[1].is_away());
    table.run(2, false);
    assert_eq!((table.room.resume(22), &*table.room.referee().left), (None, &[2][..]));
    assert!(!table.room.players()[0].is_welcomed());
    assert_eq!(table.room.join("three", 33), Some(3));
}

#[derive(Component)]
struct Fuse(u32);

struct Fireworks {
    movement: Movement,
    world: World,
    schedule: Schedule,
}

impl Referee for Fireworks {
    type Rules = Movement;

    fn rules(&self) -> &Movement {
        &self.movement
    }

    fn join(&mut self, _: i32, _: &str) -> MoveState {
        self.world.spawn(Fuse(0));
        MoveState::at(START)
    }

    fn step(&mut self, _: Tick, _: &mut [Player<Movement>]) -> SystemResult {
        Ok(self.schedule.run(&mut self.world)?)
    }

    fn bodies(&mut self, _: &[Player<Movement>], bodies: &mut Vec<NetBody>) -> SystemResult {
        bodies.extend(self.world.query::<&Fuse>().iter().map(|it| at(-1, it.0.into(), 0.0)));
        Ok(())
    }
}

#[test]
fn a_referee_may_own_a_world_and_is_told_of_two_bodies_with_one_id() {
    let (movement, mut schedule) = (Field::new().rules().clone(), Schedule::new());
    schedule.add_phase("burn");
    schedule.add_system("burn", |mut fuses: Query<&mut Fuse>| fuses.for_each(|fuse| fuse.0 += 1));
    let mut room =
        Room::new(Fireworks { movement, world: World::new(), schedule }, RoomOptions::default());
    room.join("", 1);
    (1..=3).for_each(|tick| room.step(STEP * tick).unwrap());
    let mut last = Vec::new();
    room.deliver(1, false, |message| last = message.to_vec());
    let Snapshot { origin, bodies, .. } = Snapshot::from_bytes(&last).unwrap();
    assert_eq!(NetBody::read(origin, &mut &bodies[0][..]), Ok(at(-1, 3.0, 0.0)));
    assert!(room.receive(1, &order("")).is_err());

    room.join("", 2);
    let error = (4..=6).try_for_each(|tick| room.step(STEP * tick)).unwrap_err();
    assert_eq!(error.to_string(), "two bodies have the id -1");
}

#[test]
fn a_worlds_checksum_takes_in_the_built_in_types() {
    #[derive(Component, Clone)]
    struct Gun(Cadence);

    let checksum = |[mover, input, body, gun]: [u8; 4]| {
        let (mut world, gun) = (World::new(), Gun(Cadence::new(ms(gun.into()), ms(0))));
        world.spawn((
            MoveState::at([mover.into(); 2]),
            walk(input as i8, 0),
            at(body.into(), 0.0, 0.0),
            gun,
        ));
        world.checksum()
    };
    for changed in 0..4 {
        assert_ne!(checksum(std::array::from_fn(|at| (at == changed).into())), checksum([0; 4]));
    }
}
