//! Which buttons do what.

mod binding;
mod saved;

pub use binding::Binding;
pub use saved::SavedKeymap;

use crate::{Action, Button, InputError};

/// One player's bindings. An action can have any number, and the strongest gives its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap<A> {
    entries: Vec<(A, Binding)>,
    reserved: Vec<Button>,
}

impl<A> Default for Keymap<A> {
    fn default() -> Self {
        Self { entries: Vec::new(), reserved: Vec::new() }
    }
}

impl<A: Action> Keymap<A> {
    /// Gives an action one more binding, which other actions may have too. This is the game's way
    /// to bind, and it may use reserved buttons.
    pub fn bind(&mut self, action: A, binding: impl Into<Binding>) {
        let entry = (action, binding.into());
        if !self.entries.contains(&entry) {
            self.entries.push(entry);
        }
    }

    /// Takes a binding from an action, and returns whether it had it.
    pub fn unbind(&mut self, action: A, binding: impl Into<Binding>) -> bool {
        let entry = (action, binding.into());
        self.entries.extract_if(.., |other| *other == entry).count() > 0
    }

    /// Keeps the player from giving a button away, or taking it from the actions that have it.
    pub fn reserve(&mut self, button: impl Into<Button>) {
        let button = button.into();
        if !self.reserved.contains(&button) {
            self.reserved.push(button);
        }
    }

    /// The player's way to bind: gives `new` to this action alone, in the place of `old` or else
    /// after its other bindings. It returns the actions that have lost `new`.
    ///
    /// # Errors
    /// [`InputError::Reserved`], with nothing changed, if either uses a reserved button.
    pub fn rebind(
        &mut self,
        action: A,
        old: Option<Binding>,
        new: impl Into<Binding>,
    ) -> Result<Vec<A>, InputError> {
        let new = new.into();
        if let Some(button) = [new].into_iter().chain(old).find_map(|it| self.reserved_in(it)) {
            return Err(InputError::Reserved { button });
        }
        let is_old = |entry: &(A, Binding)| (entry.0, Some(entry.1)) == (action, old);
        let holders = self.entries.extract_if(.., |entry| entry.1 == new && !is_old(entry));
        let losers = holders.map(|(holder, _)| holder).filter(|&holder| holder != action).collect();
        match self.entries.iter_mut().find(|entry| is_old(entry)) {
            Some(entry) => entry.1 = new,
            None => self.entries.push((action, new)),
        }
        Ok(losers)
    }

    /// An action's bindings, in the order in which they were made.
    pub fn bindings(&self, action: A) -> impl Iterator<Item = Binding> {
        self.iter().filter(move |entry| entry.0 == action).map(|(_, binding)| binding)
    }

    /// Every binding, with its action.
    pub fn iter(&self) -> impl Iterator<Item = (A, Binding)> {
        self.entries.iter().copied()
    }

    fn reserved_in(&self, binding: Binding) -> Option<Button> {
        let is_used = |button: Button| {
            button == binding.button() || binding.modifiers().any(|it| it == button.either_side())
        };
        self.reserved.iter().copied().find(|&button| is_used(button))
    }

    /// The same, with only what is on a gamepad.
    pub(crate) fn for_pads(&self) -> Self {
        let is_on_pad = |button: Button| button.is_analog() || matches!(button, Button::Pad(_));
        let entries = self.iter().filter(|(_, binding)| is_on_pad(binding.button())).collect();
        Self { entries, reserved: self.reserved.clone() }
    }
}
