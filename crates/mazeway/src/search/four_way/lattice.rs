//! A maze of narrow corridors as rooms, each a byte with a bit for each of its doors.

use super::room::MOST_ROOMS;
use crate::bits::open_squares;
use crate::memory::{OutOfMemory, zeroed_if_short};
use crate::sample::scattered_places;
use crate::{Bitmap, Cell, Direction};

/// Off the lattice a byte is spent on every cell, which only pays up to here.
const MOST_CELLS: usize = 1 << 26;
const _: () = assert!(MOST_CELLS <= MOST_ROOMS);
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;
/// Whole words of rooms are written, so the last row overhangs by up to two. Other rows' overhang is overwritten.
const OVERHANG: usize = 2 * 64;
/// Rows of rooms are a multiple of this many bytes, which aligns the writes.
const ALIGNMENT: usize = size_of::<u64>();
/// Enough rows to tell a maze, at a small part of the cost of laying it out.
const SAMPLED_ROWS: usize = 24;
/// Corridors two wide have about one open square to two cells, and those one wide none; this lies between.
const CELLS_A_SQUARE: usize = 4;

/// Where the rooms lie. With a pitch of 2 they are on every other row and column, the cells between two are doors, and
/// the posts between four are all walls. With a pitch of 1 every cell is a room.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub pitch: usize,
    first: Cell,
    height: usize,
    /// Bytes a row of rooms.
    pub width: usize,
}

impl Lattice {
    fn new(floor: &Bitmap, pitch: usize, first: Cell) -> Self {
        let (height, width) = (floor.rows().div_ceil(pitch), floor.cols().div_ceil(pitch).next_multiple_of(ALIGNMENT));
        Self { pitch, first, height, width }
    }

    /// Every cell as a room, unless there are too many.
    pub fn cells(floor: &Bitmap) -> Option<Self> {
        Some(Self::new(floor, 1, Cell::new(0, 0))).filter(|lattice| lattice.len() <= MOST_CELLS)
    }

    /// Rooms on every other row and column, if `floor` is such a maze.
    pub fn rooms(floor: &Bitmap, start: Cell, goals: &[Cell]) -> Option<Self> {
        let is_door = |cell: &Cell, first: Cell| (cell.row + cell.col + first.row + first.col) % 2 == 1;
        let fits = |&first: &Cell| {
            // A search that counts in rooms can't rank a goal in a doorway against one in a room.
            goals.iter().all(|goal| is_door(goal, first) == is_door(&goals[0], first))
                && (start.row % 2 == first.row || start.col % 2 == first.col)
                && posts_are_walls(floor, first)
        };
        let phase = [(1, 1), (0, 0), (0, 1), (1, 0)].map(Cell::from).into_iter().find(fits);
        phase.map(|first| Self::new(floor, 2, first)).filter(|lattice| lattice.len() <= MOST_ROOMS)
    }

    pub fn len(&self) -> usize {
        self.height * self.width
    }

    pub fn cell(&self, room: usize) -> Cell {
        Cell::new(room / self.width * self.pitch + self.first.row, room % self.width * self.pitch + self.first.col)
    }

    /// The room that `end` is, or the rooms on either side if it is a doorway.
    pub fn rooms_at(self, floor: &Bitmap, end: Cell) -> impl Iterator<Item = usize> {
        let (mask, shift) = (self.pitch - 1, self.pitch / 2);
        let cells = if end.row & mask != self.first.row {
            [Some(end.step(Direction::Up)), Some(end.step(Direction::Down))]
        } else if end.col & mask != self.first.col {
            [Some(end.step(Direction::Left)), Some(end.step(Direction::Right))]
        } else {
            [Some(end), None]
        };
        let open = cells.into_iter().flatten().filter(|&cell| floor.get(cell));
        open.map(move |cell| (cell.row >> shift) * self.width + (cell.col >> shift))
    }

