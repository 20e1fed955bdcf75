use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

fn look_up(mut query: Query<&mut Health>, entity: Entity) {
    let first = query.get_mut(entity).unwrap();
    let second = query.get_mut(entity).unwrap();
    first.0 = second.0;
}

fn walk(mut query: Query<&mut Health>) {
    let mut kept = Vec::new();
    query.for_each(|health| kept.push(health));
    let again = query.single().unwrap();
    kept[0].0 = again.0;
}

fn main() {}
