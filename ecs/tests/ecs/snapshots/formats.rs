//! The compact form, and other serde formats.

use std::collections::BTreeMap;

use super::kit::*;

#[test]
fn the_compact_form_is_the_documented_header_and_a_postcard_body() {
    let (codecs, (world, _)) = (basic_codecs(), family());
    let body = postcard::to_allocvec(&codecs.save(&world).unwrap()).unwrap();
    assert_eq!(bytes_of(&codecs, &world), sealed(&body));
    let snapshot = codecs.deserialize(&mut postcard::Deserializer::from_bytes(&body)).unwrap();
    assert_eq!(loaded(snapshot).checksum(), world.checksum());
}

#[test]
fn text_has_each_value_in_full_and_can_be_edited() {
    let (codecs, (world, [parent, ..])) = (basic_codecs(), family());
    let mut document = json_of(&codecs, &world);
    assert_eq!(*column(&mut document, "name"), json!(["name", 1, { "Table": 0 }, ["Ann"]]));
    column(&mut document, "name")[3][0] = json!("Åsa");
    let text = serde_json::to_string_pretty(&document).unwrap();
    let mut stream = serde_json::Deserializer::from_reader(text.as_bytes());
    let copy = loaded(codecs.deserialize(&mut stream).unwrap());
    assert_eq!(copy.get::<Name>(parent).unwrap(), &name("Åsa"));
}

#[test]
fn fields_and_columns_may_come_in_any_order() {
    let (codecs, (world, _)) = (basic_codecs(), family());
    let mut document = json_of(&codecs, &world);
    list(&mut document["values"]).reverse();
    let (values, outline) = (&document["values"], &document["outline"]);
    let text = format!(r#"{{"values":{values},"outline":{outline},"format":1}}"#);
    let copy = loaded(read_text(&codecs, &text).unwrap());
    assert_eq!(bytes_of(&codecs, &copy), bytes_of(&codecs, &world));
}

#[test]
fn types_that_need_a_self_describing_format_travel_as_text_alone() {
    #[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        rest: BTreeMap<String, u32>,
    }
    #[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Either {
        Number(u32),
        Text(String),
    }

    let (mut codecs, mut world) = (Codecs::new(), strict_world());
    codecs.component::<Flat>("flat", 1).unwrap();
    codecs.component::<Either>("either", 1).unwrap();
    world.spawn(Either::Text("one".into()));
    assert_says(&codecs.read(&bytes_of(&codecs, &world)).unwrap_err(), &["`either`"]);
    world.spawn(Flat { rest: [("two".into(), 2)].into() });
    let error = codecs.save(&world).unwrap().to_bytes().unwrap_err();
    assert_matches!(error, SnapshotError::InvalidValue { name, .. } if name == "flat");

    let copy = loaded(codecs.deserialize(json_of(&codecs, &world)).unwrap());
    assert_eq!((all::<Flat>(&copy), all::<Either>(&copy)), (all(&world), all(&world)));
}

#[test]
fn the_compact_form_keeps_every_bit_of_a_float_and_json_loses_a_nan() {
    #[derive(Component, Serialize, Deserialize)]
    struct Floats([f64; 4]);

    let (mut codecs, mut world) = (Codecs::new(), strict_world());
    codecs.component::<Floats>("floats", 1).unwrap();
    let floats = [-0.0, f64::NAN, f64::NEG_INFINITY, 5e-324];
    let entity = world.spawn(Floats(floats));
    let copy = loaded(snapshot_of(&codecs, &world));
    assert_eq!(copy.get::<Floats>(entity).unwrap().0.map(f64::to_bits), floats.map(f64::to_bits));
    assert_says(&codecs.deserialize(json_of(&codecs, &world)).unwrap_err(), &["`floats`", "null"]);
}
