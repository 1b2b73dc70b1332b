//! Settling the start and the goals from all that a file shows.

use std::mem::take;

use mazeway::Cell;

use super::frame::Opening;
use super::marks::{Mark, Marks};
use super::notes::{Label, Stated};
use super::role::Role;
use crate::maze::Ends;

/// What may show the ends, in the user's cells and from the most trusted down.
#[derive(Default)]
pub(super) struct Clues {
    pub marks: Marks,
    pub stated: Stated,
    pub labels: Vec<Label>,
    /// `None` if the maze has no outer wall.
    pub openings: Option<Vec<Opening>>,
}

/// The cells of one end and where they came from, or why they are in doubt; `None` if nothing shows them.
type Found = Option<Result<(Vec<Cell>, String), String>>;

impl Clues {
    pub fn settle(mut self, is_floor: impl Fn(Cell) -> bool) -> Ends {
        let [stated_start, stated_goals] = self.read_stated(is_floor);
        let mut start =
            marked(take(&mut self.marks.starts), "start").or(stated_start).or_else(|| self.labelled(Role::Start));
        let mut goals =
            marked(take(&mut self.marks.goals), "goal").or(stated_goals).or_else(|| self.labelled(Role::Goal));
        if let Some(Ok((cells, origin))) = &start
            && cells.len() > 1
        {
            start = Some(Err(format!("there are {} starts: {origin} is at {}", cells.len(), listed(cells))));
        }
        let mut interchangeable = false;
        let missing_ends = usize::from(start.is_none()) + usize::from(goals.is_none());
        let opening = |opening: &Opening| Some(Ok((vec![opening.cell], "the opening".to_string())));
        let other_opening = |taken: &[Cell]| {
            let mut free =
                self.openings.iter().flatten().filter(|opening| taken.iter().all(|&cell| opening.distance(cell) > 0));
            free.next().filter(|_| free.next().is_none()).and_then(opening)
        };
        match (&start, &goals, self.openings.as_deref()) {
            _ if !self.unknown_ends(missing_ends).is_empty() => {}
            (None, None, Some([first, second])) => {
                (start, goals, interchangeable) = (opening(first), opening(second), true)
            }
            (Some(Ok((taken, _))), None, _) => goals = other_opening(taken),
            (None, Some(Ok((taken, _))), _) => start = other_opening(taken),
            _ => {}
        }
        let origins: Vec<_> =
            [&start, &goals].into_iter().flatten().flatten().map(|(_, origin)| origin.as_str()).collect();
        let origin = match origins[..] {
            _ if interchangeable => "the two openings".into(),
            [start, goal] if start == goal => start.into(),
            [start, goal] if start.starts_with("mark") && goal.starts_with("mark") => {
                format!("marks{} and{}", &start[4..], &goal[4..])
            }
            _ => origins.join(" and "),
        };
        let missing = |role| Err(self.missing(if missing_ends == 2 { "start or goal" } else { role }, missing_ends));
        let cells = |found: Found, role| found.unwrap_or_else(|| missing(role)).map(|(cells, _)| cells);
        Ends {
            start: cells(start, "start").map(|cells| cells[0]),
            goals: cells(goals, "goal"),
            origin,
            interchangeable,
            ..Ends::unknown("")
        }
    }

    /// Pairs are in the order that words give, or else in the one that puts them on the floor.
    fn read_stated(&self, is_floor: impl Fn(Cell) -> bool) -> [Found; 2] {
        let (stated, transposed) = (&self.stated, self.stated.transposed());
        let cells = |stated: &Stated| stated.start.iter().chain(&stated.goals).copied().collect::<Vec<_>>();
        let fits = |stated| cells(stated).into_iter().all(&is_floor);
        let found = |stated: &Stated, origin: &str| {
            [Vec::from_iter(stated.start), stated.goals.clone()]
                .map(|cells| (!cells.is_empty()).then(|| Ok((cells, origin.into()))))
        };
        let doubt = |problem| {
            [(); 2].map(|_| Some(Err(format!("the ends that the file gives, {}, {problem}", listed(&cells(stated))))))
        };
        match (fits(stated), !stated.ordered && fits(&transposed)) {
            (true, _) if stated.ordered || cells(stated) == cells(&transposed) => {
                found(stated, "the coordinates in the file")
            }
            (true, true) if !stated.indexed => doubt("may be row,col or x,y"),
            (true, _) => found(stated, "the coordinates in the file, as row,col"),
            (false, true) => found(&transposed, "the coordinates in the file, as x,y"),
            (false, false) if stated.named || stated.ordered => doubt("are not all on the floor, counted from 0"),
            (false, false) => [None, None],
        }
    }

    /// The opening that a label stands beside.
    fn labelled(&self, role: Role) -> Found {
        let mut labels = self.labels.iter().filter(|label| label.role == role);
        let label = labels.next().filter(|_| labels.next().is_none())?;
        let opening = self.openings.as_ref()?.iter().min_by_key(|opening| opening.distance(label.cell))?;
        let is_beside =
            opening.distance(label.cell) <= 12 && (opening.low.row..=opening.high.row).contains(&label.cell.row);
        is_beside.then(|| Ok((vec![opening.cell], "the labelled openings".into())))
    }

    /// The symbols that occur once, away from the openings, and have no usual meaning, if they could be the `missing`
    /// ends. More than two are items.
    fn unknown_ends(&self, missing: usize) -> Vec<&Mark> {
        let is_apart = |mark: &&Mark| self.openings.iter().flatten().all(|opening| opening.distance(mark.cells[0]) > 0);
        let apart: Vec<_> = self.marks.others.iter().filter(is_apart).collect();
        if (missing..=2).contains(&apart.len()) { apart } else { Vec::new() }
    }

    fn missing(&self, role: &str, missing_ends: usize) -> String {
        let unknown: Vec<_> =
            self.unknown_ends(missing_ends).iter().map(|mark| format!("{} at {}", mark.name, mark.cells[0])).collect();
        if !unknown.is_empty() {
            return format!("no {role} has a usual mark, but it may be {}", unknown.join(" or "));
        }
        let cells: Vec<_> = self.openings.iter().flatten().map(|opening| opening.cell).collect();
        match (&self.openings, cells.len()) {
            (None, _) => format!("no {role} is marked, and the maze has no outer wall with two openings"),
            (_, 0) => format!("no {role} is marked, and the outer wall has no opening"),
            (_, 1) => format!("no {role} is marked, and the outer wall has only the opening at {}", cells[0]),
            (_, count) => {
                format!("no {role} is marked, and the outer wall has {count} openings, at {}", listed(&cells))
            }
        }
    }
}

fn marked(mut marks: Vec<Mark>, role: &str) -> Found {
    match &mut marks[..] {
        [] => None,
        [mark] => Some(Ok((take(&mut mark.cells), format!("mark {}", mark.name)))),
        [one, other, ..] => Some(Err(format!(
            "the {role} may be {} at {} or {} at {}",
            one.name, one.cells[0], other.name, other.cells[0]
        ))),
    }
}

fn listed(cells: &[Cell]) -> String {
    let some: Vec<_> = cells.iter().take(4).map(Cell::to_string).collect();
    some.join(" and ") + if cells.len() > 4 { " and more" } else { "" }
}
