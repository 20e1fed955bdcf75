//! A file as an image, and as an atlas.

use super::samples::moth;
use super::writer::*;
use crate::*;

fn image(path: &str, file: &File) -> Result<Image, AssetError> {
    read(Aseprite::read_image, &[(path, &file.to_bytes())])
}

#[test]
fn as_an_image_a_file_is_frame_0_or_the_one_that_its_path_names() {
    let (file, sprite) = (moth(), moth().read());
    assert_eq!(image("a.ase", &file), Ok(sprite.image(0).unwrap()));
    assert_eq!(image("a.ase?frame=1", &file), Ok(sprite.image(1).unwrap()));
    assert_says(image("a.ase?frame=4", &file).unwrap_err(), &["a.ase", "no frame 4", "0 to 3"]);
    assert_says(image("a.ase?page=1", &file).unwrap_err(), &["no page 1"]);
    assert_says(image("a.ase?layer=1", &file).unwrap_err(), &["`?layer=1`", "?frame=N"]);
}

#[test]
fn as_an_atlas_its_tags_are_clips_its_texts_markers_and_a_slice_its_pivot() {
    let atlas = moth().load(SpriteAtlas::read).unwrap();
    assert_eq!(order(atlas.clip("flap")), [0, 1, 2, 3, 2, 1]);
    assert_eq!(order(atlas.clip("twitch")), [0, 1, 2, 1, 0]);
    let settle = atlas.clip("settle").unwrap();
    assert_eq!(
        (order(Some(settle)), settle.is_looping(), settle.seconds()),
        (vec![3, 2, 1], false, 0.35)
    );
    assert!(settle.markers().map(|(at, text)| (at, &**text)).eq([(0, "beat"), (2, "hush")]));

    let origins = Vec::from_iter(atlas.frames().iter().map(AtlasFrame::origin));
    assert_eq!(origins, [vec2(3.0, 4.0), vec2(3.0, 4.0), vec2(0.0, 1.0), vec2(0.0, 1.0)]);
    assert_eq!(atlas.slice("hurt box").unwrap().user_data.text, "soft");
    assert_eq!(atlas.frames()[0].image.path(), "art/moth.aseprite?page=0");
}

#[test]
fn a_file_with_no_tags_has_one_clip_and_of_two_tags_with_one_name_both_are_kept() {
    let file = File::new(1, 1).frame(0).frame(0);
    assert_eq!(order(file.load(SpriteAtlas::read).unwrap().clip("all")), [0, 1, 2]);
    let atlas = file.tags(&[("a", [2, 9], 0, 0), ("a", [0, 1], 3, 1), ("gone", [5, 6], 0, 0)]);
    let atlas = atlas.load(SpriteAtlas::read).unwrap();
    assert_eq!([order(atlas.clip("a")), order(atlas.clips().last())], [vec![2], vec![1, 0]]);
}

#[test]
fn each_trimmed_frame_put_back_from_its_page_is_the_whole_frame() {
    // Strips that are long but thin, so that they take two pages and little time.
    let mut strips = File::new(130, 2_100).layer("a", LAYER).cel(on(0), 1, &[RED]);
    for (width, height) in [(1, 2_100), (130, 2), (1, 30), (2, 1_100)] {
        let pixels = Vec::from_iter((0..width * height).map(|at| [at as u8, height as u8, 0, 255]));
        strips = strips.frame(0).cel(on(0), width, &pixels);
    }
    for (file, pages) in [(moth(), 1), (strips, 2), (File::new(2, 2), 1)] {
        let (atlas, sprite) = (file.load(SpriteAtlas::read).unwrap(), file.read());
        for (index, frame) in atlas.frames().iter().enumerate() {
            let page = image(frame.image.path(), &file).unwrap();
            let whole = Image::from_fn(frame.source_size.x, frame.source_size.y, |x, y| {
                let inner = (glam::uvec2(x, y).as_ivec2() - frame.offset).as_uvec2();
                let at = inner.wrapping_add_signed(frame.area.corner());
                if inner.cmplt(frame.area.size()).all() {
                    page.pixel(at.x, at.y).unwrap()
                } else {
                    CLEAR
                }
            });
            assert!(whole == sprite.image(index), "frame {index} differs");
        }
        let last = &atlas.frames().last().unwrap().image;
        assert!(last.path().ends_with(&format!("page={}", pages - 1)), "{last:?}");
    }
}

#[test]
fn the_module_loads_a_file_by_its_content_and_an_image_by_either_extension_in_any_case() {
    let (mut game, bytes) = (Game::new(), &*moth().to_bytes().leak());
    for path in ["ćma nocna.ASE", "b.Aseprite"] {
        game.assets().embed(path, bytes);
        let (atlas, image) =
            (game.assets().load::<SpriteAtlas>(path), game.assets().load::<Image>(path));
        let sprite = game.assets().load::<Aseprite>(path);
        game.step(6);
        let assets = game.assets();
        assert!(assets.get(&assets.get(&atlas).unwrap().frames()[0].image).is_some());
        assert_eq!(assets.get(&image).cloned(), assets.get(&sprite).unwrap().image(0).ok());
    }
}
