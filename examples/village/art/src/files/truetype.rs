//! A TrueType font in which each pixel is a square. It is sharp at any multiple of ten pixels an em.

use crate::letters::Letter;

/// In font units.
const PIXEL: i16 = 128;
const EM: i16 = 10 * PIXEL;
const ASCENT: i16 = 9 * PIXEL;
const DESCENT: i16 = -3 * PIXEL;
/// What any glyph fits in.
const BOUNDS: [i16; 4] = [0, -2 * PIXEL, 7 * PIXEL, EM];

fn shorts(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_be_bytes()).collect()
}

/// The letters must be in the order of their characters.
pub(crate) fn file(family: &str, letters: &[Letter]) -> Vec<u8> {
    // Glyph 0 stands for a character that the font lacks.
    let (mut outlines, mut ends, mut metrics) = (Vec::new(), vec![0, 0], shorts(&[EM / 2, 0]));
    for letter in letters {
        outlines.extend(outline(&letter.pixels));
        ends.push(outlines.len());
        metrics.extend(shorts(&[(letter.width + 1) * PIXEL, 0]));
    }
    let count = letters.len() as i16 + 1;
    let most = letters.iter().map(|letter| letter.pixels.len()).max().unwrap_or(0) as i16;
    let head = [
        longs([0x1_0000, 0x1_0000, 0, 0x5f0f_3cf5]),
        shorts(&[1, EM, 0, 0, 0, 0, 0, 0, 0, 0]),
        shorts(&BOUNDS),
        shorts(&[0, 10, 2, 1, 0]),
    ];
    let right = BOUNDS[2];
    let horizontal = [1, 0, ASCENT, DESCENT, 0, right, 0, 0, right, 1, 0, 0, 0, 0, 0, 0, 0, count];
    let limits = [1, 0, count, 4 * most, most, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0];
    assemble([
        (b"cmap", characters(letters)),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", shorts(&horizontal)),
        (b"hmtx", metrics),
        (b"loca", longs(ends)),
        (b"maxp", shorts(&limits)),
        (b"name", names(family)),
        (b"post", longs([0x3_0000, 0, 0, 0, 0, 0, 0, 0])),
    ])
}

fn outline(pixels: &[[i16; 2]]) -> Vec<u8> {
    if pixels.is_empty() {
        return Vec::new();
    }
    let squares = pixels.iter().map(|&[x, y]| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]]);
    let points = Vec::from_iter([[0, 0]].into_iter().chain(squares.flatten()));
    let steps = |axis: usize| {
        let steps = points.windows(2).map(|pair| (pair[1][axis] - pair[0][axis]) * PIXEL);
        shorts(&Vec::from_iter(steps))
    };
    let count = pixels.len() as i16;
    let last_points = Vec::from_iter((1..=count).map(|square| 4 * square - 1));
    let (no_instructions, on_curve) = (shorts(&[0]), vec![1; 4 * pixels.len()]);
    let header = [shorts(&[count]), shorts(&BOUNDS), shorts(&last_points)].concat();
    [header, no_instructions, on_curve, steps(0), steps(1)].concat()
}

/// One subtable, of format 12, with a group for each character.
fn characters(letters: &[Letter]) -> Vec<u8> {
    let codes = letters.iter().map(|letter| letter.character as usize);
    let groups = longs(codes.zip(1..).flat_map(|(code, glyph)| [code, code, glyph]));
    let header = longs([12, 12 << 16, 16 + groups.len(), 0, letters.len()]);
    [shorts(&[0, 1, 3, 10]), header, groups].concat()
}

/// The family, full and PostScript names are one string.
fn names(family: &str) -> Vec<u8> {
    let text = Vec::from_iter(family.encode_utf16().flat_map(u16::to_be_bytes));
    let records = [1, 4, 6].map(|id| shorts(&[3, 1, 0x409, id, text.len() as i16, 0]));
    [shorts(&[0, 3, 6 + 3 * 12]), records.concat(), text].concat()
}

fn assemble(tables: [(&[u8; 4], Vec<u8>); 9]) -> Vec<u8> {
    let (mut directory, mut body) = (shorts(&[1, 0, 9, 128, 3, 16]), Vec::new());
    let start = directory.len() + 16 * tables.len();
    for (tag, mut table) in tables {
        let length = table.len();
        table.resize(length.next_multiple_of(4), 0);
        let words = table.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word));
        directory.extend(tag);
        directory.extend(longs([
            words.fold(0, u32::wrapping_add) as usize,
            start + body.len(),
            length,
        ]));
        body.extend(table);
    }
    [directory, body].concat()
}
