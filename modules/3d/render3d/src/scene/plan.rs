//! From a world's queue to the draws of each pass.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use bytemuck::{bytes_of, cast_slice};
use glam::{Affine3A, DVec3, Mat4, Vec3, Vec4};
use warpweft_assets::{AssetStatus, Assets, Handle, Revision};
use warpweft_backend_api::{BufferId, DrawList, PipelineId, TextureId};

use super::bounds::Frustum;
use super::geometry::Placement;
use super::gpu::{Program, Resources, Shape};
use super::queue::{Batch, MeshItem, Setting, Source};
use crate::{Bounds, DrawOrder, Material, RenderError, RenderQueue, ShaderPart};

/// What a draw is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum RenderPass {
    /// One cascade, counted from the nearest.
    Shadow(u32),
    /// Outlines, after what is opaque.
    Outline,
    /// The lit picture.
    Lit(DrawOrder),
}

/// A batch whose assets are on the GPU. Its ranges are of the plan's lists.
pub(crate) struct Ready {
    pub(crate) source: Source,
    pub(crate) material: Handle<Material>,
    program: Program,
    order: DrawOrder,
    is_animated: bool,
    has_mirrored: bool,
    pub(crate) buffers: Range<usize>,
    pub(crate) indices: Option<BufferId>,
    pub(crate) elements: Range<u32>,
    pub(crate) uniforms: Range<usize>,
    pub(crate) textures: Range<usize>,
    pub(crate) stride: usize,
    instances: Range<usize>,
    shape: Option<Revision>,
}

struct Instance {
    bounds: Bounds,
    /// Where it starts in the plan's `all_bytes`.
    start: usize,
    is_mirrored: bool,
}

pub(crate) struct Call {
    pub(crate) pass: RenderPass,
    pub(crate) ready: usize,
    pub(crate) pipeline: PipelineId,
    /// Of the plan's `bytes`, in steps of the batch's stride.
    pub(crate) instances: Range<u32>,
}

/// It is kept from frame to frame for its memory.
#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) ready: Vec<Ready>,
    pub(crate) buffers: Vec<BufferId>,
    pub(crate) uniforms: Vec<Vec4>,
    pub(crate) textures: Vec<TextureId>,
    instances: Vec<Instance>,
    all_bytes: Vec<u8>,
    pub(crate) calls: Vec<Call>,
    /// The instances that passed a cull.
    pub(crate) bytes: Vec<u8>,
}

impl Plan {
    pub(crate) fn clear(&mut self) {
        self.ready.clear();
        self.buffers.clear();
        self.uniforms.clear();
        self.textures.clear();
        self.instances.clear();
        self.all_bytes.clear();
        self.drop_calls();
    }

    pub(crate) fn drop_calls(&mut self) {
        self.calls.clear();
        self.bytes.clear();
    }

    /// Takes a batch in, unless one of its assets is still loading.
    pub(crate) fn add(
        &mut self,
        batch: &Batch,
        queue: &RenderQueue,
        origin: DVec3,
        (resources, assets, list): (&mut Resources, &Assets, &mut DrawList),
    ) -> Result<(), RenderError> {
        let blank = resources.lookups(list)?.blank;
        let Resources { shapes, images, programs, .. } = resources;
        let Some(shape) = shapes.get(&batch.source, assets, list)? else { return Ok(()) };
        let Some((program, material)) = programs.get(shape, &batch.material, assets, list)? else {
            return Ok(());
        };
        let parts = || [&shape.interface.part].into_iter().chain(&material.parts);

        let first_texture = self.textures.len();
        for slot in parts().flat_map(|part| &part.textures) {
            let texture = match &slot.image {
                Some(image) if matches!(assets.status(image), AssetStatus::Loading) => {
                    return Ok(());
                }
                Some(image) => images.get(image, assets, list)?,
                None => None,
            };
            self.textures.push(texture.unwrap_or(blank));
        }
        let first_uniform = self.uniforms.len();
        self.uniforms
            .push(material.outline.map_or(Vec4::ZERO, |line| line.tint.extend(line.width)));
        self.uniforms.extend(parts().flat_map(|part| &part.uniforms).map(|(_, value)| value));
        for &(name, setting) in &queue.settings[batch.settings.clone()] {
            let own =
                (&mut self.uniforms[first_uniform + 1..], &mut self.textures[first_texture..]);
            apply(name, setting, parts(), own)
                .ok_or_else(|| RenderError::Undeclared { name: name.into() })?;
        }

        let (first_buffer, first_instance) = (self.buffers.len(), self.instances.len());
        self.buffers.extend(&shape.buffers);
        let stride = shape.interface.per_instance.stride;
        let revision = match &batch.source {
            Source::Mesh(mesh) => {
                queue.meshes[batch.instances.clone()]
                    .iter()
                    .for_each(|item| self.place(item, shape, origin));
                assets.revision(mesh)
            }
            Source::Geometry(geometry) => {
                self.copy_instances(batch, queue, stride).map_err(|found| {
                    RenderError::InstanceSize {
                        geometry: geometry.path().into(),
                        found,
                        expected: stride,
                    }
                })?;
                assets.revision(geometry)
            }
        };
        self.ready.push(Ready {
            source: batch.source.clone(),
            material: batch.material.clone(),
            program,
            order: material.order,
            is_animated: parts().any(|part| part.is_animated),
            has_mirrored: self.instances[first_instance..].iter().any(|it| it.is_mirrored),
            buffers: first_buffer..self.buffers.len(),
            indices: shape.indices,
            elements: batch.elements.clone().unwrap_or(0..shape.elements),
            uniforms: first_uniform..self.uniforms.len(),
            textures: first_texture..self.textures.len(),
            stride,
            instances: first_instance..self.instances.len(),
            shape: revision,
        });
        Ok(())
    }

