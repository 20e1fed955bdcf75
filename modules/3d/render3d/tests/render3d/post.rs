//! The post chain: what it costs, and what each effect does to a picture.

use warpweft_runtime::{Quality, Settings};

use crate::*;

const SMALL: [u32; 2] = [160, 90];

fn own_pass(stage: PostStage) -> PostPass {
    let source = "vec3 shade(vec2 uv) { return texture(picture, uv).rgb * gain.rgb; }";
    PostPass::new("gain", stage, source).with_uniform("gain", [0.5; 4])
}

/// Those of the post chain alone, since the world is empty.
fn draws(rig: &mut Rig) -> usize {
    rig.play(1);
    rig.probe.stats().draws
}

impl Rig {
    /// An unlit square that faces +z.
    fn patch(&mut self, color: Vec3, size: f32, place: DVec3) -> Entity {
        let mesh = self.add(&format!("patch {size}"), square(Vec3::Z, size));
        let patch = MeshInstance::new(mesh, self.add("unlit", Material::new([])));
        self.world().spawn((patch.with_tint(color.extend(1.0)), Transform3d::from(place)))
    }

    fn picture_with(&mut self, change: impl FnOnce(&mut Post)) -> Pixels {
        *self.resource::<Post>() = Post::plain();
        change(self.resource());
        self.picture()
    }
}

fn light(color: [u8; 3]) -> Vec3 {
    color.map(|byte| (f32::from(byte) / 255.0).powf(2.2)).into()
}

#[test]
fn every_shader_is_valid_and_made_in_the_first_frame() {
    let mut rig = Rig::new();
    let mut idle = own_pass(PostStage::Display);
    idle.enabled = false;
    *rig.resource::<Post>() = Post::plain().with_pass(idle);
    rig.put("pond", cube(1.0), Material::new([ShaderPart::water()]), DVec3::ZERO);
    rig.put("dome", cube(1.0), Material::new([ShaderPart::sky()]), DVec3::ZERO);
    assert!(rig.check_shaders(1).contains(&"post: gain".into()));
    *rig.resource::<Post>() = Post::default().with_pass(own_pass(PostStage::Display));
    assert_eq!(rig.check_shaders(2), [""; 0]);
}

#[test]
fn the_tier_reduced_effects_and_each_switch_save_their_draws() {
    let mut rig = Rig::new();
    rig.service::<Settings>().quality = Quality::Medium;
    assert_eq!(draws(&mut rig), 12);
    rig.service::<Settings>().reduced_effects = true;
    assert_eq!(draws(&mut rig), 2);
    rig.service::<Settings>().reduced_effects = false;
    rig.service::<Settings>().quality = Quality::Low;
    assert_eq!(draws(&mut rig), 2);
    rig.service::<Settings>().quality = Quality::High;
    rig.resource::<Post>().bloom.enabled = false;
    assert_eq!(draws(&mut rig), 4);
    *rig.resource::<Post>() = Post::plain();
    assert_eq!(draws(&mut rig), 1);
}

#[test]
fn a_frame_allocates_nothing_while_its_numbers_change_and_a_resize_frees_textures() {
    let mut rig = Rig::new();
    rig.resource::<Post>().passes = [PostStage::Light, PostStage::Display].map(own_pass).into();
    rig.play(3);
    let allocations = allocation_counter::measure(|| {
        rig.resource::<Post>().grade.contrast = 1.3;
        rig.resource::<Post>().sight.enabled = true;
        rig.engine.frame(0.01);
    });
    assert_eq!(allocations.count_total, 0);

    let textures = rig.probe.stats().textures;
    rig.probe.resize([1, 7]);
    rig.play(1);
    assert_eq!(rig.probe.stats().textures, textures);
    *rig.resource::<Post>() = Post::plain();
    rig.probe.resize([64, 64]);
    rig.play(1);
    assert_eq!(rig.probe.stats().textures, textures - 10);
}

#[test]
fn odd_numbers_are_clamped_and_a_refused_pass_is_left_out() {
    let mut rig = Rig::new();
    let post = rig.resource::<Post>();
    (post.fog.height, post.mist, post.grade.contrast) = (f32::NAN, f32::INFINITY, f32::NAN);
    (post.sight.enabled, post.sight.center, post.sight.speed) = (true, DVec3::NAN, -1.0);
    let whole = draws(&mut rig);

    let mut pass = own_pass(PostStage::Light);
    assert!(pass.set_uniform("grain", [0.0; 4]).is_err());
    pass.set_uniform("gain", Vec4::NAN).unwrap();
    rig.resource::<Post>().passes.push(pass);
    rig.engine.frame(0.01);
    assert!(rig.failures()[0].contains("gain"), "{:?}", rig.failures());
    assert_eq!(rig.probe.stats().draws, whole);
}

