//! From a world's entities and its canvas to instances, batches and passes.

mod afterwards;
mod entities;
mod failures;
pub(crate) mod figures;
mod frame;
mod hierarchy;
mod instance;
mod lettering;
mod painter;
mod patches;
mod queue;
mod sprites;
mod world;

pub use afterwards::{capture_screen, draw_over};
pub(crate) use failures::{DrawFailures, failure_drawing, show_failures};
pub(crate) use frame::{Call, Frame};
pub use instance::Instance;
pub(crate) use instance::Look;
pub(crate) use queue::{Key, Queue};
pub(crate) use world::draw_world;
