//! Keeping every frame's input, to play the game again.

mod playback;
mod recorder;

use std::fmt;

use serde::{Deserialize, Serialize};
use warpweft_backend_api::PlatformEvent;
use warpweft_runtime::SceneChanged;

pub use playback::{Playback, PlaybackModule};
pub use recorder::RecorderModule;

use crate::InputError;

const MAGIC: [u8; 4] = *b"WWIR";
const VERSION: u32 = 1;
/// The magic, the version and the body's CRC-32.
const HEADER_BYTES: usize = 12;
const MOST_BYTES: usize = 64 << 20;
const MOST_EVENTS_A_FRAME: usize = 65_536;
/// No entry takes more.
const ENTRY_BYTES: usize = 32;
const WHAT: &str = "recording";

/// The body is these, one after another, in postcard's form.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Entry {
    /// The window's size and pixel ratio at the start.
    Window([u32; 2], f32),
    /// An event of the next frame.
    Event(PlatformEvent),
    /// A frame of this many seconds.
    Frame(f32),
    /// A scene has entered or failed to, as the last frame ended.
    SceneSettled,
}

impl Entry {
    /// Takes the first entry off `bytes`.
    fn take(bytes: &mut &[u8]) -> Result<Self, postcard::Error> {
        let (entry, rest) = postcard::take_from_bytes(bytes)?;
        *bytes = rest;
        Ok(entry)
    }
}

/// The length of each frame of a game, and what the platform reported in it. With a
/// [`RecorderModule`] it is a service, which grows as the game goes on.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Recording {
    body: Vec<u8>,
    frames: u64,
}

impl Recording {
    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// As a file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [MAGIC, VERSION.to_le_bytes(), crc32fast::hash(&self.body).to_le_bytes()];
        [header.as_flattened(), &self.body].concat()
    }

    /// Reads a file of up to 64 MiB, and checks all of it.
    ///
    /// # Errors
    /// [`InputError::Corrupt`], [`InputError::TooNew`] or [`InputError::TooLarge`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        InputError::check_size(WHAT, bytes.len(), MOST_BYTES)?;
        let [MAGIC, version, crc, ..] = *bytes.as_chunks().0 else {
            return Err(InputError::corrupt(WHAT, "it does not start as a recording does"));
        };
        InputError::check_version(WHAT, u32::from_le_bytes(version), VERSION)?;
        let body = &bytes[HEADER_BYTES..];
        if crc32fast::hash(body) != u32::from_le_bytes(crc) {
            return Err(InputError::corrupt(WHAT, "it is cut short or damaged"));
        }
        Ok(Self { frames: count_frames(body)?, body: body.to_vec() })
    }

    fn push(&mut self, entry: Entry) {
        let mut buffer = [0; ENTRY_BYTES];
        let bytes = postcard::to_slice(&entry, &mut buffer).expect("an entry is a few numbers");
        self.body.extend_from_slice(bytes);
    }
}

fn count_frames(mut body: &[u8]) -> Result<u64, InputError> {
    let (mut frames, mut events) = (0, 0);
    while !body.is_empty() {
        let corrupt = |cause: &dyn fmt::Display| {
            InputError::corrupt(WHAT, format_args!("in frame {frames}, {cause}"))
        };
        match Entry::take(&mut body).map_err(|cause| corrupt(&cause))? {
            Entry::Frame(_) => (frames, events) = (frames + 1, 0),
            Entry::Window(..) | Entry::SceneSettled => {}
            Entry::Event(_) if events < MOST_EVENTS_A_FRAME => events += 1,
            Entry::Event(_) => return Err(corrupt(&"there are too many events")),
        }
    }
    Ok(frames)
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("frames", &self.frames).finish_non_exhaustive()
    }
}

fn settles(change: &SceneChanged) -> bool {
    matches!(change, SceneChanged::Entered(_) | SceneChanged::Failed(_))
}
