//! The time since the devices were opened.

use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) struct Clock(std::time::Instant);

#[cfg(not(target_arch = "wasm32"))]
impl Clock {
    pub(crate) fn start() -> Self {
        Self(std::time::Instant::now())
    }

    pub(crate) fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// miniquad gives a browser's wall clock, which can be set back, so only its forward steps are counted.
#[cfg(target_arch = "wasm32")]
pub(crate) struct Clock(std::cell::Cell<(f64, Duration)>);

#[cfg(target_arch = "wasm32")]
impl Clock {
    pub(crate) fn start() -> Self {
        Self((miniquad::date::now(), Duration::ZERO).into())
    }

    pub(crate) fn now(&self) -> Duration {
        let (wall, (last_wall, elapsed)) = (miniquad::date::now(), self.0.get());
        let elapsed = elapsed + Duration::try_from_secs_f64(wall - last_wall).unwrap_or_default();
        self.0.set((wall, elapsed));
        elapsed
    }
}
