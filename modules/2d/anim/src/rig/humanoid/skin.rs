//! A plain figure of capsules.

use glam::{Vec2, vec2};
use warpweft_stage::{Color, Shape};
use warpweft_transform::Transform2d;

use super::{HEAD_RADIUS, Humanoid};
use crate::{Skin, SkinPart};

impl Humanoid {
    /// A figure of round shapes, in these colours. The far limbs are darker.
    pub fn skin(shirt: Color, trousers: Color, skin: Color) -> Skin {
        let skeleton = Self::skeleton();
        let darker = |color: Color, share| color.lerp(Color { a: color.a, ..Color::BLACK }, share);
        let capsule = |bone: usize, color| {
            let end = Vec2::X * skeleton.bones()[bone].length;
            SkinPart::shape(
                bone,
                Shape::line(Vec2::ZERO, end, 2.0 * Self::radius(bone)).with_fill(color),
            )
        };
        let arm = |arm: usize, shade| {
            [(arm + 1, skin), (arm + 2, skin), (arm, shirt)]
                .map(|it| capsule(it.0, darker(it.1, shade)))
        };
        let hair = darker(trousers, 0.45);
        let leg = |thigh: usize, shade| {
            [(thigh + 1, trousers), (thigh, trousers), (thigh + 2, darker(trousers, 0.3))]
                .map(|(bone, color)| capsule(bone, darker(color, shade)))
        };
        // From the middle of the head, upwards and forwards.
        let middle = Vec2::X * skeleton.bones()[Self::HEAD].length;
        let dot = |up, forwards, radius, color| {
            let place = Transform2d::from(middle + vec2(up, forwards));
            SkinPart::shape(Self::HEAD, Shape::circle(radius).with_fill(color))
                .with_transform(place)
        };
        let neck = Shape::line(Vec2::ZERO, middle, 4.0).with_fill(darker(skin, 0.15));
        let trunk = [
            SkinPart::shape(Self::HEAD, neck),
            capsule(Self::SPINE, darker(shirt, 0.14)),
            capsule(Self::CHEST, darker(shirt, 0.14)),
        ];
        let head = [
            dot(0.2, -0.5, HEAD_RADIUS - 0.2, hair),
            dot(-1.0, 1.0, HEAD_RADIUS - 1.2, skin),
            dot(-1.3, 5.5, 1.1, skin),
            dot(0.2, 3.3, 0.85, darker(skin, 0.85)),
        ];
        let behind = [arm(Self::FAR_ARM, 0.32), leg(Self::FAR_THIGH, 0.32), trunk];
        let parts = behind.into_iter().flatten().chain([capsule(Self::HIPS, trousers)]).chain(head);
        Skin::new(parts.chain(leg(Self::NEAR_THIGH, 0.0)).chain(arm(Self::NEAR_ARM, 0.0)))
    }
}
