//! What keys and a pad's buttons mean.

use glam::Vec2;
use warpweft_input::{Button, Key, PadAxis, PadButton};

/// What a key or a pad's button [means](crate::UiModule::with_control) to the UI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiIntent {
    /// The arrow key, the pad's cross and the left stick. So it is with the next three.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// The next widget in the tree, or with Shift the one before: Tab, and the pad's Select. It is
    /// the one intent that is heard while nothing has the focus.
    Next,
    /// Enter, Space and the pad's South.
    Accept,
    /// Escape, and the pad's East.
    Cancel,
    /// Page Up, and the left trigger.
    PageUp,
    /// Page Down, and the right trigger.
    PageDown,
    /// Home.
    First,
    /// End.
    Last,
    /// The left bumper.
    PreviousTab,
    /// The right bumper.
    NextTab,
}

impl UiIntent {
    pub(crate) fn defaults() -> Vec<(Button, Self)> {
        use Button::{Negative, Pad, Positive};
        let all: [(Self, &[Button]); 13] = [
            (Self::Up, &[Key::Up.into(), Pad(PadButton::Up), Negative(PadAxis::LeftY)]),
            (Self::Down, &[Key::Down.into(), Pad(PadButton::Down), Positive(PadAxis::LeftY)]),
            (Self::Left, &[Key::Left.into(), Pad(PadButton::Left), Negative(PadAxis::LeftX)]),
            (Self::Right, &[Key::Right.into(), Pad(PadButton::Right), Positive(PadAxis::LeftX)]),
            (Self::Next, &[Key::Tab.into(), Pad(PadButton::Select)]),
            (
                Self::Accept,
                &[
                    Key::Enter.into(),
                    Key::NumpadEnter.into(),
                    Key::Space.into(),
                    Pad(PadButton::South),
                ],
            ),
            (Self::Cancel, &[Key::Escape.into(), Pad(PadButton::East)]),
            (Self::PageUp, &[Key::PageUp.into(), Positive(PadAxis::LeftTrigger)]),
            (Self::PageDown, &[Key::PageDown.into(), Positive(PadAxis::RightTrigger)]),
            (Self::First, &[Key::Home.into()]),
            (Self::Last, &[Key::End.into()]),
            (Self::PreviousTab, &[Pad(PadButton::LeftBumper)]),
            (Self::NextTab, &[Pad(PadButton::RightBumper)]),
        ];
        all.iter()
            .flat_map(|&(intent, buttons)| buttons.iter().map(move |&it| (it, intent)))
            .collect()
    }

    pub(super) fn direction(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            _ => None,
        }
    }

    pub(super) fn repeats(self) -> bool {
        self.direction().is_some() || matches!(self, Self::Next | Self::PageUp | Self::PageDown)
    }
}
