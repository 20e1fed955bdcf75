//! Carries out commands.
//!
//! Shaders turn the picture upside down, so GL's first row is its top and no rectangle needs flipping. The
//! screen is a texture like any other, and is turned back as it is copied to the window.

use std::array;

use miniquad::gl::*;
use warpweft_backend_api::{
    Capabilities, Command, Dialect, Draw, GpuError, PassDesc, PipelineId, Target, TexelRect,
    TextureDesc, TextureFormat, TextureId,
};

use super::Current;
use super::buffer::Buffer;
use super::framebuffer::{self, Attachments, Framebuffers};
use super::pipeline::Pipeline;
use super::program::Program;
use super::table::{Object, Table};
use super::texture::{Image, Texture, byte_count};

pub(super) struct Renderer {
    pub(super) capabilities: Capabilities,
    pub(super) dialect: Dialect,
    window_framebuffer: GLuint,
    buffers: Table<Buffer>,
    /// By [`slot`].
    textures: Table<Texture>,
    programs: Table<Program>,
    pipelines: Table<Pipeline>,
    framebuffers: Framebuffers,
    enabled_attributes: GLuint,
    /// `None` also in a pass whose attachments could not be made.
    pass: Option<OpenPass>,
}

/// A pass, and what is known to be bound in it.
struct OpenPass {
    desc: PassDesc,
    size: [u32; 2],
    pipeline: Option<PipelineId>,
    textures: [Option<TextureId>; 16],
}

impl Renderer {
    pub(super) fn new(gl: Current<'_>) -> Result<Self, String> {
        let dialect = gl.dialect()?;
        let mut vertex_array = 0;
        // SAFETY: GL writes one name.
        unsafe {
            glGenVertexArrays(1, &mut vertex_array);
            glBindVertexArray(vertex_array);
            glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
            glFrontFace(GL_CW);
            glDisable(GL_DITHER);
        }
        let mut renderer = Self {
            capabilities: Capabilities::default(),
            dialect,
            window_framebuffer: gl.integer(GL_FRAMEBUFFER_BINDING),
            buffers: Table::new(),
            textures: Table::new(),
            programs: Table::new(),
            pipelines: Table::new(),
            framebuffers: Framebuffers::default(),
            enabled_attributes: 0,
            pass: None,
        };
        let trial = TextureDesc::target("a trial", [1, 1]);
        renderer.capabilities = Capabilities::default()
            .with_max_texture_size(gl.integer(GL_MAX_TEXTURE_SIZE))
            .with_multisampling(renderer.can_make(gl, &trial.clone().with_samples(4)))
            .with_float_targets(
                renderer.can_make(gl, &trial.with_format(TextureFormat::Rgba16Float)),
            )
            .with_read_back(true);
        Ok(renderer)
    }

