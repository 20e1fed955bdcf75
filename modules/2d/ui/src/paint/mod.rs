//! From placed widgets to a [`Picture`].

mod brush;
mod controls;
mod items;
mod picture;

use glam::{Vec2, vec2};
use warpweft_ecs::{Entity, World};
use warpweft_stage::{Color, Rect};

pub use picture::{Ink, Mark, Picture, ShownText};

use crate::input::{Hold, scroll_track};
use crate::layout::{beside, grown, placed};
use crate::state::Shown;
use crate::text::Ruler;
use crate::widget::{Kind, Manner, Part};
use crate::{Dialog, Surface, Tip, Ui};
use brush::Brush;

/// The greatest width of a tip, in units.
const TIP_WIDTH: f32 = 280.0;

/// What the player is doing to one widget.
#[derive(Clone, Copy, Default)]
struct Mood {
    /// Whether its ring shows.
    is_focused: bool,
    is_hovered: bool,
    is_pressed: bool,
    /// The item under the mouse, or under what is being carried.
    hovered_item: Option<usize>,
    lifted_item: Option<usize>,
}

impl Mood {
    const HOVER: Color = Color::rgba(255, 255, 255, 24);
    const PRESS: Color = Color::rgba(0, 0, 0, 46);

    /// What the pointer lays over a control.
    fn wash(self) -> Option<Color> {
        self.is_pressed.then_some(Self::PRESS).or(self.is_hovered.then_some(Self::HOVER))
    }
}

impl Ui {
    fn mood(&self, shown: &Shown, is_on_top: bool) -> Mood {
        let is_own = |widget: Entity| widget == shown.entity && shown.is_enabled && is_on_top;
        let hover = self.hover.filter(|spot| is_own(spot.widget));
        let grip = self.grip.filter(|grip| is_own(grip.spot.widget));
        let carrier = self.grip.filter(|it| it.hold == Hold::Carry && shown.rect.contains(it.at));

        Mood {
            is_focused: !self.focus.is_quiet && self.focus.widget.is_some_and(is_own),
            is_hovered: hover.is_some(),
            is_pressed: grip.is_some_and(|grip| matches!(grip.hold, Hold::Tap | Hold::Slide)),
            hovered_item: carrier.map(|it| shown.spot_at(it.at)).or(hover).and_then(|it| it.item),
            lifted_item: self.carried.filter(|cell| is_own(cell.grid)).map(|cell| cell.index),
        }
    }
}

pub(crate) fn paint(ui: &mut Ui, world: &World, ruler: &mut Ruler<'_>, is_on_top: bool) {
    let mut picture = std::mem::take(&mut ui.picture);
    picture.clear();
    let editing = ui.editing().filter(|_| is_on_top);
    for index in 0..ui.tree.len() {
        let shown = &ui.tree[index];
        if shown.visible().is_none() {
            continue;
        }
        let (mood, caret) =
            (ui.mood(shown, is_on_top), (editing == Some(index)).then_some(ui.caret));
        let mut brush = Brush::new(&mut picture, ruler, shown);
        if world.get(shown.entity).is_ok_and(|dialog: &Dialog| dialog.manner != Manner::Menu) {
            brush.fill(ui.setting.screen, brush.colors.shade, 0.0);
        }
        let parent = shown.parent.map(|parent| ui.tree[parent].entity);
        let shown = &mut ui.tree[index];
        match shown.kind {
            Kind::List | Kind::Grid => brush.items(shown, mood),
            _ => _ = brush.widget(shown, parent, mood, caret, world),
        }
        if matches!(shown.part, Some(Part::Header | Part::Strip)) {
            let size = vec2(shown.inside().size().x, brush.hairline());
            let rule = placed(shown.rect, size, vec2(0.5, 1.0));
            brush.fill(rule, brush.colors.border, 0.0);
        }
        if shown.reach > 0.0 {
            let [_, thumb] = scroll_track(shown, brush.ruler);
            brush.fill(thumb, brush.colors.muted.faded(0.55), thumb.size().x);
        }
    }
    carried(ui, &mut picture, ruler);
    tip(ui, world, &mut picture, ruler);
    ui.picture = picture;
}

/// Draws what is lifted at the pointer, or else over the cell that has the focus.
fn carried(ui: &mut Ui, picture: &mut Picture, ruler: &mut Ruler<'_>) -> Option<()> {
    let cell = ui.carried?;
    let focus = ui.focus.widget.and_then(|it| ui.tree.get(it)).filter(|it| it.kind == Kind::Grid);
    let over = focus.map(|it| it.item_rect(it.selected)).map(|it| it.center() - it.size() / 5.0);
    let (at, index) = (ui.grip.map(|grip| grip.at).or(over)?, ui.tree.find(cell.grid)?);
    let shown = &mut ui.tree[index];
    let rect = Rect::around(at.round(), shown.item_rect(cell.index).size());
    let mut brush = Brush::new(picture, ruler, shown).unclipped();
    brush.outlined(rect, brush.colors.button.faded(0.9), brush.colors.accent, brush.corner());
    brush.cell(shown.slots.get_mut(cell.index)?, rect);
    Some(())
}

fn tip(ui: &mut Ui, world: &World, picture: &mut Picture, ruler: &mut Ruler<'_>) -> Option<()> {
    let (spot, _) = ui.resting.filter(|&(_, age)| age >= ruler.theme.feel.tip_delay)?;
    let index = ui.tree.find(spot.widget)?;
    let shown = Some(&ui.tree[index]).filter(|it| it.visible().is_some())?;
    let of_item = spot.item.and_then(|index| {
        let slot = shown.slot(index)?;
        let title = slot.cut.then(|| slot.words.words());
        let words = Some(&slot.item.tip).filter(|tip| !tip.is_empty()).or(title)?;
        Some((words, shown.item_rect(index)))
    });
    let own = || {
        let mut lineage = ui.tree.lineage_in_front(index);
        let Tip(words) = lineage.find_map(|it| world.get(ui.tree[it].entity).ok())?;
        Some((words, shown.rect))
    };
    let (words, owner) = of_item.or_else(own).filter(|(words, _)| !words.is_empty())?;

    let look = ruler.look(Some(ruler.theme.small_size));
    let (padding, gap) = (vec2(ruler.px(10.0), ruler.px(7.0)), ruler.px(6.0));
    let room = grown(ui.setting.screen, -gap);
    ui.tip.set(words, look, ui.setting.epoch, ruler);
    let size = ui.tip.wrap(ruler.px(TIP_WIDTH).min(room.size().x - 2.0 * padding.x), 0.0);
    let rect = beside(grown(owner, gap), size + 2.0 * padding, 0.5, room);
    let mut brush = Brush::new(picture, ruler, shown).unclipped();
    brush.surface(Surface::Popup, rect, None);
    brush.text(
        &mut ui.tip,
        Rect { min: rect.min + padding, max: rect.max - padding },
        Vec2::ZERO,
        brush.colors.text,
    );
    Some(())
}
