//! Compiled shaders, and their uniforms.

use std::ffi::CString;

use miniquad::gl::*;
use warpweft_backend_api::{Dialect, GpuError, ShaderDesc, ShaderStage, ShaderType};

use super::Current;
use super::table::Object;

const MAX_LOG: usize = 16 << 10;

pub(super) struct Program {
    name: GLuint,
    uniforms: Vec<Uniform>,
}

struct Uniform {
    /// `None` for one that the compiler found no use for.
    location: Option<GLint>,
    kind: ShaderType,
    size: usize,
}

impl Program {
    pub(super) fn new(
        gl: Current<'_>,
        desc: &ShaderDesc,
        dialect: Dialect,
    ) -> Result<Self, GpuError> {
        // SAFETY: no pointers.
        let mut program = Self { name: unsafe { glCreateProgram() }, uniforms: Vec::new() };
        let built = [ShaderStage::Vertex, ShaderStage::Fragment]
            .into_iter()
            .try_for_each(|stage| program.compile(gl, stage, &desc.glsl(stage, dialect)))
            .and_then(|()| program.link(gl));
        if let Err(log) = built {
            program.delete(gl);
            return Err(GpuError::Shader { label: desc.label.to_string(), log });
        }

        program.bind(gl);
        for (unit, texture) in (0..).zip(&desc.textures) {
            if let Some(location) = program.locate(gl, &texture.name) {
                // SAFETY: no pointers.
                unsafe { glUniform1i(location, unit) };
            }
        }
        for uniform in &desc.uniforms {
            let location = program.locate(gl, &uniform.name);
            program.uniforms.push(Uniform { location, kind: uniform.kind, size: uniform.size() });
        }
        Ok(program)
    }

    pub(super) fn bind(&self, _: Current<'_>) {
        // SAFETY: no pointers.
        unsafe { glUseProgram(self.name) };
    }

    /// Sets the uniforms of this program, which is bound.
    pub(super) fn set_uniforms(&self, _: Current<'_>, mut bytes: &[u8]) -> Option<()> {
        for &Uniform { location, kind, size } in &self.uniforms {
            let own: &[f32] = bytemuck::try_cast_slice(bytes.split_off(..size)?).ok()?;
            let Some(location) = location else { continue };
            let (count, values) = ((size / kind.size()) as GLsizei, own.as_ptr());
            // SAFETY: `own` is aligned, and holds `count` values of this kind.
            unsafe {
                match kind {
                    ShaderType::Float => glUniform1fv(location, count, values),
                    ShaderType::Vec2 => glUniform2fv(location, count, values),
                    ShaderType::Vec3 => glUniform3fv(location, count, values),
                    ShaderType::Vec4 => glUniform4fv(location, count, values),
                    ShaderType::Int => glUniform1iv(location, count, values.cast()),
                    ShaderType::Mat4 => glUniformMatrix4fv(location, count, 0, values),
                    _ => return None,
                }
            }
        }
        Some(())
    }

    fn compile(&self, gl: Current<'_>, stage: ShaderStage, source: &str) -> Result<(), String> {
        let (kind, name) = match stage {
            ShaderStage::Vertex => (GL_VERTEX_SHADER, "vertex"),
            _ => (GL_FRAGMENT_SHADER, "fragment"),
        };
        let source =
            CString::new(source).map_err(|_| format!("{name} stage: its source holds a NUL"))?;
        let mut compiled = 0;
        // SAFETY: GL reads one string that ends in NUL, and writes one integer and at most `room` bytes.
        unsafe {
            let shader = glCreateShader(kind);
            glShaderSource(shader, 1, &source.as_ptr(), std::ptr::null());
            glCompileShader(shader);
            glGetShaderiv(shader, GL_COMPILE_STATUS, &mut compiled);
            glAttachShader(self.name, shader);
            let outcome = match compiled {
                0 => Err(log(gl, |room, length, text| {
                    glGetShaderInfoLog(shader, room, length, text)
                })),
                _ => Ok(()),
            };
            // It lasts as long as the program does.
            glDeleteShader(shader);
            outcome.map_err(|log| format!("{name} stage: {log}"))
        }
    }

    fn link(&self, gl: Current<'_>) -> Result<(), String> {
        let mut linked = 0;
        // SAFETY: GL writes one integer, and at most `room` bytes.
        unsafe {
            glLinkProgram(self.name);
            glGetProgramiv(self.name, GL_LINK_STATUS, &mut linked);
            match linked {
                0 => Err(log(gl, |room, length, text| {
                    glGetProgramInfoLog(self.name, room, length, text)
                })),
                _ => Ok(()),
            }
        }
    }

    fn locate(&self, _: Current<'_>, name: &str) -> Option<GLint> {
        let name = CString::new(name).ok()?;
        // SAFETY: the string ends in NUL.
        Some(unsafe { glGetUniformLocation(self.name, name.as_ptr()) }).filter(|&at| at >= 0)
    }
}

impl Object for Program {
    fn delete(self, _: Current<'_>) {
        // SAFETY: no pointers.
        unsafe { glDeleteProgram(self.name) };
    }
}

fn log(_: Current<'_>, fetch: impl FnOnce(GLsizei, *mut GLsizei, *mut GLchar)) -> String {
    let mut text = vec![0_u8; MAX_LOG];
    fetch(MAX_LOG as GLsizei, &mut 0, text.as_mut_ptr().cast());
    String::from_utf8_lossy(&text).trim_end_matches(['\0', '\n']).into()
}
