//! Models that the tests write themselves, read, posed and drawn.

#[cfg(feature = "draw")]
mod drawing;
mod gltf;
mod playing;
mod pmx;
mod writers;

use glam::Vec3;
use warpweft_assets::{Handle, LoadError, read_with};
use warpweft_character::{Character, Model};

#[track_caller]
fn assert_near(found: Vec3, wanted: impl Into<Vec3>) {
    let wanted = wanted.into();
    assert!(found.abs_diff_eq(wanted, 1e-4), "{found} is not {wanted}");
}

#[track_caller]
fn assert_refused(bytes: &[u8], parts: &[&str]) {
    let message = Model::from_bytes(bytes).unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// Reads the first of some files.
fn read(files: &[(&str, &[u8])]) -> Result<Model, String> {
    let fetch = |path: &str| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|(_, bytes)| bytes.to_vec()).ok_or(LoadError::NotFound("the test".into()))
    };
    read_with(Model::read, files[0].0, fetch).map_err(|error| error.to_string())
}

/// Where a vertex is, once a new character has been told something.
fn posed(model: &Model, vertex: usize, tell: impl FnOnce(&mut Character)) -> Vec3 {
    let mut character = Character::new(Handle::new("model"));
    tell(&mut character);
    character.advance(model, 0.0).unwrap();
    character.pose().vertex(model, vertex).unwrap()
}

/// Cuts a file at each byte, and changes each byte. What is still accepted must be sound.
fn survives_damage(file: &[u8]) {
    let mut accepted = 0;
    for at in 0..file.len() {
        let changed =
            [0xff, file[at] ^ 1].map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat());
        for model in [&file[..at], &changed[0], &changed[1]].map(Model::from_bytes).iter().flatten()
        {
            let mut character = Character::new(Handle::new("model"));
            (0..model.clips().len()).for_each(|clip| character.play(clip));
            character.advance(model, 0.1).unwrap();
            let mut corners = model.triangles().as_flattened().iter();
            assert!(corners.all(|&it| character.pose().vertex(model, it as usize).is_some()));
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}
