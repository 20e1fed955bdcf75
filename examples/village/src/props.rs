//! Turning a map's props into sprites, blocks and lights, by the slices that the sheet has for each.

use village_art::palette::*;
use warpweft::anim::SliceKey;
use warpweft::climate::DayClock;
use warpweft::effects::{self, Chimney, Flower, ParticleStyle, Particles};
use warpweft::pixel::{Hole, SwayProp};
use warpweft::prelude::*;
use warpweft::tilemap::Spawn;

use crate::files::Kit;
use crate::land::Block;
use crate::{Interest, Loose};

/// Both lie between the map and all that stands.
const FLAT: Depth = Depth(-0.8);
pub(crate) const SHADOW: Depth = Depth(-0.6);
/// The night at which lamps are lit.
const DUSK_LIGHTS: f32 = 0.2;
pub(crate) const FIRELIGHT: Color = Color::rgba(255, 206, 124, 205);

/// A prop that has yet to be dressed.
#[derive(Component, Clone)]
pub(crate) struct Bare(String);

/// Marks a picture that shows from dusk.
#[derive(Component, Clone, Copy)]
pub(crate) struct Lit;

pub(crate) fn spawn(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    commands.insert(spawn.entity, Bare(spawn.object.class.clone()));
    if let Some(interest) = Interest::of(spawn.object) {
        commands.insert(spawn.entity, interest);
    }
    Ok(())
}

pub(crate) fn dress(
    props: Query<(Entity, &Bare), Added<Bare>>,
    kit: Res<Kit>,
    mut commands: Commands,
) -> SystemResult {
    // One that the sheet lacks spares the others.
    let outcomes =
        props.iter().map(|(prop, Bare(name))| dress_one(prop, name, &kit, &mut commands));
    outcomes.fold(Ok(()), Result::and)
}

fn dress_one(prop: Entity, name: &str, kit: &Kit, commands: &mut Commands) -> SystemResult {
    let whole = kit.slice(name)?;
    let pivot = (whole.area.corner() + whole.pivot.unwrap_or_default()).as_vec2();
    let area_of = |SliceKey { area, .. }: &SliceKey| {
        let min = area.corner().as_vec2() - pivot;
        Rect { min, max: min + area.size().as_vec2() }
    };
    let mut loose_share = None;
    for (part, key) in kit.parts(name) {
        let (area, on_it) = (area_of(key), ChildOf(prop));
        let there = (on_it, Transform2d::at(area.center().x, area.center().y));
        let lamp = |radius| Hole::lamp(radius, FIRELIGHT).with_from_night(DUSK_LIGHTS);
        let fire = |radius| Hole::new(radius).with_color(FIRELIGHT).with_flicker(0.07);
        let glow = |radius, color: Color| Hole::new(radius).with_color(color.faded(0.7));
        match part {
            "foot" => commands.insert(prop, Block(area)),
            "loose" => commands.insert(prop, (Loose, Interpolated2d::default())),
            "open" => {}
            "flat" => commands.insert(prop, FLAT),
            "sway" => loose_share = Some(area.size().y / whole.area.height as f32),
            "shadow" => _ = commands.spawn((on_it, kit.cut(key), SHADOW)),
            "lit" => _ = commands.spawn((on_it, kit.cut(key), Lit)),
            "flower" => _ = commands.spawn((there, Flower)),
            "chimney" => _ = commands.spawn((there, Chimney::default())),
            "window" => _ = commands.spawn((there, lamp(2.0 * area.size().x + 2.0))),
            "lamp" => _ = commands.spawn((there, lamp(44.0))),
            "opening" => _ = commands.spawn((there, Hole::new(46.0))),
            "candle" => _ = commands.spawn((there, fire(40.0))),
            "fire" => {
                _ = commands.spawn((
                    there,
                    fire(66.0),
                    effects::ParticleEmitter::new("flame", 9.0 * area.size().x),
                ))
            }
            "glow" => _ = commands.spawn((there, glow(28.0, AQUA))),
            "spores" => _ = commands.spawn((there, glow(18.0, LIME))),
            _ => return Err(format!("this game has no use for the slice `{name}/{part}`").into()),
        }
    }
    let sprite = kit.cut(whole);
    match loose_share {
        Some(share) => commands.insert(
            prop,
            SwayProp::new(sprite).with_rooted((1.0 - share).max(0.2)).with_reach(1.6),
        ),
        None => commands.insert(prop, sprite),
    };
    Ok(())
}

pub(crate) fn light_windows(mut overlays: Query<&mut Sprite, With<Lit>>, clock: Res<DayClock>) {
    let color = if clock.night() > DUSK_LIGHTS { Color::WHITE } else { Color::TRANSPARENT };
    overlays.for_each(|sprite| sprite.color = color);
}

pub(crate) fn define_flames(world: &mut World) -> SystemResult {
    let flame = ParticleStyle::default()
        .with_area(effects::SpawnArea::Box(vec2(5.0, 1.0)))
        .with_life(0.25..=0.55)
        .with_speed(10.0..=20.0)
        .with_spread(0.5)
        .with_size(vec![3.0, 2.0, 2.0, 1.0, 1.0])
        .with_tint(vec![GOLD, GOLD, AMBER, CORAL, RED])
        .with_stepped(true);
    let torch = flame
        .clone()
        .with_area(effects::SpawnArea::Box(Vec2::X))
        .with_life(0.08..=0.2)
        .with_speed(25.0..=45.0);
    let particles = world.resource_mut::<Particles>()?;
    particles.define("flame", flame)?;
    Ok(particles.define("torch", torch)?)
}
