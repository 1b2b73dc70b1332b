//! Where a picture's route begins and ends: markers, else two openings, else one opening and the centre.

use mazeway::Cell;

use super::landmarks::{badges, centre};
use super::markers::{Hue, Marker};
use super::outline::Layout;
use super::pieces::Pieces;
use crate::Error;
use crate::maze::Ends;
use crate::maze::bits::{Mask, Rect};

/// More markers than this are decoration. Of fewer, any two may be the ends.
const MAX_MEANT: usize = 4;

/// A marker, at the floor that it stands for.
struct Mark {
    cell: Cell,
    hue: Hue,
    in_margin: bool,
    is_lettering: bool,
}

impl Mark {
    fn name(&self) -> String {
        format!("the {} marker", self.hue.name())
    }

    /// The ends, if the `other` one has no colour.
    fn and(&self, other: Cell, name: &str) -> Ends {
        match self.hue {
            Hue::Green => Ends::pair(self.cell, other, format!("{} and {name}", self.name()), false),
            _ => Ends::pair(other, self.cell, format!("{name} and {}", self.name()), true),
        }
    }
}

/// The ends, and whether they are a guess. `crisp` says that no opening can have been lost to blur or blots.
pub(super) fn find(layout: &Layout, markers: &[Marker], crisp: bool) -> Result<(Ends, bool), Error> {
    let is_near = |marker: &&Marker| layout.floor.nearest(marker.bounds.centre(), reach(layout, marker)).is_some();
    let markers: Vec<_> = markers.iter().filter(is_near).collect();
    let mut marks: Vec<_> =
        markers.iter().filter_map(|marker| mark(layout, marker).transpose()).collect::<Result<_, _>>()?;
    // A green and a red marker outrank whatever may be only a label.
    for is_label in [|mark: &Mark| mark.in_margin, |mark: &Mark| mark.in_margin || mark.is_lettering] {
        let others: Vec<_> = marks.iter().filter(|mark| !is_label(mark)).map(|mark| mark.hue).collect();
        if matches!(others[..], [Hue::Green, Hue::Red] | [Hue::Red, Hue::Green]) {
            marks.retain(|mark| !is_label(mark));
        }
    }
    marks.sort_by_key(|mark| (mark.hue != Hue::Green, mark.hue == Hue::Red, mark.cell));
    marks.dedup_by_key(|mark| mark.cell);
    // A marker by the maze but by no opening of its own may point at one that was missed.
    let strays = marks.len() < markers.len();
    if let Some(ends) = shown(layout, &marks)? {
        return Ok((ends, false));
    }
    let found = format!("found {} and {}", listed("marker", marks.iter().map(|mark| mark.cell)), openings(layout));
    let unknown = Ends::unknown(found);
    let ends = match (&marks[..], &layout.openings[..]) {
        (_, &[opening]) if marks.iter().all(|mark| layout.is_by(mark.cell, opening)) => {
            match (&badges(layout)?[..], centre(layout, crisp)) {
                (&[badge], _) => Ends::pair(opening, badge, "the opening and the badge", true),
                ([], Some(centre)) if !strays => Ends::pair(opening, centre, "the opening and the centre", true),
                _ => Ends { start: Ok(opening), origin: "the opening".into(), ..unknown },
            }
        }
        ([mark], []) if let [badge] = rivals(layout, mark)?[..] => mark.and(badge, "the badge"),
        ([mark], []) if mark.hue == Hue::Green => Ends { start: Ok(mark.cell), origin: mark.name(), ..unknown },
        ([mark], []) => Ends { goals: Ok(vec![mark.cell]), origin: mark.name(), ..unknown },
        ([], []) if let [first, second] = badges(layout)?[..] => Ends::pair(first, second, "the two badges", true),
        _ => unknown,
    };
    Ok((ends, true))
}

