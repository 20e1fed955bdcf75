use crate::*;

#[test]
fn a_save_that_is_cut_anywhere_says_so_and_the_last_good_one_loads() {
    let (storage, slots) = saved(&[1, 2]);
    let whole = bytes_of(&storage, LATEST);
    for found in 0..whole.len() {
        storage.save(LATEST, &whole[..found]).unwrap();
        let expected = if found < 32 { 32 } else { whole.len() as u64 };
        let fault = SaveError::CutShort { found: found as u64, expected };
        assert_eq!(loaded(&slots), Ok((1, Some(fault))));
    }
}

#[test]
fn any_flipped_bit_or_added_byte_is_found_and_is_never_taken_for_a_later_version() {
    let (storage, slots) = saved(&[1, 2]);
    let whole = bytes_of(&storage, LATEST);
    for bit in 0..=whole.len() * 8 {
        let mut bytes = whole.clone();
        match bytes.get_mut(bit / 8) {
            Some(byte) => *byte ^= 1 << (bit % 8),
            None => bytes.push(0),
        }
        storage.save(LATEST, &bytes).unwrap();
        match loaded(&slots) {
            Ok((1, Some(SaveError::Corrupt(_)))) => {}
            // A greater length is all that a cut file shows.
            Ok((1, Some(SaveError::CutShort { .. }))) if (8..16).contains(&(bit / 8)) => {}
            other => panic!("bit {bit}: {other:?}"),
        }
    }
}

#[test]
fn with_no_good_copy_the_error_is_the_latest_ones_unless_that_is_missing() {
    let (storage, slots) = saved(&[]);
    storage.save(BACKUP, b"WW").unwrap();
    assert_eq!(loaded(&slots), Err(SaveError::CutShort { found: 2, expected: 32 }));
    storage.save(LATEST, b"{}").unwrap();
    assert_eq!(loaded(&slots), Err(SaveError::Corrupt("it does not start as a save does")));
}

#[test]
fn only_a_whole_save_becomes_the_backup() {
    let (storage, slots) = saved(&[1, 2, 3]);
    storage.save(LATEST, b"rubbish").unwrap();
    slots.save("a", &String::new(), &4).unwrap();
    assert_eq!(loaded(&slots), Ok((4, None)));
    storage.remove(LATEST).unwrap();
    assert_eq!(loaded(&slots), Ok((2, Some(SaveError::Missing))));
}

#[test]
fn a_storage_that_fills_up_at_either_write_leaves_the_old_save() {
    for room in [0, 1] {
        let slots = slots_in(&Disk::with_room(1 + room), 1);
        slots.save("a", &String::new(), &1).unwrap();
        assert!(matches!(slots.save("a", &String::new(), &2), Err(SaveError::Storage(_))));
        assert_eq!(loaded(&slots), Ok((1, None)));
    }
}
