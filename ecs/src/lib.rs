//! An archetype and sparse-set ECS in which the same inputs give the same world, on any number of
//! threads.
//!
//! ```
//! use warpweft_ecs::prelude::*;
//!
//! #[derive(Component)]
//! struct Position(f32);
//! #[derive(Component)]
//! struct Velocity(f32);
//!
//! fn movement(mut bodies: Query<(&mut Position, &Velocity)>, dt: Res<DeltaTime>) {
//!     let dt = dt.seconds();
//!     bodies.for_each(|(position, velocity)| position.0 += velocity.0 * dt);
//! }
//!
//! let mut world = World::new();
//! let ball = world.spawn((Position(0.0), Velocity(4.0)));
//! world.add_system(movement);
//! world.update(0.5)?;
//! assert_eq!(world.get::<Position>(ball)?.0, 2.0);
//! # Ok::<(), warpweft_ecs::Error>(())
//! ```
//!
//! Start at [`World`] for entities and resources, [`Query`] for walks, [`SystemParam`] for what a
//! system can take, and [`Schedule`] for phases.
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `std` | yes | catching panics, reports on standard error, a clock, CPU detection. Without it the crate is `no_std` with `alloc` |
//! | `derive` | yes | the derive macros |
//! | `parallel` | yes | threads, through rayon. Without it, parallel walks and schedules run on the calling thread |
//! | `serde` | no | snapshots, through `Codecs`, and `Serialize` and `Deserialize` for [`Entity`] |
//! | `glam` | no | [`Inspect`] for glam's types, so that checksums cover them |

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod bundle;
mod bus;
mod change;
mod command;
mod component;
mod context;
mod disabled;
mod entity;
mod error;
mod event;
mod guard;
mod hooks;
mod link;
mod prefab;
mod query;
mod resource;
mod rollback;
mod runtime;
mod schedule;
#[cfg(feature = "serde")]
mod snapshot;
mod state;
mod storage;
mod support;
mod system;
mod threads;
mod value;
mod world;

pub use bundle::Bundle;
pub use bus::{Bus, Emission, ListenerId};
pub use change::Mut;
pub use command::{CommandQueue, Commands};
pub use component::{Component, Immutable, InSparseSet, InTable, Mutability, Mutable, StorageKind};
pub use context::Context;
pub use disabled::{Disabled, EvenDisabled};
pub use entity::{Entity, EntityIter, EntitySlice};
pub use error::Error;
pub use event::{Event, EventCursor, EventIter, EventReader, EventWriter};
pub use guard::Report;
pub use hooks::{OnAdd, OnRemove, OnReplace, Removed};
pub use link::{ChildOf, Children, Link, Linked};
pub use prefab::Prefab;
pub use query::{
    Added, CachedQuery, Changed, Has, Or, Output, Parallel, PresenceFilter, Query, QueryData,
    QueryFilter, QueryIter, ReadOnlyQueryData, SliceData, With, Without,
};
pub use resource::{DeltaTime, Resource};
pub use rollback::{Checkpoint, Difference, Digest, Restored, SyncTest, Unhashed};
pub use runtime::{ComponentKey, RuntimeComponent, RuntimeQuery};
pub use schedule::{Ambiguity, Phase, PhaseKind, Schedule, Set, Timing};
#[cfg(feature = "serde")]
pub use snapshot::{Codecs, Migrations, Saving, Snapshot, SnapshotError};
pub use state::{During, State, States, in_state};
pub use storage::{ColumnBuffer, Columns};
pub use system::{
    Condition, IntoCondition, IntoLabel, IntoOutcome, IntoSystem, Local, Outside, OutsideMut,
    QuerySet, ReadOnlyParam, Res, ResMut, Scratch, System, SystemParam, SystemResult,
};
pub use threads::Threads;
pub use value::{Checksum, Coverage, EntityMapper, Handling, Inspect};
#[cfg(feature = "derive")]
pub use warpweft_ecs_macros::{
    Bundle, Component, Event, Fields, Inspect, QueryData, Resource, SystemParam,
};
pub use world::{Stats, World};

/// What most programs use. It holds no maths, and leaves out [`Error`], a name that many have
/// taken.
pub mod prelude {
    #[cfg(feature = "derive")]
    pub use crate::Fields;
    pub use crate::{
        Added, Bundle, CachedQuery, Changed, Checkpoint, ChildOf, Children, CommandQueue, Commands,
        Component, Context, DeltaTime, Disabled, During, Entity, EvenDisabled, Event, EventCursor,
        EventReader, EventWriter, Has, Inspect, IntoCondition, IntoSystem, Linked, Local, Mut,
        OnAdd, OnRemove, OnReplace, Or, Outside, OutsideMut, Phase, PhaseKind, Query, QueryData,
        QuerySet, Removed, Res, ResMut, Resource, Schedule, Scratch, Set, State, SystemParam,
        SystemResult, Threads, With, Without, World, in_state,
    };
}

/// What the derive macros' output refers to. It is no part of the API.
#[doc(hidden)]
pub mod __derive {
    pub use alloc::vec::Vec;

    pub use crate::bundle::Sparse;
    pub use crate::component::FieldComponent;
    pub use crate::hooks::Rules;
    pub use crate::query::{Field, Row, Source, Terms};
    pub use crate::storage::{ComponentInfo, Packing, Slot};
    pub use crate::system::{AnyState, Call, Installer};
    pub use crate::value::probe;
}
