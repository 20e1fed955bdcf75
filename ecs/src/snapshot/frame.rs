//! The header of the compact form, which tells damage from the other faults before anything is
//! parsed. It is the same in every version of the format.
//!
//! | Bytes | Hold, little-endian |
//! |---|---|
//! | 0 to 3 | `WWSN` |
//! | 4 to 11 | the length of the body |
//! | 12 to 15 | the CRC-32 of the body |
//! | 16 to 19 | the CRC-32 of the 16 bytes above |

use super::SnapshotError;
use super::error::ensure;

const MAGIC: &[u8; 4] = b"WWSN";
pub(super) const HEADER: usize = 20;

/// Fills in the header, for which `bytes` start with room.
pub(super) fn seal(bytes: &mut [u8]) {
    let (header, body) = bytes.split_at_mut(HEADER);
    header[..4].copy_from_slice(MAGIC);
    header[4..12].copy_from_slice(&(body.len() as u64).to_le_bytes());
    header[12..16].copy_from_slice(&crc(body));
    let (checked, check) = header.split_at_mut(16);
    check.copy_from_slice(&crc(checked));
}

/// Returns the body.
pub(super) fn open(bytes: &[u8], limit: u64) -> Result<&[u8], SnapshotError> {
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(SnapshotError::NotASnapshot);
    }
    let len = bytes.len() as u64;
    let Some((header, body)) = bytes.split_first_chunk::<HEADER>() else {
        return Err(SnapshotError::CutShort { found: len, expected: HEADER as u64 });
    };
    ensure!(header[16..] == crc(&header[..16]), "its header does not match its CRC");
    let stated = u64::from_le_bytes(core::array::from_fn(|at| header[4 + at]));
    let expected = stated.saturating_add(HEADER as u64);
    if expected > limit {
        return Err(SnapshotError::TooLarge { found: expected, limit });
    }
    if len < expected {
        return Err(SnapshotError::CutShort { found: len, expected });
    }
    ensure!(len == expected, "{} bytes follow its end", len - expected);
    ensure!(header[12..16] == crc(body), "its contents do not match their CRC");
    Ok(body)
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}
