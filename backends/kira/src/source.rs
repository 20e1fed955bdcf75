//! Where a voice's frames come from.

use std::collections::VecDeque;
use std::sync::Arc;

use kira::Frame;
use rtrb::{Consumer, Producer, RingBuffer};
use warpweft_backend_api::{PcmFormat, VoiceId};

/// A sound's samples. The outer count is of this backend's uses alone.
pub(crate) type Shared = Arc<Arc<[f32]>>;

pub(crate) enum Source {
    Sound { samples: Shared, next: usize, is_loop: bool },
    Stream(Consumer<f32>),
}

impl Source {
    /// The next frame, or none after the last.
    #[inline]
    pub(crate) fn next(&mut self, channels: usize) -> Option<Frame> {
        match self {
            Self::Sound { samples, next, is_loop } => {
                let frame = samples.get(*next..*next + channels)?;
                *next += channels;
                if *is_loop && *next == samples.len() {
                    *next = 0;
                }
                Some(Frame::new(frame[0], frame[channels - 1]))
            }
            Self::Stream(ring) => {
                let mut frame = [0.0; 2];
                // One that has run dry is silent.
                _ = ring.pop_entire_slice(&mut frame[..channels]);
                Some(Frame::new(frame[0], frame[channels - 1]))
            }
        }
    }
}

/// The game's end of a stream.
pub(crate) struct Feed {
    pub(crate) voice: VoiceId,
    /// It holds two seconds.
    ring: Producer<f32>,
    backlog: VecDeque<f32>,
}

impl Feed {
    pub(crate) fn new(voice: VoiceId, format: PcmFormat) -> (Self, Source) {
        let (ring, other_end) = RingBuffer::new((2 * format.rate * format.channels) as usize);
        (Self { voice, ring, backlog: VecDeque::new() }, Source::Stream(other_end))
    }

    pub(crate) fn add(&mut self, samples: &[f32]) {
        self.backlog.extend(samples);
    }

    /// Gives the mixer what it has room for. Returns whether the voice still plays.
    pub(crate) fn pass_on(&mut self) -> bool {
        let count = self.backlog.len().min(self.ring.slots());
        if let Ok(room) = self.ring.write_chunk_uninit(count) {
            room.fill_from_iter(self.backlog.drain(..count));
        }
        !self.ring.is_abandoned()
    }
}
