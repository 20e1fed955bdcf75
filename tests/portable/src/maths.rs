//! A table of what simulations compute with, at random arguments.

use warpweft::math::{self, EulerRot, Mat4};
use warpweft::prelude::*;
use warpweft::procgen::Simplex;

const ROWS: usize = 2000;

#[derive(Component)]
struct Row(Vec<f32>);

pub(crate) fn tabulate() -> World {
    let (mut world, mut random) = (World::new(), Random::new(1));
    for _ in 0..ROWS {
        let (angle, share) = (random.within(-40.0..40.0), random.fraction());
        let (sine, cosine) = math::sin_cos(angle);
        let of_angle = [math::sin, math::cos, math::tan, math::exp].map(|of| of(angle));
        let of_share = [math::asin, math::acos, math::ln].map(|of| of(share));
        let of_both = [math::atan2, math::powf].map(|of| of(share, angle));

        let turn = Quat::from_euler(EulerRot::YXZ, angle, share, sine);
        let turn = turn.slerp(Quat::from_rotation_x(angle) * turn, share);
        let point =
            Mat4::from_rotation_translation(turn, Vec3::ONE).inverse().transform_point3(Vec3::X);
        let others = [
            sine,
            cosine,
            Vec2::from_angle(angle).angle_to(point.truncate()),
            random.within(0..ROWS) as f32,
        ];
        world.spawn(Row([&of_angle[..], &of_share, &of_both, &point.to_array(), &others].concat()));
    }
    let mut heights = vec![0.0; ROWS];
    Simplex::new(1).fill_grid(&mut heights, 50, |x, y| vec2(x as f32, y as f32) * 0.37);
    world.spawn(Row(heights));
    world
}
