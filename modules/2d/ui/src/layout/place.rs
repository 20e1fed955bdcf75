//! Putting what has been laid out on the screen, which is done in every frame.

use glam::{Vec2, vec2};
use taffy::TaffyResult;
use warpweft_ecs::{Entity, World};
use warpweft_stage::{Camera, Rect};
use warpweft_transform::WorldTransform2d;

use super::flex::{gap, lay_out};
use super::geometry::{beside, grown, kept_within, moved, placed, scroll_to_see};
use crate::source::Others;
use crate::state::{Setting, Shown, Tree};
use crate::text::Ruler;
use crate::widget::{Kind, Part};
use crate::{Anchor, Grid, List, Place, Scroll};

/// Between a popup and its owner or the screen's edge, in units.
const POPUP_GAP: f32 = 4.0;

/// Lays out the floats that are due, and gives every widget its rectangle.
pub(crate) fn place(
    tree: &mut Tree,
    world: &mut World,
    others: Others<'_>,
    setting: &Setting,
    ruler: &Ruler<'_>,
) -> TaffyResult<()> {
    for index in 0..tree.len() {
        let (shown, parent) = (&tree[index], tree[index].parent.map(|parent| &tree[parent]));
        (tree[index].rect, tree[index].clip) = match parent {
            Some(owner) if shown.is_popup() => {
                let (owner, gap) = (owner.rect, ruler.px(POPUP_GAP));
                let least_width =
                    if shown.part == Some(Part::Options) { owner.size().x } else { 0.0 };
                let room = grown(setting.screen, -gap);
                let owner =
                    Rect { min: owner.min - vec2(0.0, gap), max: owner.max + vec2(0.0, gap) };
                let height = (room.max.y - owner.max.y).max(owner.min.y - room.min.y);
                let most = vec2(room.size().x, height.min(room.size().y));
                (beside(owner, size_in(tree, index, most, least_width, ruler)?, 0.0, room), None)
            }
            Some(parent) if !shown.floats() => {
                let corner = parent.rect.min - vec2(0.0, parent.offset as f32);
                (moved(shown.local, corner), parent.inner_clip())
            }
            _ => {
                let (place, entity) = (shown.style.place.unwrap_or_default(), shown.entity);
                let is_inset = parent.is_none() && place != Place::Fill;
                let margin = shown.style.margin.or(is_inset.then_some(ruler.theme.padding));
                let (room, clip) = parent.map_or((setting.screen, None), |it| (it.rect, it.clip));
                let room = grown(room, -ruler.px(margin.unwrap_or(0.0)));
                let size = size_in(tree, index, room.size(), 0.0, ruler)?;
                match anchor_of(entity, world, others) {
                    None => (placed(room, size, place.shares()), clip),
                    Some(point) => {
                        let (at, end) = (point.unwrap_or_default(), tree[index].end);
                        tree[index..end]
                            .iter_mut()
                            .for_each(|it| it.allows_focus &= point.is_some());
                        let over = placed(Rect { min: at, max: at }, size, vec2(0.5, 1.0));
                        (kept_within(over, room), point.map_or(Some(Rect::default()), |_| clip))
                    }
                }
            }
        };
        let outer = tree[index].parent.filter(|_| !tree[index].is_popup());
        tree[index].framed = tree[index].inside_frame(ruler).or_else(|| tree[outer?].framed);
        let bottom = || {
            let flow = tree.children(index).map(|child| &tree[child]).filter(|it| !it.floats());
            flow.map(|child| child.local.max.y).fold(0.0, f32::max)
        };
        let bottom = if tree[index].kind == Kind::Scroll { bottom() } else { 0.0 };
        tree[index].place_contents(bottom, world, ruler);
    }
    Ok(())
}

/// The size of a float, which is laid out only if it or its room has changed.
fn size_in(
    tree: &mut Tree,
    float: usize,
    room: Vec2,
    least_width: f32,
    ruler: &Ruler<'_>,
) -> TaffyResult<Vec2> {
    let room = (room.max(Vec2::ZERO), least_width);
    if tree[float].laid_in.replace(room) != Some(room) {
        tree.layouts += 1;
        lay_out(tree, float, room, ruler)?;
    }
    Ok(tree[float].local.size())
}

