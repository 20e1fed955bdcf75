//! Installing the UI, and its two systems.

use warpweft_assets::Assets;
use warpweft_backend_api::Devices;
use warpweft_ecs::prelude::*;
use warpweft_i18n::{I18nModule, Languages};
use warpweft_input::{Button, RawInput, RawInputModule};
use warpweft_runtime::{Clock, GameWorld, Module, Setup, When, Window};
use warpweft_stage::{Camera, Canvas, Stage, StageModule};

use crate::input::{Turn, hand_over};
use crate::source::Others;
use crate::text::Ruler;
use crate::{Claims, Theme, Ui, UiIntent, binding, paint};

/// Gives a world's widgets input in `When::Input`, and lays them out and draws them in
/// `When::Draw`. It brings in the stage, raw input and languages, unless they were added before it.
///
/// The world gets a [`Ui`] and a [`Theme`], and the engine its [`Claims`].
#[derive(Clone, Debug)]
pub struct UiModule {
    theme: Theme,
    controls: Vec<(Button, UiIntent)>,
    depth: f32,
}

impl Default for UiModule {
    fn default() -> Self {
        Self { theme: Theme::default(), controls: UiIntent::defaults(), depth: 1000.0 }
    }
}

impl UiModule {
    /// Sets the theme that the world starts with.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Says what a key or a pad's button means to the UI, or with `None` that it means nothing.
    #[must_use]
    pub fn with_control(mut self, button: impl Into<Button>, intent: Option<UiIntent>) -> Self {
        let button = button.into();
        self.controls.retain(|&(other, _)| other != button);
        self.controls.extend(intent.map(|intent| (button, intent)));
        self
    }

    /// Sets the UI's depth on the stage's screen layer. The default is 1,000.
    #[must_use]
    pub fn with_depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }
}

impl Module for UiModule {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.require::<StageModule>()?.require::<RawInputModule>()?.require::<I18nModule>()?;
        setup.services().provide(|services| {
            services.on(hand_over);
            Claims::default()
        });
        setup.world().insert_resource(self.theme.clone());
        setup.world().insert_resource(Ui::new(self.controls.clone(), self.depth));
        setup.add_system(When::Input, take_input).add_system(When::Draw, draw);
        Ok(())
    }
}

#[derive(SystemParam)]
struct Lent<'w> {
    stage: OutsideMut<'w, Stage>,
    claims: OutsideMut<'w, Claims>,
    assets: Outside<'w, Assets>,
    languages: Outside<'w, Languages>,
    raw: Outside<'w, RawInput>,
    window: Outside<'w, Window>,
    clock: Outside<'w, Clock>,
}

fn take_input(
    world: &mut World,
    Lent { mut stage, mut claims, assets, languages, raw, window, clock }: Lent,
    mut devices: Option<OutsideMut<Devices>>,
) -> SystemResult {
    Ok(world.lend_resource(|world, ui: &mut Ui| {
        let (theme, scale, stage) = (&*ui.setting.theme.clone(), ui.setting.scale, &mut *stage);
        let ruler = Ruler { stage, assets: &assets, languages: &languages, theme, scale };
        let (devices, seconds) = (devices.as_deref_mut(), clock.real_delta());
        ui.updated = Some(clock.frame());
        let events = window.events();
        Turn { ui, world, ruler, raw: &raw, events, played: 0, devices, seconds }.play(&mut claims);
    })?)
}

fn draw(
    world: &mut World,
    Lent { mut stage, mut claims, assets, languages, raw, window, clock }: Lent,
    (scene, game): (Option<Outside<World>>, Option<Outside<GameWorld>>),
    mut canvas: OutsideMut<Canvas>,
    mut bound: Scratch<Vec<Entity>>,
) -> SystemResult {
    if !window.is_visible() {
        return Ok(());
    }
    let others = Others { scene: scene.as_deref(), game: game.as_deref().map(|game| &**game) };
    binding::refresh_all(world, others, &mut bound)?;
    // A covered scene's camera has not been told of a new size.
    let camera = world.resource_mut::<Camera>()?;
    camera.set_surface(window.size(), window.pixel_ratio());
    let view = camera.screen_view();

    world.lend_resource(|world, ui: &mut Ui| {
        let is_on_top = ui.updated == Some(clock.frame());
        if !is_on_top {
            ui.let_go();
        }
        // Under a finger, the layout must hold still.
        if ui.grip.is_none() {
            ui.focus.is_quiet |= raw.is_touch() && !ui.setting.is_touch;
            ui.setting.is_touch = raw.is_touch();
        }
        ui.setting.screen = view.viewport;
        ui.setting.take_in(world.resource()?, &window, &languages, &mut stage, &assets);

        let (theme, scale, stage) = (&*ui.setting.theme.clone(), ui.setting.scale, &mut *stage);
        let ruler = &mut Ruler { stage, assets: &assets, languages: &languages, theme, scale };
        ui.arrange(world, others, ruler)?;
        paint::paint(ui, world, ruler, is_on_top);
        ui.picture.draw(&mut canvas, view, ui.depth);
        if is_on_top {
            ui.claim(&mut claims);
        }
        SystemResult::Ok(())
    })?
}
