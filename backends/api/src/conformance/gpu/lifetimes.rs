//! Deleting what is in use, reusing indices, and things that fail.

use super::Checks;
use super::rig::*;
use crate::conformance::{Outcome, checks, ensure, needs};
use crate::{GpuError, PassDesc, PipelineDesc, TextureDesc};

pub(super) const CHECKS: Checks = checks![
    a_bound_texture_can_be_deleted_and_replaced,
    a_target_can_be_deleted_and_replaced,
    a_shader_can_be_deleted_and_replaced,
    a_broken_shader_spares_the_other_draws,
    everything_can_be_rebuilt_after_a_lost_context,
];

fn a_bound_texture_can_be_deleted_and_replaced(rig: &mut Rig<'_>) -> Outcome {
    let copy =
        rig.pipeline(patch_shader("texture(swatch, uv)").with_texture("swatch"), |desc| desc)?;
    let target = rig.target([2, 1])?;
    for (area, letter) in [(LEFT, "R"), (RIGHT, "G")] {
        let swatch = rig.texture(TextureDesc::new("swatch", [1, 1]), &texels(letter))?;
        paint(
            &mut rig.list.begin_pass(PassDesc::new(target))?,
            copy,
            patch(area, CLEAR),
            &[swatch],
        )?;
        rig.list.delete_texture(swatch);
    }
    rig.expect(target, "RG")
}

fn a_target_can_be_deleted_and_replaced(rig: &mut Rig<'_>) -> Outcome {
    let flat = rig.flat(|desc| desc)?;
    for (size, patch, picture) in [
        ([2, 1], patch(LEFT, RED), "R."),
        ([2, 1], patch(RIGHT, BLUE), ".B"),
        ([1, 2], patch(TOP, GREEN), "G ."),
    ] {
        let target = rig.target(size)?;
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, flat, patch, &[])?;
        rig.expect(target, picture)?;
        rig.list.delete_texture(target);
    }
    Ok(())
}

fn a_shader_can_be_deleted_and_replaced(rig: &mut Rig<'_>) -> Outcome {
    let target = rig.target([2, 1])?;
    for (area, color) in [(LEFT, "tint"), (RIGHT, "tint.grba")] {
        let shader = rig.list.create_shader(patch_shader(color))?;
        let spare = rig.list.create_pipeline(PipelineDesc::new("spare", shader))?;
        let pipeline = rig.list.create_pipeline(PipelineDesc::new("used", shader))?;
        rig.list.delete_pipeline(spare);
        paint(&mut rig.list.begin_pass(PassDesc::new(target))?, pipeline, patch(area, RED), &[])?;
        rig.list.delete_shader(shader);
    }
    rig.expect(target, "RG")
}

fn a_broken_shader_spares_the_other_draws(rig: &mut Rig<'_>) -> Outcome {
    // A backend that makes no pixels need not compile anything.
    needs(rig.list.capabilities().read_back)?;
    let mut shader = patch_shader("misspelt");
    shader.label = "broken".into();
    let (broken, flat, target) =
        (rig.pipeline(shader, |desc| desc)?, rig.flat(|desc| desc)?, rig.target([2, 2])?);
    let mut pass = rig.list.begin_pass(PassDesc::new(target))?;
    paint(&mut pass, flat, patch(LEFT, RED), &[])?;
    paint(&mut pass, broken, patch(ALL, BLUE), &[])?;
    paint(&mut pass, flat, patch(TOP, GREEN), &[])?;
    drop(pass);
    let outcome = rig.list.submit(rig.gpu);
    ensure!(
        matches!(&outcome, Err(GpuError::Shader { label, log }) if label == "broken" && log.contains("misspelt")),
        "it gave {outcome:?}, not one error with the shader's label and the compiler's log"
    );
    rig.expect(target, "GG R.")
}

fn everything_can_be_rebuilt_after_a_lost_context(rig: &mut Rig<'_>) -> Outcome {
    for picture in ["RG", "BY"] {
        let texture = rig.texture(TextureDesc::new("picture", [2, 1]), &texels(picture))?;
        let shown = rig.show(
            [2, 1],
            patch_shader("texture(picture, uv)").with_texture("picture"),
            &[texture],
        )?;
        rig.expect(shown, picture)?;
        rig.list.lose_context();
    }
    Ok(())
}
