//! The glTF reader.

use base64::prelude::*;
use glam::Vec3;
use serde_json::{Value, json};
use warpweft_character::*;

use crate::writers::{CLAMP, Gltf, MIRROR, png};
use crate::{assert_near, assert_refused, posed, read, survives_damage};

fn at(model: &Model, vertex: usize, clip: &'static str, time: f32) -> Vec3 {
    posed(model, vertex, |it| {
        it.restart(Play::new(clip).with_fade(0.0).with_looping(false));
        it.seek(time);
    })
}

#[test]
fn a_mesh_with_no_indices_or_normals_faces_minus_z() {
    let model = Gltf::sail().model();
    let (pose, vertex) = (model.rest_pose(), model.vertices()[0]);
    assert_eq!(model.triangles(), [[0, 1, 2]]);
    assert_near(pose.skin(&model).next().unwrap().transform_vector3(vertex.normal), Vec3::NEG_Z);
    assert_near(pose.vertex(&model, 1).unwrap(), Vec3::NEG_X);
}

#[test]
fn samplers_step_go_straight_and_follow_tangents() {
    let mut file = Gltf::sail();
    let heights = [9.0, 1.0, 4.0, 0.0, 2.0, 9.0].map(|y| [0.0, y, 0.0]);
    let (step, cubic) =
        (file.floats("VEC3", &[heights[1], heights[4]]), file.floats("VEC3", &heights));
    let weights = file.floats("SCALAR", &[[0.0], [1.0]]);
    file.clip("step", 1, "translation", "STEP", step);
    file.clip("cubic", 1, "translation", "CUBICSPLINE", cubic);
    file.clip("swell", 2, "weights", "LINEAR", weights);
    let model = file.model();
    for (clip, time, height) in
        [("rise", 0.25, 2.25), ("step", 0.9, 2.0), ("step", 1.0, 3.0), ("cubic", 0.5, 3.0)]
    {
        assert_near(at(&model, 2, clip, time), [0.0, height, 0.0]);
    }
    // A third of a quarter turn, the short way round.
    assert_near(at(&model, 2, "bow", 1.0 / 3.0), [0.0, 1.0 + 0.75_f32.sqrt(), -0.5]);
    assert_near(at(&model, 1, "swell", 0.5), [-1.5, 0.0, 0.0]);
}

#[test]
fn a_mesh_with_no_skin_follows_its_node_and_keeps_its_front_in_a_mirror() {
    let mut file = Gltf::sail();
    file.root["nodes"][2] = json!({});
    (file.root["nodes"][1]["mesh"], file.root["nodes"][0]["scale"]) = (0.into(), json!([-1, 1, 1]));
    let model = file.model();
    assert_near(at(&model, 1, "rise", 0.5), [1.0, 1.5, 0.0]);
    assert_eq!(model.triangles(), [[0, 2, 1]]);
}

