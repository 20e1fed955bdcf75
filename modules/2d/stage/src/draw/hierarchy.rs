//! What each entity inherits: its layer, its place in the order, its opacity and its clip.

use warpweft_ecs::prelude::*;
use warpweft_transform::WorldTransform2d;

use super::queue::Key;
use crate::{Accent, Depth, Group, Layer, Rect, Sorting};

#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) layer: Layer,
    pub(super) key: Key,
    pub(super) opacity: f32,
    pub(super) clip: Option<Rect>,
    pub(super) accent: Accent,
    depth: f32,
    /// Whether it is in a group that is sorted as one.
    together: bool,
}

#[derive(QueryData)]
pub(super) struct Node<'w> {
    pub(super) entity: Entity,
    place: Option<&'w WorldTransform2d>,
    layer: Option<&'w Layer>,
    depth: Option<&'w Depth>,
    group: Option<&'w Group>,
    accent: Option<&'w Accent>,
    #[query(has = ChildOf)]
    is_child: bool,
}

impl Node<'_> {
    /// Its placement under a parent's, unless it is hidden.
    #[inline]
    fn under(&self, parent: &Placement, sorting: Sorting) -> Option<Placement> {
        let mut own = *parent;
        if let Some(&layer) = self.layer {
            // A clip means nothing in other coordinates.
            own.clip = own.clip.filter(|_| layer.space() == own.layer.space());
            own.layer = layer;
            if layer != Layer::World {
                own.key = own.key.without_y();
            }
        }
        if !own.together {
            own.depth += self.depth.map_or(0.0, |depth| depth.0);
            let by_y = sorting == Sorting::Y && own.layer == Layer::World;
            let y = self.place.filter(|_| by_y).map_or(0.0, |place| place.position().y);
            own.key = Key::new(own.depth, y, parent.key.root);
        }
        if let Some(&Accent { offset, color }) = self.accent {
            own.accent.offset += offset;
            if color.a > 0 {
                own.accent.color = color;
            }
        }
        if let Some(group) = self.group {
            own.opacity *= group.opacity.clamp(0.0, 1.0);
            own.together |= group.together;
            if let Some(clip) = group.clip {
                let clip = self.place.map_or(clip, |place| clip.mapped(&place.affine()));
                clip.is_finite().then_some(())?;
                own.clip = Some(own.clip.unwrap_or(clip).intersection(clip));
            }
            (group.visible && own.opacity > 0.0).then_some(())?;
        }
        Some(own)
    }

    #[inline]
    fn as_root(&self, sorting: Sorting) -> Option<Placement> {
        let (layer, key) = (Layer::World, Key::new(0.0, 0.0, self.entity.index()));
        let (clip, accent) = Default::default();
        let top = Placement { layer, key, opacity: 1.0, clip, accent, depth: 0.0, together: false };
        self.under(&top, sorting)
    }
}

/// The placements of the entities in trees, worked out afresh in each frame.
#[derive(SystemParam)]
pub(super) struct Hierarchy<'w> {
    roots: Query<'w, Entity, (With<Children>, Without<ChildOf>, EvenDisabled)>,
    nodes: Query<'w, (Node<'static>, Option<&'static Children>), EvenDisabled>,
    walk: Scratch<'w, Walk>,
}

#[derive(Default)]
struct Walk {
    /// By entity index. Only those of this frame's trees mean anything.
    placements: Vec<Option<Placement>>,
    pending: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    entity: Entity,
    /// With none, the entity has been placed, and it is its turn to be drawn.
    parent: Option<Entity>,
    depth: f32,
    sibling: usize,
}

impl Hierarchy<'_> {
    pub(super) fn resolve(&mut self, sorting: Sorting) {
        let Walk { placements, pending } = &mut *self.walk;
        pending.clear();
        for root in &self.roots {
            let mut member = 0;
            pending.push(Step { entity: root, parent: Some(root), depth: 0.0, sibling: 0 });
            while let Some(Step { entity, parent, .. }) = pending.pop() {
                let index = entity.index() as usize;
                let Some(parent) = parent else {
                    placements[index].iter_mut().for_each(|own| own.key.member = member);
                    member += 1;
                    continue;
                };
                let Ok((node, children)) = self.nodes.get(entity) else { continue };
                if index >= placements.len() {
                    placements.resize(index + 1, None);
                }
                placements[index] = match entity == root {
                    true => node.as_root(sorting),
                    false => placements[parent.index() as usize]
                        .and_then(|parent| node.under(&parent, sorting)),
                };

                let together = placements[index].is_some_and(|own| own.together);
                let depth_of = |child| self.nodes.get(child).ok()?.0.depth.map(|depth| depth.0);
                let first = pending.len();
                pending.push(Step { entity, parent: None, depth: 0.0, sibling: 0 });
                for (sibling, &child) in (1..).zip(children.map_or(&[][..], |all| all)) {
                    let depth = together.then(|| depth_of(child)).flatten().unwrap_or(0.0);
                    pending.push(Step { entity: child, parent: Some(entity), depth, sibling });
                }
                let order = |step: &Step| (Key::new(step.depth, 0.0, 0), step.sibling);
                pending[first..].sort_unstable_by_key(|step| std::cmp::Reverse(order(step)));
            }
        }
    }

    /// An entity's placement, unless it is hidden.
    #[inline]
    pub(super) fn place(&self, node: &Node<'_>, sorting: Sorting) -> Option<Placement> {
        match node.is_child || self.roots.contains(node.entity) {
            true => *self.walk.placements.get(node.entity.index() as usize)?,
            false => node.as_root(sorting),
        }
    }
}
