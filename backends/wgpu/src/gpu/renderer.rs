//! Carries out commands. The screen is a texture like any other.

use warpweft_backend_api::{
    ColorAttachment, Command, Draw, GpuError, PassDesc, Target, TexelRect, TextureDesc,
};
use wgpu::{LoadOp, Operations, RenderPass, StoreOp};

use super::blit::Blitter;
use super::buffer::Buffer;
use super::device::Device;
use super::encoder::Encoder;
use super::pipeline::Pipeline;
use super::shader::{Shader, TEXTURES, UNIFORMS};
use super::table::Table;
use super::texture::Texture;
use super::uniforms::Uniforms;

/// Where no window holds frames back, they would pile up ahead of a slow GPU, each with its uploads.
const MAX_UNSHOWN_FRAMES: u32 = 3;

pub(super) struct Renderer {
    /// `None` also in a pass whose attachments could not be made.
    pass: Option<RenderPass<'static>>,
    encoder: Encoder,
    uniforms: Uniforms,
    blitter: Blitter,
    buffers: Table<Buffer>,
    /// By [`slot`].
    textures: Table<Texture>,
    shaders: Table<Shader>,
    pipelines: Table<Pipeline>,
    unshown_frames: u32,
    pub(super) device: Device,
}

impl Renderer {
    pub(super) fn open(adapter: &wgpu::Adapter) -> Result<Self, String> {
        let device = Device::open(adapter)?;
        Ok(Self {
            pass: None,
            encoder: Encoder::new(&device),
            uniforms: Uniforms::new(&device),
            blitter: Blitter::new(&device).map_err(|error| error.to_string())?,
            buffers: Table::new(),
            textures: Table::new(),
            shaders: Table::new(),
            pipelines: Table::new(),
            unshown_frames: 0,
            device,
        })
    }

    /// What a command can lack has been reported already, when it could not be made.
    pub(super) fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        let Self { device, encoder, buffers, textures, shaders, pipelines, .. } = self;
        match command {
            Command::ResizeScreen { size, .. } => {
                let screen = Texture::new(device, &TextureDesc::target("the screen", size));
                textures.set(Target::Screen.index(), screen)?;
            }
            Command::CreateBuffer { id, desc, .. } => {
                buffers.set(id.index(), Buffer::new(device, desc))?;
            }
            Command::WriteBuffer { id, offset, bytes, .. } => {
                if let Some(buffer) = buffers.get(id.index()) {
                    buffer.write(device, encoder, offset, bytes)?;
                }
            }
            Command::DeleteBuffer { id, .. } => buffers.remove(id.index()),
            Command::CreateTexture { id, desc, .. } => {
                textures.set(Target::from(id).index(), Texture::new(device, desc))?;
            }
            Command::WriteTexture { id, rect, bytes, .. } => {
                if let Some(texture) = textures.get(Target::from(id).index()) {
                    texture.write(device, encoder, rect, bytes)?;
                }
            }
            Command::GenerateMipmaps { id, .. } => {
                if let Some(texture) = textures.get(Target::from(id).index()) {
                    texture.generate_mipmaps(device, encoder, &mut self.blitter)?;
                }
            }
            Command::DeleteTexture { id, .. } => {
                textures.remove(Target::from(id).index());
                for shader in shaders.iter_mut() {
                    shader.groups.retain(|bound, _| !bound.contains(&id));
                }
            }
            Command::CreateShader { id, desc, .. } => {
                shaders.set(id.index(), Shader::new(device, desc, Some(&self.uniforms.layout)))?;
            }
            Command::DeleteShader { id, .. } => shaders.remove(id.index()),
            Command::CreatePipeline { id, desc, shader: interface, .. } => {
                if let Some(shader) = shaders.get(desc.shader.index()) {
                    pipelines.set(id.index(), Pipeline::new(device, desc, interface, shader))?;
                }
            }
            Command::DeletePipeline { id, .. } => pipelines.remove(id.index()),
            Command::DeleteAll { .. } => {
                buffers.clear();
                textures.clear();
                shaders.clear();
                pipelines.clear();
            }
            Command::BeginPass { desc, .. } => self.pass = self.begin_pass(desc),
            Command::SetViewport { rect: TexelRect { origin, size }, .. } => {
                if let Some(pass) = &mut self.pass {
                    let [[x, y], [width, height]] = [origin, size].map(|it| it.map(|n| n as f32));
                    pass.set_viewport(x, y, width, height, 0.0, 1.0);
                }
            }
            Command::SetScissor {
                rect: TexelRect { origin: [x, y], size: [width, height] },
                ..
            } => {
                if let Some(pass) = &mut self.pass {
                    pass.set_scissor_rect(x, y, width, height);
                }
            }
            Command::Draw { draw, .. } => self.draw(&draw)?,
            Command::EndPass { .. } => self.pass = None,
            Command::EndFrame { .. } => self.end_frame()?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        let length = pixels.len();
        let texture =
            self.textures.get(source.index()).filter(|texture| texture.fits(size, length));
        let texture = texture.ok_or_else(|| {
            GpuError::Device(format!(
                "{source:?} is not an image of the size {size:?} and {length} bytes"
            ))
        })?;
        self.uniforms.flush(&self.device);
        texture.read(&self.device, &mut self.encoder, pixels)
    }

