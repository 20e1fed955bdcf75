//! The device thread's side. It neither allocates nor frees.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use rtrb::{Consumer, Producer, RingBuffer};
use warpweft_backend_api::dsp::Glide;
use warpweft_backend_api::{BusId, VoiceId, VoiceParams};

use crate::voice::Voice;

pub(crate) const MOST_BUSES: usize = 64;
const MOST_VOICES: usize = 256;
const QUEUE: usize = 1024;

#[expect(clippy::large_enum_variant, reason = "a box would be freed on the device's thread")]
pub(crate) enum Order {
    BusGain(BusId, f32, Duration),
    Start(Voice),
    Change(VoiceId, VoiceParams, Duration),
    Stop(VoiceId, Duration),
}

/// The game's end of a mixer.
pub(crate) struct Link {
    pub(crate) orders: Producer<Order>,
    pub(crate) ended: Consumer<VoiceId>,
    /// How much has been mixed.
    pub(crate) nanoseconds: Arc<AtomicU64>,
}

/// What kira makes a mixer from.
pub(crate) struct Plug;

impl SoundData for Plug {
    type Error = Infallible;
    type Handle = Link;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Link), Infallible> {
        let (orders, inbox) = RingBuffer::new(QUEUE);
        // Between two polls, no more can end than were playing or on their way.
        let (ending, ended) = RingBuffer::new(2 * QUEUE + MOST_VOICES);
        let nanoseconds = Arc::<AtomicU64>::default();
        let mixer = Mixer {
            inbox,
            ending,
            nanoseconds: nanoseconds.clone(),
            now: 0.0,
            buses: [Glide::new(1.0); MOST_BUSES],
            voices: Vec::with_capacity(MOST_VOICES),
        };
        Ok((Box::new(mixer), Link { orders, ended, nanoseconds }))
    }
}

struct Mixer {
    inbox: Consumer<Order>,
    ending: Producer<VoiceId>,
    nanoseconds: Arc<AtomicU64>,
    now: f64,
    buses: [Glide; MOST_BUSES],
    voices: Vec<Voice>,
}

impl Mixer {
    fn obey(&mut self, order: Order) -> Option<()> {
        let voices = &mut self.voices;
        match order {
            Order::BusGain(bus, gain, time) => self.buses.get_mut(bus.index())?.go_to(gain, time),
            Order::Start(voice) if voices.len() < MOST_VOICES => voices.push(voice),
            Order::Start(voice) => self.ending.push(voice.id).ok()?,
            Order::Change(id, params, time) => {
                voices.iter_mut().find(|voice| voice.id == id)?.change(params, time);
            }
            Order::Stop(id, time) => voices.iter_mut().find(|it| it.id == id)?.stop(time, self.now),
        }
        Some(())
    }
}

impl Sound for Mixer {
    fn on_start_processing(&mut self) {
        while let Ok(order) = self.inbox.pop() {
            self.obey(order);
        }
    }

    fn process(&mut self, block: &mut [Frame], dt: f64, _: &Info<'_>) {
        block.fill(Frame::ZERO);
        self.voices.retain_mut(|voice| {
            let bus = voice.bus.and_then(|bus| self.buses.get(bus.index()));
            voice.add_to(block, self.now, dt, bus.copied().unwrap_or(Glide::new(1.0)));
            if voice.is_over() && !voice.is_stopping {
                _ = self.ending.push(voice.id);
            }
            !voice.is_over()
        });
        let seconds = block.len() as f64 * dt;
        self.buses.iter_mut().for_each(|bus| bus.advance(seconds));
        self.now += seconds;
        self.nanoseconds.store((self.now * 1e9).round() as u64, Relaxed);
    }

    fn finished(&self) -> bool {
        false
    }
}
