use std::f32::consts::{FRAC_PI_2, PI};

use crate::*;

/// A post of 10 that stands up, with an arm of 4 and 3 at its top and a tail at its foot.
pub(crate) fn crane() -> Skeleton {
    Skeleton::new([
        Bone::new("post", 10.0).with_angle(-FRAC_PI_2),
        Bone::new("arm", 4.0).with_parent("post").with_angle(FRAC_PI_2),
        Bone::new("tail", 2.0).with_offset(vec2(-1.0, 0.0)).with_angle(PI),
        Bone::new("hook", 3.0).with_parent("arm"),
    ])
    .unwrap()
}

fn solved(skeleton: &Skeleton, pose: &Pose) -> Vec<RigJoint> {
    let mut joints = Vec::new();
    skeleton.solve(pose, &mut joints);
    joints
}

/// Twelve bones in any trees, and a pose of them.
fn tangle(roll: &mut impl FnMut(usize) -> usize) -> (Skeleton, Pose) {
    let mut number = |reach: f32| (roll(2_001) as f32 / 1_000.0 - 1.0) * reach;
    let bones = (0..12).map(|index| {
        let bone = Bone::new(index.to_string(), 6.0 + number(5.0)).with_angle(number(3.0));
        let parent = (number(1.0).abs() * (index as f32 - 0.01)) as usize;
        let bone = bone.with_offset(vec2(number(0.7), number(3.0)));
        if index % 7 == 0 { bone } else { bone.with_parent(parent.to_string()) }
    });
    let skeleton = Skeleton::new(bones).unwrap();
    (skeleton, Pose::new([7.0; 12].map(&mut number)).with_offset(vec2(number(9.0), number(9.0))))
}

#[test]
fn a_pose_turns_each_bone_with_its_descendants_and_moves_the_whole() {
    let crane = crane();
    let rest = solved(&crane, &Pose::default());
    assert_near(rest[3].end, 7.0, -10.0);
    assert_near(rest[2].end, -3.0, 0.0);

    let pose = crane.pose([("post", FRAC_PI_2), ("hook", FRAC_PI_2)]).unwrap();
    let joints = solved(&crane, &pose.with_offset(vec2(100.0, 0.0)));
    assert_near(joints[3].start, 110.0, 4.0);
    assert_near(joints[3].end, 107.0, 4.0);
    assert_near(joints[1].affine().transform_point2(vec2(2.0, 1.0)), 109.0, 2.0);
    assert!((joints[1].angle() - FRAC_PI_2).abs() < 1e-5);
}

#[test]
fn one_joint_alone_is_where_solving_all_puts_it() {
    let mut roll = dice();
    for (skeleton, pose) in (0..50).map(|_| tangle(&mut roll)) {
        for (bone, all) in solved(&skeleton, &pose).into_iter().enumerate() {
            let alone = skeleton.joint(&pose, bone).unwrap();
            assert_near(alone.start, all.start.x, all.start.y);
            assert_near(alone.end, all.end.x, all.end.y);
        }
    }
}

#[test]
fn a_blend_goes_by_the_shortest_arc() {
    let degrees = |angles: [f32; 3]| Pose::new(angles.map(f32::to_radians));
    let mut pose = degrees([170.0, 10.0, 720.0]);
    let mut other = degrees([-170.0, 350.0, 40.0]).with_offset(vec2(8.0, 0.0));
    other.angles.push(2_f32.to_radians());
    pose.blend(&other, 0.5);
    assert!(
        pose.angles.iter().map(|angle| angle.to_degrees().round()).eq([180.0, 0.0, 740.0, 1.0])
    );
    assert_eq!(pose.offset, vec2(4.0, 0.0));
}

#[test]
fn an_overlay_turns_one_branch_and_leaves_the_rest() {
    let (mut legs, upper) = (Pose::new([1.0; 4]), Pose::new([2.0; 4]).with_offset(Vec2::ONE));
    crane().overlay(&mut legs, &upper, 1, 0.5).unwrap();
    assert_eq!(legs, Pose::new([1.0, 1.5, 1.0, 1.5]));
}

