use crate::*;

struct Run(Game, Entity);

impl Run {
    /// Each state's clip has two frames, and lasts four steps. Only `swing` ends.
    fn new(transitions: impl IntoIterator<Item = ClipTransition>) -> Self {
        let clip = |name, first| Clip::at_rate(name, first..first + 2, 30.0);
        let states =
            ["idle".into(), "run".into(), "hurt".into(), ClipState::new("attack", "swing")];
        let mut game = Game::new();
        let flipbook = game.flipbook([
            clip("idle", 0),
            clip("run", 2),
            clip("hurt", 4),
            clip("swing", 6).once(),
        ]);
        let entity =
            game.world().spawn((flipbook, StateMachine::new(states, transitions).unwrap()));
        game.step(1);
        Self(game, entity)
    }

    /// Changes the machine, plays a step, and gives the state.
    #[track_caller]
    fn after(&mut self, change: impl FnOnce(&mut StateMachine) -> Result<(), AnimError>) -> &str {
        change(self.0.world().get_mut::<StateMachine>(self.1).unwrap()).unwrap();
        self.0.step(1);
        self.0.get::<StateMachine>(self.1).state()
    }

    fn frames(&mut self, count: usize) -> Vec<usize> {
        self.0.frames(self.1, count)
    }
}

#[test]
fn bools_and_numbers_open_a_transition_when_all_its_conditions_hold() {
    let mut run = Run::new([
        ClipTransition::between("idle", "run").when_above("speed", 1.0).unless("tired"),
        ClipTransition::between("run", "idle").when_at_most("speed", 1.0),
        ClipTransition::between("run", "hurt").when("tired").when_equal("lives", 2.0),
    ]);
    assert_eq!(run.after(|it| it.set_number("speed", 1.0)), "idle");
    assert_eq!(run.after(|it| it.set_number("speed", 1.5)), "run");
    assert_eq!(run.after(|it| it.set_bool("tired", true)), "run");
    assert_eq!(run.after(|it| it.set_number("speed", 1.0)), "idle");
    assert_eq!(run.after(|it| it.set_number("speed", 2.0)), "idle");
    assert_eq!(run.after(|it| it.set_state("run")), "run");
    assert_eq!(run.after(|it| it.set_number("lives", 2.0)), "hurt");
    assert_eq!(run.0.heard(), ["idle to run", "run to idle", "run to hurt"]);
}

#[test]
fn a_trigger_waits_until_a_transition_takes_it_and_is_then_spent() {
    let mut run = Run::new([
        ClipTransition::between("idle", "run").on("go").when("ready"),
        ClipTransition::between("run", "idle").on("go"),
    ]);
    assert_eq!(run.after(|it| it.trigger("go")), "idle");
    assert_eq!(run.after(|it| it.set_bool("ready", true)), "run");
    assert_eq!(run.after(|_| Ok(())), "run");
    assert_eq!(run.after(|it| it.trigger("go").and(it.clear_trigger("go"))), "run");
}

#[test]
fn an_exit_time_keeps_a_transition_shut_and_no_frame_is_shown_too_long() {
    let mut run = Run::new([
        ClipTransition::between("idle", "attack").with_exit_time(0.5),
        ClipTransition::between("attack", "run").with_exit_time(1.0),
        ClipTransition::between("run", "hurt").with_exit_time(1.5),
    ]);
    assert_eq!(run.frames(12), [0, 6, 6, 7, 7, 2, 2, 3, 3, 2, 2, 4]);
    assert_eq!(run.0.heard(), ["idle to attack", "swing finished", "attack to run", "run to hurt"]);
}

#[test]
fn a_loop_that_is_left_as_it_comes_round_fires_each_marker_once() {
    // At the higher rate, one step passes the last frame and the end together.
    for rate in [30.0, 150.0] {
        let mut game = Game::new();
        let swing = Clip::at_rate("swing", 0..2, rate).with_marker(0, "go").with_marker(1, "hit");
        let flipbook = game.flipbook([swing, Clip::at_rate("idle", [2], 1.0)]);
        let edge = ClipTransition::between("swing", "idle").with_exit_time(1.0);
        game.world().spawn((flipbook, StateMachine::new(["swing", "idle"], [edge]).unwrap()));
        game.step(9);
        let mut heard = game.heard();
        heard.sort();
        assert_eq!(heard, ["swing to idle", "swing: go", "swing: hit"]);
    }
}

#[test]
fn only_one_transition_is_taken_in_an_update() {
    let ring = [["idle", "run"], ["run", "hurt"], ["hurt", "idle"]];
    let mut run = Run::new(ring.map(|[from, to]| ClipTransition::between(from, to)));
    assert_eq!(run.frames(4), [4, 0, 2, 4]);
}

#[test]
fn the_highest_priority_wins_then_the_earliest_and_a_loser_keeps_its_trigger() {
    let mut run = Run::new([
        ClipTransition::between("idle", "run").on("go"),
        ClipTransition::between("idle", "attack").on("go"),
        ClipTransition::from_any("hurt").on("hit").with_priority(1),
        ClipTransition::between("hurt", "idle"),
    ]);
    assert_eq!(run.after(|it| it.trigger("go").and(it.trigger("hit"))), "hurt");
    assert_eq!(run.after(|_| Ok(())), "idle");
    assert_eq!(run.after(|_| Ok(())), "run");
}

#[test]
fn an_any_state_edge_reenters_its_target_only_if_asked_to() {
    let edge = ClipTransition::from_any("hurt").unless("safe");
    assert_eq!(Run::new([edge.clone()]).frames(3), [4, 5, 5]);
    assert_eq!(Run::new([edge.with_reentry(true)]).frames(3), [4, 4, 4]);
    let again = ClipTransition::between("idle", "idle").with_exit_time(0.75);
    assert_eq!(Run::new([again]).frames(6), [0, 1, 0, 0, 1, 0]);
}

#[test]
fn a_wrong_name_or_kind_is_an_error_that_names_it() {
    let edge = || ClipTransition::between("a", "b");
    let build = |edges: Vec<ClipTransition>| StateMachine::new(["a", "b"], edges);
    assert_eq!(StateMachine::new([""; 0], []), Err(AnimError::NoStates));
    assert_says(StateMachine::new(["a", "a"], []).unwrap_err(), &["`a` is named twice"]);
    assert_says(build(vec![ClipTransition::from_any("c")]).unwrap_err(), &["no state `c`"]);
    assert_says(build(vec![edge().on("x"), edge().when("x")]).unwrap_err(), &["`x` is a trigger"]);

    let mut machine = build(vec![edge().when("x")]).unwrap();
    assert_says(machine.set_bool("y", true).unwrap_err(), &["parameter `y`"]);
    assert_says(machine.set_number("x", 1.0).unwrap_err(), &["`x` is a bool", "number"]);
    assert_says(machine.set_state("c").unwrap_err(), &["no state `c`"]);
}
