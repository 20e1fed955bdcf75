//! What goes in the bag, and the signs that the screens use.

use super::Prop;

const DRAWINGS: [(&str, &str); 11] = [
    (
        "item apple",
        "....u.gL.. ....ugl... .RRrurrr.. RwRRrrrrW. RRRrrrrrW. RRrrrrrrW. rrrrrrrWW. .rrrrrWW.. ..WW.WW...",
    ),
    (
        "item bread",
        "...yyyyy... .yyTyyTyyo. yyTyyTyyTyo yTyyTyyTyoo yyyyyyyyoou oyyyyyoooou .oooooouuu.",
    ),
    (
        "item tonic",
        "...tto... ...ouu... ...QQq... ...Q.q... .QQ...qq. QwRRRRRrq QwRRRRrrq QRRRRrrWq .QrrrrWq. ..qqqqq..",
    ),
    (
        "item shell",
        "...wPwP... .PwPwPwPw. wPwPwPwPwP wPwPwPwPwF .FwPwPwPF. ..FPwPwF.. ...FPPF... ..tTTTtt..",
    ),
    ("item goo", "....V.... ...VV.... ..VPVV... .VPwVVV.. VVPVVVVv. VVVVVVVvv VVVVVVvvv .vvvvvvv."),
    (
        "item key",
        ".SSS...... Sw.Ss..... S...s..... Ss.ss..... .sssS..... .....S.... ......S.S. .......S.. ......S.s. .......s..",
    ),
    (
        "item bell",
        "....yo.... ...y..o... ...YYyy... ..YwYYyy.. ..YwYYyo.. ..YwYyyo.. .YYYYyyyo. YYYYyyyyoo yyyoooooou ....uu....",
    ),
    ("item pearl", "..QQQq.. .QwwQQq. QwwwQQPq QwwQQQPq QQQQQPPq qQQQPPqq .qPPPqq. ..qqqq.."),
    ("coin", ".YYYy. YwYYyy YYoYyy YYoYyy YYYyyo .yyyo."),
    ("bag", "..o.o.o.. ...ooo... ...rRr... ..ottoo.. .otttoou. ottttoouu otttooouu .oooouuu."),
    ("menu", "wwwwwwww ........ ........ wwwwwwww ........ ........ wwwwwwww"),
];

pub(super) fn all() -> Vec<Prop> {
    DRAWINGS.map(|(name, rows)| Prop::drawn(name, rows)).into()
}
