//! Input and changes in any order.

use crate::*;

fn screen_of_everything(kind: u32) -> Node<Dialog> {
    let values =
        (toggle("a", true), slider(0.0..=1.0, 0.5), text_field("é"), select(["a", "b"], 0));
    let items = (list(vec!["row"; 30]).rows(3), grid(3, ["a", "", "c", "d"]).on_move(Said::Move));
    match kind {
        0 => confirm("Sure?", "Yes"),
        1 => menu((values, items)),
        _ => window(
            "All",
            tabs([tab("a", split(column(items), column(values))), tab("b", buttons(12))]),
        ),
    }
}

#[test]
fn no_order_of_presses_resizes_and_despawns_fails_or_leaves_the_focus_on_what_is_gone() {
    let (mut game, mut below) = (Game::sized([500, 400]), dice());
    let keys = [
        Key::Tab,
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Enter,
        Key::Escape,
        Key::End,
        Key::PageUp,
        Key::Backspace,
        Key::ShiftLeft,
    ];
    let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Ended];
    for _ in 0..1500 {
        let widgets = Vec::from_iter(game.ui().widgets());
        let any = widgets.get(below(widgets.len() as u32 + 1) as usize).copied();
        match (below(40), any) {
            (0, Some(widget)) => game.world().despawn(widget).unwrap(),
            (1 | 6..=8, _) => game.probe.resize([300 + below(500), 200 + below(500)]),
            (2, _) => game.probe.resize([below(3), below(3)]),
            (3, Some(widget)) => {
                game.world().get_mut::<Style>(widget).into_iter().for_each(|it| it.disabled ^= true)
            }
            (4, _) => _ = conversation(["a", "b"]).choices(["c"]).spawn(game.world()),
            (5, _) => game.resource::<Ui>().set_focus(any),
            _ if widgets.len() < 9 => _ = screen_of_everything(below(4)).spawn(game.world()),
            _ => {}
        }
        for _ in 0..below(6) {
            let near = any.and_then(|it| game.ui().rect(it)).unwrap_or_default().center();
            let (at, pressed) =
                (near + vec2(below(60) as f32, below(60) as f32) - 30.0, below(2) == 0);
            let (key, button) = (keys[below(11) as usize], PadButton::ALL[below(6) as usize]);
            game.probe.send(match below(6) {
                0 | 1 => pointer(POINTERS[below(2) as usize], phases[below(3) as usize], at),
                2 | 3 => PlatformEvent::Key { key, pressed, repeat: false },
                4 => PlatformEvent::PadButton { pad: PadId(0), button, pressed },
                _ => PlatformEvent::Text('ż'),
            });
        }
        let ui = game.frame().ui();
        assert!(ui.focused().is_none_or(|widget| ui.rect(widget).is_some()));
    }
    assert!(game.deeds().len() > 100);
}
