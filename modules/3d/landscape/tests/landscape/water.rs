//! The surface from above, and the view from under it.

use glam::{DVec3, Vec3, dvec3, vec3};
use warpweft_backend_api::Pixels;
use warpweft_climate::WeatherKind;
use warpweft_ecs::{Codecs, World};
use warpweft_landscape::atmosphere::AtmosphereModule;
use warpweft_landscape::water::*;
use warpweft_render3d::{Lighting, Material, Mesh, MeshInstance, Post, Vertex, View3d};

use crate::rig::*;

impl Rig {
    /// A beach that runs along z, and is as deep as a quarter of x.
    fn beach() -> Self {
        let mut rig = Self::offscreen([240, 135], |builder| builder.with(WaterModule::default()));
        *rig.resource::<Post>() = Post::plain();
        let corners = [[-8.0, -60.0], [-8.0, 60.0], [60.0, 60.0], [60.0, -60.0]];
        rig.lay("sand", corners.map(|[x, z]| vec3(x, -x / 4.0, z)), vec3(0.4, 0.3, 0.15));
        rig
    }

    /// An unlit quadrilateral.
    fn lay(&mut self, name: &str, corners: [Vec3; 4], color: Vec3) {
        let vertices = corners.map(|corner| Vertex::new(corner, Vec3::Y));
        let mesh = self.add(name, Mesh::new(vertices.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap());
        let unlit = self.add(name, Material::new([]).with_two_sided(true).with_casts_shadow(false));
        self.world().spawn(MeshInstance::new(mesh, unlit).with_tint(color.extend(1.0)));
    }

    /// With every effect off but those that `change` sets.
    fn water_with(&mut self, change: impl FnOnce(&mut Water)) -> Pixels {
        let water = self.resource::<Water>();
        [water.reflection, water.ripples, water.foam, water.glints, water.caustics] = [0.0; 5];
        change(water);
        self.picture()
    }

    fn shown_at(&mut self, picture: &Pixels, place: DVec3) -> [u8; 4] {
        let point = self.resource::<View3d>().project(place).unwrap();
        picture.get((point.x * 240.0) as u32, (point.y * 135.0) as u32).unwrap()
    }
}

#[test]
fn under_it_the_fog_changes_and_no_rain_falls_and_surfacing_loses_no_edit() {
    let mut rig = Rig::headless(|builder| {
        builder.with(AtmosphereModule::default()).with(WaterModule::default())
    });
    rig.force_weather(WeatherKind::Rain);
    rig.resource::<Water>().level = 10.0;
    for (height, is_under) in [(11.0, false), (9.0, true), (11.0, false)] {
        rig.look(DVec3::Y * height, DVec3::NEG_Z * 100.0);
        rig.play(1);
        assert_eq!(rig.resource::<Post>().murk.is_some(), is_under);
        assert_eq!(rig.draws_material("rain"), !is_under);
        rig.resource::<Post>().fog.end += 1.0;
    }
    assert_eq!(rig.resource::<Post>().fog.end, Post::default().fog.end + 3.0);
}

#[test]
fn it_is_drawn_only_where_it_can_be_seen() {
    let mut rig = Rig::headless(|builder| builder.with(WaterModule::default()));
    for (level, climb, is_drawn) in
        [(-5.0, 0.0, true), (-5.0, 3.0, false), (5.0, 3.0, true), (f32::NAN, 0.0, false)]
    {
        rig.resource::<Water>().level = level;
        rig.look(DVec3::ZERO, dvec3(0.0, climb, -1.0));
        rig.play(1);
        assert_eq!(rig.draws_material("water"), is_drawn, "{level} {climb}");
    }
}

#[test]
fn odd_numbers_in_its_look_leave_it_drawn_from_above_and_below() {
    let mut rig = Rig::headless(|builder| builder.with(WaterModule::default()));
    for (odd, level) in
        [f32::NAN, f32::INFINITY, -1.0, 0.0].into_iter().flat_map(|it| [(it, -5.0), (it, 5.0)])
    {
        let it = rig.resource::<Water>();
        [it.depth, it.reflection, it.ripples, it.foam, it.glints, it.caustics, it.visibility] =
            [odd; 7];
        (it.level, it.shallows, it.deep) = (level, Vec3::splat(odd), Vec3::splat(odd));
        rig.play(1);
        assert!(rig.draws_material("water"), "{odd} {level}");
    }
}

#[test]
fn a_snapshot_holds_it() {
    let (mut codecs, mut saved, mut loaded) = (Codecs::new(), World::new(), World::new());
    warpweft_landscape::add_codecs(&mut codecs).unwrap();
    saved.insert_resource(Water::default().with_level(3.0));
    loaded.load(codecs.read(&codecs.save(&saved).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(loaded.resource::<Water>().unwrap().level, 3.0);
}

#[test]
#[ignore = "needs a GPU"]
fn from_above_it_deepens_over_6_m_and_has_foam_caustics_a_mirror_and_glints() {
    let mut rig = Rig::beach();
    rig.look(dvec3(14.0, 24.0, 0.1), dvec3(14.0, 0.0, 0.0));
    let still = rig.water_with(|_| ());
    let floor = |depth: f64| dvec3(depth * 4.0, -depth, 0.0);
    let [dry, shallow, middling, deep, deeper] =
        [-0.5, 0.5, 3.0, 6.1, 9.0].map(|depth| rig.shown_at(&still, floor(depth)));
    assert!(dry[0] > shallow[0] && shallow[0] > middling[0] && middling[0] > deep[0]);
    assert_eq!(deep, deeper);

    let foamy = rig.water_with(|water| water.foam = 0.6);
    assert!(rig.shown_at(&foamy, floor(0.1))[2] > rig.shown_at(&still, floor(0.1))[2] + 30);
    assert_eq!(rig.shown_at(&foamy, floor(3.0)), middling);

    rig.look(dvec3(4.0, 2.0, 0.0), dvec3(4.0, 0.0, -5.0));
    rig.resource::<Lighting>().direction = vec3(0.0, 0.3, -1.0);
    let still = rig.water_with(|_| ());
    let effects: [fn(&mut Water); 4] = [
        |water| water.caustics = 1.0,
        |water| water.reflection = 1.0,
        |water| water.glints = 2.0,
        |water| water.ripples = 3.0,
    ];
    for (index, effect) in effects.into_iter().enumerate() {
        assert!(difference(&rig.water_with(effect), &still) > 0.05, "{index}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn refraction_never_samples_what_is_in_front() {
    let mut rig = Rig::beach();
    let corners = [[7.7, 0.5], [8.3, 0.5], [8.3, 2.0], [7.7, 2.0]];
    rig.lay("post", corners.map(|[x, y]| vec3(x, y, -2.0)), Vec3::X * 50.0);
    rig.look(dvec3(8.0, 3.0, 0.0), dvec3(8.0, 0.0, -3.0));
    let [still, rough] = [0.0, 8.0].map(|ripples| {
        let picture = rig.water_with(|water| water.ripples = ripples);
        Vec::from_iter(picture.rgba.chunks(4).map(|pixel| pixel[0] > 200))
    });
    assert!(still.contains(&true) && still == rough);
}

#[test]
#[ignore = "needs a GPU"]
fn from_below_the_surface_is_bright_the_floor_has_caustics_and_no_sky_leaks_in() {
    let mut rig = Rig::beach();
    rig.resource::<Post>().fog.enabled = true;
    (rig.resource::<Lighting>().horizon, rig.resource::<Lighting>().zenith) = (Vec3::X, Vec3::X);
    let eye = dvec3(14.0, -2.0, 0.0);
    rig.look(eye, eye + dvec3(1.0, -0.1, 0.0));
    let open = rig.water_with(|_| ());
    assert!(open.rgba.chunks(4).all(|pixel| pixel[0] < pixel[1]));
    assert!(open.get(120, 5).unwrap()[1] > open.get(120, 62).unwrap()[1] + 20);

    rig.look(eye, eye + dvec3(-1.0, -0.6, 0.0));
    let dull = rig.water_with(|_| ());
    assert!(difference(&rig.water_with(|water| water.caustics = 1.0), &dull) > 1.0);
}
