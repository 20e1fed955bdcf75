//! Reading the widgets' components. Each is compared with what was last read, so a write of an
//! equal value costs nothing, and a restore needs no notice.

use glam::{Vec2, vec2};
use warpweft_ecs::{Error, World};
use warpweft_runtime::math::clamp;

use super::{Setting, Shown, Tree};
use crate::layout::BOX_PADDING;
use crate::source::Others;
use crate::text::{Look, Ruler};
use crate::widget::{Kind, Manner, Part, Slot};
use crate::{
    Bar, Dialog, Grid, Label, List, PixelImage, Place, PushButton, Select, Style, Tabs, TextField,
    Tip, Toggle, Words,
};

/// How wide a slider, a bar, a field or a select would like to be, in units.
const CONTROL_WIDTH: f32 = 200.0;
const MOST_CELLS: usize = 4096;

impl Tree {
    pub(super) fn sync(
        &mut self,
        world: &World,
        others: Others<'_>,
        setting: &Setting,
        ruler: &mut Ruler<'_>,
    ) {
        let is_stale = std::mem::replace(&mut self.epoch, setting.epoch) != setting.epoch;
        for index in 0..self.len() {
            let is_restyled = self.sync_style(index, world, setting);
            // A widget that has lost its component keeps what it had.
            let is_resized = self[index].sync(world, others, setting.epoch, ruler).unwrap_or(false);
            if is_stale || is_restyled || is_resized {
                self.unsettle(index);
            }
        }
        self.modal = self.iter().rposition(Shown::is_modal);
    }

    /// Makes the float that a widget is in due a layout.
    fn unsettle(&mut self, index: usize) {
        let float = self.lineage(index).find(|&index| self[index].floats());
        self[float.unwrap_or(index)].laid_in = None;
    }

    /// Says whether its layout may have changed.
    fn sync_style(&mut self, index: usize, world: &World, setting: &Setting) -> bool {
        let entity = self[index].entity;
        let (kind, part) = (world.get(entity).copied().unwrap_or_default(), world.get(entity).ok());
        let mut style = world.get(entity).map_or(Style::default(), |style: &Style| style.sane());
        if kind == Kind::Split {
            style.horizontal = !setting.is_narrow();
        }
        let is_window = |dialog: &Dialog| dialog.manner == Manner::Window;
        if setting.is_touch && kind == Kind::Dialog && world.get(entity).is_ok_and(is_window) {
            (style.place, style.margin) = (Some(Place::Fill), None);
        }
        let owner = |kind| Some(self[self.owner(index, kind)?].entity);
        let is_chosen = match part {
            Some(&Part::Tab(own)) => (owner(Kind::Tabs).and_then(|it| world.get(it).ok()))
                .is_some_and(|tabs: &Tabs| tabs.selected == own),
            Some(&Part::Option(own)) => (owner(Kind::Select).and_then(|it| world.get(it).ok()))
                .is_some_and(|select: &Select| select.selected == own),
            _ => false,
        };
        let parent = self[index].parent.map(|parent| &self[parent]);
        let is_enabled = parent.is_none_or(|parent| parent.is_enabled) && !style.disabled;
        let is_allowed =
            parent.is_none_or(|it| it.allows_focus) || part.is_some_and(|it| it.is_popup());

        let shown = &mut self[index];
        let was_placed = shown.style.place.is_some();
        let unmoved = Style { disabled: style.disabled, ..shown.style };
        let has_changed = (shown.kind, unmoved) != (kind, style);
        (shown.kind, shown.part, shown.style) = (kind, part.copied(), style);
        (shown.is_enabled, shown.allows_focus) = (is_enabled, is_allowed && !style.skips_focus);
        (shown.is_chosen, shown.has_tip) = (is_chosen, world.has::<Tip>(entity));
        if let Some(parent) = shown.parent.filter(|_| style.place.is_some() && !was_placed) {
            // Its siblings close up behind it.
            self.unsettle(parent);
        }
        has_changed
    }

