use crate::*;

#[test]
fn a_hundred_thousand_quads_and_a_changing_label_take_two_draws_and_no_heap() {
    let mut game = Game::with(module(), |setup| {
        let dart = Handle::new("dart");
        setup.add_system(
            When::Draw,
            move |mut canvas: OutsideMut<Canvas>, mut frame: Local<u32>| {
                *frame += 1;
                let count = if *frame == 1 { 100_000 } else { 1000 - *frame };
                let quad =
                    Quad::new(vec2(50.0, 50.0), vec2(8.0, 2.0)).with_direction(vec2(0.0, 9.0));
                canvas
                    .pen(Layer::additive("glow"))
                    .quads(Some(&dart))
                    .extend((0..count).map(|_| quad));
                let (mut pen, letter) =
                    (canvas.pen(Layer::Screen), char::from(b'!' + *frame as u8));
                pen.rect(Rect::new(0.0, 0.0, 90.0, 20.0), BLUE);
                pen.bitmap_text(
                    Vec2::ZERO,
                    &BitmapTextStyle::default(),
                    format_args!("{letter} {:03}", *frame),
                );
            },
        );
    });
    game.image("dart", 8, 8);
    assert_eq!(game.draw()[0].bounds(), Rect::new(49.0, 46.0, 2.0, 8.0));
    assert_eq!((game.batches()[0].instances.len(), game.probe.stats().draws), (100_000, 2));
    game.assert_warm_frames_allocate_nothing(|_, _| {});
}

#[test]
fn what_a_system_of_any_phase_draws_lasts_for_that_frame_over_the_world() {
    for when in [When::Input, When::Fixed, When::Update, When::Camera, When::Draw] {
        let mut game = Game::with(module(), move |setup| {
            setup.add_system(when, |mut canvas: OutsideMut<Canvas>, mut done: Local<bool>| {
                if !std::mem::replace(&mut *done, true) {
                    let mut pen = canvas.debug();
                    pen.line(Vec2::ZERO, Vec2::ONE, 1.0, mark(2).color);
                    pen.frame(Rect::new(1.0, 1.0, 9.0, 9.0), 1.0, mark(3).color);
                    pen.ring(Vec2::ONE, 5.0, 1.0, mark(4).color);
                }
            });
        });
        game.put(5.0, 5.0, (mark(1), Depth(1e30)));
        assert_eq!(game.order(), [1, 2, 3, 4], "{when:?}");
        assert_eq!(game.order(), [1]);
    }
}

#[test]
fn a_pen_takes_its_place_among_entities_by_depth_and_y() {
    let mut game = Game::painting(|canvas| {
        canvas.pen(Layer::World).circle(Vec2::ONE, 5.0, mark(5).color);
        canvas.pen(Layer::World).with_y(20.0).circle(Vec2::ONE, 5.0, mark(3).color);
        let quad = Quad::new(Vec2::ONE, Vec2::ONE).with_color(mark(1).color);
        canvas.pen(Layer::World).with_depth(-1.0).quads(None).push(quad);
    });
    game.world().resource_mut::<Layers>().unwrap().sorting = Sorting::Y;
    game.put(5.0, 30.0, mark(4));
    game.put(5.0, 10.0, mark(2));
    assert_eq!(game.order(), [1, 2, 3, 4, 5]);
}

#[test]
fn a_mapped_quad_can_be_slanted_and_a_mapped_text_turned() {
    let (across, down, corner) = (vec2(10.0, 2.0), vec2(5.0, 20.0), vec2(30.0, 40.0));
    let mut game = Game::painting(move |canvas| {
        let mut pen = canvas.pen(Layer::World);
        let slanted = glam::Affine2::from_cols(across, down, corner);
        pen.quads(None).push_mapped(slanted, Region::ALL, RED);
        let turned = glam::Affine2::from_cols(Vec2::Y, -Vec2::X, vec2(100.0, 0.0));
        pen.text_mapped(turned, &TextStyle::default(), "downward");
    });
    let drawn = game.draw();
    assert_eq!((drawn[0].corner(), drawn[0].axes()), (corner, [across, down]));
    let words = bounds_of(&drawn[1..]).size();
    assert!(words.y > 3.0 * words.x, "{words}");
}

#[test]
fn a_pen_draws_a_nine_slice_and_the_start_of_a_text() {
    let panel = Sprite::new(Handle::new("panel")).with_size(vec2(40.0, 40.0));
    let mut game = Game::painting(move |canvas| {
        let (mut pen, place) = (canvas.pen(Layer::Screen), vec2(30.0, 30.0));
        pen.nine_slice(&panel, NineSlice::new([2; 4]), glam::Affine2::from_translation(place));
        pen.text(Vec2::ZERO, &TextStyle::default().with_max_glyphs(2), "tide");
    });
    game.image("panel", 8, 8);
    assert_eq!(game.draw().len(), 9 + 2);
}

#[test]
fn a_baseline_grows_with_the_size_and_lies_within_the_line() {
    let baseline = |size| {
        let (mut game, style) = (Game::new(), TextStyle::default().with_size(size));
        let services = game.engine.services_mut();
        let ask =
            services.lend(|it: &mut Stage, rest| it.baseline("x", &style, rest.get().unwrap()));
        ask.unwrap().unwrap()
    };
    assert!((14.0..17.0).contains(&baseline(16.0)));
    assert_eq!(baseline(32.0), 2.0 * baseline(16.0));
}

#[test]
fn a_slanted_glyph_has_a_wider_picture_of_its_own() {
    let mut game = Game::painting(|canvas| {
        for slanted in [false, true] {
            let style = TextStyle::default().with_size(40.0).with_slanted(slanted);
            canvas.pen(Layer::Screen).text(Vec2::ZERO, &style, "l");
        }
    });
    let widths = Vec::from_iter(game.draw().iter().map(|glyph| glyph.bounds().size().x));
    assert!(widths[1] > widths[0] + 4.0, "{widths:?}");
}
