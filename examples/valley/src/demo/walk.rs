//! The pilot of the hero, who follows the route by what can be seen of the world.

use valley_world::{
    Achievements, Archive, Bag, Hero, Item, Landmarks, Person, Pickup, Quest, Quests, Resident,
    Screen, Slime,
};
use warpweft::math::{DVec2, DVec3, Vec3Swizzles, sin_cos};
use warpweft::motion::{Body, FollowCamera, Gait};
use warpweft::prelude::*;
use warpweft::transform::Transform3d;

use super::pad::{Pad, angles_of};
use super::route::{ROUTE, Step};

/// The frames between two taps, on a screen or in a fight.
const BEAT: u32 = 24;

/// What the report calls each way of moving.
const MOVES: [(&str, Gait); 9] = [
    ("walking", Gait::Walk),
    ("running", Gait::Run),
    ("dashing", Gait::Dash),
    ("sprinting", Gait::Sprint),
    ("jumping", Gait::Jump),
    ("climbing", Gait::Climb),
    ("gliding", Gait::Glide),
    ("plunging", Gait::Plunge),
    ("swimming", Gait::Swim),
];

#[derive(Clone, Default)]
pub(super) struct Walker {
    step: usize,
    /// In this step.
    frames: u32,
    had_screen: bool,
    /// The frames of each of the [`MOVES`].
    moved: [u64; MOVES.len()],
}

/// One frame's look at the world, and the pad that comes of it.
struct Moment<'a> {
    world: &'a World,
    place: DVec3,
    gait: Gait,
    camera: FollowCamera,
    pad: Pad,
}

impl Walker {
    pub(super) fn pilot(&mut self, world: &World) -> Option<Pad> {
        let heroes = world.query::<(&Hero, &Transform3d, &Body, &FollowCamera)>();
        let (_, transform, body, &camera) = heroes.iter().next()?;
        let mut now = Moment {
            world,
            place: transform.position,
            gait: body.gait(),
            camera,
            pad: Pad::default(),
        };
        for ((_, gait), frames) in MOVES.iter().zip(&mut self.moved) {
            *frames += u64::from(*gait == now.gait);
        }
        self.frames += 1;
        while ROUTE.get(self.step).is_some_and(|&step| self.is_over(step, &mut now)) {
            (self.step, self.frames, self.had_screen) = (self.step + 1, 0, false);
        }
        Some(now.pad)
    }

    fn is_over(&mut self, step: Step, now: &mut Moment<'_>) -> bool {
        let (frames, has_screen) =
            (self.frames, now.world.query::<&Screen>().iter().next().is_some());
        let on_beat = |button| (frames % BEAT == BEAT - 1).then_some(button);
        self.had_screen |= has_screen;
        match step {
            Step::Walk(to) => now.head(to, 0.3) < 0.5,
            Step::Run(to) => now.head(to, 1.0) < 0.7,
            Step::Sprint(to) => {
                now.pad.held = Some(PadButton::RightBumper).filter(|_| frames > 0);
                now.head(to, 1.0) < 1.0
            }
            Step::Until(gait, to) => {
                now.head(to, 1.0);
                now.gait == gait
            }
            Step::Head(to, count) => {
                now.head(to, 1.0);
                frames >= count
            }
            Step::Tap(button) => {
                now.pad.tapped = Some(button).filter(|_| frames == 0);
                frames > 0
            }
            Step::Rest(count) => {
                now.pad = Pad::default();
                frames >= count
            }
            Step::Talk if self.had_screen => {
                now.pad.tapped = on_beat(PadButton::South);
                !has_screen
            }
            Step::Talk => {
                let keeper =
                    now.nearest(now.place.xz(), 1e3, |it: &Resident| it.person == Person::Keeper);
                now.use_at(keeper, Some(PadButton::North))
            }
            Step::Gather(at) => now
                .use_at(now.nearest(at.into(), 1.0, |_: &Pickup| true), on_beat(PadButton::North)),
            Step::Fight(at) => {
                now.use_at(now.nearest(at.into(), 12.0, |_: &Slime| true), on_beat(PadButton::West))
            }
            Step::JumpTo(landmark) => {
                let button = match frames / BEAT {
                    0 => PadButton::Select,
                    beat if beat <= landmark => PadButton::Down,
                    _ => PadButton::South,
                };
                now.pad.tapped = on_beat(button);
                self.had_screen && !has_screen
            }
        }
    }

    /// Nothing, where there is no hero.
    pub(super) fn counts(&self, world: &World) -> Option<Vec<(&'static str, u64)>> {
        let lit = world.resource::<Landmarks>().ok()?.lit;
        let bag = world.resource::<Bag>().ok()?;
        let east = world.query::<(&Hero, &Transform3d)>().iter().next()?.1.position.x;
        let deeds = [
            ("east", east as usize),
            (
                "items",
                [Item::Sunpetal, Item::Duskberry, Item::Pearl]
                    .map(|it| bag.count(it) as usize)
                    .iter()
                    .sum(),
            ),
            ("enemies_met", world.resource::<Archive>().ok()?.enemies.len()),
            ("steps_left", ROUTE.len() - self.step),
            ("landmarks", lit.iter().filter(|&&is_lit| is_lit).count()),
            ("quests", world.resource::<Quests>().ok()?.is_done(Quest::Lights).into()),
            ("achievements", world.resource::<Achievements>().ok()?.earned().count()),
        ];
        let moves = MOVES.iter().map(|(name, _)| *name).zip(self.moved);
        Some(deeds.into_iter().map(|(name, count)| (name, count as u64)).chain(moves).collect())
    }
}

impl Moment<'_> {
    /// Pushes the stick towards a place and brings the camera round. Gives the metres that are left.
    fn head(&mut self, to: impl Into<DVec2>, push: f32) -> f64 {
        let way = to.into() - self.place.xz();
        let ([yaw, _], FollowCamera { yaw: seen, pitch, .. }) =
            (angles_of([way.x, 0.0, way.y].into()), self.camera);
        let (right, ahead) = sin_cos(seen - yaw);
        self.pad.movement =
            if self.gait.is_on_wall() { Vec2::NEG_Y } else { vec2(right, -ahead) * push };
        // A little to one side, where more of the hero shows.
        self.pad
            .look([seen, pitch], [yaw + 0.3, if self.gait.is_on_wall() { 0.05 } else { -0.26 }]);
        way.length()
    }

    /// Goes up to a thing and taps a button. It is over when there is no such thing.
    fn use_at(&mut self, thing: Option<DVec2>, button: Option<PadButton>) -> bool {
        if thing.is_some_and(|thing| self.head(thing, 1.0) < 1.7) {
            (self.pad.movement, self.pad.tapped) = (Vec2::ZERO, button);
        }
        thing.is_none()
    }

    /// Of those within so many metres of a place, the nearest to the hero.
    fn nearest<C: Component>(
        &self,
        around: DVec2,
        meters: f64,
        counts: impl Fn(&C) -> bool,
    ) -> Option<DVec2> {
        let all = self.world.query::<(&C, &Transform3d)>();
        let places =
            all.iter().filter(|(it, _)| counts(it)).map(|(_, transform)| transform.position.xz());
        let gap = |place: &DVec2| place.distance(self.place.xz());
        places
            .filter(|place| place.distance(around) < meters)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}
