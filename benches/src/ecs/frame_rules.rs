//! The game of the `frame` workload: 20 systems in two phases, on one thread.
//!
//! There are three kinds of unit and two table tags, which makes 12 tables. Structural changes take
//! effect at the end of their phase. Frames count from 0. No outcome depends on entity ids or on the
//! order of a walk.
//!
//! | Phase | System | Query | Work |
//! |---|---|---|---|
//! | act | 1 | `&mut Velocity, &Position` | [`attract`] |
//! | | 2 | `&mut Velocity` | [`drag`] |
//! | | 3 | `&mut Position, &Velocity` | [`advance`](super::kernels::advance) |
//! | | 4 | `&mut Lifetime` | [`age`] |
//! | | 5 | `&mut Spin` | [`turn`] |
//! | | 6 | `&mut Color, &Lifetime` | [`fade`] |
//! | | 7 | `&mut Energy` | [`recharge`] |
//! | | 8 | `&Key` without `Burning` | insert `Burning` if [`IGNITE`] picks it |
//! | | 9 | `&Key` with `Burning` | remove `Burning` if [`DOUSE`] picks it |
//! | | 10 | `&Key` without `Frozen` | insert `Frozen` if [`FREEZE`] picks it |
//! | | 11 | `&Key` with `Frozen` | remove `Frozen` if [`THAW`] picks it |
//! | | 12 | `&Key` | send a [`Hit`] if [`STRIKE`] picks it |
//! | | 13 | `&Key` with `Energy` | send a [`Hit`] if [`OVERLOAD`] picks it |
//! | react | 14 | this frame's hits | [`wound`] the target's `Health` |
//! | | 15 | this frame's hits | [`add_damage`] to [`Tally::damage`] |
//! | | 16 | `&mut HealthBar, &Health` where `Health` changed | [`show_health`] |
//! | | 17 | `&Position` | [`add_visible`], from 0, added to [`Tally::visible`] |
//! | | 18 | `&Health` without `Frozen` | [`add_health`](super::kernels::add_health) to [`Tally::health`] |
//! | | 19 | `&Lifetime` | despawn if [`expired`] |
//! | | 20 | | spawn [`Wave::of`] the frame |
//!
//! Together, systems 8 to 11 change 1% of the entities a frame, 12 and 13 hit 2%, and 19 and 20
//! replace exactly 2%. System 16 gives the same result on rows that did not change, so a library
//! with no change tracking walks them all.

use std::ops::Range;

use super::components::*;
use super::inputs::{self, FULL_HEALTH};
use super::kernels::DT;
use super::store::combine;
use crate::harness::mix;

/// The frames that a unit lives. The population is steady if it is a multiple of this.
pub const LIFESPAN: usize = 50;

/// A unit's own components, and the one that makes its kind.
pub type Unit<Kind> = (Key, Position, Velocity, Health, HealthBar, Lifetime, Kind);

/// Units that are spawned together, a third of each kind.
#[derive(Clone, Debug)]
pub struct Wave {
    serials: Range<usize>,
    staggered: bool,
}

impl Wave {
    /// The first population, whose lifetimes are staggered.
    pub fn first(size: usize) -> Self {
        Self { serials: 0..size, staggered: true }
    }

    /// The units that replace those that expire in a frame.
    pub fn of(frame: u64, size: usize) -> Self {
        let count = size / LIFESPAN;
        let start = size + frame as usize * count;
        Self { serials: start..start + count, staggered: false }
    }

    /// The units of the first kind.
    pub fn spinners(&self) -> impl ExactSizeIterator<Item = Unit<Spin>> + use<> {
        self.units(0, Spin([0.0, 2.0]))
    }

    /// The units of the second kind.
    pub fn sparks(&self) -> impl ExactSizeIterator<Item = Unit<Color>> + use<> {
        self.units(1, Color([1.0; 4]))
    }

    /// The units of the third kind.
    pub fn turrets(&self) -> impl ExactSizeIterator<Item = Unit<Energy>> + use<> {
        self.units(2, Energy(0.0))
    }

    fn units<K: Copy>(
        &self,
        third: usize,
        kind: K,
    ) -> impl ExactSizeIterator<Item = Unit<K>> + use<K> {
        let staggered = self.staggered;
        (self.serials.start + third..self.serials.end).step_by(3).map(move |serial| {
            let (position, velocity) = inputs::mover(serial);
            let frames = if staggered { 1 + serial % LIFESPAN } else { LIFESPAN };
            let key = Key(mix(!(serial as u64)) as u32);
            let health = Health(FULL_HEALTH);
            (key, position, velocity, health, HealthBar(1.0), Lifetime(frames as i32), kind)
        })
    }
}

