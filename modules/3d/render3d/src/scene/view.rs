//! What the camera sees in this frame, and the floating origin.

use glam::camera::rh::proj::directx;
use glam::{DVec3, Mat4, Quat, Vec2, Vec3, Vec3Swizzles, dvec3, vec2};
use warpweft_ecs::prelude::*;
use warpweft_runtime::Window;
use warpweft_runtime::math::tan;
use warpweft_transform::WorldTransform3d;

use super::bounds::Frustum;
use crate::{Bounds, Camera3d, RenderError, Renderer, Tier};

/// How far the eye may stray from the origin, horizontally.
const LEASH: f64 = 1024.0;
/// The origin is always a multiple of this, so a pattern whose period divides it never jumps.
const ORIGIN_STEP: f64 = 512.0;
/// How far out an eye may be. Much farther, and sums overflow and spoil the cascades for good.
const EDGE: f64 = 1e12;

/// This frame's view, from the end of `When::Camera` on.
///
/// Places in the world are `f64`. Whatever goes to the GPU is `f32` and *local*: relative to the
/// [`origin`](Self::origin), which follows the eye.
#[derive(Resource, Clone, Debug)]
#[resource(left_out)]
pub struct View3d {
    pub(crate) camera: Camera3d,
    has_camera: bool,
    eye: DVec3,
    rotation: Quat,
    origin: DVec3,
    tier: Tier,
    size: [u32; 2],
    aspect: f32,
    pub(crate) frustum: Frustum,
}

impl Default for View3d {
    fn default() -> Self {
        let (camera, eye, rotation, origin, tier, frustum) = Default::default();
        let (has_camera, size, aspect) = (false, [1, 1], 1.0);
        Self { camera, has_camera, eye, rotation, origin, tier, size, aspect, frustum }
    }
}

impl View3d {
    /// Whether the world has a [`Camera3d`]. With none, the rest is as it last was.
    pub fn has_camera(&self) -> bool {
        self.has_camera
    }

    /// Where the camera is.
    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// How the camera is turned. The identity faces -z.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    /// The place that shaders take for zero. Its y is 0, and its x and z are multiples of 512 m. It moves
    /// when the eye is more than 1,024 m from it horizontally.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// A place in the world, as a shader sees it.
    #[inline]
    pub fn to_local(&self, place: DVec3) -> Vec3 {
        (place - self.origin).as_vec3()
    }

    /// How much the picture may cost.
    pub fn tier(&self) -> Tier {
        self.tier
    }

    /// The pixels of the 3D picture: the window's, or fewer where the tier caps the pixel ratio.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether any of a local box may be in the picture.
    #[inline]
    pub fn sees(&self, bounds: &Bounds) -> bool {
        self.frustum.sees(bounds)
    }

    /// The direction through a point of the picture, which goes from (0, 0) at the top left to (1, 1).
    pub fn ray(&self, point: Vec2) -> Vec3 {
        let slopes = (point * 2.0 - 1.0) * vec2(1.0, -1.0) * self.slopes();
        self.rotation * slopes.extend(-1.0).normalize()
    }

    /// The point of the picture at which a place shows, unless it is behind the eye. It may be outside
    /// 0 to 1.
    pub fn project(&self, place: DVec3) -> Option<Vec2> {
        let seen = self.rotation.inverse() * (place - self.eye).as_vec3();
        (seen.z < 0.0).then(|| seen.xy() / self.slopes() / seen.z * vec2(-0.5, 0.5) + 0.5)
    }

    /// The map from local places to clip space.
    pub fn to_clip(&self) -> Mat4 {
        let Camera3d { field_of_view, near, far, .. } = self.camera;
        directx::perspective(field_of_view, self.aspect, near, far)
            * Mat4::from_quat(self.rotation.inverse())
            * Mat4::from_translation(-self.to_local(self.eye))
    }

    /// How far right and up the edges of the picture are, a metre ahead.
    pub(crate) fn slopes(&self) -> Vec2 {
        vec2(self.aspect, 1.0) * tan(self.camera.field_of_view / 2.0)
    }

    /// Sizes the picture for a window.
    fn fit(&mut self, window: &Window, tier: Tier) {
        let scale = (tier.max_pixel_ratio / window.pixel_ratio()).min(1.0);
        let [width, height] = window.size().map(|side| side.max(1) as f32);
        self.size = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
        (self.aspect, self.tier) = (width / height, tier);
        self.frustum = Frustum::new(self.to_clip());
    }

    /// A camera that is refused leaves the view where it was.
    fn choose(&mut self, cameras: &Cameras) -> Result<(), RenderError> {
        let chosen = cameras.iter().max_by_key(|(entity, it, _)| (it.priority, entity.index()));
        self.has_camera &= chosen.is_some();
        chosen.map_or(Ok(()), |(_, camera, placed)| self.follow(camera, placed))
    }

    fn follow(&mut self, camera: &Camera3d, placed: &WorldTransform3d) -> Result<(), RenderError> {
        camera.check()?;
        let eye = placed.affine().transform_point3(camera.offset);
        let rotation = placed.affine().to_scale_rotation_translation().1.as_quat() * camera.turn;
        let rotation = rotation.normalize();
        if !eye.abs().cmple(DVec3::splat(EDGE)).all() || !rotation.is_finite() {
            return Err(RenderError::CameraTransform);
        }
        (self.camera, self.has_camera) = (*camera, true);
        self.move_to(eye, rotation);
        Ok(())
    }

    pub(super) fn move_to(&mut self, eye: DVec3, rotation: Quat) {
        if eye.xz().distance(self.origin.xz()) > LEASH {
            self.origin = (dvec3(eye.x, 0.0, eye.z) / ORIGIN_STEP).round() * ORIGIN_STEP;
        }
        (self.eye, self.rotation) = (eye, rotation);
    }
}

type Cameras<'w> = Query<'w, (Entity, &'static Camera3d, &'static WorldTransform3d)>;

pub(crate) fn place_view(
    cameras: Cameras,
    (window, renderer): (Outside<Window>, Outside<Renderer>),
    mut view: ResMut<View3d>,
) -> SystemResult {
    let outcome = view.choose(&cameras);
    view.fit(&window, renderer.tier());
    Ok(outcome?)
}

/// A covered scene has no `When::Camera`. Its view must still fit the window, and it may have been
/// covered before it had one.
pub(crate) fn refresh_view(
    cameras: Cameras,
    (window, renderer): (Outside<Window>, Outside<Renderer>),
    mut view: ResMut<View3d>,
) {
    if !view.has_camera {
        // `place_view` reports a bad camera.
        _ = view.choose(&cameras);
    }
    view.fit(&window, renderer.tier());
}