    pub(super) fn execute(
        &mut self,
        gl: Current<'_>,
        command: Command<'_>,
    ) -> Result<(), GpuError> {
        match command {
            Command::ResizeScreen { size, .. } => {
                self.create_texture(gl, Target::Screen, &TextureDesc::target("the screen", size))?;
            }
            Command::CreateBuffer { id, desc, .. } => {
                self.buffers.set(gl, id.index(), Buffer::new(gl, desc))?
            }
            Command::WriteBuffer { id, offset, bytes, .. } => {
                self.buffers.get(id.index()).inspect(|buffer| buffer.write(gl, offset, bytes));
            }
            Command::DeleteBuffer { id, .. } => self.buffers.delete(gl, id.index()),
            Command::CreateTexture { id, desc, .. } => self.create_texture(gl, id.into(), desc)?,
            Command::WriteTexture { id, rect, bytes, .. } => {
                self.textures
                    .get(Target::from(id).index())
                    .inspect(|texture| texture.write(gl, rect, bytes));
            }
            Command::GenerateMipmaps { id, .. } => {
                self.textures
                    .get(Target::from(id).index())
                    .inspect(|texture| texture.generate_mipmaps(gl));
            }
            Command::DeleteTexture { id, .. } => self.delete_texture(gl, id.into()),
            Command::CreateShader { id, desc, .. } => {
                self.programs.set(gl, id.index(), Program::new(gl, desc, self.dialect))?;
            }
            Command::DeleteShader { id, .. } => self.programs.delete(gl, id.index()),
            Command::CreatePipeline { id, desc, shader, .. } => {
                self.pipelines.set::<GpuError>(gl, id.index(), Ok(Pipeline::new(desc, shader)))?;
            }
            Command::DeletePipeline { id, .. } => self.pipelines.delete(gl, id.index()),
            Command::DeleteAll { .. } => {
                self.framebuffers.clear(gl);
                self.buffers.clear(gl);
                self.textures.clear(gl);
                self.programs.clear(gl);
                self.pipelines.clear(gl);
            }
            Command::BeginPass { desc, size, .. } => self.begin_pass(gl, desc, size)?,
            Command::SetViewport { rect, .. } => set_viewport(gl, rect),
            Command::SetScissor { rect, .. } => set_scissor(gl, rect),
            // What a draw can lack has been reported already, when it could not be made.
            Command::Draw { draw, .. } => _ = self.draw(gl, &draw),
            Command::EndPass { .. } => self.end_pass(gl)?,
            _ => {}
        }
        // Asking for errors stalls drivers that work on a thread of their own.
        if cfg!(debug_assertions) { gl.check("a command") } else { Ok(()) }
    }

