//! The widgets that lie over the view: health, stamina, the party and a prompt.

use warpweft::input::Device;
use warpweft::motion::Stamina;
use warpweft::prelude::*;
use warpweft::ui::{Align, Place, Style, Surface, bar, button, column, label, resource, row};

use super::fit::{fit, inset};
use super::open::Open;
use super::{GOLD, LIME, Screen};
use crate::events::Used;
use crate::game::combat::{Party, Stats};
use crate::game::reach::{AtHand, Usable};
use crate::hero::Hero;

/// The width that the party and the shortcuts take from the top of a narrow screen, with the margins.
pub(super) const CORNER: f32 = 184.0;

/// What the widgets are bound to.
#[derive(Resource, Clone, Copy, Default)]
#[resource(cosmetic)]
struct Shown {
    /// Of each hero, and the most that it can be.
    health: [(u32, u32); 2],
    leader: (u32, u32),
    leads: [bool; 2],
    stamina: f32,
    prompt: Option<Usable>,
    is_on_pad: bool,
}

/// Marks the roots that step aside for a screen.
#[derive(Component, Clone, Copy)]
#[component(cosmetic)]
pub(super) struct Hud;

#[derive(Event, Clone, Copy)]
#[event(cosmetic)]
struct PromptPressed;

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let (world, shown) = (setup.world(), resource::<Shown>);
    world.insert_resource(Shown::default());
    let share = |&(health, most): &(u32, u32)| health as f32 / most.max(1) as f32;
    let legend = move |key: &'static str, pad: &'static str| {
        let is_on_pad = shown().field(|it| &it.is_on_pad);
        label(key)
            .color(GOLD)
            .bind(is_on_pad, move |&is_on_pad, it| it.words.set(if is_on_pad { pad } else { key }))
            .bind_style(fit(), |fit, style| style.hidden = fit.is_compact())
    };

    let leader = shown().field(|it| &it.leader);
    let health = bar(1.0)
        .color(LIME)
        .height(11.0)
        .bind(leader.clone(), move |it, bar| bar.value = share(it));
    let figures = label("").size(12.0).justify(Align::Center);
    let figures =
        figures.bind(leader, |(health, most), it| it.words.set(format_args!("{health} / {most}")));
    let health =
        row((health.width(190.0), figures.width(72.0))).surface(Surface::Panel).padding(10.0, 3.0);
    health.place(Place::Bottom).with(Hud).spawn(world);

    let stamina = shown().field(|it| &it.stamina);
    let gauge = bar(1.0).color(GOLD).height(10.0).bind(stamina.clone(), |&it, bar| bar.value = it);
    let gauge = column(gauge.bind_style(stamina, |&it, style| style.hidden = it >= 1.0));
    gauge.width(150.0).place(Place::Bottom).margin(54.0).with(Hud).spawn(world);

    let stats = world.resource::<Stats>()?;
    let members = [0, 1].map(|index| {
        let name = label(&*stats.heroes[index].name).size(14.0);
        let leads = shown().field(move |it| &it.leads[index]);
        let name = name.bind(leads, |&leads, name| name.color = leads.then_some(GOLD));
        let health = shown().field(move |it| &it.health[index]);
        let health =
            bar(1.0).color(LIME).height(8.0).bind(health, move |it, bar| bar.value = share(it));
        column((name, health)).gap(2.0).width(56.0)
    });
    let party = row((members, legend("C", "LB").size(12.0)))
        .gap(10.0)
        .surface(Surface::Panel)
        .padding(12.0, 7.0);
    let shortcuts =
        [("M", "Select", "Map", Screen::Map), ("I", "Start", "Journal", Screen::Journal)];
    let shortcuts = shortcuts.map(|(key, pad, name, screen)| {
        let words = row((legend(key, pad).size(12.0), label(name).size(12.0))).gap(5.0);
        button("")
            .children(words)
            .surface(Surface::Panel)
            .padding(10.0, 0.0)
            .bind_style(fit(), |fit, style| {
                style.height = Some(if fit.is_touch { 38.0 } else { 26.0 })
            })
            .on_press(Open(screen))
    });
    let corner = column((party, row(shortcuts).gap(6.0))).gap(6.0).align(Align::End);
    let corner = corner.bind_style(fit(), |fit, style| {
        style.place = Some(if fit.is_compact() { Place::TopRight } else { Place::BottomRight });
    });
    corner.unfocusable().with(Hud).spawn(world);

    let prompt = shown().field(|it| &it.prompt);
    let words = label("").bind(prompt.clone(), |prompt, it| {
        if let Some(Usable { verb, name }) = prompt {
            it.words.set(format_args!("{verb} {name}"));
        }
    });
    let prompt = button("")
        .children(row((legend("F", "Y"), words)).gap(10.0))
        .surface(Surface::Panel)
        .on_press(PromptPressed)
        .bind_style(prompt, |prompt, style| style.hidden = prompt.is_none());
    // On an upright screen it is lifted over the touch buttons.
    let prompt = column(prompt).bind_style(fit(), |fit, style| {
        let is_lifted = fit.is_touch && fit.size.x < fit.size.y;
        style.margin = (!is_lifted).then_some(84.0);
        inset(style, is_lifted.then_some(264.0), -2);
    });
    prompt.place(Place::Bottom).unfocusable().with(Hud).spawn(world);

    setup
        .add_system(When::Update, read)
        .add_system(When::Update, press)
        .add_system(When::Camera, step_aside);
    Ok(())
}

fn read(
    (party, stats, at_hand): (Res<Party>, Res<Stats>, Res<AtHand>),
    (heroes, raw): (Query<&Stamina, With<Hero>>, Outside<RawInput>),
    mut shown: ResMut<Shown>,
) {
    let health = [0, 1].map(|index| (party.health(index, &stats), stats.heroes[index].health));
    *shown = Shown {
        health,
        leader: health[party.leader()],
        leads: [0, 1].map(|index| index == party.leader()),
        stamina: heroes.single().map_or(1.0, |stamina| stamina.value / stamina.capacity),
        prompt: at_hand.0.map(|(_, usable)| usable),
        is_on_pad: matches!(raw.last_device(), Device::Pad),
    };
}

fn press(
    mut presses: EventReader<PromptPressed>,
    at_hand: Res<AtHand>,
    mut used: EventWriter<Used>,
) {
    if let Some((_, (thing, _))) = presses.read().last().zip(at_hand.0) {
        used.send(Used(thing));
    }
}

fn step_aside(mut roots: Query<&mut Style, With<Hud>>, screens: Query<&Screen>) {
    roots.for_each(|style| style.hidden = screens.count() > 0);
}
