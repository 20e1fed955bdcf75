//! A card for each feature.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use warpweft_assets::{Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Setup, When};
use warpweft_stage::*;
use warpweft_transform::Transform2d;

use crate::art::Art;

const SIZE: Vec2 = vec2(300.0, 218.0);
const INK: Color = Color::hex(0xe8eaf2);
const DIM: Color = Color::hex(0x8b93ad);
const CORAL: Color = Color::hex(0xff7a6b);
const GOLD: Color = Color::hex(0xf5c35b);
const TEAL: Color = Color::hex(0x4fd1c5);
const BLUE: Color = Color::hex(0x6c8cff);
const GLOWS: Layer = Layer::additive("glows");

const RIPPLE: &str = "
vec4 effect(vec2 uv, vec4 tint) {
    vec4 color = image(uv + vec2(sin(uv.y * 24.0 + time) * 0.05, 0.0));
    return mix(color, params * color.a, 0.45) * (1.0 - uv.y * 0.2) * tint;
}";

struct Card<'w> {
    world: &'w mut World,
    root: Entity,
}

impl<'w> Card<'w> {
    fn corner(place: u16) -> Vec2 {
        16.0 + vec2((place % 4).into(), (place / 4).into()) * (SIZE + 16.0)
    }

    fn new(world: &'w mut World, place: u16, title: &str) -> Self {
        let root = world.spawn((Group::default(), Transform2d::from(Self::corner(place))));
        let mut card = Self { world, root };
        let back = Shape::rounded(SIZE.x, SIZE.y, 12.0).with_fill(Color::hex(0x1e2230));
        card.put(SIZE.x / 2.0, SIZE.y / 2.0, back.with_outline(Color::hex(0x30364a), 1.0));
        card.put(16.0, 12.0, Text::new(title).with_style(words(14.0, DIM)));
        card
    }

    fn put(&mut self, x: f32, y: f32, bundle: impl Bundle) -> Entity {
        self.place(Transform2d::at(x, y), bundle)
    }

    fn place(&mut self, transform: Transform2d, bundle: impl Bundle) -> Entity {
        self.world.spawn((ChildOf(self.root), transform, bundle))
    }
}

fn words(size: f32, color: Color) -> TextStyle {
    TextStyle::default().with_size(size).with_color(color)
}

fn pixels(image: &Handle<Image>, scale: f32) -> Sprite {
    Sprite::new(image.clone()).with_size(vec2(16.0, 14.0) * scale).with_filter(Filter::Nearest)
}

pub(crate) fn deal(setup: &mut Setup<'_>) -> SystemResult {
    let assets = setup.services().get_mut::<Assets>()?;
    let art = Art::new(assets)?;
    let ripple = assets.add("ripple", SpriteShader::new(RIPPLE));
    let digits = BitmapFont::bake(assets, "digits", &Font::default(), 34.0, "0123456789+-:")?;
    let world = setup.world();
    sprites(Card::new(world, 0, "Sprites: flip, tint, turn, region"), &art);
    patches(Card::new(world, 1, "Nine-slice and tiling"), &art);
    shapes(Card::new(world, 2, "Shapes"))?;
    blends(Card::new(world, 3, "Add, multiply and screen"));
    scripts(Card::new(world, 4, "Shaped text"));
    paragraphs(Card::new(world, 5, "Wrapped and aligned"));
    labels(Card::new(world, 6, "Bitmap text, baked ahead"), digits);
    groups(Card::new(world, 7, "Groups: opacity and clipping"), &art);
    grove(Card::new(world, 8, "Sorted by y"), &art);
    effects(Card::new(world, 9, "A shader and a render target"), &art, ripple);
    Card::new(world, 10, "2,000 quads in an additive layer");
    Card::new(world, 11, "Lines for one frame");
    setup.add_system(When::Draw, move |mut canvas: OutsideMut<Canvas>| {
        galaxy(&mut canvas, &art.glow)
    });
    setup.add_system(When::Update, diagram);
    Ok(())
}

fn sprites(mut card: Card<'_>, art: &Art) {
    let fox = || pixels(&art.fox, 4.0);
    card.put(58.0, 80.0, fox());
    card.put(150.0, 80.0, fox().with_flip_x(true));
    card.put(242.0, 80.0, fox().with_color(Color::hex(0x8fb4ff)));
    card.place(Transform2d::at(58.0, 162.0).with_rotation(-0.5), fox());
    card.put(150.0, 162.0, fox().with_region(Region::new(9, 1, 7, 8)).with_size(vec2(49.0, 56.0)));
    card.place(Transform2d::at(242.0, 162.0).with_rotation(0.3), Sprite::colored(TEAL, 48.0, 48.0));
}

