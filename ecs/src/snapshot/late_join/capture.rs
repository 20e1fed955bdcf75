use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::systems_in_scope;
use crate::change::NEVER;
use crate::event::CursorId;
use crate::hooks::Linkage;
use crate::snapshot::capture::Capture;
use crate::snapshot::codec::{Codec, Kind, Run};
use crate::snapshot::format::{Exact, Owner, System, Track};
use crate::snapshot::saving::Column;
use crate::storage::{Values, View};
use crate::value::ValueType;
use crate::{Checkpoint, Codecs, Coverage, Error, Saving, SnapshotError, World};

impl Codecs {
    /// The exact form of one of this world's checkpoints, for a player who joins late. Another
    /// process of the same build sets up the same systems and observers, [loads](World::load) it,
    /// and has the same checksums from then on.
    ///
    /// Every covered type and every `Local` needs a codec. So does a cosmetic component that is
    /// kept in tables, as it bears on the order of rows; a [placeholder](Self::placeholder) will do.
    ///
    /// # Errors
    /// [`SnapshotError::NoCodec`], [`Error::EmptyCheckpoint`] or [`Error::WrongWorld`].
    pub fn save_checkpoint<'a>(
        &'a self,
        world: &'a World,
        checkpoint: &'a Checkpoint,
    ) -> Result<Saving<'a>, SnapshotError> {
        world.id.expect(checkpoint.world.ok_or(Error::EmptyCheckpoint)?, "checkpoint")?;
        let (view, mut capture) =
            (world.storage.view(Some(&checkpoint.storage)), Capture::new(self, world));
        capture.add_all(&view, checkpoint.step);
        let tracks = tracks(&capture, &view)?;
        let mut saving = capture.finish();
        let resources = saving.add_saved_resources(checkpoint)?;
        saving.add_events(checkpoint)?;
        let systems = saving.add_systems(checkpoint)?;
        let listeners =
            checkpoint.observers.all().map(|listener| (listener.id.0, listener.name.into()));
        let mut observers: Vec<_> = listeners.collect();
        observers.sort();
        let (scoped, next_observer) = (checkpoint.scoped, checkpoint.observers.next_id);
        saving.outline.checkpoint =
            Some(Exact { scoped, systems, observers, next_observer, tracks, resources });
        Ok(saving)
    }
}

/// A type's codec, which it must have if it is `needed`.
fn demand<'a>(
    codec: Option<&'a Codec>,
    ty: &ValueType,
    needed: bool,
) -> Result<Option<&'a Codec>, SnapshotError> {
    match codec.is_none() && needed {
        true => Err(SnapshotError::NoCodec { name: (*ty.name).into() }),
        false => Ok(codec),
    }
}

/// The ticks of every component, each of which is first checked for a codec.
fn tracks(capture: &Capture<'_>, view: &View<'_>) -> Result<Vec<Track>, SnapshotError> {
    let registry = &capture.saving.world.storage.registry;
    let mut tracks = BTreeMap::<_, Vec<_>>::new();
    for rows in view.tables.iter().chain(view.sets.iter().filter(|rows| !rows.ids.is_empty())) {
        for &(component, _) in &rows.columns {
            let (id, back) = match registry[component].linkage {
                Linkage::Back { forward, .. } => (forward, true),
                _ => (component, false),
            };
            let ty = &registry[id].ty;
            let needed = !registry[id].sparse || ty.coverage == Coverage::Covered;
            let Some(codec) = demand(capture.codec(id), ty, needed)? else { continue };
            for track in rows.tracks.iter().filter(|track| track.component == component) {
                tracks.entry((&codec.name, back, track.kind)).or_default().extend(&track.ticks);
            }
        }
    }
    let tracks = tracks.into_iter();
    Ok(tracks
        .map(|((name, back, kind), ticks)| Track { name: (**name).into(), back, kind, ticks })
        .collect())
}

impl<'a> Saving<'a> {
    fn add(&mut self, codec: &'a Codec, owner: Owner, values: &'a Values) {
        assert!(codec.is_for(values.ty()));
        self.columns.push(Column { codec, owner, runs: vec![Run::all(values)] });
    }

    /// Of a kind's saved parts, those that have codecs, in order of name.
    fn with_codecs<T>(
        &self,
        kind: Kind,
        parts: impl Iterator<Item = (&'a ValueType, T)>,
    ) -> Result<Vec<(&'a Codec, T)>, SnapshotError> {
        let mut found = Vec::new();
        for (ty, part) in parts.filter(|(ty, _)| !ty.is_left_out()) {
            let codec =
                demand(self.codecs.of_type(kind, ty), ty, ty.coverage == Coverage::Covered)?;
            found.extend(codec.map(|codec| (codec, part)));
        }
        found.sort_by_key(|(codec, _)| &codec.name);
        Ok(found)
    }

    /// Returns their ticks.
    fn add_saved_resources(
        &mut self,
        checkpoint: &'a Checkpoint,
    ) -> Result<Vec<(alloc::string::String, u64, u64)>, SnapshotError> {
        let all = self.world.resources.types.iter().zip(&checkpoint.resources);
        let present =
            self.with_codecs(Kind::Resource, all.filter(|(_, saved)| saved.value.len() > 0))?;
        let ticks = present.into_iter().map(|(codec, saved)| {
            self.add(codec, Owner::Resource, &saved.value);
            ((*codec.name).into(), saved.added, saved.changed)
        });
        Ok(ticks.collect())
    }

    fn add_events(&mut self, checkpoint: &'a Checkpoint) -> Result<(), SnapshotError> {
        let types = self.world.channels.all.iter().map(|channel| &channel.ty);
        for (codec, saved) in self.with_codecs(Kind::Event, types.zip(&checkpoint.channels))? {
            let log =
                Owner::Log { end: saved.end, latest: saved.latest, marks: saved.marks.clone() };
            self.add(codec, Owner::Pending, &saved.events[0]);
            self.add(codec, log, &saved.events[1]);
        }
        Ok(())
    }

    /// One that was added after the checkpoint is saved as a restore would leave it: afresh.
    fn add_systems(&mut self, checkpoint: &'a Checkpoint) -> Result<Vec<System>, SnapshotError> {
        let (world, mut systems) = (self.world, Vec::new());
        for ((serial, record), index) in
            systems_in_scope(world, checkpoint.scoped).into_iter().zip(0..)
        {
            let saved = checkpoint.systems.iter().find(|saved| saved.serial == serial);
            for value in saved.into_iter().flat_map(|saved| &saved.locals) {
                let codec = demand(self.codecs.of_type(Kind::Local, value.ty()), value.ty(), true)?;
                codec.into_iter().for_each(|codec| self.add(codec, Owner::Local(index), value));
            }
            let cursor = |&id @ CursorId(channel, _): &CursorId| {
                let (serial, cursors) =
                    (world.channels.serial(id), &checkpoint.channels.get(channel)?.cursors);
                let saved = cursors.iter().find(|saved| saved.serial == serial)?;
                Some((saved.next, saved.missed))
            };
            systems.push(System {
                name: (*record.name).into(),
                last_run: saved.map_or(NEVER, |saved| saved.last_run),
                enabled: saved.map_or(record.starts_enabled, |saved| saved.enabled),
                cursors: record.cursors.iter().map(cursor).collect(),
            });
        }
        Ok(systems)
    }
}
