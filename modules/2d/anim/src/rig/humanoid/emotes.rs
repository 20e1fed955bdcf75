//! Gestures, and taking a rest.

use super::script::Script;
use super::stance::STAND;

#[rustfmt::skip]
pub(super) fn all() -> Vec<Script> {
    let [hail_out, hail_in] = [
        STAND.back(0, -3, -6).arms([104, 44], [-8, 14]).wrist(-20),
        STAND.back(-1, -5, -9).arms([118, 74], [-10, 14]).wrist(24),
    ];
    let bowed = STAND.hips(-5.0, 29.2).back(48, 68, 82).arms([2, 112], [-78, 24]);
    let groove = STAND.feet([-8, 0, 0], [6, 0, 0]);
    let seated = STAND.hips(-7.0, 4.3).back(4, 20, 8).arms([42, 42], [52, 36]).feet([9, 0, 0], [14, 0, -14]);
    vec![
        Script::once("wave", &[
            (0, STAND),
            (3, STAND.back(1, 1, -2).arms([44, 76], [0, 14])),
            (7, hail_in), (12, hail_out), (17, hail_in), (22, hail_out), (27, hail_in),
            (31, STAND.back(1, 1, -2).arms([44, 66], [0, 14])),
            (36, STAND),
        ]),
        Script::looped("cheer", 22, &[
            (0, STAND.hips(-2.0, 22.0).back(16, 22, 6).arms([8, 128], [26, 120])),
            (5, STAND.hips(0.0, 33.0).back(0, -5, -14).arms([196, 24], [124, 26]).feet([-4, 0, 46], [3, 0, 44])),
            (10, STAND.hips(0.0, 40.0).back(-3, -5, -14).arms([236, 2], [140, 6]).feet([-13, 12, 84], [-3, 10, 62])),
            (16, STAND.hips(0.0, 32.0).back(0, -2, -10).arms([214, 16], [122, 30]).feet([-4, 0, 40], [3, 0, 36])),
        ]),
        Script::looped("clap", 12, &[
            (0, STAND.back(0, -2, -4).arms([42, 112], [24, 44])),
            (5, STAND.hips(0.0, 29.0).back(2, 5, 4).arms([38, 76], [36, 74])),
            (7, STAND.hips(0.0, 29.0).back(2, 5, 5).arms([38, 78], [36, 72])),
        ]).marked(5, "clap"),
        Script::once("bow", &[
            (0, STAND),
            (6, STAND.back(-2, -5, -6).arms([24, 100], [-26, 20])),
            (16, bowed),
            (24, bowed.back(51, 72, 88)),
            (33, STAND.hips(-1.0, 29.6).back(10, 16, 24).arms([4, 60], [-14, 20])),
            (39, STAND),
        ]),
        Script::looped("dance", 32, &[
            (0, groove.hips(4.0, 28.5).back(-8, -2, -14).arms([128, 42], [-64, 84]).feet([-8, 0, 34], [6, 0, 0])),
            (4, groove.hips(1.0, 23.5).back(6, 12, 8).arms([56, 96], [-14, 96])),
            (8, groove.hips(-4.0, 28.0).back(14, 20, 22).arms([-52, 14], [44, 100]).feet([-8, 0, 0], [8, 0, -32])),
            (12, groove.hips(-2.0, 23.5).back(8, 12, 8).arms([-10, 96], [60, 92])),
            (16, groove.hips(-5.0, 29.0).back(-6, -12, -16).arms([-64, 84], [132, 36]).feet([-8, 0, 0], [5, 11, 26])),
            (20, groove.hips(-1.0, 23.5).back(6, 12, 8).arms([-6, 100], [56, 96])),
            (24, groove.hips(4.0, 28.5).back(10, 16, 16).arms([50, 100], [-50, 30]).feet([-16, 8, 86], [6, 0, 0])),
            (28, groove.hips(1.0, 23.5).back(4, 8, 4).arms([70, 90], [-24, 84])),
        ]),
        Script::once("sit", &[
            (0, STAND),
            (7, STAND.hips(-5.0, 17.0).back(30, 44, 26).arms([30, 30], [48, 26])),
            (13, STAND.hips(-8.0, 7.0).back(16, 30, 16).arms([-28, 12], [66, 24]).feet([-1, 0, 0], [4, 0, 0])),
            (17, seated.back(-14, -4, 6).arms([-30, 10], [58, 30]).feet([6, 2, -10], [11, 3, -20])),
            (26, seated),
        ]),
    ]
}
