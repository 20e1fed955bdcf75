use warpweft_backend_api::*;

/// Notes the name of each command, and the bytes of each write to a buffer.
#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) names: Vec<String>,
    pub(crate) writes: Vec<(usize, Vec<u8>)>,
}

impl Gpu for Notes {
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
            .with_multisampling(true)
            .with_float_targets(true)
            .with_read_back(true)
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        self.names.push(format!("{command:?}").split(' ').next().unwrap().into());
        match command {
            Command::WriteBuffer { offset, bytes, .. } => {
                self.writes.push((offset, bytes.to_vec()))
            }
            Command::WriteTexture { rect, bytes, .. } => {
                self.writes.push((rect.origin[0] as usize, bytes.to_vec()))
            }
            Command::CreateShader { desc, .. } => check_shader(desc)?,
            _ => {}
        }
        Ok(())
    }
}

pub(crate) fn sprite_shader() -> ShaderDesc {
    ShaderDesc::new("sprite")
        .with_attribute("corner", ShaderType::Vec2)
        .with_attribute("place", ShaderType::Vec2)
        .with_uniform("tint", ShaderType::Vec4)
        .with_texture("atlas")
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(corner + place, 0.0, 1.0); }")
        .with_fragment("void fragment() { color = texture(atlas, vec2(0.5)) * tint; }")
}

pub(crate) fn sprite_pipeline(shader: ShaderId) -> PipelineDesc {
    PipelineDesc::new("sprites", shader)
        .with_buffer(VertexLayout::per_vertex().with("corner", VertexFormat::Float2))
        .with_buffer(VertexLayout::per_instance().with("place", VertexFormat::Float2))
}

/// Four vertices, ten instances and six indices, all submitted.
pub(crate) struct Sprites {
    pub(crate) shader: ShaderId,
    pub(crate) pipeline: PipelineId,
    pub(crate) buffers: [BufferId; 2],
    pub(crate) indices: BufferId,
    pub(crate) textures: [TextureId; 1],
}

impl Sprites {
    pub(crate) fn draw(&self) -> Draw<'_> {
        Draw::new(self.pipeline, 0..6)
            .with_buffers(&self.buffers)
            .with_indices(self.indices)
            .with_textures(&self.textures)
            .with_uniforms(&[1.0_f32; 4])
    }
}

pub(crate) fn sprites() -> (DrawList, Sprites) {
    let mut list = DrawList::new(Notes::default().capabilities());
    let shader = list.create_shader(sprite_shader()).unwrap();
    let sprites = Sprites {
        shader,
        pipeline: list.create_pipeline(sprite_pipeline(shader)).unwrap(),
        buffers: [("corners", 32), ("places", 80)]
            .map(|(label, size)| list.create_buffer(BufferDesc::vertices(label, size)).unwrap()),
        indices: list.create_buffer(BufferDesc::indices("order", IndexFormat::U16, 12)).unwrap(),
        textures: [list.create_texture(TextureDesc::target("atlas", [4, 4])).unwrap()],
    };
    list.write_buffer(sprites.indices, 0, &[0_u16, 1, 2, 2, 1, 3]).unwrap();
    list.begin_frame([16, 9]);
    list.discard();
    (list, sprites)
}

pub(crate) fn draw_to_screen(list: &mut DrawList, draw: Draw<'_>) -> Result<(), GpuError> {
    list.begin_pass(PassDesc::new(Target::Screen))?.draw(draw)
}

pub(crate) fn submit(list: &mut DrawList) -> Notes {
    let mut notes = Notes::default();
    list.submit(&mut notes).unwrap();
    notes
}

/// The outcome is an error that breaks `rule` and mentions `thing`.
#[track_caller]
pub(crate) fn refused<T>(outcome: Result<T, GpuError>, rule: Rule, thing: &str) {
    let error = outcome.err().expect("it was accepted");
    assert!(error.rule() == Some(rule) && error.to_string().contains(thing), "{error}");
}
