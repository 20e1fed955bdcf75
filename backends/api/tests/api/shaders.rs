use warpweft_backend_api::*;

use crate::fixtures::{refused, sprite_shader};

#[test]
fn helper_functions_and_derivatives_pass() {
    let source = "
        const float SOFT = 1.5;
        float edge(float distance) { return clamp(distance / (fwidth(distance) * SOFT), 0.0, 1.0); }
        void fragment() {
            if (tint.a == 0.0) discard;
            color = tint * edge(gl_FragCoord.x / float(textureSize(atlas, 0).x));
        }";
    assert_eq!(check_shader(&sprite_shader().with_fragment(source)), Ok(()));
}

#[test]
fn an_error_names_the_shader_the_stage_and_the_line() {
    let shader =
        sprite_shader().with_fragment("\u{feff}void fragment() {\r\n\r\n    color = tnit;\r\n}");
    let message = check_shader(&shader).unwrap_err().to_string();
    assert!(
        ["\"sprite\"", "fragment stage, line 3", "tnit"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn a_wrong_type_and_a_missing_entry_point_fail() {
    for source in ["vec4 vertex() { return corner; }", "vec4 other() { return vec4(0.0); }"] {
        assert!(
            matches!(
                check_shader(&sprite_shader().with_vertex(source)),
                Err(GpuError::Shader { .. })
            ),
            "{source}"
        );
    }
}

#[test]
fn a_descriptor_has_plain_distinct_names_and_portable_types() {
    let mut list = DrawList::default();
    for name in [
        "",
        "9lives",
        "a b",
        "x; uniform float y",
        "é",
        "gl_Thing",
        "ww_texture0",
        "a__b",
        "main",
        "tint",
    ] {
        refused(
            list.create_shader(sprite_shader().with_texture(name)),
            Rule::ShaderInterface,
            name,
        );
    }
    for shader in [
        sprite_shader().with_attribute("odd", ShaderType::Mat4),
        sprite_shader().with_varying("odd", ShaderType::Mat4),
        sprite_shader().with_uniform("odd", ShaderType::Uint),
        sprite_shader().with_uniform_array("odd", ShaderType::Float, 4),
        sprite_shader().with_uniform_array("odd", ShaderType::Vec4, 0),
    ] {
        refused(list.create_shader(shader), Rule::ShaderInterface, "odd");
    }
    refused(
        list.create_shader(sprite_shader().with_fragment("")),
        Rule::ShaderInterface,
        "void fragment()",
    );
    for length in [56, u32::MAX] {
        refused(
            list.create_shader(sprite_shader().with_uniform_array(
                "bones",
                ShaderType::Mat4,
                length,
            )),
            Rule::Limit,
            "224",
        );
    }
}
