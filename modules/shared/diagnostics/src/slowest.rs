//! Where a world's time goes.

use std::time::Duration;

use warpweft_ecs::{Timing, World};

/// The names, with no paths, and mean times of a world's slowest systems, slowest first. The world
/// must [keep times](World::keep_times). It allocates nothing.
pub fn slowest_systems<const N: usize>(world: &World) -> [Option<(&str, Duration)>; N] {
    slowest(world, |timing| timing.system().map(short_name))
}

/// The same, for its phases.
pub fn slowest_phases<const N: usize>(world: &World) -> [Option<(&str, Duration)>; N] {
    slowest(world, |timing| timing.phase().filter(|_| timing.system().is_none()))
}

fn slowest<const N: usize>(
    world: &World,
    name: fn(&Timing) -> Option<&str>,
) -> [Option<(&str, Duration)>; N] {
    let mut slowest = [None; N];
    for (name, time) in world.times().iter().filter_map(|it| Some((name(it)?, it.mean()))) {
        let beats = |other: &Option<(_, Duration)>| other.is_none_or(|(_, other)| time > other);
        if let Some(place) = slowest.iter().position(beats) {
            slowest[place..].rotate_right(1);
            slowest[place] = Some((name, time));
        }
    }
    slowest
}

/// A type's or a function's own name, with no path and no type arguments. A closure goes by the
/// function that it is in.
pub fn short_name(path: &str) -> &str {
    let path = path.trim_end_matches("::{{closure}}");
    let bare = if path.ends_with('>') { path.split('<').next().unwrap_or(path) } else { path };
    bare.rsplit("::").next().filter(|name| !name.is_empty()).unwrap_or(path)
}
