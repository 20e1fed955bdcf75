//! Covering the screen while something changes, and letterbox bars.

mod letterbox;
mod look;
mod queue;
mod wipe;

use glam::UVec2;
use warpweft_assets::{Assets, Image};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{
    Clock, DrawEnded, FrameStarted, Module, SceneChanged, Scenes, Services, Settings, Setup, When,
    Window,
};
use warpweft_stage::{Camera, Canvas, Layer, Rect, StageModule};

pub use letterbox::Letterbox;
pub use look::{Cover, Transition};
pub use queue::{Covered, Transitions};
pub use wipe::Toward;

/// Gives the engine its [`Transitions`], and the world a [`Letterbox`] unless it has one. It brings in the
/// stage.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TransitionsModule;

impl Module for TransitionsModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?;
        let services = setup.services();
        if !services.has::<Transitions>() {
            let pattern = services.get_mut::<Assets>()?.add("warpweft: wipe", wipe::pattern()?);
            services.insert(Transitions::new(pattern));
            services.on(advance);
            services.on(notice_failure);
            services.on(draw);
        }
        setup.world().init_resource::<Letterbox>();
        setup.world().reserve_events::<Covered>(1);
        setup
            .add_system(When::Input, tell)
            .add_system(When::Timers, letterbox::slide)
            .add_system(When::Draw, letterbox::draw)
            .add_system(When::Draw, measure);
        Ok(())
    }
}

fn advance(_: &FrameStarted, services: &mut Services) -> SystemResult {
    services.lend(|transitions: &mut Transitions, rest| {
        let is_loading = rest.get::<Scenes>().is_ok_and(|scenes| scenes.loading().is_some());
        if let Some(change) = transitions.advance(rest.get::<Clock>()?.real_delta(), is_loading) {
            change(rest.get_mut().inspect_err(|_| transitions.abandon())?);
        }
        if let Some(picture) = transitions.spent_picture() {
            rest.get_mut::<Assets>()?.remove(&picture);
        }
        Ok(())
    })?
}

fn notice_failure(change: &SceneChanged, services: &mut Services) -> SystemResult {
    let transitions = services.get_mut::<Transitions>()?;
    if matches!(change, SceneChanged::Failed(_)) && transitions.is_waiting() {
        transitions.abandon();
    }
    Ok(())
}

fn tell(transitions: Outside<Transitions>, mut covered: EventWriter<Covered>) {
    covered.send_batch(transitions.news.clone());
}

/// Scenes draw from the bottom up, so the top one has the last word.
fn measure(camera: Res<Camera>, mut transitions: OutsideMut<Transitions>) {
    transitions.view = camera.screen_view();
}

fn draw(_: &DrawEnded, services: &mut Services) -> SystemResult {
    services.lend(|transitions: &mut Transitions, rest| {
        let [width, height] = rest.get::<Window>()?.size();
        if transitions.wants_picture() {
            let blank = Image::from_fn(width, height, |_, _| [0; 4])?;
            let picture = rest.get_mut::<Assets>()?.add("warpweft: crossfade", blank);
            warpweft_stage::capture_screen(rest, transitions.picture.insert(picture))?;
        }
        let Some((transition, amount, revealing)) = transitions.showing() else { return Ok(()) };

        // The screen layer's grid, carried on over the bars, where an overlay may have drawn.
        let mut view = transitions.view;
        view.corner = view.to_layer(glam::Vec2::ZERO);
        view.viewport = Rect { min: glam::Vec2::ZERO, max: UVec2::new(width, height).as_vec2() };
        view.snap = false;

        let settings = rest.get::<Settings>()?;
        let is_calm = settings.reduced_motion || settings.reduced_effects;
        let cover = Cover { area: view.visible(), amount, revealing, color: transition.color };
        let pen = rest.get_mut::<Canvas>()?.pen(Layer::Screen);
        transition.paint(pen, &cover, is_calm, &transitions.pattern, transitions.picture.as_ref());
        warpweft_stage::draw_over(rest, view)
    })?
}
