//! The gallery's page, and what its buttons open.

use warpweft_assets::Assets;
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Setup, When};
use warpweft_stage::{Color, NineSlice, Sprite};
use warpweft_ui::*;

use crate::Outcome;
use crate::art::{THINGS, frame, sprites};

#[derive(Event, Clone, Copy)]
pub(crate) enum Asked {
    Settings,
    Shop,
    Confirm,
    Talk,
    Hurt,
    Frames(bool),
    Move(GridCell, GridCell),
    Look(usize),
}

#[derive(Resource, Clone)]
struct Game {
    sprites: Vec<Sprite>,
    /// The plain theme, and the one with frames.
    themes: [Theme; 2],
    health: f32,
    /// The index of each cell's thing, and how many there are.
    bag: Vec<Option<(usize, u32)>>,
    ledger: Vec<usize>,
    looked_at: usize,
}

pub(crate) fn gallery(setup: &mut Setup<'_>) -> SystemResult {
    let sprites = sprites(setup.services().get_mut::<Assets>()?)?;
    let theme = Theme::default().with_icon("coin", sprites[0].clone()).with_icon("heart", '♥');
    let theme = theme.with_icon("gear", '⚙');
    let themes = [theme.clone(), framed(theme.clone(), setup.services().get_mut()?)?];
    setup.add(UiModule::default().with_theme(theme))?;

    let mut bag = vec![None; 18];
    for (cell, thing, count) in [(0, 1, 3), (1, 2, 1), (2, 3, 1), (4, 0, 48), (7, 5, 2), (8, 4, 1)]
    {
        bag[cell] = Some((thing, count));
    }
    let ledger = Vec::from_iter(0..100_000);
    let game = Game { sprites, themes, health: 0.9, bag, ledger, looked_at: 1 };
    page(&game.sprites).spawn(setup.world());
    setup.world().insert_resource(game);
    setup.add_system(When::Update, obey);
    Ok(())
}

fn framed(theme: Theme, assets: &mut Assets) -> Outcome<Theme> {
    let frames = [
        (Surface::Panel, 0xb98650, 0x45302a),
        (Surface::Button, 0xb98650, 0x7a4f35),
        (Surface::Primary, 0xffe9b0, 0xf5b84d),
        (Surface::Well, 0x45302a, 0x271a19),
        (Surface::Popup, 0xe8c48a, 0x5a3d30),
    ];
    let colors =
        Colors::default().with_muted(Color::hex(0xcdb49a)).with_border(Color::hex(0x7a4f35));
    let theme = theme.with_corner(2.0).with_colors(colors.with_well(Color::hex(0x271a19)));
    frames.into_iter().try_fold(theme, |theme, (surface, rim, face)| {
        let frame = frame(assets, &format!("{surface:?}"), rim, face)?;
        Ok(theme.with_frame(surface, frame, NineSlice::new([3; 4]).with_scale(2.0)))
    })
}

fn page(sprites: &[Sprite]) -> Node<Scroll> {
    let stacks = [(buttons(), values()), (words(), ledger(sprites)), (bars(), bag(sprites))];
    let stacks = stacks.map(|(top, foot)| column((top, foot.grow())).gap(16.0).width(340.0).grow());
    let title = row((
        heading("Widgets").size(28.0),
        label("by mouse, keys, pad or touch").muted().size(14.0),
    ));
    let cards = row(stacks).grow().wrap().gap(16.0).align(Align::Fill);
    scroll((title.wrap().gap(14.0), cards)).padding(20.0, 16.0).gap(14.0).place(Place::Fill)
}

fn card(title: &str, children: impl Nodes) -> Node<Stack> {
    panel((label(Words::markup(format!("[b][color=accent]{title}"))).size(14.0), children))
}

fn buttons() -> Node<Stack> {
    let opens = |words, asked| button(words).grow().on_press(asked);
    let gear = icon_button("gear", "Settings").on_press(Asked::Settings);
    card(
        "BUTTONS",
        (
            row((opens("Talk", Asked::Talk).primary(), opens("Shop", Asked::Shop), gear)),
            row((opens("Confirm", Asked::Confirm), button("Disabled").grow().disabled(true))),
        ),
    )
}

fn values() -> Node<Stack> {
    let difficulty = select(["Gentle", "Fair", "Stern", "Merciless"], 1);
    card(
        "VALUES",
        (
            labeled("Name", text_field("Ada [b]").hint("Your name")),
            labeled("Ship", text_field("").hint("Unnamed")),
            labeled("Difficulty", difficulty),
            labeled("Music", slider(0.0..=1.0, 0.7)),
            labeled("Sounds", slider(0.0..=10.0, 4.0).step(1.0)),
            toggle("Subtitles", true),
            toggle("Screen shake", false).tip("The view jolts when you are hit."),
            toggle("Nine-slice frames", false).on_change(Asked::Frames),
        ),
    )
}

fn words() -> Node<Stack> {
    let text = "Words can be [b]bold[/b], [i]italic[/i], [color=good]green[/color] or \
        [size=26][color=accent]large[/color][/size], with icons such as [icon=coin] and \
        [color=bad][icon=heart][/color] on one baseline. A [bad tag] prints as typed.";
    card(
        "RICH TEXT",
        (label(Words::markup(text)), label("Ελληνικά, русский, שלום עולם, مرحبا").muted()),
    )
}

