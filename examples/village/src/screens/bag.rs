//! The inventory.

use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{Align, Dialog, Grid, Items, Node, grid, resource, row, window};

use super::card::{Card, CardWish, Deal, card, purse};
use crate::files::Kit;
use crate::story::request::Request;
use crate::{Health, Hero, Item, Progress};

/// Marks the bag's grid.
#[derive(Component, Clone, Copy)]
pub(super) struct Pockets;

pub(super) fn screen(kit: &Kit) -> Node<Dialog> {
    let (pictures, bag) = (kit.clone(), resource::<Progress>().in_scene().field(|it| &it.bag.0));
    let items = Items::bound(bag, move |pocket: &Option<(Item, u32)>, cell| {
        let Some((item, count)) = *pocket else { return };
        (cell.image, cell.words) = (Some(pictures.item(item)), item.name().into());
        if count > 1 {
            cell.detail.set(count);
        }
    });
    let pockets = grid(6, items).with(Pockets).focused().on_pick(|_| CardWish::Focus);
    let pockets = pockets.on_move(|from, to| Request::Swap(from.index, to.index));
    window(tr!("Bag"), (row(pockets).justify(Align::Center), purse(), card(kit))).width(420.0)
}

pub(super) fn show_marked(
    (pockets, scene): (Query<&Grid, With<Pockets>>, Outside<World>),
    mut card: ResMut<Card>,
) -> SystemResult {
    let Ok(grid) = pockets.single() else { return Ok(()) };
    let pocket = scene.resource::<Progress>()?.bag.0.get(grid.selected).copied().flatten();
    let (item, hero) =
        (pocket.map(|(item, _)| item), scene.query_filtered::<&Health, With<Hero>>());
    let health = hero.single()?;
    *card = Card { item, deal: Deal::Eat, is_possible: item.is_some_and(|it| it.helps(health)) };
    Ok(())
}
