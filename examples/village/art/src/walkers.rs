//! People, put together from a head, a body and limbs, and the creatures that they live among.

use warpweft::stage::Color;

use crate::files::aseprite::Tag;
use crate::palette::*;
use crate::sketch::{Sketch, sunlit, tone};

/// The side of a frame, and where the feet are in it.
const SIDE: i32 = 48;
pub(crate) const FEET: [i32; 2] = [24, 32];

// In these, 1 to 3 are hair, 4 to 6 clothes and 7 and 8 a scarf, each from dark to light.
const HEADS: [&str; 3] = [
    "...222222... ..23332222.. .2332222222. .2322222221. 222222221211 2212F21FF111
     12FffFfffF11 1FfkffffkfF1 .FfkffffkfF. ..PffffffP.. ...FffffF...",
    "...222222... ..23332222.. .2332222222. .2322222221. 222222222211 222222222211
     122222222111 112212212111 .1111211111. ..11111111.. ....FFFF....",
    "...222222... ..23332222.. .2332222222. .23222222222 222222221212 2222212FF1F.
     12221FffffF. 1121fFfffkf. .111Fffffkf. ..111fffPff. ....FFffff..",
];
const BODIES: [&str; 3] = [
    "78888887 56778754 56558554 55555544 bbbYYbbb 55555444",
    "78888887 56788754 56587554 55575544 bbbbbbbb 55555444",
    "8788887. 7.67784. ..65554. ..55544. ..bbbbY. .555544.",
];
const STRAW_HAT: &str = ".....TTTTTt..... ....TTTTTTtt.... ....TTTTTttt.... ...trrrrrWWWt...
    .TTTTTTTTTTtttt. TTTTTTTTTTtttttt .oottttttttoooo.";
const BUN: &str = "......2332...... .....233221..... ......1111......";
const KERCHIEF: &str = "................ .....wwwwwS..... ...wwwwwwwwSS... ..wwwwwwwwwwSS.. ..wwwwwwwwSSSS.. ..SSS......SSS..";

pub(crate) struct Look {
    hair: [Color; 3],
    clothes: [Color; 3],
    scarf: [Color; 2],
    hat: &'static str,
}

pub(crate) const HERO: Look =
    Look { hair: [BARK, UMBER, OAK], clothes: [NAVY, SEA, SKY], scarf: [RED, CORAL], hat: "" };
