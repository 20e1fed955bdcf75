//! Cached edges: for a bundle and a table, which table comes next and which column goes where.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::any::{TypeId, type_name};
use core::ptr;

use super::registry::{ComponentId, ComponentInfo, Registry};
use super::table::Table;
use super::{ABSENT, Storage};
use crate::support::TypeMap;
use crate::{Bundle, Error};

/// The column of one of a bundle's components.
#[derive(Clone, Copy)]
pub struct Slot {
    pub(crate) column: *mut u8,
    /// Whether the entity had the component before this operation.
    pub(crate) occupied: bool,
}

impl Slot {
    pub(crate) const ABSENT: Self = Self { column: ptr::null_mut(), occupied: false };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Insert,
    Remove,
}

/// One table component of a bundle.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Its column: in the target for an insert, and in the source (or `ABSENT`) for a removal.
    pub(super) column: u32,
    /// Whether the source has it.
    pub(super) occupied: bool,
}

pub(crate) struct Edge {
    pub(super) target: u32,
    /// How many of the parts the source has.
    pub(super) occupied: usize,
    pub(super) parts: Box<[Part]>,
    /// The target's column for each of the source's, or `ABSENT`.
    pub(super) moves: Box<[u32]>,
}

impl Edge {
    /// # Safety
    /// This must be an edge that inserts `B`, and `target` its target.
    #[inline(always)]
    pub(super) unsafe fn slots_to_fill<B: Bundle>(&self, target: &Table) -> B::Slots {
        let mut parts = self.parts.iter();
        // SAFETY: `B` asks once a part, and the target has a column for each.
        B::slots(&mut || unsafe {
            let part = parts.next().unwrap_unchecked();
            let column = target.columns.get_unchecked(part.column as usize).data();
            Slot { column, occupied: part.occupied }
        })
    }

    /// The slots of an edge that removes `B` from `source`.
    #[inline(always)]
    pub(super) fn slots_to_empty<B: Bundle>(&self, source: &Table) -> B::Slots {
        let mut parts = self.parts.iter();
        B::slots(&mut || match parts
            .next()
            .and_then(|part| source.columns.get(part.column as usize))
        {
            Some(column) => Slot { column: column.data(), occupied: true },
            None => Slot::ABSENT,
        })
    }
}

struct BundleEdges {
    components: Box<[ComponentId]>,
    /// Whether one of them is hooked.
    hooked: bool,
    /// The edge into a table from nowhere.
    spawn: Option<Edge>,
    /// By direction, then by source table.
    from: [Vec<Option<Box<Edge>>>; 2],
}

/// A cache beside a [`Storage`], so that an edge can be borrowed while the storage changes.
#[derive(Default)]
pub(crate) struct Edges {
    by_type: TypeMap,
    /// The bundles that are no Rust type, and the one that was last asked for.
    by_list: BTreeMap<Box<[ComponentId]>, usize>,
    last_list: usize,
    bundles: Vec<BundleEdges>,
}

impl Edges {
    /// The index of `B`'s edges. Fails if `B` names a component twice.
    #[inline(always)]
    pub(super) fn bundle<B: Bundle>(&mut self, storage: &mut Storage) -> Result<usize, Error> {
        match self.by_type.get(TypeId::of::<B>()) {
            Some(bundle) => Ok(bundle),
            None => self.register(TypeId::of::<B>(), type_name::<B>(), B::describe, storage),
        }
    }

    #[cold]
    fn register(
        &mut self,
        type_id: TypeId,
        bundle: &'static str,
        describe: fn(&mut Vec<ComponentInfo>),
        storage: &mut Storage,
    ) -> Result<usize, Error> {
        let mut infos = Vec::new();
        describe(&mut infos);
        for (at, info) in infos.iter().enumerate() {
            if infos[..at].iter().any(|earlier| earlier.type_id == info.type_id) {
                return Err(Error::DuplicateComponent { bundle, component: info.name });
            }
        }
        let components = infos.into_iter().map(|info| storage.registry.register(info)).collect();
        self.by_type.insert(type_id, self.bundles.len());
        Ok(self.add(components, &storage.registry))
    }

    fn add(&mut self, components: Box<[ComponentId]>, registry: &Registry) -> usize {
        let hooked = components.iter().any(|&id| registry[id].hooked);
        self.bundles.push(BundleEdges {
            components,
            hooked,
            spawn: None,
            from: Default::default(),
        });
        self.bundles.len() - 1
    }

    /// The index of the edges of a list of components, which must name none twice.
    pub(super) fn list(&mut self, components: &[ComponentId], storage: &Storage) -> usize {
        let is_last = |last: &BundleEdges| last.components.iter().eq(components);
        if !self.bundles.get(self.last_list).is_some_and(is_last) {
            self.last_list = self.by_list.get(components).copied().unwrap_or_else(|| {
                self.by_list.insert(components.into(), self.bundles.len());
                self.add(components.into(), &storage.registry)
            });
        }
        self.last_list
    }

