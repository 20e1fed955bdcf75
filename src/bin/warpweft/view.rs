//! Showing a document in a window.

use warpweft::input::RawInputModule;
use warpweft::prelude::*;
use warpweft::stage::BitmapTextStyle;

use crate::document::{Contents, Document};
use crate::exhibit::{self, Card, Medium};
use crate::{Outcome, Part, turntable};

const BACKGROUND: Color = Color::hex(0x2a2e38);
const CARD: Color = Color::hex(0x3c4252);
const ZOOM_A_NOTCH: f32 = 1.25;

/// Whether the camera has been fitted to the document.
#[derive(Resource, Clone)]
struct Fitted;

pub(crate) fn view(document: Document, part: &Part) -> Outcome {
    exhibit::check(&document, part)?;
    let title = document.path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
    let stage = StageModule::default().with_camera(Camera::default().with_background(BACKGROUND));
    let engine = match document.contents {
        Contents::Model(model) => turntable::window(&document.path, *model, &part.posing)?,
        _ => exhibit::engine(document, part, Medium::Window, stage).with(controls),
    };
    let engine = engine.with_window(|window| window.with_title(&title));
    Ok(engine.run(Miniquad::window()?)?)
}

fn controls(setup: &mut Setup) -> SystemResult {
    setup.add(RawInputModule::default())?;
    setup.add_system(When::Update, fit).add_system(When::Update, steer);
    setup.add_system(When::Draw, caption);
    Ok(())
}

fn fit(world: &mut World, assets: Outside<Assets>, input: Outside<RawInput>) -> SystemResult {
    if world.resource::<Fitted>().is_ok() && !input.pressed(Key::Home) {
        return Ok(());
    }
    let Some(area) = exhibit::area(world, &assets) else { return Ok(()) };
    let camera = world.resource_mut::<Camera>()?;
    let zoom = camera.zoom
        * 0.9
        * (camera.view().visible().size() / area.size().max(Vec2::ONE)).min_element();
    if zoom > 0.0 {
        (camera.position, camera.zoom) =
            (area.center(), if zoom > 1.0 { zoom.floor() } else { zoom });
        world.insert_resource(Fitted);
    }
    Ok(())
}

fn steer(input: Outside<RawInput>, mut camera: ResMut<Camera>, mut last: Local<Option<Vec2>>) {
    let Some(pointer) = input.pointer() else { return };
    // The point that the pointer holds stays under it, through a drag and through a zoom.
    let from = last.filter(|_| input.held(Button::Pointer)).unwrap_or(pointer);
    let held = camera.screen_to_world(from);
    camera.zoom = (camera.zoom * ZOOM_A_NOTCH.powf(input.wheel().y)).clamp(1e-3, 64.0);
    let slip = held - camera.screen_to_world(pointer);
    camera.position += slip;
    *last = input.held(Button::Pointer).then_some(pointer);
}

fn caption(
    cards: Query<&Card>,
    (camera, input): (Res<Camera>, Outside<RawInput>),
    mut canvas: OutsideMut<Canvas>,
) {
    let mut pen = canvas.pen(Layer::World).with_depth(-1.0);
    cards.iter().for_each(|card| pen.rect(card.area, CARD));
    let point = camera.screen_to_world(input.pointer().unwrap_or_default());
    let name = cards.iter().find(|card| card.area.contains(point)).map_or("", |card| &card.name);
    let (zoom, Vec2 { x, y }) = (camera.zoom * 100.0, point.floor());
    let mut pen = canvas.pen(Layer::Screen);
    pen.rect(Rect::new(0.0, 0.0, 1e4, 28.0), Color::BLACK.faded(0.7));
    pen.bitmap_text(
        vec2(8.0, 4.0),
        &BitmapTextStyle::default(),
        format_args!("{zoom:.0}%   {x}, {y}   {name}"),
    );
}
