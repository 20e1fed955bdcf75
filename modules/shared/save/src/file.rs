//! The bytes around a save's body. `docs/saves.md` has the layout.

use std::time::Duration;

use crate::SaveError;
use crate::error::check_known;

const MAGIC: [u8; 4] = *b"WWSV";
const FORMAT: u32 = 1;
const HEADER: usize = 32;
/// The checksum covers all that follows itself.
const CHECKED: usize = 8;

pub(crate) struct File<'a> {
    pub(crate) version: u32,
    pub(crate) time: Duration,
    pub(crate) body: &'a [u8],
}

impl<'a> File<'a> {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [
            &MAGIC[..],
            &[0; 4],
            &((HEADER + self.body.len()) as u64).to_le_bytes(),
            &FORMAT.to_le_bytes(),
            &self.version.to_le_bytes(),
            &(self.time.as_millis() as u64).to_le_bytes(),
            self.body,
        ]
        .concat();
        let checksum = crc32fast::hash(&bytes[CHECKED..]);
        bytes[MAGIC.len()..CHECKED].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// The checksum comes before the versions, so that damage is never taken for a later game's work.
    pub(crate) fn open(bytes: &'a [u8], latest: u32) -> Result<Self, SaveError> {
        if !bytes.iter().zip(MAGIC).all(|(&found, wanted)| found == wanted) {
            return Err(SaveError::Corrupt("it does not start as a save does"));
        }
        let found = bytes.len() as u64;
        let Some((header, body)) = bytes.split_first_chunk::<HEADER>() else {
            return Err(SaveError::CutShort { found, expected: HEADER as u64 });
        };
        let u32_at = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]);
        let u64_at = |at: usize| u64::from_le_bytes(header.as_chunks().0[at / 8]);
        let (checksum, expected, format, version) = (u32_at(4), u64_at(8), u32_at(16), u32_at(20));
        if found < expected {
            return Err(SaveError::CutShort { found, expected });
        }
        if crc32fast::hash(&bytes[CHECKED..]) != checksum {
            return Err(SaveError::Corrupt("its checksum fails"));
        }
        check_known("file format", format, FORMAT)?;
        check_known("version", version, latest)?;
        Ok(Self { version, time: Duration::from_millis(u64_at(24)), body })
    }
}
