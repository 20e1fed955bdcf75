//! The built-in parts, outlines and lamps.

use warpweft_climate::Wind;

use crate::*;

const AHEAD: DVec3 = dvec3(0.0, 0.0, -4.0);

/// A grey ball, lit from the right against black.
fn lit_ball(material: Material) -> (Rig, Entity) {
    let mut rig = Rig::plain(GPU);
    let light = rig.resource::<Lighting>();
    (light.direction, light.horizon, light.ground) = (Vec3::X, Vec3::ZERO, light.sky);
    let ball = rig.put("ball", ball(1.0), material.with_casts_shadow(false), AHEAD);
    rig.world().get_mut::<MeshInstance>(ball).unwrap().tint = Vec3::splat(0.4).extend(1.0);
    (rig, ball)
}

/// Where the ball's normal has this x.
fn on_ball(x: f64) -> DVec3 {
    AHEAD + dvec3(x, 0.0, (1.0 - x * x).sqrt())
}

#[test]
fn naga_accepts_every_part_in_every_pass_and_order() {
    let mut rig = Rig::new();
    let card = rig.add("card", half_card());
    let every = Material::leaf(card.clone())
        .with_part(ShaderPart::rim())
        .with_part(ShaderPart::picture(card))
        .with_part(ShaderPart::stone(Vec3::ONE, Vec3::ONE));
    rig.put("every", cube(1.0), every.with_outline(Outline::default()), AHEAD);
    for order in [DrawOrder::Background, DrawOrder::Refracting, DrawOrder::Transparent] {
        rig.put(&format!("{order:?}"), cube(1.0), Material::new([]).with_order(order), AHEAD);
    }
    assert_eq!(rig.check_shaders(1).iter().filter(|label| label.starts_with("mesh")).count(), 6);
}

#[test]
fn setting_a_uniform_that_no_part_has_names_it() {
    let mut toon = Material::toon();
    assert_eq!(toon.set_uniform("rim_tint", Vec4::ONE), Ok(()));
    assert_ne!(toon, Material::toon());
    assert_eq!(
        toon.set_uniform("tint", Vec4::ONE),
        Err(RenderError::Undeclared { name: "tint".into() })
    );
}

#[test]
#[ignore = "needs GL"]
fn light_is_warm_shade_is_flat_and_blue_and_the_rim_is_on_the_lit_side() {
    let (mut rig, _) = lit_ball(Material::new([ShaderPart::toon()]));
    let toon = rig.picture();
    let [dark, shade, lit] = [-0.8, -0.06, 0.16].map(|x| rig.color_at(&toon, on_ball(x)));
    assert!(dark == shade && shade[2] > shade[0] + 30, "{dark:?} {shade:?}");
    assert!(lit[0] > shade[0] + 60 && lit[0] >= lit[2], "{lit:?}");

    rig.add(
        "ball",
        Material::new([ShaderPart::toon(), ShaderPart::rim()]).with_casts_shadow(false),
    );
    let rimmed = rig.picture();
    keep("rim", &rimmed);
    let gains = [-0.94, 0.16, 0.94]
        .map(|x| rig.color_at(&rimmed, on_ball(x))[0] - rig.color_at(&toon, on_ball(x))[0]);
    assert!(gains[0] == 0 && gains[1] <= 1 && gains[2] > 15, "{gains:?}");
}

#[test]
#[ignore = "needs GL"]
fn stone_glows_at_its_edges_in_shade_too_and_emits_where_its_alpha_is_low() {
    let stone = Material::stone(Vec3::Y, Vec3::X);
    assert_eq!(stone.outline, None);
    let (mut rig, ball) = lit_ball(stone);
    let cold = rig.picture();
    let [edge, middle] = [-0.94, -0.1].map(|x| rig.color_at(&cold, on_ball(x)));
    assert!(edge[1] > middle[1] + 50 && edge[0] == middle[0], "{edge:?} {middle:?}");
    rig.world().get_mut::<MeshInstance>(ball).unwrap().tint.w = 0.0;
    let hot = rig.picture();
    assert!(rig.color_at(&hot, on_ball(-0.1))[0] > middle[0] + 100);
}

#[test]
#[ignore = "needs GL"]
fn an_outline_keeps_its_width_to_40_m_then_thins_and_follows_a_mirror() {
    let mut rig = Rig::plain([128, 720]);
    let white = Material::new([])
        .with_outline(Some(Outline::default().with_width(12.0).with_tint(Vec3::ZERO)));
    let ball = rig.put("ball", ball(1.0), white, AHEAD);
    let ink = |rig: &mut Rig, meters: f32, mirror: f32| {
        let place = Transform3d::at(0.0, 0.0, -f64::from(meters))
            .with_scale(vec3(mirror, 1.0, 1.0) * meters / 20.0);
        rig.world().insert(ball, place).unwrap();
        let picture = rig.picture();
        assert!(picture.get(64, 360).unwrap()[0] > 200);
        (0..360).filter(|&y| picture.get(64, y).unwrap()[2] < 20).count()
    };
    for (meters, mirror, width) in
        [(3.0, 1.0, 12), (39.0, 1.0, 12), (39.0, -1.0, 12), (80.0, 1.0, 6), (160.0, 1.0, 3)]
    {
        let found = ink(&mut rig, meters, mirror);
        assert!(found.abs_diff(width) <= 1, "{found} pixels at {meters} m");
    }
    rig.resource::<Post>().outlines = false;
    assert_eq!(ink(&mut rig, 3.0, 1.0), 0);
}

