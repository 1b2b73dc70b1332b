//! Proposing ends from all that a file shows, and settling on those that the best pairs share.

mod coordinates;
mod customs;
mod labels;
mod marks;

use std::cmp::Reverse;

use mazeway::Cell;

use super::Opening;
use super::score::Evidence;
use super::usual::Role;
use crate::Error;
use crate::maze::{Ends, Guess};
pub use coordinates::Stated;
pub use customs::MOUSE_SIDES;

/// More of one kind of clue would never be offered.
const MOST_OF_A_KIND: usize = 6;
/// The most cells from the middle of a label to its opening.
const FURTHEST_LABEL: usize = 12;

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
    fn new(cells: Vec<Cell>, role: Option<Role>, evidence: Evidence, name: &str) -> Self {
        Self { cells, role, evidence, name: name.into(), symbol: None }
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
    /// The coordinates that the file calls the ends can't be them.
    has_misfit: bool,
    /// There are numbers around the maze that may give the ends in some other way.
    has_other_numbers: bool,
    /// Once the ends are settled: the symbols that are usual marks, or make a pair of ends.
    pub marks: Vec<u8>,
    pub remarks: Vec<String>,
}

impl Clues {
    /// Comes after the marks, coordinates and labels, which may say what an opening is.
    pub fn add_openings(&mut self, openings: &[Opening]) {
        for &(role, label) in &self.labels {
            let is_beside = |gap: &&Opening| {
                gap.distance(label) <= FURTHEST_LABEL && (gap.low.row..=gap.high.row).contains(&label.row)
            };
            let gap = openings.iter().min_by_key(|gap| gap.distance(label)).filter(is_beside);
            self.all
                .extend(gap.map(|gap| Clue::new(vec![gap.cell], Some(role), Evidence::Label, "the labelled opening")));
        }
        let claims = || self.all.iter().filter(|clue| clue.evidence.is_trusted()).map(|clue| clue.cells[0]);
        let unclaimed = openings.iter().filter(|gap| claims().all(|cell| gap.distance(cell) > 0)).take(MOST_OF_A_KIND);
        let evidence = if openings.len() <= 2 { Evidence::Opening } else { Evidence::Hint };
        let clues: Vec<_> = unclaimed.map(|gap| Clue::new(vec![gap.cell], None, evidence, "the opening")).collect();
        let faces = |a: Cell, b: Cell| b.row.min(b.col) > 0 && [Cell::new(b.row, 0), Cell::new(0, b.col)].contains(&a);
        if claims().count() > 1 && clues.iter().any(|a| clues.iter().any(|b| faces(a.cells[0], b.cells[0]))) {
            self.remarks.push(super::UNJOINED.into());
        }
        // A way leads from an opening to a symbol rather than back.
        self.all.splice(..0, clues);
        self.openings = Some(openings.iter().map(|gap| gap.cell).collect());
    }

    /// Each start with each goal, the likeliest first.
    fn pairs(&self) -> Vec<[&Clue; 2]> {
        let mut pairs = Vec::new();
        for (start_at, start) in self.all.iter().enumerate().filter(|(_, clue)| clue.role != Some(Role::Goal)) {
            for (goal_at, goal) in self.all.iter().enumerate().filter(|(_, clue)| clue.role != Some(Role::Start)) {
                let is_in_order = start.role.or(goal.role).is_some() || start_at < goal_at;
                let may_coincide = start.evidence == goal.evidence && start.evidence.is_trusted();
                pairs.extend((is_in_order && (start.cells != goal.cells || may_coincide)).then_some([start, goal]));
            }
        }
        pairs.sort_by_key(|pair| Reverse(weight(pair)));
        pairs
    }

