//! Where a model's bones are, and how far its morphs are mixed in.

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::model::{Local, slerp};
use crate::{Model, ModelClip, MorphEffect};

/// One moment of a [`Model`]. Everything is in the model's space.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    mixed: Mix,
    /// One clip, on its way into the mix.
    sampled: Mix,
    places: Vec<Affine3A>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Mix {
    bones: Vec<Local>,
    morphs: Vec<f32>,
}

impl Mix {
    fn reset(&mut self, model: &Model) {
        self.bones.clear();
        self.bones.extend(model.bones().iter().map(|bone| bone.rest));
        self.morphs.clear();
        self.morphs.extend(model.morphs.iter().map(|morph| morph.rest_weight));
    }
}

impl Pose {
    /// From a bone's space to the model's. Multiply the entity's transform by it to hang a prop there.
    pub fn bone(&self, index: usize) -> Option<Affine3A> {
        self.places.get(index).copied()
    }

    /// The weight of each morph, with those of its groups.
    pub fn morphs(&self) -> &[f32] {
        &self.mixed.morphs
    }

    /// The matrices that the [`bindings`](crate::ModelVertex::bindings) of the vertices refer to.
    pub fn skin(&self, model: &Model) -> impl Iterator<Item = Affine3A> {
        model.skin(&self.places)
    }

    /// Where a vertex is drawn, once it is morphed and skinned.
    pub fn vertex(&self, model: &Model, index: usize) -> Option<Vec3> {
        let vertex = model.vertices.get(index)?;
        let offsets = model.morphs.iter().zip(self.morphs()).filter_map(|(morph, &weight)| {
            let offsets = if weight == 0.0 { &[] } else { morph.vertex_offsets() };
            let found = offsets.binary_search_by_key(&index, |it| it.vertex as usize).ok()?;
            Some(offsets[found].position * weight)
        });
        let position = vertex.position + offsets.sum::<Vec3>();
        let moved = vertex.influences().map(|(binding, weight)| {
            model.bindings[binding].matrix(&self.places).transform_point3(position) * weight
        });
        Some(moved.sum())
    }

    /// The least and the greatest corner of a box that holds every vertex, while the weights of morphs are
    /// between -1 and 1. It is found from the bones, so it is quick and a little loose.
    pub fn bounds(&self, model: &Model) -> Option<[Vec3; 2]> {
        let boxes = model.bindings.iter().filter_map(|binding| {
            let ([min, max], matrix) = (binding.reach?, binding.matrix(&self.places));
            let middle = matrix.transform_point3(min.midpoint(max));
            let half = matrix.matrix3.abs() * ((max - min) / 2.0);
            Some([middle - half, middle + half])
        });
        boxes.reduce(|[low, high], [min, max]| [low.min(min), high.max(max)])
    }

    pub(crate) fn reset(&mut self, model: &Model) {
        self.mixed.reset(model);
    }

    /// Moves a share of the way to a moment of a clip, or with none to rest.
    pub(crate) fn mix_in(&mut self, model: &Model, moment: Option<(&ModelClip, f32)>, share: f32) {
        let Self { mixed, sampled, .. } = self;
        sampled.reset(model);
        if let Some((clip, time)) = moment {
            clip.sample(time, &mut sampled.bones, &mut sampled.morphs);
        }
        if share >= 1.0 {
            return std::mem::swap(mixed, sampled);
        }
        for (bone, &goal) in mixed.bones.iter_mut().zip(&sampled.bones) {
            *bone = bone.lerp(goal, share);
        }
        for (weight, goal) in mixed.morphs.iter_mut().zip(&sampled.morphs) {
            *weight += (goal - *weight) * share;
        }
    }

    pub(crate) fn turn(&mut self, model: &Model, bone: usize, rotation: Quat) {
        let own = &mut self.mixed.bones[bone].rotation;
        *own = model.bones()[bone].localize(rotation) * *own;
    }

    pub(crate) fn set_morph(&mut self, morph: usize, weight: f32) {
        self.mixed.morphs[morph] = weight;
    }

    /// Passes on what is inherited and grouped, and places the bones.
    pub(crate) fn settle(&mut self, model: &Model) {
        let Mix { bones, morphs } = &mut self.mixed;
        for &heir in &model.skeleton.heirs {
            if let Some((source, share)) = model.bones()[heir].inherits {
                let part = slerp(Vec4::W, bones[source].rotation.into(), share);
                bones[heir].rotation *= Quat::from_vec4(part.normalize_or(Vec4::W));
            }
        }
        model.skeleton.place(|bone| bones[bone], &mut self.places);

        let is_group = |morph: usize| matches!(model.morphs[morph].effect, MorphEffect::Group(_));
        for (group, morph) in model.morphs.iter().enumerate() {
            if let MorphEffect::Group(members) = &morph.effect {
                for &(member, share) in members.iter().filter(|(member, _)| !is_group(*member)) {
                    morphs[member] += morphs[group] * share;
                }
            }
        }
    }
}
