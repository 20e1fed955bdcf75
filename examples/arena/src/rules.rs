//! What the server and its clients agree on: how fighters move and shoot, and what a [`NetBody`] means.

use std::time::Duration;

use warpweft::math::{DVec2, ivec2};
use warpweft::net::movement::{Movement, NetBody, WallGrid};
use warpweft::prelude::*;

use crate::look::Team;
use crate::map;

/// The flag of an input that fires. Bit 0 is the library's, for the dash.
pub const FIRE: u16 = 1 << 1;
/// The time from one shot to the next.
pub const RELOAD: Duration = Duration::from_millis(200);
/// A fighter's health when it appears.
pub const HEALTH: u8 = 100;
/// What one shot takes of it.
pub const DAMAGE: u8 = 20;
/// In pixels a second.
pub const SHOT_SPEED: f32 = 300.0;
/// How long a shot flies if it strikes nothing.
pub const SHOT_STEPS: u16 = 54;
/// How long the fighting lasts.
pub const ROUND: Duration = Duration::from_secs(180);
/// The pause after it.
pub const BREAK: Duration = Duration::from_secs(7);
/// The length of a step, in seconds.
pub const STEP: f32 = 1.0 / 60.0;

/// How far from its fighter a shot starts. It is less than a tile, so it starts behind no cover.
const MUZZLE: f32 = 10.0;
/// Half the size of a fighter, to a shot.
const TARGET: Vec2 = vec2(6.5, 10.0);

/// The server sends this in its welcome, so a client predicts by the server's numbers.
pub fn movement() -> Movement {
    let size = [map::COLUMNS, map::ROWS].map(|tiles| tiles as u16);
    let grid =
        WallGrid::new(size, |column, row| map::cover(ivec2(column.into(), row.into())).is_some());
    Movement::new(grid)
        .with_speed(76.0)
        .with_dash_speed(260.0)
        .with_dash_steps(10)
        .with_cooldown(50)
}

/// A position of the network's, as a point to draw or to aim at.
pub fn point(position: [f64; 2]) -> Vec2 {
    DVec2::from(position).as_vec2()
}

/// The path of a shot, along the ground. The server follows it, and a client predicts its own.
#[derive(Inspect, Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// Where it is.
    pub at: Vec2,
    /// Of length 1.
    pub direction: Vec2,
}

impl Flight {
    /// Leaves the blaster of a fighter who stands at `feet`.
    pub fn new(feet: Vec2, aim: f64) -> Self {
        let direction = Vec2::from_angle(aim as f32);
        Self { at: feet + direction * MUZZLE, direction }
    }

    /// Flies for a step.
    pub fn advance(&mut self) {
        self.at += self.direction * SHOT_SPEED * STEP;
    }

    /// Whether it touches a fighter who stands at `feet`.
    pub fn touches(&self, feet: Vec2) -> bool {
        (self.at - feet).abs().cmple(TARGET).all()
    }
}

/// What a body is doing: its `anim`.
#[derive(Inspect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    /// A fighter at rest.
    Standing,
    /// A fighter on the move.
    Running,
    /// A fighter in a dash.
    Dashing,
    /// A fighter who waits to respawn.
    Down,
    /// A shot on its way.
    Flying,
    /// A shot that has struck cover. It stays until a snapshot has shown that.
    Stopped,
    /// A shot that has struck a fighter.
    Spent,
}

/// A fighter or a shot, in the game's own words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// A fighter has its player's id, and a shot a negative one.
    pub id: i32,
    /// Its place on the ground.
    pub at: Vec2,
    /// In radians.
    pub aim: f64,
    /// What it is doing.
    pub doing: Doing,
    /// A fighter's health, or the id of the fighter who fired a shot.
    pub number: i32,
    /// Whose side it is on.
    pub team: Team,
    /// Whether it has just appeared, and cannot be hurt.
    pub is_shielded: bool,
    /// Whether its player's connection is lost.
    pub is_away: bool,
}

impl Thing {
    /// Whether it is a fighter, and not a shot.
    pub fn is_fighter(&self) -> bool {
        self.id > 0
    }

    /// Whether it is a fighter whom a shot of this team would hurt.
    pub fn is_target_for(&self, team: Team) -> bool {
        self.is_fighter() && self.team != team && self.doing != Doing::Down && !self.is_shielded
    }
}

impl From<Thing> for NetBody {
    fn from(thing: Thing) -> Self {
        let [shielded, away] = [thing.is_shielded, thing.is_away].map(u32::from);
        Self {
            id: thing.id,
            position: thing.at.as_dvec2().into(),
            aim: thing.aim,
            anim: thing.doing as u32,
            hp: thing.number.into(),
            flags: thing.team as u32 | shielded << 1 | away << 2,
        }
    }
}

impl From<&NetBody> for Thing {
    fn from(body: &NetBody) -> Self {
        use Doing::*;
        let doings = [Standing, Running, Dashing, Down, Flying, Stopped, Spent];
        Self {
            id: body.id,
            at: point(body.position),
            aim: body.aim,
            doing: doings.get(body.anim as usize).copied().unwrap_or(Standing),
            number: body.hp as i32,
            team: Team::ALL[body.flags as usize & 1],
            is_shielded: body.flags & 1 << 1 != 0,
            is_away: body.flags & 1 << 2 != 0,
        }
    }
}
