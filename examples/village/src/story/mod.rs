//! The quest for the bell: what the hero has, who says what, and what is kept in a save.
//!
//! The screens read all this, and change it by a [`Request`](request::Request).

pub(crate) mod interest;
pub(crate) mod items;
pub(crate) mod progress;
pub(crate) mod request;
pub(crate) mod saves;
pub(crate) mod talk;

use warpweft::prelude::*;

pub(crate) fn install(setup: &mut Setup) -> SystemResult {
    setup.add(saves::module())?.services().insert(request::Requests::default());
    let world = setup.world();
    world.insert_resource(progress::Progress::default());
    world.insert_resource(talk::Talk::default());
    world.insert_resource(interest::AtHand::default());
    world.insert_resource(interest::News::default());
    Ok(())
}
