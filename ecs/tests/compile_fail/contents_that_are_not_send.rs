use warpweft_ecs::prelude::*;

#[derive(Component)]
struct Handle(*const u8);

#[derive(Resource)]
struct Window(*const u8);

fn main() {}
