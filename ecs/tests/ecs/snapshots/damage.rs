//! Bytes that are cut short, changed, too new, or no snapshot at all.

use super::kit::*;

fn sample() -> Vec<u8> {
    bytes_of(&basic_codecs(), &family().0)
}

#[track_caller]
fn refuse(bytes: &[u8]) -> SnapshotError {
    let codecs = basic_codecs();
    refusal(&codecs, &mut family().0, |world| world.load(codecs.read(bytes)?))
}

#[test]
fn bytes_cut_at_any_length_are_called_cut_short() {
    let bytes = sample();
    for cut in 0..bytes.len() {
        let (error, whole) =
            (refuse(&bytes[..cut]), if cut < HEADER { HEADER } else { bytes.len() });
        assert_says(&error, &["cut short", &format!("{cut} bytes of at least {whole}")]);
        assert_matches!(error, SnapshotError::CutShort { .. });
    }
}

#[test]
fn any_byte_flipped_is_called_corrupt_unless_it_is_of_the_signature() {
    let bytes = sample();
    for (at, flip) in (0..bytes.len()).flat_map(|at| [0x01, 0x80, 0xff].map(|flip| (at, flip))) {
        let mut bytes = bytes.clone();
        bytes[at] ^= flip;
        match refuse(&bytes) {
            SnapshotError::NotASnapshot => assert!(at < 4),
            error @ SnapshotError::Corrupt { .. } => assert_says(&error, &["corrupt", "CRC"]),
            other => panic!("byte {at}: {other}"),
        }
    }
}

#[test]
fn bytes_after_the_end_are_called_corrupt() {
    let longer = [&sample()[..], &[0; 3]].concat();
    assert_says(&refuse(&longer), &["corrupt", "3 bytes follow"]);
    assert_says(&refuse(&sealed(&longer[HEADER..])), &["corrupt", "bytes follow"]);
}

#[test]
fn a_body_cut_at_any_length_behind_a_good_header_is_called_corrupt() {
    let bytes = sample();
    for cut in HEADER..bytes.len() {
        assert_matches!(refuse(&sealed(&bytes[HEADER..cut])), SnapshotError::Corrupt { .. });
    }
}

#[test]
fn some_other_file_is_called_that() {
    let text = json_of(&basic_codecs(), &family().0).to_string();
    for bytes in [text.as_bytes(), b"\x89PNG\r\n\x1a\n", b"x", &[0; 64]] {
        assert_matches!(refuse(bytes), SnapshotError::NotASnapshot);
    }
    assert_says(&refuse(text.as_bytes()), &["not a snapshot", "Codecs::deserialize"]);
}

#[test]
fn a_later_format_is_called_too_new_whatever_else_it_holds() {
    let (codecs, mut document) = (basic_codecs(), json_of(&basic_codecs(), &family().0));
    // Every field keeps its name, and has another form.
    document.as_object_mut().unwrap().values_mut().for_each(|value| *value = json!(2));
    let errors = [
        refuse(&sealed(&[2, 0xff, 0xff, 0xff])),
        codecs.deserialize(&document).unwrap_err(),
        read_text(&codecs, &document.to_string()).unwrap_err(),
    ];
    for error in errors {
        assert_says(&error, &["too new", "version 2", "up to 1", "update"]);
        assert_matches!(error, SnapshotError::TooNew { found: 2, known: 1 });
    }
}

#[test]
fn text_cut_at_any_length_is_refused_with_the_formats_own_message() {
    let codecs = basic_codecs();
    let text = serde_json::to_string(&codecs.save(&family().0).unwrap()).unwrap();
    for cut in 0..text.len() {
        let error = read_text(&codecs, &text[..cut]).unwrap_err();
        assert_says(&error, &["at line 1 column"]);
        assert_matches!(error, SnapshotError::Corrupt { .. } | SnapshotError::InvalidValue { .. });
    }
}

#[test]
#[cfg_attr(miri, ignore = "it loads thousands of snapshots")]
fn any_byte_changed_behind_a_good_crc_is_refused_or_gives_a_sound_world() {
    let (codecs, (source, entities)) = (basic_codecs().with_limit(1 << 20), family());
    let some = codecs.save_entities(&source, entities).unwrap().to_bytes().unwrap();
    let mut accepted = 0;
    for bytes in [sample(), some] {
        for (at, bit) in (0..bytes.len() - HEADER).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
            let mut body = bytes[HEADER..].to_vec();
            body[at] ^= 1 << bit;
            let (read, mut world) = (|| codecs.read(&sealed(&body)), family().0);
            if read().and_then(|snapshot| world.load(snapshot)).is_err() {
                assert_eq!(bytes_of(&codecs, &world), sample());
                continue;
            }
            accepted += 1;
            world.merge(read().unwrap()).unwrap();
            assert_eq!(loaded(snapshot_of(&codecs, &world)).checksum(), world.checksum());
            matching::<()>(&world).into_iter().for_each(|entity| _ = world.despawn(entity));
            assert_eq!(world.stats().rows, 0);
        }
    }
    assert!(accepted > 100);
}
