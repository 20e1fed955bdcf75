//! Finding in a world what a snapshot of it holds.

use alloc::{collections::BTreeMap, sync::Arc, vec, vec::Vec};

use super::codec::{Codec, Kind, Role, Run};
use super::format::{Entities, Outline, Owner, Whole};
use super::saving::Column;
use super::{Codecs, Saving, SnapshotError};
use crate::hooks::Linkage;
use crate::link::Sources;
use crate::storage::{ComponentId, Rows, View};
use crate::{Coverage, Entity, Error, World};

/// # Saving
///
/// Types that have [no codec](Self::unsaved) are passed over. So are pending commands.
impl Codecs {
    /// Every entity, with the components and the resources that have codecs.
    ///
    /// # Errors
    /// [`Error::NotAtRest`] while a resource is lent.
    pub fn save<'a>(&'a self, world: &'a World) -> Result<Saving<'a>, SnapshotError> {
        let mut capture = Capture::new(self, world);
        capture.add_all(&world.storage.view(None), world.step());
        capture.finish().with_resources()
    }

    /// Only these entities, and no resources. A handle to any other will load as
    /// [`Entity::DEAD`], and a link to one is left off.
    ///
    /// # Errors
    /// [`Error::NoSuchEntity`].
    pub fn save_entities<'a>(
        &'a self,
        world: &'a World,
        entities: impl IntoIterator<Item = Entity>,
    ) -> Result<Saving<'a>, SnapshotError> {
        let mut capture = Capture::new(self, world);
        capture.add_some(entities.into_iter().collect())?;
        Ok(capture.finish())
    }

    /// The names of what a save of `world` would lose for want of a codec, in order: the components
    /// that it holds and its covered resources. Types that are left out are not listed. A game's
    /// tests should expect this list.
    pub fn unsaved(&self, world: &World) -> Vec<Arc<str>> {
        let storage = &world.storage;
        let components = storage.registry.iter().filter(|&(id, registered)| {
            !registered.ty.is_left_out()
                && !matches!(registered.linkage, Linkage::Back { .. })
                && storage.stores().any(|table| table.len() > 0 && table.column(id).is_some())
        });
        let resources = world.resources.present().filter(|it| it.0.coverage == Coverage::Covered);
        let mut names: Vec<_> = components
            .map(|(_, registered)| (Kind::Component, &registered.ty))
            .chain(resources.map(|(ty, _)| (Kind::Resource, ty)))
            .filter(|&(kind, ty)| self.of_type(kind, ty).is_none())
            .map(|(_, ty)| ty.name.clone())
            .collect();
        names.sort();
        names
    }
}

impl Saving<'_> {
    /// Adds the world's resources to [some of its entities](Codecs::save_entities).
    ///
    /// # Errors
    /// As for [`Codecs::save`].
    pub fn with_resources(mut self) -> Result<Self, SnapshotError> {
        if self.outline.checkpoint.is_some() {
            return Ok(self);
        }
        if self.world.activity.lending.is_lent() {
            return Err(Error::NotAtRest.into());
        }
        self.columns.retain(|column| column.codec.kind() != Kind::Resource);
        let resources = &self.world.resources;
        for codec in self.codecs.of_kind(Kind::Resource) {
            let value = resources.present().find(|(ty, _)| codec.is_for(ty));
            // One that is left out may be lent, so its absence says nothing.
            let left_out = match resources.types.iter().find(|ty| codec.is_for(ty)) {
                Some(ty) => ty.is_left_out(),
                None => matches!(&codec.role, Role::Resource { usual, .. } if usual.is_left_out()),
            };
            if value.is_some() || !left_out {
                let runs = value.map(|(_, place)| Run::one(place)).into_iter().collect();
                self.columns.push(Column { codec, owner: Owner::Resource, runs });
            }
        }
        Ok(self)
    }
}

pub(super) struct Capture<'a> {
    pub(super) saving: Saving<'a>,
    /// By component id.
    codecs: Vec<Option<&'a Codec>>,
}

impl<'a> Capture<'a> {
    pub(super) fn new(codecs: &'a Codecs, world: &'a World) -> Self {
        let types = world.storage.registry.iter().map(|(_, registered)| &registered.ty);
        Self {
            codecs: types.map(|ty| codecs.of_type(Kind::Component, ty)).collect(),
            saving: Saving { codecs, world, outline: Outline::default(), columns: Vec::new() },
        }
    }

