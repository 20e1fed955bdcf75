//! Uploads, formats and sampling.

use bytemuck::cast_slice;

use super::Checks;
use super::rig::*;
use crate::conformance::{Outcome, checks};
use crate::{
    Draw, Filter, PassDesc, ShaderDesc, ShaderType, TexelRect, TextureDesc, TextureFormat, Wrap,
};

pub(super) const CHECKS: Checks = checks![
    uploads_and_coordinates_start_at_the_top_left,
    a_target_is_sampled_the_way_up_that_it_was_drawn,
    writes_to_part_of_a_texture_fall_between_draws,
    rows_of_bytes_have_no_padding,
    float_textures_hold_more_than_one,
    filters_and_wraps_are_obeyed,
    mipmaps_average_what_is_far,
    each_slot_has_its_own_texture,
    the_vertex_stage_reads_textures,
];

fn copy() -> ShaderDesc {
    patch_shader("texture(picture, uv)").with_texture("picture")
}

fn uploads_and_coordinates_start_at_the_top_left(rig: &mut Rig<'_>) -> Outcome {
    let picture = rig.texture(TextureDesc::new("picture", [3, 2]), &texels("RGB YK."))?;
    let sampled = rig.show([3, 2], copy(), &[picture])?;
    let fetch =
        patch_shader("texelFetch(picture, ivec2(gl_FragCoord.xy), 0)").with_texture("picture");
    let fetched = rig.show([3, 2], fetch, &[picture])?;
    [picture, sampled, fetched].into_iter().try_for_each(|texture| rig.expect(texture, "RGB YK."))
}

fn a_target_is_sampled_the_way_up_that_it_was_drawn(rig: &mut Rig<'_>) -> Outcome {
    let (flat, target) = (rig.flat(|desc| desc)?, rig.target([1, 4])?);
    paint(&mut rig.list.begin_pass(PassDesc::new(target))?, flat, patch(TOP, RED), &[])?;
    rig.list.write_texture(target, TexelRect::new([0, 3], [1, 1]), &texels("B"))?;
    let shown = rig.show([1, 4], copy(), &[target])?;
    rig.expect(shown, "R R . B")
}

fn writes_to_part_of_a_texture_fall_between_draws(rig: &mut Rig<'_>) -> Outcome {
    let atlas = rig.list.create_texture(TextureDesc::new("atlas", [3, 3]))?;
    rig.list.write_texture(atlas, TexelRect::new([1, 0], [2, 2]), &texels("RG BY"))?;
    let before = rig.show([3, 3], copy(), &[atlas])?;
    rig.list.write_texture(atlas, TexelRect::new([0, 1], [2, 1]), &texels("KK"))?;
    let after = rig.show([3, 3], copy(), &[atlas])?;
    rig.expect(before, ".RG .BY ...")?;
    rig.expect(after, ".RG KKY ...")
}

fn rows_of_bytes_have_no_padding(rig: &mut Rig<'_>) -> Outcome {
    let desc = TextureDesc::new("glyph", [3, 3]).with_format(TextureFormat::R8);
    let glyph = rig.texture(desc, &[255_u8, 0, 0, 0, 255, 0, 255, 0, 255])?;
    let shown = rig.show([3, 3], copy(), &[glyph])?;
    rig.expect(shown, "RKK KRK RKR")
}

fn float_textures_hold_more_than_one(rig: &mut Rig<'_>) -> Outcome {
    let halves: &[u8] = cast_slice(&[0_u16, 0, 0, 0, 0x4000, 0x4400, 0x4600, 0x4800]);
    for (format, bytes, color) in [
        (TextureFormat::Rgba16Float, halves, [64, 128, 191, 255]),
        (
            TextureFormat::Rgba32Float,
            cast_slice(&[0.0_f32, 0.0, 0.0, 0.0, 2.0, 4.0, 6.0, 8.0]),
            [64, 128, 191, 255],
        ),
        (TextureFormat::R32Float, cast_slice(&[0.0_f32, 6.0]), [191, 0, 0, 32]),
    ] {
        let numbers =
            rig.texture(TextureDesc::new("numbers", [1, 2]).with_format(format), bytes)?;
        let shader =
            patch_shader("texelFetch(numbers, ivec2(0, 1), 0) / 8.0").with_data_texture("numbers");
        let shown = rig.show([1, 1], shader, &[numbers])?;
        rig.expect_pixels(shown, &[color])?;
    }
    Ok(())
}

