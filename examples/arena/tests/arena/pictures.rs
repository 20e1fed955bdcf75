//! What is really drawn. Each picture is left in the target's `tmp` folder.

use std::path::Path;

use arena::client::{Arena, Board, Control};
use arena::look::Team;
use arena::look::palette::{GOLD, GROUND, MINT};
use arena::view::Figure;
use warpweft::backend::PlatformEvent;
use warpweft::prelude::*;

use crate::sitting::{Sitting, arena};

const BANNER: Rect = Rect::new(410.0, 94.0, 460.0, 60.0);
const MIDDLE: Rect = Rect::new(280.0, 160.0, 780.0, 500.0);

/// Its pixels, and its width.
struct Picture(Vec<Color>, usize);

impl Picture {
    fn of(game: &mut Sitting, name: &str) -> Self {
        game.draw(true);
        game.frames(1, &[]);
        game.draw(false);
        let pixels = game.engine.screenshot().unwrap();
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("arena-{name}.png"));
        example_harness::save_png(&path, &pixels).unwrap();
        Self(
            pixels.rgba.as_chunks().0.iter().map(|&it| Color::from(it)).collect(),
            pixels.size[0] as usize,
        )
    }

    fn within(&self, area: Rect) -> impl Iterator<Item = Color> {
        let place = |index: usize| vec2((index % self.1) as f32, (index / self.1) as f32);
        self.0.iter().enumerate().filter(move |it| area.contains(place(it.0))).map(|it| *it.1)
    }

    fn count(&self, area: Rect, color: Color) -> usize {
        let channels =
            |other: Color| <[u8; 4]>::from(other).into_iter().zip(<[u8; 4]>::from(color));
        // A hit tints the whole view a little.
        self.within(area).filter(|&other| channels(other).all(|(a, b)| a.abs_diff(b) < 20)).count()
    }
}

fn offscreen(bots: u8, latency: u32) -> Sitting {
    Sitting::on(arena(bots, latency), Miniquad::offscreen([1280, 720]).unwrap())
}

#[test]
#[ignore = "needs EGL"]
fn fighters_stand_out_in_their_teams_colours_on_dark_ground() {
    let mut game = offscreen(7, 0);
    game.follow_script(5);
    game.draw(false);
    game.follow_script(295);
    let picture = Picture::of(&mut game, "fight");
    let dark = picture.within(MIDDLE).filter(|it| it.r.max(it.g).max(it.b) < 100).count();
    assert!(dark as f32 > 0.7 * MIDDLE.size().element_product());

    let chest =
        |it: &Figure| game.resource::<Camera>().world_to_screen(it.thing.at) - Vec2::Y * 36.0;
    for team in Team::ALL {
        let figures = game.figures().into_iter().filter(|it| it.thing.team == team);
        let areas = figures.map(|it| Rect::around(chest(&it), vec2(50.0, 76.0)));
        assert!(areas.filter(|&area| picture.count(area, team.color()) > 150).count() >= 2);
    }

    // The end of a round, with no need to play one.
    let board = game.engine.world_mut().unwrap().resource_mut::<Board>().unwrap();
    (board.round.is_over, board.round.scores) = (true, [31, 40]);
    let verdict = Rect::new(440.0, 297.0, 400.0, 50.0);
    assert!(Picture::of(&mut game, "verdict").count(verdict, Team::Frost.color()) > 1500);
}

#[test]
#[ignore = "needs EGL"]
fn a_ghost_trails_the_player_and_a_reconnection_shows() {
    let mut game = offscreen(0, 150);
    game.frames(5, &[]);
    game.draw(false);
    game.frames(150, &[]);
    let (base, ghost) = (Rect::new(60.0, 200.0, 220.0, 320.0), GROUND.lerp(MINT, 0.6));
    assert_eq!(Picture::of(&mut game, "still").count(base, ghost), 0);
    game.frames(30, &[PlatformEvent::key_down(Key::D)]);
    assert!(Picture::of(&mut game, "ghost").count(base, ghost) > 100);

    game.click(Control::Cut, 0.5);
    game.frames(5, &[]);
    assert!(Picture::of(&mut game, "lost").count(BANNER, GOLD) > 1000);
    game.frames(80, &[]);
    assert!(Picture::of(&mut game, "back").count(BANNER, MINT) > 1000);
}

#[test]
#[ignore = "needs EGL"]
fn a_full_room_s_scoreboard_fits_a_small_and_an_upright_window() {
    for size @ [width, height] in [[640, 360], [480, 800]] {
        let full = Arena { name: "W".repeat(14), ..arena(31, 0) };
        let mut game = Sitting::on(full, Miniquad::offscreen(size).unwrap());
        game.frames(5, &[]);
        game.draw(false);
        game.frames(25, &[PlatformEvent::key_down(Key::Tab)]);
        assert_eq!(game.figures().len(), 32);

        // Each team's heading is whole, and on its own side.
        let picture = Picture::of(&mut game, &format!("{width}x{height}"));
        let [middle, height] = [width as f32 / 2.0, height as f32];
        for (team, left) in Team::ALL.into_iter().zip([20.0, middle]) {
            let side = Rect::new(left, 70.0, middle - 20.0, height - 70.0);
            assert!(picture.count(side, team.dark()) > 2500);
        }
        let switch = Rect::new(70.0, height - 50.0, 60.0, 30.0);
        assert_eq!(picture.count(switch, GOLD) == 0, height < 400.0, "it lies over the panel");
    }
}
