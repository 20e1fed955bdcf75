//! Music by place, footsteps by surface, and the weather.

mod effects;
mod music;

use warpweft::audio::Footsteps;
use warpweft::climate::{DayClock, LocalWeather, WeatherKind};
use warpweft::prelude::*;
use warpweft::tilemap::Spawn;

use crate::place::name_of;
use crate::{Land, Place};

pub(crate) fn register(sounds: &mut Sounds) -> SystemResult {
    effects::register(sounds)?;
    music::register(sounds)
}

/// An object that loops the sound of its name.
pub(crate) fn spawn(spawn: &Spawn, commands: &mut Commands) -> SystemResult {
    commands.insert(spawn.entity, SoundEmitter::new(name_of(spawn.object)?.to_owned()));
    Ok(())
}

pub(crate) fn choose_music(
    (place, clock, weather): (Res<Place>, Res<DayClock>, Res<LocalWeather>),
    mut sounds: OutsideMut<Sounds>,
) -> SystemResult {
    let is_hushed = *place == Place::Village && clock.night() > 0.5;
    sounds.play_music("music", place.name(), if is_hushed { 0.3 } else { 0.6 })?;
    let shelter = [1.0, 0.3, 0.0][*place as usize];
    // In fifths, since each new level starts a fade.
    let level = (weather.now().intensity() * 5.0).round() / 5.0 * shelter;
    if weather.now().kind() == WeatherKind::Rain && level > 0.0 {
        sounds.play_music("weather", "rain", level)?;
    } else {
        sounds.stop_music("weather");
    }
    Ok(())
}

pub(crate) fn feel_the_ground(mut walkers: Query<(&mut Footsteps, &Transform2d)>, land: Res<Land>) {
    walkers.for_each(|(steps, at)| {
        steps.surface = land.surface(at.position - Vec2::Y).unwrap_or("").into()
    });
}
