//! Textures, and the renderbuffers that stand for multisampled ones.

use miniquad::gl::*;
use warpweft_backend_api::{Filter, GpuError, TexelRect, TextureDesc, TextureFormat, Wrap};

use super::Current;
use super::table::Object;

const GL_HALF_FLOAT: GLenum = 0x140B;
const GL_DEPTH_COMPONENT32F: GLenum = 0x8CAC;

/// What a framebuffer attaches. WebGL2 has no multisampled textures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Image {
    Texture(GLuint),
    Renderbuffer(GLuint),
}

pub(super) struct Texture {
    pub(super) image: Image,
    pub(super) size: [u32; 2],
    pub(super) format: TextureFormat,
}

impl Texture {
    /// A target's contents are undefined until it is cleared. Any other texture holds zeros.
    pub(super) fn new(gl: Current<'_>, desc: &TextureDesc) -> Result<Self, GpuError> {
        gl.forget_error();
        let image = if desc.samples > 1 { renderbuffer(gl, desc) } else { texture(gl, desc) };
        let texture = Self { image, size: desc.size, format: desc.format };
        match gl.check(&desc.label) {
            Ok(()) => Ok(texture),
            Err(error) => {
                texture.delete(gl);
                Err(error)
            }
        }
    }

    pub(super) fn bind(&self, _: Current<'_>, unit: usize) {
        let name = if let Image::Texture(name) = self.image { name } else { 0 };
        // SAFETY: no pointers.
        unsafe {
            glActiveTexture(GL_TEXTURE0 + unit as GLenum);
            glBindTexture(GL_TEXTURE_2D, name);
        }
    }

    pub(super) fn write(&self, gl: Current<'_>, rect: TexelRect, bytes: &[u8]) {
        let ([x, y], [width, height]) =
            (rect.origin.map(|n| n as GLint), rect.size.map(|n| n as GLsizei));
        let (_, channels, scalar) = formats(self.format);
        if bytes.len() == byte_count(rect.size, self.format) {
            self.bind(gl, 0);
            // SAFETY: rows are unpacked with no padding, so GL reads the length that was just checked.
            unsafe {
                glTexSubImage2D(
                    GL_TEXTURE_2D,
                    0,
                    x,
                    y,
                    width,
                    height,
                    channels,
                    scalar,
                    bytes.as_ptr().cast(),
                )
            };
        }
    }

    pub(super) fn generate_mipmaps(&self, gl: Current<'_>) {
        self.bind(gl, 0);
        // SAFETY: no pointers.
        unsafe { glGenerateMipmap(GL_TEXTURE_2D) };
    }
}

impl Object for Texture {
    fn delete(self, _: Current<'_>) {
        // SAFETY: GL reads one name.
        unsafe {
            match self.image {
                Image::Texture(name) => glDeleteTextures(1, &name),
                Image::Renderbuffer(name) => glDeleteRenderbuffers(1, &name),
            }
        }
    }
}

fn renderbuffer(_: Current<'_>, desc: &TextureDesc) -> Image {
    let (mut name, [width, height]) = (0, desc.size.map(|side| side as GLsizei));
    // SAFETY: GL writes one name.
    unsafe {
        glGenRenderbuffers(1, &mut name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(
            GL_RENDERBUFFER,
            desc.samples as _,
            formats(desc.format).0,
            width,
            height,
        );
    }
    Image::Renderbuffer(name)
}

fn texture(_: Current<'_>, desc: &TextureDesc) -> Image {
    let (mut name, [width, height]) = (0, desc.size.map(|side| side as GLsizei));
    let (stored, channels, scalar) = formats(desc.format);
    let (near, far) = match (desc.filter, desc.mipmaps) {
        (Filter::Nearest, false) => (GL_NEAREST, GL_NEAREST),
        (Filter::Nearest, true) => (GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST),
        (Filter::Linear, false) => (GL_LINEAR, GL_LINEAR),
        (Filter::Linear, true) => (GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR),
    };
    let wrap = match desc.wrap {
        Wrap::Repeat => GL_REPEAT,
        Wrap::Mirror => GL_MIRRORED_REPEAT,
        _ => GL_CLAMP_TO_EDGE,
    };
    // WebGL makes zeros by itself.
    let needs_zeros = !desc.target && !cfg!(target_arch = "wasm32");
    let zeros = needs_zeros.then(|| vec![0_u8; byte_count(desc.size, desc.format)]);
    let pixels = zeros.as_ref().map_or(std::ptr::null(), |zeros| zeros.as_ptr().cast());
    // SAFETY: GL writes one name. `pixels` is null, or holds the whole image with no padding.
    unsafe {
        glGenTextures(1, &mut name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexImage2D(GL_TEXTURE_2D, 0, stored as _, width, height, 0, channels, scalar, pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, near as _);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, far as _);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap as _);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap as _);
    }
    Image::Texture(name)
}

pub(super) fn byte_count([width, height]: [u32; 2], format: TextureFormat) -> usize {
    (width as usize).saturating_mul(height as usize).saturating_mul(format.size())
}

/// How a format is stored, and the channels and the scalar of an upload.
fn formats(format: TextureFormat) -> (GLenum, GLenum, GLenum) {
    match format {
        TextureFormat::Rgba8 => (GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE),
        TextureFormat::R8 => (GL_R8, GL_RED, GL_UNSIGNED_BYTE),
        TextureFormat::Rgba16Float => (GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT),
        TextureFormat::R32Float => (GL_R32F, GL_RED, GL_FLOAT),
        TextureFormat::Rgba32Float => (GL_RGBA32F, GL_RGBA, GL_FLOAT),
        TextureFormat::Depth => (GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT),
        // Later formats come with a capability that this backend does not claim. GL refuses these.
        _ => (GL_NONE, GL_NONE, GL_NONE),
    }
}
