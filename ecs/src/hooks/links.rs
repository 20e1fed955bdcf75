//! Keeping each [`Linked`](crate::Linked) true to the links that point at its entity.

use super::{Change, Errand, Linkage, Notice};
use crate::link::Sources;
use crate::storage::{ComponentId, ComponentInfo, Parcel};
use crate::{Entity, Error, Link, World};

impl World {
    /// Moves `source` to `index` among the entities whose `L` has the same target, or to the end if
    /// there are not that many.
    ///
    /// ```
    /// # use warpweft_ecs::prelude::*;
    /// # let mut world = World::new();
    /// let menu = world.spawn(());
    /// let [quit, play] = [(); 2].map(|()| world.spawn(ChildOf(menu)));
    /// world.reorder::<ChildOf>(play, 0)?;
    /// assert_eq!(world.get::<Children>(menu)?[..], [play, quit]);
    /// # Ok::<(), warpweft_ecs::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`], [`Error::MissingComponent`] or [`Error::NotForPresentation`].
    pub fn reorder<L: Link>(&mut self, source: Entity, index: usize) -> Result<(), Error> {
        let target = self.get::<L>(source)?.target();
        self.expect_simulation("reorder links")?;
        let back = self.storage.registry.register(ComponentInfo::of::<crate::Linked<L>>());
        if let Some(sources) = self.sources_mut(target, back).map(Sources::as_mut_slice)
            && let Some(at) = sources.iter().position(|&listed| listed == source)
        {
            match index.min(sources.len() - 1) {
                to if to < at => sources[to..=at].rotate_right(1),
                to => sources[at..=to].rotate_left(1),
            }
        }
        Ok(())
    }

    /// What the `back` link of a living entity lists.
    #[inline]
    pub(crate) fn sources(&self, target: Entity, back: ComponentId) -> &[Entity] {
        assert!(matches!(self.storage.registry[back].linkage, Linkage::Back { .. }));
        // SAFETY: every back link is transparent over its sources.
        let sources = |place: *mut u8| unsafe { &*place.cast::<Sources>() }.as_slice();
        self.storage.place(target.index(), back).map_or(&[], sources)
    }

    /// The same for writing, marked as changed.
    #[inline]
    fn sources_mut(&mut self, target: Entity, back: ComponentId) -> Option<&mut Sources> {
        self.storage.entities.records().locate(target)?;
        self.storage.mark_place_changed(target.index(), back);
        // SAFETY: the callers pass a back link, and the world is borrowed exclusively.
        self.storage.place(target.index(), back).map(|place| unsafe { &mut *place.cast() })
    }

    /// Where an entity's `link` points, if it is alive and has one.
    #[inline]
    pub(crate) fn target_of(&self, source: Entity, link: ComponentId) -> Option<Entity> {
        self.storage.entities.records().locate(source)?;
        let Linkage::Forward { target, .. } = self.storage.registry[link].linkage else {
            return None;
        };
        // SAFETY: the place holds a value of that link.
        self.storage.place(source.index(), link).map(|value| unsafe { target(value) })
    }

    /// Checks the links in a parcel that is about to be given to `source`, or to a new entity.
    pub(super) fn check_links(&self, source: Option<Entity>, parcel: &Parcel) -> Result<(), Error> {
        for (pocket, &link) in parcel.components().iter().enumerate() {
            self.refuse_back_link(link)?;
            let registered = &self.storage.registry[link];
            let (Linkage::Forward { target, back, owned }, Some(value)) =
                (registered.linkage, parcel.value(pocket))
            else {
                continue;
            };
            // SAFETY: the pocket holds a value of that link.
            let target = unsafe { target(value) };
            if !self.contains(target) {
                return Err(Error::DeadTarget { link: registered.ty.name.clone(), target });
            }
            if let Some(child) = source.filter(|_| owned) {
                // An entity with no children is no ancestor, which keeps a long chain cheap to grow.
                let reach = if self.sources(child, back).is_empty() { 1 } else { self.len() };
                let line = core::iter::successors(Some(target), |&at| self.target_of(at, link));
                if line.take(reach).any(|ancestor| ancestor == child) {
                    return Err(Error::OwnAncestor { child, parent: target });
                }
            }
        }
        Ok(())
    }

    /// Brings the back links up to date with the changes that were noted, and notes theirs.
    pub(super) fn mend_links(&mut self, errand: &mut Errand) {
        for notice in 0..errand.notices.len() {
            let Notice { entity, component, change } = errand.notices[notice];
            let Linkage::Forward { target, back, .. } = self.storage.registry[component].linkage
            else {
                continue;
            };
            // SAFETY: the pocket holds a value of that link.
            let old_target = |pocket| errand.parcel.value(pocket).map(|old| unsafe { target(old) });
            let (old, new) = match change {
                Change::Added => (None, self.target_of(entity, component)),
                Change::Replaced(pocket) => (old_target(pocket), self.target_of(entity, component)),
                Change::Removed(pocket) => (old_target(pocket), None),
            };
            if old != new {
                old.into_iter().for_each(|old| self.detach(entity, old, back, errand));
                new.into_iter().for_each(|new| self.attach(entity, new, back, errand));
            }
        }
    }

    pub(super) fn attach(
        &mut self,
        source: Entity,
        target: Entity,
        back: ComponentId,
        errand: &mut Errand,
    ) {
        if !self.contains(target) {
            return;
        }
        // SAFETY: the target is alive, and the place is a back link's, which is filled at once.
        unsafe {
            let (place, occupied) = self.storage.enter_set(target.index(), back);
            if !occupied {
                place.cast::<Sources>().write(Sources::default());
                errand.notices.push(Notice {
                    entity: target,
                    component: back,
                    change: Change::Added,
                });
            }
            (*place.cast::<Sources>()).push(source);
        }
    }

    pub(super) fn detach(
        &mut self,
        source: Entity,
        target: Entity,
        back: ComponentId,
        errand: &mut Errand,
    ) {
        let Some(sources) = self.sources_mut(target, back) else { return };
        sources.remove(source);
        if sources.as_slice().is_empty() {
            let change = Change::Removed(errand.parcel.components().len());
            self.storage.take_from_set(target.index(), back, &mut errand.parcel);
            errand.notices.push(Notice { entity: target, component: back, change });
        }
    }
}
