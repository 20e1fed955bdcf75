//! Compares what the drawing backends make of an example game. Each game's tests include this.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

const SIZE: [usize; 2] = [1280, 720];
const BLOCK: usize = 40;

/// Fails unless the game's 30th frame on wgpu is within 2 of 255 of that on miniquad on average, and
/// within 16 in every block. Both figures are means of absolute differences, in the worst channel.
pub(crate) fn assert_backends_agree(arguments: &[&str]) {
    let pictures = ["miniquad", "wgpu"].map(|backend| screenshot(backend, arguments));
    assert!(pictures[0].iter().any(|pixel| *pixel != pictures[0][0]), "the picture is blank");

    let [width, height] = SIZE;
    let mean = difference(&pictures, [0, 0], SIZE);
    let corners =
        (0..height).step_by(BLOCK).flat_map(|y| (0..width).step_by(BLOCK).map(move |x| [x, y]));
    let blocks = corners.map(|corner| (difference(&pictures, corner, [BLOCK; 2]), corner));
    let (worst, corner) = blocks.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let figures = format!("{mean:.3} on average, and {worst:.3} in the block at {corner:?}");
    println!("{}: {figures}", env!("CARGO_PKG_NAME"));
    assert!(mean <= 2.0 && worst <= 16.0, "the pictures differ by {figures}");
}

fn screenshot(backend: &str, arguments: &[&str]) -> Vec<[u8; 4]> {
    let name = format!("{} on {backend}.png", env!("CARGO_PKG_NAME"));
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut game = Command::new(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))));
    game.args(arguments).args(["--json", "--frames", "30", "--backend", backend, "--screenshot"]);
    let output = game.arg(&path).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["backend"], backend);

    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![[0; 4]; SIZE[0] * SIZE[1]];
    let frame = reader.next_frame(pixels.as_flattened_mut()).unwrap();
    assert_eq!([frame.width as usize, frame.height as usize], SIZE);
    pixels
}

fn difference(
    [a, b]: &[Vec<[u8; 4]>; 2],
    [left, top]: [usize; 2],
    [width, height]: [usize; 2],
) -> f64 {
    let mut sums = [0_u32; 4];
    for index in
        (top..top + height).flat_map(|y| (left..left + width).map(move |x| y * SIZE[0] + x))
    {
        for (channel, sum) in sums.iter_mut().enumerate() {
            *sum += u32::from(a[index][channel].abs_diff(b[index][channel]));
        }
    }
    f64::from(sums.into_iter().max().unwrap()) / (width * height) as f64
}
