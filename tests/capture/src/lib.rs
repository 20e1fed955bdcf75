//! Records what a sound backend really plays, and measures it. Both backends run the same [`checks`].
//!
//! ALSA reads its configuration once, from the environment. So each check runs again in a process of its
//! own, whose only device writes to a file and to a private PulseAudio server. The server sets the pace,
//! and the file has every sample however busy the machine is.

pub mod checks;
mod delay;
mod game;
mod measure;
mod studio;

pub use delay::print_delay;
pub use game::only_warning;
pub use measure::{level, pitch, sine};
pub use studio::{ONLY_48_KHZ, RECORDING, with_alsa};

/// A test for each of the [`checks`].
#[macro_export]
macro_rules! tests {
    (open: $open:expr) => {
        $crate::tests! { $open;
            a_tone_keeps_its_pitch();
            pan_and_distance_set_the_levels();
            a_far_sound_is_quiet_from_its_first_sample_and_muffled();
            a_loop_has_no_gap_and_ends_with_its_entity();
            a_crossfade_has_no_click();
            a_steady_frame_with_ten_voices_allocates_nothing();
        }

        #[test]
        #[ignore = "needs ALSA and PulseAudio"]
        fn it_conforms() {
            $crate::with_alsa($crate::RECORDING, || $crate::checks::it_conforms(|| $open.unwrap()));
        }

        #[test]
        #[ignore = "needs ALSA"]
        fn with_no_device_a_game_runs_on_after_one_warning() {
            $crate::with_alsa("", || {
                let warning = $crate::only_warning($open);
                assert!(warning.contains("no usable sound device"), "{warning}");
            });
        }
    };
    ($open:expr; $($check:ident();)*) => {$(
        #[test]
        #[ignore = "needs ALSA and PulseAudio"]
        fn $check() {
            $crate::with_alsa($crate::RECORDING, || $crate::checks::$check($open.unwrap()));
        }
    )*};
}
