use warpweft_assets::LoadError;

use crate::*;

fn declaring(charset: &str) -> String {
    POLISH.replace("charset=UTF-8", &format!("charset={charset}"))
}

fn refusal(po: impl AsRef<[u8]>) -> String {
    Catalog::from_po(po.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let utf16 = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let latin = |text: String| encoding_rs::ISO_8859_2.encode(&text).0.into_owned();
    let files = [
        POLISH.into(),
        POLISH.trim_end().into(),
        POLISH.replace('\n', "\r\n").into(),
        POLISH.replace('\n', "\r").into(),
        POLISH.replace("\n\n", "\n").replace('\n', " \t\n  ").into(),
        POLISH.replace('ó', r"\303\263").replace('ł', r"\xc5\x82").into(),
        declaring("CHARSET").into(),
        declaring("ASCII").into(),
        declaring("us-ascii").into(),
        declaring("ANSI_X3.4-1968").into(),
        declaring("").into(),
        declaring("utf8;").into(),
        format!("# \"Content-Type: text/plain; charset=CP1250\\n\"\n{POLISH}").into(),
        format!("\u{feff}{}", declaring("KLINGON")).into(),
        format!("\u{feff}{}", declaring("ISO-8859-2")).into(),
        utf16(format!("\u{feff}{POLISH}")),
        latin(declaring("ISO-8859-2")),
        latin(declaring("ISO-8859-2").replace("Content-Type", "Content-type")),
        // As `msgmerge --width 40` wraps it.
        latin(declaring("ISO-8859-2").replace("charset=", "\"\n\"charset=")),
        encoding_rs::WINDOWS_1250.encode(&declaring("CP1250")).0.into_owned(),
    ];
    let messages = [
        tr!("door" => "Open"),
        coins(22),
        tr!("A long text, wrapped.\nIts second line."),
        tr!("Last"),
    ];
    let wanted =
        ["Otwórz", "22 monety", "Długi tekst, zawinięty.\n# \"Drugi\"\twiersz\\", "Ostatnie"];
    for (index, file) in files.iter().enumerate() {
        let polish = speaking("pl", file);
        assert_eq!(messages.each_ref().map(|it| polish.text(it)), wanted, "file {index}");
    }
}

#[test]
fn fuzzy_empty_obsolete_and_previous_entries_translate_nothing() {
    let polish = speaking("pl", POLISH);
    for source in ["Close", "Empty", "Old", "Older"] {
        assert_eq!(polish.text(&Message::new(source)), source);
    }
    assert_eq!(kinds(&polish), [MissKind::Untranslated; 4]);
}

#[test]
fn a_fuzzy_flag_counts_in_each_way_that_gettext_takes_it() {
    let shown =
        |flags| speaking("pl", format!("{flags}\nmsgid \"a\" msgstr \"b\"")).text(&tr!("a"));
    for flags in ["#, c-format fuzzy", "#,fuzzy", "#! fuzzy", "#, c-format\n#= fuzzy, checked"] {
        assert_eq!(shown(flags), "a", "{flags}");
    }
    for comment in ["#", "# fuzzy", "#. fuzzy", "#, not-fuzzy"] {
        assert_eq!(shown(comment), "b", "{comment}");
    }
}

#[test]
fn windows_code_pages_go_by_the_names_that_gettext_has_for_them() {
    // The second byte of the Japanese and the Chinese letter is that of a backslash.
    let cases = [
        ("CP874", &b"\xa1"[..], "\u{e01}"),
        ("CP932", b"\x95\x5c", "\u{8868}"),
        ("cp949", b"\x8c\x63", "\u{b620}"),
        ("CP950", b"\xb3\x5c", "\u{8a31}"),
    ];
    for (charset, bytes, wanted) in cases {
        let header = format!(r#"msgid "" msgstr "Content-Type: text/plain; charset={charset}\n""#);
        let po = [header.as_bytes(), b"\nmsgid \"a\" msgstr \"", bytes, b"\""].concat();
        assert_eq!(speaking("ja", po).text(&tr!("a")), wanted);
    }
}

#[test]
fn an_index_may_have_spaces_and_a_backslash_joins_lines() {
    let po = "msgid \"{count} coin\" msgid_plural \"{count} coins\"
        msgstr [ 0 ] \"jed\\\nna\" msgstr[1]\"kil\\\r\nka\"";
    let polish = speaking("pl", po);
    assert_eq!([1, 2].map(|count| polish.text(&coins(count))), ["jedna", "kilka"]);
}

#[test]
fn every_escape_of_c_is_read() {
    let polish = speaking("pl", r#"msgid "a" msgstr "\a\b\f\n\r\t\v\\\"\'\?\1012\x41z\x0042""#);
    assert_eq!(polish.text(&tr!("a")), "\x07\x08\x0c\n\r\t\x0b\\\"'?A2AzB");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_the_cause() {
    let cases = [
        ("", "it is empty"),
        ("msgid \"a\"\n", "line 2, column 1: the file ends before `msgstr`"),
        ("<<<<<<< HEAD", "line 1, column 1: `msgid` should be here, in place of \"<<<<<<<\""),
        ("{\"Open\": \"Otwarte\"}", "line 1, column 1: `msgid` should be here"),
        ("msgid \"a\"\n\nmsgid \"b\"", "line 3, column 1: `msgstr` should be here"),
        ("msgid \"a\"\nmsgstr[0] \"b\"", "line 2, column 1: `msgstr` should be here"),
        ("msgid \"a\" msgid_plural \"b\"\nmsgstr \"c\"", "line 2, column 1: `msgstr[0]` should"),
        ("msgid \"a\"\nmsgstr “b”", "line 2, column 8: `msgstr` needs a text in straight quotes"),
        ("msgid \"a\nmsgstr \"b\"", "line 1, column 7: this text has no closing quote"),
        ("msgid \"a\"\nmsgstr \"C:\\games\"", "line 2, column 8: this text has an unknown escape"),
        ("msgid \"a\"\nmsgstr \"\\377\"", "line 2, column 1: these escapes are not UTF-8"),
        (
            "msgid \"a\" msgstr \"\"\nmsgid \"a\" msgstr \"\"",
            "line 2, column 1: this message is in",
        ),
        (
            &POLISH.replace("? 1 : 2", "? 1"),
            "line 3, column 1: `Plural-Forms` is not an expression",
        ),
        (&declaring("KLINGON"), "its charset, KLINGON, is unknown"),
    ];
    for (po, start) in cases {
        assert!(refusal(po).starts_with(start), "{}", refusal(po));
    }
    let undeclared = refusal(encoding_rs::WINDOWS_1250.encode(POLISH).0);
    assert!(undeclared.starts_with("line 8, column 19: this is not UTF-8"), "{undeclared}");
    assert!(refusal(b"\xde\x12\x04\x95\0\0\0\0").contains("compiled"));
}

#[test]
fn a_file_or_a_formula_past_its_limit_is_refused() {
    let error = Catalog::from_po(&vec![0; (32 << 20) + 1]).unwrap_err();
    assert!(matches!(error, LoadError::TooLarge { limit: 33_554_432, .. }));
    let nested = |depth| format!("msgid \"\" msgstr \"Plural-Forms:plural={}\"", "(".repeat(depth));
    assert!(refusal(nested(993)).contains("is not an expression"));
    assert!(refusal(nested(994)).contains("over 1,000 bytes"));
}
