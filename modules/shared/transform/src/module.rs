//! Installing the systems, and saving the components.

use warpweft_ecs::{Codecs, SnapshotError, SystemResult};
use warpweft_runtime::{Module, Setup, When};

use crate::interpolation::{Alpha, read_alpha, remember};
use crate::propagation::{place_in_frame, place_in_step};
use crate::removals;
use crate::{
    Interpolated2d, Interpolated3d, StepTransform2d, StepTransform3d, Transform2d, Transform3d,
    WorldTransform2d, WorldTransform3d,
};

/// Keeps world transforms up to date, in 2D and in 3D.
///
/// Systems of one phase run in the order in which they were added, so add it before those that read
/// a step transform in `When::FixedStart` or `When::FixedLate`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TransformModule;

impl Module for TransformModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().insert_resource(Alpha(1.0));
        removals::watch::<Transform2d>(setup.world());
        removals::watch::<Transform3d>(setup.world());
        setup
            .add_system(When::FixedStart, remember::<Transform2d>)
            .add_system(When::FixedStart, remember::<Transform3d>);
        for when in [When::FixedStart, When::FixedLate] {
            setup
                .add_system(when, place_in_step::<StepTransform2d>)
                .add_system(when, place_in_step::<StepTransform3d>);
        }
        setup
            .add_system(When::Interpolation, read_alpha)
            .add_system(When::Transforms, place_in_frame::<WorldTransform2d>)
            .add_system(When::Transforms, place_in_frame::<WorldTransform3d>);
        Ok(())
    }
}

/// Lets snapshots hold this crate's components. What is drawn is worked out again after a load.
///
/// # Errors
/// If one of the types has a codec under another name.
pub fn add_codecs(codecs: &mut Codecs) -> Result<(), SnapshotError> {
    codecs.component::<Transform2d>("warpweft.transform2d", 1)?;
    codecs.component::<Transform3d>("warpweft.transform3d", 1)?;
    codecs.component::<StepTransform2d>("warpweft.step_transform2d", 1)?;
    codecs.component::<StepTransform3d>("warpweft.step_transform3d", 1)?;
    codecs.placeholder::<WorldTransform2d>("warpweft.world_transform2d")?;
    codecs.placeholder::<WorldTransform3d>("warpweft.world_transform3d")?;
    codecs.placeholder::<Interpolated2d>("warpweft.interpolated2d")?;
    codecs.placeholder::<Interpolated3d>("warpweft.interpolated3d")?;
    Ok(())
}
