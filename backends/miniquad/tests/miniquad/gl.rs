//! What holds of this backend alone.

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