    /// Fills `rooms` with the doors of each: bit `d` is set if `Direction::STRAIGHT[d]` leads to another room.
    pub fn lay_out(&self, floor: &Bitmap, rooms: &mut Vec<u8>) -> Result<(), OutOfMemory> {
        zeroed_if_short(rooms, self.len() + OVERHANG)?;
        let (words, stride) = (floor.words(), floor.stride());
        for (number, row) in (self.first.row..floor.rows()).step_by(self.pitch).enumerate() {
            let (at, rooms) = (floor.index(Cell::new(row, 0)) / 64, &mut rooms[number * self.width..]);
            let line =
                |down: isize, right: isize| &words[at.wrapping_add_signed(down * stride as isize + right)..][..stride];
            let (here, before, after, above, below) = (line(0, 0), line(0, -1), line(0, 1), line(-1, 0), line(1, 0));
            let right = |word: usize, by: usize| here[word] >> by | after[word] << (64 - by);
            let left = |word: usize, by: usize| here[word] << by | before[word] >> (64 - by);
            if self.pitch == 1 {
                for (word, rooms) in (0..stride).zip(rooms.as_chunks_mut().0) {
                    spread_cells([above[word], right(word, 1), below[word], left(word, 1)], rooms);
                }
                continue;
            }
            let (far_above, far_below) = (line(-2, 0), line(2, 0));
            for (word, rooms) in (0..stride).zip(rooms.as_chunks_mut().0) {
                let (up, down) = (above[word] & far_above[word], below[word] & far_below[word]);
                let doors = [up, right(word, 1) & right(word, 2), down, left(word, 1) & left(word, 2)];
                spread_rooms(doors.map(|doors| doors >> self.first.col & EVEN_BITS), rooms);
            }
        }
        Ok(())
    }
}

/// A byte's fields of `bits` bits, each in a byte of its own.
const fn spread_table(bits: usize) -> [u64; 256] {
    let (mut table, mut at) = ([0; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        table[byte] |= (byte as u64 >> bit & 1) << (bit / bits * 8 + bit % bits);
        at += 1;
    }
    table
}

#[inline]
fn spread_cells(doors: [u64; 4], rooms: &mut [u8; 64]) {
    const SPREAD: &[u64; 256] = &spread_table(1);
    for (byte, rooms) in rooms.as_chunks_mut().0.iter_mut().enumerate() {
        let [up, right, down, left] = doors.map(|doors| SPREAD[(doors >> (8 * byte)) as u8 as usize]);
        *rooms = (up | right << 1 | down << 2 | left << 3).to_le_bytes();
    }
}

#[inline]
fn spread_rooms([up, right, down, left]: [u64; 4], rooms: &mut [u8; 32]) {
    const SPREAD: &[u64; 256] = &spread_table(2);
    let pairs = [up | right << 1, down | left << 1];
    for (byte, rooms) in rooms.as_chunks_mut().0.iter_mut().enumerate() {
        let [low, high] = pairs.map(|pair| SPREAD[(pair >> (8 * byte)) as u8 as usize] as u32);
        *rooms = (low | high << 2).to_le_bytes();
    }
}

fn posts_are_walls(floor: &Bitmap, first_room: Cell) -> bool {
    let posts = EVEN_BITS << (1 - first_room.col);
    let mut rows = (1 - first_room.row..floor.rows()).step_by(2);
    rows.all(|row| floor.row(row).iter().fold(0, |any, word| any | word) & posts == 0)
}

/// Whether few floor cells, in a sample of the rows, are the corner of a 2×2 square of floor.
pub(super) fn is_narrow(floor: &Bitmap) -> bool {
    let (mut cells, mut squares) = (0, 0);
    for row in scattered_places(floor.rows() - 1).take((floor.rows() / 4).min(SAMPLED_ROWS)) {
        cells += floor.row(row + 1).iter().map(|word| word.count_ones() as usize).sum::<usize>();
        squares += open_squares(floor.row(row), floor.row(row + 1));
    }
    squares < cells / CELLS_A_SQUARE
}
