//! Blending, depth and culling.

use super::Checks;
use super::rig::*;
use crate::conformance::{Outcome, checks};
use crate::{
    Blend, BlendFactor, BlendOp, BlendPart, Compare, Cull, DepthState, PassDesc, Target, TexelRect,
    TextureDesc, TextureFormat, TextureId,
};

pub(super) const CHECKS: Checks = checks![
    each_blend_gives_its_colour,
    each_depth_test_passes_what_it_says,
    depth_is_tested_with_writes_off,
    depth_is_cleared_after_a_draw_with_writes_off,
    depth_goes_from_zero_to_one_and_can_be_sampled,
    front_faces_wind_counter_clockwise,
];

fn depth_target(rig: &mut Rig<'_>, size: [u32; 2]) -> Outcome<TextureId> {
    Ok(rig
        .list
        .create_texture(TextureDesc::target("depth", size).with_format(TextureFormat::Depth))?)
}

fn each_blend_gives_its_colour(rig: &mut Rig<'_>) -> Outcome {
    use BlendFactor::*;
    let custom = |source, destination, op| Blend {
        color: BlendPart { source, destination, op },
        ..Blend::REPLACE
    };
    let cases = [
        (Blend::REPLACE, [102, 51, 0, 102]),
        (Blend::ALPHA, [133, 112, 92, 224]),
        (Blend::ADD, [153, 153, 153, 204]),
        (Blend::MULTIPLY, [51, 82, 92, 204]),
        (Blend::SCREEN, [133, 133, 153, 224]),
        (Blend::ERASE, [31, 61, 92, 122]),
        (Blend::KEEP, [51, 102, 153, 204]),
        (custom(DestinationAlpha, Source, BlendOp::Subtract), [61, 20, 0, 102]),
        (custom(OneMinusDestinationAlpha, SourceAlpha, BlendOp::ReverseSubtract), [0, 31, 61, 102]),
        (custom(OneMinusDestination, Zero, BlendOp::Add), [82, 31, 0, 102]),
    ];
    let target = rig.target([cases.len() as u32, 1])?;
    let pipelines = cases
        .iter()
        .map(|&(blend, _)| rig.flat(|desc| desc.with_blend(blend)))
        .collect::<Outcome<Vec<_>>>()?;
    let mut pass = rig.list.begin_pass(PassDesc::new(target).with_clear([0.2, 0.4, 0.6, 0.8]))?;
    for (x, pipeline) in (0..).zip(pipelines) {
        pass.set_viewport(TexelRect::new([x, 0], [1, 1]))?;
        paint(&mut pass, pipeline, patch(ALL, [0.4, 0.2, 0.0, 0.4]), &[])?;
    }
    drop(pass);
    rig.expect_pixels(target, &cases.map(|(_, color)| color))
}

fn each_depth_test_passes_what_it_says(rig: &mut Rig<'_>) -> Outcome {
    let (target, depth) = (rig.target([3, 1])?, depth_target(rig, [3, 1])?);
    for (compare, picture) in [
        (Compare::Never, "..."),
        (Compare::Less, "R.."),
        (Compare::LessOrEqual, "RR."),
        (Compare::Equal, ".R."),
        (Compare::NotEqual, "R.R"),
        (Compare::GreaterOrEqual, ".RR"),
        (Compare::Greater, "..R"),
        (Compare::Always, "RRR"),
    ] {
        let flat = rig.flat(|desc| desc.with_depth(DepthState::default().with_compare(compare)))?;
        let desc = PassDesc::new(target).with_clear(CLEAR).with_depth(depth).with_clear_depth(0.5);
        let mut pass = rig.list.begin_pass(desc)?;
        for (x, depth) in (0..).zip([0.25, 0.5, 0.75]) {
            pass.set_viewport(TexelRect::new([x, 0], [1, 1]))?;
            paint(&mut pass, flat, patch(ALL, RED).at_depth(depth), &[])?;
        }
        drop(pass);
        rig.expect(target, picture)?;
    }
    Ok(())
}

fn depth_is_tested_with_writes_off(rig: &mut Rig<'_>) -> Outcome {
    let solid = rig.flat(|desc| desc.with_depth(DepthState::default()))?;
    let glass = rig.flat(|desc| desc.with_depth(DepthState::default().with_write(false)))?;
    let depth = depth_target(rig, [2, 2])?;
    rig.list.begin_frame([2, 2]);
    let mut pass = rig
        .list
        .begin_pass(PassDesc::new(Target::Screen).with_depth(depth).with_clear_depth(1.0))?;
    paint(&mut pass, solid, patch(LEFT, RED).at_depth(0.25), &[])?;
    paint(&mut pass, glass, patch(ALL, GREEN).at_depth(0.5), &[])?;
    paint(&mut pass, solid, patch(TOP, BLUE).at_depth(0.75), &[])?;
    drop(pass);
    rig.expect(Target::Screen, "RB RG")
}

fn depth_is_cleared_after_a_draw_with_writes_off(rig: &mut Rig<'_>) -> Outcome {
    let glass = rig.flat(|desc| desc.with_depth(DepthState::default().with_write(false)))?;
    let desc = PassDesc::new(rig.target([2, 1])?).with_depth(depth_target(rig, [2, 1])?);
    paint(&mut rig.list.begin_pass(desc.with_clear_depth(0.0))?, glass, patch(LEFT, RED), &[])?;
    paint(&mut rig.list.begin_pass(desc.with_clear_depth(1.0))?, glass, patch(RIGHT, GREEN), &[])?;
    rig.expect(desc.colors()[0].target, ".G")
}

fn depth_goes_from_zero_to_one_and_can_be_sampled(rig: &mut Rig<'_>) -> Outcome {
    let shadow = rig.pipeline(bare_patch_shader(""), |desc| {
        desc.with_targets(&[]).with_depth(DepthState::default())
    })?;
    let depth = depth_target(rig, [1, 2])?;
    let mut pass = rig.list.begin_pass(PassDesc::depth_only(depth).with_clear_depth(0.75))?;
    paint(&mut pass, shadow, patch(TOP, CLEAR).at_depth(0.25), &[])?;
    paint(&mut pass, shadow, patch(ALL, CLEAR).at_depth(-0.25), &[])?;
    drop(pass);
    let shader = patch_shader("vec4(texture(shadow, uv).r, gl_FragCoord.z, 0.0, 1.0)")
        .with_data_texture("shadow");
    let shown = rig.show([1, 2], shader, &[depth])?;
    rig.expect_pixels(shown, &[[64, 128, 0, 255], [191, 128, 0, 255]])
}

fn front_faces_wind_counter_clockwise(rig: &mut Rig<'_>) -> Outcome {
    rig.list.begin_frame([2, 1]);
    for target in [rig.target([2, 1])?.into(), Target::Screen] {
        for (cull, picture) in [(Cull::Back, "R."), (Cull::Front, ".G"), (Cull::None, "RG")] {
            let pipeline = rig
                .pipeline(patch_shader("gl_FrontFacing ? tint : tint.grba"), |desc| {
                    desc.with_cull(cull)
                })?;
            let mut pass = rig.list.begin_pass(PassDesc::new(target).with_clear(CLEAR))?;
            paint(&mut pass, pipeline, patch(LEFT, RED), &[])?;
            paint(&mut pass, pipeline, patch([1.0, 1.0, 0.0, -1.0], RED), &[])?;
            drop(pass);
            rig.expect(target, picture)?;
        }
    }
    Ok(())
}
