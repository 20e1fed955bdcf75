//! What a UI keeps from the game.

use warpweft_backend_api::MouseButton;
use warpweft_runtime::math::{Rect, Vec2};

use super::RawInput;

/// The devices whose presses a UI is keeping from the game's actions. Releases always pass, so
/// nothing sticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub(super) keys: bool,
    pub(super) pointer: bool,
    pub(super) pads: bool,
}

impl Block {
    /// Everything reaches the game.
    pub const NONE: Self = Self { keys: false, pointer: false, pads: false };
    /// The keyboard, as while a text field has the focus.
    pub const KEYS: Self = Self { keys: true, ..Self::NONE };
    /// The mouse, its wheel and touches.
    pub const POINTER: Self = Self { pointer: true, ..Self::NONE };
    /// Gamepads.
    pub const PADS: Self = Self { pads: true, ..Self::NONE };
    /// Every device, as under a dialog.
    pub const ALL: Self = Self { keys: true, pointer: true, pads: true };
}

impl std::ops::BitOr for Block {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let Self { keys, pointer, pads } = other;
        Self { keys: self.keys | keys, pointer: self.pointer | pointer, pads: self.pads | pads }
    }
}

/// A mouse button or a finger going down, for [`RawInput::ignore_presses`] to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// In physical pixels.
    pub position: Vec2,
    /// `None` for a finger.
    pub button: Option<MouseButton>,
}

#[derive(Default)]
pub(super) struct Filter {
    pub(super) block: Block,
    covered: Vec<Rect>,
    ignores: Option<Box<dyn Fn(&Press) -> bool + Send + Sync>>,
}

impl Filter {
    pub(super) fn covers(&self, position: Option<Vec2>) -> bool {
        let is_over = |position| self.covered.iter().any(|area| area.contains(position));
        self.block.pointer || position.is_some_and(is_over)
    }

    pub(super) fn swallows(&self, press: &Press) -> bool {
        self.covers(Some(press.position))
            || self.ignores.as_ref().is_some_and(|ignores| ignores(press))
    }
}

/// # Keeping input from the game
/// These judge presses as they arrive, from the next frame until they are changed. What they
/// swallow is still in the raw state, for the UI to read.
impl RawInput {
    /// Blocks whole devices.
    pub fn set_block(&mut self, block: Block) {
        self.filter.block = block;
    }

    /// The devices that are blocked.
    pub fn block(&self) -> Block {
        self.filter.block
    }

    /// Says where the UI is. A click, a touch or a turn of the wheel that starts there is its own.
    pub fn set_covered(&mut self, areas: impl IntoIterator<Item = Rect>) {
        self.filter.covered.clear();
        self.filter.covered.extend(areas);
    }

    /// Names further presses that the game's pointer ignores, in place of any earlier rule.
    pub fn ignore_presses(&mut self, rule: impl Fn(&Press) -> bool + Send + Sync + 'static) {
        self.filter.ignores = Some(Box::new(rule));
    }
}
