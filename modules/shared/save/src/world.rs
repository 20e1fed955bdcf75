//! A world as a part of a save.

use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpweft_ecs::{Codecs, SnapshotError, World};

/// A snapshot of a world, which can be a save's data or a field of it. It has its own copy of the
/// values, so it can be written off the frame.
#[derive(Clone, PartialEq, Eq)]
pub struct SavedWorld(Vec<u8>);

impl SavedWorld {
    /// Copies all that has a codec.
    ///
    /// # Errors
    /// Those of [`Codecs::save`].
    pub fn capture(codecs: &Codecs, world: &World) -> Result<Self, SnapshotError> {
        codecs.save(world)?.to_bytes().map(Self)
    }

    /// Puts it in place of what a world holds, as [`World::load`] does.
    ///
    /// # Errors
    /// Those of [`Codecs::read`]. The world is then as it was.
    pub fn restore(&self, codecs: &Codecs, world: &mut World) -> Result<(), SnapshotError> {
        world.load(codecs.read(&self.0)?)
    }
}

impl fmt::Debug for SavedWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SavedWorld({} bytes)", self.0.len())
    }
}

impl Serialize for SavedWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for SavedWorld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Bytes)
    }
}

struct Bytes;

impl Visitor<'_> for Bytes {
    type Value = SavedWorld;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a snapshot")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<SavedWorld, E> {
        Ok(SavedWorld(bytes.into()))
    }
}
