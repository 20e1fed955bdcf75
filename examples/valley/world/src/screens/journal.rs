//! One window for the bag, the party, quests, the archive and achievements. The world waits while it is
//! open, so its pages are written once.

use warpweft::prelude::*;
use warpweft::ui::{
    Align, Node, Nodes, Stack, Words, bar, column, icon, label, row, tab, tabs, window,
};

use super::fit::Fit;
use super::open::Open;
use super::{GOLD, LIME, Screen};
use crate::events::{Item, Quest};
use crate::game::achievements::{ACHIEVEMENTS, Achievements};
use crate::game::archive::Archive;
use crate::game::bag::Bag;
use crate::game::combat::{Party, Stats};
use crate::game::quests::Quests;

type Page = Vec<Node<Stack>>;

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Timers, open);
    Ok(())
}

fn open(
    mut wishes: EventReader<Open>,
    (carried, members, stats): (Res<Bag>, Res<Party>, Res<Stats>),
    (steps, records, counters): (Res<Quests>, Res<Archive>, Res<Achievements>),
    (fit, mut commands): (Res<Fit>, Commands),
) {
    if wishes.read().last() != Some(&Open(Screen::Journal)) {
        return;
    }
    let pages = [
        ("Bag", bag(&carried), "Nothing yet but crumbs."),
        ("Party", party(&members, &stats), ""),
        ("Quests", quests(&steps), ""),
        (
            "Archive",
            archive(&records, &stats, &fit),
            "What you find, defeat and finish is written here.",
        ),
        ("Achievements", achievements(&counters), ""),
    ];
    let pages = pages.map(|(name, page, if_empty)| {
        let excuse = page.is_empty().then(|| label(if_empty).muted());
        tab(name, column((page, excuse)).gap(12.0))
    });
    window("Journal", tabs(pages).grow())
        .width(720.0)
        .height(430.0)
        .with(Screen::Journal)
        .spawn(&mut commands);
}

/// A badge, a name over a note, and something at the right.
fn entry(
    badge: &str,
    name: impl Into<Words>,
    note: impl Into<Words>,
    end: impl Nodes,
) -> Node<Stack> {
    let words = column((label(name), label(note).size(14.0).muted())).gap(0.0).grow();
    row((icon(badge).size(30.0), words, end)).gap(12.0)
}

fn gauge(value: u32, most: u32, color: Color) -> Node<Stack> {
    let figures = label(format!("{value} / {most}")).size(14.0).justify(Align::End);
    column((figures, bar(value as f32 / most as f32).color(color).height(10.0)))
        .gap(2.0)
        .width(110.0)
}

fn bag(bag: &Bag) -> Page {
    let carried = Item::ALL.into_iter().filter(|&item| bag.count(item) > 0);
    let count = |item| label(bag.count(item).to_string()).size(22.0).color(GOLD);
    carried.map(|item| entry(item.icon(), item.name(), item.note(), count(item))).collect()
}

fn party(party: &Party, stats: &Stats) -> Page {
    let members = stats.heroes.iter().enumerate().map(|(index, hero)| {
        let note = format!(
            "{}\nAttack {}, reach {} m, a swing every {} s",
            hero.note, hero.attack, hero.reach, hero.recovery
        );
        let badge = if index == party.leader() { "lit" } else { "unlit" };
        entry(badge, &*hero.name, note, gauge(party.health(index, stats), hero.health, LIME))
    });
    members.collect()
}

fn quests(quests: &Quests) -> Page {
    let page = Quest::ALL.map(|quest| {
        if quests.is_done(quest) {
            return entry("lit", quest.name(), quest.note(), label("Done").color(GOLD));
        }
        let tasks = quests.tasks(quest).map(|(task, done)| match task.count {
            1 => task.words.to_owned(),
            count => format!("{}: {done} of {count}", task.words),
        });
        let step = label(format!("Step {}", quests.step(quest) + 1)).muted();
        entry("unlit", quest.name(), tasks.collect::<Vec<_>>().join("\n"), step)
    });
    page.into()
}

/// Two to a row where there is room, so that all of it fits.
fn archive(archive: &Archive, stats: &Stats, fit: &Fit) -> Page {
    let items = archive.items.iter().map(|it| (it.icon(), it.name(), it.note()));
    let enemies = archive.enemies.iter().map(|&species| stats.of(species));
    let enemies = enemies.map(|it| ("slime", &*it.name, &*it.note));
    let stories = archive.stories.iter().map(|it| ("lit", it.name(), it.note()));
    let card =
        |&(badge, name, note): &(&str, &str, &str)| entry(badge, name, note, ()).width(335.0);
    let all: Vec<_> = items.chain(enemies).chain(stories).collect();
    all.chunks(if fit.is_narrow() { 1 } else { 2 })
        .map(|pair| row(pair.iter().map(card).collect::<Vec<_>>()).align(Align::Start))
        .collect()
}

fn achievements(counters: &Achievements) -> Page {
    let page = ACHIEVEMENTS.iter().zip(counters.0).map(|(it, count)| {
        let badge = if count >= it.goal { "lit" } else { "unlit" };
        entry(badge, it.name, it.note, gauge(count, it.goal, GOLD))
    });
    page.collect()
}
