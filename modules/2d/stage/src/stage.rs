//! The service that draws, and what it drew.

use std::fmt;

use glam::Vec2;
use warpweft_assets::{Assets, Handle, Image};
use warpweft_backend_api::DrawList;
use warpweft_ecs::SystemResult;
use warpweft_runtime::{FrameEnded, FrameStarted, Services};

use crate::draw::{Call, DrawFailures, Frame, failure_drawing};
use crate::gpu::{Limits, Resources};
use crate::text::Shaper;
use crate::{Blend, Canvas, Font, Instance, Layer, Rect, Region, TextStyle, View};

/// The service that holds the stage's textures and fonts, and what it last drew. It needs no GPU.
pub struct Stage {
    pub(crate) frame: Frame,
    pub(crate) resources: Resources,
    pub(crate) shaper: Shaper,
    pub(crate) draw_failures: Option<DrawFailures>,
    /// Kept for its memory.
    pub(crate) line: String,
    limits: Limits,
}

/// One draw call.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Batch<'a> {
    /// The image that it is drawn into, or with none the window.
    pub target: Option<&'a Handle<Image>>,
    /// The layer that it is from. A background and a flash count as the screen's.
    pub layer: Layer,
    /// Where that layer lands.
    pub view: View,
    /// How it mixes with what is under it.
    pub blend: Blend,
    /// What it is cut to, in its layer.
    pub clip: Option<Rect>,
    /// The texture that its instances' regions are on, if any has one. See [`Stage::locate`].
    pub sheet: Option<u16>,
    /// The parameters of its [`Effect`](crate::Effect), if it has one.
    pub params: Option<[f32; 4]>,
    /// What it draws, from the bottom up.
    pub instances: &'a [Instance],
}

impl Stage {
    pub(crate) fn new(limits: Limits, list: &DrawList) -> Self {
        Self {
            frame: Frame::default(),
            resources: Resources::new(limits, list),
            shaper: Shaper::default(),
            draw_failures: failure_drawing(cfg!(debug_assertions)),
            line: String::new(),
            limits,
        }
    }

    /// The batches of this frame so far, in order. They stay until the next frame starts.
    pub fn batches(&self) -> impl Iterator<Item = Batch<'_>> {
        self.frame.calls.iter().map(|Call { target, view, queue, span }| {
            let queue = &self.frame.queues[*queue];
            Batch {
                target: target.as_ref(),
                layer: queue.layer,
                view: *view,
                blend: span.style.blend,
                clip: span.style.clip,
                sheet: span.sheet,
                params: span.style.effect.map(|(_, params)| params),
                instances: &queue.finished.0
                    [span.instances.start as usize..span.instances.end as usize],
            }
        })
    }

    /// The sheet that an image is on and its region there, once it has been drawn.
    pub fn locate(&self, image: &Handle<Image>, assets: &Assets) -> Option<(u16, Region)> {
        let spot = self.resources.sheets.find(assets.revision(image)?)?;
        Some((spot.sheet, spot.region))
    }

    /// The size of the block that a text takes, once its font has loaded. Drawing it then does not
    /// shape it again.
    pub fn measure(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Option<Vec2> {
        self.shaper.refresh_fonts(assets);
        self.shaper.layout(text, style, assets).map(|layout| layout.size)
    }

    /// How far the baseline of a text's first line is below the top of its block, for setting texts
    /// of several sizes side by side.
    pub fn baseline(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Option<f32> {
        self.shaper.refresh_fonts(assets);
        self.shaper.layout(text, style, assets).map(|layout| layout.baseline)
    }

    /// The fonts in which a character is looked for when a text's own font lacks it, in order. The
    /// built-in font comes after them.
    pub fn fallback_fonts_mut(&mut self) -> &mut Vec<Handle<Font>> {
        &mut self.shaper.fallbacks
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").field("batches", &self.frame.calls.len()).finish_non_exhaustive()
    }
}

pub(crate) fn begin_frame(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|stage: &mut Stage, rest| {
        stage.frame.clear();
        rest.lend(|list: &mut DrawList, rest| {
            if stage.resources.context != list.context() {
                stage.resources = Resources::new(stage.limits, list);
            }
            let assets = rest.get::<Assets>()?;
            stage.resources.sweep(assets, list);
            stage.shaper.refresh_fonts(assets);
            stage.shaper.sweep();
            Ok(())
        })?
    })?
}

pub(crate) fn end_frame(_: &FrameEnded, services: &mut Services) -> SystemResult {
    // No world has taken what is left, as when the window is hidden.
    services.get_mut::<Canvas>()?.0.clear();
    for refusal in std::mem::take(&mut services.get_mut::<Stage>()?.resources.sheets.refusals) {
        services.report("stage", refusal);
    }
    Ok(())
}
