use png::{BitDepth, ColorType};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const INTERLACED: &[u8] = include_bytes!("files/interlaced.png");
/// Each is 16 by 8: an orange square, and then a blue one.
const BASELINE: &[u8] = include_bytes!("files/baseline.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("files/progressive.jpg");
const CMYK: &[u8] = include_bytes!("files/cmyk.jpg");
const GIF: &[u8] = include_bytes!("files/keyed.gif");
const BMPS: [&[u8]; 2] = [include_bytes!("files/indexed.bmp"), include_bytes!("files/true.bmp")];
const GREY: &[u8] = include_bytes!("files/grey.jpg");

/// Writes two pixels as a PNG, and reads them. `transparent` is the `tRNS` chunk.
fn through_png(colour: ColorType, depth: u8, row: &[u8], transparent: &[u8]) -> [[u8; 4]; 2] {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::from_u8(depth).unwrap());
    if colour == ColorType::Indexed {
        encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    Image::decode(&file).unwrap().pixels().try_into().unwrap()
}

/// The same samples in 16 bits.
fn wide(row: &[u8]) -> Vec<u8> {
    row.iter().flat_map(|&sample| [sample; 2]).collect()
}

#[test]
fn grey_pngs_of_every_depth_become_rgba() {
    let rows: [(u8, &[u8], u8); 5] = [
        (1, &[0x80], 0),
        (2, &[0xd0], 85),
        (4, &[0xf2], 34),
        (8, &[255, 7], 7),
        (16, &[255, 255, 7, 7], 7),
    ];
    for (depth, row, grey) in rows {
        let pixels = through_png(ColorType::Grayscale, depth, row, &[]);
        assert_eq!(pixels, [[255; 4], [grey, grey, grey, 255]], "{depth} bits");
    }
}

#[test]
fn indexed_pngs_of_every_depth_take_their_palette_and_its_alpha() {
    for (depth, row) in [(1, &[0x40][..]), (2, &[0x10]), (4, &[0x01]), (8, &[0, 1])] {
        let read = |alphas| through_png(ColorType::Indexed, depth, row, alphas);
        assert_eq!(read(&[]), [[1, 2, 3, 255], [4, 5, 6, 255]], "{depth} bits");
        assert_eq!(read(&[9]), [[1, 2, 3, 9], [4, 5, 6, 255]], "{depth} bits");
    }
}

#[test]
fn colour_and_alpha_pngs_of_both_depths_keep_straight_alpha() {
    let cases: [(_, &[u8], _); 3] = [
        (ColorType::GrayscaleAlpha, &[9, 0, 200, 50], [[9, 9, 9, 0], [200, 200, 200, 50]]),
        (ColorType::Rgb, &[1, 2, 3, 4, 5, 6], [[1, 2, 3, 255], [4, 5, 6, 255]]),
        (ColorType::Rgba, &[1, 2, 3, 0, 250, 5, 6, 50], [[1, 2, 3, 0], [250, 5, 6, 50]]),
    ];
    for (colour, row, pixels) in cases {
        assert_eq!(through_png(colour, 8, row, &[]), pixels);
        assert_eq!(through_png(colour, 16, &wide(row), &[]), pixels);
    }
}

#[test]
fn a_pngs_colour_key_is_transparent() {
    let alphas = |pixels: [[u8; 4]; 2]| pixels.map(|pixel| pixel[3]);
    let row = [1, 2, 3, 4, 5, 6];
    assert_eq!(alphas(through_png(ColorType::Rgb, 8, &row, &[0, 4, 0, 5, 0, 6])), [255, 0]);
    assert_eq!(alphas(through_png(ColorType::Rgb, 16, &wide(&row), &wide(&row[..3]))), [0, 255]);
    assert_eq!(alphas(through_png(ColorType::Grayscale, 4, &[0xf2], &[0, 2])), [255, 0]);
}

#[test]
fn an_interlaced_png_has_every_pixel_in_its_place() {
    let grey = |level| [level, level, level, 255];
    assert_eq!(Image::decode(INTERLACED), Image::from_fn(9, 7, |x, y| grey((y * 10 + x) as u8)));
}

#[test]
fn baseline_progressive_cmyk_and_grey_jpegs_become_rgba() {
    let colours = [[200, 40, 10, 255], [10, 90, 220, 255]];
    let greys = [[84, 84, 84, 255], [81, 81, 81, 255]];
    for (file, expected) in
        [(BASELINE, colours), (PROGRESSIVE, colours), (CMYK, colours), (GREY, greys)]
    {
        let image = Image::decode(file).unwrap();
        let corners = [image.pixel(0, 0).unwrap(), image.pixel(15, 7).unwrap()];
        let mut pairs = corners.as_flattened().iter().zip(expected.as_flattened());
        assert!(pairs.all(|(got, wanted)| got.abs_diff(*wanted) <= 2), "{corners:?}");
        assert_eq!(image.size(), [16, 8]);
    }
}

#[test]
fn gifs_keep_their_transparency_and_bmps_come_the_right_way_up() {
    let colors = [[255, 0, 255, 255], [10, 20, 30, 255], [200, 100, 0, 255]];
    let mut expected = Image::from_fn(3, 2, |x, y| colors[(x + y) as usize % 3]).unwrap();
    assert_eq!(BMPS.map(|file| Image::decode(file).unwrap()), [expected.clone(), expected.clone()]);
    expected.pixels_mut().iter_mut().filter(|it| it[1] == 0).for_each(|it| it[3] = 0);
    assert_eq!(Image::decode(GIF).unwrap().pixels(), expected.pixels());
}

#[test]
fn the_contents_decide_the_format_and_not_the_extension() {
    let mut game = Game::new();
    game.write("photo.png", BASELINE);
    assert_eq!(game.load("photo.png"), Image::decode(BASELINE));
}

#[test]
fn a_size_past_a_limit_is_refused_before_its_memory_is_taken() {
    let claiming = |width, height| {
        let mut file = Vec::new();
        drop(png::Encoder::new(&mut file, width, height).write_header());
        file
    };
    let mut photo = BASELINE.to_vec();
    let frame = photo.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    photo[frame + 5..][..4].fill(0x3f);
    let files =
        [(claiming(16_385, 1), 16_384), (claiming(8_193, 8_192), 1 << 26), (photo, 1 << 26)];
    for (file, expected) in files {
        let heap = allocation_counter::measure(|| {
            let error = Image::decode(&file).unwrap_err();
            assert!(
                matches!(error, LoadError::TooLarge { limit, .. } if limit == expected),
                "{error}"
            );
        });
        assert!(heap.bytes_total < 1 << 20);
    }
    assert_eq!(Image::decode(&png_file(16_384, 1, [0; 4])).unwrap().size(), [16_384, 1]);
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for (file, optional_end) in [(INTERLACED, 12), (BASELINE, 0), (PROGRESSIVE, 0)] {
        for length in 0..file.len() - optional_end {
            assert!(Image::decode(&file[..length]).is_err(), "{length} of {}", file.len());
        }
    }
}

#[test]
fn code_can_make_and_paint_an_image() {
    let mut image = Image::from_fn(2, 3, |x, y| [x as u8, y as u8, 0, 255]).unwrap();
    image.pixels_mut()[0] = [9; 4];
    let pixels = [(0, 0), (1, 2), (2, 0), (0, 3)].map(|(x, y)| image.pixel(x, y));
    assert_eq!(pixels, [Some([9; 4]), Some([1, 2, 0, 255]), None, None]);
    assert_eq!(Image::from_bytes(2, 3, image.bytes().into()), Ok(image));
}

#[test]
fn an_image_cannot_be_empty_too_large_or_at_odds_with_its_size() {
    for (width, height) in [(0, 1), (1, 0), (u32::MAX, u32::MAX)] {
        assert!(Image::from_fn(width, height, |_, _| unreachable!()).is_err());
    }
    let error = Image::from_bytes(2, 1, vec![0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "2 by 1 pixels take 8 bytes, not 7");
    assert!(serde_json::from_str::<Image>(r#"{ "size": [2, 1], "bytes": [0] }"#).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_damaged_file_gives_a_whole_image_or_an_error(
        file in prop::sample::select(&[INTERLACED, BASELINE, PROGRESSIVE, CMYK, GREY, GIF, BMPS[0], BMPS[1]][..]),
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = file.to_vec();
        edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file) = byte);
        if let Ok(image) = Image::decode(&file) {
            prop_assert_eq!(image.pixels().len() as u32, image.size()[0] * image.size()[1]);
        }
    }
}

#[test]
fn an_image_comes_back_from_its_png() {
    let image = Image::from_fn(3, 2, |x, y| [x as u8, y as u8, 7, 128]).unwrap();
    assert_eq!(Image::decode(&image.to_png().unwrap()), Ok(image));
}
