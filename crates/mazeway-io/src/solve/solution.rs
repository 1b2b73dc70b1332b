//! What a query gets.

use mazeway::{Bitmap, Cell, Outcome, Position, Route};

use crate::Frame;

/// The answer to a [`Query`](crate::Query), in the user's cells.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Where the search began.
    pub start: Cell,
    /// The goals that it looked for: at least one.
    pub goals: Vec<Cell>,
    /// How it ended.
    pub outcome: Outcome,
    /// The cells that backtracking gave up, if they were asked for.
    pub dead_ends: Option<Bitmap>,
    /// What the user should know about it, such as an end that was moved off a wall.
    pub remarks: Vec<String>,
    /// Whether the route's shape was asked for. Its turns are then told, and it is drawn just as it runs.
    pub is_shaped: bool,
    /// That of its ROS map.
    pub frame: Option<Frame>,
    /// The rows of each floor, if its maze has floors.
    pub floor_rows: Option<usize>,
    /// Whether it has stops and no goal, so that its last stop stands for one.
    pub is_open_ended: bool,
}

impl Solution {
    /// With no dead ends and no remarks.
    pub fn new(start: Cell, goals: Vec<Cell>, outcome: Outcome) -> Self {
        let (dead_ends, remarks, is_shaped, frame, floor_rows, is_open_ended) = Default::default();
        Self { start, goals, outcome, dead_ends, remarks, is_shaped, frame, floor_rows, is_open_ended }
    }

    /// The floor, the row and the column of one of its cells.
    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        Position::of(cell, self.floor_rows)
    }

    /// On a ROS map, the `[x, y]` in metres of the start, of each bend and of the end.
    pub fn waypoints(&self) -> Option<impl Iterator<Item = [f64; 2]>> {
        let points = self.outcome.route().into_iter().flat_map(Route::points);
        self.frame.map(|frame| points.map(move |point| frame.position(point)))
    }

    /// The goal that was reached; failing that, the one closest to where the route ends, or the first.
    pub fn goal(&self) -> Cell {
        let Some(end) = self.outcome.route().map(Route::goal) else { return self.goals[0] };
        self.goals.iter().copied().min_by_key(|goal| goal.squared_distance(end)).unwrap_or(end)
    }
}
