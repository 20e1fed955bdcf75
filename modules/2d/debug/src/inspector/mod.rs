//! The panel that lists entities, picks one, and edits its values.

mod lens;
mod values;

use std::ops::Range;

use warpweft_ecs::{Entity, World};
use warpweft_runtime::math::Vec2;
use warpweft_stage::{Color, Rect};

use lens::Detail;
pub(crate) use lens::{Lens, Locator};
use values::Leaf;

use crate::panels::Count;
use crate::ui::theme::*;
use crate::ui::{Ending, Field, Space, Ui};

/// The share of the panel's height that lists entities.
const LIST_SHARE: f32 = 0.3;
/// The share of a row's width that names its value.
const NAME_SHARE: f32 = 0.44;
const ERROR_ROWS: usize = 3;

/// It reads the world when it has [expired](Self::expire), and not in every frame.
#[derive(Default)]
pub(crate) struct Inspector {
    is_current: bool,
    filter: String,
    entities: Vec<Entity>,
    /// For the entities in sight.
    captions: (Range<usize>, Vec<String>),
    selected: Option<Entity>,
    details: Vec<Detail>,
    /// The top row of each list.
    scroll: [f32; 2],
    is_picking: bool,
    focus: Option<Focus>,
}

enum Focus {
    Filter(Field),
    /// With why the latest try was refused.
    Value(Leaf, Field, Option<String>),
}

impl Inspector {
    pub(crate) fn expire(&mut self) {
        self.is_current = false;
    }

