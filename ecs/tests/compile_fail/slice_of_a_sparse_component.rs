use warpweft_ecs::prelude::*;

#[derive(Component)]
#[component(sparse)]
struct Stun(u32);

fn main() {
    World::new().query::<&Stun>().for_each_slice(|_| {});
}
