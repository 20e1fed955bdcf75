//! Hearts, the clock, the mark over a target, and the red edge that warns of a last heart.

use village_art::palette::{CORAL, CREAM, INK, WINE};
use warpweft::climate::DayClock;
use warpweft::effects::FloatingTexts;
use warpweft::input::TargetLock;
use warpweft::math::Affine2;
use warpweft::pixel::Vignette;
use warpweft::prelude::*;
use warpweft::stage::BitmapTextStyle;

use crate::fight::ABOVE_DARKNESS;
use crate::files::Kit;

use crate::hero::HEARTS;
use crate::land::shifted;
use crate::{Health, Hero, Progress};

const HEART_PANEL: Rect = Rect::new(3.0, 3.0, HEARTS as f32 * 8.0 + 9.0, 16.0);
/// From the top right corner.
const CLOCK_PANEL: Rect = Rect::new(-40.0, 3.0, 37.0, 15.0);

pub(crate) fn prepare(world: &mut World, kit: &Kit) -> SystemResult {
    let numbers = &mut world.resource_mut::<FloatingTexts>()?.style;
    (numbers.font, numbers.shadow) = (Some(kit.digits.clone()), Color::TRANSPARENT);
    world.insert_resource(Vignette::default().with_color(WINE).with_pulse(0.4));
    Ok(())
}

pub(crate) fn warn(
    hero: Query<&Health, With<Hero>>,
    mut vignette: ResMut<Vignette>,
) -> SystemResult {
    vignette.strength = if hero.single()?.left <= 1 { 0.7 } else { 0.0 };
    Ok(())
}

pub(crate) fn draw_status(
    hero: Query<&Health, With<Hero>>,
    (kit, clock, camera, progress): (Res<Kit>, Res<DayClock>, Res<Camera>, Res<Progress>),
    mut canvas: OutsideMut<Canvas>,
) -> SystemResult {
    if progress.name.is_none() {
        return Ok(());
    }
    let mut pen = canvas.pen(Layer::Screen);
    let clock_panel = shifted(CLOCK_PANEL, Vec2::X * camera.screen_view().visible().max.x);
    for panel in [HEART_PANEL, clock_panel] {
        let sprite = kit.frame.0.clone().with_size(panel.size()).with_pivot(Vec2::ZERO);
        pen.nine_slice(&sprite, kit.frame.1, Affine2::from_translation(panel.min));
    }

    for heart in 0..HEARTS {
        let name = if heart < hero.single()?.left { "heart" } else { "heart/lost" };
        let at = HEART_PANEL.min + vec2(8.0 + f32::from(heart) * 8.0, 12.0);
        pen.sprite(&kit.sprite(name)?, Affine2::from_translation(at));
    }
    let sign = kit.sprite(if clock.night() < 0.5 { "sun" } else { "moon" })?;
    pen.sprite(&sign, Affine2::from_translation(clock_panel.min + vec2(7.0, 11.0)));
    let (style, minute) =
        (BitmapTextStyle::default().with_font(kit.digits.clone()), clock.minute() as u32);
    pen.bitmap_text(
        clock_panel.min + vec2(12.0, 4.0),
        &style,
        format_args!("{:02}:{}0", minute / 60, minute % 60 / 10),
    );
    Ok(())
}

/// A bobbing arrow over the foe, with its health.
pub(crate) fn draw_target(
    lock: Query<&TargetLock>,
    foes: Query<(&Health, &WorldTransform2d)>,
    (kit, clock): (Res<Kit>, Outside<Clock>),
    mut canvas: OutsideMut<Canvas>,
) -> SystemResult {
    let Some((health, at)) = lock.single()?.target().and_then(|foe| foes.get(foe).ok()) else {
        return Ok(());
    };
    let (feet, bob) = (at.position().round(), (clock.cycle(0.6) * 2.0).floor());
    let mut pen = canvas.pen(Layer::World).with_depth(ABOVE_DARKNESS);
    pen.sprite(&kit.sprite("target")?, Affine2::from_translation(feet - vec2(0.0, 21.0 + bob)));
    let bar = Rect::new(feet.x - 7.0, feet.y - 20.0, 14.0, 4.0);
    let width = (12.0 * f32::from(health.left) / f32::from(health.full)).ceil();
    pen.rect(bar, INK);
    for (down, color) in [(1.0, CREAM), (2.0, CORAL)] {
        pen.rect(Rect::new(bar.min.x + 1.0, bar.min.y + down, width, 1.0), color);
    }
    Ok(())
}
