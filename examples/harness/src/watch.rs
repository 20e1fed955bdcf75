//! A person's game that tells what happens in it, for whoever tests it from outside.

use std::time::Duration;

use serde_json::{Map, Value};
use warpweft::backend::{App, Devices, Next, Severity, Start};
use warpweft::runtime::{Clock, Engine, EngineBuilder, Error, Failures, Jobs};

use crate::Game;

/// The least time between two lines.
const INTERVAL: Duration = Duration::from_millis(100);

/// Plays on real input, and logs the game's counts as lines of JSON.
pub(crate) fn watch(game: impl Game, builder: EngineBuilder) -> Start {
    Box::new(move |devices| -> App {
        let (mut last, mut told) = (devices.platform.now(), Duration::ZERO);
        let mut engine = builder.start(devices).unwrap_or_else(|error| panic!("{error}"));
        Box::new(move || {
            let Ok(now) = engine.services().get::<Devices>().map(|it| it.platform.now()) else {
                return Next::Quit;
            };
            engine.frame((now - std::mem::replace(&mut last, now)).as_secs_f32());
            // A scene that is still loading has nothing to count.
            if now >= told + INTERVAL && tell(&game, &mut engine).is_ok() {
                told = now;
            }
            if engine.is_running() { Next::Frame { not_before: now } } else { Next::Quit }
        })
    })
}

fn tell(game: &impl Game, engine: &mut Engine) -> Result<(), Error> {
    let services = engine.services();
    let own = [
        ("frame", services.get::<Clock>()?.frame()),
        ("errors", services.get::<Failures>()?.total()),
        ("jobs", services.get::<Jobs>()?.pending() as u64),
    ];
    let counts = own.into_iter().chain(game.counts(engine)?);
    let line: Map<_, _> = counts.map(|(key, count)| (key.to_owned(), count.into())).collect();
    let platform = &mut engine.services_mut().get_mut::<Devices>()?.platform;
    platform.log(Severity::Note, &Value::Object(line).to_string());
    Ok(())
}
