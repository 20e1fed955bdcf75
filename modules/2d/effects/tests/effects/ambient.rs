use warpweft_climate::WeatherKind::{self, Clear};
use warpweft_climate::{DayClock, LocalWeather, Weather, Wind};
use warpweft_procgen::Random;

use crate::*;

const KINDS: [DriftKind; 5] =
    [DriftKind::Leaves, DriftKind::Seeds, DriftKind::Embers, DriftKind::Motes, DriftKind::Ash];
const BLUE: Color = Color::rgb(0, 0, 255);

/// With a flower at (100, 100) and a chimney at (200, 100). The clock holds.
fn outdoors(ambient: Ambient, hour: f32, weather: WeatherKind) -> Game {
    let mut game = Game::new(AmbientModule::default());
    *game.resource() = ambient;
    game.resource::<DayClock>().set(0, hour * 60.0).unwrap();
    game.resource::<DayClock>().set_rate(0.0).unwrap();
    game.resource::<LocalWeather>().forced = Some(Weather::new(weather, 1.0));
    game.resource::<Wind>().set_strength(8.0, 12.0).unwrap();
    game.put(100.0, 100.0, Flower);
    game.put(200.0, 100.0, Chimney::default());
    game
}

fn everything() -> Ambient {
    Ambient::default().with_drifts(KINDS.map(Drift::new).into())
}

/// Times and weathers that between them show every part.
const OCCASIONS: [(f32, WeatherKind); 5] = [
    (12.0, Clear),
    (23.0, Clear),
    (12.0, WeatherKind::Rain),
    (12.0, WeatherKind::Snow),
    (7.0, WeatherKind::Fog),
];

fn often() -> Birds {
    Birds::default().with_seconds(4.0)
}

#[test]
fn each_part_shows_at_its_own_hour_and_in_its_own_weather() {
    let still = Ambient::still;
    let parts = [
        (still().with_birds(Some(often())), [1, 0, 0, 0, 0]),
        (still().with_butterflies(Some(Butterflies::default())), [1, 0, 0, 0, 0]),
        (still().with_fireflies(Some(Fireflies::default())), [0, 1, 0, 0, 0]),
        (still().with_rain(Some(Rain::default())), [0, 0, 1, 0, 0]),
        (still().with_snow(Some(Snow::default())), [0, 0, 0, 1, 0]),
        (still().with_fog(Some(Fog::default())), [0, 0, 0, 0, 1]),
        (still().with_grade(Some(Grade::default())), [0, 1, 1, 1, 1]),
        (still().with_smoke(Some(Smoke::default())), [1; 5]),
        (still(), [0; 5]),
    ];
    let drifts = KINDS.map(|kind| (still().with_drifts(vec![Drift::new(kind)]), [1; 5]));
    let mut games = OCCASIONS.map(|(hour, weather)| outdoors(still(), hour, weather));
    for (ambient, wanted) in parts.into_iter().chain(drifts) {
        let shown = games.each_mut().map(|game| {
            *game.resource() = ambient.clone();
            u8::from(!game.frame(FRAME).is_empty())
        });
        assert_eq!(shown, wanted, "{ambient:?}");
    }
}

#[test]
fn everything_is_whole_pixels_in_at_most_three_draws_wherever_the_camera_is() {
    for (hour, weather) in OCCASIONS {
        let mut game = outdoors(everything().with_birds(Some(often())), hour, weather);
        for place in [vec2(160.3, 90.7), vec2(-4000.5, 77.2), vec2(90_000.0, -90_000.0)] {
            game.resource::<Camera>().position = place;
            assert_whole_pixels(&game.frame(0.07));
            assert!(game.batches().len() <= 3 && game.drawn().len() > 40);
        }
    }
}

