//! Targets, which way is up in them, and rectangles.

use super::Checks;
use super::rig::*;
use crate::conformance::{Outcome, checks, needs};
use crate::{Blend, DepthState, PassDesc, Target, TexelRect, TextureDesc, TextureFormat};

pub(super) const CHECKS: Checks = checks![
    a_pass_clears_or_keeps,
    up_is_up_in_targets_and_on_the_screen,
    the_screen_keeps_its_picture_until_it_is_resized,
    frag_coord_starts_at_the_top_left,
    a_scissor_starts_at_the_top_left_and_ends_with_its_pass,
    a_viewport_starts_at_the_top_left_and_ends_with_its_pass,
    each_output_goes_to_its_own_target,
    a_one_channel_target_keeps_red,
    a_float_target_holds_more_than_one,
    multisampling_softens_an_edge_in_every_target,
    a_multisampled_pass_with_depth_resolves_to_the_screen,
];

/// A texture and the screen, since backends tend to treat them differently.
fn both_kinds(rig: &mut Rig<'_>, size: [u32; 2]) -> Outcome<[Target; 2]> {
    rig.list.begin_frame(size);
    Ok([rig.target(size)?.into(), Target::Screen])
}

fn a_pass_clears_or_keeps(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for target in both_kinds(rig, [2, 1])? {
        rig.list.begin_pass(PassDesc::new(target).with_clear([0.5, 0.25, 0.75, 0.5]))?;
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, flat, patch(LEFT, RED), &[])?;
        // Any conversion of colours would move these values.
        rig.expect_pixels(target, &[[255, 0, 0, 255], [128, 64, 191, 128]])?;
    }
    Ok(())
}

fn up_is_up_in_targets_and_on_the_screen(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for target in both_kinds(rig, [2, 2])? {
        let top_left = patch([-1.0, 1.0, 0.0, 0.0], RED);
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, flat, top_left, &[])?;
        rig.expect(target, "R. ..")?;
    }
    Ok(())
}

fn the_screen_keeps_its_picture_until_it_is_resized(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for (size, patch, picture) in [
        ([2, 1], patch(LEFT, RED), "R."),
        ([2, 1], patch(RIGHT, BLUE), "RB"),
        ([3, 2], patch(TOP, GREEN), "GGG ..."),
    ] {
        rig.list.begin_frame(size);
        paint(&mut rig.list.begin_pass(PassDesc::new(Target::Screen))?, flat, patch, &[])?;
        rig.expect(Target::Screen, picture)?;
    }
    Ok(())
}

fn frag_coord_starts_at_the_top_left(rig: &mut Rig<'_>) -> Outcome {
    let shader = patch_shader("vec4(floor(gl_FragCoord.xy), step(dFdy(uv.y), 0.0), 1.0)");
    let pipeline = rig.pipeline(shader, |desc| desc)?;
    for target in both_kinds(rig, [2, 2])? {
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, pipeline, patch(ALL, CLEAR), &[])?;
        rig.expect(target, "KR GY")?;
    }
    Ok(())
}

fn a_scissor_starts_at_the_top_left_and_ends_with_its_pass(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for target in both_kinds(rig, [4, 3])? {
        let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
        pass.set_scissor(Some(TexelRect::new([1, 0], [99, 2])));
        paint(&mut pass, flat, patch(ALL, RED), &[])?;
        pass.set_scissor(None);
        paint(&mut pass, flat, patch(LEFT, GREEN), &[])?;
        pass.set_scissor(Some(TexelRect::new([1, 1], [0, 0])));
        paint(&mut pass, flat, patch(ALL, BLUE), &[])?;
        drop(pass);
        rig.expect(target, "GGRR GGRR GG..")?;
        paint(
            &mut rig.list.begin_pass(PassDesc::new(target).with_clear(BLUE))?,
            flat,
            patch(LEFT, RED),
            &[],
        )?;
        rig.expect(target, "RRBB RRBB RRBB")?;
    }
    Ok(())
}

fn a_viewport_starts_at_the_top_left_and_ends_with_its_pass(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for target in both_kinds(rig, [4, 3])? {
        let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
        pass.set_viewport(TexelRect::new([1, 0], [2, 2]))?;
        paint(&mut pass, flat, patch(TOP, RED), &[])?;
        drop(pass);
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, flat, patch(LEFT, BLUE), &[])?;
        rig.expect(target, "BBR. BB.. BB..")?;
    }
    Ok(())
}

