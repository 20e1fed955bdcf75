//! Clips, fades and posing.

use std::f32::consts::FRAC_PI_2;

use glam::Quat;
use serde_json::json;
use warpweft_assets::{Assets, Handle};
use warpweft_character::*;
use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, Schedule, SyncTest};
use warpweft_runtime::{Services, Setup, When};

use crate::writers::Gltf;
use crate::{assert_near, posed};

fn playing(play: impl Into<Play>) -> Character {
    Character::new(Handle::new("sail")).with_clip(play)
}

/// The height of `tip` after some time.
fn after(character: &mut Character, seconds: f32) -> f32 {
    character.advance(&Gltf::sail().model(), seconds).unwrap();
    character.pose().bone(1).unwrap().translation.y
}

#[test]
fn a_clip_loops_or_holds_its_end_at_any_speed() {
    let once = Play::new("rise").with_looping(false);
    assert_eq!(after(&mut playing(0), 1.25), 1.25);
    assert_eq!(after(&mut playing(Play::new("rise").with_speed(-2.0)), 0.125), 1.75);
    assert_eq!(after(&mut playing(Play::new("rise").with_speed(f32::NAN)), 0.5), 1.0);
    for (speed, end) in [(1.0, 2.0), (-1.0, 1.0)] {
        let mut character = playing(once.clone().with_speed(speed));
        assert_eq!((after(&mut character, 0.5), character.is_finished()), (1.5, false));
        assert_eq!((after(&mut character, 9.0), character.is_finished()), (end, true));
    }
}

#[test]
fn playing_a_clip_again_does_not_restart_it() {
    let mut character = playing("rise");
    after(&mut character, 0.5);
    character.play("rise");
    assert_eq!(after(&mut character, 0.25), 1.75);
    character.restart(Play::new("rise").with_fade(0.0));
    assert_eq!(after(&mut character, 0.25), 1.25);
}

#[test]
fn a_fade_mixes_two_clips_and_does_not_jump_when_a_third_cuts_in() {
    let mut character = playing(Play::new("rise").with_looping(false));
    after(&mut character, 1.0);
    character.play(Play::new("bow").with_fade(0.5));
    assert_eq!(after(&mut character, 0.25), 1.5);
    character.stop(0.5);
    assert_eq!(after(&mut character, 0.0), 1.5);
    assert_eq!(after(&mut character, 0.5), 1.0);
}

#[test]
fn a_bone_turns_about_the_models_axes_whatever_its_parents_are_and_on_top_of_a_clip() {
    let quarter = Quat::from_rotation_x(FRAC_PI_2);
    let mut file = Gltf::sail();
    file.root["nodes"][0]["rotation"] = json!(Quat::from_rotation_y(1.0).to_array());
    let top = posed(&file.model(), 2, |it| {
        *it = playing("rise");
        it.seek(0.5);
        it.turn_bone("tip", quarter);
    });
    assert_near(top, [0.0, 1.5, 1.0]);
}

#[test]
fn an_unknown_name_is_an_error_once() {
    let (model, mut character) = (Gltf::sail().model(), playing("fly"));
    assert!(
        character
            .advance(&model, 0.1)
            .unwrap_err()
            .to_string()
            .starts_with("`sail` has no clip `fly`")
    );
    assert_eq!(character.advance(&model, 0.1), Ok(()));
}

#[test]
fn each_of_several_unknown_names_is_an_error_once() {
    let (model, mut character) = (Gltf::sail().model(), playing("fly"));
    character.turn_bone("fly", Quat::IDENTITY);
    character.set_morph("grin", 1.0);
    let kinds = [(); 4].map(|()| character.advance(&model, 0.1).err().map(|it| it.what));
    assert_eq!(kinds, [Some("clip"), Some("bone"), Some("morph"), None]);
}

#[test]
fn a_character_goes_on_when_its_model_is_replaced_by_a_smaller_one() {
    let mut character = playing("rise");
    character.turn_bone(2, Quat::from_rotation_x(1.0));
    character.set_morph(0, 1.0);
    after(&mut character, 0.25);
    let stump = Model::from_bytes(br#"{ "asset": { "version": "2.0" }, "nodes": [{}] }"#).unwrap();
    assert_eq!(character.advance(&stump, 0.0).unwrap_err().what, "clip");
    assert_eq!((character.pose().bone(1), character.pose().morphs()), (None, &[][..]));
    assert_eq!(after(&mut character, 0.25), 1.5);
}

#[test]
fn in_a_bare_world_characters_are_posed_pass_the_sync_test_and_are_saved() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("tick").add_phase("show");
    let phases = |when: When| if when.is_fixed() { "tick" } else { "show" };
    Setup::new(&mut world, &mut schedule, &mut services, phases)
        .add(CharacterModule::default())
        .unwrap();
    services.get_mut::<Assets>().unwrap().add("sail", Gltf::sail().model());
    let sail = world.spawn(playing("rise"));
    let mut test = SyncTest::new(3);
    for _ in 0..10 {
        services.begin_frame(0.001, &[]);
        test.advance(&mut world, |world| {
            services.with_context(|context| schedule.run_with(world, context))
        })
        .unwrap();
        services.end_frame();
    }
    assert!(world.get::<Character>(sail).unwrap().pose().bone(1).unwrap().translation.y > 1.0);
    assert_eq!(world.unhashed(), []);

    add_codecs(&mut Codecs::new()).unwrap();
    let character = world.get::<Character>(sail).unwrap();
    let loaded: Character = serde_json::from_value(json!(character)).unwrap();
    assert_eq!((loaded.playing(), loaded.time()), (character.playing(), character.time()));
}
