use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

fn main() {
    World::new().despawn_where::<Changed<Health>>();
}
