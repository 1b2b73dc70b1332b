//! Kruskal's algorithm: opens the walls in random order, where they part two regions.

use std::hint::black_box;

use super::field::{BORDER, DOWN, Field, RIGHT};
use super::{Dice, Doors, Halt, Meter};
use crate::disjoint_sets::DisjointSets;
use crate::memory::Grow;

/// The share of the walls still in question that each round takes. A random sample in random order is just how a
/// shuffle of them all begins, but it needs less memory, and most walls are ruled out by a scan that stays in cache.
const ROUNDS: [f64; 3] = [0.3, 0.35, 1.0];
/// The walls whose rooms are fetched together: enough to keep the memory busy, and few enough to stay in cache.
const BATCH: usize = 256;
const _: () = assert!(RIGHT << 1 == DOWN);

pub(super) fn carve(rows: usize, cols: usize, mut dice: Dice, meter: &mut Meter) -> Result<Doors, Halt> {
    let mut field = Field::new(rows, cols)?;
    let mut regions = DisjointSets::new(field.bytes.len())?;
    // A wall is twice its room's index, and one more if it is below the room rather than to its right.
    let beyond = [1, field.width];
    let mut walls = Vec::new();
    for share in ROUNDS {
        for at in field.index(0, 0)..field.index(rows - 1, cols - 1) {
            meter.spend(1)?;
            for (below, next) in beyond.map(|step| at + step).into_iter().enumerate() {
                let inner = (field.bytes[at] | field.bytes[next]) & BORDER == 0;
                if inner && dice.chance(share) && regions.root(at) != regions.root(next) {
                    walls.try_push((2 * at + below) as u32)?;
                }
            }
        }
        for last in (1..walls.len()).rev() {
            meter.spend(1)?;
            walls.swap(last, dice.below(last + 1));
        }
        for batch in walls.chunks(BATCH) {
            meter.spend(batch.len())?;
            let batch = batch.iter().map(|&wall| (wall as usize / 2, wall as usize % 2));
            // Reading a batch's rooms first lets their cache misses overlap, which the branches of joining prevent.
            let read = |(at, below): (usize, usize)| {
                regions.prefetch(at) | regions.prefetch(at + beyond[below]) | i32::from(field.bytes[at])
            };
            black_box(batch.clone().map(read).fold(0, |all, bits| all | bits));
            for (at, below) in batch {
                field.bytes[at] |= (u8::from(regions.join(at, at + beyond[below])) * RIGHT) << below;
            }
        }
        walls.clear();
    }
    Ok(field.into_doors())
}
