//! Whether a picture bears out that there is no way. A puzzle rarely has none, while a stray mark easily blocks one.

use mazeway::Bitmap;

use super::Doubt;
use crate::maze::pieces::{Pieces, is_manageable};
use crate::maze::{Picture, Survey};
use crate::{Error, Maze, Solution};

/// A maze that one wall too many has cut in two has nearly all of its floor in those two parts.
const IN_TWO_PARTS: f32 = 0.9;

/// Crossings cut the floor into parts, none of which has this share of it.
const WOVEN: f32 = 0.3;

/// Floor of less than this share is a pocket, such as a blot or a letter makes.
const POCKET: f32 = 0.02;

/// In a narrower corridor nothing can be drawn that would plug it or pass under it.
const ROOM_FOR_MARKS: usize = 3;

pub(super) fn doubt(
    maze: &Maze,
    picture: &Picture,
    survey: &Survey,
    solution: &Solution,
    are_ends_given: bool,
) -> Result<Option<Doubt>, Error> {
    const STRAY_MARK: &str = "a shadow, a blot or lettering may have been taken for wall";
    let (start, goal, floor) = (solution.start, solution.goal(), maze.grid.floor());
    let doubt =
        |why| Ok(Some(Doubt { cause: format!("found no way from {start} to {goal}, but {why}"), is_slight: false }));
    if !are_ends_given && !survey.has_plain_ends {
        return doubt("the ends may be elsewhere");
    } else if survey.is_crisp && survey.widths.narrow < ROOM_FOR_MARKS || !is_manageable(floor) {
        return if survey.is_clean { Ok(None) } else { doubt(STRAY_MARK) };
    }
    let regions = Pieces::of_floor(floor)?;
    let share = |region: usize| regions.all[region].area as f32 / floor.count() as f32;
    let own: Vec<_> = [start, goal].into_iter().filter_map(|end| regions.at(end)).collect();
    let is_in_two_parts = own.iter().map(|&region| share(region)).sum::<f32>() >= IN_TWO_PARTS;
    let is_walled_off = |region| survey.is_crisp && has_straight_sides(&regions, region, survey.widths.narrow);
    let may_be_woven = survey.widths.has_thin_walls();
    if !survey.is_clean || own.iter().any(|&region| share(region) < POCKET && !is_walled_off(region)) {
        doubt(STRAY_MARK)
    } else if picture.outside.is_some() && maze.ends.openings.len() > 2 {
        doubt("the outer wall has many gaps, so passages may cross or leave the maze")
    } else if is_in_two_parts || !may_be_woven && own.iter().all(|&region| is_walled_off(region)) {
        Ok(None)
    } else {
        doubt("the floor is in many parts, so passages may cross, or marks may have been taken for wall")
    }
}

/// Whether the `floor` is in as many parts as passages that cross over each other cut it into.
pub(super) fn looks_woven(floor: &Bitmap, survey: &Survey) -> Result<bool, Error> {
    if !survey.widths.has_thin_walls() || !is_manageable(floor) {
        return Ok(false);
    }
    let large = (WOVEN * floor.count() as f32) as usize;
    Ok(Pieces::of_floor(floor)?.all.iter().all(|region| region.area < large))
}

/// Whether a region is made of whole rooms, whose sides lie in few columns.
fn has_straight_sides(regions: &Pieces, region: usize, room: usize) -> bool {
    let runs = regions.runs().filter(|run| run.0 == region);
    let mut sides: Vec<_> = runs.flat_map(|(_, _, cols)| [cols.start, cols.end]).collect();
    sides.sort_unstable();
    sides.dedup();
    sides.len() <= 2 * (regions.all[region].bounds.cols.len() / room + 1)
}
