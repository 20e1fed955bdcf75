//! What a real GPU makes of it.

use warpweft_backend_api::{DrawList, Pixels, Target};
use warpweft_miniquad::Miniquad;

use crate::*;

const BLACK: Color = Color::BLACK;
const GREEN: Color = Color::rgb(0, 255, 0);

fn offscreen() -> Game {
    Game::start(Headless::new().probe(), Miniquad::offscreen(SIZE).unwrap(), module(), |_| {})
}

struct Picture(Pixels);

impl Picture {
    fn of(game: &mut Game) -> Self {
        game.draw();
        let read = |devices: &mut Devices, rest: &mut warpweft_runtime::Services| {
            rest.get::<DrawList>().unwrap().read_pixels(&mut *devices.gpu, Target::Screen)
        };
        Self(game.engine.services_mut().lend(read).unwrap().unwrap())
    }

    fn at(&self, x: u32, y: u32) -> Color {
        self.0.get(x, y).unwrap().into()
    }

    #[track_caller]
    fn assert(&self, x: u32, y: u32, expected: Color) {
        let [found, wanted] = [self.at(x, y), expected].map(<[u8; 4]>::from);
        assert!(
            (0..4).all(|at| found[at].abs_diff(wanted[at]) <= 1),
            "{found:?} at {x}, {y} is not {wanted:?}"
        );
    }

    fn reds(&self) -> impl Iterator<Item = u8> {
        self.0.rgba.iter().step_by(4).copied()
    }

    /// How many pixels' worth of red there is.
    fn area(&self) -> f32 {
        self.reds().map(f32::from).sum::<f32>() / 255.0
    }
}

/// Red and green over blue and clear.
fn quarters(game: &mut Game) -> Sprite {
    let colors = [RED, GREEN, BLUE, Color::rgba(255, 255, 0, 0)];
    let image = Image::from_fn(2, 2, |x, y| colors[(y * 2 + x) as usize].into()).unwrap();
    Sprite::new(game.service::<Assets>().add("quarters", image)).with_size(Vec2::splat(20.0))
}

#[test]
#[ignore = "needs OpenGL"]
fn an_image_is_upright_flips_and_never_bleeds_outside_its_region() {
    let mut game = offscreen();
    let sprite = quarters(&mut game);
    game.put(10.0, 10.0, sprite.clone().with_filter(Filter::Nearest));
    game.put(40.0, 10.0, sprite.clone().with_filter(Filter::Nearest).with_flip_y(true));
    game.put(70.0, 10.0, sprite.clone().with_region(Region::new(1, 0, 1, 1)));
    game.put(100.0, 10.0, sprite.with_region(Region::new(0, 1, 2, 1)));
    let picture = Picture::of(&mut game);
    for (x, y, color) in [
        (9, 9, RED),
        (10, 9, GREEN),
        (9, 10, BLUE),
        (10, 10, BLACK),
        (30, 0, BLUE),
        (30, 19, RED),
        (60, 0, GREEN),
        (79, 19, GREEN),
        (80, 19, BLACK),
    ] {
        picture.assert(x, y, color);
    }
    // A clear pixel's colour does not tinge its neighbour.
    picture.assert(100, 10, Color::rgb(0, 0, 115));
}

#[test]
#[ignore = "needs OpenGL"]
fn each_blend_mixes_as_it_says() {
    let mut game = offscreen();
    game.camera().background = Some(Color::rgb(100, 100, 100));
    let cases = [
        (Blend::Alpha, [150, 50, 50]),
        (Blend::Add, [200, 100, 100]),
        (Blend::Multiply, [89, 50, 50]),
        (Blend::Screen, [161, 100, 100]),
    ];
    for (x, (blend, _)) in (0_u8..).step_by(20).zip(cases) {
        game.put(x.into(), 0.0, (Sprite::colored(Color::rgba(200, 0, 0, 128), 9.0, 9.0), blend));
    }
    let picture = Picture::of(&mut game);
    (0..)
        .step_by(20)
        .zip(cases)
        .for_each(|(x, (_, [r, g, b]))| picture.assert(x, 0, Color::rgb(r, g, b)));
}

