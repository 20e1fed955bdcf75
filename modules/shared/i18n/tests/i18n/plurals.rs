use crate::*;

/// A catalogue whose forms are their own numbers.
fn numbered(code: &'static str, forms: usize, formula: &str) -> Languages {
    let header = match formula {
        "" => String::new(),
        _ => format!("Plural-Forms: nplurals={forms}; plural={formula};\\n"),
    };
    let forms = String::from_iter((0..forms).map(|form| format!("msgstr[{form}] \"{form}\"\n")));
    let entry = "msgid \"{count} coin\" msgid_plural \"{count} coins\"";
    speaking(code, format!("msgid \"\" msgstr \"{header}\"\n{entry}\n{forms}"))
}

fn texts<const N: usize>(languages: &Languages, counts: [i64; N]) -> [String; N] {
    counts.map(|count| languages.text(&coins(count)))
}

#[test]
fn english_has_a_singular_for_one_alone() {
    let wanted = ["0 coins", "1 coin", "2 coins", "21 coins", "-1 coin"];
    assert_eq!(texts(&Languages::default(), [0, 1, 2, 21, -1]), wanted);
}

#[test]
fn polish_has_three_forms() {
    let wanted =
        ["0 monet", "jedna moneta", "2 monety", "5 monet", "12 monet", "21 monet", "22 monety"];
    assert_eq!(texts(&speaking("pl", POLISH), [0, 1, 2, 5, 12, 21, 22]), wanted);
}

#[test]
fn arabic_has_six_forms() {
    let arabic = speaking("ar", include_bytes!("../files/ar.po"));
    let wanted = ["لا عملات", "عملة واحدة", "عملتان", "3 عملات", "11 عملةً", "102 عملة", "110 عملات"];
    assert_eq!(texts(&arabic, [0, 1, 2, 3, 11, 102, 110]), wanted);
}

#[test]
fn japanese_has_one_form() {
    // The file is in Shift JIS, where the second byte of 表 is a backslash.
    let japanese = speaking("ja", include_bytes!("../files/ja.po"));
    assert_eq!(texts(&japanese, [1, 5]), ["コイン1枚を表示", "コイン5枚を表示"]);
}

#[test]
fn with_no_formula_cldr_chooses_the_forms_that_gettext_would() {
    let slavic = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";
    let languages = [
        ("de", 2, "n != 1"),
        ("fr", 2, "(n > 1)"),
        ("pt_BR", 2, "n>1"),
        ("pt-PT", 2, "n!=1"),
        ("ja", 1, "0"),
        ("cs", 3, "(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2"),
        ("pl", 3, &format!("n==1 ? 0 : {slavic}")),
        ("sr@latin", 3, &format!("n%10==1 && n%100!=11 ? 0 : {slavic}")),
        ("ar", 6, "n<3 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"),
        // Some translation services write a form for each of CLDR's categories.
        ("cs", 4, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 3"),
        ("fr", 3, "n<2 ? 0 : n%1000000==0 ? 1 : 2"),
    ];
    for (code, forms, formula) in languages {
        let [gettext, cldr, blank] =
            [formula, "", "EXPRESSION"].map(|it| numbered(code, forms, it));
        for message in (-3..230).chain([1_000_000, i64::MIN]).map(coins) {
            let wanted = gettext.text(&message);
            assert_eq!(
                [&cldr, &blank].map(|it| it.text(&message)),
                [&*wanted; 2],
                "{code} {message:?}"
            );
        }
        assert_eq!(kinds(&gettext), []);
    }
}

#[test]
fn the_files_formula_wins_where_its_order_is_not_cldrs() {
    let latvian = numbered("lv", 3, "(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2)");
    assert_eq!(texts(&latvian, [0, 1, 2]), ["2", "0", "1"]);
}

#[test]
fn a_formula_has_the_precedence_of_c() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("9 - n - 2", 3),
        ("n / 2 % 3", 2),
        ("!n + !!n", 1),
        ("1 || 0 && 0", 1),
        ("0 == n < 2", 1),
        ("n ? 0 ? 1 : 2 : 3", 2),
    ];
    for (formula, form) in cases {
        assert_eq!(texts(&numbered("de", 8, formula), [4]), [form.to_string()], "{formula}");
    }
}

#[test]
fn a_form_that_is_absent_empty_or_wrong_falls_back_alone() {
    assert_eq!(texts(&numbered("de", 2, "4 / n"), [0, 1, 4]), ["0 coins", "1 coin", "1"]);
    let polish =
        speaking("pl", POLISH.replace("jedna moneta", "").replace("{count} monety", "{n}"));
    assert_eq!(texts(&polish, [1, 2, 5]), ["1 coin", "2 coins", "5 monet"]);
    assert_eq!(kinds(&polish), [MissKind::Untranslated, MissKind::WrongPlaceholder]);
}

#[test]
fn an_entry_from_before_a_text_gained_or_lost_its_plural_is_not_used() {
    let polish = speaking("pl", POLISH);
    assert_eq!(polish.text(&tr!("a key" | "keys", count = 2)), "keys");
    assert_eq!(polish.text(&tr!("{count} coin", count = 5)), "5 coin");
    assert_eq!(kinds(&polish), [MissKind::Untranslated; 2]);
}

#[test]
fn the_sources_own_language_chooses_between_its_two_texts() {
    assert_eq!(texts(&Languages::new("fr").unwrap(), [0, 1, 2]), ["0 coin", "1 coin", "2 coins"]);
    assert_eq!(texts(&speaking("fr", "msgid \"\" msgstr \"\""), [0]), ["0 coins"]);
}
