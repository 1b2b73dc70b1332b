//! From bytes to text, without the colours of saved terminal output.

use std::borrow::Cow;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use mazeway::internal::{OutOfMemory, with_capacity};

use crate::memory::check_room;

const ESCAPE: u8 = 0x1b;
/// Coloured text has a code among its first bytes, so a huge plain one isn't searched to its end.
const FIRST_BYTES: usize = 1 << 16;
/// East Asian keyboards type this between entries.
const WIDE_COMMA: &str = "，";
/// The bytes within which a table has its first separator.
const FIRST_COMMA: usize = 1 << 12;

/// UTF-8, or what a byte order mark says. Bad bytes become U+FFFD, which is refused within the maze only.
///
/// The colours of the letters are dropped, but not their backgrounds, which may be the walls.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, OutOfMemory> {
    // UTF-8 is borrowed. Anything else is copied, at up to three bytes for one.
    check_room(bytes.len().saturating_mul(3)).or_else(|refusal| str::from_utf8(bytes).map(drop).or(Err(refusal)))?;
    let mut text = encoding_rs::UTF_8.decode(bytes).0;
    if memchr::memmem::find(&text.as_bytes()[..text.len().min(FIRST_COMMA)], WIDE_COMMA.as_bytes()).is_some() {
        check_room(text.len())?;
        text = text.replace(WIDE_COMMA, ",").into();
    }
    if memchr::memchr(ESCAPE, &text.as_bytes()[..text.len().min(FIRST_BYTES)]).is_none() {
        return Ok(text);
    }
    let (mut plain, mut copied) = (String::from_utf8(with_capacity(text.len())?).unwrap_or_default(), 0);
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    for at in memchr::memchr_iter(ESCAPE, text.as_bytes()) {
        if let Some(length) = ink_code(&mut parser, &text.as_bytes()[at..]) {
            plain.push_str(&text[copied..at]);
            copied = at + length;
        }
    }
    Ok(Cow::Owned(plain + &text[copied..]))
}

/// The length of the code that `text` begins with, if it changes no more than the letters' colour and weight.
fn ink_code(parser: &mut Parser, text: &[u8]) -> Option<usize> {
    let mut verdict = Verdict(None);
    let code = text.iter().enumerate().take_while(|&(at, byte)| at == 0 || byte.is_ascii_graphic());
    let last = code.map(|(_, &byte)| byte).position(|byte| {
        parser.advance(&mut verdict, byte);
        verdict.0.is_some()
    })?;
    verdict.0?.then_some(last + 1)
}

/// Whether the first thing that the parser meets only sets ink.
struct Verdict(Option<bool>);

impl Perform for Verdict {
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], is_cut_short: bool, action: u8) {
        self.0 = Some(action == b'm' && intermediates.is_empty() && !is_cut_short && sets_only_ink(params));
    }
}

fn sets_only_ink(params: &Params) -> bool {
    const RESET_WEIGHT_OR_BLINK: std::ops::RangeInclusive<u16> = 0..=6;
    const NORMAL_WEIGHT: u16 = 22;
    const CUSTOM_INK: u16 = 38;
    const FROM_PALETTE: u16 = 5;
    const FROM_RGB: u16 = 2;
    let mut params = params.iter();
    while let Some(param) = params.next() {
        let is_ink = match *param {
            [CUSTOM_INK] => match params.next() {
                Some([FROM_PALETTE]) => params.next().is_some(),
                Some([FROM_RGB]) => params.nth(2).is_some(),
                _ => false,
            },
            [code, ..] => RESET_WEIGHT_OR_BLINK.contains(&code) || matches!(code, NORMAL_WEIGHT | 30..=39 | 90..=97),
            [] => true,
        };
        if !is_ink {
            return false;
        }
    }
    true
}
