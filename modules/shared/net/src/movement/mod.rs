//! The built-in rules: walking and dashing on a grid, seen from above.
//!
//! Every operation here is part of the protocol, and so is their order. A port that keeps both gets
//! the same bits.

mod body;
mod grid;

use std::f64::consts::FRAC_1_SQRT_2;

pub use body::NetBody;
use body::{pack_angle, unpack_angle};
pub use grid::WallGrid;
use warpweft_ecs::{Component, Inspect};
use warpweft_options::options;

use crate::protocol::STEPS_A_SECOND;
use crate::wire::require;
use crate::{Rules, Wire, WireError, wire};

const STEP: f64 = 1.0 / STEPS_A_SECOND as f64;
/// What is left between a mover and the tile that stops it.
const GAP: f64 = 0.01;

/// Walking and dashing on a grid, with the same bits on every platform. Lengths are in pixels.
#[options]
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// Pixels a second. 60 by default.
    pub speed: f64,
    /// Pixels a second. 180 by default.
    pub dash_speed: f64,
    /// How long a dash lasts. 6 by default.
    pub dash_steps: u16,
    /// The steps from the start of one dash to the next. 30 by default.
    pub cooldown: u16,
    /// Half of a mover's width and height, which must not be negative. 5 by 3 by default.
    pub half_box: [f64; 2],
    /// The side of a tile, which must be over zero. 16 by default.
    pub tile: f64,
    /// What stops a mover. Its first tile starts at the origin.
    pub grid: WallGrid,
}

impl Wire for Movement {
    fn write(&self, out: &mut Vec<u8>) {
        [self.speed, self.dash_speed].write(out);
        [self.dash_steps, self.cooldown].write(out);
        self.half_box.write(out);
        self.tile.write(out);
        self.grid.write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        let ([speed, dash_speed], [dash_steps, cooldown]) =
            (Wire::read(bytes)?, Wire::read(bytes)?);
        let (half_box, tile) = (<[f64; 2]>::read(bytes)?, f64::read(bytes)?);
        // A box that is inside out touches no tile, and so nothing would end its search for one.
        require(half_box.iter().all(|&half| half >= 0.0), "a mover's size is negative")?;
        require(tile > 0.0, "a tile's size is not over zero")?;
        Ok(Self {
            speed,
            dash_speed,
            dash_steps,
            cooldown,
            half_box,
            tile,
            grid: WallGrid::read(bytes)?,
        })
    }
}

/// A player's state under [`Movement`]. The protocol fixes its fields.
#[derive(Component, Inspect, Clone, Copy, Debug, PartialEq)]
pub struct MoveState {
    /// The middle of its box.
    pub position: [f64; 2],
    /// What it tried to do in its last step, in pixels a second.
    pub velocity: [f64; 2],
    /// The way that it last walked, which a dash takes.
    pub direction: [f64; 2],
    /// The steps that are left of its dash.
    pub dash: u16,
    /// The steps until it can dash again.
    pub cooldown: u16,
    /// Whether it can walk and start a dash.
    pub can_move: bool,
    /// Whether it can start a dash.
    pub can_dash: bool,
}

wire!(MoveState { position, velocity, direction, dash, cooldown, can_move, can_dash });

impl MoveState {
    /// At rest, facing along x, and free to move. The place should be clear of blocked tiles.
    pub fn at(position: [f64; 2]) -> Self {
        Self {
            position,
            velocity: [0.0; 2],
            direction: [1.0, 0.0],
            dash: 0,
            cooldown: 0,
            can_move: true,
            can_dash: true,
        }
    }
}

/// What a player does in a step of [`Movement`].
#[derive(Component, Inspect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveInput {
    /// The way to walk. Only the signs count.
    pub axes: [i8; 2],
    /// [`DASH`](Self::DASH), and 15 bits that are the game's own.
    pub flags: u16,
    aim: u8,
}

wire!(MoveInput { axes, aim, flags });

impl MoveInput {
    /// The flag that starts a dash.
    pub const DASH: u16 = 1;

    /// An input. The aim is in radians, and is rounded as a [`NetBody`]'s is.
    pub fn new(axes: [i8; 2], aim: f64, flags: u16) -> Self {
        Self { axes, flags, aim: pack_angle(aim) }
    }

    /// Where the player aims, from −π up to π. Movement makes no use of it.
    pub fn aim(&self) -> f64 {
        unpack_angle(self.aim)
    }
}

impl Movement {
    /// The default parameters, on a grid.
    pub fn new(grid: WallGrid) -> Self {
        Self {
            speed: 60.0,
            dash_speed: 180.0,
            dash_steps: 6,
            cooldown: 30,
            half_box: [5.0, 3.0],
            tile: 16.0,
            grid,
        }
    }

    /// Where a box ends up on one axis.
    fn slide(&self, position: [f64; 2], axis: usize, displacement: f64) -> f64 {
        let tile_at = |place: f64| (place / self.tile).floor() as i32;
        let (now, half) = (position[axis], self.half_box[axis]);
        let (other, other_half) = (position[1 - axis], self.half_box[1 - axis]);
        // Outside the grid is blocked, so both searches end at its edge whatever the speed.
        let is_blocked = |&along: &i32| {
            (tile_at(other - other_half)..=tile_at(other + other_half)).any(|across| match axis {
                0 => self.grid.is_blocked(along, across),
                _ => self.grid.is_blocked(across, along),
            })
        };
        let next = now + displacement;
        if displacement > 0.0 {
            let hit = (tile_at(now + half)..=tile_at(next + half)).find(is_blocked);
            hit.map_or(next, |tile| (f64::from(tile) * self.tile - half) - GAP)
        } else if displacement < 0.0 {
            let hit = (tile_at(next - half)..=tile_at(now - half)).rfind(is_blocked);
            hit.map_or(next, |tile| ((f64::from(tile) + 1.0) * self.tile + half) + GAP)
        } else {
            now
        }
    }
}

impl Rules for Movement {
    type Input = MoveInput;
    type State = MoveState;
    type Body = NetBody;

    fn step(&self, mover: &mut MoveState, input: &MoveInput) {
        mover.cooldown = mover.cooldown.saturating_sub(1);

        let is_free = mover.can_move && mover.dash == 0;
        let signs = if is_free { input.axes.map(i8::signum) } else { [0; 2] };
        let scale = if signs.contains(&0) { 1.0 } else { FRAC_1_SQRT_2 };
        let axes = signs.map(|sign| f64::from(sign) * scale);
        if signs != [0; 2] {
            mover.direction = axes;
        }

        if input.flags & MoveInput::DASH != 0 && is_free && mover.can_dash && mover.cooldown == 0 {
            (mover.dash, mover.cooldown) = (self.dash_steps, self.cooldown);
        }
        mover.velocity = match mover.dash {
            0 => axes.map(|axis| axis * self.speed),
            _ => mover.direction.map(|axis| axis * self.dash_speed),
        };
        mover.dash = mover.dash.saturating_sub(1);

        for axis in 0..2 {
            mover.position[axis] = self.slide(mover.position, axis, mover.velocity[axis] * STEP);
        }
    }

    fn position(mover: &MoveState) -> [f64; 2] {
        mover.position
    }
}
