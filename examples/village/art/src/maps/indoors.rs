//! The inside of the cottage, and the cave.

use super::Plan;

const LAYERS: &[(&str, &str)] = &[
    ("boards", "_"),
    ("gravel", "."),
    ("plaster", "|"),
    ("crag", "%"),
    ("beams", "="),
    ("rock", "#"),
];

const HOUSE: &str = "
    ==============
    =||||||||||||=
    =||||||||||||=
    =____________=
    =____________=
    =____________=
    =____________=
    =____________=
    =____________=
    ======__======";

const CAVE: &str = "
    ##########################
    ########%%%%%%%%%#########
    #####%%%%%%%%%%%%%%%%%####
    ##%%%%%%.........%%%%%%%##
    ##%%%.................%%##
    ##......................##
    ##......................##
    ##......................##
    ###.....................##
    ####..................####
    #######...........########
    #######%%%......%%########
    #######%%%......%%########
    #######...........########
    ########.........#########
    ############..############";

pub(crate) fn levels() -> [(&'static str, Plan); 2] {
    [("house", house()), ("cave", cave())]
}

fn house() -> Plan {
    let mut plan = Plan::new(HOUSE, LAYERS);
    plan.put("hearth", &[[112, 58]]);
    plan.put("window", &[[72, 37], [152, 37]]);
    plan.put("bed", &[[32, 76]]);
    plan.put("chest", &[[54, 58]]);
    plan.put("shelves", &[[190, 56]]);
    plan.put("rug", &[[104, 110]]);
    plan.put("mat", &[[112, 154]]);
    plan.put("table", &[[172, 106]]);
    plan.put("stool", &[[148, 102], [180, 120]]);
    plan.put("fern", &[[166, 58], [198, 140]]);
    plan.put("barrel", &[[25, 126], [28, 141]]);
    plan.put("crate", &[[48, 140]]);
    plan.mark("arrival", "village", [112, 136]);
    plan.mark("arrival", "start", [54, 78]);
    plan.mark("door", "village", [112, 158]);
    plan
}

fn cave() -> Plan {
    let mut plan = Plan::new(CAVE, LAYERS);
    plan.put("daylight", &[[208, 256]]);
    plan.put("brazier", &[[168, 70], [232, 70], [150, 226], [266, 226]]);
    plan.put("chest", &[[200, 64]]);
    plan.put(
        "crystals",
        &[[92, 78], [108, 72], [48, 120], [296, 76], [366, 104], [330, 154], [126, 170]],
    );
    plan.put("stalagmite", &[[66, 96], [84, 152], [336, 88], [272, 168], [140, 66], [370, 136]]);
    plan.put("mushrooms", &[[118, 96], [256, 62], [304, 150], [122, 220], [52, 138]]);
    plan.put("stone", &[[150, 150], [282, 110], [246, 236]]);
    plan.put("crate", &[[176, 232]]);
    for at in [[176, 112], [236, 104], [206, 88], [110, 126], [320, 120]] {
        plan.mark("foe", "jelly", at);
    }
    plan.mark("arrival", "village", [208, 232]);
    plan.mark("door", "village", [208, 254]);
    plan
}
