use village::{Foe, Health, Walker};
use warpweft::anim::{Animator, Facing};
use warpweft::backend::{PadAxis, PadId, PlatformEvent, TouchPhase};
use warpweft::input::TargetLock;
use warpweft::prelude::*;

use crate::rig::Rig;

fn clip(rig: &mut Rig) -> String {
    rig.hero::<Animator>().clip().unwrap().to_string()
}

#[test]
fn keys_walk_the_hero_four_ways_each_with_its_own_picture() {
    let mut rig = Rig::new();
    let ways = [
        (Key::Left, Vec2::NEG_X, "side", Facing::Left),
        (Key::S, Vec2::Y, "down", Facing::Right),
        (Key::Up, Vec2::NEG_Y, "up", Facing::Right),
        (Key::D, Vec2::X, "side", Facing::Right),
    ];
    for (key, way, name, facing) in ways {
        let from = *rig.feet();
        rig.frames(10, &[PlatformEvent::key_down(key)]);
        assert!((*rig.feet() - from).abs_diff_eq(way * 12.0, 0.01), "{key:?}");
        assert_eq!((clip(&mut rig), *rig.hero::<Facing>()), (format!("walk {name}"), facing));
        rig.frames(1, &[PlatformEvent::key_up(key)]);
        assert_eq!(clip(&mut rig), format!("idle {name}"));
    }
}

#[test]
fn a_pad_walks_and_strikes() {
    let (mut rig, pad) = (Rig::new(), PadId(0));
    let from = *rig.feet();
    let stick = PlatformEvent::PadAxis { pad, axis: PadAxis::LeftX, value: -1.0 };
    rig.frames(10, &[PlatformEvent::PadConnected(pad), stick]);
    assert!((from.x - rig.feet().x - 12.0).abs() < 0.01);
    rig.frames(1, &[PlatformEvent::PadButton { pad, button: PadButton::West, pressed: true }]);
    assert_eq!(clip(&mut rig), "swing side");
}

#[test]
fn one_finger_walks_and_another_strikes() {
    let mut rig = Rig::new();
    let from = *rig.feet();
    let touch = |id, phase, position| PlatformEvent::Touch { id, phase, position };
    rig.frames(
        10,
        &[
            touch(1, TouchPhase::Started, [200.0, 500.0]),
            touch(1, TouchPhase::Moved, [200.0, 600.0]),
        ],
    );
    assert!((rig.feet().y - from.y - 12.0).abs() < 0.01);
    rig.frames(1, &[touch(2, TouchPhase::Started, [1160.0, 600.0])]);
    assert_eq!(clip(&mut rig), "swing down");
}

#[test]
fn a_click_strikes_toward_the_pointer() {
    let mut rig = Rig::new();
    let position = [640.0, 20.0];
    rig.frames(
        1,
        &[PlatformEvent::MouseButton { button: MouseButton::Left, pressed: true, position }],
    );
    assert_eq!(clip(&mut rig), "swing up");
}

#[test]
fn a_strike_turns_to_the_locked_foe_and_tab_takes_another() {
    let mut rig = Rig::new();
    rig.enter_the_cave();
    let foes = Vec::from_iter(rig.world().query_filtered::<Entity, With<Foe>>().iter());
    *rig.feet() = vec2(208.0, 190.0);
    for (foe, at) in foes.iter().zip([vec2(208.0, 170.0), vec2(230.0, 190.0)]) {
        rig.world().get_mut::<Transform2d>(*foe).unwrap().position = at;
    }
    rig.frames(1, &[]);
    assert_eq!(rig.hero::<TargetLock>().target(), Some(foes[0]));
    rig.hold(Key::Tab, 1);
    assert_eq!(rig.hero::<TargetLock>().target(), Some(foes[1]));
    rig.hold(Key::Space, 9);
    assert!(rig.hero::<Walker>().heading.x > 0.99);
    let [spared, struck] = [0, 1].map(|index| rig.world().get::<Health>(foes[index]).unwrap().left);
    assert!(spared == 12 && (2..=9).contains(&struck), "{spared} and {struck}");
}
