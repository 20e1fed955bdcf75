//! Trees, bushes and flowers.

use warpweft::math::{Vec2, ivec2, vec2};
use warpweft::stage::Color;

use super::Prop;
use crate::palette::*;
use crate::sketch::{Sketch, roll, sunlit, tone};

const GREENS: [Color; 5] = [PINE, FERN, LEAF, GRASS, LIME];

pub(super) fn all() -> Vec<Prop> {
    let flower =
        |name, rows| Prop::new(name, Sketch::drawn(rows)).that_is("flower").that_is("sway");
    let grass = |name, rows| Prop::new(name, Sketch::drawn(rows)).that_is("sway");
    vec![
        tree("oak", GREENS, 1, None),
        tree("apple", GREENS, 5, Some("RYR RRr .rW")),
        tree("cherry", [VIOLET, ORCHID, PINK, PINK, CREAM], 3, None),
        pine(),
        bush("bush", None),
        bush("roses", Some(".P. PwP .P.")).that_is("flower"),
        flower("daisies", ".w....... wYw...w.. .w...wYw. .l....w.. .l.w..l.. .lwYwll.. ...w..... ...l....."),
        flower("poppies", "Rr...... rW...Rr. .l...rW. .l.l..l. ll.l.ll. .n.n..n."),
        flower("bells", "..Q.... .qE..Q. .EE.qE. ..l.EE. l.l..l. .ln.ln."),
        grass("tuft", "...L.... .L.g..L. .g.l.g.. L.ll.l.g .lllnll. ..nnnn.."),
        grass("reeds", "..u..... ..u...u. ..b...u. u.l...b. u.l...l. b.l.g.l. l.l.l.l. l.lgl.l. .lll.ll. .llnlln. ..nnnn.."),
        Prop::drawn("cabbage", "..gLLg.. .lLLgLl. lgLgLggl lngLggnl .llnnll.").with_shadow(11, 5),
        Prop::drawn("pumpkin", "....nl... .yyRnyRr. yYyRyyRRr yyRyyyRRr RyRyyRRrr .RrRRrrr.").with_shadow(12, 5),
        Prop::drawn("stump", "..tTTTTt.. .tToooTTt. .tToTToTo. .utTTTtob. .uouuuubb. .uouubub.. ouubuubbbb uu.bb..bb.")
            .with_foot(10, 6)
            .with_shadow(14, 6),
    ]
}

/// Clumps of leaves, each a middle and a radius, from the back to the front. A clump takes its light from
/// its own shape, and from its place in the crown.
fn crown(sketch: &mut Sketch, clumps: &[[i32; 3]], reach: f32, ramp: [Color; 5], seed: i32) {
    let middle =
        clumps.iter().map(|&[x, y, _]| ivec2(x, y).as_vec2()).sum::<Vec2>() / clumps.len() as f32;
    for &[across, down, radius] in clumps {
        let center = ivec2(across, down + roll(across, down, seed) % 2).as_vec2();
        sketch.fill([0, 0, sketch.width, sketch.height], |x, y| {
            // Staggered notches make the edges of leaves.
            let notch = [0.0, -1.1, -0.5, 0.7][(x + y / 3 * 2 + seed) as usize % 4];
            let point = ivec2(x, y).as_vec2() + vec2(0.5, 0.5 + notch);
            let at = (point - center) / (vec2(1.0, 0.85) * radius as f32);
            let light = 0.5 * sunlit((point - middle) / reach) + 0.6 * sunlit(at) - 0.05;
            (at.length() <= 1.0).then(|| tone(&ramp, light))
        });
    }
}

fn dot_with(sketch: &mut Sketch, rows: Option<&str>, places: &[[i32; 2]]) {
    places.iter().for_each(|&[x, y]| sketch.stamp(x, y, rows.unwrap_or(""), &[]));
}

fn tree(name: &'static str, ramp: [Color; 5], seed: i32, fruit: Option<&str>) -> Prop {
    let mut sketch = Sketch::new(52, 58);
    let trunk =
        "...bbbbbbbb... ...bbbbbbbb... ...bbbbbbbb... ...ubbbbbbb... ...uubbbubb... ...oubuuubb...
        ...oouuuubb... ...oouubuub... ...oouubuub... ...otouuubb... ...otouuubb... ...oouuubub...
        ..ooubuuubb... ..oouuuuuubb.. .oouubuubuubb. ouub.uub..ubbb";
    sketch.stamp(19, 41, trunk, &[]);
    let clumps = [
        [26, 36, 10],
        [26, 11, 10],
        [15, 16, 9],
        [37, 17, 9],
        [9, 27, 8],
        [43, 28, 8],
        [25, 21, 10],
        [35, 28, 8],
        [14, 36, 8],
        [38, 37, 8],
        [20, 30, 8],
        [28, 38, 7],
    ];
    crown(&mut sketch, &clumps, 21.0, ramp, seed);
    dot_with(
        &mut sketch,
        fruit,
        &[[13, 20], [22, 12], [33, 17], [26, 25], [38, 28], [17, 31], [29, 35]],
    );
    Prop::outlined(name, &sketch)
        .with_foot(10, 7)
        .with_shadow(44, 18)
        .with_mark("sway", [0, 0, 52, 42])
}

fn bush(name: &'static str, blossom: Option<&str>) -> Prop {
    let mut sketch = Sketch::new(26, 20);
    crown(&mut sketch, &[[13, 7, 7], [7, 12, 6], [19, 12, 6], [13, 13, 5]], 11.0, GREENS, 2);
    dot_with(&mut sketch, blossom, &[[6, 9], [12, 4], [16, 10], [10, 12]]);
    Prop::outlined(name, &sketch).with_foot(16, 7).with_shadow(24, 9)
}

fn pine() -> Prop {
    let mut sketch = Sketch::new(36, 58);
    sketch.stamp(
        14,
        48,
        ".bbbbbb. .bbbbbb. .ubbbbb. .uubbbb. .ouuubb. .ouuubb. .ouubbb. oouuubbb ou.ub.bb",
        &[],
    );
    for (top, height, half) in [(28, 22, 17.0), (19, 20, 14.0), (10, 17, 11.0), (1, 15, 7.5)] {
        sketch.fill([0, top, 36, height], |x, y| {
            let (across, down) = (x as f32 - 17.5, (y + 1) as f32 / height as f32);
            let hem = height as f32
                - 1.0
                - across.abs() * 0.22
                - [0.0, 1.0, 2.5, 1.0][(x + top) as usize % 4];
            let is_in = across.abs() <= half * (down * 1.2).min(1.0) + 0.3 && y as f32 <= hem;
            let light = -across / half * 0.6
                + (0.35 - (hem - y as f32) * 0.09).max(-0.8)
                + if top == 1 { 0.3 } else { 0.0 };
            is_in.then(|| tone(&[PINE, FERN, LEAF, MOSS], light))
        });
    }
    Prop::outlined("pine", &sketch)
        .with_foot(8, 6)
        .with_shadow(34, 14)
        .with_mark("sway", [0, 0, 36, 48])
}
