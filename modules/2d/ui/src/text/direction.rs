//! Which way each part of a text runs.

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

/// Unicode's level for each byte of a text, and whether the whole starts at the right. There are no
/// levels if it all runs from the left. `fences` were taken out of it, each from before a byte.
pub(super) fn levels(text: &str, fences: &[(usize, char)]) -> (Vec<Level>, bool) {
    let runs_back = |letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL);
    if text.is_ascii() || !text.chars().any(runs_back) {
        return (Vec::new(), false);
    }
    // An argument that is all there is to say has its own way.
    let is_bare = matches!(*fences, [(0, _), (end, _)] if end == text.len());
    let mut fences = fences.iter().filter(|_| !is_bare).peekable();
    let (mut fenced, mut places) = (String::new(), Vec::new());
    for (at, letter) in text.char_indices() {
        while let Some(&(_, fence)) = fences.next_if(|&&(before, _)| before == at) {
            fenced.push(fence);
        }
        places.extend(fenced.len()..fenced.len() + letter.len_utf8());
        fenced.push(letter);
    }
    let BidiInfo { levels, paragraphs, .. } = BidiInfo::new(&fenced, None);
    let starts_right = paragraphs.first().is_some_and(|first| first.level.is_rtl());
    (places.into_iter().map(|place| levels[place]).collect(), starts_right)
}
