//! The game as a whole: its modules, its scene, and the order in which systems run.

use example_harness::Game;
use village_art::palette::INK;
use warpweft::anim::ClipsModule;
use warpweft::backend::PlatformEvent;
use warpweft::climate::WeatherKind;
use warpweft::effects::{AmbientModule, FxModule, ParticlesModule, TransitionsModule};
use warpweft::nav::NavModule;
use warpweft::pixel::{
    DarknessModule, EvaporationModule, PaintLayerModule, SwayModule, VignetteModule,
};
use warpweft::prelude::*;
use warpweft::runtime::Error;
use warpweft::stage::{Layers, Sorting};
use warpweft::tilemap::TilemapModule;

use crate::files::{self, Kit};
use crate::script::Script;
use crate::{Land, Tally, controls, fight, foes, hero, hud, land, place, props, sky, sound};
use crate::{villagers, walker};

/// How much of the world is seen, in its pixels.
pub(crate) const VIEW: Vec2 = vec2(320.0, 180.0);

/// The game, with its demo script.
#[derive(Clone, Debug)]
pub struct Village {
    story: Story,
    script: Script,
}

/// The one scene. A change of place swaps the map, and all that it spawned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Story {
    pub(crate) seed: u64,
    pub(crate) hour: Option<f32>,
    pub(crate) weather: Option<WeatherKind>,
}

impl Village {
    /// The seed decides everything random. An hour or a kind of weather is held.
    pub fn new(seed: u64, hour: Option<f32>, weather: Option<WeatherKind>) -> Self {
        Self { story: Story { seed, hour, weather }, script: Script::default() }
    }
}

impl Scene for Story {
    fn load(&mut self, setup: &mut Setup) -> SystemResult {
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
            .add(controls::module())?
            .add(AudioModule::default())?
            .add(NavModule::<Land>::default())?;
        setup
            .add(FxModule::default())?
            .add(ParticlesModule)?
            .add(AmbientModule)?
            .add(TransitionsModule)?;
        setup.add(SwayModule)?.add(PaintLayerModule)?.add(EvaporationModule)?;
        setup.add(DarknessModule)?.add(VignetteModule)?.add(simulation)?.add(presentation)?;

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
        world.insert_resource(kit);
        place::begin(setup)
    }
}

/// One fixed step. Commands are applied and events published at the end of each phase.
fn simulation(setup: &mut Setup) -> SystemResult {
    let names = ["survey", "decide", "move"];
    let [survey, decide, moving] = names.map(When::Named);
    setup.add_phases(When::Fixed, &names)?;
    setup
        .add_system(When::Input, place::arrive)
        .add_system(When::Input, controls::place_touch_button);
    setup.add_system(When::Fixed, props::dress).add_system(When::Fixed, walker::cast_shadows);
    setup.add_system(survey, land::survey);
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

impl Game for Village {
    const NAME: &'static str = "village";

    fn build(&self) -> EngineBuilder {
        Engine::builder(Self::NAME).with(files::module()).with_scene(self.story)
    }

    fn script(&self, _: u32, engine: &Engine, events: &mut Vec<PlatformEvent>) {
        self.script.play(engine, events);
    }

    fn counts(&self, engine: &Engine) -> Result<Vec<(&'static str, u64)>, Error> {
        Ok(engine.world()?.resource::<Tally>()?.named().into())
    }
}
