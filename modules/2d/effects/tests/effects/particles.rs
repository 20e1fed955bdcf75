use warpweft_procgen::Random;

use crate::*;

const MIDDLE: Vec2 = vec2(160.0, 90.0);

/// They stay where they are born, for a second.
fn still() -> ParticleStyle {
    ParticleStyle::default().with_life(1.0..=1.0).with_speed(0.0..=0.0)
}

fn lively() -> ParticleStyle {
    let style = ParticleStyle::default()
        .with_area(SpawnArea::Disc(9.0))
        .with_spin(-3.0..=3.0)
        .with_drag(1.5);
    style.with_gravity(vec2(0.0, 40.0)).with_size(vec![3.3, 0.4]).with_alpha(vec![1.0, 0.2])
}

fn burst_of(style: ParticleStyle, count: u32) -> Particles {
    let mut particles = Particles::default();
    particles.define("it", style).unwrap();
    particles.burst(&Burst::new("it", Vec2::ZERO, count).with_direction(vec2(5.0, 0.0))).unwrap();
    particles
}

fn game(module: impl Module, style: ParticleStyle) -> Game {
    let mut game = Game::new(module);
    game.resource::<Particles>().define("it", style).unwrap();
    game
}

fn span(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[least, most], it| [least.min(it), most.max(it)])
}

#[track_caller]
fn assert_fills(values: impl Iterator<Item = f32>, least: f32, most: f32) {
    let ([low, high], margin) = (span(values), (most - least) / 20.0);
    assert!(
        (least - 1e-3..least + margin).contains(&low)
            && (most - margin..most + 1e-3).contains(&high)
    );
}

#[test]
fn they_start_on_a_point_in_a_disc_or_in_a_box() {
    let places =
        |area| Vec::from_iter(burst_of(still().with_area(area), 2000).iter().map(|it| it.position));
    assert_eq!(places(SpawnArea::Point), [Vec2::ZERO; 2000]);
    assert_fills(places(SpawnArea::Disc(10.0)).iter().map(|it| it.length()), 0.0, 10.0);
    let boxed = places(SpawnArea::Box(vec2(40.0, 6.0)));
    assert_fills(boxed.iter().map(|it| it.x), -20.0, 20.0);
    assert_fills(boxed.iter().map(|it| it.y), -3.0, 3.0);
}

#[test]
fn speed_heading_spin_and_life_fill_their_ranges() {
    let style =
        still().with_speed(10.0..=30.0).with_spread(1.0).with_spin(-2.0..=4.0).with_life(2.0..=4.0);
    let mut particles = burst_of(style, 1000);
    let angles = Vec::from_iter(particles.iter().map(|it| it.rotation));
    particles.advance(1.0);
    assert_fills(particles.iter().map(|it| it.position.length()), 10.0, 30.0);
    assert_fills(particles.iter().map(|it| it.position.to_angle()), -0.5, 0.5);
    assert_fills(particles.iter().zip(angles).map(|(it, first)| it.rotation - first), -2.0, 4.0);
    let [early, middle, late] = [0.99, 1.01, 1.0].map(|seconds| {
        particles.advance(seconds);
        particles.len()
    });
    assert!((early, late) == (1000, 0) && (440..560).contains(&middle));
}

#[test]
fn gravity_and_drag_agree_with_tiny_steps() {
    for drag in [0.0, 1e-4, 0.03, 0.05, 4.0] {
        let style =
            still().with_speed(100.0..=100.0).with_spread(0.0).with_gravity(vec2(0.0, 200.0));
        let mut particles = burst_of(style.with_drag(drag), 1);
        [0.8, f32::NAN, -1.0].into_iter().for_each(|seconds| particles.advance(seconds));
        let (mut place, mut velocity) = (glam::DVec2::ZERO, glam::dvec2(100.0, 0.0));
        for _ in 0..8000 {
            velocity += (glam::dvec2(0.0, 200.0) - velocity * f64::from(drag)) * 1e-4;
            place += velocity * 1e-4;
        }
        assert!(
            particles.iter().next().unwrap().position.abs_diff_eq(place.as_vec2(), 0.03),
            "{drag}"
        );
    }
}

