//! Which cells are joined, found out region by region as queries need it.
//!
//! This is a second labeller, because it labels only the smaller side of a failed query: a sealed room takes
//! microseconds where the shared one, which takes the whole grid, needs milliseconds (`bench kernels labellers`). The
//! shared flood fill goes cell by cell and keeps no labels.

use super::view::GridView;
use crate::bits::{low_bits, ones, span_starts, spans_from};
use crate::components::Connectivity;
use crate::memory::{Grow, OutOfMemory, collected, copied, lengthen, zeroed_if_short};
use crate::meter::{Halt, Meter};
use crate::{Bitmap, Cell, Diagonal};

/// The spans that each side may take at first: enough for a sealed room.
pub(super) const FIRST_LIMIT: usize = 256;
/// The limit grows by this factor, so that the attempts given up add little to the last.
const LIMIT_GROWTH: usize = 8;
const UNLABELLED: u32 = 0;
/// The first and the last cell of a word.
const WORD_ENDS: u64 = 1 | 1 << 63;

/// Labels for the spans of floor within each word. A region is labelled whole or not at all, so cells whose labels
/// differ aren't joined, also when one has none.
#[derive(Default)]
pub(super) struct Regions {
    /// The floor's stamp, and which cells join.
    valid_for: (u64, Connectivity),
    /// For each word, where the labels of its spans begin; zero until one is needed.
    first: Vec<u32>,
    used_words: Vec<u32>,
    labels: Vec<u32>,
    /// The number of spans in each region, whose label is its position plus one.
    sizes: Vec<usize>,
    /// The start of a search that failed. Its regions are labelled only if another query follows.
    failed: Option<Cell>,
    /// The goals of that search. After an edit, a query for the same ones looks at regions before it searches.
    suspects: Vec<Cell>,
}

impl Regions {
    /// Notes that no route joins `start` to `goals`.
    pub(super) fn note_failure(&mut self, view: GridView, start: Cell, goals: &[Cell]) -> Result<(), OutOfMemory> {
        self.adopt(view)?;
        self.failed = Some(start);
        self.suspects = copied(goals)?;
        Ok(())
    }

    /// Whether it is known that no route joins `start` to `goals`.
    #[inline]
    pub(super) fn separate(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if self.valid_for != validity(view) {
            if self.suspects != goals {
                return Ok(false);
            }
            self.note_failure(view, start, goals)?;
        }
        let floor = view.floor.bits();
        if let Some(start) = self.failed.take() {
            let goals = copied(&self.suspects)?;
            // Whichever side is smaller will do, so try both with ever more patience.
            let mut limit = FIRST_LIMIT;
            while !(self.label_all(floor, &[start], limit, meter)? || self.label_all(floor, &goals, limit, meter)?) {
                limit = limit.saturating_mul(LIMIT_GROWTH);
            }
        }
        let label = self.label(floor, start);
        let separate = goals.iter().all(|&goal| self.label(floor, goal) != label);
        if !separate && self.suspects == goals {
            self.suspects.clear();
        }
        Ok(separate)
    }

