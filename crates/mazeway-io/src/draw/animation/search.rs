//! The engine's three watchable searches, in the user's cells.

use mazeway::settings::Settings;
use mazeway::walk::{Backtracker, Event, Frontier, Order};
use mazeway::{Cell, Choice, Direction, Outcome};

use crate::{Error, Maze, Movement, Place, Unit};

/// Which search to watch. All three move four ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Method {
    /// Depth first, with a stack.
    #[default]
    Backtrack,
    /// Nearest cells first, with a queue.
    BreadthFirst,
    /// Most promising cells first. It alone heeds costs.
    AStar,
}

impl Choice for Method {
    const OPTION: &'static str = "algorithm";
    const NAMES: &'static [(&'static str, Self)] =
        &[("backtrack", Self::Backtrack), ("breadth-first", Self::BreadthFirst), ("a-star", Self::AStar)];
}

mazeway::settings! {
    /// What to watch. The default is backtracking between the ends that the file shows.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Watch under "Search" {
        /// Start here instead of at the file's start: ROW,COL from 0, x=COL,y=ROW, a place such as top-left, or 50%,10%.
        start: Option<Place> = None, shown as "CELL";
        /// End here instead of at the file's goal; if there are several, at the first that is met.
        goals as "goal": Vec<Place> = Vec::new(), shown as "CELL";
        /// Which search to play.
        method as "algorithm": Method = Method::default(), shown as "NAME";
        /// The order in which the search tries up, right, down and left.
        order: Order = Order::default(), shown as "ORDER";
    }
    includes {
        /// Any but the plain four-way rules are refused.
        movement: Movement;
    }
}

/// One place on the stack or in the frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// In the user's cells.
    pub cell: Cell,
    /// On the stack, the move made from the cell.
    pub direction: Option<Direction>,
    /// With A*, the cost so far plus the least that the rest could cost.
    pub estimate: Option<f64>,
}

#[derive(Clone, Debug)]
enum Engine<'a> {
    Stack(Backtracker<'a>),
    Frontier(Box<Frontier<'a>>),
}

#[derive(Clone, Debug)]
pub(super) struct Search<'a> {
    engine: Engine<'a>,
    unit: Unit,
    pub(super) start: Cell,
    pub(super) goals: Vec<Cell>,
}

impl<'a> Search<'a> {
    pub(super) fn new(maze: &'a Maze, watch: &Watch) -> Result<Self, Error> {
        watch.movement.allow_only(&[], "watching a search")?;
        let (start, goals) = maze.agreed_ends(watch.start, &watch.goals)?;
        let (grid, unit) = (maze.grid(), maze.unit());
        let (from, to) = (unit.to_grid(start), unit.all_to_grid(&goals)?);
        let spread = |search: Frontier<'a>| {
            Engine::Frontier(Box::new(if unit == Unit::Room { search.by_rooms() } else { search }))
        };
        let engine = match watch.method {
            Method::Backtrack => Engine::Stack(Backtracker::new(grid, from, &to, watch.order)?),
            Method::BreadthFirst => spread(Frontier::breadth_first(grid, from, &to, watch.order)?),
            Method::AStar => spread(Frontier::a_star(grid, from, &to, watch.order)?),
        };
        Ok(Self { engine, unit, start, goals })
    }

    pub(super) fn outcome(&self) -> Result<Outcome, Error> {
        Ok(self.unit.outcome_to_user(match &self.engine {
            Engine::Stack(search) => search.try_outcome()?,
            Engine::Frontier(search) => search.try_outcome()?,
        }))
    }

    /// The stack from its top, or the frontier from its front.
    pub(super) fn entries(&self) -> Box<dyn Iterator<Item = Entry> + '_> {
        let entry = |cell, direction, estimate| Entry { cell: self.unit.to_user(cell), direction, estimate };
        match &self.engine {
            Engine::Stack(search) => {
                // Just after a pop the engine stands in the doorway, but the room behind it has made no move.
                let rooms = search.stack().filter(|&(cell, _)| self.unit.counts(cell)).enumerate();
                Box::new(rooms.map(move |(depth, (cell, made))| entry(cell, made.filter(|_| depth > 0), None)))
            }
            Engine::Frontier(search) => {
                let moves = move |cells: f64| cells / self.unit.pitch() as f64;
                Box::new(search.waiting().map(move |(cell, estimate)| entry(cell, None, estimate.map(moves))))
            }
        }
    }
}

impl Iterator for Search<'_> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        let unit = self.unit;
        let mut event = match &mut self.engine {
            Engine::Stack(search) => search.find(|event| unit.counts(event.cell())),
            Engine::Frontier(search) => search.next(),
        }?;
        let (Event::Push { cell, .. } | Event::Pop { cell } | Event::Goal { cell }) = &mut event;
        *cell = unit.to_user(*cell);
        Some(event)
    }
}
