//! Showing a model, in a window or for a picture.

use std::cell::Cell;
use std::f32::consts::PI;

use clap::Args;
use warpweft::character::{Character, CharacterModule, Model, ModelKey, Play};
use warpweft::input::RawInputModule;
use warpweft::math::EulerRot;
use warpweft::prelude::*;
use warpweft::render3d::{Camera3d, Lighting, Post, Render3dModule, srgb};
use warpweft::runtime::Failures;
use warpweft::transform::Transform3d;

use crate::Outcome;

/// The side of a picture, in pixels.
pub(crate) const SIDE: u32 = 768;
const FIELD_OF_VIEW: f32 = 0.45;
/// From here the lens just takes in a ball of a metre's radius, to which every model is scaled.
const DISTANCE: f32 = 4.6;
const BACKGROUND: u32 = 0x8591a6;

/// How a model stands.
#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Models")]
pub(crate) struct Posing {
    /// A clip to play, by its name or its number from 0
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// The seconds into that clip
    #[arg(long, value_name = "SECONDS", requires = "clip", value_parser = number)]
    time: Option<f32>,
    /// Turn a bone by degrees about the model's x, y and z, in that order. It may be repeated
    #[arg(long, value_name = "NAME=X,Y,Z", value_parser = setting::<3>)]
    bone: Vec<(String, [f32; 3])>,
    /// Set a morph's weight. It may be repeated
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = setting::<1>)]
    morph: Vec<(String, [f32; 1])>,
    /// Turn the model from facing you, by degrees to its left
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = number)]
    turn: Option<f32>,
}

fn number(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("`{text}` is not a number"))
}

fn setting<const N: usize>(text: &str) -> Result<(String, [f32; N]), String> {
    let (name, numbers) = text.rsplit_once('=').ok_or("it has no `=`")?;
    let numbers = numbers.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
    Ok((name.into(), numbers.try_into().map_err(|_| format!("it needs {N} after the `=`"))?))
}

/// A name, or a number if nothing has that name.
fn key(text: &str, is_name: bool) -> ModelKey {
    text.parse().ok().filter(|_| !is_name).map_or_else(|| text.to_owned().into(), ModelKey::Index)
}

impl Posing {
    fn character(&self, path: &str, model: &Model, loops: bool) -> Outcome<Character> {
        let mut character = Character::new(Handle::new(path));
        if let Some(clip) = &self.clip {
            let play = Play::new(key(clip, model.clip(clip).is_some()));
            character = character.with_clip(play.with_looping(loops));
            character.seek(self.time.unwrap_or(0.0));
        }
        for (bone, degrees) in &self.bone {
            let [x, y, z] = degrees.map(f32::to_radians);
            let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
            character.turn_bone(key(bone, model.bone(bone).is_some()), rotation);
        }
        for (morph, [weight]) in &self.morph {
            character
                .set_morph(key(morph, model.morphs().iter().any(|it| it.name == *morph)), *weight);
        }
        character.advance(model, 0.0).map_err(|unknown| {
            format!("it has no {} {}; `inspect` lists any", unknown.what, unknown.found)
        })?;
        Ok(character)
    }
}

/// Where the camera is, around the model's middle.
#[derive(Resource, Clone, Copy)]
struct Orbit {
    angles: Vec2,
    distance: f32,
}

impl Orbit {
    const HOME: Self = Self { angles: vec2(0.0, -0.12), distance: DISTANCE };

    fn place(self) -> Transform3d {
        let rotation = Quat::from_euler(EulerRot::YXZ, self.angles.x, self.angles.y, 0.0);
        Transform3d::from((rotation * Vec3::Z * self.distance).as_dvec3()).with_rotation(rotation)
    }
}

/// Puts the posed model in the ball around the origin, facing the camera.
fn fit(model: &Model, character: &Character, turn: f32) -> Transform3d {
    let points = (0..).map_while(|vertex| character.pose().vertex(model, vertex));
    let points: Vec<_> = points.filter(|point| point.is_finite()).collect();
    let corner =
        |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().reduce(pick).unwrap_or_default();
    let middle = corner(Vec3::min).midpoint(corner(Vec3::max));
    let scale = 1.0 / points.iter().map(|point| point.distance(middle)).fold(1e-6, f32::max);
    let rotation = Quat::from_rotation_y(PI + turn.to_radians());
    let place = Transform3d::from((rotation * -middle * scale).as_dvec3());
    place.with_rotation(rotation).with_scale(Vec3::splat(scale))
}

