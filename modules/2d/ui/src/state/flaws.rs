//! Checking a screen, for a game's tests.

use std::fmt;

use warpweft_ecs::Entity;
use warpweft_stage::Rect;

use super::{Shown, Ui};
use crate::layout::{grown, has_area};
use crate::{Place, ShownText};

/// Something that a player would see as broken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Flaw {
    /// This text of a widget is cut short, or runs out of it.
    Cut(Entity, String),
    /// A widget, at this place, runs out of its parent or off the screen.
    Spills(Entity, Rect),
    /// Two siblings, or two plain roots of one layer, share this part of the screen.
    Overlap([Entity; 2], Rect),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cut(widget, text) => write!(f, "{text:?} does not fit in {widget:?}"),
            Self::Spills(widget, Rect { min, max }) => {
                write!(f, "{widget:?}, from {min} to {max}, runs out of its parent")
            }
            Self::Overlap([one, other], Rect { min, max }) => {
                write!(f, "{one:?} and {other:?} overlap from {min} to {max}")
            }
        }
    }
}

impl Ui {
    /// What is cut off or overlaps in the last picture. Being scrolled out of sight is no flaw.
    pub fn flaws(&self) -> Vec<Flaw> {
        let cut = |text: ShownText<'_>| text.cut.then(|| Flaw::Cut(text.widget, text.text.into()));
        let mut flaws = Vec::from_iter(self.texts().filter_map(cut));
        for (index, shown) in self.tree.iter().enumerate() {
            let parent = shown.parent.filter(|_| !shown.is_popup()).map(|it| &self.tree[it]);
            // A pixel is allowed for rounding.
            let mut room = grown(parent.map_or(self.setting.screen, |parent| parent.rect), 1.0);
            if parent.is_some_and(|parent| parent.kind.scrolls()) {
                (room.min.y, room.max.y) = (f32::MIN, f32::MAX);
            }
            if room.union(shown.rect) != room {
                flaws.push(Flaw::Spills(shown.entity, shown.rect));
            }
            let siblings = self.tree[..index].iter().filter(|other| must_part(shown, other));
            flaws.extend(siblings.filter_map(|other| {
                let shared = other.rect.intersection(shown.rect);
                let flaw = Flaw::Overlap([other.entity, shown.entity], shared);
                has_area(&grown(shared, -0.5)).then_some(flaw)
            }));
        }
        flaws
    }
}

fn must_part(one: &Shown, other: &Shown) -> bool {
    let takes_room = |it: &Shown| match it.parent {
        Some(_) => !it.floats(),
        None => !it.is_modal() && it.style.place != Some(Place::Fill) && it.visible().is_some(),
    };
    let are_level = one.parent == other.parent && one.style.layer == other.style.layer;
    are_level && takes_room(one) && takes_room(other)
}
