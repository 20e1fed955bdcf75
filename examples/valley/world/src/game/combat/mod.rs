//! Two heroes to swap between, and what they fight.

mod party;
mod slimes;
mod stats;

pub use party::Party;
pub use slimes::Slime;
pub(crate) use stats::Stats;
use warpweft::prelude::*;

pub(super) struct Combat {
    /// The table, as JSON.
    pub(super) stats: &'static str,
}

impl Module for Combat {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        setup.world().insert_resource(serde_json::from_str::<Stats>(self.stats)?);
        setup.add(party::install)?.add(slimes::install)?;
        Ok(())
    }
}
