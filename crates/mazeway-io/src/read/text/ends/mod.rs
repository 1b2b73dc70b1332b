//! Proposing ends from all that a file shows, and settling on those that the best pairs share.

mod coordinates;
mod frame;
mod labels;
mod marks;

use std::cmp::Reverse;

use mazeway::{Bitmap, Cell};

use super::score::Evidence;
use super::usual::Role;
use crate::Error;
use crate::maze::{Ends, Guess};
pub use coordinates::Stated;
pub use frame::{Frame, Opening};

/// The sides of a contest's micromouse mazes.
pub const MOUSE_SIDES: [usize; 2] = [16, 32];
/// More of one kind of clue would never be offered.
const MOST_OF_A_KIND: usize = 6;

/// A place that may be an end, in the user's cells.
struct Clue {
    /// Only a goal has several.
    cells: Vec<Cell>,
    /// `None` if it may be either end.
    role: Option<Role>,
    evidence: Evidence,
    /// For messages: `mark 'S'`, `the opening`.
    name: String,
    symbol: Option<u8>,
}

impl Clue {
    fn new(cell: Cell, role: Option<Role>, evidence: Evidence, name: impl Into<String>) -> Self {
        Self { cells: vec![cell], role, evidence, name: name.into(), symbol: None }
    }

    fn described(&self) -> String {
        format!("{} ({})", self.cells[0], self.name)
    }
}

#[derive(Default)]
pub struct Clues {
    all: Vec<Clue>,
    /// Words outside the maze, and the cells nearest to them.
    labels: Vec<(Role, Cell)>,
    /// `None` if the maze has no outer wall.
    openings: Option<Vec<Cell>>,
    is_micromouse: bool,
    /// Why coordinates that the file calls the ends can't be them.
    misfit: Option<String>,
    /// There are numbers around the maze that may give the ends in some other way.
    has_unread_numbers: bool,
    pub remark: Option<String>,
}

impl Clues {
    pub fn new(is_micromouse: bool) -> Self {
        Self { is_micromouse, ..Self::default() }
    }

    /// Comes after the marks, coordinates and labels, which may say what an opening is.
    pub fn add_openings(&mut self, openings: &[Opening]) {
        for (role, label) in std::mem::take(&mut self.labels) {
            let beside = labels::opening_beside(label, openings);
            self.all.extend(beside.map(|cell| Clue::new(cell, Some(role), Evidence::Label, "the labelled opening")));
        }
        let is_claimed =
            |gap: &Opening| self.all.iter().any(|clue| clue.evidence.is_trusted() && gap.distance(clue.cells[0]) == 0);
        let evidence = if openings.len() <= 2 { Evidence::Opening } else { Evidence::Hint };
        let unclaimed = openings.iter().filter(|gap| !is_claimed(gap)).take(MOST_OF_A_KIND);
        let clues: Vec<_> = unclaimed.map(|gap| Clue::new(gap.cell, None, evidence, "the opening")).collect();
        // A way leads from an opening to a symbol rather than back.
        self.all.splice(..0, clues);
        self.openings = Some(openings.iter().map(|gap| gap.cell).collect());
    }

    /// Comes last. The `corners` are the ends by custom if they `may_be_custom` and the file points nowhere else.
    pub fn add_corners(&mut self, corners: [Cell; 2], may_be_custom: bool) {
        let is_opening =
            |clue: &Clue| self.openings.iter().flatten().any(|&cell| clue.symbol.is_none() && cell == clue.cells[0]);
        let is_bare = !self.has_unread_numbers
            && self.all.iter().all(|clue| is_opening(clue) || corners.contains(&clue.cells[0]));
        let evidence = if may_be_custom && is_bare { Evidence::Custom } else { Evidence::Guess };
        self.all.extend(corners.map(|cell| Clue::new(cell, None, evidence, "the corner")));
    }

    /// Adds the corners of a maze of rooms, and a micromouse's ends if it is one. `floor` has posts and doors too.
    pub fn add_customs_of_rooms(&mut self, floor: &Bitmap, is_closed: bool) {
        let (rows, cols) = (floor.rows() / 2, floor.cols() / 2);
        let has_open_centre =
            || mazeway::Direction::STRAIGHT.iter().all(|&way| floor.get(Cell::new(rows, cols).step(way)));
        let starts_northward = || !floor.get(Cell::new(2 * rows - 1, 2));
        let is_contest_maze = rows == cols && MOUSE_SIDES.contains(&rows) && has_open_centre() && starts_northward();
        if is_closed && (self.is_micromouse || is_contest_maze) {
            let middle = |side: usize| (side - 1) / 2..=side / 2;
            let centre = middle(rows).flat_map(|row| middle(cols).map(move |col| Cell::new(row, col))).collect();
            let start = Clue::new(Cell::new(rows - 1, 0), Some(Role::Start), Evidence::Custom, "a micromouse's corner");
            let goal =
                Clue { cells: centre, ..Clue::new(Cell::default(), Some(Role::Goal), Evidence::Custom, "the centre") };
            self.all.extend([start, goal]);
        }
        self.add_corners([Cell::default(), Cell::new(rows - 1, cols - 1)], false);
    }

