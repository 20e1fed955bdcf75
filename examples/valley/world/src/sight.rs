//! The scan mode.

use warpweft::prelude::*;
use warpweft::render3d::{Camera3d, Post};
use warpweft::transform::WorldTransform3d;

use crate::Action;

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.add_system(When::Update, scan);
    Ok(())
}

fn scan(
    input: Actions<Action>,
    players: Query<&WorldTransform3d, With<Camera3d>>,
    mut post: ResMut<Post>,
) {
    for player in &players {
        (post.sight.enabled, post.sight.center) = (input.held(Action::Sight), player.position());
    }
}
