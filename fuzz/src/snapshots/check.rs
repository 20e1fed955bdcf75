//! Reading an input, giving the snapshot to a world, and judging what follows.

use std::collections::BTreeMap;
use std::hint::black_box;

use serde_json::Value;
use warpweft_ecs::{Checkpoint, Codecs, Entity, Snapshot, SnapshotError, World};

use super::bytes::{HEADER, Wound, seal};
use super::game;
use super::gauge::measure;
use super::input::{Data, Form, Input, Sample};
use super::workout::{look, work_out};

/// The reader's limit.
const LIMIT: u64 = 64 << 10;

/// The most memory that reading may ask for, and that loading may. On the word of a stated length,
/// serde takes up to 1 MiB for a list, and lists nest.
const READING: usize = 4 << 20;
const LOADING: usize = 1 << 20;

const FRAMES: usize = 4;

/// How far an input got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    /// The reader refused it.
    Unread,
    /// The world did.
    Refused,
    /// The world took it, and was put to work.
    Accepted,
}

/// Checks inputs. It keeps the valid snapshots from one to the next.
pub struct Checker {
    codecs: Codecs,
    /// With a low limit, by whether they skip unknown names.
    readers: [Codecs; 2],
    samples: BTreeMap<Sample, (Vec<u8>, Value)>,
}

impl Default for Checker {
    /// # Panics
    /// Unless a [`Gauge`](super::Gauge) is the global allocator.
    fn default() -> Self {
        assert_ne!(measure(|| black_box(Box::new(0))).1, 0, "no `Gauge` is installed");
        let codecs = game::codecs().expect("their names are distinct");
        let write = |sample| (sample, write(sample, &codecs).expect("the game can be saved"));
        Self {
            samples: Sample::all().map(write).collect(),
            readers: [false, true]
                .map(|skips| codecs.clone().with_limit(LIMIT).with_skipping(skips)),
            codecs,
        }
    }
}

fn write(
    Sample { form, aged }: Sample,
    codecs: &Codecs,
) -> Result<(Vec<u8>, Value), SnapshotError> {
    let mut world = game::aged(if aged { FRAMES } else { 0 })?;
    let mut checkpoint =
        if form == Form::ScopedCheckpoint { Checkpoint::scoped() } else { Checkpoint::whole() };
    world.checkpoint_into(&mut checkpoint)?;
    let saving = match form {
        Form::World => codecs.save(&world)?,
        Form::Entities => {
            let all = world.query::<Entity>();
            codecs.save_entities(&world, all.iter().skip(1))?.with_resources()?
        }
        Form::Checkpoint | Form::ScopedCheckpoint => codecs.save_checkpoint(&world, &checkpoint)?,
    };
    Ok((saving.to_bytes()?, serde_json::to_value(&saving).expect("JSON can hold every value")))
}

/// An input's data, ready for the reader.
enum Food {
    Compact(Vec<u8>),
    Text(Vec<u8>),
    Tree(Value),
}

impl Checker {
    /// Reads an input, and loads or merges the snapshot.
    ///
    /// # Panics
    /// If that panics or asks for much memory, if an error leaves a mark on the world, or if the world
    /// is unsound after a success.
    pub fn check(&self, input: &Input) -> Fate {
        let (food, reader) = (self.food(&input.data), &self.readers[usize::from(input.skipping)]);
        let (read, asked) = measure(|| match &food {
            Food::Compact(bytes) => reader.read(bytes),
            Food::Text(text) => reader.deserialize(&mut serde_json::Deserializer::from_slice(text)),
            Food::Tree(tree) => reader.deserialize(tree),
        });
        assert!(asked <= READING, "reading asked for {asked} bytes");
        if let (Data::Framed(sample, _), Food::Compact(bytes)) = (&input.data, &food) {
            assert_eq!(read.is_ok(), *bytes == self.samples[sample].0, "the header missed damage");
        }
        let outcome = read.map_err(|error| (Fate::Unread, error)).and_then(|snapshot| {
            self.give(snapshot, input).map_err(|error| (Fate::Refused, error))
        });
        let Err((fate, error)) = outcome else { return Fate::Accepted };
        let message = error.to_string();
        let is_whole = match &input.data {
            Data::Resealed(_, wounds) | Data::Text(_, wounds) => wounds.is_empty(),
            Data::Tree(_, grafts) => grafts.is_empty(),
            _ => false,
        };
        assert!(!is_whole, "a valid snapshot was refused: {message}");
        fate
    }

    fn food(&self, data: &Data) -> Food {
        let wounded = |mut bytes: Vec<u8>, wounds: &[Wound]| {
            wounds.iter().for_each(|wound| wound.inflict(&mut bytes));
            bytes
        };
        match data {
            Data::Raw(bytes) => Food::Compact(bytes.clone()),
            Data::Body(body) => Food::Compact(seal(body)),
            Data::Framed(sample, wounds) => {
                Food::Compact(wounded(self.samples[sample].0.clone(), wounds))
            }
            Data::Resealed(sample, wounds) => {
                Food::Compact(seal(&wounded(self.samples[sample].0[HEADER..].to_vec(), wounds)))
            }
            Data::Text(sample, wounds) => {
                Food::Text(wounded(self.samples[sample].1.to_string().into_bytes(), wounds))
            }
            Data::Tree(sample, grafts) => {
                let mut tree = self.samples[sample].1.clone();
                grafts.iter().for_each(|graft| graft.apply(&mut tree));
                Food::Tree(tree)
            }
        }
    }

    fn give(&self, snapshot: Snapshot, input: &Input) -> Result<(), SnapshotError> {
        let host = || match input.occupied {
            true => game::aged(1).expect("the game runs"),
            false => game::empty(),
        };
        let (mut world, count) = (host(), snapshot.entities().len());
        let kept = if input.merges { world.len() } else { 0 };
        let (outcome, asked) = measure(|| match input.merges {
            true => world.merge(snapshot).map(drop),
            false => world.load(snapshot),
        });
        assert!(asked <= LOADING, "loading asked for {asked} bytes");
        if outcome.is_err() {
            expect_alike([world, host()]);
        } else {
            assert_eq!(world.len(), kept + count, "the world has not the snapshot's entities");
            work_out(world, &self.codecs).expect("a world that has taken a snapshot is sound");
        }
        outcome
    }
}

/// Running them shows their events, ticks, locals and observers.
fn expect_alike(mut worlds: [World; 2]) {
    for _ in 0..3 {
        assert_eq!(look(&worlds[0]), look(&worlds[1]), "a refusal changed the world");
        worlds.iter_mut().for_each(|world| game::frame(world).expect("the game runs"));
    }
}
