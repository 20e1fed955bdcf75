//! What a PMX file holds for other programs to act on.
//!
//! Places, lengths and rotations are in the model's space. The rest is as the file has it.

use glam::{Quat, Vec3, Vec4};

/// A shape for a physics engine, such as a lock of hair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBody {
    /// It may be empty.
    pub name: String,
    /// The bone that it follows or moves.
    pub bone: Option<usize>,
    /// Its collision group, from 0 to 15.
    pub group: u8,
    /// A bit for each group that it collides with.
    pub mask: u16,
    /// What collides.
    pub shape: BodyShape,
    /// Its middle, at rest.
    pub position: Vec3,
    /// Radians about each axis, applied in the order z, x, y.
    pub angles: Vec3,
    /// In the author's units.
    pub mass: f32,
    /// How soon it stops moving.
    pub linear_damping: f32,
    /// How soon it stops spinning.
    pub angular_damping: f32,
    /// How well it bounces.
    pub restitution: f32,
    /// How well it grips.
    pub friction: f32,
    /// Which of it and its bone leads.
    pub mode: BodyMode,
}

/// The shape of a [`RigidBody`], about its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum BodyShape {
    /// A ball of a `radius`.
    Sphere { radius: f32 },
    /// A box that reaches `half_size` along each axis.
    Box { half_size: Vec3 },
    /// Two balls of a `radius`, whose middles are `height` apart along y, and all between them.
    Capsule { radius: f32, height: f32 },
    /// The file has a number that PMX does not define.
    Unknown,
}

/// How a [`RigidBody`] and its bone act on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyMode {
    /// It goes where the bone does.
    FollowsBone,
    /// It is simulated, and the bone goes with it.
    MovesBone,
    /// It is simulated, and the bone takes only its rotation.
    TurnsBone,
    /// The file has a number that PMX does not define.
    Unknown,
}

/// A tie between two [`RigidBody`]s.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// It may be empty.
    pub name: String,
    /// How it lets them move.
    pub kind: JointKind,
    /// What it ties.
    pub bodies: [Option<usize>; 2],
    /// Where it is, at rest.
    pub position: Vec3,
    /// Radians about each axis, applied in the order z, x, y.
    pub angles: Vec3,
    /// The least and the most that it slides.
    pub travel: [Vec3; 2],
    /// The least and the most that it turns.
    pub swing: [Vec3; 2],
    /// The stiffness of its springs against sliding.
    pub travel_stiffness: Vec3,
    /// The stiffness of its springs against turning.
    pub swing_stiffness: Vec3,
}

/// How a [`Joint`] lets its bodies move. PMX 2.0 has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointKind {
    /// Along and about each axis, within limits and against springs.
    Sprung,
    /// The same, with no springs.
    SixAxes,
    /// Freely about a point.
    Point,
    /// Within a cone, and with a twist.
    Cone,
    /// Along one axis.
    Slider,
    /// About one axis.
    Hinge,
    /// The file has a number that PMX does not define.
    Unknown,
}

/// One entry of a morph that neither moves vertices nor groups others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum MorphChange {
    /// A `bone` moves by an `offset`, and turns by a `rotation`.
    Bone { bone: Option<usize>, offset: Vec3, rotation: Quat },
    /// An `offset` is added to one `set` of a `vertex`'s texture coordinates. The usual set is 0.
    Uv { vertex: u32, set: u8, offset: Vec4 },
    /// A material's numbers change.
    Material(Box<MaterialChange>),
    /// A `morph` may be chosen, and is then given a `weight`.
    Flip { morph: Option<usize>, weight: f32 },
    /// A rigid `body` is given a `velocity` and a `torque`, along its own axes if they are `local`.
    Impulse { body: Option<usize>, local: bool, velocity: Vec3, torque: Vec3 },
}

/// What multiplies a material's numbers, or is added to them. Colours are as the file stores them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MaterialChange {
    /// With none, it is for every material.
    pub material: Option<usize>,
    /// Whether these are added. If not, they multiply.
    pub additive: bool,
    /// For its colour and opacity.
    pub diffuse: Vec4,
    /// For the colour of its highlight.
    pub specular: Vec3,
    /// For how tight that highlight is.
    pub shininess: f32,
    /// For its colour in the shade.
    pub ambient: Vec3,
    /// For its edge's colour.
    pub edge_color: Vec4,
    /// For its edge's width.
    pub edge_width: f32,
    /// For what tints its texture.
    pub image_tint: Vec4,
    /// For what tints its sphere map.
    pub sphere_tint: Vec4,
    /// For what tints its toon texture.
    pub toon_tint: Vec4,
}
