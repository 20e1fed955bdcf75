//! Whatever goes on foot: its steps, the way that it faces, and the clip that shows them.

use warpweft::anim::{Animator, Facing, Flipbook};
use warpweft::prelude::*;

use crate::files::Kit;
use crate::land::{Block, Obstacle, overlap, shifted};
use crate::place::{DOORSTEP, Door};
use crate::props::SHADOW;
use crate::{Hero, Land, Loose, Tally, Villager};

/// The ground that a walker stands on.
pub(crate) const FEET: Rect = Rect::new(-4.0, -5.0, 8.0, 5.0);
/// The share of its speed that the hero keeps behind a crate.
const PUSHING: f32 = 0.5;
/// Walkers who are nearer than this edge apart, at this many pixels a second.
const ELBOW_ROOM: f32 = 11.0;
const EDGING: f32 = 50.0;

/// A clip for each way of facing: down, up, and to either side.
pub(crate) type Clips = [&'static str; 3];
const IDLE: Clips = ["idle down", "idle up", "idle side"];
const WALK: Clips = ["walk down", "walk up", "walk side"];

/// One who walks.
#[derive(Component, Clone, Debug)]
#[component(requires(Interpolated2d, Facing, Sprite, Animator))]
pub struct Walker {
    /// The way that it looks, of length 1.
    pub heading: Vec2,
    /// How it means to move, in pixels a second.
    pub(crate) velocity: Vec2,
    /// What it shows in place of standing or walking.
    pub(crate) act: Option<Clips>,
    /// A creature is drawn from the side alone.
    has_four_ways: bool,
}

impl Walker {
    /// The components of one whose sprite is in that file.
    pub(crate) fn drawn_from(name: &str) -> (Self, Flipbook) {
        let has_four_ways = !matches!(name, "hen" | "jelly");
        let walker = Self { heading: Vec2::Y, velocity: Vec2::ZERO, act: None, has_four_ways };
        (walker, Flipbook::new(Handle::new(&format!("{name}.aseprite"))))
    }

    pub(crate) fn go(&mut self, velocity: Vec2) {
        self.velocity = velocity;
        self.look(velocity);
    }

    pub(crate) fn look(&mut self, way: Vec2) {
        self.heading = way.normalize_or(self.heading);
    }

    /// Which of [`Clips`] it shows. A diagonal counts as a side.
    pub(crate) fn way(&self) -> usize {
        let is_upright = self.has_four_ways && self.heading.y.abs() > 0.75;
        if is_upright { usize::from(self.heading.y < 0.0) } else { 2 }
    }
}

pub(crate) fn cast_shadows(
    new: Query<Entity, Added<Walker>>,
    kit: Res<Kit>,
    mut commands: Commands,
) -> SystemResult {
    for walker in &new {
        commands.spawn((ChildOf(walker), kit.sprite("shadow")?, Transform2d::at(0.0, 2.0), SHADOW));
    }
    Ok(())
}

/// Villagers are left to their agents. A crate stops short of a walker, and of a door.
pub(crate) fn walk(
    mut walkers: Query<(Entity, &Walker, &mut Transform2d, Has<Hero>, Has<Villager>)>,
    mut crates: Query<(&Block, &mut Transform2d), (With<Loose>, Without<Walker>)>,
    doors: Query<&Transform2d, (With<Door>, Without<Walker>, Without<Loose>)>,
    (land, time, mut tally): (Res<Land>, Res<DeltaTime>, ResMut<Tally>),
) {
    let mut shove = None;
    for (entity, walker, Transform2d { position, .. }, is_hero, is_villager) in &mut walkers {
        if is_villager {
            continue;
        }
        let (body, step) = ((entity, FEET), walker.velocity * time.seconds());
        let Some(obstacle) = land.slide(body, position, step) else { continue };
        let is_straight = step.abs().min_element() < 0.4 * step.abs().max_element();
        if let Obstacle::Block(other) = obstacle
            && crates.get_mut(other).is_ok()
            && is_hero
        {
            let push = step * PUSHING * if step.x.abs() > step.y.abs() { Vec2::X } else { Vec2::Y };
            shove = Some((other, push));
            land.slide(body, position, push);
        } else if is_straight {
            land.slide(body, position, land.way_round(body, *position, step));
        }
    }

    let Some((loose, push)) = shove else { return };
    let Ok((&Block(area), at)) = crates.get_mut(loose) else { return };
    let (before, after) = (shifted(area, at.position), shifted(area, at.position + push));
    let is_entered = |ground| overlap(after, ground) && !overlap(before, ground);
    let feet = walkers.iter().map(|(_, _, at, ..)| shifted(FEET, at.position));
    if !feet.chain(doors.iter().map(|at| shifted(DOORSTEP, at.position))).any(is_entered) {
        tally.pushes += u64::from(land.slide((loose, area), &mut at.position, push).is_none());
    }
}

/// Nobody stands in the hero's way, or in anyone else.
pub(crate) fn make_room(
    mut walkers: Query<(Entity, &mut Transform2d, Has<Hero>), With<Walker>>,
    (land, time): (Res<Land>, Res<DeltaTime>),
) {
    walkers.for_each_pair(|one, other| {
        let apart = one.1.position - other.1.position;
        if apart.length() < ELBOW_ROOM {
            // A little askew, so that two who meet head on pass.
            let step = apart.normalize_or(Vec2::X).rotate(vec2(0.9, 0.4)) * EDGING * time.seconds();
            for ((entity, transform, is_hero), step) in [(one, step), (other, -step)] {
                land.slide(
                    (entity, FEET),
                    &mut transform.position,
                    if is_hero { Vec2::ZERO } else { step },
                );
            }
        }
    });
}

pub(crate) fn animate(mut walkers: Query<(&Walker, &mut Animator, &mut Facing)>) {
    walkers.for_each(|(walker, animator, facing)| {
        let gait = if walker.velocity == Vec2::ZERO { IDLE } else { WALK };
        animator.play(walker.act.unwrap_or(gait)[walker.way()]);
        facing.turn_to(if walker.way() == 2 { walker.heading.x } else { 1.0 });
    });
}
