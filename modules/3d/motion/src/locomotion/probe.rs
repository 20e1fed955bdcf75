//! Feeling a way through the surroundings. Every move is swept, so none ends inside anything.

use glam::{DVec3, Vec3};
use warpweft_runtime::math::cos;

use crate::{BodyTuning, Capsule, Surroundings, SweepHit};

/// How far a slide veers off what it meets, so that it does not catch on the next triangle.
const SKIN: f32 = 0.002;
/// The ball that feels for a ledge: too big for the joints between blocks.
const TOE: Capsule = Capsule::ball(0.04);
/// How far past an edge it feels, and from how far above. That clears a bevel.
const TOE_REACH: f32 = 0.08;
const TOE_LIFT: f32 = 0.12;
/// What a step may exceed its limit by.
pub(super) const LEEWAY: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) world: &'a dyn Surroundings,
    pub(super) capsule: Capsule,
    /// The least y of a normal on which it stands.
    least_floor: f32,
    step: f32,
}

/// How a slide treats what it meets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    /// It glances off everything.
    Loose,
    /// It keeps its pace up a slope, and is not lifted by a wall.
    Level,
}

pub(super) struct Slide {
    pub(super) feet: DVec3,
    /// The first thing it met that is too steep to stand on.
    pub(super) wall: Option<SweepHit>,
    /// The normal of a thing it met that is not.
    pub(super) floor: Option<Vec3>,
}

/// A place to stand.
pub(super) struct Footing {
    pub(super) feet: DVec3,
    /// The height of what is stood on.
    pub(super) height: f64,
}

/// What is left of a vector that may not go against a normal.
pub(super) fn glance(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(normal).min(0.0)
}

pub(super) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0).normalize_or_zero()
}

impl<'a> Probe<'a> {
    pub(super) fn new(world: &'a dyn Surroundings, tuning: &BodyTuning) -> Self {
        Self {
            world,
            capsule: tuning.capsule(),
            least_floor: cos(tuning.max_slope),
            step: tuning.max_step,
        }
    }

    pub(super) fn is_floor(&self, normal: Vec3) -> bool {
        normal.y >= self.least_floor
    }

    pub(super) fn sweep(&self, feet: DVec3, motion: Vec3) -> Option<SweepHit> {
        self.world.sweep(self.capsule, feet, motion)
    }

    /// Goes straight, as far as it can.
    pub(super) fn advance(&self, feet: DVec3, motion: Vec3) -> DVec3 {
        match self.sweep(feet, motion) {
            Some(hit) => hit.position,
            None if motion.length().is_normal() => feet + motion.as_dvec3(),
            None => feet,
        }
    }

    /// Goes along whatever is in the way.
    pub(super) fn slide(&self, feet: DVec3, mut motion: Vec3, grip: Grip) -> Slide {
        let mut slide = Slide { feet, wall: None, floor: None };
        let mut last: Option<Vec3> = None;
        for _ in 0..5 {
            if !motion.length().is_normal() {
                break;
            }
            let Some(hit) = self.sweep(slide.feet, motion) else {
                slide.feet += motion.as_dvec3();
                break;
            };
            motion -= (hit.position - slide.feet).as_vec3();
            slide.feet = hit.position;
            let mut normal = hit.normal;
            if self.is_floor(normal) {
                slide.floor = Some(normal);
                if grip == Grip::Level {
                    motion.y -= motion.dot(normal).min(0.0) / normal.y;
                }
            } else {
                slide.wall.get_or_insert(hit);
                if grip == Grip::Level && normal.y > 0.0 {
                    normal = level(normal);
                }
            }
            let (along, mut veer) = (glance(motion, normal), normal);
            motion = match last.replace(normal) {
                // Between two surfaces, the only way on is their crease.
                Some(last) if along.dot(last) < 0.0 && last.dot(normal) < 0.99 => {
                    let crease = last.cross(normal).normalize_or_zero();
                    veer = (last + normal).normalize_or_zero();
                    crease * motion.dot(crease)
                }
                _ => along,
            };
            if motion.length() < SKIN / 4.0 {
                break;
            }
            motion += veer * SKIN;
        }
        slide
    }

    /// Goes along the level and up a step, from a `perch` above its feet.
    pub(super) fn stride(&self, feet: DVec3, perch: f32, motion: Vec3) -> Slide {
        let low = self.slide(feet, motion, Grip::Level);
        let progress = |to: DVec3| (to - feet).as_vec3().dot(level(motion));
        if low.wall.is_none() && progress(low.feet) >= 0.9 * motion.length() {
            return low;
        }
        let lift = self.step + perch + LEEWAY;
        let high = self.slide(self.advance(feet, Vec3::Y * lift), motion, Grip::Level);
        let highest = feet.y + f64::from(lift);
        self.sweep(high.feet, Vec3::NEG_Y * ((high.feet.y - feet.y) as f32 + LEEWAY))
            .and_then(|hit| self.footing(&hit))
            .filter(|it| it.height <= highest && progress(it.feet) > progress(low.feet) - 1e-4)
            .map_or(low, |footing| Slide { feet: footing.feet, ..high })
    }

    /// Whether a hit is with a floor, or with the edge of one.
    pub(super) fn footing(&self, hit: &SweepHit) -> Option<Footing> {
        let at = |height: f64| Footing { feet: hit.position, height };
        if self.is_floor(hit.normal) {
            return Some(at(hit.point.y));
        }
        if hit.normal.y <= 0.0 {
            return None;
        }
        // The toe sets out from inside the body, and so never starts inside anything else.
        let start = hit.position.with_y(hit.point.y + f64::from(TOE_LIFT));
        let out = (hit.point - start).as_vec3().with_y(0.0) - level(hit.normal) * TOE_REACH;
        if self.world.sweep(TOE, start, out).is_some() {
            return None;
        }
        let top = self.world.sweep(TOE, start + out.as_dvec3(), Vec3::NEG_Y * (TOE_LIFT + 0.05))?;
        self.is_floor(top.normal).then(|| at(top.point.y))
    }

    /// A place to stand within `reach` below. Wedged between slopes, it stands too.
    pub(super) fn support(&self, feet: DVec3, reach: f32) -> Option<Footing> {
        let hit = self.sweep(feet, Vec3::NEG_Y * reach)?;
        self.footing(&hit).or_else(|| {
            let slid = self.slide(hit.position, Vec3::NEG_Y * 0.1, Grip::Loose).feet;
            if hit.position.y - slid.y < 0.01 {
                return Some(Footing { feet: hit.position, height: hit.position.y });
            }
            // At the foot of something steep, the floor is a short slide away.
            self.footing(&self.sweep(slid, Vec3::NEG_Y * LEEWAY)?)
        })
    }
}
