//! What a game registers under a name.

use warpweft_runtime::Name;

use crate::error::{Checked, DISTANCE, GAIN, check, check_some};
use crate::preparation::Material;
use crate::{Recipe, Score};

/// Who wins when the voices run out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Priority {
    /// It starts only while few voices play, and takes no other's.
    Minor,
    /// It takes the voice of a minor sound, or of a normal one that is farther away.
    #[default]
    Normal,
    /// It takes the voice of any other, or of an important one that is farther away.
    Important,
}

/// Where a sound's samples come from, and how it is played. See [`Sounds::add`](crate::Sounds::add).
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sound {
    pub(crate) files: Vec<String>,
    pub(crate) are_takes: bool,
    /// What plays while none of the files has loaded.
    pub(crate) fallback: Option<Material>,
    pub(crate) gain: f32,
    pub(crate) range: Option<f32>,
    pub(crate) jitter: Option<f32>,
    pub(crate) priority: Priority,
    pub(crate) bus: Option<Name>,
}

impl Sound {
    /// Recordings of one effect, which are played in turn. Each has its silence trimmed, and is brought
    /// to the loudness that all takes share.
    pub fn takes(paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { are_takes: true, ..Self::new(paths.into_iter().map(Into::into).collect(), None) }
    }

    /// One file as it was recorded, such as music, a loop or speech. It has no pitch jitter. A
    /// [`Pcm`](crate::Pcm) that was added to the assets counts as a file.
    pub fn file(path: impl Into<String>) -> Self {
        Self::new(vec![path.into()], None).with_jitter(0.0)
    }

    /// A synthesised effect.
    pub fn recipe(recipe: impl Into<Recipe>) -> Self {
        Self::new(Vec::new(), None).or(recipe)
    }

    /// A rendered score. It has no pitch jitter.
    pub fn score(score: Score) -> Self {
        Self::new(Vec::new(), Some(Material::Score(score))).with_jitter(0.0)
    }

    fn new(files: Vec<String>, fallback: Option<Material>) -> Self {
        let (are_takes, range, jitter, priority, bus) = Default::default();
        Self { files, are_takes, fallback, gain: 1.0, range, jitter, priority, bus }
    }

    /// Sets a recipe that plays while none of its files has loaded.
    pub fn or(self, recipe: impl Into<Recipe>) -> Self {
        Self { fallback: Some(Material::Recipe(recipe.into())), ..self }
    }

    /// Sets a factor on its amplitude, from 0 to 16.
    pub fn with_gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Sets how far it carries, in place of the [listener's](crate::Listener::range).
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sets the share by which a cue's pitch may stray, in place of the [usual](crate::Mixing::jitter).
    pub fn with_jitter(self, jitter: f32) -> Self {
        Self { jitter: Some(jitter), ..self }
    }

    /// Sets its priority.
    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }

    /// Sets its [bus](crate::Sounds::set_volume), in place of `effects` or, as music, `music`.
    pub fn with_bus(self, bus: impl Into<Name>) -> Self {
        Self { bus: Some(bus.into()), ..self }
    }

    pub(crate) fn check(&self) -> Checked {
        self.fallback.as_ref().map_or_else(|| check_some("takes", &self.files), Material::check)?;
        check("gain", self.gain, GAIN)?;
        self.range.map_or(Ok(()), |range| check("range", range, DISTANCE))?;
        self.jitter.map_or(Ok(()), |jitter| check("jitter", jitter, 0.0..=0.5))
    }
}
