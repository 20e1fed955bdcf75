use proptest::prelude::*;
use proptest::sample::Index;
use warpweft_ecs::{Codecs, EventCursor, SyncTest, prelude::*};
use warpweft_nav::glam::{IVec2, Vec2, ivec2, vec2};
use warpweft_nav::*;
use warpweft_runtime::{Services, Setup};
use warpweft_transform::{Interpolated2d, Transform2d};

use crate::{Drawn, grids, movers, oracle, seeded};

const HOUSE: [&str; 5] = ["S..#....", ".#.#.##.", ".#...#..", ".####D#.", ".......G"];

/// The module in a world with no engine, which takes ten steps a second.
struct Bare {
    world: World,
    schedule: Schedule,
    stops: EventCursor<AgentStopped>,
}

impl Bare {
    fn new<G: NavGrid + Resource>(grid: G, module: NavModule<G>) -> Self {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        world.set_strict(true);
        world.set_threads(Threads::single());
        world.insert_resource(grid);
        world.insert_resource(DeltaTime::new(0.1).unwrap());
        schedule.add_phase("step");
        Setup::new(&mut world, &mut schedule, &mut Services::new(), |_| "step")
            .add(module)
            .unwrap();
        schedule.prepare(&mut world).unwrap();
        Self { stops: EventCursor::new(&mut world), world, schedule }
    }

    fn of(rows: &[&str]) -> (Self, Drawn) {
        (Self::new(Drawn::new(rows), NavModule::default()), Drawn::new(rows))
    }

    fn send(&mut self, mut agent: Agent, from: Vec2, to: IVec2) -> Entity {
        agent.go_to(to);
        self.world.spawn((agent, Transform2d::at(from.x, from.y)))
    }

    fn step(&mut self) -> Vec<AgentStopped> {
        self.schedule.run(&mut self.world).unwrap();
        self.stops.reader(&self.world).unwrap().read().copied().collect()
    }

    /// The steps until an agent stops, and why it did.
    fn finish(&mut self) -> (u32, PathOutcome) {
        (1..999).find_map(|steps| Some((steps, self.step().first()?.outcome))).unwrap()
    }

    fn position(&self, agent: Entity) -> Vec2 {
        self.world.get::<Transform2d>(agent).unwrap().position
    }

    fn paint(&mut self, tile: IVec2, mark: &str) {
        let (x, y) = (tile.x as usize, tile.y as usize);
        self.world.resource_mut::<Drawn>().unwrap().0[y].replace_range(x..=x, mark);
    }
}

#[test]
fn an_agent_keeps_its_speed_round_corners_and_arrives_once() {
    let (mut bare, grid) = Bare::of(&["S..", "##.", "G.."]);
    let agent = bare.send(Agent::new(7.0), grid.center_of(grid.at('S')), grid.at('G'));
    (0..3).for_each(|_| assert_eq!(bare.step(), []));
    assert!(bare.position(agent).abs_diff_eq(vec2(2.5, 0.6), 1e-5));
    let state = bare.world.get::<Agent>(agent).unwrap();
    assert_eq!((state.velocity(), state.path()), (vec2(0.0, 7.0), &[ivec2(2, 2), ivec2(0, 2)][..]));

    assert_eq!(bare.finish(), (6, PathOutcome::Reached));
    assert_eq!((bare.position(agent), bare.step()), (vec2(0.5, 2.5), vec![]));
    let state = bare.world.get::<Agent>(agent).unwrap();
    assert_eq!((state.velocity(), state.goal()), (Vec2::ZERO, None));
}

#[test]
fn a_large_agent_is_placed_by_its_middle_in_the_units_of_the_grid() {
    #[derive(Resource)]
    struct Yard;
    impl NavGrid for Yard {
        fn footing(&self, _: IVec2) -> Footing {
            Footing::Open
        }
        fn tile_size(&self) -> Vec2 {
            vec2(16.0, 8.0)
        }
        fn corner(&self) -> Vec2 {
            vec2(100.0, 0.0)
        }
    }
    assert_eq!(Yard.tile_at(vec2(99.0, 8.0)), ivec2(-1, 1));
    let mut bare = Bare::new(Yard, NavModule::default());
    let cart = Agent::new(200.0).with_rules(PathRules::default().with_body(2, 2));
    let cart = bare.send(cart, Vec2::ZERO, ivec2(1, 1));
    assert_eq!((bare.finish().1, bare.position(cart)), (PathOutcome::Reached, vec2(132.0, 16.0)));
}