fn filters_and_wraps_are_obeyed(rig: &mut Rig<'_>) -> Outcome {
    for (wrap, picture) in [(Wrap::Clamp, "RGGG"), (Wrap::Repeat, "RGRG"), (Wrap::Mirror, "RGGR")] {
        for (size, shown_size) in [([2, 1], [4, 1]), ([1, 2], [1, 4])] {
            let tile =
                rig.texture(TextureDesc::new("tile", size).with_wrap(wrap), &texels("RG"))?;
            let shown = rig.show(
                shown_size,
                patch_shader("texture(tile, uv * 2.0)").with_texture("tile"),
                &[tile],
            )?;
            rig.expect_pixels(shown, &texels(picture))?;
        }
    }
    let sharp = rig.texture(TextureDesc::new("sharp", [2, 1]), &texels("RG"))?;
    let shown = rig.show([4, 1], copy(), &[sharp])?;
    rig.expect(shown, "RRGG")?;
    let smooth =
        rig.texture(TextureDesc::new("smooth", [2, 1]).with_filter(Filter::Linear), &texels("RG"))?;
    let shown = rig.show([4, 1], copy(), &[smooth])?;
    rig.expect_pixels(
        shown,
        &[[255, 0, 0, 255], [191, 64, 0, 255], [64, 191, 0, 255], [0, 255, 0, 255]],
    )
}

fn mipmaps_average_what_is_far(rig: &mut Rig<'_>) -> Outcome {
    for filter in [Filter::Nearest, Filter::Linear] {
        let desc = TextureDesc::new("framed", [4, 4]).with_filter(filter).with_mipmaps(true);
        let framed = rig.texture(desc, &texels("RRRR RGGR RGGR RRRR"))?;
        let near = rig.show([4, 4], copy(), &[framed])?;
        rig.list.generate_mipmaps(framed)?;
        let far = rig.show([1, 1], copy(), &[framed])?;
        rig.expect(near, "RRRR RGGR RGGR RRRR")?;
        rig.expect_pixels(far, &[[191, 64, 0, 255]])?;
    }
    Ok(())
}

fn each_slot_has_its_own_texture(rig: &mut Rig<'_>) -> Outcome {
    let shader =
        patch_shader("uv.y < 0.5 ? textureLod(upper, uv, 0.0) : textureLod(lower, uv, 0.0)");
    let shader = shader.with_texture("unused").with_texture("upper").with_texture("lower");
    let (pipeline, target) = (rig.pipeline(shader, |desc| desc)?, rig.target([2, 2])?);
    let mut dot = |letter| rig.texture(TextureDesc::new("dot", [1, 1]), &texels(letter));
    let (red, green, blue) = (dot("R")?, dot("G")?, dot("B")?);
    let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
    paint(&mut pass, pipeline, patch(LEFT, CLEAR), &[blue, red, green])?;
    paint(&mut pass, pipeline, patch(RIGHT, CLEAR), &[green, red, blue])?;
    drop(pass);
    rig.expect(target, "RR GB")
}

fn the_vertex_stage_reads_textures(rig: &mut Rig<'_>) -> Outcome {
    let shader = ShaderDesc::new("fetch")
        .with_data_texture("corners")
        .with_varying("tint", ShaderType::Vec4)
        .with_output("color")
        .with_vertex(
            "vec4 vertex() {
                tint = texelFetch(corners, ivec2(3, 0), 0);
                return texelFetch(corners, ivec2(vertex_index, 0), 0);
            }",
        )
        .with_fragment("void fragment() { color = tint; }");
    let corners = [[0.0, -9.0, 0.0, 1.0], [9.0, 0.0, 0.0, 1.0], [0.0, 9.0, 0.0, 1.0], GREEN];
    let textures = [rig.texture(
        TextureDesc::new("corners", [4, 1]).with_format(TextureFormat::Rgba32Float),
        &corners,
    )?];
    let (pipeline, target) = (rig.pipeline(shader, |desc| desc)?, rig.target([2, 1])?);
    rig.list
        .begin_pass(PassDesc::new(target))?
        .draw(Draw::new(pipeline, 0..3).with_textures(&textures))?;
    rig.expect(target, ".G")
}
