//! The game's own messages, from the server. Snapshots carry what changes all the time, and these
//! carry what seldom does. A client sends nothing but its inputs.

use warpweft::net::{Wire, WireError, wire};
use warpweft::prelude::*;

use crate::look::Team;

/// One message: a byte for its kind, and then its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A round has started or ended, or the player has just been welcomed.
    Round(Round),
    /// A fighter's record, for a player who has just been welcomed.
    Record(Record),
    /// A fighter is down.
    Knockout(Knockout),
}

/// How a round stands.
#[derive(Resource, Inspect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// From 1.
    pub number: u32,
    /// Whether this is the break after it.
    pub is_over: bool,
    /// When the fighting or the break ends, in milliseconds of the server's clock. Each client counts
    /// down by itself.
    pub ends_ms: u64,
    /// Each team's knockouts.
    pub scores: [u16; 2],
}

/// How a fighter has done in this round.
#[derive(Inspect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The fighter.
    pub id: i32,
    /// How many it has put down.
    pub knockouts: u16,
    /// How often it has gone down.
    pub falls: u16,
}

/// Who has put whom down, with all that this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knockout {
    /// The one who fired.
    pub winner: Record,
    /// The one who fell.
    pub loser: Record,
    /// The teams' new scores.
    pub scores: [u16; 2],
}

wire!(Round { number, is_over, ends_ms, scores });
wire!(Record { id, knockouts, falls });
wire!(Knockout { winner, loser, scores });

impl Round {
    /// The team that is ahead, if one is.
    pub fn leader(&self) -> Option<Team> {
        let score = |team: Team| self.scores[team as usize];
        Team::ALL.into_iter().find(|&team| score(team) > score(team.rival()))
    }
}

impl Wire for News {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Round(round) => write_as(0, round, out),
            Self::Record(record) => write_as(1, record, out),
            Self::Knockout(knockout) => write_as(2, knockout, out),
        }
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, WireError> {
        match u8::read(bytes)? {
            0 => Wire::read(bytes).map(Self::Round),
            1 => Wire::read(bytes).map(Self::Record),
            2 => Wire::read(bytes).map(Self::Knockout),
            _ => Err(WireError::Invalid("the server has sent news of an unknown kind")),
        }
    }
}

fn write_as(kind: u8, fields: &impl Wire, out: &mut Vec<u8>) {
    out.push(kind);
    fields.write(out);
}