pub(crate) const VILLAGERS: [(&str, Look); 3] = [
    (
        "fisher",
        Look {
            hair: [INK, PLUM, DUSK],
            clothes: [OAK, AMBER, GOLD],
            scarf: [NAVY, SEA],
            hat: STRAW_HAT,
        },
    ),
    (
        "elder",
        Look {
            hair: [SLATE, ASH, CREAM],
            clothes: [PLUM, VIOLET, ORCHID],
            scarf: [TAN, SAND],
            hat: BUN,
        },
    ),
    (
        "baker",
        Look {
            hair: [RED, CORAL, AMBER],
            clothes: [WINE, RED, CORAL],
            scarf: [ASH, CREAM],
            hat: KERCHIEF,
        },
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Down,
    Up,
    Side,
}

const WAYS: [(Way, &str); 3] = [(Way::Down, "down"), (Way::Up, "up"), (Way::Side, "side")];

impl Look {
    /// `stride` is -1, 0 or 1, for which foot is ahead. The body sinks by `sink`, and the head by `nod`.
    fn pose(&self, way: Way, stride: i32, [sink, nod]: [i32; 2]) -> Sketch {
        let colors = self.hair.into_iter().chain(self.clothes).chain(self.scarf);
        let key = Vec::from_iter(('1'..).zip(colors));
        let (mut sketch, [x, y]) = (Sketch::new(SIDE, SIDE), FEET);
        let top = y - 10 + sink;
        if way == Way::Side {
            sketch.stamp(x - 1 - 2 * stride, y - 5, "KK. KK. KK. bbb", &key);
            sketch.stamp(x - 2 + 2 * stride, y - 5, "dd. dd. dd. uuu", &key);
            sketch.stamp(x - 4, top, BODIES[way as usize], &key);
            sketch.stamp(x - 1 - stride, top + 2, "44 44", &key);
            sketch.stamp(x - 1 - 2 * stride, top + 4, "fF", &key);
        } else {
            for (side, arm, leg) in
                [(-1, "65 65 55 fF", "ddK ddK ddK uub"), (1, "44 44 44 fF", "dKK dKK dKK ubb")]
            {
                let lift = (stride * side).max(0);
                sketch.stamp(x - 2 + side * 2 + (side + 1) / 2, y - 5 - lift, leg, &key);
                sketch.stamp(x - 1 + side * 5, top + 1 - (-stride * side).max(0), arm, &key);
            }
            sketch.stamp(x - 4, top, BODIES[way as usize], &key);
        }
        sketch.stamp(x - 6, y - 21 + nod, HEADS[way as usize], &key);
        sketch.stamp(x - 8, y - 23 + nod, self.hat, &key);
        sketch
    }

    pub(crate) fn tags(&self) -> Vec<Tag> {
        let tags = WAYS.into_iter().flat_map(|(way, name)| {
            let frame = |(stride, dip)| self.pose(way, stride, dip).outlined();
            let walk = [(1, [1, 1]), (0, [0, 0]), (-1, [1, 1]), (0, [0, 0])].map(frame);
            [
                Tag::new(format!("idle {name}"), 550, [(0, [0, 0]), (0, [0, 1])].map(frame)),
                Tag::new(format!("walk {name}"), 120, walk),
            ]
        });
        tags.collect()
    }

    /// A sword that is drawn back, thrust out and carried through.
    pub(crate) fn swings(&self) -> [Tag; 3] {
        WAYS.map(|(way, name)| {
            let blades = match way {
                Way::Down => [(5, -7, 1, 0), (0, -4, 0, 1), (-4, -5, -1, 1)],
                Way::Up => [(-6, -9, -1, 0), (1, -17, 0, -1), (5, -13, 1, -1)],
                Way::Side => [(-3, -17, -1, -1), (4, -7, 1, 0), (3, -5, 1, 1)],
            };
            let frames = blades.into_iter().zip([0, 1, 1]).map(|((x, y, across, down), dip)| {
                let (mut sketch, mut body) =
                    (Sketch::new(SIDE, SIDE), self.pose(way, dip, [dip; 2]));
                let is_behind = down < 0 || way == Way::Up;
                let sword = if is_behind { &mut sketch } else { &mut body };
                for along in 0..if across * down == 0 { 12 } else { 9 } {
                    let [x, y] = [FEET[0] + x + across * along, FEET[1] + y + down * along];
                    let [lit, shaded] = *[[SKIN, BLUSH], [SKIN, BLUSH], [GOLD, AMBER]]
                        .get(along as usize)
                        .unwrap_or(&[CREAM, ASH]);
                    sword.dot(x, y, lit);
                    sword.dot(x - i32::from(down != 0), y + i32::from(down == 0), shaded);
                }
                sketch.paste(0, 0, &body);
                sketch.outlined()
            });
            Tag::new(format!("swing {name}"), 80, frames).once()
        })
    }
}

pub(crate) fn hen() -> Vec<Tag> {
    let frame = |(head, legs): (i32, &str)| {
        let (mut sketch, [x, y]) = (Sketch::new(SIDE, SIDE), FEET);
        sketch.stamp(x - 2, y - 3, legs, &[]);
        sketch.stamp(
            x - 5,
            y - 9,
            "w........ ww....... wwwwwwww. SwwSwwww. .SwwSSwS. ..SSSSS..",
            &[],
        );
        sketch.stamp(x + 1 + head / 2, y - 12 + head, ".rr.. wwww. wwkwy wwwr. www..", &[]);
        sketch.outlined()
    };
    let [still, apart] = [".y.y .y.y", ".y.y y...y"];
    let pecks = [0, 0, 0, 0, 5, 3, 5, 0].map(|head| (head, still));
    vec![
        Tag::new("idle side", 160, pecks.map(frame)),
        Tag::new("walk side", 110, [(0, still), (1, apart)].map(frame)),
    ]
}

/// A jelly of the cave, with eyes that show in the dark.
pub(crate) fn jelly() -> Vec<Tag> {
    let frame = |eyes| {
        move |(width, height, lift): (i32, i32, i32)| {
            let (mut sketch, [x, y]) = (Sketch::new(SIDE, SIDE), FEET);
            let [left, top] = [x - width / 2, y - 1 - height - lift];
            sketch.oval([left, top, width, height * 4 / 3], |at| {
                (at.y < 0.5)
                    .then(|| tone(&[VIOLET, VIOLET, ORCHID, ORCHID, ORCHID], sunlit(at) + 0.15))
            });
            sketch.rect([left + 2, top + height - 1, width - 4, 1], VIOLET);
            sketch.stamp(left + width / 4 - 1, top + 1, "..PPP .PwP. PP...", &[]);
            sketch.stamp(x - 3, top + height / 2 - 1, eyes, &[]);
            sketch.outlined()
        }
    };
    let [calm, cross] =
        ["Yw...Yw YY...YY ....... ..KKK..", "K.....K YK...KY YY...YY ..KKK.. ..KrK.."];
    let hop = [(18, 10, 0), (14, 14, 1), (14, 14, 4), (16, 12, 3), (16, 12, 0)];
    vec![
        Tag::new("idle side", 300, [(16, 12, 0), (18, 11, 0)].map(frame(calm))),
        Tag::new("walk side", 100, hop.map(frame(calm))),
        Tag::new("crouch", 60, [(20, 9, 0), (18, 10, 0)].map(frame(cross))),
        Tag::new("leap", 90, [(14, 15, 3), (14, 14, 7), (16, 13, 4)].map(frame(cross))).once(),
    ]
}
