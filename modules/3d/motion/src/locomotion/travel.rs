//! Moving on foot, in the air and in water.

use glam::Vec3;
use warpweft_runtime::math::{exp, tan};

use super::climb::OVERHANG;
use super::probe::{Grip, LEEWAY, glance, level};
use super::step::Step;
use crate::angles::forward;
use crate::{Contact, Gait, SweepHit};

/// The cosine of the widest angle at which a body pushes into a wall, and not along it.
const HEAD_ON: f32 = 0.7;
/// How much deeper a swimmer floats than it could stand, so that it does not waver between the two.
const DRAUGHT: f32 = 0.03;
/// How briskly water, and a glider, bring a body to their own pace, in shares a second.
const DRAG: f32 = 12.0;
/// How fast a body rises for each metre that it is too deep, and at most.
const BUOYANCY: f32 = 3.0;
/// How fast a body that drowns goes down.
const SINKING: f32 = 0.4;

impl Step<'_> {
    pub(super) fn walk(&mut self) -> Contact {
        let (tuning, mut way) = (self.tuning, level(self.intent.direction()));
        self.body.velocity.y = 0.0;
        match self.body.gait {
            Gait::Dash => {
                way = way.normalize_or(forward(self.body.facing));
                self.body.velocity = way * tuning.dash_speed;
            }
            Gait::Sprint => self.accelerate(way * tuning.sprint_speed, tuning.acceleration),
            Gait::Run => self.accelerate(way * tuning.run_speed, tuning.acceleration),
            _ => self.accelerate(way * tuning.walk_speed, tuning.acceleration),
        }
        self.face(way);

        let (start, motion) = (self.feet, self.body.velocity * self.seconds);
        let stride = self.probe.stride(start, self.body.perch, motion);
        let downhill =
            (tuning.max_step - self.body.perch).max(motion.length() * tan(tuning.max_slope));
        let reach = downhill + (stride.feet.y - start.y).max(0.0) as f32 + LEEWAY;
        self.feet = stride.feet;
        let grounded = self.stand(self.probe.support(self.feet, reach));
        self.brush(stride.wall);
        Contact { grounded, at_wall: self.grabs(stride.wall), ..Contact::default() }
    }

    pub(super) fn fly(&mut self) -> Contact {
        let (tuning, before) = (self.tuning, self.body.velocity);
        let way = if self.body.reeling > 0.0 { Vec3::ZERO } else { self.intent.direction() };
        match self.body.gait {
            Gait::Plunge => self.body.velocity = Vec3::NEG_Y * tuning.plunge_speed,
            Gait::Glide => {
                self.accelerate(way * tuning.glide_speed, tuning.air_acceleration);
                self.drag(-tuning.glide_sink);
            }
            _ => {
                // Steering keeps the speed of a sprint, and letting go keeps most of it.
                let speed = before.with_y(0.0).length().min(tuning.sprint_speed);
                let control = if way == Vec3::ZERO { 0.25 } else { 1.0 };
                self.accelerate(
                    way * speed.max(tuning.run_speed),
                    tuning.air_acceleration * control,
                );
                let falling = before.y - tuning.gravity * self.seconds;
                self.body.velocity.y = falling.max(-tuning.max_fall_speed);
            }
        }
        let mut motion = self.body.velocity * self.seconds;
        if self.body.gait != Gait::Plunge {
            // The mean of the two speeds makes the arc exact at any step rate.
            motion.y = before.y.midpoint(self.body.velocity.y) * self.seconds;
            self.face(way);
        }

        let slide = self.probe.slide(self.feet, motion, Grip::Loose);
        self.feet = slide.feet;
        let may_land = motion.y <= 0.0 || slide.floor.is_some();
        let footing = may_land.then(|| self.probe.support(self.feet, LEEWAY)).flatten();
        let grounded = self.stand(footing);
        if let Some(wall) = slide.wall.filter(|_| !grounded) {
            let glanced = glance(self.body.velocity, wall.normal);
            // A slope is no ramp: it may slow a fall, but it never throws a body up.
            self.body.velocity = glanced.with_y(glanced.y.min(self.body.velocity.y.max(0.0)));
        }
        let wall = slide.wall.filter(|wall| self.probe.footing(wall).is_none());
        Contact { grounded, at_wall: self.grabs(wall), ..Contact::default() }
    }

    pub(super) fn swim(&mut self) -> Contact {
        let (tuning, way) = (self.tuning, self.intent.direction());
        let sunk = -self.above_water() - tuning.swim_depth - DRAUGHT;
        let rise = (sunk * BUOYANCY).clamp(-BUOYANCY, BUOYANCY);
        let (speed, rise) = match self.body.gait {
            Gait::Drown => (0.0, -SINKING),
            Gait::SwimDash => (tuning.swim_dash_speed, rise),
            _ => (tuning.swim_speed, rise),
        };
        self.accelerate(way * speed, tuning.acceleration / 4.0);
        self.drag(rise);
        self.face(way * speed);

        let motion = self.body.velocity * self.seconds;
        let floated =
            self.probe.slide(self.feet, Vec3::Y * motion.y.min(sunk.max(0.0)), Grip::Loose);
        let stride = self.probe.stride(floated.feet, self.body.perch, motion.with_y(0.0));
        self.brush(stride.wall);
        // It feels for the bottom without being drawn down to it.
        let grounded = self.stand(self.probe.support(stride.feet, LEEWAY));
        self.feet = stride.feet;
        Contact { grounded, ..Contact::default() }
    }

    /// Brings the level part of the velocity nearer to a goal.
    fn accelerate(&mut self, goal: Vec3, rate: f32) {
        let change = (goal - self.body.velocity).with_y(0.0);
        self.body.velocity += change.clamp_length_max((rate * self.seconds).max(0.0));
    }

    /// Loses the level speed that goes into a wall.
    fn brush(&mut self, wall: Option<SweepHit>) {
        if let Some(wall) = wall {
            self.body.velocity = glance(self.body.velocity, level(wall.normal));
        }
    }

    /// Eases the upright part of the velocity to a goal.
    fn drag(&mut self, goal: f32) {
        self.body.velocity.y = goal + (self.body.velocity.y - goal) * exp(-DRAG * self.seconds);
    }

    /// Whether the body pushes into a wall that it met, which it then remembers.
    fn grabs(&mut self, wall: Option<SweepHit>) -> bool {
        let way = level(self.intent.direction());
        let hold = wall
            .filter(|_| self.body.reeling <= 0.0)
            .filter(|wall| wall.normal.y > OVERHANG && way.dot(level(wall.normal)) < -HEAD_ON);
        self.body.wall = hold.map_or(self.body.wall, |hold| hold.normal);
        hold.is_some()
    }
}
