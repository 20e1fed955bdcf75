//! Particles, and the soft spot that every glow is made of.

use warpweft::effects::{ParticleStyle, Particles, ParticlesModule, SpawnArea};
use warpweft::prelude::*;

use super::Team;
use super::palette::{GOLD, MIST};

/// Light, added over the world.
pub const GLOW: Layer = Layer::additive("glow");
/// The style of a shot that strikes a wall. It leaves along the burst's direction.
pub const CHIPS: &str = "chips";
/// The style of a dash or a landing.
pub const DUST: &str = "dust";
/// The style of the flash at the heart of a hit. One is enough.
pub const FLASH: &str = "flash";

const SPOT: &str = "arena/spot";
const SPOT_SIDE: u32 = 64;

/// The style of a hit, in a team's colours. It leaves along the burst's direction.
pub fn hit(team: Team) -> &'static str {
    ["ember hit", "frost hit"][team as usize]
}

/// The style of a knockout, which leaves in all directions.
pub fn knockout(team: Team) -> &'static str {
    ["ember knockout", "frost knockout"][team as usize]
}

/// Holds the [`spot`] for systems that draw, since making a handle allocates.
#[derive(Resource, Clone)]
#[resource(cosmetic)]
pub struct Spot(pub Handle<Image>);

/// A white spot that fades to nothing at its edge.
pub fn spot() -> Handle<Image> {
    Handle::new(SPOT)
}

/// Adds particles to a world, with these styles sized for fighters at `scale`.
pub fn install(setup: &mut Setup, scale: f32) -> SystemResult {
    let image = Image::from_fn(SPOT_SIDE, SPOT_SIDE, |x, y| {
        let from_middle = (vec2(x as f32, y as f32) + 0.5) * 2.0 / SPOT_SIDE as f32 - 1.0;
        let strength = (1.0 - from_middle.length()).max(0.0);
        Color::WHITE.faded(strength * strength).into()
    })?;
    setup.require::<ParticlesModule>()?.services().get_mut::<Assets>()?.add(SPOT, image);

    setup.world().insert_resource(Spot(spot()));

    let sparks = |speed: f32, side: f32, tint: &[Color]| {
        ParticleStyle::default()
            .with_layer(GLOW)
            .with_life(0.25..=0.6)
            .with_speed(0.25 * speed * scale..=speed * scale)
            .with_drag(5.0)
            .with_gravity(vec2(0.0, 260.0 * scale))
            .with_spin(-9.0..=9.0)
            .with_size(vec![side * scale, 0.8 * side * scale, 0.0])
            .with_tint(tint.to_vec())
    };
    let puff = |from: f32, to: f32| {
        let sizes = [from, to].map(|side| side * scale / SPOT_SIDE as f32);
        ParticleStyle::default().with_layer(GLOW).with_image(Some(spot())).with_size(sizes.to_vec())
    };
    let flash = puff(90.0, 130.0).with_life(0.14..=0.14).with_speed(0.0..=0.0);
    let dust = puff(18.0, 44.0).with_area(SpawnArea::Disc(8.0 * scale)).with_life(0.3..=0.5);
    let dust = dust.with_speed(10.0 * scale..=60.0 * scale).with_tint(vec![MIST]);

    let particles = setup.world().resource_mut::<Particles>()?;
    particles.define(CHIPS, sparks(330.0, 2.8, &[GOLD, GOLD, MIST]).with_spread(2.4))?;
    particles.define(FLASH, flash.with_alpha(vec![0.9, 0.0]))?;
    particles.define(DUST, dust.with_alpha(vec![0.45, 0.0]))?;
    for team in Team::ALL {
        let tint = &[team.light(), team.color(), team.color(), team.dark()];
        particles.define(hit(team), sparks(520.0, 3.6, tint).with_spread(2.2))?;
        particles.define(knockout(team), sparks(680.0, 4.6, tint).with_life(0.5..=1.1))?;
    }
    Ok(())
}
