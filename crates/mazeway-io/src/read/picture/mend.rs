//! Closes the breaks in faint walls. One pinhole is enough for a convincing wrong route.

use mazeway::internal::{BUCKET_WIDTH, BucketQueue, DisjointSets, Entry, OutOfMemory, collected, zeroed};
use mazeway::{Bitmap, Cell, Direction};

use super::ink::Ink;
use super::limits::MAX_PIXELS;
use crate::Error;
use crate::maze::bits::Mask;
use crate::maze::pieces::Pieces;

/// Closes gaps of up to `gap` pixels along each of four directions. It also fills corners, where no route goes.
pub(super) fn close_pinholes(walls: &Bitmap, gap: usize) -> Bitmap {
    use Direction::{Down, DownLeft, DownRight, Right};
    close_along(walls, [(Right, gap), (Down, gap), (DownRight, gap * 2 / 3), (DownLeft, gap * 2 / 3)])
}

/// Closes the gaps along each direction that are no longer than so many steps.
pub(super) fn close_along(walls: &Bitmap, lines: impl IntoIterator<Item = (Direction, usize)>) -> Bitmap {
    lines.into_iter().filter(|&(_, gap)| gap > 0).fold(walls.clone(), |mended, (way, gap)| {
        // The edge of the picture is no wall to close up to.
        let behind = walls.clone().smeared(way.opposite(), gap);
        mended.or(&walls.clone().smeared(way, gap).inverted().smeared(way.opposite(), gap).inverted().and(&behind))
    })
}

/// Joins separate pieces of wall wherever a trail of `ink` above `faintest` crosses a gap of up to `gap` pixels.
///
/// Every piece spreads along the ink, the boldest first, and two that meet are joined once. So no bridge closes off a
/// pocket. `None` if there is nothing to join.
pub(super) fn bridge(walls: &Bitmap, ink: &Ink, faintest: u8, gap: usize) -> Result<Option<Bitmap>, Error> {
    let pieces = Pieces::of_ink(walls)?;
    let edge = walls.clone().without(&walls.clone().shrunk(1));
    let shores = collected(edge.cells().filter_map(|cell| Some((cell, pieces.at(cell)?))))?;
    // For each pixel, one more than the number of the shore that reached it.
    let mut reached = zeroed::<u32>(walls.rows() * walls.cols())?;
    let mut waiting = Waiting::new();
    for (at, &(cell, _)) in (1..).zip(&shores) {
        reached[cell.row * walls.cols() + cell.col] = at;
        waiting.push(cell, u8::MAX)?;
    }
    let (mut groups, mut bridged, mut has_bridge) = (DisjointSets::new(pieces.all.len())?, walls.try_clone()?, false);
    while let Some((cell, strength)) = waiting.pop()? {
        let own = reached[cell.row * walls.cols() + cell.col];
        let (from, piece) = shores[own as usize - 1];
        for beside in Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&cell| walls.contains(cell)) {
            let mark = &mut reached[beside.row * walls.cols() + beside.col];
            if *mark == 0 {
                if !walls.get(beside) && ink.at(beside) >= faintest && is_within(from, beside, gap) {
                    *mark = own;
                    waiting.push(beside, ink.at(beside).min(strength))?;
                }
                continue;
            }
            let (to, other) = shores[*mark as usize - 1];
            if other != piece && is_within(from, to, gap) && groups.join(piece, other) {
                draw_line(&mut bridged, from, to);
                has_bridge = true;
            }
        }
    }
    Ok(has_bridge.then_some(bridged))
}

/// Pixels to spread from: the boldest first, and those of one strength in turn.
struct Waiting {
    queue: BucketQueue,
    pushed: u64,
}

// A key is a bucket for the strength, and within it the pixel's turn.
const _: () = assert!((MAX_PIXELS as u64) < BUCKET_WIDTH);

impl Waiting {
    fn new() -> Self {
        let mut queue = BucketQueue::default();
        queue.reset::<true>(0.0);
        Self { queue, pushed: 0 }
    }

    fn push(&mut self, cell: Cell, strength: u8) -> Result<(), OutOfMemory> {
        self.pushed += 1;
        let key = u64::from(u8::MAX - strength) * BUCKET_WIDTH + self.pushed;
        self.queue.push::<true>(Entry { key, item: (cell.row as u64) << u32::BITS | cell.col as u64 })
    }

    fn pop(&mut self) -> Result<Option<(Cell, u8)>, OutOfMemory> {
        Ok(self.queue.pop::<true>(|_| true)?.map(|Entry { key, item }| {
            (Cell::new((item >> u32::BITS) as usize, item as u32 as usize), u8::MAX - (key / BUCKET_WIDTH) as u8)
        }))
    }
}

fn is_within(a: Cell, b: Cell, distance: usize) -> bool {
    a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2) <= distance * distance
}

fn draw_line(walls: &mut Bitmap, mut from: Cell, to: Cell) {
    while let Some(way) = Direction::toward(from, to) {
        from = from.step(way);
        walls.set(from, true);
    }
}
