//! How a fighter answers its buttons.

use warpweft::anim::{Animator, Facing};
use warpweft::ecs::Inspect;
use warpweft::physics::{Body, Character, Velocity};
use warpweft::prelude::*;

use super::blows::Blow;
use super::bout::{Bout, Stage};
use super::buttons::{Action, Buttons};

pub(super) const FULL_HEALTH: u32 = 100;
const RUN: f32 = 150.0;
const JUMP: f32 = 480.0;
/// How much speed a step can add or take: in control, and when reeling or in the air.
const GRIP: [f32; 2] = [30.0, 9.0];
/// Fighters who are nearer than this ease apart.
const ELBOW_ROOM: Vec2 = vec2(35.0, 50.0);
/// The `jump` clip crouches for this long, and the fighter does not.
const CROUCH_SECONDS: f32 = 1.0 / 6.0;

#[derive(Component, Clone)]
pub(super) struct Fighter {
    pub(super) place: usize,
    pub(super) health: u32,
    pub(super) doing: Doing,
    /// How many steps it has been at that.
    pub(super) age: u32,
    /// The hit-stop: how many steps it stands frozen, and the velocity that it then has.
    pub(super) frozen: Option<(u32, Vec2)>,
    held: Buttons,
}

#[derive(Inspect, Clone, Copy, PartialEq)]
pub(super) enum Doing {
    Moving,
    Guarding,
    Striking { blow: Blow, has_landed: bool },
    Reeling { steps: u32 },
}

impl Fighter {
    pub(super) fn new(place: usize) -> Self {
        let held = Buttons::default();
        Self { place, health: FULL_HEALTH, doing: Doing::Moving, age: 0, frozen: None, held }
    }

    pub(super) fn is_down(&self) -> bool {
        self.health == 0
    }

    pub(super) fn start(&mut self, doing: Doing) {
        (self.doing, self.age) = (doing, 0);
    }

    fn is_free(&self) -> bool {
        match self.doing {
            _ if self.is_down() => false,
            Doing::Moving | Doing::Guarding => true,
            Doing::Striking { blow, .. } => self.age >= blow.rules().steps,
            Doing::Reeling { steps } => self.age >= steps,
        }
    }

    /// Counts the hit-stop down, and returns whether it still holds.
    fn thaw(&mut self, velocity: &mut Vec2) -> bool {
        match self.frozen.take() {
            Some((0, launch)) => *velocity = launch,
            Some((steps, launch)) => {
                (self.frozen, *velocity) = (Some((steps - 1, launch)), Vec2::ZERO)
            }
            None => {}
        }
        self.frozen.is_some()
    }

    fn choose(&mut self, held: Buttons, pressed: Buttons, is_grounded: bool) {
        let strike = |blow| Doing::Striking { blow, has_landed: false };
        self.start(match () {
            () if pressed.has(Action::Punch) => strike(Blow::Punch),
            () if pressed.has(Action::Kick) => strike(Blow::Kick),
            () if held.has(Action::Guard) && is_grounded => Doing::Guarding,
            () => Doing::Moving,
        });
    }
}

pub(super) fn act(
    mut fighters: Query<(
        &mut Fighter,
        &Transform2d,
        &Character,
        &mut Body,
        &mut Velocity,
        &mut Facing,
    )>,
    inputs: Res<StepInputs<Buttons>>,
    bout: Res<Bout>,
) {
    let mut places = [Vec2::ZERO; 2];
    fighters.for_each(|(fighter, transform, ..)| places[fighter.place] = transform.position);
    for (fighter, _, character, body, Velocity { linear, .. }, facing) in &mut fighters {
        let is_frozen = fighter.thaw(linear);
        body.gravity_scale = if is_frozen { 0.0 } else { 1.0 };
        if is_frozen {
            continue;
        }
        let held =
            if bout.stage == Stage::Fight { inputs[fighter.place] } else { Buttons::default() };
        let pressed = held.since(std::mem::replace(&mut fighter.held, held));
        let to_rival = places[1 - fighter.place] - places[fighter.place];
        let is_grounded = character.ground().is_some();

        fighter.age = fighter.age.saturating_add(1);
        if fighter.is_free() {
            fighter.choose(held, pressed, is_grounded);
            let is_running = fighter.doing == Doing::Moving && held.way() != 0.0;
            facing.turn_to(if is_running { held.way() } else { to_rival.x });
        }
        let is_moving = fighter.doing == Doing::Moving;
        let is_reeling = matches!(fighter.doing, Doing::Reeling { .. });
        let mut goal =
            if is_moving || !(is_grounded || is_reeling) { held.way() * RUN } else { 0.0 };
        if to_rival.abs().cmplt(ELBOW_ROOM).all() && !fighter.is_down() {
            goal = -0.5 * RUN * (to_rival.x + 0.01 * (0.5 - fighter.place as f32)).signum();
        }
        let grip = GRIP[usize::from(is_reeling || !is_grounded)];
        linear.x += (goal - linear.x).clamp(-grip, grip);
        if is_moving && is_grounded && pressed.has(Action::Jump) {
            linear.y = -JUMP;
        }
    }
}

pub(super) fn animate(
    mut fighters: Query<(&Fighter, &Character, &Velocity, &mut Animator)>,
    bout: Res<Bout>,
) {
    for (fighter, character, Velocity { linear, .. }, animator) in &mut fighters {
        let (clip, speed) = match fighter.doing {
            _ if fighter.is_down() => ("die", 1.0),
            Doing::Striking { blow, .. } => (blow.rules().clip, blow.rules().speed),
            Doing::Reeling { .. } => ("hurt", 1.2),
            Doing::Guarding => ("block", 1.5),
            Doing::Moving if character.ground().is_none() && linear.y < 0.0 => ("jump", 1.0),
            Doing::Moving if character.ground().is_none() => ("fall", 1.0),
            Doing::Moving if bout.stage == Stage::Over(Some(fighter.place)) => ("cheer", 1.0),
            Doing::Moving if fighter.held.way() != 0.0 => ("run", RUN / 165.0),
            Doing::Moving => ("guard", 1.0),
        };
        let is_new = !animator.is_playing(clip);
        animator.play(clip);
        animator.set_speed(speed);
        // One who is hit freezes in the flinch, and not in what it was doing before.
        animator.set_paused(fighter.frozen.is_some());
        match fighter.doing {
            Doing::Reeling { .. } if fighter.frozen.is_some() => animator.seek(0.07),
            Doing::Striking { .. } if fighter.age == 0 && !is_new => animator.restart(),
            Doing::Moving if is_new && clip == "jump" => animator.seek(CROUCH_SECONDS),
            _ => {}
        }
    }
}
