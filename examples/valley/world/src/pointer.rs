//! The mouse looks around while its right button is down, and is otherwise free for the screens.

use warpweft::backend::Devices;
use warpweft::prelude::*;

use crate::Action;

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Update, hold_pointer);
    Ok(())
}

fn hold_pointer(input: Actions<Action>, mut devices: OutsideMut<Devices>) {
    if input.pressed(Action::Look) || input.released(Action::Look) {
        // Where it cannot be locked, a pad or a finger still looks around.
        _ = devices.platform.lock_pointer(input.held(Action::Look));
    }
}
