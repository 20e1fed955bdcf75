//! The editor's whole-number arithmetic, against the formulas of the W3C's compositing standard.

use super::writer::*;
use crate::*;

type Rgb = [f32; 3];

fn blended(mode: u16, under: &[Pixel], over: &[Pixel]) -> Vec<Pixel> {
    let width = under.len() as u16;
    let file = File::new(width, 1).layer("under", LAYER).layer("over", Layer { mode, ..LAYER });
    file.cel(on(0), width, under).cel(on(1), width, over).pixels(0)
}

fn channel(mode: u16, b: f32, s: f32) -> f32 {
    match mode {
        0 => s,
        1 => b * s,
        2 => b + s - b * s,
        3 => channel(8, s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => channel(18, b, 1.0 - s),
        7 => 1.0 - channel(18, 1.0 - b, s),
        8 if s <= 0.5 => 2.0 * b * s,
        8 => channel(2, b, 2.0 * s - 1.0),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 if b <= 0.25 => b + (2.0 * s - 1.0) * (((16.0 * b - 12.0) * b + 4.0) * b - b),
        9 => b + (2.0 * s - 1.0) * (b.sqrt() - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => (b + s).min(1.0),
        17 => (b - s).max(0.0),
        _ if b == 0.0 => 0.0,
        _ => (b / s).min(1.0),
    }
}

fn standard(mode: u16, under: Rgb, over: Rgb) -> Rgb {
    let [under, over] = [under, over].map(glam::Vec3::from);
    let lum = |color: glam::Vec3| color.dot(glam::vec3(0.3, 0.59, 0.11));
    let sat = |color: glam::Vec3| color.max_element() - color.min_element();
    let set_sat = |color: glam::Vec3, to| (color - color.min_element()) / sat(color) * to;
    let set_lum = |color: glam::Vec3, to: f32| {
        let away = color - lum(color);
        let fits = (to / -away.min_element()).min((1.0 - to) / away.max_element()).min(1.0);
        (away * fits + to).into()
    };
    match mode {
        12 => set_lum(set_sat(over, sat(under)), lum(under)),
        13 => set_lum(set_sat(under, sat(over)), lum(under)),
        14 => set_lum(over, lum(under)),
        15 => set_lum(under, lum(over)),
        _ => [0, 1, 2].map(|at| channel(mode, under[at], over[at])),
    }
}

#[test]
fn each_of_the_19_modes_mixes_opaque_colours_as_the_standard_does() {
    let mut roll = dice();
    let colors =
        std::iter::repeat_with(|| [roll(256) as u8, roll(256) as u8, roll(256) as u8, 255]);
    let colors = Vec::from_iter(colors.filter(|it| it[0] != it[1] && it[1] != it[2]).take(800));
    let (under, over) = colors.split_at(400);
    let unit = |pixel: Pixel| [0, 1, 2].map(|at| f32::from(pixel[at]) / 255.0);
    for mode in 0..19 {
        for ((&under, &over), found) in under.iter().zip(over).zip(blended(mode, under, over)) {
            let wanted = standard(mode, unit(under), unit(over));
            let is_near = (0..3).all(|at| (unit(found)[at] - wanted[at]).abs() < 1.1 / 255.0);
            assert!(is_near && found[3] == 255, "mode {mode}: {over:?} on {under:?} is {found:?}");
        }
    }
}

#[test]
fn a_mode_does_nothing_over_a_clear_pixel_and_less_over_a_faint_one() {
    let over = [200, 100, 50, 255];
    for mode in 0..19 {
        assert_eq!(blended(mode, &[CLEAR, RED], &[over, CLEAR]), [over, RED]);
    }
    // It goes half of the way to black, and then half of the rest.
    assert_eq!(blended(1, &[[0, 0, 0, 128]], &[over]), [[50, 25, 12, 255]]);
}

#[test]
fn translucent_pixels_add_their_alphas_and_weigh_their_colours() {
    assert_eq!(blended(0, &[[255, 0, 0, 128]], &[[0, 0, 255, 128]]), [[85, 0, 170, 192]]);
}

#[test]
fn the_saturation_of_a_grey_is_tinted_as_the_editor_tints_it() {
    let [[red, green, blue, _]] = blended(13, &[[100, 100, 100, 255]], &[BLUE])[..] else {
        panic!()
    };
    assert_eq!((red - green, green), (100, blue));
}

#[test]
fn a_grayscale_sprite_stays_grey_in_every_mode() {
    for mode in 0..19 {
        let file = File { bits: 16, ..File::new(1, 1) }.layer("under", LAYER);
        let file = file.layer("over", Layer { mode, ..LAYER }).cel(on(0), 1, &[[100_u8, 255]]);
        let [red, green, blue, _] = file.cel(on(1), 1, &[[180_u8, 255]]).pixels(0)[0];
        assert!(red == green && green == blue, "mode {mode}");
        assert!(!(12..16).contains(&mode) || red == 180, "mode {mode}");
    }
}