    /// The cells that `start` is joined to, as a function from a word of the floor to those of its bits.
    /// The meter is charged the same whether or not they were known.
    pub(super) fn around<'a>(
        &'a mut self,
        view: GridView<'a>,
        start: Cell,
        meter: &mut Meter,
    ) -> Result<impl Fn(usize) -> u64 + 'a, Halt> {
        self.adopt(view)?;
        let floor = view.floor.bits();
        match self.label(floor, start) {
            UNLABELLED => _ = self.label_all(floor, &[start], usize::MAX, meter)?,
            label => meter.spend(self.sizes[label as usize - 1])?,
        }
        let label = self.label(floor, start);
        Ok(move |at| self.spans_with(floor, at, |known| known == label))
    }

    /// The labels of the regions that hold the `cells`, if these have no more than `limit` spans in all and `start` lies
    /// in none. What is known already doesn't change the answer.
    pub(super) fn pockets(
        &mut self,
        view: GridView,
        start: Cell,
        cells: &[Cell],
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Halt> {
        self.adopt(view)?;
        let floor = view.floor.bits();
        if !self.label_all(floor, cells, limit, meter)? {
            return Ok(None);
        }
        let mut labels = collected(cells.iter().map(|&cell| u64::from(self.label(floor, cell))))?;
        labels.sort_unstable();
        labels.dedup();
        let are_small = labels.iter().map(|&label| self.sizes[label as usize - 1]).sum::<usize>() <= limit;
        Ok((are_small && !labels.contains(&self.label(floor, start).into())).then_some(labels))
    }

    /// The bits of the floor's word `at` whose label is `wanted`.
    #[inline]
    pub(super) fn spans_with(&self, floor: &Bitmap, at: usize, wanted: impl Fn(u32) -> bool) -> u64 {
        let (word, first) = (floor.words()[at], self.first[at] as usize);
        let spans = ones(if first == 0 { 0 } else { span_starts(word) }).zip(&self.labels[first..]);
        spans.filter(|&(_, &label)| wanted(label)).fold(0, |bits, (bit, _)| bits | spans_from(word, 1 << bit))
    }

    pub(super) fn forget(&mut self) {
        self.valid_for = Default::default();
    }

    fn adopt(&mut self, view: GridView) -> Result<(), OutOfMemory> {
        if self.valid_for != validity(view) {
            let words = view.floor.bits().words().len();
            self.used_words.drain(..).for_each(|at| self.first[at as usize] = 0);
            zeroed_if_short(&mut self.first, words)?;
            self.labels.clear();
            self.labels.try_push(UNLABELLED)?;
            self.sizes.clear();
            (self.valid_for, self.failed) = (validity(view), None);
        }
        Ok(())
    }

    #[inline]
    fn label(&self, floor: &Bitmap, cell: Cell) -> u32 {
        let index = floor.index(cell);
        match self.first[index / 64] as usize {
            0 => UNLABELLED,
            first => self.labels[first + spans_up_to(floor.words()[index / 64], index % 64) - 1],
        }
    }

    /// Labels the regions of `cells`, unless that takes more than `limit` spans.
    fn label_all(&mut self, floor: &Bitmap, cells: &[Cell], mut limit: usize, meter: &mut Meter) -> Result<bool, Halt> {
        let mut spans = Vec::new();
        for &cell in cells {
            if self.label(floor, cell) != UNLABELLED {
                continue;
            }
            spans.clear();
            let whole = self.flood(floor, cell, limit, &mut spans, meter);
            if whole != Ok(true) {
                for &index in &spans {
                    *self.label_mut(floor, index as usize)? = UNLABELLED;
                }
                return whole;
            }
            self.sizes.try_push(spans.len())?;
            limit -= spans.len();
        }
        Ok(true)
    }

    /// Gives the next label to the region of `cell`, and lists where its `spans` begin, as far as `limit` of them.
    fn flood(
        &mut self,
        floor: &Bitmap,
        cell: Cell,
        limit: usize,
        spans: &mut Vec<u32>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (words, stride, corners_join) = (floor.words(), floor.stride(), self.valid_for.1 == Connectivity::Eight);
        self.reach(floor, floor.index(cell) / 64, 1 << (cell.col % 64), spans)?;
        let mut done = 0;
        while let Some(&index) = spans.get(done).filter(|_| done < limit) {
            meter.spend(1)?;
            done += 1;
            let at = index as usize / 64;
            let span = spans_from(words[at], 1 << (index % 64));
            let touched = if corners_join { span | span << 1 | span >> 1 } else { span };
            self.reach(floor, at - stride, touched, spans)?;
            self.reach(floor, at + stride, touched, spans)?;
            if span & WORD_ENDS != 0 {
                for &at in &[at, at - stride, at + stride][..if corners_join { 3 } else { 1 }] {
                    self.reach(floor, at - 1, span << 63, spans)?;
                    self.reach(floor, at + 1, span >> 63, spans)?;
                }
            }
        }
        Ok(done == spans.len())
    }

    /// Gives the next label to the spans that have some of `bits` in the word `at`, and lists those that had none.
    #[inline(always)]
    fn reach(&mut self, floor: &Bitmap, at: usize, bits: u64, spans: &mut Vec<u32>) -> Result<(), OutOfMemory> {
        let (word, label) = (floor.words()[at], self.sizes.len() as u32 + 1);
        for bit in ones(span_starts(word & bits)) {
            if std::mem::replace(self.label_mut(floor, at * 64 + bit)?, label) == UNLABELLED {
                let begin = (span_starts(word) & low_bits(bit + 1)).ilog2() as usize;
                spans.try_push((at * 64 + begin) as u32)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn label_mut(&mut self, floor: &Bitmap, index: usize) -> Result<&mut u32, OutOfMemory> {
        let (at, word) = (index / 64, floor.words()[index / 64]);
        if self.first[at] == 0 {
            self.first[at] = self.labels.len() as u32;
            self.used_words.try_push(at as u32)?;
            lengthen(&mut self.labels, self.first[at] as usize + spans_up_to(word, 63), UNLABELLED)?;
        }
        Ok(&mut self.labels[self.first[at] as usize + spans_up_to(word, index % 64) - 1])
    }
}

/// Under every other rule a diagonal step has a way round by two straight ones.
#[inline]
fn validity(view: GridView) -> (u64, Connectivity) {
    (view.floor.journal().stamp(), if view.rule == Diagonal::Always { Connectivity::Eight } else { Connectivity::Four })
}

#[inline]
fn spans_up_to(word: u64, bit: usize) -> usize {
    (span_starts(word) << (63 - bit)).count_ones() as usize
}