#[test]
#[ignore = "needs GL"]
fn a_leaf_shows_from_behind_is_cut_out_of_its_shadow_and_leans_downwind() {
    let mut rig = Rig::plain(GPU);
    rig.resource::<Lighting>().direction = vec3(0.0, 1.0, 1.0);
    let card = rig.add("card", half_card());
    rig.put("leaf", square(Vec3::Z, 2.0), Material::leaf(card), dvec3(0.0, 3.0, 0.0));
    rig.put("floor", square(Vec3::Y, 40.0), Material::new([ShaderPart::toon()]), DVec3::ZERO);
    rig.look(dvec3(0.0, 4.0, -9.0), dvec3(0.0, 1.5, 0.0));
    let still = rig.picture();
    keep("leaf", &still);
    let is_green = |[red, green, _]: [u8; 3]| u16::from(green) > u16::from(red) + 40;
    let [left, right] = [-0.5, 0.5].map(|x| rig.color_at(&still, dvec3(x, 3.0, 0.0)));
    assert!(is_green(left) && !is_green(right), "{left:?} {right:?}");
    let [shaded, lit] = [-0.5, 0.5].map(|x| rig.color_at(&still, dvec3(x, 0.0, -3.0))[0]);
    assert!(shaded + 60 < lit, "{shaded} {lit}");

    let mut wind = Wind::default();
    wind.set_strength(30.0, 0.0).unwrap();
    rig.world().insert_resource(wind);
    let blown = rig.picture();
    assert!(
        is_green(rig.color_at(&blown, dvec3(0.4, 3.8, 0.0)))
            && !is_green(rig.color_at(&blown, dvec3(0.4, 2.1, 0.0)))
    );
}

#[test]
#[ignore = "needs GL"]
fn the_eight_nearest_lamps_shine_within_their_range() {
    let mut rig = Rig::plain(GPU);
    let light = rig.resource::<Lighting>();
    (light.color, light.sky, light.ground) = Default::default();
    rig.put("floor", square(Vec3::Y, 80.0), Material::new([ShaderPart::toon()]), DVec3::ZERO);
    let spot = |index: i32| dvec3(f64::from(index) * 3.0 - 12.0, 0.0, 0.0);
    (0..9).for_each(|index| {
        _ = rig
            .world()
            .spawn((PointLight::new(Vec3::X, 1.2), Transform3d::from(spot(index) + DVec3::Y * 0.3)))
    });
    rig.look(dvec3(-1.0, 20.0, 1.0), dvec3(-1.0, 0.0, 0.0));
    let picture = rig.picture();
    let reds: Vec<_> = (0..9).map(|index| rig.color_at(&picture, spot(index))[0]).collect();
    assert!(reds[..8].iter().all(|&red| red > 120) && reds[8] <= 1, "{reds:?}");
    assert!(rig.color_at(&picture, spot(3) + DVec3::X * 1.5)[0] <= 1);
}

#[test]
#[ignore = "needs GL"]
fn what_refracts_reads_the_picture_behind_it_and_is_hidden_by_what_is_in_front() {
    let mut rig = Rig::plain(GPU);
    let swap = ShaderPart::new("swap").with_fragment(
        "void swap_surface(inout Surface surface) {
            ivec2 texel = ivec2(gl_FragCoord.xy);
            float metres = meters_ahead(texelFetch(behind_depth, texel, 0).r);
            surface.albedo = texelFetch(behind_color, texel, 0).bgr * step(abs(metres - 9.0), 0.01);
        }",
    );
    rig.put(
        "pane",
        square(Vec3::Z, 3.0),
        Material::new([swap]).with_order(DrawOrder::Refracting),
        dvec3(0.0, 0.0, -6.0),
    );
    for (name, size, place) in
        [("wall", 9.0, dvec3(0.0, 0.0, -9.0)), ("post", 0.4, dvec3(0.5, 0.0, -3.0))]
    {
        let red = rig.put(name, square(Vec3::Z, size), Material::new([]), place);
        rig.world().get_mut::<MeshInstance>(red).unwrap().tint = Vec3::X.extend(1.0);
    }
    let picture = rig.picture();
    let is_red =
        [dvec3(0.0, 0.0, -6.0), dvec3(0.5, 0.0, -3.0), dvec3(4.0, 0.0, -9.0)].map(|place| {
            let [red, _, blue] = rig.color_at(&picture, place);
            assert!(red.abs_diff(blue) > 200);
            red > blue
        });
    assert_eq!(is_red, [false, true, true]);
}
