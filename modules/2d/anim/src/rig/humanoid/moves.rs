//! Getting about. Clips stay in place, and leave it to the game to move the entity.

use super::script::Script;
use super::stance::{STAND, Stance};

const SQUAT: Stance =
    STAND.hips(-4.0, 16.0).back(32, 44, 10).arms([20, 55], [38, 50]).feet([-4, 0, 0], [3, 0, 0]);

#[rustfmt::skip]
pub(super) fn all() -> Vec<Script> {
    let walk = STAND.back(3, 4, 2);
    let run = STAND.back(13, 18, 6);
    let sneak = STAND.back(24, 36, 4);
    let climb = STAND.back(8, 6, -16);
    let swim = STAND.hips(-4.0, 26.0).back(84, 80, 62);
    let push = STAND.back(42, 48, 24).arms([74, 30], [82, 24]);
    let tuck = STAND.hips(-6.0, 16.0).back(40, 85, 130).arms([-34, 40], [-22, 44]).feet([-6, 4, 55], [-4, 5, 50]);
    let lying = STAND.hips(-11.0, 4.3).back(-88, -88, -82).feet([16, 0, -70], [10, 0, -20]);
    vec![
        Script::looped("idle", 72, &[
            (0, STAND),
            (34, STAND.hips(0.5, 29.4).back(2, 7, 6).arms([-3, 20], [10, 22])),
        ]),
        Script::gait("walk", 16, &[
            (0, walk.hips(0.0, 28.4).arms([-26, 12], [22, 28]).feet([10, 0, -22], [-14, 0, 28])),
            (4, walk.hips(0.0, 28.6).arms([-21, 12], [17, 26]).feet([4, 0, 0], [-19, 0, 64])),
            (8, walk.hips(0.0, 29.8).arms([-3, 14], [-1, 16]).feet([-2, 0, 0], [-7, 1, 34])),
            (12, walk.hips(0.0, 29.6).arms([15, 24], [-19, 12]).feet([-8, 0, 6], [6, 2, -4])),
        ]),
        Script::gait("run", 8, &[
            (0, run.hips(0.0, 27.5).arms([-58, 78], [28, 92]).feet([9, 0, -8], [-27, 10, 115])),
            (2, run.hips(0.0, 25.5).arms([-14, 90], [-20, 88]).feet([-2, 0, 0], [-14, 8, 92])),
            (4, run.hips(0.0, 28.0).arms([34, 96], [-70, 76]).feet([-13, 0, 42], [4, 9, 36])),
            (6, run.hips(0.0, 31.0).arms([44, 90], [-80, 68]).feet([-26, 5, 92], [14, 8, -4])),
        ]),
        Script::gait("sneak", 20, &[
            (0, sneak.hips(-4.0, 24.0).arms([6, 95], [44, 75]).feet([10, 0, 16], [-14, 0, 20])),
            (5, sneak.hips(-3.0, 24.0).arms([12, 95], [38, 80]).feet([4, 0, 0], [-20, 0, 52])),
            (10, sneak.hips(-3.0, 25.5).arms([26, 88], [24, 90]).feet([-2, 0, 0], [-7, 4, 62])),
            (15, sneak.hips(-5.0, 26.5).arms([40, 80], [10, 95]).feet([-8, 0, 6], [7, 6, 24])),
        ]),
        Script::looped("crouch", 60, &[
            (0, SQUAT),
            (30, SQUAT.hips(-4.3, 15.0).back(35, 49, 14).arms([22, 60], [40, 55])),
        ]),
        Script::once("jump", &[
            (0, STAND.hips(-1.0, 26.0).back(12, 16, 4).arms([-22, 20], [-12, 22])),
            (2, STAND.hips(-4.0, 19.0).back(32, 40, 12).arms([-58, 18], [-46, 20])),
            (5, STAND.hips(1.0, 33.5).back(4, 0, -12).arms([92, 44], [112, 38]).feet([-7, 0, 62], [-1, 0, 52])),
            (8, STAND.hips(0.0, 31.0).back(2, -3, -14).arms([70, 70], [146, 22]).feet([-11, 1, 78], [3, 9, 40])),
            (13, STAND.hips(0.0, 30.0).back(8, 12, -2).arms([-62, 50], [104, 40]).feet([-9, 7, 66], [6, 13, 24])),
        ]).marked(5, "takeoff"),
        Script::looped("fall", 16, &[
            (0, STAND.hips(0.0, 30.0).back(-3, 2, 20).arms([-150, 34], [118, 30]).feet([-8, 4, 60], [7, 3, 22])),
            (8, STAND.hips(0.0, 30.0).back(-5, 0, 24).arms([-128, 20], [140, 20]).feet([-7, 1, 48], [6, 7, 32])),
        ]),
        Script::once("land", &[
            (0, STAND.hips(0.0, 31.0).back(4, 6, 14).arms([-80, 24], [100, 30]).feet([-4, 0, 34], [3, 0, 28])),
            (3, SQUAT.hips(-4.0, 15.0).back(34, 46, 30).arms([-30, 40], [58, 30])),
            (5, SQUAT.hips(-4.5, 14.0).back(38, 54, 40).arms([14, 30], [36, 30])),
            (9, STAND.hips(-2.0, 25.0).back(15, 20, 6).arms([4, 30], [18, 32])),
            (13, STAND),
        ]).marked(0, "step"),
        Script::once("roll", &[
            (0, SQUAT.hips(-3.0, 22.0).arms([40, 40], [55, 40])),
            (3, tuck.hips(-6.0, 20.0).back(45, 70, 105).arms([48, 40], [60, 40]).feet([-11, 0, 45], [-6, 0, 30]).spin(28)),
            (6, tuck.spin(105)),
            (9, tuck.spin(195)),
            (12, tuck.spin(285)),
            (15, SQUAT.hips(-5.0, 12.0).back(36, 56, 36).arms([55, 40], [70, 35]).spin(360)),
            (20, STAND.spin(360)),
        ]).hugging_ground(),
        Script::alternating("climb", 14, &[
            (0, climb.hips(-5.0, 32.0).arms([136, 14], [28, 104]).feet([4, 2, 10], [4, 15, 4])),
            (7, climb.hips(-5.0, 33.0).arms([78, 72], [70, 98]).feet([0, 9, 34], [4, 9, 8])),
        ]),
        Script::looped("swim", 32, &[
            (0, swim.arms([96, 4], [100, 4]).feet([-42, 21, 165], [-42, 25, 170])),
            (8, swim.arms([88, 6], [94, 6]).feet([-42, 25, 170], [-42, 21, 165])),
            (14, swim.hips(-4.0, 25.0).back(76, 66, 34).arms([22, 40], [34, 38]).feet([-38, 23, 160], [-39, 21, 155])),
            (20, swim.hips(-4.0, 24.5).back(72, 62, 30).arms([-24, 122], [-12, 118]).feet([-24, 24, 125], [-26, 21, 120])),
            (26, swim.back(80, 76, 56).arms([58, 50], [66, 46]).feet([-33, 22, 130], [-34, 25, 140])),
        ]).marked(14, "stroke"),
        Script::gait("push", 20, &[
            (0, push.hips(-7.0, 24.5).feet([-6, 0, 0], [-26, 0, 44])),
            (10, push.hips(-6.5, 25.5).feet([-16, 0, 14], [-17, 3, 56])),
        ]),
        Script::once("pick_up", &[
            (0, STAND),
            (5, STAND.hips(-3.0, 24.0).back(28, 40, 50).arms([22, 16], [-10, 24])),
            (10, SQUAT.hips(-6.0, 16.0).back(48, 68, 66).arms([14, 8], [-28, 60])),
            (13, SQUAT.hips(-6.0, 15.5).back(49, 70, 68).arms([8, 12], [-30, 60])),
            (19, STAND.hips(-2.0, 26.0).back(16, 22, 26).arms([8, 70], [-4, 26])),
            (24, STAND.back(0, 0, 14).arms([14, 96], [4, 16])),
        ]).marked(12, "grab"),
        Script::once("hurt", &[
            (0, STAND.back(-4, -10, 6).arms([14, 30], [26, 30])),
            (2, STAND.hips(-3.0, 28.0).back(-14, -28, -42).arms([44, 40], [72, 30]).feet([-4, 0, 0], [3, 2, -30])),
            (6, STAND.hips(-6.0, 24.5).back(12, 34, 48).arms([-8, 95], [14, 80]).feet([-4, 0, 0], [3, 0, -12])),
            (9, STAND.hips(-4.0, 26.0).back(12, 28, 34).arms([-8, 85], [12, 66])),
            (14, STAND),
        ]),
        Script::once("die", &[
            (0, STAND.back(-4, -10, 6).arms([14, 30], [26, 30])),
            (3, STAND.hips(-2.0, 28.5).back(-14, -28, -44).arms([50, 36], [78, 26]).feet([-4, 0, 0], [3, 1, -26])),
            (9, STAND.hips(-7.0, 19.0).back(-14, -12, 14).arms([44, 26], [62, 24]).feet([-2, 0, 0], [5, 0, -16])),
            (13, lying.hips(-11.0, 6.0).back(-46, -38, -12).arms([104, 24], [86, 30]).feet([12, 4, -40], [9, 1, -20])),
            (17, lying.arms([150, 30], [176, 24]).feet([13, 11, -70], [10, 5, -36])),
            (20, lying.back(-82, -78, -60).arms([112, 30], [140, 34]).feet([15, 4, -70], [10, 1, -24])),
            (25, lying.arms([82, 6], [96, 30])),
        ]).marked(17, "down"),
    ]
}