#[test]
fn a_limb_bends_either_way_and_comes_as_near_as_it_can() {
    let crane = crane();
    let reach = |x, y, bend| {
        let mut pose = Pose::default();
        (crane.reach(&mut pose, 3, vec2(x, y), bend).unwrap(), solved(&crane, &pose)[3])
    };
    let ((reached, knee), (_, elbow)) =
        (reach(0.0, -5.0, Bend::Clockwise), reach(0.0, -5.0, Bend::Counterclockwise));
    assert_near(knee.start, 2.4, -6.8);
    assert_near(elbow.start, -2.4, -6.8);
    let [far, near, wild] = [50.0, 0.2, f32::NAN].map(|x| reach(-x, -10.0, Bend::Clockwise));
    assert_eq!([reached, far.0, near.0, wild.0], [true, false, false, false]);
    assert_near(far.1.end, -7.0, -10.0);
    assert_near(near.1.end, -1.0, -10.0);
    assert_near(wild.1.end, 7.0, -10.0);
}

#[test]
fn any_limb_reaches_wherever_some_pose_puts_its_end() {
    let mut roll = dice();
    for _ in 0..300 {
        let ((skeleton, mut pose), lower) = (tangle(&mut roll), 1 + roll(6));
        let mut proof = pose.clone();
        proof.angles[lower] = roll(628) as f32 / 100.0;
        proof.angles[skeleton.parent(lower).unwrap()] = roll(628) as f32 / 100.0;
        let target = solved(&skeleton, &proof)[lower].end;
        let bend = [Bend::Clockwise, Bend::Counterclockwise][roll(2)];
        assert!(skeleton.reach(&mut pose, lower, target, bend).unwrap());
        assert_near(solved(&skeleton, &pose)[lower].end, target.x, target.y);
    }
}

#[test]
fn a_clip_is_blended_held_or_sampled_at_a_rate() {
    let clip = Clip::timed("a", [(Pose::new([0.0]), 1.0), (Pose::new([2.0]), 0.1)]);
    let angle = |clip: &Clip<Pose>, seconds, sampling| {
        let mut pose = Pose::default();
        clip.sample(seconds, sampling, &mut pose);
        (pose.angle(0) * 100.0).round() / 100.0
    };
    let all = [Sampling::Blended, Sampling::Stepped, Sampling::SteppedAt(4.0)];
    assert_eq!(all.map(|sampling| angle(&clip, 0.7, sampling)), [1.4, 0.0, 1.0]);
    assert_eq!(angle(&clip, 1.05, Sampling::Blended), 1.0);
    let once = clip.once();
    assert_eq!(angle(&once, 1.05, Sampling::Blended), 2.0);
    assert_eq!(angle(&once, 1.1, Sampling::SteppedAt(1.5)), 2.0);
}

#[test]
fn a_wrong_bone_is_an_error_that_names_it() {
    let bone = || Bone::new("a", 1.0);
    assert_says(Skeleton::new([bone().with_parent("a")]).unwrap_err(), &["no bone `a`"]);
    assert_says(Skeleton::new([bone(), bone()]).unwrap_err(), &["`a` is named twice"]);
    assert_says(Skeleton::new([bone().with_angle(f32::NAN)]).unwrap_err(), &["`a` needs finite"]);
    let (crane, mut pose) = (crane(), Pose::default());
    assert_says(crane.pose([("wing", 0.0)]).unwrap_err(), &["no bone `wing`"]);
    assert_says(crane.joint(&pose, 4).unwrap_err(), &["no bone 4"]);
    assert_says(
        crane.reach(&mut pose, 0, Vec2::X, Bend::Clockwise).unwrap_err(),
        &["`post` has no parent"],
    );
}
