//! The light of each hour, clouds and weather.

use glam::{DVec3, Vec2, Vec3, dvec3};
use warpweft_backend_api::Pixels;
use warpweft_climate::{DayClock, LocalWeather, Weather, WeatherKind, Wind};
use warpweft_ecs::SyncTest;
use warpweft_ecs::prelude::*;
use warpweft_landscape::atmosphere::*;
use warpweft_landscape::water::{Water, WaterModule};
use warpweft_render3d::{Camera3d, Lighting, Post, Renderer, View3d};
use warpweft_runtime::{Clock, EngineBuilder, Services, Setup, When};

use crate::rig::*;

fn sky(builder: EngineBuilder) -> EngineBuilder {
    builder.with(AtmosphereModule::default())
}

impl Rig {
    fn lighting_at(&mut self, minute: f32) -> Lighting {
        self.resource::<DayClock>().set(0, minute).unwrap();
        self.engine.frame(0.0);
        *self.resource()
    }

    /// It comes at once.
    pub(crate) fn force_weather(&mut self, kind: WeatherKind) {
        self.resource::<Atmosphere>().weather_fade = 0.0;
        self.resource::<LocalWeather>().forced = Some(Weather::new(kind, 1.0));
    }

    pub(crate) fn draws_material(&self, name: &str) -> bool {
        self.renderer().draws().any(|draw| draw.material.path().ends_with(name))
    }

    /// From the eye to each cloud in view.
    fn clouds(&self) -> Vec<Vec3> {
        let draw = self.renderer().draws().find(|draw| draw.shape.ends_with("cumulus")).unwrap();
        let cards = draw.instances.chunks(draw.instances.len() / draw.count);
        cards.map(|card| bytemuck::pod_read_unaligned(&card[..12])).collect()
    }
}

/// The middle one of the steps that take each cloud to its nearest in a later frame.
fn cloud_step(before: &[Vec3], after: &[Vec3]) -> Vec3 {
    let shortest = |a: &Vec3, b: &Vec3| a.length().total_cmp(&b.length());
    let step = |from: &Vec3| after.iter().map(|to| (*to - *from).with_y(0.0)).min_by(shortest);
    let mut steps: Vec<_> = before.iter().filter_map(step).collect();
    steps.sort_by(shortest);
    steps[steps.len() / 2]
}

#[test]
fn whichever_is_up_lights_the_world_warm_by_day_and_blue_by_night() {
    let mut rig = Rig::headless(sky);
    for hour in [6.5, 12.0, 18.0, 23.0] {
        let (light, sky) = (rig.lighting_at(hour * 60.0), rig.resource::<Sky>());
        let (up, down) =
            if hour < 20.0 { (sky.sun(), sky.moon()) } else { (sky.moon(), sky.sun()) };
        assert!(up.y > 0.08 && down.y < 0.0 && light.direction.angle_between(up) < 0.2, "{hour}");
        assert_eq!(light.color, sky.colors().light, "{hour}");
        assert_eq!(light.color.x > light.color.z, hour < 20.0);
        assert!(light.sky.z > light.sky.x);
    }
}

#[test]
fn the_light_is_dimmed_at_the_swap_and_nothing_else_jumps_all_day() {
    let mut rig = Rig::headless(sky);
    let (mut last, mut swaps) = (rig.lighting_at(1438.0), 0);
    for minute in (0..1440).step_by(2) {
        let light = rig.lighting_at(minute as f32);
        if light.direction.angle_between(last.direction) > 0.1 {
            assert!(light.color.max(last.color).max_element() < 0.02, "{minute}");
            swaps += 1;
        }
        assert!(light.color.abs_diff_eq(last.color, 0.3), "{minute}");
        assert!(light.horizon.abs_diff_eq(last.horizon, 0.04), "{minute}");
        assert!(light.glow_direction.angle_between(last.glow_direction) < 0.2, "{minute}");
        last = light;
    }
    assert_eq!(swaps, 2);
}

#[test]
fn the_sun_moves_between_fixed_steps_along_the_path_that_the_game_sets() {
    let mut rig = Rig::headless(sky);
    let atmosphere = rig.resource::<Atmosphere>();
    (atmosphere.sunrise, atmosphere.sunset) = (360.0, 1080.0);
    atmosphere.sun = SkyPath::new(std::f32::consts::FRAC_PI_2, 0.5, 0.0);
    for (minute, sun) in [(360.0, Vec3::NEG_Z), (720.0, Vec3::new(0.479, 0.878, 0.0))] {
        rig.lighting_at(minute);
        assert!(rig.resource::<Sky>().sun().abs_diff_eq(sun, 1e-3), "{minute}");
    }
    rig.resource::<DayClock>().set_rate(100.0).unwrap();
    for _ in 0..12 {
        let before = rig.resource::<Sky>().sun();
        rig.engine.frame(1.0 / 144.0);
        let turn = rig.resource::<Sky>().sun().distance(before);
        assert!((turn - 100.0 / 144.0 / 720.0 * std::f32::consts::PI).abs() < 1e-4, "{turn}");
    }
}

