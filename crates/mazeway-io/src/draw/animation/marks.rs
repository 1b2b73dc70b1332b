//! What a search has made of each cell so far.

use mazeway::internal::{OutOfMemory, zeroed};
use mazeway::{Cell, Direction};

use crate::{Maze, Unit};

/// How a cell is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Not floor.
    Wall,
    /// Not reached yet.
    Floor,
    /// Popped: a dead end, or a cell that a frontier has passed.
    Done,
    /// Waiting in the frontier.
    Frontier,
    /// On the stack, with the move made from it.
    Stack(Direction),
    /// On the route that was found, with the move made from it.
    Route(Direction),
    /// Where the search began.
    Start,
    /// A cell that it looks for.
    Goal,
    /// The cell that it is working on.
    Active,
}

/// A square of cells seen from afar.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glance {
    /// What stands out most in it.
    pub mark: Mark,
    /// How much of it is wall, from 0 to [`Glance::SOLID`].
    pub wall: usize,
}

impl Glance {
    /// The `wall` of a square that is all wall, or nearly.
    pub const SOLID: usize = 4;
}

/// A glance samples about this many cells on a side, so that its time doesn't grow with the maze.
const SAMPLES: usize = 6;

/// Later ones stand out more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Done = 1,
    Frontier,
    Stack,
    Route,
}

/// A byte for each of the user's cells: its [`State`] or zero, then two bits each for the moves into and out of it.
#[derive(Clone, Debug)]
pub(super) struct CellStates<'a> {
    maze: &'a Maze,
    start: Cell,
    cols: usize,
    bytes: Vec<u8>,
}

impl<'a> CellStates<'a> {
    pub(super) fn new(maze: &'a Maze, start: Cell) -> Result<Self, OutOfMemory> {
        Ok(Self { maze, start, cols: maze.cols(), bytes: zeroed(maze.rows() * maze.cols())? })
    }

    fn byte(&self, cell: Cell) -> u8 {
        self.bytes[cell.row * self.cols + cell.col]
    }

    /// Notes how `cell` was reached, and tells whether this is the first time.
    pub(super) fn reach(&mut self, cell: Cell, state: State, direction: Option<Direction>) -> bool {
        let came = direction.map_or(0, |direction| direction as u8);
        let byte = (state as u8) << 4 | came << 2 | came;
        std::mem::replace(&mut self.bytes[cell.row * self.cols + cell.col], byte) == 0
    }

    pub(super) fn set_state(&mut self, cell: Cell, state: State) {
        self.bytes[cell.row * self.cols + cell.col] = self.byte(cell) & 15 | (state as u8) << 4;
    }

    /// Turns the arrow of the cell from which `cell` was reached toward it, and gives that cell.
    pub(super) fn point_parent(&mut self, cell: Cell) -> Option<Cell> {
        let came = self.came(cell)?;
        let parent = cell.step(came.opposite());
        self.bytes[parent.row * self.cols + parent.col] = self.byte(parent) & !3 | came as u8;
        Some(parent)
    }

    fn came(&self, cell: Cell) -> Option<Direction> {
        (cell != self.start).then(|| Direction::STRAIGHT[usize::from(self.byte(cell) >> 2 & 3)])
    }

    /// The byte that a floor cell of the grid shows. A door shows that of the room which was reached through it.
    fn shown(&self, cell: Cell) -> u8 {
        let unit = self.maze.unit();
        if unit.counts(cell) {
            return self.byte(unit.to_user(cell));
        }
        let through = |direction: Direction| {
            let beyond = cell.step(direction);
            let room =
                (unit.counts(beyond) && !self.maze.grid().is_wall(beyond)).then(|| Unit::Room.to_user(beyond))?;
            (self.byte(room) != 0 && self.came(room)? == direction).then(|| self.byte(room) & !3 | direction as u8)
        };
        Direction::STRAIGHT.into_iter().find_map(through).unwrap_or(0)
    }

    pub(super) fn glance(&self, corner: Cell, side: usize) -> Glance {
        // An even step would meet only the posts of a regular maze.
        let (grid, step) = (self.maze.grid(), (side / SAMPLES) | 1);
        let (mut cells, mut walls, mut boldest) = (0, 0, 0);
        for row in (corner.row..grid.rows().min(corner.row + side)).step_by(step) {
            for col in (corner.col..grid.cols().min(corner.col + side)).step_by(step) {
                cells += 1;
                match grid.is_wall((row, col)) {
                    true => walls += 1,
                    false => boldest = self.shown(Cell::new(row, col)).max(boldest),
                }
            }
        }
        let arrow = Direction::STRAIGHT[usize::from(boldest & 3)];
        let marks = [Mark::Floor, Mark::Done, Mark::Frontier, Mark::Stack(arrow), Mark::Route(arrow)];
        let mark = if walls == cells { Mark::Wall } else { marks[usize::from(boldest >> 4)] };
        Glance { mark, wall: (walls * Glance::SOLID + cells / 2).checked_div(cells).unwrap_or(Glance::SOLID) }
    }
}