#[test]
fn the_sight_grows_at_25_meters_a_second_to_30_and_shrinks_when_off() {
    let mut rig = Rig::new();
    let mut radius_after = |enabled, frames| {
        rig.resource::<Post>().sight.enabled = enabled;
        rig.play(frames);
        rig.resource::<Post>().sight.radius()
    };
    assert!((radius_after(true, 60) - 25.0).abs() < 0.01);
    assert_eq!(radius_after(true, 20), 30.0);
    assert_eq!(radius_after(false, 80), 0.0);
}

#[test]
#[ignore = "needs a GPU"]
fn fog_follows_its_integral_skips_the_sky_and_gives_way_to_murk() {
    let mut rig = Rig::plain(SMALL);
    let places =
        [dvec3(-500.0, 0.0, -1000.0), dvec3(300.0, 400.0, -1000.0), dvec3(0.0, 0.0, -8500.0)];
    places.iter().for_each(|&place| _ = rig.patch(Vec3::ZERO, -place.z as f32 / 10.0, place));
    let lighting = rig.resource::<Lighting>();
    (lighting.horizon, lighting.zenith) = (Vec3::splat(0.8), Vec3::splat(0.8));
    let (fog, foggy) = (Fog::default(), rig.picture_with(|post| post.fog.enabled = true));
    for place in &places[..2] {
        let thinning = |step| (-(step as f32 + 0.5) / 100.0 * place.y as f32 / fog.height).exp();
        let depth =
            fog.density * place.length() as f32 * (0..100).map(thinning).sum::<f32>() / 100.0;
        let (seen, expected) =
            (rig.color_at(&foggy, *place), 0.8 * (1.0 - (-depth * fog.spectrum).exp()));
        assert!(light(seen).abs_diff_eq(expected, 0.01), "{seen:?} for {expected}");
    }
    let sky = dvec3(0.0, 300.0, -1000.0);
    assert_eq!(rig.color_at(&foggy, places[2]), rig.color_at(&foggy, sky));

    rig.resource::<Lighting>().zenith = Vec3::X;
    let misty = rig.picture_with(|post| (post.fog.enabled, post.mist) = (true, 0.1));
    assert_eq!(rig.color_at(&misty, sky), rig.color_at(&foggy, sky));
    let murk = Some(Murk::new(Vec3::Y, Vec3::Y, Vec3::ONE));
    let murky = rig.picture_with(|post| (post.fog.enabled, post.murk) = (true, murk));
    assert_eq!([sky, places[0]].map(|place| rig.color_at(&murky, place)), [[0, 255, 0]; 2]);
}

#[test]
#[ignore = "needs a GPU"]
fn bright_light_blooms_and_rolls_off_and_the_rest_is_left_alone() {
    let mut rig = Rig::plain(SMALL);
    let [dull, bright, blazing] = [-7.0, -4.0, 5.0].map(|x| dvec3(x, 0.0, -10.0));
    rig.patch(vec3(0.65, 0.3, 0.05), 2.0, dull);
    rig.patch(vec3(1.0, 0.3, 0.05), 2.0, bright);
    rig.patch(Vec3::splat(6.0), 2.0, blazing);
    rig.resource::<Lighting>().horizon = Vec3::splat(0.05);
    let plain = rig.picture();

    let mapped = rig.picture_with(|post| post.tone_map.enabled = true);
    assert!(light(rig.color_at(&mapped, dull)).abs_diff_eq(vec3(0.65, 0.3, 0.05), 0.01));
    let rolled = light(rig.color_at(&mapped, bright));
    assert!((0.8..0.95).contains(&rolled.x) && (rolled.y / rolled.x - 0.3).abs() < 0.02);

    let bloomed = rig.picture_with(|post| post.bloom.enabled = true);
    let mut gain = |place| rig.color_at(&bloomed, place)[0] - rig.color_at(&plain, place)[0];
    assert!(gain(blazing + DVec3::Y * 1.4) > 30 && gain(dull + DVec3::Y * 1.4) < 3);

    let grey = rig.picture_with(|post| (post.grade.enabled, post.grade.saturation) = (true, 0.0));
    let [red, _, blue] = rig.color_at(&grey, dull);
    assert!(red.abs_diff(blue) < 8);

    let passes = [PostStage::Light, PostStage::Light, PostStage::Display].map(own_pass);
    let dimmed = rig.picture_with(|post| post.passes = passes.into());
    assert!(rig.color_at(&dimmed, blazing)[0].abs_diff(128) < 2);
    assert!(rig.color_at(&dimmed, bright)[0].abs_diff(68) < 2);

    rig.resource::<Lighting>().sky = Vec3::splat(0.05);
    let night = rig.picture_with(|post| post.tone_map.enabled = true);
    let [red, _, blue] = rig.color_at(&night, dvec3(0.0, 0.0, -10.0));
    assert!(blue > red + 20 && rig.color_at(&night, dull) == rig.color_at(&mapped, dull));
}

