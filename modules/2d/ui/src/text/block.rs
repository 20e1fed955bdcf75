//! Words, cut into measured pieces.
//!
//! A piece is a word, a space, an icon or one digit. The stage shapes each distinct piece once, so
//! wrapping needs no shaping, and neither does a number that changes.

use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_bidi::Level;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_segmentation::UnicodeSegmentation;

use super::markup::{DEEPEST, Tag, Token, tokens};
use super::{Look, Ruler, Words, direction};
use crate::Icon;
use crate::layout::whole_fit;

const MOST_BYTES: usize = 64 << 10;
/// A longer word is cut into pieces, so that it can be broken where it does not fit.
const LONGEST_PIECE: usize = 20;
/// Stands in the text where an icon is.
const OBJECT: char = '\u{fffc}';

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) range: Range<usize>,
    pub(crate) look: Look,
    /// Its index among the theme's.
    pub(crate) icon: Option<usize>,
    pub(crate) size: Vec2,
    /// Its top left corner in the block.
    pub(crate) at: Vec2,
    pub(crate) line: usize,
    pub(crate) is_blank: bool,
    pub(super) baseline: f32,
    pub(super) level: Level,
    /// Whether a line may end after it, or must.
    pub(super) ending: Option<BreakOpportunity>,
}

/// A stretch of the text in one look, up to `end`.
#[derive(Clone, Copy)]
struct Run {
    end: usize,
    look: Look,
    icon: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Block {
    words: Words,
    /// What it was measured with, and in which of the UI's epochs.
    recipe: Option<(Look, u64)>,
    markup: String,
    runs: Vec<Run>,
    /// What set its arguments apart, and where in the text.
    fences: Vec<(usize, char)>,
    pub(super) starts_right: bool,
    /// Without its tags.
    pub(crate) text: String,
    pub(crate) pieces: Vec<Piece>,
    /// Its size with all the room that it can use.
    pub(crate) natural: Vec2,
    /// Its size as it is wrapped now.
    pub(crate) size: Vec2,
    /// The width and the alignment that it is wrapped to.
    pub(super) wrapping: Option<(f32, f32)>,
}

impl Block {
    /// Takes in the words if they, their look or the epoch have changed, and says whether that
    /// may change the room that they need.
    pub(crate) fn set(&mut self, words: &Words, look: Look, epoch: u64, ruler: &mut Ruler) -> bool {
        if self.recipe == Some((look, epoch)) && self.words == *words {
            return false;
        }
        self.recipe = Some((look, epoch));
        self.words.clone_from(words);
        let (natural, was_wrapped) = (self.natural, self.size.y != self.natural.y);
        self.parse(look, ruler);
        self.cut(ruler);
        self.wrapping = None;
        self.natural = self.wrap(f32::MAX, 0.0);
        was_wrapped || natural != self.natural
    }

    /// How many characters there are to type out.
    pub(crate) fn letters(&self) -> usize {
        self.text.chars().count()
    }

    pub(crate) fn words(&self) -> &Words {
        &self.words
    }

    fn parse(&mut self, base: Look, ruler: &Ruler) {
        let (Self { words, markup, text, runs, fences, .. }, theme) = (self, ruler.theme);
        markup.clear();
        text.clear();
        runs.clear();
        fences.clear();
        words.write(ruler.languages, markup);
        let knows = |tag| match tag {
            Tag::Color(name) => theme.color(name).is_some(),
            Tag::Icon(name) => theme.icon(name).is_some(),
            _ => true,
        };
        let (mut looks, mut depth) = ([base; DEEPEST + 1], 0);
        for token in tokens(&markup[..markup.floor_char_boundary(MOST_BYTES)], knows) {
            let look = looks[depth];
            match token {
                Token::Text(part) => {
                    text.push_str(part);
                    runs.pop_if(|last| last.look == look && last.icon.is_none());
                    runs.push(Run { end: text.len(), look, icon: None });
                }
                Token::Tag(Tag::Icon(name)) => {
                    let icon = theme.icon(name);
                    text.push(match icon.map(|index| &theme.icons[index].1) {
                        Some(Icon::Glyph(glyph)) => *glyph,
                        _ => OBJECT,
                    });
                    runs.push(Run { end: text.len(), look, icon });
                }
                Token::Tag(tag) => {
                    depth += 1;
                    looks[depth] = match tag {
                        Tag::Bold => Look { is_bold: true, ..look },
                        Tag::Italic => Look { is_italic: true, ..look },
                        Tag::Rgba(rgba) => Look { color: Some(rgba.to_be_bytes().into()), ..look },
                        Tag::Color(name) => Look { color: theme.color(name), ..look },
                        Tag::Size(size) => Look { size: ruler.look(Some(size)).size, ..look },
                        Tag::Icon(_) => look,
                    };
                }
                Token::Close => depth -= 1,
                Token::Fence(fence) => fences.push((text.len(), fence)),
            }
        }
    }

    fn cut(&mut self, ruler: &mut Ruler) {
        let levels;
        (levels, self.starts_right) = direction::levels(&self.text, &self.fences);
        let Self { text, runs, pieces, .. } = self;
        pieces.clear();
        let level_at = |byte: usize| levels.get(byte).copied().unwrap_or(Level::ltr());

        let (mut start, mut run) = (0, 0);
        for (end, opportunity) in linebreaks(text) {
            while start < end {
                run += runs[run..].partition_point(|run| run.end <= start);
                let (Run { look, icon, .. }, level) = (runs[run], level_at(start));
                let rest = &text[start..end.min(runs[run].end)];
                let stands_alone = |it: char| it.is_ascii_digit() || is_blank(it);
                let most = if rest.starts_with(stands_alone) { 1 } else { LONGEST_PIECE };
                let goes_on = |&(count, (at, letter)): &(usize, (usize, &str))| {
                    let joins = !letter.starts_with(stands_alone) && level_at(start + at) == level;
                    count == 0 || (count < most && joins)
                };
                let letters = rest.grapheme_indices(true).enumerate().take_while(goes_on);
                let part = &rest[..letters.map(|(_, (_, letter))| letter.len()).sum()];

                let (size, baseline) = measure(part, look, icon, ruler);
                let range = start..start + part.len();
                start = range.end;
                let ending = (start == end).then_some(opportunity);
                let (at, line, is_blank) = (Vec2::ZERO, 0, part.starts_with(is_blank));
                pieces.push(Piece {
                    range,
                    look,
                    icon,
                    size,
                    at,
                    line,
                    is_blank,
                    baseline,
                    level,
                    ending,
                });
            }
        }
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

/// The size of a piece in whole pixels, and how far its baseline is below its top.
fn measure(part: &str, look: Look, icon: Option<usize>, ruler: &mut Ruler) -> (Vec2, f32) {
    let theme = ruler.theme;
    if let Some(Icon::Image(sprite)) = icon.map(|index| &theme.icons[index].1) {
        // It is centred on the lower-case letters beside it.
        let size = whole_fit(ruler.picture(sprite), vec2(f32::MAX, look.size * 1.25));
        return (size, (size.y / 2.0 + look.size * 0.33).round());
    }
    let part = if part.starts_with(is_blank) { " " } else { part };
    let size = ruler.measure(part, look) + vec2(ruler.thickening(look), 0.0);
    (size.round(), ruler.baseline(part, look).round())
}
