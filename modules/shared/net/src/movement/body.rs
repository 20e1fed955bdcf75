//! The built-in body, which takes 16 bytes.

use std::f64::consts::{PI, TAU};

use warpweft_ecs::{Component, Inspect};

use crate::{Replica, Wire, WireError};

const STEPS_IN_A_PIXEL: f64 = 8.0;
const STEPS_IN_A_TURN: f64 = 256.0;

/// What clients see of a player or a thing. On the wire each value is rounded to the nearest, with
/// ties going up, and saturates. NaN is 0. The protocol fixes its fields.
#[derive(Component, Inspect, Clone, Copy, Debug, Default, PartialEq)]
pub struct NetBody {
    /// A player's id, or a negative number for anything else.
    pub id: i32,
    /// Sent in eighths of a pixel, up to 4,096 pixels from the snapshot's origin.
    pub position: [f64; 2],
    /// Radians. It wraps, is sent in 256ths of a turn, and arrives from −π up to π.
    pub aim: f64,
    /// The game's own number for what it is doing. Sent in 8 bits.
    pub anim: u32,
    /// Sent as an `i32`.
    pub hp: f64,
    /// The game's own bits. Sent in 16.
    pub flags: u32,
}

/// A body as it is sent.
struct Packed {
    id: i32,
    position: [i16; 2],
    aim: u8,
    anim: u8,
    hp: i32,
    flags: u16,
}

crate::wire!(Packed { id, position, aim, anim, hp, flags });

impl NetBody {
    /// The body that a client would get in a snapshot with this origin.
    #[must_use]
    pub fn quantized(&self, origin: [i32; 2]) -> Self {
        self.pack(origin).unpack(origin)
    }

    /// A cast from a float saturates, and makes NaN 0.
    fn pack(&self, origin: [i32; 2]) -> Packed {
        let offset = |axis: usize| self.position[axis] - f64::from(origin[axis]);
        Packed {
            id: self.id,
            position: [0, 1].map(|axis| nearest(offset(axis) * STEPS_IN_A_PIXEL) as i16),
            aim: pack_angle(self.aim),
            anim: self.anim.try_into().unwrap_or(u8::MAX),
            hp: nearest(self.hp) as i32,
            flags: self.flags.try_into().unwrap_or(u16::MAX),
        }
    }
}

impl Packed {
    fn unpack(self, origin: [i32; 2]) -> NetBody {
        let offset = self.position.map(|steps| f64::from(steps) / STEPS_IN_A_PIXEL);
        NetBody {
            id: self.id,
            position: [0, 1].map(|axis| f64::from(origin[axis]) + offset[axis]),
            aim: unpack_angle(self.aim),
            anim: self.anim.into(),
            hp: self.hp.into(),
            flags: self.flags.into(),
        }
    }
}

impl Replica for NetBody {
    fn id(&self) -> i32 {
        self.id
    }

    fn position(&self) -> [f64; 2] {
        self.position
    }

    fn write(&self, origin: [i32; 2], out: &mut Vec<u8>) {
        self.pack(origin).write(out);
    }

    fn read(origin: [i32; 2], bytes: &mut &[u8]) -> Result<Self, WireError> {
        Ok(Packed::read(bytes)?.unpack(origin))
    }

    /// The aim turns by the shortest arc, and is not extrapolated. What is neither position nor aim
    /// changes when `next` is reached.
    fn blend(&self, next: &Self, share: f64) -> Self {
        let (from, to) = (self.position, next.position);
        let position = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        if share >= 1.0 {
            return Self { position, ..*next };
        }
        Self { position, aim: wrap(self.aim + wrap(next.aim - self.aim) * share), ..*self }
    }
}

/// `round` sends ties away from zero, and adding a half first can itself round up.
fn nearest(value: f64) -> f64 {
    let below = value.floor();
    if value - below >= 0.5 { below + 1.0 } else { below }
}

fn wrap(radians: f64) -> f64 {
    (radians + PI).rem_euclid(TAU) - PI
}

pub(crate) fn pack_angle(radians: f64) -> u8 {
    nearest(radians / TAU * STEPS_IN_A_TURN).rem_euclid(STEPS_IN_A_TURN) as u8
}

pub(crate) fn unpack_angle(steps: u8) -> f64 {
    f64::from(steps as i8) * TAU / STEPS_IN_A_TURN
}
