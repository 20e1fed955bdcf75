//! The PMX reader.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};
use warpweft_character::pmx::{BodyMode, BodyShape, JointKind, MorphChange};
use warpweft_character::*;

use crate::writers::{Pmx, png};
use crate::{assert_near, assert_refused, posed, read, survives_damage};

/// It has every kind of bone data and of morph, a rigid body and a joint.
const KITE: &[u8] = include_bytes!("../files/kite-2.1.pmx");

fn kite() -> Model {
    Model::from_bytes(&Pmx::write(2.1, true, 2)).unwrap()
}

#[test]
fn every_version_encoding_index_width_and_kind_of_weight_reads_alike() {
    for (version, is_utf8) in [(2.0, false), (2.0, true), (2.1, false), (2.1, true)] {
        for width in [1, 2, 4] {
            let model = Model::from_bytes(&Pmx::write(version, is_utf8, width)).unwrap();
            assert_eq!(model.triangles(), [[0, 2, 199]]);
            for vertex in 3..9 {
                let bent = posed(&model, vertex, |it| {
                    it.turn_bone("arm", Quat::from_rotation_x(FRAC_PI_2))
                });
                let is_single =
                    vertex == if version > 2.0 { 5 } else { 4 } || (vertex == 8 && version == 2.0);
                assert_near(bent, if is_single { [0.0, 2.0, 0.0] } else { [0.0, 1.75, 0.25] });
            }
        }
    }
}

#[test]
fn the_length_of_utf16_text_is_in_bytes() {
    let file = Pmx::write(2.0, false, 1);
    assert_eq!(usize::from(file[17]), 2 * Pmx::NAME.encode_utf16().count());
    assert_eq!(Model::from_bytes(&file).unwrap().name(), Pmx::NAME);
}

#[test]
fn a_model_faces_minus_z_in_meters_with_its_left_on_the_left() {
    let model = kite();
    let [a, b, c] = model.triangles()[0].map(|corner| model.vertices()[corner as usize].position);
    assert_near((b - a).cross(c - a).normalize(), Vec3::NEG_Z);
    assert_near(model.vertices()[0].normal, Vec3::NEG_Z);
    // The file has it a metre to its left, and two behind.
    let twist = &model.bones()[model.bone("twist").unwrap()];
    assert_near(twist.rest_position, [-1.0, 0.0, 2.0]);
    assert_eq!(twist.parent, model.bone("root"));
}

#[test]
fn a_bone_inherits_a_share_of_anothers_rotation() {
    let (model, mut character) = (kite(), Character::new(warpweft_assets::Handle::new("kite")));
    character.turn_bone("arm", Quat::from_rotation_y(1.0));
    character.advance(&model, 0.0).unwrap();
    let twisted = character.pose().bone(2).unwrap().transform_vector3(Vec3::X);
    assert_near(twisted, Quat::from_rotation_y(0.5) * Vec3::X);
}

#[test]
fn a_group_adds_to_its_morphs_and_not_to_itself() {
    assert_near(posed(&kite(), 199, |it| it.set_morph("lift", 0.25)), [0.0, 2.25, 0.0]);
    let both = posed(&kite(), 199, |it| {
        ["lift", "both"].into_iter().for_each(|name| it.set_morph(name, 0.5))
    });
    assert_near(both, [0.0, 2.75, 0.0]);
}

#[test]
fn a_material_has_its_textures_its_shared_toon_and_its_edge() {
    let (file, red, grey) = (Pmx::write(2.0, false, 1), png([255, 0, 0, 255]), png([9; 4]));
    let model =
        read(&[("a/kite.pmx", &file), ("a/Tex/cloth \u{e9}.PNG", &red), ("a/shine.spa", &grey)])
            .unwrap();
    let (material, images) = (&model.materials()[0], model.images());
    assert_eq!(model.warnings(), [""; 0]);
    assert_eq!(images[material.image.unwrap()].pixels(), [[255, 0, 0, 255]]);
    assert!(matches!(material.sphere, Some(SphereMap::Add(it)) if images[it].pixels() == [[9; 4]]));
    let toon = images[material.toon.unwrap()].pixels();
    assert!(toon[0] == [255; 4] && toon[31][2] < toon[31][0]);
    assert_eq!(material.edge, Edge::Inked { color: Vec3::Z, width: 2.0 });
    assert!(material.two_sided && material.casts_shadow);
}

