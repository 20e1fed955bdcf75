//! Which widget keys and pads work, as widgets come and go.

use std::mem;

use warpweft_ecs::{Entity, World};

use super::Tree;
use crate::Conversation;
use crate::widget::{Kind, Part};

#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) widget: Option<Entity>,
    /// The pointer was used last, so there is no ring.
    pub(crate) is_quiet: bool,
    /// It is to be scrolled into view.
    pub(crate) reveals: bool,
    requested: Option<Entity>,
    /// Each dialog that is open, with what had the focus before it.
    traps: Vec<(Entity, Option<Entity>)>,
}

impl Focus {
    pub(crate) fn request(&mut self, widget: Option<Entity>) {
        self.requested = widget;
        self.widget = widget.and(self.widget);
    }

    pub(super) fn take_reveal(&mut self) -> Option<Entity> {
        self.widget.filter(|_| mem::take(&mut self.reveals))
    }

    /// Keeps the focus on something that can have it.
    pub(super) fn settle(&mut self, tree: &Tree, world: &World) {
        while let Some((_, before)) = self.traps.pop_if(|(trap, _)| tree.find(*trap).is_none()) {
            self.widget = before;
        }
        let modal = tree.modal.map(|modal| tree[modal].entity);
        if let Some(modal) = modal.filter(|&it| self.traps.last().is_none_or(|top| top.0 != it)) {
            self.traps.retain(|&(trap, _)| trap != modal);
            self.traps.push((modal, self.widget));
        }

        let all = || tree.scope().filter(|&it| tree.can_focus(it, world)).map(|it| &tree[it]);
        let among = |widget: Option<Entity>| widget.filter(|&it| all().any(|own| own.entity == it));
        let kept = among(self.widget);
        let wanted = among(self.requested.take())
            .or_else(|| Some(all().find(|it| it.is_new && it.style.takes_focus)?.entity));
        let next = wanted.or(kept).or_else(|| {
            let heirs = all().filter(|it| modal.is_some() || (it.is_new && self.widget.is_some()));
            let heir = heirs.min_by_key(|it| {
                let is_aside =
                    matches!(it.part, Some(Part::Close | Part::Tab(_) | Part::Option(_)));
                (!it.style.takes_focus, is_aside && !it.is_chosen, !it.is_new)
            });
            Some(heir?.entity)
        });
        self.reveals |= wanted.is_some() || next != kept;
        self.widget = next;
    }
}

impl Tree {
    pub(crate) fn can_focus(&self, index: usize, world: &World) -> bool {
        let shown = &self[index];
        let has_control = || (index + 1..shown.end).any(|inner| self.can_focus(inner, world));
        let is_worked = match shown.kind {
            Kind::Scroll => shown.reach > 0.0 && !has_control(),
            Kind::Conversation => !world.get(shown.entity).is_ok_and(Conversation::is_asking),
            kind => kind.is_control(),
        };
        is_worked && shown.is_enabled && shown.allows_focus
    }
}
