use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use warpweft_backend_api::{Capabilities, Command, MemoryStorage, check_shader};
use warpweft_runtime::Clock;

use crate::*;

#[test]
fn the_built_in_shader_passes_naga_and_so_does_one_that_uses_all_it_is_offered() {
    check_shader(&SpriteShader::default().desc()).unwrap();
    let full = "\u{feff}vec4 effect(vec2 uv, vec4 tint) {\r\n return image(uv + time / image_size()) * params; } // end";
    check_shader(&SpriteShader::new(full).desc()).unwrap();
    check_shader(&SpriteShader::new("vec4 effect(vec2 uv, vec4 tint) { return oops; }").desc())
        .unwrap_err();
}

#[test]
fn fault_42_a_window_of_0_by_0_skips_drawing_and_resumes() {
    let mut game = Game::with(module(), |setup| {
        setup.add_system(When::Update, |mut canvas: OutsideMut<Canvas>| {
            canvas.debug().circle(Vec2::ONE, 3.0, RED)
        });
    });
    game.put(5.0, 5.0, mark(1));
    assert_eq!(game.order(), [1, 255]);
    game.probe.resize([0, 0]);
    for _ in 0..3 {
        assert_eq!((game.draw().len(), game.probe.stats().passes), (0, 0));
        assert!(game.camera().screen_to_world(Vec2::ONE).is_finite());
    }
    game.probe.resize(SIZE);
    assert_eq!(game.order(), [1, 255]);
}

/// Calls `check` with the uniforms of each draw, and with the numbers of each instance.
fn watch_numbers(game: &Game, mut check: impl FnMut(bool, &[f32]) + Send + 'static) {
    let numbers = |bytes: &[u8]| {
        Vec::from_iter(bytes.as_chunks().0.iter().map(|&one| f32::from_ne_bytes(one)))
    };
    game.probe.watch(move |command| match command {
        Command::Draw { draw, .. } => check(true, &numbers(draw.uniforms)),
        Command::WriteBuffer { bytes, .. } => {
            bytes.chunks(36).for_each(|one| check(false, &numbers(&one[..24])))
        }
        _ => {}
    });
}

#[test]
fn fault_43_shaders_get_the_clocks_wrapped_time_which_stops_with_the_game() {
    let mut game = Game::new();
    game.put(5.0, 5.0, mark(1));
    let (send, times) = std::sync::mpsc::channel();
    watch_numbers(&game, move |is_draw, numbers| {
        if is_draw {
            send.send(numbers[12]).unwrap();
        }
    });
    game.engine.frame(0.25);
    game.service::<Clock>().pause();
    game.engine.frame(0.25);
    assert_eq!(game.service::<Clock>().shader_time(), 0.25);
    assert_eq!(Vec::from_iter(times.try_iter()), [0.25; 2]);
}

#[test]
fn numbers_that_are_not_finite_never_reach_the_gpu_and_spare_the_rest() {
    const ODD: [f32; 12] = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        -7.0,
        0.0,
        1e-40,
        1.0,
        1.0,
        9.0,
        9.0,
        40.0,
    ];
    let mut game = Game::new();
    let (image, seen) = (game.image("a", 8, 8), Arc::new(AtomicUsize::new(0)));
    let count = seen.clone();
    watch_numbers(&game, move |_, numbers| {
        assert!(numbers.iter().all(|number| number.is_finite()), "{numbers:?}");
        count.fetch_add(1, Relaxed);
    });
    let mut below = dice();
    for _ in 0..400 {
        game.world().clear();
        let mut one = || ODD[below(12) as usize];
        let [a, b, c, d] = [(); 4].map(|()| vec2(one(), one()));
        let sprite = Sprite::new(image.clone()).with_size(a);
        let group = Group::default().with_opacity(one()).with_clip(Rect { min: b, max: c });
        game.world().spawn((mark(0), Transform2d::from(a).with_rotation(one()).with_scale(b)));
        game.put(9.0, 9.0, (sprite.clone().with_pivot(b), Depth(one())));
        game.put(9.0, 9.0, (sprite.clone(), Tiling::default().with_offset(c).with_scale(d)));
        game.put(
            9.0,
            9.0,
            (sprite, NineSlice::new([3, 999, 3, 0]).with_scale(one()), Tiling::default()),
        );
        game.put(9.0, 9.0, (Shape::rounded(a.x, a.y, one()).with_outline(RED, one()), group));
        game.put(9.0, 9.0, Shape::line(c, d, one()));
        let style = TextStyle::default().with_size(one()).with_wrap(one()).with_line_height(one());
        game.put(9.0, 9.0, Text::new("a b").with_style(style.with_pivot(d)));
        game.world().spawn((Text::new("a"), Transform2d::at(9.0, 9.0).with_scale(c)));
        let font = BitmapTextStyle::default()
            .with_size([f32::NAN, f32::MAX, -1.0, 1e-40, 9.0][below(5) as usize]);
        game.put(9.0, 9.0, BitmapText::new("a").with_style(font.with_pivot(c)));
        game.service::<Canvas>()
            .pen(Layer::World)
            .with_clip(Rect { min: a, max: d })
            .quads(None)
            .push(Quad::new(b, c));
        game.put(5.0, 5.0, (mark(77), Layer::Screen));
        assert_eq!(game.order().last(), Some(&77));
    }
    assert!(seen.load(Relaxed) > 1000);
}