    /// Fills the slots of lists and grids.
    pub(super) fn fetch_items(
        &mut self,
        world: &World,
        others: Others<'_>,
        epoch: u64,
        ruler: &mut Ruler<'_>,
    ) {
        for shown in self.iter_mut().filter(|shown| shown.cells.count > 0) {
            let (entity, look) = (shown.entity, ruler.look(None));
            let (items, slots, small) = match (world.get::<List>(entity), world.get::<Grid>(entity))
            {
                (Ok(list), _) => (&list.items, shown.cells.rows_in(shown.rect.size().y), look),
                (_, Ok(grid)) => {
                    let small = Look { is_bold: true, ..ruler.look(Some(ruler.theme.small_size)) };
                    (&grid.items, shown.cells.count, small)
                }
                _ => continue,
            };
            shown.slots.resize_with(slots, Slot::default);
            for index in shown.fetched() {
                let slot = &mut shown.slots[index % slots];
                items.fetch(slot, index, world, others);
                slot.words.set(&slot.item.words, look, epoch, ruler);
                slot.detail.set(&slot.item.detail, small, epoch, ruler);
            }
        }
    }
}

impl Shown {
    /// Says whether the room that it needs may have changed.
    fn sync(
        &mut self,
        world: &World,
        others: Others<'_>,
        epoch: u64,
        ruler: &mut Ruler<'_>,
    ) -> Result<bool, Error> {
        let (entity, theme, silence) = (self.entity, ruler.theme, Words::default());
        let (width, height) = (ruler.px(CONTROL_WIDTH), ruler.px(theme.control_height).max(1.0));
        let boxed = vec2(width - ruler.px(2.0 * BOX_PADDING.x), 0.0);
        let (mut look, cells) = (ruler.look(None), self.cells);
        let (words, natural) = match self.kind {
            Kind::Label => {
                let label: &Label = world.get(entity)?;
                let size = label.size.or(label.heading.then_some(theme.heading_size));
                look = Look { is_bold: label.heading, ..ruler.look(size) };
                (&label.words, Vec2::ZERO)
            }
            Kind::Button => (&world.get::<PushButton>(entity)?.words, Vec2::ZERO),
            Kind::Toggle => {
                let toggle: &Toggle = world.get(entity)?;
                self.trail = if self.is_new { toggle.checked.into() } else { self.trail };
                (&toggle.words, Vec2::ZERO)
            }
            Kind::Select => {
                let Select { selected, options } = world.get(entity)?;
                (options.get(*selected).unwrap_or(&silence), boxed)
            }
            Kind::Field => (&world.get::<TextField>(entity)?.hint, boxed),
            Kind::Slider => (&silence, vec2(width, height)),
            Kind::Bar => {
                let value = clamp(world.get::<Bar>(entity)?.value, 0.0, 1.0);
                let wait = if value < self.loss.0 { theme.feel.loss_delay } else { self.loss.1 };
                (self.loss, self.trail) = ((value, wait), self.trail.max(value));
                (&silence, vec2(width, ruler.px(14.0)))
            }
            Kind::Image => {
                let size = ruler.picture(&world.get::<PixelImage>(entity)?.sprite);
                (&silence, size * ruler.scale.floor().max(1.0))
            }
            Kind::List => {
                let list: &List = world.get(entity)?;
                (self.cells.count, self.selected) = (list.items.len(world, others), list.selected);
                (&silence, vec2(width * 1.3, height * list.rows.min(MOST_CELLS) as f32))
            }
            Kind::Grid => {
                let grid: &Grid = world.get(entity)?;
                self.cells.count = grid.items.len(world, others).min(MOST_CELLS);
                (self.cells.columns, self.selected) =
                    (grid.columns.clamp(1, MOST_CELLS), grid.selected);
                (&silence, Vec2::splat(ruler.px(grid.cell_size)))
            }
            _ => return Ok(false),
        };
        self.selected = self.selected.min(self.cells.count.saturating_sub(1));
        let is_regridded = (cells.count, cells.columns) != (self.cells.count, self.cells.columns);
        let is_reworded = self.text.set(words, look, epoch, ruler);
        let is_resized = std::mem::replace(&mut self.natural, natural) != natural;
        Ok(is_reworded || is_resized || (is_regridded && self.kind == Kind::Grid))
    }
}
