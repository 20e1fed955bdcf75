//! Armour for the built-in [`Humanoid`], which is 64 pixels tall. It is stout, outlined and large in
//! the head, so that it still reads at a third of that.

use warpweft::anim::{Humanoid, Skin, SkinPart};
use warpweft::prelude::*;

use super::Team;
use super::palette::{INK, MIST, SLATE, SNOW, STEEL};

const OUTLINE: f32 = 1.5;

/// A fighter with bare fists.
pub fn fighter(team: Team) -> Skin {
    Armour::of(team).skin(false)
}

/// A fighter with a blaster along the near forearm, so that reaching with that arm aims it.
pub fn gunner(team: Team) -> Skin {
    Armour::of(team).skin(true)
}

/// A gunner that is an outline around one colour, for a flash or a ghost.
pub fn hollow(outline: Color, fill: Color) -> Skin {
    Armour { plate: fill, shade: fill, shine: fill, outline, flat: Some(fill) }.skin(true)
}

struct Armour {
    plate: Color,
    shade: Color,
    shine: Color,
    outline: Color,
    /// Takes the place of every colour but the outline's.
    flat: Option<Color>,
}

/// A capsule in a bone's space, where x runs along the bone.
#[derive(Clone, Copy)]
struct Piece {
    bone: usize,
    ends: [Vec2; 2],
    width: f32,
    color: Color,
}

fn piece(bone: usize, from: [f32; 2], to: [f32; 2], width: f32, color: Color) -> Piece {
    Piece { bone, ends: [from.into(), to.into()], width, color }
}

impl Piece {
    fn part(&self, swell: f32, color: Color) -> SkinPart {
        let line = Shape::line(self.ends[0], self.ends[1], self.width + swell);
        SkinPart::shape(self.bone, line.with_fill(color))
    }
}

impl Armour {
    fn of(team: Team) -> Self {
        Self {
            plate: team.color(),
            shade: team.dark(),
            shine: team.light(),
            outline: INK,
            flat: None,
        }
    }

    fn skin(&self, is_armed: bool) -> Skin {
        let mut near_arm = self.arm(Humanoid::NEAR_ARM, self.plate, MIST);
        if is_armed {
            near_arm.extend(self.blaster());
        }
        let limbs = [
            self.arm(Humanoid::FAR_ARM, self.shade, STEEL),
            self.leg(Humanoid::FAR_THIGH, self.shade, SLATE),
            self.leg(Humanoid::NEAR_THIGH, self.plate, STEEL),
            self.trunk(),
            self.helmet(),
            near_arm,
        ];
        // A limb's outlines all go under its colours, so that no line crosses a joint.
        let mut parts = Vec::new();
        for limb in limbs {
            parts.extend(limb.iter().map(|piece| piece.part(2.0 * OUTLINE, self.outline)));
            parts
                .extend(limb.iter().map(|piece| piece.part(0.0, self.flat.unwrap_or(piece.color))));
        }
        Skin::new(parts)
    }

    fn arm(&self, upper: usize, plate: Color, suit: Color) -> Vec<Piece> {
        vec![
            piece(upper, [0.0, 0.0], [10.5, 0.0], 6.0, suit),
            piece(upper + 1, [1.5, 0.0], [8.0, 0.0], 6.5, plate),
            piece(upper + 2, [0.5, 0.0], [2.0, 0.0], 7.0, suit),
            piece(upper, [0.0, 0.0], [2.5, 0.0], 10.0, plate),
        ]
    }

    fn leg(&self, thigh: usize, plate: Color, suit: Color) -> Vec<Piece> {
        vec![
            piece(thigh, [0.0, 0.0], [14.0, 0.0], 8.5, suit),
            piece(thigh + 1, [0.5, 0.0], [12.0, 0.0], 8.0, plate),
            piece(thigh + 2, [-0.5, -1.0], [5.5, -0.5], 6.0, plate),
        ]
    }

    /// Along the spine x is up, and y is forwards.
    fn trunk(&self) -> Vec<Piece> {
        vec![
            piece(Humanoid::CHEST, [-2.0, -9.0], [6.0, -9.0], 8.0, STEEL),
            piece(Humanoid::CHEST, [0.0, -10.5], [5.0, -10.5], 2.0, self.shine),
            piece(Humanoid::SPINE, [1.0, 0.0], [9.0, 0.0], 12.0, self.shade),
            piece(Humanoid::CHEST, [0.0, 0.5], [4.5, 0.5], 16.0, self.plate),
            piece(Humanoid::SPINE, [2.0, -4.5], [2.0, 4.5], 3.0, SNOW),
        ]
    }

    fn helmet(&self) -> Vec<Piece> {
        let head = Humanoid::HEAD;
        vec![
            piece(head, [9.5, 0.0], [10.0, 1.0], 20.0, self.plate),
            piece(head, [16.5, -3.0], [17.2, 1.5], 2.4, self.shine),
            piece(head, [9.0, 3.0], [9.0, 8.0], 9.0, INK),
            piece(head, [9.3, 3.6], [9.3, 8.4], 4.6, SNOW),
            piece(head, [8.0, -4.6], [8.2, -4.6], 5.5, self.shade),
        ]
    }

    fn blaster(&self) -> [Piece; 3] {
        let forearm = Humanoid::NEAR_FOREARM;
        [
            piece(forearm, [16.0, 0.0], [24.0, 0.0], 4.5, MIST),
            piece(forearm, [7.0, 0.0], [17.0, 0.0], 8.0, SNOW),
            piece(forearm, [9.0, 0.0], [16.0, 0.0], 2.6, self.shade),
        ]
    }
}
