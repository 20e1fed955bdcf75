//! `files/make.sh` makes the files that these read.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::*;

const OGG: &[u8] = include_bytes!("../files/tone.ogg");
const SHORT_OGG: &[u8] = include_bytes!("../files/short.ogg");
const FLAC: &[u8] = include_bytes!("../files/tone.flac");
const MP3: &[u8] = include_bytes!("../files/tone.mp3");
const ADPCM: &[u8] = include_bytes!("../files/adpcm.wav");

/// A half and a negative quarter, in 16 bits.
const TWO: [u8; 4] = [0x00, 0x40, 0x00, 0xe0];

fn plain() -> Vec<u8> {
    riff(&[chunk(b"fmt ", &format(1, 1, 22_050, 16)), chunk(b"data", &TWO)])
}

fn with_word(mut file: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    file
}

#[track_caller]
fn assert_plain(file: &[u8]) {
    assert_eq!(Pcm::decode(file), Ok(Pcm::new(22_050, 1, [0.5, -0.25]).unwrap()));
}

fn refusal(file: &[u8]) -> String {
    Pcm::decode(file).unwrap_err().to_string()
}

#[test]
fn each_format_gives_its_tone() {
    for (file, slack) in [(OGG, 0), (FLAC, 0), (MP3, 2304), (ADPCM, 0)] {
        let pcm = Pcm::decode(file).unwrap();
        assert!(Pcm::recognizes(file) && (pcm.rate(), pcm.channels()) == (RATE, 2));
        assert!((11_025..=11_025 + slack).contains(&pcm.frames()), "{pcm:?}");
        for (side, hertz) in [(0, 440.0), (1, 660.0)] {
            let side = Vec::from_iter(pcm.samples().iter().skip(side).step_by(2).copied());
            assert_close(strength(&side[2000..10_000], hertz), 0.5, 0.03);
        }
    }
}

#[test]
fn a_short_vorbis_file_has_the_frames_of_its_last_granule_position() {
    assert_eq!(Pcm::decode(SHORT_OGG).unwrap().frames(), 700);
}

#[test]
fn a_wav_of_24_bits_with_a_fmt_chunk_of_40_bytes_plays() {
    let extension = b"\x16\0\x18\0\x04\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    for kind in [1, 0xfffe] {
        let long = [&format(kind, 1, 22_050, 24)[..], extension].concat();
        assert_plain(&riff(&[chunk(b"fmt ", &long), chunk(b"data", &[0, 0, 0x40, 0, 0, 0xe0])]));
    }
}

#[test]
fn a_wrong_mask_of_speakers_does_not_matter_and_absurd_counts_are_named() {
    let extension = b"\x16\0\x10\0\0\0\0\0\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let long = [&format(0xfffe, 1, 22_050, 16)[..], extension].concat();
    for mask in [0, 3, 1 << 31] {
        assert_plain(&with_word(riff(&[chunk(b"fmt ", &long), chunk(b"data", &TWO)]), 40, mask));
    }
    let longer = [&long[..], b"fmt \x10\0\0\0", &[0xff; 16]].concat();
    assert_plain(&riff(&[chunk(b"fmt ", &longer), chunk(b"data", &TWO)]));
    let crowded = with_word(plain(), 20, 0xffff_0001);
    assert_eq!(refusal(&crowded), "the number of channels is 65535; keep it from 1 to 32");
    assert!(refusal(&with_word(plain(), 32, 0x4000_0002)).contains("bits in a sample is 16384"));
}

#[test]
fn an_extensible_wav_reads_as_the_kind_that_it_names() {
    for (kind, channels, bits) in [(1, 20, 16), (3, 1, 32), (6, 1, 8), (7, 2, 8)] {
        // It states no valid bits.
        let guid = b"\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
        let extension = [&b"\x16\0\0\0\0\0\0\0"[..], &[kind as u8], guid].concat();
        let long = [format(0xfffe, channels, RATE, bits), extension].concat();
        let [short, long] = [format(kind, channels, RATE, bits), long]
            .map(|fmt| Pcm::decode(&riff(&[chunk(b"fmt ", &fmt), chunk(b"data", &[0x3e; 40])])));
        assert_eq!(long.unwrap(), short.unwrap());
    }
}

