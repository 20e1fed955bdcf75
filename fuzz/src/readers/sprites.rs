//! Aseprite's files, and atlases.

use std::hint::black_box;

use warpweft_anim::{Aseprite, SpriteAtlas};

use super::read;

/// Larger pictures are slow, and no different.
const LONGEST_SIDE: u32 = 256;

/// Reads bytes as a sprite, as a picture and as an atlas, which must all agree.
pub fn aseprite(input: &[u8]) -> bool {
    let Some(sprite) = read(Aseprite::read, [input; 2], "", &[]) else { return false };
    let atlas = read(SpriteAtlas::read, [input; 2], "", &[]).inspect(use_atlas);
    assert!(atlas.is_none_or(|atlas| atlas.frames().len() == sprite.frames().len()));
    if sprite.size().into_iter().any(|side| side > LONGEST_SIDE) {
        return true;
    }
    let last = sprite.frames().len() - 1;
    let alone = read(Aseprite::read_image, [input; 2], &format!("frame={last}"), &[]);
    assert_eq!(alone, sprite.image(last).ok());
    black_box(sprite.image_of(0, |_| true).ok());
    if last < 16 {
        black_box(read(Aseprite::read_image, [input; 2], "page=0", &[]));
    }
    true
}

/// Reads bytes as an atlas, and as each pack that it links to.
pub fn atlas(input: &[u8]) -> bool {
    read(SpriteAtlas::read, [input; 2], "", &[]).inspect(use_atlas).is_some()
}

fn use_atlas(atlas: &SpriteAtlas) {
    for (index, frame) in atlas.frames().iter().enumerate() {
        assert!(atlas.find(&frame.name).is_some_and(|earliest| earliest <= index));
        black_box((frame.packed(), frame.flipped_offset(true, true), frame.origin()));
    }
    black_box(atlas.numbered(""));
    for clip in atlas.clips() {
        let times = [0.0, 0.33, 1e9].map(|seconds| clip.at(seconds));
        let mut shown = clip.order().take(1024).chain(times.into_iter().flatten());
        assert!(shown.all(|&frame| frame < atlas.frames().len()));
    }
}
