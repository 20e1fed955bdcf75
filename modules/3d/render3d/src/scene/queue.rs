//! What a world asks to have drawn in this frame.

use std::ops::Range;

use bytemuck::{NoUninit, bytes_of};
use glam::{DAffine3, DVec3, Vec3, Vec4};
use warpweft_assets::{Assets, Handle, Mesh};
use warpweft_backend_api::TextureId;
use warpweft_ecs::Resource;

use crate::{Bounds, Geometry, Material, View3d};

/// Batches to draw in this frame, beside the [`MeshInstance`](crate::MeshInstance)s. The renderer culls
/// each instance for the view and for each shadow cascade, and a batch is one draw in each of them.
///
/// Queue in `When::Draw`, which runs once a frame and in covered scenes too.
///
/// A batch with no instances has its shaders compiled, so that they are ready when one comes.
#[derive(Resource, Debug)]
#[resource(left_out)]
pub struct RenderQueue {
    pub(crate) batches: Vec<Batch>,
    pub(crate) meshes: Vec<MeshItem>,
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) settings: Vec<(&'static str, Setting)>,
    lines: Vec<([DVec3; 2], Vec3)>,
    line_look: (Handle<Geometry>, Handle<Material>),
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Mesh(Handle<Mesh>),
    Geometry(Handle<Geometry>),
}

#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) source: Source,
    pub(crate) material: Handle<Material>,
    /// Of the queue's `meshes` for a mesh, and of its `bounds` for a geometry.
    pub(crate) instances: Range<usize>,
    pub(crate) bytes: Range<usize>,
    pub(crate) settings: Range<usize>,
    pub(crate) elements: Option<Range<u32>>,
}

#[derive(Debug)]
pub(crate) struct MeshItem {
    pub(crate) place: DAffine3,
    pub(crate) tint: Vec4,
    pub(crate) is_marked: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    Uniform(Vec4),
    Texture(TextureId),
}

impl RenderQueue {
    pub(crate) fn new(assets: &mut Assets) -> Self {
        let name = "warpweft/debug line";
        let line_look = (
            assets.add(name, Geometry::line()),
            assets.add(name, Material::new([]).with_casts_shadow(false)),
        );
        let (batches, meshes, bounds, bytes, settings, lines) = Default::default();
        Self { batches, meshes, bounds, bytes, settings, lines, line_look }
    }

    /// Starts a batch of one mesh.
    pub fn meshes(&mut self, mesh: &Handle<Mesh>, material: &Handle<Material>) -> MeshBatch<'_> {
        self.start(Source::Mesh(mesh.clone()), material, self.meshes.len());
        MeshBatch(self)
    }

    /// Starts a batch of one geometry. Its numbers are [local](View3d::to_local), so make it in
    /// `When::Draw`, once the origin is settled.
    pub fn geometry(
        &mut self,
        geometry: &Handle<Geometry>,
        material: &Handle<Material>,
    ) -> GeometryBatch<'_> {
        self.start(Source::Geometry(geometry.clone()), material, self.bounds.len());
        GeometryBatch(self)
    }

    /// Adds an unlit line, one pixel wide, for debugging. All of them are one draw.
    pub fn line(&mut self, from: DVec3, to: DVec3, color: Vec3) {
        self.lines.push(([from, to], color));
    }

    pub(crate) fn batch_lines(&mut self, view: &View3d) {
        let ((geometry, material), lines) =
            (self.line_look.clone(), std::mem::take(&mut self.lines));
        if !lines.is_empty() {
            let mut batch = self.geometry(&geometry, &material);
            for &(ends, color) in &lines {
                let [from, to] = ends.map(|end| view.to_local(end));
                batch.push(&[from, to, color], Bounds::between(from.min(to), from.max(to)));
            }
        }
        self.lines = lines;
    }

    pub(crate) fn clear(&mut self) {
        self.batches.clear();
        self.meshes.clear();
        self.bounds.clear();
        self.bytes.clear();
        self.settings.clear();
        self.lines.clear();
    }

    fn start(&mut self, source: Source, material: &Handle<Material>, first: usize) {
        let [instances, bytes, settings] =
            [first, self.bytes.len(), self.settings.len()].map(|at| at..at);
        let material = material.clone();
        self.batches.push(Batch { source, material, instances, bytes, settings, elements: None });
    }

    fn open(&mut self) -> &mut Batch {
        self.batches.last_mut().expect("a batch is started before it is lent")
    }

    fn set(&mut self, name: &'static str, setting: Setting) {
        self.settings.push((name, setting));
        self.open().settings.end += 1;
    }
}

/// Instances of one mesh and one material.
#[derive(Debug)]
pub struct MeshBatch<'a>(&'a mut RenderQueue);

impl MeshBatch<'_> {
    /// Adds an instance at a place in the world, with a linear tint and an opacity.
    #[inline]
    pub fn push(&mut self, place: DAffine3, tint: Vec4) {
        self.push_marked(place, tint, false);
    }

    #[inline]
    pub(crate) fn push_marked(&mut self, place: DAffine3, tint: Vec4, is_marked: bool) {
        self.0.meshes.push(MeshItem { place, tint, is_marked });
        self.0.open().instances.end += 1;
    }

    /// Gives a uniform of one of the parts another value, for this batch.
    pub fn set_uniform(&mut self, name: &'static str, value: impl Into<Vec4>) -> &mut Self {
        self.0.set(name, Setting::Uniform(value.into()));
        self
    }
}

/// Instances of one geometry and one material.
///
/// Shadows are drawn again when a caster's instances, uniforms or choice of textures change. If what a
/// texture holds moves its vertices, count the changes in an instance or a uniform.
#[derive(Debug)]
pub struct GeometryBatch<'a>(&'a mut RenderQueue);

impl GeometryBatch<'_> {
    /// Adds an instance, as the geometry [lays it out](Geometry::with_instances), and the local box that
    /// it stays in.
    #[inline]
    pub fn push(&mut self, instance: &impl NoUninit, bounds: Bounds) {
        self.0.bytes.extend_from_slice(bytes_of(instance));
        self.0.bounds.push(bounds);
        let end = self.0.bytes.len();
        let batch = self.0.open();
        batch.instances.end += 1;
        batch.bytes.end = end;
    }

    /// Gives a uniform of one of the parts another value, for this batch.
    pub fn set_uniform(&mut self, name: &'static str, value: impl Into<Vec4>) -> &mut Self {
        self.0.set(name, Setting::Uniform(value.into()));
        self
    }

    /// Binds a texture of your own to a slot of one of the parts.
    pub fn set_texture(&mut self, name: &'static str, texture: TextureId) -> &mut Self {
        self.0.set(name, Setting::Texture(texture));
        self
    }

    /// Draws some of the geometry's indices, or with none its vertices, in place of all.
    pub fn set_elements(&mut self, elements: Range<u32>) -> &mut Self {
        self.0.open().elements = Some(elements);
        self
    }
}