fn patches(mut card: Card<'_>, art: &Art) {
    let sized = |image: &Handle<Image>, x, y| pixels(image, 1.0).with_size(vec2(x, y));
    let slice = NineSlice::new([4; 4]).with_scale(3.0);
    card.put(82.0, 80.0, (sized(&art.frame, 132.0, 72.0), slice));
    card.put(218.0, 80.0, (sized(&art.frame, 132.0, 72.0), slice, Tiling::default()));
    card.put(
        150.0,
        164.0,
        (sized(&art.bricks, 268.0, 76.0), Tiling::default().with_scale(Vec2::splat(4.0))),
    );
}

fn shapes(mut card: Card<'_>) -> SystemResult {
    let hollow = |shape: Shape, color| shape.with_fill(Color::TRANSPARENT).with_outline(color, 3.0);
    let spike = |at: u8| {
        Vec2::from_angle(f32::from(at) * PI / 5.0 - PI / 2.0) * [36.0, 15.0][usize::from(at % 2)]
    };
    card.put(52.0, 80.0, Shape::circle(30.0).with_fill(CORAL).with_outline(INK, 3.0));
    card.put(146.0, 80.0, hollow(Shape::ellipse(44.0, 24.0), TEAL));
    card.put(
        244.0,
        82.0,
        Shape::polygon(Polygon::new((0..10).map(spike))?).with_fill(GOLD.faded(0.85)),
    );
    card.place(
        Transform2d::at(58.0, 164.0).with_rotation(-0.2),
        Shape::rounded(68.0, 50.0, 12.0).with_fill(BLUE),
    );
    card.put(142.0, 164.0, hollow(Shape::rect(52.0, 52.0), GOLD));
    for (step, width) in (0_u8..).zip([0.4, 1.0, 2.0, 4.0, 8.0]) {
        card.put(
            190.0 + f32::from(step) * 17.0,
            190.0,
            Shape::line(Vec2::ZERO, vec2(20.0, -52.0), width).with_fill(INK),
        );
    }
    Ok(())
}

fn blends(mut card: Card<'_>) {
    card.put(150.0, 124.0, Shape::rounded(88.0, 120.0, 8.0).with_fill(INK));
    let lights = [0xff4040, 0x30d040, 0x4060ff];
    let inks = [0x40e0ff, 0xff60d0, 0xffe840];
    for (x, blend, colors) in
        [(58.0, Blend::Add, lights), (150.0, Blend::Multiply, inks), (242.0, Blend::Screen, lights)]
    {
        for (third, color) in (0_u8..).zip(colors) {
            let away = Vec2::from_angle(f32::from(third) * TAU / 3.0 - PI / 2.0) * 16.0;
            card.put(
                x + away.x,
                126.0 + away.y,
                (Shape::circle(25.0).with_fill(Color::hex(color)), blend),
            );
        }
    }
}

fn scripts(mut card: Card<'_>) {
    let text = "Office waffles, déjà vu\nΚαλημέρα κόσμε\nЗдравствуй, мир\nשלום עולם 2024\nمرحبا بالعالم\n♞ ☂ ★ ♫ → ∞";
    card.put(
        16.0,
        42.0,
        Text::new(text).with_style(words(20.0, INK).with_wrap(268.0).with_line_height(1.35)),
    );
}

fn paragraphs(mut card: Card<'_>) {
    let text = "The lamplighter walks the harbour wall at dusk, counting the boats home.";
    for (y, align, color) in [
        (42.0, TextAlign::Left, INK),
        (86.0, TextAlign::Center, TEAL),
        (130.0, TextAlign::Right, GOLD),
    ] {
        card.put(
            16.0,
            y,
            Text::new(text).with_style(words(13.0, color).with_wrap(268.0).with_align(align)),
        );
    }
    let tilted = words(22.0, CORAL).with_pivot(Vec2::splat(0.5));
    card.place(
        Transform2d::at(150.0, 188.0).with_rotation(-0.08),
        Text::new("And at any angle").with_style(tilted),
    );
}

