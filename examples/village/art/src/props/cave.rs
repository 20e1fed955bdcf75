//! What grows in the cave.

use super::Prop;
use crate::palette::*;
use crate::sketch::{Sketch, tone};

pub(super) fn all() -> Vec<Prop> {
    let crystals = "......Q....... .....QQq...... .....QqE...... .....QqE....Q. .Q...QqE...QqE QQq..QqEe..QEe
        QqE..QqEe.QqEe .QqE.QqEe.QEe. .QqEeqqEeqqEe. ..qEeqEEeqEe.. ..qEeqEeeEee.. .ssdsEEeedssd. sdddKddKKddKKK";
    let mushrooms =
        "..LLLg..... .LwLLgl.... LLLgwgll... .nnTTnn.LL. ...Tt..LwLg ...Tt...Tn. ...Tt...T..";
    let brazier = ".RyYyyRRr. SsRryRrWdK .ssssdddK. ..sddKKK.. ....dK.... ....dK.... ....dK.... ...sdKK... ..sddKKK..";
    vec![
        Prop::drawn("crystals", crystals).with_foot(12, 6).with_shadow(18, 6).that_is("glow"),
        Prop::drawn("mushrooms", mushrooms).that_is("spores"),
        Prop::drawn("brazier", brazier)
            .with_foot(8, 5)
            .with_shadow(12, 5)
            .with_mark("fire", [3, 0, 6, 3]),
        stalagmite(),
        daylight(),
    ]
}

fn stalagmite() -> Prop {
    let mut sketch = Sketch::new(20, 26);
    for (middle, top, half) in [(8.0, 1, 6.0), (14.5, 13, 4.0)] {
        let height = 25 - top;
        sketch.fill([0, top, 20, height], |x, y| {
            let reach = 0.8 + half * ((y / 3 * 3 + 1).min(height - 3) as f32 / height as f32);
            let across = (x as f32 + 0.5 - middle) / reach;
            let ledge = if y % 6 == 5 { 0.5 } else { 0.0 };
            (across.abs() <= 1.0).then(|| tone(&[PLUM, DUSK, SLATE, ASH], 0.15 - across - ledge))
        });
    }
    Prop::outlined("stalagmite", &sketch).with_foot(14, 6).with_shadow(22, 8)
}

/// What falls in through the way out.
fn daylight() -> Prop {
    let mut sketch = Sketch::new(32, 24);
    sketch.fill([0, 0, 32, 24], |x, y| {
        let level = y / 4 - (3 - x.min(31 - x)).max(0) + (x + y) % 2;
        [None, None, Some(ASH), Some(ASH), Some(SAND), Some(SAND), Some(CREAM)]
            [level.max(0) as usize]
    });
    Prop::new("daylight", sketch).that_is("flat").with_mark("opening", [8, 8, 16, 16])
}
