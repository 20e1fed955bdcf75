//! Laying out one float and what flows inside it, through taffy.

use glam::{Vec2, vec2};
use taffy::style_helpers::{auto, length, percent};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, FlexDirection, FlexWrap, NodeId, Size, TaffyResult,
    TaffyTree, compute_leaf_layout,
};
use warpweft_stage::Rect;

use crate::state::{Shown, Tree};
use crate::text::Ruler;
use crate::widget::{Kind, Part};
use crate::{Align, Place, Surface};

/// The least width of a control that has no words, and of a grid's cell, in units.
const NARROWEST: f32 = 60.0;
const SMALLEST_CELL: f32 = 20.0;
/// What a scroll view with no padding leaves for its bar.
const BAR_LANE: f32 = 10.0;
/// Inside a text field or a select.
pub(crate) const BOX_PADDING: Vec2 = vec2(12.0, 6.0);

/// Sets the `local` rectangle and the padding of a float and of what flows in it.
pub(super) fn lay_out(
    tree: &mut Tree,
    float: usize,
    (room, least_width): (Vec2, f32),
    ruler: &Ruler<'_>,
) -> TaffyResult<()> {
    let mut flex = Flex { taffy: TaffyTree::new(), nodes: Vec::new(), ruler };
    let root = flex.add(tree, float)?;
    let mut style = flex.taffy.style(root)?.clone();
    style.min_size.width = length(least_width.min(room.x));
    style.max_size = Size { width: length(room.x), height: length(room.y) };
    style.flex_grow = 0.0;
    let size = Size { width: length(room.x), height: length(room.y) };
    if tree[float].style.place == Some(Place::Fill) {
        style.size = size;
    }
    flex.taffy.set_style(root, style)?;
    let holder = taffy::Style { size, align_items: AlignItems::START, ..Default::default() };
    let holder = flex.taffy.new_with_children(holder, &[root])?;

    let space = Size { width: room.x.into(), height: room.y.into() };
    flex.taffy.compute_layout_with_measure(holder, space, |input, _, index, style| {
        let contents = |_, space: Size<AvailableSpace>| {
            let size = index.map_or(Vec2::ZERO, |it| measure(&mut tree[*it], space.width, ruler));
            Size { width: size.x, height: size.y }
        };
        compute_leaf_layout(input, style, |_, _| 0.0, contents)
    })?;
    for (index, node) in flex.nodes {
        let taffy::Layout { location, size, .. } = *flex.taffy.layout(node)?;
        tree[index].local = Rect::new(location.x, location.y, size.width, size.height);
    }
    Ok(())
}

struct Flex<'a, 'r> {
    taffy: TaffyTree<usize>,
    nodes: Vec<(usize, NodeId)>,
    ruler: &'a Ruler<'r>,
}

impl Flex<'_, '_> {
    fn add(&mut self, tree: &mut Tree, index: usize) -> TaffyResult<NodeId> {
        tree[index].padding = padding(&tree[index], self.ruler).map(|units| self.ruler.px(units));
        let node = self.taffy.new_leaf_with_context(self.style(tree, index), index)?;
        self.nodes.push((index, node));
        for child in Vec::from_iter(tree.children(index).filter(|&child| !tree[child].floats())) {
            let child = self.add(tree, child)?;
            self.taffy.add_child(node, child)?;
        }
        Ok(node)
    }

