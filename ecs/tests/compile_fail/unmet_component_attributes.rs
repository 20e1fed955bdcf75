use warpweft_ecs::prelude::*;

#[derive(Component)]
#[component(covered)]
struct CoveredAndNotClone;

#[derive(Component)]
struct NoDefault;

#[derive(Component)]
#[component(requires(NoDefault))]
struct Needy;

#[derive(Component)]
#[component(link)]
struct LinkToANumber(u32);

fn main() {}
