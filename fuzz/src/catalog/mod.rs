//! The types that programs choose from.
//!
//! The ECS's API is generic and a program is data, so each list here holds trait objects, one for
//! each type. An entry knows both how to call the ECS and what the model should expect.

mod bundles;
mod codecs;
mod events;
mod kinds;
mod links;
mod modes;
mod parts;
mod queries;
mod resources;
pub(crate) mod runes;
mod scans;
mod sweeps;
mod terms;
mod watched;

pub(crate) use bundles::{Batch, BundleId};
pub(crate) use codecs::{LOST, codecs};
pub(crate) use events::{Cue, Knock, Ping};
pub(crate) use kinds::{Everything, KINDS, Kinds, back_of, key_of, look_up, name_of, requirements};
pub(crate) use links::{entity_of, number_of, number_of_list, reorder};
pub(crate) use modes::{Mode, Shift};
pub(crate) use parts::{Part, Piece, Scrap, Word};
pub(crate) use queries::{Cached, QueryId, Watcher};
pub(crate) use resources::{ResourceId, Resources};
pub(crate) use scans::Scan;
pub(crate) use sweeps::SweepId;
pub(crate) use terms::{SliceTerm, Term};
pub(crate) use watched::{Removals, WatchedId};

/// Defines an index into a list of trait objects, which derefs to its entry and prints as its name.
macro_rules! choice {
    ($Id:ident, $Entry:ident, $LIST:ident) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $Id(usize);

        impl arbitrary::Arbitrary<'_> for $Id {
            fn arbitrary(u: &mut arbitrary::Unstructured<'_>) -> arbitrary::Result<Self> {
                u.choose_index($LIST.len()).map(Self)
            }
        }

        impl std::ops::Deref for $Id {
            type Target = dyn $Entry;

            fn deref(&self) -> &Self::Target {
                $LIST[self.0]
            }
        }

        impl std::fmt::Debug for $Id {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&super::without_paths(self.name()))
            }
        }
    };
}
use choice;

fn without_paths(type_name: &str) -> String {
    let words = type_name.split_inclusive(['<', '(', '&', ' ']);
    words.flat_map(|word| word.rsplit("::").next()).collect()
}
