use warpweft_ecs::prelude::*;

fn keep(_: Res<'static, DeltaTime>) {}

fn main() {
    World::new().add_system(keep);
}
