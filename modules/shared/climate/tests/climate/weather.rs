use crate::*;

/// The weather in the middle of each of 2,000 slots.
fn slots(forecast: &Forecast, place: &str) -> Vec<Weather> {
    (0..2000).map(|slot| forecast.at(place, f64::from(slot) * 180.0 + 90.0)).collect()
}

fn kinds(forecast: &Forecast, place: &str) -> Vec<WeatherKind> {
    slots(forecast, place).iter().map(Weather::kind).collect()
}

#[test]
fn each_slot_is_a_weighted_roll_with_an_intensity() {
    let town = kinds(&forecast(1), "town");
    for (kind, share) in [(Clear, 0.5), (Rain, 0.4), (Fog, 0.1)] {
        assert_close(town.iter().filter(|&&it| it == kind).count() as f32 / 2000.0, share, 0.03);
    }
    let peak = slots(&forecast(1), "peak");
    let [least, most] =
        [f32::min, f32::max].map(|pick| peak.iter().map(Weather::intensity).fold(0.3, pick));
    assert!(peak.iter().all(|it| it.kind() == Snow));
    assert!((0.2..0.201).contains(&least) && (0.399..0.4).contains(&most));
}

#[test]
fn it_depends_on_the_seed_and_not_on_other_groups() {
    let grown = forecast(1).with_group(["abbey"], &[Chance::new(Fog, 1.0)]).unwrap();
    assert_eq!(slots(&grown, "town"), slots(&forecast(1), "town"));
    assert_ne!(kinds(&forecast(2), "town"), kinds(&forecast(1), "town"));
}

#[test]
fn grouped_places_share_the_kind_and_an_unknown_place_is_clear() {
    let forecast = forecast(1);
    assert_eq!(kinds(&forecast, "town"), kinds(&forecast, "wood"));
    assert_ne!(slots(&forecast, "town"), slots(&forecast, "wood"));
    assert_ne!(kinds(&forecast, "town"), kinds(&forecast, "coast"));
    assert_eq!(slots(&forecast, "cave"), [Weather::default(); 2000]);
    assert_eq!(forecast.at("peak", f64::NAN), Weather::default());
}

#[test]
fn it_fades_only_where_two_slots_differ_and_never_jumps() {
    let (forecast, mut met) = (forecast(1), [0; 2]);
    for (slot, &[before, after]) in slots(&forecast, "town")[..200].array_windows().enumerate() {
        let at = |minutes: f64| forecast.at("town", (slot + 1) as f64 * 180.0 + minutes);
        let is_same = before.kind() == after.kind();
        let edge = if is_same { before.intensity().midpoint(after.intensity()) } else { 0.0 };
        met[usize::from(is_same)] += 1;
        for (side, own) in [(-1.0, before), (1.0, after)] {
            assert_eq!((at(side * 21.0), at(side * 1e-3).kind()), (own, own.kind()));
            assert_close(at(side * 10.0).intensity(), edge.midpoint(own.intensity()), 1e-5);
            assert_close(at(side * 1e-3).intensity(), edge, 1e-4);
        }
    }
    assert!(met.iter().all(|&count| count > 50));
}

#[test]
fn slots_can_be_short_with_no_fade_and_times_can_be_negative() {
    let forecast = forecast(1).with_slots(10.0, 0.0).unwrap();
    for start in [-20.0, 0.0, 50.0] {
        let [first, last, next] = [0.0, 9.99, 10.0].map(|it| forecast.at("peak", start + it));
        assert!(first == last && last != next && first.intensity() >= 0.2);
    }
}

#[test]
fn bad_tables_are_refused_and_an_intensity_is_clamped() {
    let rain = Chance::new(Rain, 1.0);
    let cases = [
        (forecast(1).with_group(["wood"], &[rain]), "`wood` is in two groups"),
        (forecast(1).with_group([""; 0], &[rain]), "there are no places"),
        (forecast(1).with_group(["a"], &[Chance::new(Rain, 0.0)]), "there are no weights above 0"),
        (forecast(1).with_group(["a"], &[Chance::new(Rain, f32::NAN)]), "the weight is NaN"),
        (
            forecast(1).with_group(["a"], &[rain.with_intensity(0.6, 0.5)]),
            "the most intensity is 0.5",
        ),
        (forecast(1).with_slots(10.0, 6.0), "the length of a fade is 6; keep it from 0 to 5"),
    ];
    for (outcome, start) in cases {
        let error = outcome.unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    let intensities = [(Rain, 2.0), (Rain, f32::NAN), (Clear, 1.0)]
        .map(|(kind, it)| Weather::new(kind, it).intensity());
    assert_eq!(intensities, [1.0, 0.0, 0.0]);
}
