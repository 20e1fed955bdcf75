//! Keeping input from the game.

use std::mem;

use warpweft_ecs::SystemResult;
use warpweft_input::{Block, RawInput};
use warpweft_runtime::{FrameEnded, Services};
use warpweft_stage::Rect;

use crate::Ui;
use crate::state::Shown;

/// The service that gathers what every UI keeps from the game's actions, and tells `RawInput` as
/// the frame ends. A claim lasts for one frame, so a UI that is gone blocks nothing.
///
/// A UI of a game's own makes its claims here in each frame, as `OutsideMut<Claims>`.
#[derive(Debug, Default)]
pub struct Claims {
    block: Block,
    areas: Vec<Rect>,
    /// What `RawInput` was last told.
    told: (Block, Vec<Rect>),
    pub(crate) is_pointer_taken: bool,
    pub(crate) are_keys_taken: bool,
}

impl Claims {
    /// Keeps whole devices from the game.
    pub fn block(&mut self, block: Block) {
        self.block = self.block | block;
    }

    /// Keeps a click, a touch or a turn of the wheel from the game, if it starts in this rectangle
    /// of physical pixels.
    pub fn cover(&mut self, area: Rect) {
        if self.areas.last().is_none_or(|last| last.union(area) != *last) {
            self.areas.push(area);
        }
    }
}

/// Only changes are passed on, so what a game has set itself stands while no UI claims anything.
pub(crate) fn hand_over(_: &FrameEnded, services: &mut Services) -> SystemResult {
    services.lend(|claims: &mut Claims, rest| {
        let (raw, block) = (rest.get_mut::<RawInput>()?, mem::take(&mut claims.block));
        if mem::replace(&mut claims.told.0, block) != block {
            raw.set_block(block);
        }
        if claims.told.1 != claims.areas {
            raw.set_covered(claims.areas.iter().copied());
            claims.told.1.clone_from(&claims.areas);
        }
        claims.areas.clear();
        (claims.is_pointer_taken, claims.are_keys_taken) = (false, false);
        Ok(())
    })?
}

impl Ui {
    pub(crate) fn claim(&self, claims: &mut Claims) {
        if self.has_everything() {
            claims.block(Block::ALL);
        } else if self.has_keys() {
            claims.block(Block::KEYS | Block::PADS);
        }
        let solid = self.tree.iter().filter(|shown| shown.is_solid());
        solid.filter_map(Shown::visible).for_each(|area| claims.cover(area));
    }
}
