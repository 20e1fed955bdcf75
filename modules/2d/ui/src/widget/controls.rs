//! The widgets that show or set one value.

use warpweft_ecs::Component;
use warpweft_runtime::math::clamp;
use warpweft_stage::{Color, Sprite};

use super::Kind;
use crate::{Style, Words};

/// Words, which wrap.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Label))]
#[non_exhaustive]
pub struct Label {
    /// What it says.
    pub words: Words,
    /// Without one, the theme's size for text or for headings.
    pub size: Option<f32>,
    /// Without one, the theme's.
    pub color: Option<Color>,
    /// It is large and bold.
    pub heading: bool,
    /// It has the theme's colour for hints.
    pub muted: bool,
}

/// A sprite at the largest whole scale that fits, or shrunk if none does.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Image))]
#[non_exhaustive]
pub struct PixelImage {
    /// Its image, region, tint and flips are used.
    pub sprite: Sprite,
}

/// A share of something, as of health. What it loses stays for a moment, and then drains.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Bar))]
#[non_exhaustive]
pub struct Bar {
    /// From 0 to 1.
    pub value: f32,
    /// Without one, the theme's `good`.
    pub color: Option<Color>,
}

/// Something to press. It shows its children, or with none its words.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Button))]
#[non_exhaustive]
pub struct PushButton {
    /// What it says.
    pub words: Words,
    /// It has the theme's accent.
    pub primary: bool,
}

/// A switch, with its name.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Toggle))]
#[non_exhaustive]
pub struct Toggle {
    /// Its name.
    pub words: Words,
    /// Whether it is on.
    pub checked: bool,
}

/// A number on a track.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Slider))]
#[non_exhaustive]
pub struct Slider {
    /// Where it is.
    pub value: f32,
    /// Its value at the left.
    pub min: f32,
    /// Its value at the right.
    pub max: f32,
    /// What the player's values are multiples of, from `min`, and what an arrow adds. With 0 they
    /// are any, and an arrow adds a twentieth.
    pub step: f32,
    /// The steps that a page key takes; 5 by default.
    pub page: u32,
}

impl Default for Slider {
    fn default() -> Self {
        Self { value: 0.0, min: 0.0, max: 1.0, step: 0.0, page: 5 }
    }
}

impl Slider {
    /// How far along it is, from 0 to 1.
    pub(crate) fn share(&self) -> f32 {
        clamp((self.value - self.min) / (self.max - self.min), 0.0, 1.0)
    }

    /// The share that an arrow adds.
    fn stride(&self) -> f32 {
        if self.step > 0.0 { self.step / (self.max - self.min).abs() } else { 0.05 }
    }

    /// The share that is some steps on. From between two steps, the first is a short one.
    pub(crate) fn share_after(&self, steps: f32) -> f32 {
        // Not from its share, which is too coarse for a long range.
        let range = self.max - self.min;
        let step = if self.step > 0.0 { self.step.copysign(range) } else { self.stride() * range };
        let taken = clamp((self.value - self.min) / step, 0.0, range / step);
        let from = if steps > 0.0 { (taken + 0.01).floor() } else { (taken - 0.01).ceil() };
        (from + steps) * self.stride()
    }

    /// The value that is nearest to a share, unless its range is of no use.
    pub(crate) fn value_at(&self, share: f32) -> Option<f32> {
        let stepped = (share / self.stride()).round() * self.stride();
        let share = if self.step > 0.0 && share < 1.0 { stepped } else { share };
        let way = clamp(share, 0.0, 1.0) * (self.max - self.min);
        // Once more, so that a whole step gives whole numbers.
        let way = if self.step > 0.0 { (way / self.step).round() * self.step } else { way };
        Some(if share < 1.0 { self.min + way } else { self.max }).filter(|value| value.is_finite())
    }
}

/// A line that the player types.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Field))]
#[non_exhaustive]
pub struct TextField {
    /// What it holds, which is never read as markup.
    pub text: String,
    /// What it shows while it is empty.
    pub hint: Words,
    /// The most characters that the player can put in; 64 by default.
    pub limit: usize,
}

impl Default for TextField {
    fn default() -> Self {
        Self { text: String::new(), hint: Words::default(), limit: 64 }
    }
}

/// One of a few options, which a press opens.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(cosmetic, requires(Style, Kind = Kind::Select))]
#[non_exhaustive]
pub struct Select {
    /// The index of the option that is chosen.
    pub selected: usize,
    pub(crate) options: Vec<Words>,
}

/// What shows beside a widget once the pointer or the focus has rested on it, or on a descendant
/// that has none of its own.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(cosmetic)]
pub struct Tip(pub Words);
