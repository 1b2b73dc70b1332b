//! Labelling the connected components of a bitmap, by joining the spans of each row to those above.

use std::iter::from_fn;
use std::ops::Range;

use crate::bits::left_neighbours;
use crate::disjoint_sets::DisjointSets;
use crate::memory::{Grow, OutOfMemory};
use crate::{Bitmap, Cell};

/// Which cells are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connectivity {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner.
    Eight,
}

/// Some set bits that are joined to each other and to no others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Component {
    /// The rows of its bounding box.
    pub rows: Range<usize>,
    /// The columns of its bounding box.
    pub cols: Range<usize>,
    /// The number of its cells.
    pub area: usize,
    /// In sides of cells, around the holes too.
    pub perimeter: usize,
    /// The number of gaps that it goes all round.
    pub holes: usize,
}

/// The components of a bitmap. Finding them takes 28 bytes a span, of which 16 are kept.
#[derive(Clone, Debug)]
pub struct Components {
    /// In the reading order of their first cells, which numbers them.
    pub all: Vec<Component>,
    spans: Vec<LabelledSpan>,
}

#[derive(Clone, Debug)]
struct LabelledSpan {
    row: u32,
    cols: Range<u32>,
    component: u32,
}

const UNLABELLED: u32 = u32::MAX;

impl LabelledSpan {
    fn cols(&self) -> Range<usize> {
        self.cols.start as usize..self.cols.end as usize
    }
}

/// How a span meets the row above.
#[derive(Default)]
struct Contact {
    spans: u32,
    sides: u32,
}

impl Components {
    /// Labels the set bits of `bitmap`.
    pub fn new(bitmap: &Bitmap, connectivity: Connectivity) -> Result<Self, OutOfMemory> {
        let reach = u32::from(connectivity == Connectivity::Eight);
        let (mut list, mut contacts) = (Vec::<LabelledSpan>::new(), Vec::new());
        let (mut sets, mut above) = (DisjointSets::default(), 0..0);
        for row in 0..bitmap.rows() {
            let first = list.len();
            for cols in spans(bitmap.row(row)) {
                let (start, end) = (cols.start as u32, cols.end as u32);
                while !above.is_empty() && list[above.start].cols.end + reach <= start {
                    above.start += 1;
                }
                sets.add()?;
                let mut contact = Contact::default();
                for upper in above.clone().take_while(|&upper| list[upper].cols.start < end + reach) {
                    contact.spans += 1;
                    contact.sides += list[upper].cols.end.min(end) - list[upper].cols.start.max(start);
                    sets.join(upper, list.len());
                }
                contacts.try_push(contact)?;
                list.try_push(LabelledSpan { row: row as u32, cols: start..end, component: UNLABELLED })?;
            }
            above = first..list.len();
        }
        Self::measure(list, &contacts, sets)
    }

    fn measure(
        mut spans: Vec<LabelledSpan>,
        contacts: &[Contact],
        mut sets: DisjointSets,
    ) -> Result<Self, OutOfMemory> {
        let mut all = Vec::new();
        for (at, contact) in contacts.iter().enumerate() {
            let (row, cols, root) = (spans[at].row as usize, spans[at].cols(), sets.root(at));
            if spans[root].component == UNLABELLED {
                spans[root].component = all.len() as u32;
                all.try_push(Component { rows: row..row, cols: cols.clone(), area: 0, perimeter: 0, holes: 1 })?;
            }
            spans[at].component = spans[root].component;
            let component = &mut all[spans[at].component as usize];
            component.rows.end = row + 1;
            component.cols = component.cols.start.min(cols.start)..component.cols.end.max(cols.end);
            component.area += cols.len();
            component.perimeter += 2 * (cols.len() + 1 - contact.sides as usize);
            // By Euler's formula, holes = 1 + contacts - spans. The count dips below zero on the way.
            component.holes = component.holes.wrapping_add(contact.spans as usize).wrapping_sub(1);
        }
        Ok(Self { all, spans })
    }

    /// The number of the component that `cell` is in.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let is_before = |span: &LabelledSpan| (span.row as usize, span.cols().end) <= (cell.row, cell.col);
        let span = self.spans.get(self.spans.partition_point(is_before))?;
        (span.row as usize == cell.row && span.cols().contains(&cell.col)).then_some(span.component as usize)
    }

    /// The component, the row and the columns of each span, in reading order.
    pub fn spans(&self) -> impl Iterator<Item = (usize, usize, Range<usize>)> + '_ {
        self.spans.iter().map(|span| (span.component as usize, span.row as usize, span.cols()))
    }
}

/// The columns of each unbroken stretch of set bits in a row of a bitmap, which always ends in a clear bit.
#[inline]
pub fn spans(row: &[u64]) -> impl Iterator<Item = Range<usize>> + '_ {
    let (mut next, mut changes, mut before) = (0, 0_u64, 0);
    let mut change = move || {
        while changes == 0 {
            let word = *row.get(next)?;
            (next, changes, before) = (next + 1, word ^ left_neighbours(word, before), word);
        }
        let col = (next - 1) * 64 + changes.trailing_zeros() as usize;
        changes &= changes - 1;
        Some(col)
    };
    from_fn(move || Some(change()?..change()?))
}