#[test]
fn curves_and_frames_are_spread_over_a_life() {
    let frames = [0, 8].map(|x| Region::new(x, 0, 8, 8));
    let style = still()
        .with_size(vec![2.0, 6.0, 0.0])
        .with_alpha(vec![1.0, 0.0])
        .with_frames(frames.into());
    let style = style.with_tint(vec![Color::BLACK, Color::rgb(200, 0, 0)]);
    let look = |stepped, age| {
        let mut particles = burst_of(style.clone().with_stepped(stepped), 1);
        particles.advance(age);
        particles.iter().map(|it| (it.size, it.color, it.frame)).next().unwrap()
    };
    assert_eq!(look(false, 0.25), (4.0, Color::rgba(50, 0, 0, 191), frames[0]));
    assert_eq!(look(false, 0.75), (3.0, Color::rgba(150, 0, 0, 64), frames[1]));
    assert_eq!(look(true, 0.4), (6.0, Color::BLACK, frames[0]));
    let firsts = burst_of(style.with_random_frame(true), 200)
        .iter()
        .filter(|it| it.frame == frames[0])
        .count();
    assert!((70..130).contains(&firsts));
}

#[test]
fn a_seed_decides_them() {
    let [one, same, other] = [1, 1, 2].map(|seed| {
        let mut particles = burst_of(lively(), 0).with_random(Random::new(seed));
        particles.burst(&Burst::new("it", Vec2::ZERO, 9)).unwrap();
        Vec::from_iter(particles.iter())
    });
    assert!(one == same && one != other);
}

#[test]
fn fractions_of_a_rate_carry_over() {
    let mut game = game(ParticlesModule::default(), still());
    game.put(50.0, 50.0, ParticleEmitter::new("it", 4.0));
    assert_eq!([(); 8].map(|()| game.frame(0.1).len()), [0, 0, 1, 1, 2, 2, 2, 3]);
}

#[test]
fn an_emitter_leaves_an_even_trail_but_none_across_a_jump() {
    let mut game = game(ParticlesModule::default(), still()).smooth();
    let emitter = game.put(10.0, 50.0, ParticleEmitter::new("it", 40.0));
    for (x, seconds) in [(10.0, 0.0), (50.0, 0.1), (300.0, 0.05)] {
        game.world().insert(emitter, Transform2d::at(x, 50.0)).unwrap();
        game.frame(seconds);
    }
    let trail = game.resource::<Particles>().iter().map(|it| it.position.x.round());
    assert_eq!(Vec::from_iter(trail), [20.0, 30.0, 40.0, 50.0, 300.0, 300.0]);
}

#[test]
fn all_sources_share_the_budget() {
    let mut game = game(ParticlesModule::default(), still());
    game.resource::<Particles>().budget = 50;
    game.resource::<Particles>().define("other", still()).unwrap();
    game.put(50.0, 50.0, ParticleEmitter::new("other", 1e6));
    game.world().send(Burst::new("it", MIDDLE, 30));
    game.world().send(Burst::new("it", MIDDLE, u32::MAX));
    assert_eq!(game.play(3, 0.1).len(), 50);
    game.resource::<Particles>().clear();
    assert_eq!((game.resource::<Particles>().len(), game.frame(0.1).len()), (0, 50));
}

#[test]
fn reduced_effects_keep_a_quarter() {
    let mut game = game(ParticlesModule::default(), still());
    game.service::<Settings>().reduced_effects = true;
    game.put(50.0, 50.0, ParticleEmitter::new("it", 200.0));
    game.world().send(Burst::new("it", MIDDLE, 40));
    assert_eq!(game.frame(0.1).len(), 5 + 10);
}

