//! What a press does, whichever device it came from.

use super::Turn;
use crate::event::emit;
use crate::widget::{Kind, Manner, Part};
use crate::{
    Conversation, Deed, Dialog, Grid, GridCell, List, Select, Slider, Split, Tabs, Toggle,
};

impl Turn<'_> {
    pub(super) fn focus(&mut self, index: usize, reveals: bool) {
        let widget = self.ui.tree[index].entity;
        self.ui.focus.reveals |= reveals;
        if self.ui.focus.widget.replace(widget) != Some(widget) {
            self.emit(index, Deed::Focused);
        }
    }

    /// Presses a widget, or one of its items. `has_no_keys` says that it was by a finger or a pad.
    pub(super) fn activate(
        &mut self,
        index: usize,
        item: Option<usize>,
        has_no_keys: bool,
    ) -> Option<()> {
        let shown = &self.ui.tree[index];
        (shown.is_enabled && self.world.contains(shown.entity)).then_some(())?;
        match shown.kind {
            Kind::Button => {
                self.emit(index, Deed::Pressed);
                self.play_part(index)?;
            }
            Kind::Toggle => {
                let toggle = self.widget::<Toggle>(index)?;
                toggle.checked ^= true;
                let deed = Deed::Toggled(toggle.checked);
                self.emit(index, deed);
            }
            Kind::Select => self.ui.open = Some(shown.entity),
            Kind::Field => self.ui.open = has_no_keys.then_some(shown.entity),
            Kind::List | Kind::Grid => self.pick(index, item?)?,
            _ => self.read_on(self.ui.tree.owner(index, Kind::Conversation)?)?,
        }
        Some(())
    }

    /// Does what a button of the kit is for.
    fn play_part(&mut self, index: usize) -> Option<()> {
        let tree = &self.ui.tree;
        match tree[index].part? {
            Part::Tab(page) => self.select(tree.owner(index, Kind::Tabs)?, page),
            Part::Option(option) => {
                self.select(tree.owner(index, Kind::Select)?, option);
                self.ui.open = None;
            }
            Part::Answer(answer) => {
                let dialog = tree.lineage(index).find(|&index| tree[index].is_modal())?;
                self.close(dialog, Deed::Picked(answer));
            }
            Part::Close => self.cancel(Some(index)),
            _ => {}
        }
        Some(())
    }

    fn pick(&mut self, index: usize, item: usize) -> Option<()> {
        self.select(index, item);
        let tree = &self.ui.tree;
        if tree[index].part == Some(Part::Keys) {
            return self.press_key(*self.ruler.theme.keyboard.get(item)?);
        }
        tree[index].slot(item).is_none_or(|slot| !slot.item.disabled).then_some(())?;
        let pane = tree.lineage(index).find(|&index| tree[index].part == Some(Part::FirstPane));
        let split = pane.and_then(|pane| tree[pane].parent).filter(|_| self.ui.setting.is_narrow());
        self.emit(index, Deed::Picked(item));
        self.widget::<Split>(split?)?.shows_second = true;
        Some(())
    }

    pub(super) fn select(&mut self, index: usize, item: usize) {
        let selected = match self.ui.tree[index].kind {
            Kind::Tabs => self.widget(index).map(|it: &mut Tabs| &mut it.selected),
            Kind::Select => self.widget(index).map(|it: &mut Select| &mut it.selected),
            Kind::List => self.widget(index).map(|it: &mut List| &mut it.selected),
            _ => self.widget(index).map(|it: &mut Grid| &mut it.selected),
        };
        if selected.is_some_and(|selected| std::mem::replace(selected, item) != item) {
            self.ui.tree[index].selected = item;
            self.emit(index, Deed::Selected(item));
        }
    }

    pub(super) fn slide(&mut self, index: usize, share: f32) {
        let Ok(slider) = self.world.get::<Slider>(self.ui.tree[index].entity) else { return };
        if let Some(value) = slider.value_at(share).filter(|&value| value != slider.value) {
            self.widget(index).into_iter().for_each(|it: &mut Slider| it.value = value);
            self.emit(index, Deed::Slid(value));
        }
    }

    pub(super) fn drop_on(&mut self, from: GridCell, index: usize, item: usize) -> Option<()> {
        let shown = &self.ui.tree[index];
        let to = GridCell { grid: shown.entity, index: item };
        let is_open = shown.is_enabled && !shown.slot(item)?.item.disabled;
        (is_open && from != to && self.world.get::<Grid>(to.grid).ok()?.movable).then_some(())?;
        self.select(index, item);
        emit(self.world, from.grid, Deed::Moved(from, to));
        Some(())
    }

    /// Finishes a conversation's page, or turns it.
    pub(super) fn read_on(&mut self, index: usize) -> Option<()> {
        let conversation = self.widget::<Conversation>(index)?;
        if conversation.is_typing() {
            conversation.typed = f32::INFINITY;
        } else if conversation.page + 1 < conversation.pages {
            (conversation.page, conversation.typed) = (conversation.page + 1, 0.0);
        } else if !conversation.has_choices {
            self.close(index, Deed::Closed);
        }
        Some(())
    }

    /// Backs out of the innermost thing that the player is in.
    pub(super) fn cancel(&mut self, from: Option<usize>) {
        if self.ui.carried.take().is_some() || self.ui.open.take().is_some() {
            return;
        }
        let (tree, world) = (&self.ui.tree, &*self.world);
        let is_inner = |index: usize| {
            let shows_second =
                world.get(tree[index].entity).is_ok_and(|it: &Split| it.shows_second);
            tree[index].is_modal() || (shows_second && self.ui.setting.is_narrow())
        };
        let inner = from.and_then(|from| tree.lineage(from).find(|&index| is_inner(index)));
        let Some(index) = inner.or(tree.modal) else { return self.ui.focus.widget = None };
        match world.get(tree[index].entity) {
            _ if !tree[index].is_enabled => {}
            Ok(Dialog { manner: Manner::Menu }) => self.emit(index, Deed::Closed),
            Ok(_) => self.close(index, Deed::Closed),
            Err(_) => {
                self.widget(index).into_iter().for_each(|it: &mut Split| it.shows_second = false);
                self.widget(index)
                    .into_iter()
                    .for_each(|it: &mut Conversation| it.typed = f32::INFINITY);
            }
        }
    }

    fn close(&mut self, index: usize, deed: Deed) {
        self.emit(index, deed);
        let dialog = self.ui.tree[index].entity;
        // As a command, so that a refusal is reported.
        self.world.commands().despawn(dialog);
        self.ui.focus.widget = None;
        let end = self.ui.tree[index].end;
        self.ui.tree[index..end].iter_mut().for_each(|shown| shown.is_enabled = false);
    }
}
