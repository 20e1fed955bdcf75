//! The name of an area, for a few seconds after the player comes into it.

use warpweft::prelude::*;
use warpweft::ui::{self, Place, Style, column, heading, label, panel};

use super::Screen;
use super::fit::fit;
use crate::{AREAS, AreaEntered};

const SECONDS: f32 = 5.0;
pub(super) const ON_FOOT: &str = "WASD runs    Shift sprints    Space jumps and glides\n\
    Right mouse looks    J strikes    V scans    T tunes";
pub(super) const IN_FLIGHT: &str =
    "WASD, E, Q fly    Shift hurries    Right mouse looks    V scans    T tunes";
const BY_TOUCH: &str = "The left thumb moves    The right one looks";

#[derive(Component, Clone, Default)]
#[component(cosmetic)]
struct Banner {
    seconds_left: f32,
}

#[derive(Component, Clone)]
#[component(cosmetic)]
struct Title;

pub(super) fn install(setup: &mut Setup<'_>, keys: &'static str) -> SystemResult {
    let hint = label(keys).size(12.0).muted();
    let hint =
        hint.bind(fit(), move |fit, it| it.words.set(if fit.is_touch { BY_TOUCH } else { keys }));
    column(panel((heading("").size(20.0).with(Title), hint)).gap(0.0).padding(12.0, 8.0))
        .bind_style(fit(), |fit, style| {
            // Under the corners, where they leave no room between them.
            let drop = if fit.is_narrow() { 150.0 } else { 40.0 };
            (style.place, style.padding) = match fit.is_compact() {
                true => (Some(Place::Top), Some(Vec2::Y * drop)),
                false => (Some(Place::BottomLeft), None),
            };
        })
        .unfocusable()
        .with(Banner::default())
        .spawn(setup.world());
    setup.add_system(When::Update, announce);
    Ok(())
}

fn announce(
    mut entered: EventReader<AreaEntered>,
    mut banners: Query<(&mut Banner, &mut Style)>,
    mut titles: Query<&mut ui::Label, With<Title>>,
    (screens, time): (Query<&Screen>, Res<DeltaTime>),
) {
    let area = entered.read().last().map(|&AreaEntered(index)| &AREAS[index]);
    if let Some(area) = area {
        titles.for_each(|title| title.words.set(area.title));
    }
    banners.for_each(|(banner, style)| {
        banner.seconds_left =
            if area.is_some() { SECONDS } else { banner.seconds_left - time.seconds() };
        style.is_hidden = banner.seconds_left <= 0.0 || screens.count() > 0;
    });
}
