//! Keeping fast bodies from passing through things.
//!
//! After the solver has moved everything, each body that went far is traced along its path and put
//! back where it first met something. It keeps its velocity, and the next step has the contact.
//!
//! This stands in for rapier's own pass, which lets two fast bodies through each other, stops bodies
//! under one-way platforms and at seams, and takes memory in every step.

use glam::Vec2;
use rapier2d::prelude::{Aabb, ColliderHandle, RigidBodyHandle};

use super::touches::Change;
use super::{Piece, Role, Simulation, Solver};
use crate::shape::{Gap, Hull};

/// A body is traced this much smaller than it is, so that it clears what it is sliding along.
const INSET: f32 = 0.25;

/// The way that a piece has come in this step.
#[derive(Clone, Copy)]
struct Path {
    piece: ColliderHandle,
    role: Role,
    travel: Vec2,
    safe_travel: f32,
    bounds: Aabb,
}

#[derive(Clone, Copy)]
struct Impact {
    /// The share of the step at which it happens.
    share: f32,
    pieces: [ColliderHandle; 2],
    travels: [Vec2; 2],
    /// How the first stands to the second.
    gap: Gap,
}

#[derive(Default)]
pub(super) struct Sweep {
    paths: Vec<Path>,
    impacts: Vec<Impact>,
    /// By a body's index, whether it has been put back.
    is_stopped: Vec<bool>,
    /// The farthest that a kinematic body has moved.
    pub(super) longest_push: f32,
}

impl Sweep {
    /// Traces the kinematic and dynamic bodies, and lists the sensors that they crossed.
    pub(super) fn stop_bodies(&mut self, simulation: &mut Simulation, crossings: &mut Vec<Change>) {
        self.longest_push = 0.0;
        self.trace(simulation, |role| matches!(role, Role::Kinematic | Role::Dynamic));
        self.resolve(&mut simulation.solver, crossings);
    }

    /// Lists the sensors that characters crossed. Their mover has kept them out of all else.
    pub(super) fn follow_characters(
        &mut self,
        simulation: &mut Simulation,
        crossings: &mut Vec<Change>,
    ) {
        self.trace(simulation, |role| role == Role::Character);
        self.resolve(&mut simulation.solver, crossings);
    }

    fn trace(&mut self, simulation: &Simulation, includes: impl Fn(Role) -> bool) {
        let solver = &simulation.solver;
        self.paths.clear();
        self.impacts.clear();
        for (_, record) in simulation.bodies.iter().filter(|(_, record)| includes(record.role)) {
            let Some(handle) = record.handle else { continue };
            let (role, safe_travel) = (record.role, record.safe_travel);
            let body = &solver.bodies[handle];
            let is_far = |travel: Vec2| travel.length_squared() > safe_travel * safe_travel;
            // The origin is a quicker test than the centre, but a kinematic body may swing about it.
            if role != Role::Kinematic && !is_far(body.translation() - record.start.translation) {
                continue;
            }
            let travel = record.travel(body);
            if role == Role::Kinematic {
                self.longest_push = self.longest_push.max(travel.length());
            }
            if is_far(travel) {
                self.paths.extend(solver.pieces_of(handle).map(|piece| {
                    let bounds = piece.hull().bounds_along(-travel, 0.0);
                    Path { piece: piece.handle, role, travel, safe_travel, bounds }
                }));
            }
        }

        // What is slow counts as having been where it ended all along.
        self.paths.sort_unstable_by_key(|path| path.piece.into_raw_parts());
        let is_fast = |piece: &Piece<'_>| {
            let key = |path: &Path| path.piece.into_raw_parts();
            self.paths.binary_search_by_key(&piece.handle.into_raw_parts(), key).is_ok()
        };
        for path in &self.paths {
            let slow =
                solver.pieces_in(path.bounds).filter(|it| it.handle != path.piece && !is_fast(it));
            self.impacts
                .extend(slow.filter_map(|other| impact(simulation, path, &other, Vec2::ZERO)));
        }

