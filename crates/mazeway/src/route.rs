//! A way from one cell to another, stored as straight runs or, at any angle, as segments.

use std::f64::consts::SQRT_2;
use std::iter::{once, repeat_n};

use crate::options::HAS_SHAPES;
use crate::polyline::Polyline;
use crate::rules::HAS_RULES;
use crate::visibility::{Bend, Point};
use crate::{Cell, Direction, MAX_SIDE, Run};

/// A way across a grid, both ends included. It takes four bytes a turn, and yields its cells lazily.
///
/// An [any-angle](crate::Options::any_angle) route is the segments between its [`points`](Self::points). Its cells,
/// steps, runs and corners are those of the floor that the segments cross.
///
/// Under a grid's [rules](crate::Rules), a move by a link, round an edge or to another floor is a leap: one step, and
/// a [run](Run::is_leap) of its own between two corners.
///
/// ```
/// use mazeway::{Cell, Grid};
///
/// let route = Grid::from_rows(&["...", "##."], '#')?.solve((0, 0), (1, 2))?.unwrap();
/// assert_eq!((route.moves(), route.goal()), (3, Cell::new(1, 2)));
/// assert!(route.corners().eq([(0, 0), (0, 2), (1, 2)].map(Cell::from)));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    start: Cell,
    runs: Vec<Run>,
    /// Set where it isn't the length, which comes from counting the steps and so can't drift.
    cost: Option<f64>,
    /// In place of the runs, at any angle.
    line: Option<Box<Polyline>>,
    course: Option<Box<Course>>,
}

/// What a route has beyond its runs under rules, or with stops.
#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    /// Where each leap ends.
    pub landings: Vec<Cell>,
    pub stops: Vec<Cell>,
    pub length: f64,
    pub is_unproven: bool,
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.points().eq(other.points()) && self.cost() == other.cost()
    }
}

impl Route {
    /// The bends of most any-angle routes on a game map.
    pub(crate) const USUAL_BENDS: usize = 32;

    /// A route of no moves.
    pub fn new(start: impl Into<Cell>) -> Self {
        Self::from_runs(start.into(), Vec::new())
    }

    /// The same way on a grid whose cells are `pitch` times as large. Every run's steps are a multiple of `pitch`.
    #[doc(hidden)]
    pub fn coarsened(mut self, pitch: usize) -> Self {
        debug_assert!(self.runs.iter().all(|run| run.steps() % pitch == 0));
        self.runs.iter_mut().for_each(|run| *run = Run::new(run.direction(), run.steps() / pitch));
        self.start = Cell::new(self.start.row / pitch, self.start.col / pitch);
        if let Some(course) = self.course.as_mut().filter(|_| HAS_RULES) {
            let cells = course.landings.iter_mut().chain(&mut course.stops);
            cells.for_each(|cell| *cell = Cell::new(cell.row / pitch, cell.col / pitch));
            course.length /= pitch as f64;
        }
        Self { cost: self.cost.map(|cost| cost / pitch as f64), ..self }
    }

    /// No run may be empty, nor share its direction with the next.
    #[inline]
    pub(crate) fn from_runs(start: Cell, runs: Vec<Run>) -> Self {
        debug_assert!(runs.iter().all(|run| run.steps() > 0));
        debug_assert!(runs.windows(2).all(|pair| pair[0].direction() != pair[1].direction()));
        Self { start, runs, cost: None, line: None, course: None }
    }

    /// The `course` has a landing for each leap among the `runs`.
    pub(crate) fn from_course(start: Cell, runs: Vec<Run>, course: Course) -> Self {
        Self { runs, course: Some(Box::new(course)), ..Self::new(start) }
    }

    #[inline]
    pub(crate) fn course(&self) -> Option<&Course> {
        self.course.as_deref().filter(|_| HAS_RULES)
    }

    pub(crate) fn with_stops(mut self, stops: Vec<Cell>) -> Self {
        self.course.get_or_insert_default().stops = stops;
        self
    }

    /// The stops that were asked for, in the order in which it calls at them.
    pub fn stops(&self) -> &[Cell] {
        self.course().map_or(&[], |course| &course.stops)
    }

    /// False if it has so many stops or keys that their order is good, but not proven best.
    pub fn is_exact(&self) -> bool {
        self.course().is_none_or(|course| !course.is_unproven)
    }

    /// Where each leap ends.
    #[inline]
    pub fn landings(&self) -> &[Cell] {
        self.course().map_or(&[], |course| &course.landings)
    }

    /// The first and the last of the `bends` are centres of cells.
    #[inline]
    pub(crate) fn from_bends(mut bends: Vec<Bend>) -> Self {
        bends.dedup_by_key(|bend| bend.point);
        let route = Self::new(bends[0].point.cell());
        Self { line: Some(Box::new(Polyline { bends, runs: Default::default() })), ..route }
    }

