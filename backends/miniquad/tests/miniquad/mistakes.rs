//! The conformance suite is worth passing only if it fails a backend that is wrong.

use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

#[derive(Clone, Copy)]
enum Mistake {
    UpsideDown,
    Ignores(fn(&Command<'_>) -> bool),
    Command(fn(&mut Command<'_>)),
    Pipeline(fn(&mut PipelineDesc)),
    Texture(fn(&mut TextureDesc)),
}

struct Mistaken<'a>(&'a mut dyn Gpu, Mistake);

impl Gpu for Mistaken<'_> {
    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn execute(&mut self, command: Command<'_>) -> Result<(), GpuError> {
        let (mut pipeline, mut texture);
        let mut command = command;
        match (self.1, &mut command) {
            (Mistake::Ignores(ignores), command) if ignores(command) => return Ok(()),
            (Mistake::Command(spoil), command) => spoil(command),
            (Mistake::Pipeline(spoil), Command::CreatePipeline { desc, .. }) => {
                pipeline = desc.clone();
                spoil(&mut pipeline);
                *desc = &pipeline;
            }
            (Mistake::Texture(spoil), Command::CreateTexture { desc, .. }) => {
                texture = desc.clone();
                spoil(&mut texture);
                *desc = &texture;
            }
            _ => {}
        }
        self.0.execute(command)
    }

    fn read_pixels(
        &mut self,
        source: Target,
        size: [u32; 2],
        pixels: &mut [u8],
    ) -> Result<(), GpuError> {
        self.0.read_pixels(source, size, pixels)?;
        if matches!((self.1, source), (Mistake::UpsideDown, Target::Screen)) {
            pixels.reverse();
            pixels.chunks_mut(size[0] as usize * 4).for_each(<[u8]>::reverse);
        }
        Ok(())
    }
}

const MISTAKES: &[(&str, Mistake)] = &[
    ("up_is_up", Mistake::UpsideDown),
    ("a_scissor", Mistake::Ignores(|command| matches!(command, Command::SetScissor { .. }))),
    ("a_viewport", Mistake::Ignores(|command| matches!(command, Command::SetViewport { .. }))),
    ("mipmaps", Mistake::Ignores(|command| matches!(command, Command::GenerateMipmaps { .. }))),
    ("multisampling", Mistake::Ignores(|command| matches!(command, Command::EndPass { .. }))),
    (
        "a_draw_takes_a_range_of_instances",
        Mistake::Command(|command| {
            if let Command::Draw { draw, .. } = command {
                draw.instances = 0..draw.instances.len() as u32;
            }
        }),
    ),
    (
        "a_draw_takes_a_range_of_indices",
        Mistake::Command(|command| {
            if let Command::Draw { draw, .. } = command {
                draw.elements = 0..draw.elements.len() as u32;
            }
        }),
    ),
    (
        "writes_to_a_buffer",
        Mistake::Command(|command| {
            if let Command::WriteBuffer { offset, .. } = command {
                *offset = 0;
            }
        }),
    ),
    (
        "writes_to_part_of_a_texture",
        Mistake::Command(|command| {
            if let Command::WriteTexture { rect, .. } = command {
                rect.origin[1] = 0;
            }
        }),
    ),
    (
        "each_blend",
        Mistake::Pipeline(|desc| {
            if desc.blend == Blend::ALPHA {
                desc.blend.color.source = BlendFactor::SourceAlpha;
            }
        }),
    ),
    (
        "depth_is_tested_with_writes_off",
        Mistake::Pipeline(|desc| desc.depth = desc.depth.filter(|depth| depth.write)),
    ),
    ("front_faces", Mistake::Pipeline(|desc| desc.cull = Cull::None)),
    ("filters_and_wraps", Mistake::Texture(|desc| desc.wrap = Wrap::Clamp)),
    ("multisampling", Mistake::Texture(|desc| desc.samples = 1)),
    (
        "a_float_target",
        Mistake::Texture(|desc| {
            if desc.target && desc.format == TextureFormat::Rgba16Float {
                desc.format = TextureFormat::Rgba8;
            }
        }),
    ),
];

#[test]
#[ignore = "needs EGL and Mesa"]
fn each_planted_mistake_fails_the_check_that_is_named_for_it() {
    let mut devices = Miniquad::offscreen([8, 8]).unwrap();
    for &(check, mistake) in MISTAKES {
        let report = conformance::check_gpu(&mut Mistaken(&mut *devices.gpu, mistake));
        assert!(report.failed.iter().any(|(name, _)| name.starts_with(check)), "{check}: {report}");
    }
}
