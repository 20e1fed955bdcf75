//! Logs every event, and does what the page's address asks, such as `?save=hello&load&pointer`.
//! The browser's tests drive it: `warpweft pack web -p warpweft-miniquad --example probe`.

use std::fmt::Debug;
use std::time::Duration;

use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

/// Asked in each frame for what it has to say.
type Report = Box<dyn FnMut() -> Option<String>>;

fn main() -> Result<(), BackendError> {
    let window = WindowOptions::default().with_id("probe").with_title("Probe <&>");
    let window = window.with_icon(Icon::new([1, 1], [255, 0, 0, 255])?);
    Box::new(Miniquad::window()?).run(&window, Box::new(start))
}

fn start(mut devices: Devices) -> App {
    let begin = |(name, value): (String, String)| (begin(&name, value, &mut devices), name);
    let mut reports: Vec<_> = Miniquad::query().into_iter().map(begin).collect();
    let (mut list, mut events) = (DrawList::new(devices.gpu.capabilities()), Vec::new());
    Box::new(move || {
        let Devices { platform, gpu, .. } = &mut devices;
        for (report, name) in &mut reports {
            report().inspect(|text| platform.log(Severity::Note, &format!("{name}: {text}")));
        }
        platform.poll(&mut events);
        for event in events.drain(..) {
            platform.log(Severity::Note, &format!("{event:?}"));
            match event {
                PlatformEvent::ContextLost => list.lose_context(),
                PlatformEvent::CloseRequested | PlatformEvent::Text('q') => return Next::Quit,
                PlatformEvent::Text('p') => panic!("the probe was told to"),
                PlatformEvent::Text('c') => {
                    let text = platform.clipboard();
                    platform.log(Severity::Note, &format!("clipboard: {text:?}"));
                }
                PlatformEvent::PadConnected(pad) => {
                    _ = platform.rumble(pad, Rumble::new(1.0, 0.5, Duration::from_millis(200)));
                }
                _ => {}
            }
        }
        list.begin_frame(platform.size());
        let blue = PassDesc::new(Target::Screen).with_clear([0.0, 0.0, 1.0, 1.0]);
        list.begin_pass(blue).unwrap();
        list.submit(&mut **gpu).unwrap();
        Next::Frame { not_before: Duration::ZERO }
    })
}

fn begin(name: &str, value: String, devices: &mut Devices) -> Report {
    let Devices { platform, gpu, storage, network, workers, .. } = devices;
    match (name, network, workers) {
        ("gpu", ..) => once(format_args!("{}", conformance::check_gpu(&mut **gpu))),
        ("platform", ..) => once(format_args!("{}", conformance::check_platform(&mut **platform))),
        ("traits", ..) => once((platform.host(), platform.prefers_reduced_motion())),
        ("fullscreen", ..) => once(platform.set_fullscreen(true)),
        ("pointer", ..) => once(platform.lock_pointer(true)),
        ("landscape", ..) => once(platform.lock_orientation(Some(Orientation::Landscape))),
        ("save", ..) => once(storage.save(&value, &(0..=255).collect::<Vec<u8>>())),
        ("load", ..) => {
            once(storage.load(&value).map(|file| file.map(|it| it.into_iter().eq(0..=255))))
        }
        ("remove", ..) => once(storage.remove(&value)),
        ("saves", ..) => once(storage.list()),
        ("assets", ..) => once(storage.list_assets(&value)),
        ("asset", ..) => {
            let mut read = storage.read_asset(&value, 100);
            later(move || Some(read.poll()?.map(String::from_utf8)))
        }
        ("fetch", Some(network), _) => {
            let request = HttpRequest::new("POST", &value)
                .with_header("x-probe", "yes")
                .with_body(vec![1, 2]);
            let patience = Duration::from_secs(if value.ends_with("/slow") { 1 } else { 100 });
            let request = request.with_max_bytes(100).with_timeout(patience);
            let mut response = network.request(request);
            later(move || response.poll())
        }
        ("socket", Some(network), _) => {
            match network.connect(&value, SocketLimits::default().with_message(100)) {
                Ok(socket) => converse(socket),
                Err(error) => once(error),
            }
        }
        ("work", _, Some(workers)) => {
            let mut work = workers.start(reverse, value.as_bytes());
            later(move || Some(work.poll()?.map(String::from_utf8)))
        }
        _ => once(format_args!("there is no such thing here")),
    }
}

/// Sends one message, and closes when it is echoed.
fn converse(mut socket: Box<dyn Socket>) -> Report {
    Box::new(move || {
        let event = socket.receive()?;
        let text = format!("{event:?}");
        match event {
            SocketEvent::Opened => socket.send(&[1, 2, 3]).unwrap(),
            SocketEvent::Message(_) => socket.close(Close::new(4001, "done")),
            _ => {}
        }
        Some(text)
    })
}

fn reverse(input: &[u8]) -> Vec<u8> {
    assert!(!input.is_empty(), "there is nothing to reverse");
    input.iter().rev().copied().collect()
}

fn once(outcome: impl Debug) -> Report {
    let mut text = Some(format!("{outcome:?}"));
    Box::new(move || text.take())
}

fn later<T: Debug>(mut poll: impl FnMut() -> Option<T> + 'static) -> Report {
    Box::new(move || poll().map(|outcome| format!("{outcome:?}")))
}