#[test]
fn a_material_of_points_or_lines_is_left_out_with_a_warning_from_2_1() {
    for (version, flag, shown) in [(2.0, 0xc0, 1), (2.1, 0x40, 0), (2.1, 0x80, 0)] {
        let mut file = Pmx::write(version, true, 1);
        let ambient = bytemuck::bytes_of(&[0.4_f32; 3]);
        let flags = file.windows(12).position(|bytes| bytes == ambient).unwrap() + 12;
        file[flags] |= flag;
        let model = Model::from_bytes(&file).unwrap();
        assert_eq!(model.materials()[0].triangles.len(), shown);
        assert_eq!(model.warnings()[0].contains("points and lines"), shown == 0);
    }
}

#[test]
fn a_missing_texture_is_a_warning_and_a_placeholder() {
    let model = read(&[("kite.pmx", &Pmx::write(2.0, true, 1))]).unwrap();
    assert!(model.warnings()[0].contains("cloth") && model.warnings()[1].contains("shine.spa"));
    assert!(model.warnings()[0].contains("no such file in the model's folder"));
    let material = &model.materials()[0];
    assert_eq!(model.images()[material.image.unwrap()].pixels()[0], [255, 0, 255, 255]);
    assert_eq!(material.sphere, None);
}

#[test]
fn an_absolute_texture_path_stands_for_the_file_beside_the_model() {
    let (old, red) = (b"tex\\cloth.png", png([255, 0, 0, 255]));
    let at = KITE.windows(old.len()).position(|name| name == old).unwrap();
    for path in [b"C:\\art\\ab.png", b"/me/ar/ab.png"] {
        let file = [&KITE[..at], path, &KITE[at + old.len()..]].concat();
        let model = read(&[("a/kite.pmx", &file), ("a/ab.png", &red)]).unwrap();
        assert_eq!(model.warnings(), [""; 0]);
        assert!(model.images().iter().any(|image| image.pixels() == [[255, 0, 0, 255]]));
    }
}

#[test]
fn a_shape_a_mode_or_a_kind_that_pmx_lacks_is_unknown_and_the_model_loads() {
    let mut found = [false; 3];
    for at in KITE.len() - 300..KITE.len() {
        let mut file = KITE.to_vec();
        file[at] = 9;
        let Ok(model) = Model::from_bytes(&file) else { continue };
        let ModelFormat::Pmx { rigid_bodies, joints, .. } = model.format() else {
            panic!("it is PMX")
        };
        found[0] |= rigid_bodies.iter().any(|it| it.shape == BodyShape::Unknown);
        found[1] |= rigid_bodies.iter().any(|it| it.mode == BodyMode::Unknown);
        found[2] |= joints.iter().any(|it| it.kind == JointKind::Unknown);
    }
    assert_eq!(found, [true; 3]);
}

#[test]
fn bodies_joints_and_other_morphs_are_kept_as_data() {
    let model = Model::from_bytes(KITE).unwrap();
    let ModelFormat::Pmx { rigid_bodies, joints, .. } = model.format() else { panic!("it is PMX") };
    assert_near(rigid_bodies[0].position, [-0.08, 0.08, 0.08]);
    assert_eq!((joints[0].bodies, joints[0].angles), ([Some(0); 2], vec3(1.0, -1.0, -1.0)));
    assert_eq!(
        (rigid_bodies[0].shape, rigid_bodies[0].mode, joints[0].kind),
        (BodyShape::Sphere { radius: 0.08 }, BodyMode::MovesBone, JointKind::Sprung)
    );
    let uv = MorphEffect::Other(vec![MorphChange::Uv {
        vertex: 0,
        set: 0,
        offset: glam::Vec4::splat(0.5),
    }]);
    assert_eq!((model.morphs().len(), &model.morphs()[3].effect), (7, &uv));
    assert_eq!(model.materials()[1].alpha_mode, AlphaMode::Blended);
}

#[test]
fn a_broken_file_gives_its_name_the_offset_and_the_cause() {
    let file = Pmx::write(2.0, true, 1);
    let message = read(&[("kite.pmx", &file[..400])]).unwrap_err();
    assert!(
        ["kite.pmx", "byte ", "in vertex ", "cut short"].iter().all(|it| message.contains(it)),
        "{message}"
    );
    let count = 17 + 16 + Pmx::NAME.len() + "notes".len();
    let changed = |at: usize, byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
    assert_refused(&changed(11, 3), &["byte 11", "1, 2 or 4"]);
    assert_refused(&changed(count + 3, 0x7f), &[&format!("byte {count}"), "the limit is"]);
    assert_refused(&changed(count + 53, 9), &["in vertex 0", "names bone 9, and there are 3"]);
    let root = file.windows(4).position(|name| name == b"root").unwrap();
    assert_refused(&changed(root + 20, 0), &["its own ancestor"]);
}

#[test]
fn no_damage_causes_a_panic() {
    survives_damage(KITE);
}