    pub(super) fn codec(&self, component: ComponentId) -> Option<&'a Codec> {
        self.codecs[component.0 as usize]
    }

    fn add(&mut self, component: ComponentId, owner: impl FnOnce() -> Owner, runs: Vec<Run>) {
        let column = self.codec(component).map(|codec| Column { codec, owner: owner(), runs });
        self.saving.columns.extend(column);
    }

    pub(super) fn add_all(&mut self, view: &View<'a>, step: u64) {
        let entities = |rows: &Rows<'_>| Entities(view.slots.entities(rows.ids));
        for (rows, table) in view.tables.iter().zip(0..) {
            self.saving.outline.tables.push(entities(rows));
            for &(component, first) in &rows.columns {
                self.add(
                    component,
                    || Owner::Table(table),
                    vec![Run { first, len: rows.ids.len() }],
                );
            }
        }
        for rows in view.sets.iter().filter(|rows| !rows.ids.is_empty()) {
            let (component, first) = rows.columns[0];
            let run = Run { first, len: rows.ids.len() };
            self.add(component, || Owner::Entities(entities(rows)), vec![run]);
            if let Linkage::Back { forward, .. } =
                self.saving.world.storage.registry[component].linkage
            {
                // SAFETY: every back link is transparent over its sources.
                let lists =
                    unsafe { core::slice::from_raw_parts(first.cast::<Sources>(), run.len) };
                self.add_order(
                    forward,
                    lists.iter().flat_map(Sources::as_slice).copied().collect(),
                );
            }
        }
        let vacant = Entities(view.slots.vacant().collect());
        self.saving.outline.world = Some(Whole { step, slots: view.slots.len(), vacant });
    }

    fn add_order(&mut self, link: ComponentId, sources: Vec<Entity>) {
        if let Some(codec) = self.codec(link).filter(|_| !sources.is_empty()) {
            self.saving.outline.links.push(((*codec.name).into(), Entities(sources)));
        }
    }

    /// It takes time for the chosen entities, and none for the others.
    fn add_some(&mut self, mut chosen: Vec<Entity>) -> Result<(), Error> {
        let world = self.saving.world;
        let storage = &world.storage;
        chosen.sort_unstable();
        chosen.dedup();
        let mut by_table = BTreeMap::<u32, Vec<Entity>>::new();
        for &entity in &chosen {
            by_table.entry(storage.entities.locate(entity)?.table).or_default().push(entity);
        }
        let cell = |entity: &Entity, id| Some(Run::one(storage.place(entity.index(), id)?));
        // A link is kept for some of a table's rows and not for others, so it is listed by entity.
        let is_listed = |id: ComponentId| {
            storage.registry[id].sparse || !matches!(storage.registry[id].linkage, Linkage::None)
        };
        for &id in storage.tables.walk_order() {
            let Some(mut rows) = by_table.remove(&id) else { continue };
            rows.sort_unstable_by_key(|row| {
                storage.entities.records().location_of(row.index()).row
            });
            let table = self.saving.outline.tables.len() as u32;
            for id in storage.tables.all()[id as usize].components().filter(|&id| !is_listed(id)) {
                let runs = rows.iter().filter_map(|entity| cell(entity, id)).collect();
                self.add(id, || Owner::Table(table), runs);
            }
            self.saving.outline.tables.push(Entities(rows));
        }
        let is_chosen = |entity: &Entity| chosen.binary_search(entity).is_ok();
        for (id, registered) in storage.registry.iter().filter(|&(id, _)| is_listed(id)) {
            if let Linkage::Back { forward, .. } = registered.linkage {
                let sources = chosen.iter().flat_map(|&target| world.sources(target, id));
                self.add_order(forward, sources.copied().filter(is_chosen).collect());
            }
            let kept = chosen
                .iter()
                .filter(|&&at| world.target_of(at, id).is_none_or(|to| is_chosen(&to)));
            let (holders, runs): (Vec<_>, Vec<_>) =
                kept.filter_map(|entity| Some((*entity, cell(entity, id)?))).unzip();
            if !holders.is_empty() {
                self.add(id, || Owner::Entities(Entities(holders)), runs);
            }
        }
        Ok(())
    }

    /// Gives an empty column to each absent type that a saved value requires, as loading would
    /// otherwise supply it. A type that the world has only met must leave no trace.
    fn mention_required(&mut self) {
        let registry = &self.saving.world.storage.registry;
        let requirers = registry.iter().filter(|(_, registered)| !registered.required.is_empty());
        let mut reached: Vec<_> = requirers.map(|(id, _)| id).collect();
        reached.retain(|&id| self.columns_of(id).any(|column| column.len() > 0));
        let mut next = 0;
        while let Some(&id) = reached.get(next) {
            for required in registry[id].required.iter().map(|required| required.component) {
                if self.columns_of(required).next().is_none() {
                    self.add(required, || Owner::Entities(Entities::default()), Vec::new());
                }
                if !reached.contains(&required) {
                    reached.push(required);
                }
            }
            next += 1;
        }
    }

    fn columns_of(&self, component: ComponentId) -> impl Iterator<Item = &Column<'a>> {
        let codec = self.codec(component).map(core::ptr::from_ref);
        self.saving.columns.iter().filter(move |column| codec == Some(column.codec))
    }

    /// Puts all in order of name, as component ids depend on which type was used first.
    pub(super) fn finish(mut self) -> Saving<'a> {
        self.mention_required();
        self.saving.columns.sort_by_key(|column| &column.codec.name);
        self.saving.outline.links.sort_by(|(a, _), (b, _)| a.cmp(b));
        self.saving
    }
}
