//! An SVG document that viewers built on libxml2, such as librsvg, will open however large it is.

use std::io::{self, Write};

/// libxml2 refuses to hold more than this much of a document at once.
const MOST_HELD: usize = 10_000_000;
/// It lets go of what it has read only between elements, at the end of one of its reads of 4,000 bytes. This many
/// spaces take it there.
const PAUSE: usize = 8192;
/// Elements are followed by a pause once they add up to this many bytes.
const BETWEEN_PAUSES: usize = 500_000;
/// The most bytes in an element.
pub(super) const LONGEST_ELEMENT: usize = MOST_HELD - BETWEEN_PAUSES - PAUSE;

/// Each element has a line of its own.
pub(super) struct Document<'a> {
    out: &'a mut dyn Write,
    since_pause: usize,
}

impl<'a> Document<'a> {
    pub fn begin(rows: usize, cols: usize, out: &'a mut dyn Write) -> io::Result<Self> {
        let size = format!(r#"width="{cols}" height="{rows}" viewBox="0 0 {cols} {rows}""#);
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>"#)?;
        Ok(Self { out, since_pause: 0 })
    }

    /// Ends an element's last attribute, and the element.
    pub fn end_element(&mut self) -> io::Result<()> {
        write!(self.out, r#""/>"#)?;
        if self.since_pause >= BETWEEN_PAUSES {
            self.since_pause = 0;
            self.out.write_all(&[b' '; PAUSE])?;
        }
        writeln!(self.out)
    }

    pub fn end(self) -> io::Result<()> {
        writeln!(self.out, "</svg>")
    }
}

impl Write for Document<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|written| self.since_pause += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
