//! A depth-first search that turns at random.

use super::field::{Field, ROOT};
use super::{Dice, Doors, Halt, Meter};
use crate::Direction;
use crate::memory::zeroed;

pub(super) fn carve(rows: usize, cols: usize, mut dice: Dice, meter: &mut Meter) -> Result<Doors, Halt> {
    let mut field = Field::new(rows, cols)?;
    let steps = field.steps();
    let mut at = field.index(dice.below(rows), dice.below(cols));
    field.bytes[at] = ROOT;
    // Only a room that was left with another way untried is worth coming back to.
    let (mut stack, mut depth) = (zeroed::<u32>(rows * cols)?, 0);
    loop {
        meter.spend(1)?;
        let untouched = field.sides(at, |room| room == 0);
        if untouched != 0 {
            stack[depth] = at as u32;
            let has_another_way = untouched & (untouched - 1) != 0;
            depth += usize::from(has_another_way);
            let side = dice.side(untouched);
            at = at.wrapping_add(steps[side]);
            field.bytes[at] = 1 << (side as u8 ^ Direction::OPPOSITE_BIT);
        } else if depth > 0 {
            depth -= 1;
            at = stack[depth] as usize;
        } else {
            return Ok(field.into_doors());
        }
    }
}
