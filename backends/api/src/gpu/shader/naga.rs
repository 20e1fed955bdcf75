//! Checks a shader with no GPU.

use std::error::Error;

use naga::Span;
use naga::front::glsl::{Frontend, Options};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{Dialect, ShaderDesc, ShaderStage};
use crate::GpuError;

/// Checks a shader's descriptor, and has naga parse and validate both stages. Call it from a test.
///
/// naga converts an `int` to a `float` where WebGL2 does not, so write `1.0`, not `1`.
pub fn check_shader(shader: &ShaderDesc) -> Result<(), GpuError> {
    shader.validate()?;
    [ShaderStage::Vertex, ShaderStage::Fragment].into_iter().try_for_each(|stage| {
        check_stage(shader, stage)
            .map_err(|log| GpuError::Shader { label: shader.label.to_string(), log })
    })
}

fn check_stage(shader: &ShaderDesc, stage: ShaderStage) -> Result<(), String> {
    let glsl = shader.glsl(stage, Dialect::Vulkan);
    let (name, options) = match stage {
        ShaderStage::Vertex => ("vertex", Options::from(naga::ShaderStage::Vertex)),
        ShaderStage::Fragment => ("fragment", Options::from(naga::ShaderStage::Fragment)),
    };
    let start = glsl.rfind(shader.source(stage)).unwrap_or(0);
    let describe = |span: Option<Span>, error: &dyn Error| {
        let before = span.and_then(|span| glsl.get(start..span.to_range()?.start));
        let line =
            before.map(|text| format!(", line {}", text.split('\n').count())).unwrap_or_default();
        let causes = std::iter::successors(error.source(), |&cause| cause.source());
        causes
            .fold(format!("{name} stage{line}: {error}"), |text, cause| format!("{text}: {cause}"))
    };

    let module = Frontend::default().parse(&options, &glsl).map_err(|failure| {
        failure
            .errors
            .iter()
            .map(|error| describe(Some(error.meta), &error.kind))
            .collect::<Vec<_>>()
            .join("\n")
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map(drop)
        .map_err(|error| describe(error.spans().last().map(|(span, _)| *span), error.as_inner()))
}
