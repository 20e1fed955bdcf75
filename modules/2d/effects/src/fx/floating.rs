//! Numbers and words that pop, hold, rise and fade.

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::fmt::{self, Write};

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Handle};
use warpweft_ecs::prelude::*;
use warpweft_options::options;
use warpweft_runtime::math::{clamp, saturate, sin};
use warpweft_runtime::{Name, Settings};
use warpweft_stage::{BitmapFont, BitmapTextStyle, Camera, Canvas, Color, Layer, TextAlign};

use super::hit::time;
use crate::error::check_vector;
use crate::lateness::Lateness;

/// Asks for a number or some words to float up from a point of the world.
///
/// A replay knows it by its step, its words and its key, and takes back one that did not happen after all.
#[derive(Event, Clone, Debug, PartialEq)]
#[event(cosmetic)]
pub struct FloatingText {
    #[event(key)]
    words: Words,
    #[event(key)]
    key: u64,
    at: Vec2,
    color: Color,
}

#[derive(Inspect, Clone, Debug, PartialEq)]
enum Words {
    Number(i64),
    Text(Name),
}

impl FloatingText {
    /// White words, with the middle of their foot at a point.
    pub fn new(at: Vec2, words: impl Into<Name>) -> Self {
        Self { words: Words::Text(words.into()), key: 0, at, color: Color::WHITE }
    }

    /// The same for a number, with no allocation.
    pub fn number(at: Vec2, number: impl Into<i64>) -> Self {
        Self { words: Words::Number(number.into()), ..Self::new(at, "") }
    }

    /// Sets its colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Tells it from others of its step that say the same, as by the bits of the entity that it is about.
    #[must_use]
    pub fn with_key(self, key: u64) -> Self {
        Self { key, ..self }
    }
}

/// What it says.
impl fmt::Display for FloatingText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.words {
            Words::Number(number) => number.fmt(f),
            Words::Text(text) => f.write_str(text),
        }
    }
}

/// How floating text looks and moves. Each time is in seconds and is clamped from 0 to 10, and each
/// length from 0 to 1,000.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct FloatingStyle {
    /// Without one, the built-in font, which is smooth under any camera.
    pub font: Option<Handle<BitmapFont>>,
    /// The size of the letters. A font of the game's keeps its own under a camera that snaps.
    #[default(16.0)]
    pub size: f32,
    /// The colour of a copy that lies a pixel lower.
    #[default(Color::rgba(20, 16, 32, 200))]
    pub shadow: Color,
    /// How long it pops for.
    #[default(0.14)]
    pub pop_seconds: f32,
    /// How long it then holds still.
    #[default(0.3)]
    pub hold_seconds: f32,
    /// How long it then rises for. It fades in the second half.
    #[default(0.45)]
    pub rise_seconds: f32,
    /// How far it rises.
    #[default(12.0)]
    pub rise: f32,
    /// The most at a time, up to 4,096. The oldest gives way.
    #[default(64)]
    pub limit: usize,
    /// Where it comes in the world layer.
    #[default(2000.0)]
    pub depth: f32,
}

/// How high a text hops as it pops.
const HOP: f32 = 4.0;
/// The share by which a text swells as it pops, unless the camera snaps.
const SWELL: f32 = 0.4;

/// A text at an age.
struct Pose {
    lift: f32,
    scale: f32,
    opacity: f32,
}

impl FloatingStyle {
    fn seconds(&self) -> f32 {
        time(self.pop_seconds) + time(self.hold_seconds) + time(self.rise_seconds)
    }

    fn pose(&self, age: f32, pops: bool) -> Pose {
        let (popping, rising) = (time(self.pop_seconds), time(self.rise_seconds));
        let pop = if pops && age < popping { sin(age / popping * PI) } else { 0.0 };
        let risen = saturate((age - popping - time(self.hold_seconds)) / rising);
        Pose {
            lift: HOP * pop + clamp(self.rise, 0.0, 1e3) * risen,
            scale: 1.0 + SWELL * pop,
            opacity: saturate(2.0 - 2.0 * risen),
        }
    }
}

