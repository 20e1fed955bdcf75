//! A framebuffer for each set of attachments in use.

use miniquad::gl::*;
use warpweft_backend_api::GpuError;

use super::Current;
use super::texture::Image;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Attachments {
    pub(super) colors: [Option<Image>; 4],
    pub(super) depth: Option<Image>,
}

impl Attachments {
    pub(super) fn color(image: Image) -> Self {
        Self { colors: [Some(image), None, None, None], depth: None }
    }
}

#[derive(Default)]
pub(super) struct Framebuffers(Vec<(Attachments, GLuint)>);

impl Framebuffers {
    /// Binds the framebuffer with these attachments, for reading and drawing.
    pub(super) fn bind(
        &mut self,
        gl: Current<'_>,
        attachments: Attachments,
    ) -> Result<GLuint, GpuError> {
        if let Some(&(_, name)) = self.0.iter().find(|(other, _)| *other == attachments) {
            // SAFETY: no pointers.
            unsafe { glBindFramebuffer(GL_FRAMEBUFFER, name) };
            return Ok(name);
        }
        let name = create(gl, attachments)?;
        self.0.push((attachments, name));
        Ok(name)
    }

    /// Deletes the framebuffers that use an image, whose name GL is about to reuse.
    pub(super) fn forget(&mut self, gl: Current<'_>, image: Image) {
        self.delete_if(gl, |attachments| {
            attachments.colors.contains(&Some(image)) || attachments.depth == Some(image)
        });
    }

    pub(super) fn clear(&mut self, gl: Current<'_>) {
        self.delete_if(gl, |_| true);
    }

    fn delete_if(&mut self, _: Current<'_>, doomed: impl Fn(&Attachments) -> bool) {
        for (_, name) in self.0.extract_if(.., |(attachments, _)| doomed(attachments)) {
            // SAFETY: GL reads one name.
            unsafe { glDeleteFramebuffers(1, &name) };
        }
    }
}

fn create(_: Current<'_>, Attachments { colors, depth }: Attachments) -> Result<GLuint, GpuError> {
    let points: [GLenum; 4] = std::array::from_fn(|index| {
        colors[index].map_or(GL_NONE, |_| GL_COLOR_ATTACHMENT0 + index as GLenum)
    });
    let mut name = 0;
    // SAFETY: GL writes and reads one name, and reads the four points.
    unsafe {
        glGenFramebuffers(1, &mut name);
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        for (point, image) in points.into_iter().zip(colors).chain([(GL_DEPTH_ATTACHMENT, depth)]) {
            match image {
                Some(Image::Texture(texture)) => {
                    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture, 0)
                }
                Some(Image::Renderbuffer(buffer)) => {
                    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer)
                }
                None => {}
            }
        }
        glDrawBuffers(4, points.as_ptr());
        glReadBuffer(points[0]);
        let status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
        if status != GL_FRAMEBUFFER_COMPLETE {
            glDeleteFramebuffers(1, &name);
            return Err(GpuError::Device(format!(
                "it cannot draw to these attachments (status {status:#06x})"
            )));
        }
    }
    Ok(name)
}

/// Fills attachments of the bound framebuffer, whatever state the last draw left.
pub(super) fn clear(
    gl: Current<'_>,
    colors: impl IntoIterator<Item = Option<[f32; 4]>>,
    depth: Option<f32>,
) {
    gl.switch(GL_SCISSOR_TEST, false);
    // SAFETY: GL reads four floats for a colour, and one for a depth.
    unsafe {
        for (index, color) in (0..).zip(colors) {
            if let Some(rgba) = color {
                glClearBufferfv(GL_COLOR, index, rgba.as_ptr());
            }
        }
        if let Some(depth) = depth {
            glDepthMask(1);
            glClearBufferfv(GL_DEPTH, 0, &depth);
        }
    }
}

/// Copies the first colour attachment of `from`, which is `size` large, between two corners of `to`.
pub(super) fn blit(
    gl: Current<'_>,
    from: GLuint,
    size: [u32; 2],
    to: GLuint,
    corners: [[u32; 2]; 2],
) {
    let [[width, height], [x0, y0], [x1, y1]] =
        [size, corners[0], corners[1]].map(|pair| pair.map(|n| n as GLint));
    gl.switch(GL_SCISSOR_TEST, false);
    // SAFETY: no pointers.
    unsafe {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
        glBlitFramebuffer(0, 0, width, height, x0, y0, x1, y1, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}
