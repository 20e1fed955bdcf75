//! The name of an area, for a few seconds after the player comes into it.

use warpweft::prelude::*;
use warpweft::ui::{self, Place, Style, column, heading, label, panel};

use super::Screen;
use super::fit::{Fit, fit, inset};
use super::toasts::Toast;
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
            let is_low = has_corner(fit);
            style.place = Some(if is_low { Place::BottomLeft } else { Place::Top });
            // The keys' hint is too wide to go between the corners.
            let drops = !is_low && (fit.is_narrow() || !fit.is_touch);
            inset(style, drops.then_some(fit.under_corners()), -1);
        })
        .unfocusable()
        .with(Banner::default())
        .spawn(setup.world());
    // After this frame's toasts have been spawned.
    setup.add_system(When::Camera, announce);
    Ok(())
}

/// Whether there is room beside the health bar. Otherwise it shares the top with the toasts.
fn has_corner(fit: &Fit) -> bool {
    !fit.is_touch && fit.size.x >= 1010.0
}

fn announce(
    mut entered: EventReader<AreaEntered>,
    mut banners: Query<(&mut Banner, &mut Style)>,
    mut titles: Query<&mut ui::Label, With<Title>>,
    (screens, time): (Query<&Screen>, Res<DeltaTime>),
    (toasts, fit): (Query<&Toast>, Res<Fit>),
) {
    let area = entered.read().last().map(|&AreaEntered(index)| &AREAS[index]);
    if let Some(area) = area {
        titles.for_each(|title| title.words.set(area.title));
    }
    let is_displaced = !has_corner(&fit) && toasts.count() > 0;
    banners.for_each(|(banner, style)| {
        banner.seconds_left =
            if area.is_some() { SECONDS } else { banner.seconds_left - time.seconds() };
        style.hidden = banner.seconds_left <= 0.0 || screens.count() > 0 || is_displaced;
    });
}