#[test]
fn an_agent_says_why_it_cannot_go() {
    let (mut bare, grid) = Bare::of(&HOUSE);
    bare.send(Agent::new(1.0), Vec2::ZERO, ivec2(3, 0));
    assert_eq!(bare.finish(), (1, PathOutcome::Unreachable));
    bare.send(Agent::new(1.0), Vec2::NAN, grid.at('G'));
    assert_eq!(bare.finish(), (1, PathOutcome::Unreachable));
    bare.send(
        Agent::new(1.0).with_rules(PathRules::default().with_budget(1)),
        Vec2::ZERO,
        grid.at('G'),
    );
    assert_eq!(bare.finish(), (1, PathOutcome::OutOfBudget));
}

#[test]
fn an_agent_goes_round_a_door_that_shuts_and_gives_up_when_its_goal_is_built_on() {
    let (mut bare, grid) = Bare::of(&["S..D.G", ".####.", "......"]);
    let agent = bare.send(Agent::new(5.0), grid.center_of(grid.at('S')), grid.at('G'));
    bare.step();
    bare.paint(grid.at('D'), "#");
    bare.step();
    assert!(bare.world.get::<Agent>(agent).unwrap().path().contains(&ivec2(5, 2)));
    bare.paint(grid.at('G'), "#");
    assert_eq!(bare.finish(), (1, PathOutcome::Unreachable));
}

#[test]
fn an_agent_that_the_game_puts_behind_a_wall_goes_round_it() {
    let (mut bare, grid) = Bare::of(&["S....G", ".#####", ".....P"]);
    let agent = bare.send(Agent::new(10.0), grid.center_of(grid.at('S')), grid.at('G'));
    bare.step();
    bare.world.get_mut::<Transform2d>(agent).unwrap().position = grid.center_of(grid.at('P'));
    assert_eq!(bare.finish(), (12, PathOutcome::Reached));

    bare.world.get_mut::<Agent>(agent).unwrap().go_to(grid.at('S'));
    bare.step();
    bare.world.get_mut::<Transform2d>(agent).unwrap().position = Vec2::NAN;
    assert_eq!(bare.finish(), (1, PathOutcome::Unreachable));
}

#[test]
fn an_agent_that_is_pressed_against_a_wall_keeps_its_path() {
    let (mut bare, grid) = Bare::of(&["S......G"]);
    let agent = bare.send(Agent::new(5.0), grid.center_of(grid.at('S')), grid.at('G'));
    for _ in 0..10 {
        bare.step();
        assert_eq!(bare.world.get::<Agent>(agent).unwrap().path(), [grid.at('G')]);
        bare.world.get_mut::<Transform2d>(agent).unwrap().position.y = 0.8;
    }
}

#[test]
fn an_agent_is_drawn_between_steps() {
    let mut world = World::new();
    let agent = world.spawn(Agent::new(1.0));
    assert!(world.get::<Interpolated2d>(agent).is_ok());
}

#[test]
fn an_agent_stops_within_its_radius_or_when_told() {
    let (mut bare, _) = Bare::of(&["........#"]);
    let agent = bare.send(Agent::new(10.0), vec2(0.5, 0.5), ivec2(7, 0));
    bare.step();
    bare.world.get_mut::<Agent>(agent).unwrap().stop();
    assert_eq!((bare.step(), bare.position(agent).x), (vec![], 1.5));
    bare.world.get_mut::<Agent>(agent).unwrap().go_near(ivec2(8, 0), 3.0);
    assert_eq!((bare.finish().1, bare.position(agent).x), (PathOutcome::Reached, 5.5));
}

#[test]
fn a_goal_that_changes_every_step_costs_a_slow_agent_little_time() {
    let steps = [0, 1].map(|sway| {
        let (mut bare, grid) = Bare::of(&HOUSE);
        let agent = bare.send(Agent::new(0.7), grid.center_of(grid.at('S')), grid.at('G'));
        (0..999).position(|step| {
            let goal = grid.at('G') - ivec2(step % 2 * sway, 0);
            bare.world.get_mut::<Agent>(agent).unwrap().go_to(goal);
            bare.step();
            bare.position(agent).x > 6.0
        })
    });
    assert!(steps[1].unwrap() <= steps[0].unwrap() + 2, "{steps:?}");
}

#[test]
fn a_step_spends_its_budget_on_those_who_have_waited_longest() {
    let mut bare = Bare::new(Drawn::new(&HOUSE), NavModule::default().with_budget(1));
    let agents = [(); 3].map(|()| bare.send(Agent::new(1.0), vec2(0.5, 0.5), ivec2(7, 4)));
    for step in 1..=3 {
        bare.step();
        let moved = agents.iter().filter(|&&it| bare.position(it) != vec2(0.5, 0.5));
        assert_eq!(moved.count(), step);
        bare.world.get_mut::<Agent>(agents[0]).unwrap().go_to(ivec2(step as i32, 4));
    }
}

