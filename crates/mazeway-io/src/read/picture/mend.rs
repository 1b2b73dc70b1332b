//! Closes the breaks in faint walls. One pinhole is enough for a convincing wrong route.

use mazeway::internal::{DisjointSets, Grow, collected, zeroed};
use mazeway::{Bitmap, Cell, Direction};

use super::ink::Ink;
use super::pieces::Pieces;
use crate::Error;
use crate::maze::bits::Mask;

/// Closes gaps of up to `gap` pixels along each of four directions. It also fills corners, where no route goes.
pub(super) fn close_pinholes(walls: &Bitmap, gap: usize) -> Bitmap {
    use Direction::{Down, DownLeft, DownRight, Right};
    let lines = [(Right, gap), (Down, gap), (DownRight, gap * 2 / 3), (DownLeft, gap * 2 / 3)];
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
    let mut waiting = vec![Vec::new(); 256];
    for (at, &(cell, _)) in (1..).zip(&shores) {
        reached[cell.row * walls.cols() + cell.col] = at;
        waiting[255].try_push(cell)?;
    }
    let (mut groups, mut bridged, mut has_bridge) = (DisjointSets::new(pieces.all.len())?, walls.try_clone()?, false);
    for strength in (faintest..=255).rev() {
        let mut next = 0;
        while let Some(&cell) = waiting[usize::from(strength)].get(next) {
            next += 1;
            let own = reached[cell.row * walls.cols() + cell.col];
            let (from, piece) = shores[own as usize - 1];
            for beside in Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&cell| walls.contains(cell)) {
                let mark = &mut reached[beside.row * walls.cols() + beside.col];
                if *mark == 0 {
                    if !walls.get(beside) && ink.at(beside) >= faintest && is_within(from, beside, gap) {
                        *mark = own;
                        waiting[usize::from(ink.at(beside).min(strength))].try_push(beside)?;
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
    }
    Ok(has_bridge.then_some(bridged))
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
