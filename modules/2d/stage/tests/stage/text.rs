use warpweft_backend_api::MemoryStorage;

use crate::*;

fn glyphs(text: &str, style: TextStyle) -> Vec<Instance> {
    let mut game = Game::new();
    game.put(0.0, 0.0, Text::new(text).with_style(style));
    game.draw()
}

fn measure(game: &mut Game, text: &str, style: &TextStyle) -> Option<Vec2> {
    game.engine
        .services_mut()
        .lend(|stage: &mut Stage, rest| stage.measure(text, style, rest.get().unwrap()))
        .unwrap()
}

#[test]
fn text_wraps_within_its_width_even_in_a_long_word() {
    let (mut game, style) = (Game::new(), TextStyle::default());
    assert_eq!(measure(&mut game, "one two three four", &style).unwrap().y, 20.0);
    assert_eq!(
        measure(&mut game, "one two three four", &style.clone().with_wrap(90.0)),
        Some(vec2(90.0, 40.0))
    );
    let drawn = glyphs("Donaudampfschiff", style.with_wrap(50.0));
    assert!(drawn.len() >= 14 && bounds_of(&drawn).max.x < 53.0 && bounds_of(&drawn).max.y > 40.0);
}

#[test]
fn every_kind_of_line_break_is_one_and_markup_is_only_text() {
    let (mut game, style) = (Game::new(), TextStyle::default());
    assert_eq!(
        measure(&mut game, "\u{feff}a\r\nb\nc\rd\u{2029}א\u{85}e", &style).unwrap().y,
        120.0
    );
    assert_eq!(glyphs("<b>{0}</b>", style).len(), 10);
}

#[test]
fn lines_align_within_the_block_and_the_pivot_places_that() {
    let middle = |text, align| {
        bounds_of(&glyphs(text, TextStyle::default().with_wrap(200.0).with_align(align))).center().x
    };
    assert!(middle("HH", TextAlign::Start) < 15.0 && middle("שלום", TextAlign::Left) < 25.0);
    assert!(middle("HH", TextAlign::Right) > 185.0 && middle("שלום", TextAlign::Start) > 175.0);
    assert!((middle("HH", TextAlign::Center) - 100.0).abs() < 1.5);
    let mut game = Game::new();
    game.put(
        100.0,
        50.0,
        Text::new("HH").with_style(TextStyle::default().with_pivot(Vec2::splat(0.5))),
    );
    assert!(bounds_of(&game.draw()).center().abs_diff_eq(vec2(100.0, 50.0), 1.5));
}

#[test]
fn both_kinds_of_text_hang_from_the_point_that_they_are_aligned_to() {
    fn bounds(text: impl Bundle) -> Rect {
        let mut game = Game::new();
        game.put(100.0, 50.0, text);
        bounds_of(&game.draw())
    }
    for (align, share) in
        [(TextAlign::Start, 0.0), (TextAlign::Center, 0.5), (TextAlign::Right, 1.0)]
    {
        let shaped = Text::new("HHH\nH").with_style(TextStyle::default().with_align(align));
        let baked =
            BitmapText::new("HHH\nH").with_style(BitmapTextStyle::default().with_align(align));
        for ink in [bounds(shaped), bounds(baked)] {
            assert!((ink.min.x + ink.size().x * share - 100.0).abs() < 3.0, "{align:?}: {ink:?}");
            assert!((50.0..56.0).contains(&ink.min.y), "{align:?}: {ink:?}");
        }
    }
}

#[test]
fn scripts_are_shaped_and_ordered() {
    let size_of = |text| {
        Vec::from_iter(glyphs(text, TextStyle::default()).iter().map(|glyph| glyph.bounds()))
    };
    // Lam and alef join into one glyph.
    assert_eq!((size_of("لا").len(), size_of("ل ا").len()), (1, 2));
    // The narrow vav comes first, and so is on the right of the wide shin.
    let mut hebrew = size_of("וש");
    hebrew.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
    assert!(hebrew[0].size().x > hebrew[1].size().x * 2.0);
}

#[test]
fn glyphs_lie_on_the_windows_own_pixels_at_any_zoom() {
    let mut game = Game::new();
    game.camera().zoom = 2.5;
    game.put(90.3, 45.7, Text::new("Sharp"));
    for glyph in game.draw() {
        let corner = game.camera().world_to_screen(glyph.corner());
        assert!(corner.abs_diff_eq(corner.round(), 1e-2));
        assert!((glyph.bounds().size() * 2.5).abs_diff_eq(glyph.region().unwrap().size(), 1e-2));
    }
}

