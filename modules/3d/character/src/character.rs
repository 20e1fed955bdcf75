//! The component that shows a model, and says how it moves.

use glam::{Quat, Vec4};
use serde::{Deserialize, Serialize};
use warpweft_assets::Handle;
use warpweft_ecs::Component;
use warpweft_options::options;
use warpweft_runtime::math::smoothstep;
use warpweft_transform::Transform3d;

use crate::{Model, ModelClip, ModelKey, Pose, PoseError};

/// The most clips that fade into each other at once. One more drops the oldest.
const MOST_LAYERS: usize = 6;

/// A model at its entity's place. All characters of one model share their draws.
#[options]
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
#[component(cosmetic, requires(Transform3d))]
pub struct Character {
    /// What it shows.
    pub model: Handle<Model>,
    /// A linear colour and an opacity, which multiply its own. More than 1 makes a flash.
    pub tint: Vec4,
    /// Whether it is drawn. It is posed either way.
    pub visible: bool,
    /// From the oldest to the one that is playing.
    layers: Vec<Layer>,
    turns: Vec<(ModelKey, Quat)>,
    morphs: Vec<(ModelKey, f32)>,
    #[serde(skip)]
    pose: Pose,
    /// The kinds and keys that it has said are unknown, so that a mistake is told once.
    #[serde(skip)]
    told: Vec<(&'static str, ModelKey)>,
}

/// How a clip is played. A name or an index makes one with the defaults.
#[options]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    /// Which clip.
    #[no_setter]
    pub clip: ModelKey,
    /// The seconds over which it takes over from what was playing. The default is 0.2.
    pub fade: f32,
    /// Its seconds to each of the game's. The default is 1, and less than 0 goes backwards.
    pub speed: f32,
    /// Whether it starts again at its end, as by default, or stays there.
    pub looping: bool,
}

impl Play {
    /// A clip that loops.
    pub fn new(clip: impl Into<ModelKey>) -> Self {
        Self { clip: clip.into(), fade: 0.2, speed: 1.0, looping: true }
    }
}

impl<K: Into<ModelKey>> From<K> for Play {
    fn from(clip: K) -> Self {
        Self::new(clip)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layer {
    /// With none, it is the rest pose.
    play: Option<Play>,
    time: f32,
    fade: f32,
    age: f32,
    is_finished: bool,
}

impl Layer {
    fn share(&self) -> f32 {
        if self.age < self.fade { smoothstep(0.0, self.fade, self.age) } else { 1.0 }
    }

    /// Gives its clip and the time in that, if the model has the clip.
    fn advance<'a>(&mut self, model: &'a Model, seconds: f32) -> Option<(&'a ModelClip, f32)> {
        let play = self.play.as_ref()?;
        let clip = &model.clips[play.clip.among(model.clips.iter().map(ModelClip::name)).next()?];
        let (step, end) = (seconds * play.speed, clip.seconds());
        let time = match play.looping {
            true => (self.time + step).rem_euclid(end),
            false => (self.time.min(end) + step).clamp(0.0, end),
        };
        self.time = if time.is_finite() { time } else { 0.0 };
        self.is_finished = !play.looping && self.time == if play.speed < 0.0 { 0.0 } else { end };
        Some((clip, self.time))
    }
}

impl Character {
    /// One at rest, with no tint.
    pub fn new(model: Handle<Model>) -> Self {
        let (turns, morphs, pose, told) = Default::default();
        let layers = Vec::with_capacity(MOST_LAYERS);
        Self { model, tint: Vec4::ONE, visible: true, layers, turns, morphs, pose, told }
    }

    /// Starts in a clip, with no fade.
    #[must_use]
    pub fn with_clip(mut self, play: impl Into<Play>) -> Self {
        self.restart(play.into().with_fade(0.0));
        self
    }

    /// Fades into a clip. If that is playing already it goes on, at the new speed, so this can be called
    /// in every frame.
    pub fn play(&mut self, play: impl Into<Play>) {
        let play = play.into();
        match self.layers.last_mut().and_then(|layer| layer.play.as_mut()) {
            Some(playing) if playing.clip == play.clip => *playing = play,
            _ => self.restart(play),
        }
    }

