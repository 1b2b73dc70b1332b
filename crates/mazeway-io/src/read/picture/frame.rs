//! Finds an upright maze within plain frames, which may lie right against its outer wall and so cover its openings.

use mazeway::Bitmap;

use crate::maze::bits::Rect;
use crate::maze::widths::Widths;

/// The rectangle of the outer wall, if peeling plain lines off `bounds` bares two openings in it.
pub(super) fn peel(walls: &Bitmap, bounds: &Rect) -> Option<Rect> {
    let mut within = bounds.clone();
    // For each side, the widths of the bands of floor that were peeled before, between and after its lines of wall.
    let mut bands = [(); 4].map(|()| vec![0]);
    let mut peeled = true;
    while std::mem::take(&mut peeled) {
        for side in Side::ALL {
            // A frame's corners may be smoothed.
            let mut line = side.line(walls, &within);
            let is_wall = line.nth(1).filter(|_| within.breadth() > 3)?;
            line.next_back();
            if line.all(|other| other == is_wall) {
                if is_wall {
                    bands[side as usize].push(0);
                } else {
                    *bands[side as usize].last_mut()? += 1;
                }
                peeled = true;
                within = side.moved_in(1, within);
            }
        }
    }
    bands.iter().find(|bands| bands.len() > 1)?;
    let Widths { corridor, narrow, .. } = Widths::measure(walls, &within);
    let (mut outer_wall, mut openings) = (within.clone(), 0);
    for side in Side::ALL {
        let line: Vec<_> = side.line(walls, &within).collect();
        let gaps: Vec<_> = line.chunk_by(|a, b| a == b).filter(|run| !run[0]).map(<[bool]>::len).collect();
        if gaps.len() <= 2 && gaps.iter().all(|&gap| gap < 2 * corridor && 3 * gap < line.len()) {
            openings += gaps.len();
        } else if let [_, .., 0] = bands[side as usize][..] {
            // This side has no opening, so it was peeled off like a frame.
            outer_wall = side.moved_in(-1, outer_wall);
        } else {
            return None;
        }
    }
    // A band as wide as a corridor may be one.
    let cuts_corridor = bands.iter().flatten().any(|band| (narrow - narrow / 4..=corridor * 5 / 4).contains(band));
    (openings == 2 && !cuts_corridor).then_some(outer_wall)
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    fn moved_in(self, by: isize, mut rect: Rect) -> Rect {
        let (edge, by) = match self {
            Self::Top => (&mut rect.rows.start, by),
            Self::Bottom => (&mut rect.rows.end, -by),
            Self::Left => (&mut rect.cols.start, by),
            Self::Right => (&mut rect.cols.end, -by),
        };
        *edge = edge.wrapping_add_signed(by);
        rect
    }

    /// Whether each of its cells is wall.
    pub fn line<'a>(self, walls: &'a Bitmap, rect: &Rect) -> impl DoubleEndedIterator<Item = bool> + use<'a> {
        let place = [rect.rows.start, rect.rows.end - 1, rect.cols.start, rect.cols.end - 1][self as usize];
        let is_row = matches!(self, Self::Top | Self::Bottom);
        let along = if is_row { rect.cols.clone() } else { rect.rows.clone() };
        along.map(move |at| walls.get(if is_row { (place, at) } else { (at, place) }.into()))
    }
}
