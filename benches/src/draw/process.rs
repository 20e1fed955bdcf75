//! A library's process, its display, and both ends of the pipes between it and the harness.

use std::env;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use super::scene::{Report, WINDOW};

const ROLE: &str = "WARPWEFT_DRAW_ROLE";
const FRAME: u8 = b'f';
const REPORT: u8 = b'r';
const DONE: u8 = b'.';

pub(super) struct Role {
    pub(super) library: String,
    pub(super) sprites: usize,
}

impl Role {
    pub(super) fn of_this_process() -> Option<Self> {
        let role = env::var(ROLE).ok()?;
        let (library, sprites) = role.split_once(' ')?;
        Some(Self { library: library.into(), sprites: sprites.parse().ok()? })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Driver {
    NoOp,
    Rasteriser,
}

/// A child that does not outlive this value.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The harness's end.
pub(super) struct Player {
    // The player goes first, so that it never sees its display vanish.
    _processes: [Owned; 2],
    orders: ChildStdin,
    answers: ChildStdout,
}

impl Player {
    /// Starts this program again, in a role, and waits until it is ready.
    pub(super) fn start(Role { library, sprites }: &Role, driver: Driver) -> io::Result<Self> {
        let (server, display) = start_display()?;
        let mut command = Command::new(env::current_exe()?);
        command
            .env(ROLE, format!("{library} {sprites}"))
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY")
            .env("__GLX_VENDOR_LIBRARY_NAME", "mesa")
            .env("LIBGL_ALWAYS_SOFTWARE", "1")
            // No work is to hide on a driver's thread. With one, the no-op driver also crashes.
            .env("GALLIUM_THREAD", "0")
            .env("GALLIUM_NOOP", if driver == Driver::NoOp { "1" } else { "0" });
        let mut child = Owned(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let (orders, answers) =
            child.0.stdin.take().zip(child.0.stdout.take()).expect("both are piped");
        let mut player = Self { _processes: [child, server], orders, answers };
        player.wait().map_err(|_| io::Error::other("its window did not open"))?;
        Ok(player)
    }

    pub(super) fn frame(&mut self) -> io::Result<()> {
        self.orders.write_all(&[FRAME])?;
        self.wait()
    }

    /// Has it play one more frame, and tell of that.
    pub(super) fn report(&mut self) -> io::Result<Report> {
        self.orders.write_all(&[REPORT])?;
        let mut numbers = [[0; 8]; 3];
        self.answers.read_exact(numbers.as_flattened_mut())?;
        let [places, picture, lit_pixels] = numbers.map(u64::from_le_bytes);
        self.wait().map(|()| Report { places, picture, lit_pixels })
    }

    fn wait(&mut self) -> io::Result<()> {
        let mut answer = [0];
        self.answers.read_exact(&mut answer)?;
        if answer == [DONE] { Ok(()) } else { Err(io::Error::other("it wrote something else")) }
    }
}

/// An X server on a display number that it finds free, and that display's name.
fn start_display() -> io::Result<(Owned, String)> {
    let screen = format!("{}x{}x24", WINDOW[0], WINDOW[1]);
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
    let mut server =
        Owned(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().expect("it is piped")).read_line(&mut number)?;
    match number.trim() {
        "" => Err(io::Error::other("Xvfb did not start")),
        number => Ok((server, format!(":{number}"))),
    }
}

/// What a player is to do next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Frame,
    /// A frame, and then [`tell`].
    Report,
}

/// The player's end: says that the last frame is over, and waits. There is no order once the harness
/// has gone.
pub(super) fn next_order() -> Option<Order> {
    answer(&[DONE]).ok()?;
    let mut order = [0];
    io::stdin().read_exact(&mut order).ok()?;
    Some(if order == [REPORT] { Order::Report } else { Order::Frame })
}

pub(super) fn tell(Report { places, picture, lit_pixels }: Report) {
    // If the harness has gone, the next order tells.
    _ = answer([places, picture, lit_pixels].map(u64::to_le_bytes).as_flattened());
}

fn answer(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}
