//! What thin-wall drawings and wall tables share: rooms, with a wall or a door on each side.

use mazeway::{Bitmap, Cell, Direction, Grid};

use super::{Clues, Opening};
use crate::maze::{Drawing, Placement, Source};
use crate::{Error, Maze, ReadOptions, Unit};

/// The rooms of a maze at (2r+1)×(2c+1), with the openings still in the outer wall.
pub(super) struct Rooms {
    floor: Bitmap,
    pub is_micromouse: bool,
}

impl Rooms {
    /// `above` says for each room of a row if the way up is open, and `left` the way left; each is also asked about
    /// one past the last room.
    pub fn new(
        size: Cell,
        above: impl Fn(usize, usize) -> bool,
        left: impl Fn(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let mut floor = Bitmap::new(2 * size.row + 1, 2 * size.col + 1)?;
        for row in 0..=size.row {
            floor.edit_row(2 * row, |words| spread(words, size.col, |col| u64::from(above(row, col)) << 1));
            if row < size.row {
                floor.edit_row(2 * row + 1, |words| spread(words, size.col + 1, |col| u64::from(left(row, col)) | 2));
            }
        }
        Ok(Self { floor, is_micromouse: false })
    }

    /// From a byte for each room, row after row, with bit `Direction as u8` set for each wall. Neighbours must agree.
    pub fn from_walls(size: Cell, walls: &[u8]) -> Result<Self, Error> {
        if let Some((room, way)) = disagreement(size, walls, Direction::STRAIGHT.map(|way| way as u8)) {
            return Err(Error::damaged(format!(
                "rooms {room} and {} disagree about the wall between them",
                room.step(way)
            )));
        }
        let is_open = |row: usize, col: usize, way: Direction| walls[row * size.col + col] >> way as u8 & 1 == 0;
        Self::new(
            size,
            |row, col| {
                if row < size.row { is_open(row, col, Direction::Up) } else { is_open(row - 1, col, Direction::Down) }
            },
            |row, col| {
                if col < size.col {
                    is_open(row, col, Direction::Left)
                } else {
                    is_open(row, col - 1, Direction::Right)
                }
            },
        )
    }

    /// The open cells of the outer wall, in reading order.
    fn gaps(&self) -> Vec<Cell> {
        let (bottom, right) = (self.floor.rows() - 1, self.floor.cols() - 1);
        let across = |row| (1..right).step_by(2).map(move |col| Cell::new(row, col));
        let sides = (1..bottom).step_by(2).flat_map(|row| [Cell::new(row, 0), Cell::new(row, right)]);
        across(0).chain(sides).chain(across(bottom)).filter(|&cell| self.floor.get(cell)).collect()
    }

    /// Whether two thirds of the outer wall stand, or all but two doors of a single row: boxes in a diagram have neither.
    pub fn is_enclosed(&self) -> bool {
        let (rows, cols) = (self.floor.rows(), self.floor.cols());
        self.gaps().len() <= if rows.min(cols) == 3 { 2 } else { ((rows + cols) / 3).max(4) }
    }

    /// Closes the outer wall, and adds its openings to the `clues`.
    pub fn into_maze(
        self,
        clues: &mut Clues,
        reading: &str,
        mut drawing: Drawing,
        options: &ReadOptions,
    ) -> Result<Maze, Error> {
        if options.costs != Default::default() {
            return Err(Error::bad_option(format!("this is a {reading}, whose rooms have no symbols to give a cost"))
                .fix("dialect", "block"));
        }
        let gaps = self.gaps();
        let Self { mut floor, is_micromouse } = self;
        let (bottom, right) = (floor.rows() - 1, floor.cols() - 1);
        gaps.iter().for_each(|&cell| floor.set(cell, false));
        let room = |cell: &Cell| Unit::Room.to_user(Cell::new(cell.row.min(bottom - 1), cell.col.min(right - 1)));
        clues.add_openings(&gaps.iter().map(room).map(Opening::at).collect::<Vec<_>>());
        clues.add_customs_of_rooms(&floor, is_micromouse);
        if let Placement::Table { openings } = &mut drawing.placement {
            *openings = gaps;
        }
        let ends = clues.settle();
        let maze = Maze::new(Grid::from_floor(floor), Unit::Room, ends, reading.into(), Source::Text(drawing));
        Ok(Maze { remarks: std::mem::take(&mut clues.remarks), ..maze })
    }
}

/// The first room whose wall to the right or below its neighbour doesn't share. `bits` are those of the walls up,
/// right, down and left.
pub(super) fn disagreement(size: Cell, rooms: &[u8], [up, right, down, left]: [u8; 4]) -> Option<(Cell, Direction)> {
    let differ = |these: &[u8], ours: u8, those: &[u8], theirs: u8| {
        let mut differences = these.iter().zip(those).map(|(a, b)| (a >> ours ^ b >> theirs) & 1);
        // A fold is vectorised, and a search is not.
        (differences.clone().fold(0, |any, bit| any | bit) == 1).then(|| differences.position(|bit| bit == 1))?
    };
    rooms.chunks(size.col).enumerate().find_map(|(at, row)| {
        let beside = differ(row, right, &row[1..], left).map(|col| (Cell::new(at, col), Direction::Right));
        beside.or_else(|| {
            differ(row, down, &rooms[(at + 1) * size.col..], up).map(|col| (Cell::new(at, col), Direction::Down))
        })
    })
}

/// Fills `words` with two bits for each of `count` columns.
#[inline]
fn spread(words: &mut [u64], count: usize, bits: impl Fn(usize) -> u64) {
    for (word, from) in words.iter_mut().zip((0..count).step_by(32)) {
        *word = (from..count.min(from + 32)).fold(0, |word, col| word | bits(col) << (2 * (col - from)));
    }
}
