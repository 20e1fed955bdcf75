//! Colours and sizes. Sizes are in logical pixels.

use warpweft_stage::Color;

pub(crate) const PANEL: Color = Color::hex(0x11141c);
pub(crate) const EDGE: Color = Color::hex(0x2d3444);
/// Behind graphs, lists and fields.
pub(crate) const WELL: Color = Color::hex(0x0a0c12);
pub(crate) const BUTTON: Color = Color::hex(0x232937);
pub(crate) const HOVERED: Color = Color::hex(0x30384b);
pub(crate) const CHOSEN: Color = Color::hex(0x24508f);

pub(crate) const BRIGHT: Color = Color::hex(0xeef1f7);
pub(crate) const PLAIN: Color = Color::hex(0xaab3c8);
pub(crate) const DIM: Color = Color::hex(0x78839c);
pub(crate) const ACCENT: Color = Color::hex(0x6cb0ff);
pub(crate) const GOOD: Color = Color::hex(0x4fc98f);
pub(crate) const WARM: Color = Color::hex(0xf5944e);
pub(crate) const BAD: Color = Color::hex(0xff7078);
pub(crate) const VIOLET: Color = Color::hex(0xc79bff);

pub(crate) const TEXT: f32 = 12.0;
pub(crate) const ROW: f32 = 17.0;
/// The height of a button or a field.
pub(crate) const CONTROL: f32 = 22.0;
/// Between panels, and around what is in one.
pub(crate) const MARGIN: f32 = 10.0;
/// Between neighbours in a panel.
pub(crate) const GAP: f32 = 6.0;
