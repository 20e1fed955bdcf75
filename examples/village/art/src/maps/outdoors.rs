//! The village, between a cliff and the sea.

use super::Plan;
use crate::ground::TILE;
use crate::sketch::roll;

const GROUND: &str = "
    ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
    ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
    ###########,,,,,,,,,,,,,,,,#############
    ########################################
    ,,,,,,,,,,,################,,,,,,::,,,,,
    ,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,...::..,,,
    ,,,,,,,.....,,,...,,,,.....,,....::...,,
    ,,,,,ffff..........,,............::...,,
    ,,,,.ffff........................::..,,,
    ,,,..................ooo.......::::..,,,
    ,,,..........::..::ooooo::::::::::....,,
    ,,,..........::::::ooooo::::::::......,,
    ,,,,.........::::::ooooo....,,,.....ssss
    ,,,,.........::..,,.::....,,,,,..sssssss
    ,,,,,...:::::::,,...::.ssssssssssssss~~~
    ,,,,....:::::::.ssssSSsssssssssss~~~~~~~
    ,,,.....::...sssssssspps~~~~~~~~~~~~~~~~
    ,,,,..ssSSssssssss~~~PP~~~~~~~~~~~~~====
    ,,sssssssssss~~~~~~~~PP~~~~~============
    ssssssss~~~~~~~~~~~~~PP~~===============
    ssss~~~~~~~~~~~~====~~~~~===============
    ~~~~~~~~~~==============================";

const LAYERS: &[(&str, &str)] = &[
    ("grass", ".,#:ofsSp~P="),
    ("meadow", ",#"),
    ("field", "f"),
    ("path", ":oS"),
    ("cobbles", "o"),
    ("sand", "sSp~P="),
    ("water", "~P="),
    ("deep", "="),
    ("pier", "pP"),
    ("cliff", "#"),
];

pub(crate) fn village() -> Plan {
    let mut plan = Plan::new(GROUND, LAYERS);
    plan.put("cottage", &[[224, 164]]);
    plan.put("bakery", &[[432, 160]]);
    plan.put("hut", &[[144, 226]]);
    plan.put("well", &[[348, 184]]);
    plan.put("stall", &[[300, 152]]);
    plan.put("cave_mouth", &[[544, 66]]);
    plan.put("lamp", &[[258, 214], [380, 150], [368, 250], [516, 132]]);
    plan.put("crate", &[[400, 206], [420, 222], [570, 100]]);
    plan.put("barrel", &[[272, 150], [480, 158], [189, 218], [322, 258]]);
    plan.post("The old cave. Please do not feed the jellies.", [566, 150]);
    plan.put("boat", &[[392, 306]]);
    plan.put("cherry", &[[352, 122], [72, 262]]);
    plan.put("apple", &[[166, 112]]);
    plan.put("oak", &[[286, 106], [70, 192], [596, 186], [488, 104]]);
    plan.put("roses", &[[190, 186], [286, 230]]);
    plan.put(
        "bush",
        &[
            [456, 214],
            [236, 246],
            [98, 226],
            [588, 84],
            [540, 196],
            [492, 208],
            [112, 86],
            [404, 90],
        ],
    );
    plan.put("boulder", &[[512, 78], [196, 276], [560, 230]]);
    plan.put("stone", &[[180, 282], [452, 246], [578, 72], [244, 92]]);
    plan.put("stump", &[[576, 128], [60, 140]]);
    plan.put("fence", &[[88, 112], [104, 112], [120, 112], [136, 112]]);
    plan.put("cabbage", &[[92, 126], [105, 126], [118, 126], [131, 126]]);
    plan.put("pumpkin", &[[94, 140], [112, 140], [130, 140]]);
    plan.put("shell", &[[280, 262], [430, 246], [120, 292]]);
    plan.put("starfish", &[[306, 270], [500, 244]]);
    plan.put("reeds", &[[252, 256], [260, 250], [392, 236], [100, 278], [530, 222]]);

    plan.mark("arrival", "start", [304, 200]);
    plan.mark("door", "house", [224, 166]);
    plan.mark("arrival", "house", [224, 180]);
    plan.mark("door", "cave", [544, 66]);
    plan.mark("arrival", "cave", [544, 84]);
    for (name, at) in [("baker", [296, 168]), ("fisher", [352, 296]), ("elder", [392, 184])] {
        plan.mark("villager", name, at);
    }
    [[248, 216], [264, 232], [200, 204]]
        .into_iter()
        .for_each(|at| plan.mark("villager", "hen", at));
    let haunts = [
        [296, 168],
        [360, 200],
        [440, 168],
        [344, 296],
        [144, 240],
        [264, 264],
        [472, 232],
        [200, 184],
    ];
    haunts.into_iter().for_each(|at| plan.mark("haunt", "any", at));
    [[150, 310], [460, 270]].into_iter().for_each(|at| plan.mark("sound", "waves", at));
    plant_woods(&mut plan);
    sow(&mut plan);
    plan
}

/// Trees along the clifftop and the two sides.
fn plant_woods(plan: &mut Plan) {
    let top = (0..24).map(|index| [index * 28, if (6..16).contains(&index) { 40 } else { 26 }]);
    let west = (0..9).flat_map(|index| [[6, 84 + index * 24], [34, 96 + index * 24]]);
    let east = (0..5).map(|index| [626, 88 + index * 24]);
    for [x, y] in top.chain(west.take(17)).chain(east) {
        let place = [x + roll(x, y, 1) % 9 - 4, y + roll(x, y, 2) % 7 - 3];
        plan.put(if roll(x, y, 3) < 62 { "pine" } else { "oak" }, &[place]);
    }
}

/// Tufts and flowers, wherever the grass is free.
fn sow(plan: &mut Plan) {
    for ([x, y], letter) in Vec::from_iter(plan.cells()) {
        let place = [x * TILE + 4 + roll(x, y, 4) % 9, y * TILE + 8 + roll(x, y, 5) % 8];
        let is_free = plan
            .things
            .iter()
            .all(|it| (it.at[0] - place[0]).abs() > 13 || (it.at[1] - place[1]).abs() > 9);
        let class = match (letter, roll(x, y, 6)) {
            (',', ..50) | ('.', ..18) => "tuft",
            ('.' | ',', 66..) => {
                ["daisies", "poppies", "daisies", "bells"][roll(x / 3, y / 3, 7) as usize % 4]
            }
            _ => continue,
        };
        // A butterfly would circle over the roof that hid its flower.
        let is_hidden =
            plan.things.iter().filter(|it| ["cottage", "bakery", "hut"].contains(&it.class)).any(
                |it| (it.at[0] - place[0]).abs() < 46 && (0..76).contains(&(it.at[1] - place[1])),
            );
        if is_free && !is_hidden && y > 3 {
            plan.put(class, &[place]);
        }
    }
}
