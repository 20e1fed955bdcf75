//! News, for a few seconds each.

use warpweft::prelude::*;
use warpweft::ui::{Align, Place, Surface, column, icon, label, row};

use super::GOLD;
use super::fit::{fit, inset};
use super::hud::Hud;
use crate::events::{Earned, QuestEnded, Reached, Stowed};
use crate::game::achievements::ACHIEVEMENTS;
use crate::game::landmarks::LANDMARKS;

const SECONDS: f32 = 3.5;

/// With the seconds that it has left.
#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
pub(super) struct Toast(f32);

#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
struct Rack;

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    column(())
        .gap(6.0)
        .align(Align::Center)
        .place(Place::Top)
        .bind_style(fit(), |fit, style| {
            inset(style, fit.is_narrow().then_some(fit.under_corners()), -1)
        })
        .with((Rack, Hud))
        .spawn(setup.world());
    setup.add_system(When::Update, announce).add_system(When::Update, expire);
    Ok(())
}

fn announce(
    (mut stowed, mut reached): (EventReader<Stowed>, EventReader<Reached>),
    (mut ended, mut earned): (EventReader<QuestEnded>, EventReader<Earned>),
    racks: Query<Entity, With<Rack>>,
    mut commands: Commands,
) -> SystemResult {
    let news = (stowed.read().map(|it| (it.0.icon(), "Gathered", it.0.name())))
        .chain(reached.read().map(|it| ("lit", "Beacon lit", LANDMARKS[it.0].name)))
        .chain(ended.read().map(|it| ("lit", "Quest complete", it.0.name())))
        .chain(earned.read().map(|it| ("lit", "Achievement", ACHIEVEMENTS[it.0].name)));
    for (badge, kind, name) in news {
        row((icon(badge).size(20.0), label(kind).size(13.0).color(GOLD), label(name)))
            .surface(Surface::Panel)
            .padding(14.0, 6.0)
            .with((Toast(SECONDS), ChildOf(racks.single()?)))
            .spawn(&mut commands);
    }
    Ok(())
}

fn expire(mut toasts: Query<(Entity, &mut Toast)>, time: Res<DeltaTime>, mut commands: Commands) {
    for (toast, Toast(left)) in &mut toasts {
        *left -= time.seconds();
        if *left <= 0.0 {
            commands.despawn(toast);
        }
    }
}
