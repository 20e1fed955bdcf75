use warpweft_ecs::prelude::*;

#[derive(Component, Clone)]
struct Health(u32);

#[derive(QueryData)]
struct Kept {
    health: &'static Health,
}

#[derive(SystemParam)]
struct KeptTime {
    time: Res<'static, DeltaTime>,
}

fn main() {}
