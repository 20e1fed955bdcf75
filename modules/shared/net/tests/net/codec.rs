use std::f64::consts::{FRAC_PI_2, PI, TAU};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpweft_net::movement::*;
use warpweft_net::*;

use crate::fixtures::at;

fn hex(body: NetBody) -> String {
    let mut bytes = Vec::new();
    body.write([0, 0], &mut bytes);
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_body_is_sixteen_bytes_that_saturate() {
    let usual = NetBody { aim: FRAC_PI_2, anim: 3, hp: 70000.0, flags: 511, ..at(1, 1.5, -2.25) };
    assert_eq!(hex(usual), "00000001 000c ffee 40 03 00011170 01ff".replace(' ', ""));
    let extreme =
        NetBody { aim: -PI, anim: 300, hp: -5.0, flags: 70000, ..at(-1, 5000.0, -5000.0) };
    assert_eq!(hex(extreme), "ffffffff 7fff 8000 80 ff fffffffb ffff".replace(' ', ""));
}

#[test]
fn ties_round_towards_positive_infinity() {
    let cases = [
        (0.5, 1.0),
        (-0.5, 0.0),
        (-1.5, -1.0),
        (2.5, 3.0),
        (0.5f64.next_down(), 0.0),
        (-0.51, -1.0),
    ];
    for (steps, rounded) in cases {
        let body = NetBody { hp: steps, aim: steps * TAU / 256.0, ..at(1, steps / 8.0, 0.0) };
        let NetBody { position: [x, _], hp, aim, .. } = body.quantized([0, 0]);
        assert_eq!([x * 8.0, hp, aim / TAU * 256.0], [rounded; 3], "{steps}");
    }
}

#[test]
fn nan_is_zero_and_infinity_saturates() {
    let all = |value| NetBody { aim: value, hp: value, ..at(1, value, -value) }.quantized([0, 0]);
    assert_eq!(all(f64::NAN), at(1, 0.0, 0.0));
    assert_eq!(all(f64::INFINITY), NetBody { hp: i32::MAX.into(), ..at(1, 4095.875, -4096.0) });
}

#[test]
fn an_aim_wraps_and_arrives_from_minus_pi_up_to_pi() {
    for (aim, arrives) in [(PI, -PI), (TAU, 0.0), (3.0 * FRAC_PI_2, -FRAC_PI_2), (-7.0 * PI, -PI)] {
        assert_eq!(NetBody { aim, ..NetBody::default() }.quantized([0, 0]).aim, arrives);
        assert_eq!(MoveInput::new([0, 0], aim, 0).aim(), arrives);
    }
}

#[test]
fn an_origin_carries_a_body_past_4096_pixels() {
    let far = at(1, 1_000_000.125, -70_000.5);
    assert_eq!(far.quantized([1_001_000, -71_000]), far);
}

#[test]
fn bad_bytes_say_what_is_wrong() {
    assert_eq!(u32::from_bytes(&[0; 3]), Err(WireError::CutShort));
    assert_eq!(u32::from_bytes(&[0; 6]), Err(WireError::LeftOver(2)));
    assert_eq!(Vec::<u64>::from_bytes(&[255; 12]), Err(WireError::CutShort));
    let said = [
        bool::from_bytes(&[2]).unwrap_err(),
        f64::from_bytes(&f64::NAN.to_bytes()).unwrap_err(),
        String::from_bytes(&[0, 0, 0, 1, 0xff]).unwrap_err(),
        WallGrid::from_bytes(&[255, 255, 255, 255, 0, 0, 0, 1, 0]).unwrap_err(),
    ];
    for (error, word) in said.iter().zip(["0 nor 1", "finite", "UTF-8", "size"]) {
        assert!(error.to_string().contains(word), "{error}");
    }
}

#[test]
fn a_hellos_ticket_stays_out_of_logs() {
    assert!(!format!("{:?}", Hello::new("a", "b").with_ticket([123])).contains("123"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_quantiser_gives_what_the_bytes_do(
        (id, anim, flags, origin) in any::<(i32, u32, u32, [i16; 2])>(),
        position in [-4e4..4e4, -4e4..4e4],
        (aim, hp) in (-20.0..20.0, prop::num::f64::ANY),
    ) {
        let (body, origin) = (NetBody { id, position, aim, anim, hp, flags }, origin.map(i32::from));
        let mut bytes = Vec::new();
        body.write(origin, &mut bytes);
        let read = NetBody::read(origin, &mut &*bytes).unwrap();
        prop_assert_eq!((bytes.len(), read, read), (16, body.quantized(origin), read.quantized(origin)));
        prop_assert!((-PI..PI).contains(&read.aim));
    }
}
