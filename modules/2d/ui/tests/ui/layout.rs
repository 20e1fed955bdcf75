//! Sizes, places, themes and flaws.

use warpweft_stage::NineSlice;

use crate::*;

fn block(width: f32, height: f32) -> Node<Stack> {
    column(()).width(width).height(height)
}

fn rects(game: &Game) -> Vec<Rect> {
    game.ui().widgets().map(|widget| game.ui().rect(widget).unwrap()).collect()
}

#[test]
fn a_row_pads_spaces_centers_and_shares_out_its_room() {
    let children = (block(20.0, 20.0), spacer(), block(30.0, 40.0), block(9.0, 9.0).hidden(true));
    let rects =
        rects(&Game::showing(row(children).width(200.0).padding(5.0, 3.0).gap(4.0).margin(0.0)));
    assert_eq!(
        [rects[0], rects[1]],
        [Rect::new(0.0, 0.0, 200.0, 46.0), Rect::new(5.0, 13.0, 20.0, 20.0)]
    );
    assert_eq!(rects[3..], [Rect::new(165.0, 3.0, 30.0, 40.0)]);
}

#[test]
fn a_row_that_wraps_starts_another() {
    let game =
        Game::showing(row([(); 3].map(|()| block(40.0, 10.0))).wrap().width(100.0).margin(0.0));
    assert_eq!(rects(&game)[3].min, vec2(0.0, 20.0));
}

#[test]
fn a_root_keeps_its_place_as_the_window_changes_and_a_placed_child_lies_over_its_parent() {
    let badge = block(10.0, 10.0).place(Place::TopRight);
    let mut game = Game::showing(block(100.0, 50.0).place(Place::Bottom).children(badge));
    assert_eq!(
        rects(&game),
        [Rect::new(590.0, 654.0, 100.0, 50.0), Rect::new(680.0, 654.0, 10.0, 10.0)]
    );
    for size in [[0, 0], [1, 1], PHONE] {
        game.probe.resize(size);
        game.frame();
    }
    assert_eq!(rects(&game)[0].min, vec2(145.0, 778.0));
}

#[test]
fn lengths_follow_the_pixel_ratio_and_the_themes_scale() {
    let mut game =
        Game::on(Headless::new().with_size(DESK).with_pixel_ratio(2.0), UiModule::default());
    game.show(button("Go").width(100.0));
    assert_eq!(rects(&game), [Rect::new(32.0, 32.0, 200.0, 80.0)]);
    game.restyle(|theme| theme.with_scale(1.5));
    assert_eq!(rects(&game), [Rect::new(48.0, 48.0, 300.0, 120.0)]);
}

#[test]
fn a_higher_layer_is_in_front_and_then_what_was_shown_last() {
    let mut game = Game::new();
    let roots = [1, 0, 0]
        .map(|layer| game.show(button("x").layer(layer).on_press(Said::Index(layer as usize))));
    assert!(game.ui().widgets().eq([roots[1], roots[2], roots[0]]));
    assert_eq!(game.press(Hand::Mouse, "x").said(), [Said::Index(1)]);
}

#[test]
fn children_that_join_leave_or_change_places_are_laid_out() {
    let mut game = Game::new();
    let root = game.show(column(label("a")));
    let b = game.show(label("b").with(ChildOf(root)));
    game.world().reorder::<ChildOf>(b, 0).unwrap();
    assert!(game.frame().text("b").rect.max.y < game.text("a").rect.min.y);
    game.world().insert(b, Disabled).unwrap();
    assert_eq!(game.frame().text("a").rect, game.ui().rect(root).unwrap());
}

#[test]
fn a_theme_gives_colours_and_frames() {
    let mut game = Game::new();
    let (go, oak, red) = (game.show(button("Go")), game.sprite(12, 12), Color::hex(0xff0000));
    game.restyle(|theme| theme.with_colors(Colors::default().with_button(red)));
    assert_eq!(game.boxes(go, red), rects(&game));
    game.restyle(|theme| theme.with_frame(Surface::Button, oak, NineSlice::new([4; 4])));
    assert_eq!((game.boxes(go, red), game.images()), (vec![], rects(&game)));
    assert_eq!(
        game.service::<warpweft_stage::Stage>().batches().next().unwrap().instances.len(),
        9 + 2
    );
}

