use glam::{DVec2, Vec2, dvec2, vec2};
use warpweft_backend_api::*;
use warpweft_miniquad::Miniquad;

use crate::*;

fn wind(strength: f32, gust: f32, turbulence: f32) -> Wind {
    let mut wind = Wind::default();
    wind.set_direction(vec2(3.0, -4.0)).unwrap();
    wind.set_strength(strength, gust).unwrap();
    wind.set_turbulence(turbulence).unwrap();
    wind
}

fn points() -> impl Iterator<Item = Vec2> {
    (0..10_000).map(|at| vec2((at % 100) as f32, (at / 100) as f32) * 4.7 - 200.0)
}

#[test]
fn noise_moves_the_strength_by_up_to_35_percent_and_never_the_direction() {
    let mut wind = Wind::default();
    wind.set_strength(10.0, 0.0).unwrap();
    let [least, most] =
        [f32::min, f32::max].map(|pick| points().map(|it| wind.at(it).x).fold(10.0, pick));
    assert!((6.5..6.6).contains(&least) && (13.4..=13.5).contains(&most), "{least} to {most}");
    let slanted = self::wind(2.0, 3.0, 0.35);
    assert!(points().all(|it| slanted.at(it).normalize().abs_diff_eq(vec2(0.6, -0.8), 1e-6)));
}

#[test]
fn a_gust_adds_to_the_strength_before_the_noise() {
    let [whole, smooth, noise] = [wind(2.0, 3.0, 0.35), wind(2.0, 3.0, 0.0), wind(1.0, 0.0, 0.35)];
    for point in points() {
        assert!((1.9999..5.0001).contains(&smooth.at(point).length()));
        assert_close(
            whole.at(point).length(),
            smooth.at(point).length() * noise.at(point).length(),
            1e-5,
        );
    }
}

#[test]
fn gusts_are_bands_30_metres_wide_that_travel_at_7_a_second() {
    let mut wind = wind(0.0, 3.0, 0.0);
    let gusting = |wind: &Wind| {
        let is_gust =
            |metres: u16| wind.at(wind.direction() * (f32::from(metres) + 0.5)) != Vec2::ZERO;
        Vec::from_iter((0..100).filter(|&metres| is_gust(metres)))
    };
    assert!(gusting(&wind).into_iter().eq((0..30).chain(60..90)));
    (0..144).for_each(|_| wind.advance(1.0 / 144.0));
    assert!(gusting(&wind).into_iter().eq((7..37).chain(67..97)));

    let mut wind = self::wind(0.0, 3.0, 0.0);
    wind.set_bands(20.0, 5.0).unwrap();
    wind.advance(2.0);
    assert!(gusting(&wind).into_iter().eq((10..30).chain(50..70).chain(90..100)));
}

#[test]
fn it_changes_smoothly_however_far_or_late_it_is() {
    let mut wind = wind(2.0, 3.0, 0.35);
    wind.advance(1e8);
    // Long enough for its pattern to come round.
    for step in 0..8000 {
        let point = dvec2(4e9, -1e9) + dvec2(0.8, 0.6) * f64::from(step) * 0.07;
        let before = wind.at(point);
        wind.advance(0.01);
        assert!(wind.at(point + dvec2(0.8, 0.6) * 0.07).distance(before) < 0.25);
    }
}

#[test]
fn bad_numbers_are_refused_or_never_reach_a_shader() {
    let mut wind = Wind::default();
    let outcomes = [
        wind.set_direction(Vec2::ZERO),
        wind.set_direction(Vec2::NAN),
        wind.set_strength(1.0, f32::INFINITY),
        wind.set_turbulence(1.5),
        wind.set_bands(0.0, 1.0),
    ];
    wind.advance(f32::NAN);
    assert!(outcomes.iter().all(Result::is_err) && wind == Wind::default());
    assert_eq!(wind.uniforms(DVec2::NAN), wind.uniforms(DVec2::ZERO));
}

/// It paints the velocity at each pixel's centre, in metres, with two bytes an axis for -10 to 10.
fn shader() -> ShaderDesc {
    let paint = "void fragment() {
        vec2 scaled = floor((wind_at(gl_FragCoord.xy, flow, pattern) + 10.0) / 20.0 * 65536.0);
        color = vec4(floor(scaled / 256.0), mod(scaled, 256.0)) / 255.0;
    }";
    ShaderDesc::new("wind")
        .with_uniform("flow", ShaderType::Vec4)
        .with_uniform("pattern", ShaderType::Vec4)
        .with_output("color")
        .with_vertex("vec4 vertex() { return vec4(vec2(ivec2(vertex_index & 1, vertex_index >> 1)) * 4.0 - 1.0, 0.0, 1.0); }")
        .with_fragment([Wind::GLSL, paint].concat())
}

#[test]
fn its_glsl_is_valid() {
    assert_eq!(check_shader(&shader()), Ok(()));
}

#[test]
#[ignore = "needs OpenGL"]
fn the_shader_agrees_with_the_cpu() {
    let (mut wind, origin) = (wind(2.0, 3.0, 0.35), dvec2(1e7, -3e6));
    wind.advance(12_345.0);
    let mut devices = Miniquad::offscreen([128; 2]).unwrap();
    let mut list = DrawList::new(devices.gpu.capabilities());
    let pipeline = PipelineDesc::new("wind", list.create_shader(shader()).unwrap());
    let pipeline = list.create_pipeline(pipeline).unwrap();
    list.begin_frame([128; 2]);
    let mut pass = list.begin_pass(PassDesc::new(Target::Screen)).unwrap();
    pass.draw(Draw::new(pipeline, 0..3).with_uniforms(&wind.uniforms(origin))).unwrap();
    drop(pass);
    list.submit(&mut *devices.gpu).unwrap();

    let pixels = list.read_pixels(&mut *devices.gpu, Target::Screen).unwrap();
    for (x, y) in (0..128 * 128).map(|at| (at % 128, at / 128)) {
        let [high_x, high_y, low_x, low_y] = pixels.get(x, y).unwrap().map(f32::from);
        let drawn = (vec2(high_x, high_y) * 256.0 + vec2(low_x, low_y)) / 65_536.0 * 20.0 - 10.0;
        assert_close(drawn.distance(wind.at(origin + dvec2(x.into(), y.into()) + 0.5)), 0.0, 0.002);
    }
}
