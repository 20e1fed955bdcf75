//! The gallery's images, which are made here so that it needs no file.

use glam::vec2;
use warpweft_assets::{Assets, Handle, Image, LoadError};
use warpweft_stage::Color;

const FOX: &str = "\
................
..........#...#.
.........#o#.#o#
.........#oo#oo#
.##......#ooooo#
#ww#.....#o#oo##
#wwo#....#ooooow
#ooo######wwoww#
#oooooooooowww#.
.#oo#ooooooww#..
..###oooooow#...
....#o####o#....
....#d#..#d#....
....###..###....";

const TREE: &str = "\
.....######.....
...##llllgg##...
..#llllllgggg#..
.#lllllgglgggg#.
.#llllggggggeg#.
#gllggglggggeee#
#ggggggggggeeee#
#gglggggegeeeee#
.#ggggegeeeeee#.
.#eegeeeeeeeee#.
..##eeeeeeee##..
....###dd###....
......#dd#......
.....#dddd#.....";

const FRAME: &str = "\
.##########.
#yyy#yy#yyy#
#ywyooooywy#
#yyy####yyy#
##o#nnnn#o##
#yo#nnnn#oy#
#yo#nnnn#oy#
##o#nnnn#o##
#yyy####yyy#
#ywyooooywy#
#yyy#yy#yyy#
.##########.";

const BRICKS: &str = "\
rrrrrrr#
ddddddd#
ddddddd#
########
rrr#rrrr
ddd#dddd
ddd#dddd
########";

pub(crate) struct Art {
    pub(crate) fox: Handle<Image>,
    pub(crate) tree: Handle<Image>,
    pub(crate) frame: Handle<Image>,
    pub(crate) bricks: Handle<Image>,
    pub(crate) glow: Handle<Image>,
    pub(crate) mirror: Handle<Image>,
}

impl Art {
    pub(crate) fn new(assets: &mut Assets) -> Result<Self, LoadError> {
        let glow = Image::from_fn(64, 64, |x, y| {
            let near = 1.0 - (vec2(x as f32, y as f32) - 31.5).length() / 32.0;
            Color::WHITE.faded(near.powi(3)).into()
        })?;
        Ok(Self {
            fox: assets.add("fox", from_letters(FOX)?),
            tree: assets.add("tree", from_letters(TREE)?),
            frame: assets.add("frame", from_letters(FRAME)?),
            bricks: assets.add("bricks", from_letters(BRICKS)?),
            glow: assets.add("glow", glow),
            mirror: assets.add("mirror", Image::from_fn(140, 140, |_, _| [0; 4])?),
        })
    }
}

fn from_letters(picture: &str) -> Result<Image, LoadError> {
    let rows: Vec<_> = picture.lines().map(str::as_bytes).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let rgb = match rows[y as usize][x as usize] {
            b'#' => 0x2b1d26,
            b'o' => 0xe8803a,
            b'w' => 0xfdf1dc,
            b'd' => 0x7d4a3a,
            b'r' => 0xa9694c,
            b'y' => 0xf5c35b,
            b'n' => 0x39466b,
            b'l' => 0x9bd66a,
            b'g' => 0x56a65a,
            b'e' => 0x2f7154,
            _ => return [0; 4],
        };
        Color::hex(rgb).into()
    })
}
