//! Who is doing best: the leaders in a corner, and everyone on request or when a round ends.

use std::cmp::Reverse;

use warpweft::prelude::*;
use warpweft::stage::Pen;

use super::lettering::{Lettering, note, plate};
use super::{Figure, ROOMY_WIDTH};
use crate::client::Board;
use crate::client::controls::Action;
use crate::look::Team;
use crate::look::palette::{GOLD, INK, MIST, SNOW};

const ROW: f32 = 19.0;
const OVER_THE_PANEL: f32 = 2000.0;
const CORNER_ROWS: usize = 4;

pub(super) fn draw(
    (board, lettering, camera): (Res<Board>, Res<Lettering>, Res<Camera>),
    (figures, input): (Query<(Entity, &Figure)>, Actions<Action>),
    mut ranks: Scratch<Vec<(Reverse<u16>, u16, i32, Entity)>>,
    mut canvas: OutsideMut<Canvas>,
) {
    ranks.clear();
    ranks.extend(figures.iter().map(|(entity, figure)| {
        let record = board.record(figure.id);
        (Reverse(record.knockouts), record.falls, figure.id, entity)
    }));
    ranks.sort_unstable();
    let members = |team| {
        let ranked = ranks.iter().filter_map(|&(.., entity)| figures.get(entity).ok());
        ranked.map(|(_, figure)| figure).filter(move |figure| figure.thing.team == team)
    };
    let longest = Team::ALL.map(|team| members(team).count()).into_iter().max().unwrap_or(0);

    let screen = camera.screen_view().visible();
    let pen = canvas.pen(Layer::Screen).with_depth(OVER_THE_PANEL);
    let mut table = Table { pen, board: &board, lettering: &lettering };
    if board.round.is_over || input.held(Action::Scores) {
        // As much as fits under the score.
        let rows = longest.min(((screen.size().y - 196.0) / ROW) as usize);
        let size = vec2((screen.size().x - 16.0).min(560.0), 118.0 + rows as f32 * ROW);
        let area = Rect::around(screen.center() + vec2(0.0, 32.0), size);
        let column = (size.x - 60.0) / 2.0;
        plate(&mut table.pen, area, INK.faded(0.94));
        table.verdict(vec2(area.center().x, area.min.y + 40.0));
        for team in Team::ALL {
            let corner = area.min + vec2(20.0 + (column + 20.0) * f32::from(team as u8), 76.0);
            table.team(team, corner, column, members(team).take(rows));
        }
    } else if longest > 0 && screen.size().x >= ROOMY_WIDTH {
        let height = 8.0 + (1 + longest.min(CORNER_ROWS)) as f32 * ROW;
        let area = Rect::new(screen.max.x - 212.0, 12.0, 200.0, 2.0 * height + 10.0);
        plate(&mut table.pen, area, INK.faded(0.85));
        for team in Team::ALL {
            let corner = area.min + vec2(7.0, 7.0 + height * f32::from(team as u8));
            table.team(team, corner, 186.0, members(team).take(CORNER_ROWS));
        }
    }
}

struct Table<'a> {
    pen: Pen<'a>,
    board: &'a Board,
    lettering: &'a Lettering,
}

impl Table<'_> {
    fn verdict(&mut self, at: Vec2) {
        let Self { pen, board: Board { round, .. }, lettering } = self;
        match round.leader() {
            _ if !round.is_over => {
                lettering.title(pen, at, 40.0, SNOW, format_args!("ROUND {}", round.number));
            }
            Some(team) => {
                lettering.title(pen, at, 40.0, team.color(), format_args!("{} WINS", team.name()))
            }
            None => lettering.title(pen, at, 40.0, SNOW, "A DRAW"),
        }
    }

    fn team<'f>(
        &mut self,
        team: Team,
        corner: Vec2,
        width: f32,
        members: impl Iterator<Item = &'f Figure>,
    ) {
        let Self { pen, board, lettering } = self;
        let cell = |row: usize, x: f32| {
            corner + vec2(x, (row as f32 + 0.5) * ROW + row.min(1) as f32 * 3.0)
        };
        let [name, knockouts, falls] = [7.0, width - 48.0, width - 18.0];
        pen.rect(Rect::new(corner.x, corner.y, width, ROW), team.dark());
        pen.rect(Rect::new(corner.x, corner.y, 3.0, ROW), team.color());
        lettering.name(pen, cell(0, name), 13.0, SNOW, 0.0, team.name());
        note(pen, cell(0, knockouts), SNOW, 0.5, "KO");
        note(pen, cell(0, falls), team.light(), 0.5, "Out");
        for (row, figure) in (1..).zip(members) {
            let record = board.record(figure.id);
            let color = if figure.is_mine { GOLD } else { SNOW };
            let color = color.faded(if figure.thing.is_away { 0.4 } else { 1.0 });
            lettering.name(pen, cell(row, name), 13.0, color, 0.0, &figure.name);
            note(pen, cell(row, knockouts), color, 0.5, record.knockouts);
            note(pen, cell(row, falls), MIST, 0.5, record.falls);
        }
    }
}
