//! Ours, through its public API. It also writes and checks a CRC, and checks every id.

use warpweft_ecs::{Codecs, World};

use super::Stored;
use crate::ecs::components::*;

impl Stored for World {
    type Tools = Codecs;

    fn tools() -> Codecs {
        let mut codecs = Codecs::new();
        macro_rules! add {
            ($($T:ty),*) => { $(codecs.component::<$T>(<$T>::NAME, 1).unwrap();)* };
        }
        add!(Position, Velocity, Health, Color, Tag0, Tag1);
        codecs
    }

    fn through_bytes(&self, codecs: &mut Codecs) -> World {
        let bytes = codecs.save(self).unwrap().to_bytes().unwrap();
        let mut world = World::new();
        world.load(codecs.read(&bytes).unwrap()).unwrap();
        world
    }
}
