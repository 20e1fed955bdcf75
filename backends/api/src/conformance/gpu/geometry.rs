//! Buffers, attributes, instances, indices and uniforms.

use bytemuck::{bytes_of, cast_slice};

use super::Checks;
use super::rig::*;
use crate::conformance::{Outcome, checks};
use crate::{
    BufferDesc, BufferId, Draw, IndexFormat, PassDesc, PipelineId, ShaderDesc, ShaderType,
    TexelRect, Topology, VertexFormat, VertexLayout,
};

pub(super) const CHECKS: Checks = checks![
    a_draw_takes_a_range_of_instances,
    writes_to_a_buffer_fall_between_draws,
    a_draw_takes_a_range_of_indices,
    a_strip_takes_indices_of_either_width,
    a_draw_takes_a_range_of_vertices,
    every_vertex_format_is_decoded,
    every_uniform_type_arrives,
    each_of_many_draws_keeps_its_own_uniforms,
    lines_are_one_pixel_wide,
];

/// A strip that covers the leftmost of four columns.
const COLUMN: [[f32; 2]; 4] = [[-1.0, 1.0], [-1.0, -1.0], [-0.5, 1.0], [-0.5, -1.0]];

/// Draws a strip for each instance, in the instance's colour. The first is in the leftmost column.
fn columns(rig: &mut Rig<'_>) -> Outcome<(PipelineId, BufferId)> {
    let shader = ShaderDesc::new("columns")
        .with_attribute("paint", ShaderType::Vec4)
        .with_attribute("corner", ShaderType::Vec2)
        .with_varying("tint", ShaderType::Vec4)
        .with_output("color")
        .with_vertex("vec4 vertex() { tint = paint; return vec4(corner.x + 0.5 * float(instance_index), corner.y, 0.0, 1.0); }")
        .with_fragment("void fragment() { color = tint; }");
    let pipeline = rig.pipeline(shader, |desc| {
        desc.with_topology(Topology::TriangleStrip)
            .with_buffer(VertexLayout::per_vertex().with("corner", VertexFormat::Float2))
            .with_buffer(VertexLayout::per_instance().with("paint", VertexFormat::Unorm8x4))
    })?;
    Ok((pipeline, rig.vertices(&COLUMN)?))
}

/// Draws its vertices in red.
fn plain(rig: &mut Rig<'_>, topology: Topology) -> Outcome<PipelineId> {
    let shader = ShaderDesc::new("plain")
        .with_attribute("corner", ShaderType::Vec2)
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(corner, 0.0, 1.0); }")
        .with_fragment("void fragment() { color = vec4(1.0, 0.0, 0.0, 1.0); }");
    let layout = VertexLayout::per_vertex().with("corner", VertexFormat::Float2);
    rig.pipeline(shader, |desc| desc.with_buffer(layout).with_topology(topology))
}

fn a_draw_takes_a_range_of_instances(rig: &mut Rig<'_>) -> Outcome {
    let ((pipeline, strip), paints, target) =
        (columns(rig)?, rig.vertices(&texels("RGBYK"))?, rig.target([4, 1])?);
    let buffers = [strip, paints];
    let draw = Draw::new(pipeline, 0..4).with_buffers(&buffers);
    let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
    pass.draw(draw.clone().with_instances(1..4))?;
    pass.draw(draw.with_instances(4..5))?;
    drop(pass);
    rig.expect(target, "KBY.")
}

fn writes_to_a_buffer_fall_between_draws(rig: &mut Rig<'_>) -> Outcome {
    let (pipeline, strip) = columns(rig)?;
    let paints = rig.list.create_buffer(BufferDesc::vertices("paints", 16).with_dynamic(true))?;
    let buffers = [strip, paints];
    let mut drawn = Vec::new();
    for (offset, written, picture) in [(4, "RG", ".RG."), (8, "B", ".RB."), (0, "YYKK", "YYKK")] {
        let target = rig.target([4, 1])?;
        rig.list.write_buffer(paints, offset, &texels(written))?;
        let draw = Draw::new(pipeline, 0..4).with_buffers(&buffers).with_instances(0..4);
        rig.list.begin_pass(PassDesc::new(target).with_clear(GREEN))?.draw(draw)?;
        drawn.push((target, picture));
    }
    drawn.into_iter().try_for_each(|(target, picture)| rig.expect(target, picture))
}