fn each_output_goes_to_its_own_target(rig: &mut Rig<'_>) -> Outcome {
    let shader = bare_patch_shader("a = tint; b = tint.grba; c = tint.bgra; d = tint.rrba;");
    let shader =
        ["a", "b", "c", "d"].into_iter().fold(shader, |shader, output| shader.with_output(output));
    let pipeline = rig.pipeline(shader, |desc| desc.with_targets(&[TextureFormat::Rgba8; 4]))?;
    let [a, b, c, d] =
        [rig.target([2, 1])?, rig.target([2, 1])?, rig.target([2, 1])?, rig.target([2, 1])?];
    let desc = PassDesc::new(a)
        .with_clear(BLUE)
        .with_color(b)
        .with_color(c)
        .with_clear(GREEN)
        .with_color(d);
    paint(&mut rig.list.begin_pass(desc)?, pipeline, patch(LEFT, RED), &[])?;
    [(a, "RB"), (b, "G."), (c, "BG"), (d, "Y.")]
        .into_iter()
        .try_for_each(|(target, picture)| rig.expect(target, picture))
}

fn a_one_channel_target_keeps_red(rig: &mut Rig<'_>) -> Outcome {
    let mask = rig
        .list
        .create_texture(TextureDesc::target("mask", [2, 1]).with_format(TextureFormat::R8))?;
    let flat = rig.flat(|desc| desc.with_targets(&[TextureFormat::R8]))?;
    paint(&mut rig.list.begin_pass(PassDesc::new(mask))?, flat, patch(LEFT, [1.0; 4]), &[])?;
    let shown =
        rig.show([2, 1], patch_shader("texture(mask, uv)").with_texture("mask"), &[mask])?;
    rig.expect(shown, "RK")
}

fn a_float_target_holds_more_than_one(rig: &mut Rig<'_>) -> Outcome {
    needs(rig.list.capabilities().float_targets)?;
    let format = TextureFormat::Rgba16Float;
    let light =
        rig.list.create_texture(TextureDesc::target("light", [2, 1]).with_format(format))?;
    let add = rig.flat(|desc| desc.with_targets(&[format]).with_blend(Blend::ADD))?;
    let desc = PassDesc::new(light).with_clear([2.0, 0.0, 0.0, 8.0]);
    paint(&mut rig.list.begin_pass(desc)?, add, patch(LEFT, [2.0, 6.0, 0.0, 0.0]), &[])?;
    let shown =
        rig.show([2, 1], patch_shader("texture(light, uv) / 8.0").with_texture("light"), &[light])?;
    rig.expect_pixels(shown, &[[128, 191, 0, 255], [64, 0, 0, 255]])
}

fn multisampling_softens_an_edge_in_every_target(rig: &mut Rig<'_>) -> Outcome {
    needs(rig.list.capabilities().multisampling)?;
    let shader = bare_patch_shader("a = tint; b = tint.grba;").with_output("a").with_output("b");
    let pipeline =
        rig.pipeline(shader, |desc| desc.with_targets(&[TextureFormat::Rgba8; 2]).with_samples(4))?;
    let samples = TextureDesc::target("samples", [3, 1]).with_samples(4);
    let [a, b] = [rig.list.create_texture(samples.clone())?, rig.list.create_texture(samples)?];
    let [soft_a, soft_b] = [rig.target([3, 1])?, rig.target([3, 1])?];

    let mut pass = rig
        .list
        .begin_pass(PassDesc::new(a).with_resolve(soft_a).with_color(b).with_resolve(soft_b))?;
    paint(&mut pass, pipeline, patch(LEFT, RED), &[])?;
    // It must not confine the resolve.
    pass.set_scissor(Some(TexelRect::whole([1, 1])));
    drop(pass);
    rig.expect_pixels(soft_a, &[[255, 0, 0, 255], [128, 0, 0, 128], [0; 4]])?;
    rig.expect_pixels(soft_b, &[[0, 255, 0, 255], [0, 128, 0, 128], [0; 4]])
}

fn a_multisampled_pass_with_depth_resolves_to_the_screen(rig: &mut Rig<'_>) -> Outcome {
    needs(rig.list.capabilities().multisampling)?;
    let flat = rig.flat(|desc| desc.with_depth(DepthState::default()).with_samples(4))?;
    let samples = TextureDesc::target("samples", [1, 2]).with_samples(4);
    let color = rig.list.create_texture(samples.clone())?;
    let depth = rig.list.create_texture(samples.with_format(TextureFormat::Depth))?;
    rig.list.begin_frame([1, 2]);
    let desc =
        PassDesc::new(color).with_resolve(Target::Screen).with_depth(depth).with_clear_depth(1.0);
    let mut pass = rig.list.begin_pass(desc)?;
    paint(&mut pass, flat, patch(TOP, RED).at_depth(0.25), &[])?;
    paint(&mut pass, flat, patch(ALL, BLUE), &[])?;
    drop(pass);
    rig.expect(Target::Screen, "R B")
}
