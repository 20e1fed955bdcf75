//! What lies about the village and its shore.

use warpweft::stage::Color;

use super::Prop;
use super::buildings::{DARK_WOOD, WOOD};
use crate::palette::*;
use crate::sketch::{Sketch, sunlit, tone};

pub(super) fn all() -> Vec<Prop> {
    let barrel =
        "...uuuuuu... .uuotttoouu. uotttttooobb .uuooooouub. ouuuuuuuuubb SSssssssdddK otouoouuubub
        otouoouuubub otouoouuubub ooouoouuubub SSssssssdddK .oouoouuubb. ..uuuubbbb..";
    let sign = ".....ou..... tttttttttttt toooooooobou tobbbbbbbbbu toooooooobou uuuuuuuuuuuu
        .....bb..... .....ou..... .....ou..... .....ou.....";
    let fence = "......tt........ .....tttu....... .....toou....... ttttttooutttttttt uuuuutoouuuuuuuu .....toou.......
        ttttttooutttttttt uuuuutoouuuuuuuu .....toou....... .....oouu.......";
    vec![
        Prop::drawn("barrel", barrel).with_foot(12, 8).with_shadow(17, 7),
        Prop::drawn("sign", sign).with_foot(6, 4).with_shadow(13, 5),
        Prop::new("fence", cropped(&Sketch::drawn(fence).outlined())).with_foot(16, 5),
        Prop::new("shell", Sketch::drawn(".wPw. PwPwP .FPF. ..t..")).that_is("flat"),
        Prop::new("starfish", Sketch::drawn("..R.. RRyRR .RRr. .R.r. .t.t.")).that_is("flat"),
        boulder("boulder", 20, 15),
        boulder("stone", 11, 8),
        wooden_crate(),
        lamp(),
        boat(),
        cave_mouth(),
    ]
}

/// The middle 16 pixels, so that copies join.
fn cropped(sketch: &Sketch) -> Sketch {
    let mut piece = Sketch::new(16, sketch.height);
    piece.paste(-1, 0, sketch);
    piece
}

pub(super) fn stone(sketch: &mut Sketch, area: [i32; 4], ramp: &[Color]) {
    // Flat facets, and not a smooth ball.
    sketch.oval(area, |at| {
        let facet = if at.y < -0.15 + at.x.abs() * -0.2 { 0.45 } else { -0.25 };
        (at.y < 0.85).then(|| tone(ramp, facet + sunlit(at) * 0.55))
    });
}

fn boulder(name: &'static str, width: i32, height: i32) -> Prop {
    let mut sketch = Sketch::new(width + 2, height + 1);
    stone(&mut sketch, [1, 1, width * 5 / 6, height], &[DUSK, SLATE, SLATE, ASH]);
    stone(&mut sketch, [width / 2, height / 2, width / 2 + 1, height / 2 + 1], &[DUSK, SLATE, ASH]);
    Prop::outlined(name, &sketch)
        .with_foot(width - 2, height / 2)
        .with_shadow(width + 4, height / 2)
}

fn wooden_crate() -> Prop {
    let mut sketch = Sketch::new(16, 20);
    sketch.panel([1, 1, 14, 7], [OAK, TAN, SAND]);
    [3, 5].into_iter().for_each(|y| sketch.rect([3, y, 10, 1], OAK));
    sketch.panel([1, 8, 14, 11], WOOD);
    sketch.fill([3, 10, 10, 7], |x, y| match x + y * 4 / 3 {
        8 | 9 => TAN,
        10 => OAK,
        _ if y == 0 || x % 3 == 2 => BARK,
        _ => UMBER,
    });
    Prop::outlined("crate", &sketch).with_foot(14, 12).with_shadow(19, 7).that_is("loose")
}

fn lamp() -> Prop {
    let lantern =
        "...dd... ..dsdK.. .dssddK. dddddKKK .d1221K. .d2221K. .d2211K. .d1111K. ..dKKK..";
    let [mut sketch, mut lit] = [Sketch::new(10, 32), Sketch::new(10, 32)];
    sketch.panel([4, 10, 2, 19], [PLUM, DUSK, DUSK]);
    sketch.panel([3, 27, 4, 4], [PLUM, DUSK, SLATE]);
    sketch.stamp(1, 1, lantern, &[('1', SLATE), ('2', FOAM)]);
    lit.stamp(1, 1, lantern, &[('1', GOLD), ('2', CREAM)]);
    let prop = Prop::outlined("lamp", &sketch).with_foot(6, 4).with_shadow(10, 5);
    prop.with_overlay("lit", lit).with_mark("lamp", [1, 12, 8, 8])
}

fn boat() -> Prop {
    let mut sketch = Sketch::new(40, 21);
    let hull = |sketch: &mut Sketch, [x, y, width, height]: [i32; 4], color: Color| {
        sketch.oval([x, y, width, height], |at| {
            (at.x > -0.86 && at.y.abs() < 1.9 * (1.02 - at.x)).then_some(color)
        });
    };
    hull(&mut sketch, [0, 6, 37, 14], WINE);
    hull(&mut sketch, [0, 4, 38, 14], RED);
    hull(&mut sketch, [0, 1, 39, 14], SAND);
    hull(&mut sketch, [2, 3, 33, 10], BARK);
    hull(&mut sketch, [2, 6, 32, 7], UMBER);
    [11, 22].into_iter().for_each(|x| sketch.panel([x, 3, 4, 10], WOOD));
    sketch.panel([6, 8, 22, 2], DARK_WOOD);
    Prop::outlined("boat", &sketch).with_shadow(40, 10)
}

fn cave_mouth() -> Prop {
    let mut sketch = Sketch::new(44, 34);
    sketch.oval([7, 5, 30, 58], |at| if at.y > -0.2 { PLUM } else { INK });
    for area in [
        [1, 22, 11, 13],
        [32, 22, 11, 13],
        [3, 12, 10, 13],
        [31, 12, 10, 13],
        [7, 4, 12, 11],
        [25, 4, 12, 11],
        [16, 1, 13, 9],
    ] {
        let mut rock = Sketch::new(44, 34);
        stone(&mut rock, area, &[DUSK, SLATE, SLATE, ASH]);
        sketch.paste(0, 0, &rock.outlined());
    }
    sketch.stamp(
        9,
        3,
        "..gLg......gLLg. .gllgl....lglll. .l.n.l.....l.n.. ...n.......n.... ...l............",
        &[],
    );
    Prop::new("cave_mouth", sketch).that_is("flat")
}
