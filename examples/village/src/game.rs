//! The game as a whole: its modules, its scene, and the order in which systems run.

use std::path::PathBuf;

use example_harness::Game;
use village_art::palette::INK;
use warpweft::anim::ClipsModule;
use warpweft::backend::PlatformEvent;
use warpweft::climate::WeatherKind;
use warpweft::debug::DebugModule;
use warpweft::effects::{AmbientModule, FxModule, ParticlesModule, TransitionsModule};
use warpweft::nav::NavModule;
use warpweft::pixel::{
    DarknessModule, EvaporationModule, PaintLayerModule, SwayModule, VignetteModule,
};
use warpweft::prelude::*;
use warpweft::runtime::Error;
use warpweft::stage::{Layers, Scaling, Sorting};
use warpweft::tilemap::TilemapModule;

use crate::files::{self, Kit};
use crate::script::Script;
use crate::story::saves::{self, Keeper};
use crate::story::{self, interest, request};
use crate::{Land, Progress, Tally, controls, fight, foes, hero, hud, land, place, props, screens};
use crate::{sky, sound, villagers, walker};

/// How much of the world is seen, in its pixels, and the same in a window that is higher than it is wide.
const VIEW: Vec2 = vec2(320.0, 180.0);
const UPRIGHT_VIEW: Vec2 = vec2(192.0, 352.0);

/// The game, with its demo script.
#[derive(Clone, Debug)]
pub struct Village {
    play: Play,
    script: Script,
}

/// The one scene. A change of place swaps the map, and all that it spawned.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub(crate) seed: u64,
    pub(crate) hour: Option<f32>,
    pub(crate) weather: Option<WeatherKind>,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    saves: Option<PathBuf>,
}

impl Village {
    /// The seed decides everything random. An hour or a kind of weather is held.
    pub fn new(seed: u64, hour: Option<f32>, weather: Option<WeatherKind>) -> Self {
        Self { play: Play { seed, hour, weather, saves: None }, script: Script::default() }
    }

    /// Keeps saves and settings in this folder, and not where the backend would. A browser has no
    /// folders, and ignores it.
    #[must_use]
    pub fn with_saves(mut self, folder: Option<PathBuf>) -> Self {
        self.play.saves = folder;
        self
    }
}

impl Scene for Play {
    fn load(&mut self, setup: &mut Setup) -> SystemResult {
        #[cfg(not(target_arch = "wasm32"))]
        crate::disk::install(setup, self.saves.as_deref())?;
        let maps = TilemapModule::default()
            .with_spawner("door", place::spawn_door)
            .with_spawner("arrival", |_, _| Ok(()))
            .with_spawner("villager", villagers::spawn)
            .with_spawner("haunt", villagers::spawn_haunt)
            .with_spawner("foe", foes::spawn)
            .with_spawner("sound", sound::spawn)
            .with_fallback_spawner(props::spawn);
        let camera = Camera::pixel_art(VIEW.x, VIEW.y).with_background(INK);
        setup
            .add(StageModule::default().with_camera(camera))?
            .add(maps)?
            .add(ClipsModule::default())?;
        setup
            .add(controls::install)?
            .add(AudioModule::default())?
            .add(NavModule::<Land>::default())?;
        setup
            .add(FxModule::default())?
            .add(ParticlesModule::default())?
            .add(AmbientModule::default())?
            .add(TransitionsModule::default())?;
        setup
            .add(SwayModule::default())?
            .add(PaintLayerModule::default())?
            .add(EvaporationModule::default())?;
        setup
            .add(DarknessModule::default())?
            .add(VignetteModule::default())?
            .add(story::install)?;
        setup.add(simulation)?.add(presentation)?.add(screens::preferences::install)?;
        setup.add(DebugModule::default().with_paths::<Land>())?.add_to_overlay(screens::install)?;

        files::load(setup)?;
        sound::register(setup.services().get_mut()?)?;
        let world = setup.world();
        world.resource_mut::<Layers>()?.sorting = Sorting::Y;
        world.insert_resource(Random::new(self.seed));
        world.insert_resource(Land::default());
        world.insert_resource(Tally::default());
        world.keep_times(true)?;
        sky::prepare(world, self)
    }

