use warpweft_ecs::prelude::*;

#[derive(Component, Clone, Copy)]
struct Mass(f32);

#[derive(Bundle)]
struct Body {
    mass: Mass,
}

impl Drop for Body {
    fn drop(&mut self) {}
}

#[derive(Fields)]
struct Position {
    x: f32,
}

impl Drop for Position {
    fn drop(&mut self) {}
}

fn main() {}
