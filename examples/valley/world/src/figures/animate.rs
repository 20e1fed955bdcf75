//! Choosing the clip that suits what a body does.

use warpweft::character::{Character, Model, Play};
use warpweft::motion::{Body, FollowView, Gait};
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use super::clips::{CLIPS, Clip};
use super::puppet::Puppet;
use crate::events::Struck;
use crate::hero::Hero;

/// A model that is taller or shorter than this range of metres is scaled into it.
const HEIGHTS: [f32; 2] = [1.4, 1.8];
/// The camera is inside the head when it is nearer than this.
const TOO_NEAR: f32 = 0.55;

#[derive(Component, Clone)]
#[component(cosmetic)]
pub(super) struct Actor {
    /// What puts the model's feet on the ground, at a person's size.
    pub(super) fit: Transform3d,
    /// For a model that has no clips.
    puppet: Option<Puppet>,
    /// The seconds that are left of a swing.
    swing: f32,
}

impl Actor {
    pub(super) fn new(model: &Model) -> Self {
        let pose = model.rest_pose();
        let places = (0..model.vertices().len()).filter_map(|index| pose.vertex(model, index));
        let spans = places.map(|place| (place.y, place.y));
        let (low, high) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let height = if high > low { high - low } else { HEIGHTS[0] };
        let scale = height.clamp(HEIGHTS[0], HEIGHTS[1]) / height;
        let fit = Transform3d::at(0.0, f64::from(-low * scale), 0.0).with_scale(Vec3::splat(scale));
        let puppet = model.clips().is_empty().then(|| Puppet::new(model));
        Self { fit, puppet, swing: 0.0 }
    }
}

pub(super) fn animate(
    mut actors: Query<(&mut Actor, &mut Character, &ChildOf)>,
    bodies: Query<(&Body, Option<&FollowView>, Option<&Hero>)>,
    (assets, time): (Outside<Assets>, Res<DeltaTime>),
    mut strikes: EventReader<Struck>,
) {
    let has_struck = strikes.read().count() > 0;
    actors.for_each(|(actor, character, &ChildOf(body))| {
        let (Ok((body, view, hero)), Some(model)) =
            (bodies.get(body), assets.get(&character.model))
        else {
            return;
        };
        let swings = has_struck && hero.is_some();
        actor.swing = if swings { named("strike").seconds } else { actor.swing - time.seconds() };
        let (name, speed) = if actor.swing > 0.0 && body.gait().is_on_foot() {
            ("strike", 1.0)
        } else {
            choose(body)
        };
        let clip = named(name);
        character.visible = view.is_none_or(|view| view.distance > TOO_NEAR);
        if let Some(puppet) = &mut actor.puppet {
            return puppet.pose(clip, time.seconds(), speed, character);
        }
        // One that has no clip for standing holds still.
        let (index, speed) = nearest(model, name, body)
            .map_or((0, body.velocity().length().min(1.0)), |index| (index, speed));
        let play = Play::new(index).with_speed(speed).with_looping(clip.loops);
        if swings {
            character.restart(play.with_fade(0.04))
        } else {
            character.play(play.with_fade(0.14))
        }
    });
}

fn named(name: &str) -> &'static Clip {
    CLIPS.iter().find(|clip| clip.name == name).expect("it is one of those that are chosen")
}

/// A clip, and how fast to play it.
fn choose(body: &Body) -> (&'static str, f32) {
    let speed = body.velocity().length();
    let name = match body.gait() {
        Gait::Walk => return ("walk", (speed / 1.7).max(0.5)),
        Gait::Climb => return ("climb", speed / 1.6),
        Gait::Run => "run",
        Gait::Dash => "dash",
        Gait::Sprint => "sprint",
        Gait::Jump => "jump",
        Gait::Fall => "fall",
        Gait::Glide => "glide",
        Gait::Plunge => "plunge",
        Gait::ClimbJump => "climb_jump",
        Gait::Mantle => "mantle",
        Gait::Swim if speed < 0.6 => "tread",
        Gait::Swim => "swim",
        Gait::SwimDash => "swim_dash",
        Gait::Drown => "drown",
        _ => "idle",
    };
    (name, 1.0)
}

/// A player's own model has clips of other names, or fewer.
fn nearest(model: &Model, name: &str, body: &Body) -> Option<usize> {
    let find =
        |name: &str| model.clips().iter().position(|clip| clip.name().eq_ignore_ascii_case(name));
    let others = if body.gait() == Gait::Idle { &["idle"][..] } else { &["run", "walk"] };
    find(name).or_else(|| others.iter().find_map(|name| find(name)))
}
