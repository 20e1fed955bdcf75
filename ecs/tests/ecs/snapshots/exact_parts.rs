//! Each part of a checkpoint's exact form: that the game depends on it, and that it is checked.

use super::game::*;
use super::kit::*;

type Edit = fn(&mut Value);

fn exact(document: &mut Value) -> &mut Value {
    &mut document["outline"]["checkpoint"]
}

fn systems(document: &mut Value) -> impl Iterator<Item = &mut Value> {
    list(&mut exact(document)["systems"]).iter_mut()
}

fn mourner(document: &mut Value) -> &mut Value {
    systems(document).find(|system| system["name"].as_str().unwrap().ends_with("mourn")).unwrap()
}

fn log<'a>(document: &'a mut Value, name: &str) -> &'a mut Value {
    let mut columns = list(&mut document["values"]).iter_mut();
    &mut columns.find(|column| column[0] == name && column[2].is_object()).unwrap()[2]["Log"]
}

fn drop_columns(document: &mut Value, goes: fn(&Value) -> bool) {
    list(&mut document["values"]).retain(|column| !goes(column));
}

#[test]
fn the_game_diverges_without_any_one_part() {
    let edits: [(&str, Edit); 13] = [
        ("locals", |all| drop_columns(all, |column| column[2].get("Local").is_some())),
        ("pending events", |all| drop_columns(all, |column| column[2] == "Pending")),
        ("removals", |all| drop_columns(all, |column| column[0] == "quenched")),
        ("placeholders", |all| drop_columns(all, |column| column[0] == "glow")),
        ("cursors", |all| mourner(all)["cursors"][0] = json!(null)),
        ("the steps of events", |all| log(all, "hit")["marks"] = json!([])),
        ("the ticks of rows", |all| {
            let tracks = list(&mut exact(all)["tracks"]).iter_mut();
            tracks.for_each(|track| list(&mut track["ticks"]).fill(json!(1)));
        }),
        ("the ticks of resources", |all| {
            list(&mut exact(all)["resources"]).iter_mut().for_each(|it| it[2] = json!(1 << 30));
        }),
        ("last runs", |all| systems(all).for_each(|system| system["last_run"] = json!(0))),
        ("enabled flags", |all| systems(all).for_each(|system| system["enabled"] = json!(true))),
        ("an observer yet to fire", |all| _ = list(&mut exact(all)["observers"]).remove(0)),
        ("the free list", |all| all["outline"]["world"]["vacant"] = json!([])),
        ("the order of links", |all| all["outline"]["links"] = json!([])),
    ];
    let mut host = Game::new().after(40);
    let (_, document) = host.exact_form(Checkpoint::whole());
    let play = |document: &Value| {
        let mut guest = Game::new();
        guest.world.load(game_codecs().deserialize(document).unwrap()).unwrap();
        guest.play(90)
    };
    let expected = host.play(90);
    assert_eq!(play(&document), expected);
    for (part, edit) in edits {
        let mut document = document.clone();
        edit(&mut document);
        assert!(play(&document) != expected, "the game does not depend on {part}");
    }
}

#[test]
fn a_part_that_contradicts_the_rest_is_refused_and_the_guest_is_untouched() {
    fn repeat(values: &mut Value, name: &str) {
        let found = list(values).iter().find(|it| it[0] == name || it["name"] == name).cloned();
        list(values).push(found.unwrap());
    }
    let edits: [(&str, Edit); 16] = [
        ("mourn` is outside its log", |all| mourner(all)["cursors"][0][0] = json!(1 << 30)),
        ("mourn` is outside its log", |all| mourner(all)["cursors"][0][0] = json!(0)),
        ("missed more", |all| mourner(all)["cursors"][0][1] = json!(u64::MAX)),
        ("tick", |all| mourner(all)["last_run"] = json!(u64::MAX)),
        ("tick", |all| exact(all)["tracks"][0]["ticks"][0] = json!(u64::MAX)),
        ("ticks of `health` twice", |all| repeat(&mut exact(all)["tracks"], "health")),
        ("log of `hit`", |all| log(all, "hit")["end"] = json!(0)),
        ("log of `hit`", |all| log(all, "hit")["end"] = json!(u64::MAX)),
        ("log of `hit`", |all| log(all, "hit")["latest"] = json!(1 << 30)),
        ("log of `hit`", |all| list(&mut log(all, "hit")["marks"]).reverse()),
        ("events `order` twice", |all| repeat(&mut all["values"], "order")),
        ("`Local<u32>`", |all| column(all, "u32")[2] = json!({ "Local": 999 })),
        ("`Local<u32>`", |all| column(all, "u32")[3] = json!([])),
        ("from the future", |all| exact(all)["next_observer"] = json!(0)),
        ("no whole world", |all| all["outline"]["world"] = json!(null)),
        ("no checkpoint", |all| *exact(all) = json!(null)),
    ];
    let (_, document) = Game::new().after(40).exact_form(Checkpoint::whole());
    let (codecs, mut guest) = (game_codecs(), Game::new().after(9));
    for (fault, edit) in edits {
        let mut document = document.clone();
        edit(&mut document);
        let error =
            refusal(&codecs, &mut guest.world, |world| world.load(codecs.deserialize(&document)?));
        assert_says(&error, &["corrupt", fault]);
    }
    assert_eq!(guest.play(30), Game::new().after(9).play(30));
}

#[test]
#[cfg_attr(miri, ignore = "it loads thousands of checkpoints")]
fn any_byte_changed_behind_a_good_crc_is_refused_or_gives_a_game_that_runs() {
    let (bytes, _) = Game::new().after(6).exact_form(Checkpoint::whole());
    let (codecs, mut outcomes) = (game_codecs().with_limit(1 << 20), [0; 2]);
    for (at, flip) in (0..bytes.len() - HEADER).flat_map(|at| [(at, 1), (at, 0x82)]) {
        let mut body = bytes[HEADER..].to_vec();
        body[at] ^= flip;
        let Ok(snapshot) = codecs.read(&sealed(&body)) else { continue };
        let mut guest = Game::new();
        let is_loaded = guest.world.load(snapshot).is_ok();
        if is_loaded {
            guest.world.set_strict(false);
            guest.play(3);
            guest.world.checkpoint().unwrap();
        }
        outcomes[usize::from(is_loaded)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
