//! `extract-strings`, and its templates in gettext's own tools.

use std::fs;
use std::process::{Command, Output};

use super::{Folder, assert_refused, text};

const GAME: &str = r####"
//! tr!("in a doc comment")
fn main() {
    // tr!("in a comment")
    /* /* tr!("in a nested one") */ tr!("still in it") */
    let _ = ('"', "tr!(\"in a string\")", r#"tr!("in a raw one")"#, attr!("another macro"));
    show(vec![warpweft::i18n::tr!("Open"), tr!["door" => "Open"], tr!("")]);
    tr!("{count} coin" | "{count} coins", count = purse.len());
    tr!(
        "{who} finds {}", tr!(r#"a "key""#), who = name,
    );
    tr!("Caf\u{e9}\t\\ one \
         two\nthree\n");
    tr!("Open");
}
"####;

const ENTRIES: &str = r#"#: src/main.rs:7
#: src/main.rs:14
msgid "Open"
msgstr ""

#: src/main.rs:7
msgctxt "door"
msgid "Open"
msgstr ""

#: src/main.rs:8
#, python-brace-format
msgid "{count} coin"
msgid_plural "{count} coins"
msgstr[0] ""
msgstr[1] ""

#: src/main.rs:9
#, python-brace-format
msgid "{who} finds {}"
msgstr ""

#: src/main.rs:10
msgid "a \"key\""
msgstr ""

#: src/main.rs:12
msgid "Café\t\\ one two\n"
"three\n"
msgstr ""
"#;

const TILED: &str = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
 <properties><property name="title" value="The quay"/><property name="music" value="sea"/></properties>
 <tileset firstgid="1" name="signs" tilewidth="8" tileheight="8">
  <tile id="0"><properties><property name="text" value="Keep out"/></properties></tile>
 </tileset>
 <group name="all"><objectgroup name="things">
  <object id="1"><properties><property name="text">Two
lines</property></properties></object>
  <object id="2"><properties><property name="text" value=""/><property name="talk" type="class">
   <properties><property name="text" value="Fish &amp; chips"/></properties>
  </property></properties></object>
 </objectgroup></group>
</map>"#;

const LDTK: &str = r#"{"jsonVersion": "1.5.3", "defs": {"layers": [], "entities": [], "tilesets": []},
"levels": [{"identifier": "Hall", "iid": "a", "uid": 0, "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 8,
 "layerInstances": [], "fieldInstances": [
  {"__identifier": "text", "__type": "Array<String>", "__value": ["Hello", null, "Keep out"]},
  {"__identifier": "title", "__type": "String", "__value": "The hall"}]}]}"#;

impl Folder {
    fn run(&self, program: &str, arguments: &str) -> Output {
        Command::new(program).args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    fn extract(&self, arguments: &str) -> Output {
        self.run(env!("CARGO_BIN_EXE_warpweft"), &format!("extract-strings {arguments}"))
    }
}

/// The first line of each source text, without the header's.
fn sources(template: &str) -> Vec<&str> {
    let sources = template.lines().filter_map(|line| line.strip_prefix("msgid \""));
    sources.skip(1).map(|source| source.strip_suffix('"').unwrap()).collect()
}

#[test]
fn calls_are_found_among_comments_and_strings_with_any_line_ending() {
    let folder = Folder::new("calls");
    for source in [GAME.into(), format!("\u{feff}{}", GAME.replace('\n', "\r\n"))] {
        folder.file("src/main.rs", source);
        assert_eq!(text(folder.extract("src")).split_once("\n\n").unwrap().1, ENTRIES);
    }
}

#[test]
fn the_template_is_the_same_however_its_files_are_named() {
    let folder = Folder::new("order");
    for name in ["b/z", "b/target/aim", "a", "target/built", ".hidden/old"] {
        folder.file(&format!("{name}.rs"), format!("tr!({name:?});"));
    }
    folder.file("Cargo.toml", "# tr!(\"notes\")");
    let template = text(folder.extract("."));
    assert_eq!(sources(&template), ["a", "b/target/aim", "b/z"]);
    assert_eq!(text(folder.extract("b/z.rs ./b a.rs --out game.pot")), "");
    assert_eq!(fs::read_to_string(folder.0.join("game.pot")).unwrap(), template);
}

#[test]
fn named_fields_of_tiled_and_ldtk_maps_are_taken() {
    let folder = Folder::new("fields");
    folder.file("maps/quay.tmx", TILED);
    folder.file("maps/hall.json", LDTK);
    folder.file("maps/prices.json", r#"{"text": "not a map"}"#);
    assert_eq!(sources(&text(folder.extract("maps"))), [""; 0]);

    let output = folder.extract("maps --field text --field title --field tilte");
    assert_eq!(output.stderr, b"no map has text in a field `tilte`\n");
    let template = text(output);
    let wanted = ["Hello", "Keep out", "The hall", "The quay", "Two\\n", "Fish & chips"];
    assert_eq!(sources(&template), wanted);
    assert!(template.contains("#: maps/hall.json\n#: maps/quay.tmx\nmsgid \"Keep out\""));
}

#[test]
fn a_text_from_a_macro_is_warned_of_and_deep_nesting_does_no_harm() {
    let folder = Folder::new("odd");
    let (open, close) = ("(".repeat(20_000), ")".repeat(20_000));
    folder.file("a.rs", format!("\ntr!($text);\ntr!(\"outer\", {open} tr!(\"inner\") {close});"));
    let output = folder.extract("a.rs");
    assert_eq!(output.stderr, b"a.rs:2: this `tr!` has no literal text, and is left out\n");
    assert_eq!(sources(&text(output)), ["outer", "inner"]);
}

#[test]
fn a_refusal_names_the_cause_and_leaves_the_old_files() {
    let folder = Folder::new("refusals");
    let kept = ["game.pot", "pl.po"].map(|name| folder.file(name, "old"));
    folder.file("open.rs", "\n\ntr!(\"never closed);");
    folder
        .file("twice.rs", "tr!(\"ox\" | \"oxen\", count = 1);\ntr!(\"ox\" | \"oxes\", count = 1);");
    folder.file("cut.tmx", &TILED[..200]);
    let cases = [
        ("open.rs", &["open.rs: line 3", "not Rust"][..]),
        ("twice.rs", &["\"ox\"", "twice.rs:1", "twice.rs:2"]),
        ("cut.tmx --field text", &["cut.tmx: line"]),
        ("cut.tmx", &["cut.tmx", "--field"]),
        ("absent", &["absent"]),
    ];
    for (arguments, parts) in cases {
        assert_refused(folder.extract(&format!("{arguments} --out game.pot")), parts);
    }
    assert_refused(folder.extract("twice.rs --out pl.po"), &["pl.po", ".pot"]);
    assert!(kept.iter().all(|file| fs::read(file).unwrap() == b"old"));
}

#[test]
#[cfg(feature = "i18n")]
#[ignore = "needs gettext"]
fn gettext_accepts_a_catalog_made_from_our_template_and_what_it_merges_loads() {
    use warpweft::i18n::{Catalog, Languages, tr};

    let folder = Folder::new("gettext");
    folder.file("src/main.rs", GAME);
    folder.file("quay.tmx", TILED);
    text(folder.extract(". --field text --out game.pot"));
    text(
        folder.run("msginit", "--no-translator --input game.pot --locale pl.UTF-8 --output pl.po"),
    );
    let read = || fs::read_to_string(folder.0.join("pl.po")).unwrap();
    let long = "Ryba z frytkami, ".repeat(9);
    let translations = [
        ("\"door\"\nmsgid \"Open\"\nmsgstr \"", "Otwórz"),
        ("chips\"\nmsgstr \"", &long),
        ("finds {}\"\nmsgstr \"", "{0} trafia do: {who}"),
        ("key\\\"\"\nmsgstr \"", "klucz"),
        ("three\\n\"\nmsgstr \"", "Kawiarnia\\n"),
        ("Keep out\"\nmsgstr \"", "Nie wchodzić"),
        ("msgstr[0] \"", "jedna moneta"),
        ("msgstr[1] \"", "{count} monety"),
        ("msgstr[2] \"", "{count} monet"),
    ];
    let fill = |po: String, (before, text): &(_, _)| po.replace(before, &format!("{before}{text}"));
    let po = translations.iter().fold(read(), fill);
    folder.file("wrong.po", po.replace("{count} monety", "{cuont} monety"));
    assert!(!folder.run("msgfmt", "--check wrong.po").status.success());
    folder.file("pl.po", po);
    text(folder.run("msgfmt", "--check pl.po"));

    // One text is reworded and one goes, which leaves a fuzzy entry and an obsolete one.
    folder.file("src/main.rs", GAME.replace("a \"key\"", "the \"key\""));
    folder.file("quay.tmx", TILED.replace("Keep out", ""));
    text(folder.extract(". --field text --out game.pot"));
    text(folder.run("msgmerge", "--update --previous --width 40 pl.po game.pot"));
    assert!(["#, fuzzy", "#| msgid", "#~ msgid"].iter().all(|mark| read().contains(mark)));
    text(folder.run("msgfmt", "--check pl.po"));

    let mut languages = Languages::default();
    languages.add("pl", Catalog::from_po(read().as_bytes()).unwrap()).unwrap();
    languages.switch_to("pl").unwrap();
    let cases = [
        (tr!("door" => "Open"), "Otwórz"),
        (tr!("Fish & chips"), &long),
        (tr!("Keep out"), "Keep out"),
        (tr!("Café\t\\ one two\nthree\n"), "Kawiarnia\n"),
        (tr!("{who} finds {}", tr!("the \"key\""), who = "Ada"), "the \"key\" trafia do: Ada"),
        (tr!("{count} coin" | "{count} coins", count = 1), "jedna moneta"),
        (tr!("{count} coin" | "{count} coins", count = 24), "24 monety"),
        (tr!("{count} coin" | "{count} coins", count = 112), "112 monet"),
    ];
    cases.iter().for_each(|(message, wanted)| assert_eq!(languages.text(message), *wanted));
}