#[test]
fn what_scrolls_in_a_window_stays_off_its_frame() {
    let mut game = Game::new();
    let oak = game.sprite(12, 12);
    game.restyle(|theme| {
        theme.with_frame(Surface::Panel, oak, NineSlice::new([4; 4]).with_scale(2.0))
    });
    let root = game.show(window("Log", Vec::from_iter((0..40).map(|_| button("Go")))));
    let ui = game.ui();
    let buttons = ui.picture().marks().iter().filter_map(|mark| mark.clip);
    let lowest = buttons.map(|clip| clip.max.y).fold(0.0, f32::max);
    assert_eq!(lowest, ui.rect(root).unwrap().max.y - 8.0);
}

#[test]
fn flaws_name_cut_text_spills_and_overlaps() {
    let mut game = Game::new();
    let cut = game.show(label("one two three").width(40.0).height(20.0).place(Place::Left));
    game.show(block(50.0, 10.0).children(block(9.0, 30.0)).place(Place::Right));
    let [one, other] = [(); 2].map(|()| game.show(block(9.0, 9.0)));
    let flaws = game.ui().flaws();
    assert!(matches!(flaws[..], [_, Flaw::Spills(..), _]), "{flaws:?}");
    assert_eq!(flaws[0], Flaw::Cut(cut, "one two three".into()));
    assert_eq!(flaws[2], Flaw::Overlap([one, other], Rect::new(16.0, 16.0, 9.0, 9.0)));
}

#[test]
fn long_words_fit_every_widget_on_a_desk_and_a_phone_at_any_ratio() {
    let long = "Przytrzymaj, aby przyspieszyć pisanie dialogów";
    for (size, ratio) in [(DESK, 1.0), (PHONE, 1.0), (PHONE, 2.625), ([844, 390], 1.5)] {
        let size = size.map(|side| (side as f32 * ratio) as u32);
        let mut game =
            Game::on(Headless::new().with_size(size).with_pixel_ratio(ratio), UiModule::default());
        let rows = (
            labeled(long, slider(0.0..=1.0, 0.5)),
            labeled(long, select([long], 0)),
            labeled(long, text_field(long)),
            toggle(long, true),
            row((button(long), button(long))),
            split(list(["a"]), label(long)),
        );
        game.show(window(long, tabs([tab(long, rows), tab("Sterowanie", ()), tab("Obraz", ())])));
        game.show(confirm(long, long));
        game.show(conversation([long]).speaker(long).choices([long; 3]));
        game.key(Key::Enter).assert_flawless();
    }
}

#[test]
fn odd_numbers_fail_nothing_and_come_to_rest() {
    for odd in ODD {
        let values = (
            bar(odd),
            slider(odd..=odd, odd).step(odd),
            label("a").size(odd),
            grid(0, ["a"]).cell_size(odd),
        );
        let root = scroll((
            values,
            list(["a"]).rows(usize::MAX),
            select([""; 0], 9),
            tabs([]).selected(3),
        ));
        let mut game =
            Game::showing(root.width(odd).height(odd).gap(odd).padding(odd, odd).margin(odd));
        game.the::<Scroll>().offset = odd.into();
        for key in
            [Key::Tab, Key::Right, Key::End, Key::Tab, Key::Down, Key::Tab, Key::Tab, Key::Enter]
        {
            game.key(key).pad(PadButton::RightBumper).tap(Hand::Mouse, Vec2::splat(odd));
        }
        game.restyle(|theme| theme.with_scale(odd).with_control_height(odd).with_corner(odd));
        assert!(rects(&game).iter().all(|rect| rect.size().is_finite()));
        game.restyle(|_| Theme::default());
        assert_eq!(game.ui().layout_count(), game.frame().ui().layout_count());
    }
}

#[test]
fn a_tree_is_shown_64_widgets_deep() {
    let mut game = Game::new();
    (0..200).fold(column(()).spawn(game.world()), |parent, _| {
        column(()).with(ChildOf(parent)).spawn(game.world())
    });
    assert_eq!(game.frame().ui().widgets().count(), 64);
}

#[test]
fn siblings_close_up_behind_a_child_that_becomes_placed() {
    let mut game = Game::showing(column(buttons(2)));
    let (first, top) = (game.text("0").widget, game.text("0").rect.min.y);
    game.world().get_mut::<Style>(first).unwrap().place = Some(Place::Right);
    assert_eq!(game.frame().text("1").rect.min.y, top);
}
