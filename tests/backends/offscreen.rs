use std::thread;

use warpweft_backend_api::*;

use crate::Subject;

pub(crate) fn clear(devices: &mut Devices, list: &mut DrawList, color: [f32; 4]) {
    list.begin_frame(devices.platform.size());
    list.begin_pass(PassDesc::new(Target::Screen).with_clear(color)).unwrap();
    list.submit(&mut *devices.gpu).unwrap();
}

pub(crate) fn open(size: [u32; 2]) -> (Devices, DrawList) {
    let devices = Subject::offscreen(size).unwrap();
    let list = DrawList::new(devices.gpu.capabilities());
    (devices, list)
}

pub(crate) fn fullscreen(fragment: &'static str) -> ShaderDesc {
    ShaderDesc::new("fullscreen")
        .with_uniform("tint", ShaderType::Vec4)
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(vertex_index == 1 ? 3.0 : -1.0, vertex_index == 2 ? 3.0 : -1.0, 0.0, 1.0); }")
        .with_fragment(fragment)
}

#[test]
#[ignore = "needs Mesa"]
fn passes_the_whole_conformance_suite() {
    let (mut devices, _) = open([64, 64]);
    conformance::check_platform(&mut *devices.platform).assert_passed();
    let report = conformance::check_gpu(&mut *devices.gpu);
    report.assert_passed();
    assert!(report.skipped.is_empty() && report.pictures > report.passed.len(), "{report}");
}

#[test]
#[ignore = "needs Mesa"]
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
#[ignore = "needs Mesa"]
fn a_size_that_cannot_be_drawn_is_refused() {
    for size in [[0, 10], [10, u32::MAX]] {
        assert!(
            matches!(Subject::offscreen(size), Err(BackendError::InvalidOption(_))),
            "{size:?}"
        );
    }
}

#[test]
#[ignore = "needs Mesa"]
fn reading_into_the_wrong_room_is_an_error() {
    let (mut devices, mut list) = open([4, 4]);
    clear(&mut devices, &mut list, [1.0; 4]);
    assert!(devices.gpu.read_pixels(Target::Screen, [4, 4], &mut [0; 63]).is_err());
    assert!(devices.gpu.read_pixels(Target::Screen, [2, 8], &mut [0; 64]).is_err());
}
