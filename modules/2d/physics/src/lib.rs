//! 2D physics in pixels, with a character mover, that rolls back.
//!
//! | To | Use |
//! |---|---|
//! | install it | [`PhysicsModule`], with its [`PhysicsSettings`] |
//! | make something solid, or a sensor | a [`Collider`] with a [`ColliderShape`]; [`Solids`] for a level |
//! | make it move | a [`Body`], with its [`Velocity`] and [`Forces`] |
//! | make it walk | a [`Character`] |
//! | join two bodies | a [`Joint`] |
//! | learn what touches | [`ContactBegan`], [`ContactEnded`] and [`Contacts`] |
//! | cast rays and shapes, find the ground, or draw a debug view | [`Physics`] |
//!
//! The `tilemap` feature makes [`Solids`] from a map's collision grid.

#![forbid(unsafe_code)]

mod body;
mod character;
mod collider;
mod contact;
mod error;
mod joint;
mod module;
mod query;
mod settings;
mod shape;
mod simulation;

pub use body::{Body, BodyKind, Forces, Velocity};
pub use character::Character;
pub use collider::Collider;
pub use contact::{ContactBegan, ContactEnded, Contacts};
pub use error::PhysicsError;
pub use glam;
pub use joint::{Joint, JointKind, Motor};
pub use module::{PhysicsModule, add_codecs, add_exact_codecs};
pub use query::{CastHit, ColliderFilter, ColliderOutline, Surface};
pub use settings::PhysicsSettings;
pub use shape::{ColliderShape, Parts, Solidity, Solids};
pub use simulation::{Physics, refresh};
