//! ggrs's compression of inputs, as far as it takes to check it.
//!
//! Each input is two bytes of length, and then its difference from the one before. The whole is coded
//! as runs. ggrs's decoder allocates whatever length a run claims, and indexes past the end of one
//! that is cut short, so it is shown nothing that has not passed [`count_inputs`].

use super::input::Packed;

const HEADER: [u8; 2] = (Packed::BYTES as u16).to_le_bytes();
const RECORD: usize = HEADER.len() + Packed::BYTES;
/// ggrs gives up on a peer that has this many to acknowledge.
const MOST_INPUTS: usize = 129;

/// How many inputs there are, if they are all whole and there are not too many.
pub(super) fn count_inputs(mut coded: &[u8]) -> Option<u32> {
    let mut at = 0;
    let mut take = |byte: u8| {
        let is_right = HEADER.get(at % RECORD).is_none_or(|&expected| byte == expected);
        at += 1;
        is_right && at <= MOST_INPUTS * RECORD
    };
    while !coded.is_empty() {
        let run: u16;
        (run, coded) = postcard::take_from_bytes(coded).ok()?;
        let is_right = if run & 1 == 0 {
            coded.split_off(..usize::from(run >> 1))?.iter().all(|&byte| take(byte))
        } else {
            (0..run >> 2).all(|_| take(if run & 2 == 0 { 0 } else { 255 }))
        };
        if !is_right {
            return None;
        }
    }
    at.is_multiple_of(RECORD).then_some((at / RECORD) as u32)
}

/// So many inputs that are all zeros.
pub(super) fn blank_inputs(count: u32) -> Vec<u8> {
    let mut one = vec![(RECORD << 1) as u8 | 0x80, (RECORD >> 6) as u8];
    one.extend(HEADER);
    one.extend([0; Packed::BYTES]);
    one.repeat(count as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_inputs_are_counted_however_they_are_coded() {
        assert_eq!(count_inputs(&blank_inputs(3)), Some(3));
        // One byte as it is, and then a run of 65 zeros.
        assert_eq!(count_inputs(&[2, 64, 0x85, 2].repeat(MOST_INPUTS)), Some(129));
    }

    #[test]
    fn what_would_hurt_the_decoder_is_refused() {
        let a_terabyte = [0x81, 0x80, 0x80, 0x80, 0x80, 0x80, 1];
        let too_many = [2, 64, 0x85, 2].repeat(MOST_INPUTS + 1);
        let (cut_length, cut_bytes, cut_input) = ([0x80], [8, 64], [2, 64, 0x81, 2]);
        let wrong_size = [2, 63, 0x85, 2];
        for coded in [&a_terabyte[..], &too_many, &cut_length, &cut_bytes, &cut_input, &wrong_size]
        {
            assert_eq!(count_inputs(coded), None, "{coded:?}");
        }
    }
}
