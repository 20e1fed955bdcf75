//! Flocking in three steps: add the boids up by cell, plan a course for each cell, and let each boid
//! follow the course where it is. No boid looks at another.

use warpweft::math::{IVec2, Vec3A};
use warpweft::prelude::*;

use crate::dice::{Dice, Purpose};
use crate::grid::Grid;
use crate::{Census, Flock, Position, Velocity};

/// Pixels a second.
pub(crate) const CRUISING_SPEED: f32 = 90.0;
/// How quickly a boid takes up its course, per second.
const AGILITY: f32 = 3.0;
/// How hard a boid strays from it, in pixels a second squared.
const WANDER: f32 = 900.0;
/// The weights of the rules, against 1 for flying as the neighbours do.
const COHESION: f32 = 0.75;
const SEPARATION: f32 = 0.36;
const RIVALRY: f32 = 1.0;
/// A density, in the units of [`Crowd`], below which a cell is as good as empty.
const THIN: f32 = 0.3;

/// The boids around one cell. Each field has a lane for each flock, and is scaled so that evenly
/// spread boids have a density of 1 over all three.
#[derive(Clone, Copy, Default)]
pub(crate) struct Crowd {
    density: Vec3A,
    flow_x: Vec3A,
    flow_y: Vec3A,
}

impl Crowd {
    fn blend(before: &Self, here: &Self, after: &Self) -> Self {
        let blend = |before: Vec3A, here: Vec3A, after: Vec3A| (before + after) * 0.3 + here * 0.4;
        Self {
            density: blend(before.density, here.density, after.density),
            flow_x: blend(before.flow_x, here.flow_x, after.flow_x),
            flow_y: blend(before.flow_y, here.flow_y, after.flow_y),
        }
    }
}

/// Where the boids are. It is made afresh in every step, so checkpoints need no copy.
#[derive(Resource)]
#[resource(left_out)]
pub(crate) struct Survey {
    crowds: Grid<Crowd>,
    half_blurred: Grid<Crowd>,
}

impl Survey {
    pub(crate) fn new(cell_size: f32) -> Self {
        Self { crowds: Grid::new(cell_size), half_blurred: Grid::new(cell_size) }
    }

    /// Spreads each cell over its neighbours, so that boids notice those next door.
    fn blur(&mut self) {
        let along = |axis: IVec2, from: &Grid<Crowd>, to: &mut Grid<Crowd>| {
            to.fill_with(|at| {
                Crowd::blend(from.cell(at - axis), from.cell(at), from.cell(at + axis))
            })
        };
        along(IVec2::X, &self.crowds, &mut self.half_blurred);
        along(IVec2::Y, &self.half_blurred, &mut self.crowds);
    }

    /// How thick a flock is at a point.
    pub(crate) fn density(&self, flock: Flock, point: Vec2) -> f32 {
        self.crowds.at(point).density[flock as usize]
    }
}

/// The velocity that each flock wants in each cell. It is made afresh in every step.
#[derive(Resource)]
#[resource(left_out)]
pub(crate) struct Courses(pub(crate) Grid<[Vec2; 3]>);

/// Every boid may write to any cell, so this walk stays on one thread.
pub(crate) fn survey_flocks(
    mut boids: Query<(&Flock, &Position, &Velocity)>,
    census: Res<Census>,
    mut survey: ResMut<Survey>,
) {
    let crowds = &mut survey.crowds;
    let weight = crowds.cell_count() as f32 / census.usual_total() as f32;
    let lanes = Vec3A::AXES.map(|lane| lane * weight);
    crowds.clear();
    boids.for_each(|(&flock, position, velocity)| {
        let (crowd, lane) = (crowds.at_mut(position.0), lanes[flock as usize]);
        crowd.density += lane;
        crowd.flow_x += lane * velocity.0.x;
        crowd.flow_y += lane * velocity.0.y;
    });
    survey.blur();
}

/// Applies the rules of flocking once for each cell, and not once for each boid.
pub(crate) fn plan_courses(survey: Res<Survey>, mut courses: ResMut<Courses>) {
    let crowds = &survey.crowds;
    courses.0.fill_with(|cell| {
        let here = crowds.cell(cell);
        let total = here.density.element_sum();
        let pull_along = |axis: IVec2| {
            let own = (crowds.cell(cell + axis).density - crowds.cell(cell - axis).density) / 2.0;
            let all = own.element_sum();
            let towards_own = own / (here.density + THIN);
            let towards_rivals = (all - own) / (total + THIN);
            towards_own * COHESION - towards_rivals * RIVALRY - all * SEPARATION
        };
        let (pull_x, pull_y) = (pull_along(IVec2::X), pull_along(IVec2::Y));
        [0, 1, 2].map(|flock| {
            let heading = Vec2::new(here.flow_x[flock], here.flow_y[flock]).normalize_or_zero();
            let pull = Vec2::new(pull_x[flock], pull_y[flock]).clamp_length_max(2.0);
            (heading + pull) * CRUISING_SPEED
        })
    });
}

/// Each boid writes only to itself, so threads can share the walk.
pub(crate) fn steer_boids(
    mut boids: Query<(Entity, &Flock, &Position, &mut Velocity)>,
    courses: Res<Courses>,
    dice: Dice,
    dt: Res<DeltaTime>,
) {
    let (courses, dice, dt) = (&courses.0, dice.rolls(Purpose::Steering), dt.seconds());
    boids.par().for_each(move |(boid, &flock, position, velocity)| {
        // Looking a little to one side at random hides the edges of the cells.
        let glance = dice.offset(boid);
        let course = courses.at(position.0 + glance * courses.cell_size())[flock as usize];
        velocity.0 += ((course - velocity.0) * AGILITY + glance.perp() * WANDER) * dt;
    });
}
