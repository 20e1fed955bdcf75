//! One sound as it plays.

use std::time::Duration;

use kira::{Frame, interpolate_frame};
use warpweft_backend_api::dsp::{Filter, Glide, Passband};
use warpweft_backend_api::{BusId, PcmFormat, Play, VoiceId, VoiceParams};

use crate::source::Source;

/// A cut-off that stands for no filter, on the way to or from one.
const OPEN: f32 = 24_000.0;

pub(crate) struct Voice {
    pub(crate) id: VoiceId,
    pub(crate) bus: Option<BusId>,
    pub(crate) is_stopping: bool,
    format: PcmFormat,
    source: Source,
    /// In seconds of the mixer's clock.
    start: f64,
    /// The frames around its place. Past the sound's end there are none.
    window: [Option<Frame>; 4],
    /// How far it is beyond the second of them.
    place: f64,
    gain: Glide,
    pan: Glide,
    pitch: Glide,
    /// In octaves above 1 Hz.
    cut_off: Glide,
    fade: Glide,
    filters: Option<[Filter; 2]>,
}

impl Voice {
    pub(crate) fn new(id: VoiceId, format: PcmFormat, source: Source, play: &Play) -> Self {
        let mut voice = Self {
            id,
            bus: play.bus,
            is_stopping: false,
            format,
            source,
            start: play.start_at.as_secs_f64(),
            window: [Some(Frame::ZERO); 4],
            // So the first frame is drawn into the second place.
            place: 3.0,
            gain: Glide::new(0.0),
            pan: Glide::new(0.0),
            pitch: Glide::new(0.0),
            cut_off: Glide::new(0.0),
            fade: Glide::new(0.0),
            filters: None,
        };
        voice.change(play.params, Duration::ZERO);
        voice.fade.go_to(1.0, play.fade_in);
        voice
    }

    pub(crate) fn change(&mut self, params: VoiceParams, time: Duration) {
        self.gain.go_to(params.gain, time);
        self.pan.go_to(params.pan, time);
        self.pitch.go_to(params.pitch, time);
        self.cut_off.go_to(params.low_pass.unwrap_or(OPEN).log2(), time);
        if params.low_pass.is_some() {
            self.filters.get_or_insert([Filter::new(Passband::Low, 0.0); 2]);
        }
    }

    /// One that has not started by `now` never does.
    pub(crate) fn stop(&mut self, time: Duration, now: f64) {
        self.fade.go_to(0.0, if self.start < now { time } else { Duration::ZERO });
        self.is_stopping = true;
    }

    pub(crate) fn is_over(&self) -> bool {
        self.window[1].is_none() || self.is_stopping && self.fade.is_at_rest()
    }

    /// Adds itself to a block that begins at `now`, with `dt` seconds a frame, under its bus's gain.
    pub(crate) fn add_to(&mut self, block: &mut [Frame], now: f64, dt: f64, mut bus: Glide) {
        let wait = ((self.start - now) / dt).round() as usize;
        bus.advance(wait as f64 * dt);
        self.tune(dt);
        for out in block.iter_mut().skip(wait) {
            let mut frame = self.next(dt);
            if self.is_over() {
                return;
            }
            if let Some([left, right]) = &mut self.filters {
                frame = Frame::new(left.run(frame.left), right.run(frame.right));
            }
            let [left, right] = VoiceParams::sides(self.pan.value());
            let gain = self.gain.value() * self.fade.value() * bus.value();
            *out += Frame::new(frame.left * left, frame.right * right) * gain;

            let is_sweeping = !self.cut_off.is_at_rest();
            let Self { gain, pan, pitch, cut_off, fade, .. } = self;
            [gain, pan, pitch, cut_off, fade, &mut bus].into_iter().for_each(|it| it.advance(dt));
            if is_sweeping {
                self.tune(dt);
            }
        }
    }

    fn tune(&mut self, dt: f64) {
        for filter in self.filters.iter_mut().flatten() {
            filter.tune(self.cut_off.value().exp2() * dt as f32);
        }
    }

    #[inline]
    fn next(&mut self, dt: f64) -> Frame {
        while self.place >= 1.0 {
            let [_, b, c, d] = self.window;
            self.window = [b, c, d, self.source.next(self.format.channels as usize)];
            self.place -= 1.0;
        }
        let [a, b, c, d] = self.window.map(Option::unwrap_or_default);
        let frame = interpolate_frame(a, b, c, d, self.place as f32);
        // Rounding takes out the error in `dt`, so that a sound at the device's rate is only copied.
        self.place += f64::from((f64::from(self.format.rate) * dt) as f32 * self.pitch.value());
        frame
    }
}
