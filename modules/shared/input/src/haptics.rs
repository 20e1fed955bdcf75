//! Shaking a phone or a pad.

use std::time::Duration;

use warpweft_backend_api::{PadId, Platform, Rumble};

/// A kind of shake, such as a hit or a landing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haptic {
    name: &'static str,
    duration: Duration,
    gap: Duration,
    motors: [f32; 2],
}

impl Haptic {
    /// A kind that lasts this long, with both motors at full and a gap of 80 ms.
    pub const fn new(name: &'static str, duration: Duration) -> Self {
        Self { name, duration, gap: Duration::from_millis(80), motors: [1.0; 2] }
    }

    /// Sets the least time from one start of this kind to the next, so that many hits at once do
    /// not blur into a buzz.
    #[must_use]
    pub const fn with_gap(self, gap: Duration) -> Self {
        Self { gap, ..self }
    }

    /// Sets a pad's low and high motors, from 0 to 1. A phone has no levels.
    #[must_use]
    pub const fn with_motors(self, strong: f32, weak: f32) -> Self {
        Self { motors: [strong, weak], ..self }
    }
}

/// Plays [`Haptic`]s when the frame ends. Systems take it as `OutsideMut<Haptics>`. Where the
/// platform cannot shake, nothing happens.
#[derive(Debug, Default)]
pub struct Haptics {
    /// When each kind last started, on a pad or on the device itself.
    started: Vec<((&'static str, Option<PadId>), f64)>,
    requests: Vec<(Haptic, Option<PadId>)>,
    is_off: bool,
    /// The clock's real time.
    pub(crate) seconds: f64,
}

impl Haptics {
    /// With room for a game's usual kinds, so that the first shake does not allocate.
    pub(crate) fn with_room() -> Self {
        Self {
            started: Vec::with_capacity(32),
            requests: Vec::with_capacity(32),
            ..Self::default()
        }
    }

    /// Shakes the device itself. It returns false if haptics are off, or the kind's gap has not
    /// passed.
    pub fn vibrate(&mut self, haptic: Haptic) -> bool {
        self.request(haptic, None)
    }

    /// The same for a pad. Each pad has gaps of its own.
    pub fn rumble(&mut self, pad: PadId, haptic: Haptic) -> bool {
        self.request(haptic, Some(pad))
    }

    /// Whether haptics are on, as they are at the start.
    pub fn is_enabled(&self) -> bool {
        !self.is_off
    }

    /// Turns all haptics on or off, as a player's setting would.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_off = !is_enabled;
    }

    fn request(&mut self, haptic: Haptic, pad: Option<PadId>) -> bool {
        let key = (haptic.name, pad);
        let last = self.started.iter().find(|(other, _)| *other == key);
        if self.is_off
            || last.is_some_and(|(_, last)| self.seconds - last < haptic.gap.as_secs_f64())
        {
            return false;
        }
        self.started.retain(|(other, _)| *other != key);
        self.started.push((key, self.seconds));
        self.requests.push((haptic, pad));
        true
    }

    pub(crate) fn flush(&mut self, mut platform: Option<&mut (dyn Platform + 'static)>) {
        for (Haptic { duration, motors: [strong, weak], .. }, pad) in self.requests.drain(..) {
            _ = platform.as_mut().map(|platform| match pad {
                Some(pad) => platform.rumble(pad, Rumble::new(strong, weak, duration)),
                None => platform.vibrate(duration),
            });
        }
    }
}