#[test]
fn an_rf64_file_has_the_size_of_its_samples_in_a_chunk_of_its_own() {
    let sizes =
        chunk(b"ds64", &[[0_u64, 4, 2].map(u64::to_le_bytes).concat(), vec![0; 4]].concat());
    let data = with_word(chunk(b"data", &TWO), 4, u32::MAX);
    let fmt = chunk(b"fmt ", &format(1, 1, 22_050, 16));
    let file = riff(&[sizes, fmt, data, chunk(b"LIST", b"INFO")]);
    for start in [b"RF64", b"BW64"] {
        assert_plain(&[&start[..], &[0xff; 4], &file[8..]].concat());
    }
}

#[test]
fn adpcm_keeps_a_short_last_block_and_ends_where_its_fact_chunk_says() {
    // A block of 256 bytes, and one of 100.
    for (kind, whole, short) in [(0x11, 505, 193), (2, 500, 188)] {
        let fmt = chunk(b"fmt ", &with_word(format(kind, 1, RATE, 4), 12, 4 << 16 | 256));
        let frames = |stated: u32| {
            let (fact, data) = (chunk(b"fact", &stated.to_le_bytes()), chunk(b"data", &[0; 356]));
            Pcm::decode(&riff(&[fmt.clone(), fact, data])).unwrap().frames()
        };
        assert_eq!(frames(600), 600);
        assert_eq!([0, 100, 9000].map(frames), [whole + short; 3]);
    }
}

#[test]
fn a_wav_whose_riff_size_is_wrong_plays() {
    let right = plain().len() as u32 - 8;
    for size in [right, right - 8, right + 8, 0, u32::MAX] {
        assert_plain(&with_word(plain(), 4, size));
    }
}

#[test]
fn a_wav_that_was_piped_or_never_closed_plays_to_its_end() {
    for size in [0, 0x7fff_f000, u32::MAX] {
        assert_plain(&with_word(plain(), 40, size));
    }
}

#[test]
fn tags_stray_bytes_and_the_order_of_chunks_do_not_matter() {
    let (fmt, data) = (format(1, 1, 22_050, 16), chunk(b"data", &TWO));
    let (odd, broken) = (chunk(b"bext", b"odd"), chunk(b"LIST", b"INFOINAM\xff\xff\0\0"));
    assert_plain(&riff(&[odd, broken.clone(), chunk(b"fmt ", &fmt), data.clone(), broken]));
    assert_plain(&riff(&[data.clone(), chunk(b"fmt ", &fmt)]));
    assert_plain(&riff(&[chunk(b"fmt ", &[&fmt[..], &[2, 0, 9, 9]].concat()), data.clone()]));
    assert_plain(&riff(&[chunk(b"fmt ", &format(1, 1, 22_050, 12)), data]));
}

#[test]
fn a_tag_before_an_mp3_or_a_flac_is_passed_over() {
    // Its picture looks like the start of other files.
    let picture = b"\xff\xfb\x90\0OggS".repeat(12);
    let tag = [&b"ID3\x04\0\0\0\0\0\x6aAPIC\0\0\0\x60\0\0"[..], &picture].concat();
    for file in [MP3, FLAC] {
        assert_eq!(Pcm::decode(&[&tag, file].concat()).unwrap(), Pcm::decode(file).unwrap());
    }
}

#[test]
fn ogg_files_that_were_joined_play_one_after_the_other() {
    let frames = Pcm::decode(&[OGG, SHORT_OGG].concat()).unwrap().frames();
    assert_eq!(frames, 11_025 + 700);
}

#[test]
fn a_file_that_is_empty_or_of_another_kind_says_so() {
    assert_eq!(refusal(b""), "it is empty");
    assert_eq!(refusal(b"<html>Not found</html>"), "it is not a WAV, Ogg Vorbis, FLAC or MP3 file");
    assert!(refusal(&wav(RATE, 1, &[])).starts_with("it has no samples"));
    let tagged = [wav(RATE, 1, &[]), chunk(b"LIST", b"INFO")].concat();
    assert!(refusal(&tagged).starts_with("it has no samples"));
    assert!(refusal(&plain()[..30]).contains("no whole `fmt` chunk"));
    let gsm = riff(&[chunk(b"fmt ", &format(0x31, 1, 8000, 8)), chunk(b"data", &TWO)]);
    assert!(refusal(&gsm).ends_with("save it as PCM WAV, Ogg Vorbis, FLAC or MP3"));
    assert!(!Pcm::recognizes(b"\xff\xfe{\0") && !Pcm::recognizes(b"\xff\xd8\xff\xe0"));
}

