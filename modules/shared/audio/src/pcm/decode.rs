//! Sound files, through symphonia.

use std::io::{Cursor, ErrorKind};
use std::panic::catch_unwind;

use serde::{Deserialize, Serialize};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};
use warpweft_assets::LoadError;
use warpweft_runtime::PureJob;

use super::{Pcm, check_size, riff};

const UNKNOWN: &str = "it is not a WAV, Ogg Vorbis, FLAC or MP3 file";

/// The job that makes a [`Pcm`] of a file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Decode(Vec<u8>);

impl From<Vec<u8>> for Decode {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }
}

impl PureJob for Decode {
    type Output = Result<Pcm, LoadError>;

    fn run(self) -> Self::Output {
        Pcm::decode(&self.0)
    }
}

impl Pcm {
    /// Whether a file starts as one that [`decode`](Self::decode) reads.
    pub fn recognizes(bytes: &[u8]) -> bool {
        // An MP3 with no tag starts with a frame of layer 3.
        let is_frame = matches!(bytes, [0xff, second, ..] if second & 0xe6 == 0xe2);
        let starts = [&b"OggS"[..], b"fLaC", b"ID3"];
        is_frame || riff::is_wave(bytes) || starts.iter().any(|start| bytes.starts_with(start))
    }

    /// Decodes a WAV, Ogg Vorbis, FLAC or MP3 file, at its own rate and with its own channels.
    ///
    /// # Errors
    /// If it is none of those, or is damaged, empty or past the limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, LoadError> {
        let plain = riff::is_wave(bytes).then(|| riff::plain(bytes)).transpose()?;
        let (bytes, frames) = plain.as_ref().map_or((bytes, None), |it| (&it.bytes, it.frames));
        // With overflow checks on, symphonia panics at some damaged samples.
        catch_unwind(|| decode(bytes, frames))
            .unwrap_or_else(|_| Err(LoadError::invalid("it is damaged; export it again")))
    }
}

/// What is past `frames` is an encoder's padding.
fn decode(bytes: &[u8], frames: Option<usize>) -> Result<Pcm, LoadError> {
    if bytes.is_empty() {
        return Err(LoadError::invalid("it is empty"));
    }
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let reader = get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut reader = reader.map_err(|error| match Pcm::recognizes(bytes) {
        true => explain(error),
        false => LoadError::invalid(UNKNOWN),
    })?;
    let mut sound = Gathered::default();
    while sound.read_stream(&mut *reader)? {}
    let [rate, channels] = sound.format.unwrap_or_default();
    sound.samples.truncate(frames.map_or(usize::MAX, |frames| frames * channels as usize));
    Pcm::new(rate, channels, sound.samples).map_err(LoadError::invalid)
}

#[derive(Default)]
struct Gathered {
    /// The rate and the channels.
    format: Option<[u32; 2]>,
    samples: Vec<f32>,
}

impl Gathered {
    /// Returns whether another stream follows, as in Ogg files that have been joined.
    fn read_stream(&mut self, reader: &mut dyn FormatReader) -> Result<bool, LoadError> {
        let track = reader.default_track(TrackType::Audio);
        let found = track.map(|track| (track.id, track.num_frames, &track.codec_params));
        let Some((id, stated, Some(CodecParameters::Audio(codec)))) = found else {
            return Err(LoadError::invalid("it has no sound track"));
        };
        // An MP3 is a run of frames that may be cut anywhere, and its length is often a guess.
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        let stated = stated.filter(|_| !is_mp3);
        if let (Some(frames), Some(rate), Some(channels)) =
            (stated, codec.sample_rate, &codec.channels)
        {
            check_size(rate, channels.count() as u32, frames as f64).map_err(LoadError::invalid)?;
        }
        let mut decoder =
            get_codecs().make_audio_decoder(codec, &Default::default()).map_err(explain)?;

        let (mut frames, mut block) = (0, Vec::new());
        let has_more = loop {
            let packet = match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == id => packet,
                Ok(Some(_)) => continue,
                Ok(None) => break false,
                Err(Error::ResetRequired) => break true,
                Err(Error::IoError(_)) if is_mp3 => break false,
                Err(error) => return Err(explain(error)),
            };
            let decoded = match decoder.decode(&packet) {
                Err(Error::DecodeError(_) | Error::IoError(_)) if is_mp3 => continue,
                other => other.map_err(explain)?,
            };
            decoded.copy_to_vec_interleaved(&mut block);
            // A Vorbis stream's last packet runs on past its end.
            let wanted = stated.map_or(u64::MAX, |stated| stated - frames);
            let kept = wanted.min(decoded.frames() as u64);
            let format = [decoded.spec().rate(), decoded.num_planes() as u32];
            self.add(format, &block[..kept as usize * decoded.num_planes()])?;
            frames += kept;
        };
        match stated {
            Some(stated) if frames < stated => Err(LoadError::invalid(format!(
                "it is damaged or cut short, and holds {frames} of its {stated} frames"
            ))),
            _ => Ok(has_more),
        }
    }

    fn add(&mut self, format @ [rate, channels]: [u32; 2], block: &[f32]) -> Result<(), LoadError> {
        if *self.format.get_or_insert(format) != format {
            return Err(LoadError::invalid(
                "its rate or its channels change partway; export it again",
            ));
        }
        let frames = (self.samples.len() + block.len()) as f64 / f64::from(channels);
        check_size(rate, channels, frames).map_err(LoadError::invalid)?;
        self.samples.extend_from_slice(block);
        Ok(())
    }
}

fn explain(error: Error) -> LoadError {
    LoadError::invalid(match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "it is cut short; export it again".into()
        }
        Error::Unsupported(what) => {
            format!("it cannot be read ({what}); save it as PCM WAV, Ogg Vorbis, FLAC or MP3")
        }
        other => format!("it is damaged ({other}); export it again"),
    })
}
