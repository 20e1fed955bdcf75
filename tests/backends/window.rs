use std::cell::RefCell;
use std::panic;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use warpweft_backend_api::PlatformEvent::*;
use warpweft_backend_api::{
    Backend, BackendError, Devices, Draw, DrawList, Icon, Key, MouseButton, Next, PassDesc,
    PipelineDesc, Platform, PlatformEvent, ShaderDesc, Target, WindowOptions, conformance,
};

use super::desktop::{PATIENCE, on_desktop, on_server, run, wait_until, with_no_display};
use crate::Subject;

const TITLE: &str = "Wärp 織";

type Request = Box<dyn FnOnce(&mut dyn Platform) + Send>;

/// The other side of a game that passes its events on, and quits when this is dropped.
struct User {
    window: String,
    events: Receiver<PlatformEvent>,
    requests: Sender<Request>,
}

impl User {
    /// Runs xdotool, with `@` for the window.
    fn act(&self, line: &str) {
        run(&format!("xdotool {}", line.replace('@', &self.window)));
    }

    /// Returns once the game has done this, and has finished the frame after.
    fn ask<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut dyn Platform) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = mpsc::channel();
        let (turned, turn) = mpsc::channel();
        self.requests.send(Box::new(move |platform| drop(sender.send(request(platform))))).unwrap();
        self.requests.send(Box::new(|_| {})).unwrap();
        self.requests.send(Box::new(move |_| _ = turned.send(()))).unwrap();
        turn.recv_timeout(PATIENCE).unwrap();
        answer.recv().unwrap()
    }

    /// The events up to one that `is_last` picks, with that one.
    fn until(&self, is_last: impl Fn(&PlatformEvent) -> bool) -> Vec<PlatformEvent> {
        let mut seen = Vec::new();
        while !seen.last().is_some_and(&is_last) {
            seen.push(
                self.events
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("it never came; saw {seen:?}")),
            );
        }
        seen
    }

    /// Every event of an action. A key marks its end.
    fn events_of(&self, line: &str) -> Vec<PlatformEvent> {
        self.act(&format!("{line} key F9"));
        let mut seen = self.until(|event| *event == PlatformEvent::key_up(Key::F9));
        seen.retain(|event| !matches!(event, PlatformEvent::Key { key: Key::F9, .. }));
        seen
    }

    /// A pixel of the window as the X server has it.
    fn sees(&self, x: usize, y: usize) -> [u8; 3] {
        let dump = run(&format!("xwd -silent -id {}", self.window));
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header, pixel_bits, row_bytes, colors) = (field(0), field(11), field(12), field(19));
        let bgr = &dump[header + colors * 12 + y * row_bytes + x * pixel_bits / 8..];
        [bgr[2], bgr[1], bgr[0]]
    }
}

/// Shows red in the top left quarter and blue elsewhere. It draws only when its size changes.
fn game(
    mut devices: Devices,
    outbox: Sender<PlatformEvent>,
    requests: Receiver<Request>,
) -> impl FnMut() -> Next {
    let mut list = DrawList::new(devices.gpu.capabilities());
    let shader = ShaderDesc::new("corner")
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(vertex_index == 1 ? -9.0 : 0.0, vertex_index == 2 ? 9.0 : 0.0, 0.0, 1.0); }")
        .with_fragment("void fragment() { color = vec4(1.0, 0.0, 0.0, 1.0); }");
    let shader = list.create_shader(shader).unwrap();
    let pipeline = list.create_pipeline(PipelineDesc::new("corner", shader)).unwrap();
    move || {
        let mut events = Vec::new();
        devices.platform.poll(&mut events);
        events.into_iter().for_each(|event| _ = outbox.send(event));
        if list.screen_size() != devices.platform.size() {
            list.begin_frame(devices.platform.size());
            let desc = PassDesc::new(Target::Screen).with_clear([0.0, 0.0, 1.0, 1.0]);
            list.begin_pass(desc).unwrap().draw(Draw::new(pipeline, 0..3)).unwrap();
        }
        list.submit(&mut *devices.gpu).unwrap();
        match requests.try_recv() {
            Ok(request) => request(&mut *devices.platform),
            Err(mpsc::TryRecvError::Empty) => {}
            Err(mpsc::TryRecvError::Disconnected) => return Next::Quit,
        }
        Next::Frame { not_before: devices.platform.now() + Duration::from_millis(10) }
    }
}

fn play(script: fn(&User)) {
    play_in(WindowOptions::default(), script);
}