fn a_draw_takes_a_range_of_indices(rig: &mut Rig<'_>) -> Outcome {
    let pipeline = plain(rig, Topology::Triangles)?;
    // The odd count leaves the short indices two bytes short of a multiple of four.
    let order = [0, 0, 0, 0, 1, 2, 2, 1, 3];
    let (short, long) =
        (order.map(|index| 40_000 + index as u16), order.map(|index: u32| 70_000 + index));
    for (format, first, bytes) in
        [(IndexFormat::U16, 40_000, bytes_of(&short)), (IndexFormat::U32, 70_000, bytes_of(&long))]
    {
        let buffers = [rig.vertices(&[&vec![[0.0; 2]; first][..], &COLUMN].concat())?];
        let indices =
            rig.list.create_buffer(BufferDesc::indices("indices", format, bytes.len()))?;
        rig.list.write_buffer(indices, 0, bytes)?;
        let target = rig.target([4, 2])?;
        let draw = Draw::new(pipeline, 3..9).with_buffers(&buffers).with_indices(indices);
        rig.list.begin_pass(PassDesc::new(target))?.draw(draw)?;
        rig.expect(target, "R... R...")?;
    }
    Ok(())
}

fn a_strip_takes_indices_of_either_width(rig: &mut Rig<'_>) -> Outcome {
    let (pipeline, target) = (plain(rig, Topology::TriangleStrip)?, rig.target([4, 2])?);
    let buffers = [rig.vertices(&[0.0, 1.0].map(|shift| COLUMN.map(|[x, y]| [x + shift, y])))?];
    for (format, bytes) in [
        (IndexFormat::U16, bytes_of(&[0_u16, 1, 2, 3])),
        (IndexFormat::U32, bytes_of(&[4_u32, 5, 6, 7])),
    ] {
        let indices = rig.list.create_buffer(BufferDesc::indices("strip", format, bytes.len()))?;
        rig.list.write_buffer(indices, 0, bytes)?;
        let draw = Draw::new(pipeline, 0..4).with_buffers(&buffers).with_indices(indices);
        rig.list.begin_pass(PassDesc::new(target))?.draw(draw)?;
    }
    rig.expect(target, "R.R. R.R.")
}

fn a_draw_takes_a_range_of_vertices(rig: &mut Rig<'_>) -> Outcome {
    let (pipeline, target) = (plain(rig, Topology::TriangleStrip)?, rig.target([4, 2])?);
    let buffers =
        [rig.vertices(&[0.0, 1.0, 1.5].map(|shift| COLUMN.map(|[x, y]| [x + shift, y])))?];
    rig.list
        .begin_pass(PassDesc::new(target))?
        .draw(Draw::new(pipeline, 4..8).with_buffers(&buffers))?;
    rig.expect(target, "..R. ..R.")
}

fn every_vertex_format_is_decoded(rig: &mut Rig<'_>) -> Outcome {
    let cases: [(VertexFormat, &[u8], &str); 11] = [
        (VertexFormat::Float, cast_slice(&[0.25_f32]), "vec4(1.0, 2.0, 3.0, 4.0) * kept"),
        (VertexFormat::Float2, cast_slice(&[0.25_f32, 0.5]), "vec4(kept, 0.75, 1.0)"),
        (VertexFormat::Float3, cast_slice(&[0.25_f32, 0.5, 0.75]), "vec4(kept, 1.0)"),
        (VertexFormat::Float4, cast_slice(&[0.25_f32, 0.5, 0.75, 1.0]), "kept"),
        (VertexFormat::Unorm8x4, &[64, 128, 191, 255], "kept"),
        (VertexFormat::Snorm8x4, cast_slice(&[-64_i8, 0, 64, 127]), "kept * 0.5 + 0.5"),
        (VertexFormat::Unorm16x2, cast_slice(&[0x4000_u16, 0x8000]), "vec4(kept, 0.75, 1.0)"),
        (VertexFormat::Unorm16x4, cast_slice(&[0x4000_u16, 0x8000, 0xc000, 0xffff]), "kept"),
        (VertexFormat::Uint8x4, &[50, 100, 150, 200], "vec4(kept) / 200.0"),
        (
            VertexFormat::Uint16x4,
            cast_slice(&[10_000_u16, 20_000, 30_000, 40_000]),
            "vec4(kept) / 40000.0",
        ),
        (
            VertexFormat::Uint32,
            cast_slice(&[0xffff_ff01_u32]),
            "vec4(0.25, 0.5, 0.75, float(kept & 255u))",
        ),
    ];
    let corners = rig.vertices(&[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]])?;
    for (format, bytes, color) in cases {
        let shader = ShaderDesc::new("decode")
            .with_attribute("corner", ShaderType::Vec2)
            .with_attribute("stored", format.shader_type())
            .with_varying("kept", format.shader_type())
            .with_output("color")
            .with_vertex("vec4 vertex() { kept = stored; return vec4(corner, 0.0, 1.0); }")
            .with_fragment(format!("void fragment() {{ color = {color}; }}"));
        let padded = VertexLayout::per_instance()
            .with("unused", VertexFormat::Float)
            .with("stored", format)
            .with_padding(8);
        let pipeline = rig.pipeline(shader, |desc| {
            desc.with_buffer(padded)
                .with_buffer(VertexLayout::per_vertex().with("corner", VertexFormat::Float2))
        })?;
        let skipped = vec![0; 4 + bytes.len() + 8 + 4];
        let (buffers, target) =
            ([rig.vertices(&[&skipped, bytes, &[0; 8]].concat())?, corners], rig.target([1, 1])?);
        let draw = Draw::new(pipeline, 0..3).with_buffers(&buffers).with_instances(1..2);
        rig.list.begin_pass(PassDesc::new(target))?.draw(draw)?;
        rig.expect_pixels(target, &[[64, 128, 191, 255]])?;
    }
    Ok(())
}

