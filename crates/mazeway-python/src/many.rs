//! Many queries on one map.

use mazeway::internal::with_capacity;
use mazeway::{Batch, Cell, Map, Options, Outcome, Position};
use mazeway_io::{Error, Maze, Solution};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::calls::released;
use crate::cells;
use crate::errors::blame;

pub fn on_grid(maze: &Maze, start: Position, goal: Position) -> Result<(Cell, Cell), Error> {
    Ok((maze.grid_cell("start", start)?, maze.grid_cell("goal", goal)?))
}

pub fn solution(maze: &Maze, options: &Options, (start, goal): (Cell, Cell), outcome: Outcome) -> Solution {
    let unit = maze.unit();
    let solution = maze.solution(unit.to_user(start), vec![unit.to_user(goal)], outcome);
    Solution { is_shaped: options.is_shaped(), ..solution }
}

pub fn solve(
    maze: &Maze,
    map: Map,
    starts: &Bound<PyAny>,
    goals: &Bound<PyAny>,
    batch: &mut Batch,
) -> PyResult<Vec<Solution>> {
    let py = starts.py();
    let (starts, goals) = (cells::cells("start", starts)?, cells::cells("goal", goals)?);
    let count = match (starts.len(), goals.len()) {
        (1, count) | (count, 1) => count,
        (starts, goals) if starts == goals => starts,
        (starts, goals) => return Err(PyValueError::new_err(format!("there are {starts} starts but {goals} goals"))),
    };
    // Whichever stage fails, `at` is then the query to blame.
    let mut at = 0;
    let solutions = released(py, |stop| {
        let pairs = starts.iter().cycle().zip(goals.iter().cycle()).take(count);
        let mut queries = with_capacity(count)?;
        for (&start, &goal) in pairs {
            queries.push(on_grid(maze, start, goal)?);
            at += 1;
        }
        let mut solutions = with_capacity(count)?;
        at = 0;
        batch.run(map, &queries, stop, |answer| {
            solutions.push(solution(maze, map.options(), queries[at], answer?));
            at += 1;
            Ok::<_, Error>(())
        })?;
        Ok::<_, Error>(solutions)
    });
    solutions.map_err(|error| blame(py, at, error))
}
