use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

type Hidden<'w> = &'w mut Health;

#[derive(QueryData)]
struct Body<'w> {
    health: Hidden<'w>,
}

fn main() {}