fn labels(mut card: Card<'_>, digits: Handle<BitmapFont>) {
    let big = BitmapTextStyle::default().with_font(digits);
    card.put(16.0, 42.0, BitmapText::new("12:48").with_style(big.clone().with_color(INK)));
    card.put(
        284.0,
        42.0,
        BitmapText::new("+350").with_style(big.with_color(GOLD).with_pivot(Vec2::X)),
    );
    let small = BitmapTextStyle::default().with_size(14.0);
    card.put(
        16.0,
        112.0,
        BitmapText::new("population\nframe\ndraws\nchecksum")
            .with_style(small.clone().with_color(DIM)),
    );
    card.put(
        284.0,
        112.0,
        BitmapText::new("100,000\n4.17 ms\n3\n9e3779b9")
            .with_style(small.with_color(TEAL).with_align(TextAlign::Right)),
    );
}

fn groups(mut card: Card<'_>, art: &Art) {
    let window = Rect::around(Vec2::ZERO, vec2(56.0, 56.0));
    let groups =
        [Group::default(), Group::default().with_opacity(0.35), Group::default().with_clip(window)];
    for (x, group) in [56.0, 150.0, 244.0].into_iter().zip(groups) {
        let badge = card.put(x, 116.0, (group, Shape::circle(40.0).with_fill(BLUE)));
        let name = Text::new("Reynard").with_style(words(14.0, INK).with_pivot(vec2(0.5, 0.0)));
        card.world.spawn((ChildOf(badge), pixels(&art.fox, 4.0)));
        card.world.spawn((ChildOf(badge), name, Transform2d::at(0.0, 48.0)));
    }
}

/// The trees and foxes are not the card's children, since a group is sorted as one.
fn grove(mut card: Card<'_>, art: &Art) {
    card.put(150.0, 124.0, Shape::rounded(276.0, 168.0, 8.0).with_fill(Color::hex(0xb9c98a)));
    let things = [
        (&art.tree, 6.0, 70.0, 150.0),
        (&art.fox, 4.0, 104.0, 132.0),
        (&art.tree, 6.0, 226.0, 136.0),
        (&art.fox, 4.0, 226.0, 150.0),
        (&art.tree, 6.0, 150.0, 204.0),
    ];
    for (image, scale, x, y) in things {
        let feet = Transform2d::from(Card::corner(8) + vec2(x, y));
        card.world.spawn((pixels(image, scale).with_pivot(vec2(0.5, 1.0)), feet));
    }
}

fn effects(mut card: Card<'_>, art: &Art, ripple: Handle<SpriteShader>) {
    card.put(72.0, 88.0, pixels(&art.fox, 5.0));
    let water = Effect::new(ripple).with_params([0.3, 0.55, 1.0, 1.0]);
    card.put(72.0, 160.0, (pixels(&art.fox, 5.0).with_flip_y(true), water));

    let camera =
        Camera::default().with_position(Card::corner(8) + vec2(150.0, 118.0)).with_zoom(0.5);
    card.world.spawn(RenderTarget::new(art.mirror.clone(), Layer::World).with_camera(camera));
    card.put(
        210.0,
        122.0,
        (
            Sprite::new(art.mirror.clone()),
            Shape::rect(144.0, 144.0).with_fill(Color::TRANSPARENT).with_outline(DIM, 2.0),
        ),
    );
}

fn galaxy(canvas: &mut Canvas, glow: &Handle<Image>) {
    let middle = Card::corner(10) + vec2(150.0, 122.0);
    canvas.pen(GLOWS).quads(Some(glow)).extend((0..2000_u16).map(|star| {
        let (far, scatter) = (f32::from(star) / 2000.0, (f32::from(star) * 0.618_034).fract());
        let along =
            Vec2::from_angle(f32::from(star % 2) * PI + far * 7.0 + scatter * scatter * 1.6);
        Quad::new(middle + along * far * vec2(135.0, 80.0), vec2(22.0, 9.0))
            .with_direction(along.perp() * vec2(135.0, 80.0))
            .with_color(CORAL.lerp(BLUE, far * 1.2).faded(0.2 + 0.5 * far))
    }));
}

fn diagram(mut canvas: OutsideMut<Canvas>) {
    let at = |x, y| Card::corner(11) + vec2(x, y);
    let mut pen = canvas.debug();
    pen.frame(Rect::around(at(70.0, 150.0), vec2(56.0, 72.0)), 1.0, TEAL);
    pen.ring(at(216.0, 104.0), 48.0, 1.0, CORAL);
    pen.line(at(70.0, 150.0), at(170.0, 118.5), 1.0, GOLD);
    pen.circle(at(170.0, 118.5), 4.0, GOLD);
    pen.bitmap_text(
        at(112.0, 144.0),
        &BitmapTextStyle::default().with_size(12.0),
        format_args!("hit at {:.1}", 104.84),
    );
}
