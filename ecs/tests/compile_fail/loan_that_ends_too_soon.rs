use warpweft_ecs::prelude::*;

fn main() {
    let mut context = Context::new();
    {
        let short = 0;
        context.lend(&short);
    }
    let _ = World::new().update_with(0.0, &mut context);
}
