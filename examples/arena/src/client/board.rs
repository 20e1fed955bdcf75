//! What the server's [`News`] has said.

use std::time::Duration;

use warpweft::net::Wire;
use warpweft::net::client::{Client, ClientEvent};
use warpweft::prelude::*;

use crate::look::sounds;
use crate::news::{Knockout, News, Record, Round};

/// Twice a full room. Past it the stalest goes, which is how those who have left are forgotten.
const MOST_RECORDS: usize = 64;

/// The round, and how each fighter has done in it.
#[derive(Resource, Clone, Debug)]
pub struct Board {
    /// As the server last told it.
    pub round: Round,
    /// The stalest first.
    records: Vec<Record>,
    /// The latest knockouts, newest first, each with the `Clock`'s time at which it was heard of.
    #[inspect(skip)]
    pub(crate) feed: [Option<(f64, Knockout)>; 4],
    /// When the player last got its fighter back.
    pub(crate) resumed_at: Option<f64>,
}

impl Default for Board {
    fn default() -> Self {
        let records = Vec::with_capacity(MOST_RECORDS);
        Self { round: Round::default(), records, feed: [None; 4], resumed_at: None }
    }
}

impl Board {
    /// A fighter's record.
    pub fn record(&self, id: i32) -> Record {
        let record = self.records.iter().find(|record| record.id == id);
        record.copied().unwrap_or(Record { id, ..Record::default() })
    }

    /// What is left of the round or its break, once the client has learned the server's time.
    pub fn time_left(&self, client: &Client) -> Option<Duration> {
        Some(Duration::from_millis(self.round.ends_ms).saturating_sub(client.server_time()?))
    }

    fn keep(&mut self, record: Record) {
        self.records.retain(|other| other.id != record.id);
        if self.records.len() == MOST_RECORDS {
            self.records.remove(0);
        }
        self.records.push(record);
    }
}

pub(super) fn read_news(
    (client, clock): (Outside<Client>, Outside<Clock>),
    mut board: ResMut<Board>,
    mut cues: EventWriter<Cue>,
) -> SystemResult {
    for event in client.events() {
        match event {
            ClientEvent::Welcomed { resumed, .. } => {
                // The server is about to tell it all again.
                board.records.clear();
                board.resumed_at = resumed.then(|| clock.elapsed());
            }
            ClientEvent::Message(bytes) => match News::from_bytes(bytes)? {
                News::Round(round) => {
                    let old = std::mem::replace(&mut board.round, round);
                    if round.number != old.number {
                        board.records.clear();
                    }
                    if round.ends_ms != old.ends_ms {
                        cues.send(Cue::new(sounds::HORN));
                    }
                }
                News::Record(record) => board.keep(record),
                News::Knockout(knockout) => {
                    board.round.scores = knockout.scores;
                    board.keep(knockout.winner);
                    board.keep(knockout.loser);
                    board.feed.rotate_right(1);
                    board.feed[0] = Some((clock.elapsed(), knockout));
                }
            },
            _ => {}
        }
    }
    Ok(())
}