/// Agents that go to and fro while a door opens and shuts.
fn busy_house() -> Bare {
    fn send_back(mut agents: Query<(&mut Agent, &Transform2d)>) {
        agents.for_each(|(agent, at)| {
            if agent.goal().is_none() {
                agent.go_to(if at.position.x < 4.0 { ivec2(7, 4) } else { IVec2::ZERO });
            }
        });
    }
    fn swing(mut grid: ResMut<Drawn>, agents: Query<&Transform2d>) {
        let is_shut = agents.iter().any(|at| at.position.y < 1.0 && at.position.x > 4.0);
        grid.0[4].replace_range(4..5, if is_shut { "#" } else { "." });
    }
    let mut bare = Bare::new(Drawn::new(&HOUSE), NavModule::default().with_budget(4));
    bare.schedule.add_system("step", send_back).add_system("step", swing);
    bare.schedule.prepare(&mut bare.world).unwrap();
    for (speed, x) in [(3.0, 0.5), (5.0, 4.5), (11.0, 7.5)] {
        bare.world.spawn((Agent::new(speed), Transform2d::at(x, 0.5)));
    }
    bare
}

#[test]
fn agents_pass_the_sync_test_in_a_bare_world() {
    let (Bare { mut world, mut schedule, .. }, mut test) = (busy_house(), SyncTest::new(5));
    let before = world.checksum();
    for _ in 0..120 {
        test.advance(&mut world, |world| schedule.run(world)).unwrap();
    }
    assert!(world.checksum() != before && world.unhashed().is_empty());
}

#[test]
fn agents_and_their_checkpoints_allocate_nothing_once_warm() {
    let (Bare { mut world, mut schedule, .. }, mut saved) = (busy_house(), Checkpoint::whole());
    let mut play = || (0..400).for_each(|_| schedule.run(&mut world).unwrap());
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
    world.remove_resource::<Drawn>().unwrap();
    world.checkpoint_into(&mut saved).unwrap();
    assert_eq!(
        allocation_counter::measure(|| world.checkpoint_into(&mut saved).unwrap()).count_total,
        0
    );
}

#[test]
fn a_saved_agent_goes_on_alike() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    codecs.resource::<Drawn>("test.grid", 1).unwrap();
    let [mut host, mut loaded] = [busy_house(), busy_house()];
    (0..13).for_each(|_| drop(host.step()));
    let save = codecs.save(&host.world).unwrap().to_bytes().unwrap();
    loaded.world.load(codecs.read(&save).unwrap()).unwrap();
    for _ in 0..60 {
        assert_eq!(host.step(), loaded.step());
        assert_eq!(host.world.checksum(), loaded.world.checksum());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_agent_that_is_sent_elsewhere_on_its_way_arrives_and_touches_no_wall(
        grid in grids(),
        mover in movers(),
        places in any::<[Index; 3]>(),
        turn_at in 0..20,
    ) {
        let [start, decoy, end] = places.map(|it| grid.pick(it));
        let reachable = oracle::costs(&grid, mover, &[start]);
        let is_free = |tile| reachable.contains_key(&tile) && oracle::is_passable(&grid, mover, tile);
        if ![start, decoy, end].into_iter().all(is_free) {
            return Ok(());
        }
        let middle = Vec2::from(mover.1.map(f32::from)) / 2.0;
        let mut bare = Bare::new(grid.clone(), NavModule::default());
        let agent = Agent::new(3.3).with_rules(mover.rules());
        let agent = bare.send(agent, start.as_vec2() + middle, decoy);
        let half = if mover.0 == Moves::EightCuttingCorners { 0.0 } else { 0.48 };
        for step in 0..999 {
            if step == turn_at {
                bare.world.get_mut::<Agent>(agent).unwrap().go_to(end);
            }
            let has_stopped = !bare.step().is_empty();
            for corner in [Vec2::ONE, Vec2::NEG_ONE, vec2(1.0, -1.0), vec2(-1.0, 1.0)] {
                let tile = (bare.position(agent) - middle + corner * half).round().as_ivec2();
                prop_assert!(is_free(tile), "{} at step {}", tile, step);
            }
            if has_stopped && step >= turn_at {
                break;
            }
        }
        prop_assert_eq!(bare.position(agent), end.as_vec2() + middle);
    }
}
