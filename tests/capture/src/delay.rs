//! The time from a request to its first sample.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use warpweft_backend_api::{Audio, BackendError, PcmFormat, Play, SoundList};

use crate::studio::{Owned, with_alsa};

const SERVER: &str = r#"pcm.default { type pulse; server "unix:FOLDER/socket" }"#;
const CLICKS: u64 = 41;

/// Plays clicks, and prints how long after its submission each came out of the server.
///
/// # Panics
/// If PulseAudio is missing, or a click is lost.
pub fn print_delay<A: Audio>(open: fn() -> Result<A, BackendError>) {
    with_alsa(SERVER, || {
        let mut parec = Command::new("parec");
        parec.args([
            "-d",
            "null.monitor",
            "--format=float32le",
            "--channels=1",
            "--latency-msec=2",
        ]);
        let mut parec = Owned(parec.stdout(Stdio::piped()).spawn().expect("parec is installed"));
        let (mut output, (heard, arrivals)) = (parec.0.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut sample = [0; 4];
            while output.read_exact(&mut sample).is_ok() {
                if f32::from_le_bytes(sample) > 0.1 {
                    _ = heard.send(Instant::now());
                }
            }
        });

        let mut audio = open().unwrap();
        let mut list = SoundList::new(audio.capabilities());
        let click = list.load(PcmFormat { rate: 44_100, channels: 1 }, [0.5; 100]).unwrap();
        list.submit(&mut audio).unwrap();
        thread::sleep(Duration::from_secs(1));
        let delay = |index: u64| {
            // Uneven waits, so that requests fall all over a block.
            thread::sleep(Duration::from_millis(100 + index * 37 % 93));
            arrivals.try_iter().for_each(drop);
            let asked = Instant::now();
            list.play(click, Play::default()).unwrap();
            list.submit(&mut audio).unwrap();
            arrivals.recv_timeout(Duration::from_secs(5)).expect("it plays") - asked
        };
        let mut delays = Vec::from_iter((0..CLICKS).map(delay));
        delays.sort();
        let [least, median, most] = [0, CLICKS / 2, CLICKS - 1].map(|at| delays[at as usize]);
        println!("median {median:.0?}, from {least:.0?} to {most:.0?}, over {CLICKS} clicks");
    });
}