    pub(super) fn present(&mut self, frame: wgpu::SurfaceTexture) -> Result<(), GpuError> {
        let screen = self.textures.get(Target::Screen.index()).map(|screen| &screen.view);
        let window = frame.texture.create_view(&Default::default());
        self.blitter.stretch(&self.device, &mut self.encoder, screen, &window)?;
        self.submit()?;
        self.device.queue.present(frame);
        self.unshown_frames = 0;
        self.device.check()
    }

    fn begin_pass(&mut self, desc: &PassDesc) -> Option<RenderPass<'static>> {
        let view = |target: Target| self.textures.get(target.index()).map(Texture::attachment);
        let mut colors = [const { None }; 4];
        for (color, &ColorAttachment { target, clear, resolve, .. }) in
            colors.iter_mut().zip(desc.colors())
        {
            let clear = clear.map(|rgba| rgba.map(f64::from));
            *color = Some(wgpu::RenderPassColorAttachment {
                view: view(target)?,
                depth_slice: None,
                resolve_target: resolve.and_then(view),
                ops: clear_or_keep(clear.map(|[r, g, b, a]| wgpu::Color { r, g, b, a })),
            });
        }
        let depth_stencil_attachment = match desc.depth() {
            Some(depth) => Some(wgpu::RenderPassDepthStencilAttachment {
                view: view(depth.into())?,
                depth_ops: Some(clear_or_keep(desc.clear_depth())),
                stencil_ops: None,
            }),
            None => None,
        };
        let pass = self.encoder.raw.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colors[..desc.colors().len()],
            depth_stencil_attachment,
            ..Default::default()
        });
        Some(pass.forget_lifetime())
    }

    fn draw(&mut self, draw: &Draw<'_>) -> Result<(), GpuError> {
        let Self { pass: Some(pass), device, textures, .. } = self else { return Ok(()) };
        let Some(pipeline) = self.pipelines.get(draw.pipeline.index()) else { return Ok(()) };
        let Some(shader) = self.shaders.get_mut(pipeline.shader.index()) else { return Ok(()) };

        if let Some(group) = shader.groups.get(draw.textures) {
            pass.set_bind_group(TEXTURES, group, &[]);
        } else {
            let bound = draw.textures.iter().map(|&id| textures.get(Target::from(id).index()));
            let Some(bound) = bound.collect::<Option<Vec<_>>>() else { return Ok(()) };
            let group = shader.bind(device, bound.iter().map(|it| (&it.view, &it.sampler)))?;
            pass.set_bind_group(TEXTURES, &group, &[]);
            shader.groups.insert(draw.textures.into(), group);
        }
        if !shader.packing.is_empty() {
            let (group, offset) = self.uniforms.push(device, &shader.packing, draw.uniforms)?;
            pass.set_bind_group(UNIFORMS, group, &[offset]);
        }
        pipeline.draw(pass, draw, &self.buffers);
        Ok(())
    }

    fn end_frame(&mut self) -> Result<(), GpuError> {
        self.unshown_frames += 1;
        let mut waited = Ok(());
        if self.unshown_frames > MAX_UNSHOWN_FRAMES {
            (self.unshown_frames, waited) = (1, self.device.wait());
        }
        waited.and(self.submit())
    }

    fn submit(&mut self) -> Result<(), GpuError> {
        self.uniforms.flush(&self.device);
        self.encoder.submit(&self.device)
    }
}

fn clear_or_keep<V>(clear: Option<V>) -> Operations<V> {
    Operations { load: clear.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store }
}