/// Something that happens to a share of the entities in each frame.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    stream: u64,
    per_mille: u32,
}

/// Catching fire.
pub const IGNITE: Chance = Chance { stream: 1, per_mille: 3 };
/// Ceasing to burn.
pub const DOUSE: Chance = Chance { stream: 2, per_mille: 90 };
/// Freezing.
pub const FREEZE: Chance = Chance { stream: 3, per_mille: 3 };
/// Thawing.
pub const THAW: Chance = Chance { stream: 4, per_mille: 90 };
/// A hit on any unit.
pub const STRIKE: Chance = Chance { stream: 5, per_mille: 10 };
/// A hit on a turret.
pub const OVERLOAD: Chance = Chance { stream: 6, per_mille: 30 };

impl Chance {
    /// The draw for a frame. Make it once, outside the walk.
    #[inline(always)]
    pub fn draw(self, frame: u64) -> Draw {
        Draw {
            salt: mix(frame * 8 + self.stream) as u32,
            threshold: u32::MAX / 1000 * self.per_mille,
        }
    }
}

/// The entities that a [`Chance`] picks in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    salt: u32,
    threshold: u32,
}

impl Draw {
    /// Whether the entity with this key is picked.
    #[inline(always)]
    pub fn picks(self, key: &Key) -> bool {
        (key.0 ^ self.salt).wrapping_mul(0x9e37_79b1) < self.threshold
    }
}

/// The game's event.
#[derive(Clone, Copy, Debug, warpweft_ecs::Event)]
pub struct Hit<Id> {
    /// The entity that was picked.
    pub target: Id,
    damage: i32,
}

impl<Id> Hit<Id> {
    /// A hit on the entity with this key.
    #[inline(always)]
    pub fn on(target: Id, key: &Key) -> Self {
        Self { target, damage: 1 + (key.0 % 16) as i32 }
    }
}

/// What the reading systems have added up over all frames.
#[derive(Clone, Copy, Debug, Default, warpweft_ecs::Resource)]
#[cfg_attr(feature = "peers", derive(bevy_ecs::resource::Resource))]
pub struct Tally {
    /// Of system 15.
    pub damage: u64,
    /// Of system 17.
    pub visible: u64,
    /// Of system 18.
    pub health: u64,
}

impl Tally {
    /// The checksum of the game.
    pub fn checksum(self, world: &mut impl Store) -> u64 {
        combine([world.checksum(), self.damage, self.visible, self.health])
    }
}

/// Pulls toward the origin.
#[inline(always)]
pub fn attract(velocity: &mut Velocity, position: &Position) {
    let ([dx, dy], [x, y]) = (velocity.0, position.0);
    velocity.0 = [dx - x * (0.5 * DT), dy - y * (0.5 * DT)];
}

/// Slows down.
#[inline(always)]
pub fn drag(velocity: &mut Velocity) {
    velocity.0[0] *= 0.99;
    velocity.0[1] *= 0.99;
}

/// Uses up a frame.
#[inline(always)]
pub fn age(lifetime: &mut Lifetime) {
    lifetime.0 -= 1;
}

/// Turns, ever slower.
#[inline(always)]
pub fn turn(spin: &mut Spin) {
    let [angle, rate] = spin.0;
    spin.0 = [angle + rate * DT, rate * 0.99];
}

/// Grows transparent with age.
#[inline(always)]
pub fn fade(color: &mut Color, lifetime: &Lifetime) {
    color.0[3] = lifetime.0 as f32 * (1.0 / LIFESPAN as f32);
}

/// Refills, up to a limit.
#[inline(always)]
pub fn recharge(energy: &mut Energy) {
    energy.0 = (energy.0 + 2.0 * DT).min(1.0);
}

/// Takes a hit.
#[inline(always)]
pub fn wound<Id>(health: &mut Health, hit: &Hit<Id>) {
    health.0 -= hit.damage;
}

/// Adds a hit to a sum.
#[inline(always)]
pub fn add_damage<Id>(sum: u64, hit: &Hit<Id>) -> u64 {
    sum + hit.damage as u64
}

/// Brings the bar up to date.
#[inline(always)]
pub fn show_health(bar: &mut HealthBar, health: &Health) {
    bar.0 = health.0 as f32 / FULL_HEALTH as f32;
}

/// Counts a position if it is on the screen.
#[inline(always)]
pub fn add_visible(count: u32, position: &Position) -> u32 {
    count + u32::from((position.0[0].abs() < 640.0) & (position.0[1].abs() < 360.0))
}

/// Whether the unit's time is up.
#[inline(always)]
pub fn expired(lifetime: &Lifetime) -> bool {
    lifetime.0 == 0
}
