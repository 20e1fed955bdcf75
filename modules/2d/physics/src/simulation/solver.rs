//! rapier's own state.

use glam::Vec2;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

use super::Piece;
use super::manifolds::ExactManifolds;
use crate::PhysicsSettings;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Solver {
    pub(crate) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    pub(super) joints: ImpulseJointSet,
    pub(super) parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    multibodies: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    #[serde(skip)]
    workspace: Workspace,
}

/// It caches what it has worked out about one timeline, so a restored world needs a new one.
#[derive(Default)]
struct Workspace(PhysicsPipeline);

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Solver {
    pub(super) fn new(settings: &PhysicsSettings) -> Self {
        let mut solver = Self::default();
        solver.configure(settings);
        solver.equip();
        solver
    }

    /// Gives it the code that its saved form cannot hold.
    pub(super) fn equip(&mut self) {
        self.narrow_phase.set_query_dispatcher(ExactManifolds);
    }

    pub(super) fn configure(&mut self, settings: &PhysicsSettings) {
        self.parameters = IntegrationParameters {
            length_unit: settings.scale,
            num_solver_iterations: settings.substeps.into(),
            // See the `sweep` module.
            max_ccd_substeps: 0,
            ..IntegrationParameters::default()
        };
        let all: Vec<_> = self.bodies.iter().map(|(handle, _)| handle).collect();
        all.into_iter().for_each(|handle| self.wake(handle));
    }

    /// Advances, and returns the bodies whose numbers overflowed, which are stopped.
    pub(super) fn step(
        &mut self,
        gravity: Vec2,
        seconds: f32,
        hooks: &dyn PhysicsHooks,
        events: &dyn EventHandler,
    ) -> &[RigidBodyHandle] {
        self.parameters.dt = seconds;
        self.workspace.0.step(
            gravity,
            &self.parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibodies,
            &mut self.soft_bodies,
            &mut CCDSolver::new(),
            hooks,
            events,
        );
        let overflowed = self.workspace.0.quarantine().bodies();
        overflowed.iter().for_each(|&handle| self.bodies[handle].set_enabled(true));
        overflowed
    }

    pub(super) fn wake(&mut self, handle: RigidBodyHandle) {
        if let Some(body) = self.bodies.get_mut(handle).filter(|body| !body.is_fixed()) {
            body.wake_up(true);
        }
    }

    /// Puts a body somewhere with no motion between.
    pub(crate) fn place(&mut self, handle: RigidBodyHandle, pose: Pose) {
        self.bodies[handle].set_position(pose, true);
        for index in 0..self.bodies[handle].colliders().len() {
            self.index(self.bodies[handle].colliders()[index]);
        }
    }

    /// Lets queries find a piece where it now is. rapier would wait for the next step.
    pub(super) fn index(&mut self, handle: ColliderHandle) {
        let piece = self.piece(handle);
        let margin = self.parameters.prediction_distance() / 2.0;
        let bounds = piece.hull().bounds_along(Vec2::ZERO, margin);
        let is_obstacle = !piece.collider.is_sensor() && piece.body.is_none_or(RigidBody::is_fixed);
        self.broad_phase.set_aabb(&self.parameters, handle, bounds);
        if is_obstacle {
            self.wake_within(bounds);
        }
    }

    /// rapier lets a body sleep on inside something static that has been put over it.
    fn wake_within(&mut self, bounds: Aabb) {
        let asleep = |piece: &Piece<'_>| piece.is_dynamic() && piece.is_asleep();
        let sleepers = self.pieces_in(bounds).filter(asleep);
        let mut bodies: Vec<_> = sleepers.filter_map(|piece| piece.collider.parent()).collect();
        bodies.sort_unstable_by_key(|body| body.into_raw_parts());
        bodies.into_iter().for_each(|body| self.wake(body));
    }

    pub(super) fn remove_body(&mut self, handle: RigidBodyHandle) {
        let joints: Vec<_> = self.joints.attached_joints(handle).map(|joint| joint.2).collect();
        joints.into_iter().for_each(|joint| self.remove_joint(joint));
        let Self { bodies, islands, colliders, joints, multibodies, soft_bodies, .. } = self;
        bodies.remove(handle, islands, colliders, joints, multibodies, soft_bodies, true);
    }

    pub(super) fn remove_piece(&mut self, handle: ColliderHandle) {
        let Self { bodies, islands, colliders, soft_bodies, .. } = self;
        colliders.remove(handle, islands, bodies, soft_bodies, true);
    }

    // Left to itself, rapier wakes a joint's bodies in the order of a hash set. That depends on the
    // set's capacity, which a load does not keep. So these two do the waking.

    pub(super) fn add_joint(
        &mut self,
        ends: [RigidBodyHandle; 2],
        joint: GenericJoint,
    ) -> ImpulseJointHandle {
        ends.into_iter().for_each(|end| self.wake(end));
        if !joint.contacts_enabled() {
            let [a, b] = ends.map(|end| self.bodies[end].colliders().len());
            self.review_contacts(ends[usize::from(b < a)]);
        }
        self.joints.insert(ends[0], ends[1], joint, false)
    }

    pub(super) fn remove_joint(&mut self, handle: ImpulseJointHandle) {
        if let Some(joint) = self.joints.remove(handle, false) {
            [joint.body1(), joint.body2()].into_iter().for_each(|end| self.wake(end));
        }
    }

    /// Has rapier filter a body's contacts again. It keeps those at rest as they are, until a piece's
    /// groups have been changed.
    fn review_contacts(&mut self, body: RigidBodyHandle) {
        for &piece in self.bodies[body].colliders() {
            self.colliders[piece].set_solver_groups(InteractionGroups::none());
            self.colliders[piece].set_solver_groups(InteractionGroups::all());
        }
    }

    pub(crate) fn piece(&self, handle: ColliderHandle) -> Piece<'_> {
        Piece::new(handle, &self.colliders, &self.bodies)
    }

    pub(crate) fn pieces_of(&self, body: RigidBodyHandle) -> impl Iterator<Item = Piece<'_>> {
        self.bodies[body].colliders().iter().map(|&handle| self.piece(handle))
    }

    /// The pieces whose bounds pass a test, and perhaps some that nearly do.
    pub(crate) fn pieces_where(
        &self,
        test: impl Fn(Vec2, Vec2) -> bool,
    ) -> impl Iterator<Item = Piece<'_>> {
        let (dispatcher, all) = (self.narrow_phase.query_dispatcher(), QueryFilter::new());
        let tree =
            self.broad_phase.as_query_pipeline(dispatcher, &self.bodies, &self.colliders, all).bvh;
        tree.leaves(move |node| test(node.mins(), node.maxs()))
            .filter_map(|leaf| Some(self.piece(self.colliders.get_unknown_gen(leaf)?.1)))
    }

    pub(crate) fn pieces_in(&self, bounds: Aabb) -> impl Iterator<Item = Piece<'_>> {
        self.pieces_where(move |min, max| (min.cmple(bounds.maxs) & max.cmpge(bounds.mins)).all())
    }
}
