//! What holds of this backend alone.

use std::thread;

use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

use crate::shared::desktop::on_server;
use crate::shared::offscreen::{fullscreen, open};

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_server_with_no_gl_is_an_error() {
    on_server(&["-extension", "GLX"], || {
        assert!(matches!(Miniquad::window(), Err(BackendError::NoGpu(_))))
    });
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
        list.write_texture(texture, TexelRect::whole([2, 2]), &[1_u32; 4]).unwrap();
        for target in [texture.into(), Target::Screen] {
            let mut pass = list.begin_pass(PassDesc::new(target).with_clear([0.0; 4])).unwrap();
            pass.draw(Draw::new(pipeline, 0..3).with_uniforms(&[1.0_f32; 4])).unwrap();
        }
        list.submit(&mut *devices.gpu).unwrap();
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..10).for_each(|_| frame())).count_total, 0);
}

/// Mesa's software renderer looks through every context's unfinished work before it writes a texture.
#[test]
#[cfg(target_env = "gnu")]
#[ignore = "needs EGL and Mesa"]
fn one_thread_writes_textures_while_another_draws_to_new_targets() {
    // SAFETY: this is glibc's signature, and it takes only numbers.
    unsafe extern "C" {
        safe fn mallopt(option: i32, value: i32) -> i32;
    }
    // New memory is then never zeros by luck, so reading a list that is half made is a sure crash.
    const PERTURB: i32 = -6;
    assert_eq!(mallopt(PERTURB, 0xa5), 1);

    let small = || TextureDesc::target("small", [1, 1]);
    let drawing = thread::spawn(move || {
        let (mut devices, mut list) = open([1, 1]);
        let source = fullscreen("void fragment() { color = tint + texture(picture, vec2(0.5)); }");
        let shader = list.create_shader(source.with_texture("picture")).unwrap();
        let pipeline = list.create_pipeline(PipelineDesc::new("copy", shader)).unwrap();
        let pictures = [(); 200].map(|()| list.create_texture(small()).unwrap());
        for _ in 0..200 {
            list.begin_frame([1, 1]);
            let target = list.create_texture(small()).unwrap();
            let mut pass = list.begin_pass(PassDesc::new(target).with_clear([0.0; 4])).unwrap();
            for picture in pictures.chunks(1) {
                let draw = Draw::new(pipeline, 0..3).with_textures(picture);
                pass.draw(draw.with_uniforms(&[1.0_f32; 4])).unwrap();
            }
            drop(pass);
            list.submit(&mut *devices.gpu).unwrap();
            assert_eq!(list.read_pixels(&mut *devices.gpu, target).unwrap().rgba, [255; 4]);
            list.delete_texture(target);
        }
    });

    let (mut devices, mut list) = open([1, 1]);
    let texture = list.create_texture(small()).unwrap();
    while !drawing.is_finished() {
        list.begin_frame([1, 1]);
        (0..200)
            .for_each(|_| list.write_texture(texture, TexelRect::whole([1, 1]), &[7_u32]).unwrap());
        list.submit(&mut *devices.gpu).unwrap();
    }
    mallopt(PERTURB, 0);
    drawing.join().unwrap();
}
