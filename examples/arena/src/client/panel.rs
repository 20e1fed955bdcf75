//! The widgets that spoil the network, so that a player can feel what prediction hides.

use std::time::Duration;

use warpweft::net::link::{Conditions, Link};
use warpweft::prelude::*;
use warpweft::ui::{
    Colors, Node, Place, Stack, Style, Theme, UiIntent, UiModule, button, label, panel, resource,
    row, slider, spacer, toggle,
};

use super::touch::{self, Spot};
use crate::look::palette::{GOLD, INK, MIST, SLATE, SNOW, STEEL};

/// What the panel is set to.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// Milliseconds, each way.
    pub latency: f32,
    /// Milliseconds more or less than that.
    pub jitter: f32,
    /// Broken connections a minute.
    pub drops: f32,
    /// Whether a ghost stands where the server last said that the player is.
    pub has_ghost: bool,
}

/// Tells the panel's widgets apart.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A slider.
    Latency,
    /// A slider.
    Jitter,
    /// A slider.
    Drops,
    /// The button that breaks the connection.
    Cut,
}

#[derive(Component, Clone, Copy)]
struct Root;

#[derive(Event, Clone, Copy)]
enum Asked {
    Latency(f32),
    Jitter(f32),
    Drops(f32),
    Ghost(bool),
    Cut,
}

pub(super) fn install(setup: &mut Setup, latency: u32) -> SystemResult {
    let tuning = Tuning { latency: latency as f32, jitter: 0.0, drops: 0.0, has_ghost: true };
    // Tab and Select show the scores, so other buttons lead to the panel.
    let ui = UiModule::default()
        .with_theme(theme())
        .with_control(Key::Tab, None)
        .with_control(PadButton::Select, None)
        .with_control(Key::P, Some(UiIntent::Next))
        .with_control(PadButton::Start, Some(UiIntent::Next));
    setup.add(ui)?.add_system(When::Update, obey).add_system(When::Update, make_way);

    let latency = slider(0.0..=tuning.latency.max(300.0), tuning.latency).step(10.0);
    let latency = latency.on_change(Asked::Latency).with(Control::Latency);
    let jitter = slider(0.0..=100.0, 0.0).step(5.0).on_change(Asked::Jitter).with(Control::Jitter);
    let drops = slider(0.0..=20.0, 0.0).step(1.0).on_change(Asked::Drops).with(Control::Drops);
    let ghost = toggle("Ghost", true).on_change(Asked::Ghost).width(104.0);
    let cut = button("Cut the line").on_press(Asked::Cut).with(Control::Cut);
    let rows = (
        dial("Latency", latency, "ms", |it| &it.latency),
        dial("Jitter", jitter, "ms", |it| &it.jitter),
        dial("Drops", drops, "a min", |it| &it.drops),
        row((ghost, spacer(), cut)),
    );
    panel(rows).gap(3.0).place(Place::BottomLeft).margin(12.0).with(Root).spawn(setup.world());
    setup.world().insert_resource(tuning);
    Ok(())
}

fn dial(
    name: &str,
    slider: Node<warpweft::ui::Slider>,
    unit: &'static str,
    field: fn(&Tuning) -> &f32,
) -> Node<Stack> {
    let reading = label("").bind(resource::<Tuning>().field(field), move |value, label| {
        label.words.set(format_args!("{value:.0} {unit}"));
    });
    row((label(name).muted().width(54.0), slider.width(120.0), reading.width(60.0)))
}

fn obey(mut asked: EventReader<Asked>, mut tuning: ResMut<Tuning>, link: Outside<Link>) {
    for &asked in asked.read() {
        match asked {
            Asked::Latency(ms) => tuning.latency = ms,
            Asked::Jitter(ms) => tuning.jitter = ms,
            Asked::Drops(rate) => tuning.drops = rate,
            Asked::Ghost(is_on) => tuning.has_ghost = is_on,
            Asked::Cut => link.cut(),
        }
    }
    let [delay, jitter] =
        [tuning.latency, tuning.jitter].map(|ms| Duration::from_millis(ms as u64));
    let conditions = Conditions::default().with_delay(delay).with_jitter(jitter);
    link.set_conditions(conditions.with_drops(tuning.drops / 60.0));
}

/// The left thumb needs its corner, so for fingers the panel comes only when it is asked for.
fn make_way(
    (raw, camera): (Outside<RawInput>, Res<Camera>),
    mut roots: Query<&mut Style, With<Root>>,
    mut is_asked_for: Local<bool>,
) {
    *is_asked_for ^= raw.pressed(Spot::Panel);
    let (place, is_hidden) = match touch::is_in_use(&raw, &camera) {
        true => (Place::Left, !*is_asked_for),
        false => (Place::BottomLeft, false),
    };
    roots.for_each(|style| (style.place, style.hidden) = (Some(place), is_hidden));
}

fn theme() -> Theme {
    let colors = Colors::default()
        .with_text(SNOW)
        .with_muted(MIST)
        .with_accent(GOLD)
        .with_on_accent(INK)
        .with_panel(INK.faded(0.85))
        .with_button(SLATE)
        .with_well(SLATE)
        .with_border(STEEL.faded(0.5));
    let theme = Theme::default().with_colors(colors).with_text_size(13.0).with_corner(6.0);
    theme.with_control_height(24.0).with_padding(10.0).with_gap(6.0)
}
