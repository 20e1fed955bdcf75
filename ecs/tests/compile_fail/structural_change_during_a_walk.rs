use warpweft_ecs::prelude::*;

fn main() {
    let mut world = World::new();
    for entity in &world.query::<Entity>() {
        let _ = world.despawn(entity);
    }
    let mut cached = CachedQuery::<Entity>::new(&mut world).unwrap();
    cached.query(&world).unwrap().for_each(|_| world.clear());
}
