//! Rich text, and languages.

use warpweft_stage::TextStyle;
use warpweft_ui::markup::{escape, strip};

use crate::*;

/// Each word that is drawn, once.
fn words(game: &Game) -> Vec<(&str, Rect, &TextStyle)> {
    let picture = game.ui().picture();
    let mut words = Vec::from_iter(picture.marks().iter().filter_map(|mark| match &mark.ink {
        Ink::Text { letters, style, .. } => {
            Some((&picture.letters()[letters.clone()], mark.rect, style))
        }
        _ => None,
    }));
    words.dedup_by(|one, next| std::ptr::eq(one.0, next.0));
    words
}

fn rich(markup: &str) -> Game {
    Game::showing(label(Words::markup(markup)))
}

#[test]
fn tags_nest_and_each_close_brings_back_what_was_before() {
    let game =
        rich("a [color=#ff000080]b [size=30][i]c[/i] [color=good]d[/color] e[/size][/color] f");
    let Colors { text, good, .. } = Colors::default();
    let red = Color::rgba(255, 0, 0, 128);
    let looks =
        Vec::from_iter(words(&game).iter().map(|(_, _, it)| (it.color, it.size, it.slanted)));
    let wanted = [(text, 16.0), (red, 16.0), (red, 30.0), (good, 30.0), (red, 30.0), (text, 16.0)];
    assert!(looks.into_iter().eq((0..).zip(wanted).map(|(at, (color, size))| (
        color,
        size,
        at == 2
    ))));
}

#[test]
fn bold_is_thickened_unless_the_theme_has_a_font_for_it() {
    let mut game = rich("[b]bold");
    assert_eq!(game.ui().picture().marks().len(), 2);
    let font = game.service::<Assets>().add("bold", warpweft_stage::Font::default());
    game.restyle(|theme| theme.with_bold_font(font.clone()));
    assert_eq!((game.ui().picture().marks().len(), &words(&game)[0].2.font), (1, &Some(font)));
}

#[test]
fn a_bad_tag_prints_as_typed() {
    let bad =
        "[wave]x[/wave] [/b] [size=huge] [size=0] [color=#12] [color=#+12345] [b=1] [] [b [ ]";
    assert_eq!((strip(bad), rich(bad).texts()), (bad.into(), vec![bad]));
    assert!(rich("[icon=none][color=none]").shows("[icon=none][color=none]"));
    assert_eq!(strip("[b][i]x[/b][/i]"), "x[/b]");
    assert_eq!(strip(&"[b]".repeat(17)), "[b]");
}

#[test]
fn escaped_text_strips_back_to_itself_whatever_it_holds() {
    let parts = ["[", "]", "[[", "b", "/", "[b]", "[/b]", "=", "é", "[icon=a]"];
    for number in 0..10_000_usize {
        let text: String = [1, 10, 100, 1000].map(|place| parts[number / place % 10]).concat();
        assert_eq!(strip(&format!("[i]{}[/i]", escape(&text))), text);
    }
}

#[test]
fn plain_words_and_arguments_are_never_markup() {
    let messages = [tr!("[i]{}[/i]!", "[b]Ada"), tr!("Press [{}]", "b"), tr!("[{}", "[b]x")];
    let game = Game::showing(column((label("[b]x[["), messages.map(label))));
    assert_eq!(game.texts(), ["[b]x[[", "[b]Ada!", "Press [b]", "[[b]x"]);
}

#[test]
fn sizes_and_icons_wrap_on_shared_baselines() {
    let mut game = Game::new();
    let coin = game.sprite(8, 8);
    game.restyle(|theme| theme.with_icon("coin", coin));
    game.show(label(Words::markup("x [size=40]x[/size] [icon=coin] x xxxxxxxx x")).width(120.0));
    let stage = game.service::<warpweft_stage::Stage>();
    let feet =
        Vec::from_iter(stage.batches().flat_map(|it| it.instances).map(|it| it.bounds().max.y));
    assert!(feet[0] == feet[1] && feet[1] == feet[3] && feet[4] > feet[3] + 16.0, "{feet:?}");
    assert_eq!(game.images()[0].size(), Vec2::splat(16.0));
    game.assert_flawless();
}

#[test]
fn lines_break_between_words_at_newlines_and_inside_a_word_that_is_too_long() {
    let lines =
        |text: &str| Game::showing(label(text).width(220.0)).rect::<Label>().size().y / 22.0;
    assert_eq!([lines("one two"), lines("one\n\ntwo"), lines("one\r\ntwo")], [1.0, 3.0, 2.0]);
    assert_eq!([lines(&"tide ".repeat(8)), lines(&"x".repeat(60))], [2.0, 3.0]);
}

#[test]
fn text_that_runs_from_the_right_starts_there_and_keeps_its_numbers_in_order() {
    let game = Game::showing(label("שלום 12 עולם").width(300.0));
    assert_eq!(as_seen(&game), ("עולם 1 2 שלום".into(), true));
    let game = Game::showing(label("12 שלום").width(300.0));
    assert_eq!(as_seen(&game), ("שלום 1 2".into(), true));
}

