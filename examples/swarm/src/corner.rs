//! The corner display. It is in the scene's overlay: a world of its own, which reads the simulation's
//! and never rolls back.

use std::fmt::Write;
use std::time::Duration;

use example_harness::slowest_systems;
use warpweft::backend::Devices;
use warpweft::prelude::*;
use warpweft::stage::LabelStyle;

use crate::rewind::Rewind;

/// The figures are renewed this often, so that they can be read.
const FRAMES_A_READING: u64 = 15;
/// A system's name is cut to this many characters.
const NAME_WIDTH: usize = 20;
const PANEL: Rect = Rect { min: vec2(12.0, 12.0), max: vec2(282.0, 172.0) };
const MARGIN: Vec2 = vec2(12.0, 10.0);

/// Two columns of text, in memory that is reused.
#[derive(Resource)]
#[resource(left_out)]
struct Reading {
    names: String,
    values: String,
    /// The frame in which it was taken, and the platform's time then.
    taken: (u64, Duration),
}

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    // Dashes until the first reading. No reading is longer, so none makes a buffer grow.
    let row = |width| "-".repeat(width) + "\n";
    let names =
        format!("population\nframe\n{}checksum", format!("   {}", row(NAME_WIDTH)).repeat(3));
    let values = row(12).repeat(5) + &"-".repeat(16);
    let taken = (0, setup.services().get::<Devices>()?.platform.now());
    setup.world().insert_resource(Reading { names, values, taken });
    setup.require::<StageModule>()?.add_system(When::Update, read).add_system(When::Draw, show);
    Ok(())
}

fn read(
    sky: Outside<World>,
    (clock, devices): (Outside<Clock>, Outside<Devices>),
    mut reading: ResMut<Reading>,
) -> std::fmt::Result {
    let Reading { names, values, taken } = &mut *reading;
    let (frame, now) = (clock.frame(), devices.platform.now());
    if !frame.is_multiple_of(FRAMES_A_READING) {
        return Ok(());
    }
    let frame_time = (now - taken.1).div_f64((frame - taken.0) as f64);
    *taken = (frame, now);

    let milliseconds = |time: Duration| time.as_secs_f32() * 1000.0;
    names.replace_range(.., "population\nframe\n");
    values.clear();
    write!(values, "{}\n{:.1} ms\n", sky.len(), milliseconds(frame_time))?;
    for (system, time) in slowest_systems::<3>(&sky).into_iter().flatten() {
        writeln!(names, "   {system:.NAME_WIDTH$}")?;
        writeln!(values, "{:.2} ms", milliseconds(time))?;
    }
    write!(names, "checksum")?;
    write!(values, "{:016x}", sky.checksum())
}

fn show(reading: Res<Reading>, rewind: Outside<Rewind>, mut canvas: OutsideMut<Canvas>) {
    let style = |color, pivot| {
        LabelStyle::default().with_size(14.0).with_color(Color::hex(color)).with_pivot(pivot)
    };
    let (min, max) = (PANEL.min + MARGIN, PANEL.max - MARGIN);
    let mut pen = canvas.pen(Layer::Screen);
    pen.rect(PANEL, Color::rgba(6, 8, 20, 225));
    pen.label(min, &style(0x9aa5c4, Vec2::ZERO), &reading.names);
    pen.label(min.with_x(max.x), &style(0xffffff, Vec2::X), &reading.values);
    let (hint, color) = match rewind.is_held {
        true => ("<< rewinding", 0xffd166),
        false => ("click to scatter, hold R to rewind", 0x9aa5c4),
    };
    pen.label(min.with_y(max.y), &style(color, Vec2::Y), hint);
}
