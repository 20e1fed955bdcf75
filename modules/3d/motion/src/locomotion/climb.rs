//! Moving on a wall. The body follows the surface that it touches, round edges and into corners.

use glam::{Vec2, Vec3, vec2};

use super::probe::{Grip, LEEWAY, level};
use super::step::Step;
use crate::angles::forward;
use crate::{Contact, Gait};

/// The y of the normal below which a wall is a ceiling.
pub(super) const OVERHANG: f32 = -0.8;
/// How far a climber reaches: for the wall, round a cornice, and over the top.
const REACH: f32 = 0.45;
/// The share of its height from which it pulls itself onto a top.
const CHEST: f32 = 0.65;
/// How fast it does so, and how fast it closes on a wall that falls away.
const HAUL_SPEED: f32 = 3.5;
/// On a top that slopes or is narrow, its feet never get level. It stands after this long.
const LONGEST_HAUL: f32 = 0.45;
/// The gap that it keeps, in which it passes over joints.
const GAP: f32 = 0.01;

impl Step<'_> {
    /// Where the stick leads, to the right and up.
    pub(super) fn way_on_wall(&mut self) -> Vec2 {
        let stick = self.intent.stick();
        if stick.normalize_or_zero().dot(self.body.approach) > 0.75 {
            return Vec2::Y * stick.length();
        }
        self.body.approach = Vec2::ZERO;
        vec2(stick.x, -stick.y)
    }

    pub(super) fn climb(&mut self) -> Contact {
        let (tuning, gait, start, before) =
            (self.tuning, self.body.gait, self.feet, self.body.wall);
        if gait == Gait::Mantle && self.probe.is_floor(before) {
            return self.step_over();
        }
        let pace = match gait {
            Gait::Mantle => Vec2::Y * HAUL_SPEED,
            Gait::ClimbJump => self.body.leap * tuning.climb_jump_distance / tuning.climb_jump_time,
            _ => self.way_on_wall() * tuning.climb_speed,
        };
        let inward = (-level(before)).normalize_or(forward(self.body.facing));
        let right = inward.cross(Vec3::Y);
        let motion = (right * pace.x + before.cross(right) * pace.y) * self.seconds;
        let at_wall = self.follow(motion, inward);
        self.body.velocity = (self.feet - start).as_vec3() / self.seconds;
        self.body.perch = 0.0;
        self.face(inward);

        if gait != Gait::Mantle && pace.y > 0.0 && self.probe.is_floor(self.body.wall) {
            // A shelf too narrow to stand on is no top: it goes on up the wall behind.
            let above = self.probe.advance(self.feet, Vec3::Y * tuning.radius);
            let behind = self.probe.sweep(above, inward * tuning.radius);
            let behind =
                behind.filter(|it| it.normal.y > OVERHANG && self.probe.footing(it).is_none());
            self.body.wall = behind.map_or(self.body.wall, |it| it.normal);
        }
        let is_over = at_wall && self.probe.is_floor(self.body.wall);
        let (grounded, at_top) = match gait {
            Gait::Mantle => (false, false),
            _ if pace.y > 0.0 => (false, is_over || self.sees_top(inward)),
            _ => (is_over, false),
        };
        Contact { grounded, at_wall, at_top, ..Contact::default() }
    }

    /// The end of a mantle: it goes in from the lip until its feet are on the top.
    fn step_over(&mut self) -> Contact {
        self.stand(self.probe.support(self.feet, GAP + LEEWAY));
        let (perch, pace) = (self.body.perch, forward(self.body.facing) * HAUL_SPEED);
        self.feet = self.probe.stride(self.feet, perch, pace * self.seconds).feet;
        self.body.velocity = pace;
        let at_wall = self.stand(self.probe.support(self.feet, self.tuning.max_step));
        let is_up = self.body.perch < LEEWAY || self.body.time > LONGEST_HAUL;
        Contact { grounded: at_wall && is_up, at_wall, ..Contact::default() }
    }

    /// Moves along the wall, and tells whether it still has hold.
    fn follow(&mut self, motion: Vec3, inward: Vec3) -> bool {
        let slide = self.probe.slide(self.feet, motion, Grip::Loose);
        self.feet = slide.feet;
        match slide.floor.or(slide.wall.map(|wall| wall.normal)) {
            Some(normal) if normal.y > OVERHANG => self.body.wall = normal,
            Some(_) if motion.y > 0.0 && self.can_round_cornice(inward) => {
                self.feet = self.probe.advance(self.feet, -inward * motion.length());
                return true;
            }
            _ => {}
        }
        let Some(hold) = self.probe.sweep(self.feet, -self.body.wall * REACH) else { return false };
        let gap = hold.position.distance(self.feet) as f32;
        let closing = (gap - GAP).min(HAUL_SPEED * self.seconds);
        self.feet = self.probe.advance(self.feet, -self.body.wall * closing);
        if hold.normal.y > OVERHANG {
            self.body.wall = hold.normal;
        }
        true
    }

    fn can_round_cornice(&self, inward: Vec3) -> bool {
        let holds_wall = self.probe.sweep(self.feet, inward * REACH).is_some();
        let out = self.probe.advance(self.feet, -inward * REACH);
        holds_wall && self.probe.sweep(out, Vec3::Y * self.tuning.radius).is_none()
    }

    /// Whether there is room to rise, go in, and stand.
    fn sees_top(&self, inward: Vec3) -> bool {
        let rise = Vec3::Y * self.tuning.height * CHEST;
        let above = self.probe.advance(self.feet, rise);
        self.probe.sweep(above, inward * REACH).is_none()
            && (self.probe.sweep(above + (inward * REACH).as_dvec3(), -rise))
                .is_some_and(|top| top.position.y > self.feet.y && self.probe.is_floor(top.normal))
    }
}
