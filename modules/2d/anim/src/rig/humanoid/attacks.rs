//! Fighting. Each attack winds up, marks the moment at which it counts, follows through and recovers.

use super::script::Script;
use super::stance::GUARD;

#[rustfmt::skip]
pub(super) fn all() -> Vec<Script> {
    let armed = GUARD.arms([8, 62], [-18, 60]).wrist(-14);
    let lunge = GUARD.hips(6.0, 24.0).feet([-11, 0, 30], [15, 0, 0]);
    let aim = GUARD.hips(-1.0, 28.0).back(0, -2, 2);
    let cover = GUARD.hips(-3.0, 24.0).back(8, 16, 20).arms([52, 100], [84, 84]);
    vec![
        Script::looped("guard", 24, &[
            (0, GUARD),
            (12, GUARD.hips(0.5, 26.0).back(8, 14, 5).arms([16, 124], [52, 92])),
        ]),
        Script::once("punch", &[
            (0, GUARD),
            (3, GUARD.hips(-3.0, 26.0).back(-2, -6, 2).arms([-52, 128], [62, 70])),
            (6, GUARD.hips(5.0, 26.0).back(18, 26, 8).arms([92, 2], [-14, 128]).feet([-11, 0, 40], [8, 0, 0])),
            (9, GUARD.hips(6.0, 25.5).back(20, 30, 12).arms([86, 8], [-20, 126]).feet([-11, 0, 44], [8, 0, 0])),
            (15, GUARD),
        ]).marked(6, "hit"),
        Script::once("kick", &[
            (0, GUARD),
            (3, GUARD.hips(4.0, 26.0).back(12, 16, 6).arms([34, 105], [22, 100]).feet([-11, 0, 52], [8, 0, 0])),
            (6, GUARD.hips(6.0, 28.5).back(-8, -4, 6).arms([-12, 100], [46, 100]).feet([8, 16, 44], [8, 0, 0])),
            (9, GUARD.hips(8.0, 29.0).back(-28, -20, 2).arms([-58, 34], [42, 108]).feet([35, 33, -62], [8, 0, 0])),
            (11, GUARD.hips(8.0, 29.0).back(-30, -24, 0).arms([-64, 30], [38, 112]).feet([35, 35, -66], [8, 0, 0])),
            (15, GUARD.hips(6.0, 28.0).back(-6, -2, 6).arms([-10, 95], [46, 100]).feet([7, 13, 44], [8, 0, 0])),
            (19, GUARD.hips(1.0, 26.0).feet([-11, 0, 20], [8, 0, 0])),
            (22, GUARD),
        ]).marked(9, "hit"),
        Script::once("slash", &[
            (0, armed),
            (5, armed.hips(-3.0, 27.5).back(-8, -16, -2).arms([196, 36], [54, 40]).wrist(-10)),
            (7, armed.hips(0.0, 27.0).back(0, -4, 2).arms([168, 22], [34, 44]).wrist(-16).feet([-11, 0, 6], [11, 3, -12])),
            (9, lunge.back(20, 28, 10).arms([82, 6], [-38, 44]).wrist(-62)),
            (12, lunge.hips(7.0, 22.5).back(28, 42, 20).arms([26, 6], [-62, 36]).wrist(-62)),
            (16, armed.hips(2.0, 26.0).back(14, 20, 8).arms([14, 34], [-34, 50]).wrist(-34).feet([-11, 0, 8], [11, 2, 0])),
            (20, armed),
        ]).marked(9, "hit"),
        Script::once("thrust", &[
            (0, armed),
            (5, armed.hips(-5.0, 26.0).back(-4, -8, 2).arms([-62, 116], [64, 30]).wrist(-52)),
            (7, armed.hips(2.0, 25.5).back(10, 12, 4).arms([20, 62], [6, 40]).wrist(-76).feet([-11, 0, 8], [15, 3, -14])),
            (9, lunge.hips(11.0, 21.5).back(26, 32, 6).arms([84, 2], [-84, 14]).wrist(-82).feet([-11, 0, 16], [21, 0, 0])),
            (13, lunge.hips(12.0, 20.5).back(28, 36, 8).arms([82, 4], [-92, 12]).wrist(-84).feet([-11, 0, 20], [21, 0, 0])),
            (17, armed.hips(3.0, 25.5).back(10, 14, 4).arms([34, 44], [-40, 44]).wrist(-46).feet([-11, 0, 6], [14, 2, 0])),
            (21, armed),
        ]).marked(9, "hit"),
        Script::once("throw", &[
            (0, GUARD.arms([10, 80], [20, 50])),
            (7, GUARD.hips(-7.0, 27.0).back(-14, -22, -8).arms([-112, 24], [104, 14]).feet([-11, 0, 0], [6, 7, -8])),
            (10, GUARD.hips(1.0, 26.0).back(0, -6, -4).arms([-176, 66], [56, 56]).feet([-11, 0, 16], [14, 0, -14])),
            (12, GUARD.hips(7.0, 26.0).back(20, 30, 6).arms([-238, 10], [-18, 80]).feet([-11, 0, 44], [14, 0, 0])),
            (16, GUARD.hips(10.0, 26.0).back(36, 54, 24).arms([-334, 16], [-58, 56]).feet([-14, 5, 84], [14, 0, 0])),
            (20, GUARD.hips(5.0, 26.0).back(22, 32, 12).arms([-352, 36], [-26, 54]).feet([-11, 0, 26], [14, 0, 0])),
            (23, GUARD.hips(0.0, 27.0).back(10, 15, 4).arms([-354, 62], [6, 52]).feet([-11, 0, 4], [11, 2, 0])),
            (27, GUARD.arms([-350, 80], [20, 50])),
        ]).marked(12, "release"),
        Script::once("shoot", &[
            (0, aim.back(4, 6, 6).arms([4, 50], [28, 26])),
            (5, aim.arms([66, 46], [88, 4])),
            (7, aim.back(-1, -3, 2).arms([20, 116], [90, 0])),
            (11, aim.hips(-2.0, 27.5).back(-4, -7, 2).arms([-72, 168], [91, 0])),
            (17, aim.hips(-2.0, 27.5).back(-4, -8, 2).arms([-78, 170], [91, 0])),
            (19, aim.hips(-2.5, 27.5).back(-6, -11, -2).arms([-92, 146], [95, 2])),
            (23, aim.back(-2, -4, 0).arms([-60, 104], [80, 6])),
            (29, aim.back(4, 6, 6).arms([4, 50], [28, 26])),
        ]).marked(18, "release"),
        Script::once("cast", &[
            (0, GUARD.arms([6, 50], [20, 50])),
            (6, GUARD.hips(-4.0, 24.0).back(10, 22, 28).arms([-52, 96], [-24, 84])),
            (12, GUARD.hips(-3.0, 29.0).back(-10, -20, -24).arms([136, 26], [152, 24])),
            (15, GUARD.hips(-3.0, 29.0).back(-12, -22, -22).arms([142, 30], [160, 28])),
            (18, GUARD.hips(5.0, 24.0).back(18, 24, 4).arms([84, 2], [102, 4]).wrist(50).feet([-11, 0, 30], [8, 0, 0])),
            (23, GUARD.hips(5.5, 23.5).back(20, 27, 6).arms([80, 6], [98, 8]).wrist(50).feet([-11, 0, 34], [8, 0, 0])),
            (30, GUARD.arms([6, 50], [20, 50])),
        ]).marked(18, "release"),
        Script::once("block", &[
            (0, GUARD),
            (3, cover.hips(-4.5, 22.5).back(6, 12, 26).arms([58, 104], [92, 84])),
            (8, cover),
        ]),
    ]
}
