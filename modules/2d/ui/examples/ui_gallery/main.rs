//! Every widget, to try in a window. Given a folder, it saves pictures there with no window.
//!
//! `cargo run -p warpweft-ui --example ui_gallery [-- FOLDER]`

mod art;
mod screens;

use warpweft_assets::Image;
use warpweft_backend_api::{Pixels, PlatformEvent};
use warpweft_input::{Key, RawInput};
use warpweft_miniquad::Miniquad;
use warpweft_runtime::{Engine, EngineBuilder};
use warpweft_stage::{Camera, Color, StageModule};
use warpweft_ui::Ui;

use screens::Asked;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const DESK: [u32; 2] = [1280, 720];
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
    let shots = |size, all: &[(Asked, &[Key])]| {
        all.iter().map(|&(asked, keys)| photograph(size, asked, keys)).collect::<Outcome<Vec<_>>>()
    };
    let open_select = [Key::Down, Key::Down, Key::Down, Key::Down, Key::Enter];
    let page = [(Asked::Hurt, &[Key::Tab, Key::Tab, Key::Tab][..])];
    let kit = [
        (Asked::Settings, &open_select[..]),
        (Asked::Shop, &[Key::Down]),
        (Asked::Talk, &[Key::Enter]),
        (Asked::Confirm, &[]),
    ];
    let phone = [(Asked::Hurt, &[][..]), (Asked::Settings, &[]), (Asked::Shop, &[]), kit[2]];
    save(&format!("{folder}/ui-gallery.png"), &shots(DESK, &page)?, 1)?;
    save(&format!("{folder}/ui-kit.png"), &shots([720, 480], &kit)?, 2)?;
    save(&format!("{folder}/ui-phone.png"), &shots(PHONE, &phone)?, 4)
}

fn photograph(size: [u32; 2], asked: Asked, keys: &[Key]) -> Outcome<Pixels> {
    let mut engine = game().start(Miniquad::offscreen(size)?)?;
    engine.services_mut().get_mut::<RawInput>()?.override_touch(Some(size == PHONE));
    engine.frame(0.0);
    engine.world_mut()?.send(asked);
    engine.frame(0.0);
    for &key in keys {
        engine.frame_with(0.0, &[PlatformEvent::key_down(key), PlatformEvent::key_up(key)]);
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
    let mut file = png::Encoder::new(std::fs::File::create(path)?, width, height);
    file.set_color(png::ColorType::Rgba);
    Ok(file.write_header()?.write_image_data(sheet.bytes())?)
}
