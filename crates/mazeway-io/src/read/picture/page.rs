//! Several mazes on one page.

use super::outline::Layout;
use super::score::Reading;
use super::sheet::Sheet;
use super::walls::Walls;
use crate::maze::bits::Rect;
use crate::{Error, Offer};

/// More than any worksheet has.
const MAX_MAZES: usize = 36;

/// What is smaller than a maze by more than this is a logo or a thumbnail.
const SIZE_RATIO: usize = 4;

/// The area of each maze on the page that holds the `winner`, in reading order; none if that is the only one.
pub(super) fn mazes(sheet: &Sheet, winner: &Reading) -> Result<Vec<Rect>, Error> {
    let (layout, mut rest) = (&winner.draft.layout, winner.draft.neighbours.clone());
    let mut areas = vec![layout.bounds.clone()];
    while let Some(ink) = rest.take().filter(|_| areas.len() < MAX_MAZES)
        && let Some(walls) = Walls::select(ink, &sheet.tones)?
    {
        let other = Layout::seal(&walls, layout.dark_walls, sheet.tones.crisp)?;
        let is_apart = areas.iter().all(|area| !area.contains(other.bounds.centre()));
        let is_alike = SIZE_RATIO * other.bounds.breadth() >= layout.bounds.breadth();
        if other.is_sound() && walls.is_mazelike() && is_apart && is_alike {
            areas.push(other.bounds);
        }
        rest = walls.neighbours();
    }
    if areas.len() == 1 {
        return Ok(Vec::new());
    }
    // A row of mazes is all that begin above the middle of its first.
    let all = areas.clone();
    let top_of_row =
        |area: &Rect| all.iter().filter(|it| it.centre().row > area.rows.start).map(|it| it.rows.start).min();
    areas.sort_by_key(|area| (top_of_row(area), area.cols.start));
    Ok(areas.into_iter().map(|area| area.grown(1, &layout.floor)).collect())
}

pub(super) fn offer(number: usize, areas: &[Rect]) -> Offer {
    let page = areas.iter().fold(areas[0].clone(), |page, area| page.union(area));
    Offer::new(format!("you mean the one {}", page.whereabouts(areas[number - 1].centre()))).with("maze", number)
}

pub(super) fn no_such_maze(number: usize, count: usize) -> Error {
    let held = if count == 1 { "only one".into() } else { count.to_string() };
    Error::bad_option(format!("there is no maze {number}: the picture holds {held}")).fix("maze", count)
}