    pub(super) fn read_pixels(
        &mut self,
        gl: Current<'_>,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        let fits = |texture: &&Texture| {
            texture.size == size && pixels.len() == byte_count(size, TextureFormat::Rgba8)
        };
        let texture = self.textures.get(source.index()).filter(fits).ok_or_else(|| {
            GpuError::Device(format!(
                "{source:?} is not an image of the size {size:?} and {} bytes",
                pixels.len()
            ))
        })?;
        self.framebuffers.bind(gl, Attachments::color(texture.image))?;
        gl.forget_error();
        // SAFETY: RGBA rows need no padding, so GL writes the length that was just checked.
        unsafe {
            glReadPixels(
                0,
                0,
                size[0] as _,
                size[1] as _,
                GL_RGBA,
                GL_UNSIGNED_BYTE,
                pixels.as_mut_ptr().cast(),
            )
        };
        gl.check("a read-back")
    }

    pub(super) fn present(&mut self, gl: Current<'_>, [width, height]: [u32; 2]) {
        if let Some(screen) = self.textures.get(Target::Screen.index())
            && let Ok(from) = self.framebuffers.bind(gl, Attachments::color(screen.image))
        {
            framebuffer::blit(
                gl,
                from,
                screen.size,
                self.window_framebuffer,
                [[0, height], [width, 0]],
            );
        } else {
            // SAFETY: no pointers.
            unsafe { glBindFramebuffer(GL_FRAMEBUFFER, self.window_framebuffer) };
            framebuffer::clear(gl, [Some([0.0, 0.0, 0.0, 1.0])], None);
        }
    }

    fn can_make(&mut self, gl: Current<'_>, desc: &TextureDesc) -> bool {
        let made = self.create_texture(gl, Target::Screen, desc).is_ok();
        self.delete_texture(gl, Target::Screen);
        made
    }

    fn create_texture(
        &mut self,
        gl: Current<'_>,
        target: Target,
        desc: &TextureDesc,
    ) -> Result<(), GpuError> {
        self.delete_texture(gl, target);
        let texture = Texture::new(gl, desc)?;
        if desc.target
            && let Err(error) = self.zero(gl, &texture)
        {
            texture.delete(gl);
            return Err(error);
        }
        if desc.mipmaps {
            texture.generate_mipmaps(gl);
        }
        self.textures.set(gl, target.index(), Ok(texture))
    }

    fn zero(
        &mut self,
        gl: Current<'_>,
        &Texture { image, format, .. }: &Texture,
    ) -> Result<(), GpuError> {
        if format == TextureFormat::Depth {
            self.framebuffers
                .bind(gl, Attachments { depth: Some(image), ..Attachments::default() })?;
            framebuffer::clear(gl, [], Some(0.0));
        } else {
            self.framebuffers.bind(gl, Attachments::color(image))?;
            framebuffer::clear(gl, [Some([0.0; 4])], None);
        }
        Ok(())
    }

    fn delete_texture(&mut self, gl: Current<'_>, target: Target) {
        if let Some(image) = self.image(target) {
            self.framebuffers.forget(gl, image);
            self.textures.delete(gl, target.index());
        }
    }

    fn image(&self, target: impl Into<Target>) -> Option<Image> {
        self.textures.get(target.into().index()).map(|texture| texture.image)
    }

    fn begin_pass(
        &mut self,
        gl: Current<'_>,
        desc: &PassDesc,
        size: [u32; 2],
    ) -> Result<(), GpuError> {
        let attachments = Attachments {
            colors: array::from_fn(|index| self.image(desc.colors().get(index)?.target)),
            depth: desc.depth().and_then(|depth| self.image(depth)),
        };
        let colors = attachments.colors.iter().flatten().count();
        if colors == desc.colors().len() && attachments.depth.is_some() == desc.depth().is_some() {
            self.framebuffers.bind(gl, attachments)?;
            framebuffer::clear(
                gl,
                desc.colors().iter().map(|color| color.clear),
                desc.clear_depth(),
            );
            set_viewport(gl, TexelRect::whole(size));
            self.pass = Some(OpenPass { desc: *desc, size, pipeline: None, textures: [None; 16] });
        }
        Ok(())
    }

    fn draw(&mut self, gl: Current<'_>, draw: &Draw<'_>) -> Option<()> {
        let pass = self.pass.as_mut()?;
        let pipeline = self.pipelines.get(draw.pipeline.index())?;
        let program = self.programs.get(pipeline.shader.index())?;
        if pass.pipeline.replace(draw.pipeline) != Some(draw.pipeline) {
            program.bind(gl);
            pipeline.bind(gl, &mut self.enabled_attributes);
        }
        for (unit, (&id, bound)) in draw.textures.iter().zip(&mut pass.textures).enumerate() {
            if *bound != Some(id) {
                self.textures.get(Target::from(id).index())?.bind(gl, unit);
                *bound = Some(id);
            }
        }
        program.set_uniforms(gl, draw.uniforms)?;
        pipeline.draw(gl, draw, &self.buffers)
    }

    fn end_pass(&mut self, gl: Current<'_>) -> Result<(), GpuError> {
        let Some(OpenPass { desc, size, .. }) = self.pass.take() else { return Ok(()) };
        for color in desc.colors() {
            if let Some((from, to)) =
                color.resolve.and_then(|to| self.image(color.target).zip(self.image(to)))
            {
                let from = self.framebuffers.bind(gl, Attachments::color(from))?;
                let to = self.framebuffers.bind(gl, Attachments::color(to))?;
                framebuffer::blit(gl, from, size, to, [[0, 0], size]);
            }
        }
        Ok(())
    }
}

fn set_viewport(_: Current<'_>, TexelRect { origin: [x, y], size: [width, height] }: TexelRect) {
    // SAFETY: no pointers.
    unsafe { glViewport(x as _, y as _, width as _, height as _) };
}

fn set_scissor(gl: Current<'_>, TexelRect { origin: [x, y], size: [width, height] }: TexelRect) {
    gl.switch(GL_SCISSOR_TEST, true);
    // SAFETY: no pointers.
    unsafe { glScissor(x as _, y as _, width as _, height as _) };
}
