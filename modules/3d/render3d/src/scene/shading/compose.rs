//! Joins a geometry's part and a material's parts into one shader.

use warpweft_backend_api::{ShaderDesc, ShaderType};

use super::{COMMON, Globals};
use crate::scene::geometry::Interface;
use crate::{DrawOrder, Material, RenderError, ShaderPart};

/// Which of a material's shaders. They all take the same uniforms and textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Lit,
    Shadow,
    Outline,
}

/// After the globals it takes `outline` and each part's uniforms; and `behind_color`, `behind_depth` and
/// each part's textures.
pub(crate) fn compose(
    geometry: &Interface,
    material: &Material,
    variant: Variant,
) -> Result<ShaderDesc, RenderError> {
    let parts: Vec<_> = [&geometry.part].into_iter().chain(&material.parts).collect();
    let has_hook = |part: &ShaderPart| HOOKS.iter().any(|hook| hook.is_in(part));
    if let Some(part) = parts.iter().find(|part| !has_hook(part)) {
        return Err(RenderError::NoHook { part: part.name.to_string() });
    }
    let names: Vec<_> = parts.iter().map(|part| &*part.name).collect();
    let mut shader =
        Globals::declare(ShaderDesc::new(format!("{} ({variant:?})", names.join(" + "))))
            .with_uniform("outline", ShaderType::Vec4)
            .with_texture("behind_color")
            .with_data_texture("behind_depth")
            .with_varying("point_position", ShaderType::Vec3)
            .with_varying("point_normal", ShaderType::Vec3)
            .with_varying("point_color", ShaderType::Vec4)
            .with_varying("point_uv_mark", ShaderType::Vec3);
    for attribute in geometry.layouts().flat_map(|layout| &layout.attributes) {
        shader = shader.with_attribute(attribute.name.clone(), attribute.format.shader_type());
    }
    if variant != Variant::Shadow {
        shader = shader.with_output("picture_out");
    }
    let shader = parts.iter().fold(shader, |shader, part| declare(shader, part));
    Ok(shader
        .with_vertex(vertex_source(&parts, material.order, variant))
        .with_fragment(fragment_source(&parts, material.order, variant)))
}

fn declare(mut shader: ShaderDesc, part: &ShaderPart) -> ShaderDesc {
    for (name, _) in &part.uniforms {
        shader = shader.with_uniform(name.clone(), ShaderType::Vec4);
    }
    for (name, kind) in &part.varyings {
        shader = shader.with_varying(name.clone(), *kind);
    }
    part.textures.iter().fold(shader, |shader, slot| match slot.is_data {
        true => shader.with_data_texture(slot.name.clone()),
        false => shader.with_texture(slot.name.clone()),
    })
}

struct Hook {
    suffix: &'static str,
    arguments: &'static str,
    source: fn(&ShaderPart) -> &str,
}

const VERTEX: Hook = Hook { suffix: "vertex", arguments: "point", source: |part| &part.vertex };
const SURFACE: Hook =
    Hook { suffix: "surface", arguments: "surface", source: |part| &part.fragment };
const LIGHT: Hook = Hook { suffix: "light", arguments: "surface, color", ..SURFACE };
const HOOKS: [Hook; 3] = [VERTEX, SURFACE, LIGHT];

impl Hook {
    fn name(&self, part: &ShaderPart) -> String {
        format!("{}_{}", part.name, self.suffix)
    }

    fn is_in(&self, part: &ShaderPart) -> bool {
        let (name, source) = (self.name(part), (self.source)(part));
        let code = source.lines().flat_map(|line| line.split("//").next());
        let mut words =
            code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
        words.any(|word| word == name)
    }

    fn calls(&self, parts: &[&ShaderPart]) -> String {
        let call = |part: &&ShaderPart| format!("{}({}); ", self.name(part), self.arguments);
        parts.iter().filter(|part| self.is_in(part)).map(call).collect()
    }

    /// The library of its stage, and then each part's source, whose lines a compiler counts from 1.
    fn sources(&self, library: &str, parts: &[&ShaderPart]) -> String {
        let own = parts.iter().map(|part| {
            format!("\n#line 1\n{}", (self.source)(part).trim_start_matches('\u{feff}'))
        });
        COMMON.concat() + library + &own.collect::<String>()
    }
}

fn vertex_source(parts: &[&ShaderPart], order: DrawOrder, variant: Variant) -> String {
    let clip = match (variant, order) {
        (Variant::Outline, _) => "pushed_out(hand_over(point), point)",
        (Variant::Lit, DrawOrder::Background) => "at_infinity(hand_over(point))",
        _ => "hand_over(point)",
    };
    let (sources, calls) = (VERTEX.sources(include_str!("point.glsl"), parts), VERTEX.calls(parts));
    format!("{sources}\nvec4 vertex() {{ Point point = blank_point(); {calls}return {clip}; }}")
}

fn fragment_source(parts: &[&ShaderPart], order: DrawOrder, variant: Variant) -> String {
    let color = match LIGHT.calls(parts) {
        _ if variant == Variant::Outline => "vec3 color = ink(surface);".into(),
        calls if calls.is_empty() => "vec3 color = surface.albedo;".into(),
        // The vertices' own normal keeps the look-up off the surface, however a part has bent it.
        calls => format!(
            "surface.shadow *= shadow_at(surface.position, unit(point_normal)); vec3 color = vec3(0.0); {calls}"
        ),
    };
    let ending = match (variant, order) {
        (Variant::Shadow, _) => String::new(),
        (Variant::Lit, DrawOrder::Background | DrawOrder::Transparent) => {
            format!("{color} picture_out = blended(surface, color);")
        }
        _ => format!("{color} picture_out = solid(surface, color);"),
    };
    let (sources, calls) =
        (SURFACE.sources(include_str!("surface.glsl"), parts), SURFACE.calls(parts));
    format!("{sources}\nvoid fragment() {{ Surface surface = taken_over(); {calls}{ending} }}")
}
