//! The card that shows one item, in the bag and in the shop.

use village_art::palette::GOLD;
use warpweft::i18n::tr;
use warpweft::prelude::*;
use warpweft::ui::{
    Align, Label, Node, Nodes, Stack, Ui, Words, button, column, label, pixel_image, resource, row,
};

use crate::files::Kit;
use crate::story::request::Request;
use crate::{Item, Progress};

/// What the card shows.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Card {
    pub(crate) item: Option<Item>,
    pub(crate) deal: Deal,
    pub(super) is_possible: bool,
}

/// What the card's button does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Deal {
    #[default]
    Eat,
    Buy,
    Sell,
}

/// Marks that button.
#[derive(Component, Clone, Copy)]
pub(crate) struct MainButton;

#[derive(Event, Clone, Copy)]
pub(super) enum CardWish {
    /// An item was picked, so the next press is likely for the button.
    Focus,
    Deal,
}

fn line(words: fn(Item) -> Words) -> Node<Label> {
    let item = resource::<Card>().field(|card| &card.item);
    label("").bind(item, move |item, label| label.words = item.map(words).unwrap_or_default())
}

pub(super) fn card(kit: &Kit) -> Node<Stack> {
    let (kit, item) = (kit.clone(), resource::<Card>().field(|card| &card.item));
    let picture = pixel_image(Sprite::default()).width(52.0).height(52.0);
    let picture = picture.bind(item, move |item, image| {
        let nothing = || Sprite::default().with_color(Color::TRANSPARENT);
        image.sprite = item.map_or_else(nothing, |item| kit.item(item));
    });
    let heals = line(|item| match item.heals() {
        0 => Words::default(),
        count => tr!(
            "[icon=heart] Restores {count} heart" | "[icon=heart] Restores {count} hearts",
            count = count
        )
        .into(),
    });
    let head =
        row((picture, column((line(|it| it.name().into()).color(GOLD), heals)).gap(0.0).grow()));
    column((head, line(|item| item.about().into()).muted().height(72.0), main_button()))
}

fn main_button() -> impl Nodes {
    let button = button("").with(MainButton).on_press(CardWish::Deal);
    let button = button.bind(resource::<Card>(), |card, button| {
        let coins = |amount: fn(Item) -> Option<u32>| card.item.and_then(amount).unwrap_or(0);
        button.words = match card.deal {
            Deal::Eat => tr!("Use"),
            Deal::Buy => tr!("Buy for {} [icon=coin]", coins(Item::price)),
            Deal::Sell => tr!("Sell for {} [icon=coin]", coins(Item::worth)),
        }
        .into();
    });
    button.bind_style(resource::<Card>(), |card, style| style.disabled = !card.is_possible)
}

pub(super) fn purse() -> Node<Label> {
    let coins = resource::<Progress>().in_scene().field(|progress| &progress.coins);
    label("").justify(Align::End).bind(coins, |&coins, label| {
        label.words =
            tr!("[icon=coin] {count} coin" | "[icon=coin] {count} coins", count = coins).into();
    })
}

pub(super) fn react(
    (mut wishes, card): (EventReader<CardWish>, Res<Card>),
    (button, mut ui): (Query<Entity, With<MainButton>>, ResMut<Ui>),
    mut requests: EventWriter<Request>,
) {
    for wish in wishes.read() {
        match (wish, card.item) {
            (CardWish::Focus, _) => ui.set_focus(button.iter().next()),
            (CardWish::Deal, None) => {}
            (CardWish::Deal, Some(item)) => requests.send(match card.deal {
                Deal::Eat => Request::Eat(item),
                Deal::Buy => Request::Buy(item),
                Deal::Sell => Request::Sell(item),
            }),
        }
    }
}