/// Both ends, if markers and openings settle them. Green `marks` come first and red ones last.
fn shown(layout: &Layout, marks: &[Mark]) -> Result<Option<Ends>, Error> {
    let count = |hue| marks.iter().filter(|mark| mark.hue == hue).count();
    let by_opening = |mark: &Mark| layout.is_by_opening(mark.cell);
    Ok(Some(match (marks, &layout.openings[..]) {
        ([first, second], _) if first.hue != second.hue => {
            let origin = format!("the {} and {} markers", first.hue.name(), second.hue.name());
            Ends::pair(first.cell, second.cell, origin, first.hue != Hue::Green)
        }
        ([first, second], openings) if openings.len() != 2 => {
            Ends::pair(first.cell, second.cell, format!("the two {} markers", first.hue.name()), true)
        }
        ([start, goals @ ..], _) if goals.len() > 1 && count(Hue::Green) == 1 && count(Hue::Red) == goals.len() => {
            let goals = Ok(goals.iter().map(|goal| goal.cell).collect());
            Ends { goals, ..Ends::pair(start.cell, start.cell, "the green and red markers", false) }
        }
        (_, &[first, second]) if marks.len() > MAX_MEANT || marks.iter().all(by_opening) => match marks {
            [green @ Mark { hue: Hue::Green, .. }] => {
                let (start, goal) = if layout.is_by(green.cell, first) { (first, second) } else { (second, first) };
                Ends::pair(start, goal, "the two openings", false)
            }
            _ => Ends::pair(first, second, "the two openings", true),
        },
        ([mark], &[opening]) if !by_opening(mark) && rivals(layout, mark)?.is_empty() => {
            mark.and(opening, "the opening")
        }
        _ => return Ok(None),
    }))
}

/// The badges that may be a second marker, too dull to be seen as one. One at the `mark` is its rim.
fn rivals(layout: &Layout, mark: &Mark) -> Result<Vec<Cell>, Error> {
    Ok(badges(layout)?.into_iter().filter(|badge| badge.manhattan(mark.cell) > layout.widths.narrow).collect())
}

fn openings(layout: &Layout) -> String {
    if layout.walled { listed("opening", layout.openings.iter().copied()) } else { "no outer wall".into() }
}

fn listed(what: &str, cells: impl ExactSizeIterator<Item = Cell>) -> String {
    let count = cells.len();
    let places = cells.take(6).map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ");
    match count {
        0 => format!("no {what}s"),
        1 => format!("one {what} (at {places})"),
        _ => format!("{count} {what}s (at {places}{})", if count > 6 { " ..." } else { "" }),
    }
}

/// How far from its middle a marker may point.
fn reach(layout: &Layout, marker: &Marker) -> usize {
    marker.bounds.extent() + 3 * layout.widths.corridor
}

/// `None` for a marker that is outside the maze and far from its openings.
fn mark(layout: &Layout, marker: &Marker) -> Result<Option<Mark>, Error> {
    let (centre, hue, is_lettering) = (marker.bounds.centre(), marker.hue, marker.sparse);
    if layout.openings.len() <= 2 && layout.outside.as_ref().is_some_and(|outside| outside.get(centre)) {
        let nearest = layout.openings.iter().copied().min_by_key(|opening| opening.manhattan(centre));
        if let Some(cell) = nearest.filter(|opening| opening.manhattan(centre) <= reach(layout, marker)) {
            return Ok(Some(Mark { cell, hue, in_margin: true, is_lettering }));
        }
    }
    let Some((cell, _)) = layout.floor.nearest(centre, (marker.bounds.breadth() - 1) / 2) else { return Ok(None) };
    let cell = beyond_rim(layout, &marker.bounds, cell)?.unwrap_or(cell);
    Ok(Some(Mark { cell, hue, in_margin: false, is_lettering }))
}

/// The floor around a marker that is drawn with a rim of wall ink, which shuts `cell` in.
fn beyond_rim(Layout { floor, widths, .. }: &Layout, marker: &Rect, cell: Cell) -> Result<Option<Cell>, Error> {
    // No wall may fit between the marker and the edge of what is searched.
    let spare = widths.narrow.checked_sub(marker.extent() + 3).map(|spare| spare / 2 + 2);
    let Some(reach) = spare.or(Some(widths.wall / 2).filter(|&reach| reach > 2)) else { return Ok(None) };
    let around = marker.grown(reach, floor);
    let near = around.cut_from(floor);
    let (regions, inner) = (Pieces::of_floor(&near)?, around.to_inner(cell));
    let is_shut_in = regions.at(inner).is_some_and(|own| regions.all[own].bounds.extent() <= marker.extent() + 4);
    // Where the rim touches a wall, the marker's own room has more floor near it than the room behind.
    let open = (0..regions.all.len()).filter(|&at| regions.all[at].bounds.touches_edge(&near));
    let room = open.max_by_key(|&at| regions.all[at].area).filter(|_| is_shut_in);
    let beside = room.and_then(|room| regions.mask(|at, _| at == room).nearest(inner, around.extent()));
    Ok(beside.map(|(beside, _)| around.to_outer(beside)))
}