#[test]
fn a_hundred_thousand_take_at_most_four_draws_and_those_out_of_view_none() {
    let mut game = game(ParticlesModule::default(), still());
    let glow = still().with_image(Some(game.image("glow", 4, 4))).with_blend(Blend::Add);
    game.resource::<Particles>().define("glow", glow).unwrap();
    ["it", "glow"]
        .into_iter()
        .for_each(|style| game.world().send(Burst::new(style, MIDDLE, 50_000)));
    assert_eq!(game.frame(FRAME).len(), 100_000);
    assert_eq!(game.service::<warpweft_backend_api::DrawList>().stats().draws, 2);
    game.resource::<Camera>().position.x = 900.0;
    assert_eq!(game.frame(FRAME), []);
}

#[test]
fn under_a_camera_that_snaps_they_are_whole_upright_pixels() {
    let mut game = game(ParticlesModule::default(), lively());
    let leaf = lively().with_image(Some(game.image("leaf", 7, 3)));
    game.resource::<Particles>().define("leaf", leaf).unwrap();
    ["it", "leaf"].into_iter().for_each(|style| game.world().send(Burst::new(style, MIDDLE, 40)));
    (0..4).for_each(|_| assert_whole_pixels(&game.frame(0.1)));
    assert!(game.smooth().frame(0.0).iter().all(|it| it.axes()[0].y != 0.0));
}

#[test]
fn they_are_alike_at_30_and_144_frames_a_second() {
    assert_alike_at_30_and_144(5, || {
        let mut game =
            game(sending(ParticlesModule::default(), 4, Burst::new("it", MIDDLE, 20)), lively())
                .smooth();
        game.resource::<Particles>().define("flow", lively()).unwrap();
        game.put(50.0, 50.0, ParticleEmitter::new("flow", 47.0));
        game
    });
}

#[test]
fn a_warm_frame_allocates_nothing() {
    let mut game = game(ParticlesModule::default(), lively().with_life(0.5..=0.5));
    game.put(50.0, 50.0, ParticleEmitter::new("it", 900.0));
    game.assert_warm_frames_allocate_nothing(|game, _| {
        game.world().send(Burst::new("it", MIDDLE, 9))
    });
}

#[test]
fn a_bad_style_is_refused_by_its_cause() {
    let cases = [
        (still().with_life(0.0..=1.0), "the shortest life is 0"),
        (still().with_speed(5.0..=1.0), "the most speed is 1; keep it from 5"),
        (still().with_spin(0.0..=f32::NAN), "the most spin is NaN"),
        (still().with_spread(7.0), "the spread"),
        (still().with_area(SpawnArea::Disc(-1.0)), "the radius"),
        (still().with_area(SpawnArea::Box(Vec2::INFINITY)), "the size of the area"),
        (still().with_gravity(Vec2::NAN), "the gravity"),
        (still().with_drag(-1.0), "the drag"),
        (still().with_depth(f32::NAN), "the depth"),
        (still().with_size(vec![1.0, f32::NAN]), "the size is"),
        (still().with_alpha(vec![2.0]), "the alpha"),
        (still().with_tint(vec![]), "there are no tints"),
        (still().with_frames(vec![]), "there are no frames"),
    ];
    for (style, cause) in cases {
        let refusal = Particles::default().define("it", style).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn a_bad_source_is_reported_and_spares_the_others() {
    let cases = [
        ("gone", 9.0, 1.0, "called `gone`"),
        ("it", f32::NAN, 1.0, "rate of"),
        ("it", 9.0, f32::NAN, "place of"),
    ];
    for (style, rate, x, cause) in cases {
        let mut game = game(ParticlesModule::default(), still());
        game.put(x, 50.0, ParticleEmitter::new(style, rate));
        game.put(50.0, 50.0, ParticleEmitter::new("it", 30.0));
        game.0.frame(0.1);
        assert!(game.failures()[0].contains(cause));
        assert_eq!(game.resource::<Particles>().len(), 3);
    }
    let refusal = burst_of(still(), 0).burst(&Burst::new("it", Vec2::NAN, 1));
    assert!(matches!(refusal, Err(EffectsError::OutOfRange(it)) if it.what == "place of a burst"));
}
