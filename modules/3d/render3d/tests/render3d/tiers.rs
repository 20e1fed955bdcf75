//! What each tier costs, and how one is chosen.

use warpweft_headless::Headless;
use warpweft_runtime::{Engine, Quality, Quality::*, Settings};

use crate::*;

#[test]
fn each_quality_has_its_numbers_and_keeps_its_outlines() {
    let mut rig =
        Rig::on(Headless::new().with_size([900, 600]).with_pixel_ratio(3.0), |builder| builder);
    rig.put("cube", cube(1.0), Material::toon(), dvec3(0.0, 0.0, -5.0));
    for (quality, numbers, size) in [
        (Low, (0.3, 2, 1024, 0, false), [300, 200]),
        (Medium, (0.6, 3, 1024, 30, true), [450, 300]),
        (High, (1.0, 4, 2048, 60, true), [600, 400]),
    ] {
        rig.service::<Settings>().quality = quality;
        rig.play(1);
        let tier = rig.resource::<View3d>().tier();
        assert_eq!(
            (
                tier.grass_density,
                tier.shadow_cascades,
                tier.shadow_side,
                tier.god_ray_steps,
                tier.bloom
            ),
            numbers
        );
        assert_eq!((tier.occlusion, rig.resource::<View3d>().size()), (tier.bloom, size));
        assert_eq!(rig.renderer().draws().count() as u32, tier.shadow_cascades + 2);
    }
}

/// A machine that takes so many milliseconds for a frame of each tier.
struct Machine(Engine);

impl Machine {
    fn new(module: Render3dModule) -> Self {
        let mut settings = Settings::default();
        settings.quality = High;
        let builder =
            Engine::builder("test").with_threads(Threads::single()).with_settings(settings);
        let mut engine = builder.with(module).start(Headless::new().devices()).unwrap();
        engine.frame(0.0);
        Self(engine)
    }

    fn quality(&self) -> Quality {
        self.0.services().get::<Renderer>().unwrap().tier().quality
    }

    /// Gives each change of tier, with its second.
    fn run(&mut self, seconds: f32, costs: [f32; 3]) -> Vec<(u32, Quality)> {
        let (mut now, mut changes) = (0.0, Vec::new());
        while now < seconds {
            let before = self.quality();
            let frame = costs[before as usize] / 1000.0;
            // The tier needs no world, so only the services are stepped.
            self.0.services_mut().begin_frame(frame, &[]);
            now += frame;
            changes.extend((self.quality() != before).then(|| (now as u32, self.quality())));
        }
        changes
    }
}

#[test]
fn slow_frames_lower_the_tier_and_fast_ones_raise_it_to_the_players_choice() {
    let mut machine = Machine::new(Render3dModule::default());
    assert_eq!(machine.run(20.0, [16.7; 3]), []);
    let down = machine.run(20.0, [23.0, 30.0, 60.0]);
    assert!(matches!(down[..], [(0..=2, Medium), (0..=3, Low)]), "{down:?}");
    let up = machine.run(60.0, [16.7; 3]);
    assert!(matches!(up[..], [(4..=6, Medium), (8..=11, High)]), "{up:?}");

    let settings = machine.0.services_mut().get_mut::<Settings>().unwrap();
    assert_eq!(std::mem::replace(&mut settings.quality, Medium), High);
    assert_eq!(machine.run(60.0, [5.0; 3]), [(0, Medium)]);
}

#[test]
fn a_machine_between_two_tiers_tries_ever_more_rarely_until_its_frames_get_faster() {
    let mut machine = Machine::new(Render3dModule::default());
    let changes = machine.run(3600.0, [12.0, 16.7, 33.3]);
    let tries: Vec<_> =
        changes.iter().filter(|change| change.1 == High).map(|change| change.0).collect();
    assert!(tries.len() <= 5 && tries.windows(2).all(|pair| pair[1] > pair[0] * 3), "{changes:?}");
    assert!(changes.iter().all(|change| change.1 != Low) && machine.quality() == Medium);
    assert!(matches!(machine.run(60.0, [6.0, 8.0, 16.0])[..], [(0..=6, High)]));
}

#[test]
fn hitches_the_battery_saver_and_a_pace_between_the_marks_change_nothing() {
    let mut machine = Machine::new(Render3dModule::default());
    for _ in 0..20 {
        assert_eq!([machine.run(2.0, [5000.0; 3]), machine.run(0.7, [16.7; 3])].concat(), []);
    }
    machine.0.services_mut().get_mut::<Settings>().unwrap().battery_saver = true;
    assert_eq!(machine.run(30.0, [33.4; 3]), []);
    machine.0.services_mut().get_mut::<Settings>().unwrap().battery_saver = false;
    assert_eq!(machine.run(300.0, [15.0, 21.5, 30.0]).len(), 1);
}

#[test]
fn with_no_limit_the_tier_is_pinned() {
    assert_eq!(
        Machine::new(Render3dModule::default().with_frame_limit(None)).run(30.0, [200.0; 3]),
        []
    );
}

#[test]
fn a_step_up_that_has_lasted_30_seconds_is_not_held_against_the_next() {
    for (lasted, wait) in [(20.0, 16..=18), (40.0, 4..=6)] {
        let mut machine = Machine::new(Render3dModule::default());
        machine.run(2.0, [16.7, 16.7, 33.3]);
        assert!(matches!(machine.run(lasted, [16.7; 3])[..], [(_, High)]));
        let changes = machine.run(20.0, [16.7, 16.7, 33.3]);
        let [(down, Medium), (up, High), ..] = changes[..] else { panic!("{changes:?}") };
        assert!(wait.contains(&(up - down)), "{changes:?}");
    }
}