#[test]
fn a_skin_in_a_mirror_keeps_its_front_and_the_normals_that_are_worked_out() {
    let mut file = Gltf::sail();
    file.root["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let model = file.model();
    let pose = model.rest_pose();
    let [a, b, c] = model.triangles()[0].map(|it| pose.vertex(&model, it as usize).unwrap());
    assert_near((b - a).cross(c - a).normalize(), Vec3::NEG_Z);
    let matrix = pose.skin(&model).next().unwrap();
    assert_near(matrix.transform_vector3(model.vertices()[0].normal), Vec3::NEG_Z);
}

#[test]
fn the_primitives_of_a_node_share_one_matrix() {
    let mut file = Gltf::sail();
    file.root["nodes"][2] = json!({ "mesh": 0 });
    file.root["meshes"][0]["primitives"] = vec![file.primitive().clone(); 3].into();
    let model = file.model();
    assert_eq!((model.triangles().len(), model.rest_pose().skin(&model).count()), (3, 1));
}

#[test]
fn an_empty_scene_and_a_channel_with_no_node_are_passed_over() {
    let mut file = Gltf::sail();
    file.push("scenes", json!({ "name": "empty" }));
    let channels = file.root["animations"][0]["channels"].as_array_mut().unwrap();
    channels.push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    assert_near(at(&file.model(), 2, "rise", 0.25), [0.0, 2.25, 0.0]);
}

#[test]
fn an_unknown_extension_is_a_warning_if_it_is_required_and_compression_is_refused() {
    let mut file = Gltf::sail();
    file.root["extensionsUsed"] = json!(["EXT_spare", "EXT_vital"]);
    file.root["extensionsRequired"] = json!(["KHR_texture_transform", "EXT_vital"]);
    assert!(matches!(file.model().warnings(), [only] if only.contains("EXT_vital")));
    file.push("extensionsRequired", "KHR_draco_mesh_compression".into());
    assert_refused(&file.glb(), &["KHR_draco_mesh_compression", "without compression"]);
}

#[test]
fn gltf_1_is_refused_by_its_version() {
    let file = br#"{ "accessors": {}, "asset": { "version": "1.0" } }"#;
    assert_refused(file, &["asset.version", "export it as glTF 2.0"]);
}

#[test]
fn a_texture_with_no_image_is_named_by_its_field() {
    let mut file = Gltf::sail();
    file.root["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    file.root["textures"] = json!([{}]);
    let model = file.model();
    assert!(model.warnings()[0].contains("`textures[0]`") && model.materials()[0].image.is_some());
}

#[test]
fn key_times_that_fall_or_are_missing_are_refused() {
    for times in [&[[1.0], [0.0]][..], &[]] {
        let mut file = Gltf::sail();
        file.root["animations"][0]["samplers"][0]["input"] = file.floats("SCALAR", times).into();
        assert_refused(&file.glb(), &["animations[0].samplers[0]", "must not fall"]);
    }
}

#[test]
fn a_sparse_morph_target_moves_what_it_lists() {
    let mut file = Gltf::sail();
    let (indices, values) = (file.view(&[2]), file.view(bytemuck::bytes_of(&Vec3::Y)));
    let sparse = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    file.root["accessors"][3] =
        json!({ "type": "VEC3", "componentType": 5126, "count": 3, "sparse": sparse });
    assert_near(posed(&file.model(), 2, |it| it.set_morph("wide", 0.5)), [0.0, 2.5, 0.0]);
}

#[test]
fn vertex_colours_and_alpha_modes_are_read() {
    let mut file = Gltf::sail();
    let colors = file.accessor("VEC3", 5121, 3, &[255, 0, 51].repeat(3));
    file.root["accessors"][colors]["normalized"] = true.into();
    file.primitive()["attributes"]["COLOR_0"] = colors.into();
    assert_eq!(file.model().vertices()[2].color, [65_535, 0, 13_107, 65_535]);
    for (mode, alpha_mode) in [
        ("OPAQUE", AlphaMode::Opaque),
        ("MASK", AlphaMode::Cut(0.5)),
        ("BLEND", AlphaMode::Blended),
    ] {
        file.root["materials"][0]["alphaMode"] = mode.into();
        assert_eq!(file.model().materials()[0].alpha_mode, alpha_mode);
    }
}

#[test]
fn text_finds_its_buffers_and_images_beside_it_or_within_it() {
    let (Gltf { mut root, buffer }, green) = (Gltf::sail(), png([0, 255, 0, 255]));
    root["materials"][0] =
        json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    (root["textures"], root["images"]) =
        (json!([{ "source": 0 }]), json!([{ "uri": "C:\\art\\leaf.png" }]));
    root["buffers"][0]["uri"] = "my%20sail.bin".into();
    let text = format!("\u{feff}{root:#}").replace('\n', "\r\n");
    let files =
        [("a/sail.GLTF", text.as_bytes()), ("a/my sail.bin", &buffer), ("a/leaf.png", &green)];
    assert_eq!(read(&files).unwrap().images()[0].pixels(), [[0, 255, 0, 255]]);
    assert!(read(&files[..2]).unwrap().warnings()[0].contains("leaf.png"));
    assert!(read(&files[..1]).unwrap_err().contains("my sail.bin"));

    root["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(buffer)).into();
    assert_eq!(Model::from_bytes(root.to_string().as_bytes()).unwrap().vertices().len(), 3);
}

#[test]
fn a_broken_file_gives_the_field_and_the_cause() {
    let cases: [(&str, Value, [&str; 2]); 8] = [
        ("/accessors/0/count", 4.into(), ["accessors[0]", "run past"]),
        ("/accessors/0/count", u64::MAX.into(), ["numbers", "the limit is"]),
        ("/accessors/2/count", 2.into(), ["WEIGHTS_0", "2 elements for 3 vertices"]),
        ("/bufferViews/0/byteOffset", u64::MAX.into(), ["bufferViews[0]", "ends at"]),
        ("/meshes/0/primitives/0/attributes/POSITION", 99.into(), ["POSITION", "number 99"]),
        ("/skins/0/joints", json!([0]), ["primitives[0]", "names joint 1"]),
        ("/nodes/1", json!({ "children": [0] }), ["nodes[", "its own ancestor"]),
        ("/animations/0/samplers/0/output", 0.into(), ["samplers[0]", "need 6 numbers"]),
    ];
    for (field, value, parts) in cases {
        let mut file = Gltf::sail();
        *file.root.pointer_mut(field).unwrap() = value;
        assert_refused(&file.glb(), &parts);
    }
    assert_refused(b"glTF\x02\0\0\0\x04\0\0\0", &["byte 8", "length of 4"]);
}

#[test]
fn no_damage_causes_a_panic() {
    survives_damage(&Gltf::sail().glb());
}

#[test]
fn strips_and_fans_become_triangles_and_lines_are_a_warning() {
    let mut file = Gltf::sail();
    file.primitive()["attributes"]["NORMAL"] = file.floats("VEC3", &[[0.0, 0.0, 1.0]; 3]).into();
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 4, &[0, 1, 2, 1]).into();
    for (mode, second) in [(5, [1, 1, 2]), (6, [0, 2, 1])] {
        file.primitive()["mode"] = mode.into();
        assert_eq!(file.model().triangles(), [[0, 1, 2], second]);
    }
    file.primitive()["mode"] = 1.into();
    assert!(file.model().warnings()[0].contains("lines"));
}

#[test]
fn triangles_that_share_vertices_with_no_normals_are_each_flat() {
    let mut file = Gltf::sail();
    // The sail again from behind, so that the mean at each vertex would be nothing.
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 6, &[0, 1, 2, 2, 1, 0]).into();
    let model = file.model();
    assert_eq!(model.triangles(), [[0, 1, 2], [3, 4, 5]]);
    let normals = Vec::from_iter(model.vertices().iter().map(|vertex| vertex.normal));
    assert_eq!(normals, [[Vec3::Z; 3], [Vec3::NEG_Z; 3]].concat());
    assert_near(at(&model, 3, "rise", 0.25), [0.0, 2.25, 0.0]);
    assert_near(posed(&model, 4, |it| it.set_morph("wide", 1.0)), [-2.0, 0.0, 0.0]);
}

#[test]
fn the_heaviest_bones_are_found_in_any_set() {
    let mut file = Gltf::sail();
    let joints = file.accessor("VEC4", 5121, 3, &[1; 12]);
    for (set, weight) in [(1, 0.0), (2, 3.0)] {
        let weights = file.floats("VEC4", &[[weight, 0.0, 0.0, 0.0]; 3]);
        file.primitive()["attributes"][format!("JOINTS_{set}")] = joints.into();
        file.primitive()["attributes"][format!("WEIGHTS_{set}")] = weights.into();
    }
    assert_near(at(&file.model(), 0, "rise", 1.0), [1.0, 0.75, 0.0]);
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    let text = r#"{ "asset": { "version": "2.0" }, "scene": 0.0, "scenes": [{ "nodes": [0e0] }],
        "nodes": [{ "name": "\"1.0\\", "children": [1.00] }, { "translation": [-1.0, 1e1, 2.5e-1] }] }"#;
    let model = Model::from_bytes(text.as_bytes()).unwrap();
    assert_eq!((model.bones()[0].name.as_str(), model.bones()[1].parent), (r#""1.0\"#, Some(0)));
    assert_near(model.bones()[1].rest_position, [1.0, 10.0, -0.25]);
    assert_refused(text.replace("[0e0]", "[0.5]").as_bytes(), &["line 1, column 73", "0.5"]);
}

#[test]
fn a_later_minor_version_is_read_unless_it_is_the_least_that_will_do() {
    let mut file = Gltf::sail();
    file.root["asset"] = json!({ "version": "2.1", "minVersion": "2.0" });
    assert_eq!(file.model().triangles().len(), 1);
    file.root["asset"]["minVersion"] = "2.1".into();
    assert_refused(&file.glb(), &["asset.minVersion", "export it as glTF 2.0"]);
}

#[test]
fn a_data_url_may_be_wrapped_or_percent_encoded() {
    let Gltf { mut root, buffer } = Gltf::sail();
    let wrapped = BASE64_STANDARD.encode(&buffer).replace("AAAA", "AA\r\nAA") + "\n";
    let escaped = String::from_iter(buffer.iter().map(|byte| format!("%{byte:02x}")));
    for url in [format!("data:;base64,{wrapped}"), format!("data:,{escaped}")] {
        root["buffers"][0]["uri"] = url.into();
        let model = Model::from_bytes(root.to_string().as_bytes()).unwrap();
        assert_eq!(model.vertices(), Gltf::sail().model().vertices());
    }
}

#[test]
fn textures_that_prove_to_be_damaged_count_toward_the_limit_on_pixels() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 8_192, 8_192).write_header().unwrap());
    let with_textures = |count: usize| {
        let mut file = Gltf::sail();
        let (view, primitive) = (file.view(&header), file.primitive().clone());
        let each = |make: &dyn Fn(usize) -> Value| Value::from_iter((0..count).map(make));
        file.root["images"] = each(&|_| json!({ "bufferView": view }));
        file.root["textures"] = each(&|index| json!({ "source": index }));
        file.root["materials"] =
            each(&|it| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": it } } }));
        file.root["meshes"][0]["primitives"] = each(&|index| {
            let mut primitive = primitive.clone();
            primitive["material"] = index.into();
            primitive
        });
        file
    };
    assert_eq!(with_textures(2).model().warnings().len(), 2);
    assert_refused(&with_textures(3).glb(), &["201326592 pixels in its textures"]);
}

#[test]
fn a_sampler_says_how_each_axis_wraps_and_a_broken_one_is_named() {
    let wrap = |sampler| Gltf::swatch([0.0; 2], sampler).model().materials()[0].wrap;
    assert_eq!(wrap(json!({})), [ImageWrap::Repeat; 2]);
    assert_eq!(
        wrap(json!({ "wrapS": CLAMP, "wrapT": MIRROR })),
        [ImageWrap::Clamp, ImageWrap::Mirror]
    );

    let mut file = Gltf::swatch([0.0; 2], json!({ "wrapT": 7 }));
    assert_refused(&file.glb(), &["samplers[0].wrapT"]);
    file.root["textures"][0]["sampler"] = 3.into();
    assert_refused(&file.glb(), &["textures[0].sampler", "number 3"]);
}
