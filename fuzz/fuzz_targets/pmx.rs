//! Any bytes are a PMX model that can be posed, or an error.

#![no_main]

use warpweft_assets::Handle;
use warpweft_character::{Character, Model};
use warpweft_runtime::math::Quat;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model) = Model::from_bytes(bytes) else { return };
    let count = model.vertices().len();
    assert!(model.triangles().as_flattened().iter().all(|&corner| (corner as usize) < count));
    for material in model.materials() {
        assert!(material.triangles.end as usize <= model.triangles().len());
        assert!(material.image.iter().chain(&material.toon).all(|&it| it < model.images().len()));
    }

    let mut character = Character::new(Handle::new("model"));
    (0..model.bones().len())
        .for_each(|it| character.turn_bone(it, Quat::from_xyzw(0.6, 0.0, 0.0, 0.8)));
    (0..model.morphs().len()).for_each(|morph| character.set_morph(morph, 0.5));
    character.advance(&model, 0.1).expect("it has each bone and morph that it lists");
    let pose = character.pose();
    assert!((0..count).all(|vertex| pose.vertex(&model, vertex).is_some()));
    assert_eq!(pose.bounds(&model).is_some(), count > 0);
});