#[test]
#[ignore = "needs a GPU"]
fn anti_aliasing_turns_a_stair_into_a_slope() {
    let mut rig = Rig::plain(SMALL);
    let patch = rig.patch(Vec3::ZERO, 30.0, DVec3::ZERO);
    let tilted = Transform3d::at(0.0, -15.0, -10.0).with_rotation(Quat::from_rotation_z(0.12));
    rig.world().insert(patch, tilted).unwrap();
    rig.resource::<Lighting>().horizon = Vec3::ONE;
    let mut roughness = |enabled| {
        let picture = rig.picture_with(|post| post.anti_aliasing = enabled);
        let height =
            |x| (0..90).map(|y| f32::from(picture.get(x, y).unwrap()[0]) / 255.0).sum::<f32>();
        (20..140).map(|x| (height(x) - height(x + 1)).abs()).fold(0.0, f32::max)
    };
    let [stair, slope] = [false, true].map(&mut roughness);
    assert!(stair > 0.99 && slope < 0.45, "{stair} {slope}");
}

#[test]
#[ignore = "needs a GPU"]
fn creases_darken_sunlit_air_glows_and_the_sight_shows_what_is_marked() {
    let mut rig = Rig::plain(GPU);
    let green = MeshInstance::new(
        rig.add("lawn", square(Vec3::Y, 200.0)),
        rig.add("toon", Material::toon()),
    );
    rig.world().spawn(green.with_tint(Vec4::new(0.2, 0.6, 0.1, 1.0)));
    rig.put("block", cube(2.0), Material::toon(), dvec3(0.0, 1.0, -6.0));
    let [shown, hidden] = [dvec3(3.0, 0.5, -6.0), dvec3(0.0, 0.5, -7.6)];
    for place in [shown, hidden] {
        let prize = rig.put("prize", ball(0.4), Material::toon(), place);
        rig.world().insert(prize, Marked).unwrap();
    }
    rig.look(dvec3(0.0, 2.0, 0.0), dvec3(0.0, 1.0, -6.0));
    rig.resource::<Lighting>().direction = vec3(0.0, 0.25, -1.0);
    let (crease, open, far) =
        (dvec3(0.0, 0.0, -4.9), dvec3(-3.0, 0.0, -5.0), dvec3(-25.0, 0.0, -50.0));
    let plain = rig.picture();
    let gain = |rig: &mut Rig, picture: &Pixels, place| {
        i32::from(rig.color_at(picture, place)[1]) - i32::from(rig.color_at(&plain, place)[1])
    };

    let occluded = rig.picture_with(|post| post.occlusion.enabled = true);
    keep("occlusion", &occluded);
    assert!(gain(&mut rig, &occluded, crease) < -6);
    assert_eq!([open, far].map(|place| gain(&mut rig, &occluded, place)), [0, 0]);

    let rays = rig.picture_with(|post| post.god_rays.enabled = true);
    assert!(gain(&mut rig, &rays, far) > 4 && gain(&mut rig, &rays, crease) < 3);
    assert!(difference(&rays, &plain) < 12.0);

    rig.picture_with(|post| (post.sight.enabled, post.sight.speed) = (true, 1e4));
    rig.play(1);
    let scanned = rig.picture();
    keep("sight", &scanned);
    let [red, green, _] = rig.color_at(&scanned, open);
    assert!(red.abs_diff(green) < 8 && gain(&mut rig, &scanned, open) < -40);
    assert_eq!(rig.color_at(&scanned, shown)[0], 255);
    assert!(rig.color_at(&scanned, hidden)[0] < 128);
    assert_eq!(gain(&mut rig, &scanned, far), 0);
    assert_eq!(rig.color_at(&scanned, dvec3(-15.0, 0.0, -26.0))[2], 255);
    let has_ring = |x| (0..GPU[1]).any(|y| scanned.get(x, y).unwrap()[2] == 255);
    assert!((0..GPU[0] / 3).all(has_ring), "the ring's far side is unbroken");
}
