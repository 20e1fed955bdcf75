//! A player with one device, who finds things on the screen by their words.

use warpweft::backend::{PadId, PlatformEvent, TouchPhase};
use warpweft::i18n::Message;
use warpweft::prelude::*;
use warpweft::ui::{Grid, List, Tip, Ui};

use crate::rig::Rig;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hand {
    Mouse,
    Keys,
    Pad,
    Touch,
}

/// A widget, or one of its items.
pub(crate) type Target = (Entity, Option<usize>);

impl Rig {
    pub(crate) fn ui(&self) -> &Ui {
        self.overlay().resource().unwrap()
    }

    pub(crate) fn widget<C: Component>(&self) -> Entity {
        let mut all = self.ui().widgets().filter(|&it| self.overlay().get::<C>(it).is_ok());
        all.next().unwrap()
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.ui().texts().any(|shown| shown.text.contains(text))
    }

    /// The frontmost control that says this, or has it as its tip.
    pub(crate) fn find(&self, words: Message) -> Target {
        use warpweft::ui::{PushButton, Toggle};
        let (world, text, wanted) = (self.overlay(), self.say(&words), words.into());
        let is_control =
            |it| world.get::<PushButton>(it).is_ok() || world.get::<Toggle>(it).is_ok();
        let says = |it| {
            world.get(it).is_ok_and(|tip: &Tip| tip.0 == wanted)
                || world.get(it).is_ok_and(|button: &PushButton| button.words == wanted)
        };
        let shown = self.ui().texts().rev().filter(|shown| shown.text == text);
        let mut owners = shown.filter_map(|shown| {
            let parent = |&it: &Entity| Some(world.get::<ChildOf>(it).ok()?.0);
            std::iter::successors(Some(shown.widget), parent).find(|&it| is_control(it))
        });
        let found = self.ui().widgets().filter(|&it| says(it)).last().or_else(|| owners.next());
        (found.unwrap_or_else(|| panic!("nothing says {text:?}")), None)
    }

    pub(crate) fn place_of(&self, (widget, item): Target) -> Rect {
        item.map_or(self.ui().rect(widget), |item| self.ui().item_rect(widget, item)).unwrap()
    }

    fn cursor(&self) -> Target {
        let (widget, world) = (self.ui().focused().unwrap(), self.overlay());
        let row = world.get(widget).map(|list: &List| list.selected);
        (widget, row.or(world.get(widget).map(|grid: &Grid| grid.selected)).ok())
    }
}

impl Hand {
    pub(crate) fn points(self) -> bool {
        matches!(self, Self::Mouse | Self::Touch)
    }

    /// Taps the one of the two that it has.
    pub(crate) fn tap(self, rig: &mut Rig, key: Key, button: PadButton) {
        for pressed in [true, false] {
            let event = match self {
                Self::Keys => PlatformEvent::Key { key, pressed, repeat: false },
                Self::Pad => PlatformEvent::PadButton { pad: PadId(0), button, pressed },
                _ => panic!("{self:?} has no buttons"),
            };
            rig.frames(1, &[event]);
        }
    }

    pub(crate) fn drag(self, rig: &mut Rig, from: Vec2, to: Vec2) {
        use TouchPhase::*;
        for (phase, at) in [(Started, from), (Moved, to), (Moved, to), (Ended, to)] {
            let (button, position) = (MouseButton::Left, at.into());
            let event = match (self, phase) {
                (Self::Touch, _) => PlatformEvent::Touch { id: 1, phase, position },
                (_, Moved) => PlatformEvent::MouseMoved { position },
                _ => PlatformEvent::MouseButton { button, pressed: phase == Started, position },
            };
            rig.frames(1, &[event]);
        }
        rig.frames(1, &[]);
    }

    /// Scrolls it into sight, or moves the focus to it.
    pub(crate) fn reach(self, rig: &mut Rig, target: Target) {
        for _ in 0..40 {
            let to = rig.place_of(target);
            if self.points() {
                if rig.ui().visible_rect(target.0).is_some_and(|it| it.contains(to.center())) {
                    return;
                }
                let middle =
                    rig.ui().visible_rect(target.0).map_or(rig.size() / 2.0, |it| it.center());
                let (position, delta) = (middle.into(), [0.0, (middle.y - to.center().y).signum()]);
                match self {
                    Self::Touch => self.drag(rig, middle, middle + Vec2::from(delta) * 60.0),
                    _ => rig.frames(
                        1,
                        &[PlatformEvent::MouseMoved { position }, PlatformEvent::Wheel { delta }],
                    ),
                }
                rig.frames(20, &[]);
                continue;
            }
            if rig.cursor() == target {
                return;
            }
            let from = rig.place_of(rig.cursor());
            let (key, button) = match () {
                _ if self == Self::Keys && rig.cursor().0 != target.0 => {
                    (Key::Tab, PadButton::Select)
                }
                _ if to.min.y >= from.max.y => (Key::Down, PadButton::Down),
                _ if to.max.y <= from.min.y => (Key::Up, PadButton::Up),
                _ if to.min.x > from.min.x => (Key::Right, PadButton::Right),
                _ => (Key::Left, PadButton::Left),
            };
            self.tap(rig, key, button);
        }
        panic!("{self:?} cannot reach what is at {:?}", rig.place_of(target));
    }

    pub(crate) fn pick(self, rig: &mut Rig, target: Target) {
        self.reach(rig, target);
        if self.points() {
            let at = rig.place_of(target).center();
            self.drag(rig, at, at);
        } else {
            self.tap(rig, Key::Enter, PadButton::South);
        }
    }

    pub(crate) fn press(self, rig: &mut Rig, words: Message) {
        self.pick(rig, rig.find(words));
    }

    /// Presses a button that keys and pads have a shortcut for.
    pub(crate) fn shortcut(self, rig: &mut Rig, words: Message, key: Key, button: PadButton) {
        if self.points() { self.press(rig, words) } else { self.tap(rig, key, button) }
    }
}
