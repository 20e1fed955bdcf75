use warpweft_ecs::prelude::*;

#[derive(Resource)]
struct Score(u32);

fn writes(_: ResMut<Score>) -> bool {
    true
}

fn main() {
    let _ = (|| {}).run_if(writes);
}