    fn enter(&mut self, setup: &mut Setup) -> SystemResult {
        let kit = Kit::new(setup.services().get_mut()?)?;
        let world = setup.world();
        hud::prepare(world, &kit)?;
        props::define_flames(world)?;
        hero::spawn(world, &kit)?;
        world.insert_resource(kit.clone());
        setup.add_to_overlay(move |overlay: &mut Setup| screens::theme::apply(overlay, &kit))?;
        place::begin(setup)
    }

    fn exit(&mut self, setup: &mut Setup) -> SystemResult {
        let game = saves::Saved::of(setup.world())?;
        let keeper = setup.services().get_mut::<Keeper>()?;
        game.into_iter().for_each(|(summary, saved)| keeper.save(summary, saved));
        Ok(())
    }
}

/// One fixed step. Commands are applied and events published at the end of each phase.
fn simulation(setup: &mut Setup) -> SystemResult {
    let names = ["survey", "decide", "move"];
    let [survey, decide, moving] = names.map(When::Named);
    setup.add_phases(When::Fixed, &names)?;
    setup
        .add_system(When::Input, request::grant)
        .add_system(When::Input, place::arrive)
        .add_system(When::Input, fit_the_window)
        .add_system(When::Input, controls::place_touch_button);
    setup.add_system(When::Fixed, props::dress).add_system(When::Fixed, walker::cast_shadows);
    setup.add_system(When::Fixed, foes::stay_slain);
    setup.add_system(survey, land::survey).add_system(survey, interest::lift_lids);
    setup
        .add_system(decide, hero::lock_on)
        .add_system(decide, hero::steer)
        .add_system(decide, hero::strike)
        .add_system(decide, foes::hunt)
        .add_system(decide, villagers::stroll);
    setup
        .add_system(moving, fight::take_blows)
        .add_system(moving, fight::reel)
        .add_system(moving, walker::walk)
        .add_system(moving, walker::make_room)
        .add_system(moving, walker::animate)
        .add_system(moving, place::use_doors);
    setup.add_system(When::FixedEnd, foes::evaporate).add_system(When::FixedEnd, hero::faint);
    setup.add_system(When::FixedEnd, interest::notice).add_system(When::Update, interest::use_it);
    Ok(())
}

fn presentation(setup: &mut Setup) -> SystemResult {
    setup
        .add_system(When::Update, sky::suit_the_place)
        .add_system(When::Update, props::light_windows)
        .add_system(When::Update, hero::carry_torch)
        .add_system(When::Update, hud::warn)
        .add_system(When::Update, sound::choose_music)
        .add_system(When::Update, sound::feel_the_ground);
    setup
        .add_system(When::Draw, hud::draw_status)
        .add_system(When::Draw, hud::draw_target)
        .add_system(When::Draw, controls::draw_touch);
    Ok(())
}

fn fit_the_window(mut camera: ResMut<Camera>, window: Outside<Window>) {
    let [width, height] = window.size();
    camera.scaling = Scaling::Integer(if height > width { UPRIGHT_VIEW } else { VIEW });
}

impl Game for Village {
    const NAME: &'static str = "village";

    fn build(&self) -> EngineBuilder {
        Engine::builder(Self::NAME).with_scene(self.play.clone())
    }

    fn script(&self, frame: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        self.script.play(frame, engine, events);
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        let world = engine.world()?;
        let (tally, progress) = (world.resource::<Tally>()?, world.resource::<Progress>()?);
        let open = engine.overlay().map_or(0, |it| it.query::<&screens::Screen>().count() as u64);
        let at = hero::stand(world);
        let sights = [("x", at.x as u64), ("y", at.y as u64), ("screens", open)];
        Ok(tally.named().into_iter().chain(progress.named()).chain(sights).collect())
    }
}
