use warpweft_ecs::prelude::*;

fn main() {
    let mut runs = 0;
    World::new().add_system(move || runs += 1);
}
