//! From one player's buttons to their actions.

use warpweft_backend_api::{Key, PadAxis};
use warpweft_runtime::math::Vec2;

use crate::controls::{Values, quantize};
use crate::raw::{Change, Source, USUAL_DOWN};
use crate::{Action, Binding, Button, Controls, Keymap, Tuning};

/// A button that is down.
struct Down {
    source: Source,
    value: f32,
    /// The same, past the dead zone.
    strength: f32,
    /// How many modifiers the longest chord had when it went down. No shorter binding counts until
    /// it comes up, so letting go of Control before S does not walk backwards.
    chord: usize,
}

pub(crate) struct Player<A> {
    pub(crate) keymap: Keymap<A>,
    /// In the order in which they went down.
    down: Vec<Down>,
    pub(crate) frame: Controls<A>,
    /// The presses, releases, turns and zooms that no step has had. Its other fields are unused.
    pub(crate) pending: Controls<A>,
    /// The right stick's radians a second.
    pub(crate) turn_rate: Vec2,
}

impl<A: Action> Player<A> {
    pub(crate) fn new(keymap: Keymap<A>) -> Self {
        let (frame, pending) = Default::default();
        Self { keymap, down: Vec::with_capacity(USUAL_DOWN), frame, pending, turn_rate: Vec2::ZERO }
    }

    /// Takes in a button's move, and returns whether that can change an action.
    pub(crate) fn apply(&mut self, change: &Change, tuning: &Tuning) -> bool {
        let Change { source, to: value, is_swallowed, .. } = *change;
        let place = self.down.iter().position(|down| down.source == source);
        if is_swallowed && value > place.map_or(0.0, |place| self.down[place].value) {
            return false;
        }
        let strength = if source.button.is_analog() { tuning.strength(value) } else { value };
        match place.map(|place| &mut self.down[place]) {
            Some(down) if down.strength > 0.0 && strength > 0.0 => {
                (down.value, down.strength) = (value, strength);
            }
            _ => {
                self.forget(|other| other == source);
                let own =
                    self.keymap.iter().filter(|(_, binding)| binding.button() == source.button);
                let chord =
                    own.filter_map(|(_, it)| chord_length(it, &self.down)).max().unwrap_or(0);
                self.down.extend((value > 0.0).then_some(Down { source, value, strength, chord }));
            }
        }
        true
    }

    pub(crate) fn forget(&mut self, is_chosen: impl Fn(Source) -> bool) {
        self.down.retain(|down| !is_chosen(down.source));
    }

    /// Works the actions out again. One that is no longer held is released. One that is newly held
    /// is pressed only if `may_press`: a button did it, and not a change of bindings or enabling.
    pub(crate) fn resolve(&mut self, is_enabled: bool, may_press: bool) {
        let mut values = Values::default();
        for (place, down) in self.down.iter().enumerate().filter(|_| is_enabled) {
            for (action, binding) in self.keymap.iter() {
                if binding.button() == down.source.button
                    && chord_length(binding, &self.down[..place]) == Some(down.chord)
                {
                    let value = &mut values.0[action.index()];
                    *value = quantize(down.strength).max(*value);
                }
            }
        }
        let (before, after) = (self.frame.values.held(), values.held());
        self.frame.values = values;
        for controls in [&mut self.frame, &mut self.pending] {
            controls.pressed |= if may_press { after & !before } else { 0 };
            controls.released |= before & !after;
        }
    }

    /// The way that those keys point, no longer than 1. One that ends a chord does not count.
    pub(crate) fn wasd_and_arrows(&self) -> Vec2 {
        let held = |keys: [Key; 2]| {
            let is_one = |down: &Down| keys.map(Button::Key).contains(&down.source.button);
            f32::from(self.down.iter().any(|down| down.chord == 0 && is_one(down)))
        };
        let x = held([Key::D, Key::Right]) - held([Key::A, Key::Left]);
        let y = held([Key::S, Key::Down]) - held([Key::W, Key::Up]);
        Vec2::new(x, y).clamp_length_max(1.0)
    }

    /// The stick that is pushed furthest along each axis, of all the player's pads.
    pub(crate) fn stick(&self, axes: [PadAxis; 2]) -> Vec2 {
        let half = |button| {
            let own = self.down.iter().filter(|down| down.source.button == button);
            own.map(|down| down.value).fold(0.0, f32::max)
        };
        axes.map(|axis| half(Button::Positive(axis)) - half(Button::Negative(axis))).into()
    }
}

/// How many modifiers a binding has, if all of them are among `down`.
fn chord_length(binding: Binding, down: &[Down]) -> Option<usize> {
    let is_down = |modifier| {
        down.iter().any(|down| down.strength > 0.0 && down.source.button.either_side() == modifier)
    };
    binding.modifiers().all(is_down).then(|| binding.modifiers().count())
}
