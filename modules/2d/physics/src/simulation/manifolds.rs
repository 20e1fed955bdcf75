//! Contact points for the pairs of shapes that rapier has no closed form for.
//!
//! Its iterative method now and then loses the contact of a polygon that rests on a long floor, and
//! the body drops for a step. The gap between two hulls is exact.

use glam::Vec2;
use rapier2d::parry::query::details::NormalConstraints;
use rapier2d::parry::query::*;
use rapier2d::parry::shape::{PackedFeatureId, PolygonalFeature, Shape, ShapeType};
use rapier2d::prelude::{ContactData, ContactManifoldData, Pose};

use crate::shape::Hull;

type Manifold = ContactManifold<ContactManifoldData, ContactData>;

pub(super) struct ExactManifolds;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for ExactManifolds {
    fn contact_manifolds(
        &self,
        b_in_a: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<Manifold>,
        _: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        if manifolds.is_empty() {
            manifolds.push(Manifold::new());
        }
        self.contact_manifold_convex_convex(b_in_a, a, b, None, None, prediction, &mut manifolds[0])
    }

    fn contact_manifold_convex_convex(
        &self,
        b_in_a: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut Manifold,
    ) -> Result<(), Unsupported> {
        use ShapeType::{Capsule, ConvexPolygon, Cuboid};
        match (a.shape_type(), b.shape_type()) {
            (ConvexPolygon, _) | (_, ConvexPolygon) | (Capsule, Cuboid) | (Cuboid, Capsule) => {
                let old = manifold.points.clone();
                manifold.clear();
                find_points(b_in_a, a, b, prediction, manifold);
                manifold.match_contacts(&old);
                Ok(())
            }
            _ => DefaultQueryDispatcher
                .contact_manifold_convex_convex(b_in_a, a, b, None, None, prediction, manifold),
        }
    }
}

fn find_points(
    b_in_a: &Pose,
    a: &dyn Shape,
    b: &dyn Shape,
    prediction: f32,
    manifold: &mut Manifold,
) {
    let hulls = [a, b].map(Hull::from_rapier);
    let gap = hulls[1].placed(b_in_a).gap(&hulls[0]);
    if gap.distance > prediction {
        return;
    }
    let a_in_b = b_in_a.inverse();
    let (out_of_a, out_of_b) = (gap.normal, a_in_b.rotation * -gap.normal);
    (manifold.local_n1, manifold.local_n2) = (out_of_a, out_of_b);

    let side = |shape: &dyn Shape, normal| {
        let mut side = PolygonalFeature::default();
        shape.as_polygonal_feature_map()?.0.local_support_feature(normal, &mut side);
        Some(side)
    };
    if let (Some(side_a), Some(side_b)) = (side(a, out_of_a), side(b, out_of_b)) {
        PolygonalFeature::contacts(
            b_in_a, &a_in_b, out_of_a, out_of_b, &side_a, &side_b, manifold, false,
        );
        for point in &mut manifold.points {
            point.local_p1 += out_of_a * hulls[0].radius;
            point.local_p2 += out_of_b * hulls[1].radius;
            point.dist -= hulls[0].radius + hulls[1].radius;
        }
    }
    // A circle has no sides, and those of two corners that meet do not face each other.
    if !manifold.points.iter().any(|point| point.dist <= gap.distance + 0.1) {
        let (on_b, id) =
            (a_in_b * (gap.point + gap.normal * gap.distance), PackedFeatureId::UNKNOWN);
        manifold.points.clear();
        manifold.points.push(TrackedContact::new(gap.point, on_b, id, id, gap.distance));
    }
}

macro_rules! as_usual {
    ($($query:ident($($argument:ident: $ty:ty),*) -> $answer:ty;)*) => {$(
        fn $query(&self, $($argument: $ty),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$query($($argument),*)
        }
    )*};
}

impl QueryDispatcher for ExactManifolds {
    as_usual! {
        intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, reach: f32) -> Option<Contact>;
        closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, reach: f32) -> ClosestPoints;
        cast_shapes(
            pose: &Pose, velocity: Vec2, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape, motion_b: &NonlinearRigidMotion,
            b: &dyn Shape, start: f32, end: f32, stops: bool
        ) -> Option<ShapeCastHit>;
    }
}
