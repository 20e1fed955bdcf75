//! The named parts of the world, and which of them the player has been in.

use warpweft::math::{DVec3, dvec3};
use warpweft::prelude::*;
use warpweft::render3d::Camera3d;
use warpweft::transform::Transform3d;

/// A place with a name, and the view that shows it best.
#[derive(Debug, PartialEq)]
pub struct Area {
    /// What a command line calls it.
    pub id: &'static str,
    /// What the screen calls it.
    pub title: &'static str,
    /// Where the view is from.
    pub eye: DVec3,
    /// The view's yaw and pitch.
    pub angles: [f32; 2],
    /// How near to the eye counts as being there.
    pub radius: f64,
}

/// The game opens in the first.
pub const AREAS: [Area; 6] = [
    Area {
        id: "ridge",
        title: "Lookout Ridge",
        eye: dvec3(0.0, 54.0, 2.0),
        angles: [0.0, -0.08],
        radius: 16.0,
    },
    Area {
        id: "arcade",
        title: "The Old Arcade",
        eye: dvec3(-5.0, 42.5, -30.0),
        angles: [0.62, 0.06],
        radius: 16.0,
    },
    Area {
        id: "shore",
        title: "Mirror Lake",
        eye: dvec3(6.0, 7.0, -135.0),
        angles: [-0.1, 0.03],
        radius: 25.0,
    },
    Area {
        id: "underwater",
        title: "The Sunken Gate",
        eye: dvec3(1.0, -5.6, -215.0),
        angles: [0.15, 0.1],
        radius: 2.5,
    },
    Area {
        id: "halfway",
        title: "Halfway Shelter",
        eye: dvec3(24_984.0, 37.0, 12.0),
        angles: [-0.9, 0.0],
        radius: 900.0,
    },
    Area {
        id: "far-light",
        title: "The Far Light",
        eye: dvec3(49_958.0, 67.0, 5.0),
        angles: [-1.45, 0.14],
        radius: 40.0,
    },
];

/// The player has come into an area, by its index.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub struct AreaEntered(pub usize);

/// Where the player has been.
#[derive(Resource, Clone, Debug, Default)]
pub struct Travels {
    /// Which of the [`AREAS`].
    pub visited: [bool; AREAS.len()],
    /// The length of the way.
    pub meters: f64,
    area: Option<usize>,
    place: Option<DVec3>,
}

pub(crate) fn install(setup: &mut Setup<'_>) -> SystemResult {
    setup.world().insert_resource(Travels::default());
    setup.add_system(When::Fixed, follow);
    Ok(())
}

fn follow(
    players: Query<&Transform3d, With<Camera3d>>,
    mut travels: ResMut<Travels>,
    mut entered: EventWriter<AreaEntered>,
) {
    for &Transform3d { position, .. } in &players {
        travels.meters +=
            travels.place.replace(position).map_or(0.0, |last| last.distance(position));
        let area = AREAS.iter().position(|area| area.eye.distance(position) < area.radius);
        if let Some(area) = area.filter(|_| area != travels.area) {
            travels.visited[area] = true;
            entered.send(AreaEntered(area));
        }
        travels.area = area.or(travels.area);
    }
}
