//! What grows.

use warpweft::landscape::vegetation::{Clearing, GrassModule, ScatterModule, Species};
use warpweft::math::dvec2;
use warpweft::prelude::*;

use crate::WATER_LEVEL;

/// No seed may grow a wood across a view or a way. Each is an x, a z and a radius.
const GLADES: [(f64, f64, f32); 5] = [
    (0.0, -25.0, 55.0),
    (0.0, -110.0, 62.0),
    (40.0, -80.0, 30.0),
    (38.0, -165.0, 45.0),
    (49_975.0, 0.0, 70.0),
];

pub(crate) struct Flora {
    pub(crate) seed: u64,
}

impl Module for Flora {
    fn install(&self, setup: &mut Setup<'_>) -> SystemResult {
        let shore = WATER_LEVEL + 1.5;
        let species = [
            Species::default().with_max_height(120.0),
            Species::conifers().with_min_height(shore).with_max_height(420.0),
            Species::bushes(),
            Species::rocks(),
        ];
        let seeded =
            species.map(|it| it.with_seed(self.seed.wrapping_mul(16).wrapping_add(it.seed)));
        setup.add(GrassModule::default())?.add(ScatterModule::default().with_species(seeded))?;

        let world = setup.world();
        for (x, z, radius) in GLADES {
            world.spawn(Clearing::glade(dvec2(x, z), radius));
        }
        Ok(())
    }
}
