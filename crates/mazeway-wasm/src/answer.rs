//! What searches find, in arrays, since each object that crosses to JavaScript costs more than a short search.

use mazeway::internal::{OutOfMemory, collected};
use mazeway::{Cell, Grid, Outcome, Route};

/// Nothing for no route. Otherwise 0 if solved, 1 if partial or 2 if stopped; the moves, the cost, the steps and the
/// number of points at any angle; then the row and the column of each of those points, and of each corner.
pub fn route(outcome: &Outcome) -> Result<Vec<f64>, OutOfMemory> {
    let with_status = |status, route: &Route| {
        let (moves, points) = (route.moves(), if route.is_any_angle() { route.moves() + 1 } else { 0 });
        let mut answer = mazeway::internal::with_capacity(2 * (points + route.runs().len()) + 7)?;
        answer.extend([status, moves as f64, route.cost(), route.steps() as f64, points as f64]);
        route.points().take(points).for_each(|point| answer.extend(point));
        route.corners().for_each(|cell| answer.extend([cell.row as f64, cell.col as f64]));
        Ok(answer)
    };
    match outcome {
        Outcome::NoRoute => Ok(Vec::new()),
        Outcome::Solved(route) => with_status(0.0, route),
        Outcome::Partial(route) => with_status(1.0, route),
        Outcome::Stopped => Ok(vec![2.0, 0.0, 0.0, 0.0, 0.0]),
    }
}

/// What `value` gives for each cell, row after row.
pub fn each_cell<T>(grid: &Grid, value: impl Fn(Cell) -> T) -> Result<Vec<T>, OutOfMemory> {
    collected((0..grid.rows() * grid.cols()).map(|at| value(Cell::new(at / grid.cols(), at % grid.cols()))))
}