    /// Fades into the start of a clip, even if it is playing. Backwards, that is its end.
    pub fn restart(&mut self, play: impl Into<Play>) {
        let play = play.into();
        let time = if play.speed < 0.0 && !play.looping { f32::MAX } else { 0.0 };
        self.push(Layer { fade: play.fade, play: Some(play), time, age: 0.0, is_finished: false });
    }

    /// Fades into the rest pose, over so many seconds.
    pub fn stop(&mut self, fade: f32) {
        if self.playing().is_some() {
            self.push(Layer { play: None, time: 0.0, fade, age: 0.0, is_finished: false });
        }
    }

    fn push(&mut self, layer: Layer) {
        if self.layers.len() >= MOST_LAYERS {
            self.layers.remove(0);
            self.layers[0].fade = 0.0;
        }
        self.layers.push(layer);
    }

    /// The clip that was last asked for.
    pub fn playing(&self) -> Option<&Play> {
        self.layers.last()?.play.as_ref()
    }

    /// The seconds into that clip.
    pub fn time(&self) -> f32 {
        self.layers.last().map_or(0.0, |layer| layer.time)
    }

    /// Goes to so many seconds into that clip.
    pub fn seek(&mut self, seconds: f32) {
        if let Some(layer) = self.layers.last_mut() {
            layer.time = seconds;
        }
    }

    /// Whether that clip does not loop, and has reached its end.
    pub fn is_finished(&self) -> bool {
        self.layers.last().is_some_and(|layer| layer.is_finished)
    }

    /// Turns a bone, on top of any clip, until it is set again. The axes are the model's as it stands at
    /// rest, and go with the bone's parent: so x bends an elbow however the shoulder is turned.
    pub fn turn_bone(&mut self, bone: impl Into<ModelKey>, rotation: Quat) {
        let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
        set(&mut self.turns, bone.into(), rotation);
    }

    /// Sets a morph's weight, in place of any clip's. A name sets every morph that has it.
    pub fn set_morph(&mut self, morph: impl Into<ModelKey>, weight: f32) {
        set(&mut self.morphs, morph.into(), if weight.is_finite() { weight } else { 0.0 });
    }

    /// Leaves every bone and morph to the clips again.
    pub fn clear_posing(&mut self) {
        self.turns.clear();
        self.morphs.clear();
    }

    /// How it stood when it last [advanced](Self::advance). Before that it has no bones.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Lets time pass, and works out the pose. [`CharacterModule`](crate::CharacterModule) calls this
    /// once a frame.
    ///
    /// # Errors
    /// Once for each clip, bone or morph that the model lacks, one to a call. The rest is posed
    /// without it.
    pub fn advance(&mut self, model: &Model, seconds: f32) -> Result<(), PoseError> {
        let Self { layers, turns, morphs, pose, told, .. } = self;
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        layers.iter_mut().for_each(|layer| layer.age += seconds);
        layers.drain(..layers.iter().rposition(|layer| layer.share() >= 1.0).unwrap_or(0));

        let mut unknown = None;
        let mut lacks = |kind, key: &ModelKey| {
            if unknown.is_none() && !told.iter().any(|it| (it.0, &it.1) == (kind, key)) {
                told.push((kind, key.clone()));
                unknown = Some((kind, key.clone()));
            }
        };
        pose.reset(model);
        for layer in layers {
            let moment = layer.advance(model, seconds);
            pose.mix_in(model, moment, layer.share());
            if let (None, Some(play)) = (moment, &layer.play) {
                lacks("clip", &play.clip);
            }
        }
        for (key, rotation) in &*turns {
            match key.among(model.bones().iter().map(|bone| &*bone.name)).next() {
                Some(bone) => pose.turn(model, bone, *rotation),
                None => lacks("bone", key),
            }
        }
        for (key, weight) in &*morphs {
            let named = key.among(model.morphs.iter().map(|morph| &*morph.name));
            if named.map(|morph| pose.set_morph(morph, *weight)).count() == 0 {
                lacks("morph", key);
            }
        }
        pose.settle(model);

        let Some((kind, key)) = unknown else { return Ok(()) };
        Err(PoseError { model: self.model.path().into(), what: kind, found: key })
    }
}

fn set<T>(settings: &mut Vec<(ModelKey, T)>, key: ModelKey, value: T) {
    match settings.iter_mut().find(|(known, _)| *known == key) {
        Some((_, old)) => *old = value,
        None => settings.push((key, value)),
    }
}
