//! The variants that quad-snd holds, within a budget.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::strands::Strands;
use crate::variant::Variant;

pub(crate) struct Cache<S> {
    pub(crate) ready: BTreeMap<Variant, Loaded<S>>,
    /// The bytes of variants that may be kept while nothing plays them, apart from each sound's own.
    budget: usize,
}

pub(crate) struct Loaded<S> {
    pub(crate) copies: Vec<S>,
    pub(crate) length: Duration,
    pub(crate) strands: Option<Strands>,
    pub(crate) bytes: usize,
    pub(crate) last_used: Duration,
}

impl<S> Cache<S> {
    pub(crate) fn new(budget: usize) -> Self {
        Self { ready: BTreeMap::new(), budget }
    }

    /// The ready variant that is most like `wanted`.
    pub(crate) fn nearest(&self, wanted: &Variant) -> Option<Variant> {
        let distances = self.ready.keys().filter_map(|it| Some((wanted.distance(it)?, *it)));
        distances.min().map(|(_, variant)| variant)
    }

    /// Takes out the spare variant that was used longest ago, if the spare ones are over the budget.
    pub(crate) fn evict(&mut self, is_spare: impl Fn(&Variant) -> bool) -> Option<Loaded<S>> {
        let spare = || self.ready.iter().filter(|(variant, _)| is_spare(variant));
        let is_full = spare().map(|(_, loaded)| loaded.bytes).sum::<usize>() > self.budget;
        let (&oldest, _) =
            spare().min_by_key(|(_, loaded)| loaded.last_used).filter(|_| is_full)?;
        self.ready.remove(&oldest)
    }
}
