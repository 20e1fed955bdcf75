use warpweft_stage::Region;

use crate::*;

const FEET: Vec2 = vec2(48.0, 56.0);

/// A red square of 16 by 16, from y = 40 down.
fn evaporating(all: Evaporations, how: Evaporation) -> (Game, Sprite) {
    let mut game = Game::new(EvaporationModule::default());
    *game.resource() = all;
    let image = game.add(Image::from_fn(16, 16, |_, _| RED.into()).unwrap());
    let sprite = Sprite::new(image).with_pivot(vec2(0.5, 1.0));
    evaporate(&mut game, &sprite, FEET, how).unwrap();
    (game, sprite)
}

fn seeded(seed: u64) -> Game {
    evaporating(Evaporations::default().with_random(Random::new(seed)), Evaporation::default()).0
}

#[test]
fn it_starts_as_the_very_pixels_that_the_stage_drew() {
    for turns in 0..8 {
        let mut game = Game::new(EvaporationModule::default());
        let sheet =
            Image::from_fn(16, 16, |x, y| [x as u8, y as u8, 9, if x == y { 0 } else { 255 }]);
        let sprite = Sprite::new(game.add(sheet.unwrap())).with_region(Region::new(3, 2, 8, 4));
        let sprite = sprite.with_pivot(vec2(0.25, 1.0)).with_turned(turns & 4 > 0);
        let sprite = sprite.with_flip_x(turns & 1 > 0).with_flip_y(turns & 2 > 0);
        let foe = game.put(40.0, 30.0, sprite.clone());
        let alive = game.frame().shown();

        game.world().despawn(foe).unwrap();
        game.settings().reduced_effects = true;
        evaporate(&mut game, &sprite, vec2(40.3, 29.6), Evaporation::default()).unwrap();
        assert!(alive.len() > 20 && alive == game.frame().shown(), "{turns}");
    }
}

#[test]
fn pixels_let_go_from_the_top_rise_pale_and_end() {
    let (mut game, pale) = (seeded(1), Evaporation::default().pale);
    let shown = game.play(18, 60.0).shown();
    let kept = |y| (40..56).filter(|&x| shown.get(&(x, y)) == Some(&RED)).count();
    assert!(kept(40) < 6 && (51..56).all(|y| kept(y) == 16));

    let later = game.play(26, 60.0).shown();
    let [least, most] = extent(&later);
    assert!((12..34).contains(&least.y) && least.x >= 35 && most.x < 61, "{least} {most}");
    assert!(pale.iter().all(|tone| later.values().any(|color| color == tone)));
    assert!(later.values().all(|color| *color == RED || pale.contains(color)));
    assert!(game.play(28, 60.0).drawn().is_empty() && game.resource::<Evaporations>().is_empty());
}

#[test]
fn sprites_share_a_budget_which_comes_back() {
    let how = Evaporation::default().with_sweep(0.0).with_life(6.0);
    let (mut game, sprite) = evaporating(Evaporations::default().with_budget(300), how);
    evaporate(&mut game, &sprite, FEET - vec2(30.0, 0.0), how).unwrap();
    assert_eq!((game.resource::<Evaporations>().rising(), game.frame().shown().len()), (300, 300));
    assert_eq!(game.play(25, 4.0).resource::<Evaporations>().rising(), 0);
    assert_eq!(Evaporations::default().budget, 2048);
}

#[test]
fn under_reduced_effects_a_quarter_rise() {
    let how = Evaporation::default().with_sweep(0.0).with_life(6.0);
    let (mut game, _) = evaporating(Evaporations::default(), how);
    game.settings().reduced_effects = true;
    assert_eq!(game.frame().shown().len(), 64);
}

#[test]
fn it_is_the_same_at_any_frame_rate_and_differs_by_seed() {
    assert_alike_at_30_and_144(8, || seeded(1));
    assert_ne!(seeded(1).play(20, 60.0).shown(), seeded(2).play(20, 60.0).shown());
}

#[test]
fn out_of_view_it_is_not_painted_and_still_ends() {
    let mut game = seeded(1);
    game.resource::<Camera>().position.x = 900.0;
    assert_eq!(game.frame().uploads, 0);
    assert_eq!(game.play(5, 4.0).resource::<Evaporations>().len(), 0);
}

#[test]
fn a_sprite_with_no_pixels_to_take_is_refused_by_its_cause() {
    let (mut game, sprite) = evaporating(Evaporations::default(), Evaporation::default());
    let mut refusal = |sprite: Sprite, x| {
        evaporate(&mut game, &sprite, vec2(x, 0.0), Evaporation::default()).unwrap_err()
    };
    assert_eq!(refusal(Sprite::default(), 0.0), PixelError::NoPicture);
    assert_eq!(refusal(sprite.clone(), f32::NAN), PixelError::NoPicture);
    assert_eq!(
        refusal(sprite.clone().with_region(Region::new(99, 0, 4, 4)), 0.0),
        PixelError::NoPicture
    );
    assert_eq!(
        refusal(Sprite::new(Handle::new("late.png")), 0.0),
        PixelError::NotLoaded("late.png".into())
    );
    assert!(matches!(
        refusal(sprite.with_size(vec2(600.0, 9.0)), 0.0),
        PixelError::OutOfRange(fault) if fault.found == 600.0
    ));
}

#[test]
fn it_keeps_the_sprites_tint_and_scale() {
    let (mut game, sprite) = evaporating(Evaporations::default(), Evaporation::default());
    *game.resource() = Evaporations::default();
    let sprite = sprite.with_color(Color::rgb(100, 200, 0)).with_size(vec2(32.0, 8.0));
    evaporate(&mut game, &sprite, FEET, Evaporation::default()).unwrap();
    let shown = game.frame().shown();
    assert_eq!(extent(&shown), [ivec2(32, 48), ivec2(63, 55)]);
    assert_eq!(shown[&(32, 55)], Color::rgb(100, 0, 0));
}