    /// Whether the symbol `code` is a usual mark, or one of the `ends`.
    pub fn explains(&self, code: u8, ends: &Ends) -> bool {
        let is_end = |cell: Cell| ends.start == Ok(cell) || ends.goals.as_ref().is_ok_and(|goals| goals[0] == cell);
        self.all.iter().any(|clue| clue.symbol == Some(code) && (clue.role.is_some() || is_end(clue.cells[0])))
    }

    /// Each start with each goal, and their weight, the likeliest first.
    fn pairs(&self) -> Vec<(u8, [&Clue; 2])> {
        let mut pairs = Vec::new();
        for (start_at, start) in self.all.iter().enumerate().filter(|(_, clue)| clue.role != Some(Role::Goal)) {
            for (goal_at, goal) in self.all.iter().enumerate().filter(|(_, clue)| clue.role != Some(Role::Start)) {
                let is_in_order = start.role.or(goal.role).is_some() || start_at < goal_at;
                let may_coincide =
                    start.evidence == goal.evidence && (start.role.is_some() || start.evidence == Evidence::Opening);
                if is_in_order && (start.cells != goal.cells || may_coincide) {
                    pairs.push((start.evidence.weight_with(goal.evidence), [start, goal]));
                }
            }
        }
        pairs.sort_by_key(|&(weight, _)| Reverse(weight));
        pairs
    }

    pub fn settle(&self) -> Ends {
        let pairs = self.pairs();
        let best = pairs.iter().take_while(|(weight, _)| *weight == pairs[0].0).map(|&(_, pair)| pair);
        let is_sure = |clue: &&Clue| {
            let is_shared = best
                .clone()
                .all(|pair| pair.iter().any(|other| (&other.cells, other.role) == (&clue.cells, clue.role)));
            is_shared && clue.evidence.is_trusted() && (self.misfit.is_none() || clue.symbol.and(clue.role).is_some())
        };
        let [start, goal] =
            match best.clone().next().map_or([None; 2], |pair| pair.map(|clue| Some(clue).filter(is_sure))) {
                // The only opening is whichever end isn't given, and is kept as the start.
                [None, Some(only)] if only.role.is_none() => [Some(only), None],
                sure => sure,
            };
        let why = |role| {
            let role = if start.or(goal).is_none() { "start or goal" } else { role };
            let mut rivals: Vec<_> = best
                .clone()
                .flatten()
                .filter(|clue| clue.evidence.is_trusted() && !is_sure(clue))
                .map(Clue::described)
                .collect();
            rivals.sort();
            rivals.dedup();
            self.misfit.clone().unwrap_or_else(|| self.lack(role, &rivals))
        };
        // What is offered keeps to the end that is sure.
        let keeps =
            |pair: &[&Clue; 2]| start.iter().chain(&goal).all(|sure| pair.iter().any(|clue| clue.cells == sure.cells));
        let guesses = pairs.iter().map(|(_, pair)| pair).filter(|pair| keeps(pair)).map(|[start, goal]| Guess {
            start: start.cells[0],
            goal: goal.cells[0],
            assumes: if start.name == goal.name && start.role.is_some() {
                format!("the ends are {}", start.name)
            } else {
                format!("it runs from {} to {}", start.described(), goal.described())
            },
        });
        Ends {
            start: start.map(|clue| clue.cells[0]).ok_or_else(|| why("start")),
            goals: goal.map(|clue| clue.cells.clone()).ok_or_else(|| why("goal")),
            origin: origin(start, goal),
            interchangeable: start.is_some() && start.iter().chain(&goal).all(|clue| clue.role.is_none()),
            guesses: guesses.take(if start.and(goal).is_some() { 0 } else { 2 * Error::MAX_OFFERS }).collect(),
            openings: self.openings.clone().unwrap_or_default(),
            ..Ends::unknown("")
        }
    }

    /// Why there is no `role`, which may be any of the `rivals`.
    fn lack(&self, role: &str, rivals: &[String]) -> String {
        let outer_wall = match self.openings.as_deref() {
            _ if rivals.len() > 1 => return format!("the {role} may be at row,col {}", rivals.join(" or ")),
            None => "the maze has no outer wall with two openings".into(),
            Some([]) => "the outer wall has no opening".into(),
            Some([only]) => format!("the outer wall has only the opening at row,col {only}"),
            Some(several) => format!("the outer wall has {} openings", several.len()),
        };
        format!("no {role} is marked, and {outer_wall}")
    }
}

fn origin(start: Option<&Clue>, goal: Option<&Clue>) -> String {
    let names: Vec<_> = start.iter().chain(&goal).map(|clue| clue.name.as_str()).collect();
    match names[..] {
        ["the opening", "the opening"] => "the two openings".into(),
        ["the labelled opening", "the labelled opening"] => "the labelled openings".into(),
        ["the corner", "the corner"] => "the corners, by convention".into(),
        [start, goal] if start == goal => start.into(),
        [start, goal] if start.starts_with("mark") && goal.starts_with("mark") => {
            format!("marks{} and{}", &start["mark".len()..], &goal["mark".len()..])
        }
        _ => names.join(" and "),
    }
}
