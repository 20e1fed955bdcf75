//! The three chunks that set colours.

use warpweft_assets::LoadError;

use super::{Cursor, Owner, Parser};

const MOST_COLORS: u64 = 1 << 16;
const BLACK: [u8; 4] = [0, 0, 0, 255];

pub(super) fn from_six_bits(channel: u8) -> u8 {
    channel << 2 | (channel & 63) >> 4
}

impl Parser<'_> {
    pub(super) fn palette(&mut self, mut chunk: Cursor<'_>) -> Result<(), LoadError> {
        let (size, first, last) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        LoadError::check(size.max(last).into(), MOST_COLORS, "colours in a palette")?;
        let mut colors = self.frame.palette.to_vec();
        if size > 0 {
            colors.resize(size as usize, BLACK);
        }
        for index in first..=last {
            let has_name = chunk.u16()? & 1 != 0;
            set(&mut colors, index as usize, chunk.array()?);
            if has_name {
                chunk.string()?;
            }
        }
        self.has_new_palette = true;
        self.set_palette(colors)
    }

    pub(super) fn old_palette(
        &mut self,
        mut chunk: Cursor<'_>,
        widen: fn(u8) -> u8,
    ) -> Result<(), LoadError> {
        // A file with both has this one for old programs, and it lacks alpha.
        if self.has_new_palette {
            return Ok(());
        }
        let (mut colors, mut index) = (self.frame.palette.to_vec(), 0);
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            let count = usize::from(chunk.u8()?.wrapping_sub(1)) + 1;
            LoadError::check((index + count) as u64, MOST_COLORS, "colours in a palette")?;
            for _ in 0..count {
                let [red, green, blue] = chunk.array()?.map(widen);
                set(&mut colors, index, [red, green, blue, 255]);
                index += 1;
            }
        }
        self.set_palette(colors)
    }

    fn set_palette(&mut self, colors: Vec<[u8; 4]>) -> Result<(), LoadError> {
        self.count_bytes(size_of_val(&colors[..]) as u64)?;
        self.frame.palette = colors.into();
        if self.sprite.frames.is_empty() {
            self.owner = Owner::Sprite;
        }
        Ok(())
    }
}

fn set(colors: &mut Vec<[u8; 4]>, index: usize, color: [u8; 4]) {
    colors.resize(colors.len().max(index + 1), BLACK);
    colors[index] = color;
}