/// The pool of a world's floating texts.
#[derive(Resource, Debug)]
#[resource(left_out)]
pub struct FloatingTexts {
    /// How they all look.
    pub style: FloatingStyle,
    afloat: VecDeque<Afloat>,
    /// Kept for its memory.
    line: String,
}

#[derive(Debug)]
struct Afloat {
    text: FloatingText,
    step: u64,
    age: f32,
}

impl Default for FloatingTexts {
    fn default() -> Self {
        let style = FloatingStyle::default();
        Self {
            afloat: VecDeque::with_capacity(style.limit + 1),
            line: String::with_capacity(64),
            style,
        }
    }
}

impl FloatingTexts {
    /// Those that are afloat, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &FloatingText> {
        self.afloat.iter().map(|afloat| &afloat.text)
    }

    /// Removes them all, as on a change of place.
    pub fn clear(&mut self) {
        self.afloat.clear();
    }
}

pub(super) fn float(
    mut asked: EventReader<FloatingText>,
    mut texts: ResMut<FloatingTexts>,
    lateness: Lateness,
) -> SystemResult {
    let FloatingTexts { style, afloat, .. } = &mut *texts;
    afloat.iter_mut().for_each(|one| one.age += lateness.clock.delta());
    afloat.retain(|one| one.age < style.seconds());
    for (step, FloatingText { words, key, .. }) in asked.cancelled() {
        let is_it = |one: &Afloat| (one.step, &one.text.words, one.text.key) == (step, words, *key);
        afloat.iter().rposition(is_it).and_then(|index| afloat.remove(index));
    }
    let mut outcome = Ok(());
    for (step, text) in asked.read_with_steps() {
        match check_vector("place of a floating text", text.at) {
            Ok(()) => afloat.push_back(Afloat { text: text.clone(), step, age: lateness.of(step) }),
            refusal => outcome = refusal,
        }
        afloat.drain(..afloat.len().saturating_sub(style.limit.min(4096)));
    }
    Ok(outcome?)
}

pub(super) fn draw(
    mut texts: ResMut<FloatingTexts>,
    mut canvas: OutsideMut<Canvas>,
    (camera, assets, settings): (Res<Camera>, Outside<Assets>, Outside<Settings>),
) -> SystemResult {
    let FloatingTexts { style, afloat, line } = &mut *texts;
    let pops = !settings.reduced_motion && !settings.reduced_effects;
    let pixel_font = style.font.as_ref().filter(|_| camera.snap).and_then(|font| assets.get(font));
    let mut pen = canvas.pen(Layer::World).with_depth(style.depth);
    let mut label =
        BitmapTextStyle::default().with_align(TextAlign::Center).with_pivot(vec2(0.5, 1.0));
    label.font.clone_from(&style.font);

    for Afloat { text, age, .. } in afloat {
        line.clear();
        write!(line, "{text}")?;
        let Pose { lift, scale, mut opacity } = style.pose(*age, pops);
        let mut at = text.at - Vec2::Y * lift;
        if let Some(font) = pixel_font {
            let glyphs = line.chars().filter_map(|character| font.glyph(character));
            let half = Vec2::X * glyphs.map(|glyph| glyph.advance).sum::<f32>() / 2.0;
            at = (text.at - half).round() + half - Vec2::Y * lift.round();
            opacity = (opacity * 3.0).ceil() / 3.0;
        } else {
            // Whole sizes, since the built-in font bakes its glyphs for each.
            label.size = Some((clamp(style.size, 0.0, 1e3) * scale).round());
        }
        for (at, color) in [(at + Vec2::Y, style.shadow.faded(opacity)), (at, text.color)] {
            label.color = color.faded(opacity);
            if label.color.a > 0 {
                pen.bitmap_text(at, &label, &*line);
            }
        }
    }
    Ok(())
}
