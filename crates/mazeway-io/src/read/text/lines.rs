//! Cutting text into lines.

use mazeway::MAX_SIDE;
use mazeway::internal::Grow;

use crate::Error;
use crate::maze::span;

/// The lines of `text`, whichever way they end, without the empty ones at either end.
pub(super) fn split(text: &str) -> Result<Vec<&str>, Error> {
    let text = text.trim_matches(['\n', '\r', '\x1a']);
    let (mut lines, mut from) = (Vec::new(), 0);
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        if !text.as_bytes()[..(end + 1).min(text.len())].ends_with(b"\r\n") {
            if lines.len() == MAX_SIDE {
                return Err(Error::too_large(format!("the text is too large: the limit is {MAX_SIDE} lines")));
            }
            lines.try_push(&text[from..end])?;
        }
        from = end + 1;
    }
    Ok(lines)
}

/// The number, counted from 1, of the line of `text` on which its slice `part` begins.
pub(super) fn number(text: &str, part: &str) -> usize {
    let before = &text[..span(text, part).start];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}
