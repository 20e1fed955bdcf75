//! The baker's shop: two lists, and the card of what is marked.

use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{Dialog, Items, List, Node, Tabs, list, resource, split, tab, tabs, window};

use super::card::{Card, CardWish, Deal, card, purse};
use crate::files::Kit;
use crate::story::request::Request;
use crate::{Item, Progress};

/// What the hero has had to sell since the shop opened. A row stays when it runs out, so that one
/// press too many sells nothing else.
#[derive(Resource, Default)]
#[resource(left_out)]
pub(super) struct Counter(Vec<(Item, u32)>);

/// Marks the shop's tabs, and each of its lists.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Side(Option<Deal>);

fn wares() -> impl Iterator<Item = Item> {
    Item::ALL.into_iter().filter(|item| item.price().is_some())
}

pub(super) fn screen(kit: &Kit) -> Node<Dialog> {
    let pictures = kit.clone();
    let line = move |item: Item, detail: String| {
        let line = warpweft::ui::Item::from(item.name());
        line.with_image(pictures.item(item)).with_detail(detail)
    };
    let prices = wares().map(|item| line(item, item.price().unwrap_or(0).to_string()));
    let prices = Items::from(prices);
    let stock =
        Items::bound(resource::<Counter>().field(|it| &it.0), move |&(item, count), row| {
            *row = line(item, format!("×{count}")).with_disabled(count == 0);
        });
    let side = |deal, items: Items| {
        list(items).rows(3).with(Side(Some(deal))).on_pick(|_| CardWish::Focus)
    };
    let pages = [
        tab(tr!("Buy"), side(Deal::Buy, prices).focused()),
        tab(tr!("Sell"), side(Deal::Sell, stock)),
    ];
    let panes = split(tabs(pages).with(Side(None)), card(kit));
    window(tr!("Pia's stall"), (panes, purse())).width(700.0).on_close(Request::Raise(None))
}

pub(super) fn show_marked(
    (tabs, lists): (Query<&Tabs, With<Side>>, Query<(&List, &Side)>),
    (mut counter, mut card, scene): (ResMut<Counter>, ResMut<Card>, Outside<World>),
) -> SystemResult {
    let Ok(tabs) = tabs.single() else {
        counter.0.clear();
        return Ok(());
    };
    let progress = scene.resource::<Progress>()?;
    for item in Item::ALL.into_iter().filter(|item| item.worth().is_some()) {
        let count = progress.bag.count(item);
        match counter.0.iter_mut().find(|row| row.0 == item) {
            Some(row) => row.1 = count,
            None => counter.0.extend((count > 0).then_some((item, count))),
        }
    }
    let deal = if tabs.selected == 0 { Deal::Buy } else { Deal::Sell };
    let marked = lists.iter().find(|(_, side)| side.0 == Some(deal)).map_or(0, |it| it.0.selected);
    let (item, is_possible) = if deal == Deal::Buy {
        wares().nth(marked).map(|item| (item, progress.can_buy(item))).unzip()
    } else {
        counter.0.get(marked).map(|&(item, count)| (item, count > 0)).unzip()
    };
    *card = Card { item, deal, is_possible: is_possible == Some(true) };
    Ok(())
}
