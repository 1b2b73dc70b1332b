//! Ends that a person points at: on the edge of a wall, on a word or a cartoon, or in the margin.

use mazeway::{Cell, Grid};

use crate::maze::bits::{Mask, Rect};
use crate::maze::footing::footings;
use crate::maze::{Picture, Survey};
use crate::{Error, ErrorKind, Maze, Offer};

/// An end in the margin stands for an opening from within this share of the picture's longer side.
const MARGIN_SHARE: usize = 4;

impl Maze {
    /// The floor that `cell` stands for. A cell in the margin stays where it is.
    pub(in crate::solve) fn pointed_at(
        &self,
        picture: &Picture,
        role: &'static str,
        cell: Cell,
    ) -> Result<Cell, Error> {
        let Some(Survey { widths, .. }) = picture.survey.as_ref().filter(|_| !picture.is_outside(cell)) else {
            return Ok(cell);
        };
        let floor = self.grid.floor();
        // In the midst of a wall as broad as a corridor, it is the tone that is in doubt.
        let reach = if widths.has_thin_walls() || floor.get(cell) { widths.pitch() } else { widths.wall.div_ceil(3) };
        let beside = match footings(floor, cell, reach, *widths)? {
            only if only.len() == 1 => return Ok(only[0]),
            none if none.is_empty() && floor.get(cell) => return Ok(cell),
            none if none.is_empty() => footings(floor, cell, 2 * widths.pitch(), *widths)?,
            several => several,
        };
        let offer = |&floor| Offer::new(format!("the floor {} is meant", side(cell, floor))).with(role, floor);
        let place = if floor.get(cell) { "shut in between corridors" } else { "on a wall" };
        let error = Error::new(ErrorKind::BadEnd, format!("the {role} {} is {place}", spelt_out(cell)));
        Err(if beside.is_empty() { error.fix(role, "ROW,COL") } else { error.offering(beside.iter().map(offer)) })
    }

    /// The opening that an end in the margin stands for; any other end stands for itself.
    pub(in crate::solve) fn way_in(&self, picture: &Picture, role: &'static str, cell: Cell) -> Result<Cell, Error> {
        if !picture.is_outside(cell) {
            return Ok(cell);
        }
        let reach = (self.rows().max(self.cols()) / MARGIN_SHARE).max(2 * self.slack());
        let opening = self.ends.openings.iter().copied().min_by_key(|opening| opening.manhattan(cell));
        let floor = self.grid.floor().nearest(cell, reach).map(|(floor, _)| floor);
        // An end that is right by the outer wall may point at an opening that was missed.
        let is_meant = |opening: &Cell| {
            opening.manhattan(cell) <= floor.map_or(0, |floor| 3 * floor.manhattan(cell) + 2 * self.slack()).min(reach)
        };
        opening.filter(is_meant).ok_or_else(|| {
            let cause = format!("the {role} {} is outside the maze and by no opening", spelt_out(cell));
            let inward = floor.map(|floor| Offer::new("the nearest floor is meant").with(role, floor));
            let along = opening.map(|opening| Offer::new("the nearest opening is meant").with(role, opening));
            let round = Offer::new("routes may go round the outside").with("outside", "floor");
            Error::new(ErrorKind::BadEnd, cause).offering(inward.into_iter().chain(along).chain([round]))
        })
    }

    /// The grid with as much of the margin opened as leads to the ends that lie in it, and gives no short cut. An end
    /// that can't be reached so moves into its opening. `None` if no end lies in the margin.
    pub(in crate::solve) fn with_margin(
        &self,
        picture: &Picture,
        start: &mut Cell,
        goals: &mut [Cell],
    ) -> Result<Option<Grid>, Error> {
        let is_outside = |cell: &Cell| picture.is_outside(*cell);
        let Some(outside) = picture.outside.as_ref().filter(|_| is_outside(start) || goals.iter().any(is_outside))
        else {
            return Ok(None);
        };
        let is_within = |cell: &Cell| {
            outside.nearest(*cell, 0).is_none() && !self.ends.openings.iter().any(|opening| self.is_at(*cell, *opening))
        };
        let mut floor = self.grid.floor().try_clone()?;
        if !self.ends.openings.is_empty() && (is_within(start) || goals.iter().all(is_within)) {
            return Ok(Some(Grid::from_floor(floor.or(outside))));
        }
        let mut approaches = Vec::<Rect>::new();
        let ends = [("start", start)].into_iter().chain(goals.iter_mut().map(|goal| ("goal", goal)));
        for (role, end) in ends.filter(|(_, end)| is_outside(end)) {
            let opening = self.way_in(picture, role, *end)?;
            let approach = Rect::at(*end).union(&Rect::at(opening)).grown(self.slack(), outside);
            let clearance = approach.grown(2 * self.slack(), outside);
            let others = self.ends.openings.iter().filter(|&&other| other != opening).map(|&other| Rect::at(other));
            if others.chain(approaches.iter().cloned()).any(|other| other.meets(&clearance)) {
                *end = opening;
            } else {
                floor = floor.or(&Rect::of(outside).mask(&approach).and(outside));
                approaches.push(approach);
            }
        }
        Ok(Some(Grid::from_floor(floor)))
    }

    /// Whether `cell` lies in an opening, or on the porch before it.
    fn is_at(&self, cell: Cell, opening: Cell) -> bool {
        Rect::at(opening).grown(2 * self.slack(), self.grid.floor()).contains(cell)
    }
}

/// Picture editors give x first, so a mix-up is likely.
fn spelt_out(cell: Cell) -> String {
    format!("{cell} (row,col; that is x={},y={})", cell.col, cell.row)
}

fn side(from: Cell, to: Cell) -> &'static str {
    match (to.row.abs_diff(from.row) >= to.col.abs_diff(from.col), to.row < from.row, to.col < from.col) {
        (true, true, _) => "above it",
        (true, false, _) => "below it",
        (false, _, true) => "to its left",
        (false, _, false) => "to its right",
    }
}
