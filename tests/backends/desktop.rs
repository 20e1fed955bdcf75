//! An X server of a test's own.
//!
//! A backend opens one window in a process, so each test runs its body in a second copy of this program.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

const INSIDE: &str = "WARPWEFT_TEST_INSIDE";
/// Far more than anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets the server remove its socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

/// Runs the calling test's body in a process with no display, and returns what that wrote to standard error.
pub(crate) fn with_no_display(body: impl FnOnce()) -> String {
    if env::var_os(INSIDE).is_some() {
        body();
        return String::new();
    }
    String::from_utf8_lossy(&rerun(None).stderr).into()
}

/// Runs the calling test's body on a bare X server, started with these extra arguments.
pub(crate) fn on_server(arguments: &[&str], body: impl FnOnce()) {
    if env::var_os(INSIDE).is_some() {
        return body();
    }
    let mut command = Command::new("Xvfb");
    command
        .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x768x24"])
        .args(arguments);
    let mut server =
        Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    assert!(!number.is_empty(), "Xvfb did not start");
    rerun(Some(&format!(":{}", number.trim())));
}

/// The same, with a window manager.
pub(crate) fn on_desktop(body: impl FnOnce()) {
    on_server(&[], || {
        let mut command = Command::new("openbox");
        command
            .args(["--sm-disable", "--startup", "echo ready"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut manager = Process(command.spawn().expect("openbox"));
        let lines = BufReader::new(manager.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.map_while(Result::ok).any(|line| line == "ready"), "openbox did not start");
        body();
    });
}

/// Runs a program, with arguments split at spaces, and returns its output.
pub(crate) fn run(line: &str) -> Vec<u8> {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).output().expect(line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub(crate) fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn rerun(display: Option<&str>) -> Output {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([
        "--exact",
        thread::current().name().unwrap(),
        "--include-ignored",
        "--nocapture",
    ]);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"] {
        command.env_remove(variable);
    }
    let output = command
        .env(INSIDE, "1")
        .envs(display.map(|display| ("DISPLAY", display)))
        .output()
        .unwrap();
    let [out, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(
        output.status.success() && out.contains("1 passed"),
        "{}\n{out}\n{errors}",
        output.status
    );
    output
}
