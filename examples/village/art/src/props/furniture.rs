//! What is in the cottage.

use super::Prop;
use super::buildings::{DARK_WOOD, WOOD, masonry};
use crate::palette::*;
use crate::sketch::{Sketch, roll};

pub(super) fn all() -> Vec<Prop> {
    let fern = "...L..g... .g.gl.l.L. Llg.lgl.gl ..lglnlgl. .gllnnnl.. ...nnnn... .RRRRRRrr. ..WWWWWW.. ..RRRRrr.. ..RRRrrr.. ...rrrW...";
    let stool = ".tTTTTt. tTTTtttt otttttoo .uuuuuu. .ob..ob. .ob..ob.";
    let chest =
        ".ooYooooooYou. ottYttttttYoou oooyooooooyouu uuuyuuuuuuyuub bbbbbbYYbbbbbb ouuyuuYyuuyuub
        ouuyuukyuuyuub ouuyuuuuuuyuub bbbobbbbbbobbb";
    let open =
        ".uuyuuuuuuyub. ubbobbbbbbobbb ubbobbbbbbobbb ubbobbbbbbobbb oooyooooooyouu okkkkkkkkkkkku
        okKKKKKKKKKKKu ottYttYYttYoou ouuyuuYyuuyuub ouuyuukyuuyuub ouuyuuuuuuyuub bbbobbbbbbobbb";
    vec![
        Prop::drawn("fern", fern).with_foot(8, 5).with_shadow(12, 5),
        Prop::drawn("stool", stool).with_foot(8, 5).with_shadow(11, 5),
        Prop::drawn("chest", chest)
            .with_foot(14, 8)
            .with_shadow(19, 7)
            .with_overlay("open", Sketch::drawn(open).outlined()),
        bed(),
        table(),
        shelves(),
        hearth(),
        window(),
        rug("rug", 64, 38),
        rug("mat", 26, 12),
    ]
}

fn bed() -> Prop {
    let mut sketch = Sketch::new(24, 38);
    sketch.panel([1, 1, 22, 10], DARK_WOOD);
    sketch.rect([2, 8, 20, 9], ASH);
    sketch.panel([5, 7, 14, 7], [SAND, CREAM, CREAM]);
    sketch.fill([2, 16, 20, 16], |x, y| match y {
        0..3 => CREAM,
        _ if y == 3 || x == 19 => NAVY,
        _ => [SEA, SKY, SKY, AQUA][(x / 4 % 2 + y / 4 % 2 * 2) as usize],
    });
    sketch.panel([1, 31, 22, 6], DARK_WOOD);
    Prop::outlined("bed", &sketch).with_foot(22, 30)
}

fn table() -> Prop {
    let mut sketch = Sketch::new(34, 26);
    [3, 28].into_iter().for_each(|x| sketch.panel([x, 18, 3, 7], DARK_WOOD));
    sketch.panel([1, 4, 32, 14], [OAK, TAN, SAND]);
    sketch.rect([1, 18, 32, 2], UMBER);
    sketch.fill([11, 4, 12, 17], |x, y| if x == 1 || x == 10 || y == 15 { SKY } else { CREAM });
    sketch.stamp(3, 8, ".yTyT. yyoyoo .uuuu.", &[]);
    sketch.stamp(25, 8, "SwwS. SbbSS SSss. .ss..", &[]);
    sketch.stamp(14, 1, "..Y.. ..y.. ..k.. ..T.. ..T.. ..t.. .yYy. yyyoo", &[]);
    Prop::outlined("table", &sketch)
        .with_foot(32, 15)
        .with_shadow(38, 10)
        .with_mark("candle", [14, 2, 5, 5])
}

fn shelves() -> Prop {
    let mut sketch = Sketch::new(28, 34);
    sketch.panel([1, 1, 26, 32], WOOD);
    for top in [5, 14, 23] {
        sketch.fill([3, top, 22, 7], |x, y| {
            let book = roll(x / 2, top, 4);
            let [cover, spine] =
                [[RED, WINE], [SKY, SEA], [LEAF, FERN], [SAND, TAN], [ORCHID, VIOLET]]
                    [book as usize % 5];
            if book < 18 || y <= book % 3 {
                BARK
            } else if x % 2 == 0 {
                cover
            } else {
                spine
            }
        });
    }
    Prop::outlined("shelves", &sketch).with_foot(26, 10)
}

fn hearth() -> Prop {
    let mut sketch = Sketch::new(34, 42);
    sketch.fill([6, 0, 22, 17], masonry);
    sketch.fill([2, 19, 30, 22], masonry);
    sketch.panel([1, 16, 32, 4], WOOD);
    sketch.fill([8, 24, 18, 15], |x, y| {
        (x.min(17 - x) + y >= 3).then_some(if y > 7 { WINE } else { INK })
    });
    sketch.stamp(10, 35, "..uoyuRouu.uo. ouubRyYyRbuubu .bbrRRyRrrbbb.", &[]);
    sketch.stamp(3, 11, ".E.. .E.. qEe. qEe. Eee.", &[]);
    Prop::outlined("hearth", &sketch).with_foot(30, 10).with_mark("fire", [12, 32, 10, 5])
}

fn window() -> Prop {
    let glazed = |glass: [_; 2]| {
        let mut sketch = Sketch::new(22, 17);
        sketch.panel([3, 1, 16, 14], DARK_WOOD);
        sketch.fill([5, 3, 12, 10], |x, y| match () {
            _ if x == 6 || y == 4 => UMBER,
            _ => glass[usize::from((x + y) % 9 < 3)],
        });
        sketch.stamp(1, 1, "RRrRr..........rRrRr RRrRr..........rRrRr RrRr............RrRr RrRr............RrRr Rrr..............rRr
            Rrr..............rRr YY................YY Rrr..............Rrr Rrr..............Rrr rrW..............rrW", &[]);
        sketch.outlined()
    };
    Prop::new("window", glazed([AQUA, FOAM])).with_overlay("lit", glazed([NAVY, NAVY]))
}

fn rug(name: &'static str, width: i32, height: i32) -> Prop {
    let mut sketch = Sketch::new(width, height);
    sketch.fill([0, 0, width, height], |x, y| {
        let diamond = (x % 12 - 6).abs() + ((y - height / 2).rem_euclid(12) - 6).abs();
        Some(match (x - 2).min(width - 3 - x).min(y).min(height - 1 - y) {
            ..0 => return (y % 2 == 0).then_some(SAND),
            0 | 4 => WINE,
            2 if (x + y) % 4 < 2 => AMBER,
            1..4 => RED,
            _ if diamond == 0 => AMBER,
            _ => {
                if diamond == 4 {
                    RED
                } else {
                    WINE
                }
            }
        })
    });
    Prop::new(name, sketch).that_is("flat")
}
