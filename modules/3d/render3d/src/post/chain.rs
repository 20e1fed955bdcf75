//! Which passes a frame needs, and recording them.

use bytemuck::bytes_of;
use warpweft_backend_api::{Draw, DrawList, GpuError, PassDesc, PipelineId, Target, TextureId};
use warpweft_runtime::Settings;

use super::programs::{OwnPrograms, Programs};
use super::targets::{BLOOM_LEVELS, GradeTable, Slot, Targets};
use super::tuning::Tuning;
use super::{Post, PostStage};
use crate::scene::{Globals, Picture};
use crate::{RenderError, View3d};

/// What the scene hands over.
pub(crate) struct Input<'a> {
    pub(crate) picture: Picture,
    /// Those that [`Globals::declare`] names.
    pub(crate) textures: [TextureId; 3],
    pub(crate) globals: &'a Globals,
    pub(crate) view: &'a View3d,
    pub(crate) settings: &'a Settings,
}

/// All that the passes keep on the GPU.
#[derive(Default)]
pub(crate) struct Chain {
    programs: Option<Programs>,
    own_programs: OwnPrograms,
    targets: Targets,
    grade_table: GradeTable,
    /// One draw's, kept for the memory.
    uniforms: Vec<u8>,
}

impl Chain {
    /// A pass of the game's that is refused is left out, and spares the rest.
    pub(crate) fn record(
        &mut self,
        post: &Post,
        input: &Input<'_>,
        list: &mut DrawList,
    ) -> Result<(), RenderError> {
        let programs = match self.programs {
            Some(programs) => programs,
            None => *self.programs.insert(Programs::new(list)?),
        };
        self.targets.fit(input.view.size(), list);
        let grade_table = self.grade_table.get(&post.grade, list)?;
        let (tuning, outcome) = (Tuning::new(post, input.view, input.settings), Ok(()));
        Frame { chain: self, list, post, input, programs, tuning, grade_table, outcome }.record()
    }
}

struct Frame<'a> {
    chain: &'a mut Chain,
    list: &'a mut DrawList,
    post: &'a Post,
    input: &'a Input<'a>,
    programs: Programs,
    tuning: Tuning,
    grade_table: TextureId,
    /// The earliest of the game's passes that was refused.
    outcome: Result<(), GpuError>,
}

impl Frame<'_> {
    fn record(mut self) -> Result<(), RenderError> {
        let Self { post, programs, tuning, .. } = self;
        let has_own = |stage| post.passes.iter().any(|pass| pass.enabled && pass.stage == stage);
        for pass in &post.passes {
            let made = self.chain.own_programs.get(pass, self.list);
            self.outcome = self.outcome.and(made.map(drop));
        }

        let scene = self.input.picture.color;
        let aired = [scene, self.survey()?.unwrap_or(scene)];
        let (finish, reads) = if tuning.bloom_strength > 0.0 || has_own(PostStage::Light) {
            let light = self.fill(Slot::Light(0), programs.air, aired)?;
            let light = self.own_passes(PostStage::Light, Slot::Light, light)?;
            (programs.finish, [light, self.bloom(light)?.unwrap_or(light)])
        } else {
            (programs.air_and_finish, aired)
        };

        let is_scaled = self.input.view.size() != self.list.screen_size();
        if post.anti_aliasing || is_scaled || has_own(PostStage::Display) {
            let shown = self.fill(Slot::Display(0), finish, reads)?;
            let shown = self.own_passes(PostStage::Display, Slot::Display, shown)?;
            self.draw_tuned(Target::Screen, programs.edges, [shown; 2])?;
        } else {
            self.draw_tuned(Target::Screen, finish, reads)?;
        }
        Ok(self.outcome?)
    }

    fn survey(&mut self) -> Result<Option<TextureId>, GpuError> {
        if self.tuning.occlusion_strength == 0.0 && self.tuning.ray_strength == 0.0 {
            return Ok(None);
        }
        let scene = self.input.picture.color;
        let noisy = self.fill(Slot::Survey(0), self.programs.survey, [scene; 2])?;
        self.fill(Slot::Survey(1), self.programs.soften, [scene, noisy]).map(Some)
    }

    /// Blurs down through the levels, and then adds each to the one above.
    fn bloom(&mut self, light: TextureId) -> Result<Option<TextureId>, GpuError> {
        if self.tuning.bloom_strength == 0.0 {
            return Ok(None);
        }
        let Programs { bloom_pick, bloom_down, bloom_up, .. } = self.programs;
        let down = (1..BLOOM_LEVELS).map(|level| (level, bloom_down));
        let up = (0..BLOOM_LEVELS - 1).rev().map(|level| (level, bloom_up));
        let mut steps = [(0, bloom_pick)].into_iter().chain(down).chain(up);
        let step = |from, (level, pipeline)| self.fill(Slot::Bloom(level), pipeline, [from; 2]);
        steps.try_fold(light, step).map(Some)
    }

    /// `picture` is the first of a pair of slots. Gives the one that holds the result.
    fn own_passes(
        &mut self,
        stage: PostStage,
        pair: fn(usize) -> Slot,
        mut picture: TextureId,
    ) -> Result<TextureId, GpuError> {
        let mut turn = 1;
        for pass in self.post.passes.iter().filter(|pass| pass.enabled && pass.stage == stage) {
            let Ok(pipeline) = self.chain.own_programs.get(pass, self.list) else { continue };
            let target = self.chain.targets.get(pair(turn), self.list)?;
            let values = pass.uniforms.iter().map(|(_, value)| bytes_of(value));
            match self.draw(target.into(), pipeline, [picture; 2], values) {
                Ok(()) => (picture, turn) = (target, turn + 1),
                refused if self.outcome.is_ok() => self.outcome = refused,
                Err(_) => {}
            }
        }
        Ok(picture)
    }

    fn fill(
        &mut self,
        slot: Slot,
        pipeline: PipelineId,
        reads: [TextureId; 2],
    ) -> Result<TextureId, GpuError> {
        let target = self.chain.targets.get(slot, self.list)?;
        self.draw_tuned(target.into(), pipeline, reads).map(|()| target)
    }

    fn draw_tuned(
        &mut self,
        target: Target,
        pipeline: PipelineId,
        reads: [TextureId; 2],
    ) -> Result<(), GpuError> {
        let tuning = self.tuning;
        self.draw(target, pipeline, reads, [bytes_of(&tuning)])
    }

    fn draw<'v>(
        &mut self,
        target: Target,
        pipeline: PipelineId,
        [picture, aside]: [TextureId; 2],
        values: impl IntoIterator<Item = &'v [u8]>,
    ) -> Result<(), GpuError> {
        let Input { textures: [noise, ramp, shadows], globals, picture: scene, .. } = *self.input;
        let textures = [noise, ramp, shadows, picture, scene.depth, aside, self.grade_table];
        let uniforms = &mut self.chain.uniforms;
        uniforms.clear();
        uniforms.extend_from_slice(bytes_of(globals));
        values.into_iter().for_each(|value| uniforms.extend_from_slice(value));
        let mut draw = Draw::new(pipeline, 0..3).with_textures(&textures);
        draw.uniforms = uniforms;
        self.list.begin_pass(PassDesc::new(target))?.draw(draw)
    }
}
