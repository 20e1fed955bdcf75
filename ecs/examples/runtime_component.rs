//! Components that a script declares, and that no Rust type describes.

use std::alloc::Layout;

use warpweft_ecs::{Error, RuntimeComponent, RuntimeQuery, World};

/// Each of the script's components is one little-endian number.
fn number(bytes: &[u8]) -> f32 {
    f32::from_le_bytes(bytes.try_into().expect("the layout is that of an `f32`"))
}

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let mut declare =
        |name: &str| world.define_component(&RuntimeComponent::new(name, Layout::new::<f32>()));
    let (mana, regeneration) = (declare("mana")?, declare("regeneration")?);

    let statue = world.spawn_bytes(&[(&mana, &5f32.to_le_bytes())])?;
    let witch = world.clone_entity(statue)?;
    world.insert_bytes(witch, &[(&regeneration, &1.5f32.to_le_bytes())])?;

    // The script's rule: mana += regeneration.
    let mut rule = RuntimeQuery::new().reading(&regeneration).writing(&mana);
    rule.for_each(&mut world, |_entity, read, written| {
        let sum = number(written[0]) + number(read[0]);
        written[0].copy_from_slice(&sum.to_le_bytes());
    })?;

    // An inspector lists what each entity has, and knows none of it beforehand.
    for entity in [statue, witch] {
        for key in world.components_of(entity)? {
            println!("{entity} {} = {}", key.name(), number(world.get_bytes(entity, &key)?));
        }
    }
    Ok(())
}
