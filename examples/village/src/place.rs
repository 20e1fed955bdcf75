//! The three places, and the doors between them.

use serde::{Deserialize, Serialize};
use village_art::palette::INK;
use warpweft::climate::DayClock;
use warpweft::effects::{Covered, FloatingTexts, Particles, Toward, Transition, Transitions};
use warpweft::prelude::*;
use warpweft::tilemap::{MapObject, Spawn, Tilemap};

use crate::files::{Loaded, Outcome};
use crate::story::saves::Saved;
use crate::{Health, Hero, Land, Progress, Tally, Walker};

/// The ground, about a door's position, that leads through it. It spans a doorway of two tiles.
const THRESHOLD: Rect = Rect::new(-13.0, -8.0, 26.0, 15.0);
/// The cosine of the widest angle at which the hero goes through one.
const THROUGH: f32 = 0.3;
/// The ground about a door that no crate enters, so that there is always a way round one.
pub(crate) const DOORSTEP: Rect = Rect::new(-24.0, -26.0, 48.0, 44.0);
/// The arrival at which a game begins, and at which the hero wakes at home.
pub(crate) const START: &str = "start";

/// Where the hero is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// Out of doors.
    Village,
    /// In the hero's cottage.
    House,
    /// Under the cliff.
    Cave,
}

impl Place {
    pub(crate) const ALL: [Self; 3] = [Self::Village, Self::House, Self::Cave];

    /// What doors and arrivals call it.
    pub(crate) fn name(self) -> &'static str {
        ["village", "house", "cave"][self as usize]
    }

    pub(crate) fn map(self) -> &'static str {
        ["village.tmx", "indoors.ldtk?house", "indoors.ldtk?cave"][self as usize]
    }
}

#[derive(Component, Clone, Copy)]
pub(crate) struct Door(pub(crate) Place);

/// A change of place that is under way.
#[derive(Resource, Clone)]
pub(crate) struct Journey(Option<(Place, Arrival)>);

#[derive(Clone)]
pub(crate) enum Arrival {
    /// At the map's marker of this name.
    Marked(&'static str),
    /// In another game.
    Resumed(Box<Saved>),
}

impl Journey {
    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn start(
        &mut self,
        to: Place,
        arrival: Arrival,
        cover: Transition,
        transitions: &mut Transitions,
    ) {
        self.0 = Some((to, arrival));
        transitions.cover(cover.with_color(INK), "journey");
    }
}

/// The game opens as any journey ends.
pub(crate) fn begin(setup: &mut Setup) -> SystemResult {
    let (mut journey, opening) =
        (Journey(None), Transition::wipe(Toward::Up).with_cover_seconds(0.0));
    journey.start(Place::Village, Arrival::Marked(START), opening, setup.services().get_mut()?);
    setup.world().insert_resource(journey);
    setup.world().insert_resource(Place::Village);
    Ok(())
}

pub(crate) fn name_of(object: &MapObject) -> Outcome<&str> {
    Ok(object.properties.text("name").ok_or("it has no `name`")?)
}

pub(crate) fn spawn_door(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    let name = name_of(spawn.object)?;
    let to = Place::ALL.into_iter().find(|place| place.name() == name);
    commands.insert(
        spawn.entity,
        Door(to.ok_or_else(|| format!("there is no place called `{name}`"))?),
    );
    Ok(())
}

/// The hero goes in by walking up, and out by walking down. One who only passes a door stays outside.
pub(crate) fn use_doors(
    hero: Query<(&Walker, &Transform2d), With<Hero>>,
    doors: Query<(&Door, &Transform2d)>,
    (place, mut journey): (Res<Place>, ResMut<Journey>),
    (mut cues, mut transitions): (EventWriter<Cue>, OutsideMut<Transitions>),
) -> SystemResult {
    let (walker, feet) = hero.single()?;
    let door = doors.iter().find(|(_, at)| THRESHOLD.contains(feet.position - at.position));
    let Some((&Door(to), _)) = door.filter(|_| !journey.is_on()) else { return Ok(()) };
    let (toward, way) =
        if to == Place::Village { (Toward::Down, Vec2::Y) } else { (Toward::Up, Vec2::NEG_Y) };
    if walker.heading.dot(way) > THROUGH && walker.velocity.dot(way) > 0.0 {
        journey.start(
            to,
            Arrival::Marked(place.name()),
            Transition::wipe(toward),
            &mut transitions,
        );
        cues.send(Cue::new("door"));
    }
    Ok(())
}

#[derive(SystemParam)]
pub(crate) struct Scenery<'w> {
    place: ResMut<'w, Place>,
    land: ResMut<'w, Land>,
    camera: ResMut<'w, Camera>,
    texts: ResMut<'w, FloatingTexts>,
    particles: ResMut<'w, Particles>,
    tally: ResMut<'w, Tally>,
    progress: ResMut<'w, Progress>,
    clock: ResMut<'w, DayClock>,
}

/// Changes the map while the screen is covered.
pub(crate) fn arrive(
    (mut covered, mut journey): (EventReader<Covered>, ResMut<Journey>),
    mut hero: Query<(&mut Transform2d, &mut Interpolated2d, &mut Health), With<Hero>>,
    shown: Query<Entity, With<Tilemap>>,
    mut scenery: Scenery,
    (loaded, assets, transitions): (Res<Loaded>, Outside<Assets>, Outside<Transitions>),
    mut commands: Commands,
) -> SystemResult {
    let shown = shown.iter().next();
    // The debug overlay can go back into a journey whose cover has come and gone.
    let is_due = covered.read().count() > 0 || !transitions.is_busy();
    let Some((to, arrival)) = journey.0.take_if(|_| is_due) else { return Ok(()) };
    let handle = &loaded.maps[to as usize];
    let map = assets.get(handle).ok_or_else(|| format!("{} did not load", to.map()))?;
    let marked = |name| {
        let mut arrivals = map.objects().filter(|it| it.class == "arrival");
        let spot = arrivals.find(|it| name_of(it).is_ok_and(|it| it == name));
        spot.map(|it| it.position)
            .ok_or_else(|| format!("{} has no arrival called `{name}`", to.map()))
    };

    let (transform, interpolated, health) = hero.single_mut()?;
    interpolated.teleport();
    match arrival {
        Arrival::Marked(name) => {
            transform.position = marked(name)?;
            health.left = if to == Place::House { health.full } else { health.left };
            scenery.tally.journeys += u64::from(shown.is_some());
        }
        Arrival::Resumed(saved) => {
            transform.position =
                saved.position.map_or_else(|| marked(START), |it| Ok(it.into()))?;
            (health.left, *scenery.progress) = (saved.hearts, saved.progress);
            // An hour that `--hour` holds stays.
            if scenery.clock.rate() > 0.0 {
                scenery.clock.set(saved.day, saved.minute)?;
            }
        }
    }

    match shown {
        Some(entity) => commands.insert(entity, Tilemap::new(handle.clone())),
        None => _ = commands.spawn(Tilemap::new(handle.clone())),
    }
    (*scenery.place, *scenery.land) = (to, Land::of(map));
    scenery.camera.bounds = Some(scenery.land.area());
    scenery.camera.cut();
    scenery.texts.clear();
    scenery.particles.clear();
    Ok(())
}
