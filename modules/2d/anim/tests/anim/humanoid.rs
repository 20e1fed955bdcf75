//! What makes the built-in clips read as a person.

use std::f32::consts::{PI, TAU};

use warpweft_anim::Humanoid as H;

use crate::*;

/// The pose and the joints at each sixtieth of a second.
fn film(name: &str) -> Vec<(Pose, Vec<RigJoint>)> {
    film_every(STEP, name)
}

fn film_every(seconds: f32, name: &str) -> Vec<(Pose, Vec<RigJoint>)> {
    let rig = H::rig();
    let clip = rig.clip(name).unwrap();
    let still = |step| {
        let (mut pose, mut joints) = (Pose::default(), Vec::new());
        clip.sample(step as f32 * seconds, Sampling::Blended, &mut pose);
        rig.skeleton().solve(&pose, &mut joints);
        (pose, joints)
    };
    (0..=(clip.seconds() / seconds).round() as usize).map(still).collect()
}

fn names() -> Vec<Name> {
    H::rig().clips().iter().map(|clip| clip.name().clone()).collect()
}

/// How far a foot's sole is above the ground.
fn clearance(joints: &[RigJoint], foot: usize) -> f32 {
    -2.0 - joints[foot].start.y.max(joints[foot].end.y)
}

#[test]
fn it_has_thirty_clips_that_all_move_and_its_constants_name_its_bones() {
    let rig = H::rig();
    assert_eq!(rig.clips().len(), 30);
    for name in ["idle", "walk", "run", "jump", "roll", "hurt", "slash", "punch", "wave", "dance"] {
        assert!(rig.clip(name).is_some());
    }
    assert!(rig.clips().iter().all(|clip| clip.frames().any(|it| Some(it) != clip.at(0.0))));
    let named = [
        (H::HIPS, "hips"),
        (H::SPINE, "spine"),
        (H::CHEST, "chest"),
        (H::HEAD, "head"),
        (H::NEAR_ARM, "near_arm"),
        (H::NEAR_FOREARM, "near_forearm"),
        (H::NEAR_HAND, "near_hand"),
        (H::FAR_ARM, "far_arm"),
        (H::FAR_FOREARM, "far_forearm"),
        (H::FAR_HAND, "far_hand"),
        (H::NEAR_THIGH, "near_thigh"),
        (H::NEAR_SHIN, "near_shin"),
        (H::NEAR_FOOT, "near_foot"),
        (H::FAR_THIGH, "far_thigh"),
        (H::FAR_SHIN, "far_shin"),
        (H::FAR_FOOT, "far_foot"),
    ];
    assert!(named.iter().all(|&(bone, name)| rig.skeleton().find(name) == Ok(bone)));
    assert_near(rig.skeleton().joint(&Pose::default(), H::HEAD).unwrap().end, 0.0, -58.0);
}

#[test]
fn knees_and_elbows_bend_their_own_way_and_no_bone_jumps() {
    for name in names() {
        let film = film(&name);
        for (pose, _) in &film {
            let knees = [H::NEAR_SHIN, H::FAR_SHIN].map(|bone| pose.angle(bone));
            let elbows = [H::NEAR_FOREARM, H::FAR_FOREARM].map(|bone| -pose.angle(bone));
            assert!(
                [knees, elbows].concat().iter().all(|bend| (0.0..3.0).contains(bend)),
                "{name}"
            );
        }
        for pair in film.windows(2) {
            let turn =
                |bone| (pair[1].0.angle(bone) - pair[0].0.angle(bone) + PI).rem_euclid(TAU) - PI;
            assert!((0..16).all(|bone| turn(bone).abs() < 0.8), "{name}");
        }
    }
}

#[test]
fn nothing_sinks_and_a_foot_is_on_the_ground_unless_the_clip_leaves_it() {
    let airborne = ["run", "jump", "fall", "roll", "climb", "swim", "die", "cheer", "sit"];
    for name in names() {
        for (step, (_, joints)) in film_every(STEP / 2.0, &name).iter().enumerate() {
            assert!(joints.iter().all(|joint| joint.end.y < -1.0), "{name} sinks at {step}");
            let gap = clearance(joints, H::NEAR_FOOT).min(clearance(joints, H::FAR_FOOT));
            assert!(gap < 0.5 || airborne.contains(&&*name), "{name} floats by {gap} at {step}");
        }
    }
}

#[test]
fn in_a_gait_each_arm_opposes_its_leg_and_a_planted_foot_keeps_pace_with_the_ground() {
    for (name, speed) in [("walk", 45.0), ("run", 165.0), ("sneak", 36.0)] {
        let film = film(name);
        let lead =
            |joints: &[RigJoint], near: usize, far: usize| joints[near].end.x - joints[far].end.x;
        for (_, joints) in &film {
            let legs = lead(joints, H::NEAR_SHIN, H::FAR_SHIN);
            assert!(
                legs.abs() < 16.0 || legs * lead(joints, H::NEAR_ARM, H::FAR_ARM) < 0.0,
                "{name}"
            );
        }
        // From when it is flat until it is about to leave.
        let planted = &film[film.len() / 8..=film.len() / 4];
        for (step, (_, joints)) in planted.iter().enumerate() {
            let toe = joints[H::NEAR_FOOT].end.x + speed * STEP * step as f32;
            assert!((toe - planted[0].1[H::NEAR_FOOT].end.x).abs() < 0.5, "{name} slides");
            assert!(clearance(joints, H::NEAR_FOOT).abs() < 0.5);
        }
    }
}

#[test]
fn a_blow_winds_up_and_is_marked_at_about_its_full_reach() {
    let rig = H::rig();
    for (name, bone) in [
        ("punch", H::NEAR_HAND),
        ("slash", H::NEAR_HAND),
        ("thrust", H::NEAR_HAND),
        ("kick", H::NEAR_FOOT),
    ] {
        let (key, marker) = rig.clip(name).unwrap().markers().next().unwrap();
        let reaches = Vec::from_iter(film(name).iter().map(|(_, joints)| joints[bone].end.x));
        let (hit, most) = (key, reaches.iter().copied().fold(0.0, f32::max));
        assert!(marker == "hit" && reaches[hit] > most - 3.0 && most > 25.0, "{name}");
        assert!(name == "kick" || reaches[..hit].iter().any(|&reach| reach < reaches[0] - 8.0));
    }
}

#[test]
fn a_roll_goes_once_round_forwards() {
    let film = film("roll");
    let turns = film
        .windows(2)
        .map(|pair| pair[0].1[H::HIPS].direction.angle_to(pair[1].1[H::HIPS].direction));
    assert!((turns.sum::<f32>() - TAU).abs() < 0.01);
}
