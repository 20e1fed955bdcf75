use super::*;

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Item {
    name: String,
    price: u32,
}

/// The text as UTF-8, and with each byte-order mark.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into()]
}

fn place(error: LoadError) -> (usize, usize) {
    let LoadError::Syntax { line, column, .. } = error else { panic!("{error} has no place") };
    (line, column)
}

#[test]
fn text_loads_as_it_was_typed_in_each_encoding() {
    for bytes in encodings("Épée 剣 🗡\r\n{x}\n") {
        let mut game = Game::new();
        game.write("note", bytes);
        assert_eq!(game.load::<String>("note").unwrap(), "Épée 剣 🗡\r\n{x}\n");
    }
}

#[test]
fn another_encoding_is_refused_with_the_place_and_the_remedy() {
    let error = decode_text(b"one\r\ncaf\xe9").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2, column 4: this is not UTF-8 text; save the file as UTF-8"
    );
}

#[test]
fn json_loads_as_any_serde_type_in_each_encoding() {
    for bytes in encodings("{\r\n\t\"name\": \"Épée\", \"price\": 5, \"later\": []\r\n}\r\n") {
        let mut game = Game::new();
        game.assets().add_loader(&["json"], AssetFile::json::<Item>);
        game.write("ITEM.JSON", bytes);
        assert_eq!(game.load("ITEM.JSON"), Ok(Item { name: "Épée".into(), price: 5 }));
    }
}

#[test]
fn a_json_error_gives_the_line_and_the_column_in_characters() {
    let error = |text: &str| decode_json::<Item>(text.as_bytes()).unwrap_err();
    let negative = error("{\r\n\"name\": \"剣剣\", \"price\": -5 }").to_string();
    assert_eq!(negative, "line 2, column 25: invalid value: integer `-5`, expected u32");
    assert_eq!(place(error("\u{feff}{ x")), (1, 3));
    assert_eq!([place(error("")), place(error("{\n"))], [(1, 1), (2, 1)]);
}

#[test]
fn what_other_languages_allow_is_refused_by_name() {
    let error = |text: &str| decode_json::<serde_json::Value>(text.as_bytes()).unwrap_err();
    for (text, cause) in
        [("{ // note\n}", "comments"), ("[NaN]", "NaN"), ("[1,]", "trailing comma")]
    {
        assert!(error(text).to_string().contains(cause), "{}", error(text));
    }
}

#[test]
fn json_nests_127_deep_and_no_further() {
    let nested = |depth| ["[", "]"].map(|bracket| bracket.repeat(depth)).concat().into_bytes();
    let read = |depth| decode_json::<serde_json::Value>(&nested(depth)).is_ok();
    assert_eq!([127, 128, 100_000].map(read), [true, false, false]);
}
