use std::thread;

use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

fn clear(devices: &mut Devices, list: &mut DrawList, color: [f32; 4]) {
    list.begin_frame(devices.platform.size());
    list.begin_pass(PassDesc::new(Target::Screen).with_clear(color)).unwrap();
    list.submit(&mut *devices.gpu).unwrap();
}

fn open(size: [u32; 2]) -> (Devices, DrawList) {
    let devices = Miniquad::offscreen(size).unwrap();
    let list = DrawList::new(devices.gpu.capabilities());
    (devices, list)
}

fn fullscreen(fragment: &'static str) -> ShaderDesc {
    ShaderDesc::new("fullscreen")
        .with_uniform("tint", ShaderType::Vec4)
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(vertex_index == 1 ? 3.0 : -1.0, vertex_index == 2 ? 3.0 : -1.0, 0.0, 1.0); }")
        .with_fragment(fragment)
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn passes_the_whole_conformance_suite() {
    let (mut devices, _) = open([64, 64]);
    conformance::check_platform(&mut *devices.platform).assert_passed();
    let report = conformance::check_gpu(&mut *devices.gpu);
    report.assert_passed();
    assert!(report.skipped.is_empty() && report.pictures > report.passed.len(), "{report}");
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn devices_do_not_see_each_other_on_one_thread_or_on_two() {
    let take_turns = || {
        let [(mut a, mut list_a), (mut b, mut list_b)] = [open([1, 1]), open([2, 1])];
        clear(&mut a, &mut list_a, [1.0, 0.0, 0.0, 1.0]);
        clear(&mut b, &mut list_b, [0.0, 0.0, 1.0, 1.0]);
        assert_eq!(list_a.read_pixels(&mut *a.gpu, Target::Screen).unwrap().rgba, [255, 0, 0, 255]);
        drop(a);
        assert_eq!(
            list_b.read_pixels(&mut *b.gpu, Target::Screen).unwrap().rgba,
            [0, 0, 255, 255].repeat(2)
        );
    };
    let other = thread::spawn(take_turns);
    take_turns();
    other.join().unwrap();
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_size_that_cannot_be_drawn_is_refused() {
    for size in [[0, 10], [10, u32::MAX]] {
        assert!(
            matches!(Miniquad::offscreen(size), Err(BackendError::InvalidOption(_))),
            "{size:?}"
        );
    }
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn reading_into_the_wrong_room_is_an_error() {
    let (mut devices, mut list) = open([4, 4]);
    clear(&mut devices, &mut list, [1.0; 4]);
    assert!(devices.gpu.read_pixels(Target::Screen, [4, 4], &mut [0; 63]).is_err());
    assert!(devices.gpu.read_pixels(Target::Screen, [2, 8], &mut [0; 64]).is_err());
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_compiler_error_gives_the_line_of_the_users_source() {
    let (mut devices, mut list) = open([1, 1]);
    let shader = list
        .create_shader(fullscreen("\u{feff}void fragment() {\r\n\r\n    color = tnit;\r\n}"))
        .unwrap();
    let message = list.submit(&mut *devices.gpu).unwrap_err().to_string();
    assert!(message.contains("fragment stage: 0:3(") && message.contains("tnit"), "{message}");
    assert!(list.shader_failed(shader));
}

#[test]
#[ignore = "needs EGL and Mesa"]
fn a_warm_frame_allocates_nothing() {
    let (mut devices, mut list) = open([8, 8]);
    let shader = list.create_shader(fullscreen("void fragment() { color = tint; }")).unwrap();
    let pipeline = list.create_pipeline(PipelineDesc::new("fill", shader)).unwrap();
    let buffer = list.create_buffer(BufferDesc::vertices("data", 64)).unwrap();
    let texture = list.create_texture(TextureDesc::target("layer", [2, 2])).unwrap();
    let mut frame = || {
        list.begin_frame([8, 8]);
        list.write_buffer(buffer, 0, &[1_u32; 8]).unwrap();
        list.write_texture(texture, Rect::whole([2, 2]), &[1_u32; 4]).unwrap();
        for target in [texture.into(), Target::Screen] {
            let mut pass = list.begin_pass(PassDesc::new(target).with_clear([0.0; 4])).unwrap();
            pass.draw(Draw::new(pipeline, 0..3).with_uniforms(&[1.0_f32; 4])).unwrap();
        }
        list.submit(&mut *devices.gpu).unwrap();
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..10).for_each(|_| frame())).count_total, 0);
}
