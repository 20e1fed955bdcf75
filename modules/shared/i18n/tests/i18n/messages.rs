use proptest::prelude::*;

use crate::*;

/// In a markup whose tags start with `[`, and that shows `[[` as one.
fn marked_up(languages: &Languages, message: &Message) -> String {
    let mut text = String::new();
    languages.write(message, &mut text, |piece, text| text.push_str(&piece.replace('[', "[[")));
    text
}

#[test]
fn the_source_is_the_key_and_the_fallback_and_a_context_tells_two_apart() {
    let polish = speaking("pl", POLISH);
    let messages = [tr!("Open"), tr!("door" => "Open"), tr!("shop" => "Open"), tr!("Absent")];
    assert_eq!(messages.map(|it| polish.text(&it)), ["Otwarte", "Otwórz", "Open", "Absent"]);
    let misses = polish.misses();
    let told = Vec::from_iter(misses.iter().map(|it| (it.language(), it.context(), it.source())));
    assert_eq!(told, [("pl", Some("shop"), "Open"), ("pl", None, "Absent")]);
}

#[test]
fn a_translation_reorders_arguments_and_a_message_among_them_is_translated() {
    let polish = speaking("pl", POLISH);
    assert_eq!(polish.text(&tr!("{} beats {}", "Ada", coins(5))), "5 monet przegrywa z: Ada");
    assert_eq!(polish.text(&tr!("You find {item}", item = tr!("a key"))), "Znajdujesz: klucz");
    assert_eq!(polish.text(&tr!("You find {item}", item = "a key")), "Znajdujesz: a key");
}

#[test]
fn arguments_of_every_kind_mix_and_repeat() {
    let message =
        tr!("{} {name} {} {0} {2} {3}", -7_i8, name = 'x', u64::MAX, 0.1_f32, String::from("y"),);
    assert_eq!(Languages::default().text(&message), "-7 x 18446744073709551615 -7 0.1 y");
    let message = tr!("bag" => "{who}: one" | "{who}: {count}", count = 2_usize, who = "Ada");
    assert_eq!(Languages::default().text(&message.with_named("who", "Bo")), "Bo: 2");
}

#[test]
fn doubled_braces_show_single_and_stray_ones_as_typed() {
    let english = Languages::default();
    assert_eq!(english.text(&tr!("{{}} {{{}}} {{x}}", 1)), "{} {1} {x}");
    assert_eq!(english.text(&tr!("} :-{ {a b} {:.1} é{")), "} :-{ {a b} {:.1} é{");
    assert_eq!(kinds(&english), []);
}

#[test]
fn a_placeholder_with_no_argument_shows_and_is_a_miss() {
    let english = Languages::default();
    assert_eq!(english.text(&tr!("{} {} {who}", 1)), "1 {} {who}");
    assert_eq!(kinds(&english), [MissKind::NoArgument]);
}

#[test]
fn text_from_a_map_is_translated_and_verbatim_or_empty_text_is_not() {
    let (polish, field) = (speaking("pl", POLISH), String::from("Open"));
    assert_eq!(Message::new(field.clone()), tr!("Open"));
    assert_eq!(polish.text(&Message::verbatim(field)), "Open");
    assert_eq!([tr!(""), Message::default()].map(|it| polish.text(&it)), ["", ""]);
    assert_eq!(kinds(&polish), []);
}

#[test]
fn only_the_outer_message_can_hold_markup() {
    let message = tr!("[b]{}[/b]", tr!("[i]{}", "[u]"));
    assert_eq!(marked_up(&Languages::default(), &message), "[b][[i][[u][/b]");
}

#[test]
fn messages_differ_when_any_part_does() {
    let all =
        [tr!("a"), tr!("c" => "a"), tr!("a", 1), tr!("a", 2), tr!("a", n = 1), coins(1), coins(2)];
    for one in &all {
        assert_eq!(all.iter().filter(|other| **other == one.clone()).count(), 1);
    }
}

#[test]
fn a_translation_with_a_wrong_placeholder_falls_back_and_is_one_miss() {
    for wrong in ["Witaj, {imie}", "Witaj", "Witaj, {name", "{name} {}", "{name} {count}"] {
        let polish = speaking("pl", format!("msgid \"Hello, {{name}}\"\nmsgstr \"{wrong}\""));
        for name in ["Ada", "Bo"] {
            assert_eq!(polish.text(&tr!("Hello, {name}", name = name)), format!("Hello, {name}"));
        }
        assert_eq!(kinds(&polish), [MissKind::WrongPlaceholder]);
    }
}

#[test]
fn at_most_4096_misses_are_kept() {
    let polish = speaking("pl", POLISH);
    (0..5000).for_each(|index| _ = polish.text(&Message::new(index.to_string())));
    assert_eq!(polish.misses().len(), 4096);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_players_name_is_never_markup_nor_a_format_string(name in r"(\{item\}|\{0?\}|\[b\]|[{}%\\\n]|\PC){0,8}") {
        let (polish, escaped) = (speaking("pl", POLISH), name.replace('[', "[["));
        let found = marked_up(&polish, &tr!("You find {item}", item = &name));
        prop_assert_eq!(found, format!("Znajdujesz: {escaped}"));
        prop_assert_eq!(marked_up(&polish, &Message::verbatim(name)), escaped);
    }
}