#[test]
fn a_palette_of_the_games_is_interpolated_and_odd_numbers_spoil_nothing() {
    let (mut rig, mut bright) = (Rig::headless(sky), SkyColors::default());
    (bright.horizon, bright.zenith) = (Vec3::ONE, Vec3::NAN);
    assert!(Palette::new(&[]).is_err() && Palette::new(&[(2000.0, bright)]).is_err());
    let palette = Palette::new(&[(0.0, SkyColors::default()), (720.0, bright)]).unwrap();
    rig.resource::<Atmosphere>().palette = palette;
    assert_eq!(rig.lighting_at(180.0).horizon, Vec3::splat(0.25));

    for odd in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let it = rig.resource::<Atmosphere>();
        [it.sunrise, it.sunset, it.direct_light, it.ambient_light] = [odd; 4];
        [it.cloud_cover, it.cloud_speed, it.mist, it.weather_fade] = [odd; 4];
        [it.sun, it.moon] = [SkyPath::new(odd, odd, odd); 2];
        rig.play(2);
        assert!(rig.draws_material("sky"));
    }
}

#[test]
fn weather_fades_in_greys_the_light_and_thickens_cloud_and_fog() {
    let mut rig = Rig::headless(sky);
    let (clear, clouds) = (rig.lighting_at(720.0), rig.clouds().len());
    assert!(!rig.draws_material("rain") && !rig.draws_material("snow"));
    rig.resource::<LocalWeather>().forced = Some(Weather::new(WeatherKind::Rain, 1.0));
    rig.play(60);
    assert!((rig.resource::<Sky>().rain() - 0.25).abs() < 0.01);

    use WeatherKind::{Fog, Rain, Snow};
    let mists = [Rain, Snow, Fog].map(|kind| {
        rig.force_weather(kind);
        let light = rig.lighting_at(720.0);
        assert_eq!(["rain", "snow"].map(|it| rig.draws_material(it)), [kind == Rain, kind == Snow]);
        assert!(light.color.x < clear.color.x / 4.0 && light.zenith.z < light.zenith.x * 2.0);
        assert!(rig.clouds().len() > clouds && rig.renderer().draws().count() <= 3);
        rig.resource::<Post>().mist
    });
    assert!(mists[0] > 0.0 && mists.is_sorted());
    assert_eq!(rig.resource::<Post>().fog, Post::default().fog);
}

#[test]
fn clouds_drift_with_the_wind_and_do_not_jump_when_it_turns_or_after_days() {
    let mut rig = Rig::headless(sky);
    let mut check = |direction: Vec2, cloud_speed: f32| {
        rig.resource::<Atmosphere>().cloud_speed = cloud_speed;
        rig.play(10);
        rig.resource::<Atmosphere>().cloud_speed = 30.0;
        let before = rig.clouds();
        rig.resource::<Wind>().set_direction(direction).unwrap();
        rig.play(1);
        let step = cloud_step(&before, &rig.clouds());
        assert!(step.abs_diff_eq(Vec3::new(direction.x, 0.0, direction.y), 0.01), "{step}");
    };
    check(Vec2::X, 7.0);
    check(Vec2::NEG_Y, 7.0);
    // Over 300 km, which is many times round the field.
    check(Vec2::NEG_X, 1e6);
}

#[test]
fn every_shader_is_valid_and_warm_and_changing_weather_allocates_nothing() {
    let mut rig = Rig::headless(|builder| sky(builder).with(WaterModule::default()));
    rig.look(DVec3::Y, DVec3::NEG_Z);
    let shaders = rig.check_shaders(1);
    for part in ["deck", "cumulus", "rain", "snow", "water"] {
        assert!(shaders.iter().any(|label| label.contains(part)), "{part}");
    }
    let round = |rig: &mut Rig| {
        for kind in [WeatherKind::Rain, WeatherKind::Snow, WeatherKind::Clear] {
            rig.force_weather(kind);
            rig.engine.frame(1.0 / 60.0);
        }
    };
    (0..2).for_each(|_| round(&mut rig));
    assert_eq!(allocation_counter::measure(|| round(&mut rig)).count_total, 0);
}

