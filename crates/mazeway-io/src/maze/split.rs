//! How a line is cut into entries, one for each cell.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// What separates the entries of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Split {
    /// Nothing: an entry is a character, with any accents and joiners.
    Characters,
    /// Nothing: an entry is a wide character, such as an emoji or an East Asian console's `■`, or two narrow ones.
    Pairs,
    /// Any run of spaces and tabs.
    Spaces,
    /// A comma, a semicolon or a tab.
    At(u8),
}

impl Split {
    pub fn is_packed(self) -> bool {
        matches!(self, Self::Characters | Self::Pairs)
    }

    /// The entries of `line`, as slices of it.
    pub fn entries(self, line: &str) -> Entries<'_> {
        Entries { split: self, line, at: 0 }
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub(crate) fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// See [`Split::entries`].
#[derive(Clone)]
pub(crate) struct Entries<'a> {
    split: Split,
    line: &'a str,
    at: usize,
}

impl<'a> Iterator for Entries<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let (bytes, mut start) = (self.line.as_bytes(), self.at);
        let run = |from: usize, test: &dyn Fn(u8) -> bool| {
            from + bytes[from..].iter().take_while(|&&byte| test(byte)).count()
        };
        let end = match self.split {
            Split::At(separator) => {
                bytes.get(start..)?;
                let quoted = if bytes.get(start) == Some(&b'"') { quoted_number(&bytes[start..]) } else { 0 };
                let end = run(start + quoted, &|byte| byte != separator);
                self.at = end + 1;
                // A blank entry keeps a space, on which a route can be drawn.
                let entry = if end - start > 1 { self.line[start..end].trim_ascii() } else { &self.line[start..end] };
                return Some(if entry.is_empty() && start < end { &self.line[end - 1..end] } else { entry });
            }
            Split::Spaces => {
                start = run(start, &|byte| byte == b' ' || byte == b'\t');
                run(start, &|byte| byte != b' ' && byte != b'\t')
            }
            Split::Characters => character_end(self.line, start),
            Split::Pairs => {
                let end = character_end(self.line, start);
                if end - start > 1 && self.line[start..end].width_cjk() == 2 {
                    end
                } else {
                    character_end(self.line, end)
                }
            }
        };
        self.at = end;
        (start < end).then(|| &self.line[start..end])
    }
}

/// The length of the number in quotes, such as `"1,5"`, that `text` begins with; 0 if there is none.
fn quoted_number(text: &[u8]) -> usize {
    let length = 1 + text[1..].iter().take_while(|byte| byte.is_ascii_digit() || b",.-".contains(byte)).count();
    if text.get(length) == Some(&b'"') && text[length - 1].is_ascii_digit() { length } else { 0 }
}

/// The selector that follows a symbol which may also be plain text.
const AS_EMOJI: &str = "\u{fe0f}";

/// Where the character at `start` ends, with whatever accents, selectors and joined emoji follow it.
#[inline(always)]
fn character_end(line: &str, start: usize) -> usize {
    let bytes = line.as_bytes();
    let Some(&lead) = bytes.get(start) else { return start };
    let end = start + lead.leading_ones().max(1) as usize;
    // Segmenting would take most of the time of reading a maze.
    match &bytes[end..] {
        rest if stands_apart(rest) => end,
        rest if rest.strip_prefix(AS_EMOJI.as_bytes()).is_some_and(stands_apart) => end + AS_EMOJI.len(),
        _ => start + grapheme_length(&line[start..]),
    }
}

/// Whether `text` begins with one of the usual symbols, which attach to nothing before them.
#[inline(always)]
fn stands_apart(text: &[u8]) -> bool {
    match *text {
        // Anything below U+0300; arrows, box drawing and shapes.
        [] | [0..0xcc, ..] | [0xe2, 0x84..=0xbf, ..] => true,
        // Emoji, but for the blocks that hold flags and skin tones.
        [0xf0, 0x9f, block, ..] => block != 0x87 && block != 0x8f,
        _ => false,
    }
}

/// The length of the first grapheme, and of the invisible ones after it.
#[cold]
fn grapheme_length(text: &str) -> usize {
    let mut graphemes = text.grapheme_indices(true).skip(1);
    graphemes.find(|(_, grapheme)| grapheme.width() > 0).map_or(text.len(), |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_graphemes_whatever_stands_beside_them() {
        let symbols = [
            "#",
            " ",
            "é",
            "e\u{301}",
            "_\u{332}",
            "─",
            "█",
            "⬛\u{fe0f}",
            "＃",
            "🧱",
            "🚶🏽",
            "🏴\u{200d}☠\u{fe0f}",
            "🇫🇷",
        ];
        for [a, b, c] in symbols.iter().flat_map(|&a| symbols.iter().flat_map(move |&b| symbols.map(|c| [a, b, c]))) {
            assert!(Split::Characters.entries(&[a, b, c].concat()).eq([a, b, c]), "{a}{b}{c}");
        }
        assert!(Split::Characters.entries("#\u{200b}.").eq(["#\u{200b}", "."]));
    }
}