/// For an anchored widget, its point on the screen if that is in view.
fn anchor_of(widget: Entity, world: &World, others: Others<'_>) -> Option<Option<Vec2>> {
    let &Anchor { target, offset } = world.get(widget).ok()?;
    let scene = others.scene.unwrap_or(world);
    let point = || {
        let origin = |target| scene.get(target).ok().map(WorldTransform2d::position);
        let view = scene.resource::<Camera>().ok()?.view();
        let point = view.to_pixels(target.map_or(Some(Vec2::ZERO), origin)? + offset);
        view.viewport.contains(point).then_some(point)
    };
    Some(point())
}

impl Shown {
    /// What scrolls must not be drawn over a frame's top or bottom.
    fn inside_frame(&self, ruler: &Ruler<'_>) -> Option<Rect> {
        let (_, slice) = ruler.theme.frame(self.style.surface?)?;
        let [_, top, _, bottom] =
            slice.borders.map(|it| Vec2::Y * f32::from(it) * ruler.frame_pixel(slice));
        Some(Rect { min: self.rect.min + top, max: self.rect.max - bottom })
    }

    /// Places its cells, and brings its scrolling into range. `bottom` is that of its last child.
    fn place_contents(&mut self, mut bottom: f32, world: &mut World, ruler: &Ruler<'_>) {
        let (room, mut items) = (self.inside().size(), 0.0);
        match self.kind {
            Kind::Grid => {
                self.cells = self.cells.squares(self.natural.x, gap(self, ruler), room.x);
                self.cells.inset =
                    self.padding + vec2((room.x - self.cells.width()) / 2.0, 0.0).floor();
            }
            Kind::List => {
                let row = vec2(room.x, ruler.px(ruler.theme.control_height));
                (self.cells.size, self.cells.inset) = (row.max(Vec2::ONE), self.padding);
                (bottom, items) = (self.padding.y, self.cells.height());
            }
            _ => {}
        }
        self.keep_mark_in_range(world);
        let Some(Ok(&Scroll { offset })) = self.kind.scrolls().then(|| world.get(self.entity))
        else {
            return;
        };
        // A pixel is allowed for rounding.
        let spare = items + f64::from(bottom + self.padding.y - self.rect.size().y);
        self.reach = if spare > 1.0 { spare } else { 0.0 };
        let mut wanted = offset;
        if self.revealed.replace(self.selected) != Some(self.selected) {
            let top = self.cells.top(self.selected);
            wanted = wanted.max(top + f64::from(self.cells.size.y - room.y)).min(top);
        }
        self.scroll_to(wanted, world);
    }

    /// Tells a list or a grid whose mark is past its last item where that is drawn.
    fn keep_mark_in_range(&self, world: &mut World) -> Option<()> {
        let (entity, item) = (self.entity, self.marked().item?);
        if world.get(entity).is_ok_and(|list: &List| list.selected != item) {
            world.get_mut::<List>(entity).ok()?.selected = item;
        } else if world.get(entity).is_ok_and(|grid: &Grid| grid.selected != item) {
            world.get_mut::<Grid>(entity).ok()?.selected = item;
        }
        Some(())
    }

    /// Says whether that moved it.
    pub(crate) fn scroll_to(&mut self, offset: f64, world: &mut World) -> bool {
        let offset = if offset > 0.0 { offset.min(self.reach) } else { 0.0 };
        self.offset = offset.round();
        let has_moved = world.get(self.entity).is_ok_and(|it: &Scroll| it.offset != offset);
        if has_moved && let Ok(scroll) = world.get_mut::<Scroll>(self.entity) {
            scroll.offset = offset;
        }
        has_moved
    }

    /// Says whether that moved it.
    pub(crate) fn scroll_by(&mut self, pixels: f32, world: &mut World) -> bool {
        let offset = world.get(self.entity).map_or(0.0, |scroll: &Scroll| scroll.offset);
        self.scroll_to(offset + f64::from(pixels), world)
    }
}

/// Scrolls a widget's ancestors so that it, or its selected item, is in view with a margin.
pub(crate) fn reveal(tree: &mut Tree, index: usize, world: &mut World, margin: f32) {
    let shown = &tree[index];
    let rect = if shown.cells.count > 0 { shown.item_rect(shown.selected) } else { shown.rect };
    let (mut rect, mut inner) = (grown(rect, margin), index);
    while let Some(outer) = tree[inner].parent.filter(|_| !tree[inner].is_popup()) {
        let shown = &mut tree[outer];
        if shown.reach > 0.0 {
            let before = shown.offset;
            shown.scroll_by(scroll_to_see(rect, shown.rect), world);
            rect = moved(rect, vec2(0.0, (before - shown.offset) as f32));
        }
        inner = outer;
    }
}