fn ledger(sprites: &[Sprite]) -> Node<Stack> {
    let (rows, sprites) = (resource::<Game>().field(|game| &game.ledger), sprites.to_vec());
    let rows = Items::bound(rows, move |&row, item: &mut Item| {
        item.image = Some(sprites[row % THINGS.len()].clone());
        item.words.set(THINGS[row % THINGS.len()].0);
        item.detail.set(row + 1);
    });
    card("A LIST OF 100,000", list(rows).rows(7).grow())
}

fn bars() -> Node<Stack> {
    let health = resource::<Game>().field(|game| &game.health);
    let health = bar(1.0).bind(health, |&health, bar| bar.value = health);
    let magic = bar(0.4).color(Color::hex(0x6c9cff));
    let hurt = button("Take a hit").on_press(Asked::Hurt);
    card(
        "BARS",
        (labeled("Health", health.width(240.0)), labeled("Magic", magic.width(240.0)), hurt),
    )
}

fn bag(sprites: &[Sprite]) -> Node<Stack> {
    let (cells, pictures) = (resource::<Game>().field(|game| &game.bag), sprites.to_vec());
    let cells = Items::bound(cells, move |cell, item: &mut Item| {
        let &Some((thing, count)) = cell else { return };
        item.image = Some(pictures[thing].clone());
        item.words.set(THINGS[thing].0);
        if count > 1 {
            item.detail.set(count);
        }
    });
    let sizes = [16.0, 30.0, 52.0, 76.0]
        .map(|side| pixel_image(sprites[2].clone()).width(side).height(side));
    let hint = label("Drag an item, or lift it with Enter.").muted().size(14.0);
    let sizes = row(sizes).justify(Align::Center).gap(20.0).grow();
    card("GRID AND PIXEL IMAGES", (grid(6, cells).on_move(Asked::Move), hint, sizes))
}

fn settings() -> Node<Dialog> {
    let sound = (
        labeled("Master", slider(0.0..=1.0, 0.8)),
        labeled("Music", slider(0.0..=1.0, 0.5)),
        toggle("Mute in the background", true),
        labeled("Voices", select(["English", "Polski", "Deutsch"], 0)),
    );
    let keys = [("Jump", "Space"), ("Crouch", "C"), ("Use", "E"), ("Map", "M")];
    let keys = list(keys.map(|(name, key)| Item::from(name).with_detail(key))).rows(4);
    let pages =
        [tab("Sound", sound), tab("Picture", toggle("Full screen", false)), tab("Keys", keys)];
    window("Settings", tabs(pages)).width(480.0).height(360.0)
}

fn shop(sprites: &[Sprite]) -> Node<Dialog> {
    let ware = |(index, (name, ..)): (usize, (&str, &str, u32))| {
        let price = Words::markup(format!("{} [icon=coin]", 5 + index * 7));
        Item::from(name).with_image(sprites[index].clone()).with_detail(price)
    };
    let wares = list(THINGS.into_iter().enumerate().map(ware)).rows(7).on_select(Asked::Look);
    let (chosen, sprites) = (resource::<Game>().field(|game| &game.looked_at), sprites.to_vec());
    let picture = pixel_image(Sprite::default()).height(110.0);
    let details = column((
        picture.bind(chosen.clone(), move |&thing, image| image.sprite = sprites[thing].clone()),
        heading("").bind(chosen, |&thing, label| label.words.set(THINGS[thing].0)),
        label("Found on the shore at low tide, and hardly used at all.").muted(),
        spacer(),
        button("Buy").primary().on_press(Asked::Confirm),
    ));
    window("Chandlery", split(wares, details).grow()).width(640.0)
}

fn talk() -> Node<Conversation> {
    let pages =
        ["The tide is [i]turning[/i], and the [color=accent]last ferry[/color] leaves with it. \
        The crossing is 12\u{a0}[icon=coin]. Will you sail?"];
    conversation(pages.map(Words::markup)).speaker("Ferryman").choices(["Cast off", "Not yet"])
}

fn obey(
    mut asked: EventReader<Asked>,
    mut game: ResMut<Game>,
    mut theme: ResMut<Theme>,
    mut commands: Commands,
) {
    for &asked in asked.read() {
        match asked {
            Asked::Settings => _ = settings().spawn(&mut commands),
            Asked::Shop => _ = shop(&game.sprites).spawn(&mut commands),
            Asked::Confirm => {
                _ = confirm("Are you sure?", "There is no going back.").spawn(&mut commands)
            }
            Asked::Talk => _ = talk().spawn(&mut commands),
            Asked::Hurt => game.health = (game.health - 0.25).rem_euclid(1.0),
            Asked::Frames(are_on) => *theme = game.themes[usize::from(are_on)].clone(),
            Asked::Move(from, to) => game.bag.swap(from.index, to.index),
            Asked::Look(thing) => game.looked_at = thing,
        }
    }
}
