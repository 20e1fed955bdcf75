//! What the checks draw with.

use bytemuck::{NoUninit, Pod, Zeroable};

use crate::conformance::{Outcome, ensure};
use crate::{
    BufferDesc, BufferId, Draw, DrawList, Gpu, Pass, PassDesc, PipelineDesc, PipelineId,
    ShaderDesc, ShaderType, Target, TexelRect, TextureDesc, TextureId,
};

pub(super) const CLEAR: [f32; 4] = [0.0; 4];
pub(super) const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
pub(super) const GREEN: [f32; 4] = [0.0, 1.0, 0.0, 1.0];
pub(super) const BLUE: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

/// Areas of clip space, as left, top, right and bottom.
pub(super) const ALL: [f32; 4] = [-1.0, 1.0, 1.0, -1.0];
pub(super) const LEFT: [f32; 4] = [-1.0, 1.0, 0.0, -1.0];
pub(super) const RIGHT: [f32; 4] = [0.0, 1.0, 1.0, -1.0];
pub(super) const TOP: [f32; 4] = [-1.0, 1.0, 1.0, 0.0];

const PALETTE: [(char, [u8; 4]); 6] = [
    ('.', [0, 0, 0, 0]),
    ('R', [255, 0, 0, 255]),
    ('G', [0, 255, 0, 255]),
    ('B', [0, 0, 255, 255]),
    ('Y', [255, 255, 0, 255]),
    ('K', [0, 0, 0, 255]),
];

/// Six vertices with no buffer, counter-clockwise, with `uv` from the top left.
const PATCH: &str = "
    vec4 vertex() {
        uv = vec2(float((44 >> vertex_index) & 1), float((50 >> vertex_index) & 1));
        return vec4(mix(area.xy, area.zw, uv) * 2.0, depth * 2.0, 2.0);
    }";

/// The uniforms of a [`patch_shader`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Patch {
    area: [f32; 4],
    depth: f32,
    tint: [f32; 4],
}

pub(super) fn patch(area: [f32; 4], tint: [f32; 4]) -> Patch {
    Patch { area, depth: 0.5, tint }
}

impl Patch {
    pub(super) fn at_depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }
}

/// A shader that covers an area, and runs `statements` for each pixel. It has no outputs yet.
pub(super) fn bare_patch_shader(statements: &str) -> ShaderDesc {
    ShaderDesc::new("patch")
        .with_uniform("area", ShaderType::Vec4)
        .with_uniform("depth", ShaderType::Float)
        .with_uniform("tint", ShaderType::Vec4)
        .with_varying("uv", ShaderType::Vec2)
        .with_vertex(PATCH)
        .with_fragment(format!("void fragment() {{ {statements} }}"))
}

/// A shader that fills an area with the value of an expression.
pub(super) fn patch_shader(color: &str) -> ShaderDesc {
    bare_patch_shader(&format!("color = {color};")).with_output("color")
}

pub(super) fn paint(
    pass: &mut Pass<'_>,
    pipeline: PipelineId,
    patch: Patch,
    textures: &[TextureId],
) -> Outcome {
    Ok(pass.draw(Draw::new(pipeline, 0..6).with_uniforms(&patch).with_textures(textures))?)
}

/// The pixels of a picture in letters. Spaces between rows are passed over.
pub(super) fn texels(picture: &str) -> Vec<[u8; 4]> {
    picture
        .chars()
        .filter_map(|letter| PALETTE.iter().find(|entry| entry.0 == letter))
        .map(|entry| entry.1)
        .collect()
}

pub(super) struct Rig<'a> {
    pub(super) list: DrawList,
    pub(super) gpu: &'a mut dyn Gpu,
    pub(super) pictures: usize,
}

impl Rig<'_> {
    pub(super) fn target(&mut self, size: [u32; 2]) -> Outcome<TextureId> {
        Ok(self.list.create_texture(TextureDesc::target("target", size))?)
    }

    pub(super) fn texture<T: NoUninit>(
        &mut self,
        desc: TextureDesc,
        texels: &[T],
    ) -> Outcome<TextureId> {
        let whole = TexelRect::whole(desc.size);
        let texture = self.list.create_texture(desc)?;
        self.list.write_texture(texture, whole, texels)?;
        Ok(texture)
    }

    pub(super) fn vertices<T: NoUninit>(&mut self, data: &[T]) -> Outcome<BufferId> {
        let buffer =
            self.list.create_buffer(BufferDesc::vertices("vertices", size_of_val(data)))?;
        self.list.write_buffer(buffer, 0, data)?;
        Ok(buffer)
    }

    pub(super) fn pipeline(
        &mut self,
        shader: ShaderDesc,
        adjust: impl FnOnce(PipelineDesc) -> PipelineDesc,
    ) -> Outcome<PipelineId> {
        let shader = self.list.create_shader(shader)?;
        Ok(self.list.create_pipeline(adjust(PipelineDesc::new("pipeline", shader)))?)
    }

    /// A pipeline that paints patches in their tint.
    pub(super) fn flat(
        &mut self,
        adjust: impl FnOnce(PipelineDesc) -> PipelineDesc,
    ) -> Outcome<PipelineId> {
        self.pipeline(patch_shader("tint"), adjust)
    }

    /// Fills a new target with what a patch shader makes of some textures.
    pub(super) fn show(
        &mut self,
        size: [u32; 2],
        shader: ShaderDesc,
        textures: &[TextureId],
    ) -> Outcome<TextureId> {
        let (target, pipeline) = (self.target(size)?, self.pipeline(shader, |desc| desc)?);
        paint(
            &mut self.list.begin_pass(PassDesc::new(target))?,
            pipeline,
            patch(ALL, CLEAR),
            textures,
        )?;
        Ok(target)
    }

    pub(super) fn submit(&mut self) -> Outcome {
        Ok(self.list.submit(self.gpu)?)
    }

    /// Submits, and compares a target with rows of letters, top row first.
    pub(super) fn expect(&mut self, target: impl Into<Target>, picture: &str) -> Outcome {
        let Some((width, pixels)) = self.read(target.into())? else { return Ok(()) };
        let letter = |pixel: &[u8; 4]| {
            PALETTE.iter().find(|entry| is_near(pixel, &entry.1)).map_or('?', |entry| entry.0)
        };
        let rows: Vec<String> =
            pixels.chunks(width).map(|row| row.iter().map(letter).collect()).collect();
        ensure!(
            rows.join(" ") == picture,
            "expected the rows {picture:?} and found {:?}",
            rows.join(" ")
        );
        Ok(())
    }

    /// Submits, and compares a target with pixels, allowing for rounding.
    pub(super) fn expect_pixels(
        &mut self,
        target: impl Into<Target>,
        expected: &[[u8; 4]],
    ) -> Outcome {
        let Some((_, pixels)) = self.read(target.into())? else { return Ok(()) };
        ensure!(
            pixels.len() == expected.len()
                && pixels.iter().zip(expected).all(|(a, b)| is_near(a, b)),
            "expected {expected:?} and found {pixels:?}"
        );
        Ok(())
    }

    fn read(&mut self, target: Target) -> Outcome<Option<(usize, Vec<[u8; 4]>)>> {
        self.submit()?;
        if !self.list.capabilities().read_back {
            return Ok(None);
        }
        self.pictures += 1;
        let pixels = self.list.read_pixels(self.gpu, target)?;
        Ok(Some((pixels.size[0] as usize, pixels.rgba.as_chunks().0.to_vec())))
    }
}

fn is_near(a: &[u8; 4], b: &[u8; 4]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 2)
}
