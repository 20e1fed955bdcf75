use warpweft_stage::Layer;

use crate::*;

#[test]
fn ten_thousand_rectangles_take_one_pooled_texture_and_one_upload_a_frame() {
    let (mut game, mut random) = (Game::new(PixelLayerModule::default()), Random::new(1));
    let mut play = |count| {
        for _ in 0..count {
            let (x, y) = (random.within(0.0..96.0), random.within(0.0..64.0));
            game.resource::<PixelLayer>().rect(Rect::new(x, y, 2.0, 1.0), RED);
        }
        assert_eq!((game.frame().uploads, game.drawn().len()), (1, 1));
        game.probe.stats()
    };
    let [_, one, many, again] = [1, 1, 10_000, 10_000].map(&mut play);
    assert!(one == many && many == again, "{one:?} {many:?}");
    assert!(many.draws == 1 && many.uploaded_bytes < 96 * 64 * 4 + 256, "{many:?}");
    assert!(game.shown().len() > 5000);
}

#[test]
fn rectangles_land_on_the_worlds_grid_in_order_for_one_frame() {
    let mut game = Game::new(PixelLayerModule::default());
    game.resource::<Camera>().position = vec2(-1000.3, 500.6);
    let pixels = game.resource::<PixelLayer>();
    pixels.rect(Rect::new(-1000.4, 499.6, 2.0, 1.0), RED);
    pixels.pixel(vec2(-998.1, 500.9), BLUE);
    assert_eq!(game.frame().shown(), [((-1000, 500), RED), ((-999, 500), BLUE)].into());
    assert!(game.frame().drawn().is_empty());
}

#[test]
fn a_system_that_draws_after_it_was_installed_shows_in_the_same_frame() {
    let mut game = Game::new(|setup: &mut Setup<'_>| {
        let mark = |mut pixels: ResMut<PixelLayer>| pixels.pixel(Vec2::ONE, RED);
        setup.add(PixelLayerModule::default())?.add_system(When::Draw, mark);
        Ok(())
    });
    *game.resource() = PixelLayer::default().with_layer(Layer::Screen);
    game.resource::<Camera>().position = vec2(900.0, 0.0);
    assert_eq!(game.frame().shown(), [((1, 1), RED)].into());
}

#[test]
fn what_is_out_of_view_or_not_finite_takes_no_upload_and_a_huge_one_is_cut() {
    let mut game = Game::new(PixelLayerModule::default());
    for x in [200.0, f32::NAN, f32::INFINITY, f32::MIN] {
        game.resource::<PixelLayer>().pixel(vec2(x, 5.0), RED);
    }
    assert_eq!(game.frame().uploads, 0);
    game.resource::<PixelLayer>().rect(Rect::around(Vec2::ZERO, Vec2::MAX), RED);
    assert_eq!(game.frame().shown().len(), 96 * 64);
}

#[test]
fn rectangles_do_not_pile_up_while_the_window_is_hidden() {
    let mut game = Game::new(PixelLayerModule::default());
    game.probe.resize([0, 0]);
    game.resource::<PixelLayer>().pixel(Vec2::ONE, RED);
    game.frame().probe.resize([192, 128]);
    game.resource::<PixelLayer>().pixel(Vec2::ZERO, BLUE);
    assert_eq!(game.frame().shown(), [((0, 0), BLUE)].into());
}
