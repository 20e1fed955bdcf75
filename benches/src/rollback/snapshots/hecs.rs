//! hecs: its column format, with one byte for a component's name and a buffer that is reused.

use hecs::serialize::column::{self, DeserializeContext, SerializeContext};
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, World};
use postcard::ser_flavors::{ExtendFlavor, Flavor};
use serde::{de::SeqAccess, ser::SerializeTuple};

use super::Stored;
use crate::ecs::components::*;

impl Stored for World {
    type Tools = Vec<u8>;

    fn tools() -> Vec<u8> {
        Vec::new()
    }

    fn through_bytes(&self, bytes: &mut Vec<u8>) -> World {
        bytes.clear();
        let mut to = postcard::Serializer { output: ExtendFlavor::new(std::mem::take(bytes)) };
        column::serialize(self, &mut Names::default(), &mut to).unwrap();
        *bytes = to.output.finalize().unwrap();
        let mut from = postcard::Deserializer::from_bytes(bytes);
        column::deserialize(&mut Names::default(), &mut from).unwrap()
    }
}

/// Those of the table that is being read.
#[derive(Default)]
struct Names(Vec<u8>);

macro_rules! contexts {
    ($($name:literal $T:ty),*) => {
        impl SerializeContext for Names {
            fn component_count(&self, table: &Archetype) -> usize {
                table.component_types().len()
            }

            fn serialize_component_ids<S: SerializeTuple>(
                &mut self,
                table: &Archetype,
                mut to: S,
            ) -> Result<S::Ok, S::Error> {
                $(column::try_serialize_id::<$T, u8, _>(table, &$name, &mut to)?;)*
                to.end()
            }

            fn serialize_components<S: SerializeTuple>(
                &mut self,
                table: &Archetype,
                mut to: S,
            ) -> Result<S::Ok, S::Error> {
                $(column::try_serialize::<$T, _>(table, &mut to)?;)*
                to.end()
            }
        }

        impl DeserializeContext for Names {
            fn deserialize_component_ids<'de, A: SeqAccess<'de>>(
                &mut self,
                mut from: A,
            ) -> Result<ColumnBatchType, A::Error> {
                self.0.clear();
                let mut types = ColumnBatchType::new();
                while let Some(name) = from.next_element()? {
                    match name {
                        $($name => types.add::<$T>(),)*
                        _ => unreachable!("no other name is written"),
                    };
                    self.0.push(name);
                }
                Ok(types)
            }

            fn deserialize_components<'de, A: SeqAccess<'de>>(
                &mut self,
                rows: u32,
                mut from: A,
                batch: &mut ColumnBatchBuilder,
            ) -> Result<(), A::Error> {
                self.0.iter().try_for_each(|name| match name {
                    $($name => column::deserialize_column::<$T, _>(rows, &mut from, batch),)*
                    _ => unreachable!("no other name is written"),
                })
            }
        }
    };
}
contexts!(0 Position, 1 Velocity, 2 Health, 3 Color, 4 Tag0, 5 Tag1);
