//! A theme's colours.

use warpweft_options::options;
use warpweft_stage::Color;

/// A theme's colours. The default is night blue, with amber.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    /// Of most words.
    pub text: Color,
    /// Of hints and details.
    pub muted: Color,
    /// Of what is on, chosen or primary.
    pub accent: Color,
    /// Of words on the accent.
    pub on_accent: Color,
    /// Of a panel.
    pub panel: Color,
    /// Of a button.
    pub button: Color,
    /// Of what is set into a panel.
    pub well: Color,
    /// Of edges.
    pub border: Color,
    /// Of the ring around what has the focus.
    pub focus: Color,
    /// Of what dims the screen under a dialog, and of shadows.
    pub shade: Color,
    /// Of a bar, and of `[color=good]`.
    pub good: Color,
    /// Of what a bar has just lost, and of `[color=bad]`.
    pub bad: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            text: Color::hex(0xf1eee6),
            muted: Color::hex(0x9fa6c4),
            accent: Color::hex(0xf5b84d),
            on_accent: Color::hex(0x2b1d06),
            panel: Color::hex(0x222744),
            button: Color::hex(0x394170),
            well: Color::hex(0x161a30),
            border: Color::hex(0x454e82),
            focus: Color::hex(0xfff3d0),
            shade: Color::rgba(8, 9, 20, 168),
            good: Color::hex(0x6fd69a),
            bad: Color::hex(0xff7a72),
        }
    }
}