    /// Whether one of `B`'s components is hooked. A bundle that is refused has none.
    #[inline]
    pub(crate) fn is_hooked<B: Bundle>(&mut self, storage: &mut Storage) -> bool {
        self.bundle::<B>(storage).is_ok_and(|bundle| self.bundles[bundle].hooked)
    }

    pub(super) fn spread_hooks(&mut self, registry: &Registry) {
        for bundle in &mut self.bundles {
            bundle.hooked = bundle.components.iter().any(|&id| registry[id].hooked);
        }
    }

    /// Every component of `B`, sparse ones too.
    #[inline]
    pub(crate) fn components<B: Bundle>(
        &mut self,
        storage: &mut Storage,
    ) -> Result<&[ComponentId], Error> {
        let bundle = self.bundle::<B>(storage)?;
        Ok(&self.bundles[bundle].components)
    }

    #[inline(always)]
    pub(super) fn spawn<B: Bundle>(&mut self, storage: &mut Storage) -> Result<&Edge, Error> {
        let bundle = self.bundle::<B>(storage)?;
        // SAFETY: the map holds indices of `bundles`, which never shrinks.
        unsafe { self.bundles.get_unchecked_mut(bundle) }.spawn(storage)
    }

    pub(super) fn spawn_list(
        &mut self,
        list: usize,
        storage: &mut Storage,
    ) -> Result<&Edge, Error> {
        self.bundles[list].spawn(storage)
    }

    #[inline(always)]
    pub(super) fn from<B: Bundle>(
        &mut self,
        source: u32,
        direction: Direction,
        storage: &mut Storage,
    ) -> Result<&Edge, Error> {
        let bundle = self.bundle::<B>(storage)?;
        // SAFETY: as in `spawn`.
        unsafe { self.bundles.get_unchecked_mut(bundle) }.leaving(source, direction, storage)
    }

    pub(super) fn list_from(
        &mut self,
        list: usize,
        source: u32,
        direction: Direction,
        storage: &mut Storage,
    ) -> Result<&Edge, Error> {
        self.bundles[list].leaving(source, direction, storage)
    }
}

impl BundleEdges {
    #[inline(always)]
    fn spawn(&mut self, storage: &mut Storage) -> Result<&Edge, Error> {
        if self.spawn.is_none() {
            self.add_spawn(storage)?;
        }
        // SAFETY: it was there, or has just been added.
        Ok(unsafe { self.spawn.as_ref().unwrap_unchecked() })
    }

    #[inline(always)]
    fn leaving(
        &mut self,
        source: u32,
        direction: Direction,
        storage: &mut Storage,
    ) -> Result<&Edge, Error> {
        if !matches!(self.from[direction as usize].get(source as usize), Some(Some(_))) {
            self.add(source, direction, storage)?;
        }
        // SAFETY: it was there, or has just been added.
        Ok(unsafe {
            self.from[direction as usize].get_unchecked(source as usize).as_ref().unwrap_unchecked()
        })
    }

    #[cold]
    fn add_spawn(&mut self, storage: &mut Storage) -> Result<(), Error> {
        self.spawn = Some(self.build(&[], Direction::Insert, storage)?);
        Ok(())
    }

    #[cold]
    fn add(
        &mut self,
        source: u32,
        direction: Direction,
        storage: &mut Storage,
    ) -> Result<(), Error> {
        let had: Vec<_> = storage.tables.all[source as usize].components().collect();
        let edge = self.build(&had, direction, storage)?;
        let edges = &mut self.from[direction as usize];
        edges.resize_with(edges.len().max(source as usize + 1), || None);
        edges[source as usize] = Some(Box::new(edge));
        Ok(())
    }

    /// Works out the edge from a table whose columns are `had`.
    fn build(
        &self,
        had: &[ComponentId],
        direction: Direction,
        storage: &mut Storage,
    ) -> Result<Edge, Error> {
        let named = self.components.iter().copied();
        let named: Vec<_> = named.filter(|&id| !storage.registry[id].sparse).collect();
        let will_have = match direction {
            Direction::Insert => [had, &named].concat(),
            Direction::Remove => had.iter().copied().filter(|id| !named.contains(id)).collect(),
        };
        let target = storage.tables.find_or_create(will_have, &storage.registry)?;
        let table = &storage.tables.all[target as usize];
        let part = |id: &ComponentId| {
            let in_source = had.binary_search(id).map_or(ABSENT, |column| column as u32);
            let column = match direction {
                Direction::Insert => table.column_index(*id),
                Direction::Remove => in_source,
            };
            Part { column, occupied: in_source != ABSENT }
        };
        let parts: Box<[Part]> = named.iter().map(part).collect();
        Ok(Edge {
            target,
            occupied: parts.iter().filter(|part| part.occupied).count(),
            parts,
            moves: had.iter().map(|&id| table.column_index(id)).collect(),
        })
    }
}
