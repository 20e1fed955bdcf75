//! The gamepad that a pilot holds.

use warpweft::backend::{PadAxis, PadId, PlatformEvent};
use warpweft::math::{DVec3, Vec3Swizzles, atan2};
use warpweft::motion::{wrap_angle, yaw_of};
use warpweft::prelude::*;

pub(super) const ID: PadId = PadId(0);
/// The sticks do nothing in their first quarter.
const DEAD_ZONE: f32 = 0.25;

/// Its state in one frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Pad {
    pub(super) movement: Vec2,
    turn: Vec2,
    pub(super) held: Option<PadButton>,
    pub(super) tapped: Option<PadButton>,
}

impl Pad {
    /// Turns a camera's yaw and pitch towards others, and gives the radians that are left.
    pub(super) fn look(&mut self, [yaw, pitch]: [f32; 2], [to_yaw, to_pitch]: [f32; 2]) -> f32 {
        self.turn = vec2(wrap_angle(yaw - to_yaw), pitch - to_pitch);
        self.turn.length()
    }

    /// What a platform would report of the change from the frame before.
    pub(super) fn report(&self, before: &Self, events: &mut Vec<PlatformEvent>) {
        use PadAxis::{LeftX, LeftY, RightX, RightY};

        let [left, right] = [self.movement, self.turn]
            .map(|it| it.normalize_or_zero() * (DEAD_ZONE + it.length()).min(1.0));
        let axes = [(LeftX, left.x), (LeftY, left.y), (RightX, right.x), (RightY, right.y)];
        events.extend(axes.map(|(axis, value)| PlatformEvent::PadAxis { pad: ID, axis, value }));
        let mut send = |button: Option<PadButton>, pressed| {
            events.extend(button.map(|button| PlatformEvent::PadButton {
                pad: ID,
                button,
                pressed,
            }));
        };
        if self.held != before.held {
            send(before.held, false);
            send(self.held, true);
        }
        send(self.tapped, true);
        send(self.tapped, false);
    }
}

/// The yaw and the pitch that look along a direction.
pub(super) fn angles_of(way: DVec3) -> [f32; 2] {
    let way = way.as_vec3();
    [yaw_of(way), atan2(way.y, way.xz().length())]
}
