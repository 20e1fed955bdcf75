//! What is really drawn: offscreen, and in a window on an X server of the test's own.

use std::fs;
use std::io::{BufRead, BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use warpweft::math::{Vec2, vec2};

use crate::command::{report, swarm};

const NIGHT: [u8; 3] = [5, 6, 15];

struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn at(&self, point: Vec2) -> [u8; 3] {
        self.pixels[point.y as usize * self.width + point.x as usize]
    }

    fn count(&self, is_one: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| is_one(pixel)).count()
    }

    /// Whether there is something white all round a point, between two distances from it.
    fn has_ring(&self, center: Vec2, [near, far]: [u8; 2]) -> bool {
        (0..12).map(|hour| Vec2::from_angle(hour as f32 / 2.0)).all(|way| {
            (near..=far).any(|distance| {
                self.at(center + way * f32::from(distance)).iter().all(|&it| it > 50)
            })
        })
    }
}

pub(crate) fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
#[ignore = "needs EGL"]
fn a_screenshot_has_three_flocks_and_predators_in_ten_draws_with_no_allocation() {
    let path = scratch("screenshot").join("the swarm.png");
    let flags = "--json --corner --entities 3000 --frames 60 --threads 1";
    let output = swarm(flags).arg("--screenshot").arg(&path).output().unwrap();
    let drawn: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&drawn["backend"], &drawn["errors"]), (&"miniquad".into(), &0.into()));
    assert!(drawn["draw_calls"].as_u64() <= Some(10) && drawn["allocations"] == 0, "{drawn}");
    assert!(drawn["allocating_frames"].as_f64() < Some(0.02), "{drawn}");
    assert_eq!(drawn["checksum"], report("--headless --entities 3000 --frames 60")["checksum"]);

    let mut reader = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut rgba = vec![0; 1280 * 720 * 4];
    let info = reader.next_frame(&mut rgba).unwrap();
    assert_eq!((info.width, info.height), (1280, 720));
    assert!(rgba.chunks(4).all(|pixel| pixel[3] == 255));
    let picture =
        Picture { width: 1280, pixels: rgba.chunks(4).map(|it| [it[0], it[1], it[2]]).collect() };
    for channel in 0..3 {
        let leads = |pixel: [u8; 3]| {
            pixel[channel] > 150 && pixel.iter().filter(|&&it| it > 150).count() == 1
        };
        assert!(picture.count(leads) > 5000, "channel {channel}");
    }
    assert!(picture.count(|[r, g, b]| r > 200 && g < 70 && b > 50) > 100);
}

#[test]
#[ignore = "needs EGL"]
fn a_screenshot_that_cannot_be_written_names_its_file() {
    let path = scratch("screenshot").join("no such folder/swarm.png");
    let output = swarm("--entities 10 --frames 1 --screenshot").arg(path).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no such folder/swarm.png"));
}

/// A child that does not outlive the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An X server that keeps its screen in a file. With no window manager, a window opens at the origin.
struct Desktop {
    _server: Process,
    display: String,
    folder: PathBuf,
}

impl Desktop {
    fn start(name: &str) -> Self {
        let (folder, mut command) = (scratch(name), Command::new("Xvfb"));
        command.args(
            "-displayfd 1 -noreset -nolisten tcp -screen 0 1280x720x24 -nocursor -fbdir".split(' '),
        );
        let mut server =
            Process(command.arg(&folder).stdout(Stdio::piped()).spawn().expect("Xvfb"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { _server: server, display: format!(":{}", number.trim()), folder }
    }

    fn xdotool(&self, line: &str) {
        let status =
            Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool").success(), "{line}");
    }

    /// The file is in XWD form, and ends with the pixels.
    fn screenshot(&self) -> Picture {
        let file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1280 * 720 * 4..].chunks(4).map(|it| [it[2], it[1], it[0]]);
        Picture { width: 1280, pixels: pixels.collect() }
    }

    /// The limit only turns a hang into a failure.
    fn wait_for(&self, what: &str, mut shows: impl FnMut(&Picture) -> bool) {
        let began = Instant::now();
        while !shows(&self.screenshot()) {
            assert!(began.elapsed() < Duration::from_secs(90), "never saw {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and GL"]
fn in_a_real_window_the_mouse_a_key_and_a_resize_all_show() {
    let desktop = Desktop::start("window");
    let _game = Process(swarm("--entities 1").env("DISPLAY", &desktop.display).spawn().unwrap());
    desktop.wait_for("the sky", |picture| picture.at(vec2(1270.0, 710.0)) == NIGHT);

    let point = vec2(800.0, 400.0);
    desktop.xdotool("mousemove 800 400");
    desktop.wait_for("the pointer's ring", |picture| picture.has_ring(point, [34, 38]));

    assert!(!desktop.screenshot().has_ring(point, [45, 172]));
    let mut looks = 0;
    desktop.wait_for("the ripple of a click", |picture| {
        // It fades quickly, so a busy machine may need another.
        if looks % 8 == 0 {
            desktop.xdotool("click 1");
        }
        looks += 1;
        picture.has_ring(point, [45, 172])
    });

    let says_rewinding =
        |picture: &Picture| picture.count(|[r, g, b]| r > 180 && g > 150 && b < 110) > 40;
    assert!(!says_rewinding(&desktop.screenshot()));
    desktop.xdotool("keydown r");
    desktop.wait_for("rewinding", says_rewinding);
    desktop.xdotool("keyup r");
    desktop.wait_for("play again", |picture| !says_rewinding(picture));

    // The sky is now half the size, between two bars.
    desktop.xdotool("search --name ^swarm$ windowsize 640 600 mousemove 500 400");
    desktop.wait_for("a smaller sky", |picture| {
        let column = [110.0, 130.0, 470.0, 490.0].map(|y| picture.at(vec2(630.0, y)));
        column == [[0; 3], NIGHT, NIGHT, [0; 3]] && picture.has_ring(vec2(500.0, 400.0), [16, 20])
    });
}

#[test]
#[ignore = "needs Xvfb and GL"]
fn a_scripted_run_in_a_window_ends_with_the_headless_checksum() {
    let (desktop, flags) = (Desktop::start("script"), "--entities 300 --frames 45");
    let output = swarm(flags).arg("--json").env("DISPLAY", &desktop.display).output().unwrap();
    let drawn: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&drawn["backend"], &drawn["checksum"]),
        (&"miniquad".into(), &report(flags)["checksum"])
    );
}
