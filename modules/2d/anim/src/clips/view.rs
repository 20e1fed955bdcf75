//! Showing a flipbook on a sprite.

use warpweft_assets::{AssetStatus, Assets, Handle, Image};
use warpweft_ecs::prelude::*;
use warpweft_runtime::{Setup, When};
use warpweft_stage::{Region, Sprite};

use crate::{Facing, Flipbook};

/// What stands in for a sheet that did not load.
const PLACEHOLDER: &str = "warpweft/missing sheet";

pub(super) fn install(setup: &mut Setup<'_>) -> SystemResult {
    let checks =
        Image::from_fn(4, 4, |x, y| [[255, 0, 255, 255], [0, 0, 0, 255]][(x ^ y) as usize & 1])?;
    let placeholder = setup.services().get_mut::<Assets>()?.add(PLACEHOLDER, checks);
    let show = move |all: Query<(&Flipbook, &mut Sprite, Option<&Facing>)>,
                     assets: Outside<Assets>| {
        show_frames(all, &assets, &placeholder);
    };
    setup.add_system(When::Draw, show.named("show frames"));
    Ok(())
}

fn show_frames(
    mut all: Query<(&Flipbook, &mut Sprite, Option<&Facing>)>,
    assets: &Assets,
    placeholder: &Handle<Image>,
) {
    all.for_each(|(flipbook, sprite, facing)| {
        let frame =
            assets.get(&flipbook.atlas).and_then(|atlas| atlas.frames().get(flipbook.frame));
        let Some(frame) = frame else {
            // With no image a sprite would be a square of its colour, so it gets none of one.
            (sprite.image, sprite.region) = (Some(placeholder.clone()), Region::default());
            return;
        };
        frame.show_on(sprite);
        sprite.flip_x = facing.map_or(sprite.flip_x, |&facing| facing == Facing::Left);
        if matches!(assets.status(&frame.image), AssetStatus::Failed(_)) {
            (sprite.image, sprite.region) = (Some(placeholder.clone()), Region::ALL);
            sprite.size = Some(frame.area.size().as_vec2());
        }
    });
}