    fn place(
        &mut self,
        MeshItem { place, tint, is_marked }: &MeshItem,
        shape: &Shape,
        origin: DVec3,
    ) {
        let offset = (place.translation - origin).as_vec3();
        let local = Affine3A::from_mat3_translation(place.matrix3.as_mat3(), offset);
        let mut bounds = shape.bounds.moved(&local);
        bounds.half_size += shape.slack;
        let is_mirrored = local.matrix3.determinant() < 0.0;
        self.instances.push(Instance { bounds, start: self.all_bytes.len(), is_mirrored });
        let [x, y, z, _] = Mat4::from(local).transpose().to_cols_array_2d();
        let placement =
            Placement { rows: [x, y, z], tint: tint.to_array(), mark: (*is_marked).into() };
        self.all_bytes.extend_from_slice(bytes_of(&placement));
    }

    /// Fails with the size of an instance, if that is not `stride`.
    fn copy_instances(
        &mut self,
        batch: &Batch,
        queue: &RenderQueue,
        stride: usize,
    ) -> Result<(), usize> {
        if batch.bytes.len() != batch.instances.len() * stride {
            return Err(batch.bytes.len() / batch.instances.len());
        }
        let first = self.all_bytes.len();
        let instance = |(index, &bounds)| Instance {
            bounds,
            start: first + index * stride,
            is_mirrored: false,
        };
        self.instances
            .extend(queue.bounds[batch.instances.clone()].iter().enumerate().map(instance));
        self.all_bytes.extend_from_slice(&queue.bytes[batch.bytes.clone()]);
        Ok(())
    }

    /// Puts each transparent batch in order, from far to near.
    pub(crate) fn sort_transparent(&mut self, eye: Vec3) {
        for ready in self.ready.iter().filter(|ready| ready.order == DrawOrder::Transparent) {
            let distance = |instance: &Instance| instance.bounds.center.distance_squared(eye);
            self.instances[ready.instances.clone()].sort_unstable_by(|a, b| {
                distance(b).total_cmp(&distance(a)).then(a.start.cmp(&b.start))
            });
        }
    }

    /// Adds the calls of one pass, for the instances that it can see.
    pub(crate) fn cull(&mut self, pass: RenderPass, frustum: &Frustum) {
        for (index, ready) in self.ready.iter().enumerate() {
            let pipelines = match pass {
                RenderPass::Shadow(_) => ready.program.shadow,
                RenderPass::Outline => ready.program.outline,
                RenderPass::Lit(order) => Some(ready.program.lit).filter(|_| order == ready.order),
            };
            let Some(pipelines) = pipelines.filter(|_| !ready.elements.is_empty()) else {
                continue;
            };
            let windings = [false].into_iter().chain(ready.has_mirrored.then_some(true));
            for (pipeline, is_mirrored) in pipelines.into_iter().zip(windings) {
                // Layouts of every stride share the buffer, and a draw counts from its start.
                let first =
                    if ready.stride == 0 { 0 } else { self.bytes.len().div_ceil(ready.stride) };
                self.bytes.resize(self.bytes.len().max(first * ready.stride), 0);
                let mut instances = first as u32..first as u32;
                for instance in &self.instances[ready.instances.clone()] {
                    if instance.is_mirrored == is_mirrored && frustum.sees(&instance.bounds) {
                        self.bytes
                            .extend_from_slice(&self.all_bytes[instance.start..][..ready.stride]);
                        instances.end += 1;
                    }
                }
                if !instances.is_empty() {
                    self.calls.push(Call { pass, ready: index, pipeline, instances });
                }
            }
        }
    }

    /// The bytes of a call's instances.
    pub(crate) fn instances_of(&self, call: &Call) -> &[u8] {
        let stride = self.ready[call.ready].stride;
        &self.bytes[call.instances.start as usize * stride..call.instances.end as usize * stride]
    }

    /// Hashes all that the calls so far are drawn from. `motion` counts if any of them is animated.
    pub(crate) fn hash_calls(&self, motion: &[u8], state: &mut DefaultHasher) {
        for call in &self.calls {
            let ready = &self.ready[call.ready];
            (call.pipeline, ready.shape, &ready.elements, call.instances.len()).hash(state);
            self.textures[ready.textures.clone()].hash(state);
            state.write(cast_slice(&self.uniforms[ready.uniforms.clone()]));
            state.write(self.instances_of(call));
            state.write(if ready.is_animated { motion } else { &[] });
        }
    }
}

/// Puts a batch's own value in place of the parts'. Gives `None` if none of them declares it.
fn apply<'a>(
    name: &str,
    setting: Setting,
    parts: impl Iterator<Item = &'a ShaderPart>,
    (uniforms, textures): (&mut [Vec4], &mut [TextureId]),
) -> Option<()> {
    match setting {
        Setting::Uniform(value) => {
            uniforms[parts.flat_map(|part| &part.uniforms).position(|it| it.0 == name)?] = value
        }
        Setting::Texture(id) => {
            textures[parts.flat_map(|part| &part.textures).position(|it| it.name == name)?] = id
        }
    }
    Some(())
}