fn play_in(options: WindowOptions, script: fn(&User)) {
    let ((outbox, events), (requests, inbox)) = (mpsc::channel(), mpsc::channel());
    let user = thread::spawn(move || {
        let mut user = User { window: String::new(), events, requests };
        user.ask(|_| ());
        user.window = String::from_utf8(run("xdotool search --sync --onlyvisible --class loom"))
            .unwrap()
            .trim()
            .into();
        user.act("windowactivate --sync @");
        user.events_of("mousemove --window @ 5 5");
        script(&user);
    });
    let icon = Icon::new([1, 1], [255, 0, 0, 255]).unwrap();
    let options = options.with_id("loom").with_title(TITLE).with_size([320, 200]).with_icon(icon);
    let start = Box::new(|devices| Box::new(game(devices, outbox, inbox)) as _);
    Box::new(Subject::window().unwrap()).run(&options, start).unwrap();
    user.join().unwrap();
}

fn tap(key: Key, text: &str) -> Vec<PlatformEvent> {
    [PlatformEvent::key_down(key)]
        .into_iter()
        .chain(text.chars().map(Text))
        .chain([PlatformEvent::key_up(key)])
        .collect()
}

fn quit_at_once(backend: Subject, options: &WindowOptions) -> Result<(), BackendError> {
    Box::new(backend).run(options, Box::new(|_| Box::new(|| Next::Quit)))
}