#[test]
#[ignore = "needs OpenGL"]
fn figures_cover_their_true_area_with_smooth_edges() {
    use std::f32::consts::PI;
    let hollow = |shape: Shape, width| shape.with_fill(Color::TRANSPARENT).with_outline(RED, width);
    let kite = Polygon::new([vec2(0.0, -30.0), vec2(40.0, 0.0), vec2(0.0, 30.0), vec2(10.0, 0.0)])
        .unwrap();
    let mut game = offscreen();
    let entity = game.world().spawn(Transform2d::at(100.3, 50.2).with_rotation(0.3));
    for (shape, area) in [
        (Shape::circle(30.0), PI * 900.0),
        (Shape::ellipse(40.0, 15.0), PI * 600.0),
        (Shape::rounded(60.0, 40.0, 10.0), 2400.0 - (4.0 - PI) * 100.0),
        (hollow(Shape::circle(30.0), 2.0), PI * (900.0 - 784.0)),
        (hollow(Shape::rect(50.0, 50.0), 1.0), 196.0),
        (Shape::line(vec2(-80.0, 0.0), vec2(80.0, 0.0), 0.25), 40.0),
        (Shape::polygon(kite), 900.0),
    ] {
        game.world().insert(entity, shape.clone()).unwrap();
        let picture = Picture::of(&mut game);
        assert!((picture.area() / area - 1.0).abs() < 0.02, "{} for {shape:?}", picture.area());
        assert!(picture.reds().filter(|red| (20..235).contains(red)).count() > 50);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_translucent_polygon_shows_no_seam() {
    let mut game = offscreen();
    let square =
        Polygon::new([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * 80.0))
            .unwrap();
    game.put(10.0, 10.0, Shape::polygon(square).with_fill(RED.faded(0.5)));
    let picture = Picture::of(&mut game);
    (11..89).for_each(|y| (11..89).for_each(|x| picture.assert(x, y, Color::rgb(128, 0, 0))));
}

#[test]
#[ignore = "needs OpenGL"]
fn pixel_art_lands_on_the_worlds_grid_between_bars_and_a_clip_cuts() {
    let mut game = offscreen();
    *game.camera() = Camera::pixel_art(20.0, 20.0).with_background(GREEN).with_bars(BLUE);
    game.put(2.3, 1.8, Sprite::colored(RED, 2.0, 2.0));
    game.put(
        20.0,
        15.0,
        (
            Sprite::colored(RED, 8.0, 2.0),
            Group::default().with_clip(Rect::new(-2.0, -9.0, 99.0, 99.0)),
        ),
    );
    let picture = Picture::of(&mut game);
    for (x, y, color) in [
        (49, 0, BLUE),
        (50, 0, GREEN),
        (54, 5, GREEN),
        (55, 5, RED),
        (55, 4, GREEN),
        (139, 75, GREEN),
        (140, 75, RED),
        (150, 75, BLUE),
    ] {
        picture.assert(x, y, color);
    }
    assert_eq!(picture.area(), 200.0);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_target_holds_its_layer_upright_with_holes_and_an_effect_colours_it() {
    let mut game = offscreen();
    game.camera().background = Some(BLUE);
    let (sheet, dark) = (game.image("sheet", 40, 40), Layer::offscreen("dark"));
    game.world().spawn(RenderTarget::new(sheet.clone(), dark).with_clear(Some(RED)));
    game.put(10.0, 10.0, (Shape::circle(6.0), Blend::Erase, dark));
    game.put(20.0, 20.0, Sprite::new(sheet.clone()));
    let swap =
        SpriteShader::new("vec4 effect(vec2 uv, vec4 tint) { return image(uv).grba * params; }");
    let effect =
        Effect::new(game.service::<Assets>().add("swap", swap)).with_params([1.0, 0.5, 1.0, 1.0]);
    game.put(120.0, 20.0, (Sprite::new(sheet), effect));
    let picture = Picture::of(&mut game);
    for (x, y, color) in
        [(10, 10, BLUE), (10, 30, RED), (110, 10, BLUE), (110, 30, Color::rgb(0, 128, 0))]
    {
        picture.assert(x, y, color);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn text_is_as_sharp_between_pixels_as_on_them_and_a_repainted_image_shows() {
    let mut game = offscreen();
    let text = game.put(10.0, 40.0, Text::new("Hinge"));
    let sprite = quarters(&mut game).with_filter(Filter::Nearest);
    game.put(150.0, 10.0, sprite.clone());
    let before = Picture::of(&mut game);
    assert!(before.area() > 160.0);
    game.world().insert(text, Transform2d::at(10.3, 39.8)).unwrap();
    assert!(Picture::of(&mut game).0 == before.0);
    game.service::<Assets>().get_mut(&sprite.image.unwrap()).unwrap().pixels_mut()[0] = BLUE.into();
    Picture::of(&mut game).assert(145, 5, BLUE);
}

#[test]
#[ignore = "needs OpenGL"]
fn an_accent_paints_only_what_is_opaque() {
    let mut game = offscreen();
    let sprite = quarters(&mut game).with_size(vec2(20.0, 20.0)).with_filter(Filter::Nearest);
    game.put(10.0, 10.0, (sprite, Accent::default().with_color(Color::WHITE)));
    let picture = Picture::of(&mut game);
    [(5, 5), (15, 5), (5, 15)].into_iter().for_each(|(x, y)| picture.assert(x, y, Color::WHITE));
    picture.assert(15, 15, BLACK);
}
