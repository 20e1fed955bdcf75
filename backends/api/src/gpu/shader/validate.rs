//! The rules for a shader's descriptor. The limits are those that WebGL2 guarantees.

use std::collections::BTreeSet;

use super::{ShaderDesc, ShaderType};
use crate::GpuError;
use crate::gpu::error::require;
use crate::gpu::pass::MAX_COLORS;

const RESERVED: [&str; 5] = ["main", "vertex", "fragment", "vertex_index", "instance_index"];

impl ShaderDesc {
    pub(in crate::gpu) fn validate(&self) -> Result<(), GpuError> {
        self.validate_counts()?;
        self.validate_names()?;
        self.validate_types()?;
        let label = &self.label;
        for (source, function) in
            [(&self.vertex, "vec4 vertex()"), (&self.fragment, "void fragment()")]
        {
            require!(
                !source.trim().is_empty(),
                ShaderInterface,
                "shader {label:?} lacks a stage; define `{function}`"
            );
        }
        Ok(())
    }

    fn validate_counts(&self) -> Result<(), GpuError> {
        let vectors = self
            .uniforms
            .iter()
            .map(|uniform| uniform.size().div_ceil(16))
            .fold(0, usize::saturating_add);
        for (things, count, most) in [
            ("attributes", self.attributes.len(), 16),
            ("vectors of uniforms", vectors, 224),
            ("textures", self.textures.len(), 16),
            ("varyings", self.varyings.len(), 15),
            ("outputs", self.outputs.len(), MAX_COLORS),
        ] {
            require!(
                count <= most,
                Limit,
                "shader {:?} has {count} {things}; use at most {most}",
                self.label
            );
        }
        Ok(())
    }

    fn validate_names(&self) -> Result<(), GpuError> {
        let label = &self.label;
        let names = (self.attributes.iter().chain(&self.varyings).map(|variable| &variable.name))
            .chain(self.uniforms.iter().map(|uniform| &uniform.name))
            .chain(self.textures.iter().map(|texture| &texture.name))
            .chain(&self.outputs);
        let mut seen = BTreeSet::new();
        for name in names {
            let is_identifier = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let is_reserved = RESERVED.contains(&&**name)
                || name.contains("__")
                || ["gl_", "ww_", "webgl_"].iter().any(|prefix| name.starts_with(prefix));
            require!(
                is_identifier && !is_reserved,
                ShaderInterface,
                "shader {label:?} declares {name:?}, which is reserved or not a GLSL name; rename it"
            );
            require!(
                seen.insert(name),
                ShaderInterface,
                "shader {label:?} declares {name:?} twice; rename one"
            );
        }
        Ok(())
    }

    fn validate_types(&self) -> Result<(), GpuError> {
        use ShaderType::{Int, Mat4, UVec4, Uint, Vec4};

        let label = &self.label;
        let attributes =
            self.attributes.iter().map(|it| ("attribute", &it.name, it.kind, &[Int, Mat4][..]));
        let varyings = self.varyings.iter().map(|it| ("varying", &it.name, it.kind, &[Mat4][..]));
        let uniforms =
            self.uniforms.iter().map(|it| ("uniform", &it.name, it.kind, &[Uint, UVec4][..]));
        for (role, name, kind, refused) in attributes.chain(varyings).chain(uniforms) {
            require!(
                !refused.contains(&kind),
                ShaderInterface,
                "{role} {name:?} of shader {label:?} is a {kind:?}; use a type other than {refused:?}"
            );
        }
        for uniform in &self.uniforms {
            require!(
                uniform
                    .array
                    .is_none_or(|length| length > 0 && matches!(uniform.kind, Vec4 | Mat4)),
                ShaderInterface,
                "uniform {:?} of shader {label:?} is not a valid array; give it one or more Vec4 or Mat4",
                uniform.name
            );
        }
        Ok(())
    }
}
