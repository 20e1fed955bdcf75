use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

fn both(mut set: QuerySet<(Query<&Health>, Query<&mut Health>)>) {
    let reading = set.q0();
    let mut writing = set.q1();
    writing.for_each(|health| health.0 = reading.count() as u32);
}

fn main() {}
