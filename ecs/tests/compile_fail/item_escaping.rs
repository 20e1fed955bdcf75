use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

fn from_a_system(query: Query<&'static Health>) -> &'static Health {
    query.single().unwrap()
}

fn from_a_one_off_query(world: &World) -> &Health {
    world.query::<&Health>().single().unwrap()
}

fn main() {}
