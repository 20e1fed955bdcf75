//! Keys and pads: working the widget that has the focus, and moving that.

use glam::Vec2;
use warpweft_backend_api::PlatformEvent;
use warpweft_input::{Button, Key};

use super::{Turn, UiIntent};
use crate::layout::distance_along;
use crate::widget::{Kind, Part};
use crate::{GridCell, Slider, Tabs};

impl Turn<'_> {
    pub(super) fn key(&mut self, event: &PlatformEvent) {
        match *event {
            PlatformEvent::Key { key, pressed: true, repeat: false } => {
                self.ui.spent = self.ui.editing().is_none().then_some(key);
                self.push(key.into());
            }
            PlatformEvent::Key { key, pressed: false, .. } => {
                self.ui.spent.take_if(|spent| *spent == key);
            }
            PlatformEvent::Text(character) if !self.has_spent_key() => self.type_in(character),
            _ => {}
        }
    }

    /// Whether this frame's characters come from a key that went down outside a field.
    fn has_spent_key(&self) -> bool {
        self.events.iter().any(|event| {
            matches!(*event, PlatformEvent::Key { key, pressed: true, .. } if Some(key) == self.ui.spent)
        })
    }

    /// Takes the pads' presses, and repeats the button that is held.
    pub(super) fn pads(&mut self) {
        let raw = self.raw;
        raw.presses().filter(|(_, pad)| pad.is_some()).for_each(|(button, _)| self.push(button));
        self.ui.held = self.ui.held.filter(|&(button, _)| raw.held(button));
        if let Some((button, wait)) = &mut self.ui.held {
            *wait -= self.seconds;
            if *wait <= 0.0 {
                *wait = (*wait + self.ruler.theme.feel.repeat_interval).max(0.0);
                let button = *button;
                self.obey(button);
            }
        }
    }

    fn push(&mut self, button: Button) {
        let wait = self.ruler.theme.feel.repeat_delay + self.seconds;
        self.ui.held = self.obey(button).then_some((button, wait));
    }

    /// Whether either of a pair of modifiers is down at this point of the frame.
    pub(super) fn holds(&self, modifiers: [Key; 2]) -> bool {
        modifiers.into_iter().any(|modifier| {
            let until_next = self.events[self.played..].iter().find_map(|event| match *event {
                PlatformEvent::Key { key, pressed, repeat: false } if key == modifier => {
                    Some(!pressed)
                }
                _ => None,
            });
            until_next.unwrap_or(self.raw.held(modifier))
        })
    }

    /// Says whether the button is one that repeats.
    fn obey(&mut self, button: Button) -> bool {
        if let Button::Key(key) = button
            && let Some(repeats) = self.edit(key)
        {
            return repeats;
        }
        let Some(&(_, intent)) = self.ui.controls.iter().find(|(known, _)| *known == button) else {
            return false;
        };
        let is_heard = self.ui.has_keys() || intent == UiIntent::Next;
        if !is_heard || self.holds([Key::AltLeft, Key::AltRight]) {
            return false;
        }
        (self.ui.focus.is_quiet, self.ui.mouse, self.ui.fling) = (false, None, None);
        let focus = self.ui.focus.widget.and_then(|widget| self.ui.tree.find(widget));
        match (intent, focus) {
            (UiIntent::Next, _) => self.next(focus, self.holds([Key::ShiftLeft, Key::ShiftRight])),
            (UiIntent::Cancel, _) => self.cancel(focus),
            (UiIntent::PreviousTab, _) => _ = self.turn_tab(focus, -1),
            (UiIntent::NextTab, _) => _ = self.turn_tab(focus, 1),
            (UiIntent::Accept, Some(index)) => _ = self.accept(index, button),
            (_, Some(index)) => {
                _ = self.steer(index, intent).or_else(|| self.travel(index, intent.direction()?));
            }
            (_, None) => {}
        }
        intent.repeats()
    }

    fn accept(&mut self, index: usize, button: Button) -> Option<()> {
        let (shown, carried) = (&self.ui.tree[index], self.ui.carried.take());
        let cell = GridCell { grid: shown.entity, index: shown.selected };
        let item = shown.marked().item;
        match carried {
            Some(carried) if carried != cell => self.drop_on(carried, index, item?),
            None if shown.can_lift(item, self.world) => self.ui.carried.replace(cell).map(drop),
            // The mark has been scrolled away from, and the player should see what they pick.
            None if item.is_some_and(|it| shown.slot(it).is_none() && shown.revealed == item) => {
                self.ui.tree[index].revealed.take().map(drop)
            }
            _ => self.activate(index, item, !matches!(button, Button::Key(_))),
        }
    }

    /// Lets the widget use an intent for itself.
    fn steer(&mut self, index: usize, intent: UiIntent) -> Option<()> {
        let shown = &self.ui.tree[index];
        let (at, count, columns) = (shown.selected, shown.cells.count, shown.cells.columns);
        let page = shown.cells.rows_in(shown.visible().unwrap_or(shown.rect).size().y);
        let page = page.saturating_sub(2).max(1) * columns;
        match shown.kind {
            Kind::Slider => {
                let slider = *self.widget::<Slider>(index)?;
                let share = match intent {
                    UiIntent::Left => slider.share_after(-1.0),
                    UiIntent::Right => slider.share_after(1.0),
                    UiIntent::PageDown => slider.share_after(-(slider.page as f32)),
                    UiIntent::PageUp => slider.share_after(slider.page as f32),
                    UiIntent::First => 0.0,
                    UiIntent::Last => 1.0,
                    _ => return None,
                };
                self.slide(index, share);
            }
            Kind::List | Kind::Grid if count > 0 => {
                let item = match intent {
                    UiIntent::Up => at.checked_sub(columns)?,
                    UiIntent::Down if at / columns < (count - 1) / columns => at + columns,
                    UiIntent::Left if at % columns > 0 => at - 1,
                    UiIntent::Right if (at + 1) % columns > 0 && at + 1 < count => at + 1,
                    UiIntent::PageUp => at.saturating_sub(page),
                    UiIntent::PageDown => at + page,
                    UiIntent::First => 0,
                    UiIntent::Last => count,
                    _ => return None,
                };
                self.select(index, item.min(count - 1));
                self.ui.focus.reveals = true;
            }
            kind => {
                let view = self.ui.tree.scrollers(index).next()?;
                let (line, page) = (self.line(), self.ui.tree[view].rect.size().y * 0.9);
                let pixels = match intent {
                    UiIntent::Up if kind == Kind::Scroll => -line,
                    UiIntent::Down if kind == Kind::Scroll => line,
                    UiIntent::PageUp => -page,
                    UiIntent::PageDown => page,
                    UiIntent::First => f32::MIN,
                    UiIntent::Last => f32::MAX,
                    _ => return None,
                };
                self.ui.tree[view].scroll_by(pixels, self.world).then_some(())?;
            }
        }
        Some(())
    }

    fn line(&self) -> f32 {
        self.ruler.px(self.ruler.theme.control_height)
    }

    fn next(&mut self, from: Option<usize>, goes_back: bool) {
        let (tree, world) = (&self.ui.tree, &*self.world);
        let all = || tree.scope().filter(|&index| tree.can_focus(index, world));
        let next = match goes_back {
            false => all().find(|&it| Some(it) > from).or_else(|| all().next()),
            true => all().rfind(|&it| Some(it) < from).or_else(|| all().next_back()),
        };
        next.into_iter().for_each(|index| self.focus(index, true));
    }

    /// Moves the focus in a direction. It leaves a scroll view only once that is at its end.
    fn travel(&mut self, from: usize, direction: Vec2) -> Option<()> {
        let view = self.ui.tree.scrollers(from).find(|&view| view != from);
        let inner =
            view.and_then(|view| self.nearest(from, direction, view..self.ui.tree[view].end));
        let pixels = direction.y * self.line() * 2.0;
        if inner.is_none() && view.is_some_and(|it| self.ui.tree[it].scroll_by(pixels, self.world))
        {
            return Some(());
        }
        let next = inner.or_else(|| self.nearest(from, direction, self.ui.tree.scope()))?;
        self.focus(next, true);
        Some(())
    }

    fn nearest(
        &self,
        from: usize,
        direction: Vec2,
        among: std::ops::Range<usize>,
    ) -> Option<usize> {
        let tree = &self.ui.tree;
        // Up and down, a control is as wide as the row that names it.
        let lane = |index: usize| {
            let row = tree[index].parent.map(|parent| &tree[parent]);
            let row = row.filter(|row| row.part == Some(Part::Labeled) && direction.y != 0.0);
            row.unwrap_or(&tree[index]).rect
        };
        let shown = &tree[from];
        let is_grid = shown.kind == Kind::Grid && shown.cells.count > 0;
        let start = if is_grid { shown.item_rect(shown.selected) } else { lane(from) };
        // What another scroll view has out of sight is not where it seems to be.
        let is_reached = |index: usize| {
            let view = tree.scrollers(index).find(|&view| view != index);
            tree[index].visible().is_some() || view.is_some_and(|it| among.start == it)
        };
        let others = among.clone().filter(|&it| it != from && tree.can_focus(it, self.world));
        let measure = |index| Some((index, distance_along(start, lane(index), direction)?));
        let nearest = others.filter(|&it| is_reached(it)).filter_map(measure);
        let (index, _) = nearest.min_by(|one, other| one.1.total_cmp(&other.1))?;
        // A strip of tabs is entered at the one that is open.
        let strip = tree[index].parent.filter(|&it| tree[it].part == Some(Part::Strip));
        let strip = strip.filter(|&strip| shown.parent != Some(strip));
        let open = strip.and_then(|strip| tree.children(strip).find(|&tab| tree[tab].is_chosen));
        Some(open.unwrap_or(index))
    }

    fn turn_tab(&mut self, focus: Option<usize>, by: isize) -> Option<()> {
        let tree = &self.ui.tree;
        let any = || tree.scope().find(|&index| tree[index].kind == Kind::Tabs);
        let around = focus.and_then(|focus| tree.owner(focus, Kind::Tabs));
        let index = around.filter(|index| tree.scope().contains(index)).or_else(any)?;
        let Tabs { selected, pages } = *self.world.get(tree[index].entity).ok()?;
        let page =
            (selected as isize).wrapping_add(by).checked_rem_euclid(pages as isize)? as usize;
        let tab = (index..tree[index].end).find(|&it| tree[it].part == Some(Part::Tab(page)))?;
        self.focus(tab, true);
        self.activate(tab, None, false)
    }
}
