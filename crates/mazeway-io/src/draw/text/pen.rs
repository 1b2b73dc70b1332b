//! Copying the lines of a drawing, with signs on some of their entries.

use std::io::{self, BufWriter, Write};

use unicode_width::UnicodeWidthStr;

use super::overlay::Sign;
use super::rows::BATCH;
use crate::maze::{Split, span};

pub(super) struct Pen<'a> {
    out: BufWriter<&'a mut dyn Write>,
    split: Split,
    /// The codes that go before and after each kind of sign, if there is colour.
    codes: Option<[[String; 2]; Sign::STYLES.len()]>,
    /// An underscore is a wall, which must show under a sign.
    underscored: bool,
}

impl<'a> Pen<'a> {
    pub fn new(out: &'a mut dyn Write, split: Split, colour: bool, underscored: bool) -> Self {
        let codes = colour.then(|| Sign::STYLES.map(|style| [format!("{style}"), format!("{style:#}")]));
        Self { out: BufWriter::with_capacity(BATCH, out), split, codes, underscored }
    }

    pub fn finish(self) -> io::Result<()> {
        self.out.into_inner()?;
        Ok(())
    }

    /// `signs` come in order, each with the number of the entry that it covers.
    pub fn line(&mut self, line: &str, signs: impl Iterator<Item = (usize, Sign)>) -> io::Result<()> {
        let is_plain = self.split == Split::Characters && line.is_ascii();
        let is_safe = line.bytes().fold(true, |safe, byte| safe & (byte >= b' ') & (byte != 0x7f) & (byte != 0xc2));
        let mut entries = self.split.entries(line);
        let (mut copied, mut passed) = (0, 0);
        for (at, sign) in signs {
            let entry = match is_plain {
                true => {
                    passed = passed.max(line.len().min(at));
                    line.get(at..=at)
                }
                false => {
                    (passed..=at).map_while(|_| entries.next()).inspect(|_| passed += 1).last().filter(|_| passed > at)
                }
            };
            let covered = entry.map_or(line.len()..line.len(), |entry| span(line, entry));
            self.copy(&line[copied..covered.start], is_safe)?;
            if entry.is_none() {
                self.pad(at - passed)?;
            }
            self.sign(sign, entry.unwrap_or_default())?;
            (copied, passed) = (covered.end, at + 1);
        }
        self.copy(&line[copied..], is_safe)?;
        self.out.write_all(b"\n")
    }

    /// Writes text with its control characters made visible; 0x01 is a smiley, as DOS draws it.
    #[inline]
    fn copy(&mut self, text: &str, is_safe: bool) -> io::Result<()> {
        if is_safe {
            return self.out.write_all(text.as_bytes());
        }
        let shown = |symbol: char| match symbol {
            '\x01' => '☺',
            _ if symbol.is_control() && symbol != '\t' => '\u{fffd}',
            _ => symbol,
        };
        text.chars().try_for_each(|symbol| self.push(shown(symbol)))
    }

    /// Writes the entries that a short line lacks before a sign.
    fn pad(&mut self, missing: usize) -> io::Result<()> {
        let (byte, count) = match self.split {
            Split::Characters => (b' ', missing),
            Split::Pairs => (b' ', 2 * missing),
            Split::Spaces => (b' ', 2 * missing + 1),
            Split::At(separator) => (separator, missing + 1),
        };
        self.repeat(byte, count)
    }

    fn repeat(&mut self, byte: u8, count: usize) -> io::Result<()> {
        (0..count).try_for_each(|_| self.out.write_all(&[byte]))
    }

    /// Writes `sign` as wide as the `entry` that it covers.
    #[inline]
    fn sign(&mut self, sign: Sign, entry: &str) -> io::Result<()> {
        if let Some(codes) = &self.codes {
            self.out.write_all(codes[sign.style()][0].as_bytes())?;
        }
        self.push(sign.symbol())?;
        if self.underscored && entry.ends_with(['_', '\u{332}']) {
            self.push('\u{332}')?;
        }
        if let Some(codes) = &self.codes {
            self.out.write_all(codes[sign.style()][1].as_bytes())?;
        }
        if self.split == Split::Pairs {
            self.push(' ')?;
        } else if entry.len() > 1 {
            self.repeat(b' ', entry.width().saturating_sub(1))?;
        }
        Ok(())
    }

    #[inline]
    fn push(&mut self, symbol: char) -> io::Result<()> {
        match symbol.is_ascii() {
            true => self.out.write_all(&[symbol as u8]),
            false => self.out.write_all(symbol.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