fn engine(path: &str, model: Model, posing: &Posing, loops: bool) -> Outcome<EngineBuilder> {
    let mut character = posing.character(path, &model, loops)?;
    let place = fit(&model, &character, posing.turn.unwrap_or(0.0));
    // With `--time` it holds still.
    if let (Some(play), Some(_)) = (character.playing(), posing.time) {
        character.play(play.clone().with_speed(0.0));
    }
    let exhibit = Cell::new(Some((model, character)));
    let stand = move |setup: &mut Setup| {
        let Some((model, character)) = exhibit.take() else { return Ok(()) };
        setup.services().get_mut::<Assets>()?.add(character.model.path(), model);
        let world = setup.world();
        let lighting = world.resource_mut::<Lighting>()?;
        // White light shows the model's own colours.
        (lighting.direction, lighting.color) = (vec3(-0.36, 0.48, 0.8), Vec3::splat(0.45));
        (lighting.sky, lighting.ground) = (vec3(0.54, 0.55, 0.6), vec3(0.46, 0.44, 0.46));
        lighting.horizon = srgb(BACKGROUND);
        let mut post = Post::plain();
        (post.outlines, post.anti_aliasing) = (true, true);
        world.insert_resource(post);
        world.spawn((character, place));
        let camera =
            Camera3d::default().with_field_of_view(FIELD_OF_VIEW).with_near(0.05).with_far(100.0);
        world.spawn((camera, Orbit::HOME.place()));
        Ok(())
    };
    let renderer = Render3dModule::default().with_frame_limit(None);
    Ok(Engine::builder("warpweft").with(renderer).with(CharacterModule::default()).with(stand))
}

/// Its pixels, [`SIDE`] along each side.
pub(crate) fn picture(path: &str, model: Model, posing: &Posing) -> Outcome<Vec<u8>> {
    let mut engine = engine(path, model, posing, false)?.start(Miniquad::offscreen([SIDE; 2])?)?;
    engine.frame(0.0);
    if let Some(failure) = engine.services().get::<Failures>()?.iter().next() {
        return Err(format!("it cannot be drawn: {failure}").into());
    }
    Ok(engine.screenshot()?.rgba)
}

/// An engine in which the pointer moves the camera, and Space goes to the next clip.
pub(crate) fn window(path: &str, model: Model, posing: &Posing) -> Outcome<EngineBuilder> {
    Ok(engine(path, model, posing, true)?.with(|setup: &mut Setup| {
        setup.add(RawInputModule::default())?.world().insert_resource(Orbit::HOME);
        setup.add_system(When::Update, steer).add_system(When::Update, change_clip);
        Ok(())
    }))
}

fn steer(
    mut cameras: Query<&mut Transform3d, With<Camera3d>>,
    (input, mut orbit): (Outside<RawInput>, ResMut<Orbit>),
    mut last: Local<Option<Vec2>>,
) {
    let held = input.pointer().filter(|_| input.held(Button::Pointer));
    let drag = held.zip(*last).map_or(Vec2::ZERO, |(now, before)| now - before);
    *last = held;
    orbit.angles -= drag * 0.01;
    orbit.angles.y = orbit.angles.y.clamp(-1.5, 1.5);
    orbit.distance = (orbit.distance * 0.9_f32.powf(input.wheel().y)).clamp(0.3, 30.0);
    if input.pressed(Key::Home) {
        *orbit = Orbit::HOME;
    }
    cameras.for_each(|place| *place = orbit.place());
}

fn change_clip(
    mut characters: Query<&mut Character>,
    (input, assets): (Outside<RawInput>, Outside<Assets>),
) {
    characters.for_each(|character| {
        let Some(model) = assets.get(&character.model).filter(|_| input.pressed(Key::Space)) else {
            return;
        };
        let playing = character.playing().and_then(|play| match &play.clip {
            ModelKey::Name(name) => model.clip(name),
            ModelKey::Index(index) => Some(*index),
        });
        match playing.map_or(0, |index| index + 1) {
            next if next < model.clips().len() => character.play(next),
            _ => character.stop(0.2),
        }
    });
}