    /// The same steps and cost as an any-angle route with these [`points`](Self::points), to bring back a stored one.
    ///
    /// `None` unless they lead from its start to its goal by the corners or centres of cells.
    pub fn along(self, points: &[[f64; 2]]) -> Option<Self> {
        let halves = |at: f64| Some((2.0 * at + 1.0) as i32).filter(|&halves| f64::from(halves - 1) == 2.0 * at);
        let is_on_a_grid = |&halves: &i32| (1..2 * MAX_SIDE as i32).contains(&halves);
        let bend = |point: &[f64; 2]| {
            let [row, col] = point.map(|at| halves(at.clamp(-1.0, MAX_SIDE as f64)).filter(is_on_a_grid));
            Some(Bend { point: Point { row: row?, col: col? }, ..Bend::default() })
        };
        let bends: Vec<_> = points.iter().map(bend).collect::<Option<_>>()?;
        let has_ends = [bends.first()?.point, bends.last()?.point] == [self.start, self.goal()].map(Point::centre_of);
        let line = Box::new(Polyline { bends, runs: self.runs().to_vec().into() });
        (has_ends && HAS_SHAPES).then(|| Self { runs: Vec::new(), line: Some(line), ..self })
    }

    /// The segments, if it is an any-angle route.
    pub(crate) fn line(&self) -> Option<&Polyline> {
        self.line.as_deref().filter(|_| HAS_SHAPES)
    }

    /// The same route with the cost that it has on some terrain.
    pub(crate) fn with_cost(self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn goal(&self) -> Cell {
        self.line().map_or_else(|| self.corners().last().unwrap_or(self.start), Polyline::goal)
    }

    /// Whether it is made of straight segments at any angle, and not of steps.
    pub fn is_any_angle(&self) -> bool {
        self.line().is_some()
    }

    /// The number of steps or, at any angle, of segments.
    pub fn moves(&self) -> usize {
        self.line().map_or_else(|| self.steps(), |line| line.points().count() - 1)
    }

    /// The number of steps, which is one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.runs().iter().map(|run| run.steps()).sum::<usize>() + self.landings().len()
    }

    /// How often it changes direction.
    pub fn turns(&self) -> usize {
        self.line().map_or(self.runs.len(), |_| self.moves()).saturating_sub(1)
    }

    /// How long it is, in cells, whatever they cost. A link has no length.
    pub fn length(&self) -> f64 {
        if let Some(line) = self.line() {
            return line.length();
        } else if let Some(course) = self.course() {
            return course.length;
        }
        let diagonal: usize =
            self.runs.iter().map(|run| run.steps() * usize::from(run.direction().is_diagonal())).sum();
        (self.steps() - diagonal) as f64 + diagonal as f64 * SQRT_2
    }

    /// The sum, over the steps, of the cost of the cell entered times the step's length; plus what the turns cost.
    pub fn cost(&self) -> f64 {
        self.cost.unwrap_or_else(|| self.length())
    }

    /// The straight stretches, in order.
    #[inline]
    pub fn runs(&self) -> &[Run] {
        self.line().map_or(&self.runs, Polyline::runs)
    }

    /// The direction of each step that is no leap.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + '_ {
        self.runs().iter().flat_map(|run| repeat_n(run.direction(), run.steps()))
    }

    /// The direction of each step, or `None` for a leap, and the cell where it ends.
    pub fn each_move(&self) -> impl Iterator<Item = (Option<Direction>, Cell)> + '_ {
        let ways = |run: &Run| repeat_n((!run.is_leap()).then(|| run.direction()), run.steps().max(1));
        self.runs().iter().flat_map(ways).zip(self.cells().skip(1))
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let up_to = |(end, run): (Cell, &Run)| {
            let (back, steps) = (run.direction().opposite(), run.steps().max(1));
            (0..steps).rev().map(move |short| end.steps(back, short))
        };
        once(self.start).chain(self.ends_of_runs().zip(self.runs()).flat_map(up_to))
    }

    /// The start, each cell where the steps turn, and the goal.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        once(self.start).chain(self.ends_of_runs())
    }

    #[inline]
    fn ends_of_runs(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs().iter().scan((self.start, self.landings().iter()), |(cell, landings), run| {
            *cell =
                if HAS_RULES && run.is_leap() { *landings.next()? } else { cell.steps(run.direction(), run.steps()) };
            Some(*cell)
        })
    }

    /// The line to follow: the start, each bend and the goal as `[row, col]`, with cells' centres at whole numbers.
    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> + '_ {
        let corners = self.line().is_none().then(|| self.corners().map(Point::centre_of));
        let points = corners.into_iter().flatten().chain(self.line().into_iter().flat_map(Polyline::points));
        points.map(|Point { row, col }| [row, col].map(|halves| f64::from(halves - 1) / 2.0))
    }
}
