//! The meshes of slimes, pickups and beacons. Each is one batch, however many there are.

mod lathe;

use std::f32::consts::TAU;

use lathe::Lathe;
use warpweft::assets::LoadError;
use warpweft::math::Affine3A;
use warpweft::prelude::*;
use warpweft::render3d::{DrawOrder, Material, MeshInstance, ShaderPart};

/// A beacon's crystal, unlit and lit.
pub(super) const COLD: Vec3 = vec3(0.05, 0.09, 0.16);
pub(super) const FIRE: Vec3 = vec3(2.6, 1.15, 0.25);

const UPRIGHT: Quat = Quat::IDENTITY;
const AS_IS: Affine3A = Affine3A::IDENTITY;
const LEAF: u32 = 0x4fae5a;

fn glossy(glow: f32) -> Material {
    let gloss = ShaderPart::new("gloss").with_uniform("gloss_glow", [glow, 0.0, 0.0, 0.0]);
    Material::toon().with_part(gloss.with_fragment(include_str!("gloss.frag")))
}

fn trinket(assets: &mut Assets) -> Handle<Material> {
    assets.add("trinket", glossy(0.45).with_casts_shadow(false).with_outline(None))
}

/// A drop that is 1 m across and faces -z. It is white, to be tinted.
pub(super) fn slime(assets: &mut Assets) -> Result<MeshInstance, LoadError> {
    let line = [
        (0.0, 0.0),
        (0.3, 0.01),
        (0.44, 0.08),
        (0.5, 0.2),
        (0.5, 0.32),
        (0.45, 0.46),
        (0.35, 0.59),
        (0.22, 0.68),
        (0.11, 0.74),
        (0.05, 0.81),
        (0.0, 0.84),
    ];
    let body = Lathe::default().turn(&line.map(Vec2::from), 24, AS_IS, 0xe8e8e8);
    let mouth = body.ball(vec3(0.0, 0.27, -0.495), vec3(0.045, 0.022, 0.015), UPRIGHT, 0x30202c);
    let face = [-1.0, 1.0].into_iter().fold(mouth, |face, side| {
        let turn = Quat::from_rotation_y(-0.36 * side) * Quat::from_rotation_x(0.25);
        face.ball(vec3(0.17 * side, 0.39, -0.44), vec3(0.055, 0.09, 0.03), turn, 0x14101c).ball(
            vec3(0.17 * side + 0.015, 0.43, -0.458),
            Vec3::splat(0.02),
            UPRIGHT,
            0xffffff,
        )
    });
    Ok(MeshInstance::new(assets.add("slime", face.finish()?), assets.add("jelly", glossy(0.12))))
}

/// In the order of the items.
pub(super) fn items(assets: &mut Assets) -> Result<[MeshInstance; 3], LoadError> {
    let around = |count: u8| {
        (0..count).map(move |it| Quat::from_rotation_y(TAU * f32::from(it) / f32::from(count)))
    };
    let leaves = |lathe: Lathe, count, y: f32, tilt: f32, radii: Vec3, rgb| {
        around(count).fold(lathe, |lathe, turn| {
            let turn = turn * Quat::from_rotation_z(tilt);
            lathe.ball(Vec3::Y * y + turn * Vec3::X * radii.x, radii, turn, rgb)
        })
    };
    let ball =
        |y, radius, rgb| Lathe::default().ball(Vec3::Y * y, Vec3::splat(radius), UPRIGHT, rgb);

    let flower = leaves(ball(0.06, 0.07, 0xff7a2e), 6, 0.0, 0.6, vec3(0.14, 0.02, 0.07), 0xffd23e);
    let flower = leaves(flower, 3, -0.05, -0.35, vec3(0.11, 0.015, 0.05), LEAF);
    let berries = around(3).fold(ball(-0.12, 0.09, 0xb040d0), |bunch, turn| {
        bunch.ball(turn * Vec3::X * 0.09, Vec3::splat(0.095), UPRIGHT, 0x9a48e8)
    });
    let berries = leaves(berries, 3, 0.08, 0.45, vec3(0.1, 0.015, 0.05), LEAF);
    let pearl =
        leaves(ball(0.06, 0.11, 0xfff0f4), 7, -0.08, 0.4, vec3(0.12, 0.02, 0.075), 0x6fc8dc);

    let material = trinket(assets);
    let meshes = [
        ("sunpetal", flower.finish()?),
        ("duskberry", berries.finish()?),
        ("pearl", pearl.finish()?),
    ];
    Ok(meshes.map(|(name, mesh)| MeshInstance::new(assets.add(name, mesh), material.clone())))
}

/// The stand, the crystal, and a shaft of light that is 1 m high and 1 m in radius.
pub(super) fn beacon(assets: &mut Assets) -> Result<[MeshInstance; 3], LoadError> {
    // The foot goes on below the ground, for slopes.
    let stone = [
        (0.56, -0.4),
        (0.56, 0.14),
        (0.42, 0.18),
        (0.4, 0.32),
        (0.22, 0.4),
        (0.16, 0.85),
        (0.24, 0.92),
    ];
    let bowl = [(0.2, 0.9), (0.38, 1.0), (0.46, 1.16), (0.38, 1.16), (0.0, 1.02)];
    let stand = Lathe::default().turn(&stone.map(Vec2::from), 8, AS_IS, 0xc9c4b8).turn(
        &bowl.map(Vec2::from),
        8,
        AS_IS,
        0xc8923c,
    );
    let gem = [(0.0, -0.34), (0.2, -0.08), (0.18, 0.14), (0.0, 0.42)].map(Vec2::from);
    let crystal = Lathe::default().turn(&gem, 6, AS_IS, 0xffffff);
    let shaft = Lathe::default().turn(&[Vec2::X, Vec2::ONE], 12, AS_IS, 0xffffff);
    let light = Material::new([ShaderPart::new("shaft").with_fragment(include_str!("shaft.frag"))]);
    let light = assets.add("shaft", light.with_order(DrawOrder::Transparent));
    Ok([
        MeshInstance::new(
            assets.add("stand", stand.faceted()?),
            assets.add("stand", Material::toon()),
        ),
        MeshInstance::new(assets.add("crystal", crystal.faceted()?), trinket(assets)),
        MeshInstance::new(assets.add("shaft", shaft.finish()?), light)
            .with_tint(vec3(2.6, 1.6, 0.55).extend(1.0)),
    ])
}
