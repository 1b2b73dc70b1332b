//! Drawing a maze of rooms from its bits, a row at a time.

use std::io::{self, Write};

use crate::maze::Style;

/// Writes a maze of (2r+1)×(2c+1) cells in a [`Style`], in memory proportional to one row.
#[derive(Debug)]
pub struct RowWriter<W> {
    style: Style,
    cols: usize,
    out: W,
    /// Room for a batch of lines, of which `filled` bytes wait to be written.
    text: Vec<u8>,
    filled: usize,
    rows: usize,
    /// The last two rows, the older first: a box's post depends on the rows on both sides of it.
    recent: [Vec<u64>; 2],
}

/// The bytes that are gathered before a write.
pub(super) const BATCH: usize = 1 << 16;

/// The bits of the posts in a row.
const POSTS: u64 = 0x5555_5555_5555_5555;

impl Style {
    /// The most bytes that a row of `cols` cells is written in. A piece of box drawing takes three.
    pub(super) fn longest_line(self, cols: usize) -> usize {
        match self {
            Self::Block => cols + 1,
            Self::Lines => 2 * cols,
            Self::Box => 6 * cols,
        }
    }
}

impl<W: Write> RowWriter<W> {
    /// A writer for rows of `cols` cells, which is twice the rooms and one. `out` needs no buffer.
    pub fn new(style: Style, cols: usize, out: W) -> Self {
        let open = vec![u64::MAX; cols.div_ceil(64)];
        Self { style, cols, out, text: Vec::new(), filled: 0, rows: 0, recent: [open.clone(), open] }
    }

    /// Takes the next row, whose floor is the set bits of `floor`, laid out as in
    /// [`Bitmap::row`](mazeway::Bitmap::row).
    pub fn row(&mut self, floor: &[u64]) -> io::Result<()> {
        let floor = &floor[..self.cols.div_ceil(64)];
        let among_rooms = self.rows % 2 == 1;
        self.rows += 1;
        match self.style {
            Style::Block => self.fixed_line(floor, &BLOCK, self.cols)?,
            Style::Lines => self.fixed_line(floor, if among_rooms { &BARS } else { &DASHES }, 2 * self.cols - 1)?,
            Style::Box => {
                if among_rooms {
                    self.post_line(floor)?;
                    self.box_line(floor.iter().map(|&word| [!word & POSTS, 0, !word & POSTS, 0]), &BOX_ROOMS)?;
                }
                self.recent.swap(0, 1);
                self.recent[1].copy_from_slice(floor);
            }
        }
        if self.filled >= BATCH {
            self.out.write_all(&self.text[..std::mem::take(&mut self.filled)])?;
        }
        Ok(())
    }

    /// Writes what is left, and gives `out` back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.style == Style::Box && self.rows % 2 == 1 {
            self.post_line(&vec![u64::MAX; self.cols.div_ceil(64)])?;
        }
        self.out.write_all(&self.text[..self.filled])?;
        Ok(self.out)
    }

    /// Room for a line of at most `per_word` bytes for each word of a row, and for a store that overshoots.
    fn space(&mut self, per_word: usize) -> io::Result<&mut [u8]> {
        let end = self.filled + (self.cols.div_ceil(64) + 1) * per_word;
        if let Some(more) = end.checked_sub(self.text.len()) {
            self.text.try_reserve(more)?;
            self.text.resize(end, 0);
        }
        Ok(&mut self.text[self.filled..])
    }

    fn end_line(&mut self, length: usize) {
        self.text[self.filled + length] = b'\n';
        self.filled += length + 1;
    }

    fn fixed_line<const N: usize>(&mut self, floor: &[u64], table: &[[u8; N]; 256], length: usize) -> io::Result<()> {
        for (text, word) in self.space(8 * N)?.as_chunks_mut().0.as_chunks_mut::<8>().0.iter_mut().zip(floor) {
            text.copy_from_slice(&word.to_le_bytes().map(|cells| table[usize::from(cells)]));
        }
        self.end_line(length);
        Ok(())
    }

    /// The line of posts that was held back until the row `below` it came.
    fn post_line(&mut self, below: &[u64]) -> io::Result<()> {
        let [above, posts] = std::mem::take(&mut self.recent);
        let (last, mut carry) = (self.cols - 1, 0);
        let arms = (0..posts.len()).map(|at| {
            let walls = !posts[at] & if at == last / 64 { (1 << (last % 64)) - 1 } else { u64::MAX };
            let left = walls << 1 | std::mem::replace(&mut carry, walls >> 63);
            [!above[at], walls >> 1, !below[at], left]
        });
        self.box_line(arms, &BOX_POSTS)?;
        self.recent = [above, posts];
        Ok(())
    }

    /// Draws each post and the room's width after it, from words that say if walls go up, right, down and left.
    fn box_line(&mut self, arms: impl Iterator<Item = [u64; 4]>, table: &[Piece; 16]) -> io::Result<()> {
        let (mut posts, mut length) = (self.cols / 2 + 1, 0);
        let text = self.space(32 * 12)?;
        for [up, right, down, left] in arms {
            let (mut low, mut high) = (up & POSTS | (right & POSTS) << 1, down & POSTS | (left & POSTS) << 1);
            for _ in 0..posts.min(32) {
                let piece = &table[(low & 3 | (high & 3) << 2) as usize];
                text[length..length + 16].copy_from_slice(piece);
                length += usize::from(piece[15]);
                (low, high) = (low >> 2, high >> 2);
            }
            posts = posts.saturating_sub(32);
        }
        // The last post has no room after it.
        self.end_line(length - 3);
        Ok(())
    }
}

static BLOCK: [[u8; 8]; 256] = cell_table(b"########", 1);
static DASHES: [[u8; 16]; 256] = cell_table(b"+---+---+---+---", 3);
static BARS: [[u8; 16]; 256] = cell_table(b"|   |   |   |   ", 3);

/// The text for each byte of floor bits: `walls`, with the floor blanked. Odd cells are `room` characters wide.
const fn cell_table<const N: usize>(walls: &[u8; N], room: usize) -> [[u8; N]; 256] {
    let mut table = [*walls; 256];
    let mut at = 0;
    while at < 256 * N {
        let (floor, column) = (at / N, at % N);
        let cell = column / (room + 1) * 2 + (column % (room + 1) != 0) as usize;
        if floor >> cell & 1 == 1 {
            table[floor][column] = b' ';
        }
        at += 1;
    }
    table
}

/// Up to twelve bytes of text, with their number in the last byte.
type Piece = [u8; 16];

static BOX_POSTS: [Piece; 16] = pieces([
    "·   ",
    "╵   ",
    "╶───",
    "└───",
    "╷   ",
    "│   ",
    "┌───",
    "├───",
    "╴   ",
    "┘   ",
    "────",
    "┴───",
    "┐   ",
    "┤   ",
    "┬───",
    "┼───",
]);

static BOX_ROOMS: [Piece; 16] = {
    let mut texts = ["    "; 16];
    texts[0b0101] = "│   ";
    pieces(texts)
};

const fn pieces(texts: [&str; 16]) -> [Piece; 16] {
    let mut table = [[0; 16]; 16];
    let mut at = 0;
    while at < 16 {
        table[at].split_at_mut(texts[at].len()).0.copy_from_slice(texts[at].as_bytes());
        table[at][15] = texts[at].len() as u8;
        at += 1;
    }
    table
}
