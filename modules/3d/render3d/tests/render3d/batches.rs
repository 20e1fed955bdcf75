//! Culling, instancing, and what is refused.

use glam::DAffine3;
use warpweft_assets::{Assets, Handle};
use warpweft_backend_api::{PlatformEvent, VertexFormat, VertexLayout};
use warpweft_runtime::{Setup, When};

use crate::*;

fn crowd(rig: &mut Rig) {
    let (cube, ball, toon) =
        (rig.add("cube", cube(1.0)), rig.add("ball", ball(0.5)), rig.add("toon", Material::toon()));
    for index in 0..1000 {
        let mesh = if index % 2 == 0 { &cube } else { &ball };
        let place =
            Transform3d::at(f64::from(index % 10) - 5.0, 0.0, f64::from(index / 10) * -2.0 - 20.0);
        rig.world().spawn((MeshInstance::new(mesh.clone(), toon.clone()), place));
    }
}

#[test]
fn instances_of_one_mesh_and_material_are_one_draw_in_each_pass() {
    let mut rig = Rig::new();
    crowd(&mut rig);
    rig.play(1);
    assert_eq!(rig.drawn(OPAQUE), [("cube", 500), ("ball", 500)]);
    assert_eq!(rig.drawn(RenderPass::Outline), rig.drawn(OPAQUE));
    assert_eq!(rig.renderer().draws().count(), 2 * 5);
}

#[test]
fn what_is_out_of_view_is_culled_and_what_reaches_into_it_is_not() {
    let mut rig = Rig::new();
    for (name, place) in [
        ("behind", dvec3(0.0, 0.0, 5.0)),
        ("aside", dvec3(20.0, 0.0, -10.0)),
        ("above", dvec3(0.0, 9.0, -10.0)),
        ("past", dvec3(0.0, 0.0, -13e3)),
        ("lost", DVec3::NAN),
    ] {
        rig.put(name, cube(1.0), Material::toon(), place);
    }
    rig.put(
        "long",
        cube(1.0),
        Material::toon(),
        Transform3d::at(20.0, 0.0, -10.0).with_scale(vec3(30.0, 1.0, 1.0)),
    );
    rig.play(1);
    assert_eq!(rig.drawn(OPAQUE), [("long", 1)]);
}

#[test]
fn every_pipeline_is_made_in_the_first_frame_in_view_or_not() {
    let mut rig = Rig::new();
    rig.put("behind", cube(1.0), Material::toon(), dvec3(0.0, 0.0, 900.0));
    assert_eq!(rig.check_shaders(1).iter().filter(|label| label.starts_with("mesh")).count(), 3);
    rig.look(dvec3(0.0, 0.0, 890.0), dvec3(0.0, 0.0, 900.0));
    let tinted =
        Material::new([ShaderPart::toon(), ShaderPart::rim().with_uniform("rim_tint", Vec4::ONE)]);
    rig.put(
        "alike",
        ball(1.0),
        tinted.with_outline(Some(Outline::default().with_width(3.0))),
        dvec3(1.0, 0.0, 900.0),
    );
    assert_eq!(rig.check_shaders(1), [""; 0]);
    assert_eq!(rig.drawn(OPAQUE).len(), 2);
}

#[test]
fn a_moving_view_allocates_nothing() {
    let mut rig = Rig::new();
    crowd(&mut rig);
    rig.world().spawn(PointLight::new(Vec3::ONE, 9.0));
    let mut sweep = || {
        for step in 0..20 {
            let camera = rig.camera;
            rig.world().get_mut::<Transform3d>(camera).unwrap().rotation =
                Quat::from_rotation_y(step as f32 / 20.0);
            rig.engine.frame(1.0 / 60.0);
        }
    };
    sweep();
    assert_eq!(allocation_counter::measure(sweep).count_total, 0);
}

#[test]
fn a_changed_or_removed_mesh_frees_its_buffers_and_a_lost_context_rebuilds_them() {
    let mut rig = Rig::new();
    rig.put("thing", cube(1.0), Material::toon(), dvec3(0.0, 0.0, -5.0));
    rig.play(1);
    let buffers = rig.probe.stats().buffers;
    rig.add("thing", ball(1.0));
    rig.play(1);
    assert_eq!(rig.probe.stats().buffers, buffers);

    rig.probe.lose_context();
    rig.play(1);
    assert_eq!((rig.probe.stats().buffers, rig.drawn(RenderPass::Shadow(0)).len()), (buffers, 1));

    rig.service::<Assets>().remove(&Handle::<Mesh>::new("thing"));
    rig.play(1);
    assert_eq!((rig.probe.stats().buffers, rig.drawn(OPAQUE).len()), (buffers - 3, 0));
}

fn dots() -> Geometry {
    let part = ShaderPart::new("dot")
        .with_vertex("void dot_vertex(inout Point point) { point.position = dot_at; }");
    Geometry::new(part, 3)
        .with_instances(VertexLayout::per_instance().with("dot_at", VertexFormat::Float3))
}

