//! The registered sounds, on their way from files and recipes to the backend.

use std::collections::BTreeMap;

use warpweft_assets::{AssetStatus, Assets, Handle, Revision};
use warpweft_backend_api::{PcmFormat, SoundId, SoundList};
use warpweft_ecs::SystemResult;
use warpweft_runtime::{Job, Jobs, Name};

use crate::error::Checked;
use crate::preparation::{Material, Prepare, Prepared};
use crate::{Pcm, Sound, SoundError};

/// A sound's name, and the surface that it is for. The plain sound has a blank one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) name: Name,
    pub(crate) surface: Name,
}

impl From<Name> for Key {
    fn from(name: Name) -> Self {
        Self { name, surface: Name::default() }
    }
}

#[derive(Default)]
pub(crate) struct Bank {
    entries: BTreeMap<Key, Entry>,
    /// What the backend should forget.
    retired: Vec<SoundId>,
    /// Whether any entry is.
    pub(crate) is_preparing: bool,
    asset_changes: u64,
}

pub(crate) struct Entry {
    pub(crate) sound: Sound,
    pub(crate) is_preparing: bool,
    /// When it last took a voice, in real seconds.
    pub(crate) last_started: f64,
    takes: Vec<Take>,
    fallback: Option<Slot>,
    turn: usize,
}

struct Take {
    file: Handle<Pcm>,
    revision: Option<Revision>,
    slot: Slot,
}

#[derive(Default)]
struct Slot {
    job: Option<Job<Checked<Prepared>>>,
    ready: Option<Ready>,
}

/// Samples that the backend holds.
#[derive(Clone, Copy)]
pub(crate) struct Ready {
    pub(crate) id: SoundId,
    pub(crate) seconds: f64,
}

impl Bank {
    pub(crate) fn add(&mut self, key: Key, sound: Sound) -> Checked {
        sound.check().map_err(|cause| cause.of(&key.name))?;
        if self.entries.get(&key).is_none_or(|entry| entry.sound != sound) {
            let old = self.entries.insert(key, Entry::new(sound));
            self.retired.extend(old.iter().flat_map(Entry::loaded));
            self.is_preparing = true;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, name: &str) {
        for (_, entry) in self.entries.extract_if(.., |key, _| key.name == name) {
            self.retired.extend(entry.loaded());
        }
    }

    /// The sound for a surface, or the plain one if there is none that can play.
    pub(crate) fn find(&self, key: Key) -> Checked<(Key, &Sound)> {
        let plain = Key::from(key.name.clone());
        let own = self.entries.get_key_value(&key);
        let found = own.filter(|(_, entry)| entry.can_play());
        let found = found.or_else(|| self.entries.get_key_value(&plain)).or(own);
        found.map(|(key, entry)| (key.clone(), &entry.sound)).ok_or(SoundError::Unknown(key.name))
    }

    pub(crate) fn get_mut(&mut self, key: &Key) -> Option<&mut Entry> {
        self.entries.get_mut(key)
    }

    /// With no `list`, files are loaded, so that a bad one is reported, and nothing more is done.
    pub(crate) fn update(
        &mut self,
        assets: &Assets,
        jobs: &Jobs,
        mut list: Option<&mut SoundList>,
        faults: &mut Vec<SoundError>,
    ) -> SystemResult {
        if let Some(list) = &mut list {
            self.retired.drain(..).for_each(|id| _ = list.unload(id));
        }
        if !self.is_preparing && self.asset_changes == assets.changes() {
            return Ok(());
        }
        (self.is_preparing, self.asset_changes) = (false, assets.changes());
        let mut outcome = Ok(());
        for (key, entry) in &mut self.entries {
            let is_loading = |take: &Take| assets.status(&take.file) == AssetStatus::Loading;
            // Each look-up may be what starts a load, so none is skipped.
            entry.is_preparing = entry.takes.iter().filter(|take| is_loading(take)).count() > 0;
            if let Some(list) = &mut list {
                entry.start_jobs(assets, jobs, list.capabilities().rate);
                let slots = entry.takes.iter_mut().map(|take| &mut take.slot);
                for slot in slots.chain(&mut entry.fallback) {
                    outcome = outcome.and(slot.finish(list, |it| faults.push(it.of(&key.name))));
                    entry.is_preparing |= slot.job.is_some();
                }
            }
            self.is_preparing |= entry.is_preparing;
        }
        outcome
    }
}

impl Entry {
    fn new(sound: Sound) -> Self {
        let take =
            |path: &String| Take { file: Handle::new(path), revision: None, slot: Slot::default() };
        Self {
            takes: sound.files.iter().map(take).collect(),
            sound,
            is_preparing: true,
            last_started: f64::NEG_INFINITY,
            fallback: None,
            turn: 0,
        }
    }

    pub(crate) fn can_play(&self) -> bool {
        self.loaded().next().is_some()
    }

    /// The take whose turn it is, of those that have loaded, or else the fallback.
    pub(crate) fn next(&mut self) -> Option<Ready> {
        let count = self.takes.len();
        let take = (0..count).find_map(|_| {
            let ready = self.takes[self.turn].slot.ready;
            self.turn = (self.turn + 1) % count;
            ready
        });
        take.or(self.fallback.as_ref().and_then(|slot| slot.ready))
    }

    fn loaded(&self) -> impl Iterator<Item = SoundId> {
        let slots = self.takes.iter().map(|take| &take.slot).chain(&self.fallback);
        slots.filter_map(|slot| Some(slot.ready?.id))
    }

    fn start_jobs(&mut self, assets: &Assets, jobs: &Jobs, rate: Option<u32>) {
        let start = |material| Some(jobs.run(Prepare { material, rate }));
        if let (None, Some(material)) = (&self.fallback, &self.sound.fallback) {
            self.fallback = Some(Slot { job: start(material.clone()), ready: None });
        }
        let material = if self.sound.are_takes { Material::Take } else { Material::File };
        for Take { file, revision, slot } in &mut self.takes {
            if let Some(pcm) = assets.get(file).filter(|_| assets.revision(file) != *revision) {
                (*revision, slot.job) = (assets.revision(file), start(material(pcm.clone())));
            }
        }
    }
}

impl Slot {
    /// Hands a job's result to the backend, in place of the last.
    fn finish(&mut self, list: &mut SoundList, refused: impl FnOnce(SoundError)) -> SystemResult {
        let Some(outcome) = self.job.as_mut().and_then(Job::take) else { return Ok(()) };
        self.job = None;
        let Ok(Prepared { pcm, seconds }) = outcome?.map_err(refused) else { return Ok(()) };
        let format = PcmFormat { rate: pcm.rate(), channels: pcm.channels() };
        let id = list.load(format, pcm.samples().clone())?;
        if let Some(old) = self.ready.replace(Ready { id, seconds }) {
            list.unload(old.id);
        }
        Ok(())
    }
}
