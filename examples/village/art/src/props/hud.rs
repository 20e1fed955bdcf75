//! What the game draws by itself: hearts, digits, and the like.

use super::Prop;
use crate::palette::*;
use crate::sketch::Sketch;

/// `0123456789:!`, each three by five.
const DIGITS: &str = "
    www...w...www..www..w.w..www..www..www..www..www........w.
    w.w..ww.....w....w..w.w..w....w......w..w.w..w.w...w....w.
    w.w...w...www...ww..www..www..www...w...www..www........w.
    w.w...w...w......w....w....w..w.w...w...w.w....w...w......
    www..www..www..www....w..www..www...w...www..www........w.";

pub(super) fn all() -> Vec<Prop> {
    let heart = Sketch::drawn(".RR.Rr. RwRRRrr RRRRRrr .RRRrr. ..Rrr.. ...r...");
    let empty = heart.silhouette(DUSK);
    let mut digits = Sketch::drawn(DIGITS);
    for (x, y) in (0..9).map(|index| (index % 3 - 1, index / 3 - 1)) {
        digits.paste(x, y, &Sketch::drawn(DIGITS).silhouette(INK));
    }
    digits.stamp(1, 1, DIGITS, &[]);
    let sword = "......wS .....wSs ....wSs. Y..wSs.. .YwSs... ..Ys.... .o.y.... o...y...";
    vec![
        Prop::outlined("heart", &heart).with_overlay("lost", empty.outlined()),
        Prop::new("digits", digits),
        Prop::drawn("sun", ".YYY. YwYYy YYYYy YYYyy .yyy."),
        Prop::drawn("moon", ".QQ.. QQ... QQ... QQq.q .qqq."),
        Prop::drawn("target", "YYwYYYy .YYYyy. ..Yyy.. ...y..."),
        Prop::drawn("sword", sword),
        Prop::drawn("torch", "yR ou ou ou ub"),
        Prop::new("corner", {
            let mut corner = Sketch::new(4, 4);
            corner.stamp(0, 0, "..kk .ktt ktoK ktKK", &[]);
            corner
        }),
        Prop::new("shadow", Sketch::shadow(14, 6)),
    ]
}