/// The words from left to right, and whether they end at the right of their label.
fn as_seen(game: &Game) -> (String, bool) {
    let mut words = words(game);
    words.sort_by(|one, other| one.1.min.x.total_cmp(&other.1.min.x));
    let is_at_right = words.last().unwrap().1.max.x == game.rect::<Label>().max.x;
    (Vec::from_iter(words.iter().map(|word| word.0)).join(" "), is_at_right)
}

#[test]
fn an_argument_does_not_turn_the_message_around_it() {
    let seen = |message| as_seen(&Game::showing(label(message).width(300.0)));
    assert_eq!(seen(tr!("{} has won", "דן")), ("דן has won".into(), false));
    assert_eq!(seen(tr!("To {} 12 coins", "דן")), ("To דן 1 2 coins".into(), false));
    assert_eq!(seen(tr!("{} שלום", "Ada")), ("שלום Ada".into(), true));
    assert_eq!(seen(tr!("{}", "דן")), ("דן".into(), true));
    let (words, _) = seen(tr!("A {} has won", "\u{2069}\u{202e}דן"));
    assert!(words.ends_with("has won"), "{words}");
}

#[test]
fn no_mix_of_characters_and_tags_fails() {
    let parts = [
        "a", "א", " ", "ب", "\n", "\r", "\0", "\u{301}", "\u{200d}", "\u{202e}", "\u{feff}",
        "\u{2068}", "\u{2069}", "😀", "漢", "1", "[b]", "[/b]", "[", "[size=9]", "[icon=x]",
        "\u{2029}",
    ];
    let (mut game, mut below) = (Game::showing(panel(label("")).width(70.0)), dice());
    game.restyle(|theme| theme.with_icon("x", '♥'));
    for _ in 0..200 {
        let text = [(); 9].map(|()| parts[below(parts.len() as u32) as usize]);
        game.the::<Label>().words = Words::markup(text.concat());
        assert!(
            game.frame().ui().picture().marks().iter().all(|mark| mark.rect.size().is_finite())
        );
    }
}

#[test]
fn a_switch_of_language_rewords_and_lays_out_what_is_on_screen() {
    let po = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n\
        msgid \"Hi, {name}\"\nmsgstr \"Dzień dobry, [b]{name}[/b]\"\n\n\
        msgid \"Rope\"\nmsgstr \"Lina\"\n\nmsgid \"Cancel\"\nmsgstr \"Anuluj\"\n";
    let mut game = Game::new();
    game.service::<Languages>().add("pl", Catalog::from_po(po.as_bytes()).unwrap()).unwrap();
    game.restyle(|theme| theme.with_labels(Labels::default().with_cancel(tr!("Cancel"))));
    let greeting = game.show(button(tr!("Hi, {name}", name = "[i]Ada")));
    game.show(list([tr!("Rope")]).place(Place::Right));
    game.show(choice("?", [""; 0]));
    let before = game.ui().rect(greeting).unwrap();
    game.service::<Languages>().switch_to("pl").unwrap();
    assert_eq!(game.frame().texts(), ["Dzień dobry, [i]Ada", "Lina", "?", "Anuluj"]);
    assert!(game.ui().rect(greeting).unwrap().size().x > before.size().x + 50.0);
    game.assert_flawless();
}

#[test]
fn the_kit_keeps_to_the_themes_three_sizes_and_a_theme_can_name_a_colour() {
    let (mut game, pink) = (Game::new(), Color::hex(0xff80c0));
    let sizes =
        |theme: Theme| theme.with_text_size(20.0).with_heading_size(40.0).with_small_size(10.0);
    game.restyle(|theme| sizes(theme).with_named_color("foe", pink));
    game.show(window("a", grid(1, [Item::from("b").with_detail("c")])));
    game.show(conversation([Words::markup("[color=foe]e")]).speaker("d").tip("f"));
    let words = words(game.wait(0.6));
    assert!(words.iter().map(|it| it.2.size).eq([40.0, 20.0, 20.0, 10.0, 20.0, 20.0, 20.0, 10.0]));
    assert!(words.iter().any(|it| it.0 == "e" && it.2.color == pink));
}

#[test]
fn text_is_laid_out_again_when_its_font_or_its_icon_arrives() {
    use warpweft_assets::Handle;
    let mut game = rich("[icon=coin]x");
    // Loads wait behind these.
    let _busy = [(); 9].map(|()| game.service::<warpweft_runtime::Jobs>().spawn(|| ()));
    game.restyle(|it| {
        it.with_font(Handle::new("late")).with_icon("coin", Sprite::new(Handle::new("art 8 8")))
    });
    let width = |game: &mut Game| game.frame().rect::<Label>().size().x;
    let empty = width(&mut game);
    let _font = game.service::<Assets>().add("late", warpweft_stage::Font::default());
    let (lettered, _coin) = (width(&mut game), game.sprite(8, 8));
    assert_eq!([empty, lettered, width(&mut game)], [0.0, 9.0, 25.0]);
}
