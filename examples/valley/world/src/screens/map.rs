//! A chart of the land, with the landmarks to jump to.

use warpweft::assets::LoadError;
use warpweft::landscape::terrain::{Ground, Terrain, TerrainCursor};
use warpweft::math::{Affine2, DVec2, Vec3Swizzles, dvec2};
use warpweft::prelude::*;
use warpweft::stage::Filter;
use warpweft::transform::Transform3d;
use warpweft::ui::{Align, Ui, button, column, label, row, spacer, window};

use super::fit::Fit;
use super::open::Open;
use super::{CREAM, GOLD, INK, Screen, centered};
use crate::WATER_LEVEL;
use crate::events::LandmarkChosen;
use crate::game::landmarks::{LANDMARKS, Landmarks};
use crate::game::residents::Resident;
use crate::hero::Hero;

/// The north-west corner of what is charted, and its side in metres.
const CORNER: DVec2 = dvec2(-125.0, -240.0);
const METERS: f64 = 280.0;
const TEXELS: u32 = 280;
const UNITS: f32 = 460.0;
/// What the window takes from the screen, around the chart.
const CHROME: Vec2 = vec2(32.0, 92.0);
/// Metres of height between two contours.
const CONTOUR: f32 = 6.0;

/// Marks the room that the layout keeps for the chart.
#[derive(Component, Clone)]
#[component(cosmetic)]
struct Chart(Handle<Image>);

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup
        .add_system(When::Timers, open)
        .add_system(When::Update, close)
        .add_system(When::Draw, draw);
    Ok(())
}

fn open(
    mut wishes: EventReader<Open>,
    (terrain, landmarks, fit): (Res<Terrain>, Res<Landmarks>, Res<Fit>),
    (mut seen, mut painted): (Local<TerrainCursor>, Local<Option<Handle<Image>>>),
    mut assets: OutsideMut<Assets>,
    mut commands: Commands,
) -> SystemResult {
    if wishes.read().last() != Some(&Open(Screen::Map)) {
        return Ok(());
    }
    let is_stale = terrain.changes_since(&mut seen).next().is_some();
    let image = match painted.take().filter(|_| !is_stale) {
        Some(image) => image,
        None => assets.add("chart", paint(terrain.ground())?),
    };
    let units = UNITS.min((fit.size - CHROME).min_element());
    let chart = spacer().width(units).height(units).with(Chart(painted.insert(image).clone()));
    let buttons =
        LANDMARKS.iter().zip(landmarks.lit).enumerate().map(|(index, (landmark, is_lit))| {
            let jump =
                button(landmark.name).disabled(!is_lit).on_press(LandmarkChosen(index)).grow();
            row((label((index + 1).to_string()).color(GOLD).width(14.0), jump))
        });
    let hint = label("Walk up to a beacon to light it. You can jump to any that is lit.");
    let side = column((buttons.collect::<Vec<_>>(), hint.size(14.0).muted())).width(230.0).grow();
    window("Map", row((chart, side)).wrap().gap(16.0).align(Align::Start))
        .with(Screen::Map)
        .spawn(&mut commands);
    Ok(())
}

fn close(
    mut chosen: EventReader<LandmarkChosen>,
    screens: Query<(Entity, &Screen)>,
    mut commands: Commands,
) {
    if chosen.read().count() > 0 {
        screens
            .iter()
            .filter(|(_, it)| **it == Screen::Map)
            .for_each(|(map, _)| commands.despawn(map));
    }
}

/// The ground's own paint on parchment, lit from the north-west, with contours.
fn paint(ground: &Ground) -> Result<Image, LoadError> {
    Image::from_fn(TEXELS, TEXELS, |x, y| {
        let spacing = METERS / f64::from(TEXELS);
        let sample = ground.sample(CORNER + (dvec2(x.into(), y.into()) + 0.5) * spacing);
        let ([r, g, b], depth) = (sample.color, WATER_LEVEL - sample.height);
        let slope = (sample.normal.xz().length() / sample.normal.y).max(0.02);
        let off_contour = ((sample.height / CONTOUR).rem_euclid(1.0) - 0.5).abs() * CONTOUR / slope;
        let shade = 0.12
            + 0.5 * sample.normal.dot(vec3(0.7, 0.0, 0.7))
            + 0.14 * (1.0 - off_contour).max(0.0);
        let land = Color::rgb(r, g, b).lerp(CREAM, 0.3).lerp(INK, shade.clamp(0.0, 0.7));
        let water = Color::hex(0x9fdad8).lerp(Color::hex(0x3f86ac), (depth / 9.0).clamp(0.0, 1.0));
        let Color { r, g, b, a } = land.lerp(water, (0.5 + depth / slope).clamp(0.0, 1.0));
        [r, g, b, a]
    })
}

fn draw(
    (charts, ui, landmarks): (Query<(Entity, &Chart)>, Res<Ui>, Res<Landmarks>),
    heroes: Query<&Transform3d, With<Hero>>,
    residents: Query<&Transform3d, With<Resident>>,
    (camera, mut canvas): (Res<Camera>, OutsideMut<Canvas>),
) {
    let Some((rect, Chart(image))) =
        charts.iter().find_map(|(it, chart)| Some((ui.rect(it)?, chart)))
    else {
        return;
    };
    let [min, max] = [rect.min, rect.max].map(|corner| camera.screen_view().to_layer(corner));
    let size = max - min;
    // What is off the chart waits at its edge.
    let pin = |place: DVec2| {
        min + size
            * ((place - CORNER) / METERS).as_vec2().clamp(Vec2::splat(0.035), Vec2::splat(0.965))
    };
    let mut pen = canvas.pen(Layer::Screen).with_depth(1001.0).with_filter(Filter::Linear);
    let chart = Sprite::new(image.clone()).with_size(size);
    pen.sprite(&chart, Affine2::from_translation(min + size / 2.0));
    pen.frame(Rect { min, max }, 2.0, CREAM);
    for resident in &residents {
        pen.circle(pin(resident.position.xz()), 5.0, INK);
        pen.circle(pin(resident.position.xz()), 3.5, CREAM);
    }
    for (index, (landmark, is_lit)) in LANDMARKS.iter().zip(landmarks.lit).enumerate() {
        let (at, [fill, color]) =
            (pin(landmark.place), if is_lit { [GOLD, INK] } else { [INK, CREAM] });
        pen.circle(at, 12.0, color);
        pen.circle(at, 10.5, fill);
        pen.text(at, &centered(14.0, color), index + 1);
    }
    for hero in &heroes {
        let (at, ahead) = (pin(hero.position.xz()), (hero.rotation * Vec3::NEG_Z).xz());
        for (width, color) in [(7.0, CREAM), (4.0, Color::hex(0xe2503c))] {
            for wing in [ahead.perp(), -ahead.perp()] {
                pen.line(at + ahead * 6.0, at - ahead * 5.0 + wing * 5.0, width, color);
            }
        }
    }
}
