//! Cached edges: for a bundle and a table, which table comes next and which column goes where.

use alloc::{boxed::Box, vec::Vec};
use core::any::{TypeId, type_name};
use core::ptr;

use super::registry::{ComponentId, ComponentInfo};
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
    /// The edge into a table from nowhere.
    spawn: Option<Edge>,
    /// By direction, then by source table.
    from: [Vec<Option<Box<Edge>>>; 2],
}

/// A cache beside a [`Storage`], so that an edge can be borrowed while the storage changes.
#[derive(Default)]
pub(crate) struct Edges {
    by_type: TypeMap,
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
        self.bundles.push(BundleEdges { components, spawn: None, from: Default::default() });
        Ok(self.bundles.len() - 1)
    }

    /// Every component of `B`, sparse ones too.
    pub(super) fn components<B: Bundle>(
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
        let edges = unsafe { self.bundles.get_unchecked_mut(bundle) };
        if edges.spawn.is_none() {
            edges.add_spawn(storage)?;
        }
        // SAFETY: it was there, or has just been added.
        Ok(unsafe { edges.spawn.as_ref().unwrap_unchecked() })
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
        let edges = unsafe { self.bundles.get_unchecked_mut(bundle) };
        if !matches!(edges.from[direction as usize].get(source as usize), Some(Some(_))) {
            edges.add(source, direction, storage)?;
        }
        // SAFETY: it was there, or has just been added.
        Ok(unsafe {
            edges.from[direction as usize]
                .get_unchecked(source as usize)
                .as_ref()
                .unwrap_unchecked()
        })
    }
}

impl BundleEdges {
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
