//! What a query yields. Every kind of walk is a list of entities, visited in turn.

use warpweft_ecs::Entity;

use super::actions::Queued;
use super::store::{Store, Tick};
use crate::catalog::QueryId;
use crate::language::{Cast, Size, Tour, Walk};
use crate::trace::{Failure, Seen};

/// One run of a query, which has not seen what came after `since`, and writes at `now`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) query: QueryId,
    pub(super) since: Tick,
    pub(super) now: Tick,
}

/// What a tour produced.
#[derive(Default)]
pub(super) struct Haul {
    pub(super) seen: Vec<Seen>,
    pub(super) commands: Vec<Queued>,
    pub(super) events: Vec<u32>,
}

impl Store {
    pub(super) fn read_all(&self, query: QueryId, since: Tick) -> impl Iterator<Item = Seen> {
        let matches = self.select(|row| query.matches(row, since)).into_iter();
        matches.map(move |entity| Seen::Row((entity, query.read_row(&self.rows[&entity]))))
    }

    pub(super) fn tour(&mut self, run: Run, tour: Tour, cast: &Cast, author: usize) -> Haul {
        let Run { query, since, now } = run;
        let matches = self.select(|row| query.matches(row, since));
        let mut haul = Haul { seen: vec![Seen::Count(matches.len())], ..Haul::default() };
        for stop in self.itinerary(run, tour.walk, matches, cast) {
            let entity = match stop {
                Ok(entity) => entity,
                Err(refusal) => {
                    haul.seen.push(Seen::Outcome(Err(refusal)));
                    continue;
                }
            };
            let row = self.rows.get_mut(&entity).expect("a match is alive");
            let stroke = tour.stroke(entity, cast.values(author));
            let values = match tour.walk {
                Walk::ReadOnly | Walk::ReadMany(_) => query.read_row(row),
                _ => query.visit_row(row, stroke, now),
            };
            haul.seen.push(Seen::Row((entity, values)));
            haul.events.extend(stroke);
            let reaction = stroke.and_then(|value| tour.reaction(entity, value));
            haul.commands.extend(reaction.map(|command| Queued { command, reserved: None }));
        }
        haul
    }

    fn itinerary(
        &self,
        run: Run,
        walk: Walk,
        mut matches: Vec<Entity>,
        cast: &Cast,
    ) -> Vec<Result<Entity, Failure>> {
        let find = |entity| match self.rows.get(&entity) {
            Some(row) if run.query.matches(row, run.since) => Ok(entity),
            Some(_) => Err(Failure::NoMatch(entity)),
            None => Err(Failure::Dead(entity)),
        };
        match walk {
            Walk::Stopped(Size(rows)) => matches.truncate(rows),
            Walk::ParallelSlices(_) => matches.sort_unstable(),
            Walk::Single if matches.len() != 1 => {
                return vec![Err(Failure::NotSingle(matches.len()))];
            }
            Walk::LookUp(targets) => return cast.entities(targets).map(find).collect(),
            Walk::Many(targets) | Walk::ReadMany(targets) => {
                return cast.entities(targets).map(find).filter(Result::is_ok).collect();
            }
            Walk::Sorted(backward) => {
                matches.sort_by_key(|&entity| Walk::rank(entity));
                if backward {
                    matches.reverse();
                }
            }
            Walk::Pairs if matches.len() <= Walk::PAIRED => {
                let places = 0..matches.len();
                let pairs =
                    places.clone().flat_map(|a| (a + 1..places.end).flat_map(move |b| [a, b]));
                return pairs.map(|place| Ok(matches[place])).collect();
            }
            Walk::Pair(targets) => {
                let [first, last] = cast.ends(targets);
                let second = if first == last { Err(Failure::Repeated(last)) } else { find(last) };
                match find(first).and(second) {
                    Ok(_) => matches = vec![first, last],
                    Err(refusal) => return vec![Err(refusal)],
                }
            }
            _ => {}
        }
        matches.into_iter().map(Ok).collect()
    }
}
