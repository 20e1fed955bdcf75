//! Multiplying poses down the hierarchy, where something has changed.
//!
//! Entities with no parent are done column by column. In a tree, each change marks the path up to
//! its root, and a descent follows only those paths. It multiplies from the root, so it needs no
//! result on an ancestor, and gives the same bits whatever else has changed.

use warpweft_ecs::prelude::*;

use crate::interpolation::{Alpha, between};
use crate::pose::{AffineOf, Placed, Pose};

type HistoryOf<W> = <<W as Placed>::Pose as Pose>::History;
type Stale<W> = Or<(Changed<<W as Placed>::Pose>, <W as Placed>::Unset)>;
type MovedChildren<W> = (With<ChildOf>, Or<(Stale<W>, Changed<ChildOf>)>, EvenDisabled);
type InTree = Or<(With<ChildOf>, With<Children>)>;

/// The frame's transforms, which are interpolated.
pub(crate) fn place_in_frame<W: Placed>(
    mut results: QuerySet<(
        Query<
            (&W::Pose, &mut W),
            (Stale<W>, Without<ChildOf>, Without<HistoryOf<W>>, EvenDisabled),
        >,
        Query<(&W::Pose, &HistoryOf<W>, Mut<W>), (Without<ChildOf>, EvenDisabled)>,
        Query<Entity, MovedChildren<W>>,
        Query<Mut<W>, EvenDisabled>,
    )>,
    mut trees: Trees<W>,
    histories: Query<&HistoryOf<W>, EvenDisabled>,
    interpolated: Query<Entity, (With<HistoryOf<W>>, InTree, EvenDisabled)>,
    alpha: Res<Alpha>,
) {
    let alpha = alpha.0;
    results.q0().for_each_slice(|(poses, results)| {
        poses.iter().zip(results).for_each(|(pose, result)| *result = W::new(pose.affine()));
    });
    results.q1().for_each(|(pose, history, mut result)| {
        result.set_if_neq(W::new(between(pose, history, alpha).affine()));
    });
    trees.mark(results.q2().iter().chain(&interpolated));
    trees.place(results.q3(), |entity, pose| {
        histories.get(entity).map_or(*pose, |history| between(pose, history, alpha))
    });
}

/// The simulation's transforms.
pub(crate) fn place_in_step<W: Placed>(
    mut results: QuerySet<(
        Query<(&W::Pose, Mut<W>), (Stale<W>, Without<ChildOf>, EvenDisabled)>,
        Query<Entity, MovedChildren<W>>,
        Query<Mut<W>, EvenDisabled>,
    )>,
    mut trees: Trees<W>,
    // Most ancestors have no result to show that they once had a pose.
    unposed_parents: Query<Entity, (With<Children>, Without<W::Pose>, EvenDisabled)>,
) {
    if results.q2().is_empty() {
        return;
    }
    results.q0().for_each(|(pose, mut result)| _ = result.set_if_neq(W::new(pose.affine())));
    trees.mark(results.q1().iter().chain(&unposed_parents));
    trees.place(results.q2(), |_, pose| *pose);
}

/// What a pass over the hierarchy reads.
#[derive(SystemParam)]
pub(crate) struct Trees<'w, W: Placed> {
    nodes: Query<'w, (Option<&'static W::Pose>, Option<&'static Children>), EvenDisabled>,
    parents: Query<'w, &'static ChildOf, EvenDisabled>,
    moved_roots:
        Query<'w, Entity, (With<Children>, Without<ChildOf>, Changed<W::Pose>, EvenDisabled)>,
    /// Those that have lost their pose. Reading its removals would slow every despawn.
    unposed: Query<'w, Entity, (With<W>, Without<W::Pose>, EvenDisabled)>,
    walk: Scratch<'w, Walk<AffineOf<W>>>,
}

impl<W: Placed> Trees<'_, W> {
    /// Marks the paths to what has moved: these entities, and those that it knows of itself.
    fn mark(&mut self, given: impl Iterator<Item = Entity>) {
        self.walk.begin();
        let moved = given.chain(&self.moved_roots).chain(&self.unposed);
        moved.for_each(|entity| self.walk.mark_path(entity, &self.parents));
    }

    fn place(
        &mut self,
        mut results: Query<Mut<W>, EvenDisabled>,
        shown: impl Fn(Entity, &W::Pose) -> W::Pose,
    ) {
        let walk = &mut *self.walk;
        while let Some(Visit { entity, parent, moved }) = walk.pending.pop() {
            let Ok((pose, children)) = self.nodes.get(entity) else { continue };
            let moved = moved || walk.mark(entity) == Mark::Moved;
            let own = pose.map(|pose| shown(entity, pose).affine());
            let affine = match (parent, own) {
                (Some(parent), Some(own)) => Some(parent * own),
                _ => parent.or(own),
            };
            if moved && let Ok(mut result) = results.get_mut(entity) {
                result.set_if_neq(W::new(affine.unwrap_or_default()));
            }
            for &entity in children.map_or(&[][..], |children| children) {
                if moved || walk.mark(entity) != Mark::Quiet {
                    walk.pending.push(Visit { entity, parent: affine, moved });
                }
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Quiet,
    /// A descendant has moved.
    OnPath,
    Moved,
}

struct Visit<A> {
    entity: Entity,
    parent: Option<A>,
    /// Whether an ancestor has moved.
    moved: bool,
}

#[derive(Default)]
struct Walk<A> {
    /// By entity index.
    marks: Vec<Mark>,
    marked: Vec<u32>,
    pending: Vec<Visit<A>>,
}

impl<A> Walk<A> {
    fn begin(&mut self) {
        self.marked.drain(..).for_each(|index| self.marks[index as usize] = Mark::Quiet);
        self.pending.clear();
    }

    fn mark(&self, entity: Entity) -> Mark {
        self.marks.get(entity.index() as usize).copied().unwrap_or(Mark::Quiet)
    }

    /// Marks `entity` and its ancestors, up to one that is marked already or else to the root,
    /// which then awaits its visit.
    fn mark_path(&mut self, mut entity: Entity, parents: &Query<&ChildOf, EvenDisabled>) {
        let mut mark = Mark::Moved;
        loop {
            let index = entity.index() as usize;
            if index >= self.marks.len() {
                self.marks.resize(index + 1, Mark::Quiet);
            }
            if self.marks[index] != Mark::Quiet {
                if mark == Mark::Moved {
                    self.marks[index] = mark;
                }
                return;
            }
            self.marks[index] = std::mem::replace(&mut mark, Mark::OnPath);
            self.marked.push(entity.index());
            match parents.get(entity) {
                Ok(&ChildOf(parent)) => entity = parent,
                Err(_) => return self.pending.push(Visit { entity, parent: None, moved: false }),
            }
        }
    }
}
