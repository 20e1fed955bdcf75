//! Buffers.

use miniquad::gl::*;
use warpweft_backend_api::{BufferDesc, BufferKind, GpuError, IndexFormat};

use super::Current;
use super::table::Object;

pub(super) struct Buffer {
    name: GLuint,
    size: usize,
    usage: GLenum,
    pub(super) indices: Option<IndexFormat>,
}

impl Buffer {
    pub(super) fn new(gl: Current<'_>, desc: &BufferDesc) -> Result<Self, GpuError> {
        let mut buffer = Self {
            name: 0,
            size: desc.size,
            usage: if desc.dynamic { GL_DYNAMIC_DRAW } else { GL_STATIC_DRAW },
            indices: if let BufferKind::Indices(format) = desc.kind { Some(format) } else { None },
        };
        gl.forget_error();
        // SAFETY: GL writes one name.
        unsafe { glGenBuffers(1, &mut buffer.name) };
        buffer.write(gl, 0, &vec![0; desc.size]);
        match gl.check(&desc.label) {
            Ok(()) => Ok(buffer),
            Err(error) => {
                buffer.delete(gl);
                Err(error)
            }
        }
    }

    pub(super) fn bind(&self, _: Current<'_>) -> GLenum {
        let target = if self.indices.is_some() { GL_ELEMENT_ARRAY_BUFFER } else { GL_ARRAY_BUFFER };
        // SAFETY: no pointers.
        unsafe { glBindBuffer(target, self.name) };
        target
    }

    pub(super) fn write(&self, gl: Current<'_>, offset: usize, bytes: &[u8]) {
        let target = self.bind(gl);
        // SAFETY: GL reads the slice's length, and checks the range against the buffer itself.
        unsafe {
            // Fresh storage spares the driver a wait for the draws that still read the old.
            if bytes.len() == self.size {
                glBufferData(target, bytes.len() as _, bytes.as_ptr().cast(), self.usage);
            } else {
                glBufferSubData(target, offset as _, bytes.len() as _, bytes.as_ptr().cast());
            }
        }
    }
}

impl Object for Buffer {
    fn delete(self, _: Current<'_>) {
        // SAFETY: GL reads one name.
        unsafe { glDeleteBuffers(1, &self.name) };
    }
}
