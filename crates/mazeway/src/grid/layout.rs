//! A grid's rules, checked and laid out for searches.

use std::collections::BTreeMap;

use crate::memory::{Grow, OutOfMemory, collected};
use crate::rules::{Geometry, Keys, Link, Position, Rules};
use crate::{Bitmap, Cell, Direction, Error, Grid};

/// One way of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub here: Cell,
    pub there: Cell,
    pub cost: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub rules: Rules,
    pub geometry: Geometry,
    pub stairs: Option<Bitmap>,
    /// The cells of arrows, of doors and of the ends of links, so that all others need no looking up.
    pub special: Bitmap,
    pub arrows: BTreeMap<Cell, Direction>,
    pub keys: BTreeMap<Cell, Keys>,
    pub doors: BTreeMap<Cell, Keys>,
    /// In order of where they begin, and then the same backward.
    pub jumps: [Vec<Jump>; 2],
}

impl Layout {
    /// `locate` finds and checks each cell that the `rules` name.
    pub fn new(
        grid: &Grid,
        rules: Rules,
        locate: impl Fn(&'static str, Position) -> Result<Cell, Error>,
    ) -> Result<Self, Error> {
        let geometry = Geometry::new(grid.rows(), grid.cols(), &rules);
        check_wrapping(&geometry)?;
        let (mut arrows, mut keys, mut doors) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for &(symbol, position) in &rules.arrows.0 {
            let way = Direction::STRAIGHT.into_iter().find(|way| way.arrow() == symbol);
            arrows.insert(locate("arrow", position)?, way.ok_or_else(|| refusal("arrows", symbol, "^, v, < or >"))?);
        }
        for &(letter, position) in &rules.keys.0 {
            let (cells, role) = match letter {
                'a'..='z' => (&mut keys, "key"),
                'A'..='Z' => (&mut doors, "door"),
                _ => return Err(refusal("keys", letter, "letters from a to z, and their capitals")),
            };
            *cells.entry(locate(role, position)?).or_default() |= 1 << (letter.to_ascii_lowercase() as u8 - b'a');
        }
        let mut stairs = rules.stairs.is_some().then(|| grid.floor().blank()).transpose()?;
        for (stairs, positions) in stairs.iter_mut().zip(&rules.stairs) {
            rules.floors.ok_or(Error::Conflict { option: "stairs", with: "a grid that has no floors" })?;
            positions.iter().try_for_each(|&position| locate("stair", position).map(|cell| stairs.set(cell, true)))?;
        }
        let mut jumps = [Vec::new(), Vec::new()];
        for (option, links) in [("link", &rules.neighbours.links), ("jump", &rules.neighbours.jumps)] {
            for &Link { from, to, cost } in links {
                if let Some(cost) = cost.filter(|cost| !(0.0..f64::INFINITY).contains(cost)) {
                    return Err(refusal(option, cost, "of a finite cost, zero or more"));
                }
                let (from, to) = (locate("link's end", from)?, locate("link's end", to)?);
                for (from, to) in [(from, to), (to, from)].into_iter().take(if option == "link" { 2 } else { 1 }) {
                    jumps[0].try_push(Jump { here: from, there: to, cost })?;
                    jumps[1].try_push(Jump { here: to, there: from, cost })?;
                }
            }
        }
        let jumps = [in_order(grid, &jumps[0])?, in_order(grid, &jumps[1])?];
        let (mut special, ends) = (grid.floor().blank()?, jumps.iter().flatten().map(|jump| &jump.here));
        arrows.keys().chain(doors.keys()).chain(ends).for_each(|&cell| special.set(cell, true));
        Ok(Self { rules, geometry, stairs, special, arrows, keys, doors, jumps })
    }

    /// Whether it is one flat grid of squares but for its links and jumps.
    pub fn has_only_links(&self) -> bool {
        let Geometry { size: [floors, ..], wraps, hex } = self.geometry;
        floors == 1 && wraps == [false; 3] && hex.is_none() && self.arrows.is_empty() && self.doors.is_empty()
    }

    /// Whether some step can't be taken back.
    pub fn has_one_way_steps(&self) -> bool {
        !self.arrows.is_empty() || !self.rules.neighbours.jumps.is_empty()
    }
}

/// By where they begin. As plain words they are sorted by code that a download has anyway.
fn in_order(grid: &Grid, jumps: &[Jump]) -> Result<Vec<Jump>, OutOfMemory> {
    let mut words = collected((0..).zip(jumps).map(|(at, jump)| (grid.place(jump.here) as u64) << u32::BITS | at))?;
    words.sort_unstable();
    collected(words.iter().map(|&word| jumps[word as u32 as usize]))
}

/// Hexagons fit together across an edge only if a shifted line meets an unshifted one there.
fn check_wrapping(&Geometry { size, wraps, hex }: &Geometry) -> Result<(), Error> {
    let Some(hex) = hex else { return Ok(()) };
    let (axis, with) = match hex.shifts_rows() {
        true => (1, "an odd number of rows of hexagons, whose first and last don't fit together"),
        false => (2, "an odd number of columns of hexagons, whose first and last don't fit together"),
    };
    if wraps[axis] && size[axis] % 2 == 1 { Err(Error::Conflict { option: "wrap", with }) } else { Ok(()) }
}

fn refusal(option: &'static str, value: impl ToString, expected: &str) -> Error {
    Error::BadOption { option, value: value.to_string(), expected: expected.into() }
}
