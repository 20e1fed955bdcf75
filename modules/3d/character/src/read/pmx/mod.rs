//! PMX 2.0 and 2.1, the models of MikuMikuDance.

mod cursor;
mod materials;
mod morphs;
mod physics;

use glam::{Affine3A, Vec3};
use warpweft_assets::LoadError;

use super::album::Album;
use super::{BONES, Fetch, IMAGES, Limit, MATERIALS, MORPHS, TRIANGLES, VERTICES};
use crate::model::{Binding, Local, Skeleton};
use crate::{Bone, Model, ModelFormat, ModelVertex};
use cursor::{Cursor, List};

pub(super) const MARK: &[u8] = b"PMX";

const PANELS: Limit = Limit(1 << 14, "display panels");
const BODIES: Limit = Limit(1 << 16, "rigid bodies");
const JOINTS: Limit = Limit(1 << 16, "joints");

pub(super) fn read<'a>(bytes: &'a [u8], fetch: Fetch<'a>) -> Result<Model, LoadError> {
    let file = &mut Cursor::open(bytes)?;
    let (name, comment) = (file.name()?, file.name()?);
    let vertices = file.section("vertex", VERTICES, vertex)?;
    let triangles = triangles(file)?;
    let textures = file.section("texture", IMAGES, Cursor::text)?;
    let mut left = 0..triangles.len() as u32;
    let materials = file.section("material", MATERIALS, |file| materials::read(file, &mut left))?;
    let bones = file.section("bone", BONES, bone)?;
    let mut entries = 0;
    let morphs = file.section("morph", MORPHS, |file| morphs::read(file, &mut entries))?;
    file.section("display panel", PANELS, skip_panel)?;
    let rigid_bodies = file.section("rigid body", BODIES, physics::body)?;
    // Some exporters stop here. The soft bodies of 2.1, which come last, are not read.
    let joints =
        if file.is_at_end() { Vec::new() } else { file.section("joint", JOINTS, physics::joint)? };

    file.close(List::Vertices, "vertex", vertices.len())?;
    file.close(List::Textures, "texture", textures.len())?;
    file.close(List::Materials, "material", materials.len())?;
    file.close(List::Bones, "bone", bones.len())?;
    file.close(List::Morphs, "morph", morphs.len())?;
    file.close(List::Bodies, "rigid body", rigid_bodies.len())?;

    let binding = |(index, bone): (usize, &Bone)| {
        Binding::new(index, Affine3A::from_translation(-bone.rest_position))
    };
    let bindings =
        [Binding::STILL].into_iter().chain(bones.iter().enumerate().map(binding)).collect();
    let skeleton = skeleton(bones)?;
    let mut album = Album::default();
    let materials = materials::dress(materials, &textures, fetch, &mut album)?;
    let (format, Album { images, warnings, .. }) =
        (ModelFormat::Pmx { comment, rigid_bodies, joints }, album);
    let clips = Vec::new();
    Ok(Model {
        name,
        format,
        vertices,
        triangles,
        materials,
        images,
        skeleton,
        bindings,
        morphs,
        clips,
        warnings,
    })
}

/// Binding 0 is for a vertex with no bone, and each bone's is one more than its index.
fn vertex(file: &mut Cursor) -> Result<ModelVertex, LoadError> {
    const SPHERICAL: usize = 3;

    let mut vertex = ModelVertex::new(file.position()?, 0);
    (vertex.normal, vertex.uv) = (file.direction()?, file.floats()?.into());
    file.take(16 * file.extra_uvs)?;

    // Spherical and dual-quaternion weights are blended as the linear ones are.
    let kind = file.choice(5, "kind of weight")?;
    let mut bones = [None; 4];
    for bone in &mut bones[..[1, 2, 4, 2, 4][kind]] {
        *bone = file.index(List::Bones)?;
    }
    let weights = match kind {
        0 => [1.0, 0.0, 0.0, 0.0],
        1 | SPHERICAL => file.float().map(|first| [first, 1.0 - first, 0.0, 0.0])?,
        _ => file.floats()?,
    };
    let influence =
        |slot: usize| bones[slot].map_or((0, 0.0), |bone| ((bone + 1) as u16, weights[slot]));
    vertex.bind(&mut [0, 1, 2, 3].map(influence));

    let (centers, edge_scale) = (if kind == SPHERICAL { 36 } else { 0 }, 4);
    file.take(centers + edge_scale)?;
    Ok(vertex)
}

fn triangles(file: &mut Cursor) -> Result<Vec<[u32; 3]>, LoadError> {
    let corners = file.heading(TRIANGLES)?;
    if corners % 3 != 0 {
        return Err(file.fault(format_args!("{corners} corners do not make whole triangles")));
    }
    file.items("triangle", corners / 3, TRIANGLES, |file| {
        let [a, b, c] = [file.vertex()?, file.vertex()?, file.vertex()?];
        Ok([a, c, b])
    })
}

/// Its place is the model's until [`skeleton`] makes it its parent's.
fn bone(file: &mut Cursor) -> Result<Bone, LoadError> {
    const TAIL_IS_BONE: u16 = 0x1;
    const HAS_IK: u16 = 0x20;
    const INHERITS_ROTATION: u16 = 0x100;
    const INHERITS_POSITION: u16 = 0x200;
    /// A fixed axis, its own axes and a parent in another model, with the bytes that each adds.
    const EXTRAS: [(u16, usize); 3] = [(0x400, 12), (0x800, 24), (0x2000, 4)];

    let (name, position, parent) = (file.name()?, file.position()?, file.index(List::Bones)?);
    let mut bone = Bone { rest_position: position, ..Bone::new(name, parent, Local::at(position)) };
    let (_layer, flags) = (file.count()?, file.flags()?);
    let has = |flag: u16| flags & flag != 0;
    if has(TAIL_IS_BONE) {
        file.unchecked_index(List::Bones)?;
    } else {
        file.position()?;
    }
    if has(INHERITS_ROTATION | INHERITS_POSITION) {
        let (source, share) = (file.index(List::Bones)?, file.float()?);
        bone.inherits = source.filter(|_| has(INHERITS_ROTATION)).map(|source| (source, share));
    }
    file.take(EXTRAS.iter().filter(|(flag, _)| has(*flag)).map(|(_, bytes)| bytes).sum())?;
    if has(HAS_IK) {
        let (_target, _loops_and_limit) = (file.unchecked_index(List::Bones)?, file.take(8)?);
        for _link in 0..file.count()? {
            let (_bone, has_limits) = (file.unchecked_index(List::Bones)?, file.byte()? != 0);
            file.take(if has_limits { 24 } else { 0 })?;
        }
    }
    Ok(bone)
}

fn skeleton(mut bones: Vec<Bone>) -> Result<Skeleton, LoadError> {
    for index in 0..bones.len() {
        let parent = bones[index].parent.map_or(Vec3::ZERO, |parent| bones[parent].rest_position);
        bones[index].rest.position -= parent;
    }
    Skeleton::new(bones, Affine3A::IDENTITY)
        .map_err(|bone| LoadError::invalid(format_args!("bone {bone}: it is its own ancestor")))
}

/// An editor's list of bones and morphs.
fn skip_panel(file: &mut Cursor) -> Result<(), LoadError> {
    let (_name, _is_special) = (file.name()?, file.byte()?);
    for _ in 0..file.count()? {
        let list = [List::Bones, List::Morphs][file.choice(2, "kind of entry")?];
        file.unchecked_index(list)?;
    }
    Ok(())
}
