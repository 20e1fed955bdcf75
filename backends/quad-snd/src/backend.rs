//! The game's side: it passes commands to a thread, since each call to quad-snd may allocate.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use warpweft_backend_api::{
    Audio, AudioCapabilities, AudioCommand, AudioError, BackendError, VoiceId,
};

use crate::RATE;
use crate::deck::{Deck, Order};
use crate::device::{self, Speakers};
use crate::oven::Oven;
use crate::variant::{Dough, Source};

/// The orders that can be on their way. More wait for a later frame.
const QUEUE: usize = 1024;
/// How often fades move, and starts and ends are looked for.
const TICK: Duration = Duration::from_millis(4);
/// If a tick takes longer than this the program has stood still, and the device has run dry.
const STALL: Duration = Duration::from_millis(150);

/// The default sound device. Gain and pan can change on a playing voice. There are no streams and no
/// limiter.
///
/// Dropping it ends its voices, but quad-snd keeps the device open until the program ends.
#[derive(Debug)]
pub struct QuadSnd {
    orders: SyncSender<Order>,
    backlog: VecDeque<Order>,
    ended: Receiver<VoiceId>,
    opened: Instant,
}

impl QuadSnd {
    /// Opens the default device.
    ///
    /// # Errors
    /// [`BackendError::NoAudio`] without the `sound` feature, or on Linux if there is no device that takes
    /// 44.1 kHz stereo.
    pub fn open() -> Result<Self, BackendError> {
        let speakers = device::open().map_err(BackendError::NoAudio)?;
        let (orders, inbox) = mpsc::sync_channel(QUEUE);
        let (ending, ended) = mpsc::sync_channel(QUEUE);
        let no_thread =
            |error| BackendError::NoAudio(format!("no thread can be started ({error})"));
        let wires = Wires { inbox, ending, oven: Oven::new(Dough::bake).map_err(no_thread)? };
        let (opened, deck) =
            (Instant::now(), thread::Builder::new().name("warpweft sound deck".into()));
        deck.spawn(move || wires.run(Deck::new(speakers), opened)).map_err(no_thread)?;
        Ok(Self { orders, backlog: VecDeque::with_capacity(64), ended, opened })
    }
}

impl Audio for QuadSnd {
    fn capabilities(&self) -> AudioCapabilities {
        AudioCapabilities::default().with_live(true, false, false).with_rate(RATE)
    }

    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn execute(&mut self, command: AudioCommand<'_>) -> Result<(), AudioError> {
        self.backlog.push_back(match command {
            AudioCommand::Load { sound, format, samples, .. } => {
                Order::Load(sound, Source { format, samples: samples.clone() })
            }
            AudioCommand::Unload { sound, .. } => Order::Unload(sound),
            AudioCommand::CreateBus { bus, .. } => Order::BusGain(bus, 1.0, Duration::ZERO),
            AudioCommand::SetBusGain { bus, gain, fade, .. } => Order::BusGain(bus, gain, fade),
            AudioCommand::Play { voice, sound, play, .. } => Order::Play(voice, sound, *play),
            AudioCommand::Change { voice, params, fade, .. } => Order::Change(voice, params, fade),
            AudioCommand::Stop { voice, fade, .. } => Order::Stop(voice, fade),
            _ => return Ok(()),
        });
        Ok(())
    }

    fn poll(&mut self, ended: &mut Vec<VoiceId>) {
        while let Some(order) = self.backlog.pop_front() {
            if let Err(TrySendError::Full(order)) = self.orders.try_send(order) {
                self.backlog.push_front(order);
                break;
            }
        }
        ended.extend(self.ended.try_iter());
    }
}

/// The deck's ends of the channels.
struct Wires {
    inbox: Receiver<Order>,
    ending: SyncSender<VoiceId>,
    oven: Oven,
}

impl Wires {
    fn run(self, mut deck: Deck<impl Speakers>, opened: Instant) {
        loop {
            let waiting = Instant::now();
            let first = match self.inbox.recv_timeout(if deck.is_idle() { TICK * 25 } else { TICK })
            {
                Err(RecvTimeoutError::Disconnected) => return,
                order => order.ok(),
            };
            if waiting.elapsed() > STALL {
                deck.lose_track();
            }
            // Loading music is slow, so the clock is read after it: voices are reckoned from their starts.
            self.oven.baked.try_iter().for_each(|baked| deck.receive(baked));
            deck.pass_time(opened.elapsed());
            first.into_iter().chain(self.inbox.try_iter()).for_each(|order| deck.obey(order));
            deck.update();
            deck.doughs.drain(..).for_each(|dough| self.oven.put(dough));
            deck.ended.retain(|&voice| self.ending.try_send(voice).is_err());
        }
    }
}

#[cfg(test)]
mod tests {
    use warpweft_backend_api::{PcmFormat, Play, SoundList};

    use super::*;

    /// Slow to load, as quad-snd is with music. It tells how long each playback lasted.
    struct Slow(mpsc::Sender<Duration>);

    impl Speakers for Slow {
        type Sound = ();
        type Playback = Instant;

        fn load(&mut self, _: &[u8]) {
            thread::sleep(Duration::from_millis(400));
        }

        fn delete(&mut self, (): ()) {}

        fn play(&mut self, (): &(), _: f32, _: bool) -> Instant {
            Instant::now()
        }

        fn set_volume(&mut self, _: &Instant, _: f32) {}

        fn stop(&mut self, started: Instant) {
            _ = self.0.send(started.elapsed());
        }
    }

    #[test]
    fn the_time_that_a_sound_takes_to_load_does_not_count_as_played() {
        let ((orders, inbox), (ending, _ended)) = (mpsc::sync_channel(2), mpsc::sync_channel(1));
        let (format, mut list) = (PcmFormat { rate: RATE, channels: 1 }, SoundList::default());
        let (sound, play) = (list.load(format, [0.0]).unwrap(), Play::default());
        let source = Source { format, samples: vec![0.5; RATE as usize / 2].into() };
        orders.send(Order::Load(sound, source)).unwrap();
        orders.send(Order::Play(list.play(sound, play).unwrap(), sound, play)).unwrap();

        let wires = Wires { inbox, ending, oven: Oven::new(Dough::bake).unwrap() };
        let (speakers, lengths) = mpsc::channel();
        thread::spawn(move || wires.run(Deck::new(Slow(speakers)), Instant::now()));
        let length = lengths.recv_timeout(Duration::from_secs(20)).unwrap();
        assert!(length >= Duration::from_millis(500), "it was stopped after {length:?}");
    }
}
