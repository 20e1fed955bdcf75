//! Baking variants on threads. Music takes seconds, so it has its own, and effects do not wait for it.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::variant::{Baked, Dough};

pub(crate) struct Oven {
    pub(crate) baked: Receiver<Baked>,
    short: Sender<Dough>,
    long: Sender<Dough>,
}

impl Oven {
    pub(crate) fn new(bake: impl Fn(Dough) -> Baked + Clone + Send + 'static) -> io::Result<Self> {
        let (serve, baked) = mpsc::channel();
        let shelf = || {
            let ((shelf, doughs), serve, bake) = (mpsc::channel(), serve.clone(), bake.clone());
            let work = move || doughs.iter().try_for_each(|it| serve.send(bake(it)).map_err(drop));
            thread::Builder::new().name("warpweft sound baker".into()).spawn(work).map(|_| shelf)
        };
        Ok(Self { baked, short: shelf()?, long: shelf()? })
    }

    pub(crate) fn put(&self, dough: Dough) {
        _ = if dough.1.is_long() { &self.long } else { &self.short }.send(dough);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    use warpweft_backend_api::{PcmFormat, Play, SoundList};

    use super::*;
    use crate::variant::{Source, Variant};

    #[test]
    fn an_effect_does_not_wait_for_music() {
        let gate = Arc::new(Mutex::new(()));
        let (theirs, shut) = (gate.clone(), gate.lock().unwrap());
        let bake = move |Dough(variant, source)| {
            let _passed = source.is_long().then(|| theirs.lock());
            Baked { variant, files: Vec::new(), length: Duration::ZERO, strands: None }
        };
        let (oven, mut list) = (Oven::new(bake).unwrap(), SoundList::default());
        let [music, effect] = [60_000, 100].map(|frames| {
            let format = PcmFormat { rate: 1000, channels: 1 };
            let source = Source { format, samples: vec![0.0; frames].into() };
            let sound = list.load(format, [0.0]).unwrap();
            oven.put(Dough(Variant::new(sound, &source, &Play::default()), source));
            sound
        });
        let next = || oven.baked.recv_timeout(Duration::from_secs(20)).unwrap().variant.sound;
        assert_eq!(next(), effect);
        drop(shut);
        assert_eq!(next(), music);
    }
}
