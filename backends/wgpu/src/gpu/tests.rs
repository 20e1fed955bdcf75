//! Losing the device, which no game can bring about.

#[expect(dead_code, reason = "these tests need only its X server")]
#[path = "../../../../tests/backends/desktop.rs"]
mod desktop;

use warpweft_backend_api::{BufferDesc, DrawList, PassDesc, conformance};
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::*;

fn lose_and_recover(gpu: &SharedGpu) {
    let mut devices = crate::offscreen::with_gpu(gpu.clone(), [4, 4]).unwrap();
    let mut list = DrawList::new(gpu.capabilities());
    let mut frame = |gpu: &mut dyn Gpu| {
        list.begin_frame([4, 4]);
        let buffer = list.create_buffer(BufferDesc::vertices("data", 4))?;
        list.write_buffer(buffer, 0, &[1_u32])?;
        list.begin_pass(PassDesc::new(Target::Screen).with_clear([1.0; 4]))?;
        list.submit(gpu)?;
        list.read_pixels(gpu, Target::Screen)
    };
    frame(&mut *devices.gpu).unwrap();

    // wgpu tells of this loss only when it is waited for, so a frame meets the dead device unawares.
    gpu.0.borrow_mut().session().unwrap().renderer.device.raw.destroy();
    assert!(!gpu.present([64, 64]));
    assert!(frame(&mut *devices.gpu).is_err());
    _ = gpu.0.borrow_mut().session().and_then(|session| session.renderer.device.wait());
    let error = frame(&mut *devices.gpu).unwrap_err().to_string();
    assert!(error.contains("ContextLost"), "{error}");

    let mut events = Vec::new();
    (0..2).for_each(|_| devices.platform.poll(&mut events));
    assert_eq!(events, [PlatformEvent::ContextLost]);
    conformance::check_gpu(&mut *devices.gpu).assert_passed();
}

#[test]
#[ignore = "needs Mesa"]
fn a_lost_device_is_an_error_then_an_event_and_is_replaced() {
    lose_and_recover(&SharedGpu::open(instance(), Output::Offscreen).unwrap());
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_window_shows_pictures_again_after_its_device_is_lost() {
    desktop::on_server(&[], || {
        let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
        let size = winit::dpi::PhysicalSize::new(64, 64);
        #[expect(deprecated, reason = "X11 makes a window with no running loop")]
        let window = event_loop.create_window(Window::default_attributes().with_inner_size(size));
        let output = Output::Window { window: Arc::new(window.unwrap()), vsync: true };
        let gpu = SharedGpu::open(instance(), output).unwrap();
        assert!(gpu.present([64, 64]));
        lose_and_recover(&gpu);
        assert!(gpu.present([64, 64]));
    });
}