        // How an unstable sort leaves ties may depend on the platform.
        self.paths.sort_unstable_by(|a, b| {
            let [first, second] = [a, b].map(|path| path.piece.into_raw_parts());
            a.bounds.mins.x.total_cmp(&b.bounds.mins.x).then(first.cmp(&second))
        });
        for (index, a) in self.paths.iter().enumerate() {
            for b in
                self.paths[index + 1..].iter().take_while(|b| b.bounds.mins.x <= a.bounds.maxs.x)
            {
                let safe = a.safe_travel.max(b.safe_travel);
                if (a.bounds.mins.y <= b.bounds.maxs.y) & (b.bounds.mins.y <= a.bounds.maxs.y)
                    && a.travel.distance_squared(b.travel) > safe * safe
                {
                    self.impacts.extend(impact(simulation, a, &solver.piece(b.piece), b.travel));
                }
            }
        }
    }

    /// Takes the impacts in order of time. Those of a body that has been stopped do not happen.
    fn resolve(&mut self, solver: &mut Solver, crossings: &mut Vec<Change>) {
        let key = |impact: &Impact| impact.pieces.map(|piece| piece.into_raw_parts());
        self.impacts.sort_unstable_by(|a, b| a.share.total_cmp(&b.share).then(key(a).cmp(&key(b))));
        self.is_stopped.clear();
        let index = |body: RigidBodyHandle| body.into_raw_parts().0 as usize;
        for &Impact { share, pieces, travels, gap } in &self.impacts {
            let [a, b] = pieces.map(|piece| solver.piece(piece));
            let bodies = [a, b].map(|piece| piece.collider.parent());
            if bodies.iter().flatten().any(|&body| self.is_stopped.get(index(body)) == Some(&true))
            {
                continue;
            }
            let closing = travels[0] - travels[1];
            if a.collider.is_sensor() || b.collider.is_sensor() {
                crossings.push(Change::crossing(&a, &b, gap, closing * solver.parameters.inv_dt()));
                continue;
            }
            let is_dynamic = [a, b].map(|piece| piece.is_dynamic());
            for (this, other) in [(0, 1), (1, 0)] {
                let Some(body) = bodies[this].filter(|_| is_dynamic[this]) else { continue };
                // A kinematic body is never put back, so it takes the other along.
                let shove = if is_dynamic[other] { Vec2::ZERO } else { travels[other] };
                let back = (shove - travels[this]) * (1.0 - share);
                if back != Vec2::ZERO {
                    solver.place(body, solver.bodies[body].position().append_translation(back));
                    self.is_stopped.resize(self.is_stopped.len().max(index(body) + 1), false);
                    self.is_stopped[index(body)] = true;
                }
            }
        }
    }
}

/// Where a path first meets a piece that has come by `travel`.
fn impact(simulation: &Simulation, path: &Path, other: &Piece<'_>, travel: Vec2) -> Option<Impact> {
    let solver = &simulation.solver;
    let piece = solver.piece(path.piece);
    let sensor = piece.collider.is_sensor() || other.collider.is_sensor();
    let can_be_stopped = path.role != Role::Character && (piece.is_dynamic() || other.is_dynamic());
    if !piece.meets(other) || !(sensor || can_be_stopped) {
        return None;
    }
    if let (Some(a), Some(b)) = (piece.collider.parent(), other.collider.parent())
        && solver.joints.joints_between(a, b).any(|(_, joint)| !joint.data.contacts_enabled())
    {
        return None;
    }
    let (hull, theirs) = (piece.hull().moved(-path.travel), other.hull().moved(-travel));
    let closing = path.travel - travel;
    let mut met = hull.inset(INSET).cast(closing, &theirs, 0.0)?;
    if met.1.distance < -INSET || met.0 * closing.length() < INSET / 2.0 {
        // They began in contact, which was the solver's business. Only its failure is ours.
        let (middle, depth) = hull.core();
        met = Hull::new(&[middle], depth / 4.0)
            .cast(closing, &theirs, 0.0)
            .filter(|met| met.0 > 0.0)?;
        if !sensor && (piece.is_one_way() || other.is_one_way()) {
            return None;
        }
    } else if simulation.is_seam(other, met.1.point + travel, met.1.normal) {
        return None;
    }
    let (share, gap) = met;
    let gap = Gap { point: gap.point + travel * share, ..gap };
    (sensor || (other.is_solid_toward(gap.normal) && piece.is_solid_toward(-gap.normal))).then_some(
        Impact { share, pieces: [path.piece, other.handle], travels: [path.travel, travel], gap },
    )
}
