use warpweft_ecs::prelude::*;

fn main() {
    Context::new().lend(&std::cell::Cell::new(0));
}
