//! The component and resource types, which every library stores as they are.

#[cfg(feature = "peers")]
use bones_ecs::prelude::bones_schema;

use super::store::{Checksum, Entities, Holds};
use crate::harness::mix;

/// A component of the benchmarks.
pub trait Part: Copy + Default + Send + Sync + 'static {
    /// The type's name.
    const NAME: &str;

    /// A hash of the exact value.
    fn digest(&self) -> u64;
}

macro_rules! components {
    ($($(#[$attribute:meta])* $storage:ident $name:ident $(($field:ty))?;)*) => {
        $(
            #[derive(Clone, Copy, Debug, Default, PartialEq, warpweft_ecs::Component)]
            #[derive(serde::Serialize, serde::Deserialize)]
            #[cfg_attr(feature = "peers", derive(bones_ecs::prelude::HasSchema))]
            #[cfg_attr(feature = "peers", derive(flecs_ecs::macros::Component))]
            #[cfg_attr(feature = "peers", derive(shipyard::Component))]
            $(#[$attribute])*
            pub struct $name $((pub $field))?;

            // By hand, so that bevy_ecs does not claim the `component` attribute.
            #[cfg(feature = "peers")]
            impl bevy_ecs::component::Component for $name {
                const STORAGE_TYPE: bevy_ecs::component::StorageType =
                    bevy_ecs::component::StorageType::$storage;
                type Mutability = bevy_ecs::component::Mutable;
            }

            impl Part for $name {
                const NAME: &str = stringify!($name);

                fn digest(&self) -> u64 {
                    0 $(+ <$field>::bits(self.0))?
                }
            }
        )*

        /// A library's world, which can hold every component.
        pub trait Store: Entities $(+ Holds<$name>)* {
            /// Sums up every component of every entity.
            fn checksum(&mut self) -> u64 {
                let mut sum = Checksum::default();
                $(
                    // Positions are part of every other term.
                    if $name::NAME != Position::NAME {
                        self.visit(|position, part: $name| sum.add(position, part));
                    }
                )*
                sum.finish()
            }
        }

        impl<W: Entities $(+ Holds<$name>)*> Store for W {}
    };
}

components! {
    /// Where an entity is. Every entity has one.
    Table Position([f32; 2]);
    /// How fast it moves. Every entity has one.
    Table Velocity([f32; 2]);
    /// The component whose changes are watched.
    Table Health(i32);
    /// Red, green, blue and alpha.
    Table Color([f32; 4]);
    /// The table component that is added and removed.
    Table Shield(u32);
    /// The sparse component that is added and removed.
    #[cfg_attr(feature = "peers", flecs(traits(DontFragment)))]
    #[component(sparse)]
    SparseSet Buff(u32);
    /// The sparse tag that is joined.
    #[cfg_attr(feature = "peers", flecs(traits(DontFragment)))]
    #[component(sparse)]
    SparseSet Marked;
    /// A 4 by 4 matrix, row after row.
    Table Matrix([f32; 16]);

    /// What the game's choices derive from, since entity ids differ among libraries.
    Table Key(u32);
    /// The frames left to live.
    Table Lifetime(i32);
    /// The share of full health, kept up to date from changes of [`Health`].
    Table HealthBar(f32);
    /// An angle, and its rate of change.
    Table Spin([f32; 2]);
    /// A charge that refills.
    Table Energy(f32);
    /// A tag that comes and goes.
    Table Burning;
    /// Another tag that comes and goes.
    Table Frozen;

    /// Bit 0 of a table's number.
    Table Tag0;
    /// Bit 1 of a table's number.
    Table Tag1;
    /// Bit 2 of a table's number.
    Table Tag2;
    /// Bit 3 of a table's number.
    Table Tag3;
    /// Bit 4 of a table's number.
    Table Tag4;
    /// Bit 5 of a table's number.
    Table Tag5;
    /// Bit 6 of a table's number.
    Table Tag6;
    /// Bit 7 of a table's number.
    Table Tag7;
    /// Bit 8 of a table's number.
    Table Tag8;
    /// Bit 9 of a table's number.
    Table Tag9;
}

/// The least that an entity has.
pub type Mover = (Position, Velocity);

/// Four components of 36 bytes in all.
pub type Body = (Position, Velocity, Health, Color);

/// Bodies, a `Vec` a component.
pub type Columns = (Vec<Position>, Vec<Velocity>, Vec<Health>, Vec<Color>);

macro_rules! counters {
    ($($name:ident)*) => {
        $(
            /// A resource that tiny systems write.
            #[derive(Clone, Copy, Debug, Default, warpweft_ecs::Resource)]
            #[cfg_attr(feature = "peers", derive(bevy_ecs::resource::Resource))]
            #[cfg_attr(feature = "peers", derive(bones_ecs::prelude::HasSchema))]
            #[cfg_attr(feature = "peers", derive(flecs_ecs::macros::Component))]
            #[cfg_attr(feature = "peers", derive(shipyard::Unique))]
            pub struct $name(pub u64);
        )*

        /// How many counter types there are.
        pub const COUNTERS: usize = [$(stringify!($name)),*].len();

        /// `each_counter!(C => expression)` is an array of the expression, with `C` standing for
        /// each counter type in turn.
        macro_rules! each_counter {
            ($alias:ident => $expression:expr) => {
                [$({
                    type $alias = crate::ecs::components::$name;
                    $expression
                }),*]
            };
        }
    };
}

counters!(Counter0 Counter1 Counter2 Counter3 Counter4 Counter5 Counter6 Counter7 Counter8 Counter9);
pub(crate) use each_counter;

trait Bits: Copy {
    fn bits(self) -> u64;
}

impl Bits for u32 {
    fn bits(self) -> u64 {
        self.into()
    }
}

impl Bits for i32 {
    fn bits(self) -> u64 {
        self.cast_unsigned().into()
    }
}

impl Bits for f32 {
    fn bits(self) -> u64 {
        self.to_bits().into()
    }
}

impl<const N: usize> Bits for [f32; N] {
    fn bits(self) -> u64 {
        self.iter().fold(0, |hash, number| mix(hash ^ number.bits()))
    }
}