#[test]
fn a_changed_image_is_uploaded_once_and_a_removed_one_is_freed() {
    let mut game = Game::new();
    let image = game.image("big", 1500, 2);
    game.put(5.0, 5.0, Sprite::new(image.clone()));
    let mut frame = |change: &dyn Fn(&mut Game)| {
        change(&mut game);
        let width = game.draw().first().map(|sprite| sprite.bounds().size().x);
        (width, game.probe.stats().uploads, game.probe.stats().textures)
    };
    assert_eq!(frame(&|_| {}), (Some(1500.0), 2, 1));
    assert_eq!(frame(&|_| {}), (Some(1500.0), 1, 1));
    assert_eq!(frame(&|game| _ = game.image("big", 1600, 2)), (Some(1600.0), 2, 1));
    assert_eq!(frame(&|game| _ = game.service::<Assets>().remove(&image)), (None, 0, 0));
}

#[test]
fn an_image_that_is_repainted_in_every_frame_keeps_its_texture() {
    let mut game = Game::with(module(), |setup| {
        let image = Handle::<Image>::new("a");
        setup.add_system(When::Update, move |mut assets: OutsideMut<Assets>| {
            assets.get_mut(&image).unwrap().pixels_mut()[0][0] ^= 1;
        });
    });
    let image = game.image("a", 1500, 2);
    game.put(5.0, 5.0, Sprite::new(image));
    game.assert_warm_frames_allocate_nothing(|_, _| {});
    assert_eq!(game.probe.stats().uploads, 2);
}

#[test]
fn new_images_take_turns_within_the_upload_limit() {
    let mut game = Game::with(module().with_upload_limit(2 * 400), |_| {});
    for (name, side) in [("huge", 30), ("a", 10), ("b", 10), ("c", 10)] {
        let image = game.image(name, side, side);
        game.put(5.0, 5.0, Sprite::new(image));
    }
    assert_eq!([(); 3].map(|()| game.draw().len()), [1, 3, 4]);
}

#[test]
fn a_missing_or_oversized_image_is_reported_once_by_name_and_spares_the_rest() {
    let backend = Headless::new()
        .with_size(SIZE)
        .with_capabilities(Capabilities::default().with_max_texture_size(256));
    let mut game = Game::on(backend, module(), |_| {});
    for image in [game.image("vast", 257, 1), Handle::new("missing.png"), game.image("fine", 4, 4)]
    {
        game.put(5.0, 5.0, Sprite::new(image));
    }
    (0..10).for_each(|_| game.engine.frame(0.1));
    let failures = game.failures();
    assert!(failures[0].contains("`vast`") && failures[1].contains("missing.png"), "{failures:?}");
    assert_eq!((game.service::<Failures>().total(), game.probe.stats().instances), (2, 1));
}

#[test]
fn everything_is_rebuilt_after_a_lost_context() {
    let mut game = Game::new();
    let [image, target] = ["a", "target"].map(|name| game.image(name, 8, 8));
    let shader = game.service::<Assets>().add("plain", SpriteShader::default());
    game.put(
        5.0,
        5.0,
        (Sprite::new(image), Text::new("Back"), BitmapText::new("again"), Effect::new(shader)),
    );
    game.put(5.0, 5.0, (Sprite::new(target.clone()), RenderTarget::new(target, Layer::World)));
    let before = (game.draw(), game.probe.stats());
    game.probe.lose_context();
    assert_eq!((game.draw(), game.probe.stats()), before);
}

#[test]
fn a_shader_loads_from_a_file_and_one_that_does_not_compile_is_reported_and_passed_over() {
    let storage = MemoryStorage::new();
    storage
        .insert_asset("wave.glsl", &b"vec4 effect(vec2 uv, vec4 tint) { return tint; }"[..])
        .unwrap();
    let mut game =
        Game::on(Headless::new().with_size(SIZE).with_storage(storage), module(), |_| {});
    game.probe.break_shader("wave.glsl");
    game.put(5.0, 5.0, (mark(1), Effect::new(Handle::new("wave.glsl"))));
    (0..10).for_each(|_| game.engine.frame(0.1));
    assert!(matches!(&game.failures()[..], [one] if one.contains("wave.glsl")));
    assert_eq!((game.probe.stats().draws, game.probe.stats().shaders), (1, 2));
    game.service::<Assets>().remove(&Handle::<SpriteShader>::new("wave.glsl"));
    game.engine.frame(0.1);
    assert_eq!(game.probe.stats().shaders, 1);
}

#[test]
fn failures_show_at_the_foot_of_the_window_by_default_in_a_debug_build() {
    for (module, shown) in [
        (StageModule::default(), cfg!(debug_assertions)),
        (module(), false),
        (module().with_failures_shown(true), true),
    ] {
        let mut game = Game::with(module, |_| {});
        assert_eq!(game.draw(), []);
        game.engine.services_mut().report("test", "it broke");
        game.engine.frame(0.1);
        let drawn =
            Vec::from_iter(game.batches().iter().flat_map(|batch| batch.instances).copied());
        assert_eq!(drawn.len() > 12 && bounds_of(&drawn).min.y > 70.0, shown);
    }
}