/// A rig whose queue is filled in each frame, with a cube in view.
fn queueing(fill: fn(&mut RenderQueue)) -> Rig {
    let mut rig = Rig::headless(|builder| {
        builder.with(move |setup: &mut Setup<'_>| {
            setup.add_system(When::Update, move |mut queue: ResMut<RenderQueue>| fill(&mut queue));
            Ok(())
        })
    });
    rig.put("cube", cube(1.0), Material::toon(), dvec3(0.0, 0.0, -5.0));
    rig.add("dots", dots());
    rig.add("empty", Mesh::default());
    rig.add(
        "idle",
        Material::new([
            ShaderPart::new("idle").with_fragment("// idle_light\nvoid idle_lihgt() {}")
        ]),
    );
    rig.add("glass", Material::toon().with_order(DrawOrder::Transparent));
    rig
}

fn dots_of(queue: &mut RenderQueue) -> GeometryBatch<'_> {
    queue.geometry(&Handle::new("dots"), &Handle::new("cube"))
}

#[test]
fn a_bad_batch_names_its_fault_and_spares_the_rest() {
    let cases: [(fn(&mut RenderQueue), &str); 5] = [
        (
            |queue| dots_of(queue).push(&[0.0_f32; 2], Bounds::EVERYWHERE),
            r#"an instance of "dots" has 8 bytes, and its layout 12"#,
        ),
        (
            |queue| _ = dots_of(queue).set_uniform("rim_tnit", Vec4::ONE),
            r#"no shader part declares "rim_tnit""#,
        ),
        (
            |queue| {
                dots_of(queue)
                    .set_uniform("rim_tint", Vec4::NAN)
                    .push(&Vec3::ZERO, Bounds::EVERYWHERE)
            },
            "rim_tint",
        ),
        (
            |queue| dots_of(queue).set_elements(0..u32::MAX).push(&Vec3::ZERO, Bounds::EVERYWHERE),
            "OutOfRange",
        ),
        (
            |queue| _ = queue.meshes(&Handle::new("cube"), &Handle::new("idle")),
            r#"shader part "idle" has no hook"#,
        ),
    ];
    for (fill, fault) in cases {
        let mut rig = queueing(fill);
        rig.engine.frame(0.02);
        let failures = rig.failures();
        assert!(failures.len() == 1 && failures[0].contains(fault), "{failures:?}");
        assert!(rig.drawn(OPAQUE).contains(&("cube", 1)));
    }
}

#[test]
fn lines_are_one_draw_and_an_empty_mesh_is_none() {
    let mut rig = queueing(|queue| {
        (0..9)
            .for_each(|x| queue.line(dvec3(x.into(), 0.0, -20.0), dvec3(0.0, 1.0, -20.0), Vec3::X));
        queue
            .meshes(&Handle::new("empty"), &Handle::new("cube"))
            .push(DAffine3::from_translation(DVec3::NEG_Z), Vec4::ONE);
    });
    assert!(rig.check_shaders(2).contains(&"line (Lit)".into()));
    assert_eq!(rig.drawn(OPAQUE), [("cube", 1), ("warpweft/debug line", 9)]);

    // What is queued while nothing can be drawn does not pile up.
    rig.probe.send(PlatformEvent::Hidden);
    rig.play(5);
    rig.probe.send(PlatformEvent::Resumed { away: std::time::Duration::ZERO });
    rig.play(1);
    assert_eq!(rig.drawn(OPAQUE)[1].1, 9);
}

#[test]
fn a_transparent_batch_goes_from_far_to_near_after_the_rest() {
    let mut rig = queueing(|queue| {
        let mut batch = queue.meshes(&Handle::new("cube"), &Handle::new("glass"));
        [-4.0, -9.0, -6.0]
            .into_iter()
            .for_each(|z| batch.push(DAffine3::from_translation(DVec3::Z * z), Vec4::ONE));
    });
    rig.play(1);
    assert_eq!(rig.drawn(RenderPass::Outline), [("cube", 1)]);
    let last = rig.renderer().draws().last().unwrap();
    let depths: Vec<_> = last
        .instances
        .chunks(17 * 4)
        .map(|it| bytemuck::pod_read_unaligned::<f32>(&it[44..48]))
        .collect();
    assert_eq!(
        (last.pass, depths),
        (RenderPass::Lit(DrawOrder::Transparent), vec![-9.0, -6.0, -4.0])
    );
}

#[test]
fn an_empty_batch_warms_its_pipelines() {
    let mut rig = queueing(|queue| _ = dots_of(queue));
    assert!(rig.check_shaders(1).contains(&"dot + toon + rim (Shadow)".into()));
    assert!(rig.renderer().draws().all(|draw| draw.shape == "cube"));
}
