//! Every widget, to try in a window. Given a folder, it saves pictures there with no window.
//!
//! `cargo run -p warpweft-ui --example ui_gallery [-- FOLDER]`

mod art;
mod screens;

use warpweft_assets::Image;
use warpweft_backend_api::{Pixels, PlatformEvent};
use warpweft_input::{Key, RawInput, TouchPhase};
use warpweft_miniquad::Miniquad;
use warpweft_runtime::{Engine, EngineBuilder};
use warpweft_stage::{Camera, Color, StageModule};
use warpweft_ui::{TextField, Ui};

use screens::Asked;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const DESK: [u32; 2] = [1280, 720];
const SMALL: [u32; 2] = [720, 480];
const PHONE: [u32; 2] = [390, 844];
const GAP: u32 = 12;

fn game() -> EngineBuilder {
    let camera = Camera::default().with_background(Color::hex(0x12142a));
    Engine::builder("widgets")
        .with(StageModule::default().with_camera(camera))
        .with(screens::gallery)
}

fn main() -> Outcome {
    let Some(folder) = std::env::args().nth(1) else { return Ok(game().run(Miniquad::window()?)?) };
    let page = photograph(DESK, &[Asked::Hurt], &[Key::Tab; 3])?;
    save(&format!("{folder}/ui-gallery.png"), &[page], 1)?;

    let to_select = [Key::Down, Key::Down, Key::Down, Key::Down, Key::Enter];
    let kit = [
        photograph(SMALL, &[Asked::Settings], &to_select)?,
        photograph(SMALL, &[Asked::Frames(true), Asked::Shop], &[Key::Down])?,
        photograph(SMALL, &[Asked::Talk], &[Key::Enter])?,
        photograph(SMALL, &[Asked::Confirm], &[])?,
    ];
    save(&format!("{folder}/ui-kit.png"), &kit, 2)?;

    let phone = [
        photograph(PHONE, &[], &[Key::Tab; 5])?,
        photograph(PHONE, &[Asked::Settings], &[])?,
        photograph(PHONE, &[Asked::Shop], &[Key::Enter])?,
        photograph(PHONE, &[Asked::Talk], &[Key::Enter])?,
    ];
    save(&format!("{folder}/ui-phone.png"), &phone, 4)
}

fn photograph(size: [u32; 2], asked: &[Asked], keys: &[Key]) -> Outcome<Pixels> {
    let mut engine = game().start(Miniquad::offscreen(size)?)?;
    engine.services_mut().get_mut::<RawInput>()?.override_touch(Some(size == PHONE));
    engine.frame(0.0);
    for &asked in asked {
        engine.world_mut()?.send(asked);
    }
    engine.frame(0.0);
    for &key in keys {
        engine.frame_with(0.0, &[PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
    }
    // A finger in a text field opens its keyboard.
    let world = engine.world()?;
    let ui = world.resource::<Ui>()?;
    if let Some(field) =
        ui.focused().filter(|&it| world.has::<TextField>(it)).and_then(|it| ui.rect(it))
    {
        let touch = |phase| PlatformEvent::Touch {
            id: 0,
            phase,
            position: field.max.map(|it| it - 9.0).into(),
        };
        engine.frame_with(0.0, &[TouchPhase::Started, TouchPhase::Ended].map(touch));
    }
    (0..11).for_each(|_| engine.frame(0.05));
    for flaw in engine.world()?.resource::<Ui>()?.flaws() {
        eprintln!("{flaw}");
    }
    Ok(engine.screenshot()?)
}

/// Saves pictures of one size in rows.
fn save(path: &str, shots: &[Pixels], columns: u32) -> Outcome {
    let [across, down] = shots[0].size.map(|side| side + GAP);
    let [width, height] = [columns * across - GAP, shots.len() as u32 / columns * down - GAP];
    let sheet = Image::from_fn(width, height, |x, y| {
        let shot = &shots[(y / down * columns + x / across) as usize];
        shot.get(x % across, y % down).unwrap_or([0, 0, 0, 255])
    })?;
    Ok(std::fs::write(path, sheet.to_png()?)?)
}