    fn style(&self, tree: &Tree, index: usize) -> taffy::Style {
        let (shown @ Shown { style, kind, part, .. }, ruler) = (&tree[index], self.ruler);
        let parent = shown.parent.filter(|_| !shown.floats()).map(|parent| &tree[parent]);
        let in_row = parent.is_none_or(|parent| parent.style.horizontal);
        // Only what scrolls gives up height, and only where nothing scrolls it.
        let yields = tree[index..shown.end].iter().any(|inner| inner.kind.scrolls());
        let shrinks = in_row || (yields && parent.is_none_or(|parent| !parent.kind.scrolls()));
        let least_height = match (kind, part) {
            _ if yields => length(0.0),
            (_, Some(Part::Speech(_))) => length(ruler.px(ruler.theme.text_size * 3.2)),
            (Kind::Grid, _) => auto(),
            _ if kind.is_control() => {
                length(ruler.px(style.height.unwrap_or(ruler.theme.control_height)))
            }
            _ => auto(),
        };
        let is_pane = matches!(part, Some(Part::FirstPane | Part::SecondPane));
        let fixed = |units: Option<f32>| units.map_or(auto(), |units| length(ruler.px(units)));
        let at_most_all = |is_limited| if is_limited { percent(1.0) } else { auto() };
        let Vec2 { x, y } = shown.padding;
        let is_bare = *kind == Kind::Scroll && style.padding.is_none() && style.surface.is_none();
        let right = if is_bare { ruler.px(BAR_LANE) } else { x };
        taffy::Style {
            size: Size { width: fixed(style.width), height: fixed(style.height) },
            min_size: Size { width: auto(), height: least_height },
            max_size: Size {
                width: at_most_all(style.width.is_some() || !in_row),
                height: at_most_all(yields && in_row),
            },
            padding: taffy::Rect { left: x, right, top: y, bottom: y }.map(length),
            gap: length(gap(shown, ruler)),
            flex_direction: if style.horizontal {
                FlexDirection::Row
            } else {
                FlexDirection::Column
            },
            flex_wrap: if style.wraps { FlexWrap::Wrap } else { FlexWrap::NoWrap },
            flex_basis: if is_pane && in_row { percent(0.5) } else { auto() },
            flex_grow: style.grow,
            flex_shrink: shrinks.into(),
            align_items: match style.align {
                None if style.horizontal => AlignItems::SAFE_CENTER,
                None | Some(Align::Fill) => AlignItems::STRETCH,
                Some(Align::Start) => AlignItems::START,
                Some(Align::Center) => AlignItems::SAFE_CENTER,
                Some(Align::End) => AlignItems::SAFE_END,
            },
            justify_content: match style.justify {
                Align::Start => AlignContent::START,
                Align::Center => AlignContent::SAFE_CENTER,
                Align::End => AlignContent::SAFE_END,
                Align::Fill => AlignContent::SPACE_BETWEEN,
            },
            ..Default::default()
        }
    }
}

fn padding(shown: &Shown, ruler: &Ruler<'_>) -> Vec2 {
    shown.style.padding.unwrap_or(match (shown.kind, shown.style.surface) {
        (Kind::Button, _) => vec2(16.0, 6.0),
        (Kind::Field | Kind::Select, _) => BOX_PADDING,
        (Kind::List, _) | (_, Some(Surface::Popup)) => Vec2::splat(6.0),
        (_, Some(_)) => Vec2::splat(ruler.theme.padding),
        (_, None) => Vec2::ZERO,
    })
}

pub(super) fn gap(shown: &Shown, ruler: &Ruler<'_>) -> f32 {
    ruler.px(shown.style.gap.unwrap_or(ruler.theme.gap))
}

/// The width that a toggle's switch or a select's arrow takes from its words.
pub(crate) fn trimming(shown: &Shown, ruler: &Ruler<'_>) -> f32 {
    ruler.px(match shown.kind {
        Kind::Toggle => 58.0,
        Kind::Select => 22.0,
        _ => 0.0,
    })
}

/// The size of a leaf's contents.
fn measure(shown: &mut Shown, space: AvailableSpace, ruler: &Ruler<'_>) -> Vec2 {
    let width = |least: f32| match space {
        AvailableSpace::Definite(width) => (width + 0.01).floor(),
        AvailableSpace::MinContent => least,
        AvailableSpace::MaxContent => f32::MAX,
    };
    let natural = vec2(shown.natural.x.min(width(ruler.px(NARROWEST))), shown.natural.y);
    match shown.kind {
        Kind::Label | Kind::Button | Kind::Toggle | Kind::Select => {
            let trimming = trimming(shown, ruler);
            let room = width(shown.text.least_width() + trimming) - trimming;
            let size = shown.text.wrap(room, 0.0) + vec2(trimming, 0.0);
            let square = ruler.px(ruler.theme.control_height) - 2.0 * shown.padding.x;
            let least = if shown.kind == Kind::Button { square } else { natural.x };
            vec2(size.x.max(least), size.y)
        }
        Kind::Grid => {
            let gap = gap(shown, ruler);
            let least = shown.cells.squares(ruler.px(SMALLEST_CELL), gap, f32::MAX).width();
            let cells = shown.cells.squares(shown.natural.x, gap, width(least));
            vec2(cells.width(), cells.height() as f32)
        }
        _ => natural,
    }
}