    pub fn settle(&mut self) -> Ends {
        let pairs = self.pairs();
        let best = pairs.chunk_by(|a, b| weight(a) == weight(b)).next().unwrap_or_default();
        let has =
            |pair: &[&Clue; 2], clue: &Clue| pair.iter().any(|end| (&end.cells, end.role) == (&clue.cells, clue.role));
        let is_credible =
            |clue: &Clue| clue.evidence.is_trusted() && (!self.has_misfit || clue.symbol.and(clue.role).is_some());
        let is_sure = |clue: &&Clue| is_credible(clue) && best.iter().all(|pair| has(pair, clue));
        let [start, goal] = match best.first().map_or([None; 2], |pair| pair.map(|clue| Some(clue).filter(is_sure))) {
            // The only opening is whichever end isn't given, and is kept as the start.
            [None, Some(only)] if only.role.is_none() => [Some(only), None],
            sure => sure,
        };
        let sure = || start.into_iter().chain(goal);
        let is_tied = |clue: &&Clue| is_credible(clue) && !is_sure(clue) && best.iter().any(|pair| has(pair, clue));
        let tied: Vec<_> = self.all.iter().filter(is_tied).map(Clue::described).collect();
        let why = |role| self.lack(if sure().count() == 0 { "start or goal" } else { role }, &tied);
        let offered = pairs.iter().filter(|pair| sure().count() < 2 && sure().all(|clue| has(pair, clue)));
        let marks = self.all.iter().filter(|clue| clue.role.is_some()).chain(sure().filter(|_| sure().count() == 2));
        let marks = marks.filter_map(|clue| clue.symbol).collect();
        let ends = Ends {
            start: start.map(|clue| clue.cells[0]).ok_or_else(|| why("start")),
            goals: goal.map(|clue| clue.cells.clone()).ok_or_else(|| why("goal")),
            origin: origin(&sure().map(|clue| clue.name.as_str()).collect::<Vec<_>>()),
            interchangeable: start.is_some() && sure().all(|clue| clue.role.is_none()),
            guesses: offered.take(2 * Error::MAX_OFFERS).map(guess).collect(),
            openings: self.openings.clone().unwrap_or_default(),
            ..Ends::unknown("")
        };
        self.marks = marks;
        ends
    }

    /// Why there is no `role`, which may be any of the `tied` clues.
    fn lack(&self, role: &str, tied: &[String]) -> String {
        match self.openings.as_deref() {
            _ if self.has_misfit => {
                "the ends that the file gives are not all on the floor, as row,col or x,y from 0".into()
            }
            _ if tied.len() > 1 => format!("the {role} may be at row,col {}", tied.join(" or ")),
            None => format!("no {role} is marked, and the maze has no outer wall with two openings"),
            Some([]) => format!("no {role} is marked, and the outer wall has no opening"),
            Some([only]) => format!("no {role} is marked, and the outer wall has only the opening at row,col {only}"),
            Some(several) => format!("no {role} is marked, and the outer wall has {} openings", several.len()),
        }
    }
}

fn weight([start, goal]: &[&Clue; 2]) -> u8 {
    start.evidence.weight_with(goal.evidence)
}

fn guess([start, goal]: &[&Clue; 2]) -> Guess {
    let assumes = match start.name == goal.name && start.role.is_some() {
        true => format!("the ends are {}", start.name),
        false => format!("it runs from {} to {}", start.described(), goal.described()),
    };
    Guess { start: start.cells[0], goal: goal.cells[0], assumes }
}

/// The `names` of the ends in one phrase.
fn origin(names: &[&str]) -> String {
    match *names {
        ["the opening", "the opening"] => "the two openings".into(),
        ["the labelled opening", "the labelled opening"] => "the labelled openings".into(),
        ["the corner", "the corner"] => "the corners, by convention".into(),
        [start, goal] if start == goal => start.into(),
        _ if names.len() == 2 && names.iter().all(|name| name.starts_with("mark ")) => {
            names.join(" and ").replace("and mark", "and").replacen("mark", "marks", 1)
        }
        _ => names.join(" and "),
    }
}
