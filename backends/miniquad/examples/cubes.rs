//! Turning cubes, drawn with a draw list and no engine: instancing, depth, culling and multisampling.
//!
//! `cargo run -p warpweft-miniquad --example cubes` opens a window. Add `-- FILE.png` to draw offscreen.

use std::error::Error;
use std::fs::File;
use std::time::Duration;

use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

const SKY: [f32; 4] = [0.55, 0.72, 0.9, 1.0];
const SIDE: u32 = 9;

const VERTEX: &str = "
    vec3 turn(vec3 p, float yaw, float pitch) {
        p = vec3(p.x * cos(yaw) + p.z * sin(yaw), p.y, p.z * cos(yaw) - p.x * sin(yaw));
        return vec3(p.x, p.y * cos(pitch) - p.z * sin(pitch), p.z * cos(pitch) + p.y * sin(pitch));
    }

    vec4 vertex() {
        // Six faces of two triangles, from the index alone.
        int face = vertex_index / 6;
        int corner = vertex_index - face * 6;
        float side = face < 3 ? 1.0 : -1.0;
        vec2 at = vec2(float((50 >> corner) & 1), float((44 >> corner) & 1)) - 0.5;
        vec3 p = vec3(at.x * side, at.y, 0.5 * side);
        p = face == 1 || face == 4 ? p.yzx : (face == 2 || face == 5 ? p.zxy : p);

        shade = paint.rgb * (face == 1 ? 1.0 : (face == 0 || face == 3 ? 0.75 : 0.55));
        float rise = 0.6 * sin(time * 2.0 - length(place));
        vec3 eye = turn(p * 0.85 + vec3(place.x, rise, place.y), time * 0.3, 0.6) - vec3(0.0, -0.5, 14.0);
        return vec4(eye.x * 2.4 / aspect, eye.y * 2.4, -eye.z - 1.0, -eye.z);
    }";

struct Cubes {
    list: DrawList,
    pipeline: PipelineId,
    buffers: [BufferId; 2],
    /// Colour and depth, at the size of the screen.
    targets: Option<[TextureId; 2]>,
}

impl Cubes {
    fn new(capabilities: Capabilities) -> Result<Self, GpuError> {
        let mut list = DrawList::new(capabilities);
        let shader = ShaderDesc::new("cubes")
            .with_attribute("place", ShaderType::Vec2)
            .with_attribute("paint", ShaderType::Vec4)
            .with_uniform("time", ShaderType::Float)
            .with_uniform("aspect", ShaderType::Float)
            .with_varying("shade", ShaderType::Vec3)
            .with_output("color")
            .with_vertex(VERTEX)
            .with_fragment("void fragment() { color = vec4(shade, 1.0); }");
        let pipeline = PipelineDesc::new("cubes", list.create_shader(shader)?)
            .with_buffer(VertexLayout::per_instance().with("place", VertexFormat::Float2))
            .with_buffer(VertexLayout::per_instance().with("paint", VertexFormat::Unorm8x4))
            .with_cull(Cull::Back)
            .with_depth(DepthState::default())
            .with_samples(4);
        let pipeline = list.create_pipeline(pipeline)?;

        let cells = (0..SIDE * SIDE).map(|index| [index % SIDE, index / SIDE]);
        let places: Vec<_> =
            cells.clone().map(|cell| cell.map(|at| at as f32 - (SIDE / 2) as f32)).collect();
        let paints: Vec<_> =
            cells.map(|[x, z]| [90 + 20 * x as u8, 230 - 18 * z as u8, 110, 255]).collect();
        let buffers = [
            list.create_buffer(BufferDesc::vertices("places", size_of_val(&*places)))?,
            list.create_buffer(BufferDesc::vertices("paints", size_of_val(&*paints)))?,
        ];
        list.write_buffer(buffers[0], 0, &places)?;
        list.write_buffer(buffers[1], 0, &paints)?;
        Ok(Self { list, pipeline, buffers, targets: None })
    }

    fn targets(&mut self, size: [u32; 2]) -> Result<[TextureId; 2], GpuError> {
        if let Some(targets) = self.targets.filter(|_| self.list.screen_size() == size) {
            return Ok(targets);
        }
        for old in self.targets.take().into_iter().flatten() {
            self.list.delete_texture(old);
        }
        let color = TextureDesc::target("scene", size).with_samples(4);
        let depth = color.clone().with_format(TextureFormat::Depth);
        Ok(*self
            .targets
            .insert([self.list.create_texture(color)?, self.list.create_texture(depth)?]))
    }

    fn draw(&mut self, devices: &mut Devices, time: f32) -> Result<(), GpuError> {
        let size = devices.platform.size();
        if size.contains(&0) {
            return Ok(());
        }
        let [color, depth] = self.targets(size)?;
        self.list.begin_frame(size);
        let pass = PassDesc::new(color)
            .with_clear(SKY)
            .with_resolve(Target::Screen)
            .with_depth(depth)
            .with_clear_depth(1.0);
        let uniforms = [time, size[0] as f32 / size[1] as f32];
        let draw =
            Draw::new(self.pipeline, 0..36).with_buffers(&self.buffers).with_uniforms(&uniforms);
        self.list.begin_pass(pass)?.draw(draw.with_instances(0..SIDE * SIDE))?;
        self.list.submit(&mut *devices.gpu)
    }
}

fn save(path: &str) -> Result<(), Box<dyn Error>> {
    let mut devices = Miniquad::offscreen([960, 540])?;
    let mut cubes = Cubes::new(devices.gpu.capabilities())?;
    cubes.draw(&mut devices, 1.5)?;
    let pixels = cubes.list.read_pixels(&mut *devices.gpu, Target::Screen)?;
    let mut encoder = png::Encoder::new(File::create(path)?, pixels.size[0], pixels.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&pixels.rgba)?)
}

fn start(mut devices: Devices) -> App {
    let (mut cubes, mut events) = (Cubes::new(devices.gpu.capabilities()), Vec::new());
    Box::new(move || {
        events.clear();
        devices.platform.poll(&mut events);
        let time = devices.platform.now().as_secs_f32();
        let drawn = cubes
            .as_mut()
            .map_err(|error| error.clone())
            .and_then(|cubes| cubes.draw(&mut devices, time));
        if let Err(error) = &drawn {
            devices.platform.log(Severity::Error, &error.to_string());
        }
        if drawn.is_err() || events.contains(&PlatformEvent::CloseRequested) {
            return Next::Quit;
        }
        Next::Frame { not_before: Duration::ZERO }
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().nth(1) {
        Some(path) => save(&path),
        None => Ok(Box::new(Miniquad::window()?)
            .run(&WindowOptions::default().with_title("Cubes"), Box::new(start))?),
    }
}