#[test]
fn a_larger_pixel_has_a_grid_of_its_own() {
    let drawn = outdoors(everything().with_pixel(2.6), 12.0, WeatherKind::Rain).frame(FRAME);
    let is_on_grid =
        |it: &Instance| (it.corner() % 3.0, it.bounds().size() % 3.0) == (Vec2::ZERO, Vec2::ZERO);
    assert!(drawn.len() > 40 && drawn.iter().all(is_on_grid));
}

#[test]
fn it_is_alike_at_30_and_144_frames_a_second() {
    for (hour, weather) in OCCASIONS {
        assert_alike_at_30_and_144(1, || {
            outdoors(everything().with_birds(Some(often())), hour, weather).smooth()
        });
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let mut game = outdoors(everything(), 12.0, Clear);
    game.assert_warm_frames_allocate_nothing(|game, frame| {
        let (hour, weather) = OCCASIONS[frame as usize % 5];
        game.resource::<DayClock>().set(0, hour * 60.0).unwrap();
        game.resource::<LocalWeather>().forced = Some(Weather::new(weather, 1.0));
    });
}

#[test]
fn a_seed_decides_it_and_a_pause_holds_it() {
    let [mut one, mut same, mut other] =
        [1, 1, 2].map(|seed| outdoors(everything().with_random(Random::new(seed)), 12.0, Clear));
    let drawn = one.frame(0.03);
    assert!(drawn == same.frame(0.03) && drawn != other.frame(0.03));
    one.service::<warpweft_runtime::Clock>().pause();
    assert!(drawn == one.frame(0.2) && drawn != same.frame(0.2));
}

#[test]
fn rain_splashes_under_things_and_falls_over_them_by_its_intensity_and_the_setting() {
    let mut game =
        outdoors(Ambient::still().with_rain(Some(Rain::default())), 12.0, WeatherKind::Rain);
    game.put(50.0, 50.0, Sprite::colored(RED, 4.0, 4.0));
    let full = game.frame(FRAME);
    let thing = full.iter().position(|it| it.color() == RED).unwrap();
    assert!(thing > 200 && full.len() - thing > 600);

    game.service::<Settings>().reduced_effects = true;
    assert_close(game.frame(0.0).len() as f32 / full.len() as f32, 0.4, 0.08);
    game.service::<Settings>().reduced_effects = false;
    game.resource::<LocalWeather>().forced = Some(Weather::new(WeatherKind::Rain, 0.5));
    let light = game.frame(0.0);
    assert_close(light.len() as f32 / full.len() as f32, 0.5, 0.08);
    assert!(light.iter().all(|it| full.contains(it)));
}

#[test]
fn fog_has_three_steps_and_drifts_unless_motion_is_reduced() {
    for reduced in [false, true] {
        let mut game =
            outdoors(Ambient::still().with_fog(Some(Fog::default())), 12.0, WeatherKind::Fog);
        game.service::<Settings>().reduced_motion = reduced;
        let [before, after] = [1, 10]
            .map(|frames| Vec::from_iter(game.play(frames, 0.08).iter().map(Instance::corner)));
        assert_eq!(
            after.iter().filter(|it| before.contains(it)).count() > after.len() / 2,
            reduced
        );
        let banks = game.service::<Assets>().get(&Handle::<Image>::new("warpweft: fog")).unwrap();
        let steps = std::collections::BTreeSet::from_iter(banks.pixels().iter().map(|it| it[3]));
        assert!(steps.into_iter().eq([0, 85, 170, 255]));
    }
}

#[test]
fn the_grade_multiplies_warm_at_dusk_and_blue_at_night_under_darkness_and_fireflies() {
    let grade = |hour| {
        outdoors(Ambient::still().with_grade(Some(Grade::default())), hour, Clear).frame(0.0)[0]
    };
    let [dusk, night] = [18.75, 23.0].map(|hour| grade(hour).color());
    assert!(dusk.r > dusk.b && night.b > night.r);
    assert_eq!(
        grade(23.0).bounds().intersection(Rect::new(0.0, 0.0, 320.0, 180.0)).size(),
        vec2(320.0, 180.0)
    );

    let mut game = outdoors(Ambient::default(), 23.0, Clear);
    game.put(50.0, 50.0, (Sprite::colored(RED, 4.0, 4.0), Depth(Lighting::default().depth)));
    game.frame(FRAME);
    let batches = game.batches();
    assert!(batches.iter().map(|it| it.blend).eq([Blend::Alpha, Blend::Multiply, Blend::Alpha]));
    assert!(batches[2].instances[0].color() == RED && batches[2].instances.len() > 20);
}

#[test]
fn leaves_lie_still_once_they_land_and_embers_rise() {
    let leaves = Drift::default().with_density(20.0).with_ground_depth(-1.0);
    let mut game = outdoors(Ambient::still().with_drifts(vec![leaves]), 12.0, Clear);
    game.put(50.0, 50.0, Sprite::colored(RED, 4.0, 4.0));
    let [before, after] = [1, 4].map(|frames| game.play(frames, 0.08));
    let ground = after.iter().position(|it| it.color() == RED).unwrap();
    let unmoved = |part: &[Instance]| {
        let is_unmoved = |it: &&Instance| before.iter().any(|was| was.bounds() == it.bounds());
        part.iter().filter(is_unmoved).count() as f32 / part.len() as f32
    };
    assert!(unmoved(&after[..ground]) > 0.75 && unmoved(&after[ground..]) < 0.2);

    for (kind, way) in [(DriftKind::Embers, -1.0), (DriftKind::Ash, 1.0)] {
        let drift = Drift::new(kind).with_sway(0.0).with_blown(0.0);
        let mut game = outdoors(Ambient::still().with_drifts(vec![drift]), 12.0, Clear).smooth();
        let [before, after] = [0.01, 0.001].map(|seconds| game.frame(seconds)[0].corner());
        assert_eq!(((after.y - before.y).signum(), after.x), (way, before.x));
    }
}

#[test]
fn birds_fly_in_a_v_of_up_to_six_with_a_shadow_each() {
    let birds = Birds::default().with_seconds(60.0).with_colors([BLUE, BLUE, BLUE, RED]);
    let mut sizes = std::collections::BTreeSet::new();
    let mut game = outdoors(Ambient::still().with_birds(Some(birds)), 12.0, Clear);
    for x in 0..200_u8 {
        game.resource::<Camera>().position = vec2(f32::from(x) * 400.0, 80.0);
        let drawn = game.frame(0.0);
        let beaks = colored(&drawn, RED);
        let Some(leader) = beaks.first().map(|it| it.min) else { continue };
        if !Rect::new(60.0, 30.0, 200.0, 70.0)
            .contains(leader - game.resource::<Camera>().view().corner)
        {
            continue;
        }
        let flock =
            Vec::from_iter(beaks.iter().map(|it| it.min - leader).filter(|it| it.length() < 48.0));
        let v = [(0, 0), (1, -1), (1, 1), (2, -2), (2, 2), (3, -3)];
        let v = v.map(|(back, out)| vec2(-13.0 * back as f32, 7.0 * out as f32));
        assert_eq!(flock, v[..flock.len()]);
        let shadows = colored(&drawn, birds.shadow);
        assert!(
            flock.iter().all(|it| shadows
                .iter()
                .any(|shadow| shadow.min == leader + *it + vec2(11.0, 44.0)))
        );
        sizes.insert(flock.len());
    }
    assert!(sizes.into_iter().eq(3..=6));
}

#[test]
fn a_butterfly_goes_all_round_its_flower() {
    let butterflies = Butterflies::default().with_body(RED);
    let mut game = outdoors(Ambient::still().with_butterflies(Some(butterflies)), 12.0, Clear);
    let range = union(&Vec::from_iter((0..80).flat_map(|_| colored(&game.frame(0.08), RED))));
    assert!(range.min.x < 93.0 && range.max.x > 107.0 && range.size().y > 8.0);
    assert_eq!(range.intersection(Rect::around(vec2(100.0, 93.0), vec2(32.0, 24.0))), range);
}

#[test]
fn fireflies_come_from_dusk_and_blink_unless_effects_are_reduced() {
    let fireflies = Fireflies::default().with_radius(0.0).with_colors([RED, BLUE]);
    let ambient = Ambient::still().with_fireflies(Some(fireflies));
    let [day, dusk, night] = [17.9, 18.5, 21.0]
        .map(|hour| colored(&outdoors(ambient.clone(), hour, Clear).frame(0.0), RED).len());
    assert!(day == 0 && 0 < dusk && dusk < night);
    for reduced in [false, true] {
        let mut game = outdoors(ambient.clone(), 23.0, Clear);
        game.service::<Settings>().reduced_effects = reduced;
        let [before, after] = [1, 16].map(|frames| colored(&game.play(frames, 0.08), RED));
        assert_eq!(
            before.iter().filter(|it| after.contains(it)).count() > before.len() / 2,
            reduced
        );
    }
}

#[test]
fn smoke_rises_and_bends_with_the_wind_while_its_chimney_is_lit() {
    let mut game = outdoors(Ambient::still().with_smoke(Some(Smoke::default())), 12.0, Clear);
    for way in [1.0, -1.0] {
        game.resource::<Wind>().set_direction(Vec2::X * way).unwrap();
        let plume = union(&Vec::from_iter(game.frame(FRAME).iter().map(Instance::bounds)));
        assert!(
            (plume.center().x - 200.0) * way > 4.0 && plume.min.y < 68.0 && plume.max.y < 103.0
        );
    }
    game.world()
        .run_once(|mut all: Query<&mut Chimney>| all.for_each(|it| it.lit = false))
        .unwrap();
    assert_eq!(game.frame(FRAME), []);
}

#[test]
fn bad_numbers_are_clamped() {
    for (hour, weather) in OCCASIONS {
        let mut game = outdoors(Ambient::still(), hour, weather);
        game.resource::<Camera>().zoom = 4.0;
        for bad in BAD_NUMBERS {
            let rain =
                Rain::default().with_speed(bad).with_fall(bad).with_streak(bad).with_slant(bad);
            let smoke = Smoke::default().with_seconds(bad).with_rise(bad).with_radius(bad);
            *game.resource() = Ambient::default()
                .with_rain(Some(rain.with_density(3.0)))
                .with_snow(Some(
                    Snow::default().with_speed(bad).with_fall(bad).with_sway(bad).with_density(3.0),
                ))
                .with_fog(Some(Fog::default().with_density(bad).with_seconds(bad)))
                .with_drifts(vec![
                    Drift::default().with_seconds(bad).with_lying_seconds(bad).with_fall(bad),
                ])
                .with_birds(Some(
                    Birds::default()
                        .with_seconds(bad)
                        .with_speed(bad)
                        .with_height(bad)
                        .with_limit(255),
                ))
                .with_butterflies(Some(
                    Butterflies::default().with_radius(bad).with_seconds(bad).with_wings(vec![]),
                ))
                .with_fireflies(Some(Fireflies::default().with_radius(bad).with_seconds(bad)))
                .with_smoke(Some(smoke))
                .with_pixel(bad);
            game.put(bad, bad, (Flower, Chimney::default()));
            assert!(game.frame(FRAME).iter().all(|it| it.bounds().size().is_finite()));
        }
    }
}

#[test]
fn a_view_of_the_whole_world_scatters_nothing() {
    let mut game =
        outdoors(Ambient::still().with_rain(Some(Rain::default())), 12.0, WeatherKind::Rain);
    game.resource::<Camera>().zoom = 1e-5;
    assert_eq!(game.frame(FRAME), []);
}
