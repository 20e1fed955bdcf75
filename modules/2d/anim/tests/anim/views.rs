//! What the stage is given to draw.

use warpweft_backend_api::{DrawList, Target};
use warpweft_miniquad::Miniquad;
use warpweft_runtime::Services;
use warpweft_stage::*;
use warpweft_transform::{Interpolated2d, Transform2d};

use crate::poses::crane;
use crate::*;

const SIZE: [u32; 2] = [200, 100];

/// Its window shows the world from (0, 0) to (200, 100), pixel for pixel.
fn staged_on(devices: Devices) -> Game {
    Game::with(devices, |setup| {
        let camera =
            Camera::default().with_position(vec2(100.0, 50.0)).with_background(Color::BLACK);
        let stage = StageModule::default().with_camera(camera).with_failures_shown(false);
        setup.add(stage.with_sorting(Sorting::Y))?;
        Ok(())
    })
}

fn staged() -> Game {
    let mut game = staged_on(Headless::new().with_size(SIZE).devices());
    for name in ["sheet", "hash.png"] {
        game.assets().add(name, Image::from_fn(40, 16, |_, _| [255; 4]).unwrap());
    }
    game
}

fn drawn(game: &Game) -> Vec<Instance> {
    let batches = game.0.services().get::<Stage>().unwrap().batches();
    batches.flat_map(|batch| batch.instances).copied().collect()
}

#[track_caller]
fn draw(game: &mut Game) -> Vec<Instance> {
    game.step(1);
    drawn(game)
}

#[test]
fn a_sprite_follows_its_flipbook_and_keeps_its_own_tint() {
    let mut game = staged();
    let flipbook = game.flipbook([Clip::at_rate("a", [2, 7], 60.0)]);
    let sprite = Sprite::default().with_color(Color::hex(0x123456));
    game.world().spawn((flipbook, Animator::playing("a"), sprite, Transform2d::at(50.0, 50.0)));
    let [first, second] = [(); 2].map(|()| draw(&mut game)[0]);
    assert_eq!(second.region().unwrap().x - first.region().unwrap().x, 20);
    assert_eq!(
        (second.bounds(), second.color()),
        (Rect::new(48.0, 48.0, 4.0, 4.0), Color::hex(0x123456))
    );
}

#[test]
fn a_rotated_trimmed_frame_stands_on_its_pivot_and_mirrors_within_its_source_size() {
    let mut game = staged();
    let atlas = game.assets().add("atlas", sample_atlas("hash.json"));
    let hero =
        (Flipbook::new(atlas), Sprite::default(), Facing::Right, Transform2d::at(50.0, 50.0));
    let hero = game.world().spawn(hero);
    // The source is 8 by 6, with its pivot at (2, 6), and holds 4 by 2 at (1, 3).
    assert_eq!(draw(&mut game)[0].bounds(), Rect::new(49.0, 47.0, 4.0, 2.0));
    game.world().insert(hero, Facing::Left).unwrap();
    assert_eq!(draw(&mut game)[0].bounds(), Rect::new(44.0 + 3.0, 47.0, 4.0, 2.0));
}

#[test]
fn nothing_is_drawn_until_the_atlas_is_there_and_a_missing_sheet_is_named_and_stood_in_for() {
    let mut game = staged();
    game.assets().embed("moth.json", sample("export.json").leak());
    let flipbook = Flipbook::new(Handle::new("moth.json"));
    game.world().spawn((flipbook, Sprite::default(), Transform2d::at(50.0, 50.0)));
    assert_eq!(draw(&mut game), []);
    (0..8).for_each(|_| game.0.frame(STEP));
    assert_says(&game.failures()[0], &["`moth.png`"]);
    assert_eq!((game.failures().len(), drawn(&game)[0].bounds().size()), (1, vec2(8.0, 8.0)));
}

/// A crane at (50, 50), with a square on its post and an image on its hook.
fn put_crane(game: &mut Game, more: impl Bundle) -> Entity {
    let mut rig = Rig::new(crane());
    let slid = |x| Pose::default().with_offset(vec2(x, 0.0));
    rig.add_clip(Clip::at_rate("slide", [slid(0.0), slid(60.0)], 10.0));
    let hook = Sprite::new(Handle::new("sheet")).with_pivot(vec2(0.0, 0.5));
    let skin = Skin::new([
        SkinPart::shape(0, Shape::rect(2.0, 2.0)).with_transform(Transform2d::at(5.0, 0.0)),
        SkinPart::sprite(3, hook.with_region(Region::new(0, 0, 6, 2))),
        SkinPart::shape(99, Shape::circle(1.0)),
    ]);
    let player = PosePlayer::new(game.assets().add("crane", rig));
    game.world().spawn((player, skin, Transform2d::at(50.0, 50.0), more))
}

