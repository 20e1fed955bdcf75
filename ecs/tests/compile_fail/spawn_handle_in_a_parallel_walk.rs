use warpweft_ecs::prelude::*;

fn split(mut query: Query<Entity>, mut commands: Commands) {
    query.par().for_each_into(&mut commands, |_, buffer| _ = buffer.spawn(()));
}

fn main() {}
