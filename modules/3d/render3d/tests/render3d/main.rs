//! The public API, a module a topic. Tests that need a GPU are ignored.

mod batches;
mod faults;
mod materials;
mod origin;
mod post;
mod rig;
mod shadows;
mod shapes;
mod tiers;
mod worlds;

use glam::{DVec3, Quat, Vec3, Vec4, dvec3, vec2, vec3};
use warpweft_backend_api::Pixels;
use warpweft_ecs::prelude::*;
use warpweft_render3d::*;
use warpweft_transform::Transform3d;

use rig::*;
use shapes::*;

const GPU: [u32; 2] = [320, 180];
const OPAQUE: RenderPass = RenderPass::Lit(DrawOrder::Opaque);

impl Rig {
    fn new() -> Self {
        Self::headless(|builder| builder)
    }

    /// One that shows the lit picture as it is.
    fn plain(size: [u32; 2]) -> Self {
        let mut rig = Self::offscreen(size, |builder| builder);
        *rig.resource::<Post>() = Post::plain();
        rig
    }

    fn put(
        &mut self,
        name: &str,
        mesh: Mesh,
        material: Material,
        place: impl Into<Transform3d>,
    ) -> Entity {
        let instance = MeshInstance::new(self.add(name, mesh), self.add(name, material));
        self.world().spawn((instance, place.into()))
    }

    /// The name and the count of instances of each draw in a pass.
    fn drawn(&self, pass: RenderPass) -> Vec<(&str, usize)> {
        self.renderer()
            .draws()
            .filter(|it| it.pass == pass)
            .map(|it| (it.shape, it.count))
            .collect()
    }

    /// The red, green and blue with which a place in the world shows.
    fn color_at(&mut self, picture: &Pixels, place: DVec3) -> [u8; 3] {
        let point = self.resource::<View3d>().project(place).unwrap();
        let [x, y] = [0, 1].map(|axis| (point[axis] * picture.size[axis] as f32) as u32);
        let [color @ .., _] = picture.get(x, y).unwrap();
        color
    }
}