fn every_uniform_type_arrives(rig: &mut Rig<'_>) -> Outcome {
    let statements = "
        vec4 small = vec4(three.z, two.y, float(whole) / -4.0, list[1].w);
        color = uv.x < 0.5 ? small : matrices[1] * vec4(0.0, 1.0, 0.0, 0.0) + matrix[3];";
    let shader = bare_patch_shader(statements)
        .with_uniform("three", ShaderType::Vec3)
        .with_uniform("unused", ShaderType::Float)
        .with_uniform("whole", ShaderType::Int)
        .with_uniform("two", ShaderType::Vec2)
        .with_uniform_array("list", ShaderType::Vec4, 2)
        .with_uniform("matrix", ShaderType::Mat4)
        .with_uniform_array("matrices", ShaderType::Mat4, 2)
        .with_output("color");
    let mut matrices = [[[0.0_f32; 4]; 4]; 3];
    (matrices[0][3], matrices[2][1]) = ([0.25, 0.0, 0.0, 0.5], [0.0, 0.0, 0.75, 0.5]);
    let uniforms = [
        bytes_of(&patch(ALL, CLEAR)),
        bytes_of(&[9.0_f32, 9.0, 0.25, 9.0]),
        bytes_of(&-3_i32),
        bytes_of(&[9.0_f32, 0.5, 9.0, 9.0, 9.0, 0.0, 9.0, 9.0, 9.0, 0.25]),
        bytes_of(&matrices),
    ]
    .concat();
    let (pipeline, target) = (rig.pipeline(shader, |desc| desc)?, rig.target([2, 1])?);
    rig.list
        .begin_pass(PassDesc::new(target))?
        .draw(Draw { uniforms: &uniforms, ..Draw::new(pipeline, 0..6) })?;
    rig.expect_pixels(target, &[[64, 128, 191, 64], [64, 0, 191, 255]])
}

/// A megabyte in one pass, from a shader with as many uniforms as there can be.
fn each_of_many_draws_keeps_its_own_uniforms(rig: &mut Rig<'_>) -> Outcome {
    let shader = patch_shader("list[220]").with_uniform_array("list", ShaderType::Vec4, 221);
    let (pipeline, target) = (rig.pipeline(shader, |desc| desc)?, rig.target([300, 1])?);
    let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
    for (x, color) in (0..300).zip([RED, GREEN, BLUE].into_iter().cycle()) {
        let uniforms = [bytes_of(&patch(ALL, CLEAR)), &[0; 220 * 16], bytes_of(&color)].concat();
        pass.set_viewport(TexelRect::new([x, 0], [1, 1]))?;
        pass.draw(Draw { uniforms: &uniforms, ..Draw::new(pipeline, 0..6) })?;
    }
    drop(pass);
    rig.expect(target, &"RGB".repeat(100))
}

fn lines_are_one_pixel_wide(rig: &mut Rig<'_>) -> Outcome {
    let (pipeline, target) = (plain(rig, Topology::Lines)?, rig.target([4, 4])?);
    let buffers = [rig.vertices(&[[-2.0_f32, 0.25], [2.0, 0.25], [0.75, -2.0], [0.75, 2.0]])?];
    rig.list
        .begin_pass(PassDesc::new(target))?
        .draw(Draw::new(pipeline, 0..4).with_buffers(&buffers))?;
    rig.expect(target, "...R RRRR ...R ...R")
}
