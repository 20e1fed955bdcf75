use warpweft_ecs::prelude::*;

struct Opaque;

#[derive(Inspect)]
struct Holder(Opaque);

fn main() {}
