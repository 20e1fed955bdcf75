//! Aiming a skill by dragging from its button.

use warpweft_backend_api::{MouseButton, TouchPhase};
use warpweft_runtime::math::{Rect, Vec2};

use crate::RawInput;

/// Where a drag points, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// A direction, of length 1.
    Direction(Vec2),
    /// An offset from the caster, no longer than the gesture's range.
    Point(Vec2),
}

/// How a gesture ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AimEnd {
    /// It never left the slop, so the game picks the aim.
    Tap,
    /// It was let go while aiming.
    Cast(Aim),
    /// It was let go in the cancel zone or back where it began, or was interrupted.
    Cancel,
}

/// Tells a tap on a button from a drag that aims, and from one that is called off.
///
/// Either call [`follow`](Self::follow) in each frame, or feed it with [`begin`](Self::begin),
/// [`drag`](Self::drag) and [`end`](Self::end). Lengths are in logical pixels under `follow`, and
/// otherwise in the units of the positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimGesture {
    slop: f32,
    early_slop: f32,
    early_seconds: f32,
    /// The drag that reaches the full range, and that range.
    point: Option<(f32, f32)>,
    cancel_zone: Option<Rect>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Drag {
    start: Vec2,
    position: Vec2,
    began: f64,
    pixel_ratio: f32,
    is_aiming: bool,
    /// `None` for the mouse.
    finger: Option<u64>,
}

impl Drag {
    fn offset(&self) -> Vec2 {
        (self.position - self.start) / self.pixel_ratio
    }
}

impl Default for AimGesture {
    fn default() -> Self {
        Self {
            slop: 10.0,
            early_slop: 28.0,
            early_seconds: 0.18,
            point: None,
            cancel_zone: None,
            drag: None,
        }
    }
}

impl AimGesture {
    /// Sets how far a press may wander and still be a tap. The default is 10.
    #[must_use]
    pub fn with_slop(self, slop: f32) -> Self {
        Self { slop, ..self }
    }

    /// Sets a wider slop for the start, when a hurried thumb rolls. The default is 28 for 0.18 s.
    #[must_use]
    pub fn with_early_slop(self, early_slop: f32, early_seconds: f32) -> Self {
        Self { early_slop, early_seconds, ..self }
    }

    /// Aims at a point, and not in a direction: a drag of `reach` or more is `range` away.
    #[must_use]
    pub fn with_point(self, reach: f32, range: f32) -> Self {
        Self { point: Some((reach, range)), ..self }
    }

    /// Sets where letting go cancels.
    #[must_use]
    pub fn with_cancel_zone(self, area: Rect) -> Self {
        Self { cancel_zone: Some(area), ..self }
    }

    /// Starts a gesture, in place of any that is under way. `seconds` is on any one clock.
    pub fn begin(&mut self, position: Vec2, seconds: f64) {
        self.start(position, seconds, 1.0, None);
    }

    fn start(&mut self, start: Vec2, began: f64, pixel_ratio: f32, finger: Option<u64>) {
        self.drag =
            Some(Drag { start, position: start, began, pixel_ratio, is_aiming: false, finger });
    }

    /// Says where the press is now. Call it in each frame, since the slop narrows with time.
    pub fn drag(&mut self, position: Vec2, seconds: f64) {
        if let Some(drag) = &mut self.drag {
            let is_early = ((seconds - drag.began) as f32) < self.early_seconds;
            let slop = if is_early { self.early_slop.max(self.slop) } else { self.slop };
            drag.position = position;
            drag.is_aiming |= drag.offset().length() > slop;
        }
    }

    /// Lets go, and says how the gesture ended if one was under way.
    pub fn end(&mut self, position: Vec2, seconds: f64) -> Option<AimEnd> {
        self.drag(position, seconds);
        let (aim, is_cancelled) = (self.aim(), self.is_in_cancel_zone());
        let is_tap = !self.drag.take()?.is_aiming && !is_cancelled;
        Some(aim.map_or(if is_tap { AimEnd::Tap } else { AimEnd::Cancel }, AimEnd::Cast))
    }

    /// Calls off the gesture, if one is under way.
    pub fn cancel(&mut self) -> Option<AimEnd> {
        self.drag.take().map(|_| AimEnd::Cancel)
    }

    /// What letting go now would cast, for drawing a guide.
    pub fn aim(&self) -> Option<Aim> {
        let offset = self.drag.filter(|drag| drag.is_aiming && !self.is_in_cancel_zone())?.offset();
        let length = offset.length();
        let direction = Some(offset / length).filter(|it| it.is_finite() && length > self.slop)?;
        match self.point {
            Some((reach, range)) => {
                let point = direction * (length / reach.max(0.0)).min(1.0) * range;
                point.is_finite().then_some(Aim::Point(point))
            }
            None => Some(Aim::Direction(direction)),
        }
    }

    /// Whether a gesture is under way.
    pub fn is_active(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether the press is over the cancel zone.
    pub fn is_in_cancel_zone(&self) -> bool {
        self.drag.zip(self.cancel_zone).is_some_and(|(drag, zone)| zone.contains(drag.position))
    }

    /// Follows the finger or the left mouse button that comes down on `button`, and says how the
    /// gesture ended in the frame in which it does. [Cover](RawInput::set_covered) the button, or
    /// the same finger will also move or look.
    pub fn follow(&mut self, raw: &RawInput, button: Rect) -> Option<AimEnd> {
        if !self.is_active() {
            let touch =
                raw.touches().iter().find(|touch| touch.fresh && button.contains(touch.start));
            let click = raw.click.filter(|&position| button.contains(position));
            let start = touch.map(|touch| touch.start).or(click)?;
            self.start(start, raw.seconds, raw.pixel_ratio, touch.map(|touch| touch.id));
        }
        let Drag { finger, start, .. } = self.drag?;
        let (position, phase) = match finger {
            // A finger that has lifted in this frame may have had the same number.
            Some(id) => match raw.touches().iter().find(|it| (it.id, it.start) == (id, start)) {
                Some(touch) => (touch.position, touch.phase),
                None => return self.cancel(),
            },
            None if raw.is_interrupted => return self.cancel(),
            None if raw.held(MouseButton::Left) => (raw.pointer()?, TouchPhase::Moved),
            None => (raw.pointer()?, TouchPhase::Ended),
        };
        match phase {
            TouchPhase::Started | TouchPhase::Moved => {
                self.drag(position, raw.seconds);
                None
            }
            TouchPhase::Ended => self.end(position, raw.seconds),
            TouchPhase::Cancelled => self.cancel(),
        }
    }
}
