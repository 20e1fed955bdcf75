//! What wgpu would panic at.

use std::env;

use warpweft_backend_api::*;
use warpweft_wgpu::Wgpu;

use crate::shared::desktop::on_server;
use crate::shared::offscreen::{clear, fullscreen, open};

#[test]
#[ignore = "needs Xvfb"]
fn with_no_adapter_there_is_an_error() {
    on_server(&[], || {
        // SAFETY: this is a process of the test's own, whose other thread only waits for this one.
        unsafe { env::set_var("WGPU_BACKEND", "metal") };
        assert!(matches!(Wgpu::window(), Err(BackendError::NoGpu(_))));
        assert!(matches!(Wgpu::offscreen([8, 8]), Err(BackendError::NoGpu(_))));
    });
}

#[test]
#[ignore = "needs Mesa"]
fn a_compiler_error_gives_the_line_of_the_users_source() {
    let (mut devices, mut list) = open([1, 1]);
    let source = "\u{feff}void fragment() {\r\n\r\n    color = tnit;\r\n}";
    let shader = list.create_shader(fullscreen(source)).unwrap();
    let message = list.submit(&mut *devices.gpu).unwrap_err().to_string();
    assert!(message.contains("fragment stage, line 3") && message.contains("tnit"), "{message}");
    assert!(list.shader_failed(shader));
}

#[test]
#[ignore = "needs Mesa"]
fn what_wgpu_refuses_is_an_error_that_spares_the_rest_of_the_frame() {
    let (mut devices, _) = open([1, 1]);
    let mut list = DrawList::new(devices.gpu.capabilities().with_max_texture_size(1 << 20));
    let wide = list.create_texture(TextureDesc::target("too wide", [1 << 20, 1])).unwrap();
    list.begin_pass(PassDesc::new(wide).with_clear([1.0; 4])).unwrap();
    list.begin_frame([1, 1]);
    list.begin_pass(PassDesc::new(Target::Screen).with_clear([0.0, 1.0, 0.0, 1.0])).unwrap();

    let error = list.submit(&mut *devices.gpu).unwrap_err();
    assert!(matches!(&error, GpuError::Device(cause) if cause.contains("too wide")), "{error}");
    assert_eq!(list.read_pixels(&mut *devices.gpu, Target::Screen).unwrap().rgba, [0, 255, 0, 255]);
    clear(&mut devices, &mut list, [1.0; 4]);
}
