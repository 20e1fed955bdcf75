//! The codecs. Every type but the left-out ones has one.

use serde::{Serialize, de::DeserializeOwned};
use warpweft_ecs::{Codecs, During, SnapshotError, State};

use super::events::{Cue, Ping};
use super::kinds::Kinds;
use super::links::{Aims, Guards, Hunts};
use super::modes::Mode;
use super::parts::{
    Aligned, Flag, Keen, Loose, LooseOwned, Needy, Owned, Part, Piece, Shine, Tag, Triple, Word,
};
use super::{ResourceId, WatchedId, runes};
use crate::ledger::Ledger;

/// What lossy codecs lack: a required kind, a link, and a runtime kind.
pub(crate) const LOST: Kinds = Kinds::of(&[Triple::KIND, Hunts::KIND, runes::GLYPH]);

/// Has a type written as some plain data. Most need a ledger to be made, so each is read by a
/// migration from that data, and never by itself.
macro_rules! written_as {
    ($Type:ty, $data:expr) => {
        impl serde::Serialize for $Type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                $data(self).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $Type {
            fn deserialize<D: serde::Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
                Err(serde::de::Error::custom("its migration was passed over"))
            }
        }
    };
}
pub(super) use written_as;

fn add<P: Part + Serialize + DeserializeOwned>(
    codecs: &mut Codecs,
    ledger: &Ledger,
    lost: Kinds,
) -> Result<(), SnapshotError> {
    if !lost.has(P::KIND) {
        let ledger = ledger.clone();
        codecs.component(&P::KIND.to_string(), 1)?.migrate(1, move |value| P::new(value, &ledger));
    }
    Ok(())
}

macro_rules! parts {
    ($($P:ident),*) => {
        $(written_as!($P, Piece::get);)*

        fn add_parts(codecs: &mut Codecs, ledger: &Ledger, lost: Kinds) -> Result<(), SnapshotError> {
            $(add::<$P>(codecs, ledger, lost)?;)*
            Ok(())
        }
    };
}
parts!(
    Word, Triple, Tag, Aligned, Owned, Loose, Flag, LooseOwned, Shine, Needy, Keen, Hunts, Guards,
    Aims
);

/// The values that they read are counted in `ledger`.
pub(crate) fn codecs(ledger: &Ledger, lossy: bool) -> Result<Codecs, SnapshotError> {
    let (mut codecs, lost) = (Codecs::new(), if lossy { LOST } else { Kinds::default() });
    add_parts(&mut codecs, ledger, lost)?;
    for kind in Kinds::RUNTIME.iter().filter(|&kind| !lost.has(kind)) {
        codecs.runtime(&runes::definition(kind), 1)?;
    }
    codecs.component::<During<Mode>>("during", 1)?;
    codecs.resource::<State<Mode>>("mode", 1)?;
    ResourceId::add_codecs(&mut codecs, ledger)?;
    WatchedId::all().try_for_each(|watched| watched.add_codec(&mut codecs))?;
    let [pings, cues] = [ledger; 2].map(Ledger::clone);
    codecs.event("ping", 1)?.migrate(1, move |value| Ping::new(value, &pings));
    codecs.event("cue", 1)?.migrate(1, move |(key, turn)| Cue::new(key, turn, &cues));
    Ok(codecs)
}
