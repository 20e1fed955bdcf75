//! The widgets that lie over the game: two buttons, the quest's aim, a prompt and the news.

use warpweft::i18n::{Message, tr};
use warpweft::input::Device;
use warpweft::prelude::*;
use warpweft::ui::{
    self, Align, Anchor, Place, Style, button, icon_button, label, panel, resource, row,
};

use super::rebinding::Control;
use super::{Open, Screen};
use crate::story::interest::News;
use crate::story::request::Request;
use crate::{Action, AtHand, Interest, Progress};

const TOAST_SECONDS: f32 = 3.5;

/// Marks what shows while no screen is open.
#[derive(Component, Clone, Copy)]
pub(super) struct Hud;

/// Marks the button over what is at hand.
#[derive(Component, Clone, Copy)]
pub(super) struct Prompt;

/// Something to tell the player.
#[derive(Event, Clone)]
pub(super) struct Toast(pub(super) Message);

/// Marks the panel that tells it, which has this many seconds left.
#[derive(Component, Clone, Copy)]
pub(super) struct Fleeting(f32);

pub(super) fn spawn(world: &mut World) {
    let buttons = [
        icon_button("bag", tr!("Bag")).on_press(Open::Bag),
        icon_button("menu", tr!("Menu")).on_press(Open::Pause),
    ];
    row(buttons.map(|button| button.surface(ui::Surface::Popup)))
        .place(Place::Top)
        .margin(8.0)
        .unfocusable()
        .with(Hud)
        .spawn(world);
    let quest = resource::<Progress>().in_scene().field(|progress| &progress.quest);
    let aim = label("").bind(quest, |quest, label| label.words = quest.aim().into());
    panel(aim).padding(14.0, 10.0).place(Place::BottomLeft).margin(8.0).with(Hud).spawn(world);
}

pub(super) fn show(
    (mut hud, screens): (Query<Mut<Style>, With<Hud>>, Query<&Screen>),
    scene: Outside<World>,
) -> SystemResult {
    let is_hidden = screens.count() > 0 || scene.resource::<Progress>()?.name.is_none();
    for mut style in hud.iter_mut().filter(|style| style.hidden != is_hidden) {
        style.hidden = is_hidden;
    }
    Ok(())
}

/// It names the key that uses the thing, and can itself be pressed.
pub(super) fn prompt(
    (scene, input, raw): (Outside<World>, Outside<Input<Action>>, Outside<RawInput>),
    (prompts, screens): (Query<Entity, With<Prompt>>, Query<&Screen>),
    mut shown: Local<Option<(Entity, bool, bool)>>,
    mut commands: Commands,
) -> SystemResult {
    let thing = scene.resource::<AtHand>()?.0.filter(|_| screens.count() == 0);
    let thing = thing.and_then(|thing| Some((thing, scene.get::<Interest>(thing).ok()?)));
    let (is_on_pad, is_touch) = (matches!(raw.last_device(), Device::Pad), raw.is_touch());
    let wanted = thing.map(|(thing, _)| (thing, is_on_pad, is_touch));
    if std::mem::replace(&mut *shown, wanted) == wanted {
        return Ok(());
    }
    prompts.iter().for_each(|prompt| commands.despawn(prompt));
    let Some((thing, interest)) = thing else { return Ok(()) };
    let key = Control { action: Action::Use, is_on_pad }.legend(input.keymap(0)?);
    let key = (!is_touch).then(|| label(key).color(village_art::palette::GOLD));
    let above = vec2(0.0, if matches!(interest, Interest::Person(_)) { -26.0 } else { -18.0 });
    let prompt =
        button("").surface(ui::Surface::Popup).children(row((key, label(interest.verb()))));
    let prompt = prompt.anchor(Anchor::to(thing, above)).unfocusable().on_press(Request::Use);
    prompt.with(Prompt).spawn(&mut commands);
    Ok(())
}

pub(super) fn toast(
    (mut toasts, scene, clock): (EventReader<Toast>, Outside<World>, Outside<Clock>),
    (mut panels, screens): (Query<(Entity, &mut Fleeting)>, Query<&Screen>),
    (window, mut issue): (Outside<Window>, Local<u32>),
    mut commands: Commands,
) -> SystemResult {
    let news = scene.resource::<News>()?;
    let is_fresh = std::mem::replace(&mut *issue, news.issue) != news.issue;
    let own = toasts.read().last().map(|toast| &toast.0);
    let next = own.or(news.message.as_ref().filter(|_| is_fresh));
    for (panel, Fleeting(left)) in &mut panels {
        *left -= clock.real_delta();
        if *left < 0.0 || next.is_some() || screens.count() > 0 {
            commands.despawn(panel);
        }
    }
    if let Some(message) = next {
        let note = panel(label(message.clone()).justify(Align::Center)).padding(14.0, 10.0);
        // Under the buttons, and in an upright window under the hearts too.
        let above = if window.size()[1] > window.size()[0] { 96.0 } else { 36.0 };
        let note = ui::column((ui::spacer().height(above), note)).place(Place::Top).layer(-1);
        note.with(Fleeting(TOAST_SECONDS)).spawn(&mut commands);
    }
    Ok(())
}
