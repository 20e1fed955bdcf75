use crate::*;

fn brightness(color: &Color) -> u32 {
    3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b)
}

fn rises(tones: &[Color]) -> bool {
    tones.is_sorted_by(|a, b| brightness(a) < brightness(b))
}

/// Above 0 for a colour that is more red than blue.
fn warmth(color: Color) -> f32 {
    (f32::from(color.r) - f32::from(color.b)) / f32::from(color.r.max(color.g).max(color.b))
}

#[test]
fn a_ramp_has_five_rising_tones_about_its_colour() {
    for color in [0xd9483b, 0xe8b13a, 0x58a847, 0x3f8fd1, 0x9b62c9, 0x8e8e8e].map(Color::hex) {
        let ramp = Ramp::of(color);
        assert!(ramp.len() == 5 && ramp[2] == color && rises(&ramp), "{ramp:?}");
    }
    assert!(Ramp::of(Color::rgba(0, 0, 0, 9)).iter().all(|tone| tone.a == 9));
    assert_eq!(Ramp::hex([1, 2, 3, 4, 0xff0000])[4], RED);
}

#[test]
fn shadows_are_cool_and_lights_are_warm_unless_the_game_says_otherwise() {
    for color in [0x8e8e8e, 0x40a040].map(Color::hex) {
        let ramp = Ramp::of(color);
        assert!(warmth(ramp[0]) < -0.1 && warmth(ramp[4]) > 0.04, "{ramp:?}");
        let swapped = Shading::default().with_cool(30.0).with_warm(220.0).tones::<7>(color);
        assert!(warmth(swapped[0]) > 0.1 && warmth(swapped[6]) < -0.04 && swapped[3] == color);
    }
    assert_eq!(Shading::default().with_turn(0.0).with_contrast(0.0).tones(RED), [RED; 4]);
    let odd = Shading::default().with_cool(f32::NAN).with_turn(f32::NAN).with_contrast(f32::NAN);
    assert_eq!(odd.tones(BLUE), [BLUE; 5]);
}

#[test]
fn ten_materials_have_six_rising_tones_and_a_game_can_register_more() {
    let mut materials = Materials::default();
    assert_eq!(materials.iter().filter(|(_, tones)| tones.len() == 6 && rises(tones)).count(), 10);
    let refusal = materials.get("jade").unwrap_err();
    assert_eq!(refusal.to_string(), "there is no material `jade`; register it first");

    let jade = Material(Shading::default().tones(Color::hex(0x3aa88a)));
    ["jade", "wood"].into_iter().for_each(|name| materials.register(name, jade));
    assert_eq!((materials.get("jade"), materials.get("wood")), (Ok(jade), Ok(jade)));
    assert_eq!(materials.iter().count(), 11);
}
