use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use crate::*;

#[test]
fn a_slot_holds_a_version_a_time_a_summary_and_data() {
    let (storage, slots) = saved(&[1]);
    assert_eq!(slots.load("b"), Err(SaveError::Missing));
    let date = storage.date();
    slots_in(&storage, 4).save("b", &"quay".into(), &7).unwrap();
    let Save { version, time, summary, data, fault, .. } = slots_in(&storage, 4).load("b").unwrap();
    assert_eq!((version, time, &*summary, data, fault), (4, date, "quay", 7, None));
    assert!(time > Duration::ZERO);
}

#[test]
fn the_list_has_each_slot_of_its_group_once_whether_good_or_bad() {
    let (storage, slots) = saved(&[1, 2]);
    Slots::new(SaveFormat::new("game", 1), Arc::new(storage.clone()))
        .unwrap()
        .save("a", &(), &())
        .unwrap();
    storage.save("games-backup-c", &bytes_of(&storage, BACKUP)).unwrap();
    storage.save("games-latest-b", b"rubbish").unwrap();
    storage.save("games", b"something else").unwrap();
    let brief = |slot: Slot<String>| (slot.name, slot.save.ok().map(|it| (it.summary, it.fault)));
    let wanted = [
        ("a".into(), Some(("at 2".into(), None))),
        ("b".into(), None),
        ("c".into(), Some(("at 1".into(), Some(SaveError::Missing)))),
    ];
    assert_eq!(Vec::from_iter(slots.list().unwrap().into_iter().map(brief)), wanted);
}

#[test]
fn removing_a_slot_takes_its_backup_too() {
    let (storage, slots) = saved(&[1, 2]);
    (0..2).for_each(|_| slots.remove("a").unwrap());
    assert_eq!((loaded(&slots), storage.list()), (Err(SaveError::Missing), Ok(vec![])));
}

#[test]
fn any_name_is_text_and_never_a_path() {
    let (scratch, longest) = (Scratch::new("names"), "é".repeat(MAX_SLOT_NAME / 2));
    let slots = slots_in(&on_disk(scratch.0.join("saves")), 1);
    let mut names = [
        "../up",
        "a/b",
        "C:\\a",
        ".",
        "..",
        "CON",
        "a",
        "A",
        "a ",
        "%61",
        "\0\n",
        "{0}[b]",
        "backup-a",
        "a.dat",
        "セーブ",
        &longest,
    ];
    names.sort();
    for _ in 0..2 {
        names.iter().for_each(|name| slots.save(name, &name.to_string(), &0).unwrap());
    }
    let listed = slots.list().unwrap();
    assert!(listed.iter().map(|slot| &slot.name).eq(names));
    assert!(listed.into_iter().all(|slot| slot.save.unwrap().summary == slot.name));
    let count = |folder: &str| fs::read_dir(scratch.0.join(folder)).unwrap().count();
    assert_eq!([count(""), count("saves")], [1, names.len() * 2]);
}

#[test]
fn an_empty_or_long_name_and_an_odd_group_are_refused() {
    let (storage, slots) = saved(&[]);
    for name in ["", &"a".repeat(61)] {
        assert!(matches!(slots.save(name, &String::new(), &0), Err(SaveError::InvalidName(_))));
        assert!(matches!(slots.load(name), Err(SaveError::InvalidName(_))));
    }
    let group = |name| Slots::<(), ()>::new(SaveFormat::new(name, 1), Arc::new(storage.clone()));
    for name in ["", "games-latest", "abcdefghijklm"] {
        assert!(matches!(group(name), Err(SaveError::InvalidName(_))));
    }
    (0..2).for_each(|_| group("abcdefghijkl").unwrap().save(&"a".repeat(60), &(), &()).unwrap());
}

#[test]
fn every_serde_form_comes_back() {
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    #[serde(untagged)]
    enum Loose {
        Number(f32),
        Text(String),
    }
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct Odd {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        absent: Option<u8>,
        cells: BTreeMap<(i32, i32), Loose>,
        #[serde(flatten)]
        rest: BTreeMap<String, u64>,
    }

    let cells = [((0, -1), Loose::Number(f32::INFINITY)), ((1, 1), Loose::Text("é".repeat(5000)))];
    let odd = Odd { absent: None, cells: cells.into(), rest: [("most".into(), u64::MAX)].into() };
    let slots = Slots::new(SaveFormat::new("games", 1), Arc::new(MemoryStorage::new())).unwrap();
    slots.save("a", &(), &odd).unwrap();
    assert_eq!(slots.load("a").unwrap().data, odd);
}

#[test]
fn data_that_cannot_be_written_or_would_not_load_leaves_the_old_save() {
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    enum Data {
        Plain,
        Nested(Box<Data>),
        #[serde(serialize_with = "refuse")]
        Refusing(u8),
        Lopsided {
            #[serde(skip_serializing_if = "Vec::is_empty")]
            items: Vec<u8>,
        },
    }
    fn refuse<S: Serializer>(_: &u8, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom("not today"))
    }

    let slots = Slots::new(SaveFormat::new("games", 1), Arc::new(MemoryStorage::new())).unwrap();
    slots.save("a", &(), &Data::Plain).unwrap();
    let deep = (0..256).fold(Data::Plain, |inner, _| Data::Nested(inner.into()));
    let cases = [
        (Data::Refusing(0), "not today"),
        (Data::Lopsided { items: vec![] }, "missing field `items`"),
        (deep, "it nests over 256 deep"),
    ];
    for (data, cause) in cases {
        assert_eq!(slots.save("a", &(), &data), Err(SaveError::Unwritable(cause.into())));
    }
    assert_eq!(slots.load("a").unwrap().data, Data::Plain);
}
