//! One step of one body: it arrives, decides and acts.

use glam::{DVec3, Vec2, Vec3};
use warpweft_runtime::math::exp;

use super::probe::{Footing, LEEWAY, Probe};
use crate::angles::{wrap_angle, yaw_of};
use crate::{Body, BodyTuning, Contact, Gait, Intent, Stamina};

/// For how long a body that was thrown, or that let go of a wall, is helpless.
const REEL: f32 = 0.3;
/// The fastest that a body goes on down once it is in the water.
const SPLASH_SPEED: f32 = 4.0;
/// Keeps a sum of steps from falling just short of the time that it stands for.
const ROUNDING: f32 = 1e-4;

pub(super) struct Step<'a> {
    pub(super) body: &'a mut Body,
    pub(super) stamina: &'a mut Stamina,
    pub(super) intent: Intent,
    pub(super) tuning: &'a BodyTuning,
    pub(super) probe: Probe<'a>,
    pub(super) feet: DVec3,
    pub(super) seconds: f32,
}

impl Step<'_> {
    /// Takes in what happened since the last step, and tells whether that put the body elsewhere.
    pub(super) fn arrive(&mut self) -> bool {
        let body = &mut *self.body;
        if body.gait == Gait::Drown && body.time + ROUNDING >= self.tuning.drown_time.max(0.0) {
            self.stamina.value = self.stamina.capacity;
            body.destination = body.destination.or(body.refuge).or(Some(self.feet));
        }
        let destination = body.destination.take();
        if let Some(feet) = destination {
            let Body { facing, refuge, .. } = *body;
            (*body, self.feet) = (Body { facing, refuge, ..Body::default() }, feet);
        }
        self.feet = self.probe.world.push_out(self.probe.capsule, self.feet);
        if body.contact.is_none() {
            let grounded = self.stand(self.probe.support(self.feet, LEEWAY));
            self.feel(Contact { grounded, ..Contact::default() });
        }
        destination.is_some()
    }

    pub(super) fn decide(&mut self) {
        let Body { gait, time, .. } = *self.body;
        if let Some(blow) = self.body.blow.take().filter(|_| gait != Gait::Drown) {
            self.enter(if gait.is_in_water() { Gait::Swim } else { Gait::Fall });
            (self.body.velocity, self.body.reeling) = (blow, REEL);
            return;
        }
        let (contact, stamina) = (self.body.contact(), self.stamina.value);
        self.enter(gait.next(time + ROUNDING, &self.intent, stamina, &contact, self.tuning));
    }

    fn enter(&mut self, gait: Gait) {
        let from = std::mem::replace(&mut self.body.gait, gait);
        if from == gait {
            return;
        }
        self.body.time = 0.0;
        if (from, gait) != (Gait::ClimbJump, Gait::Climb) {
            self.stamina.spend(self.tuning.cost(gait).entry);
        }
        match gait {
            Gait::Jump => self.body.velocity.y = self.tuning.jump_speed(),
            Gait::Fall if from.is_on_wall() => {
                (self.body.velocity, self.body.reeling) = (Vec3::ZERO, REEL);
            }
            Gait::Climb if !from.is_on_wall() => {
                self.body.approach = self.intent.stick().normalize_or_zero();
            }
            Gait::ClimbJump => self.body.leap = self.way_on_wall().normalize_or(Vec2::Y),
            Gait::Swim => self.body.velocity.y = self.body.velocity.y.max(-SPLASH_SPEED),
            _ => {}
        }
    }

    pub(super) fn act(&mut self) {
        let gait = self.body.gait;
        let contact = match gait {
            _ if gait.is_on_foot() => self.walk(),
            _ if gait.is_in_air() => self.fly(),
            _ if gait.is_on_wall() => self.climb(),
            _ => self.swim(),
        };
        self.feel(contact);
        self.tire();

        let body = &mut *self.body;
        (body.time, body.reeling) =
            (body.time + self.seconds, (body.reeling - self.seconds).max(0.0));
        let is_safe =
            gait.is_on_foot() && contact.grounded && body.contact().depth < self.tuning.swim_depth;
        if is_safe && (self.stamina.is_full() || !body.is_settled) {
            (body.refuge, body.is_settled) = (Some(self.feet), true);
        }
        if !body.velocity.is_finite() {
            body.velocity = Vec3::ZERO;
        }
        if !body.facing.is_finite() {
            body.facing = 0.0;
        }
    }

    fn tire(&mut self) {
        let gait = self.body.gait;
        let is_still =
            matches!(gait, Gait::Climb | Gait::Swim) && self.intent.stick() == Vec2::ZERO;
        let rate = if is_still { 0.0 } else { self.tuning.cost(gait).per_second };
        self.stamina.spend(rate * self.seconds);
        if rate <= 0.0 && !(gait.is_on_wall() || gait.is_in_water() || gait == Gait::Glide) {
            self.stamina.rest(self.tuning, self.seconds);
        }
    }

    /// Adds the water and the air to what a move touched.
    fn feel(&mut self, mut contact: Contact) {
        let above_water = self.above_water();
        contact.depth = (-above_water).max(0.0);
        if matches!(self.body.gait, Gait::Jump | Gait::Fall) {
            let reach = self.tuning.glide_height;
            let below = self.probe.sweep(self.feet, Vec3::NEG_Y * reach);
            let air = below.map_or(reach, |hit| (self.feet.y - hit.position.y) as f32);
            contact.clearance = air.min(above_water).max(0.0);
        }
        self.body.contact = Some(contact);
    }

    pub(super) fn above_water(&self) -> f32 {
        let water = self.probe.world.water_at(self.feet);
        water.map_or(f32::MAX, |level| (self.feet.y - level) as f32)
    }

    /// Takes a footing, and tells whether there was one.
    pub(super) fn stand(&mut self, footing: Option<Footing>) -> bool {
        self.body.perch = 0.0;
        let Some(Footing { feet, height }) = footing else { return false };
        (self.feet, self.body.perch) = (feet, (height - feet.y).max(0.0) as f32);
        true
    }

    /// Turns some of the way to a direction, unless that is upright or zero.
    pub(super) fn face(&mut self, direction: Vec3) {
        if direction.with_y(0.0).length() > 0.01 {
            let share = 1.0 - exp(-self.tuning.turn_rate * self.seconds);
            let facing = self.body.facing;
            self.body.facing = wrap_angle(facing + wrap_angle(yaw_of(direction) - facing) * share);
        }
    }
}