#[test]
fn a_skins_parts_are_drawn_on_their_bones_from_the_feet_and_mirror_with_facing() {
    let mut game = staged();
    let crane = put_crane(&mut game, ());
    let [post, hook] = draw(&mut game)[..] else { panic!("there should be two") };
    assert_near(post.bounds().center(), 50.0, 45.0);
    assert_near(hook.corner(), 54.0, 39.0);
    game.world().insert(crane, Facing::Left).unwrap();
    let hook = draw(&mut game)[1];
    assert_near(hook.corner(), 46.0, 39.0);
    assert_near(hook.axes()[0] + hook.axes()[1], -6.0, 2.0);
}

#[test]
fn a_skin_is_sorted_by_its_feet_as_one_thing_and_inherits_depth_and_opacity() {
    let mut game = staged();
    let group = game.world().spawn(Group::default().with_together(false).with_opacity(0.2));
    put_crane(&mut game, ChildOf(group));
    for y in [49.0, 51.0] {
        game.world().spawn((Sprite::colored(Color::WHITE, 2.0, 2.0), Transform2d::at(50.0, y)));
    }
    let alphas = |game: &mut Game| Vec::from_iter(draw(game).iter().map(|it| it.color().a));
    assert_eq!(alphas(&mut game), [255, 51, 51, 255]);
    game.world().insert(group, Depth(1.0)).unwrap();
    assert_eq!(alphas(&mut game), [255, 255, 51, 51]);
    game.world().insert(group, Group::default().with_visible(false)).unwrap();
    assert_eq!(alphas(&mut game), [255, 255]);
}

#[test]
fn an_interpolated_rig_is_drawn_between_its_last_two_poses() {
    let mut game = staged();
    put_crane(&mut game, (Animator::playing("slide"), Interpolated2d::default()));
    game.step(2);
    game.0.frame(STEP / 2.0);
    assert_near(drawn(&game)[0].bounds().center(), 55.0, 45.0);
}

#[test]
fn once_warm_drawing_sprites_and_skins_allocates_nothing() {
    let mut game = staged();
    let flipbook = game.flipbook([Clip::at_rate("a", 0..9, 20.0)]);
    game.world().spawn((
        flipbook,
        Animator::playing("a"),
        Sprite::default(),
        Transform2d::at(9.0, 9.0),
    ));
    let skin = Humanoid::skin(Color::WHITE, Color::BLACK, Color::WHITE);
    let player = PosePlayer::new(Humanoid::handle());
    game.world().spawn((player, Animator::playing("dance"), skin, Transform2d::at(100.0, 90.0)));
    put_crane(&mut game, ());
    game.step(10);
    assert_eq!(allocation_counter::measure(|| game.step(100)).count_total, 0);
    assert!(drawn(&game).len() > 20);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_rotated_frames_pixels_come_out_upright_and_flipped() {
    let mut game = staged_on(Miniquad::offscreen(SIZE).unwrap());
    let upright = |x: u32, y: u32| [40 + 50 * x as u8, 40 + 100 * y as u8, 0, 255];
    // Turned clockwise, at (1, 1): the picture's left edge is along the top.
    let sheet = Image::from_fn(16, 16, |x, y| match (x, y) {
        (1..3, 1..5) => upright(y - 1, 2 - x),
        _ => [255; 4],
    });
    game.assets().add("hash.png", sheet.unwrap());
    let sprite = sample_atlas("hash.json").frames()[0].sprite();
    game.world().spawn((sprite.clone(), Transform2d::at(50.0, 50.0)));
    game.world().spawn((sprite.with_flip_x(true), Transform2d::at(50.0, 80.0)));
    game.step(1);
    let read = |devices: &mut Devices, rest: &mut Services| {
        rest.get::<DrawList>().unwrap().read_pixels(&mut *devices.gpu, Target::Screen)
    };
    let pixels = game.0.services_mut().lend(read).unwrap().unwrap();
    for (x, y) in (0..8).map(|at| (at % 4, at / 4)) {
        assert_eq!(pixels.get(49 + x, 47 + y), Some(upright(x, y)));
        assert_eq!(pixels.get(50 - x, 77 + y), Some(upright(x, y)));
    }
}
