//! Data that parses, and that no world could have written.

use super::kit::*;

const CHILD_OF: &str = "warpweft.child_of";

fn handle(index: u64, generation: u64) -> Value {
    json!(generation << 32 | index)
}

/// Checks that the family's snapshot, once edited, can be neither loaded nor merged.
#[track_caller]
fn assert_corrupt(fault: &str, edit: impl FnOnce(&mut Value)) {
    let (codecs, (mut world, _)) = (basic_codecs(), family());
    let mut document = json_of(&codecs, &world);
    edit(&mut document);
    world.insert_resource(Gold(1));
    let errors = [
        refusal(&codecs, &mut world, |world| world.load(codecs.deserialize(&document)?)),
        refusal(&codecs, &mut world, |world| world.merge(codecs.deserialize(&document)?)),
    ];
    for error in errors {
        assert_says(&error, &["corrupt", fault]);
        assert_matches!(error, SnapshotError::Corrupt { .. });
    }
}

fn add_column(document: &mut Value, column: Value) {
    list(&mut document["values"]).push(column);
}

#[test]
fn fault_28_a_snapshot_that_lists_one_entity_twice_is_an_error_and_the_world_is_unchanged() {
    assert_corrupt("1v1 twice", |all| all["outline"]["tables"][1][1] = handle(1, 1));
    assert_corrupt("0v1 twice", |all| all["outline"]["tables"][1][1] = handle(0, 1));
    assert_corrupt("1v2 twice", |all| all["outline"]["tables"][1][1] = handle(1, 2));
    assert_corrupt("0v1 twice", |all| column(all, "level")[2]["Entities"][1] = handle(0, 1));
    assert_corrupt("1v1 twice", |all| all["outline"]["links"][0][1][1] = handle(1, 1));
    assert_corrupt("1v1 twice", |all| {
        all["outline"]["world"] = json!(null);
        all["outline"]["tables"][1][1] = handle(1, 1);
    });
}

#[test]
fn a_vacant_slot_is_neither_in_use_nor_listed_twice() {
    assert_corrupt("2v2 twice", |all| all["outline"]["world"]["vacant"][0] = handle(2, 2));
    assert_corrupt("3v2 twice", |all| {
        list(&mut all["outline"]["world"]["vacant"]).push(handle(3, 2));
    });
}

#[test]
fn every_handle_of_the_outline_fits_a_slot() {
    assert_corrupt("no slot", |all| all["outline"]["world"]["slots"] = json!(2));
    assert_corrupt("no slot", |all| all["outline"]["world"]["vacant"][0] = handle(4, 1));
    assert_corrupt("no slot", |all| all["outline"]["world"]["vacant"][0] = handle(3, 65_536));
    assert_corrupt("no slot", |all| all["outline"]["tables"][0][0] = handle(0, 65_536));
    assert_corrupt("no slot", |all| all["outline"]["tables"][0][0] = json!(Entity::DEAD));
    assert_corrupt("generation", |all| all["outline"]["tables"][0][0] = handle(5, 0));
}

#[test]
fn a_link_leads_to_an_entity_of_the_snapshot() {
    for (index, generation) in [(3, 2), (0, 2), (900, 1)] {
        assert_corrupt(&format!("ChildOf` points at entity {index}v{generation}"), |all| {
            column(all, CHILD_OF)[3][0] = handle(index, generation);
        });
    }
    assert_corrupt("3v2 is in no table", |all| all["outline"]["links"][0][1][0] = handle(3, 2));
}

#[test]
fn no_entity_is_its_own_ancestor() {
    for parents in [[1, 0], [2, 1], [2, 2]] {
        assert_corrupt("own ancestor", |all| {
            column(all, CHILD_OF)[3] = json!(parents.map(|index| handle(index, 1)));
        });
    }
}

#[test]
fn a_column_has_one_value_for_each_of_its_entities() {
    for name in ["name", "level", CHILD_OF] {
        let fault = format!("`{name}` has not one value for each");
        assert_corrupt(&fault, |all| _ = list(&mut column(all, name)[3]).pop());
        assert_corrupt(&fault, |all| {
            let values = list(&mut column(all, name)[3]);
            values.push(values[0].clone());
        });
    }
    assert_corrupt("`gold` has 2 values", |all| column(all, "gold")[3] = json!([1, 2]));
}

#[test]
fn a_column_is_of_a_table_or_of_entities_that_are_there() {
    assert_corrupt("table 7", |all| column(all, "name")[2] = json!({ "Table": 7 }));
    assert_corrupt("3v2 is in no table", |all| {
        column(all, "level")[2]["Entities"][0] = handle(3, 2)
    });
}

#[test]
fn no_column_is_repeated() {
    let listed = json!({ "Entities": [handle(0, 1)] });
    for (name, value) in [("name", json!("Ed")), ("level", json!(1))] {
        for owner in [&json!({ "Table": 0 }), &listed] {
            assert_corrupt(&format!("`{name}` to the same entities twice"), |all| {
                add_column(all, json!([name, 1, owner, [value]]));
            });
        }
    }
    assert_corrupt("`gold` twice", |all| add_column(all, json!(["gold", 1, "Resource", []])));
}

#[test]
#[cfg_attr(miri, ignore = "it lists 70,000 tables")]
fn there_are_no_more_tables_than_a_world_can_have() {
    assert_corrupt("more tables", |all| {
        list(&mut all["outline"]["tables"]).resize(70_000, json!([]))
    });
}

#[test]
fn no_field_is_missing_unknown_or_repeated() {
    for field in ["format", "outline", "values"] {
        assert_corrupt(field, |all| _ = all.as_object_mut().unwrap().remove(field));
    }
    assert_corrupt("extra", |all| all["extra"] = json!(1));
    assert_corrupt("extra", |all| all["outline"]["extra"] = json!(1));
    assert_corrupt("values", |all| _ = list(column(all, "name")).pop());
    let error = read_text(&basic_codecs(), r#"{"format":1,"values":[],"values":[]}"#).unwrap_err();
    assert_says(&error, &["corrupt", "duplicate field `values`"]);
}
