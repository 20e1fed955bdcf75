//! Outlines, shadows and frames.

use crate::*;

/// The outline's colours above, left of, right of and below a square.
fn sides(outline: &Outline, fill: Color) -> [Color; 4] {
    let mut image = blank(4, 4);
    Brush::new(&mut image).rect(Rect::new(1.0, 1.0, 2.0, 2.0), fill);
    outline.apply(&mut image);
    let pixels = pixels_of(&image);
    assert_eq!((pixels.len(), pixels[&(1, 1)]), (12, fill), "corners stay clear");
    [(1, 0), (0, 1), (3, 1), (1, 3)].map(|at| pixels[&at])
}

#[test]
fn an_outline_is_dark_on_the_unlit_side_and_the_fills_shade_elsewhere() {
    let (outline, shade) = (Outline::default().with_dark(BLUE), Ramp::of(RED)[0]);
    assert_eq!(sides(&outline, RED), [shade, shade, BLUE, BLUE]);
    assert_eq!(sides(&outline.with_light(Vec2::X), RED), [BLUE, BLUE, shade, BLUE]);
}

#[test]
fn with_ramps_an_outline_stays_in_the_palette() {
    let outline = Outline::default().with_dark(BLUE).with_ramp(&GREYS);
    let lit = [GREYS[4], GREYS[1], GREYS[0], RED].map(|fill| sides(&outline, fill)[0]);
    assert_eq!(lit, [GREYS[2], GREYS[0], BLUE, BLUE]);
    assert_eq!(sides(&outline.with_steps(1), GREYS[4])[0], GREYS[3]);
}

#[test]
fn a_shadow_is_two_to_one_in_two_tones_and_gets_no_outline() {
    let shadow = GroundShadow::default();
    let mut image = shadow.image(20).unwrap();
    let pixels = pixels_of(&image);
    assert_eq!(extent(&pixels), [IVec2::ZERO, ivec2(19, 9)]);
    assert_eq!(
        [(10, 5), (0, 5), (10, 0)].map(|at| pixels[&at]),
        [shadow.core, shadow.rim, shadow.rim]
    );
    Outline::default().apply(&mut image);
    assert_eq!(pixels_of(&image), pixels);

    assert_eq!(shadow.with_squash(4.0).image(20).unwrap().size(), [20, 5]);
    let refusal = shadow.image(0).unwrap_err().to_string();
    assert_eq!(refusal, "the width of a shadow is 0; keep it from 1 to 4096");
}

#[test]
fn a_shadow_goes_behind_what_is_painted() {
    let mut image = blank(20, 20);
    let mut brush = Brush::new(&mut image);
    brush.pixel(vec2(10.0, 10.0), RED);
    GroundShadow::default().with_core(BLUE).paint(&mut brush, vec2(10.0, 10.0), 8.0);
    assert_eq!([(10, 10), (9, 10)].map(|at| pixels_of(&image)[&at]), [RED, BLUE]);
}

#[test]
fn a_frame_mirrors_its_corner_about_one_row_and_one_column() {
    let corner = Image::from_fn(3, 2, |x, y| [(x + 3 * y) as u8, 0, 0, 255]).unwrap();
    let (frame, slices) = frame_from_corner(&corner).unwrap();
    let reds = Vec::from_iter(frame.pixels().iter().map(|pixel| pixel[0]));
    assert_eq!(reds, [[0, 1, 2, 1, 0], [3, 4, 5, 4, 3], [0, 1, 2, 1, 0]].concat());
    assert_eq!((frame.size(), slices.borders), ([5, 3], [2, 1, 2, 1]));
    assert!(matches!(frame_from_corner(&blank(1025, 1)), Err(PixelError::OutOfRange(_))));
}
