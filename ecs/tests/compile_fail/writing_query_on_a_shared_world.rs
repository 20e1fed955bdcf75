use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

fn main() {
    World::new().query::<&mut Health>();
}
