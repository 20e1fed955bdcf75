//! Writes the declarations and `main` around a shader's source.

use std::fmt::{self, Display, Formatter};

use super::{ShaderDesc, ShaderType, TextureSlot, Uniform, Variable};

/// A kind of GLSL.
///
/// The two GL dialects turn the picture upside down, so that GL's first row is its top, and stretch depth
/// to GL's range. A backend that uses them draws the screen to a texture too, flips that when it shows it,
/// and takes clockwise for the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenGL 3.3.
    Gl33,
    /// WebGL2 and OpenGL ES 3.
    WebGl2,
    /// Vulkan's, as naga reads it. Set 0 is a `std140` block of the uniforms, at binding 0. In set 1,
    /// texture `n` has binding `2n`, followed by its sampler.
    Vulkan,
}

/// One half of a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShaderStage {
    /// Places vertices.
    Vertex,
    /// Colours pixels.
    Fragment,
}

impl ShaderDesc {
    /// The whole source of one stage, for a backend to compile. Its line numbers are those of the
    /// descriptor's source.
    pub fn glsl(&self, stage: ShaderStage, dialect: Dialect) -> String {
        let prelude = Prelude { shader: self, stage, dialect };
        let main = match (stage, dialect) {
            (ShaderStage::Fragment, _) => "fragment();",
            (ShaderStage::Vertex, Dialect::Vulkan) => "gl_Position = vertex();",
            (ShaderStage::Vertex, _) => {
                "vec4 p = vertex(); gl_Position = vec4(p.x, -p.y, 2.0 * p.z - p.w, p.w);"
            }
        };
        format!("{prelude}#line 1\n{}\nvoid main() {{ {main} }}\n", self.source(stage))
    }

    pub(super) fn source(&self, stage: ShaderStage) -> &str {
        let source = match stage {
            ShaderStage::Vertex => &self.vertex,
            ShaderStage::Fragment => &self.fragment,
        };
        source.trim_start_matches('\u{feff}')
    }
}

struct Prelude<'a> {
    shader: &'a ShaderDesc,
    stage: ShaderStage,
    dialect: Dialect,
}

impl Display for Prelude<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.dialect {
            Dialect::Gl33 => "#version 330 core\n",
            Dialect::WebGl2 => {
                "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
            }
            Dialect::Vulkan => "#version 450\n",
        })?;
        self.uniforms(f)?;
        self.textures(f)?;
        self.varyings(f)?;
        match self.stage {
            ShaderStage::Vertex => self.inputs(f),
            ShaderStage::Fragment => self.outputs(f),
        }
    }
}

impl Prelude<'_> {
    fn uniforms(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let in_block = self.dialect == Dialect::Vulkan && !self.shader.uniforms.is_empty();
        if in_block {
            writeln!(f, "layout(std140, set = 0, binding = 0) uniform ww_uniforms {{")?;
        }
        for Uniform { name, kind, array } in &self.shader.uniforms {
            let storage = if in_block { "   " } else { "uniform" };
            let length = array.map(|length| format!("[{length}]")).unwrap_or_default();
            writeln!(f, "{storage} {} {name}{length};", spelling(*kind))?;
        }
        if in_block {
            writeln!(f, "}};")?;
        }
        Ok(())
    }

    fn textures(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, TextureSlot { name, .. }) in self.shader.textures.iter().enumerate() {
            if self.dialect == Dialect::Vulkan {
                writeln!(
                    f,
                    "layout(set = 1, binding = {}) uniform texture2D ww_texture{index};",
                    2 * index
                )?;
                writeln!(
                    f,
                    "layout(set = 1, binding = {}) uniform sampler ww_sampler{index};",
                    2 * index + 1
                )?;
                writeln!(f, "#define {name} sampler2D(ww_texture{index}, ww_sampler{index})")?;
            } else {
                writeln!(f, "uniform sampler2D {name};")?;
            }
        }
        Ok(())
    }

    fn varyings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let direction = if self.stage == ShaderStage::Vertex { "out" } else { "in" };
        for (location, Variable { name, kind }) in self.shader.varyings.iter().enumerate() {
            if self.dialect == Dialect::Vulkan {
                write!(f, "layout(location = {location}) ")?;
            }
            let flat = if kind.is_integer() { "flat " } else { "" };
            writeln!(f, "{flat}{direction} {} {name};", spelling(*kind))?;
        }
        Ok(())
    }

    fn inputs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (location, Variable { name, kind }) in self.shader.attributes.iter().enumerate() {
            writeln!(f, "layout(location = {location}) in {} {name};", spelling(*kind))?;
        }
        let suffix = if self.dialect == Dialect::Vulkan { "Index" } else { "ID" };
        writeln!(f, "#define vertex_index int(gl_Vertex{suffix})")?;
        writeln!(f, "#define instance_index int(gl_Instance{suffix})")
    }

    fn outputs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut outputs = self.shader.outputs.iter().enumerate();
        outputs.try_for_each(|(location, name)| {
            writeln!(f, "layout(location = {location}) out vec4 {name};")
        })
    }
}

fn spelling(kind: ShaderType) -> &'static str {
    match kind {
        ShaderType::Float => "float",
        ShaderType::Vec2 => "vec2",
        ShaderType::Vec3 => "vec3",
        ShaderType::Vec4 => "vec4",
        ShaderType::Int => "int",
        ShaderType::Uint => "uint",
        ShaderType::UVec4 => "uvec4",
        ShaderType::Mat4 => "mat4",
    }
}