#[test]
fn a_font_loads_from_a_file_and_what_it_lacks_comes_from_the_fallbacks_in_order() {
    let storage = MemoryStorage::new();
    storage.insert_asset("Mono.TTF", dejavu::sans_mono::regular()).unwrap();
    storage.insert_asset("bold.ttf", dejavu::sans::bold()).unwrap();
    let mut game = Game::on(Headless::new().with_storage(storage), module(), |_| {});
    let [mono, bold] =
        ["Mono.TTF", "bold.ttf"].map(|path| game.service::<Assets>().load::<Font>(path));
    let styles = [Some(mono), Some(bold.clone()), None]
        .map(|font| font.into_iter().fold(TextStyle::default(), TextStyle::with_font));
    assert_eq!(measure(&mut game, "a", &styles[0]), None);
    (0..5).for_each(|_| _ = game.draw());
    let widths = |game: &mut Game, text| {
        styles.each_ref().map(|style| measure(game, text, style).unwrap().x)
    };
    assert_eq!(widths(&mut game, "iii")[0], widths(&mut game, "WWW")[0]);

    // The monospaced font has no Hebrew.
    let [in_mono, in_bold, built_in] = widths(&mut game, "שלום");
    assert!(in_mono == built_in && in_bold > built_in);
    game.service::<Stage>().fallback_fonts_mut().push(bold);
    assert_eq!(widths(&mut game, "שלום"), [in_bold, in_bold, built_in]);
}

#[test]
fn a_replaced_font_is_used_from_that_frame() {
    let mut game = Game::new();
    let font = game.service::<Assets>().add("font", Font::default());
    game.put(0.0, 0.0, Text::new("iiii").with_style(TextStyle::default().with_font(font)));
    let narrow = bounds_of(&game.draw()).max.x;
    game.service::<Assets>().add("font", Font::from_bytes(dejavu::sans_mono::regular()).unwrap());
    assert!(bounds_of(&game.draw()).max.x > narrow * 1.5);
}

#[test]
fn a_broken_font_is_refused_by_name_and_spares_the_rest() {
    let whole = dejavu::sans_mono::regular();
    for bytes in [&[][..], b"not a font", &whole[..200], b"ttcf\0\x01\0\0\xff\xff\xff\xff"] {
        assert_eq!(Font::from_bytes(bytes).unwrap_err(), StageError::BadFont);
    }
    let storage = MemoryStorage::new();
    storage.insert_asset("bad.otf", &b"not a font"[..]).unwrap();
    let mut game = Game::on(
        Headless::new().with_storage(storage),
        module().with_fallback_font("bad.otf"),
        |_| {},
    );
    game.put(0.0, 0.0, Text::new("a"));
    (0..8).for_each(|_| game.engine.frame(0.1));
    assert!(
        matches!(&game.failures()[..], [one] if one.contains("bad.otf") && one.contains("TrueType"))
    );
    assert_eq!(game.batches()[0].instances.len(), 1);
}

#[test]
fn no_mix_of_characters_fails() {
    let pool = Vec::from_iter("aא ب\t\n\r\0\u{b}\u{1c}\u{1f}\u{ad}\u{301}\u{200d}\u{202a}\u{202e}\u{202c}\u{2067}\u{2069}\u{fe0f}😀漢क्1(".chars());
    let (mut game, mut below) = (Game::new(), dice());
    let entity = game.put(0.0, 0.0, ());
    for _ in 0..300 {
        let text =
            String::from_iter((0..below(14)).map(|_| pool[below(pool.len() as u32) as usize]));
        let style = TextStyle::default().with_wrap(below(60) as f32);
        game.world()
            .insert(entity, (Text::new(&text).with_style(style), BitmapText::new(text)))
            .unwrap();
        game.draw();
    }
}

#[test]
fn a_text_allocates_nothing_while_it_says_what_it_has_said_before() {
    let mut game = Game::new();
    let text = game.put(0.0, 0.0, Text::new(""));
    game.assert_warm_frames_allocate_nothing(|game, frame| {
        game.world().get_mut::<Text>(text).unwrap().set(format_args!("Lives: {}", frame % 4));
    });
}

