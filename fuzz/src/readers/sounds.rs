//! WAV files, which are the sounds whose structure we read ourselves.

use warpweft_audio::Pcm;

/// Reads `input` as a WAV file, whatever its first twelve bytes say.
pub fn wav(input: &[u8]) -> bool {
    let file = [b"RIFF\0\0\0\0WAVE", input.get(12..).unwrap_or_default()].concat();
    let Ok(pcm) = Pcm::decode(&file) else { return false };
    assert_eq!(pcm.samples().len(), pcm.frames() * pcm.channels() as usize);
    assert!(pcm.frames() > 0 && pcm.rms().is_finite());
    true
}
