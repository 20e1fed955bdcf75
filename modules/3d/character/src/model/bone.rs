//! The tree of bones, and how vertices hang on it.

use glam::{Affine3A, Quat, Vec3};

/// A part of a model's skeleton.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// It may be empty, or the same as another's.
    pub name: String,
    /// The bone that carries it.
    pub parent: Option<usize>,
    /// Another bone, and the share of that one's rotation that it takes on.
    pub inherits: Option<(usize, f32)>,
    /// Where it is at rest, in the model's space.
    pub rest_position: Vec3,
    pub(crate) rest: Local,
    /// From the axes of its parent at rest to the model's.
    pub(crate) parent_axes: Affine3A,
}

impl Bone {
    pub(crate) fn new(name: String, parent: Option<usize>, rest: Local) -> Self {
        let (rest_position, parent_axes) = (Vec3::ZERO, Affine3A::IDENTITY);
        Self { name, parent, inherits: None, rest_position, rest, parent_axes }
    }

    /// A rotation about the model's axes, as one about its parent's.
    pub(crate) fn localize(&self, rotation: Quat) -> Quat {
        let axes = self.parent_axes.matrix3;
        let axis = axes.transpose() * rotation.xyz() * axes.determinant().signum();
        let axis = axis.normalize_or_zero() * rotation.xyz().length();
        Quat::from_vec4(axis.extend(rotation.w).normalize_or(Quat::IDENTITY.into()))
    }
}

/// A bone's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Local {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl Local {
    pub(crate) fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    pub(crate) bones: Vec<Bone>,
    /// The bones that inherit a rotation, each after the one that it inherits from.
    pub(crate) heirs: Vec<usize>,
    /// Every bone, each after its parent.
    order: Vec<usize>,
    /// From the file's space to the model's.
    root: Affine3A,
}

impl Skeleton {
    /// Fails with a bone that is its own ancestor. A ring of heirs is cut, as editors allow one.
    pub(crate) fn new(mut bones: Vec<Bone>, root: Affine3A) -> Result<Self, usize> {
        let (order, rings) = sorted(bones.len(), |bone| bones[bone].parent);
        if let Some(&bone) = rings.first() {
            return Err(bone);
        }
        let (mut heirs, rings) = sorted(bones.len(), |bone| Some(bones[bone].inherits?.0));
        rings.into_iter().for_each(|bone| bones[bone].inherits = None);
        heirs.retain(|&bone| bones[bone].inherits.is_some());

        let mut skeleton = Self { bones, heirs, order, root };
        let rest = skeleton.at_rest();
        for (bone, place) in skeleton.bones.iter_mut().zip(&rest) {
            bone.rest_position = place.translation.into();
            bone.parent_axes = bone.parent.map_or(root, |parent| rest[parent]);
        }
        Ok(skeleton)
    }

    pub(crate) fn at_rest(&self) -> Vec<Affine3A> {
        let mut places = Vec::new();
        self.place(|bone| self.bones[bone].rest, &mut places);
        places
    }

    /// Works out where each bone is in the model's space.
    pub(crate) fn place(&self, local: impl Fn(usize) -> Local, places: &mut Vec<Affine3A>) {
        places.resize(self.bones.len(), Affine3A::IDENTITY);
        for &bone in &self.order {
            let parent = self.bones[bone].parent.map_or(self.root, |parent| places[parent]);
            places[bone] = parent * local(bone).matrix();
        }
    }
}

/// Orders indices so that each follows what it needs, and gives those whose need closes a ring.
fn sorted(count: usize, needs: impl Fn(usize) -> Option<usize>) -> (Vec<usize>, Vec<usize>) {
    let (mut order, mut rings) = (Vec::with_capacity(count), Vec::new());
    let mut reached_from = vec![None; count];
    for start in 0..count {
        let (first, mut next) = (order.len(), Some(start));
        while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
            reached_from[index] = Some(start);
            order.push(index);
            next = needs(index);
        }
        if next.is_some_and(|index| reached_from[index] == Some(start)) {
            rings.extend(order.last());
        }
        order[first..].reverse();
    }
    (order, rings)
}

/// What a vertex's weight refers to. A bone has one for each skin that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    /// With none, its vertices stay where they are.
    bone: Option<usize>,
    /// From the space of the vertices to the bone's.
    inverse: Affine3A,
    /// The corners of a box around its vertices, however they are morphed.
    pub(crate) reach: Option<[Vec3; 2]>,
}

impl Binding {
    pub(crate) const STILL: Self = Self { bone: None, inverse: Affine3A::IDENTITY, reach: None };

    pub(crate) fn new(bone: usize, inverse: Affine3A) -> Self {
        Self { bone: Some(bone), inverse, reach: None }
    }

    pub(crate) fn matrix(&self, bones: &[Affine3A]) -> Affine3A {
        let place = self.bone.and_then(|bone| bones.get(bone));
        place.map_or(Affine3A::IDENTITY, |&place| place * self.inverse)
    }

    pub(super) fn take_in(&mut self, min: Vec3, max: Vec3) {
        let [low, high] = self.reach.unwrap_or([min, max]);
        self.reach = Some([low.min(min), high.max(max)]);
    }
}