#[test]
fn sky_and_water_draw_in_a_bare_world_that_passes_the_sync_test() {
    let (mut world, mut schedule, mut services) = (World::new(), Schedule::new(), Services::new());
    schedule.add_phase("tick").add_phase("show");
    let phases = |when: When| if when == When::Input || when.is_fixed() { "tick" } else { "show" };
    Setup::new(&mut world, &mut schedule, &mut services, phases)
        .add(AtmosphereModule::default())
        .unwrap()
        .add(WaterModule::default())
        .unwrap();
    world.insert_resource(DeltaTime::new(0.02).unwrap());
    world.insert_resource(Water::default().with_level(-2.0));
    world.spawn(Camera3d::default());

    let mut test = SyncTest::new(3);
    let resized =
        [warpweft_backend_api::PlatformEvent::Resized { size: [320, 180], pixel_ratio: 1.0 }];
    for _ in 0..6 {
        services.begin_frame(0.02, &resized);
        let run = |world: &mut World| services.with_context(|it| schedule.run_with(world, it));
        test.advance(&mut world, run).unwrap();
        services.end_frame();
    }
    assert_eq!(world.unhashed().len(), 0);
    assert_eq!(services.get::<Renderer>().unwrap().draws().count(), 3);
}

fn count(picture: &Pixels, is_wanted: impl Fn(&[u8]) -> bool) -> usize {
    picture.rgba.chunks(4).filter(|pixel| is_wanted(pixel)).count()
}

#[test]
#[ignore = "needs a GPU"]
fn the_sun_the_moon_stars_clouds_rain_and_snow_all_show() {
    let mut rig = Rig::offscreen([240, 135], sky);
    rig.resource::<Atmosphere>().cloud_cover = 0.0;
    for (minute, body) in [(900.0, Sky::sun as fn(&Sky) -> Vec3), (1380.0, Sky::moon)] {
        rig.lighting_at(minute);
        let towards = body(rig.resource()).as_dvec3();
        rig.look(DVec3::ZERO, towards);
        let picture = rig.picture();
        assert!(picture.get(120, 67).unwrap()[0] > 200 && picture.get(20, 20).unwrap()[0] < 200);
    }
    rig.look(DVec3::ZERO, dvec3(0.0, 1.0, 1.0));
    assert!((10..500).contains(&count(&rig.picture(), |pixel| pixel[0] > 70)));

    rig.look(DVec3::ZERO, dvec3(0.0, 0.45, -1.0));
    rig.lighting_at(720.0);
    let mut white = |cover| {
        rig.resource::<Atmosphere>().cloud_cover = cover;
        count(&rig.picture(), |pixel| pixel[0] > 220)
    };
    assert!(white(0.0) == 0 && white(0.5) > 500);

    // Below the horizon the sky is of one colour, so whatever is brighter is falling.
    rig.look(DVec3::ZERO, dvec3(0.0, -1.0, 1.0));
    for (kind, falls) in
        [(WeatherKind::Fog, false), (WeatherKind::Rain, true), (WeatherKind::Snow, true)]
    {
        rig.force_weather(kind);
        let picture = rig.picture();
        let darkest = picture.rgba.chunks(4).map(|pixel| pixel[1]).min().unwrap();
        assert_eq!(count(&picture, |pixel| pixel[1] > darkest + 12) > 100, falls, "{kind:?}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn neither_an_origin_shift_nor_the_turn_of_the_hour_moves_clouds_snow_or_ripples() {
    let mut rig = Rig::offscreen([240, 135], |builder| sky(builder).with(WaterModule::default()));
    let eye = dvec3(50_100.0, 3.0, 0.0);
    for kind in [WeatherKind::Clear, WeatherKind::Snow] {
        rig.force_weather(kind);
        let [a, b] = [-900.0, 700.0].map(|aside| {
            for eye in [DVec3::Y, eye + DVec3::X * aside, eye] {
                rig.look(eye, eye + DVec3::NEG_Z);
                rig.engine.frame(0.0);
            }
            (rig.resource::<View3d>().origin(), rig.picture())
        });
        assert!(a.0 != b.0 && difference(&a.1, &b.1) < 0.1, "{}", difference(&a.1, &b.1));
    }

    rig.resource::<DayClock>().set_rate(0.0).unwrap();
    for seconds in std::iter::repeat_n(0.25, 14_399).chain([0.2499]) {
        rig.engine.services_mut().begin_frame(seconds, &[]);
        rig.engine.services_mut().end_frame();
    }
    let before = rig.picture();
    rig.engine.frame(0.0002);
    assert!(rig.service::<Clock>().shader_time() < 1.0);
    let after = rig.picture();
    assert!(difference(&before, &after) < 0.2, "{}", difference(&before, &after));
}
