use warpweft_runtime::math::{DVec3, Quat, ivec2, vec2};
use warpweft_tween::{Curve, Curve::*, Ease, Tweenable};

const CURVES: [Curve; 10] = [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce];

fn samples(ease: Ease) -> Vec<f32> {
    (0..=2000).map(|at| ease.at(at as f32 / 2000.0)).collect()
}

#[test]
fn every_ease_goes_from_exactly_0_to_exactly_1_with_no_jump() {
    for ease in CURVES.into_iter().flat_map(|it| [Ease::In(it), Ease::Out(it), Ease::InOut(it)]) {
        assert_eq!(
            [-1.0, 0.0, f32::NAN, 1.0, 9.0].map(|at| ease.at(at)),
            [0.0, 0.0, 0.0, 1.0, 1.0]
        );
        assert!(samples(ease).windows(2).all(|two| (two[1] - two[0]).abs() < 0.04), "{ease:?}");
    }
}

#[test]
fn each_curve_has_its_usual_value_half_way() {
    let usual = [0.2929, 0.25, 0.125, 0.0625, 0.03125, 0.0303, 0.134, -0.0877, -0.0152, 0.2344];
    for (curve, usual) in CURVES.into_iter().zip(usual) {
        let found = [
            Ease::In(curve).at(0.5),
            1.0 - Ease::Out(curve).at(0.5),
            2.0 * Ease::InOut(curve).at(0.25),
        ];
        assert!(found.iter().all(|found| (found - usual).abs() < 1e-3), "{curve:?} {found:?}");
    }
    assert_eq!(Ease::Linear.at(0.3), 0.3);
}

#[test]
fn back_overshoots_by_a_tenth_and_a_bounce_never_does() {
    let highest = |curve| samples(Ease::Out(curve)).into_iter().fold(0.0, f32::max);
    assert!((highest(Back) - 1.1).abs() < 1e-3);
    assert_eq!(highest(Bounce), 1.0);
}

#[test]
fn values_mix_by_their_kind() {
    assert_eq!(vec2(0.0, 4.0).mix(&vec2(2.0, 0.0), 0.25), vec2(0.5, 3.0));
    assert_eq!([0u8.mix(&3, 0.5), 0u8.mix(&250, 1.1), 10u8.mix(&250, -0.1)], [2, 255, 0]);
    assert_eq!((0u64.mix(&(1 << 40), 0.5), 0usize.mix(&7, 0.5)), (1 << 39, 4));
    assert_eq!(ivec2(0, 0).mix(&ivec2(3, -3), 0.25), ivec2(1, -1));
    assert_eq!([0u8, 255, 9].mix(&[255, 0, 9], 0.5), [128, 128, 9]);
    assert_eq!(DVec3::splat(5e7).mix(&DVec3::splat(5e7 + 0.5), 0.5), DVec3::splat(5e7 + 0.25));
    let turn = Quat::from_rotation_z(3.0).mix(&Quat::from_rotation_z(-3.0), 0.5);
    assert!(turn.angle_between(Quat::from_rotation_z(std::f32::consts::PI)) < 1e-3);
}
