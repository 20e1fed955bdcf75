//! Named buses, under the player's volumes.

use std::collections::BTreeMap;
use std::time::Duration;

use warpweft_backend_api::{AudioError, BusId, SoundList};
use warpweft_runtime::{Name, Volumes};

pub(super) const EFFECTS: &str = "effects";
pub(super) const MUSIC: &str = "music";

/// Long enough that a slider does not click.
const GLIDE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Buses {
    volumes: BTreeMap<Name, f32>,
    /// Those that the backend has, each with the gain that it was last given.
    open: BTreeMap<Name, (BusId, f32)>,
}

impl Buses {
    pub(crate) fn volume(&self, bus: &str) -> f32 {
        volume(&self.volumes, bus)
    }

    pub(crate) fn set_volume(&mut self, bus: Name, volume: f32) {
        self.volumes.insert(bus, volume);
    }

    pub(crate) fn update(
        &mut self,
        list: &mut SoundList,
        player: Volumes,
    ) -> Result<(), AudioError> {
        for (name, (id, given)) in &mut self.open {
            let gain = volume(&self.volumes, name) * share(name, player);
            if std::mem::replace(given, gain) != gain {
                list.set_bus_gain(*id, gain, GLIDE)?;
            }
        }
        Ok(())
    }

    pub(super) fn open(
        &mut self,
        name: Name,
        list: &mut SoundList,
        player: Volumes,
    ) -> Result<BusId, AudioError> {
        if let Some(&(id, _)) = self.open.get(&name) {
            return Ok(id);
        }
        let (id, gain) = (list.create_bus(), self.volume(&name) * share(&name, player));
        list.set_bus_gain(id, gain, Duration::ZERO)?;
        self.open.insert(name, (id, gain));
        Ok(id)
    }
}

fn volume(volumes: &BTreeMap<Name, f32>, bus: &str) -> f32 {
    volumes.get(bus).copied().unwrap_or(1.0)
}

/// The player's part of a bus's gain. Settings come from a file, and so may hold anything.
fn share(bus: &str, player: Volumes) -> f32 {
    let within = |volume: f32| if volume > 0.0 { volume.min(1.0) } else { 0.0 };
    within(player.master) * within(if bus == MUSIC { player.music } else { player.effects })
}
