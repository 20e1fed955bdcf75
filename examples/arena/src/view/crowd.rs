//! The stands beyond the far wall, where each team's followers sit at its own end.

use warpweft::prelude::*;

use crate::client::Board;
use crate::look::Team;
use crate::look::palette::{INK, MIST, SLATE};
use crate::map::SIZE;

const SEAT: Vec2 = vec2(9.0, 8.0);
const ROWS: u64 = 4;
/// How long a knockout keeps them on their feet.
const CHEER_SECONDS: f64 = 1.2;

pub(super) fn draw(board: Res<Board>, clock: Outside<Clock>, mut canvas: OutsideMut<Canvas>) {
    let is_cheering = board.feed[0].is_some_and(|(at, _)| clock.elapsed() < at + CHEER_SECONDS);
    let mut pen = canvas.pen(Layer::World).with_y(-1.0);
    for row in (0..ROWS).rev() {
        // The light does not reach far.
        let (y, gloom) = (-13.0 - row as f32 * SEAT.y, 0.56 + 0.09 * row as f32);
        pen.rect(Rect::new(0.0, y - 2.0, SIZE.x, SEAT.y), SLATE.lerp(INK, gloom));
        let mut dice = Random::new(row);
        for seat in 0..(SIZE.x / SEAT.x) as u32 {
            let x =
                (seat as f32 + 0.3 + 0.5 * (row % 2) as f32) * SEAT.x + dice.within(-1.0..1.0_f32);
            let team = Team::ALL[usize::from(x + dice.within(-90.0..90.0_f32) > SIZE.x / 2.0)];
            let beat = (clock.cycle(0.45) + dice.fraction()) * std::f32::consts::TAU;
            let at = vec2(x, y - beat.sin().max(0.0) * if is_cheering { 2.2 } else { 0.3 });
            let gloom = gloom + dice.within(0.0..0.14_f32);
            if dice.chance(0.85) {
                pen.line(at, at + vec2(0.0, 3.0), 6.5, team.color().lerp(INK, gloom));
                pen.circle(at - vec2(0.0, 4.0), 2.3, MIST.lerp(INK, gloom));
            }
        }
    }
}
