use warpweft_ecs::prelude::*;
use warpweft_ecs::{Codecs, EventCursor, SyncTest};
use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Services, Setup};

use crate::*;

/// A step is a second, and a day passes in `seconds`.
fn bare(seconds: f32) -> (World, Schedule) {
    let (mut world, mut schedule, mut clock) = (World::new(), Schedule::new(), DayClock::default());
    clock.set_rate(DAY_MINUTES / seconds).unwrap();
    world.insert_resource(clock);
    world.insert_resource(forecast(3));
    world.insert_resource(LocalWeather::new("peak"));
    world.insert_resource(DeltaTime::new(1.0).unwrap());
    schedule.add_phase("step");
    Setup::new(&mut world, &mut schedule, &mut Services::new(), |_| "step")
        .add(ClimateModule::default())
        .unwrap();
    (world, schedule)
}

#[test]
fn each_midnight_of_a_step_is_announced() {
    let (mut world, mut schedule) = bare(0.4);
    let mut days = EventCursor::<NewDay>::new(&mut world);
    for wanted in [&[1, 2, 3][..], &[4, 5]] {
        schedule.run(&mut world).unwrap();
        assert_eq!(Vec::from_iter(days.reader(&world).unwrap().read().map(|it| it.day)), wanted);
    }
}

#[test]
fn the_local_weather_follows_the_forecast_unless_it_is_forced() {
    let (mut world, mut schedule) = bare(1440.0);
    (0..100).for_each(|_| schedule.run(&mut world).unwrap());
    let local = world.resource_mut::<LocalWeather>().unwrap();
    assert_eq!((local.now(), local.now().kind()), (forecast(3).at("peak", 820.0), Snow));
    local.forced = Some(Weather::new(Rain, 1.0));
    assert_eq!(local.now().kind(), Rain);
}

#[test]
fn an_engine_moves_it_alike_at_30_and_144_frames_a_second() {
    let [slow, fast] = [30_u16, 144].map(|rate| {
        let mut engine = Engine::builder("test")
            .with(ClimateModule::default())
            .start(Headless::new().devices())
            .unwrap();
        engine.frame(0.005);
        (0..rate * 2).for_each(|_| engine.frame(1.0 / f32::from(rate)));
        let world = engine.world().unwrap();
        (world.resource::<DayClock>().unwrap().minute(), *world.resource::<Wind>().unwrap())
    });
    assert_close(slow.0, 722.0, 1e-3);
    assert!(slow == fast && slow.1 != Wind::default());
}

#[test]
fn it_passes_the_sync_test_and_a_step_and_its_checkpoint_allocate_nothing() {
    let ((mut world, mut schedule), mut test) = (bare(20.0), SyncTest::new(4));
    (0..50).for_each(|_| test.advance(&mut world, |world| schedule.run(world)).unwrap());
    assert_eq!(world.unhashed().len(), 0);
    let mut checkpoint = Checkpoint::scoped();
    let mut play = || {
        for _ in 0..50 {
            world.checkpoint_into(&mut checkpoint).unwrap();
            schedule.run(&mut world).unwrap();
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_saved_climate_goes_on_as_it_would_have() {
    let mut codecs = Codecs::new();
    add_codecs(&mut codecs).unwrap();
    let [mut first, mut second] = [bare(20.0), bare(999.0)];
    (0..13).for_each(|_| first.1.run(&mut first.0).unwrap());
    let save = codecs.save(&first.0).unwrap().to_bytes().unwrap();
    second.0.load(codecs.read(&save).unwrap()).unwrap();
    for (world, schedule) in [&mut first, &mut second] {
        world.insert_resource(DeltaTime::new(1.0).unwrap());
        (0..20).for_each(|_| schedule.run(world).unwrap());
    }
    assert_eq!(first.0.checksum(), second.0.checksum());
    assert_eq!(second.0.resource::<DayClock>().unwrap().day(), 2);
}

/// Why a value is refused once a part of its stored form has been replaced.
fn refusal<T>(value: &T, part: &str, number: f64) -> String
where
    T: serde::Serialize + serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let mut stored = serde_json::to_value(value).unwrap();
    assert_eq!(&T::deserialize(&stored).unwrap(), value);
    *stored.pointer_mut(part).unwrap() = number.into();
    T::deserialize(&stored).unwrap_err().to_string()
}

#[test]
fn stored_numbers_are_refused_as_a_setter_would() {
    let (clock, forecast, mut wind) = (DayClock::default(), forecast(1), Wind::default());
    wind.set_direction(glam::vec2(1.0, 7.0)).unwrap();
    wind.set_bands(12.0, 5.0).unwrap();
    wind.advance(3.0);
    let cases = [
        // The next step would announce four billion midnights.
        (refusal(&clock, "/minute", 1e300), "the minute is inf"),
        (refusal(&clock, "/rate", -1.0), "the clock's rate is -1"),
        (refusal(&forecast, "/slot", 0.0), "the length of a slot is 0"),
        (refusal(&forecast, "/places/town/chances/0/weight", -1.0), "the weight is -1"),
        (refusal(&wind, "/direction/0", 1e30), "the length of the direction is inf"),
        (refusal(&wind, "/gust", -1.0), "the gust's strength is -1"),
        (refusal(&wind, "/turbulence", 2.0), "the turbulence is 2"),
        (refusal(&wind, "/band_width", 0.0), "the width of a band is 0"),
        (refusal(&wind, "/travelled", 17.0), "the place of the bands is 17"),
    ];
    for (error, start) in cases {
        assert!(error.starts_with(start), "{error}");
    }
}
