//! Everything that is made of widgets. It lives in the scene's overlay, at the window's own
//! resolution, and each screen is one root that takes itself away when it is closed.

mod bag;
mod card;
mod dialogue;
mod hud;
mod menus;
pub(crate) mod preferences;
mod rebinding;
mod settings;
mod shop;
mod slots;
pub(crate) mod theme;

use warpweft::i18n::Languages;
use warpweft::prelude::*;
use warpweft::ui::{Deed, Ui, UiEvent, UiIntent, UiModule};

pub(crate) use card::{Card, Deal, MainButton};

use crate::place::Journey;
use crate::story::request::{Request, Requests};
use crate::story::saves::{self, Games, Keeper};
use crate::{Action, Progress};

/// Marks the root of each screen that is open.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// Before a game has begun.
    Title,
    /// Asks what the hero of a new game is called.
    Naming,
    /// The menu within a game.
    Pause,
    /// Sound, language, comfort and controls.
    Settings,
    /// Waits for a key or a button.
    Rebinding,
    /// The slots, to save in.
    Save,
    /// The slots, to load from.
    Load,
    /// Asks whether the player is sure, or says what went wrong.
    Question,
    /// The inventory.
    Bag,
    /// The baker's wares.
    Shop,
    /// A villager's words, or a sign's.
    Talk,
    /// The quest is over.
    Ending,
}

/// The screens that a button or a key opens. The story opens the others.
#[derive(Event, Clone, Copy)]
enum Open {
    Naming,
    Pause,
    Settings,
    Save,
    Load,
    Bag,
}

/// Closes every screen.
#[derive(Event, Clone, Copy)]
struct CloseAll;

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    setup.add(UiModule::default().with_control(Key::E, Some(UiIntent::Accept)))?;
    // Both come before the scene's own input, so the story answers a press in the same frame.
    let names = ["react", "tell"];
    let [react, tell] = names.map(When::Named);
    setup.add_phases(When::Input, &names)?;
    setup
        .add_system(react, read_hotkeys)
        .add_system(react, click)
        .add_system(react, menus::react)
        .add_system(react, settings::react)
        .add_system(react, rebinding::react)
        .add_system(react, slots::react)
        .add_system(react, card::react);
    setup.add_system(tell, close_all).add_system(tell, open).add_system(tell, pass_on_requests);
    setup
        .add_system(When::Update, theme::fit)
        .add_system(When::Update, menus::show_title)
        .add_system(When::Update, dialogue::follow)
        .add_system(When::Update, bag::show_marked)
        .add_system(When::Update, shop::show_marked)
        .add_system(When::Update, hud::show)
        .add_system(When::Update, hud::prompt)
        .add_system(When::Update, slots::watch_the_autosave)
        .add_system(When::Update, hud::toast)
        .add_system(When::Update, saves::autosave)
        .add_system(When::Camera, menus::step_aside)
        .add_system(When::Camera, hold_the_game);
    setup.world().insert_resource(Card::default());
    setup.world().insert_resource(shop::Counter::default());
    Ok(())
}

/// The key that opens the bag or the menu closes it too, unless the widgets have a use for it.
fn read_hotkeys(
    actions: Actions<Action>,
    (input, raw, scene): (Outside<Input<Action>>, Outside<RawInput>, Outside<World>),
    (screens, ui): (Query<&Screen>, Res<Ui>),
    (mut open, mut close): (EventWriter<Open>, EventWriter<CloseAll>),
    mut requests: EventWriter<Request>,
) -> SystemResult {
    let is_playing = screens.count() == 0 && !scene.resource::<Journey>()?.is_on();
    if is_playing && actions.pressed(Action::Use) {
        requests.send(Request::Use);
        return Ok(());
    }
    for (action, opening, screen) in
        [(Action::Menu, Open::Pause, Screen::Pause), (Action::Bag, Open::Bag, Screen::Bag)]
    {
        if is_playing && actions.pressed(action) {
            open.send(opening);
            break;
        }
        let keys = input.keymap(0)?.bindings(action).map(|binding| binding.button());
        let mut keys = keys.filter(|&key| ui.intent_of(key).is_none());
        if screens.iter().eq([&screen]) && keys.any(|key| raw.pressed(key)) {
            close.send(CloseAll);
        }
    }
    Ok(())
}

fn click(mut events: EventReader<UiEvent>, mut sounds: OutsideMut<Sounds>) -> SystemResult {
    let is_press = |it: &UiEvent| matches!(it.deed, Deed::Pressed | Deed::Toggled(_));
    if events.read().filter(|event| is_press(event)).count() > 0 {
        sounds.play(Cue::new("click"))?;
    }
    Ok(())
}

fn close_all(mut wishes: EventReader<CloseAll>, mut commands: Commands) {
    if wishes.read().count() > 0 {
        commands.despawn_where::<With<Screen>>();
    }
}

fn open(
    mut wishes: EventReader<Open>,
    (settings, languages, input): (Outside<Settings>, Outside<Languages>, Outside<Input<Action>>),
    (games, mut keeper): (Outside<Games>, OutsideMut<Keeper>),
    (scene, kit): (Outside<World>, Res<crate::files::Kit>),
    mut commands: Commands,
) -> SystemResult {
    let Some(&wish) = wishes.read().last() else { return Ok(()) };
    // It would be a screen of the game that is being left.
    if matches!(wish, Open::Pause | Open::Bag) && scene.resource::<Journey>()?.is_on() {
        return Ok(());
    }
    let is_playing = scene.resource::<Progress>()?.name.is_some();
    let mut listing = || slots::Listing::of(&games, &mut keeper);
    let (screen, root) = match wish {
        // A game can begin even if the saves cannot be listed, which the title has reported.
        Open::Naming => {
            (Screen::Naming, menus::naming(listing().is_ok_and(|it| it.has_autosave())))
        }
        Open::Pause => (Screen::Pause, menus::pause()),
        Open::Settings => {
            commands.insert_resource(rebinding::Bound(input.keymap(0)?.clone()));
            (Screen::Settings, settings::screen(&settings, &languages))
        }
        Open::Save => (Screen::Save, listing()?.to_save()),
        Open::Load => (Screen::Load, listing()?.to_load(is_playing)),
        Open::Bag => (Screen::Bag, bag::screen(&kit)),
    };
    root.with(screen).spawn(&mut commands);
    Ok(())
}

fn pass_on_requests(mut events: EventReader<Request>, mut requests: OutsideMut<Requests>) {
    requests.0.extend(events.read().cloned());
}

/// The hero stands still under any screen. The village lives on under the title and through a talk.
fn hold_the_game(
    screens: Query<&Screen>,
    (mut input, mut clock): (OutsideMut<Input<Action>>, OutsideMut<Clock>),
) {
    let is_open = screens.count() > 0;
    let is_alive = |it: &Screen| matches!(it, Screen::Title | Screen::Talk | Screen::Ending);
    if input.is_enabled() == is_open {
        input.set_enabled(!is_open);
    }
    match (is_open && !screens.iter().any(is_alive), clock.is_paused()) {
        (true, false) => clock.pause(),
        (false, true) => clock.resume(),
        _ => {}
    }
}