    /// Returns whether it has changed the world.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui<'_>,
        room: Rect,
        is_shown: &mut bool,
        lens: &Lens,
        world: &mut World,
    ) -> bool {
        let has_edited = self.listen(ui, lens, world);
        if !std::mem::replace(&mut self.is_current, true) {
            lens::find(world, &self.filter, &mut self.entities);
            self.captions.0 = 0..0;
            self.details = self.selected.map_or(Vec::new(), |entity| lens.details(world, entity));
        }
        ui.panel(room, |ui, space| {
            self.toolbar(ui, space.top(CONTROL), is_shown);
            if self.is_picking {
                // The rest would be in the way.
                return;
            }
            space.top(GAP);
            let rows = (space.size().y * LIST_SHARE / ROW).floor().max(1.0);
            self.list(ui, space.top(rows * ROW + GAP), world);
            self.values(ui, space, world);
        });
        self.pick(ui, lens, world);
        (ui.hands.claims.keys, ui.hands.claims.everywhere) =
            (self.focus.is_some(), self.is_picking);
        has_edited
    }

    /// Gives this frame's keys to the field that has the focus, and returns whether a value was set.
    fn listen(&mut self, ui: &mut Ui<'_>, lens: &Lens, world: &mut World) -> bool {
        let mut has_edited = false;
        let is_over = match (&mut self.focus, self.selected) {
            (Some(Focus::Filter(field)), _) => {
                let ending = field.listen(ui);
                self.is_current &= self.filter == field.text;
                self.filter.clone_from(&field.text);
                ending.is_some()
            }
            (Some(Focus::Value(leaf, field, error)), Some(entity)) => match field.listen(ui) {
                Some(Ending::Entered) => {
                    *error =
                        lens.set(world, entity, leaf, &field.text).err().map(|it| it.to_string());
                    has_edited = error.is_none();
                    has_edited
                }
                ending => ending.is_some(),
            },
            _ => false,
        };
        self.focus.take_if(|_| is_over);
        self.is_current &= !has_edited;
        has_edited
    }

    fn toolbar(&mut self, ui: &mut Ui<'_>, mut row: Space, is_shown: &mut bool) {
        let area = row.left(row.size().x - ui.width(9) - 32.0 - 2.0 * GAP);
        if let Some(Focus::Filter(field)) = &mut self.focus {
            let ending = field.show(ui, area);
            self.focus.take_if(|_| ending.is_some());
        } else {
            let (color, text) = match self.filter.is_empty() {
                true => (DIM, "Filter by component"),
                false => (BRIGHT, &*self.filter),
            };
            ui.fill(area, WELL);
            let mut line = area.inset(GAP, 0.0);
            ui.right(&mut line, DIM, Count(self.entities.len() as u64));
            ui.left(&mut line, color, text);
            if ui.is_clicked(area) {
                self.focus = Some(Focus::Filter(Field::new(self.filter.clone())));
            }
        }
        ui.toggle(&mut row, "Pick", &mut self.is_picking);
        if ui.button(&mut row, ("Close", 5), None, false) {
            (*is_shown, self.is_picking) = (false, false);
        }
        self.focus.take_if(|_| self.is_picking);
    }

    fn list(&mut self, ui: &mut Ui<'_>, well: Space, world: &World) {
        let (shown, mut space) = ui.list(well, self.entities.len(), &mut self.scroll[0]);
        let entities = &self.entities[shown.clone()];
        if self.captions.0 != shown {
            self.captions = (shown, entities.iter().map(|&it| lens::caption(world, it)).collect());
        }
        let mut clicked = None;
        for (&entity, caption) in entities.iter().zip(&self.captions.1) {
            let row = space.row();
            if self.selected == Some(entity) {
                ui.fill(row, CHOSEN);
            } else if ui.is_hovered(row) {
                ui.fill(row, BUTTON);
            }
            let mut line = row.inset(3.0, 0.0);
            ui.left(&mut line.left(ui.width(10)), BRIGHT, entity);
            ui.left(&mut line, PLAIN, caption);
            clicked = clicked.or(ui.is_clicked(row).then_some(entity));
        }
        clicked.inspect(|&entity| self.select(entity));
    }

    fn select(&mut self, entity: Entity) {
        (self.selected, self.focus, self.scroll[1]) = (Some(entity), None, 0.0);
        self.details.clear();
        self.expire();
    }

    fn values(&mut self, ui: &mut Ui<'_>, space: &mut Space, world: &World) {
        let mut title = ui.heading(space, "ENTITY");
        let Some(entity) = self.selected else {
            return ui.left(&mut title, DIM, "none: choose a row, or pick");
        };
        ui.left(&mut title, BRIGHT, entity);
        if !world.contains(entity) {
            ui.left(&mut title, WARM, "is gone");
        }
        space.top(GAP / 2.0);

        // Room is kept for an error, which would otherwise push its own value out of sight.
        let rows = ((space.size().y - 2.0 * GAP) / ROW) as usize;
        let rows = rows.saturating_sub(ERROR_ROWS).min(self.details.len());
        self.rows(ui, space.top(rows as f32 * ROW + GAP));
        if let Some(Focus::Value(_, _, Some(error))) = &self.focus {
            space.top(GAP);
            ui.paragraph(space, ERROR_ROWS, BAD, error);
        }
    }

    /// A value keeps the focus only while it is in sight.
    fn rows(&mut self, ui: &mut Ui<'_>, well: Space) {
        let (shown, mut space) = ui.list(well, self.details.len(), &mut self.scroll[1]);
        let mut edit = self.focus.take_if(|focus| matches!(focus, Focus::Value(..)));
        for detail in &self.details[shown] {
            let mut row = space.row().inset(3.0, 0.0);
            let leaf = match detail {
                Detail::Value(leaf) => leaf,
                Detail::Component(name, remark) => {
                    ui.left(&mut row, ACCENT, name);
                    remark.as_ref().inspect(|remark| ui.right(&mut row, DIM, remark));
                    continue;
                }
            };
            row.left(ui.width(1));
            ui.left(&mut row.left((row.size().x * NAME_SHARE).floor()), PLAIN, &leaf.name);
            let is_it = |focus: &mut _| matches!(focus, Focus::Value(it, ..) if leaf.is(it));
            if let Some(Focus::Value(leaf, mut field, error)) = edit.take_if(is_it) {
                if field.show(ui, row).is_none() {
                    self.focus = Some(Focus::Value(leaf, field, error));
                }
                continue;
            }
            if ui.is_hovered(row) {
                ui.fill(row, BUTTON);
            }
            let color = if leaf.is_string { VIOLET } else { BRIGHT };
            ui.left(&mut row.inset(GAP, 0.0), color, &leaf.text);
            if ui.is_clicked(row) {
                self.focus = Some(Focus::Value(leaf.clone(), Field::new(leaf.text.clone()), None));
            }
        }
    }

    /// Rings the selected entity, and while picking the one that a click would choose.
    fn pick(&mut self, ui: &mut Ui<'_>, lens: &Lens, world: &World) {
        let is_free = |point: &Vec2| !ui.hands.claims.areas.iter().any(|it| it.contains(*point));
        let point = ui.hands.click.or(ui.hands.pointer).filter(|it| self.is_picking && is_free(it));
        let under = point.and_then(|point| lens.pick(ui, world, point));
        if point.is_some() && ui.hands.click.is_some() {
            self.is_picking = false;
            if let Some(entity) = under {
                self.select(entity);
                let index = self.entities.partition_point(|&other| other < entity);
                self.scroll[0] = index as f32 - 2.0;
            }
        }
        for (entity, color) in [(self.selected, ACCENT), (under, BRIGHT)] {
            if let Some(place) = entity.and_then(|entity| lens.place(ui, world, entity)) {
                let mut pen = ui.under_panels();
                pen.ring(place, 14.0, 5.0, Color::BLACK.faded(0.7));
                pen.ring(place, 14.0, 2.0, color);
            }
        }
    }
}
