//! Whatever is done to a file, reading it gives a result or an error.

use crate::aseprite::samples;
use crate::*;

/// Damages each sample many times, and counts the copies that still load.
fn survivors(names: &[&str], pieces: &[&[u8]], loads: impl Fn(&str, &[u8]) -> bool) -> usize {
    let (mut roll, mut count) = (dice(), 0);
    for name in names {
        let whole = sample(name);
        for _ in 0..1_500 {
            let mut bytes = whole.clone();
            for _ in 0..=roll(3) {
                let (at, noise) = (roll(bytes.len()), [roll(256) as u8]);
                let piece = pieces.get(roll(pieces.len() + 1)).copied().unwrap_or(&noise);
                let replaced = if name.ends_with("json") { 1 } else { piece.len() };
                bytes.splice(at..bytes.len().min(at + replaced), piece.iter().copied());
            }
            count += usize::from(loads(name, &bytes));
        }
    }
    count
}

fn play(atlas: &SpriteAtlas) {
    for frame in atlas.frames() {
        frame.flipped_offset(true, true);
        assert!(!frame.pivot.is_nan());
    }
    for clip in atlas.clips() {
        let shown = [0.0, 0.13, 1e9].into_iter().filter_map(|seconds| clip.at(seconds));
        shown.for_each(|&frame| assert!(frame < atlas.frames().len()));
    }
}

#[test]
fn a_damaged_aseprite_file_never_panics() {
    let pieces: [&[u8]; 7] = [&[0], &[1], &[2], &[3], &[0xff; 2], &[0xff; 4], &[0, 0, 0, 0x80]];
    let count = survivors(&samples::NAMES, &pieces, |name, bytes| {
        _ = read(SpriteAtlas::read, &[(name, bytes)]).inspect(play);
        let Ok(sprite) = read(Aseprite::read, &[(name, bytes)]) else { return false };
        // A canvas that damage has made vast only takes time.
        if sprite.size().iter().product::<u32>() < 4_000 {
            (0..sprite.frames().len())
                .for_each(|frame| _ = sprite.image_of(frame, |_| true).unwrap());
            read(Aseprite::read_image, &[("a?page=0", bytes)]).unwrap();
        }
        true
    });
    assert!((500..4_000).contains(&count), "{count}");
}

#[test]
fn a_damaged_atlas_never_panics() {
    let pieces: [&[u8]; 8] = [b"", b"0", b"-9", b"65535", b"2147483647", b"1e300", b" null", b" "];
    let names = ["hash.json", "array.json", "textures.json", "export.json"];
    let others = names.map(sample);
    let count = survivors(&names, &pieces, |name, bytes| {
        let files = [(name, bytes), (names[0], &others[0]), (names[1], &others[1])];
        read(SpriteAtlas::read, &files).inspect(play).is_ok()
    });
    assert!((300..5_000).contains(&count), "{count}");
}
