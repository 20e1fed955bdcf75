//! The 32 colours of which everything in the game is made.

#![expect(missing_docs, reason = "a colour's name says all that there is to say")]

use warpweft::stage::Color;

macro_rules! palette {
    ($($name:ident $letter:literal $hex:literal,)*) => {
        $(pub const $name: Color = Color::hex($hex);)*
        /// Each colour, with the letter that stands for it in a drawing.
        pub const ALL: [(char, Color); 32] = [$(($letter, $name)),*];
    };
}

palette! {
    INK 'k' 0x1f1629,   PLUM 'K' 0x3a2a4d,  DUSK 'd' 0x574c72,  SLATE 's' 0x7d7997,
    ASH 'S' 0xaba9bd,   CREAM 'w' 0xfff4dc, PINE 'p' 0x1e4a4c,  FERN 'n' 0x2c6e49,
    LEAF 'l' 0x478f48,  MOSS 'm' 0x62a34b,  GRASS 'g' 0x79b550, LIME 'L' 0xb0d35e,
    BARK 'b' 0x50302f,  UMBER 'u' 0x7d4a36, OAK 'o' 0xab7145,   TAN 't' 0xd0a066,
    SAND 'T' 0xecd292,  NAVY 'N' 0x27386e,  SEA 'e' 0x2f6fae,   SKY 'E' 0x3f96c4,
    AQUA 'q' 0x6fcbd4,  FOAM 'Q' 0xcdf1ec,  WINE 'W' 0x7a2742,  RED 'r' 0xb8403f,
    CORAL 'R' 0xe2704a, AMBER 'y' 0xf7a544, GOLD 'Y' 0xffdd6b,  SKIN 'f' 0xf7c8a5,
    BLUSH 'F' 0xdb9078, VIOLET 'v' 0x7446a0, ORCHID 'V' 0xb86fc8, PINK 'P' 0xf5a0bc,
}
