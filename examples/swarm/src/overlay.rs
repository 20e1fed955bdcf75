//! The debug overlay. Its corner stays on, and F3 opens the rest.

use warpweft::debug::{DebugModule, Debugger};
use warpweft::ecs::Codecs;
use warpweft::prelude::*;

use crate::stamina::Stamina;
use crate::{Census, Flock, Mood, Position, Predator, Tint, Velocity, Young};

pub(crate) fn install(setup: &mut Setup, has_corner: bool) -> SystemResult {
    // What the inspector can edit. A boid's `Flock` is left out, since the census counts on it.
    let mut codecs = Codecs::new();
    codecs.component::<Mood>("mood", 1)?;
    codecs.component::<Position>("position", 1)?;
    codecs.component::<Predator>("predator", 1)?;
    codecs.component::<Stamina>("stamina", 1)?;
    codecs.component::<Tint>("tint", 1)?;
    codecs.component::<Velocity>("velocity", 1)?;
    codecs.component::<Young>("young", 1)?;

    let overlay = DebugModule::default().with_corner(has_corner).with_codecs(codecs);
    setup.add(overlay.with_position(|position: &Position| position.0))?;
    setup.add_system(When::Draw, show_flocks);
    Ok(())
}

fn show_flocks(census: Res<Census>, mut debugger: OutsideMut<Debugger>) {
    let [ember, jade, frost] = Flock::ALL.map(|flock| census.alive(flock));
    debugger.set_line("flocks", format_args!("{ember} {jade} {frost}"));
}