#[test]
fn with_no_display_there_is_an_error_and_no_noise() {
    let noise = with_no_display(|| {
        let error = Subject::window().unwrap_err();
        assert!(
            matches!(error, BackendError::NoDisplay(_)) && error.to_string().contains("DISPLAY"),
            "{error}"
        );
    });
    assert_eq!(noise, "");
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn bad_options_and_a_second_start_are_errors() {
    on_server(&[], || {
        let options = WindowOptions::default().with_title("a\0b").with_size([64, 64]);
        for bad in [
            options.clone().with_size([0, 64]),
            options.clone().with_size([64, 1 << 31]),
            options.clone().with_id(""),
        ] {
            assert!(matches!(
                quit_at_once(Subject::window().unwrap(), &bad),
                Err(BackendError::InvalidOption(_))
            ));
        }
        let (first, second) = (Subject::window().unwrap(), Subject::window().unwrap());
        quit_at_once(first, &options).unwrap();
        assert!(matches!(quit_at_once(second, &options), Err(BackendError::AlreadyStarted(_))));
        assert!(matches!(Subject::window(), Err(BackendError::AlreadyStarted(_))));
    });
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn devices_that_outlive_the_window_give_errors() {
    on_server(&[], || {
        let kept = Rc::new(RefCell::new(None));
        let keeper = kept.clone();
        let start = Box::new(move |devices| {
            keeper.replace(Some(devices));
            Box::new(|| Next::Quit) as _
        });
        Box::new(Subject::window().unwrap()).run(&WindowOptions::default(), start).unwrap();
        let mut devices: Devices = kept.take().unwrap();
        devices.platform.poll(&mut Vec::new());
        assert!(
            devices.platform.clipboard().is_err() && devices.platform.set_fullscreen(true).is_err()
        );
        assert!(DrawList::default().submit(&mut *devices.gpu).is_err());
    });
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_games_panic_stays_a_panic() {
    on_server(&[], || {
        let start = || Box::new(|_| Box::new(|| -> Next { panic!("the game's own") }) as _);
        let panic = panic::catch_unwind(|| {
            Box::new(Subject::window().unwrap()).run(&WindowOptions::default(), start())
        });
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"the game's own"));
    });
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_window_passes_the_whole_conformance_suite_between_offscreen_runs() {
    on_server(&[], || {
        let mut offscreen = Subject::offscreen([8, 8]).unwrap();
        conformance::check_gpu(&mut *offscreen.gpu).assert_passed();
        let report = conformance::check_backend(Box::new(Subject::window().unwrap()));
        report.assert_passed();
        assert!(report.skipped.is_empty() && report.pictures > 0, "{report}");
        conformance::check_gpu(&mut *offscreen.gpu).assert_passed();
    });
}

#[test]
#[ignore = "needs Xvfb, Mesa, openbox, xdotool and setxkbmap"]
fn keys_are_known_by_their_place_and_text_by_the_layout() {
    on_desktop(|| {
        play(|user| {
            assert_eq!(user.events_of("key w"), tap(Key::W, "w"));
            assert_eq!(
                user.events_of("key Escape Return Left"),
                [Key::Escape, Key::Enter, Key::Left].map(|key| tap(key, "")).concat()
            );
            assert!(user.events_of("key shift+a").contains(&Text('A')));
            let shortcut = user.events_of("key ctrl+c");
            assert!(
                shortcut.contains(&PlatformEvent::key_down(Key::C))
                    && !shortcut.contains(&Text('c'))
            );

            user.act("keydown Up");
            let held = user.until(|event| {
                *event == PlatformEvent::Key { key: Key::Up, pressed: true, repeat: true }
            });
            assert_eq!(held[..held.len() - 1], [PlatformEvent::key_down(Key::Up)]);
            assert_eq!(user.events_of("keyup Up").last(), Some(&PlatformEvent::key_up(Key::Up)));

            // 25 is the code of the key that a US layout calls W.
            for (layout, text) in [("fr", "z"), ("ru", "ц")] {
                run(&format!("setxkbmap {layout}"));
                assert_eq!(user.events_of("key 25"), tap(Key::W, text));
            }
        })
    });
}

#[test]
#[ignore = "needs Xvfb, Mesa, openbox and xdotool"]
fn the_mouse_moves_clicks_scrolls_and_locks() {
    on_desktop(|| {
        play(|user| {
            let position = [40.0, 30.0];
            assert_eq!(
                user.events_of("mousemove --window @ 40 30").last(),
                Some(&MouseMoved { position })
            );
            for (number, button) in [
                (1, MouseButton::Left),
                (2, MouseButton::Middle),
                (3, MouseButton::Right),
                (8, MouseButton::Back),
            ] {
                let click = [true, false].map(|pressed| PlatformEvent::MouseButton {
                    button,
                    pressed,
                    position,
                });
                // The window manager holds a click back for a moment, so a marking key could overtake it.
                user.act(&format!("click {number}"));
                assert_eq!(user.until(|event| *event == click[1]), click);
            }
            let notches = [[0.0, 1.0], [0.0, -1.0], [1.0, 0.0]].map(|delta| Wheel { delta });
            assert_eq!(user.events_of("click 4 click 5 click 7"), notches);

            user.ask(|platform| platform.lock_pointer(true)).unwrap();
            let far = MouseMotion { delta: [500.0, -7.0] };
            assert_eq!(
                user.events_of("mousemove_relative -- 500 -7 mousemove_relative -- 500 -7"),
                [far, far]
            );
            user.ask(|platform| platform.lock_pointer(false)).unwrap();
            assert_eq!(
                user.events_of("mousemove_relative -- -9 0"),
                [MouseMoved { position: [310.0, 16.0] }]
            );
        })
    });
}

#[test]
#[ignore = "needs Xvfb, Mesa, openbox, xdotool, xprop and xwd"]
fn the_window_shows_its_picture_and_resizes_hides_and_asks_before_closing() {
    on_desktop(|| {
        play(|user| {
            let (red, blue) = ([255, 0, 0], [0, 0, 255]);
            assert_eq!(
                run(&format!("xdotool getwindowname {}", user.window)),
                format!("{TITLE}\n").as_bytes()
            );
            assert!(
                run(&format!("xprop -id {} 32c _NET_WM_ICON", user.window))
                    .starts_with(b"_NET_WM_ICON(CARDINAL)")
            );
            assert_eq!(
                user.ask(|platform| (platform.size(), platform.pixel_ratio())),
                ([320, 200], 1.0)
            );
            assert_eq!(
                [user.sees(150, 90), user.sees(170, 90), user.sees(150, 110)],
                [red, blue, blue]
            );

            let resized = |size| user.until(|event| *event == Resized { size, pixel_ratio: 1.0 });
            user.act("windowsize @ 500 400");
            resized([500, 400]);
            wait_until("the larger picture", || {
                [user.sees(240, 190), user.sees(490, 390)] == [red, blue]
            });
            user.ask(|platform| platform.set_fullscreen(true)).unwrap();
            resized([1024, 768]);
            user.ask(|platform| platform.set_fullscreen(false)).unwrap();
            resized([500, 400]);

            user.act("windowminimize @");
            let mut seen = user.until(|event| *event == Hidden);
            user.act("windowactivate --sync @");
            seen.extend(user.until(|event| matches!(event, Resumed { away } if !away.is_zero())));
            seen.extend(user.events_of("sleep 0"));
            seen.retain(|event| matches!(event, Focus(_)));
            assert_eq!(seen, [Focus(false), Focus(true)]);

            user.act("key alt+F4");
            user.until(|event| *event == CloseRequested);
            assert_eq!(user.ask(|platform| platform.size()), [500, 400]);
        })
    });
}

#[test]
#[ignore = "needs Xvfb, Mesa, openbox, xdotool and xprop"]
fn a_dense_display_gets_more_pixels() {
    on_desktop(|| {
        run("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:192");
        play(|user| {
            assert_eq!(
                user.ask(|platform| (platform.size(), platform.pixel_ratio())),
                ([640, 400], 2.0)
            )
        });
    });
}

#[test]
#[ignore = "needs Xvfb, Mesa, openbox and xdotool"]
fn a_game_that_starts_in_fullscreen_can_leave_it() {
    on_desktop(|| {
        play_in(WindowOptions::default().with_fullscreen(true), |user| {
            wait_until("fullscreen", || user.ask(|platform| platform.size()) == [1024, 768]);
            user.ask(|platform| platform.set_fullscreen(false)).unwrap();
            user.until(|event| matches!(event, Resized { size: [320, 200], .. }));
        })
    });
}
