//! The ground, the water and the static meshes, and what touches them.

mod ground;
mod mesh;
mod surroundings;
mod triangle;

pub use mesh::{CollisionError, CollisionMesh, MeshPlacement};
pub use surroundings::{Capsule, Surroundings, SweepHit};

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, vec3};
use warpweft_ecs::Resource;

use ground::Ground;
use mesh::Placed;
use triangle::{Rod, Touch};

/// An overlap shallower than this is left alone, so that what rests stays exactly still.
const SLOP: f32 = 1e-3;
/// The most overlaps that one push-out mends.
const PUSHES: usize = 8;

/// What bodies and cameras meet: the ground, the water and static meshes. By default there are none.
///
/// It is left out of checkpoints, so in a game that rolls back it must not change near a body.
#[derive(Resource, Clone, Default)]
#[resource(left_out)]
pub struct Collision {
    ground: Option<Ground>,
    water_level: Option<f64>,
    /// Sorted by key, so that no answer depends on the order in which they came.
    meshes: Vec<(u64, Placed)>,
}

impl Collision {
    /// Calls [`set_ground`](Self::set_ground).
    #[must_use]
    pub fn with_ground(mut self, height: impl Fn(DVec2) -> f64 + Send + Sync + 'static) -> Self {
        self.set_ground(height);
        self
    }

    /// Calls [`set_water_level`](Self::set_water_level).
    #[must_use]
    pub fn with_water_level(mut self, level: f64) -> Self {
        self.set_water_level(Some(level));
        self
    }

    /// Sets the height of the ground at each x and z. Where it is not finite, there is a hole.
    pub fn set_ground(&mut self, height: impl Fn(DVec2) -> f64 + Send + Sync + 'static) {
        self.ground = Some(Ground(Arc::new(height)));
    }

    /// Sets the height of the water. One that is not finite counts as none.
    pub fn set_water_level(&mut self, level: Option<f64>) {
        self.water_level = level.filter(|level| level.is_finite());
    }

    /// The height of the ground at an x and a z.
    pub fn ground_height(&self, place: DVec2) -> Option<f64> {
        self.ground.as_ref()?.height(place)
    }

    /// The unit direction out of the ground there.
    pub fn ground_normal(&self, place: DVec2) -> Option<Vec3> {
        self.ground.as_ref()?.normal(place)
    }

    /// The height of the water.
    pub fn water_level(&self) -> Option<f64> {
        self.water_level
    }

    /// Places a shape, instead of any other of that key. It allocates only to hold more than ever.
    ///
    /// # Errors
    /// If the placement is not finite, or its scale is not positive.
    pub fn insert(
        &mut self,
        key: u64,
        shape: &CollisionMesh,
        at: MeshPlacement,
    ) -> Result<(), CollisionError> {
        let placed = Placed::new(shape, at)?;
        match self.find(key) {
            Ok(index) => self.meshes[index].1 = placed,
            Err(index) => self.meshes.insert(index, (key, placed)),
        }
        Ok(())
    }

    /// Takes a shape away, and tells whether it was there.
    pub fn remove(&mut self, key: u64) -> bool {
        self.find(key).map(|index| self.meshes.remove(index)).is_ok()
    }

    /// Takes away the shapes whose key and position are refused.
    pub fn retain(&mut self, mut keep: impl FnMut(u64, DVec3) -> bool) {
        self.meshes.retain(|(key, placed)| keep(*key, placed.position));
    }

    /// Whether a shape has this key.
    pub fn contains(&self, key: u64) -> bool {
        self.find(key).is_ok()
    }

    /// Makes room for this many more shapes.
    pub fn reserve(&mut self, shapes: u16) {
        self.meshes.reserve(shapes.into());
    }

    /// The first mesh or ground in the way of a sphere. The hit's position is that of its centre.
    pub fn cast_sphere(&self, center: DVec3, radius: f32, motion: Vec3) -> Option<SweepHit> {
        let down = DVec3::NEG_Y * f64::from(radius);
        let hit = self.sweep(Capsule::ball(radius), center + down, motion)?;
        Some(SweepHit { position: hit.position - down, ..hit })
    }

    fn find(&self, key: u64) -> Result<usize, usize> {
        self.meshes.binary_search_by_key(&key, |entry| entry.0)
    }

    /// Visits the triangles near a capsule's path, relative to the centre of its lower ball.
    fn visit(
        &self,
        Capsule { height, radius }: Capsule,
        feet: DVec3,
        motion: Vec3,
        mut visit: impl FnMut(Rod, [Vec3; 3]),
    ) {
        let rod = Rod { length: (height - 2.0 * radius).max(0.0), radius };
        let half = vec3(radius, radius + rod.length / 2.0, radius);
        let (center, lift) = (feet + DVec3::Y * f64::from(half.y), Vec3::Y * (rod.length / 2.0));
        for (_, placed) in &self.meshes {
            placed.visit(center, half + SLOP, motion, |it| visit(rod, it.map(|it| it + lift)));
        }
    }
}

impl Surroundings for Collision {
    fn sweep(&self, capsule: Capsule, feet: DVec3, motion: Vec3) -> Option<SweepHit> {
        if !(capsule.is_sound() && feet.is_finite() && motion.length().is_normal()) {
            return None;
        }
        let mut first: Option<Touch> = None;
        self.visit(capsule, feet, motion, |rod, corners| {
            let limit = first.as_ref().map_or(1.0, |touch| touch.share);
            if let Some(touch) = rod.sweep(corners, motion, limit) {
                first = Some(touch);
            }
        });
        let (radius, motion) = (f64::from(capsule.radius), motion.as_dvec3());
        let limit = first.as_ref().map_or(1.0, |touch| touch.share.into());
        let ground = self.ground.as_ref().and_then(|it| it.sweep(radius, feet, motion, limit));
        ground.or(first.map(|Touch { point, normal, .. }| {
            SweepHit::new(
                feet + motion * limit,
                feet + DVec3::Y * radius + point.as_dvec3(),
                normal,
            )
        }))
    }

    fn push_out(&self, capsule: Capsule, feet: DVec3) -> DVec3 {
        if !(capsule.is_sound() && feet.is_finite()) {
            return feet;
        }
        let above_ground = |feet: DVec3| match &self.ground {
            Some(ground) => {
                feet.with_y(feet.y.max(ground.rest(feet.xz(), capsule.radius.into()).0))
            }
            None => feet,
        };
        let mut feet = above_ground(feet);
        for _ in 0..PUSHES {
            // The way out of a solid is up, since its nearest face may be buried.
            let center = feet + DVec3::Y * f64::from(capsule.radius.max(capsule.height / 2.0));
            if let Some(top) = self.meshes.iter().find_map(|(_, placed)| placed.top_over(center)) {
                feet.y = top;
                continue;
            }
            let mut deepest = Vec3::ZERO;
            self.visit(capsule, feet, Vec3::ZERO, |rod, corners| {
                let push = rod.push(corners);
                if push.is_finite() && push.length_squared() > deepest.length_squared() {
                    deepest = push;
                }
            });
            if deepest.length() < SLOP {
                break;
            }
            feet = above_ground(feet + deepest.as_dvec3());
        }
        feet
    }

    fn water_at(&self, _: DVec3) -> Option<f64> {
        self.water_level
    }
}

impl fmt::Debug for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collision")
            .field("water_level", &self.water_level)
            .field("meshes", &self.meshes.len())
            .finish_non_exhaustive()
    }
}
