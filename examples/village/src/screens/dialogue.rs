//! Showing the conversation that the story is in.

use village_art::palette::GOLD;
use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{
    Align, Conversation, Dialog, Node, button, conversation, dialog, heading, label, pixel_image,
    row,
};

use super::theme::EM;
use super::{Screen, shop};
use crate::files::Kit;
use crate::story::request::Request;
use crate::story::talk::{Speech, Talk, Topic};
use crate::{Item, Progress};

pub(super) fn follow(
    (scene, kit): (Outside<World>, Res<Kit>),
    mut shown: Local<Talk>,
    mut commands: Commands,
) -> SystemResult {
    let (talk, progress) = (scene.resource::<Talk>()?, scene.resource::<Progress>()?);
    if *shown == *talk {
        return Ok(());
    }
    shown.clone_from(talk);
    commands.despawn_where::<With<Screen>>();
    match &talk.0 {
        None => return Ok(()),
        Some(Topic::Shop) => shop::screen(&kit).with(Screen::Shop).spawn(&mut commands),
        Some(Topic::Ending) => ending(&kit, progress).with(Screen::Ending).spawn(&mut commands),
        Some(topic) => say(topic.speech(progress)).with(Screen::Talk).spawn(&mut commands),
    };
    Ok(())
}

fn say(Speech { speaker, pages, answers, next }: Speech) -> Node<Conversation> {
    let (words, topics): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
    let talk = conversation(pages).choices(words).on_close(Request::Raise(next));
    let talk = talk.on_answer(move |index| Request::Raise(topics[index].clone()));
    match speaker {
        Some(person) => talk.speaker(person.name()),
        None => talk,
    }
}

fn ending(kit: &Kit, progress: &Progress) -> Node<Dialog> {
    let name = progress.name.clone().unwrap_or_default();
    dialog((
        row(pixel_image(kit.item(Item::Bell)).width(96.0).height(96.0)).justify(Align::Center),
        heading(tr!("The end")).size(2.0 * EM).color(GOLD).justify(Align::Center),
        label(tr!("That night the bell rang for {name}, and every boat came home.", name = name))
            .justify(Align::Center),
        button(tr!("Keep playing")).primary().on_press(Request::Raise(None)),
    ))
    .on_close(Request::Raise(None))
}
