//! A theme's colours.

use warpweft_options::options;
use warpweft_stage::Color;

/// A theme's colours. The default is night blue, with amber.
#[options]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    /// Of most words.
    #[default(Color::hex(0xf1eee6))]
    pub text: Color,
    /// Of hints and details.
    #[default(Color::hex(0x9fa6c4))]
    pub muted: Color,
    /// Of what is on, chosen or primary.
    #[default(Color::hex(0xf5b84d))]
    pub accent: Color,
    /// Of words on the accent.
    #[default(Color::hex(0x2b1d06))]
    pub on_accent: Color,
    /// Of a panel.
    #[default(Color::hex(0x222744))]
    pub panel: Color,
    /// Of a button.
    #[default(Color::hex(0x394170))]
    pub button: Color,
    /// Of what is set into a panel.
    #[default(Color::hex(0x161a30))]
    pub well: Color,
    /// Of edges.
    #[default(Color::hex(0x454e82))]
    pub border: Color,
    /// Of the ring around what has the focus.
    #[default(Color::hex(0xfff3d0))]
    pub focus: Color,
    /// Of what dims the screen under a dialog, and of shadows.
    #[default(Color::rgba(8, 9, 20, 168))]
    pub shade: Color,
    /// Of a bar, and of `[color=good]`.
    #[default(Color::hex(0x6fd69a))]
    pub good: Color,
    /// Of what a bar has just lost, and of `[color=bad]`.
    #[default(Color::hex(0xff7a72))]
    pub bad: Color,
}
