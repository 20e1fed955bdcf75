//! A deck on a thread of its own, since each call to quad-snd may allocate.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread;
use std::time::{Duration, Instant};

use warpweft_backend_api::VoiceId;

use super::Driver;
use super::oven::Oven;
use crate::deck::{Deck, Order};
use crate::device::Speakers;
use crate::variant::Dough;

/// The orders that can be on their way. More wait for a later frame.
const QUEUE: usize = 1024;
/// How often fades move, and starts and ends are looked for.
const TICK: Duration = Duration::from_millis(4);
/// If a tick takes longer than this the program has stood still, and the device has run dry.
const STALL: Duration = Duration::from_millis(150);

pub(crate) struct Threads {
    orders: SyncSender<Order>,
    backlog: VecDeque<Order>,
    ended: Receiver<VoiceId>,
    opened: Instant,
}

impl Threads {
    pub(crate) fn start(speakers: impl Speakers + Send + 'static) -> Result<Self, String> {
        let (orders, inbox) = mpsc::sync_channel(QUEUE);
        let (ending, ended) = mpsc::sync_channel(QUEUE);
        let no_thread = |error| format!("no thread can be started ({error})");
        let wires = Wires { inbox, ending, oven: Oven::new(Dough::bake).map_err(no_thread)? };
        let (opened, deck) =
            (Instant::now(), thread::Builder::new().name("warpweft sound deck".into()));
        deck.spawn(move || wires.run(Deck::new(speakers), opened)).map_err(no_thread)?;
        Ok(Self { orders, backlog: VecDeque::with_capacity(64), ended, opened })
    }
}

impl Driver for Threads {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, order: Order) {
        self.backlog.push_back(order);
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
    use crate::RATE;
    use crate::variant::Source;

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
