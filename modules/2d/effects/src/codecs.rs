//! Saving this crate's types.

use warpweft_ecs::{Codecs, SnapshotError};

use crate::{Chimney, Cull, Flower, Hit, HitStop, Hittable, Light, Parallax, ParticleEmitter};

/// Lets snapshots hold this crate's components, and hit-stops that are under way. It adds
/// [the stage's](warpweft_stage::add_codecs) too, which those require.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    warpweft_stage::add_codecs(codecs)?;
    codecs.component::<Hittable>("warpweft.hittable", 1)?;
    codecs.component::<Cull>("warpweft.cull", 1)?;
    codecs.component::<ParticleEmitter>("warpweft.particle_emitter", 1)?;
    codecs.component::<Flower>("warpweft.flower", 1)?;
    codecs.component::<Chimney>("warpweft.chimney", 1)?;
    codecs.component::<Light>("warpweft.light2d", 1)?;
    codecs.component::<Parallax>("warpweft.parallax", 1)?;
    codecs.resource::<HitStop>("warpweft.hit_stop", 1)?;
    codecs.event::<Hit>("warpweft.hit", 1)?;
    Ok(())
}
