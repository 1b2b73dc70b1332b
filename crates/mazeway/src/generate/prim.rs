//! Prim's algorithm, in the form that picks a random room of the frontier.

use super::field::{BORDER, Field, ROOT, SIDES};
use super::{Dice, Doors, Halt, Meter};
use crate::memory::zeroed;

/// Beside the maze, but not yet joined to it.
const FRONTIER: u8 = 64;
const _: () = assert!(FRONTIER & (SIDES | ROOT | BORDER) == 0);

pub(super) fn carve(rows: usize, cols: usize, mut dice: Dice, meter: &mut Meter) -> Result<Doors, Halt> {
    let mut field = Field::new(rows, cols)?;
    let mut at = field.index(dice.below(rows), dice.below(cols));
    field.bytes[at] = ROOT;
    let (mut frontier, mut size) = (zeroed::<u32>(rows * cols)?, 0);
    loop {
        meter.spend(1)?;
        for next in field.steps().map(|step| at.wrapping_add(step)) {
            let untouched = field.bytes[next] == 0;
            frontier[size] = next as u32;
            size += usize::from(untouched);
            field.bytes[next] |= FRONTIER;
        }
        if size == 0 {
            return Ok(field.into_doors());
        }
        let picked = dice.below(size);
        at = frontier[picked] as usize;
        size -= 1;
        frontier[picked] = frontier[size];
        field.bytes[at] = 1 << dice.side(field.sides(at, |room| room & (SIDES | ROOT) != 0));
    }
}
