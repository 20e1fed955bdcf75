//! The solver's state as bytes, which any serde format can carry.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Physics;

impl Serialize for Physics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = postcard::to_allocvec(&self.0).map_err(ser::Error::custom)?;
        (rapier2d::VERSION, bytes).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Physics {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (version, bytes) = <(String, Vec<u8>)>::deserialize(deserializer)?;
        if version != rapier2d::VERSION {
            return Err(de::Error::custom(format_args!(
                "the solver's state is of version {version}, and this build has {}",
                rapier2d::VERSION
            )));
        }
        let mut physics = postcard::from_bytes(&bytes).map(Self).map_err(de::Error::custom)?;
        physics.0.solver.equip();
        Ok(physics)
    }
}
