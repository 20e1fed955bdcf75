//! The clock and the score.

use warpweft::prelude::*;

use super::fighter::Fighter;
use super::shot::Fell;
use super::{Bulletin, Dice, Now};
use crate::news::{Knockout, News, Record, Round};
use crate::rules::{BREAK, ROUND};

/// Goes from the fighting to the break, and from the break to a new round.
pub(super) fn keep_time(
    (now, mut round, mut dice): (Res<Now>, ResMut<Round>, ResMut<Dice>),
    mut fighters: Query<&mut Fighter>,
    mut bulletin: ResMut<Bulletin>,
) {
    let after = |time| now.0.saturating_add(time).as_millis() as u64;
    if now.0.as_millis() < round.ends_ms.into() {
        return;
    }
    if !round.is_over {
        *round = Round { is_over: true, ends_ms: after(BREAK), ..*round };
    } else {
        // Those who open a room stay where their welcome has put them.
        if round.number > 0 {
            fighters.for_each(|it| *it = Fighter::new(it.record.id, it.team, &mut dice.0));
        }
        *round = Round { number: round.number + 1, ends_ms: after(ROUND), ..Round::default() };
    }
    bulletin.0.push(News::Round(*round));
}

pub(super) fn score(
    mut falls: EventReader<Fell>,
    mut fighters: Query<&mut Fighter>,
    (mut round, mut bulletin): (ResMut<Round>, ResMut<Bulletin>),
) -> SystemResult {
    for fell in falls.read() {
        let fallen = fighters.get_mut(fell.fighter)?;
        fallen.record.falls += 1;
        round.scores[fallen.team.rival() as usize] += 1;
        let loser = fallen.record;

        let mut winner = Record { id: fell.by, ..Record::default() };
        if let Some(shooter) = fighters.iter_mut().find(|it| it.record.id == fell.by) {
            shooter.record.knockouts += 1;
            winner = shooter.record;
        }
        bulletin.0.push(News::Knockout(Knockout { winner, loser, scores: round.scores }));
    }
    Ok(())
}
