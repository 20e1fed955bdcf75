use std::sync::mpsc;

use warpweft_backend_api::*;
use warpweft_headless::Headless;

fn dots(list: &mut DrawList) -> (PipelineId, [BufferId; 1]) {
    let shader = ShaderDesc::new("dots")
        .with_attribute("place", ShaderType::Vec4)
        .with_uniform("tint", ShaderType::Vec4)
        .with_output("color")
        .with_vertex("vec4 vertex() { return place; }")
        .with_fragment("void fragment() { color = tint; }");
    let layout = VertexLayout::per_instance().with("place", VertexFormat::Float4);
    let desc = PipelineDesc::new("dots", list.create_shader(shader).unwrap()).with_buffer(layout);
    (
        list.create_pipeline(desc).unwrap(),
        [list.create_buffer(BufferDesc::vertices("places", 1600)).unwrap()],
    )
}

fn frame(
    devices: &mut Devices,
    list: &mut DrawList,
    (pipeline, buffers): (PipelineId, [BufferId; 1]),
    draws: u32,
) -> Result<(), GpuError> {
    list.begin_frame(devices.platform.size());
    list.write_buffer_with::<[f32; 4]>(buffers[0], 0, 100, |room| room.len())?;
    let mut pass = list.begin_pass(PassDesc::new(Target::Screen))?;
    for batch in 0..draws {
        let draw = Draw::new(pipeline, 0..3).with_buffers(&buffers).with_uniforms(&[1.0_f32; 4]);
        pass.draw(draw.with_instances(batch * 10..batch * 10 + 10))?;
    }
    drop(pass);
    list.submit(&mut *devices.gpu)
}

#[test]
fn it_counts_what_the_list_counts() {
    let headless = Headless::new();
    let (probe, mut devices, mut list) =
        (headless.probe(), headless.devices(), DrawList::default());
    let dots = dots(&mut list);
    for draws in [7, 2] {
        frame(&mut devices, &mut list, dots, draws).unwrap();
        assert_eq!(probe.stats(), list.stats());
    }
    assert_eq!(
        (probe.stats().draws, probe.stats().instances, probe.max_draws(), probe.submits()),
        (2, 20, 7, 2)
    );
}

#[test]
fn after_a_lost_context_a_game_must_rebuild() {
    let headless = Headless::new();
    let (probe, mut devices, mut list) =
        (headless.probe(), headless.devices(), DrawList::default());
    let old = dots(&mut list);
    frame(&mut devices, &mut list, old, 1).unwrap();

    probe.lose_context();
    let mut events = Vec::new();
    devices.platform.poll(&mut events);
    assert_eq!(events, [PlatformEvent::ContextLost]);
    assert!(
        frame(&mut devices, &mut list, old, 1).unwrap_err().to_string().contains("lose_context")
    );

    list.lose_context();
    let new = dots(&mut list);
    frame(&mut devices, &mut list, new, 1).unwrap();
    assert_eq!((probe.stats().draws, probe.stats().buffers), (1, 1));
}

#[test]
fn a_shader_can_be_broken_on_purpose() {
    let headless = Headless::new();
    headless.probe().break_shader("dots");
    let (mut devices, mut list) = (headless.devices(), DrawList::default());
    let dots = dots(&mut list);
    assert!(
        matches!(frame(&mut devices, &mut list, dots, 1), Err(GpuError::Shader { label, .. }) if label == "dots")
    );
    assert_eq!(frame(&mut devices, &mut list, dots, 1), Ok(()));
}

#[test]
fn every_shader_of_the_suite_passes_naga() {
    let (headless, (sender, outcomes)) = (Headless::new(), mpsc::channel());
    headless.probe().watch(move |command| {
        if let Command::CreateShader { desc, .. } = command {
            sender.send(check_shader(desc)).unwrap();
        }
    });
    conformance::check_gpu(&mut *headless.devices().gpu).assert_passed();
    assert!(outcomes.try_iter().map(Result::unwrap).count() > 50);
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let headless = Headless::new();
    let (probe, mut devices) = (headless.probe(), headless.devices());
    let (mut list, mut sounds, mut events) =
        (DrawList::default(), SoundList::default(), Vec::new());
    let (dots, click) =
        (dots(&mut list), sounds.load(PcmFormat { rate: 1000, channels: 1 }, [0.0; 40]).unwrap());
    let mut run = |frames| {
        for _ in 0..frames {
            probe.send(PlatformEvent::key_down(Key::A));
            events.clear();
            devices.platform.poll(&mut events);
            devices.platform.rumble(PadId(0), Rumble::default()).unwrap();
            frame(&mut devices, &mut list, dots, 10).unwrap();
            sounds.play(click, Play::default()).unwrap();
            sounds.submit(devices.audio.as_deref_mut().unwrap()).unwrap();
        }
    };
    run(10);
    assert_eq!(allocation_counter::measure(|| run(1200)).count_total, 0);
}