#[test]
fn a_file_that_is_cut_short_is_refused_unless_it_is_an_mp3() {
    for file in [OGG, FLAC, ADPCM] {
        for kept in [20, file.len() / 2, file.len() - 10] {
            let cause = refusal(&file[..kept]);
            assert!(cause.contains("cut short") || cause.contains("no whole"), "{kept}: {cause}");
        }
    }
    assert!(Pcm::decode(&MP3[..MP3.len() / 2]).unwrap().frames() > 4000);
}

#[test]
fn bad_numbers_and_sizes_past_the_limits_are_refused() {
    assert!(refusal(&wav(RATE, 1, &[0.0, f32::NAN])).contains("sample is NaN"));
    assert_eq!(
        refusal(&wav(1, 1, &[0.0; 1201])),
        "the length in seconds is 1201; keep it from 0 to 1200"
    );
    for file in [wav(0, 1, &[0.0]), wav(RATE, 0, &[0.0]), wav(u32::MAX, 1, &[0.0])] {
        assert!(Pcm::decode(&file).is_err());
    }
    // The header alone says that it is too long.
    let mut endless = FLAC.to_vec();
    endless[22..26].fill(0x7f);
    let heap =
        allocation_counter::measure(|| assert!(refusal(&endless).contains("length in seconds")));
    assert!(heap.bytes_max < 1 << 20);

    assert_eq!(Pcm::new(RATE, 2, [0.0; 3]), Err(SoundError::Ragged(3)));
    let bytes = postcard::to_allocvec(&(RATE, 0_u32, vec![0.0_f32])).unwrap();
    assert!(postcard::from_bytes::<Pcm>(&bytes).is_err());
}

#[test]
fn resampling_48_to_44_khz_keeps_80_db_of_signal_to_noise() {
    for hertz in [50.0, 440.0, 1000.0, 5000.0, 10_000.0, 15_000.0, 18_000.0] {
        let pcm = Pcm::new(48_000, 1, sine(hertz, 48_000, 9600)).unwrap().resampled(RATE).unwrap();
        let ideal = sine(hertz, RATE, 8820);
        let noise = Vec::from_iter(ideal.iter().zip(&**pcm.samples()).map(|(a, b)| a - b));
        let decibels = 20.0 * (rms(&ideal) / rms(&noise)).log10();
        println!("{hertz} Hz: {decibels:.1} dB");
        assert!(pcm.frames() == 8820 && decibels >= 80.0);
    }
}

#[test]
fn what_the_new_rate_cannot_hold_is_removed_and_channels_stay_apart() {
    for (rate, hertz) in [(48_000, 22_500.0), (192_000, 30_000.0)] {
        let frames = sine(hertz, rate, rate as usize / 10).into_iter().flat_map(|it| [it, 0.25]);
        let pcm = Pcm::new(rate, 2, Vec::from_iter(frames)).unwrap().resampled(RATE).unwrap();
        let is_right = |&[left, right]: &[f32; 2]| left.abs() < 5e-5 && (right - 0.25).abs() < 2e-5;
        assert!(pcm.samples().as_chunks().0.iter().all(is_right));
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_played(
        mut file in select(vec![plain(), SHORT_OGG.into(), FLAC.into(), MP3.into(), ADPCM.into()]),
        edits in prop::collection::vec((any::<Index>(), any::<bool>(), any::<u8>()), 1..4),
    ) {
        for (place, is_in_header, byte) in edits {
            let reach = if is_in_header { file.len().min(64) } else { file.len() };
            file[place.index(reach)] = byte;
        }
        if let Ok(pcm) = Pcm::decode(&file) {
            prop_assert!(pcm.frames() > 0 && pcm.rms().is_finite());
        }
    }
}