#[test]
fn a_baked_label_changes_with_no_allocation_and_no_upload_of_glyphs() {
    let mut game = Game::new();
    let font =
        BitmapFont::bake(game.service(), "digits", &Font::default(), 20.0, "0123456789").unwrap();
    let label = game.put(
        0.0,
        0.0,
        BitmapText::new("").with_style(BitmapTextStyle::default().with_font(font)),
    );
    game.assert_warm_frames_allocate_nothing(|game, frame| {
        game.world().get_mut::<BitmapText>(label).unwrap().set(format_args!("{:03} x", frame * 7));
    });
    assert_eq!((game.draw().len(), game.probe.stats().uploads), (3, 1));
}

#[test]
fn baking_names_what_it_cannot_do() {
    let mut game = Game::new();
    let mut refusal = |size, characters| {
        BitmapFont::bake(game.service(), "x", &Font::default(), size, characters)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(16.0, "a漢").contains("'漢'") && refusal(f32::NAN, "a").contains("1 to 512"));
}

#[test]
fn a_grid_font_sets_its_cells_in_lines_and_shows_a_stranger_as_a_question_mark() {
    let mut game = Game::new();
    let font = BitmapFont::from_grid(game.image("cells", 8, 12), [4, 6], "AB\r\nC?");
    let style = BitmapTextStyle::default().with_font(game.service::<Assets>().add("cells", font));
    game.put(
        100.0,
        0.0,
        BitmapText::new("BC\né").with_style(style.with_size(12.0).with_align(TextAlign::Right)),
    );
    let drawn =
        Vec::from_iter(game.draw().iter().map(|glyph| (glyph.corner(), glyph.region().unwrap())));
    let cell = |x, y| Region::new(x, y, 4, 6);
    assert_eq!(
        drawn,
        [
            (vec2(84.0, 0.0), cell(4, 0)),
            (vec2(92.0, 0.0), cell(0, 6)),
            (vec2(92.0, 12.0), cell(4, 6))
        ]
    );
}

#[test]
fn glyphs_that_are_out_of_use_give_their_room_back() {
    let mut game = Game::new();
    let text = game.put(0.0, -40.0, Text::new("@"));
    let tallest = |game: &mut Game| game.draw()[0].region().unwrap();
    let mut sheets = 0;
    for (round, letter) in ('A'..='Z').chain('a'..='z').enumerate() {
        for step in 0..20_u8 {
            let style = TextStyle::default().with_size(120.0 + f32::from(step) * 2.0);
            game.world().insert(text, Text::new(letter).with_style(style)).unwrap();
            assert!(tallest(&mut game).height > 50, "{round}");
            sheets = sheets.max(game.probe.stats().textures);
        }
    }
    assert!(sheets <= 2, "{sheets}");
}

#[test]
fn a_label_that_swells_keeps_to_one_page() {
    let mut game = Game::new();
    let label = game.put(0.0, -40.0, ());
    for size in (100..=160_u8).step_by(4) {
        let style = BitmapTextStyle::default().with_size(f32::from(size));
        game.world().insert(label, BitmapText::new("9").with_style(style)).unwrap();
        assert_eq!((game.draw().len(), game.probe.stats().textures), (1, 1), "{size}");
    }
}

#[test]
fn the_lines_of_a_label_are_aligned_where_a_unit_is_many_pixels() {
    let mut game = Game::new();
    game.camera().zoom = 32.0;
    let style = BitmapTextStyle::default().with_size(0.5).with_align(TextAlign::Center);
    game.put(100.0, 50.0, BitmapText::new("HHH\nH").with_style(style));
    let drawn = game.draw();
    assert_eq!(drawn[1].corner().x, drawn[3].corner().x);
}

#[test]
fn a_grid_font_has_a_blank_space_and_no_cell_for_a_byte_order_mark() {
    let mut game = Game::new();
    let font = BitmapFont::from_grid(game.image("cells", 8, 6), [4, 6], "\u{feff}A?");
    let style = BitmapTextStyle::default().with_font(game.service::<Assets>().add("cells", font));
    game.put(0.0, 0.0, BitmapText::new("A A").with_style(style));
    let cell = |glyph: &Instance| (glyph.corner().x, glyph.region().unwrap().x);
    assert_eq!(Vec::from_iter(game.draw().iter().map(cell)), [(0.0, 0), (8.0, 0)]);
}
