use crate::poses::crane;
use crate::*;

const POST: usize = 0;
const ARM: usize = 1;
const HOOK: usize = 3;

struct Crane(Game, Entity);

impl Crane {
    /// It plays `still`, and fades in ten steps.
    fn new() -> Self {
        let bent = |degrees: f32| Pose::new([degrees.to_radians(); 2]);
        let mut rig = Rig::new(crane());
        rig.add_clip(Clip::at_rate("still", [bent(0.0)], 1.0));
        rig.add_clip(Clip::at_rate("bent", [bent(40.0)], 1.0));
        rig.add_clip(Clip::at_rate("sway", [bent(0.0), bent(60.0)], 1.0));
        rig.add_clip(Clip::at_rate("nod", [bent(-20.0)], 3.0).once().with_marker(0, "go"));
        let mut game = Game::new();
        let player = PosePlayer::new(game.assets().add("crane", rig)).with_fade(10.0 * STEP);
        let entity = game.world().spawn((player, Animator::playing("still")));
        game.step(1);
        Self(game, entity)
    }

    fn pose(&mut self, change: impl FnOnce(&mut PosePlayer)) {
        change(self.0.world().get_mut::<PosePlayer>(self.1).unwrap());
    }

    fn joint(&self, bone: usize) -> RigJoint {
        self.0.get::<PosePlayer>(self.1).joint(bone).unwrap()
    }

    /// How many degrees the post and the arm are each turned, after some steps.
    #[track_caller]
    fn after(&mut self, steps: usize) -> [f32; 2] {
        self.0.step(steps);
        let [post, arm] = [POST, ARM].map(|bone| self.joint(bone).angle().to_degrees());
        [post + 90.0, arm - post - 90.0].map(f32::round)
    }
}

#[test]
fn a_new_clip_fades_in_and_one_that_cuts_in_goes_on_from_what_is_shown() {
    let mut crane = Crane::new();
    crane.0.animate(crane.1, |it| it.play("bent"));
    assert_eq!([crane.after(1), crane.after(4)], [[4.0; 2], [20.0; 2]]);
    crane.0.animate(crane.1, |it| it.crossfade("still", 4.0 * STEP));
    assert_eq!([crane.after(1), crane.after(3)], [[15.0; 2], [0.0; 2]]);
    crane.0.animate(crane.1, |it| it.crossfade("bent", 0.0));
    assert_eq!(crane.after(1), [40.0; 2]);
}

#[test]
fn a_first_clip_does_not_fade_and_a_stepped_player_holds_each_key() {
    let mut crane = Crane::new();
    let player = PosePlayer::new(Handle::new("crane"));
    let stepped = player.clone().with_sampling(Sampling::Stepped);
    for (player, clip, steps, wanted) in [
        (player.clone(), "bent", 1, 40.0),
        (player, "sway", 31, 30.0),
        (stepped.clone(), "sway", 60, 0.0),
        (stepped, "sway", 61, 60.0),
    ] {
        crane.1 = crane.0.world().spawn((player, Animator::playing(clip)));
        assert_eq!(crane.after(steps), [wanted; 2]);
    }
}

#[test]
fn a_seek_lands_on_its_pose_and_leaves_a_new_clip_its_fade() {
    let mut crane = Crane::new();
    crane.0.animate(crane.1, |it| {
        it.play("sway");
        it.seek(0.5);
    });
    assert_eq!(crane.after(1), [3.0; 2]);
    crane.0.step(10);
    for (seconds, wanted) in [(1.0, 60.0), (0.25, 15.0)] {
        crane.0.animate(crane.1, |it| it.seek(seconds));
        assert_eq!(crane.after(1), [wanted; 2]);
    }
}

#[test]
fn a_pause_holds_a_fade_and_a_change_while_paused_is_a_cut() {
    let mut crane = Crane::new();
    crane.0.animate(crane.1, |it| it.play("bent"));
    crane.0.step(5);
    crane.0.animate(crane.1, |it| it.set_paused(true));
    assert_eq!(crane.after(9), [20.0; 2]);
    crane.0.animate(crane.1, |it| it.play("nod"));
    assert_eq!(crane.after(1), [-20.0; 2]);
}

#[test]
fn a_state_machine_drives_a_rig_with_its_transitions_fade() {
    let mut crane = Crane::new();
    let edge = ClipTransition::between("still", "bent").with_fade(2.0 * STEP);
    crane.0.world().insert(crane.1, StateMachine::new(["still", "bent"], [edge]).unwrap()).unwrap();
    assert_eq!([crane.after(1), crane.after(1)], [[20.0; 2], [40.0; 2]]);
}

#[test]
fn an_overlay_fades_in_on_its_branch_and_out_when_it_finishes_or_is_ended() {
    let mut crane = Crane::new();
    crane.pose(|it| it.overlay("nod", ARM));
    assert_eq!(crane.after(5), [0.0, -10.0]);
    crane.pose(|it| it.overlay("nod", ARM));
    assert_eq!(
        [crane.after(15), crane.after(5), crane.after(5)].map(|it| it[1]),
        [-20.0, -10.0, 0.0]
    );
    assert_eq!(crane.0.heard(), ["nod: go", "nod finished"]);
    assert_eq!(crane.0.get::<PosePlayer>(crane.1).overlay_clip(), None);

    crane.pose(|it| it.overlay("bent", ARM));
    assert_eq!(crane.after(90), [0.0, 40.0]);
    crane.pose(PosePlayer::end_overlay);
    assert_eq!(crane.after(10), [0.0; 2]);
}

#[test]
fn facing_left_mirrors_the_joints_and_a_reach_finds_its_target_either_way() {
    let mut crane = Crane::new();
    crane.0.world().get_mut::<Facing>(crane.1).unwrap().turn_to(-3.0);
    crane.0.step(1);
    assert_near(crane.joint(HOOK).end, -7.0, -10.0);
    assert_near(crane.joint(HOOK).direction, -1.0, 0.0);

    crane.pose(|it| it.reach(HOOK, vec2(3.0, -6.0), Bend::Clockwise));
    for x in [0.0, 1.0] {
        crane.0.world().get_mut::<Facing>(crane.1).unwrap().turn_to(x);
        crane.0.step(1);
        assert_eq!(crane.0.get::<Facing>(crane.1).sign(), 2.0 * x - 1.0);
        assert_near(crane.joint(HOOK).end, 3.0, -6.0);
    }
    crane.pose(|it| it.release(HOOK));
    assert_eq!(crane.after(1), [0.0; 2]);
}

#[test]
fn each_misuse_is_reported_by_name() {
    let cases: [(fn(&mut Crane), &str); 4] = [
        (|it| it.0.animate(it.1, |it| it.play("fly")), "`crane` has no clip `fly`"),
        (|it| it.pose(|it| it.overlay("nod", 9)), "no bone 9"),
        (|it| it.pose(|it| it.reach(POST, Vec2::X, Bend::Clockwise)), "`post` has no parent"),
        (
            |it| {
                let flipbook = it.0.flipbook([Clip::at_rate("still", [0], 1.0)]);
                it.0.world().insert(it.1, flipbook).unwrap();
            },
            "`Flipbook` and a `PosePlayer`",
        ),
    ];
    for (misuse, says) in cases {
        let mut crane = Crane::new();
        misuse(&mut crane);
        crane.0.0.frame(STEP);
        assert_says(&crane.0.failures()[0], &[says]);
    }
}
