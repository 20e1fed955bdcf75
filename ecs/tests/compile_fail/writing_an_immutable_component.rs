use warpweft_ecs::prelude::*;

#[derive(Component)]
#[component(immutable)]
struct Team(u8);

fn term<D: QueryData>() {}

fn main() {
    term::<&mut Team>();
    term::<Mut<Team>>();
    let mut world = World::new();
    let player = world.spawn(Team(0));
    let _ = world.get_mut::<Team>(player);
}
