//! From a few stances in time to a clip.

use std::array::from_fn;

use super::Humanoid;
use super::stance::Stance;
use crate::{Clip, Pose, Skeleton};

const TICKS_PER_SECOND: f32 = 30.0;
/// With fewer, a fast limb would cut through the ground between them.
const KEYS_PER_TICK: u16 = 2;

/// Stances, each at a tick.
pub(super) struct Script {
    name: &'static str,
    stances: Vec<(u16, Stance)>,
    /// The ticks in a lap, if it loops.
    lap: Option<u16>,
    markers: Vec<(u16, &'static str)>,
    hugs_ground: bool,
}

impl Script {
    pub(super) fn once(name: &'static str, stances: &[(u16, Stance)]) -> Self {
        Self { name, stances: stances.into(), lap: None, markers: Vec::new(), hugs_ground: false }
    }

    pub(super) fn looped(name: &'static str, lap: u16, stances: &[(u16, Stance)]) -> Self {
        Self { lap: Some(lap), ..Self::once(name, stances) }
    }

    /// A loop whose second half is its first, with the limbs swapped.
    pub(super) fn alternating(name: &'static str, half: u16, stances: &[(u16, Stance)]) -> Self {
        let mut script = Self::looped(name, 2 * half, stances);
        script.stances.extend(stances.iter().map(|(tick, stance)| (tick + half, stance.swapped())));
        script
    }

    /// As `alternating`, with a marker as each foot comes down.
    pub(super) fn gait(name: &'static str, half: u16, stances: &[(u16, Stance)]) -> Self {
        Self::alternating(name, half, stances).marked(0, "step").marked(half, "step")
    }

    pub(super) fn marked(mut self, tick: u16, marker: &'static str) -> Self {
        self.markers.push((tick, marker));
        self
    }

    /// Keeps whatever is lowest on the ground.
    pub(super) fn hugging_ground(self) -> Self {
        Self { hugs_ground: true, ..self }
    }

    pub(super) fn bake(&self, skeleton: &Skeleton) -> Clip<Pose> {
        let ticks = self.lap.unwrap_or(self.stances[self.stances.len() - 1].0);
        let keys = ticks * KEYS_PER_TICK + u16::from(self.lap.is_none());
        let mut joints = Vec::new();
        let poses = (0..keys).map(|key| {
            let tick = f32::from(key) / f32::from(KEYS_PER_TICK);
            let mut pose = self.stance_at(tick).pose(skeleton).expect("the legs are limbs");
            skeleton.solve(&pose, &mut joints);
            let depths =
                joints.iter().enumerate().map(|(bone, it)| it.end.y + Humanoid::radius(bone));
            let sunk = depths.fold(f32::MIN, f32::max);
            pose.offset.y -= if self.hugs_ground { sunk } else { sunk.max(0.0) };
            pose
        });
        let rate = TICKS_PER_SECOND * f32::from(KEYS_PER_TICK);
        let clip = Clip::at_rate(self.name, poses, rate).with_passes(self.lap.is_none().into());
        self.markers.iter().fold(clip, |clip, &(tick, marker)| {
            clip.with_marker((tick * KEYS_PER_TICK).into(), marker)
        })
    }

    fn stance_at(&self, tick: f32) -> Stance {
        let next = self.stances.partition_point(|&(at, _)| f32::from(at) <= tick) as isize;
        let around = [-2, -1, 0, 1].map(|away| self.numbered(next + away));
        Stance(from_fn(|part| {
            from_fn(|number| curve(around.map(|(at, it)| (at, it.0[part][number])), tick))
        }))
    }

    /// Past its ends a loop comes round again, and anything else stands still.
    fn numbered(&self, index: isize) -> (f32, Stance) {
        let count = self.stances.len() as isize;
        let (within, later) = match self.lap {
            Some(lap) => (index.rem_euclid(count), index.div_euclid(count) * lap as isize),
            None => (index.clamp(0, count - 1), index - index.clamp(0, count - 1)),
        };
        let (tick, stance) = self.stances[within as usize];
        (f32::from(tick) + later as f32, stance)
    }
}

/// A cubic between the middle two of four points. It never overshoots them, so that a foot does not
/// dip into the ground before it lifts.
fn curve(points: [(f32, f32); 4], time: f32) -> f32 {
    let [before, during, after] =
        [0, 1, 2].map(|at| (points[at + 1].1 - points[at].1) / (points[at + 1].0 - points[at].0));
    let ease = |other: f32| if other * during > 0.0 { 2.0 * other / (other + during) } else { 0.0 };
    let [_, (start, from), (end, to), _] = points;
    let share = (time - start) / (end - start);
    let bulge = (ease(before) - 1.0) * (1.0 - share) - (ease(after) - 1.0) * share;
    from + (to - from) * share * (1.0 + (1.0 - share) * bulge)
}
