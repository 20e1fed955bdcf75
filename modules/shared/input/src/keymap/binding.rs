//! A button, or a chord of them.

use std::fmt;

use crate::Button;

const MOST_MODIFIERS: usize = 3;

/// What sets an action off: a button, or a chord. Anything that is a [`Button`] converts into one.
///
/// Two chords are equal whatever the order of their modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// Sorted, with the empty places last.
    modifiers: [Option<Button>; MOST_MODIFIERS],
    button: Button,
}

impl Binding {
    /// A button that is pressed while up to three others are held. Shift, Control, Alt and Super
    /// count from either side of the keyboard.
    pub fn chord<const N: usize>(held: [impl Into<Button>; N], button: impl Into<Button>) -> Self {
        const { assert!(N <= MOST_MODIFIERS, "a chord has at most three modifiers") };
        Self::of(&held.map(Into::into), button.into())
    }

    fn of(held: &[Button], button: Button) -> Self {
        let mut modifiers = [None; MOST_MODIFIERS];
        for (place, modifier) in held.iter().map(|held| Some(held.either_side())).enumerate() {
            modifiers[place] = modifier.filter(|_| !modifiers.contains(&modifier));
        }
        modifiers.sort_unstable_by_key(|&modifier| (modifier.is_none(), modifier));
        Self { modifiers, button }
    }

    /// The binding that displays as `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let parts = name.splitn(MOST_MODIFIERS + 1, '+');
        let buttons = parts.map(Button::from_name).collect::<Option<Vec<_>>>()?;
        buttons.split_last().map(|(&button, held)| Self::of(held, button))
    }

    /// The button that is pressed last.
    pub fn button(&self) -> Button {
        self.button
    }

    /// The buttons that are held first.
    pub fn modifiers(&self) -> impl Iterator<Item = Button> + use<> {
        self.modifiers.into_iter().flatten()
    }
}

impl<B: Into<Button>> From<B> for Binding {
    fn from(button: B) -> Self {
        Self { modifiers: [None; MOST_MODIFIERS], button: button.into() }
    }
}

/// The name that saved keymaps have, such as `ControlLeft+S`.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.modifiers().try_for_each(|modifier| write!(f, "{modifier}+"))?;
        write!(f, "{}", self.button)
    }
}
